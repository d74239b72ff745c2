//! Pods that are in the same state, and so are simulated once.

use std::rc::Rc;

use hpalab_controllers::hpa::Phase;
use hpalab_controllers::replica_set::DeletionRank;
use hpalab_model::Time;
use hpalab_model::nodes::Placement;
use hpalab_model::pod::Size;

use super::demand::PodDemand;
use super::lifecycle::{BACK_OFF_FORGOTTEN, LONG_AGO, Lifecycle};
use super::meter::Meter;
use super::{PodSize, PodTemplate};
use crate::lanes::Trouble;
use crate::lanes::{PodState, PodStatus};
use crate::record::Recorder;

/// After this many half-lives a pod has its full share of sticky connections.
const HALF_LIVES_TO_BALANCE: f64 = 7.0;
/// A pod that has just become ready still gets some new connections.
const LEAST_BALANCE: f64 = 0.01;

#[derive(Clone, Debug)]
pub(crate) struct PodGroup {
    /// The last would be deleted first.
    pub pods: Vec<Pod>,
    pub revision: u32,
    pub size: Rc<PodSize>,
    pub lifecycle: Lifecycle,
    pub demand: PodDemand,
    pub meter: Meter,
    /// The scenario names this pod, so it is never merged with others.
    pub is_named: bool,
    /// Nothing in its samples or its future sets it apart from any other long-ready pod.
    pub is_steady: bool,
    /// Its claim on the load when balanced, and its claim now.
    share: f64,
    pub weight: f64,
    /// The part of the whole load that each of its pods gets.
    pub fraction: f64,
    /// Since when its usage has followed one rule.
    steady_since: Time,
    status: Option<PodStatus>,
}

/// What stays a pod's own after its group has merged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pod {
    /// Counts the workload's pods from 0.
    pub id: u32,
    /// Counts its revision's pods from 1.
    pub ordinal: u32,
    pub created: Time,
    pub ready_changed: Time,
    pub node: Option<u32>,
}

impl PodGroup {
    pub fn new(
        revision: u32,
        size: Rc<PodSize>,
        lifecycle: Lifecycle,
        share: f64,
        template: &PodTemplate<'_>,
    ) -> Self {
        let cpu_factor = template.cpu_factors.get(&revision).copied().unwrap_or(1.0);
        let mut demand = PodDemand { cpu_factor, ..PodDemand::default() };
        demand.update(lifecycle.created, &lifecycle, &size, template);
        Self {
            pods: Vec::new(),
            revision,
            size,
            meter: Meter::new(template.profiles.len(), &template.schedule),
            steady_since: lifecycle.created,
            lifecycle,
            demand,
            is_named: false,
            is_steady: false,
            share,
            weight: 0.0,
            fraction: 0.0,
            status: None,
        }
    }

    #[inline]
    pub fn count(&self) -> i32 {
        self.pods.len() as i32
    }

    /// What one of its pods uses when the workload is offered `load`.
    pub fn usage(&self, load: f64) -> Size {
        let share = load * self.fraction;
        let of_containers = self.demand.containers.iter();
        of_containers.fold(Size::default(), |sum, container| {
            sum + Size { cpu: container.cpu.at(share), memory: container.memory.at(share) }
        })
    }

    /// The first container that wants more memory than its limit when the workload is offered `load`.
    #[inline]
    pub fn container_over_limit(&self, load: f64) -> Option<usize> {
        self.demand
            .containers
            .iter()
            .position(|container| container.memory.exceeds_limit(load * self.fraction))
    }

    /// Ends one container of each pod, and returns the back-off before it starts again.
    pub fn kill(&mut self, now: Time, cause: Trouble, container: usize) -> Time {
        let stopped = (self.demand.containers.len() > 1).then_some(container);
        self.meter.restart(stopped);
        self.lifecycle.kill(now, cause, stopped)
    }

    /// Asks the eviction API for one of its pods, and spends what that costs of the budget. A pod that is not Ready costs nothing.
    pub fn try_eviction(&self, allowed: &mut i32, placement: &Placement) -> bool {
        let cost = i32::from(self.lifecycle.ready);
        let is_free =
            cost == 0 && placement.always_evicts_unready || self.lifecycle.phase() == Phase::Pending;
        let is_allowed = *allowed >= cost || is_free;
        *allowed -= if is_allowed { cost } else { 0 };
        is_allowed
    }

