//! Metrics that come late, cannot be read, or outvote the others.

use hpalab_explain::format::metric_name;
use hpalab_messages::diagnose as words;
use hpalab_model::Time;
use hpalab_model::cluster::Flags;
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::scalers::keda::Feed;
use hpalab_yaml::{Change, Path};
use serde_json::json;

use super::behavior::set_flag;
use super::case::{set, some};
use super::resources::{quantity, request_like_the_app};
use super::{Breadth, Case, Suspect};

const FRESH: Time = Time::seconds(5);
/// The CPU target that stands in for an only metric that cannot be read.
const STAND_IN_PERCENT: i32 = 60;
const MOST_METRICS_TRIED: usize = 6;

pub fn lag(case: &Case<'_>) -> Option<Suspect> {
    let (metrics, scenario) = (&case.spec()?.metrics, &case.setup.scenario);
    let (server, mut changes) = (scenario.cluster.metrics, Vec::new());
    if metrics.iter().any(|metric| metric.source.is_per_pod()) {
        changes.extend(
            (server.resolution > FRESH)
                .then(|| set(case.scenario("cluster.metrics.resolution"), FRESH.to_string())),
        );
        changes.extend(
            (server.kubelet_lag > Time::ZERO).then(|| set(case.scenario("cluster.metrics.kubeletLag"), "0s")),
        );
    }
    for source in
        metrics.iter().map(|metric| &metric.source).filter(|source| matches!(source, Source::Pods(_)))
    {
        if scenario.app.pod_metrics.get(source.name()).copied().unwrap_or_default().window > FRESH {
            let window = case.scenario("app.podMetrics").key(source.name().to_owned()).key("window");
            changes.push(set(window, FRESH.to_string()));
        }
    }
    Some(Suspect::changed(
        "metric-lag",
        words::metric_lag(),
        words::with_fresh_metrics(FRESH),
        some(changes)?,
    ))
}

pub fn sync_period(case: &Case<'_>) -> Option<Suspect> {
    let (period, usual) = (case.setup.scenario.cluster.flags.sync_period, Flags::default().sync_period);
    case.spec().filter(|_| period > usual)?;
    let changes = vec![set_flag(case, Flags::SYNC_PERIOD, usual.to_string().into())];
    Some(Suspect::changed("sync-period", words::sync_period(period), words::with_period(usual), changes))
}

/// A utilization cannot be worked out while one container has no request.
pub fn missing_request(case: &Case<'_>) -> Option<Suspect> {
    let (pod, mut lacking) = (&case.setup.deployment.pod, Vec::new());
    for metric in case.spec()?.metrics.iter().filter(|metric| matches!(metric.target, Target::Utilization(_)))
    {
        let Source::Resource { resource, container: only } = &metric.source else { continue };
        for (index, container) in pod.containers.iter().enumerate() {
            let is_read = only
                .as_ref()
                .map_or(pod.pod_level_request(resource).is_none(), |only| *only == container.name);
            if is_read
                && container.resources.request(resource).is_none()
                && !matches!(resource, Resource::Other(_))
            {
                lacking.push((
                    index,
                    resource,
                    quantity(resource, request_like_the_app(case, index, resource)),
                ));
            }
        }
    }
    let changes = lacking.iter().map(|(index, resource, amount)| {
        set(
            case.container(*index).keys("resources.requests").key(resource.name().to_owned()),
            amount.as_str(),
        )
    });
    let (index, resource, amount) = lacking.first()?;
    let name = words::missing_request(resource.name(), &pod.containers[*index].name);
    Some(Suspect::changed("metric-failing", name, words::with_request(amount), changes.collect()))
}

/// Metrics that have no source at all. If that is all of them, a CPU target takes their place.
pub fn unreadable(case: &Case<'_>) -> Option<Suspect> {
    let metrics = &case.spec()?.metrics;
    let failing: Vec<usize> = (0..metrics.len()).filter(|index| has_no_source(case, *index)).collect();
    let name = words::unreadable_metric(metric_name(&metrics[*failing.first()?].source));
    if failing.len() < metrics.len() {
        let changes = failing.iter().map(|index| place(case, *index).map(Change::Remove));
        return Some(Suspect::removed("metric-failing", name, changes.collect::<Option<_>>()?));
    }
    let spec = case.autoscaler()?.place.key("spec");
    let change = if case.setup.scalers.keda.is_some() {
        let metadata = json!({"value": STAND_IN_PERCENT.to_string()});
        set(spec.key("triggers"), json!([{"type": "cpu", "metricType": "Utilization", "metadata": metadata}]))
    } else {
        let target = json!({"type": "Utilization", "averageUtilization": STAND_IN_PERCENT});
        set(spec.key("metrics"), json!([{"type": "Resource", "resource": {"name": "cpu", "target": target}}]))
    };
    Some(Suspect::changed("metric-failing", name, words::with_cpu_instead(STAND_IN_PERCENT), vec![change]))
}

/// The HPA follows whichever metric asks for most. CPU is left in, since any run without it has fewer pods.
pub fn each_of_several(case: &Case<'_>) -> Vec<Suspect> {
    let metrics = case.spec().map_or(&[][..], |spec| &spec.metrics);
    let tried = metrics.iter().enumerate().filter(|(index, metric)| {
        metrics.len() > 1 && metric.source.resource() != Some(&Resource::Cpu) && !has_no_source(case, *index)
    });
    let suspect = |(index, metric): (usize, &Metric)| {
        let name = words::one_metric(metric_name(&metric.source));
        Some(
            Suspect::removed("highest-metric", name, vec![Change::Remove(place(case, index)?)])
                .with_breadth(Breadth::Wide),
        )
    };
    tried.take(MOST_METRICS_TRIED).filter_map(suspect).collect()
}

/// Of the metric, or of the trigger that makes it.
pub fn place(case: &Case<'_>, metric: usize) -> Option<Path> {
    let spec = case.autoscaler()?.place.key("spec");
    Some(match &case.setup.scalers.keda {
        Some(keda) => spec.key("triggers").index((*keda.metric_triggers.get(metric)?)?),
        None => spec.key("metrics").index(metric),
    })
}

fn has_no_source(case: &Case<'_>, index: usize) -> bool {
    let (scenario, containers) = (&case.setup.scenario, &case.setup.deployment.pod.containers);
    let Some(metric) = case.spec().map(|spec| &spec.metrics[index]) else { return false };
    match (&metric.source, &case.setup.scalers.keda) {
        (Source::Resource { resource: Resource::Other(_), .. }, _) => true,
        (Source::Resource { container: Some(name), .. }, _) => containers.iter().all(|own| own.name != *name),
        (Source::Resource { .. } | Source::Pods(_), _) => false,
        (_, Some(keda)) => {
            keda.trigger_of(index).is_some_and(|trigger| matches!(trigger.feed, Feed::Nothing { .. }))
        }
        (source, None) => {
            let is_queue = scenario.queue.as_ref().is_some_and(|queue| queue.name == source.name());
            metric.target == Target::Mismatched || !(is_queue || scenario.series.contains_key(source.name()))
        }
    }
}
