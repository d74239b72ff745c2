//! The `hpalab/v1` Scenario: what manifests cannot say about a service and its day.
//! The defaults here are part of the format and never change.

use std::collections::BTreeMap;

use crate::app::{App, ContainerProfile};
use crate::cluster::{Cluster, WhatIf};
use crate::context::Context;
use crate::curve::Curve;
use crate::demand::{Clients, Queue};
use crate::deployment::Deployment;
use crate::event::{Event, Usage};
use crate::hpa::Hpa;
use crate::nodes::Nodes;
use crate::observed::Observed;
use crate::pasted::Pasted;
use crate::pod::{PodName, ProbeKill};
use crate::prices::Prices;
use crate::scalers::Scalers;
use crate::system::System;
use crate::training::Training;
use crate::vpa::Vpa;
use crate::{Quantity, Time};

/// Everything that one run needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub hpa: Option<Hpa>,
    pub deployment: Deployment,
    pub scenario: Scenario,
    pub scalers: Scalers,
    pub context: Context,
    pub pasted: Pasted,
    pub vpa: Option<Vpa>,
    pub system: Option<System>,
}

impl Setup {
    pub fn initial_replicas(&self) -> i32 {
        let table = self.scenario.table.as_ref().map(|table| {
            let present =
                table.iter().filter(|pod| pod.row_at(Time::ZERO).is_some_and(|row| row.state.is_active()));
            present.count() as i32
        });
        let minimum = self.hpa.as_ref().map(|hpa| hpa.spec.min_replicas);
        self.scenario.initial_replicas.or(table).or(self.deployment.replicas).or(minimum).unwrap_or(1)
    }

    /// The HPA's name, or else the Deployment's.
    pub fn name(&self) -> &str {
        self.hpa.as_ref().map_or(&self.deployment.name, |hpa| &hpa.name)
    }

    /// A hand-written pod has its own name.
    pub fn pod_name(&self, pod: PodName) -> String {
        let written = self.scenario.table.as_ref().and_then(|table| table.get(pod.ordinal as usize - 1));
        written.map_or_else(|| pod.under(&self.deployment.name), |pod| pod.name.clone())
    }

    /// Whether anything limits what one pod can serve, without which no request is ever dropped.
    pub fn capacity_is_bounded(&self) -> bool {
        let app = &self.scenario.app;
        let pod = &self.deployment.pod;
        app.max_requests_per_pod.is_some()
            || (pod.containers.iter().zip(&app.containers)).any(|(container, profile)| {
                container.resources.limits.cpu.is_some() && profile.cpu_per_request > 0.0
            })
    }

    /// What each container uses, with any start-up work as the spike that it makes under the container's limit.
    pub fn profiles(&self) -> impl Iterator<Item = ContainerProfile> + Clone {
        let both = self.scenario.app.containers.iter().zip(&self.deployment.pod.containers);
        both.map(|(profile, container)| {
            profile.under_limit(container.resources.limits.cpu.map(Quantity::as_f64))
        })
    }

    /// From the containers' start until they answer probes: the app's `bootTime`, or its start-up work if that is longer.
    pub fn boot_time(&self) -> Time {
        let working = self.profiles().filter(|profile| profile.startup_work > Time::ZERO);
        working.map(|profile| profile.startup_duration).fold(self.scenario.app.boot_time, Time::max)
    }

    /// From a container's start until its pod is Ready for good, or `None` if a probe keeps restarting it first.
    pub fn ready_after(&self) -> Option<Time> {
        self.probe_kill().is_none().then(|| self.probes_pass_after())
    }

    /// From a container's start until the pod's probes would have it Ready, if nothing restarted it.
    pub fn probes_pass_after(&self) -> Time {
        let containers = self.deployment.pod.containers.iter();
        containers.map(|container| container.ready_after(self.boot_time())).max().unwrap_or_default()
    }

