//! What a StatefulSet and an Argo Rollout have in place of a Deployment's strategy.

use hpalab_messages::paste as words;
use hpalab_model::Feature;
use hpalab_model::deployment::CountOrPercent::{self, Count, Percent};
use hpalab_model::deployment::Stateful;
use hpalab_model::deployment::Strategy;

use super::deployment::read_pace;
use crate::{Field, NoteKind};

const STATEFUL_SET_FIELDS: &str = "replicas selector template updateStrategy minReadySeconds revisionHistoryLimit \
    serviceName podManagementPolicy volumeClaimTemplates persistentVolumeClaimRetentionPolicy ordinals";

pub fn read_stateful_set(spec: &Field<'_>) -> (Strategy, Stateful) {
    let strategy = spec.object(STATEFUL_SET_FIELDS).get("updateStrategy");
    let rolling = strategy.object("type rollingUpdate").get("rollingUpdate");
    spec.sink.note(NoteKind::Assumed, words::stateful_set_approximated());
    let partition = rolling.object("partition maxUnavailable").get("partition").int_from(0).unwrap_or(0);
    let is_held = strategy.get("type").one_of(&["RollingUpdate", "OnDelete"]) == Some(1);
    let stateful = Stateful {
        is_ordered: spec.get("podManagementPolicy").one_of(&["OrderedReady", "Parallel"]) != Some(1),
        partition: (!is_held).then_some(partition),
        honours_max_unavailable: spec.release.has(Feature::StatefulSetMaxUnavailable),
    };
    if is_held {
        spec.sink.note(NoteKind::NotSimulated, words::held_pods_keep_revision());
    }
    if rolling.get("maxUnavailable").exists() && !stateful.honours_max_unavailable {
        spec.sink.note(NoteKind::Understood, words::max_unavailable_dropped(spec.release.version));
    }
    (read_pace(&rolling, Count(0), Count(1)), stateful)
}

/// Argo's own fields change from release to release, so unknown ones pass.
pub(super) fn read_rollout_strategy(spec: &Field<'_>) -> Strategy {
    let strategy = spec.get("strategy");
    if strategy.get("blueGreen").exists() {
        spec.sink.note(NoteKind::Assumed, words::blue_green_approximated());
        return Strategy::RollingUpdate { max_surge: Percent(100), max_unavailable: Count(0) };
    }
    if !strategy.get("canary").exists() {
        spec.sink.note(NoteKind::Assumed, words::canary_approximated());
    }
    read_pace(&strategy.get("canary"), CountOrPercent::DEFAULT, CountOrPercent::DEFAULT)
}
