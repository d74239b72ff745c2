//! A run against its goals, and edits of the goals.

pub mod check;
mod edit;

pub use edit::{parse_limit, set, unit, written};
use hpalab_experiment::Run;
use hpalab_explain::format;
use hpalab_explain::search::peak;
use hpalab_messages::{Message, cluster_parts, lesson as words, report, why};
use hpalab_model::Time;
pub use hpalab_model::training::{Goal, Measure};
use hpalab_sim::Trace;
use hpalab_sim::alerts::intervals;
use hpalab_sim::trace::Levels;

/// Sums of floats miss an exact limit by about this much.
const DUST: f64 = 1e-9;
/// The same for the trace's `f32` columns, as a share of the value.
const COLUMN_DUST: f32 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct GoalResult {
    pub measure: Measure,
    /// Its key under `goals`.
    pub name: &'static str,
    pub label: Message,
    pub limit: f64,
    /// As [`measure`] gives it.
    pub value: Option<f64>,
    pub met: bool,
    pub shown_limit: String,
    pub shown_value: Message,
}

impl GoalResult {
    pub fn of(goal: Goal, run: &Run) -> Self {
        let Goal { measure: of, limit } = goal;
        let value = measure(of, run);
        let is_within =
            |value: f64| if of.is_floor() { value >= limit - DUST } else { value <= limit + DUST };
        let met = value.is_some_and(is_within);
        // Rounding must not put a figure on the wrong side of its limit.
        let is_faithful = |value: f64| {
            let rounded = rounded(of, value).trim_end_matches('%').parse::<f64>();
            rounded.map_or(true, |rounded| is_within(rounded) == met)
        };
        let shown_value = match value {
            Some(value) if !is_faithful(value) => why::verbatim(exact(of, value)),
            _ => show(of, value),
        };
        Self {
            measure: of,
            name: of.name(),
            label: label(of),
            limit,
            value,
            met,
            shown_limit: exact(of, limit),
            shown_value,
        }
    }

    pub fn sentence(&self) -> Message {
        let (label, value) = (self.label.clone(), self.shown_value.clone());
        match (self.measure.is_floor(), self.met) {
            (false, true) => words::goal_met(label, value, &self.shown_limit),
            (false, false) => words::goal_missed(label, value, &self.shown_limit),
            (true, true) => cluster_parts::floor_met(label, value, &self.shown_limit),
            (true, false) => cluster_parts::floor_missed(label, value, &self.shown_limit),
        }
    }
}

/// The scenario's own goals. One that cannot be judged is not met.
pub fn evaluate(run: &Run) -> Vec<GoalResult> {
    run.setup.scenario.training.goals.iter().map(|goal| GoalResult::of(*goal, run)).collect()
}

/// `None` where the run cannot tell, as where nothing bounds a pod's capacity. A run that ends while dropping takes an infinite time to recover.
pub fn measure(measure: Measure, run: &Run) -> Option<f64> {
    let (setup, trace, summary) = (&run.setup, &run.trace, run.trace.summary);
    if measure.needs_capacity() && (setup.scenario.table.is_some() || !setup.can_drop_requests()) {
        return None;
    }
    Some(match measure {
        Measure::DroppedPercent => trace.worst_dropped_percent(),
        Measure::TimeToRecover => longest_shortfall(&trace.levels).max(longest_failure(trace)),
        Measure::PeakReplicas => summary.peak_replicas.into(),
        Measure::PeakPods => summary.peak_pods.into(),
        Measure::FinalReplicas => run.trace.changes.last()?.replicas.into(),
        Measure::PodHours => summary.pod_hours,
        Measure::ScaleEvents => summary.scale_events as f64,
        Measure::SuccessPercent => 100.0 - trace.worst_dropped_percent(),
        Measure::PeakBacklog => peak(trace, &trace.experience.backlog)?.1,
        Measure::PeakLatency => peak(trace, &trace.experience.latency)?.1,
        Measure::P95Latency => trace.experience.percentiles_of_run?[0],
        Measure::P99Latency => trace.experience.percentiles_of_run?[1],
        Measure::ThrottledPercent => trace.throttled_share()? * 100.0,
        Measure::OomKills => setup.scenario.app.oom_kill.then(|| trace.oom_kills())?.into(),
        Measure::Cost => trace.bill(),
    })
}

