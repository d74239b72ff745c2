//! The simulated world as the Kubernetes APIs show it to the HPA.

use hpalab_controllers::hpa::{Failure, Observed, Pod, ReadyCondition, Sample, Scale};
use hpalab_model::Time;
use hpalab_model::hpa::{Metric, Source};
use hpalab_model::pod::PodName;
use hpalab_model::snapshot::{ContainerUsage, PodMetrics, Snapshot, SnapshotPod};

use crate::workload::events::EventQueue;
use crate::workload::metric_source::{MetricSource, to_milli};
use crate::workload::pods::{PodGroup, Pods};

pub(crate) struct ApiView<'a> {
    pub now: Time,
    pub replicas: i32,
    pub pods: &'a Pods<'a>,
    pub sources: &'a [MetricSource],
    pub events: &'a EventQueue<'a>,
}

impl ApiView<'_> {
    fn readable(&self) -> (usize, Time) {
        let schedule = &self.pods.template.schedule;
        let tick = schedule.readable(self.now, self.pods.tick);
        (tick, schedule.time_of(tick))
    }

    #[inline]
    fn usage<'g>(&self, group: &'g PodGroup, tick: usize) -> Option<(Time, &'g [ContainerUsage])> {
        group.meter.usage(tick).filter(|_| !group.is_hidden(self.now, &self.pods.template))
    }

    fn custom_value(&self, group: &PodGroup, metric_source: &MetricSource) -> Option<Sample> {
        let MetricSource::Pods { model, scrapes } = metric_source else { return None };
        let (schedule, (tick, timestamp)) = (&self.pods.template.schedule, self.readable());
        let rate = group.meter.request_rate(tick, *scrapes, schedule).filter(|_| !group.lifecycle.hidden)?;
        let value = to_milli(model.idle + model.per_request * rate);
        Some(Sample { value, timestamp, window: schedule.resolution * *scrapes as i64 })
    }

    /// The same, pod by pod. `workload` is the name that the pods' names begin with.
    pub fn snapshot(&self, metrics: &[Metric], workload: &str) -> Snapshot {
        let (tick, timestamp) = self.readable();
        let mut snapshot = outside_metrics(self.now, metrics, self.sources, self.events);
        snapshot.scale = self.scale();
        for group in &self.pods.groups {
            let spec = &group.size.spec;
            let pod_metrics = self.usage(group, tick).map(|(window, usage)| {
                let names = spec.containers.iter().map(|container| container.name.clone());
                PodMetrics {
                    timestamp,
                    window,
                    containers: names
                        .zip(usage.iter().copied())
                        .filter(|(_, usage)| usage.cpu.is_some())
                        .collect(),
                }
            });
            let custom = (metrics.iter().zip(self.sources)).filter_map(|(metric, metric_source)| {
                Some((metric.source.name().to_owned(), self.custom_value(group, metric_source)?))
            });
            snapshot.pods.extend(group.pods.iter().map(|pod| SnapshotPod {
                id: pod.id,
                name: PodName { revision: group.revision, ordinal: pod.ordinal }.under(workload),
                phase: group.lifecycle.phase(),
                deleting: group.lifecycle.gone_at.is_some(),
                start_time: Some(pod.created),
                ready: Some(ReadyCondition {
                    last_transition: pod.ready_changed,
                    ..group.lifecycle.ready_condition()
                }),
                spec: spec.clone(),
                metrics: pod_metrics.clone(),
                custom_metrics: custom.clone().collect(),
            }));
        }
        snapshot.pods.sort_unstable_by_key(|pod| pod.id);
        snapshot
    }
}

/// A snapshot with no pods yet: the values of Object and External metrics, and the outages.
pub(crate) fn outside_metrics(
    now: Time,
    metrics: &[Metric],
    sources: &[MetricSource],
    events: &EventQueue<'_>,
) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for (Metric { source, .. }, metric_source) in metrics.iter().zip(sources) {
        let name = source.name().to_owned();
        match (source, metric_source.total()) {
            _ if events.is_out(source, now) => snapshot.unavailable.push(name),
            (Source::Object { .. }, Some(total)) => snapshot.object_metrics.extend([(name, total)]),
            (_, Some(total)) => snapshot.external_metrics.extend([(name, total)]),
            (_, None) => {}
        }
    }
    snapshot
}

impl Observed for ApiView<'_> {
    fn scale(&self) -> Scale {
        Scale { spec: self.replicas, status: self.pods.totals.active }
    }

    fn pods(&self) -> impl Iterator<Item = Pod<'_>> {
        self.pods.groups.iter().map(|group| Pod {
            id: group.pods[0].id,
            count: group.count(),
            phase: group.lifecycle.phase(),
            deleting: group.lifecycle.gone_at.is_some(),
            start_time: Some(group.lifecycle.created),
            ready: Some(group.lifecycle.ready_condition()),
            spec: &group.size.spec,
        })
    }

    fn pod_samples(
        &self,
        metric: usize,
        source: &Source,
        samples: &mut Vec<Option<Sample>>,
    ) -> Result<(), Failure> {
        if self.events.is_out(source, self.now) {
            return Err(Failure::Unavailable);
        }
        let (metric_source, (tick, timestamp)) = (&self.sources[metric], self.readable());
        let (mut any_listed, mut outcome) = (false, Ok(()));
        for group in &self.pods.groups {
            samples.push(if let MetricSource::Resource { resource, containers, .. } = metric_source {
                let usage = self.usage(group, tick);
                any_listed |= usage.is_some();
                let is_absent = usage
                    .is_some_and(|(_, usage)| usage[containers.clone()].iter().all(|own| own.cpu.is_none()));
                if is_absent {
                    outcome = outcome.and(Err(Failure::ContainerNotInSamples { pod: group.pods[0].id }));
                }
                usage.filter(|_| !is_absent).and_then(|(window, usage)| {
                    let mut counted = usage[containers.clone()].iter().filter(|own| own.cpu.is_some());
                    let value = counted
                        .try_fold(0_i64, |sum, usage| Some(sum.saturating_add(usage.get(resource)?)))?;
                    Some(Sample { value, timestamp, window })
                })
            } else {
                let custom = self.custom_value(group, metric_source);
                any_listed |= custom.is_some();
                custom
            });
        }
        if any_listed { outcome } else { Err(Failure::of_no_samples(source)) }
    }

    fn total(&self, metric: usize, source: &Source) -> Option<i64> {
        self.sources[metric].total().filter(|_| !self.events.is_out(source, self.now))
    }
}
