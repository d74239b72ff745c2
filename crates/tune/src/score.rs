//! How one candidate fares over its runs.

use hpalab_experiment::{Figures, Run, Variation};
use hpalab_goals::{Goal, GoalResult};
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use serde::{Deserialize, Serialize};

use crate::objections::Objections;
use crate::{SituationGoal, Trial};

/// What a goal that is missed without end, or cannot be judged, counts as missed by.
const FAR: f64 = 1e12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Of the first situation as it is written.
    pub figures: Figures,
    /// Of all the situations as they are written.
    pub cost: f64,
    /// Each figure at its worst, which may be in different runs and situations.
    pub worst: Figures,
    /// For each goal, the run that came nearest to missing it, or missed it by most.
    pub goals: Vec<Margin>,
    /// Whether every run was made. If not, the true worst may be worse.
    pub is_complete: bool,
    /// Advice objects to it, it leaves no room under its maximum, or it fails under stress. Known only of a complete score.
    pub is_objected_to: bool,
    /// Whether it was also held to its goals at every phase.
    pub is_confirmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Margin {
    /// Finite, so that JSON can carry it.
    value: Option<f64>,
    /// How far the value is past its limit, as a share of it; negative where the goal is met.
    excess: f64,
    pub is_met: bool,
    /// The place of the run in the trial, or past that, among [`Variation::every_phase`].
    pub run: usize,
}

/// What earlier candidates have achieved. One that can no longer match it needs no more runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    /// The cost and the worst dropped share of each best trade-off.
    pub(crate) front: Vec<[f64; 2]>,
    pub(crate) least_shortfall: f64,
    /// That of the last candidate on a full list of answers.
    pub(crate) cost: Option<f64>,
    /// A candidate that meets the goals must meet them at every phase too.
    pub(crate) confirms: bool,
}

impl Bar {
    pub(crate) fn confirming() -> Self {
        Self { confirms: true, ..Self::default() }
    }

    /// More runs only make a score worse, so what is out stays out. Ties stay in.
    fn rules_out(&self, score: &Score) -> bool {
        let own = score.trade_off();
        self.front.iter().any(|best| best[0] <= own[0] && best[1] <= own[1] && *best != own)
            && (score.shortfall() > self.least_shortfall || self.cost.is_some_and(|cost| own[0] > cost))
    }
}

impl Score {
    /// `setups` has one for each situation. `None` where a run is too heavy.
    pub(crate) fn of(setups: &[Setup], goals: &[SituationGoal], trial: Trial, bar: &Bar) -> Option<Self> {
        Self::reviewed(setups, goals, trial, bar, None)
    }

    pub(crate) fn reviewed(
        setups: &[Setup],
        goals: &[SituationGoal],
        trial: Trial,
        bar: &Bar,
        objections: Option<&Objections<'_>>,
    ) -> Option<Self> {
        let as_written: Vec<Run> =
            setups.iter().map(|setup| trial.variation(0).run(setup)).collect::<Option<_>>()?;
        let figures: Vec<Figures> = as_written.iter().map(Figures::of).collect();
        let mut score = Self {
            figures: *figures.first()?,
            cost: figures.iter().map(|figures| figures.cost).sum(),
            worst: figures.iter().copied().reduce(Figures::worst)?,
            goals: goals.iter().map(|own| Margin::of(own.goal, &as_written[own.situation], 0)).collect(),
            is_complete: false,
            is_objected_to: false,
            is_confirmed: bar.confirms,
        };
        // A short situation may rule a candidate out before a long one is run again.
        let mut situations: Vec<(usize, &Setup)> = setups.iter().enumerate().collect();
        situations.shared_sort_by_key(|(_, setup)| setup.scenario.duration);
        for &(situation, setup) in &situations {
            for index in 1..trial.runs {
                if bar.rules_out(&score) {
                    return Some(score);
                }
                score.include(goals, situation, &trial.variation(index).run(setup)?, index);
            }
        }
        score.is_complete = true;
        // A trial of one run asks for the scenario as it is written, and nothing else.
        let goes_further = trial.runs > 1 && score.meets_goals();
        score.is_objected_to = objections.is_some_and(|all| {
            all.first(&as_written, score.worst.peak_replicas).is_some()
                || (goes_further && all.fails_under_stress(setups))
        });

        if score.is_objected_to && objections.is_some_and(|all| all.draws_warning(&as_written)) {
            return None;
        }

        for &(situation, setup) in situations.iter().filter(|_| bar.confirms && goes_further) {
            for (phase, index) in Variation::phases_of(setup).zip(trial.runs..) {
                let run = phase.run(setup)?;
                if goals.iter().any(|own| own.situation == situation && !GoalResult::of(own.goal, &run).met) {
                    score.include(goals, situation, &run, index);
                    return Some(score);
                }
            }
        }
        Some(score)
    }

    fn include(&mut self, goals: &[SituationGoal], situation: usize, run: &Run, index: usize) {
        self.worst = self.worst.worst(Figures::of(run));
        for (worst, own) in self.goals.iter_mut().zip(goals).filter(|(_, own)| own.situation == situation) {
            let margin = Margin::of(own.goal, run, index);
            if margin.excess > worst.excess {
                *worst = margin;
            }
        }
    }

    pub fn meets_goals(&self) -> bool {
        self.is_complete && self.shortfall() == 0.0
    }

    /// The sum of the shares by which goals are missed.
    pub fn shortfall(&self) -> f64 {
        self.goals.iter().filter(|goal| !goal.is_met).fold(0.0, |sum, goal| sum + goal.excess)
    }

    /// The cost as written, and the worst dropped share.
    pub fn trade_off(&self) -> [f64; 2] {
        [self.cost, self.worst.dropped_percent]
    }
}

impl Margin {
    /// It goes by whether the goal is met, and so need not know if the limit is a most or a least.
    fn of(goal: Goal, run: &Run, index: usize) -> Self {
        let GoalResult { value, met, .. } = GoalResult::of(goal, run);
        let scale = if goal.limit == 0.0 { 1.0 } else { goal.limit.abs() };
        let distance = value.map_or(FAR, |value| ((value - goal.limit).abs() / scale).min(FAR));
        let excess = if met { -distance } else { distance.max(f64::MIN_POSITIVE) };
        Self { value: value.map(|value| value.min(f64::MAX)), excess, is_met: met, run: index }
    }

    pub(crate) fn variation(&self, trial: Trial) -> Variation {
        let phase =
            self.run.checked_sub(trial.runs.max(1)).and_then(|place| Variation::every_phase().nth(place));
        phase.unwrap_or_else(|| trial.variation(self.run))
    }

    /// As `goals::measure` gives it.
    pub fn value(&self) -> Option<f64> {
        self.value.map(|value| if value == f64::MAX { f64::INFINITY } else { value })
    }
}
