//! The Scenario's events: each alone, and all of one type together.

use hpalab_explain::log::scenario_event;
use hpalab_messages::diagnose as words;
use hpalab_model::event::{Action, Event, PodAction};
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Change;

use super::{Breadth, Case, Suspect};

/// Of one type. More are only taken out together.
const MOST_TRIED_ALONE: usize = 8;

pub fn suspects(case: &Case<'_>) -> Vec<Suspect> {
    let types = by_type(case);
    let few = types.iter().filter(|events| (2..=MOST_TRIED_ALONE).contains(&events.len()));
    apart(case).into_iter().chain(few.map(|events| together(case, events))).collect()
}

/// No two of these share an event.
pub fn apart(case: &Case<'_>) -> Vec<Suspect> {
    let (few, many): (Vec<_>, Vec<_>) =
        by_type(case).into_iter().partition(|events| events.len() <= MOST_TRIED_ALONE);
    let mut single = few.concat();
    single.shared_sort_by_key(|event| event.index);
    let single = single.into_iter().map(|event| alone(case, event));
    many.iter().map(|events| together(case, events)).chain(single).collect()
}

fn by_type<'a>(case: &Case<'a>) -> Vec<Vec<&'a Event>> {
    let mut events = case.events.clone();
    events.shared_sort_by_key(|event| event.action.type_name());
    events
        .chunk_by(|one, other| one.action.type_name() == other.action.type_name())
        .map(<[_]>::to_vec)
        .collect()
}

fn alone(case: &Case<'_>, event: &Event) -> Suspect {
    let (name, breadth) = match event.action {
        Action::Rollout { .. } => (words::rollout_at(event.at.clock()), Breadth::Wide),
        _ => (words::event_at(event.at.clock(), scenario_event(event, case.setup)), Breadth::Usual),
    };
    Suspect::removed(code(&event.action), name, vec![Change::Remove(case.event(event))]).with_breadth(breadth)
}

fn together(case: &Case<'_>, events: &[&Event]) -> Suspect {
    let (action, changes) = (&events[0].action, events.iter().map(|event| Change::Remove(case.event(event))));
    let suspect =
        Suspect::removed(code(action), words::events(events.len(), action.type_name()), changes.collect());
    Suspect { removal: words::without_them(), breadth: alone(case, events[0]).breadth, ..suspect }
}

fn code(action: &Action) -> &'static str {
    match action {
        Action::Rollout { .. } => "rollout",
        Action::Rollback => "rollback",
        Action::Scale { .. } => "manual-scale",
        Action::Apply { .. } => "replicas-applied",
        Action::EditHpa(_) => "hpa-edit",
        Action::LosePods { .. } => "pods-lost",
        Action::LoseNodes { .. } => "nodes-lost",
        Action::DrainNodes { .. } => "nodes-drained",
        Action::Promote => "promotion",
        Action::Abort => "abort",
        Action::MetricOutage { .. } => "metric-failing",
        Action::Pod { action, .. } => match action {
            PodAction::Unready { .. } => "pod-unready",
            PodAction::HideMetrics { .. } => "pod-metrics-missing",
            PodAction::SetUsage { .. } => "pod-usage",
            PodAction::Crash { .. } => "pod-crash",
            PodAction::Delete => "pod-deleted",
        },
    }
}
