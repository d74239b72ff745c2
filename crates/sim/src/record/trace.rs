//! What a run leaves behind: compact columns for charts, a log, and the summary.

use std::rc::Rc;

use hpalab_controllers::hpa;
use hpalab_model::Time;
use hpalab_model::hpa::{HpaSpec, Target};
use hpalab_model::pod::{PodName, Size};
use serde::{Deserialize, Serialize};

use crate::cost::Cost;
use crate::lanes::PodChange;
use crate::scalers::ScalerEvent;
use crate::system::SystemTrace;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Trace {
    /// `spec.replicas` at the start, then each change of it.
    pub changes: Vec<Change>,
    /// The counts at the start, then after each instant that changed them.
    pub counts: Vec<Counts>,
    pub levels: Levels,
    pub experience: Experience,
    pub syncs: Vec<SyncRecord>,
    /// One for each metric of the HPA.
    pub metrics: Vec<MetricColumns>,
    /// The HPA's spec at the start, then after each edit.
    pub specs: Vec<(Time, HpaSpec)>,
    pub log: Vec<(Time, Entry)>,
    /// Every pod that ever existed. A pod's id is its place here.
    pub pods: Vec<PodName>,
    pub pod_changes: Vec<PodChange>,
    /// The events that found nothing to act on, by their place in the scenario.
    pub idle_events: Vec<usize>,
    pub offered_requests: f64,
    pub served_requests: f64,
    pub dropped_requests: f64,
    /// Still queued, or waiting to be tried again, at the end. A queue's initial length counts as offered.
    pub waiting_requests: f64,
    /// When a container's memory first reached its limit, in a scenario that does not kill it for that.
    pub memory_limit_reached: Option<Time>,
    /// In a scenario that does, the fullest container's share of its limit at each time of [`Levels`].
    pub memory_fullness: Vec<f32>,
    /// Every node that ever existed. A node's id is its place here.
    pub nodes: Vec<NodeRecord>,
    /// The counts at the start, then after each instant that changed them.
    pub node_counts: Vec<NodeCounts>,
    pub cost: Cost,
    pub summary: Summary,
    /// Under a VPA: at the start, then after each change.
    pub sizes: Vec<Sizes>,
    /// The run of the whole System that this workload is part of.
    pub system: Option<Rc<SystemTrace>>,
}

/// Of one pod, summed over its containers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Sizes {
    pub at: Time,
    /// The mean over the pods that are not terminating.
    pub requested: Size,
    /// What the VPA recommends, with its own request for what it does not control. `None` before it has a recommendation.
    pub target: Option<Size>,
    /// The mean over the pods that had a sample in the VPA's last round.
    pub used: Option<Size>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Change {
    pub at: Time,
    pub replicas: i32,
    pub by_autoscaler: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Counts {
    pub at: Time,
    /// `spec.replicas`.
    pub desired: i32,
    /// Pods that take traffic.
    pub ready: i32,
    /// With surge and terminating pods.
    pub total: i32,
}

/// Requests a second, linear from one time to the next. A time appears twice where a value jumps.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Levels {
    pub at: Vec<Time>,
    pub offered: Vec<f32>,
    pub served: Vec<f32>,
    /// Infinite where nothing bounds a pod.
    pub capacity: Vec<f32>,
}

