//! Estimates of what a busy pod does to its requests: queueing, and CPU throttling within a second.

use hpalab_model::Time;
use hpalab_model::demand::Bursts;

use super::Pods;
use super::demand::Demand;
use crate::record::Latency;

/// The kernel grants a container its limit's worth of CPU once in this many seconds.
const CFS_PERIOD: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Throttling {
    /// The mean time that it adds to a request, in seconds.
    stall: f64,
    /// The share of CFS periods in which the quota runs out.
    share: f64,
}

impl Pods<'_> {
    /// The share of requests that take this long or longer under `load`.
    pub fn slower_than(&self, timeout: Time, load: f64) -> f64 {
        let (latencies, seconds) = (self.estimate_latency(load, None, timeout).0, timeout.as_seconds());
        let late = |own: &Latency| if own.fixed >= seconds { own.weight } else { own.weight_above(seconds) };
        latencies.iter().map(late).sum::<f64>().min(1.0)
    }

    /// The latency at each group of pods, and the share of CFS periods that are throttled in those that take
    /// requests. A pod is an M/M/1 queue. `queued` is the time in a queue, where work waits there instead.
    pub fn estimate_latency(&self, load: f64, queued: Option<f64>, timeout: Time) -> (Vec<Latency>, f64) {
        let (app, timeout) = (&self.setup.scenario.app, timeout.as_seconds());
        let (mut latencies, mut throttled) = (Vec::new(), 0.0);
        for group in self.groups.iter().filter(|group| group.lifecycle.takes_traffic()) {
            let (share, count) = (load * group.fraction, f64::from(group.count()));
            let of_containers = group.demand.containers.iter();
            let throttling = of_containers
                .map(|container| {
                    throttling(&container.cpu, share, app.bursts.unwrap_or_default(), app.cpu_burst)
                })
                .fold(Throttling::default(), |sum, own| Throttling {
                    stall: sum.stall + own.stall,
                    share: sum.share.max(own.share),
                });
            let response_time = app.unloaded_response_time() * group.lifecycle.warm_up_factor;
            let idle = 1.0 - share / group.demand.capacity;
            let (fixed, varying) = match (queued, response_time / idle + throttling.stall) {
                (Some(queued), _) => (queued, response_time),
                (None, mean) if idle > 0.0 && mean < timeout => (0.0, mean),
                (None, _) => (timeout, 0.0),
            };
            latencies.push(Latency { weight: group.fraction * count, fixed, varying });
            throttled += throttling.share * count / f64::from(self.totals.ready);
        }
        if latencies.iter().all(|latency| latency.weight == 0.0) {
            let unserved = if self.totals.serves || load == 0.0 { 0.0 } else { timeout };
            latencies.push(Latency { weight: 1.0, fixed: queued.unwrap_or(unserved), varying: 0.0 });
        }
        (latencies, throttled)
    }
}

/// One cycle of a burst and the silence after it. The container runs unhindered until the quota and what
/// it has banked are spent, and is then throttled until the burst's work is done. `allowance` is the
/// most that it may bank (`cpu.max.burst`), as a multiple of one period's quota.
fn throttling(cpu: &Demand, share: f64, bursts: Bursts, allowance: f64) -> Throttling {
    // A consumer that works flat out wants exactly its limit, give or take rounding.
    if cpu.wanted(share) > cpu.limit * (1.0 - 1e-9) {
        return Throttling { stall: 0.0, share: 1.0 };
    }
    let (headroom, work) = (cpu.limit - cpu.wanted(0.0), cpu.wanted(share) - cpu.wanted(0.0));
    let cycle = bursts.length.as_seconds() * bursts.factor;
    // A burst shorter than a period still has that period's whole quota.
    let length = bursts.length.as_seconds().max(CFS_PERIOD).min(cycle);
    let excess = work * cycle / length - headroom;
    let banked = (allowance * cpu.limit * CFS_PERIOD).min(headroom * (cycle - length));
    let overrun = excess * length - banked;
    if excess <= 0.0 || overrun <= 0.0 {
        return Throttling::default();
    }
    let (hindered, stall) = (overrun / excess, overrun / headroom);
    Throttling { stall: stall / 2.0 * hindered / length, share: ((hindered + stall) / cycle).min(1.0) }
}
