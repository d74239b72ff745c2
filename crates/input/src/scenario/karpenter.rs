//! `nodes.karpenter`, and the instance types that each NodePool may launch.

use hpalab_messages::{karpenter as words, problem};
use hpalab_model::Time;
use hpalab_model::karpenter::{Karpenter, NodePool, Offering};
use hpalab_model::nodes::{Pool, Taint};
use hpalab_model::pod::Size;
use hpalab_model::sorting::Sorting;

use super::SOME_TIME;
use super::demand::PRICES;
use super::nodes::{MAX_NODES, read_allocatable, read_max_pods, taint_bit};
use crate::kube::node_pool::{INSTANCE_LABELS, Requirement, read_node_pool, read_requirements, read_taints};
use crate::{Field, NoteKind};

const MAX_NODE_POOLS: usize = 20;
const MAX_INSTANCE_TYPES: usize = 100;
const MEBIBYTE: f64 = Size::GIB / 1024.0;
/// A size's name, its cores, its share of the category's memory and price for those cores, and its most pods.
type InstanceSize = (&'static str, f64, f64, i32);
/// A category's usual family, its GiB for each core, its price for a core and an hour, and its sizes.
const CATEGORIES: [(&str, f64, f64, &[InstanceSize]); 4] = [
    ("c6i", 2.0, 0.0425, SIZES),
    ("m6i", 4.0, 0.048, SIZES),
    ("r6i", 8.0, 0.063, SIZES),
    ("t3", 4.0, 0.0416, BURSTABLE_SIZES),
];
const SIZES: &[InstanceSize] = &[
    ("large", 2.0, 1.0, 29),
    ("xlarge", 4.0, 1.0, 58),
    ("2xlarge", 8.0, 1.0, 58),
    ("4xlarge", 16.0, 1.0, 234),
    ("8xlarge", 32.0, 1.0, 234),
    ("12xlarge", 48.0, 1.0, 234),
    ("16xlarge", 64.0, 1.0, 737),
];
const BURSTABLE_SIZES: &[InstanceSize] = &[
    ("small", 2.0, 0.25, 11),
    ("medium", 2.0, 0.5, 17),
    ("large", 2.0, 1.0, 35),
    ("xlarge", 4.0, 1.0, 58),
    ("2xlarge", 8.0, 1.0, 58),
];

#[derive(Clone)]
struct InstanceType {
    name: String,
    capacity: Size,
    allocatable: Size,
    max_pods: i32,
    price: Option<f64>,
}

/// `node_pools` are the roots of those objects. Their taints join the `known` ones.
pub(super) fn read_karpenter(
    field: &Field<'_>,
    node_pools: &[Field<'_>],
    known: &mut Vec<Taint>,
) -> Karpenter {
    let provision_time = field
        .section("provisionTime instanceTypes")
        .get("provisionTime")
        .time_in(SOME_TIME)
        .unwrap_or(Karpenter::DEFAULT_PROVISION_TIME);
    let written: Vec<_> =
        field.get("instanceTypes").items_up_to(MAX_INSTANCE_TYPES).iter().map(read_instance_type).collect();
    let mut karpenter = Karpenter { provision_time, ..Karpenter::default() };
    field.sink.note(NoteKind::Assumed, words::modelled());
    if written.is_empty() {
        field.sink.note(NoteKind::Assumed, words::built_in_types());
    }
    if node_pools.is_empty() {
        field.sink.note(NoteKind::Assumed, words::default_node_pool());
        add(&mut karpenter, NodePool::default(), allowed(&written, &[]), 0);
    }
    node_pools
        .get(MAX_NODE_POOLS)
        .inspect(|excess| excess.error(problem::too_many_items("NodePool", MAX_NODE_POOLS)));
    for root in node_pools.iter().take(MAX_NODE_POOLS) {
        let (node_pool, types) = (read_node_pool(root), allowed(&written, &read_requirements(root)));
        if types.is_empty() {
            root.get("spec")
                .get("template")
                .get("spec")
                .get("requirements")
                .warn(words::no_instance_type(&node_pool.name));
        }
        let taints = read_taints(root)
            .into_iter()
            .filter_map(|taint| taint_bit(root, taint, known))
            .fold(0, |all, bit| all | bit);
        add(&mut karpenter, node_pool, types, taints);
    }
    karpenter
}

fn add(karpenter: &mut Karpenter, node_pool: NodePool, types: Vec<InstanceType>, taints: u32) {
    let place = karpenter.node_pools.len();
    karpenter.offerings.extend(types.into_iter().map(
        |InstanceType { name, capacity, allocatable, max_pods, price }| Offering {
            node_pool: place,
            capacity,
            pool: Pool {
                name,
                allocatable,
                max_pods,
                min: 0,
                max: MAX_NODES,
                is_elastic: false,
                provision_time: Time::ZERO,
                price,
                neighbours: Vec::new(),
                taints,
            },
        },
    ));
    karpenter.node_pools.push(node_pool);
}

fn read_instance_type(field: &Field<'_>) -> InstanceType {
    let allocatable = read_allocatable(field.section("name cpu memory maxPods price"));
    InstanceType {
        name: field.get("name").required("m6i.xlarge").text().unwrap_or_default().to_owned(),
        capacity: allocatable,
        allocatable,
        max_pods: read_max_pods(field),
        price: field.get("price").number_in(PRICES),
    }
}

fn allowed(written: &[InstanceType], requirements: &[Requirement<'_>]) -> Vec<InstanceType> {
    let mut types = if written.is_empty() { built_in(requirements) } else { written.to_vec() };
    types.retain(|own| {
        requirements
            .iter()
            .all(|requirement| own.label(requirement.label).is_none_or(|value| requirement.allows(&value)))
    });
    types.truncate(MAX_INSTANCE_TYPES);
    types
}

/// A family that a requirement names is taken to be like the built-in one of its category.
fn built_in(requirements: &[Requirement<'_>]) -> Vec<InstanceType> {
    let named = requirements
        .iter()
        .flat_map(|own| [own.named("instance-family"), own.named("instance-type")])
        .flatten();
    let mut families: Vec<&str> = named.filter_map(|name| name.split('.').next()).collect();
    families.shared_sort();
    families.dedup();
    if families.is_empty() {
        // CPU credits are not simulated, so burstable types are only there when they are asked for.
        let wants_burstable = requirements.iter().any(|own| own.named("instance-category").contains(&"t"));
        families.extend(
            CATEGORIES
                .map(|(family, ..)| family)
                .into_iter()
                .filter(|family| wants_burstable || *family != "t3"),
        );
    }
    let categories = families.into_iter().filter_map(|family| {
        Some((family, CATEGORIES.into_iter().find(|(usual, ..)| family.starts_with(&usual[..1]))?))
    });
    let each = categories.flat_map(|(family, (_, gibibytes, price, sizes))| {
        sizes.iter().map(move |&(size, cores, share, max_pods)| {
            let capacity = Size { cpu: cores, memory: cores * share * gibibytes * Size::GIB };
            // What EKS sets aside for the machine, the kubelet and eviction.
            let cpu = cores - 0.07 - 0.005 * (cores.min(4.0) - 2.0) - 0.0025 * (cores - 4.0).max(0.0);
            let memory =
                (capacity.memory * 0.925 / MEBIBYTE - 11.0 * f64::from(max_pods) - 355.0).floor() * MEBIBYTE;
            InstanceType {
                name: format!("{family}.{size}"),
                capacity,
                allocatable: Size { cpu, memory },
                max_pods,
                price: Some(price * cores * share),
            }
        })
    });
    each.collect()
}

/// Whether a requirement on this label can rule an instance type out.
pub fn is_instance_label(key: &str) -> bool {
    key.rsplit('/').next().is_some_and(|label| INSTANCE_LABELS.contains(&label))
}

impl InstanceType {
    /// `None` for a label that the lab does not know, which rules no type out.
    fn label(&self, name: &str) -> Option<String> {
        let parts = self.name.split_once('.');
        Some(match name {
            "instance-type" => self.name.clone(),
            "instance-family" => parts?.0.to_owned(),
            "instance-size" => parts?.1.to_owned(),
            "instance-category" => parts?.0.chars().take_while(char::is_ascii_alphabetic).collect(),
            "instance-cpu" => self.capacity.cpu.ceil().to_string(),
            "instance-memory" => (self.capacity.memory / MEBIBYTE).ceil().to_string(),
            _ => return None,
        })
    }
}
