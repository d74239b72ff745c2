//! From samples of usage to recommended requests (`pkg/recommender` upstream).

use hpalab_model::Time;
use hpalab_model::pod::Amounts;
use hpalab_model::vpa::{Recommendation, Vpa};

use super::admission::within_policy;
use super::histogram::Histogram;
use super::{INTERVAL, quantity};

const DAY: Time = Time::hours(24);
const SAMPLES_OF_A_DAY: i64 = DAY.0 / INTERVAL.0;
const CPU_WEIGHT: f64 = 0.1;
const SAFETY_MARGIN: f64 = 0.15;
/// Of the lower bound, the target and the upper bound.
const PERCENTILES: [f64; 3] = [0.5, 0.9, 0.95];
/// For a whole pod, in millicores and bytes.
const FLOORS: [f64; 2] = [25.0, 250.0 * MEBIBYTE];
const LARGEST: f64 = 1e14;
const MEBIBYTE: f64 = 1024.0 * 1024.0;
const OOM_FACTOR: f64 = 1.2;
const LEAST_OOM_STEP: i64 = 100 * MEBIBYTE as i64;
/// Millicores of a core, and bytes of a byte: the histograms hold the larger units.
const SCALES: [f64; 2] = [1000.0, 1.0];
/// The history that is taken to lie behind a pasted recommendation: as much as the real one keeps.
const ASSUMED_DAYS: i64 = 8;

/// Containers of one name share a history, which outlives their pods.
#[derive(Clone, Debug, Default)]
pub struct Recommender {
    histories: Vec<History>,
}

#[derive(Clone, Debug)]
struct History {
    container: String,
    /// CPU and memory.
    usage: [Histogram; 2],
    /// Of the first and the last sample of CPU.
    span: Option<(Time, Time)>,
    samples: i64,
}

/// One container of one pod counts once a day, with its highest memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct MemoryPeak {
    window_end: Option<Time>,
    of_usage: i64,
    of_oom: i64,
}

impl Recommender {
    /// The number by which the other methods know the containers of this name.
    pub fn track(&mut self, container: &str) -> usize {
        self.histories.iter().position(|history| history.container == container).unwrap_or_else(|| {
            let usage = [Histogram::new(0.01, 1000.0), Histogram::new(1e7, 1e12)];
            self.histories.push(History { container: container.to_owned(), usage, span: None, samples: 0 });
            self.histories.len() - 1
        })
    }

    /// Makes up a history of `pods` pods, up to time 0, that leads to about this recommendation.
    pub fn resume(&mut self, recommendation: &Recommendation, pods: i32) {
        let place = self.track(&recommendation.container);
        let history = &mut self.histories[place];
        (history.span, history.samples) =
            (Some((DAY * -ASSUMED_DAYS, Time::ZERO)), ASSUMED_DAYS * SAMPLES_OF_A_DAY);
        let widening = confidence_factors(ASSUMED_DAYS as f64);
        // What halves every day adds up to 1 / ln 2 days, or to two daily peaks.
        let weights = [CPU_WEIGHT * SAMPLES_OF_A_DAY as f64 * std::f64::consts::LOG2_E, 2.0];
        let Recommendation { lower_bound, target, upper_bound, uncapped_target, .. } = recommendation;
        for (resource, weight) in weights.into_iter().enumerate() {
            let Some(target) = uncapped_target.both()[resource].or(target.both()[resource]) else { continue };
            let level = |stated: &Amounts, bound: usize| {
                stated.both()[resource].unwrap_or(target).as_f64() / widening[bound]
            };
            let target = target.as_f64();
            for (value, share) in [
                (level(lower_bound, 0).min(target), 0.55),
                (target, 0.375),
                (level(upper_bound, 2).max(target), 0.075),
            ] {
                // A little less, since a percentile is the end of its bucket.
                let used = value / (1.0 + SAFETY_MARGIN) * 0.995;
                history.usage[resource].add(used, share * weight * f64::from(pods.max(1)), Time::ZERO);
            }
        }
    }

