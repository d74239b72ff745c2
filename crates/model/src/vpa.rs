//! An `autoscaling.k8s.io/v1` VerticalPodAutoscaler.

use crate::pod::Amounts;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vpa {
    pub name: String,
    pub mode: UpdateMode,
    /// The updater leaves a ReplicaSet with fewer pods alone.
    pub min_replicas: i32,
    pub eviction_requirements: Vec<EvictionRequirement>,
    pub policies: Vec<ContainerPolicy>,
    /// From its `status`.
    pub recommendations: Vec<Recommendation>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UpdateMode {
    Off,
    Initial,
    #[default]
    Recreate,
    InPlaceOrRecreate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EvictionRequirement {
    /// CPU and memory. It holds if it does for any of them.
    pub resources: [bool; 2],
    /// `TargetHigherThanRequests`, as opposed to `TargetLowerThanRequests`.
    pub is_growth: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ContainerPolicy {
    pub container: String,
    pub is_off: bool,
    pub min: Amounts,
    pub max: Amounts,
    /// CPU and memory.
    pub controls: [bool; 2],
    /// `controlledValues: RequestsOnly`.
    pub keeps_limits: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recommendation {
    pub container: String,
    pub target: Amounts,
    pub lower_bound: Amounts,
    pub upper_bound: Amounts,
    pub uncapped_target: Amounts,
}

static NO_POLICY: ContainerPolicy = ContainerPolicy {
    container: String::new(),
    is_off: false,
    min: Amounts::NONE,
    max: Amounts::NONE,
    controls: [true; 2],
    keeps_limits: false,
};

impl Vpa {
    pub const DEFAULT_MIN_REPLICAS: i32 = 2;

    /// A container's own policy takes the place of that for `*`.
    pub fn policy_of(&self, container: &str) -> &ContainerPolicy {
        let named = |name: &str| self.policies.iter().find(|policy| policy.container == name);
        named(container).or_else(|| named("*")).unwrap_or(&NO_POLICY)
    }
}
