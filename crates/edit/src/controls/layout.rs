//! Which controls there are for a scenario, and in what groups.

use std::ops::Range;

use hpalab_calendar::write_date;
use hpalab_explain::pace::pace;
use hpalab_input::Manifests;
use hpalab_messages::{Message, cluster, cluster_parts, control as words, scalers};
use hpalab_model::curve::Curve;
use hpalab_model::event::Action;
use hpalab_model::hpa::Direction;
use hpalab_model::pod::Origin;
use hpalab_model::system::Callee;
use hpalab_model::{Feature, Setting, Time};

use super::{Control, control, direction_name};
use crate::edits::{Edit, Part, Preset, ScalingMethod};
use crate::settings::{Row, table};

/// Controls beyond this many containers, metrics, policies or revisions are left to the YAML.
const MOST_OF_A_KIND: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// The few that are shown first.
    Main,
    Behavior,
    Resources,
    StartUp,
    Rollout,
    Load,
    App,
    Cluster,
    WhatIf,
    /// These three are there only once the scenario has such parts.
    Users,
    Nodes,
    Prices,
    /// Only with a ScaledObject, and only with a schedule.
    Keda,
    Schedule,
    /// Only in a System.
    Calls,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub group: Group,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Control(Control),
    /// A change of the text's structure.
    Action {
        label: Message,
        edit: Edit,
    },
    /// Another autoscaler in place of the present one. Setting it up takes a run, so it is no [`Edit`].
    ScaleWith {
        label: Message,
        method: ScalingMethod,
    },
    Remark(Message),
}

impl Group {
    pub fn title(self) -> Message {
        match self {
            Self::Main => words::group_main(),
            Self::Behavior => words::group_behavior(),
            Self::Resources => words::group_resources(),
            Self::StartUp => words::group_start_up(),
            Self::Rollout => words::group_rollout(),
            Self::Load => words::group_load(),
            Self::App => words::group_app(),
            Self::Cluster => words::group_cluster(),
            Self::WhatIf => words::group_what_if(),
            Self::Keda => scalers::control::group_keda(),
            Self::Schedule => scalers::control::group_schedule(),
            Self::Users => cluster_parts::group_users(),
            Self::Calls => hpalab_messages::system::group(),
            Self::Nodes => cluster_parts::group_nodes(),
            Self::Prices => cluster_parts::group_prices(),
        }
    }
}

pub fn layout(manifests: &Manifests) -> Vec<Section> {
    use Group::*;
    let groups: &[Group] = match manifests.setup.scenario.table {
        _ if manifests.inventory.is_snapshot() => &[Main, Behavior, Cluster, WhatIf],
        None => &[
            Main, Keda, Schedule, Calls, Users, Nodes, Prices, Behavior, Resources, StartUp, Rollout, Load,
            App, Cluster, WhatIf,
        ],
        Some(_) => &[Main, Behavior, Resources, Cluster, WhatIf],
    };
    let sections = groups.iter().map(|&group| {
        let mut builder = Builder { manifests, items: Vec::new() };
        builder.fill(group);
        Section { group, items: builder.items }
    });
    sections.filter(|section| !section.items.is_empty()).collect()
}

pub(super) fn main_controls(manifests: &Manifests) -> Vec<Control> {
    let mut builder = Builder { manifests, items: Vec::new() };
    builder.main();
    builder
        .items
        .into_iter()
        .filter_map(|item| if let Item::Control(control) = item { Some(control) } else { None })
        .collect()
}

struct Builder<'a> {
    manifests: &'a Manifests,
    items: Vec<Item>,
}