    /// One sample of each of `pods` like pods.
    pub fn add_cpu(&mut self, container: usize, at: Time, millicores: i64, pods: i32) {
        let history = &mut self.histories[container];
        history.usage[0].add(millicores as f64 / SCALES[0], CPU_WEIGHT * f64::from(pods), at);
        history.span = Some((history.span.map_or(at, |(first, _)| first), at));
        history.samples += i64::from(pods);
    }

    #[inline]
    pub fn add_memory(&mut self, container: usize, peak: &mut MemoryPeak, at: Time, bytes: i64) {
        if self.replace_peak(container, peak, at, bytes) {
            peak.of_usage = bytes;
        }
    }

    /// `request` is the container's memory request. Its limit plays no part.
    pub fn add_oom(&mut self, container: usize, peak: &mut MemoryPeak, at: Time, request: i64) {
        let used = request.max(peak.of_usage);
        let needed = used.saturating_add(LEAST_OOM_STEP).max(scaled(used, OOM_FACTOR));
        let is_too_old = peak.window_end.is_some_and(|end| at < end - DAY);
        if !is_too_old && self.replace_peak(container, peak, at, needed) {
            peak.of_oom = needed;
        }
    }

    /// Returns whether `bytes` is the peak of its window now.
    #[inline]
    fn replace_peak(&mut self, container: usize, peak: &mut MemoryPeak, at: Time, bytes: i64) -> bool {
        let (histogram, mut end) = (&mut self.histories[container].usage[1], peak.window_end.unwrap_or(at));
        let highest = peak.of_usage.max(peak.of_oom);
        if at >= end {
            end += DAY * ((at - end).0 / DAY.0 + 1);
            *peak = MemoryPeak { window_end: Some(end), ..MemoryPeak::default() };
        } else if highest != 0 && bytes > highest {
            histogram.add(highest as f64, -1.0, end);
        } else {
            return false;
        }
        histogram.add(bytes as f64, 1.0, end);
        true
    }

    /// In the order of the containers' names.
    pub fn recommend(&self, vpa: &Vpa) -> Vec<Recommendation> {
        let histories = || self.histories.iter().filter(|history| !vpa.policy_of(&history.container).is_off);
        let share = 1.0 / histories().count() as f64;
        let mut all: Vec<_> = histories().map(|history| history.recommend(vpa, share)).collect();
        all.sort_by(|one, other| one.container.cmp(&other.container));
        all
    }
}

impl History {
    /// `share` is this container's part of the pod's floors.
    fn recommend(&self, vpa: &Vpa, share: f64) -> Recommendation {
        let policy = vpa.policy_of(&self.container);
        let days = self.span.map_or(0.0, |(first, last)| (last - first).0 as f64 / DAY.0 as f64);
        let factors = confidence_factors(days.min(self.samples as f64 / SAMPLES_OF_A_DAY as f64));
        let [lower_bound, target, upper_bound] = [0, 1, 2].map(|bound| {
            Amounts::from_fn(|resource| {
                policy.controls[resource].then(|| {
                    let used =
                        (self.usage[resource].percentile(PERCENTILES[bound]) * SCALES[resource]) as i64;
                    let amount = scaled(used + scaled(used, SAFETY_MARGIN), factors[bound]);
                    quantity(resource, amount.max((FLOORS[resource] * share) as i64))
                })
            })
        });
        Recommendation {
            container: self.container.clone(),
            target: within_policy(target, policy),
            lower_bound: within_policy(lower_bound, policy),
            upper_bound: within_policy(upper_bound, policy),
            uncapped_target: target,
        }
    }
}

/// A short history gives wide bounds.
fn confidence_factors(days: f64) -> [f64; 3] {
    let below = 1.0 + 0.001 / days;
    [1.0 / (below * below), 1.0, 1.0 + 1.0 / days]
}

/// Nothing times infinity is nothing.
fn scaled(amount: i64, factor: f64) -> i64 {
    (amount as f64 * factor).clamp(0.0, LARGEST) as i64
}
