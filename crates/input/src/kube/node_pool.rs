//! A `karpenter.sh/v1` NodePool.

use hpalab_messages::karpenter as words;
use hpalab_model::Time;
use hpalab_model::deployment::CountOrPercent;
use hpalab_model::karpenter::{DisruptionBudget, NodePool};
use hpalab_model::nodes::Taint;
use hpalab_model::pod::Size;
use hpalab_yaml::Node;

use super::meta::read_envelope;
use crate::scenario::MAX_DURATION;
use crate::{Field, NoteKind};

/// Those by which a requirement can rule an instance type out, without their domain.
pub(crate) const INSTANCE_LABELS: [&str; 6] = [
    "instance-type",
    "instance-family",
    "instance-size",
    "instance-category",
    "instance-cpu",
    "instance-memory",
];
const OPERATORS: [&str; 8] = ["In", "NotIn", "Gt", "Lt", "Gte", "Lte", "Exists", "DoesNotExist"];

/// One of a NodePool's `requirements`.
pub(crate) struct Requirement<'a> {
    /// The label's name without its domain, which differs from cloud to cloud: `instance-cpu`.
    pub label: &'a str,
    operator: &'static str,
    values: Vec<&'a str>,
}

pub(crate) fn read_node_pool(root: &Field<'_>) -> NodePool {
    let (name, spec, default) = (read_envelope(root), root.get("spec"), NodePool::default());
    let disruption = spec.object("template disruption limits weight replicas").get("disruption");
    disruption.object("consolidationPolicy consolidateAfter budgets expireAfter");
    let leave_out =
        |field: &str| root.sink.note(NoteKind::NotSimulated, words::field_not_simulated(&name, field));
    let is_beta = root.get("apiVersion").text().is_some_and(|version| version.ends_with("v1beta1"));
    let underutilized = if is_beta { "WhenUnderutilized" } else { "WhenEmptyOrUnderutilized" };
    let policy = disruption.get("consolidationPolicy").one_of(&["WhenEmpty", "Balanced", underutilized]);
    let (after, budgets) = (disruption.get("consolidateAfter"), disruption.get("budgets"));
    let is_scheduled = |budget: &Field<'_>| budget.get("schedule").exists();
    let unsimulated = [
        (policy == Some(1), "Balanced"),
        (spec.get("replicas").exists(), "replicas"),
        (budgets.items().iter().any(is_scheduled), "budgets[].schedule"),
    ];
    unsimulated.into_iter().filter(|(is_there, _)| *is_there).for_each(|(_, field)| leave_out(field));
    let [cpu, memory] =
        ["cpu", "memory"].map(|key| spec.get("limits").get(key).amount().unwrap_or(f64::INFINITY));
    NodePool {
        limits: Size { cpu, memory },
        removes_only_empty: policy == Some(0),
        consolidate_after: match after.node.and_then(Node::scalar_text) {
            Some("Never") => Time::NEVER,
            _ => after.time_in(Time::ZERO..=MAX_DURATION * 12).unwrap_or(default.consolidate_after),
        },
        budgets: match budgets.exists() {
            true => budgets.items().iter().filter(|budget| !is_scheduled(budget)).map(read_budget).collect(),
            false => default.budgets,
        },
        name,
    }
}

fn read_budget(field: &Field<'_>) -> DisruptionBudget {
    let (nodes, reasons) =
        (field.object("nodes reasons schedule duration").get("nodes"), field.get("reasons"));
    let named: Vec<usize> = reasons
        .items()
        .iter()
        .filter_map(|reason| reason.one_of(&["Empty", "Underutilized", "Drifted"]))
        .collect();
    let is_percent = nodes.node.and_then(Node::scalar_text).is_some_and(|text| text.ends_with('%'));
    DisruptionBudget {
        nodes: match nodes.percent_in(0.0..=if is_percent { 100.0 } else { 1e9 }) {
            Some(count) if !is_percent => CountOrPercent::Count(count as i32),
            percent => CountOrPercent::Percent(percent.unwrap_or(10.0) as i32),
        },
        covers_empty: !reasons.exists() || named.contains(&0),
        covers_underutilized: !reasons.exists() || named.contains(&1),
    }
}

fn node_spec<'a>(root: &Field<'a>) -> Field<'a> {
    root.get("spec").get("template").get("spec")
}

pub(crate) fn read_taints(root: &Field<'_>) -> Vec<Taint> {
    let taints = node_spec(root).get("taints").items().into_iter().map(|taint| {
        let [key, value, effect] = ["key", "value", "effect"]
            .map(|key| taint.get(key).node.and_then(Node::scalar_text).unwrap_or_default().to_owned());
        Taint { key, value, effect }
    });
    taints.filter(|taint| taint.effect != "PreferNoSchedule").collect()
}

pub(crate) fn read_requirements<'a>(root: &Field<'a>) -> Vec<Requirement<'a>> {
    let each = node_spec(root).get("requirements").items_up_to(100).into_iter().filter_map(|field| {
        let key = field.get("key");
        let label = key.required("karpenter.k8s.aws/instance-category").text()?.rsplit('/').next()?;
        let is_slip = |likely: &&str| *likely != label && strsim::osa_distance(likely, label) == 1;
        if let Some(likely) = INSTANCE_LABELS.into_iter().find(is_slip) {
            key.warn(words::unknown_label(label, likely));
        }
        Some(Requirement {
            label,
            operator: OPERATORS[field.get("operator").required("In").one_of(&OPERATORS)?],
            values: field
                .get("values")
                .items_up_to(500)
                .iter()
                .filter_map(|value| value.node?.scalar_text())
                .collect(),
        })
    });
    each.collect()
}

impl Requirement<'_> {
    /// The values that it asks for by name.
    pub fn named(&self, label: &str) -> &[&str] {
        if self.label == label && self.operator == "In" { &self.values } else { &[] }
    }

    pub fn allows(&self, value: &str) -> bool {
        let order = || value.parse::<f64>().ok()?.partial_cmp(&self.values.first()?.parse().ok()?);
        match self.operator {
            "In" => self.values.contains(&value),
            "NotIn" => !self.values.contains(&value),
            "Gt" => order().is_some_and(|order| order.is_gt()),
            "Lt" => order().is_some_and(|order| order.is_lt()),
            "Gte" => order().is_some_and(|order| order.is_ge()),
            "Lte" => order().is_some_and(|order| order.is_le()),
            operator => operator == "Exists",
        }
    }
}
