//! The one gate for every rule's fixes. docs/fixes.md says what a fix must pass.

use std::cell::OnceCell;

use hpalab_edit::assist::adds_error;
use hpalab_edit::edits::{self, Edit};
use hpalab_experiment::effect::{Effect, figures_at_phases, runs_at_phases};
use hpalab_experiment::elsewhere::{Elsewhere, Occasion, Outcomes};
use hpalab_experiment::{Comparison, Figures, Run, runnable};
use hpalab_goals::check;
use hpalab_input::{Document, Manifests};
use hpalab_messages::{Message, advice as words};
use hpalab_model::scenario::Setup;
use serde::{Deserialize, Serialize};

use crate::excerpt::excerpt;
use crate::subject::Subject;
use crate::{Basis, Code, Finding, Fix, Level};

/// Advice is not worth dropping this many more points of a percent of the requests.
const MOST_ADDED_DROPS: f64 = 1.0;

/// Which of a finding's candidates passed, and what it does. It can come back from a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    pub(crate) candidate: usize,
    pub(crate) effect: Option<Effect>,
    rests_on_guesses: bool,
    has_scenario: bool,
}

impl Proof {
    pub(crate) fn describe(&self) -> Message {
        match &self.effect {
            Some(effect) if self.rests_on_guesses => words::on_supplied(effect.describe()),
            Some(effect) => effect.describe(),
            None if self.has_scenario => words::effect_unknown(),
            None => words::cost_not_measured(),
        }
    }
}

/// One answer for each of `findings`, which [`detect`](crate::detect) gave for the same manifests and run.
/// Each candidate takes an edit and a few runs.
pub fn prove(manifests: &Manifests, run: Option<&Run>, findings: &[Finding]) -> Vec<Option<Proof>> {
    if !findings.iter().any(Finding::may_have_fix) {
        return vec![None; findings.len()];
    }
    let original = Subject::new(manifests, run);
    let document = excerpt(&original);
    let Some(subject) = document.manifests().map(|manifests| original.moved_to(manifests, run)) else {
        return vec![None; findings.len()];
    };
    // What the lab supplies is sized to the manifests, and must not shift under the comparison.
    let adopted = (run.is_some() && !subject.manifests.supplied.is_empty())
        .then(|| edits::apply(&document, &Edit::AdoptSupplied).ok().map(|edited| edited.document));
    let gate = Gate {
        document: &document,
        adopted: adopted.flatten(),
        subject,
        before: OnceCell::new(),
        today: OnceCell::new(),
    };
    findings.iter().map(|finding| gate.best_candidate(finding)).collect()
}

struct Gate<'a> {
    document: &'a Document,
    /// The same with the supplied objects written in, where there are any and they are run.
    adopted: Option<Document>,
    subject: Subject<'a>,
    /// At each phase.
    before: OnceCell<Option<Vec<Figures>>>,
    today: OnceCell<Option<Today>>,
}

/// The present settings, in every situation.
struct Today {
    setups: Vec<Setup>,
    outcomes: Outcomes,
    /// Of the other situations.
    warnings: Vec<Vec<usize>>,
}

/// A candidate that has passed.
struct Passed {
    effect: Option<Effect>,
    /// It harms the service, or draws another finding.
    has_drawback: bool,
}

