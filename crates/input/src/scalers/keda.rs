//! KEDA's ScaledObject, with the checks of its webhook, and the HPA that it makes (`controllers/keda/hpa.go`).

use hpalab_messages::problem;
use hpalab_messages::scalers::problem as words;
use hpalab_model::Time;
use hpalab_model::hpa::Source;
use hpalab_model::hpa::{
    Behavior, Direction, Hpa, HpaSpec, Metric, ObjectReference, ScalingRules, SelectPolicy,
};
use hpalab_model::pod::{Origin, PodSpec};
use hpalab_model::scalers::keda::{
    Annotations, COMPOSITE_METRIC, Fallback, FallbackBehavior, Feed, Modifiers, ScaledObject, Trigger,
};

use super::calendar::Clock;
use super::trigger::{self, external_metric};
use super::{KEDA_API, check_api, formula, number, parse_bool, string, text_at, whole_number};
use crate::kube::{ReadHpa, read_behavior, read_envelope};
use crate::{Field, NoteKind, Severity};
use hpalab_yaml::{Node, Path};

const SPEC_FIELDS: &str = "scaleTargetRef pollingInterval initialCooldownPeriod cooldownPeriod idleReplicaCount \
    minReplicaCount maxReplicaCount advanced triggers fallback";
const MAX_POLLS: i64 = 1_000_000;
const LONGEST_NAME: usize = 63;

pub(crate) fn hpa_name(object: &Node) -> String {
    let given =
        text_at(object, "spec.advanced.horizontalPodAutoscalerConfig.name").filter(|name| !name.is_empty());
    given.map_or_else(
        || format!("keda-hpa-{}", text_at(object, "metadata.name").unwrap_or_default()),
        str::to_owned,
    )
}

/// `scenario` is the Scenario's `spec`. Without a clock, cron triggers get no windows.
pub(super) fn read(root: &Field<'_>, scenario: &Field<'_>, clock: Option<&Clock>) -> (ScaledObject, ReadHpa) {
    let name = read_envelope(root);
    check_api(root, KEDA_API);
    root.sink.note(NoteKind::Assumed, words::keda_modelled());
    let spec = root.get("spec");
    let advanced = spec.object(SPEC_FIELDS).get("advanced");
    advanced.object("horizontalPodAutoscalerConfig restoreToOriginalReplicaCount scalingModifiers");

    let (triggers, mut target_paths) = trigger::read_all(
        &spec.get("triggers"),
        &name,
        scenario,
        clock,
        advanced.get("scalingModifiers").get("formula").exists(),
    );
    let modifiers =
        read_modifiers(&advanced.get("scalingModifiers"), &name, &triggers, &spec.get("triggers"));
    let (idle_replicas, min_replicas, max_replicas) = read_bounds(&spec, &triggers);
    let seconds = |key, least, default: i32| {
        Time::seconds(spec.get(key).int_from(least).unwrap_or(default).max(least).into())
    };
    let mut object = ScaledObject {
        polling_interval: seconds("pollingInterval", 1, 30),
        cooldown: seconds("cooldownPeriod", 0, 300),
        initial_cooldown: seconds("initialCooldownPeriod", 0, 0),
        fallback: read_fallback(&spec.get("fallback"), &triggers, modifiers.as_ref()),
        annotations: read_annotations(&root.get("metadata").get("annotations")),
        metric_triggers: Vec::new(),
        name,
        idle_replicas,
        min_replicas,
        triggers,
        modifiers,
    };
    if let Some(clock) = clock.filter(|clock| clock.duration.0 / object.polling_interval.0 > MAX_POLLS) {
        spec.get("pollingInterval").error(words::too_many_polls(clock.duration, MAX_POLLS));
    }

    let (places, metrics): (Vec<_>, Vec<_>) = hpa_metrics(&object).into_iter().unzip();
    let composite_path = advanced.get("scalingModifiers").get("target").path;
    let target_paths: Vec<Option<Path>> = places
        .iter()
        .map(|place| place.map_or(Some(composite_path.clone()), |index| target_paths[index].take()))
        .collect();
    object.metric_triggers = places;
    let behavior = read_paused_behavior(&advanced.get("horizontalPodAutoscalerConfig"), object.annotations);
    let hpa = Hpa {
        name: root.node.map(hpa_name).unwrap_or_default(),
        namespace: root.get("metadata").get("namespace").text().map(str::to_owned),
        target: read_target(&spec.get("scaleTargetRef")),
        spec: HpaSpec { min_replicas: min_replicas.max(1), max_replicas, metrics, behavior },
    };
    // Each becomes the value of a label.
    if let Some(name) = [&object.name, &hpa.name].into_iter().find(|name| name.len() > LONGEST_NAME) {
        root.get("metadata")
            .get("name")
            .report(Severity::Forgivable, words::name_too_long(name, LONGEST_NAME));
    }
    (object, ReadHpa::generated(hpa, target_paths))
}

