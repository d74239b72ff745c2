//! What is wrong with a run, as facts of its trace. The verdict states them, and a diagnosis asks why.

use hpalab_controllers::hpa::{Limit, ScalingActive};
use hpalab_model::Time;
use hpalab_model::event::Action;
use hpalab_model::hpa::{HpaSpec, Source};
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;
use hpalab_sim::trace::{Change, Entry};
use hpalab_sim::{Trace, level_of};

use crate::scalers::Interval;
use crate::search::{first_logged, peak};

/// A smaller percentage rounds to nothing.
pub(crate) const LEAST_DROPPED: f64 = 0.005;
/// In seconds, for a queue's oldest message.
const LONG_WAIT: f64 = 30.0;
/// A load that has risen by less than this factor does not explain a scale-up.
const FLAT_LOAD: f32 = 1.05;
/// How long after a rollout its pods may still be starting up.
const AFTERMATH: Time = Time::minutes(3);
pub const REVERSALS_OF_FLAPPING: usize = 3;
/// A change that undoes the last one within this time is a reversal.
pub const QUICK_REVERSAL: Time = Time::minutes(3);
/// Multiples of a target that are well outside the default tolerance.
const WELL_ABOVE: f64 = 1.2;
const WELL_BELOW: f64 = 0.8;
/// Longer than new pods usually take, and than the default scale-down window.
const LONG_ABOVE: Time = Time::minutes(3);
const LONG_BELOW: Time = Time::minutes(7);

/// The percentage of requests. In a System, of those of its users.
pub fn dropped(trace: &Trace) -> Option<f64> {
    Some(trace.users_dropped_percent()).filter(|share| *share >= LEAST_DROPPED)
}

/// The seconds that a queue's oldest message waited.
pub fn long_wait(trace: &Trace) -> Option<f64> {
    peak(trace, &trace.experience.backlog)?;
    peak(trace, &trace.experience.latency).map(|(_, wait)| wait).filter(|wait| *wait >= LONG_WAIT)
}

/// The first metric that stopped a sync, and how many syncs were stopped.
pub fn failing_metric<'a>(setup: &'a Setup, trace: &Trace) -> Option<(&'a Source, usize)> {
    let failures = trace.syncs.iter().filter_map(|sync| match sync.conditions.scaling_active {
        Some(ScalingActive::Failed(failed)) => Some(failed.index),
        _ => None,
    });
    let (metric, count) = (failures.clone().min()?, failures.count());
    Some((&setup.hpa.as_ref()?.spec.metrics.get(metric)?.source, count))
        .filter(|_| count * 5 >= trace.syncs.len())
}

/// When a rollout's deadline passed.
pub fn stalled_rollout(trace: &Trace) -> Option<Time> {
    first_logged(trace, |entry| matches!(entry, Entry::RolloutStalled { .. }))
}

/// The maximum, and in how many syncs the HPA wanted more.
pub fn at_max(trace: &Trace) -> Option<(i32, usize)> {
    let pinned =
        trace.syncs.iter().filter(|sync| sync.conditions.scaling_limited == Some(Limit::TooManyReplicas));
    let (max, count) = (pinned.clone().next()?.desired, pinned.count());
    (count * 4 >= trace.syncs.len()).then_some((max, count))
}

/// How often the count turns back soon after a change.
pub fn flapping(trace: &Trace) -> Option<usize> {
    let quick = reversals(trace).filter(|three| three[2].at - three[1].at <= QUICK_REVERSAL);
    Some(quick.count()).filter(|count| *count >= REVERSALS_OF_FLAPPING)
}

pub fn turns_back(trace: &Trace) -> bool {
    reversals(trace).next().is_some()
}

fn reversals(trace: &Trace) -> impl Iterator<Item = &[Change]> {
    (trace.changes.windows(3))
        .filter(|three| (three[1].replicas > three[0].replicas) != (three[2].replicas > three[1].replicas))
}

