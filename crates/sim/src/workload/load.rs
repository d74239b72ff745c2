//! What a workload is asked for: its own Scenario's load, and the calls to it.

use hpalab_model::Time;
use hpalab_model::curve::{Curve, Shape};
use hpalab_model::scenario::Scenario;

use crate::polyline::{Parabola, Polyline};

pub(crate) struct Load {
    pub own: Polyline,
    /// Requests a second, until the world says otherwise.
    pub calls: Option<Parabola>,
}

/// The values of an outside metric.
pub(crate) struct Series {
    line: Polyline,
    follows_load: bool,
}

impl Load {
    /// A queue, retries and a memory limit act where a straight line crosses a level, so they get straight segments.
    pub fn new(scenario: &Scenario, is_direct: bool, calls: Option<f64>) -> Self {
        let make = if is_direct && !scenario.app.oom_kill { Polyline::bent } else { Polyline::new };
        Self {
            own: make(&scenario.load, scenario.duration, "load"),
            calls: calls.map(|rate| Parabola::default().raised(rate)),
        }
    }

    #[inline]
    pub fn seek(&mut self, now: Time) -> f64 {
        let own = self.own.seek(now);
        self.with_calls(own, now)
    }

    #[inline]
    pub fn along_segment(&self, time: Time) -> f64 {
        self.with_calls(self.own.along_segment(time), time)
    }

    #[inline]
    pub fn bend(&self) -> f64 {
        self.calls.as_ref().map_or(self.own.bend(), |calls| self.own.bend() + calls.bend)
    }

    #[inline]
    fn with_calls(&self, own: f64, time: Time) -> f64 {
        self.calls.as_ref().map_or(own, |calls| own + calls.value_at(time).max(0.0))
    }
}

impl Series {
    pub fn new(curve: &Curve, duration: Time, name: &str) -> Self {
        Self { line: Polyline::new(curve, duration, name), follows_load: curve.shape == Shape::FollowsLoad }
    }

    #[inline]
    pub fn seek(&mut self, now: Time, load: f64) -> f64 {
        self.line.seek(now) * if self.follows_load { load } else { 1.0 }
    }
}
