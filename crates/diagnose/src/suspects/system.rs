//! What may fail a System's users: the suspects of the workloads at which requests fail, and what couples those to others.

use hpalab_explain::system::sources;
use hpalab_input::Manifests;
use hpalab_messages::system as words;
use hpalab_model::sorting::Sorting;
use hpalab_model::system::{Callee, System};
use hpalab_sim::system::SystemTrace;
use hpalab_yaml::{Change, Path};

use super::case::set;
use super::{Breadth, Case, Suspect, demand, of_workload};
use crate::Question;

/// Each has dozens of suspects.
const MOST_SOURCES: usize = 3;
const MOST_RIVALS: usize = 3;
const MOST_CONNECTIONS: i32 = 1_000_000;

pub fn suspects(case: &Case<'_>, system: &System, whole: &SystemTrace) -> Vec<Suspect> {
    let Some(spec) = case.manifests.inventory.system().map(|object| object.place.key("spec")) else {
        return Vec::new();
    };
    let (members, mut suspects) = (case.manifests.members(), Vec::new());
    let in_member = |place: usize, find: &dyn Fn(&Case<'_>) -> Vec<Suspect>| -> Vec<Suspect> {
        let (name, other) = (&system.members[place].name, Case::of(&members[place], &whole.workloads[place]));
        let found = find(if place == system.own { case } else { &other }).into_iter();
        found
            .map(|suspect| match system.shares_nodes && suspect.code == "node-wait" {
                true => suspect.of(name),
                false => Suspect { name: words::in_workload(suspect.name.clone(), name), ..suspect.of(name) },
            })
            .collect()
    };
    let failing: Vec<Callee> =
        sources(system, whole).into_iter().take(MOST_SOURCES).map(|source| source.callee).collect();
    for &callee in &failing {
        match callee {
            Callee::Workload(place) => {
                suspects.extend(in_member(place, &|case| of_workload(Question::Dropped, case)))
            }
            Callee::Dependency(place) => suspects.extend(connection_limit(system, place, &spec)),
        }
    }
    let waits = |place: &usize| {
        failing.contains(&Callee::Workload(*place))
            && whole.workloads[*place].node_counts.iter().any(|counts| counts.pending_pods > 0)
    };
    let waiting: Vec<usize> = (0..members.len()).filter(waits).collect();
    if system.shares_nodes && !waiting.is_empty() {
        let mut others: Vec<usize> = (0..members.len()).filter(|place| waiting != [*place]).collect();
        let size = |place: &usize| whole.workloads[*place].cost.requested_hours.cpu;
        others.shared_sort_by(|one, other| size(other).total_cmp(&size(one)));
        suspects.extend(
            others
                .into_iter()
                .filter_map(|place| rival(&members[place], whole, place, &system.members[place].name))
                .take(MOST_RIVALS),
        );
    }
    for place in (0..members.len()).filter(|place| {
        whole.services[*place].failed_in_calls > 0.0 && !failing.contains(&Callee::Workload(*place))
    }) {
        suspects.extend(in_member(place, &|case| Vec::from_iter(demand::retries(case))));
    }
    for (place, (call, record)) in system.calls.iter().zip(&whole.calls).enumerate() {
        let (path, from, to) =
            (spec.key("calls").index(place), &system.members[call.from].name, system.name_of(call.to));
        if record.retried > 0.0 {
            let changes = vec![set(path.key("retries"), 0)];
            suspects.push(
                Suspect::changed("retries", words::call_retries(from, to), words::without_retries(), changes)
                    .of(from)
                    .with_breadth(Breadth::Narrow),
            );
        }
        if let Some(timeout) = call.timeout.filter(|_| record.timed_out > 0.0) {
            let changes = vec![Change::Remove(path.key("timeout"))];
            suspects.push(
                Suspect::changed(
                    "call-timeout",
                    words::call_timeout(timeout, from, to),
                    words::with_shedding(),
                    changes,
                )
                .of(from)
                .with_breadth(Breadth::Wide),
            );
        }
    }
    // What the workloads share, such as slow nodes, is found in each.
    let mut seen = Vec::new();
    suspects.retain(|suspect| {
        let is_new = !seen.contains(&suspect.changes);
        seen.push(suspect.changes.clone());
        is_new
    });
    suspects
}

impl Suspect {
    fn of(self, workload: &str) -> Self {
        Self { workload: Some(workload.to_owned()), ..self }
    }
}

fn connection_limit(system: &System, place: usize, spec: &Path) -> Option<Suspect> {
    let (name, most) = (&system.dependencies[place].name, system.dependencies[place].max_connections?);
    let raised = most.saturating_mul(10).min(MOST_CONNECTIONS);
    let changes = vec![set(spec.key("dependencies").key(name.clone()).key("maxConnections"), raised)];
    Some(
        Suspect::changed(
            "connection-limit",
            words::connection_limit(name, most),
            words::with_connections(raised),
            changes,
        )
        .of(name),
    )
}

/// It runs no pod. That can only help the users if they do not need it, so no other is tried.
fn rival(manifests: &Manifests, whole: &SystemTrace, place: usize, name: &str) -> Option<Suspect> {
    let (case, objects) = (Case::of(manifests, &whole.workloads[place]), manifests.inventory.objects());
    let is_needed = whole.workloads[place].offered_requests > 0.0 && case.setup.scenario.queue.is_none();
    let scalers = manifests.workload().autoscalers.iter().chain(&manifests.workload().cron_hpas);
    let removed = scalers
        .map(|scaler| objects[*scaler].place.clone())
        .chain([case.scenario("events")])
        .map(Change::Remove);
    let changes = removed.chain([set(case.scenario("initialReplicas"), 0)]).collect();
    (!is_needed).then(|| {
        Suspect::changed("node-contention", words::rival(name), words::without_rival(), changes)
            .of(name)
            .with_breadth(Breadth::Narrow)
    })
}
