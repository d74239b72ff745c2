//! The world before time 0: the first nodes, and the first pods on them.

use std::cmp::Reverse;

use hpalab_controllers::admission;
use hpalab_model::Time;
use hpalab_model::scenario::Setup;
use hpalab_model::system::System;

use super::calls::Calls;
use super::clock::Clock;
use super::{WorkloadEntry, World};
use crate::nodes::Cluster;
use crate::workload::Workload;
use crate::{MAX_PODS, TooHeavy, limits};

impl<'a> World<'a> {
    /// The initial pods are placed workload by workload.
    pub fn new(setups: &'a [Setup], system: Option<&'a System>) -> Result<Self, TooHeavy> {
        for setup in setups {
            limits::check(setup)?;
            if admission::initial_pods(setup).max(setup.initial_replicas()) > MAX_PODS {
                return Err(TooHeavy::Pods { at: Time::ZERO });
            }
        }
        let ticks = |Setup { scenario, .. }: &Setup| {
            scenario.duration.0
                / scenario.cluster.flags.sync_period.min(scenario.cluster.metrics.resolution).0
        };
        if setups.iter().map(ticks).sum::<i64>() > limits::MAX_SYNCS_OF_SYSTEM {
            return Err(TooHeavy::Steps { at: Time::ZERO });
        }
        let shares_nodes = system.is_some_and(|system| system.shares_nodes);
        let with_room = if shares_nodes { with_room_by_priority(setups)? } else { None };
        let start = |calls| Self::with_first_pods(setups, shares_nodes, with_room.as_deref(), calls);
        let mut world = start(vec![None; setups.len()])?;
        let Some(system) = system else { return Ok(world) };
        let calls = Calls::new(system, setups);
        if !system.calls.is_empty() {
            // What a caller serves depends on how many of its pods found room, which only placing them shows.
            let (mut made, mut rates): (Vec<_>, _) =
                (setups.iter().map(|_| None).collect(), vec![None; setups.len()]);
            for index in system.callers_first() {
                rates[index] = calls.initial_rate(index, &made);
                made[index] = Some(Workload::new(
                    &setups[index],
                    world.workloads[index].pods.totals.ready,
                    rates[index],
                ));
            }
            world = start(rates)?;
        }
        world
            .workloads
            .iter_mut()
            .zip(0..)
            .for_each(|(workload, index)| workload.share_limits(setups.len(), index == 0));
        Ok(Self { calls: Some(calls), ..world })
    }

    /// For each workload, `with_room` has how many pods may start on a node, and `calls` the rate of those to it.
    fn with_first_pods(
        setups: &'a [Setup],
        shares_nodes: bool,
        with_room: Option<&[i32]>,
        calls: Vec<Option<f64>>,
    ) -> Result<Self, TooHeavy> {
        let mut world = Self {
            clock: Clock::new(setups.len()),
            workloads: Vec::with_capacity(setups.len()),
            clusters: Vec::new(),
            entries: Vec::with_capacity(setups.len()),
            awake: Vec::with_capacity(setups.len()),
            calls: None,
            go_on: None,
        };
        for (index, (setup, calls)) in setups.iter().zip(calls).enumerate() {
            if let Some(mut cluster) =
                (index == 0 || !shares_nodes).then(|| Cluster::new(setup, index)).flatten()
            {
                let sharing = if shares_nodes { setups } else { &setups[index..=index] };
                cluster.launch_for(sharing.iter().map(|setup| (setup, admission::initial_pods(setup))));
                cluster.holds_pending = with_room.is_some();
                world.clusters.push(cluster);
            }
            let (cluster, pods) = (
                setup.scenario.nodes.as_ref().map(|_| world.clusters.len() - 1),
                with_room.map_or_else(|| admission::initial_pods(setup), |counts| counts[index]),
            );
            let ready = cluster.map_or(pods, |cluster| world.clusters[cluster].admit(setup, pods));
            world.workloads.push(Workload::new(setup, ready, calls));
            world.entries.push(WorkloadEntry { cluster, is_awake: true });
            if cluster.is_some() || !setup.context.quotas.is_empty() || !setup.context.limit_ranges.is_empty()
            {
                world.settle_once(index..index + 1)?;
            }
        }
        if with_room.is_some() {
            world.clusters[0].holds_pending = false;
            world.settle(0..setups.len())?;
        }
        Ok(world)
    }
}

/// How many of each workload's initial pods find room, where those with a higher priority go first. `None` where they do anyway.
fn with_room_by_priority(setups: &[Setup]) -> Result<Option<Vec<i32>>, TooHeavy> {
    let (mut order, rank) = (Vec::from_iter(0..setups.len()), |index: &usize| {
        Reverse(setups[*index].deployment.placement.priority)
    });
    if order.is_sorted_by_key(rank) {
        return Ok(None);
    }
    order.sort_by_key(rank);
    let sorted: Vec<Setup> = order.iter().map(|index| setups[*index].clone()).collect();
    let (world, mut counts) =
        (World::with_first_pods(&sorted, true, None, vec![None; setups.len()])?, vec![0; setups.len()]);
    order
        .into_iter()
        .zip(&world.workloads)
        .for_each(|(index, workload)| counts[index] = workload.pods.totals.ready);
    Ok(Some(counts))
}
