//! The limits that advice, sizing, the tuner and a derived autoscaler all keep to, so that none of them
//! proposes what another objects to.

use std::ops::RangeInclusive;

use hpalab_controllers::admission;
use hpalab_model::Time;
use hpalab_model::app::ContainerProfile;
use hpalab_model::pod::Heap;
use hpalab_model::scenario::Setup;

/// With fewer, the loss of one pod is an outage.
pub const LEAST_REPLICAS: i32 = 2;
pub const LEAST_CRITICAL_REPLICAS: i32 = 3;
/// Percent of room that a proposed maximum has above the pods that are needed.
pub const MAX_HEADROOM: f64 = 30.0;

/// Proposed Utilization targets. Above these, a limit as low as the request leaves the target out of reach.
pub const TARGETS: RangeInclusive<i32> = 30..=90;
pub const TARGET_STEP: i32 = 5;
/// The most of its CPU target that an idle pod may take.
pub const IDLE_SHARE: f64 = 0.6;

/// The least that is proposed as a request, in cores and bytes.
pub const CPU_FLOOR: f64 = 0.01;
pub const MEMORY_FLOOR: f64 = 32.0 * 1024.0 * 1024.0;
/// Percent above the memory that is used. Passing a limit kills the container, and passing a request
/// puts the pod first in line for eviction.
pub const MEMORY_HEADROOM: f64 = 20.0;
/// A request is too small where average usage is this many times as much.
pub const OVERUSE: f64 = 1.2;
/// A pod that can use this many times its CPU request is scaled long before it is busy.
pub const SPARE_CAPACITY: f64 = 4.0;

/// The minimum as it is written. The HPA that KEDA makes never has one below 1.
pub fn written_min(setup: &Setup) -> Option<i32> {
    let of_keda = setup.scalers.keda.as_ref().map(|keda| keda.min_replicas);
    of_keda.or(setup.hpa.as_ref().map(|hpa| hpa.spec.min_replicas))
}

/// `least`, or the first count above it at which the PodDisruptionBudget lets a node be drained.
pub fn min_for(setup: &Setup, least: i32) -> i32 {
    const MOST_TRIED: usize = 1000;
    let budget = setup.deployment.placement.budget;
    let mut counts = (least..i32::MAX).take(MOST_TRIED);
    counts.find(|count| budget.is_none_or(|budget| !budget.allows_no_eviction(*count))).unwrap_or(least)
}

/// The least CPU limit to propose for a container. A limit that cuts into start-up makes it slower, which
/// a run shows only where start-up is given as work.
pub fn least_cpu_limit(setup: &Setup, index: usize) -> Option<f64> {
    let (container, profile) =
        setup.deployment.pod.containers.get(index).zip(setup.scenario.app.containers.get(index))?;
    let is_at_risk = container.startup_probe.or(container.liveness_probe).is_some()
        || matches!(container.heap, Some(Heap::Java(_) | Heap::JavaPercent(_)));
    let start_up = match profile.startup_cpu {
        _ if profile.startup_work > Time::ZERO => return None,
        0.0 => is_at_risk.then_some(ContainerProfile::USUAL_STARTUP_CPU)?,
        spike => profile.cpu_idle + spike,
    };
    Some(container.resources.limits.cpu.map_or(start_up, |limit| limit.as_f64().min(start_up)))
}

/// How many pods fit when every pool is at its largest. `None` without nodes, and under Karpenter.
pub fn room_on_nodes(setup: &Setup) -> Option<i32> {
    let (workload, pools) =
        (&setup.deployment, &setup.scenario.nodes.as_ref().filter(|nodes| nodes.karpenter.is_none())?.pools);
    let of_pools = pools
        .iter()
        .map(|pool| pool.max.saturating_mul(pool.slots(workload.pod.requests(), workload.placement)));
    Some(of_pools.fold(0, i32::saturating_add))
}

/// More pods than this would stay Pending, be refused by a quota, or have no partition to read.
pub fn most_useful_replicas(setup: &Setup) -> Option<i32> {
    let partitions = setup.scenario.queue.as_ref().and_then(|queue| queue.partitions);
    partitions
        .into_iter()
        .chain(room_on_nodes(setup))
        .chain(admission::most_pods(setup))
        .filter(|most| *most > 0)
        .min()
}

/// A maximum with `headroom` percent of room above `pods`, rounded up to a multiple of 5, as far as that
/// many pods are of use.
pub fn max_for(setup: &Setup, pods: f64, headroom: f64) -> i32 {
    let with_room = (pods * (1.0 + headroom.max(0.0) / 100.0)).min(1e9);
    let max = ((with_room / 5.0 - 1e-6).ceil().max(1.0) * 5.0) as i32;
    most_useful_replicas(setup).map_or(max, |most| max.min(most))
}

/// Whether a count that peaks at `peak` can still grow, or would gain nothing by it.
pub fn has_room(setup: &Setup, peak: i32) -> bool {
    let Some(max) = setup.hpa.as_ref().map(|hpa| hpa.spec.max_replicas) else { return true };
    peak < max || most_useful_replicas(setup).is_some_and(|most| most <= max)
}