/// A stretch in which a metric is far from its target and the count does not follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standstill {
    pub during: Interval,
    pub metric: usize,
    /// The least and the most that the HPA saw, as multiples of the target.
    pub ratios: [f64; 2],
}

/// Below the maximum.
pub fn no_scale_up(trace: &Trace) -> Option<Standstill> {
    standstill(trace, LONG_ABOVE, |index, spec, ratio| {
        let sync = &trace.syncs[index];
        ratio > WELL_ABOVE && sync.current == sync.desired && sync.desired < spec.max_replicas
    })
}

/// Above the minimum. It is usual for one of several metrics to be low, unless the other is memory or fails.
pub fn no_scale_down(trace: &Trace) -> Option<Standstill> {
    standstill(trace, LONG_BELOW, |index, spec, ratio| {
        let sync = &trace.syncs[index];
        let is_memory = |metric: usize| spec.metrics[metric].source.resource() == Some(&Resource::Memory);
        let is_held = || match (sync.recommended, sync.conditions.scaling_active) {
            (_, Some(ScalingActive::Failed(_))) => true,
            (Some((asked, _)), Some(ScalingActive::ValidMetricFound { metric })) => {
                asked < sync.current || is_memory(metric)
            }
            _ => false,
        };
        let is_slowed = sync.conditions.scaling_limited == Some(Limit::ScaleDownLimit);
        ratio < WELL_BELOW
            && (sync.current == sync.desired || is_slowed)
            && sync.desired > spec.min_replicas.max((f64::from(sync.desired) * ratio).ceil() as i32)
            && is_held()
    })
}

/// The longest stretch of syncs at which `holds` is true of one metric's ratio.
fn standstill(
    trace: &Trace,
    least: Time,
    holds: impl Fn(usize, &HpaSpec, f64) -> bool,
) -> Option<Standstill> {
    let mut longest: Option<Standstill> = None;
    for (metric, columns) in trace.metrics.iter().enumerate() {
        let (mut current, mut edit) = (None::<Standstill>, 0);
        for (index, (sync, seen)) in trace.syncs.iter().zip(&columns.seen).enumerate() {
            while trace.specs.get(edit + 1).is_some_and(|(at, _)| *at < sync.at) {
                edit += 1;
            }
            let spec = &trace.specs.get(edit)?.1;
            let target = spec.metrics.get(metric)?.target;
            let ratio = f64::from(*seen) / level_of(target.amount(), target);
            current = (ratio.is_finite() && holds(index, spec, ratio)).then(|| {
                let (from, [low, high]) =
                    current.map_or((sync.at, [ratio; 2]), |own| (own.during.from, own.ratios));
                Standstill {
                    during: Interval { from, until: sync.at },
                    metric,
                    ratios: [low.min(ratio), high.max(ratio)],
                }
            });
            let to_beat = longest.map_or(least, |longest| longest.during.length());
            longest = current.filter(|current| current.during.length() > to_beat).or(longest);
        }
    }
    longest
}

/// When the count first rose during a rollout, if the load had not risen by then.
pub fn rollout_added_pods(setup: &Setup, trace: &Trace) -> Option<Time> {
    let began = setup.scenario.events.iter().find(|event| matches!(event.action, Action::Rollout { .. }))?.at;
    let completed =
        trace.log.iter().find(|(at, entry)| *at >= began && matches!(entry, Entry::RolloutComplete { .. }));
    let during = began..=completed.map_or(Time::NEVER, |(at, _)| *at + AFTERMATH);
    let before = trace.counts_at(began).desired;
    let is_added =
        |change: &&Change| change.by_autoscaler && change.replicas > before && during.contains(&change.at);
    let first = trace.changes.iter().find(is_added)?;

    let levels = &trace.levels;
    let offered_at =
        |time: Time| levels.offered[levels.at.partition_point(|at| *at <= time).saturating_sub(1)];
    let is_flat = offered_at(first.at) <= offered_at(Time::ZERO) * FLAT_LOAD;
    is_flat.then_some(first.at)
}
