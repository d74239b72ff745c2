//! The `calls` and `dependencies` of an `hpalab/v1` System. docs/system.md is its reference.

use hpalab_messages::{Message, document, problem, system as words};
use hpalab_model::Time;
use hpalab_model::system::{Call, Callee, Dependency};
use hpalab_yaml::Node;

use super::check_envelope;
use super::demand::MAX_RETRIES;
use crate::field::hint;
use crate::{Field, NoteKind, Workload};

const MAX_CALLS: usize = 1000;
const MAX_DEPENDENCIES: usize = 100;
const MAX_CONNECTIONS: i32 = 1_000_000;
const MAX_PER_REQUEST: f64 = 1000.0;

/// `workloads` are the System's members. A call with a fault is left out.
pub(crate) fn read_links(root: &Field<'_>, workloads: &[Workload]) -> (Vec<Call>, Vec<Dependency>) {
    check_envelope(root);
    let spec = root.get("spec");
    let mut entries = spec.section("duration calls dependencies nodes prices").get("dependencies").entries();
    if entries.len() > MAX_DEPENDENCIES {
        spec.get("dependencies").error(problem::too_many_items("dependencies", MAX_DEPENDENCIES));
        entries.clear();
    }
    let dependencies: Vec<_> =
        entries.iter().map(|(name, field)| read_dependency(name, field, workloads)).collect();
    let mut graph = Graph { workloads, dependencies: &dependencies, calls: Vec::new() };
    for field in spec.get("calls").items_up_to(MAX_CALLS) {
        let call = graph.read_call(&field);
        graph.calls.extend(call.map(|call| (call, field.line)));
    }
    let calls: Vec<Call> = graph.calls.into_iter().map(|(call, _)| call).collect();
    for (place, (name, field)) in entries.iter().enumerate().filter(|_| !root.has_errors()) {
        if calls.iter().all(|call| call.to != Callee::Dependency(place)) {
            field.warn(words::dependency_unused(name));
        }
    }
    let notes = [
        (!calls.is_empty()).then(words::calls_modelled),
        calls.iter().any(|call| call.timeout.is_some()).then(words::timeouts_modelled),
        dependencies.iter().any(|own| own.max_connections.is_some()).then(words::connections_modelled),
    ];
    notes.into_iter().flatten().for_each(|note| root.sink.note(NoteKind::Assumed, note));
    (calls, dependencies)
}

fn read_dependency(name: &str, field: &Field<'_>, workloads: &[Workload]) -> Dependency {
    if workloads.iter().any(|workload| workload.id == name || workload.name == name) {
        field.error(words::dependency_is_workload(name));
    }
    field.section("maxConnections connectionsPerPod");
    Dependency {
        name: name.to_owned(),
        max_connections: field.get("maxConnections").int_in(1..=MAX_CONNECTIONS),
        connections_per_pod: field.get("connectionsPerPod").int_in(1..=MAX_CONNECTIONS).unwrap_or(1),
    }
}

struct Graph<'a> {
    workloads: &'a [Workload],
    dependencies: &'a [Dependency],
    /// With their lines.
    calls: Vec<(Call, u32)>,
}

impl Graph<'_> {
    fn read_call(&self, field: &Field<'_>) -> Option<Call> {
        field.section("from to perRequest retries backoff timeout");
        let [from, to] = ["from", "to"].map(|key| {
            self.find(field.get(key).required(self.workloads.first().map_or("web", |first| &first.id)))
        });
        let per_request = field.get("perRequest").number_in(0.0..=MAX_PER_REQUEST);
        let retries = field.get("retries").int_in(0..=MAX_RETRIES);
        let backoff = field.get("backoff").time_in(Time(100)..=Time::hours(1));
        let timeout = field.get("timeout").time_in(Time(1)..=Time::hours(1));
        let (from, to) = match (from?, to?) {
            (Callee::Workload(from), to) => (from, to),
            (dependency, _) => {
                return refuse(&field.get("from"), words::dependency_calls(self.name_of(dependency)));
            }
        };
        if let Some((_, line)) = self.calls.iter().find(|(other, _)| (other.from, other.to) == (from, to)) {
            return refuse(field, words::repeated_call(&self.workloads[from].id, self.name_of(to), line));
        }
        match to {
            Callee::Workload(to) => {
                if let Some(path) = self.path(to, from, &mut vec![false; self.workloads.len()]) {
                    let names = [from]
                        .into_iter()
                        .chain(path.into_iter().rev())
                        .map(|place| format!("`{}`", self.workloads[place].id));
                    return refuse(field, words::cycle(names.collect::<Vec<_>>().join(" → ")));
                }
            }
            Callee::Dependency(_) if timeout.is_some() => {
                field.get("timeout").warn(words::timeout_of_dependency())
            }
            Callee::Dependency(_) => {}
        }
        let default = Call::new(from, to);
        Some(Call {
            per_request: per_request.unwrap_or(default.per_request),
            retries: retries.unwrap_or(default.retries),
            backoff: backoff.unwrap_or(default.backoff),
            timeout,
            ..default
        })
    }

    fn find(&self, field: &Field<'_>) -> Option<Callee> {
        let name = field.expect(problem::a_string, |_| field.node.and_then(Node::scalar_text))?;
        if let Some(place) = self.dependencies.iter().position(|dependency| dependency.name == name) {
            return Some(Callee::Dependency(place));
        }
        match Workload::find(self.workloads, name) {
            Ok(place) => Some(Callee::Workload(place)),
            Err(fault) if fault.is(document::Code::AmbiguousWorkload) => refuse(field, fault),
            Err(_) => {
                let known = self
                    .workloads
                    .iter()
                    .map(|workload| workload.id.as_str())
                    .chain(self.dependencies.iter().map(|own| own.name.as_str()));
                refuse(field, words::unknown_name(name, hint(name, known)))
            }
        }
    }

    fn name_of(&self, callee: Callee) -> &str {
        match callee {
            Callee::Workload(place) => &self.workloads[place].id,
            Callee::Dependency(place) => &self.dependencies[place].name,
        }
    }

    /// The workloads that calls pass through from one to another, the last first.
    fn path(&self, from: usize, to: usize, seen: &mut [bool]) -> Option<Vec<usize>> {
        if std::mem::replace(&mut seen[from], true) {
            return None;
        }
        let mut callees = self
            .calls
            .iter()
            .filter(|(call, _)| call.from == from)
            .filter_map(|(call, _)| if let Callee::Workload(next) = call.to { Some(next) } else { None });
        let mut path =
            if from == to { Vec::new() } else { callees.find_map(|next| self.path(next, to, seen))? };
        path.push(from);
        Some(path)
    }
}

fn refuse<T>(field: &Field<'_>, fault: Message) -> Option<T> {
    field.error(fault);
    None
}
