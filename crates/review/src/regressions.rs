//! What fails a review.

use hpalab_advice::{Finding, Level};
use hpalab_experiment::Figure;
use hpalab_experiment::elsewhere::BEARABLE_OVERLOAD;
use hpalab_goals::Measure;
use hpalab_messages::{Message, lesson};

use crate::{Outcome, Situation, words};

#[derive(Clone, Debug, PartialEq)]
pub struct Regression {
    pub code: &'static str,
    pub message: Message,
}

pub(crate) fn find(situations: &[Situation], is_made_up: bool) -> Vec<Regression> {
    let mut found: Vec<Regression> = Vec::new();
    for situation in situations {
        let [before, Some(after)] = &situation.outcomes else { continue };
        for warning in new_warnings(before.as_ref(), after) {
            let regression = Regression { code: warning.code.rule().name, message: warning.reason.clone() };
            found.extend(Some(regression).filter(|regression| !found.contains(regression)));
        }
        let of_runs =
            missed_goals(before.as_ref(), after).chain(harms(situation, after)).filter(|_| !is_made_up);
        found.extend(of_runs.map(|(code, message)| Regression {
            code,
            message: if situations.len() > 1 {
                lesson::in_situation(&situation.name, message)
            } else {
                message
            },
        }));
    }
    found
}

fn new_warnings<'a>(before: Option<&'a Outcome>, after: &'a Outcome) -> impl Iterator<Item = &'a Finding> {
    let earlier = before.map_or(&[][..], |before| &before.findings);
    after.findings.iter().filter(move |finding| {
        let count = |findings: &[Finding]| findings.iter().filter(|other| other.code == finding.code).count();
        let is_old =
            earlier.iter().any(|old| (old.code, &old.place.path) == (finding.code, &finding.place.path));
        finding.level == Level::Warning && !is_old && count(&after.findings) > count(earlier)
    })
}

fn missed_goals<'a>(
    before: Option<&'a Outcome>,
    after: &'a Outcome,
) -> impl Iterator<Item = (&'static str, Message)> {
    let was_met = move |measure| {
        before.is_none_or(|before| {
            before.goals.iter().any(|old| old.result.measure == measure && old.result.met)
        })
    };
    let missed = after.goals.iter().filter(move |goal| !goal.result.met && was_met(goal.result.measure));
    missed.map(|goal| ("goal-missed", goal.sentence()))
}

/// A figure may get worse within its goal.
fn harms(situation: &Situation, after: &Outcome) -> Vec<(&'static str, Message)> {
    let Some(comparison) = situation.comparison() else { return Vec::new() };
    let is_within = |measures: &[Measure]| {
        after.goals.iter().any(|goal| goal.result.met && measures.contains(&goal.result.measure))
    };
    let found = comparison.harms().filter_map(|figure| {
        let (code, is_allowed) = match figure {
            Figure::Dropped => {
                ("more-dropped", is_within(&[Measure::DroppedPercent, Measure::SuccessPercent]))
            }
            Figure::OverRequest => {
                ("more-over-request", comparison.after.over_request_percent <= BEARABLE_OVERLOAD)
            }
            Figure::PeakBacklog => ("larger-backlog", is_within(&[Measure::PeakBacklog])),
            Figure::TimesAtMemoryLimit => ("memory-limit-reached", is_within(&[Measure::OomKills])),
            _ => ("no-ready-pod", false),
        };
        (!is_allowed).then(|| (code, words::gets_worse(comparison.describe(figure))))
    });
    found.collect()
}
