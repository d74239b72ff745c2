//! Memory targets. Idle memory does not spread over more pods, as the HPA's formula takes it to.

use hpalab_explain::format;
use hpalab_messages::advice as words;
use hpalab_model::Feature;
use hpalab_model::pod::Resource;

use crate::Fix;
use crate::amount::{MEBIBYTE, rounded};
use crate::finding::Found;
use crate::remedies::{remove_metric, remove_surge, set_request};
use crate::stretch::rise_in_rollout;
use crate::subject::{Measured, Subject};

super::family! {
    "surge-trips-memory-target": Advice, Scenario, when_surge_trips_memory_target, tripped_by_surge;
    "memory-never-scales-down": Advice, Scenario, when_memory_never_scales_down, never_down;
}

/// Each memory metric, with an idle pod's level.
fn idle_levels<'a>(subject: &Subject<'a>) -> impl Iterator<Item = (Measured<'a>, f64)> {
    subject.measured().filter(|it| *it.resource == Resource::Memory).filter_map(|measured| {
        let members = measured.members.iter();
        let idle = members.clone().map(|it| it.capped(measured.resource, it.profile.memory_idle)).sum();
        let basis = if measured.is_utilization() { measured.request()? } else { measured.target() };
        let is_known = basis >= MEBIBYTE && subject.describes(&measured.members[0], measured.resource);
        let level = measured.level(idle).filter(|_| is_known && measured.target() > 0.0)?;
        Some((measured, level))
    })
}

fn tripped_by_surge(subject: &Subject<'_>) -> Vec<Found> {
    let found = idle_levels(subject).filter_map(|(measured, idle)| {
        let Measured { hpa, index, metric, .. } = measured;
        let resting = [hpa.spec.min_replicas, subject.setup.initial_replicas().max(hpa.spec.min_replicas)];
        let (replicas, pods, asked) = resting.into_iter().find_map(|replicas| {
            let pods = replicas.saturating_add(subject.surge(replicas));
            let asked =
                asked_in_rollout(subject, &measured, idle, replicas, pods)?.min(hpa.spec.max_replicas);
            (asked > replicas).then_some((replicas, pods, asked))
        })?;
        let (idle, target) = (format::level(metric, idle), format::target(metric));
        let reason = words::surge_trips_memory_target(idle, target, replicas, pods, asked);
        // Without the guard, a surge trips the other metrics too.
        let removal = remove_metric(hpa, index).filter(|_| subject.has(Feature::UtilizationGuard));
        let fix = removal.or_else(|| remove_surge(subject));
        Some(hpa.target(index).blame(reason).at(subject.run.and_then(rise_in_rollout)).fix(fix))
    });
    found.collect()
}

/// What a level under the target asks for, when it is multiplied by `pods` and not by `replicas`.
fn asked_in_rollout(
    subject: &Subject<'_>,
    measured: &Measured<'_>,
    idle: f64,
    replicas: i32,
    pods: i32,
) -> Option<i32> {
    // Before the guard, a pod with no sample yet counted as its whole request, and could raise the count.
    let is_unguarded = measured.is_utilization() && !subject.has(Feature::UtilizationGuard);
    let filled = (idle * f64::from(replicas) + 100.0 * f64::from(pods - replicas)) / f64::from(pods);
    let ratios =
        [idle].into_iter().chain(is_unguarded.then_some(filled.floor())).map(|it| it / measured.target());
    let acted_on = ratios.filter(|ratio| *ratio < 1.0 && !measured.hpa.tolerance.contains(*ratio));
    acted_on.map(|ratio| (ratio * f64::from(pods)).ceil() as i32).max()
}

fn never_down(subject: &Subject<'_>) -> Vec<Found> {
    let found = idle_levels(subject).filter_map(|(measured, idle)| {
        let Measured { hpa, index, metric, .. } = measured;
        let (ratio, min) = (idle / measured.target(), hpa.spec.min_replicas);
        let floor = min.checked_add(1).filter(|floor| min > 0 && *floor <= hpa.spec.max_replicas)?;
        let is_stuck = hpa.tolerance.contains(ratio) || (ratio * f64::from(floor)).ceil() > f64::from(min);
        is_stuck.then(|| {
            let fix = remove_metric(hpa, index).or_else(|| make_room(&measured, ratio));
            let reason = words::memory_never_scales_down(
                format::level(metric, idle),
                format::target(metric),
                floor,
                min,
            );
            hpa.target(index).blame(reason).fix(fix)
        })
    });
    found.collect()
}

/// Brings the idle ratio to one that returns even from 2 pods to 1.
fn make_room(measured: &Measured<'_>, ratio: f64) -> Option<Fix> {
    const RETURNS: f64 = 0.45;
    let (member, memory) = (&measured.members[0], measured.resource);
    if !measured.is_utilization() {
        let target = rounded(memory, measured.target() * ratio / RETURNS);
        let change = measured.hpa.written_target(measured.index)?.set(target.to_string());
        return Some(Fix::new(words::set_to(words::the_target(), target), [change]));
    }
    let more = measured.request().filter(|_| measured.pod_level_request.is_none())? * (ratio / RETURNS - 1.0);
    Some(set_request(member, memory, rounded(memory, member.request(memory)?.as_f64() + more)))
}
