use hpalab_model::vpa::{ContainerPolicy, UpdateMode};
use serde_json::json;

use crate::amount::{RESOURCES, named};
use crate::finding::Detection;
use crate::location::Location;
use crate::subject::{ResourceMetric, Subject};
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "vpa-on-same-resource",
    level: Level::Warning,
    basis: Basis::Manifests,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "A VerticalPodAutoscaler sets the request that a Utilization target is measured against." | "VerticalPodAutoscaler 会改写 Utilization 目标所依据的请求值。";
        vpa_on_same_resource(vpa, resource) = "The VPA `{vpa}` rewrites the {resource} request, and the HPA's Utilization is a share of that request. More pods mean less usage for each, so the VPA lowers the request. Then the HPA adds pods again. It takes a run of days to show this."
            | "VPA `{vpa}` 会改写{resource}请求值，而 HPA 的 Utilization 正是相对于这个请求值的比例。Pod 越多，每个 Pod 的用量越低，于是 VPA 调低请求值，HPA 又继续扩容。要运行几天才能看到这一点。";
        leave_to_vpa(resource) = "Let the VPA set only the {resource} request" | "让 VPA 只设置{resource}请求值";
        only_recommend = "Let the VPA only recommend, with `updateMode: \"Off\"`" | "使用 `updateMode: \"Off\"`，让 VPA 只给出建议";
    }
}

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let vpa = subject.setup.vpa.as_ref().filter(|vpa| vpa.mode != UpdateMode::Off)?;
    let metrics: Vec<_> = subject.resource_metrics().filter(ResourceMetric::is_utilization).collect();
    // Without the workload, no container's own policy can be ruled out.
    let own_policies = || {
        vpa.policies
            .iter()
            .filter(|policy| subject.manifests.deployment.is_made_up() && policy.container != "*")
    };
    let shared = metrics.iter().find(|metric| {
        let controls = |policy: &ContainerPolicy| {
            !policy.is_off
                && RESOURCES
                    .iter()
                    .zip(policy.controls)
                    .any(|(resource, is_set)| is_set && resource == metric.resource)
        };
        match own_policies().next() {
            Some(_) => own_policies().any(controls),
            None => metric.containers.iter().any(|container| controls(vpa.policy_of(container.name()))),
        }
    })?;
    let spec = Location::of(&subject.manifests.inventory.objects()[subject.manifests.vpa()?], "spec");
    let free =
        RESOURCES.into_iter().find(|resource| metrics.iter().all(|metric| metric.resource != resource));
    let fix = match free.filter(|_| vpa.policies.is_empty()) {
        Some(free) => {
            let policy = json!([{"containerName": "*", "controlledResources": [free.name()]}]);
            Fix::new(
                words::leave_to_vpa(named(&free)),
                [spec.keys("resourcePolicy.containerPolicies").set(policy)],
            )
        }
        None => Fix::new(words::only_recommend(), [spec.keys("updatePolicy.updateMode").set("Off")]),
    };
    Some(
        spec.keys("targetRef")
            .report(words::vpa_on_same_resource(&vpa.name, named(shared.resource)))
            .fix(fix),
    )
}

#[cfg(test)]
examples! {
    example("targetRef", &[object!("apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: web}, spec: {targetRef: {kind: Deployment, name: web}}")], ("spec: {targetRef", "spec: {updatePolicy: {updateMode: 'Off'}, targetRef")),
    example("targetRef", &[object!("kind: VerticalPodAutoscaler, metadata: {name: web}, spec: {targetRef: {kind: Deployment, name: web}, resourcePolicy: {containerPolicies: [{containerName: '*', mode: 'Off'}, {containerName: app, controlledResources: [cpu]}]}}")], ("[cpu]", "[memory]")),
}
