//! The hand-written mode: pods are whatever the table says, and only the HPA is simulated.

use std::rc::Rc;

use hpalab_controllers::hpa::{Observed, Phase, ReadyCondition, Sample, Scale};
use hpalab_model::Time;
use hpalab_model::event::{Action, Usage};
use hpalab_model::hpa::Metric;
use hpalab_model::pod::{PodName, PodSpec, Resource};
use hpalab_model::scenario::{Setup, TablePod, TableRow, TableState};
use hpalab_model::snapshot::{ContainerUsage, PodMetrics, Snapshot, SnapshotPod};

use crate::lanes::{PodState, PodStatus};
use crate::limits::STEPS_PER_SNAPSHOT_POD;
use crate::record::{LevelsPoint, Recorder, Requests};
use crate::trace::{Counts, Entry, Trace};
use crate::workload::api_view::outside_metrics;
use crate::workload::events::EventQueue;
use crate::workload::hpa::{Autoscaler, Moment};
use crate::workload::metric_source::{MetricSource, to_milli};
use crate::{MAX_STEPS, TooHeavy};

pub(crate) fn run(setup: &Setup, table: &[TablePod]) -> Result<Trace, TooHeavy> {
    let mut recorder = Recorder::new(setup, 0);
    run_to(setup, table, Time::NEVER, &mut recorder)?;
    Ok(recorder.finish(setup, Requests::default(), None))
}

/// What the sync at `stop` starts from, if there is one.
pub(crate) fn inspect(setup: &Setup, table: &[TablePod], stop: Time) -> Option<Moment> {
    run_to(setup, table, stop, &mut Recorder::new(setup, 0)).ok()?
}

fn run_to(
    setup: &Setup,
    table: &[TablePod],
    stop: Time,
    recorder: &mut Recorder,
) -> Result<Option<Moment>, TooHeavy> {
    let (scenario, end) = (&setup.scenario, setup.scenario.duration);
    let mut autoscaler = Autoscaler::new(setup, recorder);
    let mut sources = MetricSource::all(setup);
    let mut events = EventQueue::new(&scenario.events);
    let mut replicas = setup.initial_replicas();
    let metrics = setup.hpa.as_ref().map_or(&[][..], |hpa| &hpa.spec.metrics);
    let spec = Rc::new(setup.deployment.pod.clone());
    let requests = spec.requests();
    recorder.replicas(Time::ZERO, replicas, false);
    record_rows(table, end, recorder);

    let (mut now, mut steps) = (Time::ZERO, 0);
    while now < end {
        sources.iter_mut().for_each(|metric_source| metric_source.seek(now, 0.0));
        let mut snapshot = outside_metrics(now, metrics, &sources, &events);
        let window = scenario.cluster.metrics.resolution;
        snapshot.pods =
            (0..).zip(table).filter_map(|(id, pod)| pod_at(id, pod, now, window, &spec)).collect();
        snapshot.scale =
            Scale { spec: replicas, status: snapshot.pods.iter().filter(|pod| !pod.deleting).count() as i32 };

        if let Some(autoscaler) = autoscaler.as_mut().filter(|autoscaler| autoscaler.next_sync == now) {
            if now == stop {
                return Ok(Some(autoscaler.moment(setup, snapshot)));
            }
            replicas = autoscaler.sync(&snapshot, recorder);
        }
        while let Some((place, event)) = events.pop(now) {
            recorder.log(now, Entry::Scenario(place));
            match (&event.action, &mut autoscaler) {
                (Action::Scale { replicas: count } | Action::Apply { replicas: count, .. }, _) => {
                    replicas = *count
                }
                (Action::EditHpa(spec), Some(autoscaler)) => autoscaler.edit(now, spec, recorder),
                (Action::MetricOutage { .. }, _) => {}
                _ => recorder.idle_event(event.index),
            }
            recorder.replicas(now, replicas, false);
        }

        let rows = table.iter().flat_map(|pod| &pod.rows);
        steps += STEPS_PER_SNAPSHOT_POD * (1 + table.len() as u64) + rows.clone().count() as u64;
        if steps > MAX_STEPS {
            return Err(TooHeavy::Steps { at: now });
        }
        let next_sync = autoscaler.as_ref().map_or(Time::NEVER, |autoscaler| autoscaler.next_sync);
        let next = rows
            .map(|row| row.at)
            .filter(|at| *at > now)
            .fold(next_sync.min(events.next_time()).min(end), Time::min);
        snapshot.scale.spec = replicas;
        recorder.pod_requests(now, std::iter::once((requests, snapshot.pods.len() as i32)));
        record(&snapshot, metrics, &sources, [now, next], recorder);
        now = next;
    }
    Ok(None)
}

