//! What runs on each node, and what the kubelet does when that takes more memory than there is.

use hpalab_controllers::eviction::{PodMemory, first_to_evict};
use hpalab_model::Time;
use hpalab_model::pod::Size;

use super::{Cluster, Node, NodePool};
use crate::trace::NodeEvent;
use crate::workload::Workload;

/// The kubelet's `evictionPressureTransitionPeriod`. An evicted neighbour stays away as long.
const PRESSURE_TRANSITION_PERIOD: Time = Time::minutes(5);

impl Cluster<'_> {
    /// Each kubelet that is short of memory evicts one pod.
    pub(super) fn relieve_pressure(&mut self, now: Time, workloads: &mut [Workload<'_>]) {
        self.seek_neighbours(now);
        if self.may_be_short(now, workloads) {
            workloads[0].pods.steps += self.nodes.len() as u64;
            count_pass_over_pods(workloads);
            for (place, used) in self.usage(now, workloads, Workload::pod_load).into_iter().enumerate() {
                let node = &self.nodes[place];
                if (node.is_ready() || node.is_draining()) && used.memory > node.info.allocatable().memory {
                    self.evict_one(now, place, workloads);
                }
            }
        }
        // A taint that has just been lifted may let a Pending pod on.
        let since_last_scan = now - self.spec.autoscaler.scan_interval + Time(1)..=now;
        self.has_changed |= now > Time::ZERO
            && self.last_pressure_ends >= *since_last_scan.start()
            && self.nodes.iter().any(|node| since_last_scan.contains(&node.pressure_until));
    }

    pub(super) fn seek_neighbours(&mut self, now: Time) {
        for line in self.pools.iter_mut().flat_map(|pool| &mut pool.neighbour_memory) {
            line.seek(now);
        }
    }

    /// What each node's pods and neighbours use. Neighbours are taken to use the CPU that they request.
    pub(super) fn usage<'w>(
        &self,
        now: Time,
        workloads: &[Workload<'w>],
        load_of: fn(&Workload<'w>) -> f64,
    ) -> Vec<Size> {
        let of_neighbours = |node: &Node| {
            let specs = &self.spec.pool(node.pool).neighbours;
            self.neighbours(now, node).fold(Size::default(), |sum, (place, memory)| {
                sum + Size { memory: memory.usage, ..specs[place].requests }
            })
        };
        let mut used: Vec<Size> = self.nodes.iter().map(of_neighbours).collect();
        for workload in workloads {
            let load = load_of(workload);
            for (node, _, group) in workload.pods.on_nodes() {
                if let Some(place) = self.place_of(node) {
                    used[place] = used[place] + group.usage(load);
                }
            }
        }
        used
    }

    /// Each neighbour that is on the node, by its place in the pool's.
    fn neighbours(&self, now: Time, node: &Node) -> impl Iterator<Item = (usize, PodMemory)> {
        let all = self.spec.pool(node.pool).neighbours.iter().zip(&self.pools[node.pool].neighbour_memory);
        let present = all.enumerate().filter(move |(place, _)| node.neighbours_back[*place] <= now);
        present.map(move |(place, (neighbour, line))| {
            (
                place,
                PodMemory { request: neighbour.requests.memory, usage: line.along_segment(now), priority: 0 },
            )
        })
    }

    /// Whether any node could be over, were it full of the largest pod. It spares most scans the sums.
    fn may_be_short(&self, now: Time, workloads: &[Workload<'_>]) -> bool {
        // The most that any pod uses, and the most that any uses for each byte that it requests.
        let (mut largest, mut overuse) = (0.0_f64, 0.0_f64);
        for workload in workloads {
            for group in &workload.pods.groups {
                let used = group.usage(workload.pod_load()).memory;
                (largest, overuse) = (largest.max(used), overuse.max(used / group.size.requests.memory));
            }
        }
        let neighbours =
            |pool: &NodePool| pool.neighbour_memory.iter().map(|line| line.along_segment(now)).sum::<f64>();
        let is_within_requests = overuse <= 1.0
            && self
                .spec
                .all_pools()
                .zip(&self.pools)
                .all(|(spec, pool)| neighbours(pool) <= spec.reserved().memory);
        !is_within_requests
            && self.nodes.iter().any(|node| {
                neighbours(&self.pools[node.pool]) + largest * f64::from(node.info.pod_count())
                    > node.info.allocatable().memory
            })
    }

    fn evict_one(&mut self, now: Time, place: usize, workloads: &mut [Workload<'_>]) {
        count_pass_over_pods(workloads);
        let id = self.nodes[place].id;
        let mut candidates = Vec::new();
        for (index, workload) in workloads.iter().enumerate() {
            candidates.extend(workload.pods.on_nodes().filter(|(on, ..)| *on == id).map(
                |(_, pod, group)| {
                    let usage = group.usage(workload.pod_load()).memory;
                    (
                        Candidate::Pod { workload: index, pod: pod.id },
                        PodMemory {
                            request: group.size.requests.memory,
                            usage,
                            priority: workload.setup.deployment.placement.priority,
                        },
                    )
                },
            ));
        }
        let neighbours = self.neighbours(now, &self.nodes[place]);
        candidates.extend(neighbours.map(|(neighbour, memory)| (Candidate::Neighbour(neighbour), memory)));
        let Some(first) = first_to_evict(candidates.iter().map(|(_, memory)| *memory)) else { return };

        let node = &mut self.nodes[place];
        node.pressure_until = now + PRESSURE_TRANSITION_PERIOD;
        self.last_pressure_ends = node.pressure_until;
        match candidates[first].0 {
            Candidate::Pod { workload, pod } => {
                let Workload { pods, recorder, .. } = &mut workloads[workload];
                pods.remove(now, |other| other.id == pod, recorder);
                self.log(now, id, NodeEvent::Evicted { pod }, &mut workloads[workload..=workload]);
            }
            Candidate::Neighbour(neighbour) => {
                node.neighbours_back[neighbour] = node.pressure_until;
                self.log(now, id, NodeEvent::NeighbourEvicted { neighbour }, workloads);
            }
        }
    }
}

enum Candidate {
    Pod { workload: usize, pod: u32 },
    Neighbour(usize),
}

fn count_pass_over_pods(workloads: &mut [Workload<'_>]) {
    for Workload { pods, .. } in workloads {
        pods.steps += pods.totals.total as u64;
    }
}
