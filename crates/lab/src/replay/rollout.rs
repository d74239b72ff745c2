//! Cases of the recordings of Deployments and StatefulSets. Pods start unready, and deleted pods go at once.

use std::collections::BTreeMap;

use hpalab_controllers::deployment::{Controller, ReplicaSetStatus};
use hpalab_input::Field;
use hpalab_input::kube::{read_stateful_set, read_strategy};
use hpalab_input::scenario::read_cluster;
use hpalab_model::sorting::Sorting;
use serde_json::{Value, json};

pub(super) fn steps(case: &Field<'_>) -> Vec<Value> {
    let (is_stateful, mut spec) = (case.get("statefulSet").exists(), case.get("deployment"));
    if is_stateful {
        spec = case.get("statefulSet");
        spec.release = read_cluster(case, None).release;
    }
    let replicas = spec.get("replicas").int_in(0..=hpalab_sim::MAX_PODS).unwrap_or(1);
    let (strategy, stateful) = is_stateful.then(|| read_stateful_set(&spec)).unzip();
    let mut controller =
        Controller::new(replicas, strategy.unwrap_or_else(|| read_strategy(&spec.get("strategy"))));
    stateful.into_iter().for_each(|stateful| controller.keep_ordinals(stateful));
    let mut ready = BTreeMap::from([(1, replicas)]);
    let mut answers = Vec::new();
    for step in case.get("steps").items() {
        let revision = |action| step.get(action).int_from(1).map(|revision| revision as u32);
        controller.revision = revision("rollout").unwrap_or(controller.revision);
        controller.replicas =
            step.get("scale").int_in(0..=hpalab_sim::MAX_PODS).unwrap_or(controller.replicas);
        for (action, change) in [("ready", 1), ("unready", -1)] {
            if let Some(revision) = revision(action) {
                *ready.entry(revision).or_default() += change;
            }
        }
        if case.has_errors() {
            break;
        }
        controller.settle(|set| {
            // Unready pods are deleted first.
            let ready = ready.entry(set.revision).or_default();
            *ready = (*ready - set.available_to_delete).clamp(0, set.replicas);
            ReplicaSetStatus { available: *ready, pods: set.replicas }
        });
        let mut sets = controller.sets().to_vec();
        sets.retain(|set| !is_stateful || set.replicas > 0);
        sets.shared_sort_by_key(|set| set.revision);
        let sets = sets.iter().map(
            |set| json!({"revision": set.revision, "replicas": set.replicas, "ready": set.status.available}),
        );
        answers.push(json!({if is_stateful { "pods" } else { "replicaSets" }: sets.collect::<Value>()}));
    }
    answers
}
