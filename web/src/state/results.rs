//! What is derived from the document: its run and its advice.

use hpalab_lab::advice::{Finding, detect};
use hpalab_lab::explain::sync::Sync;
use hpalab_lab::tune::spread::Spread;
use hpalab_lab::{Analysis, Document, Run, live};

use super::State;
use crate::page::Shared;
use crate::tuner::Overlay;
use crate::{host, runs};

#[derive(Clone, Default)]
pub struct Results {
    /// With the document that gave it.
    pub latest: Option<(Outcome, Document)>,
    pub engine: Engine,
    /// Whether the result came from a worker.
    pub is_heavy: bool,
    pub findings: Shared<Vec<Finding>>,
    /// Whether a drag has left the findings and the explanation behind the text.
    pub is_behind: bool,
    /// A baseline that a worker is still running.
    pub awaited_baseline: Option<Document>,
    pub candidate: Overlay<Run>,
    pub spread: Overlay<Spread>,
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Run(Shared<Run>),
    Snapshot(Shared<Sync>),
}

/// How far the engine has got with the text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Engine {
    #[default]
    Finished,
    /// In a worker.
    Running,
    Cancelled,
    Failed,
    /// The text stopped the page the last time that it was opened.
    HeldBack,
}

impl State {
    pub fn is_stale(&self) -> bool {
        self.reading.has_errors() || self.results.engine != Engine::Finished
    }

    pub fn run(&self) -> Option<&Shared<Run>> {
        if let Some((Outcome::Run(run), _)) = &self.results.latest { Some(run) } else { None }
    }

    /// Makes this the document, and runs it.
    pub(super) fn show(&mut self, document: Document) {
        self.text = document.text();
        host::keep(&self.text);
        let (analysis, is_long) = runs::analyze_briefly(document.reading().clone());
        self.document = document;
        self.results.engine = if is_long { Engine::Running } else { Engine::Finished };
        self.results.is_heavy &= analysis.run.is_none();
        self.take_analysis(analysis);
        self.update_baseline();
    }

    pub(super) fn finish_run(&mut self, analysis: Analysis) {
        self.results.engine = Engine::Finished;
        self.results.is_heavy |= analysis.run.is_some();
        self.take_analysis(analysis);
    }

    fn take_analysis(&mut self, Analysis { mut reading, run }: Analysis) {
        let is_snapshot = reading.manifests.as_ref().is_some_and(live::is_snapshot);
        let is_readable = reading.manifests.is_some();
        let outcome = match is_snapshot {
            true => live::next_decision(&mut reading, None).map(|sync| Outcome::Snapshot(Shared::new(sync))),
            false => run.map(|run| Outcome::Run(Shared(run))),
        };
        if let Some(outcome) = outcome {
            self.results.latest = Some((outcome, self.document.clone()));
        }
        self.manifests = reading.manifests.take().map(Shared::new).or(self.manifests.take());
        (self.reading, self.results.is_behind) = (Shared::new(reading), is_readable);
        if !is_readable {
            self.results.findings = Shared::default();
        } else if !self.history.is_dragging() {
            self.catch_up();
        }
        self.land();
    }

    pub(super) fn catch_up(&mut self) {
        if std::mem::take(&mut self.results.is_behind) {
            self.advise();
        }
    }

    pub(super) fn advise(&mut self) {
        // Advice would give a lesson's answer away.
        let is_wanted = self.lesson.is_none() && self.document.manifests().is_some() && host::is_whole();
        let advised = self.manifests.as_ref().filter(|_| is_wanted);
        let run = self.run().filter(|_| !self.is_stale()).map(|run| &**run);
        self.results.findings =
            Shared::new(advised.map(|manifests| detect(manifests, run)).unwrap_or_default());
    }
}
