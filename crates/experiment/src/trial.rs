//! The runs that one setup is judged over, so that no result holds by the luck of a phase or a seed.

use hpalab_explain::format::decimal;
use hpalab_messages::{Message, tune as words};
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Shape};
use hpalab_model::scenario::{Scenario, Setup};
use hpalab_sim::polyline::Polyline;
use serde::{Deserialize, Serialize};

use crate::Run;

/// Multiples of these, less their whole parts, cover a square evenly however few are taken.
const PHASE_STRIDES: [f64; 2] = [0.754_877_666, 0.569_840_291];
/// One for each second of the usual period.
const PHASES_OF_A_PERIOD: usize = 15;
/// A little over a day, at the usual period.
const MOST_SYNCS_FOR_EVERY_PHASE: i64 = 6000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// With the run as it is written, which is the first.
    pub runs: usize,
    /// Percent more load, in three runs of four.
    pub margin: f64,
    /// Percent of noise for a load that has none, since seeds would change nothing.
    pub noise: f64,
}

impl Default for Trial {
    fn default() -> Self {
        Self { runs: 8, margin: 10.0, noise: 5.0 }
    }
}

impl Trial {
    pub const AS_WRITTEN: Self = Self { runs: 1, margin: 0.0, noise: 0.0 };
    /// Only what nobody controls: the phases, and the seed of the scenario's own noise.
    pub const LUCK: Self = Self { runs: 16, margin: 0.0, noise: 0.0 };

    /// The few phases that a fix is proven over.
    pub const PHASES: Self = Self { runs: 4, ..Self::LUCK };

    pub fn variations(self) -> impl Iterator<Item = Variation> {
        (0..self.runs.max(1)).map(move |index| self.variation(index))
    }

    pub fn variation(self, index: usize) -> Variation {
        Variation {
            index,
            phases: PHASE_STRIDES.map(|stride| (index as f64 * stride).fract()),
            margin: if index.is_multiple_of(4) { 0.0 } else { self.margin },
            noise: self.noise,
        }
    }

    pub fn describe(self, setup: &Setup) -> Message {
        let noise = match setup.scenario.load.noise.percent {
            _ if self.runs <= 1 => return words::trial_as_written(),
            own if own > 0.0 => words::trial_seeds(),
            _ if self.noise > 0.0 => words::trial_noise(decimal(self.noise, 2)),
            _ => words::trial_no_noise(),
        };
        match self.margin > 0.0 {
            true => words::trial_with_margin(self.runs, noise, decimal(self.margin, 2)),
            false => words::trial(self.runs, noise),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variation {
    /// It is added to the seeds.
    index: usize,
    /// Of the syncs and of the scrapes, as shares of their periods.
    phases: [f64; 2],
    margin: f64,
    noise: f64,
}

impl Variation {
    /// Each phase of the syncs with each phase of the scrapes, and nothing else changed. Far apart ones come
    /// first, so that a setting which fails at some is soon found out.
    pub fn every_phase() -> impl Iterator<Item = Self> {
        // 97 shares no factor with the size of the grid, so each cell comes once.
        (0..PHASES_OF_A_PERIOD.pow(2)).map(|turn| turn * 97 % PHASES_OF_A_PERIOD.pow(2)).map(|cell| {
            let places = [cell / PHASES_OF_A_PERIOD, cell % PHASES_OF_A_PERIOD];
            // A little more, so that rounding down gives the second that is meant.
            let phases =
                places.map(
                    |place| if place == 0 { 0.0 } else { (place as f64 + 0.01) / PHASES_OF_A_PERIOD as f64 },
                );
            Self { index: 0, phases, margin: 0.0, noise: 0.0 }
        })
    }

    /// Those that goals are held to. A long run meets most phases by itself, and is tried at only a few.
    pub fn phases_of(setup: &Setup) -> impl Iterator<Item = Self> + use<> {
        let scenario = &setup.scenario;
        let is_long = scenario.duration > scenario.cluster.flags.sync_period * MOST_SYNCS_FOR_EVERY_PHASE;
        Self::every_phase().take(if is_long { Trial::LUCK.runs } else { usize::MAX })
    }

    /// The HPA always syncs at 0, so another phase of its syncs is the load and the events this much later.
    pub fn delay(self, setup: &Setup) -> Time {
        part_of(setup.scenario.cluster.flags.sync_period, self.phases[0])
    }

    /// `None` where the run is too heavy.
    pub fn run(self, setup: &Setup) -> Option<Run> {
        Run::of(self.apply(setup)).ok()
    }

    fn apply(self, setup: &Setup) -> Setup {
        let (delay, mut setup) = (self.delay(setup), setup.clone());
        if self.phases == [0.0; 2] {
            return setup;
        }
        setup.change_all(|_, setup| self.vary(&mut setup.scenario, delay));
        setup
    }

    fn vary(self, scenario: &mut Scenario, delay: Time) {
        let metrics = &mut scenario.cluster.metrics;
        metrics.offset += part_of(metrics.resolution, self.phases[1]);
        scenario.events.iter_mut().for_each(|event| event.at += delay);
        if scenario.load.noise.percent == 0.0 && scenario.load.shape != Curve::default().shape {
            scenario.load.noise.percent = self.noise;
        }
        for curve in scenario.series.values_mut().chain([&mut scenario.load]) {
            curve.noise.seed = curve.noise.seed.wrapping_add(self.index as u64);
            if curve.shape != Shape::FollowsLoad {
                curve.scale *= 1.0 + self.margin / 100.0;
                put_off(&mut curve.shape, delay, scenario.duration);
            }
        }
    }
}

/// In whole seconds, where the period has several.
fn part_of(period: Time, share: f64) -> Time {
    let grain = if period >= Time::seconds(5) { 1000 } else { 1 };
    Time((share * period.0 as f64) as i64 / grain * grain)
}

fn put_off(shape: &mut Shape, delay: Time, duration: Time) {
    match shape {
        Shape::Step { at, .. }
        | Shape::Ramp { at, .. }
        | Shape::Spike { at, .. }
        | Shape::Daily { peak_at: at, .. } => *at += delay,
        Shape::Samples(samples) => samples.at += delay,
        Shape::Points(points) => points.iter_mut().for_each(|point| point.at += delay),
        // It has no field for its phase.
        _ => {
            let plain = Curve { shape: shape.clone(), scale: 1.0, noise: Noise::default() };
            *shape = Shape::Points(Polyline::new(&plain, duration, "").knots().to_vec());
            put_off(shape, delay, duration);
        }
    }
}
