//! Reviews as Markdown, for a pull request. Each fits on one page.

use hpalab_experiment::{Figure, Figures};
use hpalab_explain::format::{money, signed_percent};
use hpalab_messages::{Language, Message};
use hpalab_share::link::COMFORTABLE_LENGTH;
use hpalab_share::markdown::{escaped, link, table};
use hpalab_share::url;

use crate::{Change, Outcome, Review, words};

const ABSENT: &str = "–";

pub struct Report<'a> {
    /// The address of the page that links open.
    pub base: &'a str,
    pub language: Language,
}

impl Report<'_> {
    /// Those with a regression come first.
    pub fn markdown(&self, reviews: &[Review]) -> String {
        let (regressed, others): (Vec<&Review>, Vec<&Review>) =
            reviews.iter().partition(|review| !review.regressions.is_empty());
        let mut blocks = vec![format!("## {}", self.say(&words::title()))];
        match reviews.len() {
            0 => blocks.push(self.say(&words::nothing_differs())),
            1 => {}
            count => blocks.push(self.say(&words::count(count, regressed.len()))),
        }
        blocks.extend(regressed.into_iter().chain(others).flat_map(|review| self.blocks(review)));
        blocks.extend(reviews.iter().any(|review| !review.is_made_up).then(|| self.say(&words::method())));
        blocks.join("\n\n") + "\n"
    }

    fn say(&self, message: &Message) -> String {
        escaped(&message.render(self.language))
    }

    fn list(&self, items: impl Iterator<Item = Message>) -> Option<String> {
        items.map(|item| format!("- {}", self.say(&item))).reduce(|list, item| list + "\n" + &item)
    }

    fn blocks(&self, review: &Review) -> Vec<String> {
        let workload = &review.workload;
        let namespace =
            workload.namespace.as_ref().map_or(String::new(), |namespace| format!("{namespace}/"));
        let name = format!("{} {namespace}{}", workload.kind, workload.name);
        let heading = match review.change {
            Change::Added => self.say(&words::added(name)),
            Change::Removed => self.say(&words::removed(name)),
            Change::Changed => escaped(&name),
        };
        let verdict = match review.regressions.len() {
            0 => words::no_regression(),
            count => words::regressions(count),
        };
        let summary = if review.is_made_up { Some(words::made_up()) } else { cost_change(review) };
        let [before, after] = review.pace.clone();
        let paces =
            before.filter(|before| Some(before) != after.as_ref()).map(words::pace_before).into_iter();
        let blocks = [
            Some(format!("### {heading}")),
            Some(format!("**{}**", self.say(&verdict))),
            self.list(review.regressions.iter().map(|regression| regression.message.clone())),
            summary.map(|summary| self.say(&summary)),
            review.stress.describe().map(|caution| self.say(&caution)),
            self.fields(review),
            (!review.is_made_up).then(|| self.situations(review)),
            self.list(paces.chain(after.map(words::pace_after))),
            self.link(review),
        ];
        blocks.into_iter().flatten().collect()
    }

    fn fields(&self, review: &Review) -> Option<String> {
        let headings = [words::object(), words::field(), words::before(), words::after()]
            .map(|heading| self.say(&heading));
        let rows = review.fields.iter().map(|field| {
            let [before, after] = field.values.each_ref().map(|value| value.as_deref().unwrap_or(ABSENT));
            [&field.kind, &field.path, before, after].map(escaped).to_vec()
        });
        (review.change == Change::Changed && !review.fields.is_empty())
            .then(|| table([headings.to_vec()].into_iter().chain(rows).collect()))
    }

    fn situations(&self, review: &Review) -> String {
        let outcomes = review.situations.iter().flat_map(|situation| situation.outcomes.iter().flatten());
        let knows_drops = outcomes.clone().all(|outcome| outcome.worst.drops_are_known);
        let (overload, heading) = if knows_drops {
            (Figure::Dropped, words::dropped())
        } else {
            (Figure::OverRequest, words::over_request())
        };
        let risk = |figures: [Option<Figures>; 2]| {
            [overload, Figure::PeakReplicas]
                .map(|figure| movement(figures.map(|own| Some(figure.show(&own?).render(self.language)))))
        };
        let headings = [words::situation(), words::cost(), heading, words::peak_replicas(), words::goals()];
        let mut rows = vec![headings.map(|heading| self.say(&heading)).to_vec()];
        for situation in &review.situations {
            let both = |show: &dyn Fn(&Outcome) -> Option<String>| {
                movement(situation.outcomes.each_ref().map(|outcome| show(outcome.as_ref()?)))
            };
            let [overload, replicas] =
                risk(situation.outcomes.each_ref().map(|outcome| Some(outcome.as_ref()?.worst)));
            let cost = both(&|outcome| Some(money(&situation.currency, outcome.as_written.cost)));
            let goals = both(&|Outcome { goals, .. }| {
                let met = goals.iter().filter(|goal| goal.result.met).count();
                (!goals.is_empty()).then(|| format!("{met}/{}", goals.len()))
            });
            rows.push(vec![escaped(&situation.name), cost, overload, replicas, goals]);
        }
        for (occasion, comparison) in &review.stress.each {
            let [overload, replicas] = risk(comparison.both(|figures| Some(*figures)));
            rows.push(vec![
                self.say(&occasion.label()),
                ABSENT.to_owned(),
                overload,
                replicas,
                ABSENT.to_owned(),
            ]);
        }
        table(rows)
    }

    fn link(&self, review: &Review) -> Option<String> {
        Some(
            match url::of(self.base, review.link.as_ref()?).ok().filter(|url| url.len() <= COMFORTABLE_LENGTH)
            {
                Some(url) => link(&self.say(&words::open()), &url),
                None => self.say(&words::link_too_long()),
            },
        )
    }
}

fn movement(values: [Option<String>; 2]) -> String {
    match values.map(|value| escaped(value.as_deref().unwrap_or(ABSENT))) {
        [before, after] if before == after => after,
        [before, after] => format!("{before} → {after}"),
    }
}

/// Over all the situations.
fn cost_change(review: &Review) -> Option<Message> {
    let total = |side: usize| {
        review
            .situations
            .iter()
            .map(|situation| Some(situation.outcomes[side].as_ref()?.as_written.cost))
            .sum::<Option<f64>>()
    };
    let (before, after, currency) = (total(0)?, total(1)?, &review.situations.first()?.currency);
    let change = Some(after / before - 1.0).filter(|change| change.is_normal())?;
    Some(words::cost_moves(money(currency, before), money(currency, after), signed_percent(change)))
}
