//! One workload's objects as a small document of their own. An edit parses the whole text again, so fixes
//! are tried on this: the text may be a whole cluster, or several files.

use hpalab_input::{Document, Object, Options, SCENARIO_KIND, SeveralHpas};
use hpalab_model::sorting::Sorting;
use hpalab_yaml::{Kind, Node};
use serde_json::Value;

use crate::subject::Subject;

/// Of other workloads' objects, of each sort.
const MOST_OTHERS: usize = 200;
/// These hold for a whole namespace.
const OF_NAMESPACE: [&str; 2] = ["LimitRange", "ResourceQuota"];

pub(crate) fn excerpt(subject: &Subject<'_>) -> Document {
    let (manifests, related) = (subject.manifests, related_objects(subject));
    if manifests.setup.system.is_some() {
        return document_of(subject, manifests.inventory.objects().iter().collect());
    }
    let narrow = document_of(subject, related.clone());
    if narrow.manifests().is_some_and(|own| own.setup == manifests.setup) {
        return narrow;
    }
    // The setup rests on its neighbours too, as with a quota that they share.
    let namespace = manifests.workload().namespace.as_deref();
    let neighbours = manifests.inventory.objects().iter();
    let neighbours =
        neighbours.filter(|object| object.may_be_in(namespace) && object.kind() != SCENARIO_KIND);
    document_of(subject, related.into_iter().chain(neighbours.take(MOST_OTHERS)).collect())
}

fn document_of(subject: &Subject<'_>, mut objects: Vec<&Object>) -> Document {
    let manifests = subject.manifests;
    objects.retain(|object| !object.supplied);
    objects.shared_sort_by_key(|object| (object.file, object.node.span.start, object.place.to_string()));
    objects.dedup_by(|one, other| (one.file, &one.place) == (other.file, &other.place));

    let mut text = String::new();
    for object in objects {
        text.push_str("---\n");
        write(&object.node, &mut text);
        text.push('\n');
    }
    let options = Options {
        kubernetes: Some(manifests.setup.scenario.cluster.release.version),
        workload: Some(manifests.workload().id.clone()),
        hpa: subject.hpa.map(|hpa| hpa.object.choice_name()),
        situation: Some(manifests.setup.scenario.name.clone()),
        several_hpas: SeveralHpas::UseFirst,
    };
    Document::from_text(text, &options)
}

/// What the workload's findings can rest on, and nearly always its setup.
fn related_objects<'a>(subject: &Subject<'a>) -> Vec<&'a Object> {
    let (manifests, workload) = (subject.manifests, subject.manifests.workload());
    let (inventory, all) = (&manifests.inventory, manifests.inventory.objects());
    let own = [&workload.autoscalers[..], &workload.cron_hpas, &workload.switched_off].concat();
    let own = own.into_iter().chain(workload.rollout).chain(manifests.jobs.iter().map(|job| job.object));
    let read = [Some(&manifests.deployment), manifests.canary.as_ref(), manifests.budget.as_ref()];

    // An autoscaler without its workload may be meant for one that nothing scales.
    let unscaled = inventory.workloads().iter().rev().take_while(|other| other.autoscalers.is_empty());
    let unscaled = unscaled.take(if workload.template.is_none() { MOST_OTHERS } else { 0 });
    let unscaled = unscaled.flat_map(|other| other.template.into_iter().chain(other.rollout));
    let vertical = manifests.vpa().into_iter().chain(inventory.node_pools()).map(|place| &all[place]);
    let others = (inventory.named(&workload.name).chain(vertical))
        .chain(OF_NAMESPACE.into_iter().flat_map(|kind| inventory.of_kind(kind)))
        .filter(|object| object.may_be_in(workload.namespace.as_deref()) && object.kind() != SCENARIO_KIND)
        .take(MOST_OTHERS)
        .chain(subject.other_selected_objects().take(1));

    let placed = own.chain(unscaled).map(|place| &all[place]);
    placed
        .chain(read.into_iter().flatten())
        .chain([&manifests.scenario])
        .chain(manifests.situation_objects())
        .chain(others)
        .collect()
}

/// In flow style. A scalar keeps its own text, since `1.30` is a version and not the number 1.3.
fn write(node: &Node, text: &mut String) {
    match &node.kind {
        Kind::Null => text.push_str("null"),
        Kind::Bool(_, written) | Kind::Number(_, written) => text.push_str(written),
        Kind::Text(written) => text.push_str(&Value::from(&**written).to_string()),
        Kind::List(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                write(item, text);
            }
            text.push(']');
        }
        Kind::Map(entries) => {
            text.push('{');
            // The API server's own bookkeeping is most of a live object, and nothing reads it.
            for (index, entry) in entries.iter().filter(|entry| entry.name() != "managedFields").enumerate() {
                text.push_str(if index > 0 { ", " } else { "" });
                write(&entry.key, text);
                text.push_str(": ");
                write(&entry.value, text);
            }
            text.push('}');
        }
    }
}
