//! What a change does outside the situation that it was made for: in the workload's other situations, or under
//! [`Stress`] where it has none.

use hpalab_messages::{Message, advice, paste};
use hpalab_model::scenario::Setup;
use hpalab_model::training::Measure;
use hpalab_yaml::emit::number;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::effect::worst_figures;
use crate::stress::{self, Stress};
use crate::{Comparison, Figure, Figures};

mod words {
    hpalab_messages::catalog! {
        situation(name) = "the situation `{name}`" | "情形 `{name}`";
        does_worse(occasion, figures) = "It does worse than today in {occasion}: {figures}." | "在“{occasion}”中比现在更差：{figures}。";
    }
}

/// The percentage of requests that may be dropped under stress, unless a goal allows more.
pub const BEARABLE_OVERLOAD: f64 = 1.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occasion {
    Situation(String),
    Stress(Stress),
}

impl Occasion {
    pub fn name(&self) -> &str {
        match self {
            Self::Situation(name) => name,
            Self::Stress(stress) => stress.name(),
        }
    }

    pub fn label(&self) -> Message {
        match self {
            Self::Situation(name) => words::situation(name),
            Self::Stress(stress) => stress.label(),
        }
    }
}

/// One configuration on each occasion, with each figure at its worst phase.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcomes {
    pub each: Vec<(Occasion, Figures)>,
    bearable: f64,
}

impl Outcomes {
    /// The first of `situations` is the one that the change is made for. `None` where a run is too heavy.
    pub fn of(situations: &[Setup]) -> Option<Self> {
        let (own, others) = situations.split_first()?;

        let each: Option<_> = match others {
            [] => (stress::setups(own)?.iter())
                .map(|(stress, setup)| Some((Occasion::Stress(*stress), worst_figures(setup)?)))
                .collect(),
            _ => (others.iter())
                .map(|other| Some((Occasion::Situation(other.scenario.name.clone()), worst_figures(other)?)))
                .collect(),
        };
        let goals = own.scenario.training.goals.iter().filter(|goal| goal.measure == Measure::DroppedPercent);
        Some(Self { each: each?, bearable: goals.map(|goal| goal.limit).fold(BEARABLE_OVERLOAD, f64::max) })
    }

    pub fn against(&self, today: &Self) -> Elsewhere {
        let pairs = today.each.iter().zip(&self.each);
        let each = pairs.map(|((occasion, before), (_, after))| {
            (occasion.clone(), Comparison { before: *before, after: *after })
        });
        Elsewhere { each: each.collect(), bearable: self.bearable }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Elsewhere {
    pub each: Vec<(Occasion, Comparison)>,
    bearable: f64,
}

impl Elsewhere {
    pub fn of(before: &[Setup], after: &[Setup]) -> Option<Self> {
        Some(Outcomes::of(after)?.against(&Outcomes::of(before)?))
    }

    /// Any saving gives up some slack, so under stress a little overload is no harm. CPU above the request
    /// is only a risk, and [`Self::describe`] tells of it.
    pub fn harms_service(&self) -> bool {
        self.each.iter().any(|(occasion, comparison)| {
            comparison.harms().any(|figure| match (figure, occasion) {
                (Figure::OverRequest, _) | (Figure::PeakBacklog, Occasion::Stress(_)) => false,
                (Figure::Dropped, Occasion::Stress(_)) => comparison.after.dropped_percent > self.bearable,
                _ => true,
            })
        })
    }

    /// A sentence for each occasion on which it does worse. `None` where there is none.
    pub fn describe(&self) -> Option<Message> {
        let sentences = self.each.iter().filter_map(|(occasion, comparison)| {
            let moves =
                comparison.harms().map(|figure| comparison.describe(figure)).reduce(advice::and_also)?;
            Some(words::does_worse(occasion.label(), moves))
        });
        sentences.reduce(paste::then)
    }

    pub fn to_json(&self) -> Value {
        let harms = self.each.iter().flat_map(|(occasion, comparison)| {
            comparison.harms().map(move |figure| {
                let [before, after] = comparison.both(|figures| number(figure.of(figures)));
                json!({"situation": occasion.name(), "figure": figure.name(), "before": before, "after": after})
            })
        });
        harms.collect()
    }
}