    /// The first probe to give up, if any does before the boot ends.
    pub fn probe_kill(&self) -> Option<ProbeKill> {
        let kills = self.deployment.pod.containers.iter().enumerate().filter_map(|(index, container)| {
            let after = container.killed_while_booting(self.boot_time())?;
            let field = if container.startup_probe.is_some() { "startupProbe" } else { "livenessProbe" };
            Some(ProbeKill { container: index, field, after })
        });
        kills.min_by_key(|kill| kill.after)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// Tells it from the workload's other situations.
    pub name: String,
    pub duration: Time,
    pub initial_replicas: Option<i32>,
    pub cluster: Cluster,
    /// Requests a second.
    pub load: Curve,
    pub app: App,
    pub queue: Option<Queue>,
    pub clients: Option<Clients>,
    /// Without them, capacity is unlimited and costs no time.
    pub nodes: Option<Nodes>,
    pub prices: Option<Prices>,
    /// Values of Object and External metrics, by metric name.
    pub series: BTreeMap<String, Curve>,
    /// In order of time.
    pub events: Vec<Event>,
    pub pods: BTreeMap<PodName, PodSettings>,
    /// The relative share of the load that each pod of a revision gets.
    pub revision_shares: BTreeMap<u32, f64>,
    /// How many times the usual CPU a request costs on a revision.
    pub revision_cpu_factors: BTreeMap<u32, f64>,
    /// Hand-written pods, which stand in for the load, the app and the Deployment's controller.
    pub table: Option<Vec<TablePod>>,
    pub what_if: WhatIf,
    pub training: Training,
    pub observed: Observed,
}

impl Scenario {
    pub const DEFAULT_NAME: &str = "default";

    pub fn timeout(&self) -> Time {
        self.clients.unwrap_or_default().timeout
    }

    /// Whether the run estimates latency and throttling. It does once anything speaks of them.
    pub fn estimates_experience(&self) -> bool {
        let is_described = self.app.response_time.is_some() || self.app.bursts.is_some();
        let is_a_goal = self.training.goals.iter().any(|goal| goal.measure.needs_experience());
        self.table.is_none() && (is_described || is_a_goal || self.queue.is_some() || self.clients.is_some())
    }
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            name: Self::DEFAULT_NAME.to_owned(),
            duration: Time::minutes(15),
            initial_replicas: None,
            cluster: Cluster::default(),
            load: Curve::default(),
            app: App::default(),
            queue: None,
            clients: None,
            nodes: None,
            prices: None,
            series: BTreeMap::new(),
            events: Vec::new(),
            pods: BTreeMap::new(),
            revision_shares: BTreeMap::new(),
            revision_cpu_factors: BTreeMap::new(),
            table: None,
            what_if: WhatIf::default(),
            training: Training::default(),
            observed: Observed::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PodSettings {
    /// Time spent Pending on top of the pull.
    pub start_delay: Time,
    /// Its share of the load, where an ordinary pod has 1.
    pub share: f64,
}

impl Default for PodSettings {
    fn default() -> Self {
        Self { start_delay: Time::ZERO, share: 1.0 }
    }
}

/// A hand-written pod. It exists from its first row, and each row holds until the next.
#[derive(Clone, Debug, PartialEq)]
pub struct TablePod {
    pub name: String,
    pub rows: Vec<TableRow>,
}

impl TablePod {
    pub fn row_at(&self, time: Time) -> Option<&TableRow> {
        self.rows.iter().rev().find(|row| row.at <= time)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableRow {
    pub at: Time,
    pub state: TableState,
    /// Of the whole pod. `None` is no data.
    pub cpu: Option<Usage>,
    pub memory: Option<Usage>,
    /// Pods metrics by name.
    pub metrics: BTreeMap<String, f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableState {
    #[default]
    Ready,
    Starting,
    Unready,
    Pending,
    Terminating,
    Gone,
}

impl TableState {
    pub const ALL: [Self; 6] =
        [Self::Ready, Self::Starting, Self::Unready, Self::Pending, Self::Terminating, Self::Gone];
    pub const NAMES: [&str; 6] = ["Ready", "Starting", "Unready", "Pending", "Terminating", "Gone"];

    /// Whether a ReplicaSet would count the pod.
    pub fn is_active(self) -> bool {
        !matches!(self, Self::Terminating | Self::Gone)
    }
}
