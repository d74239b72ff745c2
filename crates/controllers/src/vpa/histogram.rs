//! Usage in buckets that each are 5% wider than the last, with weights that double every day.

use hpalab_model::Time;

const RATIO: f64 = 1.05;
const HALF_LIFE: Time = Time::hours(24);
/// A bucket with less weight is empty.
const EPSILON: f64 = 1e-4;
/// Upstream sums in the order of a Go map, so a percentile that falls between two buckets may be either. Here it is the lower.
const TIE: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Histogram {
    first_bucket: f64,
    last_bucket: usize,
    /// Up to the highest bucket that has been used.
    weights: Vec<f64>,
    total: f64,
}

impl Histogram {
    pub fn new(first_bucket: f64, largest: f64) -> Self {
        let last_bucket = buckets_below(largest, first_bucket).ceil() as usize;
        Self { first_bucket, last_bucket, weights: Vec::new(), total: 0.0 }
    }

    /// A negative weight takes a sample out again.
    pub fn add(&mut self, value: f64, weight: f64, at: Time) {
        let bucket = (buckets_below(value, self.first_bucket) as usize).min(self.last_bucket);
        let weight = weight * libm::exp2(at.0 as f64 / HALF_LIFE.0 as f64);
        self.weights.resize(self.weights.len().max(bucket + 1), 0.0);
        for sum in [&mut self.weights[bucket], &mut self.total] {
            *sum = Some(*sum + weight).filter(|sum| *sum >= EPSILON).unwrap_or(0.0);
        }
    }

    /// The end of the bucket that holds it, or 0 without a sample.
    pub fn percentile(&self, share: f64) -> f64 {
        let Some(highest) = self.weights.iter().rposition(|weight| *weight > 0.0) else { return 0.0 };
        let (threshold, mut sum) = (share * self.total * (1.0 - TIE), 0.0);
        let reaches = |weight: &f64| {
            sum += weight;
            sum >= threshold
        };
        let bucket = self.weights[..highest].iter().position(reaches).unwrap_or(highest);
        self.first_bucket * (power(RATIO, (bucket + 1).min(self.last_bucket)) - 1.0) / (RATIO - 1.0)
    }
}

fn buckets_below(value: f64, first_bucket: f64) -> f64 {
    libm::log(value * (RATIO - 1.0) / first_bucket + 1.0) / libm::log(RATIO)
}

/// By repeated squaring, as Go does it: the last bit decides a byte of a recommendation.
fn power(mut base: f64, mut exponent: usize) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        (base, exponent) = (base * base, exponent / 2);
    }
    result
}
