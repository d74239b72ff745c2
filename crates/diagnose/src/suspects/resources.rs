//! Requests, limits, and what the containers use with no load.

use hpalab_messages::diagnose as words;
use hpalab_messages::vpa;
use hpalab_model::app::ContainerProfile;
use hpalab_model::hpa::{Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::vpa::UpdateMode;
use hpalab_yaml::Change;

use super::case::{set, some};
use super::{Breadth, Case, Suspect};

const MEBIBYTE: f64 = 1024.0 * 1024.0;
/// A limit is a ceiling if it lets the HPA see no more than this multiple of its target.
const CLOSE_ABOVE_TARGET: f64 = 1.35;

pub fn cpu_limit(case: &Case<'_>) -> Option<Suspect> {
    let (pod, profiles) = (&case.setup.deployment.pod, &case.setup.scenario.app.containers);
    let limited: Vec<(usize, f64)> = (pod.containers.iter().zip(profiles).enumerate())
        .filter(|(_, (_, profile))| profile.cpu_per_request > 0.0)
        .filter_map(|(index, (container, _))| Some((index, container.resources.limits.cpu?.as_f64())))
        .collect();
    // The one that serves the fewest requests a second.
    let served = |(index, limit): &(usize, f64)| {
        (limit - profiles[*index].cpu_idle) / profiles[*index].cpu_per_request
    };
    let (tightest, limit) = *limited.iter().min_by(|one, other| served(one).total_cmp(&served(other)))?;
    let rate = served(&(tightest, limit));
    let most_used: f64 =
        profiles.iter().map(|profile| profile.cpu_idle + profile.cpu_per_request * rate).sum();
    let is_ceiling = cpu_targets(case).any(|target| most_used <= target * CLOSE_ABOVE_TARGET);

    let doubled = |limit: f64| quantity(&Resource::Cpu, limit * 2.0);
    let mut changes = Vec::new();
    for (index, limit) in limited {
        let resources = case.container(index).key("resources");
        // A missing request is the limit, and must not rise with it.
        let request = pod.containers[index].resources.request(&Resource::Cpu)?.to_string();
        changes.extend([
            set(resources.keys("requests.cpu"), request),
            set(resources.keys("limits.cpu"), doubled(limit)),
        ]);
    }
    let name = words::cpu_limit(quantity(&Resource::Cpu, limit));
    let suspect = Suspect::changed("cpu-limit", name, words::with_limit(doubled(limit)), changes);
    Some(suspect.with_breadth(if is_ceiling { Breadth::Ceiling } else { Breadth::Broad }))
}

/// A sidecar that requests more than it uses lowers the utilization of the whole pod.
pub fn sidecar_dilution(case: &Case<'_>) -> Option<Suspect> {
    let containers = &case.setup.deployment.pod.containers;
    let (index, resource, request, fitting) = pod_utilizations(case).find_map(|(resource, _)| {
        let sidecars = (1..containers.len()).filter_map(|index| {
            let request = containers[index].resources.request(resource)?.as_f64();
            Some((index, resource, request, request_like_the_app(case, index, resource)))
        });
        let diluting = sidecars.filter(|(.., request, fitting)| *fitting < request * 0.7);
        diluting.max_by(|one, other| (one.2 - one.3).total_cmp(&(other.2 - other.3)))
    })?;
    let changes = (1..containers.len()).filter_map(|sidecar| {
        let fitting = request_like_the_app(case, sidecar, resource);
        (fitting < containers[sidecar].resources.request(resource)?.as_f64())
            .then(|| set_request(case, sidecar, resource, fitting))
    });
    let name = words::sidecar_request(&containers[index].name, quantity(resource, request));
    let removal = if containers.len() > 2 {
        words::with_fitting_requests()
    } else {
        words::with_request(quantity(resource, fitting))
    };
    Some(Suspect::changed("sidecar-dilution", name, removal, changes.collect()).with_breadth(Breadth::Narrow))
}

/// The app uses more than it requests with the pods that it starts with, or with all that the HPA adds.
pub fn small_request(case: &Case<'_>) -> Option<Suspect> {
    let app = case.setup.deployment.pod.containers.first()?;
    let mut metrics = case.spec()?.metrics.iter().zip(&case.trace.metrics);
    let (resource, times) = metrics.find_map(|(metric, columns)| {
        let Target::Utilization(target) = metric.target else { return None };
        let percent = f64::from(columns.actual.first()?.max(*columns.actual.last()?));
        Some((metric.source.resource()?, (percent / f64::from(target)).ceil())).filter(|_| percent > 100.0)
    })?;
    let request = app.resources.request(resource)?.as_f64();
    let larger = (request * times.max(2.0))
        .min(app.resources.limits.get(resource).map_or(f64::MAX, |limit| limit.as_f64()));
    let (name, removal) = (
        words::request_of(resource.name(), quantity(resource, request)),
        words::with_request(quantity(resource, larger)),
    );
    (larger > request).then(|| {
        Suspect::changed("small-request", name, removal, vec![set_request(case, 0, resource, larger)])
    })
}

/// More pods do not lower what each uses with no load.
pub fn idle_usage(case: &Case<'_>) -> Option<Suspect> {
    let (pod, profiles) = (&case.setup.deployment.pod, &case.setup.scenario.app.containers);
    let (resource, idle, target) = case.spec()?.metrics.iter().find_map(|metric| {
        let resource = metric.source.resource()?;
        let idle: f64 = profiles.iter().map(|profile| usage(profile, resource).0).sum();
        let target = target_amount(metric.target, hpalab_experiment::pod_request(pod, resource));
        (idle > target / 2.0 && target > 0.0).then_some((resource, idle, target))
    })?;
    let factor = target / 4.0 / idle;
    let changes = profiles.iter().enumerate().filter(|(_, profile)| usage(profile, resource).0 > 0.0).map(
        |(index, profile)| {
            let place = case.usage(index).key(resource.name().to_owned()).key("idle");
            set(place, quantity(resource, usage(profile, resource).0 * factor))
        },
    );
    let (name, removal) = (
        words::idle_usage(resource.name(), quantity(resource, idle)),
        words::with_idle_usage(quantity(resource, idle * factor)),
    );
    Some(Suspect::changed("idle-usage", name, removal, changes.collect()))
}

pub fn memory_leak(case: &Case<'_>) -> Option<Suspect> {
    let growing = case
        .setup
        .scenario
        .app
        .containers
        .iter()
        .enumerate()
        .filter(|(_, profile)| profile.memory_growth > 0.0);
    let mut changes = some(growing.map(|(index, _)| set(case.usage(index).keys("memory.growthPerHour"), 0)))?;
    // Its default depends on the growth.
    changes.push(set(case.scenario("app.oomKill"), case.setup.scenario.app.oom_kill));
    Some(Suspect::removed("memory-leak", words::memory_leak(), changes).with_breadth(Breadth::Narrow))
}

pub fn memory_limit(case: &Case<'_>) -> Option<Suspect> {
    let index = case.trace.log.iter().find_map(|(_, entry)| match entry {
        hpalab_sim::trace::Entry::OomKilled { container, .. } => Some(*container),
        _ => None,
    })?;
    let (resources, memory) = (case.setup.deployment.pod.containers.get(index)?.resources, &Resource::Memory);
    let limit = resources.limits.memory?.as_f64();
    let raised = quantity(memory, limit * 4.0);
    let changes = vec![
        set_request(case, index, memory, resources.request(memory)?.as_f64()),
        set(case.container(index).keys("resources.limits.memory"), raised.as_str()),
    ];
    Some(Suspect::changed(
        "memory-limit",
        words::memory_limit(quantity(memory, limit)),
        words::with_limit(raised),
        changes,
    ))
}

/// What a container uses while the app uses its whole request. An app without one gets a request that it fills
/// at the most that a pod serves, or else half at the start of the run.
pub fn request_like_the_app(case: &Case<'_>, index: usize, resource: &Resource) -> f64 {
    let (app, setup) = (&case.setup.scenario.app, case.setup);
    let [(app_idle, app_per_request), (idle, per_request)] =
        [0, index].map(|index| usage(&app.containers[index], resource));
    let at_start = f64::from(case.trace.levels.offered.first().copied().unwrap_or(0.0))
        / f64::from(setup.initial_replicas().max(1));
    let rate = match setup.deployment.pod.containers[0].resources.request(resource) {
        Some(request) if app_per_request > 0.0 => (request.as_f64() - app_idle).max(0.0) / app_per_request,
        _ => app.max_requests_per_pod.unwrap_or((at_start * 2.0).max(100.0)),
    };
    idle + per_request * rate
}

/// In whole millicores or mebibytes, and never 0.
pub fn quantity(resource: &Resource, amount: f64) -> String {
    let (count, unit) =
        if *resource == Resource::Cpu { (amount * 1e3, "m") } else { (amount / MEBIBYTE, "Mi") };
    format!("{}{unit}", count.round().max(1.0))
}

fn set_request(case: &Case<'_>, index: usize, resource: &Resource, amount: f64) -> Change {
    set(
        case.container(index).keys("resources.requests").key(resource.name().to_owned()),
        quantity(resource, amount),
    )
}

/// With no load, and for each request a second.
fn usage(profile: &ContainerProfile, resource: &Resource) -> (f64, f64) {
    match resource {
        Resource::Cpu => (profile.cpu_idle, profile.cpu_per_request),
        _ => (profile.memory_idle, profile.memory_per_request),
    }
}

fn pod_utilizations<'a>(case: &Case<'a>) -> impl Iterator<Item = (&'a Resource, i32)> {
    case.spec().into_iter().flat_map(|spec| &spec.metrics).filter_map(|metric| {
        match (&metric.source, metric.target) {
            (Source::Resource { resource, container: None }, Target::Utilization(percent)) => {
                Some((resource, percent))
            }
            _ => None,
        }
    })
}

