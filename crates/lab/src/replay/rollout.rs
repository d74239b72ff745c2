//! Cases of the rollouts recordings. Pods start unready, and deleted pods go at once.

use std::collections::BTreeMap;

use hpalab_controllers::deployment::{Controller, ReplicaSetStatus};
use hpalab_input::Field;
use hpalab_input::kube::read_strategy;
use serde_json::{Value, json};

pub(super) fn steps(case: &Field<'_>) -> Vec<Value> {
    let deployment = case.get("deployment");
    let replicas = deployment.get("replicas").int_in(0..=hpalab_sim::MAX_PODS).unwrap_or(1);
    let mut controller = Controller::new(replicas, read_strategy(&deployment.get("strategy")));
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
            *ready = (*ready).clamp(0, set.replicas);
            ReplicaSetStatus { available: *ready, pods: set.replicas }
        });
        let mut sets = controller.sets().to_vec();
        sets.sort_by_key(|set| set.revision);
        let sets = sets.iter().map(
            |set| json!({"revision": set.revision, "replicas": set.replicas, "ready": set.status.available}),
        );
        answers.push(json!({"replicaSets": sets.collect::<Value>()}));
    }
    answers
}
