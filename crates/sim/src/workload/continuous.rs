//! What changes between timers: the load, queues, usage and memory.

use hpalab_model::Time;

use super::Workload;
use super::intake::Intake;
use crate::TooHeavy;
use crate::limits::GoOn;
use crate::polyline::lift;
use crate::record::LevelsPoint;

/// A queue or retries can make many more instants than the timers do, and each is kept in the trace.
const STEPS_PER_RECORD: u64 = 12;

/// Into how many straight pieces a bent stretch is cut, where a pod may be at its limit.
const PIECES: i64 = 8;

impl Workload<'_> {
    /// Serves the load from the workload's last instant to `to`, in as many stretches as keep that exact.
    #[inline(never)]
    pub fn advance(&mut self, to: Time, go_on: &mut GoOn<'_>) -> Result<(), TooHeavy> {
        loop {
            let end = self.stretch_end.take().map_or_else(|| self.plan_stretch(to), |end| end.min(to));
            self.serve_until(end);
            if end == to {
                return Ok(());
            }
            self.record_levels(self.load_before);
            self.end_instant(go_on)?;
        }
    }

    /// Records the levels as they are before anything acts.
    #[inline]
    pub fn begin_instant(&mut self) {
        if self.now > Time::ZERO {
            self.record_levels(self.load_before);
        }
    }

    /// Works out how the load is served from now on, and records the levels again if they jump.
    #[inline(always)]
    pub fn end_instant(&mut self, go_on: &mut GoOn<'_>) -> Result<(), TooHeavy> {
        self.check_steps(go_on)?;
        self.levels_jump |= self.intake.plan(self.now, &self.load, &self.pods);
        if std::mem::take(&mut self.levels_jump) || self.load_now != self.load_before {
            self.record_levels(self.load_now);
        }
        Ok(())
    }

    /// Memory follows the load, so it is checked after every stretch, and where growth alone reaches a limit.
    /// Returns when that is next, at `limit` at the latest.
    pub fn plan_memory_check(&mut self, limit: Time) -> Time {
        let end = self.plan_stretch(limit.min(self.pods.next_kill(self.now, self.pod_load())));
        *self.stretch_end.insert(end)
    }

    /// A stretch ends at `limit`, where the load bends, or where a queue or retries change course.
    #[inline(always)]
    fn plan_stretch(&mut self, limit: Time) -> Time {
        if !matches!(self.intake, Intake::Direct) {
            self.pods.steps += STEPS_PER_RECORD;
        }
        self.intake.next_change(self.now, limit.min(self.load.own.next_knot()), &self.load, &self.pods)
    }

    #[inline(always)]
    fn serve_until(&mut self, to: Time) {
        let seconds = (to - self.now).as_seconds();
        let (first, last) = (self.load_now, self.load.along_segment(to));
        let lift = lift(self.load.bend(), seconds);
        // While no pod is full, all that is counted is linear in the load, so a line with the same mean gives the same.
        if lift == 0.0 || first.max(last) + 2.0 * lift.abs() <= self.pods.totals.full_at {
            self.serve_line(first + lift, last + lift, seconds);
        } else {
            self.serve_in_pieces(to);
        }
        (self.now, self.load_before) = (to, last);
        self.load_now = if self.load.own.next_knot() <= to { self.load.seek(to) } else { last };
        if self.has_changing_values {
            self.update_values();
        }
    }

    #[inline(never)]
    fn serve_in_pieces(&mut self, to: Time) {
        let (mut from, mut first) = (self.now, self.load_now);
        for piece in 1..=PIECES {
            let until = self.now + Time((to - self.now).0 * piece / PIECES);
            let (seconds, last) = ((until - from).as_seconds(), self.load.along_segment(until));
            let lift = lift(self.load.bend(), seconds);
            self.serve_line((first + lift).max(0.0), (last + lift).max(0.0), seconds);
            (from, first) = (until, last);
        }
    }

    #[inline(always)]
    fn serve_line(&mut self, first: f64, last: f64, seconds: f64) {
        if self.setup.scenario.prices.is_some() {
            self.recorder.resources_used(
                self.pods.usage(self.intake.attempts((first + last) / 2.0)) * (seconds / 3600.0),
            );
        }
        let outcome = self.intake.serve(first, last, seconds, &mut self.pods);
        self.requests.offered += (self.intake.arrivals(first) + self.intake.arrivals(last)) / 2.0 * seconds;
        self.requests.served += outcome.served;
        self.requests.dropped += outcome.dropped;
    }

    /// Brings the outside metrics and the pods' memory up to now.
    pub(super) fn update_values(&mut self) {
        let (now, load) = (self.now, self.load_now);
        self.sources.iter_mut().for_each(|source| source.seek(now, load));
        if let Some(backlog) = self.intake.backlog() {
            self.sources.iter_mut().for_each(|source| source.read_backlog(backlog));
        }
        self.pods.grow_memory(now);
        if let Some(scalers) = &self.scalers {
            self.pods.steps += scalers.steps();
            self.update_keda_sources();
        }
    }

    pub(super) fn record_levels(&mut self, load: f64) {
        let Self { pods, recorder, .. } = self;
        let flow = self.intake.flow(load, pods);
        let point = LevelsPoint {
            at: self.now,
            offered: self.intake.arrivals(load),
            served: flow.served,
            capacity: flow.capacity,
        };
        recorder.levels(point, self.sources.iter().map(|source| pods.actual(source, flow.attempts)));
        if pods.template.oom_kill {
            recorder.memory_fullness(pods.memory_fullness(flow.attempts));
        }
        if self.estimates_experience {
            recorder.experience(self.now, self.intake.experience(flow, pods));
        }
    }
}
