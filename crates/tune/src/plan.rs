//! A question made definite for one text: its axes, its goals and its runs.

use std::rc::Rc;

use hpalab_edit::controls::control;
use hpalab_edit::edits::{self, Edit};
use hpalab_experiment::{Run, analyze, live, stress};
use hpalab_goals::Measure;
use hpalab_input::{Document, Manifests, Severity};
use hpalab_messages::{Message, problem, tune as words};
use hpalab_model::{Feature, Setting};
use serde::{Deserialize, Serialize};

use crate::axis::slider;
use crate::goals::{assumptions, cannot_judge, goals_of_all};
use crate::objections::Objections;
use crate::space::{Space, is_of_behavior, valid_manifests};
use crate::{Axis, Bar, Question, Score, SituationGoal, Trial, Variation, Vary, cost};

const MOST_VALUES_IN_A_SEARCH: usize = 32;
const MOST_VALUES_IN_A_SWEEP: usize = 8;
const MOST_CELLS: usize = 100_000;

/// It holds all that judging needs, so it can be sent to another thread or a worker.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) space: Space,
    /// Their names. The chosen one comes first.
    pub situations: Vec<String>,
    pub goals: Vec<SituationGoal>,
    pub trial: Trial,
    /// A sweep only shows what each choice does, so nothing objects to one.
    proposes: bool,
}

impl Plan {
    /// For a [`Search`](crate::Search). A window or a policy is always the HPA's own: where it has no
    /// `behavior`, a candidate that changes one adds it.
    pub fn tuning(document: &Document, question: &Question) -> Result<Self, Message> {
        let Opened { document, run, .. } = Opened::new(document)?;
        let hpa = run.setup.hpa.as_ref().ok_or_else(words::no_autoscaler)?;
        let can_add =
            hpa.spec.behavior.is_none() && run.setup.scenario.cluster.release.has(Feature::Behavior);
        let added = can_add.then(|| edits::apply(&document, &Edit::AddBehavior).ok()).flatten();
        let added = added.as_ref().map(|added| &added.document);
        let with_behavior = added.or(hpa.spec.behavior.is_some().then_some(&document));
        let mut space = Space::new(&document, added).in_all_situations();
        let others = space.situations(&document)?.into_iter().skip(1);
        let others = others.map(|other| Run::of(other.setup).map_err(|_| words::too_heavy()));
        let others: Vec<Run> = others.collect::<Result<_, _>>()?;
        let runs: Vec<&Run> = [&*run].into_iter().chain(&others).collect();
        let goals = goals_of_all(&runs, question.max_dropped)?;
        if goals.is_empty() {
            return Err(cannot_judge(&run, Measure::DroppedPercent));
        }
        let home = |setting| if is_of_behavior(setting) { with_behavior } else { Some(&document) };
        add_axes(&mut space, &question.vary, home, &runs, MOST_VALUES_IN_A_SEARCH)?;
        let situations = runs.iter().map(|run| run.setup.scenario.name.clone()).collect();
        Ok(Self { space, situations, goals, trial: question.trial, proposes: true })
    }

    /// For every one of [`Self::cells`], in the chosen situation. Each setting changes just what its slider does.
    pub fn sweep(document: &Document, question: &Question) -> Result<Self, Message> {
        let Opened { document, run, .. } = Opened::new(document)?;
        let mut space = Space::new(&document, None);
        add_axes(&mut space, &question.vary, |_| Some(&document), &[&run], MOST_VALUES_IN_A_SWEEP)?;
        let plan = Self {
            space,
            situations: vec![run.setup.scenario.name.clone()],
            goals: goals_of_all(&[&run], question.max_dropped)?,
            trial: question.trial,
            proposes: false,
        };
        if plan.size() > MOST_CELLS { Err(words::sweep_too_large(MOST_CELLS)) } else { Ok(plan) }
    }

    pub fn axes(&self) -> &[Axis] {
        &self.space.axes
    }

    /// The values that change nothing.
    pub fn present(&self) -> Vec<f64> {
        self.space.present()
    }

    /// How many choices of values there are.
    pub fn size(&self) -> usize {
        self.axes().iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
    }

    /// Every choice of values, the last axis changing fastest.
    pub fn cells(&self) -> Vec<Vec<f64>> {
        self.axes().iter().fold(vec![Vec::new()], |cells, axis| {
            let longer =
                |cell: Vec<f64>| axis.values.iter().map(move |value| [&cell[..], &[*value]].concat());
            cells.into_iter().flat_map(longer).collect()
        })
    }

