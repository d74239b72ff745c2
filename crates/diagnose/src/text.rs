//! The text that suspects are taken out of: one workload's objects, with the lab's stand-ins written in.
//!
//! Every experiment is a text that is read afresh, so whatever the reader derives from a value follows it.

use std::cmp::Reverse;

use hpalab_edit::convert;
use hpalab_input::{Document, HPA_KIND, Manifests, Object, Options, SeveralHpas};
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
        Self::of(manifests, others.into_iter())
    }

    pub fn of_everything(manifests: &Manifests) -> Self {
        Self::of(manifests, manifests.inventory.objects().iter())
    }

    fn of<'a>(manifests: &'a Manifests, others: impl Iterator<Item = &'a Object>) -> Self {
        let autoscaler = manifests.hpa.as_ref().map(|(object, _)| object);
        let own =
            [autoscaler, Some(&manifests.deployment), manifests.budget.as_ref(), Some(&manifests.scenario)];
        let is_own = |other: &Object| {
            let mut written = own.iter().flatten().filter(|object| !object.supplied);
            written.any(|object| (object.file, &object.place) == (other.file, &other.place))
        };
        let value = |object: &Object| match object.kind() {
            HPA_KIND if Some(object) == autoscaler => in_latest_version(object, manifests),
            _ if *object == manifests.scenario => without_lesson(manifests),
            _ => object.node.to_value(),
        };
        let others = others.filter(|other| !is_own(other)).map(|other| other.node.to_value());
        let options = Options {
            workload: Some(manifests.workload().id.clone()),
            hpa: autoscaler.map(|object| object.name().to_owned()).filter(|name| !name.is_empty()),
            situation: Some(manifests.setup.scenario.name.clone()),
            several_hpas: SeveralHpas::UseFirst,
            kubernetes: None,
        };
        Self { objects: own.into_iter().flatten().map(value).chain(others).collect(), options }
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
        removed.sort_by_key(|path| {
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
