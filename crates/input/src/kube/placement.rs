//! What a pod template and a PodDisruptionBudget say about nodes.

use hpalab_messages::{cluster_parts as words, problem};
use hpalab_model::deployment::CountOrPercent;
use hpalab_model::nodes::{AntiAffinity, Budget, Placement, Spread, Taint};
use hpalab_model::{Release, Time};

use super::deployment::read_count_or_percent;
use super::meta::{read_envelope, read_labels, read_selector};
use crate::{Field, NoteKind, Object, Sink};
use hpalab_yaml::Node;

pub const BUDGET_KIND: &str = "PodDisruptionBudget";
pub const HOST_NAME: &str = "kubernetes.io/hostname";
pub const HARD_RULES: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub const SOFT_RULES: &str = "preferredDuringSchedulingIgnoredDuringExecution";
const SAFE_TO_EVICT: &str = "cluster-autoscaler.kubernetes.io/safe-to-evict";
pub const DO_NOT_DISRUPT: &str = "karpenter.sh/do-not-disrupt";
const MEMORY_PRESSURE: &str = "node.kubernetes.io/memory-pressure";
const UNREACHABLE: &str = "node.kubernetes.io/unreachable";

/// Whether a PodDisruptionBudget selects a workload's pods.
pub(crate) fn covers(budget: &Object, workload: &Object) -> bool {
    let unheard = Sink::default();
    let [budget, workload] =
        [budget, workload].map(|object| object.field(Release::default(), &unheard).get("spec"));
    let labels = read_labels(&workload.get("template").get("metadata").get("labels"));
    read_selector(&budget.get("selector")).is_some_and(|selector| selector.matches(&labels))
}

/// `budgets` are those that cover the pods.
pub(crate) fn read_placement(workload: &Field<'_>, budgets: &[Field<'_>], taints: &[Taint]) -> Placement {
    let template = workload.get("spec").get("template");
    let (metadata, pod) = (template.get("metadata"), template.get("spec"));
    let labels = read_labels(&metadata.get("labels"));
    budgets
        .iter()
        .skip(1)
        .for_each(|second| second.get("spec").get("selector").error(words::second_budget()));
    let annotation = metadata.get("annotations").get(SAFE_TO_EVICT);
    let tolerations = pod.get("tolerations").items();
    let is_tolerated = |key: &str, value: &str, effect: &str| {
        tolerations.iter().any(|own| tolerates(own, key, value, effect))
    };
    let tolerated =
        taints.iter().enumerate().filter(|(_, taint)| is_tolerated(&taint.key, &taint.value, &taint.effect));

    Placement {
        always_evicts_unready: budgets.first().is_some_and(always_evicts_unready),
        has_local_storage: template.node.is_some_and(has_local_storage),
        tolerated: tolerated.fold(0, |all, (place, _)| all | 1 << place),
        tolerates_memory_pressure: is_tolerated(MEMORY_PRESSURE, "", "NoSchedule"),
        spread: read_spread(&pod.get("topologySpreadConstraints"), &labels),
        anti_affinity: read_anti_affinity(&pod.get("affinity"), &labels),
        safe_to_evict: annotation.node.and_then(Node::scalar_text) != Some("false"),
        tolerates_unreachable: read_toleration(&pod.get("tolerations")),
        budget: budgets.first().and_then(read_budget),
        forbids_disruption: metadata.get("annotations").get(DO_NOT_DISRUPT).node.and_then(Node::scalar_text)
            == Some("true"),
        ..Placement::default()
    }
}

/// Whether the Cluster Autoscaler's rule for local storage keeps the node of a pod of this template.
pub fn has_local_storage(template: &Node) -> bool {
    let annotation = |name: &str| template.get("metadata")?.get("annotations")?.get(name)?.scalar_text();
    let expendable = annotation(&format!("{SAFE_TO_EVICT}-local-volumes")).unwrap_or_default();
    let is_local = |volume: &Node| {
        let text = |node: Option<&'_ Node>| node.and_then(Node::scalar_text).unwrap_or_default().to_owned();
        let is_on_disk = volume.get("emptyDir").is_some_and(|own| text(own.get("medium")) != "Memory");
        (is_on_disk || volume.get("hostPath").is_some())
            && !expendable.split(',').any(|name| name == text(volume.get("name")))
    };
    let volumes = template.get("spec").and_then(|spec| spec.get("volumes")).map_or(&[][..], Node::items);
    annotation(SAFE_TO_EVICT) != Some("true") && volumes.iter().any(is_local)
}

fn tolerates(toleration: &Field<'_>, key: &str, value: &str, effect: &str) -> bool {
    let text = |name| toleration.get(name).node.and_then(Node::scalar_text).unwrap_or_default();
    ["", key].contains(&text("key"))
        && ["", effect].contains(&text("effect"))
        && (text("operator") == "Exists" || text("value") == value)
}

