//! All the pods of the Deployment. Pods made together form one [`PodGroup`], and groups that have long
//! been ready merge, so the cost of a step depends on how much is happening, not on the pod count.

mod demand;
mod faults;
mod group;
mod latency;
mod lifecycle;
mod memory;
mod meter;
mod metrics;
mod on_nodes;
mod probes;
mod replica_sets;
mod serving;
mod template;

use std::collections::BTreeSet;
use std::rc::Rc;

pub(crate) use group::PodGroup;
use hpalab_controllers::admission;
use hpalab_model::Time;
use hpalab_model::context::OtherPods;
use hpalab_model::pod::{PodName, Size};
use hpalab_model::scenario::Setup;
pub(crate) use memory::OomKill;
pub(crate) use template::PodSize;
use template::PodTemplate;

use super::metric_source::MetricSource;
use crate::record::Recorder;

pub(crate) struct Pods<'a> {
    pub setup: &'a Setup,
    pub template: PodTemplate<'a>,
    pub groups: Vec<PodGroup>,
    /// By number.
    revisions: Vec<replica_sets::Revision>,
    /// From this many on, the API server refuses a new one.
    most_pods: Option<i32>,
    /// A StatefulSet's replicas. It has one pod for each, so a replacement waits until the old pod is gone.
    pub ordinals: Option<i32>,
    /// The pods that the scenario names.
    named: BTreeSet<PodName>,
    /// How many pods there have ever been.
    pub created: u32,
    /// The last tick at which samples were taken.
    pub tick: usize,
    pub totals: Totals,
    /// A revision and the share of the load that a router sends it.
    pub route: Option<(u32, f64)>,
    /// Counts towards [`crate::MAX_STEPS`].
    pub steps: u64,
    /// Those that the VPA has yet to hear of.
    pub oom_kills: Vec<OomKill>,
}

/// Sums over the groups, as of the last [`Pods::recount`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub ready: i32,
    /// Not terminating: the Deployment's `status.replicas`.
    pub active: i32,
    pub total: i32,
    pub capacity: f64,
    /// The load from which on some pod is full.
    pub full_at: f64,
    /// Those whose containers run.
    pub running: i32,
    pub next_change: Time,
    /// Whether any pod takes a share of the load.
    serves: bool,
}

impl<'a> Pods<'a> {
    /// With `ready` pods that have long been so.
    pub fn new(setup: &'a Setup, sources: &[MetricSource], ready: i32, recorder: &mut Recorder) -> Self {
        let scenario = &setup.scenario;
        let named = scenario
            .events
            .iter()
            .filter_map(|event| event.action.pod())
            .chain(scenario.pods.keys().copied());
        let mut pods = Self {
            setup,
            template: PodTemplate::new(setup, sources),
            groups: Vec::new(),
            revisions: Vec::new(),
            most_pods: admission::most_pods(setup),
            ordinals: None,
            named: BTreeSet::new(),
            created: 0,
            tick: 0,
            totals: Totals::default(),
            route: None,
            steps: 0,
            oom_kills: Vec::new(),
        };
        pods.named.extend(named);
        pods.populate(ready, recorder);
        pods
    }

    /// Splits the load again, after anything that changed a group.
    pub fn recount(&mut self) {
        let mut totals = Totals { next_change: self.next_retry(), ..Totals::default() };
        let mut weight = 0.0;
        for group in &self.groups {
            totals.total += group.count();
            totals.running += if group.lifecycle.running && group.lifecycle.unreachable.is_none() {
                group.count()
            } else {
                0
            };
            totals.next_change = totals.next_change.min(group.lifecycle.next_change);
            if group.lifecycle.gone_at.is_none() && group.revision != OtherPods::REVISION {
                totals.active += group.count();
            }
            if group.lifecycle.takes_traffic() {
                totals.ready += group.count();
                totals.capacity += group.demand.capacity * f64::from(group.count());
                weight += group.weight * f64::from(group.count());
            }
        }
        totals.serves = weight > 0.0;
        for group in &mut self.groups {
            group.fraction = if totals.serves { group.weight / weight } else { 0.0 };
        }
        self.totals = totals;
        self.steps += self.groups.len() as u64;
        if self.setup.scenario.queue.is_some() {
            self.split_by_capacity();
        } else if let Some((revision, share)) = self.route {
            self.split_by_route(revision, share);
        }
        let serving = self.groups.iter().filter(|group| group.fraction > 0.0);
        self.totals.full_at =
            serving.map(|group| group.demand.capacity / group.fraction).reduce(f64::min).unwrap_or(0.0);
    }

    /// The requests of the pods that exist, and how many have each.
    pub fn requests(&self) -> impl Iterator<Item = (Size, i32)> {
        self.groups.iter().map(|group| (group.size.requests, group.count()))
    }

    fn merge_steady(&mut self, now: Time) {
        let mut index = 0;
        while let Some(group) = self.groups.get(index) {
            let is_alike =
                |other: &PodGroup| other.revision == group.revision && Rc::ptr_eq(&other.size, &group.size);
            if group.is_steady || !group.has_become_steady(now, &self.template) {
                index += 1;
            } else if let Some(pool) = self.groups.iter().position(|other| other.is_steady && is_alike(other))
            {
                let pods = std::mem::take(&mut self.groups[index].pods);
                self.groups[pool].pods.extend(pods);
                self.groups.remove(index);
            } else {
                self.groups[index].is_steady = true;
            }
        }
    }

    /// Applies the pods' own transitions that are due.
    pub fn refresh(&mut self, now: Time, load: f64, recorder: &mut Recorder) {
        if self.template.restart_after.is_some() {
            self.restart_failed_containers(now, recorder);
        }
        self.release_retries(now);
        for group in self.groups.iter_mut().filter(|group| group.lifecycle.next_change <= now) {
            if group.lifecycle.gone_at.is_some_and(|gone| gone <= now) {
                replica_sets::record_gone(now, group.pods.drain(..), recorder);
            } else {
                group.refresh(now, load, &self.template);
            }
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// Records the statuses at `now`, with the samples that a reader at `read_at` would get.
    pub fn record_statuses(&mut self, now: Time, read_at: Time, recorder: &mut Recorder) {
        for group in self.groups.iter_mut().filter(|group| !group.is_steady) {
            let readable = self.template.schedule.readable(read_at, self.tick);
            group.record_status(now, readable, &self.template, recorder);
        }
    }
}
