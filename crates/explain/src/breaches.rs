//! When a run is on the wrong side of a goal. A goal is judged over the whole run; this shows where it was lost.

use hpalab_model::Time;
use hpalab_model::scenario::Setup;
use hpalab_model::training::{Goal, Measure};
use hpalab_sim::Trace;
use hpalab_sim::alerts::intervals;
use hpalab_sim::trace::Counts;

/// The trace's `f32` columns are off by about this share of a value.
const ROUNDING_ERROR: f64 = 1e-5;

/// The percentage of requests that do not end as lost, at each time of the trace's levels.
pub fn success(trace: &Trace) -> Vec<f32> {
    let levels = &trace.levels;
    let percent = |index: usize| {
        let served = levels.served[index];
        let dropped = trace.experience.dropped.get(index).copied().unwrap_or(levels.offered[index] - served);
        if dropped > 0.0 { 100.0 * served / (served + dropped) } else { 100.0 }
    };
    (0..levels.at.len()).map(percent).collect()
}

/// Empty for a measure that only a whole run has, such as its cost.
pub fn breaches(setup: &Setup, trace: &Trace, Goal { measure, limit }: Goal) -> Vec<(Time, Time)> {
    let end = setup.scenario.duration;
    let of_counts = |count: fn(&Counts) -> i32| {
        intervals(trace.counts.iter().map(|counts| (counts.at, f64::from(count(counts)) > limit)), end)
    };
    let above = |column: &[f32], factor: f64, limit: f64| {
        let excess =
            column.iter().map(|value| f64::from(*value) * factor - limit - ROUNDING_ERROR * limit.abs());
        intervals(crossings(&trace.levels.at, &excess.collect::<Vec<_>>()), end)
    };
    match measure {
        Measure::SuccessPercent => above(&success(trace), -1.0, -limit),
        Measure::DroppedPercent => above(&success(trace), -1.0, limit - 100.0),
        Measure::PeakBacklog => above(&trace.experience.backlog, 1.0, limit),
        Measure::PeakLatency => above(&trace.experience.latency, 1.0, limit),
        Measure::P95Latency => above(&trace.experience.percentiles[0], 1.0, limit),
        Measure::P99Latency => above(&trace.experience.percentiles[1], 1.0, limit),
        Measure::ThrottledPercent => above(&trace.experience.throttled, 100.0, limit),
        Measure::PeakReplicas => of_counts(|counts| counts.desired),
        Measure::PeakPods => of_counts(|counts| counts.total),
        _ => Vec::new(),
    }
}

/// Whether a line through these values is above zero, from its start and from each time that it crosses.
fn crossings<'a>(times: &'a [Time], values: &'a [f64]) -> impl Iterator<Item = (Time, bool)> + 'a {
    let crossing = |(at, pair): (&[Time], &[f64])| {
        let passed = || Time(((at[1] - at[0]).0 as f64 * pair[0] / (pair[0] - pair[1])) as i64);
        ((pair[0] > 0.0) != (pair[1] > 0.0)).then(|| (at[0] + passed(), pair[1] > 0.0))
    };
    let start = values.first().map(|value| (Time::ZERO, *value > 0.0));
    start.into_iter().chain(times.windows(2).zip(values.windows(2)).filter_map(crossing))
}
