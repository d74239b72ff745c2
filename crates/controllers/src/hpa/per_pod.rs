//! Proposals of Resource, ContainerResource and Pods metrics (`replica_calculator.go`).

use hpalab_model::Feature;
use hpalab_model::cluster::MissingPods;
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::{Origin, Resource};

use super::{
    Failure, Ignored, Observed, Phase, Pod, PodClass, PodRow, Proposal, Reading, Rule, Sample, Sync, Unready,
    ceil,
};

pub(super) fn propose(
    sync: &Sync<'_>,
    metric: &Metric,
    observed: &impl Observed,
    samples: &[Option<Sample>],
    rows: &mut Vec<PodRow>,
) -> Result<Proposal, Failure> {
    let mut request_failure = None;
    for (pod, &sample) in observed.pods().zip(samples) {
        let class = classify(sync, &metric.source, &pod, sample);
        let counted = match class {
            PodClass::Ready => Some(sample.map_or(0, |sample| sample.value)),
            PodClass::Ignored(Ignored::Deleting | Ignored::Failed)
                if !sync.has(Feature::IgnoredSamplesDropped) =>
            {
                sample.map(|sample| sample.value)
            }
            _ => None,
        };
        let request = request_of(sync, metric, &pod).unwrap_or_else(|failure| {
            request_failure.get_or_insert(failure);
            0
        });
        rows.push(PodRow { id: pod.id, count: pod.count, class, sample, request, counted, filled: None });
    }
    if rows.is_empty() {
        return Err(Failure::NoPods);
    }
    if rows.iter().all(|row| row.counted.is_none()) {
        return Err(Failure::NoReadySamples);
    }
    request_failure.map_or(Ok(()), Err)?;

    let current = sync.scale.spec;
    let first = average(rows, metric.target)?;
    let needs_filling = |row: &PodRow| match row.class {
        PodClass::Missing => true,
        PodClass::Unready(_) => first.ratio > 1.0,
        PodClass::Ready | PodClass::Ignored(_) => false,
    };
    if !rows.iter().any(needs_filling) {
        let pods = rows.iter().filter(|row| row.class == PodClass::Ready).map(|row| row.count).sum();
        let (replicas, rule) = match sync.tolerance.contains(first.ratio) {
            true => (current, Rule::WithinTolerance),
            false => (ceil(first.ratio * f64::from(pods)), Rule::Ratio { pods }),
        };
        return Ok(Proposal { replicas, rule, first, second: None });
    }

    for row in rows.iter_mut().filter(|row| needs_filling(row)) {
        row.filled = fill_in_value(sync, metric.target, first.ratio, row.request);
    }
    let second = average(rows, metric.target)?;
    let (replicas, rule) = apply_after_filling(sync, metric.target, &first, &second);
    Ok(Proposal { replicas, rule, first, second: Some(second) })
}

/// `groupPods`.
fn classify(sync: &Sync<'_>, source: &Source, pod: &Pod<'_>, sample: Option<Sample>) -> PodClass {
    let what_if = &sync.settings.what_if;
    if pod.deleting {
        return PodClass::Ignored(Ignored::Deleting);
    }
    if pod.phase == Phase::Failed {
        return PodClass::Ignored(Ignored::Failed);
    }
    if what_if.ignore_first.0 > 0
        && pod.start_time.is_none_or(|start| start + what_if.ignore_first > sync.now)
    {
        return PodClass::Ignored(Ignored::WhatIfYoung);
    }
    match (sample, what_if.missing_pods) {
        (None, MissingPods::Zero) => PodClass::Ready,
        (None, MissingPods::Skip) => PodClass::Ignored(Ignored::WhatIfNoSample),
        _ if pod.phase == Phase::Pending => PodClass::Unready(Unready::Pending),
        (None, MissingPods::FillIn) => PodClass::Missing,
        (Some(sample), _) if matches!(source.resource(), Some(Resource::Cpu)) => {
            unready_for_cpu(sync, pod, sample).map_or(PodClass::Ready, PodClass::Unready)
        }
        (Some(_), _) => PodClass::Ready,
    }
}

