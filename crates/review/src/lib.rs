//! Two versions of the same workloads, run on the same traffic. docs/review.md describes the result.

mod fields;
mod json;
mod pairs;
mod regressions;
mod report;
mod trials;
mod words;

pub use fields::{FieldChange, changes as field_changes};
use hpalab_experiment::elsewhere::Elsewhere;
use hpalab_explain::pace::pace;
use hpalab_input::{Manifests, Object, Workload};
use hpalab_messages::Message;
use hpalab_share::link::Link;
use hpalab_share::redact::redact;
use hpalab_share::standalone;
pub use json::json;
pub use pairs::{Fault, Pair, Side, of_chosen, pairs};
pub use regressions::Regression;
pub use report::Report;
pub use trials::{Outcome, Situation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
    Changed,
}

/// Of one workload. Wherever there are two of a thing, they are before and after.
#[derive(Clone, Debug)]
pub struct Review {
    pub workload: Workload,
    pub change: Change,
    pub fields: Vec<FieldChange>,
    pub situations: Vec<Situation>,
    /// Where there is one situation, and it is real.
    pub stress: Elsewhere,
    pub pace: [Option<Message>; 2],
    pub regressions: Vec<Regression>,
    /// The traffic is the lab's own, so no run is held against the change.
    pub is_made_up: bool,
    /// To the comparison in the page. It holds only what the simulation reads.
    pub link: Option<Link>,
}

impl Review {
    /// It takes some hundred runs of each situation that has goals.
    pub fn of(pair: &Pair) -> Result<Self, Message> {
        let [before, after] = &pair.sides;
        let latest = after.first().or(before.first()).ok_or_else(words::too_heavy)?;
        let is_made_up = latest.scenario.supplied || latest.has_made_up_traffic();
        let situations = trials::situations(pair).ok_or_else(words::too_heavy)?;
        let stress = match (&before[..], &after[..]) {
            ([before], [after]) if !is_made_up => {
                let [before, after] = [before, after].map(|own| std::slice::from_ref(&own.setup));
                Elsewhere::of(before, after).ok_or_else(words::too_heavy)?
            }
            _ => Elsewhere::default(),
        };
        let link = link(pair);
        Ok(Self {
            workload: latest.workload().clone(),
            change: pair.change,
            fields: field_changes([before.first(), after.first()]),
            regressions: regressions::find(&situations, is_made_up),
            pace: pair.sides.each_ref().map(|side| pace(&side.first()?.setup)),
            situations,
            stress,
            is_made_up,
            link,
        })
    }
}

fn link(pair: &Pair) -> Option<Link> {
    let text = |situations: &Vec<Manifests>| {
        let scenarios: Vec<&Object> = situations.iter().map(|situation| &situation.scenario).collect();
        Some(standalone::text(situations.first()?, scenarios))
    };
    let [before, after] = pair.sides.each_ref().map(text);
    let baseline = before.clone().filter(|_| after.is_some());
    let link = Link { text: after.or(before)?, original: baseline.clone(), baseline, ..Link::default() };
    redact(&link).ok().map(|redacted| redacted.link)
}
