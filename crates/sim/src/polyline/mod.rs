//! Every curve as straight or bent segments, so that usage and dropped requests integrate in closed form.

mod noise;
mod parabola;
mod shapes;
mod thin;

use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Point};
use noise::Stream;
pub(crate) use parabola::{Parabola, lift};
pub(crate) use shapes::count_knots;
use shapes::{Sine, knots_of};
pub use thin::thin;

/// A curve gets at most about this many knots from its smoothness or its noise.
const MAX_KNOTS: i64 = 500_000;

/// A curve that is read forwards in time.
#[derive(Clone, Debug)]
pub struct Polyline {
    knots: Vec<Point>,
    /// The first knot after the time last sought.
    next: usize,
    /// For a sine whose segments are bent: its middle, and a segment's bend for each unit that it lies below that.
    sine: Option<(f64, f64)>,
    /// Of the present segment, as in [`Parabola`].
    bend: f64,
}

impl Polyline {
    /// With straight segments. `source` names the curve's stream of noise. Of a `followsLoad` curve, this is the factor on the load.
    pub fn new(curve: &Curve, duration: Time, source: &str) -> Self {
        let mut knots = knots_of(&curve.shape, duration);
        for knot in &mut knots {
            knot.value = (knot.value * curve.scale).max(0.0);
        }
        let smooth = Self::through(knots);
        if curve.noise.percent > 0.0 { smooth.with_noise(curve.noise, duration, source) } else { smooth }
    }

    /// The same, but a plain sine has a few long segments, each the parabola through its ends and its middle.
    pub(crate) fn bent(curve: &Curve, duration: Time, source: &str) -> Self {
        let sine = Sine::of(&curve.shape)
            .filter(|sine| curve.noise.percent == 0.0 && sine.amplitude.abs() <= sine.middle);
        let Some(sine) = sine else { return Self::new(curve, duration, source) };
        let step = sine.step(Sine::BENT_KNOTS, duration);
        let mut knots = sine.knots(step, duration);
        knots.iter_mut().for_each(|knot| knot.value *= curve.scale);
        Self { sine: Some((sine.middle * curve.scale, sine.bend_factor(step))), ..Self::through(knots) }
    }

    fn through(knots: Vec<Point>) -> Self {
        Self { knots, next: 0, sine: None, bend: 0.0 }
    }

    pub fn knots(&self) -> &[Point] {
        &self.knots
    }

    /// Moves on to `now` and gives the value there; at a jump, the value after it.
    #[inline]
    pub fn seek(&mut self, now: Time) -> f64 {
        while self.knots.get(self.next).is_some_and(|knot| knot.at <= now) {
            self.next += 1;
        }
        if let Some((middle, factor)) = self.sine {
            let ends = self.knots.get(self.next - 1).zip(self.knots.get(self.next));
            self.bend = ends.map_or(0.0, |(from, to)| factor * (middle - (from.value + to.value) / 2.0));
        }
        self.along_segment(now)
    }

    #[inline]
    pub(crate) fn bend(&self) -> f64 {
        self.bend
    }

    /// The present segment, counted from `now`.
    #[inline]
    pub(crate) fn segment(&self, now: Time) -> Parabola {
        let slope = self.knots.get(self.next.wrapping_sub(1)).zip(self.knots.get(self.next)).map_or(
            0.0,
            |(from, to)| {
                (to.value - from.value) / (to.at - from.at).as_seconds()
                    + self.bend * ((now - from.at) - (to.at - now)).as_seconds()
            },
        );
        Parabola { at: now, value: self.along_segment(now), slope, bend: self.bend }
    }

    /// Where the present segment ends.
    #[inline]
    pub fn next_knot(&self) -> Time {
        self.knots.get(self.next).map_or(Time::NEVER, |knot| knot.at)
    }

    /// The value on the present segment, up to and including its end.
    #[inline]
    pub fn along_segment(&self, time: Time) -> f64 {
        match (self.knots.get(self.next.wrapping_sub(1)), self.knots.get(self.next)) {
            (Some(from), _) if from.at == time => from.value,
            (_, Some(to)) if to.at == time => to.value,
            (Some(from), Some(to)) => {
                let straight = from.value
                    + (to.value - from.value) * (time - from.at).0 as f64 / (to.at - from.at).0 as f64;
                if self.bend == 0.0 {
                    straight
                } else {
                    (straight - self.bend * (time - from.at).as_seconds() * (to.at - time).as_seconds())
                        .max(0.0)
                }
            }
            (Some(only), None) | (None, Some(only)) => only.value,
            (None, None) => 0.0,
        }
    }

