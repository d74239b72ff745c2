//! The Cluster Autoscaler's scan (`core/static_autoscaler.go` upstream).

mod removal;
mod scale_up;

use std::collections::BTreeMap;

use hpalab_model::Time;
use hpalab_model::nodes::AutoscalerFlags;
use removal::RemovalSimulator;
use scale_up::scale_up;

use crate::scheduler::{NodeInfo, PodRequest};

/// `--max-scale-down-parallelism`. Of these, one at most may have pods.
const MOST_REMOVALS: usize = 10;
/// `--scale-down-delay-after-failure`.
const DELAY_AFTER_FAILURE: Time = Time::minutes(3);

/// `--expendable-pods-priority-cutoff`: a Pending pod with a lower priority gets no node.
pub const LEAST_PRIORITY: i32 = -10;

pub struct Observed<'a> {
    pub pools: &'a [Pool<'a>],
    /// Those that are Ready and not cordoned, in the order of their ids.
    pub nodes: &'a [Node<'a>],
    /// Those that have been asked for and are not Ready yet.
    pub upcoming: &'a [&'a NodeInfo],
    pub pending: &'a [PendingPods],
    pub is_draining: bool,
    /// For each workload, why its pods may not be evicted now, if anything forbids it.
    pub eviction_blocks: &'a [Option<Kept>],
}

#[derive(Clone, Copy, Debug)]
pub struct Pool<'a> {
    /// With upcoming nodes, and without those on their way out.
    pub size: i32,
    pub min: i32,
    pub max: i32,
    pub empty_node: &'a NodeInfo,
}

#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub id: u32,
    pub pool: usize,
    pub info: &'a NodeInfo,
}

#[derive(Clone, Copy, Debug)]
pub struct PendingPods {
    pub request: PodRequest,
    pub count: i32,
    pub created: Time,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decision {
    /// A pool, and how many nodes it gains.
    pub add: Option<(usize, i32)>,
    pub remove: Vec<u32>,
}

/// Why a node stays.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub enum Kept {
    AtMinimum,
    Utilized,
    NoRoomElsewhere,
    Budget,
    NotSafeToEvict,
    LocalStorage,
    /// Nothing needs it, and it may go at this time.
    Unneeded {
        until: Time,
    },
}

#[derive(Clone, Debug)]
pub struct Controller {
    flags: AutoscalerFlags,
    unneeded_since: BTreeMap<u32, Time>,
    no_removal_before: Time,
    /// For each node of the last scan.
    reasons: Vec<(u32, Kept)>,
    simulator: RemovalSimulator,
}

impl Controller {
    pub fn new(flags: AutoscalerFlags) -> Self {
        Self {
            flags,
            unneeded_since: BTreeMap::new(),
            no_removal_before: Time::ZERO,
            reasons: Vec::new(),
            simulator: RemovalSimulator::default(),
        }
    }

    pub fn scan(&mut self, now: Time, observed: &Observed<'_>) -> Decision {
        let add = scale_up(now, observed);
        if add.is_some() {
            self.no_removal_before = self.no_removal_before.max(now + self.flags.delay_after_add);
        }
        self.find_unneeded(now, observed);
        let mut may_drain = !observed.is_draining;
        let due = observed.nodes.iter().zip(&self.reasons).filter(|(node, (_, reason))| {
            matches!(reason, Kept::Unneeded { until } if *until <= now)
                && (node.info.pod_count() == 0 || std::mem::take(&mut may_drain))
        });
        let is_quiet = add.is_none() && !self.unneeded_since.is_empty();
        let remove = due.take(if is_quiet { MOST_REMOVALS } else { 0 }).map(|(node, _)| node.id).collect();
        Decision { add, remove }
    }

    /// Until when further scans would decide nothing, if no pod or node changes and none is Pending.
    pub fn idle_until(&self) -> Time {
        let due = self.reasons.iter().filter_map(|(_, reason)| {
            if let Kept::Unneeded { until } = reason { Some(*until) } else { None }
        });
        due.fold(Time::NEVER, Time::min)
    }

    pub fn drain_failed(&mut self, now: Time) {
        self.no_removal_before = self.no_removal_before.max(now + DELAY_AFTER_FAILURE);
    }

    pub fn is_unneeded(&self, node: u32) -> bool {
        self.unneeded_since.contains_key(&node)
    }

    /// As of the last scan.
    pub fn why_kept(&self, node: u32) -> Option<Kept> {
        let place = self.reasons.binary_search_by_key(&node, |(id, _)| *id).ok()?;
        Some(self.reasons[place].1)
    }

    /// Empty nodes are tried first.
    fn find_unneeded(&mut self, now: Time, observed: &Observed<'_>) {
        let Observed { pools, nodes, eviction_blocks, .. } = *observed;
        let mut spare: Vec<i32> = pools.iter().map(|pool| pool.size - pool.min).collect();
        let before = std::mem::take(&mut self.unneeded_since);
        self.reasons.clear();
        self.reasons.extend(nodes.iter().map(|node| (node.id, Kept::AtMinimum)));
        self.simulator.reset(nodes.len());
        for is_empty in [true, false] {
            for (place, node) in nodes.iter().enumerate() {
                if (node.info.pod_count() == 0) != is_empty || spare[node.pool] <= 0 {
                    continue;
                }
                let share = node.info.requested().share_of(node.info.allocatable());
                self.reasons[place].1 = if share.cpu.max(share.memory) >= self.flags.utilization_threshold {
                    Kept::Utilized
                } else if let Some(block) =
                    node.info.pods().iter().find_map(|(pod, _)| eviction_blocks[pod.workload])
                {
                    block
                } else if !self.simulator.try_remove(place, nodes) {
                    Kept::NoRoomElsewhere
                } else {
                    spare[node.pool] -= 1;
                    let since = before.get(&node.id).copied().unwrap_or(now);
                    self.unneeded_since.insert(node.id, since);
                    Kept::Unneeded { until: (since + self.flags.unneeded_time).max(self.no_removal_before) }
                };
            }
        }
    }
}
