//! Nodes that are drained, and the evictions of their pods.

use hpalab_model::Time;

use super::{Cluster, Node, State};
use crate::trace::NodeEvent;
use crate::workload::Workload;

impl Cluster<'_> {
    /// `kubectl drain`, which never gives up, and then the node's removal. Returns whether there were any.
    pub fn drain(
        &mut self,
        now: Time,
        pool: Option<&str>,
        count: i32,
        workloads: &mut [Workload<'_>],
    ) -> bool {
        let drained = self.oldest(pool, count);
        for &place in &drained {
            self.cordon(place, Time::NEVER);
            self.log(now, self.nodes[place].id, NodeEvent::Cordoned, workloads);
        }
        self.evict_from_draining_nodes(now, workloads);
        !drained.is_empty()
    }

    /// The places of the oldest Ready nodes, of one pool or of any.
    pub(super) fn oldest(&self, pool: Option<&str>, count: i32) -> Vec<usize> {
        let is_meant = |node: &Node| pool.is_none_or(|name| self.spec.pool(node.pool).name == name);
        let ready = self.nodes.iter().enumerate().filter(|(_, node)| node.is_ready() && is_meant(node));
        ready.take(count as usize).map(|(place, _)| place).collect()
    }

    pub(super) fn cordon(&mut self, place: usize, gives_up_at: Time) {
        let node = &mut self.nodes[place];
        node.state = State::Draining { gives_up_at };
        self.pools[node.pool].size -= 1;
    }

    /// Asks the eviction API for each pod of the draining nodes.
    pub(super) fn evict_from_draining_nodes(&mut self, now: Time, workloads: &mut [Workload<'_>]) {
        let Some(first) = self.nodes.iter().position(Node::is_draining) else { return };
        let mut allowed: Vec<i32> = workloads.iter().map(Workload::disruptions_allowed).collect();
        for place in first..self.nodes.len() {
            let Node { id, pool, state: State::Draining { gives_up_at }, .. } = self.nodes[place] else {
                continue;
            };
            if self.replacement_of(place).is_some_and(|new| matches!(new.state, State::Provisioning { .. })) {
                continue;
            }
            let mut has_failed = false;
            for (index, allowed) in allowed.iter_mut().enumerate() {
                if self.nodes[place].info.pods_of(index) == 0 {
                    continue;
                }
                let owner = &mut workloads[index..=index];
                let (pods, is_refused) = evict(now, id, allowed, &mut owner[0]);
                if pods > 0 {
                    self.log(now, id, NodeEvent::Drained { pods }, owner);
                }
                if is_refused && now < gives_up_at {
                    self.log(now, id, NodeEvent::EvictionRefused, owner);
                }
                has_failed |= is_refused && now >= gives_up_at;
            }
            if has_failed {
                self.nodes[place].state = State::Ready;
                self.pools[pool].size += 1;
                self.autoscaler.drain_failed(now);
                self.log(now, id, NodeEvent::DrainFailed, workloads);
            }
        }
    }
}

/// Evicts as many of a workload's pods from a node as its budget allows. Returns how many went, and whether any was refused.
fn evict(now: Time, node: u32, allowed: &mut i32, workload: &mut Workload<'_>) -> (i32, bool) {
    let Workload { pods, recorder, setup, .. } = workload;
    pods.steps += pods.totals.total as u64;
    let (mut evicted, mut is_refused) = (Vec::new(), false);
    for (_, pod, group) in
        pods.on_nodes().filter(|(on, _, group)| *on == node && group.lifecycle.gone_at.is_none())
    {
        if group.try_eviction(allowed, &setup.deployment.placement) {
            evicted.push(pod.id);
        } else {
            is_refused = true;
        }
    }
    if !evicted.is_empty() {
        pods.delete(now, |pod| evicted.contains(&pod.id), recorder);
    }
    (evicted.len() as i32, is_refused)
}
