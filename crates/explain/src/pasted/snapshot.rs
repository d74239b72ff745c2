//! Pods and samples that give the pasted levels, so that the controller itself can be asked about them.

use std::rc::Rc;

use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pasted::Level;
use hpalab_model::pod::{Container, PodSpec, Resource};
use hpalab_model::quantity::Format;
use hpalab_model::scenario::Setup;
use hpalab_model::snapshot::{
    ContainerUsage, Phase, PodMetrics, ReadyCondition, Sample, Scale, Snapshot, SnapshotPod,
};
use hpalab_model::sorting::Sorting;
use hpalab_model::{Quantity, Time};

const LONG_AGO: Time = Time::hours(-24);
const WINDOW: Time = Time::seconds(15);
/// Stands for all the containers that no metric names.
const OTHERS: &str = "…";

/// How many of the pods give the HPA no usable sample.
#[derive(Clone, Copy, Default)]
pub(super) struct Absent {
    pub pending: i32,
    pub unready: i32,
    pub unmeasured: i32,
}

/// In thousandths.
#[derive(Clone, Copy, Default)]
struct Amounts {
    request: i64,
    usage: i64,
}

pub(super) fn of(setup: &Setup, metrics: &[Metric], replicas: i32, absent: Absent) -> Snapshot {
    let levels = || metrics.iter().filter_map(|metric| Some((metric, setup.pasted.level(&metric.source)?)));
    let (spec, containers) = pod(setup, metrics);
    let of_pods = levels().filter(|(metric, _)| matches!(metric.source, Source::Pods(_)));
    let custom_metrics = of_pods.filter_map(|(metric, level)| {
        let sample = Sample { value: level.amount(metric.target)?, timestamp: Time::ZERO, window: WINDOW };
        Some((metric.source.name().to_owned(), sample))
    });
    let ready = SnapshotPod {
        id: 0,
        name: String::new(),
        phase: Phase::Running,
        deleting: false,
        start_time: Some(LONG_AGO),
        ready: Some(ReadyCondition { status: Some(true), last_transition: LONG_AGO }),
        spec: Rc::new(spec),
        metrics: Some(PodMetrics { timestamp: Time::ZERO, window: WINDOW, containers }),
        custom_metrics: custom_metrics.collect(),
    };
    let unready = SnapshotPod {
        ready: Some(ReadyCondition { status: Some(false), last_transition: LONG_AGO }),
        ..ready.clone()
    };
    let unmeasured = SnapshotPod { metrics: None, custom_metrics: Default::default(), ..unready.clone() };
    let pending = SnapshotPod { phase: Phase::Pending, ..unmeasured.clone() };
    let others = [(&pending, absent.pending), (&unready, absent.unready), (&unmeasured, absent.unmeasured)];
    // The status has a level, so one pod at least was counted.
    let others = others.into_iter().flat_map(|(pod, count)| std::iter::repeat_n(pod, count.max(0) as usize));
    let pods = [&ready].into_iter().chain(others).chain(std::iter::repeat(&ready)).take(replicas as usize);
    let pods = pods.zip(0..).map(|(pod, id)| SnapshotPod {
        id,
        name: format!("{}-{}", setup.deployment.name, id + 1),
        ..pod.clone()
    });

    let mut snapshot = Snapshot {
        scale: Scale { spec: replicas, status: replicas },
        pods: pods.collect(),
        unavailable: setup.pasted.unreadable.iter().map(|source| source.name().to_owned()).collect(),
        ..Snapshot::default()
    };
    for (Metric { source, target }, level) in levels().filter(|(metric, _)| !metric.source.is_per_pod()) {
        let is_object = matches!(source, Source::Object { .. });
        let totals = if is_object { &mut snapshot.object_metrics } else { &mut snapshot.external_metrics };
        totals.extend(level.total(*target, replicas).map(|total| (source.name().to_owned(), total)));
    }
    snapshot
}

/// A container for each that a metric names, and one for the rest of the pod.
fn pod(setup: &Setup, metrics: &[Metric]) -> (PodSpec, Vec<(String, ContainerUsage)>) {
    let mut names: Vec<Option<&str>> = metrics
        .iter()
        .filter_map(|metric| {
            if let Source::Resource { container, .. } = &metric.source { container.as_deref() } else { None }
        })
        .map(Some)
        .collect();
    names.shared_sort();
    names.dedup();
    names.push(None);
    let [cpu, memory] = [Resource::Cpu, Resource::Memory].map(|resource| {
        let mut named = Amounts::default();
        let each = names.iter().map(|name| {
            let own = amounts(
                setup,
                metrics,
                &resource,
                *name,
                if name.is_some() { Amounts::default() } else { named },
            );
            named = Amounts {
                request: named.request.saturating_add(own.request),
                usage: named.usage.saturating_add(own.usage),
            };
            own
        });
        each.collect::<Vec<_>>()
    });
    let containers = names.iter().zip(cpu.iter().zip(&memory)).map(|(name, (cpu, memory))| {
        let mut container = Container { name: name.unwrap_or(OTHERS).to_owned(), ..Container::default() };
        container.resources.requests.cpu = Some(Quantity::from_milli(cpu.request, Format::Decimal));
        container.resources.requests.memory = Some(Quantity::from_milli(memory.request, Format::Binary));
        let usage =
            (container.name.clone(), ContainerUsage { cpu: Some(cpu.usage), memory: Some(memory.usage) });
        (container, usage)
    });
    let (containers, usage) = containers.unzip();
    (PodSpec { containers, ..PodSpec::EMPTY }, usage)
}

/// Of the container that is named, or else of the whole pod less what the named ones have.
fn amounts(
    setup: &Setup,
    metrics: &[Metric],
    resource: &Resource,
    name: Option<&str>,
    named: Amounts,
) -> Amounts {
    let source = Source::Resource { resource: resource.clone(), container: name.map(str::to_owned) };
    let Level { utilization, average, .. } = setup.pasted.level(&source).unwrap_or_default();
    let counted = setup
        .deployment
        .pod
        .containers
        .iter()
        .filter(|container| name.is_none_or(|name| name == container.name));
    let written = counted
        .filter_map(|container| container.resources.request(resource))
        .map(Quantity::milli)
        .fold(0, i64::saturating_add);
    let average = average.map(Quantity::milli);
    let is_share = metrics
        .iter()
        .any(|metric| metric.source == source && matches!(metric.target, Target::Utilization(_)));
    let whole = match utilization.filter(|_| is_share).map(i128::from) {
        None => Amounts { request: written, usage: average.unwrap_or(0) },
        Some(percent) => {
            let gives_percent = |amounts: &Amounts| {
                amounts.request > 0
                    && i128::from(amounts.usage) * 100 / i128::from(amounts.request) == percent
                    && amounts.request >= named.request
                    && amounts.usage >= named.usage
            };
            let at_request = |request: i64| Amounts {
                request,
                usage: ((i128::from(request) * percent + 99) / 100) as i64,
            };
            let as_pasted = average.into_iter().flat_map(|usage| {
                let implied = (i128::from(usage) * 100 / percent.max(1)) as i64;
                [written, implied].map(|request| Amounts { request, usage })
            });
            // A small request cannot give every percent in whole thousandths.
            let larger = std::iter::successors(Some(written.max(1)), |request| request.checked_mul(10))
                .map(at_request);
            as_pasted.chain(larger).find(gives_percent).unwrap_or(at_request(written))
        }
    };
    Amounts {
        request: whole.request.saturating_sub(named.request).max(0),
        usage: whole.usage.saturating_sub(named.usage).max(0),
    }
}
