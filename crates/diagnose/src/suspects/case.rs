//! What a suspect is found in, and the places of its fields.

use hpalab_experiment::Run;
use hpalab_input::{Manifests, Object, scalers};
use hpalab_model::event::{Action, Event};
use hpalab_model::hpa::HpaSpec;
use hpalab_model::pod::Origin;
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use hpalab_sim::Trace;
use hpalab_yaml::{Change, Path};
use serde_json::Value;

pub struct Case<'a> {
    pub manifests: &'a Manifests,
    pub setup: &'a Setup,
    pub trace: &'a Trace,
    /// In the order of the text.
    pub events: Vec<&'a Event>,
}

pub fn set(path: Path, value: impl Into<Value>) -> Change {
    Change::Set(path, value.into())
}

impl<'a> Case<'a> {
    pub fn new(manifests: &'a Manifests, run: &'a Run) -> Self {
        Self::of(manifests, &run.trace)
    }

    pub fn of(manifests: &'a Manifests, trace: &'a Trace) -> Self {
        let mut events: Vec<&Event> = manifests.setup.scenario.events.iter().collect();
        events.shared_sort_by_key(|event| event.index);
        Self { manifests, setup: &manifests.setup, trace, events }
    }

    pub fn without_events(mut self, removals: &[Change]) -> Self {
        let is_kept = |event: &&Event| !removals.contains(&Change::Remove(self.event(event)));
        self.events = self.events.iter().copied().filter(is_kept).collect();
        self
    }

    pub fn spec(&self) -> Option<&'a HpaSpec> {
        self.setup.hpa.as_ref().map(|hpa| &hpa.spec)
    }

    /// The HPA's spec at the start, then after each edit.
    pub fn specs(&self) -> impl Iterator<Item = &'a HpaSpec> {
        let edited = self.events.iter().filter_map(|event| match &event.action {
            Action::EditHpa(spec) => Some(&**spec),
            _ => None,
        });
        self.spec().into_iter().chain(edited)
    }

    /// The HPA or the ScaledObject.
    pub fn autoscaler(&self) -> Option<&'a Object> {
        self.manifests.hpa.as_ref().map(|(object, _)| object)
    }

    /// A place under the Scenario's `spec`.
    pub fn scenario(&self, keys: &'static str) -> Path {
        self.manifests.holder_of(keys).place.key("spec").keys(keys)
    }

    pub fn event(&self, event: &Event) -> Path {
        self.scenario("events").index(event.index)
    }

    /// Sets a field under the HPA's `spec`, and in each event that would write over it.
    pub fn set_in_hpa(
        &self,
        field: &'static str,
        within: &Path,
        value: impl Into<Value>,
    ) -> Option<Vec<Change>> {
        let (autoscaler, value) = (self.autoscaler()?, value.into());
        let own = scalers::locate(autoscaler, &Path::default().key("spec").key(field));
        let edits = self.events.iter().filter(|event| {
            self.manifests.scenario.has(&Path::default().keys("spec.events").index(event.index).key(field))
        });
        let places =
            [autoscaler.place.join(&own.0)].into_iter().chain(edits.map(|edit| self.event(edit).key(field)));
        Some(places.map(|place| set(place.join(&within.0), value.clone())).collect())
    }

    /// In the pod's template, or among the Scenario's sidecars.
    pub fn container(&self, index: usize) -> Path {
        let pod = self.manifests.deployment.place.keys("spec.template.spec");
        match self.setup.deployment.pod.containers[index].origin {
            Origin::Containers(place) => pod.key("containers").index(place),
            Origin::NativeSidecar(place) => pod.key("initContainers").index(place),
            Origin::Injected(place) => self.scenario("app.sidecars").index(place),
        }
    }

    /// What the Scenario says that a container uses.
    pub fn usage(&self, index: usize) -> Path {
        self.scenario("app.containers").key(self.setup.deployment.pod.containers[index].name.clone())
    }

    pub fn has_rollout(&self) -> bool {
        self.events.iter().any(|event| matches!(event.action, Action::Rollout { .. }))
    }
}

/// `None` for an empty list.
pub fn some(changes: impl IntoIterator<Item = Change>) -> Option<Vec<Change>> {
    Some(changes.into_iter().collect::<Vec<_>>()).filter(|changes| !changes.is_empty())
}
