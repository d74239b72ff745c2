//! A test, in words and figures.

use hpalab_explain::context::blocked;
use hpalab_input::Document;
use hpalab_messages::{Message, diagnose as words, paste};

use crate::proof::{MOST, Outcome, Test};
use crate::suspects::Case;
use crate::{Figure, guesses};

/// A cause, or a suspect that was ruled out.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Several where they matter only together.
    pub codes: Vec<&'static str>,
    pub text: Message,
    /// In a System, the workload or the dependency that the first of them is in.
    pub workload: Option<String>,
    pub figure: Figure,
    /// In the run as written.
    pub with: f64,
    /// In the run of `document`.
    pub without: f64,
    pub rests_on_guess: bool,
    pub document: Document,
}

pub(crate) fn finding(test: &Test, figure: Figure, whole: f64, case: &Case<'_>) -> Finding {
    let (with, without) = (figure.of(case.trace), test.without.figures.get(figure));
    let joined = |part: fn(&crate::suspects::Suspect) -> &Message| {
        test.suspects.iter().map(part).cloned().reduce(words::and).unwrap_or_else(words::without_it)
    };
    let (name, result) = (joined(|suspect| &suspect.name), figure.describe(with, without));
    let (name, removal) = match test.suspects.len() {
        1 => (name, joined(|suspect| &suspect.removal)),
        _ => (words::only_together(name), joined(|suspect| &suspect.named_removal)),
    };
    let text = match test.outcome {
        Outcome::Proven if test.gain >= whole * MOST => words::mostly(name, removal, result),
        Outcome::Proven => words::partly(name, removal, result),
        Outcome::Luck => words::by_luck(name, removal, result),
        Outcome::NoBetter => words::ruled_out(name, removal, result),
    };
    let guess = guesses::beneath(&test.suspects, case.manifests).filter(|_| test.outcome == Outcome::Proven);
    Finding {
        codes: test.suspects.iter().map(|suspect| suspect.code).collect(),
        rests_on_guess: guess.is_some(),
        workload: test.suspects.first().and_then(|suspect| suspect.workload.clone()),
        text: guess.into_iter().fold(text, paste::then),
        figure,
        with,
        without,
        document: test.without.document.clone(),
    }
}

pub(crate) fn answer(causes: &[Finding], untested: &[Message], case: &Case<'_>) -> Option<Message> {
    match causes.first() {
        Some(cause) => Some(cause.text.clone()),
        // The verdict has already given Kubernetes' own reason.
        None if blocked(case.setup, case.trace).is_some() => None,
        None if untested.is_empty() => Some(words::none_proven()),
        None => Some(words::none_proven_yet(untested.len())),
    }
}
