//! The values that one setting is tried at.

use hpalab_edit::controls::{Input, Slider, control};
use hpalab_edit::settings::TrialValues;
use hpalab_experiment::Run;
use hpalab_experiment::limits::{self, MAX_HEADROOM, TARGET_STEP, TARGETS};
use hpalab_input::Manifests;
use hpalab_model::Setting;
use hpalab_model::sorting::Sorting;
use serde::{Deserialize, Serialize};

use crate::named;

/// Values are as the setting's slider shows them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    #[serde(with = "named::setting")]
    pub setting: Setting,
    /// In rising order.
    pub values: Vec<f64>,
    pub present: f64,
}

impl Axis {
    pub(crate) fn new(setting: Setting, present: f64, mut values: Vec<f64>) -> Self {
        values.shared_sort_by(f64::total_cmp);
        values.dedup();
        Self { setting, values, present }
    }

    /// The present value, and at most `most` others that are worth trying.
    pub(crate) fn usual(setting: Setting, slider: &Slider, runs: &[&Run], most: usize) -> Self {
        let (present, run) = (slider.value, runs[0]);
        let needed = runs.iter().map(|run| pods_needed(run)).fold(0.0, f64::max);
        let values = match slider.trial_values {
            TrialValues::Listed(values) => values.to_vec(),
            TrialValues::MultiplesOfPresent(factors) if present > 0.0 => {
                factors.iter().map(|factor| on_step(present * factor, slider.step).max(slider.step)).collect()
            }
            TrialValues::WholeRange | TrialValues::MultiplesOfPresent(_) => {
                ladder(slider.min, slider.max, slider.step, most)
            }
            TrialValues::Utilizations => {
                let [least, most_usual, step] =
                    [*TARGETS.start(), *TARGETS.end(), TARGET_STEP].map(f64::from);
                let top = if present > 100.0 { present * 1.5 } else { most_usual };
                ladder((present / 2.0).clamp(step, least), top, step, most)
            }
            TrialValues::UpToPodsNeeded => {
                // The busiest situation makes the rungs far apart, and the others need low ones.
                let quiet = runs.iter().map(|run| pods_needed(run)).fold(needed, f64::min);
                let up_to = |top, most| ladder(slider.min, top, 1.0, most);
                if quiet < needed {
                    [up_to(needed.max(present), most / 2), up_to(quiet, most / 2)].concat()
                } else {
                    up_to(needed.max(present), most)
                }
            }
            TrialValues::AroundPodsNeeded => {
                // A lower target needs more pods than the run had, and room above them.
                let top = limits::max_for(&run.setup, needed * 1.5, MAX_HEADROOM).into();
                ladder((needed / 2.0).clamp(1.0, top), top, 1.0, most)
            }
            TrialValues::MultiplesOfBootTime => {
                let boot = run.setup.boot_time().as_seconds();
                [0.0, present / 2.0, boot, boot * 1.5, boot * 2.0, boot * 3.0].map(f64::round).into()
            }
        };
        let count = values.len().min(most);
        let kept = (0..count).map(|index| values[index * (values.len() - 1) / (count - 1).max(1)]);
        Self::new(setting, present, kept.chain([present]).collect())
    }
}

pub(crate) fn slider(manifests: &Manifests, setting: Setting) -> Option<Slider> {
    match control(manifests, setting)?.input {
        Input::Slider(slider) => Some(slider),
        Input::Choice { .. } => None,
    }
}

/// At most `most` evenly spaced values, a round number of steps apart.
pub(crate) fn ladder(from: f64, to: f64, step: f64, most: usize) -> Vec<f64> {
    let from = on_step(from, step);
    let steps = ((to - from) / step).ceil().max(0.0);
    let least = (steps / (most.max(2) - 1) as f64).ceil().max(1.0);
    let stride = if least > 5.0 { (least / 5.0).ceil() * 5.0 } else { least };
    let rungs = (0..=(steps / stride).ceil() as usize).map(|index| (index as f64 * stride).min(steps));
    rungs.map(|rung| tidy(from + rung * step)).collect()
}

fn on_step(value: f64, step: f64) -> f64 {
    tidy((value / step).round() * step)
}

/// Drops the dust that multiples of a tenth gather.
pub(crate) fn tidy(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// The most pods that the run had, or that its load needed while the maximum held it back.
fn pods_needed(run: &Run) -> f64 {
    let (trace, levels) = (&run.trace, &run.trace.levels);
    let highest = |values: &[f32]| f64::from(values.iter().copied().fold(0.0, f32::max));
    let most_ready = trace.counts.iter().map(|counts| counts.ready).max().unwrap_or(0);
    let for_load = highest(&levels.offered) / highest(&levels.capacity)
        * f64::from(most_ready)
        * (1.0 + MAX_HEADROOM / 100.0);
    let for_load = if for_load.is_finite() { for_load.ceil().min(hpalab_sim::MAX_PODS.into()) } else { 0.0 };
    for_load.max(trace.summary.peak_replicas.into()).max(2.0)
}
