//! A backlog that the load fills and Ready pods drain as fast as they can.

use std::collections::VecDeque;

use hpalab_model::Time;
use hpalab_model::demand::Queue;

use super::{Flow, Outcome};
use crate::workload::load::Load;
use crate::workload::pods::Pods;

/// Fewer messages than this are rounding.
const ROUNDING_ERROR: f64 = 1e-6;

pub(crate) struct Backlog {
    pub length: f64,
    max_length: f64,
    partitions: i32,
    /// Messages a second that the consumers can take.
    drain: f64,
    /// Whether they work flat out, as opposed to taking messages as they come.
    is_busy: bool,
    /// The waiting messages, oldest first, as how many came in each stretch and its length in seconds.
    batches: VecDeque<(f64, f64)>,
    /// The sum of those lengths.
    age: f64,
}

impl Backlog {
    pub fn new(queue: &Queue) -> Self {
        let max_length = queue.max_length.unwrap_or(f64::INFINITY);
        let partitions = queue.partitions.unwrap_or(i32::MAX);
        let length = queue.initial.min(max_length);
        let batches = VecDeque::from([(length, 0.0)]);
        Self { length, max_length, partitions, drain: 0.0, is_busy: false, batches, age: 0.0 }
    }

    pub fn plan(&mut self, now: Time, load: &Load, pods: &Pods<'_>) -> bool {
        let (arrivals, ready) = (load.along_segment(now), pods.totals.ready);
        let before = self.taken(arrivals);
        self.drain = pods.totals.capacity * f64::from(ready.min(self.partitions)) / f64::from(ready.max(1));
        self.is_busy = self.length > ROUNDING_ERROR || arrivals > self.drain;
        self.taken(arrivals) != before
    }

    /// The next time at which arrivals cross the drain, or the queue runs empty. Between such times the
    /// length only rises or only falls, so its bounds can be applied at the ends.
    pub fn next_change(&self, now: Time, until: Time, (from, to): (f64, f64)) -> Time {
        let (excess, slope) = (from - self.drain, (to - from) / (until - now).as_seconds());
        let crosses = (excess * slope < 0.0).then(|| -excess / slope);
        // The first root of length + excess × t + slope × t² / 2, in the form that a flat load leaves finite.
        let root = 2.0 * self.length / ((excess * excess - 2.0 * slope * self.length).sqrt() - excess);
        let empties = (self.length > ROUNDING_ERROR && root > 0.0).then_some(root);
        let seconds = [crosses, empties].into_iter().flatten().fold((until - now).as_seconds(), f64::min);
        now + Time(((seconds * 1000.0 - ROUNDING_ERROR).ceil() as i64).max(1))
    }

    pub fn taken(&self, load: f64) -> f64 {
        if self.is_busy { self.drain } else { load.min(self.drain) }
    }

    pub fn flow(&self, load: f64) -> Flow {
        let served = self.taken(load);
        let dropped = if self.length >= self.max_length { (load - served).max(0.0) } else { 0.0 };
        Flow { attempts: served, served, dropped, capacity: self.drain }
    }

    pub fn serve(&mut self, arrived: f64, seconds: f64) -> Outcome {
        let served = (self.drain * seconds).min(self.length + arrived);
        let left = self.length + arrived - served;
        self.length = left.min(self.max_length);
        let dropped = left - self.length;
        self.batches.push_back((arrived - dropped, seconds));
        self.age += seconds;
        self.take_oldest(served);
        Outcome { served, dropped }
    }

    /// How long the oldest message has waited, in seconds.
    pub fn age(&self) -> f64 {
        if self.length > ROUNDING_ERROR { self.age.max(0.0) } else { 0.0 }
    }

    fn take_oldest(&mut self, mut messages: f64) {
        while let Some((count, seconds)) = self.batches.front_mut() {
            if *count > messages + ROUNDING_ERROR {
                let passed = *seconds * messages / *count;
                (*count, *seconds, self.age) = (*count - messages, *seconds - passed, self.age - passed);
                return;
            }
            (messages, self.age) = ((messages - *count).max(0.0), self.age - *seconds);
            self.batches.pop_front();
        }
    }
}
