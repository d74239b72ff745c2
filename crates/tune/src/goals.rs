//! The goals that candidates are held to: the scenario's, and those without which the cheapest settings
//! would be ones that serve nothing.

use hpalab_experiment::Run;
use hpalab_goals::{self as goals, GoalResult};
use hpalab_goals::{Goal, Measure};
use hpalab_messages::{Message, lesson, tune as words};
use serde::{Deserialize, Serialize};

pub const ASSUMED_MAX_DROPPED: f64 = 1.0;
/// A queue may hold this many seconds of the highest load.
const ASSUMED_BACKLOG_SECONDS: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SituationGoal {
    /// Its place among the plan's situations.
    pub situation: usize,
    #[serde(with = "crate::named::goal")]
    pub goal: Goal,
}

/// `runs` are of the present settings, one for each situation.
pub(crate) fn goals_of_all(runs: &[&Run], max_dropped: Option<f64>) -> Result<Vec<SituationGoal>, Message> {
    let mut all = Vec::new();
    for (situation, run) in runs.iter().enumerate() {
        all.extend(goals_for(run, max_dropped)?.into_iter().map(|goal| SituationGoal { situation, goal }));
    }
    Ok(all)
}

/// `max_dropped` stands in for the scenario's own goal on dropped requests.
fn goals_for(run: &Run, max_dropped: Option<f64>) -> Result<Vec<Goal>, Message> {
    let given = max_dropped.map(|limit| Goal { measure: Measure::DroppedPercent, limit });
    let own = run.setup.scenario.training.goals.iter().copied();
    let own = own.filter(|goal| given.is_none_or(|given| given.measure != goal.measure));
    let goals: Vec<Goal> = given.into_iter().chain(assumed_goals(run, max_dropped)).chain(own).collect();
    match goals
        .iter()
        .find(|goal| goal.measure.needs_capacity() && goals::measure(goal.measure, run).is_none())
    {
        Some(goal) => Err(cannot_judge(run, goal.measure)),
        None => Ok(goals),
    }
}

pub fn assumed_goals(run: &Run, max_dropped: Option<f64>) -> Vec<Goal> {
    let scenario = &run.setup.scenario;
    let lacks =
        |any_of: &[Measure]| scenario.training.goals.iter().all(|goal| !any_of.contains(&goal.measure));
    let may_drop_all = lacks(&[Measure::DroppedPercent, Measure::SuccessPercent, Measure::TimeToRecover]);
    let dropped = (max_dropped.is_none() && may_drop_all)
        .then_some(Goal { measure: Measure::DroppedPercent, limit: ASSUMED_MAX_DROPPED });
    let queue = scenario.queue.as_ref().filter(|_| {
        lacks(&[Measure::PeakBacklog, Measure::PeakLatency, Measure::P95Latency, Measure::P99Latency])
    });
    let backlog = queue.map(|queue| {
        let highest = f64::from(run.trace.levels.offered.iter().copied().fold(0.0, f32::max));
        Goal {
            measure: Measure::PeakBacklog,
            limit: (queue.initial + highest * ASSUMED_BACKLOG_SECONDS).ceil(),
        }
    });
    dropped.into_iter().chain(backlog).filter(|goal| goals::measure(goal.measure, run).is_some()).collect()
}

pub(crate) fn assumptions(run: &Run, max_dropped: Option<f64>) -> impl Iterator<Item = Message> {
    assumed_goals(run, max_dropped).into_iter().map(|goal| {
        let limit = GoalResult::of(goal, run).shown_limit;
        if goal.measure == Measure::PeakBacklog {
            words::backlog_assumed(limit)
        } else {
            words::goal_assumed(limit)
        }
    })
}

pub(crate) fn cannot_judge(run: &Run, measure: Measure) -> Message {
    match run.setup.scenario.table {
        Some(_) => lesson::goal_needs_load(measure.name()),
        None => lesson::goal_needs_capacity(measure.name()),
    }
}