/// Sorted by type, as upstream does. A formula stands in for all the External ones, and comes last.
fn hpa_metrics(object: &ScaledObject) -> Vec<(Option<usize>, Metric)> {
    let own =
        object.triggers.iter().enumerate().map(|(index, trigger)| (Some(index), trigger.metric.clone()));
    let of_type = |name| own.clone().filter(move |(_, metric)| metric.source.type_name() == name);
    let mut metrics: Vec<_> =
        ["ContainerResource", "External", "Resource"].into_iter().flat_map(of_type).collect();
    if let Some(modifiers) = &object.modifiers {
        metrics.retain(|(_, metric)| metric.source.type_name() == "Resource");
        metrics.push((None, modifiers.metric.clone()));
    }
    metrics
}

fn read_target(field: &Field<'_>) -> ObjectReference {
    field.object("apiVersion kind name envSourceContainerName");
    let text = |key, default| field.get(key).text().unwrap_or(default).to_owned();
    field.get("name").required("web");
    ObjectReference {
        api_version: text("apiVersion", "apps/v1"),
        kind: text("kind", "Deployment"),
        name: text("name", ""),
    }
}

/// The idle count, the minimum and the maximum.
fn read_bounds(spec: &Field<'_>, triggers: &[Trigger]) -> (Option<i32>, i32, i32) {
    let (idle_field, min_field, max_field) =
        (spec.get("idleReplicaCount"), spec.get("minReplicaCount"), spec.get("maxReplicaCount"));
    let (idle, min, max) =
        (idle_field.int_from(0), min_field.int_from(0), max_field.int_from(1).unwrap_or(100));
    // The webhook reads a written 0 as 1 here.
    let checked_min = min.map_or(0, |min| min.max(1));
    if checked_min > max {
        (if max_field.exists() { &max_field } else { &min_field })
            .error(words::max_count_below_min(max, checked_min));
    }
    if let Some(idle) = idle.filter(|idle| *idle >= checked_min) {
        idle_field.error(words::idle_not_below_min(idle, checked_min));
    }
    if min.unwrap_or(0) == 0
        && !triggers.is_empty()
        && triggers.iter().all(|trigger| trigger.feed == Feed::Pods)
    {
        min_field.report(Severity::Forgivable, words::zero_needs_outside_trigger());
    }
    (idle, min.unwrap_or(0), max)
}

fn read_modifiers(
    field: &Field<'_>,
    owner: &str,
    triggers: &[Trigger],
    list: &Field<'_>,
) -> Option<Modifiers> {
    field
        .object("formula target activationTarget metricType")
        .node
        .filter(|node| !node.entries().is_empty())?;
    let items = list.items();
    let names = (triggers.iter().zip(&items))
        .map(|(trigger, item)| item.get("name").text().filter(|_| trigger.feed != Feed::Pods));
    let (text, target) = (field.get("formula"), field.get("target"));
    let formula = formula::parse(string(text.required("(a + b) / 2"))?, &names.collect::<Vec<_>>());
    let (formula, refusal) = formula.map_err(|fault| text.error(fault)).ok().unzip();
    refusal.flatten().into_iter().for_each(|reason| text.report(Severity::Forgivable, reason));
    let target = number(target.required("\"10\""), 0.001).unwrap_or(1.0);
    Some(Modifiers {
        formula: formula?,
        metric: external_metric(COMPOSITE_METRIC.to_owned(), owner, target, &field.get("metricType")),
        activation: number(&field.get("activationTarget"), -1e12).unwrap_or(0.0),
    })
}

