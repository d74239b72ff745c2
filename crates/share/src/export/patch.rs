//! The commands that take a cluster from the text as it was pasted to the text as it is now.

use std::collections::BTreeSet;

use hpalab_input::origin::SOURCE;
use hpalab_input::scalers::{CRON_HPA_KIND, KEDA_KIND};
use hpalab_input::{Document, HPA_KIND, Object, SCENARIO_KIND, Workload};
use hpalab_messages::{Message, export as words};
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Path;
use serde_json::json;

use super::changes::{Changes, FieldChange, Replicas};
use super::command::{Action, PatchType, Reference, Target, is_patched};
use super::fitness::{bare, is_cluster_made, is_live, objection};
use super::omission::{self, Omission};
use super::scenario;
use super::texts::{Texts, has_guessed_name, label};
use crate::redact;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    /// In the order in which they must run.
    pub steps: Vec<Step>,
    /// What changed, and is in no step.
    pub not_carried: Vec<Omission>,
    /// What to know before running them.
    pub cautions: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub target: Target,
    pub action: Action,
    /// Where an object takes two patches, the first lists the changes of both.
    pub changes: Vec<FieldChange>,
}

impl Step {
    pub fn command(&self) -> String {
        self.target.command(&self.action)
    }
}

impl Patch {
    /// All the commands. The first that fails stops the rest.
    pub fn script(&self) -> String {
        let variables: BTreeSet<&str> = self.steps.iter().filter_map(|step| step.target.variable()).collect();
        let checks =
            variables.iter().filter(|_| self.steps.len() > 1).map(|name| format!(": \"${{{name}:?}}\""));
        checks.chain(self.steps.iter().map(Step::command)).collect::<Vec<_>>().join(" &&\n")
    }
}

/// Covers every workload of the text. Refuses a text that does not parse.
pub fn patch(original: &Document, current: &Document) -> Result<Patch, Message> {
    let texts = Texts::new(original, current)?;
    if texts.original.inventory().objects().is_empty() {
        return Err(words::original_unreadable());
    }
    let mut planner = Planner { texts: &texts, patch: Patch::default(), seen: BTreeSet::new() };
    texts.current.inventory().workloads().iter().for_each(|workload| planner.workload(workload));
    (0..texts.objects().len()).for_each(|place| planner.other(place));
    for object in texts.gone().filter(|object| is_real(object, &texts.original)) {
        planner.omit(label(object), words::gone_from_text());
    }
    Ok(planner.finish())
}

fn is_real(object: &Object, document: &Document) -> bool {
    !object.is_of_lab()
        && !object.is_made_up()
        && !object.is_switched_off()
        && !is_cluster_made(object, document.inventory())
}

struct Planner<'a> {
    texts: &'a Texts,
    patch: Patch,
    seen: BTreeSet<usize>,
}

