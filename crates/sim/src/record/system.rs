//! What a System's run leaves behind, beside each workload's trace.

use std::rc::Rc;

use hpalab_model::Time;
use serde::{Deserialize, Serialize};

use super::cost::Cost;
use super::trace::{Summary, Trace};

/// Each list is in the order of the System's own.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct SystemTrace {
    /// Shared nodes, their events and their cost are in each.
    pub workloads: Vec<Trace>,
    pub services: Vec<ServiceRecord>,
    pub calls: Vec<CallRecord>,
    /// For each dependency, the connections that its callers' pods want.
    pub connections: Vec<Steps<i32>>,
    /// Of all workloads together. Its dropped requests are those of the users.
    pub summary: Summary,
    /// With shared nodes counted once.
    pub cost: Cost,
    /// For the nodes of those workloads that have any, and for the requests of the others.
    pub bill: f64,
}

/// A workload as its callers see it. A request fails if its pods drop it, or if a call that it makes fails.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct ServiceRecord {
    /// The requests of its own Scenario's load, and those of them that failed for good.
    pub users_offered: f64,
    pub users_failed: f64,
    /// Of all that its pods served.
    pub failed_in_calls: f64,
    /// The share of requests that fail. Empty for a workload with no call to it or from it.
    pub failing: Steps<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct CallRecord {
    /// First attempts.
    pub made: f64,
    pub retried: f64,
    /// Of the first attempts, those that failed with all their retries.
    pub failed: f64,
    /// Of all attempts, those whose answer came too late.
    pub timed_out: f64,
    /// The share of attempts that fail.
    pub failing: Steps<f32>,
    /// Retries a second.
    pub retrying: Steps<f32>,
}

/// A value that holds from each time to the next, and is 0 before the first.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Steps<T>(pub Vec<(Time, T)>);

impl<T: Copy + Default + PartialEq> Steps<T> {
    pub fn at(&self, time: Time) -> T {
        self.0[..self.0.partition_point(|(at, _)| *at <= time)]
            .last()
            .map_or(T::default(), |(_, value)| *value)
    }

    pub(crate) fn set(&mut self, at: Time, value: T) {
        self.0.pop_if(|(last, _)| *last == at);
        if self.0.last().map_or(T::default(), |(_, last)| *last) != value {
            self.0.push((at, value));
        }
    }
}

impl ServiceRecord {
    pub fn users_failed_percent(&self) -> f64 {
        percent(self.users_failed, self.users_offered)
    }
}

impl SystemTrace {
    /// Adds the figures of the whole.
    pub(crate) fn summarized(self, shares_nodes: bool) -> Self {
        let (all, mut summary, mut cost) = (&self.workloads, Summary::default(), Cost::default());
        for (place, trace) in all.iter().enumerate() {
            summary.pod_hours += trace.summary.pod_hours;
            summary.scale_events += trace.summary.scale_events;
            cost.requested += trace.cost.requested;
            cost.requested_hours = cost.requested_hours + trace.cost.requested_hours;
            if let Some(nodes) = trace.cost.nodes.filter(|_| place == 0 || !shares_nodes) {
                (cost.nodes, cost.node_hours) =
                    (Some(cost.nodes.unwrap_or(0.0) + nodes), cost.node_hours + trace.cost.node_hours);
            }
        }
        let without_nodes =
            all.iter().filter(|trace| trace.cost.nodes.is_none()).map(|trace| trace.cost.requested);
        summary.peak_pods =
            peak_of_sum(all.iter().map(|trace| trace.counts.iter().map(|counts| (counts.at, counts.total))));
        summary.peak_replicas = peak_of_sum(
            all.iter().map(|trace| trace.changes.iter().map(|change| (change.at, change.replicas))),
        );
        let (offered, failed) = self.users_requests();
        summary.dropped_percent = percent(failed, offered);
        Self {
            bill: without_nodes.fold(cost.nodes.unwrap_or(0.0), |sum, own| sum + own),
            summary,
            cost,
            ..self
        }
    }

    /// The share of a workload's requests that fail, in its pods or in its calls.
    pub fn failing_at(&self, workload: usize, time: Time) -> f32 {
        let (trace, levels) = (&self.workloads[workload], &self.workloads[workload].levels);
        let offered = levels.value_at(&levels.offered, time);
        let dropped = match &trace.experience.dropped[..] {
            [] => offered - levels.value_at(&levels.served, time),
            column => levels.value_at(column, time),
        };
        let own = if offered > 0.0 { (dropped / offered).clamp(0.0, 1.0) } else { 0.0 };
        own.max(self.services[workload].failing.at(time))
    }

    /// Those that were offered, and those that failed.
    pub fn users_requests(&self) -> (f64, f64) {
        self.services.iter().fold((0.0, 0.0), |(offered, failed), own| {
            (offered + own.users_offered, failed + own.users_failed)
        })
    }

    /// For the users of the service that fails them most. A small service must not hide behind a large one.
    pub fn worst_dropped_percent(&self) -> f64 {
        self.services.iter().map(ServiceRecord::users_failed_percent).fold(0.0, f64::max)
    }

    /// One workload's trace, as a run of its own setup gives it.
    pub fn trace_of(self: &Rc<Self>, workload: usize) -> Trace {
        Trace { system: Some(self.clone()), ..self.workloads[workload].clone() }
    }
}

impl Trace {
    /// As the users see it: in a System, those of all its workloads.
    pub fn users_dropped_percent(&self) -> f64 {
        self.system.as_ref().map_or(self.summary, |system| system.summary).dropped_percent
    }

    /// What goals and proposals are held to.
    pub fn worst_dropped_percent(&self) -> f64 {
        self.system.as_ref().map_or(self.summary.dropped_percent, |system| system.worst_dropped_percent())
    }

    /// In a System, for the whole.
    pub fn bill(&self) -> f64 {
        self.system.as_ref().map_or(self.cost.total(), |system| system.bill)
    }
}

fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) } else { 0.0 }
}

/// Each workload's first count is from before time 0. At one instant, falls are counted before rises.
fn peak_of_sum(workloads: impl Iterator<Item = impl Iterator<Item = (Time, i32)>>) -> i32 {
    let (mut sum, mut moves) = (0, Vec::new());
    for mut counts in workloads {
        let mut last = counts.next().map_or(0, |(_, count)| count);
        sum += last;
        moves.extend(counts.map(|(at, count)| (at, count - std::mem::replace(&mut last, count))));
    }
    moves.sort_unstable();
    moves.into_iter().fold((sum, sum), |(sum, peak), (_, by)| (sum + by, peak.max(sum + by))).1
}
