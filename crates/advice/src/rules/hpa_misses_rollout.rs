use crate::finding::Detection;
use crate::location::Location;
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "hpa-misses-rollout",
    level: Level::Warning,
    basis: Basis::Manifests,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "An HPA targets a Deployment that only provides the pod template for an Argo Rollout." | "HPA 指向的 Deployment 只是为 Argo Rollout 提供 Pod 模板。";
        hpa_misses_rollout(deployment, rollout, pods) = "The HPA targets the Deployment `{deployment}`, which only provides the pod template for the Rollout `{rollout}`. Nothing scales the Rollout's {pods} {pods|pod|pods}. Make the HPA target the Rollout."
            | "HPA 指向的 Deployment `{deployment}` 只是为 Rollout `{rollout}` 提供 Pod 模板。Rollout 的 {pods} 个 Pod 不会被自动扩缩。请让 HPA 指向 Rollout。";
        aim_and_retire(rollout) = "Aim the HPA at the Rollout `{rollout}`, and set `workloadRef.scaleDown` to `onsuccess`"
            | "让 HPA 指向 Rollout `{rollout}`，并把 `workloadRef.scaleDown` 设为 `onsuccess`";
        aim_at(rollout) = "Aim the HPA at the Rollout `{rollout}`" | "让 HPA 指向 Rollout `{rollout}`";
    }
}

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let rollout = subject.setup.context.other_pods.as_ref().filter(|others| others.kind == "Rollout")?;
    let reference = subject.hpa?.field("spec.scaleTargetRef");
    let fields =
        [("apiVersion", "argoproj.io/v1alpha1"), ("kind", "Rollout"), ("name", rollout.name.as_str())];
    let fix =
        Fix::new(words::aim_at(&rollout.name), fields.map(|(key, value)| reference.keys(key).set(value)));
    // Otherwise the HPA would go on to count the Deployment's own pods.
    let borrower =
        subject.manifests.workload().borrower.map(|place| &subject.manifests.inventory.objects()[place]);
    let scale_down = borrower.map(|borrower| Location::of(borrower, "spec.workloadRef.scaleDown"));
    let retiring = scale_down
        .map(|field| fix.clone().and([field.set("onsuccess")]).titled(words::aim_and_retire(&rollout.name)));
    let reason = words::hpa_misses_rollout(&subject.setup.deployment.name, &rollout.name, rollout.count);
    Some(reference.report(reason).fixes([fix].into_iter().chain(retiring).map(Fix::following_autoscaler)))
}

#[cfg(test)]
examples! {
    example("scaleTargetRef", &[object!("apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {replicas: 3, selector: {matchLabels: {app: web}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}, strategy: {canary: {}}}")], ("scaleTargetRef: {apiVersion: apps/v1, kind: Deployment", "scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout")),
}
