//! What pods use, simulated or measured.

use hpalab_experiment::Run;
use hpalab_model::Time;
use hpalab_model::curve::{Point, Shape};
use hpalab_model::pod::Resource;
use hpalab_model::sorting::Sorting;

use crate::amount::RESOURCES;

#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    pub source: UsageSource,
    /// In the order of the pod's containers.
    pub containers: Vec<ContainerUsage>,
    /// Whether usage that was measured on whole pods counts as the first container's.
    pub is_of_whole_pods: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsageSource {
    Simulated,
    Imported,
}

/// Of one pod, in cores and bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContainerUsage {
    pub cpu: Samples,
    /// The CPU that a limit withheld.
    pub throttled: Samples,
    pub memory: Samples,
    /// Cores over all pods, where that was imported.
    pub total_cpu: Samples,
    /// The resources of which one pod's share was measured. Any other share depends on the simulated settings.
    pub measured_per_pod: Vec<Resource>,
}

impl ContainerUsage {
    fn take(&mut self, resource: &Resource, series: &Series<'_>, less: &[Series<'_>]) {
        let times = series.points.iter().map(|point| point.at);
        let per_pod =
            |at: Time| less.iter().fold(series.per_pod_at(at), |rest, other| rest - other.per_pod_at(at));
        let samples = Samples::weighted(times.clone().map(|at| (per_pod(at), 1.0)));
        let knows_pods = !series.replicas.is_empty();
        self.measured_per_pod.extend((series.is_per_pod || knows_pods).then(|| resource.clone()));
        if *resource != Resource::Cpu {
            self.memory = samples;
            return;
        }
        self.cpu = samples;
        if knows_pods || !series.is_per_pod {
            self.total_cpu = Samples::weighted(times.map(|at| (per_pod(at) * series.pods_at(at), 1.0)));
        }
    }

    pub(super) fn of(&self, resource: &Resource) -> &Samples {
        if *resource == Resource::Cpu { &self.cpu } else { &self.memory }
    }
}

impl Usage {
    /// What was observed, or else what the run gives.
    pub fn of(run: &Run) -> Option<Self> {
        Self::observed(run).or_else(|| Self::from_run(run))
    }

    /// Runs the scenario once more. `None` where it has no running pod, or hand-written ones.
    pub fn from_run(run: &Run) -> Option<Self> {
        let mut samples = hpalab_sim::usage::samples(&run.setup);
        samples.shared_sort_by_key(|sample| sample.container);
        let containers = samples.chunk_by(|one, other| one.container == other.container).map(|samples| {
            let column = |value: fn(&hpalab_sim::usage::Sample) -> f64| {
                Samples::weighted(samples.iter().map(|sample| (value(sample), sample.pods.into())))
            };
            ContainerUsage {
                cpu: column(|sample| sample.cpu),
                throttled: column(|sample| sample.throttled),
                memory: column(|sample| sample.memory),
                ..ContainerUsage::default()
            }
        });
        let usage = Self {
            source: UsageSource::Simulated,
            containers: containers.collect(),
            is_of_whole_pods: false,
        };
        (!usage.containers.is_empty()).then_some(usage)
    }

    /// From the scenario's `observed` series. `None` where no usage was observed.
    pub fn observed(run: &Run) -> Option<Self> {
        let (observed, pod) = (&run.setup.scenario.observed, &run.setup.deployment.pod);
        let replicas = observed.replicas.as_ref().map(Shape::known_points).unwrap_or_default();
        let series = |resource: &Resource, container: Option<&str>| {
            let mut usages = observed.usages();
            let (measured, shape) = usages.find(|(measured, _)| {
                measured.resource == *resource && measured.container.as_deref() == container
            })?;
            Some(Series {
                points: shape.known_points(),
                is_per_pod: measured.is_per_pod,
                replicas: &replicas,
                run,
            })
        };
        let mut usage =
            Self { source: UsageSource::Imported, containers: Vec::new(), is_of_whole_pods: false };
        for (index, container) in pod.containers.iter().enumerate() {
            let mut used = ContainerUsage::default();
            for resource in &RESOURCES {
                let own = series(resource, Some(&container.name));
                // The app has what the pod uses, less the sidecars that were measured apart.
                let is_the_rest = own.is_none() && index == 0;
                let Some(found) = own.or_else(|| series(resource, None).filter(|_| is_the_rest)) else {
                    continue;
                };
                let sidecars = pod.containers.iter().skip(1).filter(|_| is_the_rest);
                let apart: Vec<Series<'_>> =
                    sidecars.filter_map(|sidecar| series(resource, Some(&sidecar.name))).collect();
                usage.is_of_whole_pods |= is_the_rest && apart.len() + 1 < pod.containers.len();
                used.take(resource, &found, &apart);
            }
            usage.containers.push(used);
        }
        usage.containers.iter().any(|used| *used != ContainerUsage::default()).then_some(usage)
    }
}

/// Observed usage, of the average pod or over all pods.
struct Series<'a> {
    points: Vec<Point>,
    is_per_pod: bool,
    replicas: &'a [Point],
    run: &'a Run,
}

impl Series<'_> {
    /// Those that were observed, or else those of the run.
    fn pods_at(&self, at: Time) -> f64 {
        latest(self.replicas, at).unwrap_or_else(|| self.run.trace.counts_at(at.max(Time::ZERO)).total.into())
    }

    /// Not finite where there is no value, or no pod.
    fn per_pod_at(&self, at: Time) -> f64 {
        let value = latest(&self.points, at).unwrap_or(f64::NAN);
        if self.is_per_pod { value } else { value / self.pods_at(at) }
    }
}

fn latest(points: &[Point], at: Time) -> Option<f64> {
    points[..points.partition_point(|point| point.at <= at)].last().map(|point| point.value)
}

/// Values in rising order, each with the weight of those up to it. A gap (NaN) is left out, never read as 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples(Vec<(f64, f64)>);

impl Samples {
    pub fn new(values: &[f64]) -> Self {
        Self::weighted(values.iter().map(|value| (*value, 1.0)))
    }

    pub(super) fn weighted(values: impl Iterator<Item = (f64, f64)>) -> Self {
        let mut values: Vec<_> = values.filter(|(value, _)| value.is_finite() && *value >= 0.0).collect();
        values.shared_sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut sum = 0.0;
        for (_, weight) in &mut values {
            sum += *weight;
            *weight = sum;
        }
        Self(values)
    }

    pub fn mean(&self) -> Option<f64> {
        let (_, total) = *self.0.last()?;
        let below = [0.0].into_iter().chain(self.0.iter().map(|(_, up_to)| *up_to));
        let sum: f64 = self.0.iter().zip(below).map(|((value, up_to), below)| value * (up_to - below)).sum();
        (total > 0.0).then(|| sum / total)
    }

    /// By nearest rank: P95 is the sample that 95% of the samples are at or below.
    pub fn percentile(&self, percent: f64) -> Option<f64> {
        let (highest, total) = *self.0.last()?;
        let rank = self.0.partition_point(|(_, up_to)| up_to * 100.0 < percent * total);
        Some(self.0.get(rank).map_or(highest, |(value, _)| *value))
    }
}
