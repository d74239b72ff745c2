//! Adding and removing nodes at the Cluster Autoscaler's word.

use hpalab_controllers::cluster_autoscaler::{self as autoscaler, Kept, Observed};
use hpalab_model::Time;

use super::{Cluster, State};
use crate::trace::{Entry, NodeEvent};
use crate::workload::Workload;

/// The autoscaler's `--max-pod-eviction-time`.
const MAX_EVICTION_TIME: Time = Time::minutes(2);

impl Cluster<'_> {
    pub(super) fn scale(&mut self, now: Time, workloads: &mut [Workload<'_>]) {
        if !self.spec.pools.iter().any(|pool| pool.is_elastic) {
            self.idle_until = Time::NEVER;
            return;
        }
        // The cloud keeps a pool at its minimum, whatever the autoscaler thinks.
        for (index, pool) in self.spec.pools.iter().enumerate().filter(|(_, pool)| pool.is_elastic) {
            self.provision(
                now,
                index,
                pool.min.min(self.most_nodes(index)) - self.pools[index].size,
                workloads,
            );
        }
        let decision = self.decide(now, workloads);
        if let Some((pool, count)) = decision.add {
            self.provision(now, pool, count, workloads);
        }
        for id in decision.remove {
            if let Some(place) = self.place_of(id) {
                self.cordon(place, now + MAX_EVICTION_TIME);
                self.log(now, id, NodeEvent::Unneeded, workloads);
            }
        }
        self.idle_until = self.autoscaler.idle_until();
    }

    fn decide(&mut self, now: Time, workloads: &[Workload<'_>]) -> autoscaler::Decision {
        let most: Vec<i32> = (0..self.spec.pools.len()).map(|pool| self.most_nodes(pool)).collect();
        let pools = self.spec.pools.iter().zip(&self.pools).zip(most).map(|((spec, pool), most)| {
            let (min, max) = if spec.is_elastic { (spec.min, most) } else { (pool.size, pool.size) };
            autoscaler::Pool { size: pool.size, min, max, empty_node: &pool.empty_node }
        });
        let (mut nodes, mut upcoming, mut is_draining) =
            (Vec::with_capacity(self.nodes.len()), Vec::new(), false);
        for node in &self.nodes {
            match node.state {
                State::Ready => {
                    nodes.push(autoscaler::Node { id: node.id, pool: node.pool, info: &node.info })
                }
                State::Provisioning { .. } => upcoming.push(&node.info),
                State::Draining { .. } => is_draining = true,
                State::Lost { .. } => {}
            }
        }
        let mut pending = Vec::new();
        self.eviction_blocks.clear();
        for (index, workload) in workloads.iter().enumerate() {
            let placement = &workload.setup.deployment.placement;
            if placement.priority >= autoscaler::LEAST_PRIORITY {
                pending.extend(self.without_a_node(index, workload));
            }
            self.eviction_blocks.push(match placement.safe_to_evict {
                true if placement.has_local_storage && self.spec.autoscaler.skips_local_storage => {
                    Some(Kept::LocalStorage)
                }
                true => (workload.disruptions_allowed() < 1).then_some(Kept::Budget),
                false => Some(Kept::NotSafeToEvict),
            });
        }
        let observed = Observed {
            pools: &pools.collect::<Vec<_>>(),
            nodes: &nodes,
            upcoming: &upcoming,
            pending: &pending,
            is_draining,
            eviction_blocks: &self.eviction_blocks,
        };
        self.autoscaler.scan(now, &observed)
    }

    /// A node that is draining still counts against its pool's maximum.
    fn most_nodes(&self, pool: usize) -> i32 {
        self.spec.pools[pool].max
            - self.nodes.iter().filter(|node| node.pool == pool && node.is_draining()).count() as i32
    }

    fn provision(&mut self, now: Time, pool: usize, count: i32, workloads: &mut [Workload<'_>]) {
        if count > 0 {
            let state = State::Provisioning { ready_at: now + self.spec.pools[pool].provision_time };
            (0..count).for_each(|_| self.add_node(now, pool, state));
            self.log_entry(now, Entry::PoolGrown { pool, by: count, to: self.pools[pool].size }, workloads);
        }
    }
}
