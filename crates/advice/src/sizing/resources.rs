//! Each container's requests and limits.

use hpalab_experiment::limits::{IDLE_SHARE, SPARE_CAPACITY, least_cpu_limit};
use hpalab_explain::format::decimal;
use hpalab_messages::{Message, advice as words};
use hpalab_model::Setting;
use hpalab_model::pod::Resource;

use super::estimate::{Draft, Estimate, Facts};
use super::replicas::{load_at, starting_target};
use super::{ContainerUsage, UsageSource, values};
use crate::amount::{RESOURCES, demand, rounded, shown};
use crate::subject::{PodContainer, ResourceMetric};

/// A present value that is up to this many times the estimate stays.
const NEAR_ENOUGH: f64 = 1.15;

/// An amount in cores or bytes, and how it came about.
struct Need {
    amount: f64,
    reason: Message,
}

impl Need {
    fn at(usage: &ContainerUsage, resource: &Resource, percentile: f64) -> Option<Self> {
        let amount = usage.of(resource).percentile(percentile)?;
        Some(Self { amount, reason: words::at_percentile(decimal(percentile, 2), shown(resource, amount)) })
    }

    /// Below the average, a request is too small whatever the percentile says.
    fn of_request(usage: &ContainerUsage, resource: &Resource, percentile: f64) -> Option<Self> {
        let average = usage.of(resource).mean()? * (1.0 - 1e-9);
        let need = Self::at(usage, resource, percentile)?;
        Some(need.at_least(average, |reason| words::raised_to_average(reason, shown(resource, average))))
    }

    fn at_least(self, least: f64, why: impl FnOnce(Message) -> Message) -> Self {
        if self.amount < least { Self { amount: least, reason: why(self.reason) } } else { self }
    }

    fn floored(self, container: &PodContainer<'_>, resource: &Resource, floor: f64) -> Self {
        let floor = if container.index == 0 { floor } else { 0.0 };
        self.at_least(floor, |reason| words::raised_to_floor(reason, shown(resource, floor)))
    }

    fn estimate(self, setting: Setting, resource: &Resource, present: Option<f64>) -> Estimate {
        let amount = rounded(resource, self.amount).as_f64();
        match present.filter(|present| (self.amount * (1.0 - 1e-9)..=amount * NEAR_ENOUGH).contains(present))
        {
            Some(present) if present == amount => Estimate::kept(setting, self.reason),
            Some(_) => Estimate::kept(setting, words::near_enough(self.reason)),
            None => Estimate { setting, amount: Some(amount), reason: self.reason },
        }
    }
}

pub(super) fn add_all(facts: &Facts<'_>, draft: &mut Draft<'_>) {
    for (container, used) in facts.subject.containers().zip(&facts.usage.containers) {
        for resource in &RESOURCES {
            // A sidecar that the Scenario does not describe only seems to use nothing.
            let highest = used.of(resource).percentile(100.0);
            if highest.is_none() || (container.index > 0 && highest == Some(0.0)) {
                continue;
            }
            match facts.doubt(&container, resource) {
                Some(doubt) => {
                    let settings = values::pair(container.index, resource);
                    settings
                        .into_iter()
                        .for_each(|setting| draft.add(Estimate::kept(setting, doubt.clone())));
                }
                None => _ = add_pair(facts, draft, &container, used, resource),
            }
        }
    }
}

