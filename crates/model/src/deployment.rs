//! The parts of an `apps/v1` Deployment that bear on scaling.

use crate::Time;
use crate::canary::Canary;
use crate::nodes::Placement;
use crate::pod::PodSpec;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Deployment {
    pub name: String,
    /// `None` where the manifest leaves the count to the autoscaler.
    pub replicas: Option<i32>,
    pub strategy: Strategy,
    pub min_ready: Time,
    pub progress_deadline: Time,
    pub paused: bool,
    pub pod: PodSpec,
    /// The steps of an Argo Rollout that has any.
    pub canary: Option<Canary>,
    pub stateful: Option<Stateful>,
    /// Read only where the scenario describes nodes.
    pub placement: Placement,
}

/// What sets a StatefulSet apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stateful {
    /// `OrderedReady`, as opposed to `Parallel`.
    pub is_ordered: bool,
    /// This many pods, from the lowest ordinal, keep their revision. `None` is `OnDelete`, which updates none.
    pub partition: Option<i32>,
    pub honours_max_unavailable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    RollingUpdate { max_surge: CountOrPercent, max_unavailable: CountOrPercent },
    Recreate,
}

impl Default for Strategy {
    fn default() -> Self {
        Self::RollingUpdate { max_surge: CountOrPercent::DEFAULT, max_unavailable: CountOrPercent::DEFAULT }
    }
}

/// `intstr.IntOrString` in Go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CountOrPercent {
    Count(i32),
    Percent(i32),
}

impl CountOrPercent {
    pub const DEFAULT: Self = Self::Percent(25);

    pub fn number(self) -> i32 {
        let (Self::Count(number) | Self::Percent(number)) = self;
        number
    }

    /// The count out of `total`, with a percentage rounded by `round`.
    pub fn of(self, total: i32, round: fn(f64) -> f64) -> i32 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => round(f64::from(percent) * f64::from(total) / 100.0) as i32,
        }
    }
}
