//! The time, and the one table of timers.

use hpalab_model::Time;

use super::timers::Timer;

/// Timers are due in order of time, then of [`Timer`], then of workload.
///
/// A pass through one instant gives each timer at most one turn. A timer that falls due after its turn
/// waits for another pass at the same time.
pub(super) struct Clock {
    pub now: Time,
    /// A binary tree with its root at 1. Its second half has a cell for each timer of each workload, and
    /// every other cell has the lesser of its two children. So the first timer is always at hand.
    table: Vec<Turn>,
    /// The root.
    first: Turn,
    /// Every turn before this has been taken in this pass.
    earliest_turn: Turn,
    /// Timers that are due in the next pass.
    deferred: Vec<(usize, Timer)>,
}

/// A time, a timer and a workload, packed so that one comparison orders them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn(u64);

const WORKLOAD_BITS: u32 = 20;
const TIMER_BITS: u32 = 4;
/// More than 34 years. Anything later is never.
const LAST_TIME: Time = Time((1 << (u64::BITS - TIMER_BITS - WORKLOAD_BITS)) - 1);

impl Turn {
    const NEVER: Self = Self(u64::MAX);

    #[inline]
    fn new(at: Time, timer: Timer, workload: usize) -> Self {
        Self(((at.0 as u64) << TIMER_BITS | timer as u64) << WORKLOAD_BITS | workload as u64)
    }

    #[inline]
    fn time(self) -> Time {
        Time((self.0 >> (TIMER_BITS + WORKLOAD_BITS)) as i64)
    }
}

impl Clock {
    const MAX_WORKLOADS: usize = 1 << WORKLOAD_BITS;

    /// At time 0, with no timer set.
    pub fn new(workloads: usize) -> Self {
        let table = vec![Turn::NEVER; 2 * workloads * Timer::IN_ORDER.len()];
        Self { now: Time::ZERO, table, first: Turn::NEVER, earliest_turn: Turn(0), deferred: Vec::new() }
    }

    #[inline(always)]
    pub fn set(&mut self, workload: usize, timer: Timer, at: Time) {
        let mut turn =
            if at < LAST_TIME { Turn::new(at.max(self.now), timer, workload) } else { Turn::NEVER };
        if turn < self.earliest_turn {
            self.defer(workload, timer);
            turn = Turn::NEVER;
        }
        let table = &mut self.table[..];
        let mut cell = table.len() / 2 + workload * Timer::IN_ORDER.len() + timer as usize;
        if table[cell] == turn {
            return;
        }
        table[cell] = turn;
        while cell > 1 {
            turn = turn.min(table[cell ^ 1]);
            cell /= 2;
            table[cell] = turn;
        }
        self.first = turn;
    }

    #[cold]
    fn defer(&mut self, workload: usize, timer: Timer) {
        self.deferred.push((workload, timer));
    }

    /// The next timer of this pass. It stays due until it is set again.
    #[inline]
    pub fn next_due(&mut self) -> Option<(usize, Timer)> {
        let turn = Some(self.first).filter(|turn| turn.time() == self.now)?;
        self.earliest_turn = Turn(turn.0 + 1);
        let timer = Timer::IN_ORDER[(turn.0 >> WORKLOAD_BITS) as usize % (1 << TIMER_BITS)];
        Some((turn.0 as usize % Self::MAX_WORKLOADS, timer))
    }

    /// Ends the pass.
    #[inline]
    pub fn end_pass(&mut self) {
        self.earliest_turn = Turn(0);
    }

    /// One of the timers that fell due after their turn. It must be set again.
    #[inline]
    pub fn pop_deferred(&mut self) -> Option<(usize, Timer)> {
        self.deferred.pop()
    }

    /// Moves on to the first timer, or to `stop` if that is sooner.
    #[inline]
    pub fn tick(&mut self, stop: Time) {
        self.now = if self.first == Turn::NEVER { stop } else { self.first.time().min(stop) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes every turn of the next pass.
    fn pass(clock: &mut Clock) -> Vec<(usize, Timer)> {
        clock.tick(Time(1000));
        let turns = std::iter::from_fn(|| {
            clock.next_due().inspect(|(workload, timer)| clock.set(*workload, *timer, Time::NEVER))
        });
        let turns = turns.collect();
        clock.end_pass();
        turns
    }

    #[test]
    fn timers_are_due_by_time_then_by_kind_then_by_workload() {
        let mut clock = Clock::new(3);
        clock.set(0, Timer::Sync, Time(20));
        clock.set(0, Timer::Pods, Time(10));
        clock.set(2, Timer::Sync, Time(10));
        clock.set(1, Timer::Sync, Time(10));
        clock.set(1, Timer::Scrape, Time(5));
        clock.set(1, Timer::Scrape, Time(2000));
        assert_eq!(pass(&mut clock), [(1, Timer::Sync), (2, Timer::Sync), (0, Timer::Pods)]);
        assert_eq!((pass(&mut clock), clock.now), (vec![(0, Timer::Sync)], Time(20)));
        assert_eq!((pass(&mut clock), clock.now), (vec![], Time(1000)));
    }

    #[test]
    fn the_timers_are_listed_as_declared() {
        assert!((0..).zip(Timer::IN_ORDER).all(|(place, timer)| timer as usize == place));
    }

    #[test]
    fn a_timer_that_falls_due_after_its_turn_is_deferred() {
        let mut clock = Clock::new(1);
        clock.set(0, Timer::Nodes, Time::ZERO);
        assert_eq!(clock.next_due(), Some((0, Timer::Nodes)));
        clock.set(0, Timer::Nodes, Time::ZERO);
        clock.set(0, Timer::Pods, Time::ZERO);
        assert_eq!(pass(&mut clock), [(0, Timer::Pods)]);
        assert_eq!([clock.pop_deferred(), clock.pop_deferred()], [Some((0, Timer::Nodes)), None]);
    }
}
