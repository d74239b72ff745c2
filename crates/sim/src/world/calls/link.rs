//! One call of a System, or the users of one workload who try again when its calls fail.

use hpalab_model::Time;
use hpalab_model::demand::Clients;
use hpalab_model::system::Call;

use crate::polyline::Parabola;
use crate::system::CallRecord;
use crate::workload::intake::Retries;

pub(super) struct Link {
    pub call: Call,
    /// First attempts a second.
    pub rate: Parabola,
    /// The shares of attempts that fail, and of those that come too late.
    pub failing: f64,
    pub late: f64,
    retries: Retries,
    /// How far it has been counted.
    counted_to: Time,
    pub record: CallRecord,
}

impl Link {
    pub fn new(call: Call) -> Self {
        // What a failure wastes is the callee's to model.
        let clients =
            Clients { retries: call.retries, backoff: call.backoff, failure_cost: 0.0, ..Clients::default() };
        Self {
            call,
            rate: Parabola::default(),
            failing: 0.0,
            late: 0.0,
            retries: Retries::new(clients),
            counted_to: Time::ZERO,
            record: CallRecord::default(),
        }
    }

    /// Counts the attempts up to now. It must be called before any of its rates or shares changes.
    #[inline]
    pub fn count(&mut self, now: Time) {
        let since = std::mem::replace(&mut self.counted_to, now);
        let (seconds, made) = ((now - since).as_seconds(), self.rate.integral(since, now));
        self.record.made += made;
        if self.failing > 0.0 || !self.retries.is_idle() {
            let retried = self.retries.rate() * seconds;
            self.retries.serve(made, (made + retried) * self.failing, seconds);
            self.record.retried += retried;
            self.record.failed += made * self.lost();
            self.record.timed_out += (made + retried) * self.late;
        }
    }

    pub fn retrying(&self) -> f64 {
        self.retries.rate()
    }

    /// With the retries.
    #[inline]
    pub fn attempts(&self) -> Parabola {
        self.rate.raised(self.retrying())
    }

    /// Begins a slot of retries, if one is due. Returns whether it was.
    #[inline]
    pub fn begin_slot(&mut self, now: Time) -> bool {
        if !self.is_retrying() {
            return false;
        }
        self.count(now);
        let has_begun = self.retries.plan(now);
        self.record.retrying.set(now, self.retries.rate() as f32);
        has_begun
    }

    #[inline]
    pub fn next_slot(&self, now: Time) -> Time {
        if self.is_retrying() { self.retries.next_slot(now) } else { Time::NEVER }
    }

    /// The share of calls that fail with all their retries.
    pub fn lost(&self) -> f64 {
        (0..self.call.retries).fold(self.failing, |share, _| share * self.failing)
    }

    /// The share of the caller's requests whose calls all succeed. Half a call is a call for half of them.
    pub fn success(&self) -> f64 {
        let (lost, whole) = (self.lost(), self.call.per_request.floor());
        libm::pow(1.0 - lost, whole) * (1.0 - lost * (self.call.per_request - whole))
    }

    #[inline]
    fn is_retrying(&self) -> bool {
        self.call.retries > 0 && (self.failing > 0.0 || !self.retries.is_idle())
    }
}
