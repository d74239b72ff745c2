//! The method: each suspect alone, then several together, then the broad ones.

use std::rc::Rc;

use hpalab_experiment::Run;
use hpalab_input::Manifests;
use hpalab_messages::diagnose as words;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Change;

use crate::figure::Figures;
use crate::question::Need;
use crate::runner::{Measured, Runner};
use crate::suspects::{self, Breadth, Case, Suspect};
use crate::{Diagnosis, Figure, Question, order, sentences};

/// Of the whole problem: a cause with at least this share is "mostly" it, and no more is searched for.
pub const MOST: f64 = 0.5;
/// Suspects are named together only if they gain this many times what they gain apart.
const SYNERGY: f64 = 2.0;

/// One run without some suspects.
pub struct Test {
    pub suspects: Vec<Suspect>,
    pub without: Rc<Measured>,
    /// How much better its figure is.
    pub gain: f64,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Proven,
    /// Better as written, and not at every other phase.
    Luck,
    NoBetter,
}

impl Test {
    pub fn breadth(&self) -> Breadth {
        self.suspects.iter().map(|suspect| suspect.breadth).max().unwrap_or(Breadth::Usual)
    }
}

/// The first question that has a proven cause, or else the first that needs an answer.
pub fn answer_first(manifests: &Manifests, run: &Run, questions: &[(Question, Need)]) -> Diagnosis {
    let (mut prepared, mut unproven) = (None, None);
    for &(question, need) in questions {
        let said =
            |answer| Diagnosis { question: Some(question), answer: Some(answer), ..Diagnosis::default() };
        // Most runs have nothing wrong, and must cost no further run.
        if need == Need::CauseOnly && suspects::of(question, &Case::new(manifests, run)).is_empty() {
            continue;
        }
        let diagnosis = match question.objection(run) {
            Some(objection) => said(objection),
            None => (prepared.get_or_insert_with(|| prepare(manifests, run)).as_ref())
                .and_then(|(runner, idle)| answer((question, need), run, runner, idle))
                .unwrap_or_else(|| said(words::not_testable())),
        };
        if !diagnosis.causes.is_empty() {
            return diagnosis;
        }
        unproven = unproven.or((need == Need::Answer).then_some(diagnosis));
    }
    unproven.unwrap_or_default()
}

/// Takes out the events that change nothing, and returns their tests. Left in, such an event could act in
/// a run without a suspect, and so change the answer.
fn prepare(manifests: &Manifests, run: &Run) -> Option<(Runner, Vec<Test>)> {
    let (mut runner, mut idle) = (Runner::new(manifests, run)?, Vec::new());
    let each = suspects::events::apart(&Case::new(runner.document.manifests()?, run));
    for suspect in each.into_iter().rev() {
        if let Some(without) = runner.measure(&suspect.changes, run).filter(|without| without.is_same_run) {
            runner.standing.extend(suspect.changes.iter().cloned());
            idle.insert(0, Test { suspects: vec![suspect], without, gain: 0.0, outcome: Outcome::NoBetter });
        }
    }
    Some((runner, idle))
}

fn answer(
    (question, need): (Question, Need),
    run: &Run,
    runner: &Runner,
    idle: &[Test],
) -> Option<Diagnosis> {
    let case = Case::new(runner.document.manifests()?, run).without_events(&runner.standing);
    let judge =
        Judge { question, figure: question.figure(run), run, runner, with: runner.measure(&[], run)? };
    let (broad, particular): (Vec<_>, Vec<_>) =
        suspects::of(question, &case).into_iter().partition(|suspect| suspect.breadth == Breadth::Broad);

    let mut untested = Vec::new();
    let mut test_each = |suspects: Vec<Suspect>| -> Vec<Test> {
        let tested = suspects.into_iter().filter_map(|suspect| {
            let name = suspect.name.clone();
            judge.test(vec![suspect]).ok_or_else(|| untested.push(name)).ok()
        });
        tested.collect()
    };
    let mut tests = test_each(particular);
    if !judge.is_explained(&tests, Breadth::Wide, MOST)
        && let Some(joint) = judge.together(&tests)
    {
        tests.retain(|test| test.outcome == Outcome::Proven || !joint.suspects.contains(&test.suspects[0]));
        tests.push(joint);
    }
    if need == Need::Answer && !judge.is_explained(&tests, Breadth::Ceiling, Breadth::Broad.yields_at()) {
        tests.extend(test_each(broad));
    }

    let whole = judge.whole(&tests);
    let (proven, others): (Vec<_>, Vec<_>) =
        tests.into_iter().partition(|test| test.outcome == Outcome::Proven);
    let finding = |test: &Test| sentences::finding(test, judge.figure, whole, &case);
    let causes: Vec<_> = order::leading_first(proven, whole).iter().map(finding).collect();
    let answer = sentences::answer(&causes, &untested, &case);
    // In one workload, a code is a cause or is ruled out, never both.
    let is_cause = |test: &&Test| {
        causes.iter().any(|cause| {
            cause.codes.contains(&test.suspects[0].code) && cause.workload == test.suspects[0].workload
        })
    };
    let ruled_out = others.iter().chain(idle).filter(|test| !is_cause(test)).map(finding).collect();
    Some(Diagnosis { question: Some(question), causes, ruled_out, untested, answer })
}

