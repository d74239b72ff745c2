//! Which of a table's columns to import, and which of them may be summed.

use hpalab_input::Manifests;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::sorting::Sorting;

use crate::guess::{Guess, Rank};
use crate::query::{Change, label};
use crate::table::{excerpt, listed};
use crate::words::names_an_owner;
use crate::{Choice, Column, Format, Meaning, Table, destination};

/// Columns that say nothing of themselves are summed only if their peaks are within this factor.
const WIDEST_SPREAD: f64 = 10.0;

impl Table {
    /// The likeliest use of the file, and then one for each other thing that it measures. See [`Self::owned_by`].
    pub fn default_choices(
        &self,
        manifests: Option<&Manifests>,
        hpa: Option<&str>,
    ) -> Result<Vec<Choice>, Message> {
        let mut rest = self.owned_by(manifests, hpa)?;
        let mut choices: Vec<Choice> = Vec::new();
        if let Some(manifests) = manifests {
            for place in rest.extract_if(.., |place| self.metric_of(*place, manifests).is_some()) {
                let metric = self.metric_of(place, manifests);
                match choices.iter_mut().find(|choice| choice.metric == metric) {
                    Some(choice) => choice.columns.push(place),
                    None => {
                        choices.push(Choice { metric, ..self.choice_of(vec![place]).meaning(Meaning::Queue) })
                    }
                }
            }
        }
        // An HPA's history is first of all its replicas.
        let replicas_first = self.format == Format::Kubectl;
        rest.shared_sort_by_key(|place| {
            !(replicas_first && self.columns[*place].guess.rank == Rank::Replicas)
        });
        while let Some(first) = rest.first().copied() {
            let columns = if replicas_first { vec![first] } else { self.best(&rest) };
            let choice = self.choice_of(columns);
            rest.retain(|place| {
                let guess = self.columns[*place].guess;
                guess.is_named() && kind(guess.meaning) != kind(choice.meaning)
            });
            match self.objection(&choice).or_else(|| self.doubt(&choice)) {
                Some(objection) if choices.is_empty() => return Err(objection),
                None if choices.is_empty() || self.columns[choice.columns[0]].guess.is_named() => {
                    choices.push(choice)
                }
                _ => {}
            }
        }
        Ok(choices)
    }

    /// The first of [`Self::default_choices`], or else the first column.
    pub fn default_choice(&self) -> Choice {
        let first = self.default_choices(None, None).ok().and_then(|choices| choices.into_iter().next());
        first.unwrap_or_else(|| self.choice_of(vec![0]))
    }

    /// These columns, with the meaning and the unit that the first suggests.
    pub fn choice_of(&self, columns: Vec<usize>) -> Choice {
        let first = columns.first().and_then(|index| self.columns.get(*index));
        let Guess { meaning, unit, .. } = first.map_or(Guess::default(), |column| column.guess);
        Choice { columns, meaning, unit, metric: None, container: None }
    }

    /// The likeliest columns and unit for a meaning. See [`Self::objection`] before summing them.
    pub fn choice_for(&self, meaning: Meaning) -> Choice {
        self.choice_among(&(0..self.columns.len()).collect::<Vec<_>>(), meaning)
    }

    pub fn likeliest_among(&self, places: &[usize]) -> Choice {
        self.choice_of(self.best(places))
    }

    pub fn choice_among(&self, places: &[usize], meaning: Meaning) -> Choice {
        let mut fitting = places.to_vec();
        fitting.retain(|place| self.columns[*place].guess.suggests(meaning));
        if meaning == Meaning::PodCount {
            return self.choice_of(self.peers(places)).meaning(meaning);
        }
        self.likeliest_among(if fitting.is_empty() { places } else { &fitting }).meaning(meaning)
    }

