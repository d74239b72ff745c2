//! The entry points. Each takes one workload's setup, and runs the whole of its System if it is in one.

use std::borrow::Cow;
use std::rc::Rc;

use hpalab_model::event::Action;
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Time};

use crate::system::SystemTrace;
use crate::usage::Sample;
use crate::workload::control::AFTER_EDIT;
use crate::world::World;
use crate::{Moment, NodeView, TooHeavy, Trace, hand_written, limits};

pub fn run(setup: &Setup) -> Result<Trace, TooHeavy> {
    match &setup.scenario.table {
        Some(table) => limits::check(setup).and_then(|()| hand_written::run(setup, table)),
        None => simulate(setup, &mut |_| true),
    }
}

/// Like [`run`], but asks `go_on` every few milliseconds' worth of work, with the share of the duration
/// that is done. If the answer is no, the run ends as too heavy. `None` for hand-written pods, which are
/// never much work.
pub fn run_while(setup: &Setup, go_on: &mut dyn FnMut(f64) -> bool) -> Option<Result<Trace, TooHeavy>> {
    setup.scenario.table.is_none().then(|| simulate(setup, go_on))
}

fn simulate(setup: &Setup, go_on: &mut dyn FnMut(f64) -> bool) -> Result<Trace, TooHeavy> {
    let setups = together_with(setup);
    let mut world = World::new(&setups, setup.system.as_ref())?;
    world.go_on = Some(go_on);
    world.run_to(setup.scenario.duration)?;
    let (mut workloads, calls) = world.finish();
    Ok(match setup.system.as_ref().zip(calls) {
        Some((system, calls)) => {
            Rc::new(SystemTrace { workloads, ..calls }.summarized(system.shares_nodes)).trace_of(system.own)
        }
        None => workloads.swap_remove(0),
    })
}

/// Every pod as the last sync at or before `at` saw it. The trace keeps no such detail, so this runs
/// the scenario again up to that sync. `None` where there is no HPA.
pub fn inspect(setup: &Setup, at: Time) -> Option<Moment> {
    let stop = last_sync(setup, at);
    match &setup.scenario.table {
        Some(table) => limits::check(setup).ok().and_then(|()| hand_written::inspect(setup, table, stop)),
        None => in_world(setup, |world, own| {
            world.run_to(stop).ok()?;
            world.workloads[own].inspect_sync()
        }),
    }
}

/// The nodes that the workload can run on just after `at`, from running the scenario again up to then.
pub fn inspect_nodes(setup: &Setup, at: Time) -> Vec<NodeView> {
    let nodes = in_world(setup, |world, own| {
        world.run_to((at + Time(1)).clamp(Time(1), setup.scenario.duration)).ok()?;
        world.survey_nodes(own)
    });
    nodes.unwrap_or_default()
}

/// Every running pod at every scrape, or at evenly spaced scrapes of a long run. Empty for hand-written
/// pods, and for a scenario that is too heavy.
pub fn usage_samples(setup: &Setup) -> Vec<Sample> {
    let samples = in_world(setup, |world, own| {
        setup.scenario.table.is_none().then(|| world.workloads[own].recorder.keep_container_usage())?;
        world.run_to(setup.scenario.duration).ok()?;
        Some(world.workloads.swap_remove(own).recorder.into_container_usage())
    });
    samples.unwrap_or_default()
}

/// `ask` gets the world at its start, and the workload's place in it.
fn in_world<T>(setup: &Setup, ask: impl FnOnce(&mut World<'_>, usize) -> Option<T>) -> Option<T> {
    let (setups, system) = (together_with(setup), setup.system.as_ref());
    ask(&mut World::new(&setups, system).ok()?, system.map_or(0, |system| system.own))
}

fn together_with(setup: &Setup) -> Cow<'_, [Setup]> {
    if setup.system.is_some() { setup.members().into() } else { std::slice::from_ref(setup).into() }
}

/// The time of the last sync at or before `at`.
fn last_sync(setup: &Setup, at: Time) -> Time {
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