/// A row takes effect at its own instant, and its figures are the sample that the HPA reads then.
/// A pod that is Ready in a first row at 0 has long been ready.
fn pod_at(id: u32, pod: &TablePod, now: Time, window: Time, spec: &Rc<PodSpec>) -> Option<SnapshotPod> {
    let row = pod.row_at(now).filter(|row| row.state != TableState::Gone)?;
    let first = pod.rows.first()?;
    let is_established =
        first.at == Time::ZERO && !matches!(first.state, TableState::Pending | TableState::Starting);
    let start = if is_established { Time::hours(-1000) } else { first.at };

    let mut ready = ReadyCondition { status: Some(is_established), last_transition: start };
    for row in pod.rows.iter().take_while(|row| row.at <= now).filter(|row| row.state.is_active()) {
        let status = Some(row.state == TableState::Ready);
        if status != ready.status {
            ready = ReadyCondition { status, last_transition: row.at };
        }
    }
    let custom = |(name, value): (&String, &f64)| {
        (name.clone(), Sample { value: to_milli(*value), timestamp: now, window })
    };
    Some(SnapshotPod {
        id,
        name: pod.name.clone(),
        phase: if row.state == TableState::Pending { Phase::Pending } else { Phase::Running },
        deleting: row.state == TableState::Terminating,
        start_time: Some(start),
        ready: Some(ready),
        spec: spec.clone(),
        metrics: row.cpu.or(row.memory).map(|_| PodMetrics {
            timestamp: now,
            window,
            containers: usage_of(row, spec),
        }),
        custom_metrics: row.metrics.iter().map(custom).collect(),
    })
}

/// A percentage holds for every container. An amount is the first container's, and the rest use nothing.
fn usage_of(row: &TableRow, spec: &PodSpec) -> Vec<(String, ContainerUsage)> {
    let containers = spec.containers.iter().enumerate().map(|(index, container)| {
        let used = |usage: Option<Usage>, resource| {
            usage.map(|usage| match usage {
                Usage::Amount(_) if index > 0 => 0,
                _ => to_milli(usage.resolve(container.resources.request(&resource))),
            })
        };
        (
            container.name.clone(),
            ContainerUsage { cpu: used(row.cpu, Resource::Cpu), memory: used(row.memory, Resource::Memory) },
        )
    });
    containers.collect()
}

fn record_rows(table: &[TablePod], end: Time, recorder: &mut Recorder) {
    for (id, pod) in (0..).zip(table) {
        recorder.pod_created(PodName { revision: 1, ordinal: id + 1 });
        for row in pod.rows.iter().filter(|row| row.at < end) {
            let state = match row.state {
                TableState::Ready => PodState::Ready,
                TableState::Starting => PodState::Starting,
                TableState::Unready => PodState::Unready,
                TableState::Pending => PodState::Pending,
                TableState::Terminating => PodState::Terminating,
                TableState::Gone => PodState::Gone,
            };
            let unmeasured =
                state != PodState::Pending && row.cpu.or(row.memory).is_none() && row.metrics.is_empty();
            recorder.pod_status(row.at, [id], PodStatus { unmeasured, ..PodStatus::plain(state) });
        }
    }
}

/// Adds the counts, and the levels that hold over `span`.
fn record(
    snapshot: &Snapshot,
    metrics: &[Metric],
    sources: &[MetricSource],
    span: [Time; 2],
    recorder: &mut Recorder,
) {
    let is_ready =
        |pod: &SnapshotPod| !pod.deleting && pod.ready.is_some_and(|ready| ready.status == Some(true));
    let ready = snapshot.pods.iter().filter(|pod| is_ready(pod)).count() as i32;
    recorder.counts(Counts {
        at: span[0],
        desired: snapshot.scale.spec,
        ready,
        total: snapshot.pods.len() as i32,
    });

    let actual = metrics.iter().zip(sources).enumerate().map(|(index, (metric, metric_source))| {
        let actual = match metric_source {
            MetricSource::Series { value, per_pod, .. } => {
                value.unwrap_or(f64::NAN)
                    / if *per_pod { f64::from(snapshot.scale.status.max(1)) } else { 1.0 }
            }
            MetricSource::Resource { .. } | MetricSource::Pods { .. } => {
                let mut samples = Vec::new();
                let read = snapshot.pod_samples(index, &metric.source, &mut samples);
                let of_ready =
                    snapshot.pods.iter().zip(samples).filter(|(pod, _)| read.is_ok() && is_ready(pod));
                let values: Vec<f64> =
                    of_ready.filter_map(|(_, sample)| Some(sample?.value as f64 / 1000.0)).collect();
                let factor =
                    if let MetricSource::Resource { factor, .. } = metric_source { *factor } else { 1.0 };
                values.iter().sum::<f64>() / values.len() as f64 * factor
            }
        };
        if actual.is_nan() { f64::NAN } else { actual }
    });
    let actual: Vec<f64> = actual.collect();
    for at in span {
        recorder.levels(LevelsPoint { at, offered: 0.0, served: 0.0, capacity: 0.0 }, actual.iter().copied());
    }
}
