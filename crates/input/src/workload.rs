//! Which object the HPA scales.

use hpalab_messages::{paste as words, problem};
use hpalab_model::Release;
use hpalab_model::hpa::Hpa;

use crate::field::hint;
use crate::kube::ReadHpa;
use crate::yaml::{Node, Path};
use crate::{NoteKind, Object, Sink};

/// Whether the lab can run this object's pods.
pub(crate) fn is_workload(object: &Object) -> bool {
    object.kind() == "Deployment"
        || matches!(object.kind(), "StatefulSet" | "Rollout")
            && object.has(&Path::default().keys("spec.template"))
}

/// The HPA's target, if that is a Rollout that takes its pods from a Deployment, and that Deployment's name.
pub fn referring_rollout<'a>(objects: &'a [Object], hpa: &Hpa) -> Option<(&'a Object, &'a str)> {
    let rollout = objects.iter().find(|it| {
        (it.kind(), hpa.target.kind.as_str()) == ("Rollout", "Rollout") && it.name() == hpa.target.name
    })?;
    let name =
        rollout.node.find(&Path::default().keys("spec.workloadRef.name").0).and_then(Node::scalar_text)?;
    Some((rollout, name))
}

pub(crate) fn choose<'a>(
    objects: &'a [Object],
    hpa: Option<&(Object, ReadHpa)>,
    sink: &Sink,
) -> Option<&'a Object> {
    let workloads = || objects.iter().filter(|object| is_workload(object));
    let deployments: Vec<&Object> = workloads().filter(|it| it.kind() == "Deployment").collect();
    let Some((object, ReadHpa { hpa, .. })) = hpa else {
        return deployments.first().copied().or(workloads().next());
    };
    let Hpa { target, namespace, .. } = hpa;
    let find = |kind: &str, name: &str| {
        let mut named = workloads().filter(|it| it.kind().eq_ignore_ascii_case(kind) && it.name() == name);
        named.clone().find(|it| it.metadata("namespace") == namespace.as_deref()).or(named.next())
    };
    if let Some(found) = find(&target.kind, &target.name) {
        return Some(found);
    }
    if let Some(found) = referring_rollout(objects, hpa).and_then(|(_, name)| find("Deployment", name)) {
        sink.note(NoteKind::Assumed, words::workload_ref_approximated(found.name()));
        return Some(found);
    }
    let reference = object.field(Release::default(), sink).get("spec").get("scaleTargetRef");
    let is_deployment = target.kind.is_empty() || target.kind.eq_ignore_ascii_case("Deployment");
    let namesake = workloads().find(|it| it.name() == target.name);
    if let Some(found) = namesake.filter(|it| it.kind() != "Deployment") {
        reference.get("kind").warn(words::target_kind_differs(&target.kind, found.kind()));
        return Some(found);
    }
    if !is_deployment {
        sink.note(NoteKind::Assumed, problem::target_is_not_a_deployment(&target.kind));
    }
    if namesake.is_some() || !is_deployment {
        return namesake;
    }
    let field = reference.get("name");
    match deployments[..] {
        [] => {}
        [only] => field.warn(problem::target_name_differs(&target.name, only.name())),
        _ => field.warn(problem::target_not_found(
            &target.name,
            hint(&target.name, deployments.iter().map(|it| it.name())),
        )),
    }
    deployments.first().copied().filter(|_| deployments.len() == 1)
}
