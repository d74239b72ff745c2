//! Where a scenario runs: at once on the page's own thread if it is quick, and else in a worker.

mod progress;
mod sync;

use hpalab_lab::model::Time;
use hpalab_lab::model::scenario::Setup;
use hpalab_lab::sim::{Moment, NodeView, TooHeavy, Trace};
use hpalab_lab::{Analysis, Document, Options, Reading, Run, SeveralHpas, conclude, runnable};
use js_sys::Date;
pub use progress::LongRuns;
use serde::{Deserialize, Serialize};
pub use sync::use_sync;

use crate::workers::{self, Job, Ticket, Update};

/// A run that is heading for more milliseconds than this leaves the page's thread.
const LONGEST_HERE: f64 = 100.0;
/// How long it is watched before its pace is judged.
const TRIAL: f64 = 15.0;
const REPORT_EVERY: f64 = 40.0;

/// Also returns whether the run was given up as too long, which leaves the analysis without it.
pub fn analyze_briefly(reading: Reading) -> (Analysis, bool) {
    let result = runnable(&reading).map(|setup| match setup.scenario.table {
        Some(_) => Some(hpalab_lab::sim::run(setup)),
        None => run_briefly(setup),
    });
    let is_long = matches!(result, Some(None));
    (conclude(reading, result.flatten()), is_long)
}

pub fn run_if_brief(setup: &Setup) -> Option<Run> {
    Some(Run { trace: run_briefly(setup)?.ok()?, setup: setup.clone() })
}

/// `None` where the run is too long, or is of hand-written pods.
fn run_briefly(setup: &Setup) -> Option<Result<Trace, TooHeavy>> {
    let (start, mut is_long) = (Date::now(), false);
    let result = hpalab_lab::sim::run_while(setup, &mut |share| {
        let spent = Date::now() - start;
        is_long = spent > TRIAL && spent > share * LONGEST_HERE;
        !is_long
    });
    result.filter(|_| !is_long)
}

/// `on_progress` gets the share that is done, and `on_end` nothing if the worker failed.
pub fn analyze_in_worker(
    document: &Document,
    on_progress: impl Fn(f64) + 'static,
    on_end: impl Fn(Option<Analysis>) + 'static,
) -> Ticket {
    let document = document.clone();
    workers::start(&Simulate(WorkerDocument::of(&document)), move |update| match update {
        Update::Progress(share) => on_progress(share),
        Update::Done(result) => on_end(Some(conclude(document.reading().clone(), result))),
        Update::Failed => on_end(None),
    })
}

/// A document on its way to or from a worker: its text and its options.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct WorkerDocument {
    text: String,
    workload: Option<String>,
    hpa: Option<String>,
    situation: Option<String>,
    uses_first_hpa: bool,
}

impl WorkerDocument {
    pub fn of(document: &Document) -> Self {
        let Options { workload, hpa, situation, several_hpas, .. } = document.options().clone();
        Self {
            text: document.text().to_string(),
            workload,
            hpa,
            situation,
            uses_first_hpa: several_hpas == SeveralHpas::UseFirst,
        }
    }

    pub fn document(&self) -> Document {
        let several_hpas = if self.uses_first_hpa { SeveralHpas::UseFirst } else { SeveralHpas::Refuse };
        let options = Options {
            workload: self.workload.clone(),
            hpa: self.hpa.clone(),
            situation: self.situation.clone(),
            several_hpas,
            ..Options::default()
        };
        Document::from_text(self.text.as_str(), &options)
    }

    pub fn setup(&self) -> Option<Setup> {
        Some(self.document().manifests()?.setup.clone())
    }
}

#[derive(Deserialize, Serialize)]
pub struct Simulate(pub WorkerDocument);

impl Job for Simulate {
    type Progress = f64;
    type Output = Option<Result<Trace, TooHeavy>>;
    const IS_URGENT: bool = true;

    fn run(self, report: &dyn Fn(f64)) -> Self::Output {
        let mut due = 0.0;
        hpalab_lab::sim::run_while(runnable(self.0.document().reading())?, &mut |share| {
            if Date::now() >= due {
                report(share);
                due = Date::now() + REPORT_EVERY;
            }
            true
        })
    }
}

#[derive(Deserialize, Serialize)]
pub struct Inspect(WorkerDocument, Time);

impl Job for Inspect {
    type Progress = ();
    type Output = Option<Moment>;
    const IS_URGENT: bool = true;

    fn run(self, _: &dyn Fn(())) -> Option<Moment> {
        hpalab_lab::sim::inspect(runnable(self.0.document().reading())?, self.1)
    }
}

#[derive(Deserialize, Serialize)]
pub struct InspectNodes(pub WorkerDocument, pub Time);

impl Job for InspectNodes {
    type Progress = ();
    type Output = Vec<NodeView>;
    const IS_URGENT: bool = true;

    fn run(self, _: &dyn Fn(())) -> Vec<NodeView> {
        runnable(self.0.document().reading())
            .map(|setup| hpalab_lab::sim::inspect_nodes(setup, self.1))
            .unwrap_or_default()
    }
}
