//! Nodes that go silent, and what the node controller does about them (`pkg/controller/nodelifecycle` upstream). All
//! the nodes are taken to be one zone.

use hpalab_model::Time;

use super::{Cluster, Node, State};
use crate::trace::NodeEvent;
use crate::workload::Workload;

/// `--node-eviction-rate` and `--secondary-node-eviction-rate`, as the time between two nodes.
const TAINT_PERIOD: Time = Time::seconds(10);
const SLOW_TAINT_PERIOD: Time = Time::seconds(100);
/// `--unhealthy-zone-threshold` and `--large-cluster-size-threshold`.
const UNHEALTHY_SHARE: f64 = 0.55;
const LARGE_CLUSTER: usize = 50;

impl Cluster<'_> {
    /// Returns whether there were any.
    pub fn lose(
        &mut self,
        now: Time,
        pool: Option<&str>,
        count: i32,
        workloads: &mut [Workload<'_>],
    ) -> bool {
        let (lost, noticed) = (self.oldest(pool, count), now + self.monitor_grace_period);
        for &place in &lost {
            let node = &mut self.nodes[place];
            node.state = State::Lost { noticed, tainted: None, next_deletion: Time::NEVER };
            let id = node.id;
            workloads.iter_mut().for_each(|workload| workload.pods.lose_node(now, id, noticed));
            self.log(now, id, NodeEvent::Lost, workloads);
        }
        self.update_next_time(now);
        !lost.is_empty()
    }

    /// Puts `node.kubernetes.io/unreachable` on one node, if the rate allows.
    pub(super) fn taint_lost_node(&mut self, now: Time, workloads: &[Workload<'_>]) {
        let is_noticed = |node: &Node| matches!(node.state, State::Lost { noticed, .. } if noticed <= now);
        let is_due =
            |node: &Node| matches!(node.state, State::Lost { tainted: None, .. }) && is_noticed(node);
        let Some(place) = self.nodes.iter().position(is_due).filter(|_| now >= self.next_taint) else {
            return;
        };
        let State::Lost { noticed, .. } = self.nodes[place].state else { return };
        let unhealthy = self.silent + self.nodes.iter().filter(|node| is_noticed(node)).count();
        let all = self.silent
            + self.nodes.iter().filter(|node| !matches!(node.state, State::Provisioning { .. })).count();
        let is_disrupted = unhealthy > 2 && unhealthy as f64 >= UNHEALTHY_SHARE * all as f64;
        // With every node lost it evicts nothing, but a cloud deletes its dead machines all the same.
        let is_stuck = unhealthy == all && !self.spec.is_in_cloud(self.nodes[place].pool);
        // On a real cluster, the first node is tainted before the controller has seen how many are lost.
        if is_stuck || is_disrupted && all <= LARGE_CLUSTER && noticed < now {
            return;
        }
        self.next_taint =
            now + if is_disrupted && all > LARGE_CLUSTER { SLOW_TAINT_PERIOD } else { TAINT_PERIOD };
        let next_deletion = first_deletion(workloads, now);
        self.nodes[place].state = State::Lost { noticed, tainted: Some(now), next_deletion };
    }

    /// Deletes the pods whose toleration has run out, and removes each node with its last.
    pub(super) fn delete_from_lost_nodes(&mut self, now: Time, workloads: &mut [Workload<'_>]) {
        let is_due =
            |node: &Node| matches!(node.state, State::Lost { next_deletion, .. } if next_deletion == now);
        while let Some(place) = self.nodes.iter().position(is_due) {
            let Node { id, pool, state: State::Lost { noticed, tainted: Some(tainted), .. }, .. } =
                self.nodes[place]
            else {
                return;
            };
            let gone_at = self.nodes[place].gone_at(tainted, workloads);
            let mut next_deletion = Time::NEVER;
            for workload in &mut *workloads {
                match deletion_time(workload, tainted) {
                    at if at > now => next_deletion = next_deletion.min(at),
                    at if at < now => {}
                    _ if workload.setup.deployment.stateful.is_some() => workload.pods.strand(now, id),
                    _ => workload.pods.remove(now, |pod| pod.node == Some(id), &mut workload.recorder),
                }
            }
            self.nodes[place].state = State::Lost { noticed, tainted: Some(tainted), next_deletion };
            self.has_changed = true;
            if gone_at <= now {
                self.silent += usize::from(!self.spec.is_in_cloud(pool));
                self.remove_node(now, place, workloads);
            }
        }
    }
}

impl Node {
    /// When the last of a lost node's pods is gone.
    pub(super) fn gone_at(&self, tainted: Time, workloads: &[Workload<'_>]) -> Time {
        let own = workloads.iter().enumerate().filter(|(index, _)| self.info.pods_of(*index) > 0);
        let each = own.map(|(_, workload)| {
            if workload.setup.deployment.stateful.is_some() {
                Time::NEVER
            } else {
                deletion_time(workload, tainted)
            }
        });
        each.fold(first_deletion(workloads, tainted), Time::max)
    }
}

fn deletion_time(workload: &Workload<'_>, tainted: Time) -> Time {
    tainted + workload.setup.deployment.placement.tolerates_unreachable
}

fn first_deletion(workloads: &[Workload<'_>], tainted: Time) -> Time {
    workloads.iter().map(|workload| deletion_time(workload, tainted)).fold(Time::NEVER, Time::min)
}
