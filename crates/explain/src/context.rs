//! Words for what the objects around the HPA, and the kubelet's probes, did to a run.

use hpalab_controllers::admission::{self, Refusal};
use hpalab_controllers::hpa::ScalingActive;
use hpalab_messages::{Message, context as words, paste, pasted};
use hpalab_model::context::{SharedPods, TargetFault};
use hpalab_model::hpa::ObjectReference;
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;
use hpalab_sim::trace::Entry;

/// Why the HPA could not act at all, as Kubernetes itself reports it.
pub fn blocked(setup: &Setup, trace: &Trace) -> Option<Message> {
    let is_off =
        trace.syncs.iter().all(|sync| sync.conditions.scaling_active == Some(ScalingActive::ScalingDisabled));
    target_fault(setup)
        .or_else(|| zero_replicas(setup).filter(|_| is_off))
        .or_else(|| ambiguous_selector(setup))
}

pub fn target_fault(setup: &Setup) -> Option<Message> {
    let (fault, ObjectReference { api_version, kind, name }) =
        (setup.context.target_fault?, &setup.hpa.as_ref()?.target);
    let cause = match fault {
        TargetFault::NoScale => words::no_scale(kind),
        TargetFault::UnknownKind if api_version.is_empty() => words::no_api_version(kind),
        TargetFault::UnknownKind => words::unknown_kind(kind, api_version),
        TargetFault::BadApiVersion => words::bad_api_version(api_version),
        TargetFault::NotFound => words::not_found(kind, name, api_version),
    };
    let remedy = match (fault, ObjectReference::scalable_kind(kind)) {
        (TargetFault::NoScale, _) => words::aim_at_workload(),
        (TargetFault::NotFound, _) | (_, None) => words::match_reference(),
        (_, Some((api_version, kind))) => words::write_reference(api_version, kind),
    };
    let has_worked = !setup.pasted.levels.is_empty() && !setup.pasted.is_failing();
    let of_status = has_worked.then(pasted::status_is_of_older);
    Some(of_status.into_iter().fold(words::blocked("FailedGetScale", cause, remedy), paste::then))
}

pub fn ambiguous_selector(setup: &Setup) -> Option<Message> {
    let cause = shares_pods(&setup.shared_pods()?);
    let has_same_target = setup.context.other_hpas.iter().any(|other| other.spec.is_some());
    let remedy = if has_same_target { words::keep_one_hpa() } else { words::separate_selectors() };
    Some(words::blocked("AmbiguousSelector", cause, remedy))
}

pub(crate) fn shares_pods(shared: &SharedPods) -> Message {
    words::shares_pods(shared.other_hpas.len(), shared.other_hpas.join("`, `"))
}

/// Where the workload starts at a 0 that the HPA will not leave.
pub fn zero_replicas(setup: &Setup) -> Option<Message> {
    let name = &setup.deployment.name;
    let (cause, remedy) = match setup.context.other_pods.as_ref().filter(|others| others.kind == "Rollout") {
        Some(rollout) => {
            (words::aimed_at_lender(name, &rollout.name, rollout.count), words::aim_at_rollout())
        }
        None => (words::at_zero(name), words::raise_replicas()),
    };
    setup.starts_disabled().then(|| words::blocked("ScalingDisabled", cause, remedy))
}

/// Where another HPA changed the count.
pub fn fought(setup: &Setup, trace: &Trace) -> Option<Message> {
    let changes = trace.log.iter().filter_map(|(_, entry)| match entry {
        Entry::OtherHpaScaled { hpa, .. } => Some(*hpa),
        _ => None,
    });
    let first = changes.clone().next()?;
    Some(words::fights(&setup.context.other_hpas[first].name, changes.filter(|hpa| *hpa == first).count()))
}

/// Where the API server refused pods.
pub fn refused(setup: &Setup, trace: &Trace) -> Option<Message> {
    let ((at, _), cause, wanted) = (trace.first_refusal()?, pod_limit(setup)?, trace.summary.peak_replicas);
    let others = setup.context.other_pods.as_ref().map_or(0, |others| others.count);
    Some(match admission::most_pods(setup) < Some(wanted.saturating_add(others)) {
        true => words::refused_from(cause, at.clock(), wanted),
        false => words::surge_refused_from(cause, at.clock()),
    })
}

/// How many pods a quota admits, or why a quota or a LimitRange admits none.
pub fn pod_limit(setup: &Setup) -> Option<Message> {
    let (context, pods) = (&setup.context, admission::most_pods(setup)?);
    let refusal = admission::refusal(setup, pods)?;
    Some(match &refusal {
        Refusal::RequestOverDefaultLimit { container, resource, request, limit, .. } => {
            words::default_limit_too_low(container, resource.name(), request, limit)
        }
        Refusal::OutOfRange { limit_range, violations } => {
            words::limit_range_refuses(&context.limit_ranges[*limit_range].name, violations.first()?)
        }
        Refusal::Unspecified { quota, missing } => {
            let (entry, containers) = missing.first()?;
            words::quota_demands(&context.quotas[*quota].name, entry, containers.first()?)
        }
        Refusal::Exceeded { quota, excesses } => {
            let (name, excess) = (&context.quotas[*quota].name, excesses.first()?);
            let (entry, hard, each) = (&excess.name, excess.hard, excess.requested);
            match excess.used_by_others {
                others if others.milli() == 0 => words::quota_admits(name, pods, entry, hard, each),
                others => words::quota_admits_beside(name, pods, entry, hard, others, each),
            }
        }
    })
}

/// Where a probe gives up before the boot ends.
pub fn probe_gives_up(setup: &Setup) -> Option<Message> {
    let kill = setup.probe_kill()?;
    let container = &setup.deployment.pod.containers[kill.container].name;
    Some(words::probe_gives_up(kill.field, container, kill.after, setup.boot_time()))
}

/// Where that restarted any container.
pub fn probe_kills(setup: &Setup, trace: &Trace) -> Option<Message> {
    let kills = Some(trace.probe_kills()).filter(|kills| *kills > 0)?;
    Some(words::probe_kills(probe_gives_up(setup)?, kills))
}
