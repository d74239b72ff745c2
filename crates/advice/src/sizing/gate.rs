//! What a suggestion must pass, in every situation and at any phase: no new finding, no missed goal, and no harm
//! to the service.

use hpalab_experiment::effect::{Effect, figures_at_phases};
use hpalab_experiment::elsewhere::Outcomes;
use hpalab_experiment::{Change, Figures, Run};
use hpalab_goals::check;
use hpalab_input::Manifests;
use hpalab_messages::{Message, advice as words, problem};
use hpalab_model::scenario::Setup;

use super::{Value, values};
use crate::Review;
use crate::subject::Subject;

pub(super) struct Gate<'a> {
    situations: &'a [Manifests],
    /// With the settings that a suggestion starts from.
    setups: Vec<Setup>,
    review: Review<'a>,
    /// `None` for a run on guesses, which speaks against nothing.
    before: Option<(Vec<Figures>, Outcomes)>,
}

impl<'a> Gate<'a> {
    /// `run` is that of the first situation.
    pub fn new(situations: &'a [Manifests], run: &Run) -> Self {
        let setups = values::carried(&run.setup, situations);
        let others: Vec<Run> = setups[1..].iter().map_while(|setup| Run::of(setup.clone()).ok()).collect();
        let is_trusted = Subject::of_run(&situations[0], run).run.is_some();
        let before = is_trusted.then(|| figures_at_phases(&run.setup).zip(Outcomes::of(&setups))).flatten();
        let runs: Vec<&Run> = [run].into_iter().chain(&others).collect();
        Self { review: Review::new(situations, &runs, &[]), situations, setups, before }
    }

    /// The run with these values, or why the settings stay as they are.
    pub fn try_values(&self, values: &[Value]) -> Result<Run, Message> {
        let changes = values::changes(&self.setups[0], values);
        let setup = Change::apply_all(&changes, &self.setups[0]).ok_or_else(problem::edit_failed)?;
        let setups = values::carried(&setup, self.situations);
        let runs = setups.iter().map(|setup| Run::of(setup.clone()).map_err(|_| words::kept_unsettled()));
        let mut runs: Vec<Run> = runs.collect::<Result<_, _>>()?;
        if let Some(objection) = self.review.objection(&runs.iter().collect::<Vec<_>>()) {
            return Err(words::kept_for_advice(objection));
        }
        let effect = self.before.as_ref().and_then(|(phases, outcomes)| {
            Some(
                Effect::new(phases, &figures_at_phases(&setup)?)?
                    .and(Outcomes::of(&setups)?.against(outcomes)),
            )
        });
        if let Some(effect) = effect.filter(Effect::harms_service) {
            return Err(words::kept_for_cost(effect.describe_costs()));
        }
        match check::newly_missed(&self.setups, &setups) {
            Some(goal) if setups.len() > 1 => Err(words::kept_for_goal(goal.sentence_with_situation())),
            Some(goal) => Err(words::kept_for_goal(goal.sentence())),
            None => Ok(runs.swap_remove(0)),
        }
    }
}
