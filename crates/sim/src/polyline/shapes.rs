//! The knots of each shape that a scenario can give a curve.

use std::f64::consts::TAU;

use hpalab_model::Time;
use hpalab_model::curve::{Curve, Point, Shape};

use super::MAX_KNOTS;

pub(super) fn knots_of(shape: &Shape, duration: Time) -> Vec<Point> {
    let through = |points: &[(Time, f64)]| points.iter().map(|&(at, value)| Point { at, value }).collect();
    match *shape {
        Shape::Points(_) | Shape::Samples(_) => shape.known_points(),
        Shape::FollowsLoad => through(&[(Time::ZERO, 1.0)]),
        Shape::Step { from, to, at } => through(&[(at, from), (at, to)]),
        Shape::Ramp { from, to, at, duration } => through(&[(at, from), (at + duration, to)]),
        Shape::Spike { base, peak, at, rise, duration, fall } => through(&[
            (at, base),
            (at + rise, peak),
            (at + rise + duration, peak),
            (at + rise + duration + fall, base),
        ]),
        Shape::Wave { .. } | Shape::Daily { .. } => Sine::of(shape)
            .map(|sine| sine.knots(sine.step(Sine::STRAIGHT_KNOTS, duration), duration))
            .unwrap_or_default(),
    }
}

/// About how many knots a curve will have, where the load has `load`.
pub(crate) fn count_knots(curve: &Curve, duration: Time, load: u64) -> u64 {
    let of_shape = match &curve.shape {
        Shape::Points(points) => points.len() as u64,
        Shape::Samples(samples) => samples.values.len() as u64,
        Shape::FollowsLoad => load,
        Shape::Step { .. } | Shape::Ramp { .. } | Shape::Spike { .. } => 4,
        shape => Sine::of(shape)
            .map_or(0, |sine| (duration.0 / sine.step(Sine::STRAIGHT_KNOTS, duration).0) as u64),
    };
    let of_noise =
        if curve.noise.percent > 0.0 { (duration.0 / curve.noise.interval.0).min(MAX_KNOTS) } else { 0 };
    of_shape + of_noise as u64
}

/// A wave, or the daily shape.
#[derive(Clone, Copy)]
pub(super) struct Sine {
    pub middle: f64,
    pub amplitude: f64,
    period: Time,
    /// `None` where it rises from its middle at time 0.
    peak_at: Option<Time>,
}

impl Sine {
    /// The least in a period. Straight segments then stay within 0.004% of the amplitude, and bent ones within 0.0002%.
    pub const STRAIGHT_KNOTS: i64 = 360;
    pub const BENT_KNOTS: i64 = 120;

    pub fn of(shape: &Shape) -> Option<Self> {
        match *shape {
            Shape::Wave { base, amplitude, period } => {
                Some(Self { middle: base, amplitude, period, peak_at: None })
            }
            Shape::Daily { low, high, peak_at } => Some(Self {
                middle: (low + high) / 2.0,
                amplitude: (high - low) / 2.0,
                period: Time::hours(24),
                peak_at: Some(peak_at),
            }),
            _ => None,
        }
    }

    /// Round steps put the knots on instants that the run visits anyway.
    pub fn step(&self, knots: i64, duration: Time) -> Time {
        let round = [60_000, 30_000, 15_000, 5000, 1000, 250, 50]
            .into_iter()
            .find(|step| step * knots <= self.period.0);
        Time(round.unwrap_or(10).max(duration.0 / MAX_KNOTS))
    }

    pub fn knots(&self, step: Time, duration: Time) -> Vec<Point> {
        let mut knots: Vec<Point> = Vec::with_capacity((duration.0 / step.0 + 2) as usize);
        let per_period =
            if self.period.0 % step.0 == 0 { (self.period.0 / step.0) as usize } else { usize::MAX };
        for index in 0..=duration.round_up_to(step).0 / step.0 {
            let at = step * index;
            let value = knots
                .len()
                .checked_sub(per_period)
                .map_or_else(|| self.value_at(at), |earlier| knots[earlier].value);
            knots.push(Point { at, value });
        }
        knots
    }

    /// The middle of a chord lies nearer to the sine's own middle than the sine does there, by the cosine of half its angle.
    pub fn bend_factor(&self, step: Time) -> f64 {
        let half_angle = TAU * step.0.min(self.period.0 / 4) as f64 / self.period.0 as f64 / 2.0;
        4.0 * (1.0 / libm::cos(half_angle) - 1.0) / (step.as_seconds() * step.as_seconds())
    }

    fn value_at(&self, at: Time) -> f64 {
        let angle = |at: Time| TAU * at.0.rem_euclid(self.period.0) as f64 / self.period.0 as f64;
        self.middle
            + self.amplitude
                * self.peak_at.map_or_else(|| libm::sin(angle(at)), |peak| libm::cos(angle(at - peak)))
    }
}
