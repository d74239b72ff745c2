//! The `hpalab/v1` Scenario. docs/scenario.md is its reference.

mod app;
mod cluster;
mod curve;
mod demand;
mod events;
mod karpenter;
mod lesson;
mod nodes;
mod observed;
mod pods;
pub(crate) mod system;
mod training;

use std::ops::RangeInclusive;

pub use cluster::read_cluster;
pub use events::event_fields;
use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::cluster::{Cluster, MissingPods, WhatIf};
use hpalab_model::hpa::{HpaSpec, Source};
use hpalab_model::pod::PodSpec;
use hpalab_model::scenario::{Scenario, Setup};
pub use karpenter::is_instance_label;
pub use pods::NO_DATA;
pub(crate) use training::check_goals;

use crate::{Field, NoteKind, Severity};
use hpalab_yaml::Node;

pub const API_VERSION: &str = "hpalab/v1";
pub const MAX_DURATION: Time = Time::hours(31 * 24);
/// The most syncs, and the most scrapes, of one run.
const MAX_TICKS: i64 = 1_000_000;
const ANY_TIME: RangeInclusive<Time> = Time::ZERO..=MAX_DURATION;
const SOME_TIME: RangeInclusive<Time> = Time::seconds(1)..=MAX_DURATION;

/// The fields that all the workloads of a System have in common. Without one, they are the Scenario's own.
pub(crate) struct Shared<'a> {
    pub duration: Field<'a>,
    pub nodes: Field<'a>,
    pub prices: Field<'a>,
    pub node_pools: Vec<Field<'a>>,
    pub implies_karpenter: bool,
}

/// Adds the scenario's injected sidecars to `pod`. With `keeps_series`, a series that no metric reads is no
/// fault: an autoscaler that is switched off may need it again.
pub(crate) fn read_scenario(
    root: &Field<'_>,
    shared: &Shared<'_>,
    cluster: Cluster,
    hpa: Option<&HpaSpec>,
    pod: &mut PodSpec,
    keeps_series: bool,
) -> Scenario {
    check_envelope(root);
    let spec = root.get("spec");
    spec.section("workload duration start timeZone initialReplicas cluster load app queue clients nodes prices series triggers events pods revisions table whatIf goals lesson observed");
    spec.get("workload").expect(problem::a_string, |_| spec.get("workload").node?.scalar_text());
    spec.get("cluster").section("kubernetes provider flags featureGates metrics");

    let duration = shared.duration.time_in(SOME_TIME).unwrap_or(Scenario::default().duration);
    let shortest = cluster.flags.sync_period.min(cluster.metrics.resolution);
    if shortest.0 > 0 && duration.0 / shortest.0 > MAX_TICKS {
        shared.duration.error(problem::too_many_ticks(duration, shortest, MAX_TICKS));
    }
    let table = pods::read_table(&spec.get("table"));
    let scenario = Scenario {
        name: situation_name(root.get("metadata").get("name").node.and_then(Node::scalar_text)).to_owned(),
        duration,
        initial_replicas: spec.get("initialReplicas").int_from(0),
        cluster,
        load: curve::read_curve(&spec.get("load"), false),
        app: app::read_app(&spec.get("app"), pod, hpa, table.is_none()),
        events: events::read_events(&spec.get("events"), duration, hpa),
        table,
        queue: demand::read_queue(&spec.get("queue")),
        clients: demand::read_clients(&spec.get("clients")),
        nodes: nodes::read_nodes(shared),
        prices: demand::read_prices(&shared.prices),
        series: (spec.get("series").entries().iter())
            .map(|(name, series)| ((*name).to_owned(), curve::read_curve(series, true)))
            .collect(),
        pods: pods::read_settings(&spec.get("pods")),
        revision_shares: pods::read_revisions(&spec.get("revisions"), "share"),
        revision_cpu_factors: pods::read_revisions(&spec.get("revisions"), "cpuFactor"),
        what_if: read_what_if(&spec.get("whatIf")),
        training: training::read_training(&spec),
        observed: observed::read_observed(&spec.get("observed")),
    };
    check_series(&spec.get("series"), &scenario, hpa, keeps_series);
    scenario
}

fn check_envelope(root: &Field<'_>) {
    let api = root.section("apiVersion kind metadata spec").get("apiVersion");
    match api.node.and_then(Node::scalar_text) {
        Some(API_VERSION) => {}
        None => api.report(Severity::Forgivable, problem::missing_api_version(API_VERSION)),
        Some(_) => api.error(problem::unknown_scenario_version(api.written(), API_VERSION)),
    }
}

/// What a Scenario with this `metadata.name` is called.
pub(crate) fn situation_name(written: Option<&str>) -> &str {
    written.filter(|name| !name.is_empty()).unwrap_or(Scenario::DEFAULT_NAME)
}

/// The checks that need the manifests as well.
pub(crate) fn check(root: &Field<'_>, shared: &Shared<'_>, setup: &Setup) {
    demand::check(&root.get("spec"), setup);
    nodes::check(&root.get("spec"), &shared.nodes, setup);
}

fn check_series(field: &Field<'_>, scenario: &Scenario, hpa: Option<&HpaSpec>, keeps_series: bool) {
    let sources = hpa.iter().flat_map(|hpa| &hpa.metrics).map(|metric| &metric.source);
    let wanted: Vec<&str> = sources.filter(|source| !source.is_per_pod()).map(Source::name).collect();
    let is_queue = |name: &str| scenario.queue.as_ref().is_some_and(|queue| queue.name == name);
    for name in wanted.iter().filter(|name| !scenario.series.contains_key(**name) && !is_queue(name)) {
        field.warn(problem::series_missing(name));
    }
    for (name, series) in field.entries().iter().filter(|(name, _)| !keeps_series && !wanted.contains(name)) {
        series.warn(problem::series_unused(name));
    }
}

fn read_what_if(field: &Field<'_>) -> WhatIf {
    let choice = field.section("missingPods ignoreFirst").get("missingPods").one_of(&MissingPods::NAMES);
    let what_if = WhatIf {
        missing_pods: MissingPods::ALL[choice.unwrap_or(0)],
        ignore_first: field.get("ignoreFirst").time_in(ANY_TIME).unwrap_or_default(),
    };
    match what_if.missing_pods {
        MissingPods::FillIn => {}
        MissingPods::Zero => field.sink.note(NoteKind::WhatIf, problem::what_if_zero()),
        MissingPods::Skip => field.sink.note(NoteKind::WhatIf, problem::what_if_skip()),
    }
    if what_if.ignore_first > Time::ZERO {
        field.sink.note(NoteKind::WhatIf, problem::what_if_ignore_first(what_if.ignore_first));
    }
    what_if
}
