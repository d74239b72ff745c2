//! The canary steps of an Argo Rollout.

use hpalab_messages::paste;
use hpalab_messages::{cluster_parts as words, problem};
use hpalab_model::Time;
use hpalab_model::canary::{Canary, CanaryScale, Routing, Step};

use crate::scenario::MAX_DURATION;
use crate::{Diagnostic, Field, NoteKind, Severity, Sink};
use hpalab_yaml::Node;

const MAX_STEPS: usize = 200;
const DEFAULT_SCALE_DOWN_DELAY_SECONDS: i32 = 30;
const STEP_KINDS: &str =
    "setWeight pause setCanaryScale analysis experiment setHeaderRoute setMirrorRoute plugin";

/// `None` where nothing sets the Rollout apart from a rolling update. It is that too where its steps are
/// wrong, so that a scenario which never needed them still opens.
pub(crate) fn read_canary(root: &Field<'_>) -> Option<Canary> {
    let steps = root.get("spec").get("strategy").get("canary").get("steps");
    if steps.node.is_some_and(|list| list.items().len() > MAX_STEPS) {
        steps.error(problem::too_many_items("steps", MAX_STEPS));
        return None;
    }
    let own = Sink::default();
    let canary = read_steps(&root.reporting_to(&own));
    let (faults, notes) = own.finish();
    let is_sound = faults.iter().all(|fault| fault.severity != Severity::Error);
    for fault in faults {
        root.sink.push(Diagnostic { severity: fault.severity.max(Severity::Forgivable), ..fault });
    }
    if !is_sound {
        root.sink.note(NoteKind::NotSimulated, words::steps_left_out());
        return None;
    }
    notes.into_iter().for_each(|note| root.sink.note(note.kind, note.message));
    canary
}

fn read_steps(root: &Field<'_>) -> Option<Canary> {
    let field = root.get("spec").get("strategy").get("canary");
    let items = field.get("steps").items();
    let is_on = |key| root.get("spec").get(key).flag() == Some(true);
    let is_special =
        field.get("trafficRouting").exists() || is_on("paused") || is_on("progressDeadlineAbort");
    if items.is_empty() && !(is_special && field.exists()) {
        if field.exists() {
            root.sink.note(NoteKind::Assumed, paste::canary_approximated());
        }
        return None;
    }
    if field.get("trafficRouting").get("maxTrafficWeight").int().is_some_and(|most| most != 100) {
        root.sink.note(NoteKind::NotSimulated, words::traffic_weight_not_simulated());
        return None;
    }
    let routing = field.get("trafficRouting").exists().then(|| {
        let delay =
            field.get("scaleDownDelaySeconds").int_from(0).unwrap_or(DEFAULT_SCALE_DOWN_DELAY_SECONDS);
        let dynamic_stable_scale = field.get("dynamicStableScale").flag().unwrap_or(false);
        let usual = (!dynamic_stable_scale).then_some(DEFAULT_SCALE_DOWN_DELAY_SECONDS);
        let abort_delay =
            field.get("abortScaleDownDelaySeconds").int_from(0).or(usual).filter(|seconds| *seconds > 0);
        Routing {
            dynamic_stable_scale,
            abort_delay: abort_delay.map(|seconds| Time::seconds(seconds.into())),
            min_pods: field.get("minPodsPerReplicaSet").int_in(0..=10_000).unwrap_or(0),
            scale_down_delay: Time::seconds(delay.into()),
        }
    });
    root.sink.note(NoteKind::Assumed, words::canary_modelled());
    Some(Canary {
        steps: items.iter().map(|item| read_step(item, routing.is_some())).collect(),
        routing,
        aborts_at_deadline: is_on("progressDeadlineAbort"),
    })
}

fn read_step(field: &Field<'_>, is_routed: bool) -> Step {
    let (weight, scale) = (field.object(STEP_KINDS).get("setWeight"), field.get("setCanaryScale"));
    if weight.exists() {
        return Step::SetWeight(weight.int_in(0..=100).unwrap_or(0));
    }
    if field.node.is_some_and(|node| node.get("pause").is_some()) {
        return Step::Pause(read_pause(&field.get("pause").object("duration").get("duration")));
    }
    if !scale.exists() {
        field.sink.note(NoteKind::NotSimulated, words::analysis_not_simulated());
        return Step::Other;
    }
    if !is_routed {
        scale.error(words::canary_scale_needs_routing());
    }
    let replicas = scale.object("replicas weight matchTrafficWeight").get("replicas").int_from(0);
    let weight = scale.get("weight").int_in(0..=100).map(CanaryScale::Weight);
    Step::SetCanaryScale(
        replicas.map(CanaryScale::Replicas).or(weight).unwrap_or(CanaryScale::MatchTrafficWeight),
    )
}

/// Argo takes a bare number for seconds.
fn read_pause(field: &Field<'_>) -> Option<Time> {
    match field.node.and_then(Node::scalar_text).and_then(|text| text.parse::<u32>().ok()) {
        Some(seconds) => Some(Time::seconds(seconds.into())),
        None => field.time_in(Time::ZERO..=MAX_DURATION).inspect(|_| {
            if field.text().is_some_and(|text| text.contains('d')) {
                field.error(words::pause_in_days(field.written()));
            }
        }),
    }
}
