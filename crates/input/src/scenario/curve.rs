//! The load, and the series of outside metrics.

use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Point, Shape};

use super::{ANY_TIME, SOME_TIME};
use crate::Field;

const SHAPES: [&str; 7] = ["points", "step", "ramp", "spike", "wave", "daily", "followsLoad"];
/// How long a spike's edges take, unless it says.
const DEFAULT_EDGE: Time = Time::seconds(10);
const DEFAULT_PEAK_OF_DAY: Time = Time::hours(14);

pub(super) fn read_curve(field: &Field<'_>, is_series: bool) -> Curve {
    if field.node.is_some_and(|node| node.scalar_text().is_some()) {
        let constant = field.amount().map(|value| Point { at: Time::ZERO, value });
        return Curve { shape: Shape::Points(constant.into_iter().collect()), ..Curve::default() };
    }
    let names = &SHAPES[..SHAPES.len() - usize::from(!is_series)];
    field.section(&(names.join(" ") + " scale noise"));
    let mut shapes = names.iter().map(|name| (*name, field.get(name))).filter(|(_, shape)| shape.exists());
    let first = shapes.next();
    if let (Some((name, _)), Some((other, second))) = (&first, shapes.next()) {
        second.error(problem::two_shapes(name, other));
    }
    Curve {
        shape: first.map_or(Curve::default().shape, |(name, shape)| read_shape(name, &shape)),
        scale: field.get("scale").amount().unwrap_or(1.0),
        noise: read_noise(&field.get("noise")),
    }
}

fn read_shape(name: &str, field: &Field<'_>) -> Shape {
    let level = |key| field.get(key).required("100").amount().unwrap_or_default();
    let time = |key| field.get(key).required("1m").time_in(ANY_TIME).unwrap_or_default();
    let time_or = |key, default| field.get(key).time_in(ANY_TIME).unwrap_or(default);
    match name {
        "step" => {
            field.section("from to at");
            Shape::Step { from: level("from"), to: level("to"), at: time("at") }
        }
        "ramp" => {
            field.section("from to at duration");
            Shape::Ramp {
                from: level("from"),
                to: level("to"),
                at: time_or("at", Time::ZERO),
                duration: time("duration"),
            }
        }
        "spike" => {
            field.section("base peak at rise duration fall");
            let (rise, fall) = (time_or("rise", DEFAULT_EDGE), time_or("fall", DEFAULT_EDGE));
            Shape::Spike {
                base: level("base"),
                peak: level("peak"),
                at: time("at"),
                rise,
                duration: time("duration"),
                fall,
            }
        }
        "wave" => {
            let period =
                field.section("base amplitude period").get("period").required("30m").time_in(SOME_TIME);
            Shape::Wave {
                base: level("base"),
                amplitude: level("amplitude"),
                period: period.unwrap_or(Time::minutes(30)),
            }
        }
        "daily" => {
            field.section("low high peakAt");
            Shape::Daily {
                low: level("low"),
                high: level("high"),
                peak_at: time_or("peakAt", DEFAULT_PEAK_OF_DAY),
            }
        }
        "followsLoad" if field.flag() == Some(true) => Shape::FollowsLoad,
        "followsLoad" => Shape::Points(Vec::new()),
        _ => Shape::Points(read_points(field)),
    }
}

fn read_points(field: &Field<'_>) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for item in field.items() {
        let at_field = item.section("at value").get("at");
        let at = at_field.required("1m").time_in(ANY_TIME).unwrap_or_default();
        if let Some(previous) = points.last().filter(|previous| previous.at > at) {
            at_field.error(problem::out_of_order(at, previous.at));
        }
        points.push(Point { at, value: item.get("value").required("100").amount().unwrap_or_default() });
    }
    points
}

fn read_noise(field: &Field<'_>) -> Noise {
    field.section("percent interval seed");
    let default = Noise::default();
    Noise {
        percent: field.get("percent").percent_in(0.0..=100.0).unwrap_or(default.percent),
        interval: field.get("interval").time_in(SOME_TIME).unwrap_or(default.interval),
        seed: field.get("seed").int_from(0).map_or(default.seed, |seed| seed as u64),
    }
}
