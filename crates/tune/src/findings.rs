//! A search's outcome in words.

use hpalab_experiment::Run;
use hpalab_explain::format::decimal;
use hpalab_goals::GoalResult;
use hpalab_messages::{Message, tune as words};

use crate::{Plan, Score, Search, SituationGoal};

impl Search {
    /// `present` is the score of the present settings.
    pub fn headline(&self, present: Option<&Score>) -> Message {
        let Some(best) = self.closest() else { return words::no_candidate_runs() };
        headline(&best.score, present, best.score.meets_goals(), best.values == self.plan().present())
    }

    pub fn coverage(&self) -> Message {
        let (tried, budget) = self.progress();
        if self.is_exhaustive() && tried == budget {
            words::tried_all(tried)
        } else {
            words::tried_some(tried)
        }
    }
}

impl Plan {
    /// `None` for a sweep with no goals.
    pub fn describe_goals(&self, run: &Run) -> Option<Message> {
        self.goals
            .iter()
            .map(|goal| self.describe_goal(*goal, run))
            .reduce(words::listed)
            .map(words::goals_are)
    }

    /// Its measure and its limit, and its situation where there are several.
    pub fn describe_goal(&self, SituationGoal { situation, goal }: SituationGoal, run: &Run) -> Message {
        let GoalResult { label, shown_limit, .. } = GoalResult::of(goal, run);
        let bound = if goal.measure.is_floor() {
            words::at_least(label, shown_limit)
        } else {
            words::at_most(label, shown_limit)
        };
        if self.situations.len() > 1 { words::goal_in(bound, &self.situations[situation]) } else { bound }
    }
}

pub(crate) fn headline(best: &Score, present: Option<&Score>, is_met: bool, is_unchanged: bool) -> Message {
    let change = present.map(|present| (best.cost / present.cost - 1.0) * 100.0);
    match change.filter(|change| change.is_finite()) {
        _ if !is_met => words::nothing_meets_goals(),
        _ if is_unchanged => words::found_present(),
        Some(change) if change.abs() < 0.5 => words::found_same(),
        Some(change) if change < 0.0 => words::found_cheaper(decimal(-change, 0)),
        Some(change) if !present.is_some_and(Score::meets_goals) => words::found_dearer(decimal(change, 0)),
        _ => words::found_some(),
    }
}
