//! KEDA's ScaledObject, less what goes into the HPA that it makes.

use super::formula::Formula;
use crate::Time;
use crate::hpa::Metric;

pub const COMPOSITE_METRIC: &str = "composite-metric";
/// It selects each metric that KEDA serves, by the ScaledObject's name.
pub const OWNER_LABEL: &str = "scaledobject.keda.sh/name";

#[derive(Clone, Debug, PartialEq)]
pub struct ScaledObject {
    pub name: String,
    pub polling_interval: Time,
    pub cooldown: Time,
    pub initial_cooldown: Time,
    pub idle_replicas: Option<i32>,
    /// It may be 0, where the HPA's is 1.
    pub min_replicas: i32,
    pub triggers: Vec<Trigger>,
    /// For each metric of the HPA, the trigger behind it. `None` is the formula.
    pub metric_triggers: Vec<Option<usize>>,
    pub modifiers: Option<Modifiers>,
    pub fallback: Option<Fallback>,
    pub annotations: Annotations,
}

impl ScaledObject {
    /// The count to which KEDA takes an inactive workload, if it ever does.
    pub fn resting_replicas(&self) -> Option<i32> {
        self.idle_replicas.or((self.min_replicas == 0).then_some(0))
    }

    pub fn trigger_of(&self, metric: usize) -> Option<&Trigger> {
        self.triggers.get((*self.metric_triggers.get(metric)?)?)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    /// Its `name`, or else its `type`, which is numbered from the second of that type.
    pub label: String,
    pub kind: String,
    /// What it adds to the HPA, unless a formula stands in for it.
    pub metric: Metric,
    /// It is active strictly above this.
    pub activation: f64,
    /// The key of `metadata` that holds the activation value, where the type has one.
    pub activation_key: Option<String>,
    /// The HPA gets the value of the last poll.
    pub is_cached: bool,
    /// It counts messages, so its value is a whole number.
    pub is_whole: bool,
    pub partitions: Option<Partitions>,
    /// Of a queue, it also counts the messages that pods are working on.
    pub counts_in_flight: bool,
    pub feed: Feed,
}

impl Trigger {
    /// The name by which a `MetricOutage` makes it fail.
    pub fn source_name(&self) -> &str {
        match &self.feed {
            Feed::Series(name) | Feed::Backlog(name) | Feed::Arrivals(name) => name,
            _ => &self.label,
        }
    }
}

/// Where a trigger's value comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Feed {
    /// CPU or memory, which the HPA reads from metrics-server and KEDA never sees.
    Pods,
    /// `replicas` from the start of each window until just before its end, and 0 between them.
    Schedule {
        replicas: i32,
        windows: Vec<(Time, Time)>,
    },
    Series(String),
    /// Of the scenario's queue, which has this name.
    Backlog(String),
    /// The messages a second that are put on that queue.
    Arrivals(String),
    /// The scenario has nothing for it. Prometheus can take an empty result for 0; the others fail.
    Nothing {
        reads_zero: bool,
    },
}

impl Feed {
    /// The count that a schedule asks for, within one of its windows.
    pub fn scheduled(&self, at: Time) -> Option<i32> {
        let Self::Schedule { replicas, windows } = self else { return None };
        let (start, _) = windows.get(windows.partition_point(|(_, end)| *end <= at))?;
        (*start <= at).then_some(*replicas)
    }
}

/// How a Kafka topic's partitions bound the lag that is reported.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Partitions {
    pub count: i32,
    /// `ensureEvenDistributionOfPartitions`.
    pub are_shared_evenly: bool,
}

/// `scalingModifiers`.
#[derive(Clone, Debug, PartialEq)]
pub struct Modifiers {
    pub formula: Formula,
    pub metric: Metric,
    pub activation: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fallback {
    pub failure_threshold: i32,
    pub replicas: i32,
    pub behavior: FallbackBehavior,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FallbackBehavior {
    Static,
    Current,
    CurrentIfHigher,
    CurrentIfLower,
    /// A failing trigger is `nil` in the formula.
    Formula,
}

impl FallbackBehavior {
    pub const ALL: [Self; 5] =
        [Self::Static, Self::Current, Self::CurrentIfHigher, Self::CurrentIfLower, Self::Formula];
    pub const NAMES: [&str; 5] = [
        "static",
        "currentReplicas",
        "currentReplicasIfHigher",
        "currentReplicasIfLower",
        "scalingModifiers",
    ];
}

/// The `autoscaling.keda.sh/` annotations.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Annotations {
    /// By either `paused` or `paused-replicas`.
    pub is_paused: bool,
    pub paused_replicas: Option<i32>,
    pub pauses_scale_in: bool,
    pub pauses_scale_out: bool,
    pub forces_activation: bool,
}

impl Annotations {
    pub const PAUSED: &str = "autoscaling.keda.sh/paused";
    pub const PAUSED_REPLICAS: &str = "autoscaling.keda.sh/paused-replicas";
    pub const PAUSED_SCALE_IN: &str = "autoscaling.keda.sh/paused-scale-in";
    pub const PAUSED_SCALE_OUT: &str = "autoscaling.keda.sh/paused-scale-out";
    pub const FORCE_ACTIVATION: &str = "autoscaling.keda.sh/force-activation";
}
