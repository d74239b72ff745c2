//! A scenario's `events`.

use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::event::{Action, Event, PodAction};
use hpalab_model::hpa::{HpaSpec, Target};
use hpalab_model::sorting::Sorting;

use super::pods::{read_pod_name, read_usage};
use super::{ANY_TIME, SOME_TIME};
use crate::Field;
use crate::field::hint;
use crate::kube::read_behavior;

const MAX_EVENTS: usize = 5000;
/// The kubelet's first back-off.
const DEFAULT_RESTART_DELAY: Time = Time::seconds(10);

/// Each `type`, with its fields besides `at` and `type`.
const TYPES: [(&str, &str); 16] = [
    ("Rollout", "neverReady"),
    ("Rollback", ""),
    ("Scale", "replicas"),
    ("Apply", "replicas every"),
    ("EditHpa", "minReplicas maxReplicas metric target behavior"),
    ("LosePods", "count"),
    ("LoseNodes", "count pool"),
    ("DrainNodes", "count pool"),
    ("Promote", ""),
    ("Abort", ""),
    ("MetricOutage", "metric duration"),
    ("Unready", "pod duration"),
    ("HideMetrics", "pod duration"),
    ("SetUsage", "pod cpu memory duration"),
    ("Crash", "pod duration"),
    ("DeletePod", "pod"),
];

/// The fields of a type of event besides `at` and `type`, separated by spaces.
pub fn event_fields(kind: &str) -> &'static str {
    TYPES.iter().find(|(name, _)| *name == kind).map_or("", |(_, fields)| fields)
}

pub(super) fn read_events(field: &Field<'_>, end: Time, hpa: Option<&HpaSpec>) -> Vec<Event> {
    let items = field.items();
    if items.len() > MAX_EVENTS {
        field.error(problem::too_many_items("events", MAX_EVENTS));
        return Vec::new();
    }
    let time_of = |item: &Field<'_>| item.get("at").required("1m").time_in(ANY_TIME).unwrap_or_default();
    let mut timed: Vec<(Time, usize)> = items.iter().map(time_of).zip(0..).collect();
    timed.shared_sort();

    // An edit of the HPA builds on the edits before it, so events are read in order of time.
    let mut spec = hpa.cloned();
    let mut events: Vec<Event> = Vec::new();
    for (at, index) in timed {
        let item = &items[index];
        let Some(action) = read_action(item, &mut spec) else { continue };
        if at >= end {
            item.get("at").warn(problem::event_after_end(at, end));
        }
        let event = Event { at, index, action };
        if let Some(earlier) = events.iter().rfind(|earlier| overlaps(earlier, &event)) {
            let until = earlier.at + earlier.action.duration().unwrap_or_default();
            item.get("at").error(problem::events_overlap(event.action.type_name(), earlier.at, until));
        }
        events.push(event);
    }
    events
}

/// Two events that would both decide one thing about one pod.
fn overlaps(earlier: &Event, later: &Event) -> bool {
    later.action.pod().is_some()
        && earlier.action.pod() == later.action.pod()
        && earlier.action.type_name() == later.action.type_name()
        && earlier.action.duration().is_some_and(|duration| earlier.at + duration > later.at)
}

fn read_action(item: &Field<'_>, spec: &mut Option<HpaSpec>) -> Option<Action> {
    let (kind, fields) = TYPES[item.get("type").required("Rollout").one_of(&TYPES.map(|(kind, _)| kind))?];
    item.section(format!("at type {fields}").trim_end());
    let replicas = || item.get("replicas").required("2").int_from(0);
    let duration = || item.get("duration").required("1m").time_in(SOME_TIME);
    let on_pod = |action| {
        let field = item.get("pod");
        Some(Action::Pod { pod: read_pod_name(&field, field.required("web-1-1").text()?)?, action })
    };
    match kind {
        "Rollout" => Some(Action::Rollout { never_ready: item.get("neverReady").flag().unwrap_or(false) }),
        "Rollback" => Some(Action::Rollback),
        "Scale" => Some(Action::Scale { replicas: replicas()? }),
        "Apply" => Some(Action::Apply { replicas: replicas()?, every: item.get("every").time_in(SOME_TIME) }),
        "EditHpa" => read_hpa_edit(item, spec.as_mut()),
        "LosePods" => Some(Action::LosePods { count: item.get("count").required("1").int_from(1)? }),
        "LoseNodes" | "DrainNodes" => {
            let (count, pool) =
                (item.get("count").int_from(1).unwrap_or(1), item.get("pool").text().map(str::to_owned));
            Some(if kind == "LoseNodes" {
                Action::LoseNodes { count, pool }
            } else {
                Action::DrainNodes { count, pool }
            })
        }
        "Promote" => Some(Action::Promote),
        "Abort" => Some(Action::Abort),
        "MetricOutage" => {
            let field = item.get("metric");
            if let Some(spec) = spec.as_ref().filter(|_| field.exists()) {
                find_metric(&field, spec)?;
            }
            Some(Action::MetricOutage { metric: field.text().map(str::to_owned), duration: duration()? })
        }
        "Unready" => on_pod(PodAction::Unready { duration: duration()? }),
        "HideMetrics" => on_pod(PodAction::HideMetrics { duration: duration()? }),
        "SetUsage" => {
            if !item.get("memory").exists() {
                item.get("cpu").required("90%");
            }
            let (cpu, memory) = (read_usage(&item.get("cpu")), read_usage(&item.get("memory")));
            on_pod(PodAction::SetUsage { cpu, memory, duration: duration()? })
        }
        "Crash" => on_pod(PodAction::Crash {
            duration: item.get("duration").time_in(SOME_TIME).unwrap_or(DEFAULT_RESTART_DELAY),
        }),
        _ => on_pod(PodAction::Delete),
    }
}

fn read_hpa_edit(item: &Field<'_>, spec: Option<&mut HpaSpec>) -> Option<Action> {
    let Some(spec) = spec else {
        item.get("type").warn(problem::no_hpa_to_edit());
        return None;
    };
    let (min, max) = (item.get("minReplicas"), item.get("maxReplicas"));
    spec.min_replicas = min.int_from(spec.min_replicas.min(1)).unwrap_or(spec.min_replicas);
    spec.max_replicas = max.int_from(1).unwrap_or(spec.max_replicas);
    if spec.max_replicas < spec.min_replicas {
        let blamed = if max.exists() { max } else { min };
        blamed.error(problem::max_below_min(spec.max_replicas, spec.min_replicas));
    }
    if item.get("behavior").exists() {
        spec.behavior = read_behavior(&item.get("behavior"));
    }
    let (name, target) = (item.get("metric"), item.get("target"));
    if target.exists() || name.exists() {
        let place = if name.exists() { find_metric(&name, spec)? } else { 0 };
        let current = &mut spec.metrics.get_mut(place)?.target;
        target.required("50");
        *current = match current {
            Target::Utilization(_) => Target::Utilization(target.percent_in(1.0..=1e9)?.round() as i32),
            Target::AverageValue(_) => Target::AverageValue(target.positive_quantity()?),
            Target::Value(_) | Target::Mismatched => Target::Value(target.positive_quantity()?),
        };
    }
    Some(Action::EditHpa(Box::new(spec.clone())))
}

fn find_metric(field: &Field<'_>, spec: &HpaSpec) -> Option<usize> {
    let (name, names) = (field.text()?, spec.metrics.iter().map(|metric| metric.source.name()));
    let place = names.clone().position(|known| known == name);
    if place.is_none() {
        field.warn(problem::unknown_metric(name, hint(name, names)));
    }
    place
}