/// In a System, how long on end a service failed its users.
fn longest_failure(trace: &Trace) -> f64 {
    let entries =
        trace.system.iter().flat_map(|system| &system.services).filter(|service| service.users_offered > 0.0);
    let failures = entries.flat_map(|service| {
        intervals(service.failing.0.iter().map(|(at, share)| (*at, *share > COLUMN_DUST)), Time::NEVER)
    });
    failures
        .map(|(from, until)| if until == Time::NEVER { f64::INFINITY } else { (until - from).as_seconds() })
        .fold(0.0, f64::max)
}

fn longest_shortfall(levels: &Levels) -> f64 {
    let is_short = |index: usize| levels.served[index] < levels.offered[index] * (1.0 - COLUMN_DUST);
    // Between a point that is served and one that is not: where the load meets capacity, or else `or`.
    let edge = |index: usize, or: usize| {
        let [before, after] =
            [index - 1, index].map(|point| f64::from(levels.offered[point] - levels.capacity[point]));
        let [from, until] = [index - 1, index].map(|point| levels.at[point].as_seconds());
        match before * after < 0.0 && (before - after).is_finite() {
            true => from + (until - from) * before / (before - after),
            false => levels.at[or].as_seconds(),
        }
    };
    let (mut longest, mut since) = (0.0_f64, None);
    for index in 0..levels.at.len() {
        match (since, is_short(index)) {
            (None, true) => since = Some(if index == 0 { 0.0 } else { edge(index, index - 1) }),
            (Some(start), false) => (longest, since) = (longest.max(edge(index, index) - start), None),
            _ => {}
        }
    }
    if since.is_some() { f64::INFINITY } else { Time::from_seconds(longest).as_seconds() }
}

pub fn label(measure: Measure) -> Message {
    match measure {
        Measure::DroppedPercent => report::dropped(),
        Measure::TimeToRecover => words::time_to_recover(),
        Measure::PeakReplicas => report::peak_replicas(),
        Measure::PeakPods => report::peak_pods(),
        Measure::FinalReplicas => words::final_replicas(),
        Measure::PodHours => report::pod_hours(),
        Measure::ScaleEvents => report::scale_events(),
        Measure::SuccessPercent => cluster_parts::success(),
        Measure::PeakBacklog => cluster_parts::peak_backlog(),
        Measure::PeakLatency => cluster_parts::peak_latency(),
        Measure::P95Latency => cluster_parts::percentile_latency(95),
        Measure::P99Latency => cluster_parts::percentile_latency(99),
        Measure::ThrottledPercent => cluster_parts::throttled(),
        Measure::OomKills => cluster_parts::oom_kills(),
        Measure::Cost => cluster_parts::cost(),
    }
}

/// A value of [`measure`], for people.
pub fn show(measure: Measure, value: Option<f64>) -> Message {
    match value {
        None => report::not_estimated(),
        Some(f64::INFINITY) => words::never_recovers(),
        Some(value) => why::verbatim(rounded(measure, value)),
    }
}

fn rounded(measure: Measure, value: f64) -> String {
    match measure {
        Measure::DroppedPercent | Measure::ThrottledPercent => format::percent(value),
        Measure::SuccessPercent => format::decimal((value * 100.0 + DUST).floor() / 100.0, 2) + "%",
        _ if measure.is_latency() => format::seconds(value),
        Measure::TimeToRecover => Time::from_seconds(value.ceil()).to_string(),
        _ => format::brief(value),
    }
}

fn exact(measure: Measure, value: f64) -> String {
    match measure {
        _ if measure.is_percent() => format::decimal(value, 6) + "%",
        _ if measure.is_latency() && value < 1.0 => format::decimal(value * 1000.0, 3) + "ms",
        _ if measure.is_time() => Time::from_seconds(value).to_string(),
        _ => format::decimal(value, 6),
    }
}
