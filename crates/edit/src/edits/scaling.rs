//! Another way to scale one workload. An autoscaler that gives way is switched off and never deleted, so
//! going back finds it as it was.

use hpalab_input::origin::SWITCHED_OFF;
use hpalab_input::scalers::{CRON_HPA_KIND, KEDA_KIND, is_made_by};
use hpalab_input::{Document, HPA_KIND, Manifests, Object};
use hpalab_messages::{Message, cluster as words, document};
use hpalab_model::event::Action;
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use serde_json::Value;

use super::draft::{Draft, Step};
use super::{Edited, Refusal, SUPPLIED};
use crate::controls::Owner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalingMethod {
    Fixed,
    CronHpa,
    Hpa,
    Keda,
}

impl ScalingMethod {
    pub const ALL: [Self; 4] = [Self::Fixed, Self::CronHpa, Self::Hpa, Self::Keda];

    /// A schedule counts before the autoscaler that it steers.
    pub fn of(setup: &Setup) -> Self {
        match (&setup.scalers.keda, &setup.hpa) {
            _ if !setup.scalers.jobs.is_empty() => Self::CronHpa,
            (Some(_), _) => Self::Keda,
            (None, Some(_)) => Self::Hpa,
            (None, None) => Self::Fixed,
        }
    }

    pub fn name(self) -> Message {
        [words::fixed, words::scheduled, words::reactive, words::event_driven][self as usize]()
    }

    /// Whether the workload has an autoscaler of this kind already, switched on or off.
    pub fn is_written(self, manifests: &Manifests) -> bool {
        !self.objects(manifests).is_empty()
    }

    /// The workload's objects that this method needs, the one that it is named for first.
    fn objects(self, manifests: &Manifests) -> Vec<usize> {
        let (all, objects) = (autoscalers(manifests), manifests.inventory.objects());
        let of_kind = |kind| all.iter().copied().filter(move |place| objects[*place].kind() == kind);
        let is_generated =
            |hpa: &usize| of_kind(KEDA_KIND).any(|owner| is_made_by(&objects[*hpa], &objects[owner]));
        let is_steered = |hpa: &Object| {
            of_kind(CRON_HPA_KIND).any(|cron| {
                ["spec.scaleTargetRef.kind", "spec.scaleTargetRef.name"]
                    .map(|keys| objects[cron].text_at(keys))
                    == [Some(HPA_KIND), Some(hpa.name())]
            })
        };
        match self {
            Self::Fixed => Vec::new(),
            Self::CronHpa => of_kind(CRON_HPA_KIND)
                .chain(of_kind(HPA_KIND).filter(|hpa| is_steered(&objects[*hpa])))
                .collect(),
            Self::Hpa => of_kind(HPA_KIND).filter(|hpa| !is_generated(hpa)).take(1).collect(),
            Self::Keda => of_kind(KEDA_KIND).take(1).chain(of_kind(HPA_KIND).filter(is_generated)).collect(),
        }
    }
}

/// Of every kind, by their places among all objects. The one that is run comes first.
fn autoscalers(manifests: &Manifests) -> Vec<usize> {
    let (workload, objects) = (manifests.workload(), manifests.inventory.objects());
    let mut all = [&workload.autoscalers[..], &workload.cron_hpas, &workload.switched_off].concat();
    all.extend(manifests.jobs.iter().map(|job| job.object));
    let is_run =
        |place: usize| manifests.hpa.as_ref().is_some_and(|(run, _)| run.place == objects[place].place);
    all.shared_sort_by_key(|place| (!is_run(*place), *place));
    all.dedup();
    all
}

/// What a method needs that the text does not have.
#[derive(Clone, Debug, Default)]
pub struct Additions {
    pub autoscaler: Option<Value>,
    /// The workload's own count, where nothing is to scale it.
    pub replicas: Option<i32>,
    /// Fields under the Scenario's `spec`.
    pub scenario: Vec<(&'static str, Value)>,
}

/// Leaves on only the workload's autoscalers of this method. No other workload's objects change.
pub fn switch(document: &Document, method: ScalingMethod, additions: &Additions) -> Result<Edited, Refusal> {
    let mut draft = Draft::open(document)?;
    // Both are sized to the present autoscaler.
    draft.adopt(&SUPPLIED)?;
    draft.bind_scenario()?;
    let (all, kept) = (autoscalers(&draft.manifests), method.objects(&draft.manifests));
    let objects = draft.manifests.inventory.objects();
    let has_several = kept.iter().filter(|place| objects[**place].kind() != CRON_HPA_KIND).count() > 1;
    let chosen = kept
        .first()
        .filter(|_| has_several && method == ScalingMethod::Keda)
        .map(|first| objects[*first].choice_name());
    let switches =
        all.iter().filter(|place| objects[**place].is_switched_off() == kept.contains(place)).map(|place| {
            let annotation = Owner::Other(*place).root().keys("metadata.annotations").key(SWITCHED_OFF);
            if kept.contains(place) {
                (draft.emptied(annotation), None)
            } else {
                (annotation, Some("true".into()))
            }
        });
    let switches: Vec<Step> = switches.collect();
    let scaled = draft.manifests.workload().rollout.map_or(Owner::Deployment, Owner::Other);
    let count = draft.manifests.setup.deployment.replicas;
    // Each apply of `replicas` would undo the autoscaler's work.
    let drops_count =
        matches!(method, ScalingMethod::Hpa | ScalingMethod::Keda) && count.is_some_and(|count| count > 0);
    let replicas = (additions.replicas.map(|count| Some(count.into())))
        .or(drops_count.then_some(None))
        .map(|value| (scaled.spec("replicas"), value));
    let mut fields = Vec::new();
    for (rank, situation) in draft.manifests.in_all_situations().iter().enumerate() {
        let place = objects.iter().position(|object| object.place == situation.scenario.place);
        let owner = place.map_or(Owner::Scenario, Owner::Other);
        if drops_count {
            fields.extend(without_replicas(&situation.setup, owner));
        }
        // The other situations keep their own start.
        let added = additions.scenario.iter().filter(|(keys, _)| rank == 0 || *keys != "initialReplicas");
        fields.extend(added.map(|(keys, value)| (owner.spec(keys), Some(value.clone()))));
    }

    draft.notice = switches.iter().any(|(_, value)| value.is_some()).then(document::kept_switched_off);
    draft.choose_autoscaler(None)?;
    // The steps between may be wrong, so the caller judges the result.
    draft.write_unless(switches.into_iter().chain(replicas).chain(fields), |_| false)?;
    draft.append(additions.autoscaler.as_slice())?;
    draft.choose_autoscaler(chosen)?;
    Ok(draft.finish())
}

/// The run keeps its start, and an `Apply` event has no count left to write.
fn without_replicas(setup: &Setup, scenario: Owner) -> Vec<Step> {
    let applies = setup.scenario.events.iter().filter(|event| matches!(event.action, Action::Apply { .. }));
    let mut places: Vec<usize> = applies.map(|event| event.index).collect();
    places.shared_sort();
    let start = (scenario.spec("initialReplicas"), Some(setup.initial_replicas().into()));
    let events = places.into_iter().rev().map(|place| (scenario.spec("events").index(place), None));
    [start].into_iter().chain(events).collect()
}
