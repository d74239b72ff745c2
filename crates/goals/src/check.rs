//! A situation's goals at every sync and scrape phase.

use hpalab_experiment::{Run, Variation};
use hpalab_messages::{Message, lesson as words, system};
use hpalab_model::scenario::Setup;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::{GoalResult, evaluate};

/// A goal in the run that came nearest to missing it, or missed it by most.
#[derive(Clone, Debug, PartialEq)]
pub struct Worst {
    pub situation: String,
    /// In a System, the one whose goal it is.
    pub workload: Option<String>,
    pub result: GoalResult,
    /// That of the run as written.
    pub as_written: GoalResult,
}

impl Worst {
    pub fn sentence(&self) -> Message {
        let sentence = match self.result.shown_value == self.as_written.shown_value {
            true => self.result.sentence(),
            false => words::at_worst_phase(self.result.sentence(), self.as_written.shown_value.clone()),
        };
        self.workload.iter().fold(sentence, |sentence, name| system::of_workload(name, sentence))
    }

    /// The same, for a reader who is looking at another situation.
    pub fn sentence_with_situation(&self) -> Message {
        words::in_situation(&self.situation, self.sentence())
    }

    /// A time is in seconds. A time to recover is null where the run never does.
    pub fn to_json(&self) -> Value {
        let Self { situation, workload, result, as_written } = self;
        let mut goal = json!({
            "name": result.name,
            "limit": number(result.limit),
            "value": result.value.map(number),
            "met": result.met,
            "asWritten": as_written.value.map(number),
            "situation": situation,
        });
        workload.iter().for_each(|name| goal["workload"] = name.as_str().into());
        goal
    }
}

/// The scenario's own goals in this one run.
pub fn of_one_run(run: &Run) -> Vec<Worst> {
    let situation = &run.setup.scenario.name;
    let each = evaluate(run).into_iter();
    each.map(|result| Worst {
        workload: run.setup.member_name().map(str::to_owned),
        situation: situation.clone(),
        as_written: result.clone(),
        result,
    })
    .collect()
}

/// The same over the phases. `None` where a run is too heavy.
pub fn of_phases(setup: &Setup) -> Option<Vec<Worst>> {
    if setup.scenario.training.goals.is_empty() {
        return Some(Vec::new());
    }
    let mut runs = Variation::phases_of(setup).map(|phase| phase.run(setup));
    let mut goals = of_one_run(&runs.next()??);
    let badness = |result: &GoalResult| {
        result.value.map_or(f64::INFINITY, |value| if result.measure.is_floor() { -value } else { value })
    };
    for run in runs {
        for (worst, result) in goals.iter_mut().zip(evaluate(&run?)) {
            if badness(&result) > badness(&worst.result) {
                worst.result = result;
            }
        }
    }
    Some(goals)
}

/// The first goal that is met at every phase before a change, and not after it. Both list the same situations.
pub fn newly_missed(before: &[Setup], after: &[Setup]) -> Option<Worst> {
    before.iter().zip(after).find_map(|(before, after)| {
        let missed: Vec<Worst> = of_phases(after)?.into_iter().filter(|goal| !goal.result.met).collect();
        let earlier = of_phases(Some(before).filter(|_| !missed.is_empty())?)?;
        missed.into_iter().find(|goal| {
            earlier.iter().any(|old| old.result.met && old.result.measure == goal.result.measure)
        })
    })
}
