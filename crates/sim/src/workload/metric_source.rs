//! How each of the HPA's metrics is read from the simulated world.

use hpalab_model::app::PodMetric;

use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::{PodSpec, Resource};
use hpalab_model::scenario::Setup;
use hpalab_model::{Quantity, Time};

use super::load::Series;

/// The largest reading, in thousandths.
pub(crate) const MAX_MILLI: f64 = 1e17;

pub(crate) enum MetricSource {
    Resource {
        resource: Resource,
        /// The containers that count. Empty where the metric names one that the pod lacks.
        containers: std::ops::Range<usize>,
        is_whole_pod: bool,
        is_utilization: bool,
        /// Turns a Ready pod's cores or bytes into the target's unit. See [`MetricSource::set_mean_request`].
        factor: f64,
    },
    Pods {
        model: PodMetric,
        /// The rate window, in whole scrapes.
        scrapes: usize,
    },
    Series {
        line: Option<Series>,
        /// The value at the time last sought.
        value: Option<f64>,
        per_pod: bool,
        /// It is the scenario's queue, and has no line.
        reads_backlog: bool,
    },
}

impl MetricSource {
    pub fn all(setup: &Setup) -> Vec<Self> {
        setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics).map(|metric| Self::new(setup, metric)).collect()
    }

    fn new(setup: &Setup, metric: &Metric) -> Self {
        let (scenario, pod, name) = (&setup.scenario, &setup.deployment.pod, metric.source.name());
        match &metric.source {
            Source::Resource { resource, container } => {
                let containers = match container {
                    None => 0..pod.containers.len(),
                    Some(only) => pod
                        .containers
                        .iter()
                        .position(|container| container.name == *only)
                        .map_or(0..0, |at| at..at + 1),
                };
                let is_readable = !containers.is_empty() && !matches!(resource, Resource::Other(_));
                let mut source = Self::Resource {
                    resource: resource.clone(),
                    containers,
                    is_whole_pod: container.is_none(),
                    is_utilization: is_readable && matches!(metric.target, Target::Utilization(_)),
                    factor: if is_readable { 1.0 } else { f64::NAN },
                };
                source.set_mean_request(source.request_of(pod));
                source
            }
            Source::Pods(_) => {
                let model = scenario.app.pod_metrics.get(name).copied().unwrap_or_default();
                let scrapes = (model.window.0 as f64 / scenario.cluster.metrics.resolution.0 as f64).round();
                Self::Pods { model, scrapes: (scrapes as usize).max(1) }
            }
            Source::Object { .. } | Source::External(_) => Self::Series {
                line: scenario.series.get(name).map(|curve| Series::new(curve, scenario.duration, name)),
                value: None,
                reads_backlog: scenario.queue.as_ref().is_some_and(|queue| queue.name == name),
                per_pod: matches!(metric.target, Target::AverageValue(_)),
            },
        }
    }

    /// What a utilization is a share of in this pod. NaN for other metrics, where a container has no
    /// request, and where nothing is requested.
    pub fn request_of(&self, pod: &PodSpec) -> f64 {
        let Self::Resource { resource, containers, is_whole_pod, is_utilization: true, .. } = self else {
            return f64::NAN;
        };
        let of_pod = pod.pod_level_request(resource).filter(|_| *is_whole_pod).map(Quantity::as_f64);
        let of_containers = || {
            let counted = pod.containers[containers.clone()].iter();
            counted.map(|container| Some(container.resources.request(resource)?.as_f64())).sum()
        };
        of_pod.or_else(of_containers).filter(|sum| *sum > 0.0).unwrap_or(f64::NAN)
    }

    /// A utilization is the Ready pods' usage over their requests, whatever their sizes.
    pub fn set_mean_request(&mut self, request: f64) {
        if let Self::Resource { is_utilization: true, factor, .. } = self {
            *factor = 100.0 / request;
        }
    }

    #[inline]
    pub fn seek(&mut self, now: Time, load: f64) {
        if let Self::Series { line: Some(line), value, .. } = self {
            *value = Some(line.seek(now, load));
        }
    }

    /// A broker counts whole messages.
    pub fn read_backlog(&mut self, backlog: f64) {
        if let Self::Series { reads_backlog: true, value, .. } = self {
            *value = Some(backlog.round());
        }
    }

    /// For a metric that KEDA serves.
    pub fn set(&mut self, served: Option<f64>) {
        if let Self::Series { value, .. } = self {
            *value = served;
        }
    }

    /// An outside metric's value in thousandths.
    pub fn total(&self) -> Option<i64> {
        match self {
            Self::Series { value, .. } => value.map(to_milli),
            _ => None,
        }
    }
}

/// As a metrics API prints a value, to a billionth, and as the controller then rounds it up.
#[inline]
pub(crate) fn to_milli(value: f64) -> i64 {
    // `ceil` would be a call into the maths library on most native targets.
    let milli = (value * 1e3 - 0.5e-6).clamp(0.0, MAX_MILLI);
    let whole = milli as i64;
    whole + i64::from((whole as f64) < milli)
}

#[cfg(test)]
mod tests {
    use super::to_milli;

    #[test]
    fn rounds_up_but_not_for_floating_point_dust() {
        assert_eq!([0.0, 0.21, 0.1 + 0.2, 0.210_000_001].map(to_milli), [0, 210, 300, 211]);
        assert_eq!([-1.0, f64::NAN, f64::INFINITY].map(to_milli), [0, 0, 10_i64.pow(17)]);
    }
}
