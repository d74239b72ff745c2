//! What the tuner has workers do.

use futures::future::try_join_all;
use hpalab_lab::messages::tune;
use hpalab_lab::model::Setting;
use hpalab_lab::sim::Trace;
use hpalab_lab::tune::curves::Curve;
use hpalab_lab::tune::spread::Spread;
use hpalab_lab::tune::{Bar, Plan, Question, Score, obstacles, surge};
use hpalab_lab::{Document, Run};
use serde::{Deserialize, Serialize};

use crate::runs::WorkerDocument;
use crate::task::{Translated, ask};
use crate::workers::{self, Entry, Job, entry};

/// Candidates differ in how long they take, so each worker gets several shares.
const SHARES_OF_A_WORKER: usize = 2;

pub fn all() -> Vec<Entry> {
    [
        entry::<Prepare>(),
        entry::<Judge>(),
        entry::<Rerun>(),
        entry::<Diagnose>(),
        entry::<FindSurge>(),
        entry::<super::event::MakePlan>(),
        entry::<super::whole::TuneWhole>(),
        entry::<MeasureSpread>(),
        entry::<TraceCurve>(),
    ]
    .into()
}

#[derive(Deserialize, Serialize)]
pub struct Prepare {
    pub sent: WorkerDocument,
    pub question: Question,
    pub is_sweep: bool,
}

impl Job for Prepare {
    type Progress = ();
    type Output = Result<Plan, Translated>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        let plan = if self.is_sweep { Plan::sweep } else { Plan::tuning };
        Ok(plan(&self.sent.document(), &self.question)?)
    }
}

#[derive(Deserialize, Serialize)]
struct Judge(Plan, Vec<Vec<f64>>, Bar);

impl Job for Judge {
    type Progress = ();
    type Output = Vec<Option<Score>>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        self.0.judge(&self.1, &self.2)
    }
}

/// [`Plan::judge`], across all the workers. They start at once.
pub fn judge(
    plan: &Plan,
    candidates: &[Vec<f64>],
    bar: &Bar,
) -> impl Future<Output = Result<Vec<Option<Score>>, Translated>> + use<> {
    let shares = candidates.chunks(candidates.len().div_ceil(workers::count() * SHARES_OF_A_WORKER).max(1));
    let asked: Vec<_> = shares.map(|share| ask(&Judge(plan.clone(), share.to_vec(), bar.clone()))).collect();
    async move { Ok(try_join_all(asked).await?.concat()) }
}

#[derive(Deserialize, Serialize)]
struct Rerun(WorkerDocument);

impl Job for Rerun {
    type Progress = ();
    type Output = Option<Trace>;
    const IS_URGENT: bool = true;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        hpalab_lab::sim::run(&self.0.setup()?).ok()
    }
}

pub async fn rerun(document: &Document) -> Result<Run, Translated> {
    let trace = ask(&Rerun(WorkerDocument::of(document))).await?;
    let (setup, trace) = document
        .manifests()
        .map(|manifests| manifests.setup.clone())
        .zip(trace)
        .ok_or_else(tune::too_heavy)?;
    Ok(Run { setup, trace })
}

#[derive(Deserialize, Serialize)]
pub struct Diagnose {
    pub plan: Plan,
    pub closest: Vec<f64>,
    pub attainable: Vec<bool>,
}

impl Job for Diagnose {
    type Progress = ();
    type Output = Vec<Translated>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        obstacles(&self.plan, &self.closest, &self.attainable).into_iter().map(Translated::from).collect()
    }
}

#[derive(Deserialize, Serialize)]
pub struct FindSurge {
    pub sent: WorkerDocument,
    pub from: Option<f64>,
}

impl Job for FindSurge {
    type Progress = ();
    /// The surge's scenario, and what is said of it.
    type Output = Result<(String, Vec<Translated>), Translated>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        let surge = surge::largest(&self.sent.document(), self.from, None)?;
        Ok((surge.document.text().to_string(), surge.sentences.into_iter().map(Translated::from).collect()))
    }
}

#[derive(Deserialize, Serialize)]
pub struct MeasureSpread(pub WorkerDocument);

impl Job for MeasureSpread {
    type Progress = ();
    type Output = Option<Spread>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        Spread::of(&self.0.setup()?)
    }
}

/// With the setting's name.
#[derive(Deserialize, Serialize)]
pub struct TraceCurve(pub WorkerDocument, pub String);

impl Job for TraceCurve {
    type Progress = ();
    type Output = Option<Curve>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        Curve::of(&self.0.document(), Setting::named(&self.1)?)
    }
}
