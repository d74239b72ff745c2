//! The figures that a cause is proven by, and what counts as clearly better.

use hpalab_explain::format::{brief, decimal, percent};
use hpalab_explain::search::peak;
use hpalab_messages::{Message, diagnose as words};
use hpalab_sim::Trace;

/// A figure this small is an error of floating-point sums.
pub(crate) const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    DroppedPercent,
    PeakBacklog,
    PeakReplicas,
    ScaleEvents,
    PodHours,
}

/// Every figure of one run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figures([f64; 5]);

impl Figures {
    pub fn of(trace: &Trace) -> Self {
        let summary = trace.summary;
        Self([
            trace.users_dropped_percent(),
            peak(trace, &trace.experience.backlog).map_or(0.0, |(_, most)| most),
            summary.peak_replicas.into(),
            summary.scale_events as f64,
            summary.pod_hours,
        ])
    }

    pub fn get(self, figure: Figure) -> f64 {
        self.0[figure as usize]
    }
}

impl Figure {
    /// In the summary of `simulate --json`.
    pub fn key(self) -> &'static str {
        ["droppedPercent", "peakBacklog", "peakReplicas", "scaleEvents", "podHours"][self as usize]
    }

    pub fn of(self, trace: &Trace) -> f64 {
        Figures::of(trace).get(self)
    }

    /// The smallest gain that is clear, where the figure is `with`.
    pub(crate) fn least_gain(self, with: f64) -> f64 {
        let (share, amount) = match self {
            Self::DroppedPercent | Self::PodHours => (0.1, ROUNDING),
            Self::PeakBacklog => (0.1, 1.0),
            Self::PeakReplicas => (0.05, 1.0),
            Self::ScaleEvents => (0.2, 2.0),
        };
        (with * share).max(amount)
    }

    pub(crate) fn describe(self, with: f64, without: f64) -> Message {
        // A share that reads as "<0.01%" on both sides would hide the difference.
        let is_tiny = with.max(without) < 0.01;
        let [with, without] = [with, without].map(|value| match self {
            Self::DroppedPercent if is_tiny => decimal(value, 6) + "%",
            Self::DroppedPercent => percent(if value > ROUNDING { value } else { 0.0 }),
            Self::PeakBacklog => value.round().to_string(),
            _ => brief(value),
        });
        let result = match self {
            Self::DroppedPercent => words::result_dropped(&without),
            Self::PeakBacklog => words::result_backlog(&without),
            Self::PeakReplicas => words::result_peak(&without),
            Self::ScaleEvents => words::result_events(&without),
            Self::PodHours => words::result_pod_hours(&without),
        };
        if with == without { words::as_before(result) } else { words::instead_of(result, with) }
    }
}
