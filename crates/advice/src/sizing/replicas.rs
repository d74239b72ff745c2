//! The HPA's bounds and target, for the pod as it will be.

use hpalab_experiment::limits::{self, IDLE_SHARE, TARGET_STEP, TARGETS};
use hpalab_experiment::{Change, Run};
use hpalab_explain::format::decimal;
use hpalab_messages::advice as words;
use hpalab_model::hpa::Target;
use hpalab_model::pod::Resource;
use hpalab_model::{Setting, Time};

use super::estimate::{Draft, Estimate, Facts, changed_values};
use super::{Policy, Samples, UsageSource, values};
use crate::amount::{shown, whole};
use crate::intervals::intervals;
use crate::subject::{ResourceMetric, target_level};

pub(super) fn add_min(facts: &Facts<'_>, draft: &mut Draft<'_>) {
    let (setup, setting) = (&facts.run.setup, Setting::MinReplicas);
    let Some(present) = limits::written_min(setup) else { return };
    let least = facts.policy.min_replicas();
    let min = limits::min_for(setup, least);
    let reason = match facts.policy.critical {
        _ if min > least => own_words::min_for_budget(min),
        true => words::min_critical(),
        false => words::min_ordinary(),
    };
    draft.add(match present {
        0 if !facts.policy.critical => Estimate::kept(setting, words::min_zero()),
        0 => Estimate { setting, amount: Some(min.into()), reason: own_words::ends_scale_to_zero(reason) },
        // Only real traffic can show that fewer pods are enough.
        _ if present > min && facts.subject.run.is_none() && facts.usage.source == UsageSource::Simulated => {
            Estimate::kept(setting, words::kept_made_up())
        }
        _ => Estimate { setting, amount: Some(min.into()), reason },
    });
}

pub(super) fn add_target_and_max(facts: &Facts<'_>, draft: &mut Draft<'_>) {
    if facts.subject.hpa.is_none() {
        return;
    }
    let plan = facts.cpu_target().and_then(|metric| Plan::new(facts, draft, metric));
    if let Some(plan) = &plan {
        draft.add(plan.target(facts));
    }
    let max = max(facts, draft, plan.as_ref());
    let place = draft.estimates.len() - usize::from(plan.is_some());
    draft.add(max.unwrap_or_else(|| Estimate::kept(Setting::MaxReplicas, words::kept_made_up())));
    draft.estimates[place..].rotate_right(1);
}

pub(super) fn starting_target(policy: &Policy) -> i32 {
    policy.target.clamp(*TARGETS.start(), *TARGETS.end())
}

/// Requests a second, at a percentile of the run's time.
pub(super) fn load_at(run: &Run, percentile: f64) -> f64 {
    let load = intervals(run).map(|interval| (interval.load, interval.time.as_seconds()));
    Samples::weighted(load).percentile(percentile).unwrap_or(0.0)
}

/// The CPU target, against the suggested requests.
struct Plan<'a> {
    metric: ResourceMetric<'a>,
    request: f64,
    idle: f64,
    /// Whether the usage is no guess.
    is_known: bool,
}

impl<'a> Plan<'a> {
    fn new(facts: &Facts<'_>, draft: &Draft<'_>, metric: ResourceMetric<'a>) -> Option<Self> {
        let (cpu, containers) = (&Resource::Cpu, metric.containers.iter());
        let requests = containers.clone().filter_map(|container| {
            draft
                .value(Setting::CpuRequest(container.index))
                .or(container.request(cpu).map(|request| request.as_f64()))
        });
        let request = metric.pod_level_request.map_or(requests.sum(), |request| request.as_f64());
        // Imported samples do not tell idle CPU from work.
        let idle = match facts.usage.source {
            UsageSource::Simulated => containers.map(|container| container.profile.cpu_idle).sum(),
            UsageSource::Imported => 0.0,
        };
        let is_known = facts.doubt(&metric.containers[0], cpu).is_none();
        (request > 0.0).then_some(Self { metric, request, idle, is_known })
    }

    fn cores_at(&self, target: f64) -> f64 {
        self.request * target / 100.0
    }

    fn target(&self, facts: &Facts<'_>) -> Estimate {
        let (setting, cpu, start) =
            (Setting::Target(self.metric.index), &Resource::Cpu, starting_target(facts.policy));
        if !self.is_known {
            return Estimate::kept(setting, words::kept_made_up());
        }
        let mut target = start;
        while target + TARGET_STEP <= *TARGETS.end()
            && self.idle > IDLE_SHARE * self.cores_at(target.into()) + 1e-9
        {
            target += TARGET_STEP;
        }
        let reason = match target > start {
            true => words::target_raised(start, target, shown(cpu, self.idle)),
            false => words::target_start(target, shown(cpu, self.cores_at(target.into()))),
        };
        Estimate { setting, amount: Some(target.into()), reason }
    }
}

