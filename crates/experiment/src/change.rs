//! One typed change to a workload. It can be made on a setup, which is quick, or written into a document
//! by a [`Patch`](crate::Patch).

use hpalab_edit::settings::set_in_model;
use hpalab_model::deployment::{CountOrPercent, Strategy};
use hpalab_model::hpa::Direction;
use hpalab_model::pod::{Amounts, Probe, Resource};
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Quantity, Setting, Time};

/// Containers are given by their place in the pod.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// A slider's value as it is shown, or the index of a choice. The reader may derive other values
    /// from it, so compare with the written change once before relying on the quick way.
    Set(Setting, f64),
    MinReplicas(i32),
    MaxReplicas(i32),
    Request(usize, Resource, Quantity),
    Limit(usize, Resource, Quantity),
    /// A stabilization window. An HPA without `behavior` gets one, on a version that has it.
    Window(Direction, Time),
    /// `maxSurge: 0`, with one unavailable pod if none was allowed.
    NoSurge,
    /// Of the app's readiness probe, which is added if there is none.
    ReadinessDelay(Time),
    /// No time to pull or boot, and no delay before a probe.
    InstantStartUp,
    InitialReplicas(i32),
}

impl Change {
    /// `None` where the setup has no such thing, or only the text can be changed that way.
    pub fn apply_all(changes: &[Self], setup: &Setup) -> Option<Setup> {
        let mut setup = setup.clone();
        changes.iter().try_for_each(|change| change.apply(&mut setup))?;
        Some(setup)
    }

    fn apply(&self, setup: &mut Setup) -> Option<()> {
        let containers = &mut setup.deployment.pod.containers;
        match *self {
            Self::Set(setting, value) => set_in_model(setup, setting, value)?,
            Self::MinReplicas(count) => set_in_model(setup, Setting::MinReplicas, count.into())?,
            Self::MaxReplicas(count) => set_in_model(setup, Setting::MaxReplicas, count.into())?,
            Self::Request(container, ref resource, amount) => {
                *amount_of(&mut containers.get_mut(container)?.resources.requests, resource)? = Some(amount);
            }
            Self::Limit(container, ref resource, amount) => {
                *amount_of(&mut containers.get_mut(container)?.resources.limits, resource)? = Some(amount);
            }
            Self::Window(direction, window) => {
                setup.scenario.cluster.release.has(Feature::Behavior).then_some(())?;
                set_in_model(setup, Setting::Window(direction), window.as_seconds())?;
            }
            Self::NoSurge => {
                let Strategy::RollingUpdate { max_surge, max_unavailable } = &mut setup.deployment.strategy
                else {
                    return None;
                };
                *max_surge = CountOrPercent::Count(0);
                if max_unavailable.number() == 0 {
                    *max_unavailable = CountOrPercent::Count(1);
                }
            }
            Self::ReadinessDelay(delay) => {
                let added = Probe { period: Time::seconds(5), ..Probe::default() };
                containers.first_mut()?.readiness_probe.get_or_insert(added).initial_delay = delay;
            }
            Self::InstantStartUp => {
                (setup.scenario.app.pull_time, setup.scenario.app.boot_time) = (Time::ZERO, Time::ZERO);
                setup
                    .scenario
                    .app
                    .containers
                    .iter_mut()
                    .for_each(|profile| profile.startup_work = Time::ZERO);
                let probes = containers
                    .iter_mut()
                    .flat_map(|container| [&mut container.readiness_probe, &mut container.startup_probe]);
                probes.flatten().for_each(|probe| probe.initial_delay = Time::ZERO);
            }
            Self::InitialReplicas(count) => setup.scenario.initial_replicas = Some(count),
        }
        Some(())
    }
}

fn amount_of<'a>(amounts: &'a mut Amounts, resource: &Resource) -> Option<&'a mut Option<Quantity>> {
    match resource {
        Resource::Cpu => Some(&mut amounts.cpu),
        Resource::Memory => Some(&mut amounts.memory),
        Resource::Other(_) => None,
    }
}
