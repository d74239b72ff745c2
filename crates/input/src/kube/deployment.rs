//! The Deployment (`pkg/apis/apps/validation` upstream), as far as the lab reads it.

use hpalab_messages::{paste, problem};
use hpalab_model::Time;
use hpalab_model::deployment::{CountOrPercent, Deployment, Strategy};
use hpalab_model::hpa::{LabelSelector, ObjectReference};

use super::meta::{read_envelope, read_labels, read_selector};
use super::pod::read_pod_spec;
use super::workload::{read_rollout_strategy, read_stateful_set};
use crate::{Field, NoteKind, Severity};
use hpalab_yaml::{Kind, Node};

pub(super) const DEFAULT_PROGRESS_DEADLINE_SECONDS: i32 = 600;
const SPEC_FIELDS: &str =
    "replicas selector template strategy minReadySeconds revisionHistoryLimit paused progressDeadlineSeconds";

pub fn workload_api_version(kind: &str) -> &'static str {
    ObjectReference::scalable_kind(kind).map_or("apps/v1", |(api_version, _)| api_version)
}

/// Another kind of workload is read as the Deployment that comes nearest to it.
pub fn read_deployment(root: &Field<'_>) -> Deployment {
    let name = read_envelope(root);
    let kind = root.get("kind").node.and_then(Node::scalar_text);
    let served = workload_api_version(kind.unwrap_or_default());
    let api = root.get("apiVersion");
    match api.node.and_then(Node::scalar_text) {
        Some(written) if written == served || (kind, written) == (Some("DeploymentConfig"), "v1") => {}
        None => api.report(Severity::Forgivable, problem::missing_api_version(served)),
        _ => api.report(
            Severity::Forgivable,
            problem::api_version_not_served(api.written(), root.release.version, served),
        ),
    }

    let spec = root.get("spec");
    let (of_set, stateful) = (kind == Some("StatefulSet")).then(|| read_stateful_set(&spec)).unzip();
    let strategy = match kind {
        Some("StatefulSet") => of_set.unwrap_or_default(),
        Some("Rollout") => read_rollout_strategy(&spec),
        Some(kind @ ("CloneSet" | "DeploymentConfig" | "ReplicaSet" | "ReplicationController")) => {
            spec.sink.note(NoteKind::Assumed, paste::run_as_deployment(kind));
            Strategy::default()
        }
        _ => read_strategy(&spec.object(SPEC_FIELDS).get("strategy")),
    };
    let template = spec.get("template");
    let labels = template.object("metadata spec").get("metadata").get("labels");
    // Their selector is a plain map, and optional.
    if !matches!(kind, Some("DeploymentConfig" | "ReplicationController")) {
        check_selector(&spec.get("selector"), &labels);
    }
    spec.get("revisionHistoryLimit").int_from(0);

    let min_ready = spec.get("minReadySeconds").int_from(0).unwrap_or(0);
    let deadline_field = spec.get("progressDeadlineSeconds");
    let deadline = deadline_field.int_from(0).unwrap_or(DEFAULT_PROGRESS_DEADLINE_SECONDS);
    if deadline <= min_ready && kind != Some("StatefulSet") {
        deadline_field.error(problem::deadline_too_short(deadline, min_ready));
    }
    Deployment {
        name,
        stateful,
        replicas: spec.get("replicas").int_from(0),
        strategy,
        min_ready: Time::seconds(min_ready.into()),
        progress_deadline: Time::seconds(deadline.into()),
        paused: spec.get("paused").flag().unwrap_or(false),
        pod: read_pod_spec(&template.get("spec")),
        ..Deployment::default()
    }
}

/// The lab has no use for labels, so it goes on without them.
fn check_selector(field: &Field<'_>, labels: &Field<'_>) {
    let pod_labels = read_labels(labels);
    match read_selector(field).filter(|selector| *selector != LabelSelector::default()) {
        Some(selector) if selector.matches(&pod_labels) => {}
        Some(_) => labels.report(Severity::Forgivable, problem::selector_mismatch()),
        None => {
            field.report(Severity::Forgivable, problem::required("selector", "{matchLabels: {app: web}}"));
            if !field.exists() {
                labels.report(Severity::Forgivable, problem::selector_mismatch());
            }
        }
    }
}

pub fn read_strategy(field: &Field<'_>) -> Strategy {
    let rolling = field.object("type rollingUpdate").get("rollingUpdate");
    if field.get("type").one_of(&["RollingUpdate", "Recreate"]) == Some(1) {
        if rolling.exists() {
            rolling.error(problem::rolling_update_with_recreate());
        }
        return Strategy::Recreate;
    }
    read_pace(rolling.object("maxSurge maxUnavailable"), CountOrPercent::DEFAULT, CountOrPercent::DEFAULT)
}

/// A rolling update, from a map with `maxSurge` and `maxUnavailable` and the default of each.
pub(super) fn read_pace(rolling: &Field<'_>, surge: CountOrPercent, missing: CountOrPercent) -> Strategy {
    let unavailable = rolling.get("maxUnavailable");
    let (max_surge, max_unavailable) = (
        read_count_or_percent(&rolling.get("maxSurge")).unwrap_or(surge),
        read_count_or_percent(&unavailable).unwrap_or(missing),
    );
    if matches!(max_unavailable, CountOrPercent::Percent(101..)) {
        unavailable.error(problem::too_large("maxUnavailable", unavailable.written(), "100%"));
    } else if max_surge.number() == 0 && max_unavailable.number() == 0 {
        unavailable.error(problem::rollout_cannot_move());
    }
    Strategy::RollingUpdate { max_surge, max_unavailable }
}

pub(super) fn read_count_or_percent(field: &Field<'_>) -> Option<CountOrPercent> {
    if matches!(field.node, Some(Node { kind: Kind::Number(..), .. })) {
        field.int_from(0).map(CountOrPercent::Count)
    } else {
        field.expect(problem::a_count_or_percent, |kind| {
            let Kind::Text(text) = kind else { return None };
            let digits =
                text.strip_suffix('%').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
            digits.parse().ok().map(CountOrPercent::Percent)
        })
    }
}