impl Gate<'_> {
    /// The first that passes with no drawback, or else the first that passes.
    fn best_candidate(&self, original: &Finding) -> Option<Proof> {
        let of_rule =
            Some(original).filter(|own| own.may_have_fix()).map(|own| self.subject.findings_of(own.code))?;
        let is_same =
            |own: &&Finding| (&own.place.path, &own.reason) == (&original.place.path, &original.reason);
        let finding = of_rule.iter().find(is_same)?;
        let mut best: Option<(&Fix, Passed)> = None;
        for fix in &finding.candidates {
            let Some(passed) = self.try_fix(finding, &of_rule, fix) else { continue };
            if !passed.has_drawback {
                best = Some((fix, passed));
                break;
            }
            best.get_or_insert((fix, passed));
        }
        let (fix, Passed { effect, .. }) = best?;
        Some(Proof {
            candidate: original.candidates.iter().position(|own| own.title == fix.title)?,
            effect,
            rests_on_guesses: self.subject.run.is_none(),
            has_scenario: !self.subject.manifests.scenario.supplied,
        })
    }

    /// `of_rule` is all that the finding's rule found.
    fn try_fix(&self, finding: &Finding, of_rule: &[Finding], fix: &Fix) -> Option<Passed> {
        let edited = fix.apply(self.document).ok()?.document;
        if edited.text() == self.document.text() || adds_error(self.document.reading(), edited.reading()) {
            return None;
        }
        let manifests = edited.manifests()?;
        let is_cleared_in = |run: Option<&Run>| {
            is_cleared(finding, of_rule, &self.subject.moved_to(manifests, run).findings_of(finding.code))
        };
        let steady = match &self.adopted {
            Some(adopted) => fix.apply(adopted).ok()?.document,
            None => edited.clone(),
        };
        let Some((before, setup)) = self.figures_before().zip(runnable(steady.reading())) else {
            let has_drawback = finding.candidates.len() > 1 && self.draws_finding(manifests, None);
            let needs_run = finding.code.rule().basis == Basis::Run || finding.promise.is_some();
            return (!needs_run && is_cleared_in(None) && !self.draws_warning(manifests, None))
                .then_some(Passed { effect: None, has_drawback });
        };

        // What a run showed must be gone at every phase, and not by the luck of one.
        let is_of_run = finding.code.rule().basis == Basis::Run || finding.at.is_some();
        let (mut after, mut draws_finding) = (Vec::new(), false);
        for run in runs_at_phases(setup) {
            let (run, is_as_written) = (run?, after.is_empty());
            if ((is_as_written || is_of_run) && !is_cleared_in(Some(&run)))
                || (is_as_written && self.draws_warning(manifests, Some(&run)))
            {
                return None;
            }
            draws_finding |=
                is_as_written && finding.candidates.len() > 1 && self.draws_finding(manifests, Some(&run));
            after.push(Figures::of(&run));
        }
        let effect = Effect::new(before, &after)?;
        // A run on guesses neither proves a fix nor speaks against it.
        let is_trusted = self.subject.run.is_some();
        let added_drops = after[0].dropped_percent - before[0].dropped_percent;
        let does_harm = is_trusted && finding.level == Level::Advice && added_drops > MOST_ADDED_DROPS;
        if does_harm || finding.promise.is_some_and(|figure| !effect.improves(figure)) {
            return None;
        }
        let effect = effect.and(self.elsewhere(steady.manifests()?, finding.level)?);
        let has_drawback = draws_finding || (is_trusted && effect.harms_service());
        Some(Passed { effect: Some(effect), has_drawback })
    }

    /// `None` where the edited manifests fail in any situation: with an error, a warning or a goal.
    fn elsewhere(&self, edited: &Manifests, level: Level) -> Option<Elsewhere> {
        let (today, situations) = (self.today()?, edited.in_all_situations());
        let setups = setups_of(&situations);
        let has_new_warning =
            |(now, before): (&Manifests, &Vec<usize>)| has_more(&warnings_of_run(now), before);
        if setups.len() < today.setups.len()
            || situations[1..].iter().zip(&today.warnings).any(has_new_warning)
            || check::newly_missed(&today.setups, &setups).is_some()
        {
            return None;
        }
        // Stress on guesses says nothing.
        if self.subject.run.is_none() {
            return Some(Elsewhere::default());
        }
        let elsewhere = Outcomes::of(&setups)?.against(&today.outcomes);
        let drops_more = |(occasion, Comparison { before, after }): &(Occasion, Comparison)| {
            matches!(occasion, Occasion::Situation(_))
                && after.dropped_percent - before.dropped_percent > MOST_ADDED_DROPS
        };
        (level == Level::Warning || !elsewhere.each.iter().any(drops_more)).then_some(elsewhere)
    }

    fn today(&self) -> Option<&Today> {
        let run_all = || {
            let situations = self.adopted.as_ref().unwrap_or(self.document).manifests()?.in_all_situations();
            let (setups, warnings) =
                (setups_of(&situations), situations[1..].iter().map(warnings_of_run).collect());
            Some(Today { outcomes: Outcomes::of(&setups)?, setups, warnings })
        };
        self.today.get_or_init(run_all).as_ref()
    }

    fn draws_warning(&self, manifests: &Manifests, run: Option<&Run>) -> bool {
        has_more(&warnings(&self.subject.moved_to(manifests, run)), &warnings(&self.subject))
    }

    fn figures_before(&self) -> Option<&[Figures]> {
        let run_all = || {
            let steady = self.adopted.as_ref().unwrap_or(self.document);
            figures_at_phases(runnable(steady.reading()).filter(|_| self.subject.is_run)?)
        };
        self.before.get_or_init(run_all).as_deref()
    }

    fn draws_finding(&self, manifests: &Manifests, run: Option<&Run>) -> bool {
        let after = self.subject.moved_to(manifests, run);
        Code::ALL.iter().any(|code| {
            let count = after.findings_of(*code).len();
            count > 0 && count > self.subject.findings_of(*code).len()
        })
    }
}

fn setups_of(situations: &[Manifests]) -> Vec<Setup> {
    situations.iter().map(|manifests| manifests.setup.clone()).collect()
}

/// How many each rule finds.
fn warnings(subject: &Subject<'_>) -> Vec<usize> {
    let rules = Code::ALL.iter().filter(|code| code.rule().level == Level::Warning);
    rules.map(|code| subject.findings_of(*code).len()).collect()
}

fn warnings_of_run(manifests: &Manifests) -> Vec<usize> {
    warnings(&Subject::new(manifests, Run::of(manifests.setup.clone()).ok().as_ref()))
}

fn has_more(counts: &[usize], before: &[usize]) -> bool {
    counts.iter().zip(before).any(|(now, before)| now > before)
}

/// Its rule finds less, and nothing in its place. Another finding may move into that place when a list
/// gets shorter.
fn is_cleared(finding: &Finding, before: &[Finding], after: &[Finding]) -> bool {
    let has_moved =
        |left: &Finding| left.reason != finding.reason && before.iter().any(|old| old.reason == left.reason);
    after.len() < before.len()
        && after.iter().all(|left| left.place.path != finding.place.path || has_moved(left))
}
