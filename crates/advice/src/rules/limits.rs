//! Limits that hide load from the HPA.

use hpalab_explain::format::{self, metric_name, percent};
use hpalab_messages::advice as words;
use hpalab_model::pod::Resource;
use hpalab_model::{Quantity, Time};

use crate::amount::{MEBIBYTE, demand, rounded};
use crate::finding::Found;
use crate::remedies::{set_limit, set_utilization};
use crate::stretch::{peak_share, stretches};
use crate::subject::{Measured, Spell, Subject};
use crate::{Basis, Fix};

super::family! {
    "target-unreachable": Warning, Manifests, when_target_unreachable, unreachable;
    "cpu-throttled": Advice, Run, when_cpu_throttled, throttled;
}

/// Where a fix puts a target, as a share of what the limits allow.
const REACHABLE: f64 = 0.7;

fn unreachable(subject: &Subject<'_>) -> Vec<Found> {
    subject.measured().filter_map(|measured| out_of_reach(&measured)).collect()
}

fn out_of_reach(measured: &Measured<'_>) -> Option<Found> {
    let Measured { hpa, index, metric, resource, members, .. } = measured;
    let limit = members.iter().map(|it| it.limit(resource).map(Quantity::as_f64)).sum::<Option<f64>>()?;
    let (ceiling, target) = (measured.level(limit)?, measured.target());
    let is_slip = **resource == Resource::Memory && limit < MEBIBYTE;
    if is_slip || target <= 0.0 || (ceiling > target && !hpa.tolerance.contains(ceiling / target)) {
        return None;
    }
    let fix = if measured.is_utilization() {
        Some(set_utilization(*index, ((ceiling * REACHABLE / 5.0).round() as i32).saturating_mul(5).max(5)))
    } else {
        let lower = rounded(resource, limit * REACHABLE);
        let title = words::set_to(words::the_target(), lower);
        hpa.written_target(*index).map(|spot| Fix::new(title, [spot.set(lower.to_string())]))
    };
    let [ceiling, threshold] =
        [ceiling, target * (1.0 + hpa.tolerance.up)].map(|it| format::level(metric, it));
    let reason =
        words::target_unreachable(metric_name(&metric.source), ceiling, threshold, format::target(metric));
    Some(hpa.target(*index).blame(reason).fix(fix))
}

fn throttled(subject: &Subject<'_>) -> Option<Found> {
    let (run, cpu) = (subject.run.filter(|_| subject.supports(Basis::Scenario))?, &Resource::Cpu);
    let bounds = subject.members().filter(|it| it.profile.cpu_per_request > 0.0).filter_map(|member| {
        let limit = member.limit(cpu)?;
        Some(((limit.as_f64() - member.profile.cpu_idle) / member.profile.cpu_per_request, limit, member))
    });
    let (capacity, limit, member) = bounds.min_by(|one, other| one.0.total_cmp(&other.0))?;
    let is_bound_otherwise =
        subject.setup.scenario.app.max_requests_per_pod.is_some_and(|most| most < capacity);
    if is_bound_otherwise || !subject.describes(&member, cpu) {
        return None;
    }
    let mut short = stretches(run).filter(|stretch| stretch.drops && stretch.ready > 0).peekable();
    let first = short.peek()?.from;
    let spell = Spell { first, time: short.fold(Time::ZERO, |time, stretch| time + stretch.time) };
    let share = percent(subject.lasting_share(&spell)?);

    // An uneven load wants more than the even share shows, so the limit rises by half at least.
    let wanted = demand(&member.profile, cpu, peak_share(run)).max(limit.as_f64() * 1.5);
    let reason = words::cpu_throttled(member.name(), limit, spell.time.round_up_to(Time::seconds(1)), share);
    Some(member.limit_spot(cpu).blame(reason).at(first).fix(set_limit(&member, cpu, rounded(cpu, wanted))))
}
