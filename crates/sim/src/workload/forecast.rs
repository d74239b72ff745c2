//! What a workload tells the others of its System: how it will serve its load while nothing acts on it.

use hpalab_model::Time;

use super::Workload;
use super::intake::Intake;
use crate::polyline::Parabola;

/// A share of failing requests is held this long at most, while the load under it changes.
const LONGEST_WHILE_FAILING: Time = Time::seconds(5);
/// The search for the moment at which pods become full stops here.
const SHORTEST: Time = Time(100);
/// Of the load: how far what is served may be from a straight function of it.
const STRAIGHTNESS: f64 = 1e-6;
/// A smaller share of late answers is none.
const FEWEST_LATE: f64 = 1e-4;

/// Requests a second.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forecast {
    /// Its Scenario's, and that with the calls to it.
    pub own_load: Parabola,
    pub load: Parabola,
    pub served: Parabola,
    /// The share that its pods drop.
    pub dropping: f64,
    pub until: Time,
}

impl Workload<'_> {
    pub fn served_now(&self) -> f64 {
        self.intake.flow(self.load_now, &self.pods).served
    }

    pub fn set_calls(&mut self, calls: Parabola) {
        self.load.calls = Some(calls);
        let load = self.load.along_segment(self.now);
        // Rounding alone must not put a jump into the trace.
        if (load - self.load_now).abs() > 1e-9 * load {
            self.load_now = load;
            if self.has_changing_values {
                self.update_values();
            }
        }
    }

    /// Whether this instant has changed how the load is served.
    #[inline]
    pub fn serves_otherwise(&mut self) -> bool {
        self.levels_jump |= self.intake.plan(self.now, &self.load, &self.pods);
        self.levels_jump
    }

    /// Up to `limit` at most. `timeout` is the shortest that a caller has.
    pub fn forecast(&mut self, limit: Time, timeout: Option<Time>) -> Forecast {
        self.pods.steps += 1;
        let (now, own_load) = (self.now, self.load.own.segment(self.now));
        let load = self.load.calls.map_or(own_load, |calls| own_load.plus(&calls));
        let mut until =
            self.intake.next_change(now, limit.min(self.load.own.next_knot()), &self.load, &self.pods);
        let (is_direct, is_flat) =
            (matches!(self.intake, Intake::Direct), load.slope == 0.0 && load.bend == 0.0);
        let is_late = || timeout.is_some_and(|timeout| self.late_share(timeout, load.range(until)[1]) > 0.0);
        if !is_flat && is_late() {
            until = until.min(now + LONGEST_WHILE_FAILING);
        }
        if is_direct && load.range(until)[1] < self.pods.totals.full_at {
            return Forecast { own_load, load, served: load, dropping: 0.0, until };
        }
        let flow = |load: f64| self.intake.flow(load, &self.pods);
        loop {
            let [low, high] = load.range(until);
            let [least, middle, most] = [low, (low + high) / 2.0, high].map(flow);
            let is_straight = (least.served + most.served - 2.0 * middle.served).abs() <= STRAIGHTNESS * high;
            if most.dropped > 0.0 && !is_flat && until > now + LONGEST_WHILE_FAILING {
                until = now + LONGEST_WHILE_FAILING;
            } else if !is_straight && until - now > SHORTEST {
                until = now + Time((until - now).0 / 2);
            } else {
                let gain =
                    if high - low > 1e-9 * high { (most.served - least.served) / (high - low) } else { 0.0 };
                let mean = load.integral(now, until) / (until - now).as_seconds();
                let arrivals = self.intake.arrivals(mean);
                let dropping =
                    if arrivals > 0.0 { (flow(mean).dropped / arrivals).clamp(0.0, 1.0) } else { 0.0 };
                return Forecast {
                    own_load,
                    load,
                    served: load.raised(-low).scaled(gain).raised(least.served),
                    dropping,
                    until,
                };
            }
        }
    }

    /// The share of answers that take longer than `timeout` under `load`. Nobody waits for a message in a queue.
    pub fn late_share(&self, timeout: Time, load: f64) -> f64 {
        let share = self
            .intake
            .backlog()
            .is_none()
            .then(|| self.pods.slower_than(timeout, self.intake.attempts(load)));
        share.filter(|share| *share >= FEWEST_LATE).unwrap_or(0.0)
    }
}
