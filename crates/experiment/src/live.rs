//! The next decision of a real cluster, from a snapshot of it.

use hpalab_controllers::hpa::Controller;
use hpalab_explain::sync::Sync;
pub use hpalab_input::kube::snapshot::parse_timestamp;
use hpalab_input::kube::snapshot::{read_scale, read_snapshot, selects, write_timestamp};
use hpalab_input::{Diagnostic, Manifests, NoteKind, Object, Reading, Sink};
use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::snapshot::{Phase, Snapshot};
use hpalab_sim::Moment;

/// Whether the text holds live objects, and not only manifests.
pub fn is_snapshot(manifests: &Manifests) -> bool {
    manifests.inventory.is_snapshot()
}

/// Replaces the reading's notes, which are about a simulation, with the snapshot's.
pub fn next_decision(reading: &mut Reading, at: Option<Time>) -> Option<Sync> {
    let manifests = reading.manifests.as_ref().filter(|_| !reading.has_errors())?;
    let sink = Sink::default();
    let sync = decide(manifests, at, &sink);
    let (diagnostics, notes) = sink.finish();
    reading.notes.retain(|note| note.kind == NoteKind::WhatIf);
    reading.notes.extend(notes);
    // A snapshot's outside metrics come from its own objects.
    reading.diagnostics.retain(|diagnostic| !diagnostic.message.is(problem::Code::SeriesMissing));
    reading.diagnostics.splice(0..0, diagnostics);
    sync.filter(|_| !reading.has_errors())
}

fn decide(manifests: &Manifests, at: Option<Time>, sink: &Sink) -> Option<Sync> {
    let (Manifests { setup, deployment, .. }, objects) = (manifests, manifests.inventory.objects());
    let Some(hpa) = &setup.hpa else {
        sink.push(Diagnostic::general(problem::nothing_to_explain()));
        return None;
    };
    let cluster = setup.scenario.cluster;
    let is_beside = |object: &&Object| {
        object.metadata("namespace").zip(hpa.namespace.as_deref()).is_none_or(|(own, wanted)| own == wanted)
    };
    let of_target = |kind: &str| {
        objects
            .iter()
            .filter(is_beside)
            .find(|object| object.kind() == kind && object.name() == hpa.target.name)
    };
    let written = Some(deployment).filter(|deployment| !deployment.is_made_up());
    let Some(workload) = of_target("Scale").or(written).or(of_target(&hpa.target.kind)) else {
        sink.push(Diagnostic::general(problem::snapshot_needs_scale()));
        return None;
    };

    let workload = workload.field(cluster.release, sink);
    let fields =
        objects.iter().filter(is_beside).map(|object| (object.kind(), object.field(cluster.release, sink)));
    let fields: Vec<_> = fields
        .filter(|(kind, field)| *kind != "Pod" || selects(&workload, field))
        .map(|(_, field)| field)
        .collect();
    let mut snapshot = Snapshot {
        scale: read_scale(&workload),
        shared_pods: setup.shared_pods(),
        ..read_snapshot(&fields).0
    };
    // A live workload always has both counts, and a Scale leaves out a 0. A manifest may have neither.
    let pods = snapshot.pods.iter().filter(|pod| !pod.deleting && pod.phase != Phase::Failed).count() as i32;
    if workload.get("kind").text() != Some("Scale") && !workload.get("status").exists() {
        snapshot.scale.status = pods;
        if !workload.get("spec").get("replicas").exists() {
            snapshot.scale.spec = pods;
            sink.note(NoteKind::Assumed, problem::replicas_from_pods(pods));
        }
    }

    sink.note(NoteKind::Assumed, problem::history_unknown());
    let at = at.unwrap_or_else(|| {
        let latest = latest_time(&snapshot);
        sink.note(NoteKind::Assumed, problem::snapshot_time_assumed(write_timestamp(latest)));
        latest
    });
    let controller = Controller::of(setup);
    Some(Sync::new(Moment { at, spec: hpa.spec.clone(), snapshot, controller }, cluster, false))
}

fn latest_time(snapshot: &Snapshot) -> Time {
    let times = snapshot.pods.iter().flat_map(|pod| {
        let own = [
            pod.start_time,
            pod.ready.map(|ready| ready.last_transition),
            pod.metrics.as_ref().map(|sample| sample.timestamp),
        ];
        own.into_iter().flatten().chain(pod.custom_metrics.values().map(|sample| sample.timestamp))
    });
    times.max().unwrap_or_default()
}
