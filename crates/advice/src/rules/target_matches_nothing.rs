use hpalab_input::Object;
use hpalab_messages::advice as common;

use super::edit_distance;
use crate::finding::Detection;
use crate::location::Location;
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "target-matches-nothing",
    level: Level::Warning,
    basis: Basis::Manifests,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "No workload in the HPA's namespace has the name and kind of `scaleTargetRef`. A similar workload exists, and nothing else scales it." | "HPA 所在的命名空间中没有工作负载与 `scaleTargetRef` 的名称和类型一致，但有一个未被其他扩缩器管理的工作负载与之接近。";
        target_matches_nothing(field, written, actual) = "A cluster would report FailedGetScale and never scale. `{field}` is `{written}` here, and the nearest workload has `{actual}`. Write `{field}: {actual}`."
            | "真实集群会报告 FailedGetScale，且永远不会扩缩：这里的 `{field}` 是 `{written}`，而最接近的工作负载是 `{actual}`。请写成 `{field}: {actual}`。";
    }
}

/// Of the workloads that nothing scales.
const MOST_SEARCHED: usize = 200;

pub(super) fn check(subject: &Subject<'_>) -> Option<Detection> {
    let (hpa, manifests) = (subject.hpa?, subject.manifests);
    let reference = Some(hpa.field("spec.scaleTargetRef")).filter(Location::is_known)?;
    let (name, kind) = (reference.keys("name").text()?, reference.keys("kind").text()?);
    let is_real = |object: &&Object| !object.is_made_up() && Location::of(object, "metadata.name").is_known();
    let own = Some(manifests.scaled()).filter(is_real);
    let is_target = |object: &Object| {
        // The API server also finds a kind that is written all in lower case.
        let is_kind = object.kind() == kind || object.kind().to_ascii_lowercase() == kind;
        object.name() == name && is_kind && object.may_be_in(hpa.object.namespace())
    };
    if own.is_some_and(is_target)
        || (own.is_none() && manifests.inventory.named(name).filter(is_real).any(is_target))
    {
        return None;
    }
    // The reader has taken the likeliest workload already, where there is one.
    let (workload, nearest) = own.map(|own| (manifests.workload(), own)).or_else(|| {
        let objects = manifests.inventory.objects();
        let unscaled = manifests
            .inventory
            .workloads()
            .iter()
            .rev()
            .take_while(|workload| workload.autoscalers.is_empty());
        let candidates = unscaled.take(MOST_SEARCHED).filter_map(|workload| {
            let object = Some(&objects[workload.rollout.or(workload.template)?]).filter(is_real)?;
            (object.may_be_in(hpa.object.namespace()) && is_similar(object.name(), name))
                .then_some((workload, object))
        });
        candidates.min_by_key(|(_, object)| edit_distance(object.name(), name))
    })?;
    if nearest.name().is_empty() || (nearest.name() != name && !nearest.kind().eq_ignore_ascii_case(kind)) {
        return None;
    }

    let fields = [("name", nearest.name()), ("kind", nearest.kind())];
    let mut wrong = fields.into_iter().filter(|(key, actual)| reference.keys(key).text() != Some(actual));
    let (key, actual) = wrong.next()?;
    let (location, api) =
        (reference.keys(key), Location::of(nearest, "apiVersion").text().filter(|_| kind != nearest.kind()));
    // A Scenario of the missing workload would be left naming nothing.
    let bindings = manifests.situation_objects().filter(|situation| {
        manifests.workload().template.is_none()
            && situation.at("spec.workload").is_some()
            && workload.scenarios.is_empty()
    });
    let fix = Fix::new(common::replace_with(location.text()?, actual), [location.set(actual)])
        .and(wrong.map(|(key, actual)| reference.keys(key).set(actual)))
        .and(api.map(|api| reference.keys("apiVersion").set(api)))
        .and(bindings.map(|situation| Location::of(situation, "spec.workload").set(workload.id.as_str())))
        .following_autoscaler();
    Some(location.report(words::target_matches_nothing(key, location.text()?, actual)).fix(fix))
}

/// As with a typing error, or a prefix that a chart adds. Any other name is another service.
fn is_similar(one: &str, other: &str) -> bool {
    one.contains(other) || other.contains(one) || edit_distance(one, other) <= (other.len() / 4).max(2)
}

#[cfg(test)]
examples! {
    example("scaleTargetRef", &[("Deployment, name: web", "Deployment, name: wbe")], ("kind: Deployment, name", "kind: CloneSet, name")),
    example("scaleTargetRef", &[("kind: Deployment, name", "kind: StatefulSet, name")], ("kind: Deployment", "kind: StatefulSet")),
}
