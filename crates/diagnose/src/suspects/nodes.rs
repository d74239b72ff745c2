//! Nodes that are slow to come, too few or short of memory.

use hpalab_input::Object;
use hpalab_messages::{diagnose as words, karpenter};
use hpalab_model::Time;
use hpalab_model::nodes::{AntiAffinity, Pool};
use hpalab_model::pod::Resource;
use hpalab_sim::trace::{Entry, NodeEvent};
use hpalab_yaml::{Change, Path};

use super::case::{set, some};
use super::resources::quantity;
use super::{Breadth, Case, Suspect};

const AT_ONCE: Time = Time::seconds(1);
/// The reader's limit.
const MOST_NODES: i32 = 1000;

pub fn provision_time(case: &Case<'_>) -> Option<Suspect> {
    let slow = pools(case).filter(|(_, pool)| pool.is_elastic && pool.provision_time > AT_ONCE);
    let changes = some(slow.map(|(place, _)| set(place.key("provisionTime"), AT_ONCE.to_string())))?;
    Some(Suspect::changed("node-wait", words::node_wait(), words::with_nodes_at_once(AT_ONCE), changes))
}

pub fn launch_time(case: &Case<'_>) -> Option<Suspect> {
    case.setup
        .scenario
        .nodes
        .as_ref()?
        .karpenter
        .as_ref()
        .filter(|karpenter| karpenter.provision_time > AT_ONCE)?;
    let changes = vec![set(case.scenario("nodes.karpenter.provisionTime"), AT_ONCE.to_string())];
    Some(Suspect::changed("node-wait", words::node_wait(), words::with_nodes_at_once(AT_ONCE), changes))
}

pub fn node_pool_limits(case: &Case<'_>) -> Option<Suspect> {
    let limited: Vec<&Object> = node_pools(case).filter(|pool| pool.at("spec.limits").is_some()).collect();
    let changes = some(limited.iter().map(|pool| Change::Remove(pool.place.keys("spec.limits"))))?;
    Some(Suspect::removed(
        "node-wait",
        karpenter::limits(limited.iter().map(|pool| pool.name()).collect::<Vec<_>>().join("`, `")),
        changes,
    ))
}

pub fn consolidation(case: &Case<'_>) -> Option<Suspect> {
    case.trace
        .log
        .iter()
        .find(|(_, entry)| matches!(entry, Entry::Node { event: NodeEvent::Consolidated { .. }, .. }))?;
    let changes =
        some(node_pools(case).map(|pool| set(pool.place.keys("spec.disruption.consolidateAfter"), "Never")))?;
    Some(Suspect::removed("consolidation", karpenter::consolidation(), changes))
}

fn node_pools<'a>(case: &Case<'a>) -> impl Iterator<Item = &'a Object> {
    let (inventory, has_karpenter) = (
        &case.manifests.inventory,
        case.setup.scenario.nodes.as_ref().is_some_and(|nodes| nodes.karpenter.is_some()),
    );
    inventory.node_pools().into_iter().filter(move |_| has_karpenter).map(|place| &inventory.objects()[place])
}

pub fn full_pools(case: &Case<'_>) -> Option<Suspect> {
    let (workload, mut all) = (&case.setup.deployment, pools(case).peekable());
    all.peek()
        .filter(|_| case.setup.scenario.nodes.as_ref().is_some_and(|nodes| nodes.karpenter.is_none()))?;
    if all.all(|(_, pool)| pool.slots(workload.pod.requests(), workload.placement) == 0) {
        let changes = vec![Change::Remove(case.scenario("nodes"))];
        return Some(Suspect::changed("node-wait", words::small_nodes(), words::with_any_room(), changes));
    }
    let changes = pools(case).map(|(place, pool)| {
        set(place.key(if pool.is_elastic { "max" } else { "count" }), (pool.max.max(1) * 4).min(MOST_NODES))
    });
    Some(Suspect::changed("node-wait", words::too_few_nodes(), words::with_more_nodes(), changes.collect()))
}

pub fn anti_affinity(case: &Case<'_>) -> Option<Suspect> {
    case.setup
        .scenario
        .nodes
        .as_ref()
        .filter(|_| case.setup.deployment.placement.anti_affinity == AntiAffinity::Hard)?;
    let place = case.manifests.deployment.place.keys("spec.template.spec.affinity.podAntiAffinity");
    Some(
        Suspect::removed("anti-affinity", words::anti_affinity(), vec![Change::Remove(place)])
            .with_breadth(Breadth::Narrow),
    )
}

pub fn memory_pressure(case: &Case<'_>) -> Option<Suspect> {
    case.trace.evictions().next().and(pools(case).next())?;
    let changes = pools(case).map(|(place, pool)| {
        set(place.key("memory"), quantity(&Resource::Memory, pool.allocatable.memory * 2.0))
    });
    let suspect =
        Suspect::changed("node-memory", words::node_memory(), words::with_double_memory(), changes.collect());
    Some(suspect.with_breadth(Breadth::Narrow))
}

fn pools<'a>(case: &'a Case<'_>) -> impl Iterator<Item = (Path, &'a Pool)> {
    let pools = case.setup.scenario.nodes.iter().flat_map(|nodes| &nodes.pools);
    pools.enumerate().map(|(index, pool)| (case.scenario("nodes.pools").index(index), pool))
}
