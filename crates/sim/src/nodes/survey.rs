//! The nodes as they stand, for charts and for the node view.

use hpalab_controllers::cluster_autoscaler::Kept;
use hpalab_model::Time;
use hpalab_model::pod::Size;
use serde::{Deserialize, Serialize};

use super::scheduling::pod_request;
use super::{Cluster, State};
use crate::trace::NodeCounts;
use crate::workload::Workload;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct NodeView {
    /// Its place in the trace's nodes.
    pub id: u32,
    pub state: NodeState,
    /// Of all the workloads that share it.
    pub pods: i32,
    /// Those pods, and as many more of the inspected workload's as fit.
    pub slots: i32,
    pub allocatable: Size,
    pub requested: Size,
    pub used: Size,
    pub has_memory_pressure: bool,
    /// Why the autoscaler leaves it, in an elastic pool.
    pub kept: Option<Kept>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum NodeState {
    Provisioning {
        ready_at: Time,
    },
    Ready,
    Draining,
    /// With no time until it has been tainted.
    Lost {
        gone_at: Option<Time>,
    },
}

impl Cluster<'_> {
    pub fn record_counts(&self, at: Time, workloads: &mut [Workload<'_>]) {
        let total = self.nodes.len() as i32;
        let ready = self.nodes.iter().filter(|node| node.is_ready()).count() as i32;
        for workload in workloads {
            let pending_pods = workload.pods.unscheduled().map(|group| group.count()).sum();
            workload.recorder.node_counts(NodeCounts { at, total, ready, pending_pods });
        }
    }

    /// Just before `now`. `index` is the workload whose pods the slots are for.
    pub fn survey(&mut self, now: Time, index: usize, workloads: &[Workload<'_>]) -> Vec<NodeView> {
        self.seek_neighbours(now);
        let workload = &workloads[index];
        let next_pod = pod_request(index, workload.setup, workload.pods.template.size.requests);
        let usage = self.usage(now, workloads, Workload::pod_load_before);
        let views = self.nodes.iter().zip(usage).map(|(node, used)| {
            let state = match node.state {
                State::Provisioning { ready_at } => NodeState::Provisioning { ready_at },
                State::Ready => NodeState::Ready,
                State::Draining { .. } => NodeState::Draining,
                State::Lost { tainted, .. } => {
                    NodeState::Lost { gone_at: tainted.map(|at| node.gone_at(at, workloads)) }
                }
            };
            let is_up = matches!(state, NodeState::Ready | NodeState::Draining);
            let is_made = !matches!(state, NodeState::Provisioning { .. });
            let is_elastic = self.spec.pool(node.pool).is_elastic;
            NodeView {
                id: node.id,
                state,
                pods: node.info.pod_count(),
                slots: node.info.pod_count() + node.info.room_for(&next_pod),
                allocatable: node.info.allocatable(),
                requested: if is_made { node.info.requested() } else { Size::default() },
                used: if is_up { used } else { Size::default() },
                has_memory_pressure: now < node.pressure_until,
                kept: self.autoscaler.why_kept(node.id).filter(|_| is_elastic && node.is_ready()),
            }
        });
        views.collect()
    }
}
