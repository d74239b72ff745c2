//! The scenario's events as forms, and edits of them.

use std::ops::RangeInclusive;

use hpalab_input::{Diagnostic, Manifests, Severity};
use hpalab_messages::{Message, cluster_parts, control as words, problem};
use hpalab_model::Time;
use hpalab_model::event::{Action, Event};
use hpalab_model::pod::PodName;
use hpalab_model::scenario::{Scenario, Setup};
use serde_json::{Value, json};

use super::Refusal;
use super::draft::{Draft, typed};
use crate::controls::{Owner, Place};

/// The types of event that concern the whole scenario, with their names.
pub fn scenario_kinds() -> [(&'static str, Message); 7] {
    [
        ("Rollout", words::add_rollout()),
        ("Rollback", words::add_rollback()),
        ("Scale", words::add_scale()),
        ("Apply", words::add_apply()),
        ("EditHpa", words::add_edit_hpa()),
        ("LosePods", words::add_lose_pods()),
        ("MetricOutage", words::add_outage()),
    ]
}

/// The types of event that only a scenario with nodes or canary steps can have.
pub fn further_kinds(setup: &Setup) -> Vec<(&'static str, Message)> {
    let of_nodes =
        [("LoseNodes", cluster_parts::add_lose_nodes()), ("DrainNodes", cluster_parts::add_drain_nodes())];
    let of_canary = [("Promote", cluster_parts::add_promote()), ("Abort", cluster_parts::add_abort())];
    of_nodes
        .into_iter()
        .filter(|_| setup.scenario.nodes.is_some())
        .chain(of_canary.into_iter().filter(|_| setup.deployment.canary.is_some()))
        .collect()
}

/// The types of event that concern one pod, with their names.
pub fn pod_kinds() -> [(&'static str, Message); 5] {
    [
        ("Unready", words::add_unready()),
        ("HideMetrics", words::add_hide_metrics()),
        ("SetUsage", words::add_set_usage()),
        ("Crash", words::add_crash()),
        ("DeletePod", words::add_delete()),
    ]
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    pub key: &'static str,
    pub label: Message,
    /// As it is written, or empty.
    pub text: String,
    pub kind: FieldKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// With what an empty field means, or an example.
    Text(Message),
    Flag,
    /// An empty text stands for the first option.
    Choice(Vec<String>),
}

fn list() -> Place {
    Owner::Scenario.spec("events")
}

/// The line of an event, by its place in the list.
pub fn line(manifests: &Manifests, index: usize) -> Option<u32> {
    list().index(index).node(manifests).map(|node| node.line)
}

pub fn form(manifests: &Manifests, index: usize) -> Vec<FormField> {
    let Some(event) = list().index(index).node(manifests) else { return Vec::new() };
    let written = |key| event.get(key).and_then(|node| node.scalar_text()).unwrap_or_default();
    let metrics = manifests
        .setup
        .hpa
        .iter()
        .flat_map(|hpa| &hpa.spec.metrics)
        .map(|metric| metric.source.name().to_owned());
    let example = |text| FieldKind::Text(hpalab_messages::why::verbatim(text));
    let keys = hpalab_input::scenario::event_fields(written("type")).split(' ');
    let fields = ["at"].into_iter().chain(keys).filter_map(|key| {
        let (label, kind) = match key {
            "at" => (words::field_at(), example("90s")),
            "duration" => (words::field_duration(), example("10s")),
            "pod" => (words::field_pod(), example("web-1-1")),
            "replicas" => (words::field_replicas(), example("2")),
            "count" => (words::field_count(), example("1")),
            "pool" => (cluster_parts::field_pool(), FieldKind::Text(cluster_parts::any_pool())),
            "every" => (words::field_every(), FieldKind::Text(words::once())),
            "neverReady" => (words::field_never_ready(), FieldKind::Flag),
            "minReplicas" => (words::min_replicas(), FieldKind::Text(words::unchanged())),
            "maxReplicas" => (words::max_replicas(), FieldKind::Text(words::unchanged())),
            "target" => (words::field_target(), FieldKind::Text(words::unchanged())),
            "cpu" => (words::field_cpu(), example("90%, 400m")),
            "memory" => (words::field_memory(), example("90%, 300Mi")),
            "metric" if written("type") == "EditHpa" => {
                (words::field_metric(), FieldKind::Choice(metrics.clone().collect()))
            }
            "metric" => (
                words::field_metric(),
                FieldKind::Choice(["metrics-server".to_owned()].into_iter().chain(metrics.clone()).collect()),
            ),
            _ => return None,
        };
        Some(FormField { key, label, text: written(key).to_owned(), kind })
    });
    fields.collect()
}

/// How far an event can be dragged. Each range holds the present value.
#[derive(Clone, Debug, PartialEq)]
pub struct Limits {
    pub at: RangeInclusive<Time>,
    pub duration: RangeInclusive<Time>,
}

/// An event stays within the run. It also stays clear of the events of its type for the same pod, which it
/// may not overlap, and an edit of the HPA keeps its turn, since it builds on the edits before it.
pub fn limits(scenario: &Scenario, event: &Event) -> Limits {
    const SECOND: Time = Time::seconds(1);
    let length = |event: &Event| event.action.duration().unwrap_or(SECOND);
    let has_rivals = matches!(event.action, Action::EditHpa(_))
        || event.action.pod().is_some() && event.action.duration().is_some();
    let events = if has_rivals { &scenario.events[..] } else { &[] };
    let (before, after) =
        events.split_at(events.partition_point(|other| (other.at, other.index) < (event.at, event.index)));
    let is_rival = |other: &&Event| {
        other.action.pod() == event.action.pod() && other.action.type_name() == event.action.type_name()
    };
    let free_from = before.iter().rfind(is_rival).map_or(Time::ZERO, |other| other.at + length(other));
    let free_until = after.iter().skip(1).find(is_rival).map_or(Time::NEVER, |other| other.at);
    let latest = (scenario.duration - SECOND).min(free_until - length(event));
    let longest = scenario.duration.min(free_until) - event.at;
    Limits {
        at: free_from.min(event.at)..=latest.max(event.at),
        duration: SECOND..=longest.max(length(event)),
    }
}

/// In the text an event past the end only warns, so that a run can be shortened. Nobody means to put one there.
fn is_fault(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error || diagnostic.message.is(problem::Code::EventAfterEnd)
}

pub(super) fn add(draft: &mut Draft, kind: &str, at: Time, pod: Option<PodName>) -> Result<(), Refusal> {
    let setup = &draft.manifests.setup;
    let mut event = json!({"at": at.to_string(), "type": kind});
    if let Some(pod) = pod {
        event["pod"] = pod.under(&setup.deployment.name).into();
    }
    let max = setup.hpa.as_ref().map_or(1, |hpa| hpa.spec.max_replicas);
    let rest = match kind {
        "Scale" => json!({"replicas": setup.initial_replicas().saturating_mul(2).clamp(1, max.max(1))}),
        "Apply" => json!({"replicas": setup.deployment.replicas.unwrap_or(setup.initial_replicas())}),
        "EditHpa" => json!({"maxReplicas": max.saturating_mul(2)}),
        "LosePods" => json!({"count": (setup.initial_replicas() / 2).max(1)}),
        "LoseNodes" | "DrainNodes" => json!({"count": 1}),
        "MetricOutage" => json!({"duration": "2m"}),
        "Unready" | "HideMetrics" => json!({"duration": "1m"}),
        "SetUsage" => json!({"cpu": "200%", "duration": "1m"}),
        "Crash" => json!({"duration": "10s"}),
        _ => json!({}),
    };
    if let (Value::Object(event), Value::Object(rest)) = (&mut event, rest) {
        event.extend(rest);
    }
    draft.write_unless([(draft.end_of(&list()), Some(event))], is_fault)
}

pub(super) fn change(
    draft: &mut Draft,
    index: usize,
    fields: &[(&'static str, String)],
) -> Result<(), Refusal> {
    let steps = fields.iter().map(|(key, text)| {
        let is_time = matches!(*key, "at" | "duration" | "every");
        let as_time = crate::parse_moment(text).filter(|_| is_time).map(|time| time.to_string().into());
        (list().index(index).keys(key), as_time.or_else(|| typed(text)))
    });
    draft.write_unless(steps, is_fault)
}

pub(super) fn remove(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    draft.write([(list().index(index), None)])
}
