//! What can be asked of a run, and what a run itself makes one ask.

use hpalab_experiment::Run;
use hpalab_explain::{context, symptoms};
use hpalab_messages::{Message, diagnose as words};
use serde::{Deserialize, Serialize};

use crate::Figure;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Question {
    Dropped,
    Backlog,
    ExtraPods,
    AtMax,
    Flapping,
    NoScaleUp,
    NoScaleDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// If no cause is proven, that is said.
    Answer,
    /// Nothing need be wrong, so only a proven cause is worth a sentence.
    CauseOnly,
}

impl Question {
    pub const ALL: [Self; 7] = [
        Self::Dropped,
        Self::Backlog,
        Self::ExtraPods,
        Self::AtMax,
        Self::Flapping,
        Self::NoScaleUp,
        Self::NoScaleDown,
    ];
    pub const NAMES: [&str; 7] =
        ["dropped", "backlog", "extra-pods", "at-max", "flapping", "no-scale-up", "no-scale-down"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|question| question.name() == name)
    }

    pub fn title(self) -> Message {
        match self {
            Self::Dropped => words::ask_dropped(),
            Self::Backlog => words::ask_backlog(),
            Self::ExtraPods => words::ask_extra_pods(),
            Self::AtMax => words::ask_at_max(),
            Self::Flapping => words::ask_flapping(),
            Self::NoScaleUp => words::ask_no_scale_up(),
            Self::NoScaleDown => words::ask_no_scale_down(),
        }
    }

    pub fn figure(self, run: &Run) -> Figure {
        let starts_at_peak = run.trace.summary.peak_replicas == run.setup.initial_replicas();
        let rises_late = || {
            symptoms::no_scale_up(&run.trace).is_some_and(|standstill| {
                let (until, changes) = (standstill.during.until, &run.trace.changes);
                let held = run.trace.counts_at(until).desired;
                changes.iter().any(|change| change.at > until && change.replicas > held)
            })
        };
        match self {
            Self::Dropped => Figure::DroppedPercent,
            Self::Backlog => Figure::PeakBacklog,
            // No removal can lower a peak that the run starts with.
            Self::AtMax if starts_at_peak => Figure::PodHours,
            // A scale-up that comes late has the same peak as one that comes at once.
            Self::NoScaleUp if rises_late() => Figure::PodHours,
            Self::ExtraPods | Self::AtMax | Self::NoScaleUp => Figure::PeakReplicas,
            Self::Flapping => Figure::ScaleEvents,
            Self::NoScaleDown => Figure::PodHours,
        }
    }

    /// Why there is nothing to explain, if the run does not do what is asked about.
    pub(crate) fn objection(self, run: &Run) -> Option<Message> {
        let (setup, summary) = (&run.setup, run.trace.summary);
        let max = run.trace.specs.iter().map(|(_, spec)| spec.max_replicas).min();
        match self {
            _ if setup.scenario.table.is_some() => Some(words::pods_by_hand()),
            Self::Dropped if run.trace.users_dropped_percent() <= crate::figure::ROUNDING => {
                Some(words::none_dropped())
            }
            Self::Backlog if setup.scenario.queue.is_none() => Some(words::no_queue()),
            Self::AtMax if max.is_none_or(|max| summary.peak_replicas < max) => Some(words::never_at_max()),
            Self::Flapping if !symptoms::turns_back(&run.trace) => Some(words::never_turns_back()),
            _ => None,
        }
    }

    /// Whether [`Diagnosis::of`](crate::Diagnosis::of) is sure to have an answer. It takes no further run.
    pub fn is_raised_by(run: &Run) -> bool {
        Self::raised_by(run).iter().any(|(_, need)| *need == Need::Answer)
    }

    /// The most pressing first.
    pub(crate) fn raised_by(run: &Run) -> Vec<(Self, Need)> {
        let (setup, trace) = (&run.setup, &run.trace);
        if setup.scenario.table.is_some() {
            return Vec::new();
        }
        if symptoms::dropped(trace).is_some() {
            return vec![(Self::Dropped, Need::Answer)];
        }
        let need = Need::Answer;
        let is_blind =
            symptoms::failing_metric(setup, trace).is_some() || context::blocked(setup, trace).is_some();
        let of_metrics = |is_seen: bool| is_seen.then_some(need).or(is_blind.then_some(Need::CauseOnly));
        // The verdict speaks of the rollout then, and not of the metric.
        let stands_still =
            symptoms::no_scale_up(trace).is_some() && symptoms::stalled_rollout(trace).is_none();
        let has_risen = trace.summary.peak_replicas > setup.initial_replicas();
        let (at_max, flapping) = (symptoms::at_max(trace), symptoms::flapping(trace));
        // A cause follows the verdict's one fact, and so must not answer a question about another.
        let is_late = stands_still && flapping.is_none();
        let tells_other = stands_still || at_max.is_some() || flapping.is_some();
        let raised = [
            (Self::Backlog, symptoms::long_wait(trace).map(|_| need)),
            (Self::AtMax, at_max.filter(|_| !is_late).map(|_| need)),
            (Self::ExtraPods, (has_risen && !is_late).then_some(Need::CauseOnly)),
            (Self::Flapping, flapping.map(|_| need)),
            (Self::NoScaleUp, of_metrics(is_late)),
            (Self::NoScaleDown, of_metrics(symptoms::no_scale_down(trace).is_some() && !tells_other)),
        ];
        raised.into_iter().filter_map(|(question, need)| Some((question, need?))).collect()
    }
}