/// In cores for one pod.
fn cpu_targets(case: &Case<'_>) -> impl Iterator<Item = f64> {
    let pod = &case.setup.deployment.pod;
    case.spec().into_iter().flat_map(|spec| &spec.metrics).filter_map(|metric| {
        let Source::Resource { resource: resource @ Resource::Cpu, container } = &metric.source else {
            return None;
        };
        let request = match container {
            Some(name) => {
                pod.containers.iter().find(|own| own.name == *name)?.resources.request(resource)?.as_f64()
            }
            None => hpalab_experiment::pod_request(pod, resource),
        };
        Some(target_amount(metric.target, request))
    })
}

fn target_amount(target: Target, request: f64) -> f64 {
    match target {
        Target::Utilization(percent) => request * f64::from(percent) / 100.0,
        _ => target.amount() as f64 / 1000.0,
    }
}

pub fn vpa(case: &Case<'_>) -> Option<Suspect> {
    let vpa = case.setup.vpa.as_ref().filter(|vpa| vpa.mode != UpdateMode::Off)?;
    let mode =
        case.manifests.inventory.objects()[case.manifests.vpa()?].place.keys("spec.updatePolicy.updateMode");
    Some(Suspect::changed("vpa", vpa::suspect(&vpa.name), vpa::with_mode_off(), vec![set(mode, "Off")]))
}
