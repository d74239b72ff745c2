//! Memory requests and limits that fit what was measured.

use hpalab_advice::amount::rounded;
use hpalab_experiment::Change;
use hpalab_experiment::limits::{MEMORY_FLOOR, MEMORY_HEADROOM};
use hpalab_input::Manifests;
use hpalab_model::app::ContainerProfile;
use hpalab_model::pod::{Container, Origin, Resource};

use crate::findings::oom_kills;
use crate::measures::{mean, of, percentile};
use crate::replay::Replay;

/// A present request that is up to this many times the estimate stays.
const NEAR_ENOUGH: f64 = 1.15;
/// A container that was killed at its limit wanted more, and nothing tells how much.
const AFTER_KILLS: f64 = 1.5;

/// A limit is never lowered: that would save nothing.
pub(super) fn changes(replay: &Replay, manifests: &Manifests) -> Vec<Change> {
    let (setup, memory) = (&manifests.setup, &Resource::Memory);
    let mut metrics = setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics);
    // Another request would move a memory target too.
    if metrics.any(|metric| metric.source.resource() == Some(memory))
        || setup.deployment.pod.resources != Default::default()
    {
        return Vec::new();
    }
    let containers = setup.deployment.pod.containers.iter().zip(setup.profiles()).enumerate();
    let written = containers.filter(|(_, (container, _))| !matches!(container.origin, Origin::Injected(_)));
    written
        .flat_map(|(index, (container, profile))| of_container(replay, index, container, profile))
        .flatten()
        .collect()
}

/// Whether a container was killed at its limit, or uses more than it requests, and does not leak.
pub(super) fn is_short(replay: &Replay) -> bool {
    let setup = &replay.run.setup;
    setup.deployment.pod.containers.iter().zip(setup.profiles()).any(|(container, profile)| {
        profile.memory_growth == 0.0
            && (oom_kills(replay, &container.name) >= 1.0 || is_under_requested(replay, container))
    })
}

fn is_under_requested(replay: &Replay, container: &Container) -> bool {
    let request = container.resources.request(&Resource::Memory).map_or(0.0, |request| request.as_f64());
    mean(of(&replay.history.mean_memory, &container.name)).is_some_and(|usual| usual > request)
}

/// `None` for one that leaks, since no size is enough.
fn of_container(
    replay: &Replay,
    index: usize,
    container: &Container,
    profile: ContainerProfile,
) -> Option<Vec<Change>> {
    let memory = &Resource::Memory;
    let peak = percentile(of(&replay.history.peak_memory, &container.name), 100.0)
        .filter(|_| profile.memory_growth == 0.0)?;
    // Fewer pods each take more of the load, up to what the app requests.
    let app = replay.run.setup.deployment.pod.containers[0].resources.request(&Resource::Cpu);
    let when_full = profile.memory_idle
        + profile.memory_per_request * app.map_or(0.0, |request| request.as_f64() * 1000.0);
    let (request, limit) = (container.resources.request(memory), container.resources.limits.memory);
    let [request, limit] = [request, limit].map(|amount| amount.map(|amount| amount.as_f64()));
    let heap = container.heap.map_or(Some(0.0), |heap| heap.least_limit(limit))?;
    let floor = if index == 0 { MEMORY_FLOOR } else { 0.0 };
    let needed = (peak.max(when_full) * (1.0 + MEMORY_HEADROOM / 100.0)).max(heap).max(floor);

    let was_killed = oom_kills(replay, &container.name) >= 1.0;
    // A limit that is well above the peak has been raised since.
    let raised =
        limit.filter(|limit| was_killed && *limit < needed).map(|limit| (limit * AFTER_KILLS).max(needed));
    let is_too_large = request.is_some_and(|request| request > needed * NEAR_ENOUGH);
    let new_request = (is_too_large || is_under_requested(replay, container))
        .then(|| rounded(memory, needed))
        .map(|amount| match container.resources.limits.memory.filter(|_| raised.is_none()) {
            Some(limit) if limit.as_f64() < amount.as_f64() => limit,
            _ => amount,
        });
    let changes = [
        raised.map(|amount| Change::Limit(index, memory.clone(), rounded(memory, amount))),
        new_request.map(|amount| Change::Request(index, memory.clone(), amount)),
    ];
    Some(changes.into_iter().flatten().collect())
}
