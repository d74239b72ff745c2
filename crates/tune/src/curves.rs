//! What moving one slider would do, with the scenario otherwise as it is written.

use hpalab_experiment::Change;
use hpalab_input::Document;
use hpalab_model::Setting;
use hpalab_model::scenario::Setup;
use serde::{Deserialize, Serialize};

use crate::axis::{ladder, slider};
use crate::space::{Space, valid_manifests};
use crate::{Axis, Figures, Trial, named};

const MOST_POINTS: usize = 21;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    #[serde(with = "named::setting")]
    pub setting: Setting,
    pub present: f64,
    /// Across the slider's range, without the values that another setting is in the way of.
    pub points: Vec<(f64, Figures)>,
}

impl Curve {
    /// `None` where the text has errors or no such slider.
    pub fn of(document: &Document, setting: Setting) -> Option<Self> {
        let slider = slider(valid_manifests(document).ok()?, setting)?;
        let values = [ladder(slider.min, slider.max, slider.step, MOST_POINTS), vec![slider.value]].concat();
        let mut space = Space::new(document, None);
        space.add(document, Axis::new(setting, slider.value, values), false).ok()?;
        let setup_of = space.setups();
        let points = space.axes[0].values.iter().filter_map(|value| {
            let run = Trial::AS_WRITTEN.variation(0).run(&setup_of(&[*value])?[0])?;
            Some((*value, Figures::of(&run)))
        });
        Some(Self { setting, present: slider.value, points: points.collect() })
    }

    /// Whether a curve that was made for `before` is also that of `now`, in which its slider is at
    /// `value`: it is while nothing else has moved.
    pub fn holds(&self, before: &Setup, now: &Setup, value: f64) -> bool {
        value != self.present
            && Change::apply_all(&[Change::Set(self.setting, value)], before)
                .is_some_and(|moved| moved == *now)
    }
}
