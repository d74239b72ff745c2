//! Kinds that play no part, and those that are misspelt.

use std::collections::{BTreeMap, BTreeSet};

use hpalab_messages::{karpenter, problem};
use hpalab_model::Release;

use super::Index;
use crate::field::nearest;
use crate::kube::placement::BUDGET_KIND;
use crate::object::WORKLOAD_KINDS;
use crate::scalers::{CRON_HPA_KIND, KEDA_KIND};
use crate::{
    HPA_KIND, NODE_POOL_KIND, NoteKind, Object, PRIORITY_CLASS_KIND, SCENARIO_KIND, SYSTEM_KIND, Sink,
    VPA_KIND,
};

/// A slip in one of these is an error, since the object would be left out unnoticed.
const READ: [&str; 7] =
    [HPA_KIND, "Deployment", SCENARIO_KIND, BUDGET_KIND, "List", KEDA_KIND, CRON_HPA_KIND];
const ALSO_READ: [&str; 8] = [
    VPA_KIND,
    "LimitRange",
    "ResourceQuota",
    "Pod",
    "PodMetrics",
    "Scale",
    "MetricValueList",
    "ExternalMetricValueList",
];

/// These mostly belong to a Deployment or a DeploymentConfig, so one is a workload only where an HPA names it.
const BARE_SET_KINDS: [&str; 2] = ["ReplicaSet", "ReplicationController"];

/// The places of the ReplicaSets and ReplicationControllers that are workloads.
pub(super) fn bare_sets(objects: &[Object]) -> BTreeSet<usize> {
    fn target(hpa: &Object) -> Option<(&str, &str)> {
        let kind = hpa.text_at("spec.scaleTargetRef.kind")?;
        let kind = BARE_SET_KINDS.into_iter().find(|known| known.eq_ignore_ascii_case(kind))?;
        Some((kind, hpa.text_at("spec.scaleTargetRef.name")?))
    }
    let targets: BTreeSet<_> =
        objects.iter().filter(|object| object.kind() == HPA_KIND).filter_map(target).collect();
    let is_named = |object: &Object| {
        targets.contains(&(object.kind(), object.name())) && object.at("spec.template").is_some()
    };
    (0..objects.len()).filter(|place| is_named(&objects[*place])).collect()
}

pub(super) fn check(index: &Index, sink: &Sink) {
    let (objects, mut meanings) = (index.objects(), BTreeMap::new());
    let has_karpenter = index.system_implies_karpenter()
        || objects.iter().any(|object| object.is_of_lab() && object.at("spec.nodes.karpenter").is_some());
    let is_read = |kind: &str| {
        kind != "List" && READ.contains(&kind) || ALSO_READ.contains(&kind) || WORKLOAD_KINDS.contains(&kind)
    };
    let sets = bare_sets(objects);
    for (_, object) in
        objects.iter().enumerate().filter(|(place, object)| !is_read(object.kind()) && !sets.contains(place))
    {
        if object.is_of_lab() || object.kind() == PRIORITY_CLASS_KIND && index.system().is_some() {
            continue;
        }
        // Whatever else the lab's own group holds is a slip.
        let is_lab_group = object.text_at("apiVersion").is_some_and(|version| version.starts_with("hpalab/"));
        let of_lab = || nearest(object.kind(), [SYSTEM_KIND].into_iter()).filter(|_| is_lab_group);
        match meanings.entry(object.kind()).or_insert_with(|| meant(object.kind())).or_else(of_lab) {
            None if object.is(NODE_POOL_KIND, "karpenter.sh/") => {
                if !has_karpenter {
                    sink.note(NoteKind::NotSimulated, karpenter::node_pool_unused())
                }
            }
            Some(meant) => {
                let fault = problem::unknown_kind(object.kind(), problem::did_you_mean(meant));
                object.field(Release::default(), sink).get("kind").error(fault);
            }
            None => sink.note(NoteKind::NotSimulated, problem::kind_ignored(object.kind())),
        }
    }
}

fn meant(kind: &str) -> Option<&'static str> {
    // As a Chinese keyboard may type it.
    let narrow =
        |c: char| char::from_u32(u32::from(c).wrapping_sub(0xfee0)).filter(char::is_ascii).unwrap_or(c);
    nearest(&kind.chars().map(narrow).collect::<String>(), READ.into_iter()).filter(|_| kind != "ScaledJob")
}
