//! How much work one workload may take.

use hpalab_model::Time;
use hpalab_model::event::{Action, Event};
use hpalab_model::scenario::Setup;
use serde::{Deserialize, Serialize};

use crate::polyline::count_knots;

/// The most pods that may exist at once.
pub const MAX_PODS: i32 = 20_000;
/// The most pods that one run may create.
pub const MAX_PODS_CREATED: usize = 300_000;
/// The most steps of one run. A step is roughly one group of like pods carried to the next event.
pub const MAX_STEPS: u64 = 30_000_000;

/// Of all the workloads of a System together. Each sync is kept in the trace.
pub(crate) const MAX_STEPS_OF_SYSTEM: u64 = 10 * MAX_STEPS;
pub(crate) const MAX_SYNCS_OF_SYSTEM: i64 = 5_000_000;

/// A run that would not finish in reasonable time and memory, and when that became clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum TooHeavy {
    Pods { at: Time },
    Steps { at: Time },
}

/// Is asked now and then whether to go on, with the share of the duration that is done.
pub(crate) type GoOn<'a> = Option<&'a mut dyn FnMut(f64) -> bool>;

/// How often that is.
pub(crate) const STEPS_PER_CHECK: u64 = 100_000;
/// Building one pod of a snapshot costs about this many steps.
pub(crate) const STEPS_PER_SNAPSHOT_POD: u64 = 30;
const STEPS_PER_KNOT: u64 = 2;
const STEPS_PER_EVENT: u64 = 10;

/// Counts the work that is known before a run starts. Where that alone is too much, the refusal is immediate.
pub(crate) fn check(setup: &Setup) -> Result<(), TooHeavy> {
    let (scenario, end) = (&setup.scenario, setup.scenario.duration);
    let metrics = setup.hpa.as_ref().map_or(&[][..], |hpa| &hpa.spec.metrics);
    let triggers = setup.scalers.keda.iter().flat_map(|keda| &keda.triggers);
    let names = metrics
        .iter()
        .map(|metric| metric.source.name())
        .chain(triggers.map(|trigger| trigger.source_name()));
    let neighbours = scenario.nodes.iter().flat_map(|nodes| &nodes.pools).flat_map(|pool| &pool.neighbours);
    let curves = names
        .filter_map(|name| scenario.series.get(name))
        .chain(neighbours.map(|neighbour| &neighbour.memory));

    let load = count_knots(&scenario.load, end, 0);
    let knots: u64 = curves.map(|curve| count_knots(curve, end, load)).sum();
    let times = |event: &Event| match event.action {
        Action::Apply { every: Some(every), .. } => ((end - event.at).0.max(0) / every.0) as u64,
        _ => 1,
    };
    let events: u64 = scenario.events.iter().map(times).sum();
    let every = |period: Time| (end.0 / period.0) as u64;
    // Each metric is worked out at each sync, and its true value recorded at each of the load's knots.
    let readings = (every(scenario.cluster.flags.sync_period) + load) * metrics.len() as u64;
    let polls = setup
        .scalers
        .keda
        .as_ref()
        .map_or(0, |keda| every(keda.polling_interval) * keda.triggers.len() as u64);
    let scans = scenario.nodes.as_ref().map_or(0, |nodes| {
        every(nodes.autoscaler.scan_interval)
            * nodes.pools.iter().map(|pool| 1 + pool.neighbours.len() as u64).sum::<u64>()
    });
    let steps = knots * STEPS_PER_KNOT + events * STEPS_PER_EVENT + readings + polls + scans;
    if steps > MAX_STEPS { Err(TooHeavy::Steps { at: Time::ZERO }) } else { Ok(()) }
}
