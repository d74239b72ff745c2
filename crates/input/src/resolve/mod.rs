//! From an inventory to the [`Setup`] of one workload.

mod assemble;
mod budgets;
mod choice;
mod context;
mod inferred;
mod limit_ranges;
mod moment;
mod priority;
mod rest;
mod situations;
mod supplied;
mod system;
mod target;
mod vpa;

use std::rc::Rc;

use assemble::Assembly;
use choice::{Choice, choose};
use hpalab_model::Version;
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Path;
pub(crate) use system::ReadMembers;

use crate::kube::ReadHpa;
use crate::scalers::JobPlace;
use crate::{Diagnostic, Inventory, Note, Object, Options, SeveralHpas, Severity, Sink, Workload};

#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub diagnostics: Vec<Diagnostic>,
    pub notes: Vec<Note>,
    /// The best reading, even after an error in a field. It is safe to run only if there was none.
    pub manifests: Option<Manifests>,
}

impl Reading {
    fn new(manifests: Option<Manifests>, sink: Sink) -> Self {
        let (mut diagnostics, notes) = sink.finish();
        diagnostics.shared_sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.file, diagnostic.line));
        Self { diagnostics, notes, manifests }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// The setup of one workload, and the objects that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Manifests {
    pub setup: Setup,
    /// For a ScaledObject, that object and the HPA that KEDA makes of it.
    pub hpa: Option<(Object, ReadHpa)>,
    /// For each of the setup's CronHPA jobs.
    pub jobs: Vec<JobPlace>,
    /// What has the pod template: a Deployment, a StatefulSet or an Argo Rollout.
    pub deployment: Object,
    pub scenario: Object,
    /// The Argo Rollout that has the steps, and the PodDisruptionBudget that covers the pods.
    pub canary: Option<Object>,
    pub budget: Option<Object>,
    pub inventory: Rc<Inventory>,
    choice: Choice,
    /// Stands in for the Scenario's.
    version: Option<Version>,
    /// The one that was asked for.
    situation: Option<String>,
    /// The places of all the workload's Scenarios, in the order of the text.
    pub situations: Vec<usize>,
    /// The documents of the supplied objects. Their places assume that this follows the last source.
    pub supplied: Vec<String>,
}

impl Manifests {
    pub fn workload(&self) -> &Workload {
        &self.inventory.workloads()[self.choice.workload]
    }

    /// The Argo Rollout that borrows the Deployment's template.
    pub fn rollout(&self) -> Option<&Object> {
        self.workload().rollout.map(|place| &self.inventory.objects()[place])
    }

    /// What holds the count and the strategy.
    pub fn scaled(&self) -> &Object {
        self.rollout().unwrap_or(&self.deployment)
    }

    pub fn has_made_up_traffic(&self) -> bool {
        ["spec.load", "spec.series"]
            .into_iter()
            .any(|keys| self.scenario.holds_made_up(&Path::default().keys(keys)))
    }
}

pub(crate) fn chosen(inventory: &Rc<Inventory>, options: &Options) -> Reading {
    let sink = inventory.sink();
    let choice = (!inventory.workloads().is_empty()).then(|| choose(inventory, options));
    let manifests = choice.and_then(|choice| {
        let choice = choice.map_err(|refusal| sink.push(Diagnostic::general(refusal))).ok()?;
        rest::report_unmatched_scenarios(inventory, choice.workload, &sink);
        inventory.report_idle_vpas(&sink);
        let situations = &situations::of(inventory, choice.workload, true);
        let scenario = situations::choose(inventory, situations, options);
        let scenario = scenario.map_err(|refusal| sink.push(Diagnostic::general(refusal))).ok()?;
        Some(
            Assembly {
                inventory,
                choice,
                version: options.kubernetes,
                scenario,
                situation: options.situation.as_deref(),
                situations,
                sink: &sink,
            }
            .finish(),
        )
    });
    Reading::new(manifests, sink)
}

pub(crate) fn all(inventory: &Rc<Inventory>, options: &Options) -> impl Iterator<Item = Reading> {
    let is_narrowed = options.hpa.is_some() || options.workload.is_some();
    let several_hpas = if is_narrowed { options.several_hpas } else { SeveralHpas::UseFirst };
    let first = chosen(inventory, &Options { several_hpas, ..options.clone() });
    let taken = first.manifests.as_ref().map(|manifests| {
        let autoscaler = manifests.hpa.as_ref().map(|(object, _)| (object.file, object.place.clone()));
        (manifests.choice.workload, autoscaler, manifests.setup.scenario.cluster.release)
    });
    let release = taken.as_ref().map(|(.., release)| *release).filter(|_| !is_narrowed);
    let workloads = inventory.workloads().iter().enumerate().filter(move |_| release.is_some());
    let choices = workloads.flat_map(|(workload, Workload { autoscalers, .. })| {
        let each = autoscalers.iter().copied().map(Some).chain(autoscalers.is_empty().then_some(None));
        each.map(move |autoscaler| Choice { workload, autoscaler, is_named: true })
    });
    let others = choices.filter(move |choice| {
        let autoscaler = choice.autoscaler.map(|place| &inventory.objects()[place]);
        let autoscaler = autoscaler.map(|object| (object.file, object.place.clone()));
        taken.as_ref().is_none_or(|(workload, taken, _)| (*workload, taken) != (choice.workload, &autoscaler))
    });
    let others = others.map(|choice| {
        let sink = Sink::default();
        let situations = &situations::of(inventory, choice.workload, false);
        let scenario = situations.first().map(|place| &inventory.objects()[*place]);
        let assembly = Assembly {
            inventory,
            choice,
            version: options.kubernetes,
            scenario,
            situation: options.situation.as_deref(),
            situations,
            sink: &sink,
        };
        Reading::new(Some(assembly.finish()), sink)
    });
    let rest = release.into_iter().flat_map(|release| rest::check(inventory, release));
    [first].into_iter().chain(others).chain(rest)
}
