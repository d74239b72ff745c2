//! Karpenter's two decisions: which nodes to launch for Pending pods, and which to remove or replace.
//! Read against kubernetes-sigs/karpenter at 2266468.

mod consolidation;
mod packing;

pub use consolidation::{Command, VALIDATION_DELAY, consolidate, is_still_valid};
use hpalab_model::Time;
use hpalab_model::karpenter::Karpenter;

use crate::scheduler::{NodeInfo, PodRequest};

/// `--batch-idle-duration` and `--batch-max-duration`: it waits this long after the last Pending pod, and after the first.
pub const BATCH_IDLE: Time = Time::seconds(1);
pub const BATCH_MAX: Time = Time::seconds(10);

pub struct Observed<'a> {
    pub spec: &'a Karpenter,
    /// For each offering, a new node and its price for an hour.
    pub offerings: Vec<(&'a NodeInfo, f64)>,
    pub nodes: Vec<Node<'a>>,
    pub pending: Vec<(PodRequest, i32)>,
    /// For each workload, whether `do-not-disrupt` or a spent PodDisruptionBudget keeps its pods' nodes.
    pub is_guarded: Vec<bool>,
}

#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub id: u32,
    /// `None` for a node that is not Karpenter's.
    pub offering: Option<usize>,
    pub info: &'a NodeInfo,
    pub state: NodeState,
    /// When a pod last came or went, or else when it became Ready.
    pub last_pod_event: Time,
    /// It was launched for the pods of a node that is still leaving.
    pub is_nominated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeState {
    Upcoming,
    Ready,
    Leaving,
    Lost,
}

/// The offerings to launch, so that the Pending pods and those of leaving nodes have room.
pub fn provision(observed: &Observed<'_>) -> Vec<usize> {
    let has_room = |node: &Node<'_>| matches!(node.state, NodeState::Ready | NodeState::Upcoming);
    let packed = packing::pack(observed, observed.pending.clone(), &[], has_room);
    packed.claims.iter().filter_map(|claim| claim.cheapest(observed)).collect()
}

impl Observed<'_> {
    fn price(&self, offering: usize) -> f64 {
        self.offerings[offering].1
    }

    fn node_pool_of(&self, node: &Node<'_>) -> Option<usize> {
        Some(self.spec.offerings[node.offering?].node_pool)
    }
}