/// `None` where the peak is a guess.
fn max(facts: &Facts<'_>, draft: &Draft<'_>, plan: Option<&Plan<'_>>) -> Option<Estimate> {
    let Facts { run, usage, policy, .. } = facts;
    let load = load_at(run, policy.peak_percentile).max(facts.peak_elsewhere);
    let by_cpu = match plan {
        Some(plan) if !plan.is_known => return None,
        Some(plan) => pods_for_cpu(facts, plan, draft.value(Setting::Target(plan.metric.index))?, load),
        None => None,
    };
    let by_capacity = run.setup.scenario.app.max_requests_per_pod.map(|most| load / most);
    // A count that has stopped by itself shows what start-up and rollouts add.
    let peak = run.trace.summary.peak_replicas;
    let by_run =
        facts.subject.run.filter(|_| peak < facts.subject.hpa.map_or(0, |hpa| hpa.spec.max_replicas));
    let of_traffic = [by_capacity, pods_for_other_metrics(facts, plan), by_run.map(|_| peak.into())];
    let needs = of_traffic.into_iter().flatten().filter(|_| facts.knows_traffic()).chain(by_cpu);
    let pods = whole(needs.reduce(f64::max)?).max(draft.value(Setting::MinReplicas)?).max(1.0);

    // Smaller pods fit on the nodes in greater number.
    let resized =
        Change::apply_all(&values::changes(&run.setup, &changed_values(&draft.estimates)), &run.setup)?;
    let max = limits::max_for(&resized, pods, policy.peak_headroom);
    let mut reason = words::max_reason(
        decimal(policy.peak_percentile, 2),
        decimal(pods, 0),
        decimal(policy.peak_headroom, 1),
    );
    if by_cpu.is_some()
        && usage.source == UsageSource::Imported
        && usage.containers[0].total_cpu == Samples::default()
    {
        reason = words::max_assumes(reason, mean_pods(run));
    }
    if limits::most_useful_replicas(&resized) == Some(max) {
        reason = words::max_useful(reason, max);
    }
    let amount = f64::from(max).max(draft.value(Setting::MinReplicas)?);
    Some(Estimate { setting: Setting::MaxReplicas, amount: Some(amount), reason })
}

fn mean_pods(run: &Run) -> f64 {
    let hours = run.setup.scenario.duration.as_seconds() / 3600.0;
    (run.trace.summary.pod_hours / hours).round().max(1.0)
}

fn pods_for_cpu(facts: &Facts<'_>, plan: &Plan<'_>, target: f64, load: f64) -> Option<f64> {
    let (usage, percentile) = (facts.usage, facts.policy.peak_percentile);
    let work = match usage.source {
        UsageSource::Simulated => {
            load * plan
                .metric
                .containers
                .iter()
                .map(|container| container.profile.cpu_per_request)
                .sum::<f64>()
        }
        UsageSource::Imported => {
            let used =
                plan.metric.containers.iter().filter_map(|container| usage.containers.get(container.index));
            let totals = used.filter_map(|used| {
                used.total_cpu
                    .percentile(percentile)
                    .or_else(|| Some(used.cpu.percentile(percentile)? * mean_pods(facts.run)))
            });
            totals.sum()
        }
    };
    Some(plan.cores_at(target) - plan.idle).filter(|room| *room > 0.0).map(|room| work / room)
}

/// The metrics that no suggestion moves ask for what they did in the run. Memory and Value targets are
/// left out, since they ask for more the more pods there are.
fn pods_for_other_metrics(facts: &Facts<'_>, plan: Option<&Plan<'_>>) -> Option<f64> {
    let (trace, metrics) = (&facts.run.trace, &facts.run.setup.hpa.as_ref()?.spec.metrics);
    let needs = metrics.iter().zip(&trace.metrics).enumerate().filter_map(|(index, (metric, columns))| {
        let is_planned = plan.is_some_and(|plan| plan.metric.index == index);
        if is_planned
            || metric.source.resource() == Some(&Resource::Memory)
            || matches!(metric.target, Target::Value(_))
        {
            return None;
        }
        let asked = trace.syncs.iter().zip(&columns.seen).map(|(sync, seen)| {
            let counts = trace.counts_at(sync.at - Time(1));
            let pods = if metric.source.is_per_pod() { counts.ready } else { sync.current };
            (f64::from(*seen) / target_level(metric) * f64::from(pods), 1.0)
        });
        Samples::weighted(asked).percentile(facts.policy.peak_percentile)
    });
    needs.reduce(f64::max)
}

mod own_words {
    hpalab_messages::catalog! {
        min_for_budget(min) = "With fewer than {min}, the PodDisruptionBudget allows no eviction." | "少于 {min} 个时，PodDisruptionBudget 不允许任何驱逐。";
        ends_scale_to_zero(reason) = "{reason} This ends scale to zero." | "{reason}这样将不再缩容到零。";
    }
}
