//! The causes of what a run did. Each suspect is taken out of the text in turn, and the text is run again.
//! docs/diagnose.md has the method.

mod figure;
mod guesses;
pub mod json;
mod order;
mod proof;
mod question;
mod runner;
mod sentences;
mod suspects;
mod text;

pub use figure::Figure;
use hpalab_experiment::{Run, Trial};
use hpalab_input::{Document, Manifests};
use hpalab_messages::{Message, paste};
pub use question::Question;
pub use sentences::Finding;

/// How many sync and scrape phases a cause must hold at.
pub const PHASES: usize = Trial::PHASES.runs;

#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// `None` where nothing was asked, and the run has nothing to explain.
    pub question: Option<Question>,
    /// The largest effect first, unless a more particular cause overlaps it.
    pub causes: Vec<Finding>,
    pub ruled_out: Vec<Finding>,
    /// Suspects whose run was refused, or for which no work was left.
    pub untested: Vec<Message>,
    /// The leading cause, or that none is proven.
    pub answer: Option<Message>,
}

impl Diagnosis {
    /// Answers the question that the run itself raises. This is the verdict's cause.
    pub fn of(manifests: &Manifests, run: &Run) -> Self {
        proof::answer_first(manifests, run, &Question::raised_by(run))
    }

    pub fn asking(question: Question, manifests: &Manifests, run: &Run) -> Self {
        proof::answer_first(manifests, run, &[(question, question::Need::Answer)])
    }

    /// The same as [`Diagnosis::of`], except that it always asks something, and any loss counts.
    pub fn in_full(manifests: &Manifests, run: &Run) -> Self {
        if run.trace.users_dropped_percent() > figure::ROUNDING {
            return Self::asking(Question::Dropped, manifests, run);
        }
        let own = Self::of(manifests, run);
        if own.question.is_some() { own } else { Self::asking(Question::ExtraPods, manifests, run) }
    }

    /// What happened, and then why.
    pub fn verdict(&self, run: &Run) -> Message {
        self.answer.clone().into_iter().fold(run.verdict(), paste::then)
    }

    /// The text that was run without the leading cause.
    pub fn without_cause(&self) -> Option<&Document> {
        self.causes.first().map(|cause| &cause.document)
    }
}

/// What happened in the run of these manifests, and its proven cause.
pub fn verdict(manifests: &Manifests, run: &Run) -> Message {
    Diagnosis::of(manifests, run).verdict(run)
}
