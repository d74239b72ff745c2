//! Ways to find an object without looking at every other.

use std::collections::{BTreeMap, BTreeSet};

use hpalab_model::sorting::Sorting;
use hpalab_yaml::Node;

use crate::kube::count;
use crate::kube::placement::BUDGET_KIND;
use crate::{NODE_POOL_KIND, Object, SYSTEM_KIND};

#[derive(Debug, Default)]
pub(crate) struct Index {
    objects: Vec<Object>,
    /// These cannot be found, like those that are switched off.
    pub superseded: BTreeSet<usize>,
    by_kind: Places,
    by_name: Places,
    /// By [`full_name`].
    by_full_name: Places,
    /// By `key=value`.
    by_pod_label: Places,
    /// By one label that the selector asks for, or under "" where it asks for none.
    budgets: Places,
}

#[derive(Debug, Default)]
struct Places(BTreeMap<String, Vec<usize>>);

impl Places {
    fn add(&mut self, key: impl Into<String>, place: usize) {
        self.0.entry(key.into()).or_default().push(place);
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

/// The HPA controller finds a kind whatever its case.
fn full_name(kind: &str, namespace: Option<&str>, name: &str) -> String {
    format!("{}/{}/{name}", kind.to_ascii_lowercase(), namespace.unwrap_or_default())
}

fn labels(map: Option<&Node>) -> impl Iterator<Item = String> {
    let entries = map.map_or(&[][..], Node::entries).iter();
    entries.map(|entry| format!("{}={}", entry.name(), entry.value.scalar_text().unwrap_or_default()))
}

fn pod_labels(object: &Object) -> impl Iterator<Item = String> {
    labels(object.at(match object.kind() {
        "Pod" => "metadata.labels",
        "CronJob" => "spec.jobTemplate.spec.template.metadata.labels",
        _ => "spec.template.metadata.labels",
    }))
}

impl Index {
    pub fn of(objects: Vec<Object>, superseded: BTreeSet<usize>) -> Self {
        let mut index = Self::default();
        for (place, object) in objects
            .iter()
            .enumerate()
            .filter(|(place, object)| !object.is_switched_off() && !superseded.contains(place))
        {
            index.by_kind.add(object.kind(), place);
            index.by_name.add(object.name(), place);
            index.by_full_name.add(full_name(object.kind(), object.namespace(), object.name()), place);
            pod_labels(object).for_each(|label| index.by_pod_label.add(label, place));
            if object.kind() == BUDGET_KIND {
                index
                    .budgets
                    .add(labels(object.at("spec.selector.matchLabels")).next().unwrap_or_default(), place);
            }
        }
        Self { objects, superseded, ..index }
    }

    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    pub fn of_kind(&self, kind: &str) -> &[usize] {
        self.by_kind.get(kind)
    }

    pub fn systems(&self) -> impl Iterator<Item = usize> {
        self.of_kind(SYSTEM_KIND).iter().copied().filter(|place| self.objects[*place].is_of_lab())
    }

    pub fn system(&self) -> Option<usize> {
        self.systems().next()
    }

    pub fn node_pools(&self) -> Vec<usize> {
        let mut places = self.of_kind(NODE_POOL_KIND).to_vec();
        places.retain(|place| self.objects[*place].is(NODE_POOL_KIND, "karpenter.sh/"));
        places.shared_sort_by_key(|place| {
            (std::cmp::Reverse(count(self.objects[*place].at("spec.weight"))), self.objects[*place].name())
        });
        places
    }

    /// A System that says nothing of nodes takes them from the NodePools of its text.
    pub fn system_implies_karpenter(&self) -> bool {
        let has_no_nodes = |place: usize| self.objects[place].at("spec.nodes").is_none();
        self.system().is_some_and(has_no_nodes) && !self.node_pools().is_empty()
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name)
    }

    pub fn with_pod_label(&self, key: &str, value: &str) -> &[usize] {
        self.by_pod_label.get(&format!("{key}={value}"))
    }

    /// With exactly this namespace, or with none where none is given. Of two copies the first counts,
    /// unless the lab made it up.
    pub fn find(&self, kind: &str, namespace: Option<&str>, name: &str) -> Option<usize> {
        let copies = self.by_full_name.get(&full_name(kind, namespace, name));
        match copies {
            [only] => Some(*only),
            _ => copies.iter().find(|place| !self.objects[**place].is_made_up()).or(copies.first()).copied(),
        }
    }

    /// The PodDisruptionBudgets of its namespace whose selector can match a workload's pods.
    pub fn budgets_near(&self, workload: &Object) -> Vec<usize> {
        let keys = pod_labels(workload).chain([String::new()]);
        let mut places: Vec<usize> = keys.flat_map(|key| self.budgets.get(&key)).copied().collect();
        places.retain(|place| self.objects[*place].may_be_in(workload.namespace()));
        places.shared_sort();
        places.dedup();
        places
    }
}
