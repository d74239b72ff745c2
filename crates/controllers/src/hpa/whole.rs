//! Proposals of Object and External metrics, which have one value for the whole workload.

use hpalab_model::hpa::Target;

use super::{Failure, Observed, Phase, Proposal, Reading, Rule, Sync, ceil};

pub(super) fn propose(
    sync: &Sync<'_>,
    target: Target,
    total: Option<i64>,
    observed: &impl Observed,
) -> Result<Proposal, Failure> {
    match (target, total) {
        (Target::Utilization(_) | Target::Mismatched, _) => Err(Failure::MismatchedTarget),
        (_, None) => Err(Failure::Unavailable),
        (Target::Value(target), Some(total)) => against_value(sync, target.milli(), total, observed),
        (Target::AverageValue(target), Some(total)) => Ok(against_average(sync, target.milli(), total)),
    }
}

fn against_value(
    sync: &Sync<'_>,
    target: i64,
    total: i64,
    observed: &impl Observed,
) -> Result<Proposal, Failure> {
    let ratio = total as f64 / target as f64;
    let (replicas, rule) = if sync.scale.spec == 0 {
        (ceil(ratio), Rule::ValueOverTarget)
    } else if sync.tolerance.contains(ratio) {
        (sync.scale.spec, Rule::WithinTolerance)
    } else {
        observed.pods().next().ok_or(Failure::NoPods)?;
        let pods = observed
            .pods()
            .filter(|pod| {
                pod.phase == Phase::Running && pod.ready.is_some_and(|ready| ready.status == Some(true))
            })
            .map(|pod| pod.count)
            .sum();
        (ceil(ratio * f64::from(pods)), Rule::Ratio { pods })
    };
    Ok(Proposal {
        replicas,
        rule,
        first: Reading { sum: total, requests: 0, pods: 1, value: total, ratio },
        second: None,
    })
}

/// Upstream passes `status.replicas` as the current count here, so a rollout's surge pods can be
/// written into the spec. Clusters have that flaw, so it stays.
fn against_average(sync: &Sync<'_>, target: i64, total: i64) -> Proposal {
    let pods = sync.scale.status;
    let ratio = total as f64 / (target as f64 * f64::from(pods));
    let (replicas, rule) = match sync.tolerance.contains(ratio) {
        true => (pods, Rule::WithinToleranceOfStatus),
        false => (ceil(total as f64 / target as f64), Rule::ValueOverTarget),
    };
    let value = (total as f64 / f64::from(pods.max(1))).ceil() as i64;
    Proposal { replicas, rule, first: Reading { sum: total, requests: 0, pods, value, ratio }, second: None }
}