impl Builder<'_> {
    fn fill(&mut self, group: Group) {
        match group {
            Group::Main => self.main(),
            Group::Keda => self.add_rows(table::keda::SCALED_OBJECT),
            Group::Schedule => self.schedule(),
            Group::Behavior => self.behavior(),
            Group::Resources => self.resources(),
            Group::StartUp => self.start_up(),
            Group::Rollout => self.rollout(),
            Group::Load => {
                self.add_rows(table::load::SHAPE);
                self.add_rows(table::load::RUN);
            }
            Group::App => {
                self.add_rows(table::app::USAGE);
                self.offer_to_add(&[Part::Experience, Part::Queue, Part::Retries, Part::MemoryGrowth]);
            }
            Group::Users => self.users(),
            Group::Calls => self.calls(),
            Group::Nodes => {
                self.add_rows(table::system::PRIORITY);
                self.add_rows(table::nodes::KARPENTER);
                self.add_rows(table::nodes::NODES);
                self.offer_to_add(&[Part::Budget]);
                self.offer_to_remove(&[Part::FixedPool, Part::ElasticPool]);
            }
            Group::Prices => {
                self.add_rows(table::nodes::PRICES);
                self.offer_to_remove(&[Part::Prices]);
            }
            Group::Cluster => self.cluster(),
            Group::WhatIf => {
                self.items.push(Item::Remark(words::what_if_remark()));
                self.add_rows(table::cluster::WHAT_IFS);
            }
        }
    }

    fn main(&mut self) {
        self.add((0..MOST_OF_A_KIND).map(Setting::Target));
        self.add([Setting::MinReplicas, Setting::MaxReplicas, Setting::Window(Direction::Down)]);
        self.add_rows(table::schedules::JOB_SIZES);
        match self.manifests.setup.scenario.table {
            _ if self.manifests.inventory.is_snapshot() => {}
            Some(_) => self.add([Setting::InitialReplicas, Setting::Duration]),
            None => self.add([Setting::BootTime, Setting::LoadScale]),
        }
    }

    /// Those of this workload. The map has the others.
    fn calls(&mut self) {
        let Some(system) = &self.manifests.setup.system else { return };
        let own = system
            .calls
            .iter()
            .enumerate()
            .filter(|(_, call)| call.from == system.own || call.to == Callee::Workload(system.own));
        for (place, call) in own.take(MOST_OF_A_KIND) {
            self.add_rows_at(table::system::CALLS, place..place + 1);
            if let Callee::Dependency(to) = call.to {
                self.add_rows_at(table::system::DEPENDENCIES, to..to + 1);
            }
        }
    }

    fn schedule(&mut self) {
        let in_setup = &self.manifests.setup.scalers;
        if in_setup.has_schedule() {
            let start = write_date(in_setup.calendar.wall_clock(Time::ZERO));
            self.items.push(Item::Remark(scalers::control::starts(start, &in_setup.calendar.zone)));
            self.add_rows(table::schedules::TIMES);
        }
    }

    fn behavior(&mut self) {
        let setup = &self.manifests.setup;
        let (Some(hpa), release) = (&setup.hpa, setup.scenario.cluster.release) else { return };
        // It comes first, so that it stays under the pointer when it adds `behavior` and with it more controls.
        self.add([Setting::Window(Direction::Up)]);
        match hpa.spec.behavior.is_some() && release.has(Feature::ConfigurableTolerance) {
            true => self.add(Direction::BOTH.map(|direction| Setting::Tolerance(Some(direction)))),
            false => self.add([Setting::Tolerance(None)]),
        }
        self.items.extend(pace(setup).map(Item::Remark));
        for preset in Preset::ALL.into_iter().filter(|_| release.has(Feature::Behavior)) {
            self.offer(preset.label(), Edit::UsePreset(preset));
        }
        let Some(behavior) = &hpa.spec.behavior else {
            if release.has(Feature::Behavior) {
                self.items.push(Item::Remark(words::no_behavior_remark()));
                self.offer(words::add_behavior(), Edit::AddBehavior);
            }
            return;
        };
        for direction in Direction::BOTH {
            let count = behavior.rules(direction).policies.len();
            self.add([Setting::SelectPolicy(direction)]);
            for index in 0..count.min(MOST_OF_A_KIND) {
                self.add(
                    [Setting::PolicyKind, Setting::PolicyValue, Setting::PolicyPeriod]
                        .map(|setting| setting(direction, index)),
                );
                if count > 1 {
                    self.offer(
                        words::remove_policy(direction_name(direction), index + 1),
                        Edit::RemovePolicy(direction, index),
                    );
                }
            }
            self.offer(words::add_policy(direction_name(direction)), Edit::AddPolicy(direction));
        }
        self.offer(words::remove_behavior(), Edit::RemoveBehavior);
    }

    fn resources(&mut self) {
        self.add_rows(table::containers::VPA);
        self.add_rows(table::containers::RESOURCES);
        let containers = &self.manifests.setup.deployment.pod.containers;
        let sidecar = containers.iter().find_map(|container| match container.origin {
            Origin::Injected(place) => Some((place, &container.name)),
            _ => None,
        });
        match sidecar {
            Some((place, name)) => self.offer(words::remove_sidecar(name), Edit::RemoveSidecar(place)),
            None => self.offer(words::add_sidecar(), Edit::AddSidecar),
        }
    }

    fn start_up(&mut self) {
        self.add_rows(table::containers::START_UP);
        let containers = &self.manifests.setup.deployment.pod.containers;
        if containers.iter().all(|container| container.readiness_probe.is_none()) {
            self.offer(words::add_probe(), Edit::AddReadinessProbe);
        }
    }

    fn rollout(&mut self) {
        self.add_rows(table::rollout::STRATEGY);
        let events = self.manifests.setup.scenario.events.iter();
        let rollouts = events.filter(|event| matches!(event.action, Action::Rollout { .. })).count();
        // The run starts with revision 1.
        self.add_rows_at(table::rollout::REVISIONS, 2..2 + rollouts.min(MOST_OF_A_KIND));
        self.add_rows(table::rollout::CANARY_STEPS);
    }

    fn users(&mut self) {
        self.add_rows(table::demand::QUEUE_AND_CLIENTS);
        self.offer_to_remove(&[Part::Queue, Part::Retries, Part::MemoryGrowth]);
        let app = &self.manifests.setup.scenario.app;
        if app.response_time.is_some() || app.bursts.is_some() {
            self.offer_to_remove(&[Part::Experience]);
        }
    }

    fn cluster(&mut self) {
        let setup = &self.manifests.setup;
        self.add_rows(table::cluster::CONTROLLER);
        if setup.scenario.table.is_some() || self.manifests.inventory.is_snapshot() {
            return;
        }
        self.add_rows(table::cluster::METRICS);
        self.offer_to_add(&[Part::FixedPool, Part::ElasticPool, Part::Prices]);
        let has_load = setup.scenario.load.shape != Curve::default().shape;
        let methods = [ScalingMethod::Hpa, ScalingMethod::Keda, ScalingMethod::CronHpa].into_iter();
        for method in methods.filter(|method| has_load && *method != ScalingMethod::of(setup)) {
            self.items.push(Item::ScaleWith { label: cluster::scale_by(method.name()), method });
        }
    }

    fn add(&mut self, settings: impl IntoIterator<Item = Setting>) {
        self.items.extend(
            settings.into_iter().filter_map(|setting| control(self.manifests, setting)).map(Item::Control),
        );
    }

    fn add_rows(&mut self, rows: &[Row]) {
        self.add_rows_at(rows, 0..MOST_OF_A_KIND);
    }

    /// Neighbouring rows of one container, pool or job stay together for each index.
    fn add_rows_at(&mut self, rows: &[Row], indexes: Range<usize>) {
        for run in rows.chunk_by(|row, next| row.takes_index() && row.parent == next.parent) {
            for index in if run[0].takes_index() { indexes.clone() } else { 0..1 } {
                let controls =
                    run.iter().filter_map(|row| row.control(self.manifests, row.setting.with_index(index)));
                self.items.extend(controls.map(Item::Control));
            }
        }
    }

    fn offer(&mut self, label: Message, edit: Edit) {
        self.items.push(Item::Action { label, edit });
    }

    fn offer_to_add(&mut self, parts: &[Part]) {
        for part in parts.iter().filter(|part| part.can_join(&self.manifests.setup)) {
            self.offer(cluster_parts::add(part.name()), Edit::AddPart(*part));
        }
    }

    fn offer_to_remove(&mut self, parts: &[Part]) {
        for part in parts.iter().filter(|part| part.is_in(&self.manifests.setup)) {
            self.offer(cluster_parts::remove(part.name()), Edit::RemovePart(*part));
        }
    }
}
