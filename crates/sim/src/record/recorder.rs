//! Writes one workload's trace.

use hpalab_controllers::hpa::{Decision, Reading};
use hpalab_model::Time;
use hpalab_model::hpa::HpaSpec;
use hpalab_model::pod::{PodName, Size};
use hpalab_model::scenario::Setup;

use super::NodeRecorder;
use super::cost::{Cost, RequestedTime, hours};
use super::lanes::{PodChange, PodStatus};
use super::latency::{self, Histogram, Latency};
use super::trace::{
    Change, Counts, Entry, Levels, MetricColumns, NodeCounts, Sizes, SyncRecord, Trace, level_of,
};
use super::usage::{Sample, Sampler};

pub(crate) struct Recorder {
    trace: Trace,
    requested: RequestedTime,
    /// Core-hours and byte-hours, where they are measured.
    used: Option<Size>,
    sampler: Option<Sampler>,
    latencies: Histogram,
    /// In seconds. Nobody waits for a message in a queue.
    timeout: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Requests {
    pub offered: f64,
    pub served: f64,
    pub dropped: f64,
    pub waiting: f64,
}

/// One row of [`Levels`].
pub(crate) struct LevelsPoint {
    pub at: Time,
    pub offered: f64,
    pub served: f64,
    pub capacity: f64,
}

/// One row of [`super::trace::Experience`].
pub(crate) struct ExperiencePoint {
    pub attempts: f64,
    pub dropped: f64,
    pub backlog: Option<f64>,
    pub latencies: Vec<Latency>,
    pub throttled: f64,
}

impl Recorder {
    pub fn new(setup: &Setup, load_knots: usize) -> Self {
        let (scenario, mut trace) = (&setup.scenario, Trace::default());
        let period = scenario.cluster.flags.sync_period;
        let (syncs, metrics) = (setup.hpa.as_ref())
            .map_or((0, 0), |hpa| ((scenario.duration.0 / period.0 + 1) as usize, hpa.spec.metrics.len()));
        trace.metrics.resize(metrics, MetricColumns::default());

        // Growing by doubling would copy every column, and leave as much again unused.
        let points = load_knots.max(syncs) + syncs / 2;
        let Levels { at, offered, served, capacity } = &mut trace.levels;
        let actual = trace.metrics.iter_mut().map(|columns| &mut columns.actual);
        [offered, served, capacity].into_iter().chain(actual).for_each(|column| column.reserve(points));
        at.reserve(points);
        trace.syncs.reserve(syncs);
        for columns in &mut trace.metrics {
            columns.seen.reserve(syncs);
            columns.filled.reserve(syncs);
        }
        Self {
            trace,
            requested: RequestedTime::default(),
            used: None,
            sampler: None,
            latencies: Histogram::default(),
            timeout: if scenario.queue.is_some() { f64::INFINITY } else { scenario.timeout().as_seconds() },
        }
    }

    pub fn log(&mut self, at: Time, entry: Entry) {
        self.trace.log.push((at, entry));
    }

    pub fn idle_event(&mut self, index: usize) {
        self.trace.idle_events.push(index);
    }

    pub fn replicas(&mut self, at: Time, replicas: i32, by_autoscaler: bool) {
        if self.trace.changes.last().is_none_or(|last| last.replicas != replicas) {
            self.trace.changes.push(Change { at, replicas, by_autoscaler });
        }
    }

    pub fn counts(&mut self, counts: Counts) {
        let trace = &mut self.trace;
        trace.summary.peak_pods = trace.summary.peak_pods.max(counts.total);
        let is_start = trace.counts.len() == 1;
        match trace.counts.last_mut() {
            Some(last) if Counts { at: counts.at, ..*last } == counts => {}
            Some(last) if last.at == counts.at && !is_start => *last = counts,
            _ => trace.counts.push(counts),
        }
    }

    pub fn node_counts(&mut self, counts: NodeCounts) {
        match self.trace.node_counts.last_mut() {
            Some(last) if NodeCounts { at: counts.at, ..*last } == counts => {}
            Some(last) if last.at == counts.at => *last = counts,
            _ => self.trace.node_counts.push(counts),
        }
    }

    pub fn hpa_spec(&mut self, at: Time, spec: &HpaSpec) {
        self.trace.specs.push((at, spec.clone()));
    }

    #[inline]
    pub fn sync(&mut self, decision: &Decision, spec: &HpaSpec) {
        let at = decision.at;
        self.trace.syncs.push(SyncRecord {
            at,
            current: decision.scale.spec,
            desired: decision.desired,
            recommended: (decision.computed())
                .map(|computed| (computed.recommendation, computed.stabilized.replicas)),
            conditions: decision.conditions,
        });
        for (index, (columns, metric)) in self.trace.metrics.iter_mut().zip(&spec.metrics).enumerate() {
            let proposal = decision.metrics().get(index).and_then(|metric| metric.result.as_ref().ok());
            let level = |reading: Option<&Reading>| {
                reading.map_or(f32::NAN, |reading| level_of(reading.value, metric.target) as f32)
            };
            columns.seen.push(level(proposal.map(|proposal| &proposal.first)));
            columns.filled.push(level(proposal.and_then(|proposal| proposal.second.as_ref())));
        }
        if decision.has_events() {
            decision.events().for_each(|event| self.log(at, Entry::Hpa(event)));
        }
        self.replicas(at, decision.desired, true);
    }

