//! The runs of both versions, in each situation.

use hpalab_advice::{Finding, detect};
use hpalab_experiment::effect::worst_figures;
use hpalab_experiment::{Comparison, Figures, Run};
use hpalab_goals::check::{self, Worst};
use hpalab_input::Manifests;

use crate::Pair;

#[derive(Clone, Debug)]
pub struct Situation {
    pub name: String,
    pub currency: String,
    /// Before and after.
    pub outcomes: [Option<Outcome>; 2],
}

/// Of one version in one situation.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub as_written: Figures,
    /// Each figure at its worst phase.
    pub worst: Figures,
    pub goals: Vec<Worst>,
    pub findings: Vec<Finding>,
}

impl Situation {
    /// At the worst phases. `None` unless both versions ran.
    pub fn comparison(&self) -> Option<Comparison> {
        let [before, after] = &self.outcomes;
        Some(Comparison { before: before.as_ref()?.worst, after: after.as_ref()?.worst })
    }
}

/// `None` where the later version is too heavy to run.
pub(crate) fn situations(Pair { sides: [before, after], .. }: &Pair) -> Option<Vec<Situation>> {
    let each = (0..before.len().max(after.len())).map(|place| {
        let scenario = &after.get(place).or(before.get(place))?.setup.scenario;
        let later = after.get(place).map_or(Some(None), |own| outcome(own).map(Some))?;
        Some(Situation {
            name: scenario.name.clone(),
            currency: scenario.prices.clone().unwrap_or_default().currency,
            outcomes: [before.get(place).and_then(outcome), later],
        })
    });
    each.collect()
}

fn outcome(manifests: &Manifests) -> Option<Outcome> {
    let run = Run::of(manifests.setup.clone()).ok()?;
    Some(Outcome {
        as_written: Figures::of(&run),
        worst: worst_figures(&manifests.setup)?,
        goals: check::of_phases(&manifests.setup)?,
        findings: detect(manifests, Some(&run).filter(|_| !manifests.scenario.supplied)),
    })
}
