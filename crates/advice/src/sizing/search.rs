//! Settings that sizing would leave as they are. Usage depends on the settings, so each estimate is run
//! and made again, until nothing moves.

use hpalab_experiment::{Run, stress};
use hpalab_input::Manifests;
use hpalab_messages::{Message, advice as words};
use hpalab_model::scenario::Setup;

use super::estimate::{Estimate, Facts, Group, changed_values};
use super::gate::Gate;
use super::{Policy, Usage, Value, values};
use crate::subject::Subject;

const MOST_ROUNDS: usize = 12;

pub(super) struct Search<'a> {
    /// The one that is sized comes first.
    pub situations: &'a [Manifests],
    pub usage_of: &'a dyn Fn(&Run) -> Option<Usage>,
    pub policy: &'a Policy,
}

/// Settings on the way, with the reason for each value that differs from the written one.
struct Stage {
    setup: Setup,
    changed: Vec<Estimate>,
    /// What its own run says.
    estimates: Vec<Estimate>,
}

impl Search<'_> {
    /// A round depends only on the settings that it starts from, so sizing the result gives the result again.
    pub fn settle(&self, run: &Run, usage: &Usage) -> (Setup, Vec<Estimate>) {
        let (estimates, mut next) = self.round(run, usage);
        let mut stages = vec![Stage { setup: run.setup.clone(), changed: Vec::new(), estimates }];
        let settled = loop {
            let last = stages.len() - 1;
            let Some(run) = next else { break Some(last) };
            if let Some(first) = stages.iter().position(|stage| stage.setup == run.setup) {
                // The rounds go in a circle. Its largest stage is the same wherever the circle is entered.
                break (first..=last)
                    .max_by(|one, other| stages[*one].size().total_cmp(&stages[*other].size()));
            }
            let Some(usage) = (self.usage_of)(&run).filter(|_| last < MOST_ROUNDS) else { break None };
            let moved = stages[last].estimates.iter().filter(|estimate| estimate.amount.is_some());
            let changed = moved.chain(&stages[last].changed).cloned().collect();
            let (estimates, following) = self.round(&run, &usage);
            stages.push(Stage { setup: run.setup, changed, estimates });
            next = following;
        };

        let Stage { setup, changed, estimates } = stages.swap_remove(settled.unwrap_or(0));
        let explained = estimates.into_iter().map(|estimate| {
            let is_changed =
                values::read(&setup, estimate.setting) != values::read(&run.setup, estimate.setting);
            match changed.iter().find(|change| is_changed && change.setting == estimate.setting) {
                Some(change) => change.clone(),
                None if estimate.amount.is_some() => {
                    Estimate::kept(estimate.setting, words::kept_unsettled())
                }
                None => estimate,
            }
        });
        let explained = explained.collect();
        (setup, explained)
    }

    pub fn passes_alone(&self, run: &Run, value: Value) -> bool {
        Gate::new(self.situations, run).try_values(&[value]).is_ok()
    }

    /// The most of the estimates that pass together, and their run. It tries them all, then the maximum alone,
    /// then all but one group, then each group alone.
    fn round(&self, run: &Run, usage: &Usage) -> (Vec<Estimate>, Option<Run>) {
        let peaks = self.situations[1..].iter().filter_map(|other| stress::peak(&other.setup.scenario));
        let peak_elsewhere = peaks.map(|peak| peak.value).fold(0.0, f64::max);
        let facts = Facts {
            subject: Subject::of_run(&self.situations[0], run),
            run,
            usage,
            policy: self.policy,
            peak_elsewhere,
        };
        let wanted = facts.estimates(&[]);
        if changed_values(&wanted).is_empty() {
            return (wanted, None);
        }
        let gate = Gate::new(self.situations, run);
        let all_but = |free: Group| Group::ALL.into_iter().filter(|group| *group != free).collect::<Vec<_>>();
        // Pods that are of no use skew the usage, so the maximum goes before any size.
        let first = [Vec::new(), all_but(Group::Max)].into_iter();
        let attempts = first.chain(Group::ALL.map(|group| vec![group])).chain(Group::ALL.map(all_but));
        let mut refused: Vec<(Vec<Value>, Message)> = Vec::new();
        for frozen in attempts {
            let estimates = facts.estimates(&frozen);
            let values = changed_values(&estimates);
            if values.is_empty() || refused.iter().any(|(known, _)| *known == values) {
                continue;
            }
            match gate.try_values(&values) {
                Ok(run) => return (estimates, Some(run)),
                Err(cause) => refused.push((values, cause)),
            }
        }
        // The later attempts change less, so they say best what is wrong with one setting.
        let kept = wanted.into_iter().map(|estimate| {
            let has_it = |values: &[Value]| values.iter().any(|value| value.setting == estimate.setting);
            match refused.iter().rfind(|(values, _)| estimate.amount.is_some() && has_it(values)) {
                Some((_, cause)) => Estimate::kept(estimate.setting, cause.clone()),
                None => estimate,
            }
        });
        (kept.collect(), None)
    }
}

impl Stage {
    /// An order of stages that does not depend on how they were reached.
    fn size(&self) -> f64 {
        let amounts =
            self.estimates.iter().filter_map(|estimate| values::read(&self.setup, estimate.setting));
        amounts.zip(1..).map(|(amount, place)| amount * f64::from(place)).sum()
    }
}
