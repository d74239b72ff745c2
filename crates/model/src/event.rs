//! Things that a scenario makes happen.

use crate::hpa::HpaSpec;
use crate::pod::PodName;
use crate::{Quantity, Time};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub at: Time,
    /// Its place in the scenario's `events`, which need not be in order of time.
    pub index: usize,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A new revision of the pod template.
    Rollout {
        never_ready: bool,
    },
    /// Back to the revision before, as `kubectl rollout undo` does.
    Rollback,
    Scale {
        replicas: i32,
    },
    /// A GitOps tool writes the manifest's `replicas`, once or again and again.
    Apply {
        replicas: i32,
        every: Option<Time>,
    },
    /// The whole spec after the edit. It has the same metrics, with other targets at most.
    EditHpa(Box<HpaSpec>),
    /// The oldest pods vanish without a shutdown.
    LosePods {
        count: i32,
    },
    /// The oldest nodes, of a pool or of any, go silent.
    LoseNodes {
        count: i32,
        pool: Option<String>,
    },
    /// They are drained and then removed.
    DrainNodes {
        count: i32,
        pool: Option<String>,
    },
    /// Ends the pause of an Argo Rollout.
    Promote,
    /// Aborts its update, so that the stable pods take over again.
    Abort,
    /// The named metric cannot be read; without a name, metrics-server is down.
    MetricOutage {
        metric: Option<String>,
        duration: Time,
    },
    Pod {
        pod: PodName,
        action: PodAction,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PodAction {
    Unready {
        duration: Time,
    },
    HideMetrics {
        duration: Time,
    },
    /// Pins the usage of the pod's first container.
    SetUsage {
        cpu: Option<Usage>,
        memory: Option<Usage>,
        duration: Time,
    },
    /// The containers exit, and start again after `duration`.
    Crash {
        duration: Time,
    },
    Delete,
}

/// An amount of CPU or memory, absolute or as a share of the request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usage {
    Amount(Quantity),
    PercentOfRequest(f64),
}

impl Usage {
    /// In cores or bytes.
    pub fn resolve(self, request: Option<Quantity>) -> f64 {
        match self {
            Self::Amount(amount) => amount.as_f64(),
            Self::PercentOfRequest(percent) => request.map_or(0.0, Quantity::as_f64) * percent / 100.0,
        }
    }
}

/// As a scenario writes it.
impl std::fmt::Display for Usage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Amount(amount) => amount.fmt(f),
            Self::PercentOfRequest(percent) => write!(f, "{percent}%"),
        }
    }
}

impl Action {
    /// The value of the event's `type` field.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Rollout { .. } => "Rollout",
            Self::Rollback => "Rollback",
            Self::Scale { .. } => "Scale",
            Self::Apply { .. } => "Apply",
            Self::EditHpa(_) => "EditHpa",
            Self::LosePods { .. } => "LosePods",
            Self::LoseNodes { .. } => "LoseNodes",
            Self::DrainNodes { .. } => "DrainNodes",
            Self::Promote => "Promote",
            Self::Abort => "Abort",
            Self::MetricOutage { .. } => "MetricOutage",
            Self::Pod { action: PodAction::Unready { .. }, .. } => "Unready",
            Self::Pod { action: PodAction::HideMetrics { .. }, .. } => "HideMetrics",
            Self::Pod { action: PodAction::SetUsage { .. }, .. } => "SetUsage",
            Self::Pod { action: PodAction::Crash { .. }, .. } => "Crash",
            Self::Pod { action: PodAction::Delete, .. } => "DeletePod",
        }
    }

    /// How long it lasts, where it is not instant.
    pub fn duration(&self) -> Option<Time> {
        match self {
            Self::MetricOutage { duration, .. }
            | Self::Pod {
                action:
                    PodAction::Unready { duration }
                    | PodAction::HideMetrics { duration }
                    | PodAction::SetUsage { duration, .. }
                    | PodAction::Crash { duration },
                ..
            } => Some(*duration),
            _ => None,
        }
    }

    pub fn pod(&self) -> Option<PodName> {
        match self {
            Self::Pod { pod, .. } => Some(*pod),
            _ => None,
        }
    }
}
