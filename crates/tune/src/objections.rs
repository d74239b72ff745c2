//! What a candidate must keep to beside its goals: the limits that advice and sizing keep to.

use hpalab_advice::Review;
use hpalab_experiment::elsewhere::{Elsewhere, Outcomes};
use hpalab_experiment::{Run, limits};
use hpalab_input::Manifests;
use hpalab_messages::{Message, tune as words};
use hpalab_model::Setting;
use hpalab_model::scenario::Setup;

use crate::Axis;

pub(crate) struct Objections<'a> {
    situations: &'a [Manifests],
    review: Review<'a>,
    /// Unless the present count has no room either, and the maximum may not change.
    needs_room: bool,
    /// Of the present settings. `None` where there are several situations, which stand in for stress.
    under_stress: Option<Outcomes>,
}

impl<'a> Objections<'a> {
    /// `None` where the present settings are too heavy to run.
    pub fn new(situations: &'a [Manifests], axes: &[Axis]) -> Option<Self> {
        let present: Vec<Run> =
            situations.iter().map(|own| Run::of(own.setup.clone()).ok()).collect::<Option<_>>()?;
        let chosen: Vec<Setting> = axes.iter().map(|axis| axis.setting).collect();
        let has_room =
            present.iter().all(|run| limits::has_room(&run.setup, run.trace.summary.peak_replicas));
        Some(Self {
            situations,
            review: Review::new(situations, &present.iter().collect::<Vec<_>>(), &chosen),
            needs_room: has_room || chosen.contains(&Setting::MaxReplicas),
            under_stress: if let [only] = situations {
                Outcomes::of(std::slice::from_ref(&only.setup))
            } else {
                None
            },
        })
    }

    /// Such a candidate is never an answer, however few there are.
    pub fn draws_warning(&self, runs: &[Run]) -> bool {
        self.review.new_warning(self.situations, &runs.iter().collect::<Vec<_>>()).is_some()
    }

    /// Against the present settings.
    pub fn stress(&self, setups: &[Setup]) -> Option<Elsewhere> {
        let today = self.under_stress.as_ref()?;
        Some(Outcomes::of(setups)?.against(today))
    }

    pub fn fails_under_stress(&self, setups: &[Setup]) -> bool {
        self.stress(setups).is_some_and(|stress| stress.harms_service())
    }

    /// `runs` are the candidate's as written, and `peak` its highest count in any run.
    pub fn first(&self, runs: &[Run], peak: i32) -> Option<Message> {
        let run = runs.first()?;
        let max = run.setup.hpa.as_ref()?.spec.max_replicas;
        let lacks_room = self.needs_room && !limits::has_room(&run.setup, peak);
        lacks_room
            .then(|| words::reaches_its_max(max))
            .or_else(|| self.review.objection(&runs.iter().collect::<Vec<_>>()).map(words::advice_says))
    }
}
