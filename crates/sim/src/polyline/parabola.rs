//! A rate over a stretch of time, in a form whose sums and integrals are exact.

use hpalab_model::Time;

/// `value + slope × t + bend × t²`, where `t` is in seconds from `at`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Parabola {
    pub at: Time,
    pub value: f64,
    pub slope: f64,
    pub bend: f64,
}

impl Parabola {
    #[inline]
    pub fn value_at(&self, time: Time) -> f64 {
        let seconds = (time - self.at).as_seconds();
        self.value + (self.slope + self.bend * seconds) * seconds
    }

    /// The same curve, counted from another time.
    #[inline]
    pub fn since(&self, at: Time) -> Self {
        let slope = self.slope + 2.0 * self.bend * (at - self.at).as_seconds();
        Self { at, value: self.value_at(at), slope, bend: self.bend }
    }

    #[inline]
    pub fn integral(&self, from: Time, to: Time) -> f64 {
        let seconds = (to - from).as_seconds();
        ((self.value_at(from) + self.value_at(to)) / 2.0 + lift(self.bend, seconds)) * seconds
    }

    /// The least and the greatest value up to `until`, or a little beyond them.
    #[inline]
    pub fn range(&self, until: Time) -> [f64; 2] {
        let (last, bulge) = (self.value_at(until), 1.5 * lift(self.bend, (until - self.at).as_seconds()));
        [(self.value.min(last) + bulge.min(0.0)).max(0.0), self.value.max(last) + bulge.max(0.0)]
    }

    #[inline]
    pub fn scaled(&self, factor: f64) -> Self {
        Self { at: self.at, value: self.value * factor, slope: self.slope * factor, bend: self.bend * factor }
    }

    #[inline]
    pub fn raised(&self, by: f64) -> Self {
        Self { value: self.value + by, ..*self }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        let other = other.since(self.at);
        Self {
            at: self.at,
            value: self.value + other.value,
            slope: self.slope + other.slope,
            bend: self.bend + other.bend,
        }
    }

    /// But for rounding.
    #[inline]
    pub fn is_same_as(&self, other: &Self) -> bool {
        let (other, is_near) =
            (other.since(self.at), |one: f64, other: f64| (one - other).abs() <= 1e-12 * one.abs());
        is_near(self.value, other.value) && is_near(self.slope, other.slope) && is_near(self.bend, other.bend)
    }
}

/// How far the mean over `seconds` lies above the mean of the two ends.
#[inline]
pub(crate) fn lift(bend: f64, seconds: f64) -> f64 {
    bend * seconds * seconds * (-1.0 / 6.0)
}
