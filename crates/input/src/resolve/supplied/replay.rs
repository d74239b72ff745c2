//! A load that is worked back from a watch log or from rescale events.

use hpalab_messages::{Message, pasted as words};
use hpalab_model::cluster::MetricsServer;
use hpalab_model::curve::Point;
use hpalab_model::hpa::{Metric, Target};
use hpalab_model::pasted::Level;
use hpalab_model::quantity::Format;
use hpalab_model::{Quantity, Time};
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use super::{Facts, QUIET_RATE};
use crate::resolve::moment::History;

/// From a change of the load until the HPA has read it, with the default scrapes and syncs and the usual lag.
const METRIC_LAG: Time = Time(Time::seconds(30).0 + MetricsServer::USUAL_KUBELET_LAG.0);
const DEFAULT_WINDOW: Time = Time::minutes(5);
/// An event's size was rounded up from a little less.
const BELOW_SIZE: f64 = 0.3;
const MOST_POINTS: usize = 2000;

pub(super) struct Replay<'a> {
    pub metric: &'a Metric,
    /// Its level when each pod is offered [`QUIET_RATE`].
    pub level: Level,
    pub replicas: i32,
    pub note: Message,
    /// Each rate holds until the next.
    rates: Vec<Point>,
}

/// A level, in percent or in the metric's own unit, and the pods that had it.
struct Reading {
    at: Time,
    level: f64,
    pods: f64,
}

impl<'a> Replay<'a> {
    /// `None` without a metric to work the load back from.
    pub fn of(facts: &'a Facts<'a>, history: &History) -> Option<Self> {
        let (end, replicas) =
            (facts.moment.pasted.at.clock(), (history.replicas.first()?.value as i32).max(1));
        let (metric, readings, note) = match &history.watched {
            Some((name, levels)) => {
                let metric = facts.metrics().iter().find(|metric| metric.source.name() == name)?;
                (metric, watched(history, metric, levels), words::watch_replayed(name, end))
            }
            None => {
                let metric = facts.leading_metrics().next()?;
                (metric, from_events(facts, history, metric), words::events_replayed(end))
            }
        };
        let highest = readings.iter().map(|reading| reading.level).fold(1.0, f64::max).ceil().min(1e14);
        let amount = Some(Quantity::from_milli((highest * 1e3) as i64, Format::Decimal));
        let level = match metric.target {
            Target::Utilization(_) => Level { utilization: Some(highest as i32), ..Level::default() },
            Target::AverageValue(_) => Level { average: amount, ..Level::default() },
            Target::Value(_) | Target::Mismatched => Level { value: amount, ..Level::default() },
        };
        let rate = |reading: &Reading| {
            let pods = if level.value.is_some() { replicas.into() } else { reading.pods };
            Point { at: reading.at, value: (QUIET_RATE * pods * reading.level / highest * 1e3).round() / 1e3 }
        };
        let rates: Vec<Point> = readings.iter().take(MOST_POINTS).map(rate).collect();
        (!rates.is_empty()).then_some(Self { metric, level, replicas, note, rates })
    }

    pub fn load(&self) -> Value {
        let point = |at: Time, value| json!({"at": at.to_string(), "value": number(value)});
        let (mut points, mut before) = (vec![point(Time::ZERO, self.rates[0].value)], self.rates[0]);
        before.at = Time::ZERO;
        for rate in &self.rates[1..] {
            if rate.value != before.value {
                let at = rate.at.max(before.at + Time::seconds(1));
                points.extend([point(at, before.value), point(at, rate.value)]);
                before = Point { at, value: rate.value };
            }
        }
        json!({"points": points})
    }
}

/// A utilization was rounded down.
fn unrounded(metric: &Metric, level: f64) -> f64 {
    if matches!(metric.target, Target::Utilization(_)) { level + 0.5 } else { level }
}

/// A row in which only REPLICAS changed still shows the level of the pods before.
fn watched(history: &History, metric: &Metric, levels: &[Point]) -> Vec<Reading> {
    let replicas_at = |at: Time| {
        history.replicas[history.replicas.partition_point(|count| count.at <= at).saturating_sub(1)].value
    };
    let changes = levels.chunk_by(|one, other| one.value == other.value).map(|same| same[0]);
    changes
        .map(|Point { at, value }| Reading {
            at: at - METRIC_LAG,
            level: unrounded(metric, value),
            pods: replicas_at(at),
        })
        .collect()
}

/// The last point is the moment of the paste, and no event.
fn from_events(facts: &Facts<'_>, history: &History, metric: &Metric) -> Vec<Reading> {
    let unit = if matches!(metric.target, Target::Utilization(_)) { 1.0 } else { 1e3 };
    let target = metric.target.amount() as f64 / unit;
    let behavior = facts.hpa.and_then(|hpa| hpa.behavior.as_ref());
    let windows = behavior
        .map(|behavior| [&behavior.scale_up, &behavior.scale_down].map(|rules| rules.stabilization_window));
    let [up, down] = windows.unwrap_or_default();
    let (mut readings, mut before) = (Vec::new(), 0.0);
    for &Point { at, value: pods } in &history.replicas[..history.replicas.len() - 1] {
        let window = if pods < before { down.unwrap_or(DEFAULT_WINDOW) } else { up.unwrap_or_default() };
        let level = target * (1.0 - BELOW_SIZE / pods.max(1.0));
        readings.push(Reading { at: at - window - METRIC_LAG, level, pods });
        before = pods;
    }
    let pasted = &facts.moment.pasted;
    let level = pasted.level(&metric.source).and_then(|level| level.amount(metric.target));
    readings.extend(level.zip(pasted.replicas).map(|(level, pods)| Reading {
        at: pasted.at - METRIC_LAG,
        level: unrounded(metric, level as f64 / unit),
        pods: pods.into(),
    }));
    readings
}
