//! Whether an object may reach a cluster whole, and which of its fields never do.

use hpalab_edit::convert::made_up_paths;
use hpalab_input::origin::{self, STAND_IN};
use hpalab_input::scalers::{CRON_HPA_KIND, KEDA_KIND, is_made_by};
use hpalab_input::{HPA_KIND, Inventory, Object};
use hpalab_messages::{Message, export as words};
use hpalab_yaml::{Node, Path};
use serde_json::Value;

use super::texts::Texts;
use crate::redact;

pub(super) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const SERVER_METADATA: &str = "creationTimestamp deletionGracePeriodSeconds deletionTimestamp generation \
    managedFields resourceVersion selfLink uid";
const SERVER_ANNOTATIONS: [&str; 4] = [
    LAST_APPLIED,
    "deployment.kubernetes.io/revision",
    "autoscaling.alpha.kubernetes.io/conditions",
    "autoscaling.alpha.kubernetes.io/current-metrics",
];
const LIVE_KINDS: &str = "Pod PodMetrics NodeMetrics Scale MetricValueList ExternalMetricValueList Node Event \
    ControllerRevision Lease";
/// A person can write these too, though a live one is rarely theirs.
const MOSTLY_LIVE_KINDS: [&str; 3] = ["ReplicaSet", "Endpoints", "EndpointSlice"];
/// Of the made-up fields that a reason names.
const MOST_NAMED: usize = 3;

pub(super) fn is_server_metadata(key: &str) -> bool {
    SERVER_METADATA.split_whitespace().any(|known| known == key)
}

/// The server's annotations, and the lab's.
pub(super) fn is_bookkeeping(annotation: &str) -> bool {
    annotation.starts_with(origin::ANNOTATION_PREFIX) || SERVER_ANNOTATIONS.contains(&annotation)
}

/// It was read from a cluster.
pub(super) fn is_live(object: &Object) -> bool {
    let keys = ["metadata.uid", "metadata.resourceVersion", "metadata.creationTimestamp", "status.replicas"];
    keys.iter().any(|keys| object.at(keys).is_some())
}

pub(super) fn is_cluster_made(object: &Object, inventory: &Inventory) -> bool {
    let mut owners = object.at("metadata.ownerReferences").map_or(&[][..], Node::items).iter();
    let is_controller = |owner: &Node| owner.get("controller").is_some_and(|flag| flag.to_value() == true);
    let is_generated = || {
        let is_owner = |owner: &Object| {
            owner.kind() == KEDA_KIND && owner.may_be_in(object.namespace()) && is_made_by(object, owner)
        };
        inventory.of_kind(KEDA_KIND).any(is_owner)
    };
    owners.any(is_controller)
        || match (object.kind(), object.name()) {
            (HPA_KIND, name) => name.starts_with("keda-hpa-") || is_generated(),
            ("ConfigMap", "kube-root-ca.crt") => true,
            ("Service", "kubernetes") => object.namespace() == Some("default"),
            (kind, _) if MOSTLY_LIVE_KINDS.contains(&kind) => is_live(object),
            (kind, _) => LIVE_KINDS.split_whitespace().any(|live| live == kind),
        }
}

/// Why the object cannot be given whole, with the remedy.
pub(super) fn objection(texts: &Texts, place: usize) -> Option<Message> {
    let object = &texts.objects()[place];
    let (made_up, source) = (made_up_paths(object), texts.source(place));
    let triggers =
        object.at("spec.triggers").filter(|_| object.kind() == KEDA_KIND).map_or(&[][..], Node::items);
    Some(match source {
        _ if is_cluster_made(object, texts.current.inventory()) => words::cluster_made(),
        _ if object.is_switched_off() => words::switched_off(),
        _ if object.is_made_up() => words::stand_in(),
        Some(STAND_IN) => words::stand_in(),
        Some(redact::SOURCE) => words::redacted(),
        Some(source) => words::partial(source),
        None if triggers.iter().any(|trigger| lacks_source(&trigger.to_value())) => {
            words::trigger_without_source()
        }
        None if object.kind() == CRON_HPA_KIND && made_up.iter().any(is_schedule) => words::dated_jobs(),
        None if !made_up.is_empty() => made_up_reason(made_up.iter()),
        None => return texts.fault(place),
    })
}

fn is_schedule(path: &Path) -> bool {
    path.0.starts_with(&Path::default().keys("spec.jobs").0)
}

pub(super) fn made_up_reason<'a>(paths: impl Iterator<Item = &'a Path>) -> Message {
    let mut names: Vec<String> = paths.take(MOST_NAMED + 1).map(Path::to_string).collect();
    if let Some(excess) = names.get_mut(MOST_NAMED) {
        *excess = "…".to_owned();
    }
    words::made_up(names.join("`, `"))
}

/// The lab runs a trigger that says nothing of where its metric comes from, and KEDA cannot.
pub(super) fn lacks_source(trigger: &Value) -> bool {
    let mut keys = trigger["metadata"].as_object().into_iter().flat_map(|metadata| metadata.keys());
    !matches!(trigger["type"].as_str(), Some("cpu" | "memory" | "cron"))
        && trigger.get("authenticationRef").is_none()
        && !keys.any(|key| redact::is_private_trigger_key(key))
}

/// Without what the server and the lab wrote.
pub fn bare(object: &Object) -> Value {
    let mut value = object.node.to_value();
    if let Some(fields) = value.as_object_mut() {
        fields.shift_remove("status");
    }
    if let Some(Value::Object(metadata)) = value.get_mut("metadata") {
        if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
            annotations.retain(|name, _| !is_bookkeeping(name));
        }
        metadata.retain(|key, value| {
            !is_server_metadata(key) && value.as_object().is_none_or(|map| !map.is_empty())
        });
    }
    value
}
