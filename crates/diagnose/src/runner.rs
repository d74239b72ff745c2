//! Runs edited texts, within a limit on work that is the same on every machine.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use hpalab_controllers::hpa::ScalingActive;
use hpalab_experiment::{Run, Trial, runnable};
use hpalab_input::{Document, Manifests};
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;
use hpalab_sim::trace::SyncRecord;
use hpalab_yaml::Change;

use crate::figure::Figures;
use crate::text::Text;

/// In the engine's checks, one for each 100,000 steps. It is a few seconds.
const MOST_WORK: usize = 1200;
/// Reading this much text takes about as long as the steps between two checks.
const BYTES_OF_A_CHECK: usize = 100_000;

pub struct Runner {
    text: Text,
    /// The unchanged text, which suspects find their places in.
    pub document: Document,
    /// Made in every run: they take out the events that change nothing.
    pub standing: Vec<Change>,
    known: RefCell<BTreeMap<String, Option<Rc<Measured>>>>,
    work: Cell<usize>,
}

pub struct Measured {
    pub document: Document,
    pub figures: Figures,
    /// Whether it did just what the person's own run did.
    pub is_same_run: bool,
    work: usize,
    at_other_phases: OnceCell<Option<Vec<Figures>>>,
}

impl Runner {
    /// `None` where no text could be written that gives this run.
    pub fn new(manifests: &Manifests, run: &Run) -> Option<Self> {
        let of = |text: Text| {
            let document = text.read(&text.edited([].iter()));
            Self { text, document, standing: Vec::new(), known: RefCell::default(), work: Cell::new(0) }
        };
        let gives_run = |runner: &Self| runner.measure(&[], run).is_some_and(|measured| measured.is_same_run);
        // Other workloads may use up a quota or share the pods, and matter only once a suspect is gone.
        let has_context = |runner: &Self| {
            runner.document.manifests().is_some_and(|own| own.setup.context == run.setup.context)
        };
        (run.setup
            .system
            .is_none()
            .then(|| of(Text::of_workload(manifests)))
            .filter(has_context)
            .filter(gives_run))
        .or_else(|| Some(of(Text::of_everything(manifests))).filter(gives_run))
    }

    /// `None` where the text is refused, or the work has run out.
    pub fn measure(&self, changes: &[Change], own: &Run) -> Option<Rc<Measured>> {
        let text = self.text.edited(self.standing.iter().chain(changes));
        let mut known = self.known.borrow_mut();
        known.entry(text).or_insert_with_key(|text| self.run(text, own).map(Rc::new)).clone()
    }

    fn run(&self, text: &str, own: &Run) -> Option<Measured> {
        self.spend(1 + text.len() / BYTES_OF_A_CHECK)?;
        let (document, before) = (self.text.read(text), self.work.get());
        let trace =
            hpalab_sim::run_while(runnable(document.reading())?, &mut |_| self.spend(1).is_some())?.ok()?;
        Some(Measured {
            document,
            figures: Figures::of(&trace),
            is_same_run: is_same_run(&trace, &own.trace),
            work: 1 + self.work.get() - before,
            at_other_phases: OnceCell::new(),
        })
    }

    pub fn at_other_phases<'a>(&self, measured: &'a Measured) -> Option<&'a [Figures]> {
        let run = |setup: &Setup| {
            self.spend(measured.work * (crate::PHASES - 1))?;
            Trial::PHASES
                .variations()
                .skip(1)
                .map(|phase| Some(Figures::of(&phase.run(setup)?.trace)))
                .collect()
        };
        measured.at_other_phases.get_or_init(|| run(runnable(measured.document.reading())?)).as_deref()
    }

    fn spend(&self, work: usize) -> Option<()> {
        (self.work.get() + work <= MOST_WORK).then(|| self.work.set(self.work.get() + work))
    }
}

/// An event cuts a stretch of load in two, which moves the last digits of the sums.
fn is_same_run(one: &Trace, other: &Trace) -> bool {
    let is_close = |one: f64, other: f64| (one - other).abs() <= 1e-4 * one.max(other) + 1e-9;
    let fails = |sync: &SyncRecord| matches!(sync.conditions.scaling_active, Some(ScalingActive::Failed(_)));
    (&one.changes, &one.counts, &one.node_counts) == (&other.changes, &other.counts, &other.node_counts)
        && is_close(one.dropped_requests, other.dropped_requests)
        && is_close(one.served_requests, other.served_requests)
        && is_close(one.users_dropped_percent(), other.users_dropped_percent())
        && one.syncs.iter().map(fails).eq(other.syncs.iter().map(fails))
}