fn read_fallback(field: &Field<'_>, triggers: &[Trigger], modifiers: Option<&Modifiers>) -> Option<Fallback> {
    field.object("failureThreshold replicas behavior").node?;
    let fallback = Fallback {
        failure_threshold: field.get("failureThreshold").required("3").int_from(0).unwrap_or(0),
        replicas: field.get("replicas").required("5").int_from(0).unwrap_or(0),
        behavior: FallbackBehavior::ALL[field.get("behavior").one_of(&FallbackBehavior::NAMES).unwrap_or(0)],
    };
    if triggers.iter().all(|trigger| trigger.feed == Feed::Pods) {
        field.report(Severity::Forgivable, words::fallback_needs_outside_trigger());
    } else if fallback.behavior == FallbackBehavior::Formula && modifiers.is_none() {
        field.get("behavior").error(words::fallback_needs_formula());
    } else if modifiers.is_some_and(|modifiers| modifiers.metric.target.amount() % 1000 != 0) {
        field.warn(words::fallback_needs_whole_target());
        return None;
    }
    Some(fallback)
}

fn read_annotations(field: &Field<'_>) -> Annotations {
    // Whatever is not a boolean counts as true.
    let is_on = |name| string(&field.get(name)).is_some_and(|text| parse_bool(text).unwrap_or(true));
    let paused_replicas = whole_number(&field.get(Annotations::PAUSED_REPLICAS), 0);
    Annotations {
        is_paused: is_on(Annotations::PAUSED) || paused_replicas.is_some(),
        paused_replicas,
        pauses_scale_in: is_on(Annotations::PAUSED_SCALE_IN),
        pauses_scale_out: is_on(Annotations::PAUSED_SCALE_OUT),
        forces_activation: is_on(Annotations::FORCE_ACTIVATION),
    }
}

/// Pausing one direction disables it in `behavior`, which the HPA thereby gains if it had none.
fn read_paused_behavior(config: &Field<'_>, annotations: Annotations) -> Option<Behavior> {
    let mut behavior = read_behavior(&config.object("name behavior").get("behavior"));
    let pauses = [annotations.pauses_scale_out, annotations.pauses_scale_in];
    if pauses.contains(&true) && !config.release.has(hpalab_model::Feature::Behavior) {
        config.warn(problem::behavior_dropped(config.release.version));
    } else if pauses.contains(&true) {
        let [scale_up, scale_down] = Direction::BOTH.map(ScalingRules::default_for);
        let Behavior { scale_up, scale_down } = behavior.get_or_insert(Behavior { scale_up, scale_down });
        for (rules, _) in [scale_up, scale_down].into_iter().zip(pauses).filter(|(_, is_paused)| *is_paused) {
            rules.select_policy = SelectPolicy::Disabled;
        }
    }
    behavior
}

/// The webhook looks at the `containers` of a Deployment or a StatefulSet, whatever the type of the target.
pub(super) fn check_requests(root: &Field<'_>, keda: &ScaledObject, pod: &PodSpec) {
    for (trigger, item) in keda.triggers.iter().zip(root.get("spec").get("triggers").items()) {
        let Source::Resource { resource, container: only } = &trigger.metric.source else { continue };
        let lacking = pod.containers.iter().find(|container| {
            matches!(container.origin, Origin::Containers(_))
                && only.as_ref().is_none_or(|only| *only == container.name)
                && container.resources.request(resource).is_none()
        });
        if let Some(container) = lacking {
            item.get("type")
                .report(Severity::Forgivable, words::trigger_needs_request(resource.name(), &container.name));
        }
    }
}
