//! One series of a file, and what its name tells.

use hpalab_messages::{Message, traffic as words};
use hpalab_model::curve::Point;
use hpalab_model::sorting::Sorting;

use crate::Unit;
use crate::guess::{self, Guess, Rank};
use crate::guess_query;
use crate::query::{Query, label};
use crate::table::excerpt;
use crate::words::Words;

/// Where more than one sample in this many shares its time with another, the times are too coarse to use.
const TOLERATED_REPEATS: usize = 4;
/// In a heading of no use, these rule out even a guess that it is the load.
const NEVER_REQUESTS: &str =
    "latency duration p50 p90 p95 p99 errors limit limits replicas cpu memory 延迟 耗时";
/// The labels that tell one HPA's or workload's replica count from another's.
const OWNER_LABELS: [&str; 4] = ["horizontalpodautoscaler", "hpa", "deployment", "statefulset"];

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// NaN is a sample without a value.
    pub(crate) samples: Vec<Point>,
    pub(crate) guess: Guess,
    /// Why the guess must not be used unless a person confirms it.
    pub(crate) doubt: Option<Message>,
    /// The query that gave it, where the file tells.
    pub(crate) query: Option<(String, Query)>,
    /// The HPA or the workload that it is about, where the file tells. It may be `NAMESPACE/NAME`.
    pub(crate) owner: Option<String>,
    /// It is one of several series of one heading, told apart by a label in each row.
    pub(crate) heading: Option<String>,
    /// What to say if it is chosen.
    pub(crate) notes: Vec<Message>,
    written_in: Option<Unit>,
}

impl Column {
    /// `hints` are the texts that may say what it measures, the most telling first. `unit` is what its
    /// cells were written in.
    pub(crate) fn new(name: &str, hints: &[&str], unit: Option<Unit>, mut samples: Vec<Point>) -> Self {
        samples.shared_sort_by_key(|sample| sample.at);
        let owner = OWNER_LABELS.iter().find_map(|key| label(name, key)).map(|owner| {
            match label(name, "namespace") {
                Some(namespace) => format!("{namespace}/{owner}"),
                None => owner.to_owned(),
            }
        });
        let mut column = Self {
            name: name.to_owned(),
            samples,
            guess: Guess::default(),
            doubt: None,
            query: None,
            owner,
            heading: None,
            notes: Vec::new(),
            written_in: unit,
        };
        column.go_by(hints);
        column
    }

    pub(crate) fn go_by(&mut self, hints: &[&str]) {
        self.query = hints.iter().find_map(|hint| Some(((*hint).to_owned(), Query::find(hint)?)));
        let (guess, doubt) = match &self.query {
            Some((_, query)) => guess_query::guess(query, self.written_in, &self.samples),
            None => (Guess::default(), None),
        };
        let is_plain = guess == Guess::default() && doubt.is_none();
        let by_words = guess::column(hints, self.written_in, &self.samples);
        self.guess = match &self.query {
            // The names of functions say nothing of a metric, but the unit in its cells may.
            Some(_) if is_plain && !by_words.is_named() => guess::column(&[], self.written_in, &self.samples),
            Some(_) if !is_plain => guess,
            _ => by_words,
        };
        let is_no_load = self.guess.rank == Rank::Unrelated
            && (self.written_in == Some(Unit::Count) || Words::of(&self.name).has(NEVER_REQUESTS));
        // cAdvisor's series lose the metric's name in a query, and could be CPU or memory.
        let is_of_cadvisor = self.is_only_labels()
            && label(&self.name, "container").is_some()
            && (!self.name.contains(',') || label(&self.name, "image").is_some());
        self.doubt = match (doubt, self.guess.rank) {
            (Some(doubt), _) => Some(doubt(excerpt(&self.name))),
            (None, Rank::Unnamed) if is_of_cadvisor => Some(words::meaning_unsaid(excerpt(&self.name))),
            _ if is_no_load => Some(words::meaning_unknown(excerpt(&self.name))),
            _ => None,
        };
    }

    /// As Prometheus names the result of most queries.
    pub(crate) fn is_only_labels(&self) -> bool {
        self.name.starts_with('{') && self.name.ends_with('}')
    }

    /// Its name, and its query where that is another text.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        [self.name.as_str()].into_iter().chain(self.query.iter().map(|(text, _)| text.as_str()))
    }

    /// Its numbers as the file has them, in order of time.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.samples.iter().map(|sample| sample.value).filter(|value| !value.is_nan())
    }

    pub(crate) fn merge_repeats(&mut self) -> Result<(), Message> {
        let (mut merged, mut repeats) = (Vec::with_capacity(self.samples.len()), 0);
        for group in self.samples.chunk_by(|a, b| a.at == b.at) {
            let values = || group.iter().map(|sample| sample.value).filter(|value| !value.is_nan());
            let first = values().next().unwrap_or(f64::NAN);
            let differing = values().filter(|value| *value != first).count();
            let value = if differing == 0 { first } else { values().sum::<f64>() / values().count() as f64 };
            merged.push(Point { at: group[0].at, value });
            repeats += differing;
        }
        if repeats * TOLERATED_REPEATS > self.samples.len() {
            return Err(words::times_repeat(excerpt(&self.name), repeats, self.samples.len()));
        }
        self.notes.extend((repeats > 0).then(|| words::repeats_averaged(excerpt(&self.name), repeats)));
        self.samples = merged;
        Ok(())
    }
}
