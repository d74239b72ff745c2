//! The ResourceQuotas that cover a workload's pods, and how much of each the rest of the namespace uses.

use hpalab_messages::context as words;
use hpalab_model::context::{Charge, Quota, QuotaItem, is_quota_resource};
use hpalab_model::hpa::{LabelRequirement, LabelSelector};
use hpalab_model::pod::{PodSpec, Resource};
use hpalab_model::qos::Qos;
use hpalab_model::quantity::Format;
use hpalab_model::sorting::Sorting;
use hpalab_model::{Quantity, Release};
use hpalab_yaml::Node;

use super::{lent_pods, namespace, resting_pods};
use crate::kube::count;
use crate::resolve::limit_ranges;
use crate::{Field, Manifests, NoteKind, Object, Sink, Workload};

pub(super) const KIND: &str = "ResourceQuota";
const COUNTS: [&str; 2] = ["pods", "count/pods"];
/// Of the other workloads in one namespace. Each is read again for every workload that is run.
const MOST_COUNTED: usize = 200;
/// Their pods count towards a quota, and the text does not say how many there are.
const UNCOUNTED_KINDS: [&str; 3] = ["DaemonSet", "Job", "CronJob"];

/// The pods of one workload, as admission sees them.
struct Pods<'a> {
    template: &'a Object,
    spec: PodSpec,
    count: i32,
}

pub(super) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let objects = namespace::beside(&manifests.inventory, KIND, &manifests.deployment);
    if objects.is_empty() {
        return;
    }
    let (setup, template) = (&manifests.setup, &manifests.deployment);
    let beside = setup.context.other_pods.as_ref().map_or(0, |others| others.count);
    let running = count(manifests.scaled().at("status.replicas")).unwrap_or(setup.initial_replicas());
    let own = Pods { template, spec: setup.deployment.pod.clone(), count: running.saturating_add(beside) };
    let has_status = |object: &&Object| object.at("status.used").is_some();
    let others = if objects.iter().all(has_status) { Vec::new() } else { other_workloads(manifests, sink) };

    let mut quotas = Vec::new();
    for object in objects {
        let root = object.field(setup.scenario.cluster.release, sink);
        let (spec, name) = (root.get("spec"), object.name());
        match covers(&spec, &own) {
            Some(true) => {}
            Some(false) => {
                sink.note(NoteKind::Understood, words::quota_out_of_scope(name));
                continue;
            }
            None => {
                sink.note(NoteKind::NotSimulated, words::quota_scope_unknown(name));
                continue;
            }
        }
        let mut items = read_items(&spec.get("hard"), &own);
        if template.is_made_up() && items.iter().any(|item| !matches!(item.charge, Charge::Fixed(_))) {
            items.retain(|item| matches!(item.charge, Charge::Fixed(_)));
            sink.note(NoteKind::NotSimulated, words::quota_needs_workload(name));
        }
        if items.is_empty() {
            continue;
        }
        if has_status(&object) {
            take_from_status(&mut items, &root.get("status").get("used"), &own);
            sink.note(NoteKind::Understood, words::quota_from_status(name));
        } else {
            let covered: Vec<&Pods<'_>> =
                others.iter().filter(|pods| covers(&spec, pods) == Some(true)).collect();
            for item in &mut items {
                let each =
                    covered.iter().map(|pods| each_uses(&item.name, pods).saturating_mul(pods.count.into()));
                item.used_by_others =
                    Quantity::from_milli(each.fold(0, i64::saturating_add), item.hard.format);
            }
            let note = match covered.len() {
                0 => words::quota_alone(name),
                workloads => words::quota_shared(name, workloads),
            };
            sink.note(NoteKind::Assumed, note);
        }
        if let Some(namespace) =
            object.namespace().filter(|name| template.namespace().is_none() && *name != "default")
        {
            sink.note(NoteKind::Assumed, words::namespace_assumed(KIND, name, namespace));
        }
        quotas.push(Quota { name: name.to_owned(), items });
    }
    manifests.setup.context.quotas = quotas;
}

fn read_items(hard: &Field<'_>, pods: &Pods<'_>) -> Vec<QuotaItem> {
    let items = hard.entries().into_iter().filter_map(|(name, value)| {
        let charge = charge(name, pods.template)?;
        let resource = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
        if !COUNTS.contains(&name) && !is_quota_resource(resource) {
            hard.sink.note(NoteKind::NotSimulated, words::quota_entry_unknown(name));
            return None;
        }
        Some(QuotaItem {
            name: name.to_owned(),
            charge,
            hard: value.quantity()?,
            used_by_others: Quantity::default(),
        })
    });
    let mut items: Vec<_> = items.collect();
    items.shared_sort_by(|one, other| one.name.cmp(&other.name));
    items
}

/// `None` for an entry that these pods do not count towards.
fn charge(entry: &str, template: &Object) -> Option<Charge> {
    if COUNTS.contains(&entry) {
        return Some(Charge::Fixed(Quantity::from_milli(1000, Format::Decimal)));
    }
    let limited = entry.strip_prefix("limits.");
    match Resource::named(limited.or(entry.strip_prefix("requests.")).unwrap_or(entry)) {
        // Only requests of an extended resource or of huge pages have a quota.
        Resource::Other(name) if name.contains('/') && !entry.starts_with("requests.") => None,
        Resource::Other(name) if name.starts_with("hugepages-") && limited.is_some() => None,
        Resource::Other(name) => other_amount(template, &name, limited.is_some()).map(Charge::Fixed),
        resource if limited.is_some() => Some(Charge::Limit(resource)),
        resource => Some(Charge::Request(resource)),
    }
}