struct Judge<'a> {
    question: Question,
    figure: Figure,
    run: &'a Run,
    runner: &'a Runner,
    with: Rc<Measured>,
}

impl Judge<'_> {
    fn test(&self, suspects: Vec<Suspect>) -> Option<Test> {
        let without = self.measure(suspects.iter())?;
        let outcome = if self.is_clear(self.with.figures, without.figures) {
            let (with, without) =
                (self.runner.at_other_phases(&self.with)?, self.runner.at_other_phases(&without)?);
            let holds = with.iter().zip(without).all(|(with, without)| self.is_clear(*with, *without));
            if holds { Outcome::Proven } else { Outcome::Luck }
        } else {
            Outcome::NoBetter
        };
        Some(Test { suspects, gain: self.gain(self.with.figures, without.figures), without, outcome })
    }

    /// Takes all the suspects out, then puts back each that most of the gain does not need.
    fn together(&self, tests: &[Test]) -> Option<Test> {
        let gain_of = |tests: &[&Test]| {
            let without = self.measure(tests.iter().flat_map(|test| &test.suspects))?;
            self.is_clear(self.with.figures, without.figures)
                .then(|| self.gain(self.with.figures, without.figures))
        };
        let mut needed: Vec<&Test> = tests.iter().filter(|test| test.breadth() <= Breadth::Wide).collect();
        let of_all = gain_of(&needed)?;
        // The last are put back first, so the particular ones stay.
        needed.shared_sort_by_key(|test| test.breadth());
        for place in (0..needed.len()).rev() {
            let fewer = [&needed[..place], &needed[place + 1..]].concat();
            if gain_of(&fewer).is_some_and(|gain| gain >= of_all * MOST) {
                needed = fewer;
            }
        }
        let apart: f64 = needed.iter().map(|test| test.gain.max(0.0)).sum();
        let joint = self.test(needed.iter().flat_map(|test| test.suspects.clone()).collect())?;
        (needed.len() > 1 && joint.outcome == Outcome::Proven && joint.gain >= apart * SYNERGY)
            .then_some(joint)
    }

    fn measure<'a>(&self, suspects: impl Iterator<Item = &'a Suspect>) -> Option<Rc<Measured>> {
        let changes: Vec<Change> = suspects.flat_map(|suspect| suspect.changes.clone()).collect();
        self.runner.measure(&changes, self.run)
    }

    fn gain(&self, with: Figures, without: Figures) -> f64 {
        let fall = with.get(self.figure) - without.get(self.figure);
        if self.question == Question::NoScaleUp { -fall } else { fall }
    }

    fn is_clear(&self, with: Figures, without: Figures) -> bool {
        self.gain(with, without) >= self.figure.least_gain(with.get(self.figure))
    }

    fn is_explained(&self, tests: &[Test], broadest: Breadth, share: f64) -> bool {
        let least = self.whole(tests) * share;
        tests
            .iter()
            .any(|test| test.outcome == Outcome::Proven && test.breadth() <= broadest && test.gain >= least)
    }

    /// The size of the whole problem. Where a figure has no ideal value, it is the largest gain that is proven.
    fn whole(&self, tests: &[Test]) -> f64 {
        let with = self.with.figures.get(self.figure);
        let to_ideal = match (self.question, self.figure) {
            (Question::NoScaleUp | Question::AtMax, _) | (_, Figure::PodHours) => 0.0,
            (_, Figure::PeakReplicas) => with - f64::from(self.run.setup.initial_replicas()),
            _ => with,
        };
        tests
            .iter()
            .filter(|test| test.outcome == Outcome::Proven)
            .map(|test| test.gain)
            .fold(to_ideal, f64::max)
    }
}
