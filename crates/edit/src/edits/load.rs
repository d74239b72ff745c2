//! The load curve's handles, and edits of its shape.

use std::ops::RangeInclusive;

use hpalab_explain::format::brief;
use hpalab_input::scenario::MAX_DURATION;
use hpalab_messages::{problem, traffic};
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Point, Shape};
use hpalab_model::scenario::Scenario;
use hpalab_sim::polyline::{Polyline, thin};
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use super::Refusal;
use super::draft::Draft;
use crate::controls::{Owner, Place, SHAPES, shape_key};

const DAY: Time = Time::hours(24);
/// As many points as a person can drag, or read in the text.
pub const MOST_POINTS: usize = 40;

/// The points by which the load can be dragged, as they are drawn: with `scale` applied. Samples have none.
pub fn handles(load: &Curve) -> Vec<Point> {
    let points = match load.shape {
        Shape::Samples(_) => Vec::new(),
        Shape::Wave { base, amplitude, period } => {
            vec![
                Point { at: Time::ZERO, value: base },
                Point { at: Time(period.0 / 4), value: base + amplitude },
            ]
        }
        Shape::Daily { low, high, peak_at } => {
            vec![
                Point { at: Time((peak_at.0 + DAY.0 / 2) % DAY.0), value: low },
                Point { at: Time(peak_at.0 % DAY.0), value: high },
            ]
        }
        _ => unscaled(load, Time::ZERO).knots().to_vec(),
    };
    points.into_iter().map(|point| Point { value: point.value * load.scale, ..point }).collect()
}

/// How far one of the [`handles`] can be dragged. The times hold the present one.
#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    pub at: RangeInclusive<Time>,
    pub lowest: f64,
}

/// `points` are the load's [`handles`], and `end` is the end of the run.
pub fn limits(load: &Curve, points: &[Point], handle: usize, end: Time) -> Limits {
    let at = points[handle].at;
    let previous = handle.checked_sub(1).map_or(Time::ZERO, |previous| points[previous].at);
    let (earliest, latest) = match (&load.shape, handle) {
        (Shape::Points(_), _) => (previous, points.get(handle + 1).map_or(end, |next| next.at)),
        (Shape::Wave { .. } | Shape::Daily { .. }, 0) => (at, at),
        // The crest is at a quarter of the period.
        (Shape::Wave { .. }, _) => (Time::seconds(1), Time(MAX_DURATION.0 / 4)),
        (Shape::Daily { .. }, _) => (Time::ZERO, DAY - Time::minutes(1)),
        (Shape::Step { .. }, _) => (Time::ZERO, end),
        // The later points of a ramp or a spike move along.
        _ => (previous, end),
    };
    let is_crest = matches!(load.shape, Shape::Wave { .. }) && handle > 0;
    Limits {
        at: earliest.min(at)..=latest.min(end).max(at),
        lowest: if is_crest { points[0].value } else { 0.0 },
    }
}

fn unscaled(load: &Curve, duration: Time) -> Polyline {
    Polyline::new(&Curve { shape: load.shape.clone(), scale: 1.0, noise: Noise::default() }, duration, "load")
}

fn place() -> Place {
    Owner::Scenario.spec("load")
}

fn level(value: f64) -> Value {
    let rounded = if value.abs() >= 100.0 { value.round() } else { (value * 100.0).round() / 100.0 };
    // Adding zero turns -0 into 0.
    number(rounded + 0.0)
}

fn point(at: Time, value: f64) -> Value {
    json!({"at": at.to_string(), "value": level(value)})
}

/// Turns `load: 500` into the map that has room for other fields.
pub(super) fn write_out_constant(draft: &mut Draft, curve: Place) -> Result<(), Refusal> {
    match curve.node(&draft.manifests).filter(|node| node.scalar_text().is_some()) {
        Some(node) => {
            draft.write([(curve, Some(json!({"points": [{"at": "0s", "value": node.to_value()}]})))])
        }
        None => Ok(()),
    }
}

