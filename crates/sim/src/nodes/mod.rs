//! The nodes that some workloads run on.
//!
//! Methods are given those workloads as a slice, and name one by its place in it.

mod disruption;
mod loss;
mod pressure;
mod scaling;
mod scheduling;
mod survey;

use std::ops::Range;

use hpalab_controllers::cluster_autoscaler::{self as autoscaler, Kept};
use hpalab_controllers::scheduler::{Candidate, NodeInfo};
use hpalab_model::nodes::Nodes;
use hpalab_model::scenario::Setup;
use hpalab_model::{Time, Version};
pub use survey::{NodeState, NodeView};

use crate::polyline::Polyline;
use crate::record::NodeRecorder;
use crate::trace::{Entry, NodeEvent};
use crate::workload::Workload;

/// A scan passes over the nodes several times.
const STEPS_PER_NODE: u64 = 2;

pub(crate) struct Cluster<'a> {
    spec: &'a Nodes,
    /// The world's workloads that run here.
    pub workloads: Range<usize>,
    pools: Vec<NodePool>,
    /// Those that exist, oldest first.
    nodes: Vec<Node>,
    /// How many there have ever been.
    created: u32,
    /// For each node, as the pod being placed sees it, or `None` where that does not fit.
    candidates: Vec<Option<Candidate>>,
    /// For each workload, whether its Pending pods have been logged.
    is_pending_logged: Vec<bool>,
    autoscaler: autoscaler::Controller,
    /// For each workload, what forbade evicting its pods at the last scan.
    eviction_blocks: Vec<Option<Kept>>,
    next_scan: Time,
    /// When the node controller may next taint a lost node.
    next_taint: Time,
    /// Lost nodes of fixed pools that have been removed here. Their Node objects stay, and count as unhealthy.
    silent: usize,
    /// When [`Cluster::act`] is next due.
    pub next_time: Time,
    /// How long the control plane takes to notice a silent node.
    monitor_grace_period: Time,
    /// Whether anything has happened to a node or its pods since [`Cluster::act`] began.
    has_changed: bool,
    pub recorder: NodeRecorder,
}

/// What a pool's next node would be.
struct NodePool {
    empty_node: NodeInfo,
    hourly_price: f64,
    /// What each neighbour uses.
    neighbour_memory: Vec<Polyline>,
    created: u32,
    /// Its nodes, without those that are draining.
    size: i32,
}

struct Node {
    /// Its place in the trace's nodes.
    id: u32,
    pool: usize,
    state: State,
    /// Its capacity and its pods. Terminating ones still hold their requests.
    info: NodeInfo,
    pressure_until: Time,
    /// For each neighbour, when it is back after an eviction.
    neighbours_back: Vec<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Provisioning {
        ready_at: Time,
    },
    Ready,
    Draining {
        gives_up_at: Time,
    },
    /// Each workload's pods are deleted when their toleration runs out, counted from `tainted`.
    Lost {
        noticed: Time,
        tainted: Option<Time>,
        next_deletion: Time,
    },
}

impl<'a> Cluster<'a> {
    /// With no nodes and no workloads yet. `first` is the world's index of the first workload to come.
    pub fn new(setup: &'a Setup, first: usize) -> Option<Self> {
        let scenario = &setup.scenario;
        let (spec, prices) = (scenario.nodes.as_ref()?, scenario.prices.clone().unwrap_or_default());
        let pools = spec.pools.iter().map(|pool| NodePool {
            empty_node: NodeInfo::of_pool(pool),
            hourly_price: pool.hourly_price(&prices),
            neighbour_memory: (pool.neighbours.iter())
                .map(|neighbour| Polyline::new(&neighbour.memory, scenario.duration, &neighbour.name, &[]))
                .collect(),
            created: 0,
            size: 0,
        });
        Some(Self {
            spec,
            workloads: first..first,
            pools: pools.collect(),
            nodes: Vec::new(),
            created: 0,
            candidates: Vec::new(),
            next_taint: Time::ZERO,
            silent: 0,
            is_pending_logged: Vec::new(),
            autoscaler: autoscaler::Controller::new(spec.autoscaler),
            eviction_blocks: Vec::new(),
            next_scan: Time::ZERO,
            next_time: Time::ZERO,
            monitor_grace_period: monitor_grace_period(scenario.cluster.release.version),
            has_changed: false,
            recorder: NodeRecorder::default(),
        })
    }

