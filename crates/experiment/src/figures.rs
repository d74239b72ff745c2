//! What runs are compared by.

use hpalab_model::pod::{PodSpec, Resource};
use hpalab_model::{Quantity, Time};
use hpalab_sim::polyline::mean_excess;
use serde::{Deserialize, Serialize};

use crate::Run;

const GIBIBYTE: f64 = 1024.0 * 1024.0 * 1024.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// The bill: for the nodes where there are any, and else for what the pods request. In a System, for the whole.
    pub cost: f64,
    pub pod_hours: f64,
    /// What the pods request over the run.
    pub core_hours: f64,
    pub gibibyte_hours: f64,
    pub dropped_percent: f64,
    /// If not, `dropped_percent` is 0 only because nothing bounds a pod.
    pub drops_are_known: bool,
    /// The share of the app's CPU demand that is above what the Ready pods request. 0 without a request.
    pub over_request_percent: f64,
    /// The containers that were killed there, or 1 where one stayed at its limit.
    pub times_at_memory_limit: i32,
    /// While the workload should have had one. With no load, nothing else shows an outage.
    pub seconds_without_ready_pod: f64,
    /// 0 without a queue.
    pub peak_backlog: f64,
    /// 0 without nodes.
    pub node_hours: f64,
    pub peak_replicas: i32,
    pub peak_pods: i32,
    pub final_replicas: i32,
    pub scale_events: usize,
}

impl Figures {
    pub fn of(run: &Run) -> Self {
        let summary = run.trace.summary;
        let hours = |resource| match (&run.setup.vpa, &resource) {
            (None, _) => pod_request(&run.setup.deployment.pod, &resource) * summary.pod_hours,
            (Some(_), Resource::Cpu) => run.trace.cost.requested_hours.cpu,
            (Some(_), _) => run.trace.cost.requested_hours.memory,
        };
        Self {
            cost: run.trace.bill(),
            pod_hours: summary.pod_hours,
            core_hours: hours(Resource::Cpu),
            gibibyte_hours: hours(Resource::Memory) / GIBIBYTE,
            dropped_percent: run.trace.worst_dropped_percent(),
            drops_are_known: run.dropped_percent().is_some(),
            over_request_percent: over_request_percent(run),
            times_at_memory_limit: run.trace.oom_kills()
                + i32::from(run.trace.memory_limit_reached.is_some()),
            seconds_without_ready_pod: time_without_ready_pod(run).as_seconds(),
            peak_backlog: run.trace.experience.backlog.iter().copied().fold(0.0, f32::max).into(),
            node_hours: run.trace.cost.node_hours,
            peak_replicas: summary.peak_replicas,
            peak_pods: summary.peak_pods,
            final_replicas: run.trace.changes.last().map_or(0, |change| change.replicas),
            scale_events: summary.scale_events,
        }
    }

    pub fn known_dropped_percent(&self) -> Option<f64> {
        self.drops_are_known.then_some(self.dropped_percent)
    }

    /// The higher of each figure.
    pub fn worst(self, other: Self) -> Self {
        Self {
            cost: self.cost.max(other.cost),
            pod_hours: self.pod_hours.max(other.pod_hours),
            core_hours: self.core_hours.max(other.core_hours),
            gibibyte_hours: self.gibibyte_hours.max(other.gibibyte_hours),
            dropped_percent: self.dropped_percent.max(other.dropped_percent),
            drops_are_known: self.drops_are_known || other.drops_are_known,
            over_request_percent: self.over_request_percent.max(other.over_request_percent),
            times_at_memory_limit: self.times_at_memory_limit.max(other.times_at_memory_limit),
            seconds_without_ready_pod: self.seconds_without_ready_pod.max(other.seconds_without_ready_pod),
            peak_backlog: self.peak_backlog.max(other.peak_backlog),
            node_hours: self.node_hours.max(other.node_hours),
            peak_replicas: self.peak_replicas.max(other.peak_replicas),
            peak_pods: self.peak_pods.max(other.peak_pods),
            final_replicas: self.final_replicas.max(other.final_replicas),
            scale_events: self.scale_events.max(other.scale_events),
        }
    }
}

fn over_request_percent(Run { setup, trace }: &Run) -> f64 {
    let app = setup.deployment.pod.containers.first().zip(setup.scenario.app.containers.first());
    let app = app.and_then(|(app, profile)| Some((app.resources.request(&Resource::Cpu)?.as_f64(), profile)));
    // Work in a queue waits, and asks for no CPU meanwhile.
    let Some((request, profile)) = app.filter(|_| setup.scenario.queue.is_none()) else { return 0.0 };
    let (mut counts, mut ready) = (trace.counts.iter().peekable(), 0.0);
    let (mut demand, mut excess) = (0.0, 0.0);
    // The app gets what a VPA adds to the pod's request, or takes from it.
    let (mut sizes, written, mut request) =
        (trace.sizes.iter().peekable(), setup.deployment.pod.requests().cpu - request, request);
    for (at, offered) in trace.levels.at.windows(2).zip(trace.levels.offered.windows(2)) {
        while let Some(counts) = counts.next_if(|counts| counts.at <= at[0]) {
            ready = f64::from(counts.ready);
        }
        while let Some(sizes) = sizes.next_if(|sizes| sizes.at <= at[0]) {
            request = (sizes.requested.cpu - written).max(0.0);
        }
        let [from, to] =
            [0, 1].map(|end| f64::from(offered[end]) * profile.cpu_per_request + ready * profile.cpu_idle);
        let length = (at[1] - at[0]).0 as f64;
        demand += (from + to) / 2.0 * length;
        excess += mean_excess(from, to, ready * request) * length;
    }
    if demand > 0.0 { 100.0 * excess / demand } else { 0.0 }
}

fn time_without_ready_pod(run: &Run) -> Time {
    let counts = &run.trace.counts;
    let ends = counts.iter().skip(1).map(|next| next.at).chain([run.setup.scenario.duration]);
    let gaps = counts.iter().zip(ends).filter(|(counts, _)| counts.ready == 0 && counts.desired > 0);
    gaps.fold(Time::ZERO, |time, (counts, end)| time + (end - counts.at))
}

/// What a running pod requests, in cores or bytes.
pub fn pod_request(pod: &PodSpec, resource: &Resource) -> f64 {
    let requests = pod.containers.iter().filter_map(|container| container.resources.request(resource));
    let sum = requests.fold(0.0, |sum, request| sum + request.as_f64());
    pod.pod_level_request(resource).map_or(sum, Quantity::as_f64)
}