fn add_pair(
    facts: &Facts<'_>,
    draft: &mut Draft<'_>,
    container: &PodContainer<'_>,
    used: &ContainerUsage,
    resource: &Resource,
) -> Option<()> {
    let [of_request, of_limit] = values::pair(container.index, resource);
    let present = container.request(resource).map(|request| request.as_f64());
    let min = draft.value(Setting::MinReplicas).unwrap_or(1.0).max(1.0);
    let (request, limit) = match resource {
        Resource::Cpu => (cpu_request(facts, container, used, min)?, cpu_limit(facts, container, used)),
        _ => (memory_request(facts, container, used, min)?, memory_limit(facts, container, used)),
    };
    draft.add(request.estimate(of_request, resource, present));
    let request = draft.value(of_request).or(present).unwrap_or(0.0);
    // A limit within the tolerance of a memory target would keep that target out of reach.
    let beyond_target = memory_targets(facts, container)
        .filter(|_| *resource == Resource::Memory)
        .map(|metric| request * (metric.target() * (1.0 + metric.hpa.tolerance.up) + 2.0) / 100.0);
    let limit = (limit?.at_least(request, words::raised_to_request))
        .at_least(beyond_target.fold(0.0, f64::max), own_words::raised_past_target);
    draft.add(match container.limit(resource) {
        // A CPU limit saves nothing, and can only throttle.
        None if *resource == Resource::Cpu => {
            Estimate::kept(of_limit, own_words::no_cpu_limit(rounded(resource, limit.amount)))
        }
        present => limit.estimate(of_limit, resource, present.map(|limit| limit.as_f64())),
    });
    Some(())
}

fn cpu_request(
    facts: &Facts<'_>,
    container: &PodContainer<'_>,
    used: &ContainerUsage,
    min: f64,
) -> Option<Need> {
    let (cpu, policy) = (&Resource::Cpu, facts.policy);
    let is_measured =
        |metric: ResourceMetric<'_>| metric.containers.iter().any(|own| own.index == container.index);
    let need = match !used.measured_per_pod.contains(cpu) && facts.cpu_target().is_some_and(is_measured) {
        true => cpu_request_under_target(facts, container, used, min)?,
        false => Need::of_request(used, cpu, policy.cpu_request_percentile)?,
    };
    Some(need.floored(container, cpu, policy.cpu_request_floor))
}

/// The HPA holds usage at a share of the request, so a request that followed usage would shrink without end.
/// These bounds rest on the load, which no setting moves.
fn cpu_request_under_target(
    facts: &Facts<'_>,
    container: &PodContainer<'_>,
    used: &ContainerUsage,
    min: f64,
) -> Option<Need> {
    let (cpu, percentile) = (&Resource::Cpu, facts.policy.cpu_request_percentile);
    let target = f64::from(starting_target(facts.policy)) / 100.0;
    let (idle, on_fewest, at_capacity) = match facts.usage.source {
        UsageSource::Imported => (0.0, used.total_cpu.percentile(percentile)? / min, None),
        UsageSource::Simulated => {
            let at = |load: f64| demand(&container.profile, cpu, load);
            let capacity = facts.run.setup.scenario.app.max_requests_per_pod;
            (at(0.0), at(load_at(facts.run, percentile) / min), capacity.map(at))
        }
    };
    // With more, the fewest pods would idle below the target, or a pod would be full before it reached it.
    let most = (on_fewest / target).min(at_capacity.unwrap_or(f64::INFINITY));
    let for_idle = idle / (IDLE_SHARE * target);
    let least = at_capacity.map_or(0.0, |usage| usage / SPARE_CAPACITY).min(most).max(for_idle);
    let [least, most] = [least, most.max(least)].map(|amount| rounded(cpu, amount).as_f64());
    let present = container.request(cpu).map(|request| request.as_f64()).filter(|request| *request > 0.0);
    let reason = match least < most {
        true => words::set_by_target(shown(cpu, least), shown(cpu, most)),
        false => own_words::at_target(shown(cpu, on_fewest)),
    };
    Some(Need { amount: present.unwrap_or(most).clamp(least, most), reason })
}

