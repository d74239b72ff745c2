//! A rule, and what it finds.

use hpalab_experiment::Figure;
use hpalab_experiment::effect::Effect;
use hpalab_messages::{Message, advice as words, report};
use hpalab_model::Time;

use crate::{Code, Fix, Proof, Subject};

pub struct Rule {
    /// Its code as `lint` prints it, which is also the catalog name of its reason. It never changes.
    pub name: &'static str,
    pub level: Level,
    pub basis: Basis,
    /// When it fires.
    pub when: fn() -> Message,
    pub(crate) check: fn(&Subject<'_>) -> Vec<Detection>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// The manifest plainly does not do what it says.
    Warning,
    Advice,
}

impl Level {
    /// As `lint --json` writes it.
    pub fn name(self) -> &'static str {
        ["warning", "advice"][self as usize]
    }

    pub fn title(self) -> Message {
        [report::warning, words::advice][self as usize]()
    }
}

/// The least that a rule needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Manifests,
    /// The app as the person's own Scenario describes it.
    Scenario,
    /// A run whose workload, traffic and usage are not guesses.
    Run,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The name of its [`Code`].
    pub code: Code,
    pub level: Level,
    pub reason: Message,
    pub place: Place,
    /// The first moment of the run that shows it.
    pub at: Option<Time>,
    /// Only ever a proven one.
    pub fix: Option<Fix>,
    /// Of the fix. `None` without a run.
    pub effect: Option<Effect>,
    /// What the fix gains and costs, and what no run shows.
    pub fix_notes: Vec<Message>,
    /// What the rule would try, the best first.
    pub(crate) candidates: Vec<Fix>,
    /// The figure that a fix must improve.
    pub(crate) promise: Option<Figure>,
}

impl Finding {
    /// Whether [`prove`](crate::prove) has anything to try.
    pub fn may_have_fix(&self) -> bool {
        !self.candidates.is_empty()
    }

    pub fn with_proof(self, proof: Option<Proof>) -> Self {
        let fix = proof.as_ref().and_then(|proof| self.candidates.get(proof.candidate)).cloned();
        let Some((proof, fix)) = proof.zip(fix) else { return self };
        let fix_notes = [proof.describe()].into_iter().chain(fix.caution.clone()).collect();
        Self { fix: Some(fix), effect: proof.effect, fix_notes, ..self }
    }
}

/// A field in the person's own text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    /// The field's line, or that of its nearest parent.
    pub line: u32,
    /// The API's field path.
    pub path: String,
}

/// A finding without its code and level.
pub(crate) struct Detection {
    reason: Message,
    place: Option<Place>,
    /// By the object that it is about.
    waived: Vec<Code>,
    at: Option<Time>,
    candidates: Vec<Fix>,
    promise: Option<Figure>,
}

impl Detection {
    pub fn new(reason: Message, place: Option<Place>, waived: Vec<Code>) -> Self {
        Self { reason, place, waived, at: None, candidates: Vec::new(), promise: None }
    }

    pub fn at(self, at: impl Into<Option<Time>>) -> Self {
        Self { at: at.into(), ..self }
    }

    /// Adds a fix to try, after any earlier ones.
    pub fn fix(self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes(fix.into())
    }

    pub fn fixes(mut self, fixes: impl IntoIterator<Item = Fix>) -> Self {
        for fix in fixes {
            if !self.candidates.contains(&fix) {
                self.candidates.push(fix);
            }
        }
        self
    }

    /// Where the run shows the fault, a fix is offered only if it improves this figure.
    pub fn promising(self, figure: Figure) -> Self {
        Self { promise: Some(figure), ..self }
    }

    /// `None` where its field is a guess, or its rule is waived.
    pub fn into_finding(self, code: Code) -> Option<Finding> {
        let Self { reason, place, waived, at, candidates, promise } = self;
        let rule = code.rule();
        let promise = promise.filter(|_| at.is_some() || rule.basis == Basis::Run);
        let (fix, effect, fix_notes) = (None, None, Vec::new());
        Some(Finding {
            code,
            level: rule.level,
            reason,
            place: place.filter(|_| !waived.contains(&code))?,
            at,
            fix,
            effect,
            fix_notes,
            candidates,
            promise,
        })
    }
}