    /// Takes on the world's next workload before the run starts. Pools grow to their minimum, and then as
    /// far as its initial pods need. Returns how many of those have room.
    pub fn admit(&mut self, setup: &Setup, initial_pods: i32) -> i32 {
        let pod = scheduling::pod_request(self.workloads.len(), setup, setup.deployment.pod.requests());
        self.workloads.end += 1;
        self.is_pending_logged.push(false);
        let room = |nodes: &[Node]| nodes.iter().map(|node| node.info.room_for(&pod)).sum::<i32>();
        let below_minimum = (self.spec.pools.iter().zip(&self.pools))
            .map(|(spec, pool)| (spec.min - pool.size).max(0) * pool.empty_node.room_for(&pod));
        let mut unplaced = (initial_pods - room(&self.nodes) - below_minimum.sum::<i32>()).max(0);
        for (index, spec) in self.spec.pools.iter().enumerate() {
            let (size, slots) = (self.pools[index].size, self.pools[index].empty_node.room_for(&pod));
            let least = size.max(spec.min);
            let extra = if slots > 0 { ((unplaced + slots - 1) / slots).min(spec.max - least) } else { 0 };
            unplaced = (unplaced - extra * slots).max(0);
            (size..least + extra).for_each(|_| self.add_node(Time::ZERO, index, State::Ready));
        }
        room(&self.nodes).min(initial_pods)
    }

    /// Nodes arrive and leave; then, at a scan, kubelets and the autoscaler act. Returns whether the
    /// workloads must settle.
    pub fn act(&mut self, now: Time, workloads: &mut [Workload<'_>]) -> bool {
        self.has_changed = false;
        for place in 0..self.nodes.len() {
            if matches!(self.nodes[place].state, State::Provisioning { ready_at } if ready_at == now) {
                self.nodes[place].state = State::Ready;
                self.log(now, self.nodes[place].id, NodeEvent::Ready, workloads);
            }
        }
        self.taint_lost_node(now, workloads);
        self.delete_from_lost_nodes(now, workloads);
        for workload in &mut *workloads {
            workload.pods.steps += STEPS_PER_NODE * (1 + self.nodes.len() as u64);
        }
        if self.next_scan == now {
            // The autoscaler does not count pods that a node now has room for.
            if self.has_changed {
                self.recount(now, 0..workloads.len(), workloads);
                self.schedule(now, &self.queue(now, workloads), 0..workloads.len(), workloads);
            }
            self.next_scan += self.spec.autoscaler.scan_interval;
            self.relieve_pressure(now, workloads);
            self.scale(now, workloads);
            self.evict_from_draining_nodes(now, workloads);
        }
        self.update_next_time(now);
        self.has_changed
    }

    fn update_next_time(&mut self, now: Time) {
        let of_nodes = self.nodes.iter().map(|node| match node.state {
            State::Lost { noticed, tainted: None, .. } => {
                Some(noticed.max(self.next_taint)).filter(|at| *at > now).unwrap_or(Time::NEVER)
            }
            State::Provisioning { ready_at: at } | State::Lost { next_deletion: at, .. } => at,
            _ => Time::NEVER,
        });
        self.next_time = of_nodes.fold(self.next_scan, Time::min);
    }

    fn add_node(&mut self, now: Time, pool_index: usize, state: State) {
        let pool = &mut self.pools[pool_index];
        pool.created += 1;
        pool.size += 1;
        self.nodes.push(Node {
            id: self.created,
            pool: pool_index,
            state,
            info: pool.empty_node.clone(),
            pressure_until: Time::ZERO,
            neighbours_back: vec![Time::ZERO; pool.neighbour_memory.len()],
        });
        self.created += 1;
        self.recorder.added(now, pool_index, pool.created, pool.hourly_price);
    }

    fn remove_node(&mut self, now: Time, place: usize, workloads: &mut [Workload<'_>]) {
        let node = self.nodes.remove(place);
        self.pools[node.pool].size -= i32::from(!node.is_draining());
        self.recorder.removed(now, node.id);
        self.log(now, node.id, NodeEvent::Removed, workloads);
    }

    fn place_of(&self, id: u32) -> Option<usize> {
        self.nodes.binary_search_by_key(&id, |node| node.id).ok()
    }

    /// Logs a node's event for each of the workloads that it concerns.
    fn log(&mut self, now: Time, node: u32, event: NodeEvent, workloads: &mut [Workload<'_>]) {
        self.log_entry(now, Entry::Node { node, event }, workloads);
    }

    fn log_entry(&mut self, now: Time, entry: Entry, workloads: &mut [Workload<'_>]) {
        self.has_changed = true;
        workloads.iter_mut().for_each(|workload| workload.recorder.log(now, entry));
    }
}

impl Node {
    fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready)
    }

    fn is_draining(&self) -> bool {
        matches!(self.state, State::Draining { .. })
    }
}

/// The controller manager's `--node-monitor-grace-period`.
fn monitor_grace_period(version: Version) -> Time {
    Time::seconds(if version >= Version(32) { 50 } else { 40 })
}
