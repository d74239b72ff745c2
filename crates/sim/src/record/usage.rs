//! What each container uses. The trace keeps no such detail, so this runs the scenario again.

pub use crate::run::usage_samples as samples;

/// Past this many, every other scrape is forgotten.
const MAX_SAMPLES: usize = 100_000;

/// One container of some like pods, at one scrape. In cores and bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Its place among the pod's containers.
    pub container: usize,
    pub pods: i32,
    pub cpu: f64,
    /// The CPU that it wanted and its limit withheld.
    pub throttled: f64,
    /// What it wanted, even above its limit.
    pub memory: f64,
}

/// Keeps every running pod at every scrape, or at evenly spaced scrapes of a long run.
pub(super) struct Sampler {
    pub samples: Vec<Sample>,
    /// For each sample, the scrape that took it.
    scrape_of: Vec<usize>,
    scrapes: usize,
    stride: usize,
}

impl Sampler {
    pub fn new() -> Self {
        Self { samples: Vec::new(), scrape_of: Vec::new(), scrapes: 0, stride: 1 }
    }

    pub fn scrape(&mut self, samples: impl Iterator<Item = Sample>) {
        let scrape = self.scrapes;
        self.scrapes += 1;
        if !scrape.is_multiple_of(self.stride) {
            return;
        }
        self.samples.extend(samples);
        self.scrape_of.resize(self.samples.len(), scrape);
        if self.samples.len() > MAX_SAMPLES {
            self.stride *= 2;
            let mut is_kept = self.scrape_of.iter().map(|scrape| scrape.is_multiple_of(self.stride));
            self.samples.retain(|_| is_kept.next() == Some(true));
            self.scrape_of.retain(|scrape| scrape.is_multiple_of(self.stride));
        }
    }
}