fn cpu_limit(facts: &Facts<'_>, container: &PodContainer<'_>, used: &ContainerUsage) -> Option<Need> {
    let (cpu, percentile) = (&Resource::Cpu, facts.policy.cpu_limit_percentile);
    let Need { amount, reason } = Need::at(used, cpu, percentile)?;
    let need = match used.throttled.percentile(percentile) {
        Some(throttled) if throttled > 0.0 => Need {
            amount: amount + throttled,
            reason: words::with_throttling(decimal(percentile, 2), shown(cpu, amount), shown(cpu, throttled)),
        },
        None if container.limit(cpu).is_some() => Need { amount, reason: words::throttling_unknown(reason) },
        _ => Need { amount, reason },
    };
    let (bursts, idle) = (facts.run.setup.scenario.app.bursts, container.profile.cpu_idle);
    let in_a_burst = bursts.map_or(0.0, |bursts| idle + (need.amount - idle) * bursts.factor);
    let need = need.at_least(in_a_burst, |reason| words::raised_for_bursts(reason, shown(cpu, in_a_burst)));
    let start_up = least_cpu_limit(&facts.run.setup, container.index).unwrap_or(0.0);
    let need = need.at_least(start_up, |reason| own_words::raised_for_start_up(reason, shown(cpu, start_up)));
    Some(need.floored(container, cpu, facts.policy.cpu_limit_floor))
}

fn memory_request(
    facts: &Facts<'_>,
    container: &PodContainer<'_>,
    used: &ContainerUsage,
    min: f64,
) -> Option<Need> {
    let (memory, policy) = (&Resource::Memory, facts.policy);
    let need = Need::of_request(used, memory, policy.memory_request_percentile)?;
    // A request that usage fills would hold a memory target over its mark for ever. It must leave
    // room to step down to the minimum.
    let target = memory_targets(facts, container).map(|metric| metric.target().max(1.0)).reduce(f64::min);
    let pods = min + f64::from(facts.subject.surge(min as i32).max(1));
    let roomy = target.map_or(0.0, |target| need.amount * 100.0 / target * pods / min);
    let need = need.floored(container, memory, policy.memory_request_floor);
    Some(need.at_least(roomy, |reason| words::raised_for_target(reason, target.unwrap_or_default())))
}

/// The Utilization targets for memory that count this container.
fn memory_targets<'a>(
    facts: &Facts<'a>,
    container: &PodContainer<'_>,
) -> impl Iterator<Item = ResourceMetric<'a>> {
    let counts_it =
        |metric: &ResourceMetric<'_>| metric.containers.iter().any(|own| own.index == container.index);
    let metrics = facts.subject.resource_metrics();
    metrics.filter(move |metric| {
        *metric.resource == Resource::Memory && metric.is_utilization() && counts_it(metric)
    })
}

fn memory_limit(facts: &Facts<'_>, container: &PodContainer<'_>, used: &ContainerUsage) -> Option<Need> {
    let Need { amount, reason } = Need::at(used, &Resource::Memory, facts.policy.memory_limit_percentile)?;
    let headroom = facts.policy.memory_limit_headroom;
    let reason = if headroom > 0.0 { words::with_headroom(reason, decimal(headroom, 1)) } else { reason };
    let need = Need { amount: amount * (1.0 + headroom.max(0.0) / 100.0), reason };
    let Some(heap) = container.spec.heap else { return Some(need) };
    // A heap grows to its size sooner or later, whatever was in use when it was measured.
    let least = heap.least_limit(container.limit(&Resource::Memory).map(|limit| limit.as_f64()));
    Some(need.at_least(least?, |reason| own_words::raised_for_heap(reason, heap.setting())))
}

mod own_words {
    hpalab_messages::catalog! {
        no_cpu_limit(least) = "With no limit, the container can use spare CPU and is never throttled. If you must have one, make it {least} or more."
            | "不设限制时，容器可以使用空闲的 CPU，也不会被限流。如果必须设置，请不低于 {least}。";
        raised_for_heap(reason, setting) = "{reason} It is raised to hold the heap that `{setting}` allows." | "{reason}为容纳 `{setting}` 允许的堆，已将其调高。";
        raised_for_start_up(reason, least) = "{reason} It is raised to {least}, since less would slow start-up down." | "{reason}已调高到 {least}，因为再低会拖慢启动。";
        raised_past_target(reason) = "{reason} It is raised so that usage can pass the memory target." | "{reason}为使用量能够超过内存目标，已将其调高。";
        at_target(usage) = "At the minimum replica count, each pod uses {usage} under the usual load. The request keeps that at or below the target."
            | "副本数最少时，常见负载下每个 Pod 使用 {usage}。这个请求值使它不超过目标。";
    }
}