    /// `None` for values that the API server would refuse, that draw a new warning, or whose run is too heavy.
    pub fn judge(&self, candidates: &[Vec<f64>], bar: &Bar) -> Vec<Option<Score>> {
        let starts = self.space.starts();
        let present = self.space.situations(&starts[0]).unwrap_or_default();
        let (setup_of, objections) = (self.space.setups_from(starts), self.objections(&present));
        let score =
            |values| Score::reviewed(&setup_of(values)?, &self.goals, self.trial, bar, objections.as_ref());
        candidates.iter().map(|values| score(values)).collect()
    }

    /// `present` has the present settings, in each situation.
    pub(crate) fn objections<'a>(&self, present: &'a [Manifests]) -> Option<Objections<'a>> {
        self.proposes.then(|| Objections::new(present, self.axes()))?
    }

    /// An axis's label, and the unit of its values.
    pub fn label(&self, axis: &Axis) -> (Message, &'static str) {
        let home = self.space.home_of(axis.setting);
        let label = home
            .manifests()
            .and_then(|manifests| control(manifests, axis.setting))
            .map(|control| control.label);
        let unit = home
            .manifests()
            .and_then(|manifests| slider(manifests, axis.setting))
            .map_or("", |slider| slider.unit.suffix());
        (label.unwrap_or_else(|| hpalab_messages::why::verbatim(axis.setting)), unit)
    }

    /// How candidates are judged, and what had to be assumed. `run` is that of the present settings.
    pub fn remarks(&self, run: &Run, question: &Question) -> Vec<Message> {
        let resizes = self.axes().iter().any(|axis| matches!(axis.setting, Setting::CpuRequest(_)));
        let whole = run.setup.system.as_ref().map(|_| hpalab_messages::system::tuned_whole());
        let method = [self.trial.describe(&run.setup), cost::describe(run)].into_iter().chain(whole);
        let assumed =
            assumptions(run, question.max_dropped).chain(resizes.then(words::requests_not_contended));
        let confirmed =
            (self.trial.runs > 1).then(|| words::confirmed(Variation::phases_of(&run.setup).count()));
        let elsewhere = match self.situations.len() {
            1 => (self.trial.runs > 1 && stress::peak(&run.setup.scenario).is_some())
                .then(words::tried_under_stress),
            _ => Some(words::tried_in_situations(self.situations.join("`, `"))),
        };
        let of_answers =
            confirmed.into_iter().chain(elsewhere).chain([words::within_limits()]).filter(|_| self.proposes);
        method.chain(of_answers).chain(assumed).collect()
    }
}

/// A document that runs, with what the lab supplied written into it so that nothing shifts under an edit.
pub(crate) struct Opened {
    pub document: Document,
    pub manifests: Manifests,
    pub run: Rc<Run>,
}

impl Opened {
    pub fn new(document: &Document) -> Result<Self, Message> {
        if live::is_snapshot(valid_manifests(document)?) {
            return Err(words::snapshot_has_no_run());
        }
        let document = edits::apply(document, &Edit::AdoptSupplied)?.document;
        let analysis = analyze(&document);
        let mut errors = analysis
            .reading
            .diagnostics
            .into_iter()
            .filter(|diagnostic| diagnostic.severity == Severity::Error);
        let opened = analysis.reading.manifests.zip(analysis.run);
        let (manifests, run) =
            opened.ok_or_else(|| errors.next().map_or_else(problem::edit_failed, |error| error.message))?;
        Ok(Self { document, manifests, run })
    }
}

fn add_axes<'a>(
    space: &mut Space,
    vary: &[Vary],
    home: impl Fn(Setting) -> Option<&'a Document>,
    runs: &[&Run],
    most: usize,
) -> Result<(), Message> {
    let slider_of = |setting| slider(home(setting)?.manifests()?, setting);
    let mut axes: Vec<Axis> = Vec::new();
    for vary in vary {
        match vary {
            Vary::Setting(setting, values) => {
                let slider = slider_of(*setting).ok_or_else(|| words::no_such_slider(setting))?;
                // Values that are spelt out win over a family's.
                axes.retain(|axis| axis.setting != *setting);
                axes.push(match values.is_empty() {
                    true => Axis::usual(*setting, &slider, runs, most),
                    false => Axis::new(*setting, slider.value, values.clone()),
                });
            }
            Vary::Knob(knob) => {
                for setting in knob.settings() {
                    let slider =
                        slider_of(setting).filter(|slider| !slider.is_optional || slider.value > 0.0);
                    let slider = slider.filter(|_| axes.iter().all(|axis| axis.setting != setting));
                    axes.extend(slider.map(|slider| Axis::usual(setting, &slider, runs, most)));
                }
            }
        }
    }
    if axes.is_empty() {
        return Err(words::nothing_to_vary());
    }
    axes.into_iter().try_for_each(|axis| {
        let is_given = vary.iter().any(
            |given| matches!(given, Vary::Setting(of, values) if *of == axis.setting && !values.is_empty()),
        );
        space.add(home(axis.setting).ok_or_else(problem::edit_failed)?, axis, is_given)
    })
}
