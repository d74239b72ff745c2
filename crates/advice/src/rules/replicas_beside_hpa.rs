use hpalab_input::origin::Extent;
use hpalab_messages::advice as common;
use hpalab_model::event::Action;
use hpalab_model::sorting::Sorting;
use serde_json::Value;

use crate::finding::Detection;
use crate::location::Location;
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "replicas-beside-hpa",
    level: Level::Advice,
    basis: Basis::Manifests,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "A workload that an HPA scales has `replicas`. A Scenario in the same file may use the field as its starting count. For that, it must be within the HPA's range, with no `initialReplicas` and no Apply event. An object read from a cluster is judged by its last applied configuration."
            | "由 HPA 扩缩的工作负载写了 `replicas`。同一文件中的 Scenario 可以把它用作初始副本数，前提是它在 HPA 的上下限之内，且没有 `initialReplicas` 或 Apply 事件。从集群读出的对象以其上次 apply 的配置为准。";
        replicas_beside_hpa(replicas, hpa) = "Each apply of this manifest sets the count back to {replicas}, whatever the autoscaler `{hpa}` has chosen. Leave `replicas` out. The first apply without it can drop the count to 1. To avoid that, remove it with `kubectl apply edit-last-applied` first."
            | "每次 apply 这份清单都会把副本数改回 {replicas}，无论自动扩缩器 `{hpa}` 选了多少。请去掉 `replicas`。去掉后的第一次 apply 可能把副本数降为 1，因此请先用 `kubectl apply edit-last-applied` 删除它。";
    }
}

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let (hpa, location) = (subject.hpa?, Location::of(subject.manifests.scaled(), "spec.replicas"));
    // Other forms show the present count, or a guess, and not what is applied.
    let location = Some(location).filter(|location| location.object.extent() == Extent::Whole)?;
    // At 0 the field is how a person switches a service, and its HPA, off.
    let written = subject.setup.deployment.replicas.filter(|replicas| *replicas > 0 && location.exists())?;
    let reason = |replicas: i64| words::replicas_beside_hpa(replicas, hpa.object.name());
    let is_live =
        ["metadata.uid", "status.replicas"].iter().any(|keys| Location::of(location.object, keys).exists());
    if is_live {
        // A cluster always shows the count, so only what was applied tells; the fix belongs in that file.
        let applied = Location::of(location.object, "metadata.annotations").key(LAST_APPLIED);
        let manifest: Value = serde_json::from_str(applied.text()?).ok()?;
        return Some(applied.report(reason(manifest["spec"]["replicas"].as_i64()?)));
    }

    let (scenario, object) = (&subject.setup.scenario, &subject.manifests.scenario);
    let mut applies: Vec<_> =
        scenario.events.iter().filter(|event| matches!(event.action, Action::Apply { .. })).collect();
    let sets_start = scenario.initial_replicas.is_none() && scenario.table.is_none();
    let is_in_bounds = (hpa.spec.min_replicas..=hpa.spec.max_replicas).contains(&written);
    let is_own_scenario = object.extent() == Extent::Whole && subject.has_scenario_in_same_file;
    if sets_start && is_in_bounds && applies.is_empty() && is_own_scenario {
        return None;
    }
    let first = applies.first().map(|event| event.at);
    applies.shared_sort_by_key(|event| std::cmp::Reverse(event.index));
    // The run keeps its start, and an apply then has no count to write. No Scenario is added for that.
    let start = (sets_start && !object.supplied && written != hpa.spec.min_replicas)
        .then(|| subject.scenario("spec.initialReplicas").set(written));
    let fix = Fix::new(common::remove_field("replicas"), [location.remove()])
        .and(start)
        .and(applies.iter().map(|event| subject.scenario("spec.events").index(event.index).remove()));
    Some(location.report(reason(written.into())).at(first).fix(fix))
}

#[cfg(test)]
examples! {
    example("replicas: 6", &[REPLICAS, ("  duration", "  initialReplicas: 4\n  duration")], ("  initialReplicas: 4\n", "")),
    example("replicas: 6", &[REPLICAS, ("type: Rollout", "type: Apply, replicas: 6")], ("type: Apply", "type: Scale")),
    example("replicas: 3", &[REPLICAS, ("replicas: 6", "replicas: 3")], ("replicas: 3", "replicas: 4")),
    example("last-applied", &[REPLICAS, ("  name: web\n", "  name: web\n  uid: a1\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: '{\"spec\":{\"replicas\":3}}'\n")],
        ("\"replicas\":3", "")).unfixable(),
}
