//! A scenario's `app`: how the service starts, stops and uses resources.

use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::app::{App, ContainerProfile, PodMetric, WarmUp};
use hpalab_model::hpa::{HpaSpec, Source};
use hpalab_model::pod::{Container, Origin, PodSpec, Resource};

use super::ANY_TIME;
use crate::field::hint;
use crate::kube::read_resources;
use crate::{Field, NoteKind};
use hpalab_yaml::Node;

const MAX_SIDECARS: usize = 50;

/// `is_used` is false where hand-written pods stand in for the app, so that nothing is assumed of it.
pub(super) fn read_app(field: &Field<'_>, pod: &mut PodSpec, hpa: Option<&HpaSpec>, is_used: bool) -> App {
    field.section(
        "pullTime bootTime warmUp shutdownTime maxRequestsPerPod containers sidecars podMetrics rebalanceHalfLife unreadyAbove \
         responseTime bursts cpuBurst oomKill",
    );
    inject_sidecars(&field.get("sidecars"), pod);
    let default = App::default();
    let time = |key, default| field.get(key).time_in(ANY_TIME).unwrap_or(default);
    let containers = read_profiles(&field.get("containers"), pod);
    let app = App {
        pull_time: time("pullTime", default.pull_time),
        boot_time: time("bootTime", default.boot_time),
        warm_up: read_warm_up(&field.get("warmUp")),
        shutdown_time: time("shutdownTime", default.shutdown_time),
        max_requests_per_pod: field.get("maxRequestsPerPod").amount_in(0.001..=1e15),
        pod_metrics: (field.get("podMetrics").entries().iter())
            .map(|(name, metric)| ((*name).to_owned(), read_pod_metric(metric)))
            .collect(),
        rebalance_half_life: time("rebalanceHalfLife", default.rebalance_half_life),
        unready_above: field.get("unreadyAbove").percent_in(1.0..=100_000.0).map(|percent| percent / 100.0),
        response_time: field.get("responseTime").time_in(Time(1)..=Time::hours(1)),
        bursts: super::demand::read_bursts(&field.get("bursts")),
        cpu_burst: super::demand::read_share(&field.get("cpuBurst"), 1000.0).unwrap_or(0.0),
        oom_kill: field
            .get("oomKill")
            .flag()
            .unwrap_or(containers.iter().any(|profile| profile.memory_growth > 0.0)),
        containers,
    };
    if app.unready_above.is_some()
        && pod.containers.iter().all(|container| container.readiness_probe.is_none())
    {
        field.get("unreadyAbove").warn(problem::overload_needs_probe());
    }
    if is_used {
        note_defaults(field, pod, hpa, &app);
    }
    app
}

fn read_warm_up(field: &Field<'_>) -> WarmUp {
    let default = WarmUp::default();
    if !field.section("duration cpuFactor").exists() {
        return default;
    }
    WarmUp {
        duration: field.get("duration").required("2m").time_in(ANY_TIME).unwrap_or(default.duration),
        cpu_factor: field.get("cpuFactor").number_in(1.0..=100.0).unwrap_or(default.cpu_factor),
    }
}

fn inject_sidecars(field: &Field<'_>, pod: &mut PodSpec) {
    let items = field.items();
    if items.len() > MAX_SIDECARS {
        return field.error(problem::too_many_items(field.name(), MAX_SIDECARS));
    }
    for (index, item) in items.iter().enumerate() {
        let name_field = item.section("name resources").get("name");
        let name = name_field.required("proxy").text().unwrap_or_default().to_owned();
        if pod.containers.iter().any(|container| container.name == name) {
            name_field.error(problem::duplicate_name(&name));
        }
        let resources = read_resources(&item.get("resources"));
        pod.containers.push(Container {
            name,
            origin: Origin::Injected(index),
            resources,
            ..Container::default()
        });
    }
}

fn read_profiles(field: &Field<'_>, pod: &PodSpec) -> Vec<ContainerProfile> {
    let names = pod.containers.iter().map(|container| container.name.as_str());
    let mut profiles: Vec<_> = (0..pod.containers.len()).map(ContainerProfile::default_for).collect();
    for (name, profile) in field.entries() {
        match names.clone().position(|known| known == name) {
            Some(index) => profiles[index] = read_profile(&profile, profiles[index]),
            None => profile.error(problem::unknown_container(name, hint(name, names.clone()))),
        }
    }
    profiles
}

