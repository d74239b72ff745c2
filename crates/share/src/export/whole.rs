//! Whole manifests for `kubectl apply`: the text itself, without what must not reach a cluster.

use hpalab_input::kube::read_hpa;
use hpalab_input::scalers::KEDA_KIND;
use hpalab_input::{Document, Object, Sink, Workload};
use hpalab_messages::{Message, export as words};
use hpalab_yaml::{Entry, Kind, Node, Path, Tree, emit};
use serde_json::Value;

use super::fitness::{LAST_APPLIED, is_bookkeeping, is_cluster_made, is_live, is_server_metadata, objection};
use super::omission::{self, Omission};
use super::texts::{Texts, label};
use crate::prune;

/// KEDA's default for `maxReplicaCount`.
const KEDA_MAX_REPLICAS: i64 = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Whole {
    /// `None` where no object is fit to apply.
    pub text: Option<String>,
    /// The objects that are not in it. Scenarios are not listed.
    pub left_out: Vec<Omission>,
    pub cautions: Vec<Message>,
}

/// Refuses a text that does not parse.
pub fn whole(original: &Document, current: &Document) -> Result<Whole, Message> {
    let texts = Texts::new(original, current)?;
    let tree = texts.current.tree().ok_or_else(words::cannot_rewrite)?;
    let (mut whole, mut is_kept) = (Whole::default(), Vec::new());
    let (mut values, mut removals) = (Vec::new(), Vec::new());
    for (place, object) in texts.objects().iter().enumerate() {
        let objection = (!object.is_of_lab()).then(|| objection(&texts, place));
        is_kept.push(objection == Some(None));
        match objection {
            Some(None) => {
                removals.extend(server_fields(object).iter().map(|path| object.place.join(&path.0)))
            }
            _ => removals.push(object.place.clone()),
        }
        if let Some(reason) = objection.flatten() {
            omission::add(&mut whole.left_out, label(object), reason);
        }
    }
    if !is_kept.contains(&true) {
        return Ok(whole);
    }
    for workload in texts.current.inventory().workloads() {
        let Some(place) = workload.rollout.or(workload.template).filter(|place| is_kept[*place]) else {
            continue;
        };
        let (object, count) = (&texts.objects()[place], texts.objects()[place].place.keys("spec.replicas"));
        match replicas(&texts, workload, place) {
            Count::AsWritten => {}
            Count::Dropped => removals.push(count),
            Count::Kept(replicas) => {
                values.push((count, replicas.into()));
                whole.cautions.push(words::replicas_kept(label(object), replicas));
            }
            Count::RemovedByHand => whole.cautions.push(words::replicas_dropped(label(object))),
        }
    }
    // That of a List has nothing but its `resourceVersion`.
    let lists = tree.root().items().iter().enumerate().filter(|(_, node)| is_list(node));
    removals.extend(lists.map(|(index, _)| Path::default().index(index).key("metadata")));
    let tree = tree.with_values(&values).and_then(|tree| prune::remove(&tree, removals));
    whole.text = Some(for_kubectl(&tree.map_err(|_| words::cannot_rewrite())?));
    whole.cautions.extend(texts.scenario_caution());
    Ok(whole)
}

fn is_list(node: &Node) -> bool {
    node.get("kind").and_then(Node::scalar_text).is_some_and(|kind| kind.ends_with("List"))
        && node.get("items").is_some()
}

fn last_applied(object: &Object) -> Value {
    object.annotation(LAST_APPLIED).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

fn server_fields(object: &Object) -> Vec<Path> {
    let root = Path::default();
    let names = |keys: &'static str, is_the_servers: fn(&str) -> bool| {
        let names = object.at(keys).map_or(&[][..], Node::entries).iter().map(Entry::name);
        names
            .filter(move |name| is_the_servers(name))
            .map(move |name| Path::default().keys(keys).key(name.to_owned()))
    };
    let mut paths = vec![root.key("status")];
    paths.extend(names("metadata", is_server_metadata).chain(names("metadata.annotations", is_bookkeeping)));
    let has_allocated_address = object.kind() == "Service"
        && is_live(object)
        && object.text_at("spec.clusterIP") != Some("None")
        && last_applied(object)["spec"].get("clusterIP").is_none();
    if has_allocated_address {
        paths.extend(["spec.clusterIP", "spec.clusterIPs"].map(|keys| root.keys(keys)));
    }
    paths
}

enum Count {
    AsWritten,
    Dropped,
    Kept(i64),
    RemovedByHand,
}

/// A live count is the autoscaler's, and applying it would undo its work. But `kubectl apply` takes a field
/// that has gone since the last time as a wish for the default, which is 1.
fn replicas(texts: &Texts, workload: &Workload, place: usize) -> Count {
    let count = |object: &Object| object.at("spec.replicas")?.to_value().as_i64();
    let object = &texts.objects()[place];
    let (now, earlier) = (count(object), texts.deployed(place).and_then(count));
    let is_autoscaled = !workload.autoscalers.is_empty() || !workload.cron_hpas.is_empty();
    let applied = last_applied(object)["spec"]["replicas"].as_i64();
    match applied {
        Some(applied) if is_autoscaled => {
            let [least, most] = bounds(texts, workload).unwrap_or([0, i64::MAX]);
            Count::Kept(now.or(earlier).unwrap_or(applied).min(most).max(least))
        }
        None if is_autoscaled && is_live(object) => Count::Dropped,
        _ if now.is_none() && earlier.is_some() => Count::RemovedByHand,
        _ => Count::AsWritten,
    }
}

fn bounds(texts: &Texts, workload: &Workload) -> Option<[i64; 2]> {
    let mut autoscalers = workload.autoscalers.iter().map(|place| &texts.objects()[*place]);
    let autoscaler = autoscalers.find(|object| !is_cluster_made(object, texts.current.inventory()))?;
    if autoscaler.kind() == KEDA_KIND {
        let bound = |keys| autoscaler.at(keys)?.to_value().as_i64();
        return Some([
            bound("spec.minReplicaCount").unwrap_or(0),
            bound("spec.maxReplicaCount").unwrap_or(KEDA_MAX_REPLICAS),
        ]);
    }
    let spec = read_hpa(&autoscaler.field(texts.release, &Sink::default())).hpa.spec;
    Some([spec.min_replicas.into(), spec.max_replicas.into()])
}

/// The lab reads two things that kubectl does not: a bare array of objects, and a web page's no-break
/// spaces as indentation.
fn for_kubectl(tree: &Tree) -> String {
    let documents = tree.root().items();
    if documents.iter().any(|document| matches!(document.kind, Kind::List(_))) {
        let objects = documents.iter().filter(|document| document.kind != Kind::Null).flat_map(|document| {
            if let Kind::List(items) = &document.kind { items } else { std::slice::from_ref(document) }
        });
        return objects.map(|object| emit::document(&object.to_value())).collect::<Vec<_>>().join("---\n");
    }
    let is_odd = |space: char| space.is_whitespace() && !space.is_ascii();
    let is_mangled = |line: &str| {
        let after_key = line.split_once(':').map_or("", |(_, rest)| rest);
        line.trim_start_matches([' ', '-']).starts_with(is_odd) || after_key.starts_with(is_odd)
    };
    match tree.text() {
        text if !text.lines().any(is_mangled) => text.to_string(),
        text if text.contains("\r\n") => tree.tidy_text().replace('\n', "\r\n"),
        _ => tree.tidy_text().to_owned(),
    }
}
