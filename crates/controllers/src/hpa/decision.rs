//! One sync's answer with every intermediate figure, so that an explanation need calculate nothing.

use hpalab_model::Time;
use hpalab_model::context::TargetFault;
use hpalab_model::hpa::{Direction, Policy, Source};
use serde::{Deserialize, Serialize};

use super::{Conditions, Sample, Scale, Tolerance};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Decision {
    pub at: Time,
    pub scale: Scale,
    pub tolerance: Tolerance,
    pub desired: i32,
    pub outcome: Outcome,
    pub conditions: Conditions,
    /// `status.desiredReplicas`, which a blocked sync leaves as it was.
    pub(super) last_desired: i32,
    pub(super) metrics: Vec<MetricDecision>,
    pub(super) policies: Vec<PolicyLimit>,
}

impl Decision {
    /// One for each metric of the spec, or none where the sync read no metrics.
    pub fn metrics(&self) -> &[MetricDecision] {
        match self.outcome {
            Outcome::MetricsFailed { .. } | Outcome::Computed(_) => &self.metrics,
            _ => &[],
        }
    }

    /// What each policy of the direction of travel would allow.
    pub fn policies(&self) -> &[PolicyLimit] {
        if self.computed().is_some() { &self.policies } else { &[] }
    }

    pub fn computed(&self) -> Option<&Computed> {
        match &self.outcome {
            Outcome::Computed(computed) => Some(computed),
            _ => None,
        }
    }

    /// `currentReplicas` and `desiredReplicas` of the status. Both are 0 until a sync gets far enough to set them.
    pub fn status_replicas(&self) -> (i32, i32) {
        let has_scale = !matches!(self.outcome, Outcome::Blocked(Blocked::FailedGetScale(_)));
        (if has_scale { self.scale.spec } else { 0 }, self.last_desired)
    }

    pub fn rescales(&self) -> bool {
        self.desired != self.scale.spec
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Outcome {
    /// The target is at a zero that is not the HPA's to leave.
    #[default]
    Disabled,
    Held(Held),
    Blocked(Blocked),
    AboveMax,
    BelowMin,
    /// Every metric failed, or some did and the rest proposed the smaller count `blocked`.
    MetricsFailed {
        failed: FailedMetric,
        blocked: Option<i32>,
    },
    Computed(Computed),
}

/// What stops every sync before it reads a metric, by the reason of its condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Blocked {
    FailedGetScale(TargetFault),
    /// The minimum and the maximum still apply.
    AmbiguousSelector,
}

/// What keeps a sync from acting, from outside the controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Held {
    /// A vendor's fix, for as long as a rollout lasts. The minimum and the maximum still apply.
    Rollout,
    /// KEDA is paused, and has in truth deleted the HPA.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Computed {
    /// The metric with the largest proposal.
    pub winner: usize,
    pub recommendation: i32,
    pub stabilized: Stabilized,
    pub limited: Limited,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct MetricDecision {
    /// How each pod was classed. Empty for Object and External metrics.
    pub pods: Vec<PodRow>,
    pub result: Result<Proposal, Failure>,
}

impl Default for MetricDecision {
    fn default() -> Self {
        Self { pods: Vec::new(), result: Err(Failure::Unavailable) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct PodRow {
    pub id: u32,
    pub count: i32,
    pub class: PodClass,
    pub sample: Option<Sample>,
    /// In thousandths. Zero unless the target is a Utilization.
    pub request: i64,
    /// The value that entered the first average.
    pub counted: Option<i64>,
    /// The value that stood in for the pod in the second average.
    pub filled: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum PodClass {
    Ready,
    Missing,
    Unready(Unready),
    Ignored(Ignored),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Unready {
    Pending,
    /// It has no start time or no Ready condition.
    NoStatus,
    /// Not Ready, within the CPU initialization period.
    Initializing,
    /// Within that period, its sample reaches back to before it became Ready.
    SampleTooEarly,
    /// After that period, it seems never to have been Ready.
    NeverReady,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Ignored {
    Deleting,
    Failed,
    WhatIfYoung,
    WhatIfNoSample,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Proposal {
    pub replicas: i32,
    pub rule: Rule,
    pub first: Reading,
    /// After missing and unready pods were filled in.
    pub second: Option<Reading>,
}

impl Proposal {
    /// The reading that the rule was applied to.
    pub fn last(&self) -> &Reading {
        self.second.as_ref().unwrap_or(&self.first)
    }
}

/// A metric's level set against its target.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Reading {
    /// In thousandths, over all counted pods or of the whole outside metric.
    pub sum: i64,
    /// The counted pods' requests, for a Utilization.
    pub requests: i64,
    /// The pods that `sum` is shared between.
    pub pods: i32,
    /// In the target's unit: whole percent, or thousandths.
    pub value: i64,
    pub ratio: f64,
}

/// The step that turned a ratio into a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Rule {
    /// `spec.replicas`, as the ratio is near enough to 1.
    WithinTolerance,
    /// The same for an outside AverageValue, which answers `status.replicas`.
    WithinToleranceOfStatus,
    /// `ceil(ratio × pods)`.
    Ratio { pods: i32 },
    /// `ceil(value / target)`.
    ValueOverTarget,
    /// `spec.replicas`, as filling in moved the ratio to the other side of 1.
    Reversed,
    /// `spec.replicas`, as `ceil(ratio × pods)`, which is `replicas`, goes against the ratio.
    Guarded { replicas: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct FailedMetric {
    pub index: usize,
    pub failure: Failure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Failure {
    /// The metrics API did not answer, or does not know the metric.
    Unavailable,
    /// It answered with an empty list.
    NoSamples,
    NoPods,
    NoReadySamples,
    ContainerNotInSamples {
        pod: u32,
    },
    ContainerNotInPod {
        pod: u32,
    },
    /// `container` indexes the pod's containers.
    MissingRequest {
        pod: u32,
        container: usize,
    },
    /// The counted pods request nothing in all.
    ZeroRequests,
    MismatchedTarget,
}

impl Failure {
    /// With no pod to report on, metrics-server gives an empty list and a custom metrics adapter an error.
    pub fn of_no_samples(source: &Source) -> Self {
        if source.resource().is_some() { Self::NoSamples } else { Self::Unavailable }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Stabilized {
    pub replicas: i32,
    /// The earlier recommendation that kept `replicas` from the present one.
    pub held_by: Option<Hold>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Hold {
    pub direction: Direction,
    pub recommendation: i32,
    pub at: Time,
    pub window: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Limited {
    pub replicas: i32,
    /// The furthest that the scale rate allows, where one applied.
    pub rate_limit: Option<i32>,
    pub by: Limit,
}

/// The reasons of the ScalingLimited condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Limit {
    DesiredWithinRange,
    ScaleUpLimit,
    ScaleDownLimit,
    TooManyReplicas,
    TooFewReplicas,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct PolicyLimit {
    pub policy: Policy,
    /// The count at the start of the policy's period, worked back from scale events.
    pub base: i32,
    pub limit: i32,
    /// When the oldest scale event of this direction leaves the period.
    pub frees_at: Option<Time>,
}
