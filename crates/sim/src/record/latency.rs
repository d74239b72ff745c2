//! Percentiles of the time to answer, at one instant and over a whole run.

use std::collections::BTreeMap;

use hpalab_model::Time;

/// The shares of requests that are slower than p95 and p99.
const TAILS: [f64; 2] = [0.05, 0.01];
/// Each halves the error of a percentile.
const HALVINGS: usize = 24;
/// Times that agree in all but this many bits of an `f32` are counted together. They differ by under 2%.
const IGNORED_BITS: u32 = 17;

/// Some requests, which take a fixed time plus an exponentially distributed one, as at an M/M/1 queue. In seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Latency {
    pub weight: f64,
    pub fixed: f64,
    /// Its mean.
    pub varying: f64,
}

impl Latency {
    pub fn weight_above(&self, time: f64) -> f64 {
        if time < self.fixed {
            self.weight
        } else if self.varying > 0.0 {
            self.weight * libm::exp((self.fixed - time) / self.varying)
        } else {
            0.0
        }
    }
}

/// For weights that add up to 1.
pub(super) fn mean(latencies: &[Latency]) -> f64 {
    latencies.iter().map(|latency| latency.weight * (latency.fixed + latency.varying)).sum()
}

/// p95 and p99. No client waits longer than `timeout`.
pub(super) fn percentiles(latencies: &[Latency], timeout: f64) -> [f64; 2] {
    let total: f64 = latencies.iter().map(|latency| latency.weight).sum();
    TAILS.map(|tail| {
        // That of the mixture lies between those of its parts.
        let own = latencies.iter().map(|latency| latency.fixed - latency.varying * libm::log(tail));
        let (mut low, mut high) = (own.clone().fold(f64::INFINITY, f64::min), own.fold(0.0, f64::max));
        for _ in 0..if low < high { HALVINGS } else { 0 } {
            let middle = (low + high) / 2.0;
            let slower: f64 = latencies.iter().map(|latency| latency.weight_above(middle)).sum();
            *(if slower > tail * total { &mut low } else { &mut high }) = middle;
        }
        high.min(timeout)
    })
}

/// The requests of a run, by their latency.
#[derive(Default)]
pub(super) struct Histogram {
    /// Each holds its requests, and the sums of their times.
    bins: BTreeMap<[u32; 2], Latency>,
    /// The last instant, its requests a second, and their latencies.
    last: (Time, f64, Vec<Latency>),
}

impl Histogram {
    /// Half of the time since the last instant counts as that one, and half as this.
    pub fn add(&mut self, at: Time, rate: f64, latencies: Vec<Latency>) {
        let (since, earlier_rate, earlier) = std::mem::replace(&mut self.last, (at, rate, latencies));
        let half = (at - since).as_seconds() / 2.0;
        for (rate, latencies) in [(earlier_rate, &earlier), (rate, &self.last.2)] {
            for Latency { weight, fixed, varying } in
                latencies.iter().filter(|own| own.weight * rate * half > 0.0)
            {
                let requests = weight * rate * half;
                let key = [fixed, varying].map(|time| (*time as f32).to_bits() >> IGNORED_BITS);
                let bin = self.bins.entry(key).or_default();
                bin.weight += requests;
                bin.fixed += fixed * requests;
                bin.varying += varying * requests;
            }
        }
    }

    pub fn percentiles(&self, timeout: f64) -> [f64; 2] {
        let means = self.bins.values().map(|&Latency { weight, fixed, varying }| Latency {
            weight,
            fixed: fixed / weight,
            varying: varying / weight,
        });
        percentiles(&means.collect::<Vec<_>>(), timeout)
    }
}
