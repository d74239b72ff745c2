//! What no slider can do: add an autoscaler, or change what it measures.

use hpalab_advice::Code;
use hpalab_edit::edits::{self, Edit};
use hpalab_experiment::{Change, Patch};
use hpalab_input::kube::HpaApi;
use hpalab_input::{Document, HPA_KIND, Manifests};
use hpalab_messages::Message;
use hpalab_model::hpa::{Direction, Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::{Feature, Setting, Time};
use hpalab_yaml::{self as yaml, emit};
use serde_json::json;

use crate::findings::{Found, METRIC_FAILING, NO_AUTOSCALER, scale_down_window};
use crate::replay::Replay;
use crate::words;

/// Kubernetes' default.
const CALM_WINDOW: Time = Time::minutes(5);

pub(super) struct Repaired {
    pub document: Document,
    /// Today's autoscaler does not work, so this is proposed whatever it saves.
    pub is_needed: bool,
    pub caution: Option<Message>,
}

/// `None` where there is nothing to repair.
pub(super) fn repair(replay: &Replay, found: &[Found], least_replicas: i32) -> Option<Repaired> {
    let has = |code: &str| found.iter().any(|found| found.code == code);
    if has(NO_AUTOSCALER) {
        return Some(Repaired {
            document: with_hpa(replay, least_replicas)?,
            is_needed: false,
            caution: Some(words::new_hpa()),
        });
    }
    type Repair = fn(&Document, &Manifests) -> Option<Document>;
    let repairs: [(bool, Repair); 3] = [
        (has(METRIC_FAILING) || has(Code::SidecarWithoutRequest.rule().name), measuring_the_app),
        (has(Code::MemoryNeverScalesDown.rule().name), without_memory_metric),
        (has(Code::Flapping.rule().name), with_calm_window),
    ];
    let document = repairs.into_iter().filter(|(is_due, _)| *is_due).fold(
        replay.document.clone(),
        |document, (_, repair)| {
            document.manifests().and_then(|manifests| repair(&document, manifests)).unwrap_or(document)
        },
    );
    (document != replay.document).then_some(Repaired { document, is_needed: true, caution: None })
}

/// The search sets its target and its bounds.
fn with_hpa(replay: &Replay, least_replicas: i32) -> Option<Document> {
    let (workload, setup) = (&replay.manifests.deployment, &replay.run.setup);
    let has_requests =
        setup.deployment.pod.containers.iter().all(|own| own.resources.request(&Resource::Cpu).is_some());
    let mut metadata = json!({"name": workload.name()});
    workload.namespace().into_iter().for_each(|namespace| metadata["namespace"] = namespace.into());
    let target = json!({"type": "Utilization", "averageUtilization": Metric::DEFAULT_CPU_PERCENT});
    let hpa = json!({
        "apiVersion": HpaApi::newest_of(setup.scenario.cluster.release).name(),
        "kind": HPA_KIND,
        "metadata": metadata,
        "spec": {
            "scaleTargetRef": {"apiVersion": "apps/v1", "kind": workload.kind(), "name": workload.name()},
            "minReplicas": least_replicas,
            "maxReplicas": setup.deployment.replicas?.max(least_replicas),
            "metrics": [{"type": "Resource", "resource": {"name": "cpu", "target": target}}],
        },
    });
    let document =
        replay.document.with_text(format!("{}---\n{}", replay.document.text(), emit::document(&hpa)));
    if has_requests { Some(document) } else { measuring_the_app(&document, document.manifests()?) }
}

fn metrics(manifests: &Manifests) -> impl Iterator<Item = (usize, &Metric)> {
    manifests.setup.hpa.iter().flat_map(|hpa| hpa.spec.metrics.iter().enumerate())
}

/// A sidecar with no request fails a metric of the whole pod, and an injected one is in no manifest.
fn measuring_the_app(document: &Document, manifests: &Manifests) -> Option<Document> {
    let (containers, cpu) = (&manifests.setup.deployment.pod.containers, Resource::Cpu);
    let lacks_request = |index: usize| containers[index].resources.request(&cpu).is_none();
    let is_possible = manifests.setup.scenario.cluster.release.has(Feature::ContainerResource)
        && manifests.setup.scalers.keda.is_none();
    let (index, percent) = metrics(manifests).find_map(|(index, metric)| match metric {
        Metric {
            source: Source::Resource { resource: Resource::Cpu, container: None },
            target: Target::Utilization(percent),
        } => Some((index, *percent)),
        _ => None,
    })?;
    if !is_possible || lacks_request(0) || !(1..containers.len()).any(lacks_request) {
        return None;
    }
    // This gives the metric a place of its own in an older API version.
    let written = edits::apply(document, &Edit::Set(Setting::Target(index), percent.into())).ok()?.document;
    let (hpa, _) = written.manifests()?.hpa.as_ref().filter(|(_, read)| read.api.has_v2_shape())?;
    let target = json!({"type": "Utilization", "averageUtilization": percent});
    let metric = json!({"type": "ContainerResource", "containerResource": {"name": "cpu", "container": containers[0].name, "target": target}});
    let change = yaml::Change::Set(hpa.place.keys("spec.metrics").index(index), metric);
    Some(edits::apply_changes(&written, &[change]).ok()?.document)
}

fn without_memory_metric(document: &Document, manifests: &Manifests) -> Option<Document> {
    let measuring = |resource: Resource| {
        metrics(manifests).find(|(_, metric)| metric.source.resource() == Some(&resource))
    };
    let (index, _) = measuring(Resource::Cpu).and(measuring(Resource::Memory))?;
    Some(edits::apply(document, &Edit::RemoveMetric(index)).ok()?.document)
}

fn with_calm_window(document: &Document, manifests: &Manifests) -> Option<Document> {
    let window = scale_down_window(&manifests.setup)?;
    let change = Some(Change::Window(Direction::Down, CALM_WINDOW)).filter(|_| window < CALM_WINDOW)?;
    Some(Patch::of([change]).apply(document).ok()?.document)
}
