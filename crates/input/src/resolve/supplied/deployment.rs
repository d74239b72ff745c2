//! The Deployment that stands in for a missing one.

use std::collections::BTreeSet;

use hpalab_messages::{paste as words, pasted, problem};
use hpalab_model::hpa::{Hpa, Source};
use hpalab_model::pasted::Pasted;
use hpalab_model::pod::Resource;
use hpalab_model::vpa::Vpa;
use hpalab_yaml::{Entry, Node, Path};
use serde_json::{Value, json};

use crate::origin::{self, Origin};
use crate::resolve::inferred;
use crate::{NoteKind, Sink, Workload};

/// It has every container that the HPA or the scenario names, or else those of the VPA.
pub(in crate::resolve) fn deployment(
    workload: &Workload,
    hpa: Option<&Hpa>,
    scenario: Option<&Node>,
    status: &Pasted,
    vpa: Option<&Vpa>,
    sink: &Sink,
) -> Value {
    let app = scenario.and_then(|scenario| scenario.get("spec")?.get("app"));
    let part = |key| app.and_then(|app| app.get(key));
    let injected = part("sidecars")
        .map_or(&[][..], Node::items)
        .iter()
        .filter_map(|sidecar| sidecar.get("name")?.scalar_text());
    let described = part("containers").map_or(&[][..], Node::entries).iter().map(Entry::name);
    let measured = hpa.iter().flat_map(|hpa| &hpa.spec.metrics).filter_map(|metric| match &metric.source {
        Source::Resource { container, .. } => container.as_deref(),
        _ => None,
    });
    let mut names: Vec<&str> = Vec::new();
    for name in described.chain(measured).take(50) {
        if !names.contains(&name) && !injected.clone().any(|sidecar| sidecar == name) {
            names.push(name);
        }
    }
    let recommended = vpa.iter().flat_map(|vpa| &vpa.recommendations).filter(|_| names.is_empty());
    names.extend(
        recommended
            .map(|own| own.container.as_str())
            .filter(|name| !name.is_empty())
            .collect::<BTreeSet<_>>(),
    );
    if names.is_empty() {
        names.push("app");
    } else if !names.contains(&"others") && inferred::has_unnamed_container(status, &names) {
        names.push("others");
    }

    // A container that is called after the workload is the app. Any other is taken to be a sidecar.
    let lacking = status.missing_request().map(|(resource, name)| (resource, name.unwrap_or(names[0])));
    match &lacking {
        Some((_, name)) if names == ["app"] && workload.name.contains(name) => names[0] = name,
        Some((_, name)) if !names.contains(name) && !injected.clone().any(|sidecar| sidecar == *name) => {
            names.push(name);
        }
        _ => {}
    }

    let container = |name: &&str| json!({"name": name, "image": "example:1", "resources": {"requests": {"cpu": "500m", "memory": "512Mi"}}});
    let mut containers: Vec<Value> = names.iter().map(container).collect();
    let mut note = problem::deployment_supplied();
    let (list, mut measured) = (Path::default().keys("spec.template.spec.containers"), Vec::new());
    for resource in [Resource::Cpu, Resource::Memory] {
        let requests = inferred::requests(status, &resource, &names).into_iter().enumerate();
        for (index, request) in requests.filter_map(|(index, request)| Some((index, request?))) {
            containers[index]["resources"]["requests"][resource.name()] = request.to_string().into();
            sink.note(
                NoteKind::Understood,
                words::request_from_status(resource.name(), names[index], request),
            );
            note = words::deployment_from_status();
            measured.push(list.index(index).keys("resources.requests").key(resource.name().to_owned()));
        }
    }
    sink.note(NoteKind::Assumed, note);
    if let Some((resource, name)) = &lacking
        && let Some(index) = names.iter().position(|known| known == name)
        && let Some(requests) = containers[index]["resources"]["requests"].as_object_mut()
    {
        requests.shift_remove(resource.name());
        sink.note(NoteKind::Understood, pasted::request_left_out(resource.name(), name));
    }
    containers[0]["readinessProbe"] =
        json!({"httpGet": {"path": "/ready", "port": 8080}, "periodSeconds": 5});
    let name = &workload.name;
    let mut made_up = origin::scalars(&containers.clone().into(), &list);
    made_up.retain(|path| !measured.contains(path));
    made_up.splice(0..0, ["spec.selector", "spec.template.metadata"].map(|keys| Path::default().keys(keys)));
    let mut deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"name": name},
        "spec": {
            "selector": {"matchLabels": {"app": name}},
            "template": {"metadata": {"labels": {"app": name}}, "spec": {"containers": containers}},
        },
    });
    if let Some(namespace) = &workload.namespace {
        deployment["metadata"]["namespace"] = namespace.as_str().into();
    }
    origin::annotate(&mut deployment, origin::SOURCE, origin::STAND_IN);
    origin::mark(&mut deployment, Origin::MadeUp, &made_up);
    origin::mark(&mut deployment, Origin::Measured, &measured);
    deployment
}
