//! metrics-server's samples of a pod (`pkg/storage/pod.go` there), and its request counter.

use hpalab_model::Time;
use hpalab_model::cluster::MetricsServer;
use hpalab_model::snapshot::ContainerUsage;

use super::demand::PodDemand;
use super::lifecycle::Lifecycle;
use crate::workload::metric_source::{MAX_MILLI, to_milli};

/// A container younger than this is not served from a single sample.
const MIN_FRESH_AGE: Time = Time::seconds(10);

/// When samples are taken and when they can be read. Ticks count from a start before time 0, early
/// enough for the initial pods to have a full history.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ScrapeSchedule {
    pub resolution: Time,
    first: Time,
    lag: Time,
    /// How many ticks a meter must remember.
    pub depth: usize,
}

impl ScrapeSchedule {
    pub fn new(server: MetricsServer, longest_rate_window: usize) -> Self {
        let MetricsServer { resolution, offset, kubelet_lag: lag } = server;
        let depth = longest_rate_window.max(1) + (lag.round_up_to(resolution).0 / resolution.0) as usize;
        let phase = Time((offset - lag).0.rem_euclid(resolution.0));
        Self { resolution, first: phase - resolution * (depth as i64 + 1), lag, depth }
    }

    #[inline]
    pub fn time_of(&self, tick: usize) -> Time {
        self.first + self.resolution * tick as i64
    }

    /// The last tick that was scraped before `now`, given the last that was taken.
    #[inline]
    pub fn readable(&self, now: Time, mut tick: usize) -> usize {
        while self.time_of(tick) + self.lag >= now {
            tick -= 1;
        }
        tick
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Meter {
    /// Core-seconds of each container since the last tick.
    cpu: Vec<f64>,
    requests: f64,
    /// When the running containers were last sampled.
    sampled: Option<Time>,
    /// The one container that has restarted since the last tick, or is down.
    restarted: Option<usize>,
    /// A ring of the last ticks.
    slots: Vec<Slot>,
    /// For each slot, each container's usage.
    usage: Vec<ContainerUsage>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// The span that the CPU figure averages, or `None` where there is no figure.
    window: Option<Time>,
    /// Requests since the tick before, or `None` where that tick did not see the pod.
    requests: Option<f64>,
}

impl Meter {
    pub fn new(containers: usize, schedule: &ScrapeSchedule) -> Self {
        Self {
            cpu: vec![0.0; containers],
            requests: 0.0,
            sampled: None,
            restarted: None,
            slots: vec![Slot::default(); schedule.depth],
            usage: vec![ContainerUsage::default(); containers * schedule.depth],
        }
    }

    /// Counts `seconds` of work while the share goes linearly from one value to another.
    #[inline]
    pub fn count(&mut self, demand: &PodDemand, from: f64, to: f64, seconds: f64) {
        for (cpu, container) in self.cpu.iter_mut().zip(&demand.containers) {
            *cpu += container.cpu.mean(from, to) * seconds;
        }
        self.requests += (from + to) / 2.0 * seconds;
    }

    /// A restart resets the counters, so earlier samples are of no use.
    /// `only` is `None` where every container restarts.
    pub fn restart(&mut self, only: Option<usize>) {
        match only {
            Some(container) => self.cpu[container] = 0.0,
            None => self.cpu.fill(0.0),
        }
        (self.sampled, self.restarted) = (None, only);
    }

    pub fn sample(
        &mut self,
        tick: usize,
        schedule: &ScrapeSchedule,
        lifecycle: &Lifecycle,
        demand: &PodDemand,
        share: f64,
    ) {
        let now = schedule.time_of(tick);
        let age = now - lifecycle.started;
        let window = match self.sampled {
            // The kubelet leaves a stopped container out, and the pod is served with the rest.
            _ if !lifecycle.running => lifecycle.stopped.map(|_| schedule.resolution),
            Some(previous) => Some(now - previous),
            None => Some(age).filter(|age| (MIN_FRESH_AGE..schedule.resolution).contains(age)),
        };
        let index = tick % self.slots.len();
        self.slots[index] = Slot { window, requests: self.sampled.map(|_| self.requests) };
        if let Some(window) = window {
            let usage = &mut self.usage[index * self.cpu.len()..];
            for ((usage, cpu), container) in usage.iter_mut().zip(&mut self.cpu).zip(&demand.containers) {
                usage.cpu = Some(to_milli(std::mem::take(cpu) / window.as_seconds()));
                usage.memory = Some(whole_bytes_to_milli(container.memory.at(share)));
            }
            if let Some(restarted) = self.restarted {
                self.correct_for_restart(
                    index,
                    restarted,
                    window.0 as f64 / schedule.resolution.0 as f64,
                    lifecycle.running,
                );
            }
        } else {
            self.cpu.fill(0.0);
        }
        (self.requests, self.restarted) = (0.0, lifecycle.stopped);
        self.sampled = lifecycle.running.then_some(now);
    }

    /// The other containers were counted for a whole scrape, of which the slot's window is this `share`.
    #[cold]
    fn correct_for_restart(&mut self, slot: usize, restarted: usize, share: f64, is_running: bool) {
        let containers = self.cpu.len();
        for (place, usage) in self.usage[slot * containers..][..containers].iter_mut().enumerate() {
            if place != restarted {
                usage.cpu = usage.cpu.map(|milli| (milli as f64 * share).ceil() as i64);
            } else if !is_running {
                *usage = ContainerUsage::default();
            }
        }
    }

    /// The window and each container's usage, which is empty for one that is down.
    #[inline]
    pub fn usage(&self, tick: usize) -> Option<(Time, &[ContainerUsage])> {
        let (index, containers) = (tick % self.slots.len(), self.cpu.len());
        Some((self.slots[index].window?, &self.usage[index * containers..][..containers]))
    }

    /// Requests a second over the last `scrapes` intervals. As with Prometheus's `rate`, it takes two
    /// samples, and a pod younger than the window reads low.
    pub fn request_rate(&self, tick: usize, scrapes: usize, schedule: &ScrapeSchedule) -> Option<f64> {
        let slot = |back: usize| self.slots[(tick + self.slots.len() - back) % self.slots.len()].requests;
        slot(0)?;
        Some((0..scrapes).filter_map(slot).sum::<f64>() / (schedule.resolution * scrapes as i64).as_seconds())
    }
}

/// The kubelet counts whole bytes, so there is nothing to round up.
#[inline]
fn whole_bytes_to_milli(bytes: f64) -> i64 {
    (bytes as i64 as f64 * 1e3).clamp(0.0, MAX_MILLI) as i64
}
