//! The text that suspects are taken out of: one workload's objects, with the lab's stand-ins written in.
//!
//! Every experiment is a text that is read afresh, so whatever the reader derives from a value follows it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hpalab_edit::convert;
use hpalab_input::{Document, HPA_KIND, Manifests, Object, Options, SCENARIO_KIND, SeveralHpas};
use hpalab_model::sorting::Sorting;
use hpalab_yaml::{Change, Path, Step, emit, slot};
use serde_json::Value;

pub struct Text {
    /// A list of the documents.
    objects: Value,
    options: Options,
}

impl Text {
    /// Only what is known to bear on the workload, which keeps a large paste quick.
    pub fn of_workload(manifests: &Manifests) -> Self {
        let (workload, all) = (manifests.workload(), manifests.inventory.objects());
        let scalers = workload.autoscalers.iter().chain(&workload.cron_hpas).chain(&workload.rollout);
        let mut others: Vec<&Object> = scalers.map(|place| &all[*place]).collect();
        others.extend([manifests.quota_objects(), manifests.limit_range_objects()].concat());
        others.extend(
            manifests.vpa().into_iter().chain(manifests.inventory.node_pools()).map(|place| &all[place]),
        );
        Self::of(manifests, others.into_iter())
    }

    pub fn of_everything(manifests: &Manifests) -> Self {
        Self::of(manifests, manifests.inventory.objects().iter())
    }

    /// In a System, the other workloads get the same treatment, and each keeps only the situation that it is in.
    fn of<'a>(manifests: &Manifests, others: impl Iterator<Item = &'a Object>) -> Self {
        let (members, is_in_system) = (manifests.members(), manifests.setup.system.is_some());
        let members = if is_in_system { &members[..] } else { std::slice::from_ref(manifests) };
        let (mut objects, mut taken) = (Vec::new(), BTreeSet::new());
        let place = |object: &Object| (object.file, object.place.to_string());
        for member in members {
            let autoscaler = member.hpa.as_ref().map(|(object, _)| object);
            for object in
                [autoscaler, Some(&member.deployment), member.budget.as_ref(), Some(&member.scenario)]
                    .into_iter()
                    .flatten()
            {
                if object.supplied || taken.insert(place(object)) {
                    objects.push(match object.kind() {
                        HPA_KIND => in_latest_version(object, member),
                        SCENARIO_KIND => without_lesson(member),
                        _ => object.node.to_value(),
                    });
                }
            }
        }
        for other in others
            .filter(|other| !(taken.contains(&place(other)) || is_in_system && other.kind() == SCENARIO_KIND))
        {
            let mut value = other.node.to_value();
            if let Some(duration) = (Some(other) == manifests.inventory.system())
                .then(|| slot(&mut value, &Path::default().keys("spec.duration").0))
                .flatten()
            {
                *duration = manifests.setup.scenario.duration.to_string().into();
            }
            objects.push(value);
        }
        let options = Options {
            workload: Some(manifests.workload().id.clone()),
            hpa: manifests
                .hpa
                .as_ref()
                .map(|(object, _)| object.name().to_owned())
                .filter(|name| !name.is_empty()),
            situation: Some(manifests.setup.scenario.name.clone()),
            several_hpas: SeveralHpas::UseFirst,
            kubernetes: None,
        };
        Self { objects: objects.into(), options }
    }

    /// Paths begin with the index of a document, and are all of the unchanged text.
    pub fn edited<'a>(&self, changes: impl Iterator<Item = &'a Change>) -> String {
        let (mut objects, mut removed) = (self.objects.clone(), Vec::new());
        for change in changes {
            match change {
                Change::Set(path, value) | Change::Insert(path, value) => {
                    slot(&mut objects, &path.0).into_iter().for_each(|place| *place = value.clone());
                }
                Change::Remove(path) if !removed.contains(&path) => removed.push(path),
                Change::Remove(_) => {}
            }
        }
        // The deepest and the last go first, so that no removal moves the place of another.
        removed.shared_sort_by_key(|path| {
            Reverse((path.0.len(), if let Some(Step::Index(index)) = path.0.last() { *index } else { 0 }))
        });
        removed.into_iter().for_each(|path| _ = remove(&mut objects, path));
        objects.as_array().into_iter().flatten().map(emit::document).collect::<Vec<_>>().join("---\n")
    }

    pub fn read(&self, text: &str) -> Document {
        Document::from_text(text, &self.options)
    }
}

/// `behavior` and most metrics have no field in the older versions.
fn in_latest_version(hpa: &Object, manifests: &Manifests) -> Value {
    let converted = convert::objects(manifests).into_iter().find(|object| object["kind"] == HPA_KIND);
    let mut converted = converted.unwrap_or_else(|| hpa.node.to_value());
    // The count of running pods is read from it.
    if let Some(count) = hpa.at("status.currentReplicas") {
        converted["status"] = serde_json::json!({"currentReplicas": count.to_value()});
    }
    converted
}

/// The version is written in, since an option may have chosen it.
fn without_lesson(manifests: &Manifests) -> Value {
    let (mut scenario, spec) = (manifests.scenario.node.to_value(), Path::default().key("spec"));
    remove(&mut scenario, &spec.key("lesson"));
    if let Some(version) = slot(&mut scenario, &spec.keys("cluster.kubernetes").0) {
        *version = manifests.setup.scenario.cluster.release.version.to_string().into();
    }
    scenario
}

fn remove(root: &mut Value, path: &Path) -> Option<Value> {
    let (last, parents) = path.0.split_last()?;
    let parent = parents.iter().try_fold(root, |value, step| match step {
        Step::Key(key) => value.get_mut(key.as_ref()),
        Step::Index(index) => value.get_mut(index),
    })?;
    match (parent, last) {
        (Value::Object(map), Step::Key(key)) => map.shift_remove(key.as_ref()),
        (Value::Array(items), Step::Index(index)) => (*index < items.len()).then(|| items.remove(*index)),
        _ => None,
    }
}