/// The containers' sum of a resource that the model leaves out.
fn other_amount(template: &Object, resource: &str, is_limit: bool) -> Option<Quantity> {
    let containers = template.at("spec.template.spec.containers").map_or(&[][..], Node::items);
    let amounts = containers.iter().filter_map(|container| {
        let amount = |side| container.get("resources")?.get(side)?.get(resource)?.scalar_text()?.parse().ok();
        amount("requests").filter(|_| !is_limit).or_else(|| amount("limits"))
    });
    amounts.reduce(Quantity::plus)
}

/// In thousandths.
fn each_uses(entry: &str, pods: &Pods<'_>) -> i64 {
    charge(entry, pods.template).and_then(|charge| charge.of(&pods.spec.totals())).map_or(0, Quantity::milli)
}

/// `status.used` has the workload's own pods in it, though no more of them than fit into every entry.
fn take_from_status(items: &mut [QuotaItem], used: &Field<'_>, own: &Pods<'_>) {
    let entries = used.entries();
    let used =
        |item: &QuotaItem| Some(entries.iter().find(|(name, _)| *name == item.name)?.1.quantity()?.milli());
    let fitting = items.iter().filter_map(|item| used(item)?.checked_div(each_uses(&item.name, own)));
    let pods = fitting.fold(own.count.into(), i64::min).max(0);
    for item in items {
        let others = used(item).unwrap_or(0).saturating_sub(each_uses(&item.name, own).saturating_mul(pods));
        item.used_by_others = Quantity::from_milli(others.max(0), item.hard.format);
    }
}

/// Whether the pods are in all of the quota's scopes. `None` where one cannot be decided.
fn covers(spec: &Field<'_>, pods: &Pods<'_>) -> Option<bool> {
    let text = |field: &Field<'_>| field.text().unwrap_or_default().to_owned();
    let named =
        spec.get("scopes").items().into_iter().map(|scope| (text(&scope), "Exists".to_owned(), Vec::new()));
    let selected = spec.get("scopeSelector").get("matchExpressions").items().into_iter().map(|term| {
        let values = term.get("values").items().iter().map(text).collect();
        (text(&term.get("scopeName")), text(&term.get("operator")), values)
    });
    let is_best_effort = Qos::of(&pods.spec) == Qos::BestEffort;
    let mut is_covered = Some(true);
    for (key, operator, values) in named.chain(selected) {
        let holds = match key.as_str() {
            // A workload's pods cannot have `activeDeadlineSeconds`, which is what Terminating means here.
            "NotTerminating" => true,
            "Terminating" | "VolumeAttributesClass" => false,
            "BestEffort" => is_best_effort,
            "NotBestEffort" => !is_best_effort,
            "PriorityClass" => {
                let class = pods.template.text_at("spec.template.spec.priorityClassName");
                let labels = Vec::from_iter(class.map(|class| (key.clone(), class.to_owned())));
                let match_expressions = vec![LabelRequirement { key, operator, values }];
                LabelSelector { match_expressions, ..LabelSelector::default() }.matches(&labels)
            }
            _ => {
                is_covered = None;
                continue;
            }
        };
        if !holds {
            return Some(false);
        }
    }
    is_covered
}

fn other_workloads<'a>(manifests: &'a Manifests, sink: &Sink) -> Vec<Pods<'a>> {
    let (inventory, own) = (&*manifests.inventory, manifests.workload());
    let (namespace, release) = (own.namespace.as_deref(), manifests.setup.scenario.cluster.release);
    let mut uncounted = UNCOUNTED_KINDS.into_iter().flat_map(|kind| inventory.of_kind(kind));
    if let Some(object) = uncounted.find(|object| object.may_be_in(namespace)) {
        sink.note(NoteKind::NotSimulated, words::quota_leaves_out(object.kind()));
    }
    let is_beside = |other: &&Workload| {
        other.template != own.template
            && other.namespace.as_deref().unwrap_or("default") == namespace.unwrap_or("default")
    };
    let mut others = inventory.workloads().iter().filter(is_beside);
    let pods = others.by_ref().take(MOST_COUNTED).filter_map(|other| read_pods(manifests, other, release));
    let mut pods: Vec<_> = pods.collect();
    pods.retain(|pods| pods.count > 0 && !pods.template.is_made_up());
    if others.next().is_some() {
        sink.note(NoteKind::NotSimulated, words::quota_counts_first(MOST_COUNTED));
    }
    pods
}

fn read_pods<'a>(manifests: &'a Manifests, workload: &Workload, release: Release) -> Option<Pods<'a>> {
    let (inventory, place, unheard) = (&*manifests.inventory, workload.template?, Sink::default());
    let template = &inventory.objects()[place];
    let mut spec = inventory.deployment(place, release, &unheard).pod;
    limit_ranges::apply(&mut spec, template, inventory, &unheard);
    // A lender with an autoscaler is a workload of its own.
    let is_apart = || inventory.workloads().iter().any(|other| other.borrower == workload.rollout);
    let lent = workload
        .rollout
        .filter(|_| !is_apart())
        .map(|rollout| lent_pods(&inventory.objects()[rollout], template));
    Some(Pods { template, spec, count: resting_pods(inventory, workload).saturating_add(lent.unwrap_or(0)) })
}