    /// Pods must be created in the order of their ids.
    pub fn pod_created(&mut self, name: PodName) {
        self.trace.pods.push(name);
    }

    pub fn pod_status(&mut self, at: Time, pods: impl IntoIterator<Item = u32>, status: PodStatus) {
        self.trace.pod_changes.extend(pods.into_iter().map(|pod| PodChange { at, pod, look: status }));
    }

    /// From `at` on, these pods exist: their requests, and how many have them.
    pub fn pod_requests(&mut self, at: Time, pods: impl Iterator<Item = (Size, i32)>) {
        self.requested.set(at, pods);
    }

    /// Adds core-hours and byte-hours.
    pub fn resources_used(&mut self, used: Size) {
        self.used = Some(self.used.unwrap_or_default() + used);
    }

    /// `actual` has the true value of each of the HPA's metrics.
    #[inline]
    pub fn levels(&mut self, point: LevelsPoint, actual: impl Iterator<Item = f64>) {
        let levels = &mut self.trace.levels;
        levels.at.push(point.at);
        levels.offered.push(point.offered as f32);
        levels.served.push(point.served as f32);
        levels.capacity.push(point.capacity as f32);
        for (columns, value) in self.trace.metrics.iter_mut().zip(actual) {
            columns.actual.push(value as f32);
        }
    }

    pub fn experience(&mut self, at: Time, point: ExperiencePoint) {
        let columns = &mut self.trace.experience;
        columns.attempts.push(point.attempts as f32);
        columns.dropped.push(point.dropped as f32);
        columns.backlog.extend(point.backlog.map(|length| length as f32));
        columns.latency.push(latency::mean(&point.latencies) as f32);
        for (column, time) in
            columns.percentiles.iter_mut().zip(latency::percentiles(&point.latencies, self.timeout))
        {
            column.push(time as f32);
        }
        columns.throttled.push(point.throttled as f32);
        self.latencies.add(at, point.attempts, point.latencies);
    }

    pub fn sizes(&mut self, sizes: Sizes) {
        match self.trace.sizes.last_mut() {
            Some(last) if Sizes { at: sizes.at, ..*last } == sizes => {}
            Some(last) if last.at == sizes.at && sizes.at > Time::ZERO => *last = sizes,
            _ => self.trace.sizes.push(sizes),
        }
    }

    pub fn memory_fullness(&mut self, share: f64) {
        self.trace.memory_fullness.push(share as f32);
    }

    pub fn memory_limit_reached(&mut self, at: Time) {
        self.trace.memory_limit_reached.get_or_insert(at);
    }

    pub fn keep_container_usage(&mut self) {
        self.sampler = Some(Sampler::new());
    }

    /// One scrape. It is dropped unless [`Recorder::keep_container_usage`] was called.
    #[inline]
    pub fn container_usage(&mut self, samples: impl Iterator<Item = Sample>) {
        if let Some(sampler) = &mut self.sampler {
            sampler.scrape(samples);
        }
    }

    pub fn into_container_usage(self) -> Vec<Sample> {
        self.sampler.map(|sampler| sampler.samples).unwrap_or_default()
    }

    pub fn finish(self, setup: &Setup, requests: Requests, nodes: Option<&NodeRecorder>) -> Trace {
        let (scenario, end) = (&setup.scenario, setup.scenario.duration);
        let mut trace = Trace {
            offered_requests: requests.offered,
            served_requests: requests.served,
            dropped_requests: requests.dropped,
            waiting_requests: requests.waiting,
            ..self.trace
        };
        summarize(&mut trace, end);
        let is_estimated = !trace.experience.latency.is_empty();
        trace.experience.percentiles_of_run = is_estimated.then(|| self.latencies.percentiles(self.timeout));
        trace.nodes = nodes.map(NodeRecorder::records).unwrap_or_default();
        let (node_hours, node_cost) = nodes.map(|nodes| nodes.hours_and_cost(end)).unwrap_or_default();
        let requested = self.requested.until(end);
        trace.cost = Cost {
            requested: scenario.prices.clone().unwrap_or_default().hourly(requested),
            nodes: scenario.nodes.as_ref().map(|_| node_cost),
            node_hours,
            requested_hours: requested,
            usage_over_request: self.used.map(|used| used.share_of(requested)),
        };
        trace
    }
}

fn summarize(trace: &mut Trace, end: Time) {
    let ends = trace.counts.iter().skip(1).map(|next| next.at).chain([end]);
    let pod_millis =
        trace.counts.iter().zip(ends).map(|(counts, until)| i64::from(counts.total) * (until - counts.at).0);
    let summary = &mut trace.summary;
    summary.pod_hours = hours(Time(pod_millis.sum()));
    summary.peak_replicas = trace.changes.iter().map(|change| change.replicas).max().unwrap_or(0);
    summary.scale_events = trace.changes.iter().filter(|change| change.by_autoscaler).count();
    if trace.offered_requests > 0.0 {
        summary.dropped_percent = (100.0 * trace.dropped_requests / trace.offered_requests).min(100.0);
    }
}