/// What users feel, at each time of [`Levels`]. Empty unless the scenario asks for it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Experience {
    /// Requests a second that reach the pods, retries included.
    pub attempts: Vec<f32>,
    /// Requests a second that are lost for good.
    pub dropped: Vec<f32>,
    /// Empty without a queue.
    pub backlog: Vec<f32>,
    /// An estimate of the mean time to answer, in seconds. For a queue, the oldest message's age is added.
    pub latency: Vec<f32>,
    /// Estimates of its p95 and p99, and of the same over all the requests of the run.
    pub percentiles: [Vec<f32>; 2],
    pub percentiles_of_run: Option<[f64; 2]>,
    /// The share of CFS periods that are throttled.
    pub throttled: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct NodeRecord {
    pub pool: usize,
    /// Counts a pool's nodes from 1.
    pub ordinal: u32,
    /// From when it was asked for until it was removed.
    pub from: Time,
    pub until: Time,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct NodeCounts {
    pub at: Time,
    /// With those that are coming, going or lost.
    pub total: i32,
    pub ready: i32,
    pub pending_pods: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct SyncRecord {
    pub at: Time,
    pub current: i32,
    pub desired: i32,
    /// What the metrics asked for and what the windows made of it, where the sync got that far.
    pub recommended: Option<(i32, i32)>,
    pub conditions: hpa::Conditions,
}

/// In the target's unit: percent, or cores, bytes and plain values. NaN is no value.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct MetricColumns {
    /// The mean over the pods that take traffic, at each time of [`Levels`].
    pub actual: Vec<f32>,
    /// The HPA's average at each sync.
    pub seen: Vec<f32>,
    /// Its second average, at the syncs that filled pods in.
    pub filled: Vec<f32>,
}

/// Compares bits, so that two gaps are equal.
impl PartialEq for MetricColumns {
    fn eq(&self, other: &Self) -> bool {
        let same = |a: &[f32], b: &[f32]| {
            a.iter().map(|value| value.to_bits()).eq(b.iter().map(|value| value.to_bits()))
        };
        same(&self.actual, &other.actual)
            && same(&self.seen, &other.seen)
            && same(&self.filled, &other.filled)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Entry {
    Hpa(hpa::Event),
    Scaler(ScalerEvent),
    /// One of the scenario's events, by its place in time order.
    Scenario(usize),
    ReplicaSetScaled {
        revision: u32,
        from: i32,
        to: i32,
    },
    RolloutComplete {
        revision: u32,
    },
    /// `progressDeadlineSeconds` passed with no progress. Kubernetes only reports this.
    RolloutStalled {
        revision: u32,
    },
    /// An Argo Rollout gave its update up, by hand or at that deadline.
    RolloutAborted {
        revision: u32,
    },
    /// An Argo Rollout reached a step. One past the last is the full promotion.
    CanaryStep {
        step: usize,
    },
    OomKilled {
        container: usize,
        pods: i32,
        back_off: Time,
    },
    /// The setup's [`probe_kill`](hpalab_model::scenario::Setup::probe_kill) ended a container of each of these pods.
    ProbeKilled {
        pods: i32,
        /// Each pod's count, with the restart that follows.
        restarts: u32,
        back_off: Time,
    },
    /// The API server refused a pod while `existing` were there.
    /// [`refusal`](hpalab_controllers::admission::refusal) gives the reason.
    FailedCreate {
        revision: u32,
        existing: i32,
    },
    /// `hpa` is a place among the context's other HPAs.
    OtherHpaScaled {
        hpa: usize,
        from: i32,
        to: i32,
    },
    Unschedulable {
        pods: i32,
        nodes: i32,
    },
    /// `by` is a workload's place in the System.
    Preempted {
        pods: i32,
        by: usize,
    },
    Vpa {
        pods: i32,
        action: VpaAction,
    },
    PoolGrown {
        pool: usize,
        by: i32,
        to: i32,
    },
    Node {
        node: u32,
        event: NodeEvent,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum VpaAction {
    Evicted,
    Resized,
    /// Their node has no room for the new requests.
    ResizeDeferred,
    /// By the PodDisruptionBudget.
    EvictionRefused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum NodeEvent {
    /// By Karpenter.
    Launched,
    /// Karpenter began to remove it.
    Consolidated {
        is_empty: bool,
        replacement: Option<u32>,
    },
    Ready,
    Lost,
    /// The Cluster Autoscaler began to remove it.
    Unneeded,
    Cordoned,
    Drained {
        pods: i32,
    },
    /// By the PodDisruptionBudget.
    EvictionRefused,
    DrainFailed,
    Removed,
    /// For memory pressure.
    Evicted {
        pod: u32,
    },
    NeighbourEvicted {
        neighbour: usize,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Summary {
    pub peak_replicas: i32,
    pub peak_pods: i32,
    pub pod_hours: f64,
    pub dropped_percent: f64,
    pub scale_events: usize,
}

/// From the controller's unit for a target to the trace's.
pub fn level_of(amount: i64, target: Target) -> f64 {
    if matches!(target, Target::Utilization(_)) { amount as f64 } else { amount as f64 / 1000.0 }
}