    /// The same state for other pods.
    pub fn with_pods(&mut self, pods: Vec<Pod>) -> Self {
        let own = std::mem::take(&mut self.pods);
        let copy = Self { pods, is_steady: false, ..self.clone() };
        self.pods = own;
        copy
    }

    pub fn refresh(&mut self, now: Time, load: f64, template: &PodTemplate<'_>) {
        let overloaded =
            template.unready_above.is_some_and(|factor| load * self.fraction > self.demand.capacity * factor);
        let was_ready = self.lifecycle.ready;
        self.lifecycle.refresh(now, template, overloaded);
        if self.lifecycle.ready != was_ready {
            self.pods.iter_mut().for_each(|pod| pod.ready_changed = now);
        }
        self.demand.update(now, &self.lifecycle, &self.size, template);
        self.rebalance(now, template);
        self.steady_since = now;
    }

    /// Sets the weight, and returns whether it changed.
    pub fn rebalance(&mut self, now: Time, template: &PodTemplate<'_>) -> bool {
        let half_lives =
            (now - self.lifecycle.ready_changed).0 as f64 / template.rebalance_half_life.0 as f64;
        let weight = match self.lifecycle.takes_traffic() {
            false => 0.0,
            true if half_lives < HALF_LIVES_TO_BALANCE && self.lifecycle.ready_changed != LONG_AGO => {
                self.share * (1.0 - libm::exp2(-half_lives)).max(LEAST_BALANCE)
            }
            true => self.share,
        };
        let changed = weight != self.weight;
        if changed {
            (self.weight, self.steady_since) = (weight, now);
        }
        changed
    }

    /// Whether every sample that can still be read was taken in its present, final state.
    pub fn has_become_steady(&self, now: Time, template: &PodTemplate<'_>) -> bool {
        let history = template.schedule.resolution * template.schedule.depth as i64;
        // Growth and back-off depend on a pod's own past.
        !self.is_named
            && !template.memory_grows
            && (!template.oom_kill || self.lifecycle.started + BACK_OFF_FORGOTTEN < now)
            && self.lifecycle.takes_traffic()
            && self.lifecycle.next_change == Time::NEVER
            && self.weight == self.share
            && self.steady_since + history <= now
            && self.lifecycle.created + template.ignored_while_younger.max(template.hidden_while_younger)
                <= now
    }

    /// The rank of the pod that is `skipped` places from the end, with its id to break ties.
    pub fn deletion_rank(&self, skipped: usize) -> Option<(DeletionRank, std::cmp::Reverse<u32>)> {
        let pod = self.pods.iter().rev().nth(skipped)?;
        Some((self.rank_of(pod), std::cmp::Reverse(pod.id)))
    }

    pub fn rank_of(&self, pod: &Pod) -> DeletionRank {
        let lifecycle = &self.lifecycle;
        let ready_since = lifecycle.ready.then_some(pod.ready_changed);
        DeletionRank::new(lifecycle.phase() == Phase::Running, ready_since, lifecycle.restarts, pod.created)
    }

    /// Whether metrics-server keeps its samples to itself.
    #[inline]
    pub fn is_hidden(&self, now: Time, template: &PodTemplate<'_>) -> bool {
        self.lifecycle.hidden || now < self.lifecycle.created + template.hidden_while_younger
    }

    /// Records a change of status. `readable` is the tick that the metrics API serves.
    pub fn record_status(
        &mut self,
        at: Time,
        readable: usize,
        template: &PodTemplate<'_>,
        recorder: &mut Recorder,
    ) {
        let state = self.lifecycle.state();
        let unmeasured = state != PodState::Pending
            && (self.is_hidden(at, template) || self.meter.usage(readable).is_none());
        let status =
            PodStatus { state, spiking: self.demand.spiking, unmeasured, trouble: self.lifecycle.trouble() };
        if self.status.replace(status) != Some(status) {
            recorder.pod_status(at, self.pods.iter().map(|pod| pod.id), status);
        }
    }
}
