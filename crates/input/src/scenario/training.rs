//! A scenario's `goals`.

use hpalab_messages::{cluster_parts, lesson as words};
use hpalab_model::scenario::Setup;
use hpalab_model::training::{Goal, Measure, Training};

use super::{ANY_TIME, lesson};
use crate::{Field, Severity};

pub(super) fn read_training(spec: &Field<'_>) -> Training {
    let goals = read_goals(&spec.get("goals"));
    let lesson = lesson::read_lesson(&spec.get("lesson")).map(Box::new);
    if lesson.is_some() && goals.is_empty() {
        spec.get("goals").error(words::no_goals());
    }
    Training { goals, lesson }
}

pub(super) fn read_goals(field: &Field<'_>) -> Vec<Goal> {
    field.section(&Measure::NAMES.join(" "));
    let goals = Measure::ALL.into_iter().filter_map(|measure| {
        let limit = field.get(measure.name());
        // A goal with its value left out would otherwise guard nothing, unnoticed.
        if field.node?.get(measure.name()).is_some() {
            limit.required(if measure.is_time() { "90s" } else { "2" });
        }
        let limit = match measure {
            _ if measure.is_percent() => limit.percent_in(0.0..=100.0)?,
            _ if measure.is_time() => limit.time_in(ANY_TIME)?.as_seconds(),
            Measure::PeakBacklog => limit.amount()?,
            Measure::PodHours | Measure::Cost => limit.number_in(0.0..=1e9)?,
            _ => limit.int_from(0)?.into(),
        };
        Some(Goal { measure, limit })
    });
    goals.collect()
}

/// The run is still worth seeing, so only `lint` and `check` refuse a goal that cannot be judged.
pub(crate) fn check_goals(root: &Field<'_>, setup: &Setup) {
    let goals = setup.scenario.training.goals.iter().map(|goal| goal.measure);
    for measure in goals.clone() {
        let field = root.get("spec").get("goals").get(measure.name());
        match measure {
            Measure::PeakBacklog if setup.scenario.queue.is_none() => {
                field.report(Severity::Forgivable, cluster_parts::goal_needs(measure.name(), "queue"));
            }
            Measure::OomKills if !setup.scenario.app.oom_kill => {
                field.report(
                    Severity::Forgivable,
                    cluster_parts::goal_needs(measure.name(), "app.oomKill: true"),
                );
            }
            _ => {}
        }
    }
    for name in goals.filter(|measure| measure.needs_capacity()).map(Measure::name) {
        let field = root.get("spec").get("goals").get(name);
        if setup.scenario.table.is_some() {
            field.report(Severity::Forgivable, words::goal_needs_load(name));
        } else if !setup.can_drop_requests() {
            field.report(Severity::Forgivable, words::goal_needs_capacity(name));
        }
    }
}
