//! One of a run's [`Figures`]: its name, how it is shown, and how much of a change matters.

use hpalab_explain::format::{brief, percent};
use hpalab_messages::{Message, advice as words, report, why};
use hpalab_model::Time;

use crate::{Comparison, Figures};

/// Lower is better for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Dropped,
    TimeWithoutReadyPod,
    PeakBacklog,
    PeakReplicas,
    PodHours,
    CoreHours,
    GibibyteHours,
    NodeHours,
    ScaleEvents,
    OverRequest,
    TimesAtMemoryLimit,
}

impl Figure {
    /// Those that a fix lists as its gains and costs.
    pub(crate) const LISTED: [Self; 9] = [
        Self::Dropped,
        Self::TimeWithoutReadyPod,
        Self::PeakBacklog,
        Self::PeakReplicas,
        Self::PodHours,
        Self::CoreHours,
        Self::GibibyteHours,
        Self::NodeHours,
        Self::ScaleEvents,
    ];
    /// Those that the service's users feel.
    pub const OF_SERVICE: [Self; 3] = [Self::Dropped, Self::TimeWithoutReadyPod, Self::PeakBacklog];

    /// Dropped requests, or where nothing bounds a pod, the CPU that it takes above its request.
    pub fn of_overload(figures: &Figures) -> Self {
        if figures.drops_are_known { Self::Dropped } else { Self::OverRequest }
    }

    /// Its key in JSON.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn label(self) -> Message {
        (self.names().1)()
    }

    fn names(self) -> (&'static str, fn() -> Message) {
        match self {
            Self::Dropped => ("droppedPercent", words::dropped_requests),
            Self::TimeWithoutReadyPod => ("secondsWithoutReadyPod", words::time_without_ready_pod),
            Self::PeakBacklog => ("peakBacklog", words::peak_backlog),
            Self::PeakReplicas => ("peakReplicas", words::peak_replicas),
            Self::PodHours => ("podHours", words::pod_hours),
            Self::CoreHours => ("coreHours", words::core_hours),
            Self::GibibyteHours => ("gibibyteHours", words::gibibyte_hours),
            Self::NodeHours => ("nodeHours", words::node_hours),
            Self::ScaleEvents => ("scaleEvents", words::scale_events),
            Self::OverRequest => ("overRequestPercent", words::over_request),
            Self::TimesAtMemoryLimit => ("timesAtMemoryLimit", words::times_at_memory_limit),
        }
    }

    pub fn of(self, figures: &Figures) -> f64 {
        match self {
            Self::Dropped => figures.dropped_percent,
            Self::TimeWithoutReadyPod => figures.seconds_without_ready_pod,
            Self::PeakBacklog => figures.peak_backlog,
            Self::PeakReplicas => figures.peak_replicas.into(),
            Self::PodHours => figures.pod_hours,
            Self::CoreHours => figures.core_hours,
            Self::GibibyteHours => figures.gibibyte_hours,
            Self::NodeHours => figures.node_hours,
            Self::ScaleEvents => figures.scale_events as f64,
            Self::OverRequest => figures.over_request_percent,
            Self::TimesAtMemoryLimit => figures.times_at_memory_limit.into(),
        }
    }

    pub fn show(self, figures: &Figures) -> Message {
        why::verbatim(match (self, self.of(figures)) {
            (Self::Dropped, _) if !figures.drops_are_known => return report::not_estimated(),
            (Self::Dropped | Self::OverRequest, share) => percent(share),
            (Self::TimeWithoutReadyPod, seconds) => Time::seconds(seconds.ceil() as i64).to_string(),
            (_, value) => brief(value),
        })
    }

    /// By enough for a person to care.
    pub fn is_clearly_lower(self, one: &Figures, other: &Figures) -> bool {
        let (least, share) = match self {
            Self::Dropped => (0.01, 0.05),
            Self::OverRequest => (0.1, 0.05),
            Self::TimeWithoutReadyPod | Self::PeakBacklog => (1.0, 0.05),
            Self::PeakReplicas | Self::ScaleEvents | Self::TimesAtMemoryLimit => (1.0, 0.0),
            _ => (0.001, 0.01),
        };
        self.of(other) - self.of(one) >= f64::max(least, self.of(other) * share)
    }

    /// Requests in all only repeat the pod-hours, unless each pod asks for another amount.
    pub(crate) fn is_shown_to_move(self, comparison: &Comparison) -> bool {
        let [before, after] = comparison.both(|figures| brief(self.of(figures) / figures.pod_hours));
        let is_repeat = matches!(self, Self::CoreHours | Self::GibibyteHours) && before == after;
        !is_repeat && self.show(&comparison.before) != self.show(&comparison.after)
    }
}
