//! The nodes that some workloads run on.
//!
//! Methods are given those workloads as a slice, and name one by its place in it.

mod disruption;
mod karpenter;
mod loss;
mod preemption;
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
use karpenter::KarpenterState;
pub(crate) use preemption::delete_victims;
pub use survey::{NodeState, NodeView};

use crate::polyline::Polyline;
use crate::record::NodeRecorder;
use crate::trace::{Entry, NodeEvent};
use crate::workload::{Workload, initial_pod};

/// A pass over this many nodes or pods costs about a step.
const NODES_PER_STEP: u64 = 8;

pub(crate) struct Cluster<'a> {
    spec: &'a Nodes,
    /// The world's workloads that run here.
    pub workloads: Range<usize>,
    pools: Vec<NodePool>,
    /// Those that exist, oldest first.
    nodes: Vec<Node>,
    /// For each that there has ever been, its place among those that exist.
    places: Vec<Option<u32>>,
    /// For each node, as the pod being placed sees it, or `None` where that does not fit.
    candidates: Vec<Option<Candidate>>,
    /// For each workload, whether its Pending pods have been logged.
    is_pending_logged: Vec<bool>,
    autoscaler: autoscaler::Controller,
    /// For each workload, what forbade evicting its pods at the last scan.
    eviction_blocks: Vec<Option<Kept>>,
    next_scan: Time,
    /// Until then, and until a pod or a node changes, a scan would find nothing to do.
    idle_until: Time,
    last_pressure_ends: Time,
    /// Before the start, Pending pods must leave room for the running pods of workloads that are yet to be admitted.
    pub holds_pending: bool,
    karpenter: KarpenterState,
    /// For each workload, how many of its Pending pods wait for preempted pods to go.
    nominated: Vec<i32>,
    /// When the node controller may next taint a lost node.
    next_taint: Time,
    /// Lost nodes of fixed pools that have been removed here. Their Node objects stay, and count as unhealthy.
    silent: usize,
    /// When [`Cluster::act`] is next due.
    pub next_time: Time,
    /// When a node next arrives, is tainted or loses pods.
    next_of_nodes: Time,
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
    /// The priority of a pod that waits for this node's preempted pods to go. None with a lower one may take its room.
    reserved_for: i32,
    /// When a pod last came or went, or else when it became Ready.
    last_pod_event: Time,
    /// The node that Karpenter launched to take its pods.
    replacement: Option<u32>,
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
        let pools = spec.all_pools().map(|pool| NodePool {
            empty_node: NodeInfo::of_pool(pool),
            hourly_price: pool.hourly_price(&prices),
            neighbour_memory: (pool.neighbours.iter())
                .map(|neighbour| Polyline::new(&neighbour.memory, scenario.duration, &neighbour.name))
                .collect(),
            created: 0,
            size: 0,
        });
        Some(Self {
            spec,
            workloads: first..first,
            pools: pools.collect(),
            nodes: Vec::new(),
            places: Vec::new(),
            idle_until: Time::ZERO,
            last_pressure_ends: Time::ZERO,
            holds_pending: false,
            karpenter: KarpenterState::default(),
            nominated: Vec::new(),
            candidates: Vec::new(),
            next_taint: Time::ZERO,
            silent: 0,
            is_pending_logged: Vec::new(),
            autoscaler: autoscaler::Controller::new(spec.autoscaler),
            eviction_blocks: Vec::new(),
            next_scan: Time::ZERO,
            next_time: Time::ZERO,
            next_of_nodes: Time::NEVER,
            monitor_grace_period: monitor_grace_period(scenario.cluster.release.version),
            has_changed: false,
            recorder: NodeRecorder::default(),
        })
    }

    /// Takes on the world's next workload before the run starts. Pools grow to their minimum, and then as
    /// far as its initial pods need. Returns how many of those have room.
    pub fn admit(&mut self, setup: &Setup, initial_pods: i32) -> i32 {
        let pod = scheduling::pod_request(self.workloads.len(), setup, initial_pod(setup).requests());
        self.nominated.push(0);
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
        self.launch_initial(vec![(pod, initial_pods)]);
        room(&self.nodes).min(initial_pods)
    }

    /// Nodes arrive and leave; then, at a scan, kubelets and the autoscaler act. Returns whether the
    /// workloads must settle.
    pub fn act(&mut self, now: Time, workloads: &mut [Workload<'_>]) -> bool {
        self.has_changed = false;
        if self.next_of_nodes == now {
            self.add_ready_nodes(now, workloads);
            self.taint_lost_node(now, workloads);
            self.delete_from_lost_nodes(now, workloads);
        }
        let is_scan = self.next_scan == now;
        // An autoscaler does not count pods that a node now has room for.
        if self.has_changed && (is_scan || self.karpenter.next_time() == now) {
            self.recount(now, 0..workloads.len(), workloads);
            self.schedule(now, &self.queue(now, workloads), 0..workloads.len(), workloads);
        }
        if is_scan {
            self.next_scan += self.spec.autoscaler.scan_interval;
            self.relieve_pressure(now, workloads);
        }
        let is_waiting = || workloads.iter().any(|workload| workload.pods.unscheduled().next().is_some());
        let is_due = is_scan && (self.has_changed || now >= self.idle_until || is_waiting());
        workloads[0].pods.steps += 1;
        if !is_due && self.next_of_nodes != now && self.karpenter.next_time() != now {
            self.next_time = self.next_of_nodes.min(self.next_scan).min(self.karpenter.next_time());
            return self.has_changed;
        }
        workloads[0].pods.steps += self.nodes.len() as u64 / NODES_PER_STEP;
        if self.spec.karpenter.is_some() {
            self.run_karpenter(now, is_due, workloads);
        } else if is_due {
            self.scale(now, workloads);
        }
        if is_due || self.spec.karpenter.is_some() {
            self.evict_from_draining_nodes(now, workloads);
        }
        if self.nodes.iter().any(Node::is_draining) {
            self.idle_until = now;
        }
        self.update_next_time(now);
        self.has_changed
    }

    fn add_ready_nodes(&mut self, now: Time, workloads: &mut [Workload<'_>]) {
        for place in 0..self.nodes.len() {
            if self.nodes[place].state == (State::Provisioning { ready_at: now }) {
                (self.nodes[place].state, self.nodes[place].last_pod_event) = (State::Ready, now);
                self.log(now, self.nodes[place].id, NodeEvent::Ready, workloads);
            }
        }
    }

    fn update_next_time(&mut self, now: Time) {
        let of_nodes = self.nodes.iter().map(|node| match node.state {
            State::Lost { noticed, tainted: None, .. } => {
                Some(noticed.max(self.next_taint)).filter(|at| *at > now).unwrap_or(Time::NEVER)
            }
            State::Provisioning { ready_at: at } | State::Lost { next_deletion: at, .. } => at,
            _ => Time::NEVER,
        });
        self.next_of_nodes = of_nodes.fold(Time::NEVER, Time::min);
        self.next_time = self.next_of_nodes.min(self.next_scan).min(self.karpenter.next_time());
    }

    fn add_node(&mut self, now: Time, pool_index: usize, state: State) {
        let pool = &mut self.pools[pool_index];
        pool.created += 1;
        pool.size += 1;
        self.nodes.push(Node {
            id: self.places.len() as u32,
            reserved_for: i32::MIN,
            last_pod_event: now,
            replacement: None,
            pool: pool_index,
            state,
            info: pool.empty_node.clone(),
            pressure_until: Time::ZERO,
            neighbours_back: vec![Time::ZERO; pool.neighbour_memory.len()],
        });
        self.places.push(Some(self.nodes.len() as u32 - 1));
        self.recorder.added(now, pool_index, pool.created, pool.hourly_price);
    }

    fn remove_node(&mut self, now: Time, place: usize, workloads: &mut [Workload<'_>]) {
        let node = self.nodes.remove(place);
        self.places[node.id as usize] = None;
        for (later, place) in self.nodes[place..].iter().zip(place as u32..) {
            self.places[later.id as usize] = Some(place);
        }
        self.pools[node.pool].size -= i32::from(!node.is_draining());
        self.recorder.removed(now, node.id);
        self.log(now, node.id, NodeEvent::Removed, workloads);
    }

    fn place_of(&self, id: u32) -> Option<usize> {
        self.places[id as usize].map(|place| place as usize)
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