/// Any constraint of the pod's own takes the place of the scheduler's.
fn read_spread(field: &Field<'_>, labels: &[(String, String)]) -> Option<Spread> {
    let items = field.items();
    let is_simulated = |item: &&Field<'_>| {
        item.get("topologyKey").text() == Some(HOST_NAME)
            && read_selector(&item.get("labelSelector")).is_some_and(|selector| selector.matches(labels))
    };
    let own = items.iter().find(is_simulated);
    if items.len() > usize::from(own.is_some()) {
        field.sink.note(NoteKind::NotSimulated, words::spread_of_others());
    }
    let spread = own.map(|item| Spread {
        max_skew: item.get("maxSkew").int().unwrap_or(1).max(1),
        is_required: item.get("whenUnsatisfiable").text() != Some("ScheduleAnyway"),
        is_by_revision: item
            .get("matchLabelKeys")
            .items()
            .iter()
            .any(|key| key.text().is_some_and(|key| key.ends_with("-hash"))),
    });
    spread.or(items.is_empty().then_some(Spread::DEFAULT))
}

fn read_anti_affinity(affinity: &Field<'_>, labels: &[(String, String)]) -> AntiAffinity {
    let leave_out =
        |name: &str| affinity.sink.note(NoteKind::NotSimulated, problem::scheduling_not_simulated(name));
    let rules = affinity.object("nodeAffinity podAffinity podAntiAffinity").get("podAntiAffinity");
    ["nodeAffinity", "podAffinity"].into_iter().filter(|key| affinity.get(key).exists()).for_each(leave_out);
    rules.object(&format!("{HARD_RULES} {SOFT_RULES}"));
    let parts_own_pods = |term: &Field<'_>| {
        term.object(
            "labelSelector topologyKey namespaces namespaceSelector matchLabelKeys mismatchLabelKeys",
        );
        if term.get("matchLabelKeys").exists() {
            leave_out("matchLabelKeys");
        }
        let by_host = term.get("topologyKey").required(HOST_NAME).text() == Some(HOST_NAME);
        let applies = by_host
            && read_selector(&term.get("labelSelector")).is_some_and(|selector| selector.matches(labels));
        if !applies {
            term.sink.note(NoteKind::NotSimulated, words::anti_affinity_of_others());
        }
        applies
    };
    let hard = rules.get(HARD_RULES).items().iter().filter(|term| parts_own_pods(term)).count();
    let soft = rules
        .get(SOFT_RULES)
        .items()
        .iter()
        .filter(|rule| parts_own_pods(&rule.get("podAffinityTerm")))
        .count();
    match (hard, soft) {
        (0, 0) => AntiAffinity::None,
        (0, _) => AntiAffinity::Soft,
        _ => AntiAffinity::Hard,
    }
}

/// A pod's own toleration takes the place of the one that admission adds, and with no time it holds for ever.
fn read_toleration(field: &Field<'_>) -> Time {
    let covers = |toleration: &Field<'_>| {
        let text = |key| toleration.get(key).text().unwrap_or_default();
        matches!(text("key"), "" | UNREACHABLE) && matches!(text("effect"), "" | "NoExecute")
    };
    match field.items().iter().find(|toleration| covers(toleration)) {
        Some(own) => own
            .get("tolerationSeconds")
            .int()
            .map_or(Time::NEVER, |seconds| Time::seconds(seconds.max(0).into())),
        None => Placement::default().tolerates_unreachable,
    }
}

pub(crate) fn always_evicts_unready(budget: &Field<'_>) -> bool {
    budget.get("spec").get("unhealthyPodEvictionPolicy").text() == Some("AlwaysAllow")
}

pub(crate) fn read_budget(root: &Field<'_>) -> Option<Budget> {
    read_envelope(root);
    let spec = root.get("spec");
    spec.object("minAvailable maxUnavailable selector unhealthyPodEvictionPolicy");
    read_selector(&spec.get("selector"));
    spec.get("unhealthyPodEvictionPolicy").one_of(&["IfHealthyBudget", "AlwaysAllow"]);
    let [least, most] = ["minAvailable", "maxUnavailable"].map(|key| {
        let field = spec.get(key);
        read_count_or_percent(&field).inspect(|value| {
            if matches!(value, CountOrPercent::Percent(101..)) {
                field.error(problem::too_large(key, field.written(), "100%"));
            }
        })
    });
    if least.and(most).is_some() {
        spec.get("maxUnavailable").error(words::budget_has_both());
    }
    least.map(Budget::MinAvailable).or(most.map(Budget::MaxUnavailable))
}
