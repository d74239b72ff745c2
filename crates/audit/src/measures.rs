//! Figures of a history's series. A gap is left out, and never read as 0.

use hpalab_advice::sizing::Samples;

use crate::history::{ByContainer, HOUR, History, Values};

pub(crate) fn of<'a>(series: &'a ByContainer, container: &str) -> &'a [f64] {
    series.get(container).map_or(&[], Vec::as_slice)
}

pub(crate) fn known(values: &[f64]) -> impl DoubleEndedIterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| value.is_finite())
}

pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    Some(known(values).sum::<f64>() / known(values).count() as f64).filter(|mean| mean.is_finite())
}

pub(crate) fn percentile(values: &[f64], percent: f64) -> Option<f64> {
    Samples::new(values).percentile(percent)
}

pub(crate) fn last(values: &[f64]) -> Option<f64> {
    known(values).next_back()
}

/// Of the known values, the share that pass.
pub(crate) fn share(values: &[f64], passes: impl Fn(f64) -> bool) -> f64 {
    known(values).filter(|value| passes(*value)).count() as f64 / known(values).count().max(1) as f64
}

pub(crate) fn ratios(above: &[f64], below: &[f64]) -> Values {
    above.iter().zip(below).map(|(above, below)| above / below).collect()
}

/// `y = base + slope × x` by least squares.
pub(crate) struct Line {
    pub base: f64,
    pub slope: f64,
    /// The share of the variance of `y` that it explains.
    pub fit: f64,
}

impl Line {
    /// Neither part is below 0. `None` where no pair is known.
    pub fn through(x: &[f64], y: &[f64]) -> Option<Self> {
        let (x, y): (Values, Values) =
            x.iter().zip(y).filter(|(x, y)| x.is_finite() && y.is_finite()).unzip();
        let (mean_x, mean_y) = (mean(&x)?, mean(&y)?);
        let product = |a: &[f64], mean_a: f64, b: &[f64], mean_b: f64| {
            a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>()
        };
        let [xx, xy, yy] = [
            product(&x, mean_x, &x, mean_x),
            product(&x, mean_x, &y, mean_y),
            product(&y, mean_y, &y, mean_y),
        ];
        if xy <= 0.0 {
            return Some(Self { base: mean_y, slope: 0.0, fit: 0.0 });
        }
        let slope = (xy / xx).min(mean_y / mean_x);
        Some(Self { base: (mean_y - slope * mean_x).max(0.0), slope, fit: xy * xy / (xx * yy) })
    }
}

impl History {
    /// Cores, of the average pod.
    pub(crate) fn cpu_per_pod(&self, container: &str) -> Values {
        ratios(of(&self.cpu, container), &self.replicas)
    }

    /// The means of the hours that the hourly series have.
    pub(crate) fn by_hour(&self, values: &[f64]) -> Values {
        let (hours, step) = (self.period.length().0 / HOUR.0, self.period.step.0);
        let place = |hours_left: i64| values.len().saturating_sub((hours_left * HOUR.0 / step) as usize);
        (0..hours).rev().map(|left| mean(&values[place(left + 1)..place(left)]).unwrap_or(f64::NAN)).collect()
    }

    /// The share of the period for which both the count and the app's CPU are known. No pods use no CPU.
    pub(crate) fn coverage(&self, app: &str) -> f64 {
        let steps = self.replicas.iter().zip(of(&self.cpu, app));
        let covered = steps.filter(|(pods, cpu)| pods.is_finite() && (cpu.is_finite() || **pods == 0.0));
        covered.count() as f64 / self.replicas.len().max(1) as f64
    }
}
