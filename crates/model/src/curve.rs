//! A value over time, as the scenario describes load and the series of outside metrics.

use crate::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub shape: Shape,
    /// Multiplies the whole shape.
    pub scale: f64,
    pub noise: Noise,
}

impl Default for Curve {
    fn default() -> Self {
        Self { shape: Shape::Points(Vec::new()), scale: 1.0, noise: Noise::default() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// In order of time. Linear between points and flat outside them; two at one time make a jump.
    Points(Vec<Point>),
    Step {
        from: f64,
        to: f64,
        at: Time,
    },
    Ramp {
        from: f64,
        to: f64,
        at: Time,
        duration: Time,
    },
    /// Climbs for `rise`, stays at `peak` for `duration`, and takes `fall` to return.
    Spike {
        base: f64,
        peak: f64,
        at: Time,
        rise: Time,
        duration: Time,
        fall: Time,
    },
    /// A sine that rises from `base`.
    Wave {
        base: f64,
        amplitude: f64,
        period: Time,
    },
    /// A 24-hour cosine between `low` and `high`.
    Daily {
        low: f64,
        high: f64,
        peak_at: Time,
    },
    /// The scenario's load, for a series such as an ingress's requests a second.
    FollowsLoad,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub at: Time,
    pub value: f64,
}

/// A factor drawn evenly from 1 ± `percent` at each `interval`, and linear in between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Noise {
    pub percent: f64,
    pub interval: Time,
    pub seed: u64,
}

impl Default for Noise {
    fn default() -> Self {
        Self { percent: 0.0, interval: Time::seconds(15), seed: 1 }
    }
}
