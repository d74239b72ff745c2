use hpalab_edit::edits::Edit;
use hpalab_model::Setting;
use hpalab_model::nodes::{AntiAffinity, Placement};

use crate::finding::Detection;
use crate::subject::Subject;
use crate::{Basis, Fix, Level, Rule};

pub(super) const RULE: Rule = Rule {
    name: "node-for-each-pod",
    level: Level::Advice,
    basis: Basis::Scenario,
    when: words::when,
    check: |subject| Vec::from_iter(check(subject)),
};

mod words {
    hpalab_messages::catalog! {
        when = "Hard anti-affinity by host leaves most of an elastic pool's nodes empty." | "按主机的硬反亲和让弹性节点池的节点大部分闲置。";
        node_for_each_pod(slots) = "Required anti-affinity puts one pod on a node that could hold {slots}. Each replica needs its own node, and must wait for it. Preferred anti-affinity spreads pods without that cost."
            | "硬反亲和让本可容纳 {slots} 个 Pod 的节点只放一个。每个副本都要独占一个节点，还要等节点就绪；软反亲和同样能分散 Pod，却没有这个代价。";
        make_it_soft = "Make the anti-affinity soft" | "改为软反亲和";
    }
}

fn check(subject: &Subject<'_>) -> Option<Detection> {
    let workload = Some(&subject.setup.deployment)
        .filter(|workload| workload.placement.anti_affinity == AntiAffinity::Hard)?;
    let pools = subject.setup.scenario.nodes.as_ref()?.pools.iter().filter(|pool| pool.is_elastic);
    let slots = pools
        .map(|pool| {
            pool.slots(workload.pod.requests(), Placement { tolerated: u32::MAX, ..Placement::default() })
        })
        .min()?;
    let soften = Edit::Set(Setting::AntiAffinity, f64::from(AntiAffinity::Soft as u8));
    (slots > 2 && subject.knows_pod_placement()).then(|| {
        let location = subject.workload("spec.template.spec.affinity.podAntiAffinity");
        location
            .report(words::node_for_each_pod(slots))
            .fix(Fix::new(words::make_it_soft(), []).after([soften]))
    })
}

#[cfg(test)]
examples! {
    example("podAntiAffinity", &[CLOUD, ("      containers:", "      affinity:\n        podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}\n      containers:")], ("cpu: 2,", "cpu: 1,")),
}
