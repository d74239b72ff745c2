//! What stands in the way when no candidate meets the goals. Each cause is found by taking it away
//! from the closest candidate and judging again.

use hpalab_experiment::Change;
use hpalab_explain::format::decimal;
use hpalab_goals::{self as goals, GoalResult};
use hpalab_messages::{Message, lesson, tune as words};
use hpalab_model::Setting;
use hpalab_model::scenario::Setup;

use crate::{Bar, Candidate, Plan, Score, SituationGoal, Trial};

/// `closest` is the values of [`Search::closest`](crate::Search::closest). `attainable` says, for each
/// goal, whether any candidate met it in every run.
pub fn obstacles(plan: &Plan, closest: &[f64], attainable: &[bool]) -> Vec<Message> {
    let judge = |setups: &[Setup], trial| Score::of(setups, &plan.goals, trial, &Bar::confirming());
    let setups = plan.space.setups()(closest);
    let Some((score, setups)) = setups.and_then(|setups| Some((judge(&setups, plan.trial)?, setups))) else {
        return Vec::new();
    };
    let mut found: Vec<Message> = Vec::new();
    found.extend(Candidate::new(plan, closest).ok().map(|candidate| words::closest_is(candidate.describe())));
    let missed =
        plan.goals.iter().zip(&score.goals).zip(attainable).filter(|((_, margin), _)| !margin.is_met);
    for ((SituationGoal { situation, goal }, margin), is_attainable) in missed {
        let Some(run) = margin.variation(plan.trial).run(&setups[*situation]) else { continue };
        let sentence = words::in_its_worst_run(GoalResult::of(*goal, &run).sentence());
        found.push(if setups.len() > 1 {
            lesson::in_situation(&plan.situations[*situation], sentence)
        } else {
            sentence
        });
        if *is_attainable {
            found.push(words::goals_conflict(goals::label(goal.measure)));
        } else if goal.measure.is_of_service() && !found.contains(&run.verdict()) {
            found.push(run.verdict());
        }
    }

    let passes = |setups: &[Setup], trial| judge(setups, trial).is_some_and(|score| score.meets_goals());
    if plan.trial.margin > 0.0 && passes(&setups, Trial { margin: 0.0, ..plan.trial }) {
        found.push(words::margin_in_the_way(decimal(plan.trial.margin, 2)));
    } else if passes(&setups, Trial::AS_WRITTEN) {
        found.push(words::luck_in_the_way());
    }
    for (change, cause) in remedies(plan, &setups[0]) {
        let changed = setups.iter().map(|setup| Change::apply_all(std::slice::from_ref(&change), setup));
        if changed
            .collect::<Option<Vec<_>>>()
            .is_some_and(|changed| changed != setups && passes(&changed, plan.trial))
        {
            found.push(cause);
        }
    }
    found
}

/// Each change that lifts one limit, and what to say if that is enough.
fn remedies(plan: &Plan, setup: &Setup) -> Vec<(Change, Message)> {
    let Some(spec) = setup.hpa.as_ref().map(|hpa| &hpa.spec) else { return Vec::new() };
    let min = setup.scalers.keda.as_ref().map_or(spec.min_replicas, |keda| keda.min_replicas);
    let (max, initial) = (spec.max_replicas, setup.initial_replicas());
    let start_up = setup.scenario.app.pull_time + setup.ready_after().unwrap_or(setup.boot_time());
    let mut remedies = vec![
        (Change::MaxReplicas(max.saturating_mul(4)), words::max_in_the_way(max, max.saturating_mul(4))),
        (Change::InstantStartUp, words::start_up_in_the_way(start_up)),
        (Change::InitialReplicas(max.max(initial)), words::start_in_the_way(initial, max)),
    ];
    if plan.axes().iter().all(|axis| axis.setting != Setting::MinReplicas) {
        remedies.push((Change::MinReplicas(max), words::min_in_the_way(min, max)));
    }
    remedies
}
