//! A scenario's `nodes`.

use hpalab_messages::{cluster_parts as words, karpenter, problem};
use hpalab_model::Time;
use hpalab_model::curve::Curve;
use hpalab_model::nodes::Taint;
use hpalab_model::nodes::{AutoscalerFlags, Neighbour, Nodes, Pool};
use hpalab_model::pod::Size;
use hpalab_model::scenario::Setup;

use super::demand::PRICES;
use super::karpenter::read_karpenter;
use super::{ANY_TIME, SOME_TIME, Shared, curve};
use crate::field::hint;
use crate::{Field, NoteKind};

const MAX_POOLS: usize = 10;
const MAX_NEIGHBOURS: usize = 10;
/// Of one pool.
pub(super) const MAX_NODES: i32 = 1000;
/// Less than this was surely meant with a unit.
const LEAST_MEMORY: f64 = 1024.0 * 1024.0;

pub(super) fn read_nodes(shared: &Shared<'_>) -> Option<Nodes> {
    let field = shared.nodes.section("pools scoring autoscaler karpenter");
    let has_karpenter = shared.implies_karpenter || field.get("karpenter").exists();
    (has_karpenter || field.exists()).then_some(())?;
    let list = field.get("pools");
    let items = list.items();
    if items.is_empty() && !has_karpenter {
        list.error(problem::required("pools", "[{name: cloud, cpu: 4, memory: 16Gi, min: 1, max: 10}]"));
    } else if items.len() > MAX_POOLS {
        list.error(problem::too_many_items("pools", MAX_POOLS));
    }
    let (mut pools, mut taints): (Vec<Pool>, _) = (Vec::new(), Vec::new());
    for (item, number) in items.iter().take(MAX_POOLS).zip(1..) {
        let pool = read_pool(item, number, &mut taints);
        if pools.iter().any(|earlier| earlier.name == pool.name) {
            item.get("name").error(problem::duplicate_name(&pool.name));
        }
        if has_karpenter && pool.is_elastic {
            item.get("max").error(karpenter::beside_autoscaler());
        }
        pools.push(pool);
    }
    if !has_karpenter {
        field.sink.note(NoteKind::Assumed, words::nodes_modelled());
    }
    field.sink.note(NoteKind::NotSimulated, words::cpu_contention_not_simulated());
    Some(Nodes {
        karpenter: has_karpenter
            .then(|| read_karpenter(&field.get("karpenter"), &shared.node_pools, &mut taints)),
        pools,
        taints,
        packs: field.get("scoring").one_of(&["LeastAllocated", "MostAllocated"]) == Some(1),
        autoscaler: read_flags(&field.get("autoscaler")),
    })
}

fn read_pool(field: &Field<'_>, number: usize, taints: &mut Vec<Taint>) -> Pool {
    field.section("name cpu memory maxPods count min max provisionTime price taints neighbours");
    let size = |key| field.get(key).int_in(0..=MAX_NODES).map(|size| size.clamp(0, MAX_NODES));
    let (count, least, most) = (size("count"), size("min"), size("max"));
    let min = count.or(least).unwrap_or(0);
    match (count, most) {
        (Some(_), _) if least.or(most).is_some() => field.get("count").error(words::pool_fixed_and_elastic()),
        (None, None) if !field.get("count").exists() && !field.get("max").exists() => {
            field.error(words::pool_needs_size())
        }
        (_, Some(max)) if max < min => field.get("max").error(words::pool_max_below_min(max, min)),
        _ => {}
    }
    let allocatable = read_allocatable(field);
    let neighbours = field.get("neighbours").items();
    if neighbours.len() > MAX_NEIGHBOURS {
        field.get("neighbours").error(problem::too_many_items("neighbours", MAX_NEIGHBOURS));
    }
    Pool {
        name: field.get("name").text().map_or_else(|| format!("pool-{number}"), str::to_owned),
        allocatable,
        max_pods: read_max_pods(field),
        min,
        max: most.unwrap_or(min),
        is_elastic: count.is_none(),
        provision_time: field.get("provisionTime").time_in(SOME_TIME).unwrap_or(Pool::DEFAULT_PROVISION_TIME),
        price: field.get("price").number_in(PRICES),
        taints: field
            .get("taints")
            .items()
            .iter()
            .filter_map(|item| read_taint(item, taints))
            .fold(0, |all, bit| all | bit),
        neighbours: neighbours.iter().take(MAX_NEIGHBOURS).map(read_neighbour).collect(),
    }
}

pub(super) fn read_allocatable(field: &Field<'_>) -> Size {
    let memory = field.get("memory");
    let allocatable = Size {
        cpu: field.get("cpu").required("4").amount_in(0.001..=1e6).unwrap_or(1.0),
        memory: memory.required("16Gi").amount().unwrap_or(Size::GIB),
    };
    if allocatable.memory < LEAST_MEMORY {
        memory.error(words::memory_without_unit(memory.written()));
    }
    allocatable
}

pub(super) fn read_max_pods(field: &Field<'_>) -> i32 {
    field.get("maxPods").int_in(1..=10_000).unwrap_or(Pool::DEFAULT_MAX_PODS).clamp(1, 10_000)
}

