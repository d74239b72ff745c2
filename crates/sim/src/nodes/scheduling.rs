//! Which pods are on which node, and placing those that have none.

use std::cmp::Reverse;
use std::ops::Range;

use hpalab_controllers::cluster_autoscaler::PendingPods;
use hpalab_controllers::scheduler::PodRequest;
use hpalab_controllers::scheduler::{Candidate, choose};
use hpalab_model::Time;
use hpalab_model::nodes::Spread;
use hpalab_model::pod::Size;
use hpalab_model::scenario::Setup;

use super::State;
use super::{Cluster, NODES_PER_STEP, Node};
use crate::trace::Entry;
use crate::workload::Workload;

/// Pending pods that fit on some node, by priority and then oldest first: when they were created, and their workload.
pub(crate) type Queue = Vec<(Time, usize)>;

pub(super) fn pod_request(workload: usize, setup: &Setup, requests: Size) -> PodRequest {
    let placement = &setup.deployment.placement;
    PodRequest { workload, requests, anti_affinity: placement.anti_affinity, tolerated: placement.tolerated }
}

impl Cluster<'_> {
    /// Counts the pods of the `changed` workloads on each node again, and removes nodes that are drained.
    pub fn recount(&mut self, now: Time, changed: Range<usize>, workloads: &mut [Workload<'_>]) {
        self.idle_until = now;
        let mut on_node = vec![0; self.nodes.len()];
        for index in changed {
            let Workload { setup, pods, .. } = &workloads[index];
            let mut sizes: Vec<Size> = Vec::new();
            for group in &pods.groups {
                sizes.extend(Some(group.size.requests).filter(|requests| !sizes.contains(requests)));
            }
            let before: Vec<i32> =
                self.nodes.iter_mut().map(|node| node.info.remove_workload(index)).collect();
            for requests in sizes {
                for group in pods.groups.iter().filter(|group| group.size.requests == requests) {
                    group
                        .pods
                        .iter()
                        .filter_map(|pod| self.place_of(pod.node?))
                        .for_each(|place| on_node[place] += 1);
                }
                let request = pod_request(index, setup, requests);
                for (node, count) in self.nodes.iter_mut().zip(&mut on_node).filter(|(_, count)| **count > 0)
                {
                    node.info.add(&request, std::mem::take(count));
                }
            }
            for (node, before) in self.nodes.iter_mut().zip(before).filter(|_| self.spec.karpenter.is_some())
            {
                if node.info.pods_of(index) != before {
                    node.last_pod_event = now;
                }
            }
        }
        while let Some(place) =
            self.nodes.iter().position(|node| node.is_draining() && node.info.pod_count() == 0)
        {
            self.remove_node(now, place, workloads);
        }
    }

    /// Empty for one workload, whose pods are in order already.
    pub fn queue(&self, now: Time, workloads: &[Workload<'_>]) -> Queue {
        let mut queue = Queue::new();
        if workloads.len() == 1 {
            return queue;
        }
        for (index, workload) in workloads.iter().enumerate() {
            for group in workload.pods.unscheduled() {
                let request = pod_request(index, workload.setup, group.size.requests);
                if self
                    .nodes
                    .iter()
                    .any(|node| node.admits(now, workload.setup) && node.info.room_for(&request) > 0)
                {
                    queue.push((group.lifecycle.created, index));
                }
            }
        }
        queue.sort_unstable_by_key(|(created, index)| {
            (Reverse(workloads[*index].setup.deployment.placement.priority), *created, *index)
        });
        queue
    }

    /// Places what fits of the `queue`, and then of the `changed` workloads.
    pub fn schedule(
        &mut self,
        now: Time,
        queue: &Queue,
        changed: Range<usize>,
        workloads: &mut [Workload<'_>],
    ) {
        let of_changed = changed.map(|index| (Time::NEVER, index));
        let turns = queue.iter().copied().chain(of_changed);
        for (created_by, index) in turns.clone() {
            self.bind(now, created_by, index, &mut workloads[index]);
        }
        for (_, index) in turns {
            let workload = &mut workloads[index];
            let pending = workload.pods.unscheduled().map(|group| group.count()).sum();
            if self.spec.karpenter.is_some()
                && workload.pods.unscheduled().any(|group| group.lifecycle.created == now)
            {
                self.karpenter.notice_pending(now);
                self.next_time = self.next_time.min(self.karpenter.next_time());
            }
            if !std::mem::replace(&mut self.is_pending_logged[index], pending > 0) && pending > 0 {
                workload
                    .recorder
                    .log(now, Entry::Unschedulable { pods: pending, nodes: self.nodes.len() as i32 });
            }
        }
    }

    /// A workload's Pending pods, without those that preemption is making room for.
    pub(super) fn without_a_node(
        &self,
        index: usize,
        workload: &Workload<'_>,
    ) -> impl Iterator<Item = PendingPods> {
        let mut nominated = self.nominated[index];
        workload.pods.unscheduled().filter_map(move |group| {
            let count = group.count() - nominated;
            nominated = (-count).max(0);
            (count > 0).then(|| PendingPods {
                request: pod_request(index, workload.setup, group.size.requests),
                count,
                created: group.lifecycle.created,
            })
        })
    }

    /// Gives one of a node's pods other requests, if the node has room for them.
    pub fn resize(&mut self, node: u32, index: usize, setup: &Setup, [from, to]: [Size; 2]) -> bool {
        let Some(info) = self.place_of(node).map(|place| &mut self.nodes[place].info) else { return false };
        let [from, to] = [from, to].map(|requests| pod_request(index, setup, requests));
        info.remove(&from, 1);
        let has_room = info.room_for(&to) > 0;
        info.add(if has_room { &to } else { &from }, 1);
        has_room
    }

    fn bind(&mut self, now: Time, created_by: Time, index: usize, workload: &mut Workload<'_>) {
        let (setup, packs, holds_pending) = (workload.setup, self.spec.packs, self.holds_pending);
        workload.pods.steps +=
            1 + (self.nodes.len() as u64 + workload.pods.totals.total as u64) / NODES_PER_STEP;
        if workload.pods.groups.iter().all(|group| group.pods[0].node.is_some()) {
            return;
        }
        // A scheduler that is set up to pack has its own spreading switched off, or it would not pack.
        let spread = setup.deployment.placement.spread.filter(|spread| !packs || *spread != Spread::DEFAULT);
        let is_by_revision =
            spread.is_some_and(|spread| spread.is_by_revision) && setup.deployment.stateful.is_none();
        let active = workload.pods.on_nodes().filter(|(.., group)| group.lifecycle.gone_at.is_none());
        let mut placed: Vec<(usize, u32)> =
            active.filter_map(|(node, _, group)| Some((self.place_of(node)?, group.revision))).collect();

        let (nodes, candidates, autoscaler) = (&mut self.nodes, &mut self.candidates, &self.autoscaler);
        let (mut tries, mut scored_for, mut alike) = (0, None, Vec::new());
        workload.pods.bind(now, created_by, |requests, revision, is_running| {
            if holds_pending && !is_running {
                return None;
            }
            tries += 1;
            let request = pod_request(index, setup, requests);
            let candidate = |node: &Node, alike: i32| {
                Candidate::new(&node.info, &request, alike, packs, autoscaler.is_unneeded(node.id))
                    .filter(|_| node.admits(now, setup))
            };
            if scored_for.replace((requests, revision)) != Some((requests, revision)) {
                alike = vec![0; nodes.len()];
                placed
                    .iter()
                    .filter(|(_, own)| !is_by_revision || *own == revision)
                    .for_each(|(place, _)| alike[*place] += 1);
                candidates.clear();
                candidates.extend(nodes.iter().zip(&alike).map(|(node, alike)| candidate(node, *alike)));
            }
            let joined = nodes
                .iter()
                .zip(&alike)
                .filter(|(node, _)| !matches!(node.state, State::Provisioning { .. }));
            let fewest = spread
                .filter(|spread| spread.is_required)
                .and_then(|_| joined.map(|(_, alike)| *alike).min());
            // An initial pod was placed before the run, when the skew may have allowed it.
            let place = choose(candidates, spread, fewest.unwrap_or(0))
                .or_else(|| choose(candidates, None, 0).filter(|_| is_running))?;
            nodes[place].info.add(&request, 1);
            nodes[place].last_pod_event = now;
            placed.push((place, revision));
            alike[place] += 1;
            candidates[place] = candidate(&nodes[place], alike[place]);
            Some(nodes[place].id)
        });
        workload.pods.steps += tries * (1 + nodes.len() as u64 / NODES_PER_STEP);
    }
}

impl Node {
    /// Whether its state and its taints let the pod on.
    fn admits(&self, now: Time, setup: &Setup) -> bool {
        self.is_open(now, setup) && setup.deployment.placement.priority >= self.reserved_for
    }

    /// The same, whoever else is nominated for it.
    pub(super) fn is_open(&self, now: Time, setup: &Setup) -> bool {
        self.is_ready()
            && (now >= self.pressure_until || setup.deployment.placement.tolerates_memory_pressure)
    }
}