    fn with_noise(mut self, noise: Noise, duration: Time, source: &str) -> Self {
        let stream = Stream::new(noise.seed, source);
        let interval = noise.interval.0.max(duration.0 / MAX_KNOTS);
        let noisy = |at: Time, value: f64| {
            let (index, part) = ((at.0 / interval) as u64, (at.0 % interval) as f64 / interval as f64);
            let draw = stream.signed(index) * (1.0 - part) + stream.signed(index + 1) * part;
            Point { at, value: value * (1.0 + draw * noise.percent / 100.0) }
        };
        let mut knots = Vec::new();
        let mut now = Time::ZERO;
        while now < duration {
            let point = noisy(now, self.seek(now));
            if knots.last() != Some(&point) {
                knots.push(point);
            }
            now = self.next_knot().min(Time((now.0 / interval + 1) * interval));
            knots.push(noisy(now, self.along_segment(now)));
        }
        Self::through(knots)
    }
}

/// The mean of what lies above `cap`, along a line from one value to another.
#[inline]
pub fn mean_excess(from: f64, to: f64, cap: f64) -> f64 {
    let (low, high) = if from < to { (from, to) } else { (to, from) };
    if high <= cap {
        0.0
    } else if low >= cap {
        (low + high) / 2.0 - cap
    } else {
        (high - cap) * (high - cap) / (2.0 * (high - low))
    }
}

#[cfg(test)]
mod tests {
    use hpalab_model::curve::Shape;

    use super::*;

    fn values(curve: &Curve, seconds: &[i64]) -> Vec<f64> {
        let mut line = Polyline::new(curve, Time::hours(48), "load");
        seconds.iter().map(|at| (line.seek(Time::seconds(*at)) * 1e6).round() / 1e6).collect()
    }

    fn shaped(shape: Shape) -> Curve {
        Curve { shape, ..Curve::default() }
    }

    #[test]
    fn shapes_pass_through_their_stated_values() {
        let s = Time::seconds;
        let step = Shape::Step { from: 1.0, to: 5.0, at: s(10) };
        assert_eq!(values(&shaped(step), &[0, 9, 10, 99]), [1.0, 1.0, 5.0, 5.0]);
        let ramp = Shape::Ramp { from: 0.0, to: 10.0, at: s(10), duration: s(20) };
        assert_eq!(values(&shaped(ramp), &[5, 20, 40]), [0.0, 5.0, 10.0]);
        let spike =
            Shape::Spike { base: 2.0, peak: 6.0, at: s(10), rise: s(10), duration: s(30), fall: s(20) };
        assert_eq!(values(&shaped(spike), &[0, 15, 50, 60, 70]), [2.0, 4.0, 6.0, 4.0, 2.0]);
        let wave = Shape::Wave { base: 100.0, amplitude: 150.0, period: s(1200) };
        assert_eq!(values(&shaped(wave), &[0, 300, 900, 1500]), [100.0, 250.0, 0.0, 250.0]);
        let daily = Shape::Daily { low: 10.0, high: 30.0, peak_at: Time::hours(14) };
        assert_eq!(values(&shaped(daily), &[2 * 3600, 8 * 3600, 38 * 3600]), [10.0, 20.0, 30.0]);
    }

    #[test]
    fn a_bent_sine_is_nearer_the_truth_with_a_third_of_the_knots() {
        let (period, end) = (Time::minutes(30), Time::hours(1));
        let wave = shaped(Shape::Wave { base: 2000.0, amplitude: 1000.0, period });
        let [straight, bent] = [Polyline::new, Polyline::bent].map(|make| {
            let mut line = make(&wave, end, "load");
            let truth =
                |at: Time| 2000.0 + 1000.0 * libm::sin(std::f64::consts::TAU * at.0 as f64 / period.0 as f64);
            let errors = (0..end.0).step_by(700).map(Time).map(|at| (line.seek(at) - truth(at)).abs());
            (errors.fold(0.0, f64::max), line.knots().len())
        });
        assert_eq!((straight.1, bent.1), (721, 241));
        assert!(straight.0 > 0.03 && bent.0 < 0.002, "{straight:?} {bent:?}");
    }

    #[test]
    fn noise_is_bounded_seeded_and_keeps_jumps() {
        let noisy = |seed| Curve {
            noise: Noise { percent: 10.0, seed, ..Noise::default() },
            ..shaped(Shape::Step { from: 100.0, to: 1000.0, at: Time::seconds(50) })
        };
        let times: Vec<i64> = (0..100).collect();
        let first = values(&noisy(1), &times);
        assert!(first[..50].iter().all(|value| (90.0..=110.0).contains(value)));
        assert!(first[50..].iter().all(|value| (900.0..=1100.0).contains(value)));
        assert_eq!(first, values(&noisy(1), &times));
        assert_ne!(first, values(&noisy(2), &times));
    }
}
