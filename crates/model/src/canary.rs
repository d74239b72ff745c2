//! The canary strategy of an Argo Rollout (`argoproj.io/v1alpha1`).

use crate::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Canary {
    /// One for each of the manifest's steps.
    pub steps: Vec<Step>,
    /// Without it, the weight is only approximated by the pod counts.
    pub routing: Option<Routing>,
    /// `progressDeadlineAbort`.
    pub aborts_at_deadline: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Routing {
    /// Whether the stable pods shrink as traffic leaves them.
    pub dynamic_stable_scale: bool,
    /// How long the old stable pods outlive a finished rollout.
    pub scale_down_delay: Time,
    /// How long an aborted canary stays once the stable pods are all back. `None` where it follows its weight at once.
    pub abort_delay: Option<Time>,
    /// `minPodsPerReplicaSet`.
    pub min_pods: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    SetWeight(i32),
    /// Without a duration it lasts until a promotion.
    Pause(Option<Time>),
    SetCanaryScale(CanaryScale),
    /// An analysis, an experiment or a route, which passes at once here.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CanaryScale {
    Replicas(i32),
    Weight(i32),
    MatchTrafficWeight,
}