impl Planner<'_> {
    fn omit(&mut self, subject: String, reason: Message) {
        omission::add(&mut self.patch.not_carried, subject, reason);
    }

    fn target(&self, object: &Object, namespace: Option<&str>) -> Result<Target, Message> {
        let reference = Reference {
            api_version: object.text_at("apiVersion"),
            kind: object.kind(),
            namespace: object.namespace().or(namespace),
            name: object.name(),
            is_name_guessed: has_guessed_name(object),
        };
        Target::new(&reference, self.texts.release)
    }

    fn workload(&mut self, workload: &Workload) {
        let (texts, objects) = (self.texts, self.texts.objects());
        let scaled = workload.rollout.or(workload.template);
        let scalers = [&workload.autoscalers[..], &workload.cron_hpas].concat();
        let members = [workload.template.as_slice(), workload.rollout.as_slice(), &scalers].concat();
        // An autoscaler is in the namespace of its workload, whichever of them says which that is.
        let namespace =
            (members.iter().chain(&workload.switched_off)).find_map(|place| objects[*place].namespace());
        let is_retired =
            |place: &&usize| texts.deployed(**place).is_some_and(|old| is_real(old, &texts.original));
        let mut retired: Vec<usize> = workload.switched_off.iter().filter(is_retired).copied().collect();
        // A schedule goes before the HPA that it steers.
        retired.shared_sort_by_key(|place| objects[*place].kind() != CRON_HPA_KIND);
        self.seen.extend(&workload.switched_off);

        let mut replicas = match (scalers.is_empty(), retired.is_empty()) {
            (false, _) => Replicas::Autoscaler,
            (true, true) => Replicas::Text,
            (true, false) => Replicas::TextFromNowOn,
        };
        if let Some(count) = self.unwritten_count(workload).filter(|_| replicas == Replicas::TextFromNowOn) {
            retired
                .drain(..)
                .for_each(|place| self.omit(label(&objects[place]), words::count_unwritten(count)));
            replicas = Replicas::Autoscaler;
        }
        let mut steps = Vec::new();
        for &place in &members {
            let replicas = if Some(place) == scaled { replicas } else { Replicas::Text };
            steps.extend(self.object(place, namespace, replicas));
        }
        if let Some(scaled) = scaled.filter(|place| texts.deployed(*place).is_none()) {
            let autoscaler = retired.last().filter(|_| replicas == Replicas::TextFromNowOn);
            steps.extend(
                autoscaler.and_then(|place| self.count_of_stand_in(&objects[scaled], &objects[*place])),
            );
        }

        // A workload's steps depend on each other, so one error holds all of them back.
        let fault = members.iter().find_map(|place| Some((*place, texts.new_fault(*place)?)));
        if let Some((place, fault)) = fault.filter(|_| !steps.is_empty() || !retired.is_empty()) {
            self.omit(label(&objects[place]), fault);
            let others = steps.iter().map(|step| step.target.label());
            for subject in others.chain(retired.iter().map(|place| label(&objects[*place]))) {
                if subject != label(&objects[place]) {
                    self.omit(subject, words::needs_withheld());
                }
            }
            return;
        }
        let will_run = |place: &usize| {
            let is_created = |step: &Step| {
                matches!(step.action, Action::Create(_)) && step.target.kind == objects[*place].kind()
            };
            texts.deployed(*place).is_some()
                || is_cluster_made(&objects[*place], texts.current.inventory())
                || steps.iter().any(is_created)
        };
        let is_replaced = scalers.iter().all(will_run);
        let mut deletions = Vec::new();
        for object in retired.iter().map(|place| &objects[*place]) {
            match self
                .target(object, namespace)
                .and_then(|target| is_replaced.then_some(target).ok_or_else(words::kept_running))
            {
                Ok(target) => deletions.push(Step { target, action: Action::Delete, changes: Vec::new() }),
                Err(reason) => self.omit(label(object), reason),
            }
            let may_be_at_zero = object.kind() == KEDA_KIND
                && (object.text_at("spec.minReplicaCount").is_none_or(|least| least == "0")
                    || object.at("spec.idleReplicaCount").is_some());
            if may_be_at_zero && is_replaced && scalers.iter().any(|place| objects[*place].kind() == HPA_KIND)
            {
                self.patch.cautions.push(words::may_be_at_zero(&workload.name));
            }
        }
        self.patch.steps.extend(in_order(steps, deletions, replicas));
    }

    /// The count that the run starts with, where only the Scenario has it.
    fn unwritten_count(&self, workload: &Workload) -> Option<i64> {
        let objects = self.texts.objects();
        let chosen = self.texts.current.manifests().filter(|manifests| manifests.workload() == workload);
        let scenario = workload
            .scenarios
            .first()
            .map(|place| &objects[*place])
            .or(chosen.map(|chosen| &chosen.scenario))?;
        let simulated = scenario.at("spec.initialReplicas").filter(|_| !scenario.supplied)?.to_value();
        let written =
            workload.rollout.or(workload.template).and_then(|place| objects[place].at("spec.replicas"));
        simulated.as_i64().filter(|_| written.is_none_or(|written| written.to_value() != simulated))
    }

    /// A fixed count is the one value of a made-up workload that is real. The autoscaler names its owner.
    fn count_of_stand_in(&self, stand_in: &Object, autoscaler: &Object) -> Option<Step> {
        let count = stand_in.at("spec.replicas").filter(|_| stand_in.is_made_up())?.to_value();
        let reference = Reference {
            api_version: autoscaler.text_at("spec.scaleTargetRef.apiVersion"),
            kind: autoscaler.text_at("spec.scaleTargetRef.kind").unwrap_or("Deployment"),
            namespace: autoscaler.namespace(),
            name: autoscaler.text_at("spec.scaleTargetRef.name")?,
            is_name_guessed: autoscaler.holds_made_up(&Path::default().keys("spec.scaleTargetRef")),
        };
        Some(Step {
            target: Target::new(&reference, self.texts.release).ok()?,
            action: Action::Patch(PatchType::Merge, json!({"spec": {"replicas": count}})),
            changes: vec![FieldChange { path: "spec.replicas".to_owned(), before: None, after: Some(count) }],
        })
    }

    /// What belongs to no workload.
    fn other(&mut self, place: usize) {
        let (texts, object) = (self.texts, &self.texts.objects()[place]);
        if self.seen.contains(&place) {
            return;
        }
        if object.kind() == SCENARIO_KIND {
            let omissions = scenario::not_carried(texts.earlier(place), object);
            omissions.into_iter().for_each(|(subject, reason)| self.omit(subject, reason));
        } else if object.is_of_lab() {
            if texts.earlier(place).is_some_and(|earlier| !earlier.node.has_same_value(&object.node)) {
                self.omit(label(object), hpalab_messages::system::not_exported());
            }
        } else if object.is_switched_off() {
            if texts.deployed(place).is_some() {
                self.omit(label(object), words::kept_running());
            }
        } else {
            let steps = self.object(place, None, Replicas::Text);
            match texts.new_fault(place).filter(|_| !steps.is_empty()) {
                Some(fault) => self.omit(label(object), fault),
                None => self.patch.steps.extend(steps),
            }
        }
    }

    fn object(&mut self, place: usize, namespace: Option<&str>, replicas: Replicas) -> Vec<Step> {
        let steps =
            if self.seen.insert(place) { self.steps(place, namespace, replicas) } else { Ok(Vec::new()) };
        steps.map_err(|reason| self.omit(label(&self.texts.objects()[place]), reason)).unwrap_or_default()
    }

    fn steps(
        &mut self,
        place: usize,
        namespace: Option<&str>,
        replicas: Replicas,
    ) -> Result<Vec<Step>, Message> {
        let (texts, object) = (self.texts, &self.texts.objects()[place]);
        let is_untouched =
            texts.earlier(place).is_some_and(|earlier| earlier.node.has_same_value(&object.node));
        if is_untouched && replicas != Replicas::TextFromNowOn {
            return Ok(Vec::new());
        }
        let Some(earlier) = texts.deployed(place) else { return Ok(vec![self.creation(place, namespace)?]) };
        if !is_patched(object.kind()) {
            return if bare(earlier) == bare(object) { Ok(Vec::new()) } else { Err(words::other_kind()) };
        }
        // What one form hides would look like something that was removed.
        let hides_more =
            |source: &&str| *source != redact::SOURCE && earlier.annotation(SOURCE) != Some(source);
        if let Some(source) = object.annotation(SOURCE).filter(hides_more) {
            return Err(words::forms_differ(source));
        }
        let target = self.target(object, namespace);
        let is_strategic = target.as_ref().is_ok_and(|target| target.api_version == "apps/v1");
        let changes = Changes::of(texts, place, earlier, replicas, is_strategic);
        if changes.is_empty() {
            // A wrong value may be read as its default, and so look like no change.
            return texts.new_fault(place).map_or(Ok(Vec::new()), Err);
        }
        if is_cluster_made(object, texts.current.inventory()) {
            return Err(words::cluster_made());
        }
        let (target, Changes { bodies, mut carried, withheld }) = (target?, changes);
        withheld
            .into_iter()
            .for_each(|(path, reason)| self.omit(format!("{} {path}", label(object)), reason));
        let step = |(kind, body)| Step {
            target: target.clone(),
            action: Action::Patch(kind, body),
            changes: std::mem::take(&mut carried),
        };
        Ok(bodies.into_iter().map(step).collect())
    }

    fn creation(&self, place: usize, namespace: Option<&str>) -> Result<Step, Message> {
        let (texts, object) = (self.texts, &self.texts.objects()[place]);
        if let Some(objection) = objection(texts, place) {
            return Err(objection);
        }
        let target = self.target(object, namespace)?;
        // An autoscaler named it in the first paste, so the cluster has it already.
        let was_named = |workload: &Workload| {
            (&*workload.kind, &*workload.name) == (object.kind(), object.name())
                && object.may_be_in(workload.namespace.as_deref())
        };
        let replaces_stand_in = texts.earlier(place).is_some_and(Object::is_made_up);
        let is_new_to_text = texts.earlier(place).is_none();
        if replaces_stand_in
            || (is_new_to_text
                && (is_live(object) || texts.original.inventory().workloads().iter().any(was_named)))
        {
            return Err(words::nothing_to_compare());
        }
        Ok(Step { target, action: Action::Create(bare(object)), changes: Vec::new() })
    }

    fn finish(self) -> Patch {
        let Self { texts, mut patch, .. } = self;
        let targets = patch.steps.iter().map(|step| &step.target);
        let variables =
            targets.clone().filter_map(|target| Some(words::set_variable(target.variable()?, &target.kind)));
        let namespace = targets.clone().any(|target| target.namespace.is_none()).then(words::no_namespace);
        for caution in variables.chain(namespace).chain(texts.scenario_caution()) {
            if !patch.cautions.contains(&caution) {
                patch.cautions.push(caution);
            }
        }
        patch
    }
}

/// An autoscaler goes only once its successor is there, so that a failure leaves one running. A fixed
/// count comes after it, since it would be undone; and so does a ScaledObject, which KEDA refuses beside an
/// HPA. That is checked first.
fn in_order(steps: Vec<Step>, deletions: Vec<Step>, replicas: Replicas) -> Vec<Step> {
    let must_wait = |step: &Step| match step.action {
        _ if deletions.is_empty() => false,
        Action::Create(_) => step.target.kind == KEDA_KIND,
        _ => replicas == Replicas::TextFromNowOn,
    };
    let (later, first): (Vec<Step>, Vec<Step>) = steps.into_iter().partition(must_wait);
    let checks = later.iter().filter_map(|step| match &step.action {
        Action::Create(manifest) => Some(Step { action: Action::Check(manifest.clone()), ..step.clone() }),
        _ => None,
    });
    [checks.collect(), first, deletions, later].concat()
}