/// Returns its bit.
fn read_taint(field: &Field<'_>, known: &mut Vec<Taint>) -> Option<u32> {
    let Some((pair, effect @ ("NoSchedule" | "NoExecute"))) = field.text()?.rsplit_once(':') else {
        field.error(words::bad_taint(field.written()));
        return None;
    };
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    taint_bit(field, Taint { key: key.to_owned(), value: value.to_owned(), effect: effect.to_owned() }, known)
}

pub(super) fn taint_bit(field: &Field<'_>, taint: Taint, known: &mut Vec<Taint>) -> Option<u32> {
    let place = known.iter().position(|other| *other == taint).unwrap_or(known.len());
    let bit = 1_u32.checked_shl(place as u32);
    match bit {
        None => field.error(problem::too_many_items("taints", u32::BITS)),
        Some(_) => known.extend((place == known.len()).then_some(taint)),
    }
    bit
}

fn read_neighbour(field: &Field<'_>) -> Neighbour {
    let requests = field.section("name requests memory").get("requests");
    requests.section("cpu memory");
    let [cpu, memory] = ["cpu", "memory"].map(|key| requests.get(key).amount().unwrap_or(0.0));
    Neighbour {
        name: field.get("name").required("logs").text().unwrap_or_default().to_owned(),
        requests: Size { cpu, memory },
        memory: match field.get("memory") {
            usage if usage.exists() => curve::read_curve(&usage, false),
            _ => Curve::constant(memory),
        },
    }
}

fn read_flags(field: &Field<'_>) -> AutoscalerFlags {
    use AutoscalerFlags as Flags;
    const KNOWN: [&str; 5] = [
        Flags::SKIP_LOCAL_STORAGE,
        Flags::SCAN_INTERVAL,
        Flags::UNNEEDED_TIME,
        Flags::DELAY_AFTER_ADD,
        Flags::UTILIZATION_THRESHOLD,
    ];
    let mut flags = Flags::default();
    for (key, value) in field.entries() {
        let time = |range, default| value.time_in(range).unwrap_or(default);
        match key.trim_start_matches('-') {
            Flags::SCAN_INTERVAL => {
                flags.scan_interval = time(Time::seconds(1)..=Time::hours(1), flags.scan_interval)
            }
            Flags::SKIP_LOCAL_STORAGE => flags.skips_local_storage = value.flag().unwrap_or(true),
            Flags::UNNEEDED_TIME => flags.unneeded_time = time(ANY_TIME, flags.unneeded_time),
            Flags::DELAY_AFTER_ADD => flags.delay_after_add = time(ANY_TIME, flags.delay_after_add),
            Flags::UTILIZATION_THRESHOLD => {
                flags.utilization_threshold =
                    value.number_in(0.0..=1.0).unwrap_or(flags.utilization_threshold);
            }
            name => value.warn(words::flag_not_simulated(name, hint(name, KNOWN.into_iter()))),
        }
    }
    flags
}

/// What only the whole setup can tell.
pub(super) fn check(spec: &Field<'_>, nodes: &Field<'_>, setup: &Setup) {
    let pools = setup.scenario.nodes.as_ref().map_or(&[][..], |nodes| &nodes.pools);
    let (requests, placement) = (setup.deployment.pod.requests(), setup.deployment.placement);
    for (pool, field) in pools.iter().zip(nodes.get("pools").items()) {
        let share = pool.reserved().share_of(pool.allocatable);
        if share.cpu.max(share.memory) > 1.0 {
            field.get("neighbours").error(words::neighbours_do_not_fit(&pool.name));
        } else if pool.taints & !placement.tolerated != 0 {
            field.sink.note(NoteKind::Understood, words::pool_not_tolerated(&pool.name));
        } else if pool.slots(requests, placement) == 0 {
            field.warn(words::pod_does_not_fit(&pool.name));
        }
    }
    let all = || setup.scenario.nodes.iter().flat_map(Nodes::all_pools);
    if all().count() > pools.len() && all().all(|pool| pool.slots(requests, placement) == 0) {
        let is_tolerated = all().any(|pool| pool.taints & !placement.tolerated == 0);
        nodes.get("karpenter").warn(if is_tolerated {
            karpenter::pod_too_large()
        } else {
            karpenter::not_tolerated()
        });
    }
    for event in spec.get("events").items() {
        let (kind, pool) = (event.get("type"), event.get("pool"));
        let names = all().map(|pool| pool.name.as_str());
        match kind.text() {
            Some(name @ ("LoseNodes" | "DrainNodes")) if setup.scenario.nodes.is_none() => {
                kind.error(words::event_needs_nodes(name))
            }
            Some("LoseNodes" | "DrainNodes") => {
                if let Some(name) = pool.text().filter(|name| !names.clone().any(|known| known == *name)) {
                    pool.error(words::unknown_pool(name, hint(name, names)));
                    continue;
                }
                let meant = all().filter(|known| pool.text().is_none_or(|name| name == known.name));
                let (count, most) = (event.get("count"), meant.map(|known| known.max).sum::<i32>());
                if let Some(number) = count.int().filter(|number| *number > most) {
                    count.warn(words::more_nodes_than_exist(number, most));
                }
            }
            _ => {}
        }
    }
}
