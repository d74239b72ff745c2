//! Each situation's goals: at once for a quick run, and from a worker at every phase.

use hpalab_lab::goals::check::{self, Worst};
use hpalab_lab::goals::{self, Measure};
use hpalab_lab::{Document, Manifests, Reading, Run, runnable};
use serde::{Deserialize, Serialize};

use crate::runs::WorkerDocument;
use crate::task::Translated;
use crate::workers::Job;

/// The most syncs of the other situations that a slider waits for.
const QUICK_SYNCS: i64 = 3000;

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Row {
    pub name: String,
    /// `None` until it has run.
    pub cells: Option<Vec<Cell>>,
    pub fault: Option<Translated>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Cell {
    /// The place of its measure in [`Measure::ALL`].
    pub measure: usize,
    pub value: Translated,
    pub sentence: Translated,
    pub is_met: bool,
}

impl Cell {
    fn of(worst: Worst) -> Self {
        let (sentence, result) = (worst.sentence().into(), worst.result);
        Self {
            measure: result.measure as usize,
            value: result.shown_value.into(),
            sentence,
            is_met: result.met,
        }
    }
}

/// In the order of the text.
fn readings(manifests: &Manifests) -> Vec<Reading> {
    let mut readings: Vec<Reading> = manifests.other_situations().collect();
    let place =
        manifests.situation_objects().position(|own| own.place == manifests.scenario.place).unwrap_or(0);
    readings.insert(
        place,
        Reading { diagnostics: Vec::new(), notes: Vec::new(), manifests: Some(manifests.clone()) },
    );
    readings
}

fn row(reading: &Reading, goals: Option<Vec<Worst>>) -> Row {
    let name = reading.manifests.as_ref().map(|own| own.setup.scenario.name.clone()).unwrap_or_default();
    let fault = reading
        .diagnostics
        .first()
        .filter(|_| reading.has_errors())
        .map(|fault| fault.message.clone().into());
    Row { name, cells: goals.map(|goals| goals.into_iter().map(Cell::of).collect()), fault }
}

/// As written, with the measures that any of them has a goal on. `run` is that of `manifests`.
pub fn at_once(manifests: &Manifests, run: &Run) -> (Vec<Row>, Vec<Measure>) {
    let (readings, mut syncs_left) = (readings(manifests), QUICK_SYNCS);
    let rows = readings.iter().map(|reading| {
        let goals = runnable(reading).and_then(|setup| {
            let scenario = &setup.scenario;
            if scenario.name == run.setup.scenario.name {
                return Some(check::of_one_run(run));
            }
            let syncs = scenario.duration.0 / scenario.cluster.flags.sync_period.0;
            syncs_left = Some(syncs_left - syncs).filter(|left| *left >= 0)?;
            Some(check::of_one_run(&crate::runs::run_if_brief(setup)?))
        });
        row(reading, goals)
    });
    let rows = rows.collect();
    let goals: Vec<&goals::Goal> = readings
        .iter()
        .flat_map(|reading| &reading.manifests)
        .flat_map(|own| &own.setup.scenario.training.goals)
        .collect();
    (
        rows,
        Measure::ALL
            .into_iter()
            .filter(|measure| goals.iter().any(|goal| goal.measure == *measure))
            .collect(),
    )
}

#[derive(Deserialize, Serialize)]
pub struct CheckSituations {
    sent: WorkerDocument,
    at_every_phase: bool,
}

impl CheckSituations {
    pub fn new(document: &Document, at_every_phase: bool) -> Self {
        Self { sent: WorkerDocument::of(document), at_every_phase }
    }
}

impl Job for CheckSituations {
    type Progress = ();
    type Output = Vec<Row>;

    fn run(self, _: &dyn Fn(())) -> Vec<Row> {
        let readings = self.sent.document().manifests().map(readings).unwrap_or_default();
        let rows = readings.iter().map(|reading| {
            let goals = runnable(reading).and_then(|setup| match self.at_every_phase {
                true => check::of_phases(setup),
                false => Some(check::of_one_run(&Run::of(setup.clone()).ok()?)),
            });
            let row = row(reading, goals);
            let too_heavy = row.cells.is_none().then(|| hpalab_lab::messages::tune::too_heavy().into());
            Row { fault: row.fault.or(too_heavy), ..row }
        });
        rows.collect()
    }
}