    /// Where the file is about several HPAs or workloads, the columns of the one that is named, or else of
    /// the one in the manifests.
    pub fn owned_by(&self, manifests: Option<&Manifests>, hpa: Option<&str>) -> Result<Vec<usize>, Message> {
        let names = manifests.iter().flat_map(|manifests| {
            let (setup, namespace) =
                (&manifests.setup, manifests.workload().namespace.as_deref().unwrap_or("default"));
            let names = [setup.name(), &setup.deployment.name];
            names.map(|name| format!("{namespace}/{name}")).into_iter().chain(names.map(str::to_owned))
        });
        let owners: Vec<String> = hpa.map(str::to_owned).into_iter().chain(names).collect();
        let is_told_apart =
            |column: &Column| self.format == Format::Kubectl || column.guess.rank == Rank::Replicas;
        let owner = |place: usize| {
            self.columns[place].owner.as_deref().filter(|_| is_told_apart(&self.columns[place]))
        };
        let mut all: Vec<&str> = (0..self.columns.len()).filter_map(owner).collect();
        all.shared_sort();
        all.dedup();
        let matching = |wanted: &String| {
            let is_wanted =
                |known: &&&str| **known == wanted || known.rsplit('/').next() == Some(wanted.as_str());
            <[&str; 1]>::try_from(all.iter().filter(is_wanted).copied().collect::<Vec<_>>()).ok()
        };
        let chosen = match (&all[..], owners.iter().find_map(matching)) {
            ([] | [_], _) => None,
            (_, Some([chosen])) => Some(chosen),
            (_, None) => return Err(words::several_hpas(listed(all.iter().copied()))),
        };
        Ok((0..self.columns.len())
            .filter(|place| chosen.is_none() || owner(*place).is_none_or(|own| Some(own) == chosen))
            .collect())
    }

    /// Why a choice's columns must not be summed unless a person picks them.
    pub fn objection(&self, choice: &Choice) -> Option<Message> {
        let columns = self.chosen(choice);
        let is_sum = columns.len() > 1 && choice.meaning != Meaning::PodCount;
        (is_sum && !are_parts_of_one(&columns, choice.meaning))
            .then(|| words::columns_unlike(listed(columns.iter().map(|column| column.name.as_str()))))
    }

    /// Why a choice's meaning or unit needs a person's word.
    pub fn doubt(&self, choice: &Choice) -> Option<Message> {
        self.chosen(choice).iter().find_map(|column| column.doubt.clone())
    }

    /// Whether the choice takes for a request rate what the file does not name.
    pub fn is_assumed(&self, choice: &Choice) -> bool {
        self.chosen(choice).iter().all(|column| !column.guess.is_named())
            && (choice.meaning, choice.unit) == Default::default()
    }

    /// Columns that a person wants summed.
    pub fn sum_of(&self, places: &[usize]) -> Result<Choice, Message> {
        let columns: Vec<&Column> = places.iter().map(|place| &self.columns[*place]).collect();
        // Desired and current replicas are the same pods.
        let differs =
            |other: &&&Column| !other.guess.is_like(columns[0].guess) || other.guess.rank == Rank::Replicas;
        match columns.iter().skip(1).find(differs) {
            Some(other) => Err(words::columns_differ(excerpt(&columns[0].name), excerpt(&other.name))),
            None => Ok(self.choice_of(places.to_vec())),
        }
    }

    /// With a column taken out, or else put in: into the sum of its like, or as a series of its own.
    pub fn toggled(&self, choices: &[Choice], place: usize) -> Vec<Choice> {
        let mut choices = choices.to_vec();
        let with =
            |choice: &Choice| Choice { columns: [&choice.columns[..], &[place]].concat(), ..choice.clone() };
        let takes = |choice: &&mut Choice| {
            self.sum_of(&with(choice).columns).is_ok() && self.objection(&with(choice)).is_none()
        };
        if choices.iter().any(|choice| choice.columns.contains(&place)) {
            choices.iter_mut().for_each(|choice| choice.columns.retain(|other| *other != place));
            choices.retain(|choice| !choice.columns.is_empty());
        } else if let Some(choice) = choices.iter_mut().find(takes) {
            choice.columns.push(place);
        } else {
            choices.push(self.choice_of(vec![place]));
        }
        choices
    }

    /// Series that a person has given one meaning, unit and place, as their sum.
    pub fn merged(&self, choices: &[Choice]) -> Vec<Choice> {
        let mut merged: Vec<Choice> = Vec::new();
        for choice in choices {
            let takes = |earlier: &&mut Choice| {
                **earlier == Choice { columns: earlier.columns.clone(), ..choice.clone() }
                    && self.sum_of(&[&earlier.columns[..], &choice.columns].concat()).is_ok()
            };
            match merged.iter_mut().find(takes) {
                Some(earlier) => earlier.columns.extend(&choice.columns),
                None => merged.push(choice.clone()),
            }
        }
        merged
    }