fn read_profile(field: &Field<'_>, default: ContainerProfile) -> ContainerProfile {
    let (cpu, memory) = (field.section("cpu memory").get("cpu"), field.get("memory"));
    let startup = cpu.section("idle perRequest startup").get("startup");
    let work = startup.section("usage duration work").get("work").time_in(ANY_TIME).unwrap_or_default();
    if work > Time::ZERO && startup.get("duration").exists() {
        startup.get("duration").warn(problem::work_sets_duration());
    }
    memory.section("idle perRequest growthPerHour");
    ContainerProfile {
        cpu_idle: cpu.get("idle").amount().unwrap_or(default.cpu_idle),
        cpu_per_request: read_cpu_time(&cpu.get("perRequest")).unwrap_or(default.cpu_per_request),
        startup_cpu: startup.get("usage").amount().unwrap_or(default.startup_cpu),
        startup_duration: startup.get("duration").time_in(ANY_TIME).unwrap_or(default.startup_duration),
        startup_work: work,
        memory_idle: memory.get("idle").amount().unwrap_or(default.memory_idle),
        memory_per_request: memory.get("perRequest").amount().unwrap_or(default.memory_per_request),
        memory_growth: memory.get("growthPerHour").amount().unwrap_or(default.memory_growth),
    }
}

fn read_cpu_time(field: &Field<'_>) -> Option<f64> {
    let seconds = field.seconds()?;
    let written = field.node.and_then(Node::scalar_text).unwrap_or_default();
    if seconds < 0.0 {
        field.error(problem::too_small("perRequest", written, 0));
    } else if seconds > super::MAX_DURATION.as_seconds() {
        field.error(problem::too_large("perRequest", written, super::MAX_DURATION));
    } else if written.ends_with('m') {
        // Beside `idle: 10m`, which is millicores, this is an easy slip.
        field.warn(problem::cpu_time_in_minutes(written));
    }
    Some(seconds)
}

fn read_pod_metric(field: &Field<'_>) -> PodMetric {
    field.section("idle perRequest window");
    let default = PodMetric::default();
    PodMetric {
        idle: field.get("idle").amount().unwrap_or(default.idle),
        per_request: field.get("perRequest").amount().unwrap_or(default.per_request),
        window: field.get("window").time_in(Time::seconds(1)..=Time::hours(1)).unwrap_or(default.window),
    }
}

/// Names the defaults that the result rests on.
fn note_defaults(field: &Field<'_>, pod: &PodSpec, hpa: Option<&HpaSpec>, app: &App) {
    let assume = |message| field.sink.note(NoteKind::Assumed, message);
    for (key, value) in [("pullTime", app.pull_time), ("bootTime", app.boot_time)] {
        if !field.get(key).exists() {
            assume(problem::default_assumed(format!("app.{key}"), value));
        }
    }
    let sources = || hpa.iter().flat_map(|hpa| &hpa.metrics).map(|metric| &metric.source);
    let described = field.get("containers").entries();
    for (index, container) in pod.containers.iter().enumerate() {
        let profile = described.iter().find(|(name, _)| *name == container.name).map(|(_, profile)| profile);
        let has = |resource, key| profile.is_some_and(|profile| profile.get(resource).get(key).exists());
        let path = |rest| format!("app.containers.{}.{rest}", container.name);
        if index > 0 && profile.is_none() {
            assume(problem::container_assumed_idle(&container.name));
        }
        if index == 0 && !has("cpu", "perRequest") {
            assume(problem::default_assumed(path("cpu.perRequest"), "1ms"));
        }
        if index == 0
            && !has("memory", "idle")
            && sources().any(|source| source.resource() == Some(&Resource::Memory))
        {
            assume(problem::default_assumed(path("memory.idle"), "128Mi"));
        }
    }
    for source in sources()
        .filter(|source| matches!(source, Source::Pods(_)) && !app.pod_metrics.contains_key(source.name()))
    {
        assume(problem::pod_metric_assumed(source.name(), PodMetric::default().window));
    }
}
