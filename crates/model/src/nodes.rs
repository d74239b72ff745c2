//! The machines under the pods, and what decides where a pod may run.

use crate::Time;
use crate::curve::Curve;
use crate::deployment::CountOrPercent;
use crate::karpenter::Karpenter;
use crate::pod::Size;
use crate::prices::Prices;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Nodes {
    pub pools: Vec<Pool>,
    /// The scheduler fills the fullest node first (`MostAllocated`), and not the emptiest.
    pub packs: bool,
    pub autoscaler: AutoscalerFlags,
    /// Of all the pools. A set of taints has a bit for each place here.
    pub taints: Vec<Taint>,
    /// It takes the place of the Cluster Autoscaler.
    pub karpenter: Option<Karpenter>,
}

impl Nodes {
    /// The written pools, then one for each of Karpenter's offerings. A node names its pool by a place among these.
    pub fn all_pools(&self) -> impl Iterator<Item = &Pool> + Clone {
        let offerings = self.karpenter.iter().flat_map(|karpenter| &karpenter.offerings);
        self.pools.iter().chain(offerings.map(|offering| &offering.pool))
    }

    pub fn pool(&self, place: usize) -> &Pool {
        match &self.karpenter {
            Some(karpenter) if place >= self.pools.len() => {
                &karpenter.offerings[place - self.pools.len()].pool
            }
            _ => &self.pools[place],
        }
    }

    /// Whether a cloud deletes the pool's dead machines.
    pub fn is_in_cloud(&self, pool: usize) -> bool {
        self.pools.get(pool).is_none_or(|pool| pool.is_elastic)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pool {
    pub name: String,
    /// Of each node.
    pub allocatable: Size,
    pub max_pods: i32,
    /// Equal in a fixed pool.
    pub min: i32,
    pub max: i32,
    /// Whether the Cluster Autoscaler manages it.
    pub is_elastic: bool,
    pub provision_time: Time,
    /// For a node and an hour. Without it, what is allocatable at the scenario's prices.
    pub price: Option<f64>,
    pub neighbours: Vec<Neighbour>,
    pub taints: u32,
}

impl Pool {
    pub const DEFAULT_MAX_PODS: i32 = 110;
    pub const DEFAULT_PROVISION_TIME: Time = Time::seconds(210);

    pub fn hourly_price(&self, prices: &Prices) -> f64 {
        self.price.unwrap_or_else(|| prices.hourly(self.allocatable))
    }

    /// What the neighbours request on each node.
    pub fn reserved(&self) -> Size {
        self.neighbours.iter().fold(Size::default(), |sum, neighbour| sum + neighbour.requests)
    }

    /// How many pods with these requests fit on one node.
    pub fn slots(&self, requests: Size, placement: Placement) -> i32 {
        let reserved = self.reserved();
        // The dust keeps three pods of 0.1 cores from missing a node of 0.3.
        let fit = |free: f64, each: f64| if each > 0.0 { (free / each + 1e-9) as i32 } else { i32::MAX };
        let most = match placement.anti_affinity {
            _ if self.taints & !placement.tolerated != 0 => 0,
            AntiAffinity::Hard => 1,
            _ => i32::MAX,
        };
        fit(self.allocatable.cpu - reserved.cpu, requests.cpu)
            .min(fit(self.allocatable.memory - reserved.memory, requests.memory))
            .min(self.max_pods - self.neighbours.len() as i32)
            .clamp(0, most)
    }
}

/// Another pod on every node of a pool, as a DaemonSet's would be.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbour {
    pub name: String,
    pub requests: Size,
    /// The bytes that it uses.
    pub memory: Curve,
}

/// The Cluster Autoscaler's flags.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AutoscalerFlags {
    pub scan_interval: Time,
    pub unneeded_time: Time,
    pub delay_after_add: Time,
    pub utilization_threshold: f64,
    pub skips_local_storage: bool,
}

impl AutoscalerFlags {
    pub const SCAN_INTERVAL: &str = "scan-interval";
    pub const SKIP_LOCAL_STORAGE: &str = "skip-nodes-with-local-storage";
    pub const UNNEEDED_TIME: &str = "scale-down-unneeded-time";
    pub const DELAY_AFTER_ADD: &str = "scale-down-delay-after-add";
    pub const UTILIZATION_THRESHOLD: &str = "scale-down-utilization-threshold";
}

impl Default for AutoscalerFlags {
    fn default() -> Self {
        Self {
            scan_interval: Time::seconds(10),
            unneeded_time: Time::minutes(10),
            delay_after_add: Time::minutes(10),
            utilization_threshold: 0.5,
            skips_local_storage: true,
        }
    }
}

/// What a pod template and its PodDisruptionBudget say about nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub anti_affinity: AntiAffinity,
    /// False under `cluster-autoscaler.kubernetes.io/safe-to-evict: "false"`.
    pub safe_to_evict: bool,
    /// How long a pod tolerates `node.kubernetes.io/unreachable`.
    pub tolerates_unreachable: Time,
    pub budget: Option<Budget>,
    /// The budget's `unhealthyPodEvictionPolicy: AlwaysAllow`.
    pub always_evicts_unready: bool,
    /// A volume on the node's disk that the Cluster Autoscaler is not told it may lose.
    pub has_local_storage: bool,
    /// Of the pools' taints.
    pub tolerated: u32,
    pub tolerates_memory_pressure: bool,
    pub spread: Option<Spread>,
    pub priority: i32,
    /// False under `preemptionPolicy: Never`.
    pub preempts: bool,
    /// `karpenter.sh/do-not-disrupt: "true"`.
    pub forbids_disruption: bool,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            anti_affinity: AntiAffinity::None,
            safe_to_evict: true,
            tolerates_unreachable: Time::minutes(5),
            budget: None,
            always_evicts_unready: false,
            has_local_storage: false,
            tolerated: 0,
            tolerates_memory_pressure: false,
            spread: Some(Spread::DEFAULT),
            priority: 0,
            preempts: true,
            forbids_disruption: false,
        }
    }
}

/// A topology spread constraint of the workload's own pods, by host name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub max_skew: i32,
    /// `DoNotSchedule`, as opposed to `ScheduleAnyway`.
    pub is_required: bool,
    /// It counts only the pods of the same ReplicaSet.
    pub is_by_revision: bool,
}

impl Spread {
    /// The scheduler's own, for a pod that has no constraint.
    pub const DEFAULT: Self = Self { max_skew: 3, is_required: false, is_by_revision: true };
}

/// Of the workload's pods against each other, by host name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AntiAffinity {
    None,
    Soft,
    Hard,
}

/// A PodDisruptionBudget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Budget {
    MinAvailable(CountOrPercent),
    MaxUnavailable(CountOrPercent),
}

impl Budget {
    /// How many Ready pods must remain. The disruption controller rounds both kinds of percentage up.
    pub fn desired_healthy(self, replicas: i32) -> i32 {
        match self {
            Self::MinAvailable(least) => least.of(replicas, f64::ceil),
            Self::MaxUnavailable(most) => (replicas - most.of(replicas, f64::ceil)).max(0),
        }
    }

    /// Even with every pod Ready.
    pub fn allows_no_eviction(self, replicas: i32) -> bool {
        self.desired_healthy(replicas) >= replicas
    }
}
