//! The entry points for workloads that run together.

use hpalab_model::Feature;
use hpalab_model::Time;
use hpalab_model::event::Action;
use hpalab_model::scenario::Setup;

use crate::usage::Sample;
use crate::workload::control::AFTER_EDIT;
use crate::world::World;
use crate::{Moment, NodeView, TooHeavy, Trace};

/// Workloads on one clock. A workload that shares nothing gives exactly the trace that it gives alone.
///
/// A workload is named by its index in the list. Where two act at one time, the earlier in the list is first.
#[derive(Clone, Copy, Debug)]
pub struct System<'a> {
    setups: &'a [Setup],
    sharing: NodeSharing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeSharing {
    /// A workload whose scenario describes nodes has them to itself.
    Separate,
    /// Every scenario describes the same nodes, and the workloads compete for them.
    Shared,
}

/// Why setups cannot run together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemError {
    NoWorkloads,
    /// Over a million.
    TooManyWorkloads,
    /// Hand-written pods have no load, controller or node.
    HandWrittenPods {
        workload: usize,
    },
    /// This field of the workload's Scenario must be the same as the first workload's.
    Differs {
        workload: usize,
        field: &'static str,
    },
}

/// The limits on pods and steps hold for each workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WorkloadTooHeavy {
    pub workload: usize,
    pub reason: TooHeavy,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SystemTrace {
    /// In the order of the setups. Shared nodes, their events and their cost are in each.
    pub workloads: Vec<Trace>,
    /// The bill for the whole, with shared nodes counted once.
    pub cost: f64,
}

impl<'a> System<'a> {
    pub fn new(setups: &'a [Setup], sharing: NodeSharing) -> Result<Self, SystemError> {
        let first = &setups.first().ok_or(SystemError::NoWorkloads)?.scenario;
        if setups.len() > World::MAX_WORKLOADS {
            return Err(SystemError::TooManyWorkloads);
        }
        let is_shared = sharing == NodeSharing::Shared;
        for (workload, Setup { scenario, .. }) in setups.iter().enumerate() {
            if scenario.table.is_some() {
                return Err(SystemError::HandWrittenPods { workload });
            }
            let differences = [
                ("duration", scenario.duration != first.duration),
                ("nodes", is_shared && scenario.nodes != first.nodes),
                ("prices", is_shared && scenario.prices != first.prices),
                (
                    "cluster.kubernetes",
                    is_shared && scenario.cluster.release.version != first.cluster.release.version,
                ),
            ];
            if let Some((field, _)) = differences.into_iter().find(|(_, differs)| *differs) {
                return Err(SystemError::Differs { workload, field });
            }
        }
        Ok(Self { setups, sharing })
    }

    pub(crate) fn of_one(setup: &'a Setup) -> Self {
        Self { setups: std::slice::from_ref(setup), sharing: NodeSharing::Separate }
    }

    pub fn run(&self) -> Result<SystemTrace, WorkloadTooHeavy> {
        self.run_while(&mut |_| true)
    }

    /// See [`crate::run_while`].
    pub fn run_while(&self, go_on: &mut dyn FnMut(f64) -> bool) -> Result<SystemTrace, WorkloadTooHeavy> {
        let mut world = World::new(self.setups, self.sharing)?;
        world.go_on = Some(go_on);
        world.run_to(self.duration())?;
        let workloads = world.finish();
        let billed = match self.sharing {
            NodeSharing::Shared if self.setups[0].scenario.nodes.is_some() => &workloads[..1],
            _ => &workloads,
        };
        Ok(SystemTrace { cost: billed.iter().map(|trace| trace.cost.total()).sum(), workloads })
    }

    /// See [`crate::inspect`].
    pub fn inspect(&self, workload: usize, at: Time) -> Option<Moment> {
        let stop = last_sync(self.setups.get(workload)?, at);
        self.world_at(stop)?.workloads[workload].inspect_sync()
    }

    /// The nodes that this workload can run on. See [`crate::inspect_nodes`].
    pub fn inspect_nodes(&self, workload: usize, at: Time) -> Vec<NodeView> {
        let stop = (at + Time(1)).clamp(Time(1), self.duration());
        self.world_at(stop).and_then(|mut world| world.survey_nodes(workload)).unwrap_or_default()
    }

    /// See [`crate::usage::samples`].
    pub fn usage_samples(&self, workload: usize) -> Vec<Sample> {
        let run = || {
            let mut world = World::new(self.setups, self.sharing).ok()?;
            world.workloads.get_mut(workload)?.recorder.keep_container_usage();
            world.run_to(self.duration()).ok()?;
            Some(world.workloads.swap_remove(workload).recorder.into_container_usage())
        };
        run().unwrap_or_default()
    }

    fn duration(&self) -> Time {
        self.setups[0].scenario.duration
    }

    fn world_at(&self, stop: Time) -> Option<World<'a>> {
        let mut world = World::new(self.setups, self.sharing).ok()?;
        world.run_to(stop).ok()?;
        Some(world)
    }
}

/// The time of the last sync at or before `at`.
pub(crate) fn last_sync(setup: &Setup, at: Time) -> Time {
    let scenario = &setup.scenario;
    let (period, at) =
        (scenario.cluster.flags.sync_period, at.clamp(Time::ZERO, scenario.duration - Time(1)));
    let has_more = scenario.cluster.release.has(Feature::EditSyncsAtOnce) && scenario.table.is_none();
    let edits = scenario.events.iter().filter(|event| has_more && matches!(event.action, Action::EditHpa(_)));
    edits
        .map(|edit| edit.at + AFTER_EDIT)
        .filter(|sync| *sync <= at)
        .fold(period * (at.0 / period.0), Time::max)
}
