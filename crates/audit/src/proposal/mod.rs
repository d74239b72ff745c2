//! Requests and autoscaler settings that are safe on a workload's history, at the least cost.

mod memory;
mod search;
mod structure;

use std::rc::Rc;

use hpalab_advice::Review;
use hpalab_experiment::elsewhere::{Elsewhere, Outcomes};
use hpalab_experiment::{Figures, Patch, Run, analyze};
use hpalab_explain::format::percent;
use hpalab_goals::check;
use hpalab_input::{Document, Manifests};
use hpalab_messages::{Language, Message, problem};
use hpalab_model::hpa::Target;
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;
use hpalab_review::{FieldChange, field_changes};
use hpalab_share::export::bare;
use search::Search;

use crate::findings::Found;
use crate::replay::Replay;
use crate::subject::{shareable, written_objects};
use crate::{Proposal, words};

/// Settings that are safe stay as they are, unless others save this share of their cost.
const LEAST_SAVING: f64 = 0.08;
/// Percent. A higher target draws a caution.
const CALM_TARGET: i32 = 70;

pub(crate) struct Proposed {
    pub manifests: Manifests,
    pub run: Rc<Run>,
    changes: Vec<FieldChange>,
    cautions: Vec<Message>,
}

/// The error says why nothing should change.
pub(crate) fn propose(replay: &Replay, found: &[Found], least_replicas: i32) -> Result<Proposed, Message> {
    let today = Figures::of(&replay.run);
    let gate = Gate::new(replay)?;
    let repaired = structure::repair(replay, found, least_replicas);
    let start = repaired.as_ref().map_or(&replay.document, |repaired| &repaired.document);
    let start = Patch::of(memory::changes(replay, start.manifests().ok_or_else(problem::edit_failed)?))
        .apply(start)?
        .document;
    let search = Search::new(replay, start.manifests().ok_or_else(problem::edit_failed)?, least_replicas);

    let must_change = repaired.as_ref().is_some_and(|repaired| repaired.is_needed)
        || search.as_ref().is_some_and(|_| !search::is_safe_today(replay));
    let mut refusal = None;
    let tuned = search.as_ref().map(|search| search.best(&gate).ok_or_else(words::nothing_is_safe));
    if let Some(tuned) = tuned {
        let proposed = tuned.and_then(|changes| gate.prove(&Patch::of(changes).apply(&start)?.document));
        match proposed {
            Ok(proposed) if must_change || saves(&proposed.run, &today) => return Ok(proposed.with(repaired)),
            Ok(_) => {}
            Err(reason) => refusal = Some(reason),
        }
    }
    // Memory can be sized even where the autoscaler stays as it is.
    let sizes = memory::changes(replay, &replay.manifests);
    let is_needed = memory::is_short(replay);
    let sized = (!sizes.is_empty()).then(|| gate.prove(&Patch::of(sizes).apply(&replay.document)?.document));
    match sized {
        Some(Ok(proposed)) if is_needed || saves(&proposed.run, &today) => Ok(proposed),
        Some(Err(reason)) => Err(refusal.unwrap_or(reason)),
        _ if search.is_none() && replay.run.setup.hpa.is_some() => Err(words::not_by_cpu()),
        _ => Err(refusal.unwrap_or_else(words::good_as_it_is)),
    }
}

fn cpu_target(setup: &Setup) -> Option<i32> {
    setup.hpa.as_ref()?.spec.metrics.iter().find_map(|metric| match metric.target {
        Target::Utilization(percent) if metric.source.resource() == Some(&Resource::Cpu) => Some(percent),
        _ => None,
    })
}

fn saves(run: &Run, today: &Figures) -> bool {
    run.trace.cost.total() <= today.cost * (1.0 - LEAST_SAVING)
}

/// What every proposal must pass: docs/situations.md lists it.
struct Gate<'a> {
    replay: &'a Replay,
    situations: Vec<Manifests>,
    others: Vec<Run>,
    under_stress: Outcomes,
}

impl<'a> Gate<'a> {
    fn new(replay: &'a Replay) -> Result<Self, Message> {
        let situations = replay.manifests.in_all_situations();
        let others = situations[1..].iter().map_while(|other| Run::of(other.setup.clone()).ok()).collect();
        let under_stress =
            Outcomes::of(std::slice::from_ref(&replay.run.setup)).ok_or_else(words::too_heavy)?;
        Ok(Self { replay, situations, others, under_stress })
    }

    fn stress(&self, setup: &Setup) -> Option<Elsewhere> {
        Some(Outcomes::of(std::slice::from_ref(setup))?.against(&self.under_stress))
    }

    /// On the edited text itself.
    fn prove(&self, document: &Document) -> Result<Proposed, Message> {
        let analysis = analyze(document);
        let (run, manifests) = analysis.run.zip(analysis.reading.manifests).ok_or_else(words::too_heavy)?;
        let changes = field_changes([Some(&self.replay.manifests), Some(&manifests)]);
        let situations = manifests.in_all_situations();
        let others: Vec<Run> =
            situations[1..].iter().map_while(|other| Run::of(other.setup.clone()).ok()).collect();
        if changes.is_empty() || others.len() < self.others.len() {
            return Err(words::good_as_it_is());
        }
        let [before, after] = [(&*self.replay.run, &self.others), (&*run, &others)]
            .map(|(own, others)| [own].into_iter().chain(others).collect::<Vec<_>>());
        if let Some(warning) = Review::new(&self.situations, &before, &[]).new_warning(&situations, &after) {
            return Err(words::would_draw(warning));
        }
        let [before, after] =
            [before, after].map(|runs| runs.iter().map(|run| run.setup.clone()).collect::<Vec<_>>());
        if let Some(goal) = check::newly_missed(&before, &after) {
            return Err(words::would_draw(goal.sentence_with_situation()));
        }
        let stress = self.stress(&run.setup).ok_or_else(words::too_heavy)?;
        if let Some(harm) = stress.describe().filter(|_| stress.harms_service()) {
            return Err(words::would_draw(harm));
        }
        let over_request = Figures::of(&run).over_request_percent;
        let risk = (over_request > search::MOST_OVER_REQUEST)
            .then(|| words::still_over_request(percent(over_request)));
        let [target, today] = [&run.setup, &self.replay.run.setup].map(cpu_target);
        let busier =
            target.filter(|target| *target > CALM_TARGET && Some(*target) > today).map(words::latency_unseen);
        let hidden = self.replay.is_demand_hidden.then(words::audit_again);
        Ok(Proposed {
            manifests,
            run,
            changes,
            cautions: risk.into_iter().chain(stress.describe()).chain(busier).chain(hidden).collect(),
        })
    }
}

impl Proposed {
    fn with(mut self, repaired: Option<structure::Repaired>) -> Self {
        self.cautions.extend(repaired.and_then(|repaired| repaired.caution));
        self
    }

    pub fn describe(&self, language: Language) -> Proposal {
        let figures = Figures::of(&self.run);
        let change = |FieldChange { kind, path, values: [before, after] }: &FieldChange| {
            let [before, after] = [before, after].map(|value| value.as_deref().unwrap_or("–"));
            format!("{kind} {path}: {before} → {after}")
        };
        Proposal {
            objects: written_objects(&self.manifests).map(bare).collect(),
            cost: figures.cost,
            over_request_percent: figures.over_request_percent,
            changes: self.changes.iter().map(change).collect(),
            cautions: self.cautions.iter().map(|caution| caution.render(language)).collect(),
            manifests: shareable(&self.manifests),
        }
    }
}