/// Why a CPU sample may still be start-up work, if it may.
fn unready_for_cpu(sync: &Sync<'_>, pod: &Pod<'_>, sample: Sample) -> Option<Unready> {
    let flags = &sync.settings.flags;
    let (Some(start), Some(ready)) = (pod.start_time, pod.ready) else {
        return Some(Unready::NoStatus);
    };
    let not_ready = ready.status == Some(false);
    if start + flags.cpu_initialization_period <= sync.now {
        (not_ready && start + flags.initial_readiness_delay > ready.last_transition)
            .then_some(Unready::NeverReady)
    } else if not_ready {
        Some(Unready::Initializing)
    } else {
        (sample.timestamp < ready.last_transition + sample.window).then_some(Unready::SampleTooEarly)
    }
}

/// `calculateRequests`, for one pod.
fn request_of(sync: &Sync<'_>, metric: &Metric, pod: &Pod<'_>) -> Result<i64, Failure> {
    let (Source::Resource { resource, container: only }, Target::Utilization(_)) =
        (&metric.source, metric.target)
    else {
        return Ok(0);
    };
    if only.is_none()
        && sync.has(Feature::PodLevelRequests)
        && let Some(request) = pod.spec.pod_level_request(resource)
    {
        return Ok(request.milli());
    }
    if sync.has(Feature::AbsentContainerFails)
        && only.as_ref().is_some_and(|name| pod.spec.containers.iter().all(|own| own.name != *name))
    {
        return Err(Failure::ContainerNotInPod { pod: pod.id });
    }
    let mut sum = 0_i64;
    for (index, container) in pod.spec.containers.iter().enumerate() {
        let overlooked =
            matches!(container.origin, Origin::NativeSidecar(_)) && !sync.has(Feature::NativeSidecars);
        if !overlooked && only.as_ref().is_none_or(|name| *name == container.name) {
            let missing = Failure::MissingRequest { pod: pod.id, container: index };
            sum = sum.saturating_add(container.resources.request(resource).ok_or(missing)?.milli());
        }
    }
    Ok(sum)
}

/// Over the pods that have a counted or a filled-in value. Integer division truncates, as upstream.
fn average(rows: &[PodRow], target: Target) -> Result<Reading, Failure> {
    let (mut sum, mut requests, mut pods) = (0_i64, 0_i64, 0);
    for row in rows {
        if let Some(value) = row.counted.or(row.filled) {
            sum = sum.wrapping_add(value.wrapping_mul(row.count.into()));
            requests = requests.wrapping_add(row.request.wrapping_mul(row.count.into()));
            pods += row.count;
        }
    }
    let value = match target {
        Target::Utilization(_) => sum.wrapping_mul(100).checked_div(requests).ok_or(Failure::ZeroRequests)?,
        _ => sum / i64::from(pods),
    };
    Ok(Reading { sum, requests, pods, value, ratio: value as f64 / target.amount() as f64 })
}

/// The value that argues most against the direction in which the measured pods point.
fn fill_in_value(sync: &Sync<'_>, target: Target, ratio: f64, request: i64) -> Option<i64> {
    match target {
        _ if ratio > 1.0 => Some(0),
        Target::Utilization(percent) if ratio < 1.0 => {
            let percent = if sync.has(Feature::FillInFollowsHighTarget) { percent.max(100) } else { 100 };
            Some(request.wrapping_mul(percent.into()) / 100)
        }
        Target::Utilization(_) => None,
        _ if ratio < 1.0 => Some(target.amount()),
        _ => (!sync.has(Feature::NoFillInAtRatioOne)).then_some(0),
    }
}

fn apply_after_filling(sync: &Sync<'_>, target: Target, first: &Reading, second: &Reading) -> (i32, Rule) {
    let current = sync.scale.spec;
    let replicas = ceil(second.ratio * f64::from(second.pods));
    let guard = match target {
        Target::Utilization(_) => Feature::UtilizationGuard,
        _ => Feature::PlainValueGuard,
    };
    let against_ratio =
        (second.ratio < 1.0 && replicas > current) || (second.ratio > 1.0 && replicas < current);
    if sync.tolerance.contains(second.ratio) {
        (current, Rule::WithinTolerance)
    } else if (first.ratio < 1.0 && second.ratio > 1.0) || (first.ratio > 1.0 && second.ratio < 1.0) {
        (current, Rule::Reversed)
    } else if against_ratio && sync.has(guard) {
        (current, Rule::Guarded { replicas })
    } else {
        (replicas, Rule::Ratio { pods: second.pods })
    }
}
