//! Which PodDisruptionBudget covers a workload's pods, and what else bears on nodes.

use hpalab_messages::cluster_parts as words;
use hpalab_model::Release;
use hpalab_model::scenario::Setup;
use hpalab_yaml::Node;

use crate::kube::placement::{BUDGET_KIND, always_evicts_unready, covers, read_budget, read_placement};
use crate::{Inventory, NoteKind, Object, Sink};

/// Reads what bears on nodes where the scenario has any, and else says that it plays no part.
/// Returns the budget that covers the pods.
pub(super) fn place_pods(
    setup: &mut Setup,
    workload: &Object,
    has_vpa: bool,
    inventory: &Inventory,
    sink: &Sink,
) -> Option<Object> {
    let near = inventory.index.budgets_near(workload).into_iter().map(|place| &inventory.objects()[place]);
    let budgets: Vec<&Object> = near.filter(|budget| covers(budget, workload)).collect();
    let Some(nodes) = &setup.scenario.nodes else {
        let is_written = |key: &&str| workload.at(&format!("spec.template.spec.{key}")).is_some();
        for name in ["affinity", "topologySpreadConstraints"]
            .into_iter()
            .filter(is_written)
            .chain(budgets.first().filter(|_| !has_vpa).map(|budget| budget.kind()))
        {
            sink.note(NoteKind::NotSimulated, words::needs_nodes(name));
        }
        // A VPA's evictions answer to the budget too.
        let budget = *budgets.first().filter(|_| has_vpa)?;
        let (field, placement) =
            (budget.field(setup.scenario.cluster.release, sink), &mut setup.deployment.placement);
        (placement.budget, placement.always_evicts_unready) =
            (read_budget(&field), always_evicts_unready(&field));
        return Some(budget.clone());
    };
    if inventory.workloads().len() == 1 {
        let others = inventory.of_kind(BUDGET_KIND).filter(|budget| !budgets.contains(budget));
        others.for_each(|budget| warn_of_idle(budget, sink));
    }
    let release = setup.scenario.cluster.release;
    let fields: Vec<_> = budgets.iter().map(|budget| budget.field(release, sink)).collect();
    setup.deployment.placement = read_placement(&workload.field(release, sink), &fields, &nodes.taints);
    budgets.first().map(|budget| (*budget).clone())
}

/// Only where the text shows that the workload is meant to be there: one of the same name, with other labels.
pub(super) fn warn_if_idle(inventory: &Inventory, budget: &Object, sink: &Sink) {
    let is_namesake = |object: &Object| {
        object.has_pod_template() && object.may_be_in(budget.namespace()) && !object.is_made_up()
    };
    let label = budget.at("spec.selector.matchLabels").map_or(&[][..], Node::entries).first();
    let covers_any = label.is_none_or(|label| {
        let mut labelled =
            inventory.with_pod_label(label.name(), label.value.scalar_text().unwrap_or_default());
        labelled.any(|object| object.may_be_in(budget.namespace()) && covers(budget, object))
    });
    if !covers_any && inventory.named(budget.name()).any(is_namesake) {
        warn_of_idle(budget, sink);
    }
}

fn warn_of_idle(budget: &Object, sink: &Sink) {
    budget.field(Release::default(), sink).get("spec").get("selector").warn(words::budget_covers_nothing());
}
