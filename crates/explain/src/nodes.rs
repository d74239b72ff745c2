//! Nodes: their names, their events, and the pods that wait for one.

use hpalab_controllers::cluster_autoscaler::Kept;
use hpalab_messages::{Message, cluster_parts as words, karpenter};
use hpalab_model::Time;
use hpalab_model::pod::Size;
use hpalab_model::qos::Qos;
use hpalab_model::scenario::Setup;
use hpalab_sim::trace::NodeEvent;
use hpalab_sim::{NodeState, NodeView, Trace};

use crate::format::percent;

pub fn node_name(setup: &Setup, trace: &Trace, node: u32) -> String {
    let record = trace.nodes[node as usize];
    format!("{}-{}", pool_name(setup, record.pool), record.ordinal)
}

pub(crate) fn pool_name(setup: &Setup, pool: usize) -> &str {
    setup.scenario.nodes.as_ref().map_or("", |nodes| &nodes.pool(pool).name)
}

pub(crate) fn node_event(
    setup: &Setup,
    trace: &Trace,
    node: u32,
    event: NodeEvent,
) -> Option<(bool, &'static str, Message)> {
    let name = node_name(setup, trace, node);
    Some(match event {
        NodeEvent::Launched => (false, "Launched", karpenter::launched(name)),
        NodeEvent::Consolidated { is_empty, replacement } => (
            false,
            "DisruptionTerminating",
            match replacement {
                Some(new) => karpenter::replaces(name, node_name(setup, trace, new)),
                None if is_empty => karpenter::removes_empty(name),
                None => karpenter::removes(name),
            },
        ),
        NodeEvent::Ready => (false, "NodeReady", words::node_ready(name)),
        NodeEvent::Lost => (true, "NodeLost", words::node_lost(name)),
        NodeEvent::Unneeded => (false, "ScaleDown", words::node_unneeded(name)),
        NodeEvent::Cordoned => (false, "NodeNotSchedulable", words::node_cordoned(name)),
        NodeEvent::Drained { pods } => (false, "Eviction", words::node_drained(pods, name)),
        NodeEvent::EvictionRefused => (true, "EvictionBlocked", words::eviction_refused(name)),
        NodeEvent::DrainFailed => (true, "ScaleDownFailed", words::drain_failed(name)),
        NodeEvent::Removed => (false, "RemovingNode", words::node_removed(name)),
        NodeEvent::Evicted { pod } => {
            let (pod, class) = (setup.pod_name(trace.pods[pod as usize]), Qos::of(&setup.deployment.pod));
            (true, "Evicted", words::evicted(name, pod, class.name()))
        }
        NodeEvent::NeighbourEvicted { neighbour } => {
            let pool = setup.scenario.nodes.as_ref()?.pool(trace.nodes[node as usize].pool);
            let neighbour = &pool.neighbours[neighbour];
            let class = if neighbour.requests == Size::default() { Qos::BestEffort } else { Qos::Burstable };
            (true, "Evicted", words::evicted(name, &neighbour.name, class.name()))
        }
    })
}

/// What a node is doing, or why the Cluster Autoscaler leaves it alone.
pub fn node_status(setup: &Setup, node: &NodeView) -> Message {
    let threshold = setup.scenario.nodes.as_ref().map_or(0.0, |nodes| nodes.autoscaler.utilization_threshold);
    match (node.state, node.kept) {
        (NodeState::Provisioning { ready_at }, _) => words::status_provisioning(ready_at.clock()),
        (NodeState::Draining, _) => words::status_draining(),
        (NodeState::Lost { gone_at: None }, _) => words::status_lost_untainted(),
        (NodeState::Lost { gone_at: Some(at) }, _) if at >= Time::NEVER => words::status_lost_for_good(),
        (NodeState::Lost { gone_at: Some(gone_at) }, _) => words::status_lost(gone_at.clock()),
        _ if node.has_memory_pressure => words::status_pressure(),
        (_, None) => words::status_ready(),
        (_, Some(Kept::AtMinimum)) => words::kept_at_minimum(),
        (_, Some(Kept::Utilized)) => words::kept_utilized(percent(threshold * 100.0)),
        (_, Some(Kept::NoRoomElsewhere)) => words::kept_no_room(),
        (_, Some(Kept::Budget)) => words::kept_by_budget(),
        (_, Some(Kept::LocalStorage)) => words::kept_by_storage(),
        (_, Some(Kept::NotSafeToEvict)) => words::kept_not_safe(),
        (_, Some(Kept::Unneeded { until })) => words::kept_until(until.clock()),
    }
}

/// The stretches in which some pod had no node.
pub fn pending_intervals(setup: &Setup, trace: &Trace) -> Vec<(Time, Time)> {
    let states = trace.node_counts.iter().map(|counts| (counts.at, counts.pending_pods > 0));
    hpalab_sim::alerts::intervals(states, setup.scenario.duration)
}
