//! Attempts against a lesson, and against each other.

use std::cmp::Ordering;

use hpalab_experiment::{Run, analyze_text};
use hpalab_input::Manifests;
use hpalab_messages::{Message, problem};
use hpalab_model::sorting::Sorting;
use hpalab_model::training::Measure;

use crate::goals::{self, GoalResult};
use crate::lesson::{Lesson, options};
use crate::rules;

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// The lesson's goals, whatever the attempt's text says.
    pub goals: Vec<GoalResult>,
    /// What was changed beyond the allowed controls.
    pub fouls: Vec<Message>,
    /// Every goal is met, with no foul.
    pub passed: bool,
    pub scored_by: Measure,
    /// Less is better.
    pub score: Option<f64>,
    pub shown_score: Message,
    pub par: Option<GoalResult>,
    /// Passed, with a score no worse than the par.
    pub at_par: bool,
}

impl Lesson {
    /// Grades an attempt that has been run already.
    pub fn grade(&self, attempt: &Manifests, run: &Run) -> Grade {
        let goals: Vec<GoalResult> = self.goals().iter().map(|goal| GoalResult::of(*goal, run)).collect();
        let fouls = rules::fouls(self.levers(), &self.start, attempt);
        let passed = fouls.is_empty() && goals.iter().all(|goal| goal.met);
        let par = self.par().map(|par| GoalResult::of(par, run));
        let scored_by = self.scored_by();
        let score = goals::measure(scored_by, run);
        let shown_score =
            par.as_ref().map_or_else(|| goals::show(scored_by, score), |par| par.shown_value.clone());
        let at_par = passed && par.as_ref().is_some_and(|par| par.met);
        Grade { goals, fouls, passed, scored_by, score, shown_score, par, at_par }
    }

    /// Runs the text and grades it. The error is the first thing that is wrong with the text.
    pub fn grade_text(&self, attempt: &str) -> Result<Grade, Message> {
        let analysis = analyze_text(attempt, &options());
        match (&analysis.reading.manifests, &analysis.run) {
            (Some(manifests), Some(run)) => Ok(self.grade(manifests, run)),
            _ => Err(analysis
                .reading
                .diagnostics
                .first()
                .map_or_else(problem::not_a_manifest, |fault| fault.message.clone())),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub name: String,
    /// Its place in the list that was given.
    pub index: usize,
    /// From 1, for those that passed. Equal scores share a place.
    pub place: Option<usize>,
    pub grade: Result<Grade, Message>,
}

/// Best first: passes by score, then misses by goals missed and by score, then fouls, then unreadable texts.
pub fn rank(lesson: &Lesson, attempts: &[(impl AsRef<str>, impl AsRef<str>)]) -> Vec<Ranked> {
    let graded = attempts.iter().enumerate().map(|(index, (name, text))| Ranked {
        name: name.as_ref().to_owned(),
        index,
        place: None,
        grade: lesson.grade_text(text.as_ref()),
    });
    let mut ranking: Vec<Ranked> = graded.collect();
    ranking.shared_sort_by(compare);
    for at in 0..ranking.len() {
        let ahead = ranking.partition_point(|other| compare(other, &ranking[at]).is_lt());
        ranking[at].place = ranking[at].grade.as_ref().is_ok_and(|grade| grade.passed).then_some(ahead + 1);
    }
    ranking
}

fn compare(a: &Ranked, b: &Ranked) -> Ordering {
    let [a, b] = [a, b].map(|ranked| match &ranked.grade {
        Ok(grade) if grade.fouls.is_empty() => {
            (grade.goals.iter().filter(|goal| !goal.met).count(), grade.score.unwrap_or(f64::INFINITY))
        }
        Ok(_) => (usize::MAX - 1, 0.0),
        Err(_) => (usize::MAX, 0.0),
    });
    a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
}