    pub(crate) fn chosen(&self, choice: &Choice) -> Vec<&Column> {
        choice.columns.iter().filter_map(|place| self.columns.get(*place)).collect()
    }

    /// The HPA's metric that a column is named after. A plain heading such as `rps` is still the load.
    fn metric_of(&self, place: usize, manifests: &Manifests) -> Option<String> {
        let column = &self.columns[place];
        let is_level = match &column.query {
            Some((_, query)) => query.change == Change::None && column.guess.rank != Rank::Counter,
            None => column.guess.rank >= Rank::Unnamed,
        };
        destination::metric_named_by(column, manifests)
            .filter(|_| is_level && column.guess.meaning.resource().is_none())
    }

    /// The columns of the likeliest kind.
    fn peers(&self, places: &[usize]) -> Vec<usize> {
        let kind = |place: &usize| (self.columns[*place].guess.rank, self.columns[*place].guess.unit);
        let first = places.iter().map(kind).min_by_key(|(rank, _)| *rank);
        places.iter().copied().filter(|place| Some(kind(place)) == first).collect()
    }

    /// The columns of the likeliest kind, or the one that sums them up.
    fn best(&self, places: &[usize]) -> Vec<usize> {
        let guess = |place: &usize| self.columns[*place].guess;
        let Some(first) = places.iter().map(guess).min_by_key(|guess| guess.rank) else { return Vec::new() };
        let mut peers = self.peers(places);
        if first.rank == Rank::Replicas && peers.len() > 1 {
            // An HPA that cannot read its metrics reports 0 desired replicas.
            let zeros = |place: &usize| self.columns[*place].values().filter(|value| *value == 0.0).count();
            let is_desired = |place: &usize| guess(place).summary.is_some();
            let most_elsewhere = peers.iter().filter(|place| !is_desired(place)).map(zeros).max();
            peers
                .retain(|place| !is_desired(place) || most_elsewhere.is_none_or(|most| zeros(place) <= most));
        }
        let widest = peers.iter().filter_map(|place| guess(place).summary).max();
        let summaries: Vec<usize> =
            peers.iter().copied().filter(|place| guess(place).summary == widest).collect();
        match summaries[..] {
            [summary, ..] if summaries.len() < peers.len() => vec![summary],
            _ if matches!(first.rank, Rank::Replicas | Rank::Unrelated) => vec![peers[0]],
            _ => peers,
        }
    }
}

/// Meanings that go to the same place count as one.
fn kind(meaning: Meaning) -> Meaning {
    match meaning {
        Meaning::Counter => Meaning::Requests,
        Meaning::PodCpu => Meaning::TotalCpu,
        Meaning::PodMemory => Meaning::Memory,
        Meaning::PodCount => Meaning::Replicas,
        other => other,
    }
}

/// Whether the columns are the pods, codes or paths of one measure.
fn are_parts_of_one(columns: &[&Column], meaning: Meaning) -> bool {
    let first = columns[0];
    let all = |holds: &dyn Fn(&Column) -> bool| columns.iter().all(|column| holds(column));
    let has_no_heading = |column: &Column| column.heading.as_ref().unwrap_or(&column.name).starts_with('#');
    if !all(&|column| column.guess.is_like(first.guess) && form(column) == form(first)) {
        return false;
    }
    if first.heading.is_some() && all(&|column| column.heading == first.heading) {
        return true;
    }
    if all(&has_no_heading) {
        return false;
    }
    let is_labelled = |column: &Column| {
        let is_status = |word: &str| word.len() == 3 && word.starts_with(['1', '2', '3', '4', '5']);
        column.name.contains('{')
            || column.name.split_whitespace().any(|word| names_an_owner(word) || is_status(word))
    };
    let peaks = columns.iter().map(|column| column.values().fold(0.0, f64::max));
    let (lowest, highest) = (peaks.clone().fold(f64::MAX, f64::min), peaks.fold(0.0, f64::max));
    first.guess.is_named()
        || meaning.resource().is_some()
        || all(&is_labelled)
        || highest <= lowest * WIDEST_SPREAD
}

/// What two queries share if one is not a part of the other: the metric, and the names of the labels that
/// they select by.
fn form(column: &Column) -> Option<(&str, String)> {
    let (text, query) = column.query.as_ref()?;
    let is_selection = text.contains('(') && label(text, "__name__").is_none();
    Some((&query.metric, text.split('"').step_by(2).filter(|_| is_selection).collect()))
}