pub(super) fn drag(draft: &mut Draft, handle: usize, to: Time, value: f64) -> Result<(), Refusal> {
    write_out_constant(draft, place())?;
    let Scenario { load, duration: end, .. } = &draft.manifests.setup.scenario;
    let was = *handles(load).get(handle).ok_or_else(problem::edit_failed)?;
    if to > *end && to != was.at {
        return Err(problem::event_after_end(to, end));
    }
    let unscaled = if load.scale > 0.0 { value / load.scale } else { value };
    let mut shape = place().keys(shape_key(&load.shape));
    // The key of the level and what it counts from, then the same for the time.
    let ((level_key, floor), (time_key, origin)) = match (&load.shape, handle) {
        (Shape::Points(_) | Shape::Samples(_) | Shape::FollowsLoad, _) => {
            shape = shape.index(handle);
            (("value", 0.0), ("at", Time::ZERO))
        }
        (Shape::Step { .. } | Shape::Ramp { .. }, 0) => (("from", 0.0), ("at", Time::ZERO)),
        (Shape::Step { .. }, _) => (("to", 0.0), ("at", Time::ZERO)),
        (&Shape::Ramp { at, .. }, _) => (("to", 0.0), ("duration", at)),
        (Shape::Spike { .. }, 0) => (("base", 0.0), ("at", Time::ZERO)),
        (&Shape::Spike { at, .. }, 1) => (("peak", 0.0), ("rise", at)),
        (&Shape::Spike { at, rise, .. }, 2) => (("peak", 0.0), ("duration", at + rise)),
        (&Shape::Spike { at, rise, duration, .. }, _) => (("base", 0.0), ("fall", at + rise + duration)),
        (Shape::Wave { .. }, 0) => (("base", 0.0), ("", Time::ZERO)),
        (&Shape::Wave { base, .. }, _) => (("amplitude", base), ("period", Time::ZERO)),
        (Shape::Daily { .. }, 0) => (("low", 0.0), ("", Time::ZERO)),
        (Shape::Daily { .. }, _) => (("high", 0.0), ("peakAt", Time::ZERO)),
    };
    let length = (to - origin) * if time_key == "period" { 4 } else { 1 };
    let new_level = (value != was.value).then(|| (shape.keys(level_key), Some(level(unscaled - floor))));
    let new_time = (to != was.at && !time_key.is_empty())
        .then(|| (shape.keys(time_key), Some(length.to_string().into())));
    draft.write(new_level.into_iter().chain(new_time))
}

/// Adds a point on the curve, so that nothing changes until it is moved. Other shapes become points first.
pub(super) fn add_point(draft: &mut Draft, at: Time) -> Result<(), Refusal> {
    write_out_constant(draft, place())?;
    match &draft.manifests.setup.scenario.load.shape {
        Shape::Points(_) => {}
        // A stray click must not cost a person the detail of an import.
        Shape::Samples(samples) if samples.values.len() > MOST_POINTS => {
            return Err(traffic::samples_not_dragged());
        }
        _ => reshape(draft, 0)?,
    }
    let Scenario { load, duration, .. } = &draft.manifests.setup.scenario;
    let mut line = unscaled(load, *duration);
    let (index, value) = (line.knots().partition_point(|knot| knot.at <= at), line.seek(at));
    draft.insert(place().keys("points").index(index), point(at, value))
}

pub(super) fn remove_point(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    draft.write([(place().keys("points").index(index), None)])
}

/// Another shape between the same lowest and highest levels.
pub(super) fn reshape(draft: &mut Draft, choice: usize) -> Result<(), Refusal> {
    write_out_constant(draft, place())?;
    let Scenario { load, duration, .. } = &draft.manifests.setup.scenario;
    let old = shape_key(&load.shape);
    let new = SHAPES.into_iter().chain([old]).nth(choice).ok_or_else(problem::edit_failed)?;
    if old == new {
        return Ok(());
    }
    let mut line = unscaled(load, *duration);
    let values = || line.knots().iter().map(|knot| knot.value);
    let low = values().reduce(f64::min).unwrap_or(100.0);
    let high = values().fold(low, f64::max).max(low * 1.5).max(1.0);
    let part = |divisor: i64| Time(duration.0 / divisor).round_up_to(Time::seconds(5)).to_string();
    let shape = match new {
        "step" => json!({"from": level(low), "to": level(high), "at": part(6)}),
        "ramp" => json!({"from": level(low), "to": level(high), "at": part(6), "duration": part(3)}),
        "spike" => json!({"base": level(low), "peak": level(high), "at": part(6), "duration": part(3)}),
        "wave" => {
            json!({"base": level(low.midpoint(high)), "amplitude": level((high - low) / 2.0), "period": part(2)})
        }
        "daily" => json!({"low": level(low), "high": level(high)}),
        _ if matches!(load.shape, Shape::Wave { .. } | Shape::Daily { .. }) => {
            let times = (0..=24).map(|index| Time(duration.0 * index / 24).round_up_to(Time::seconds(1)));
            times.map(|at| point(at, line.seek(at))).collect()
        }
        _ => {
            let (kept, error) = thin(line.knots(), MOST_POINTS);
            if error > 0.0 {
                draft.notice = Some(traffic::samples_thinned(line.knots().len(), kept.len(), brief(error)));
            }
            kept.iter().map(|knot| point(knot.at, knot.value)).collect()
        }
    };
    draft.write([(place().keys(new), Some(shape)), (place().keys(old), None)])
}
