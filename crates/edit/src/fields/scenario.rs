//! The fields of the Scenario.

use hpalab_input::scenario::API_VERSION;
use hpalab_messages::cluster_parts;
use hpalab_messages::scalers::control as scaler_help;
use hpalab_messages::{cluster, control as help, field as about};
use hpalab_messages::{karpenter, version};
use hpalab_model::nodes::AutoscalerFlags;

use super::ValueType::{
    Amount, Any, Boolean, Duration, Integer, Number, OneOfUsual, PositiveDuration, Text, Version,
    WorkloadName,
};
use super::curve::{CURVE, SERIES};
use super::events::{EVENTS, TABLE};
use super::kubernetes::{CONTAINER_NAME, KIND, METADATA, RESOURCES};
use super::lesson::{GOALS, LESSON};
use super::observed::OBSERVED;
use super::scalers::ZONES;
use super::{AMOUNT, Entry, SWITCH, list, map, named, settings, typed, value_or_map};
use crate::settings::Parent;

pub(super) const SCENARIO: &[Entry] = &[
    typed("apiVersion", about::api_version, OneOfUsual, API_VERSION).required(),
    KIND.of(Text),
    METADATA,
    map("spec", about::scenario_spec, SPEC),
];

const SPEC: &[Entry] = &[
    typed("workload", about::workload, WorkloadName, ""),
    under(""),
    typed("timeZone", scaler_help::time_zone_help, Text, ZONES),
    map("cluster", about::cluster, CLUSTER),
    value_or_map("load", about::load, AMOUNT, CURVE),
    map("app", about::app, APP),
    map("queue", cluster::about_queue, QUEUE),
    map("clients", cluster::about_clients, CLIENTS),
    map("nodes", cluster::about_nodes, NODES),
    map("prices", cluster::about_prices, PRICES),
    named("series", about::series, SERIES).of(AMOUNT),
    named("triggers", scaler_help::mappings_help, TRIGGER),
    EVENTS,
    named("pods", about::pod_settings, &[settings(Parent::Pod, "")]),
    named("revisions", about::revisions, &[settings(Parent::Revision, "")]),
    TABLE,
    map("whatIf", help::what_if_remark, &[under("whatIf")]),
    map("goals", about::goals, GOALS),
    map("lesson", about::lesson, LESSON),
    map("observed", about::observed, OBSERVED),
];

const CLUSTER: &[Entry] = &[
    typed("kubernetes", about::kubernetes, Version, ""),
    under("cluster"),
    // People paste a whole command line here, so the reader only warns of other flags and gates.
    map("flags", about::flags, &[settings(Parent::ControllerFlags, "")]).with_other_keys(Any),
    map("featureGates", about::feature_gates, GATES).with_other_keys(Boolean),
    map(
        "metrics",
        about::metrics_server,
        &[under("cluster.metrics"), typed("offset", about::scrape_offset, Duration, "7s")],
    ),
];
const GATES: &[Entry] = &[
    typed("HPAConfigurableTolerance", about::tolerance_gate, Boolean, SWITCH),
    under("cluster.featureGates"),
    typed("HPAContainerMetrics", about::container_metrics_gate, Boolean, SWITCH),
    typed("SidecarContainers", about::sidecar_gate, Boolean, SWITCH),
    typed("PodLevelResources", about::pod_resources_gate, Boolean, SWITCH),
    typed("HPAGeneration", version::edit_syncs_at_once, Boolean, SWITCH),
    typed("MaxUnavailableStatefulSet", version::stateful_set_max_unavailable, Boolean, SWITCH),
];

const APP: &[Entry] = &[
    under("app"),
    named("containers", about::profiles, CONTAINER_PROFILE),
    list("sidecars", about::sidecars, &[CONTAINER_NAME, RESOURCES]),
    named(
        "podMetrics",
        about::pod_metrics,
        &[
            typed("idle", about::metric_idle, AMOUNT, "0"),
            typed("perRequest", about::metric_per_request, AMOUNT, "1"),
            settings(Parent::PodMetric, ""),
        ],
    ),
    map("warmUp", help::warm_up_help, &[under("app.warmUp")]),
    map("bursts", cluster::about_bursts, &[under("app.bursts")]),
    typed("oomKill", cluster::about_oom_kill, Boolean, SWITCH),
];
const CONTAINER_PROFILE: &[Entry] = &[
    map(
        "cpu",
        about::cpu_profile,
        &[
            settings(Parent::ContainerProfile, "cpu"),
            map("startup", help::spike_help, &[settings(Parent::ContainerProfile, "cpu.startup")]),
        ],
    ),
    map("memory", about::memory_profile, &[settings(Parent::ContainerProfile, "memory")]),
];

const QUEUE: &[Entry] = &[
    typed("name", cluster::about_queue_name, Text, "backlog"),
    under("queue"),
    typed("maxLength", cluster::about_max_length, Amount(1.0, 1e15), "100k"),
];
const CLIENTS: &[Entry] = &[
    under("clients"),
    typed("timeout", cluster::about_timeout, PositiveDuration, "10s"),
    typed("thinkTime", cluster_parts::about_think_time, PositiveDuration, "1s"),
];
pub(super) const PRICES: &[Entry] = &[under("prices"), typed("currency", cluster::about_currency, Text, "")];

pub(super) const NODES: &[Entry] = &[
    list("pools", cluster::about_pools, POOL),
    map(
        "karpenter",
        karpenter::about,
        &[under("nodes.karpenter"), list("instanceTypes", karpenter::about_types, INSTANCE_TYPE)],
    ),
    under("nodes"),
    map(
        "autoscaler",
        cluster::about_autoscaler,
        &[
            typed(AutoscalerFlags::SCAN_INTERVAL, cluster::about_scan, PositiveDuration, "10s"),
            typed(AutoscalerFlags::DELAY_AFTER_ADD, cluster::about_delay_after_add, Duration, "10m"),
            settings(Parent::ClusterAutoscalerFlags, ""),
            typed(AutoscalerFlags::SKIP_LOCAL_STORAGE, cluster_parts::about_local_storage, Boolean, SWITCH),
        ],
    )
    .with_other_keys(Any),
];
const POOL: &[Entry] = &[
    typed("name", about::name, Text, "cloud"),
    settings(Parent::Pool, ""),
    typed("maxPods", cluster::about_max_pods, Integer(1, 10_000), "110"),
    typed("taints", cluster_parts::about_taints, super::ValueType::Taints, ""),
    list("neighbours", cluster::about_neighbours, NEIGHBOUR),
];
const INSTANCE_TYPE: &[Entry] = &[
    typed("name", about::name, Text, "m6i.xlarge").required(),
    typed("cpu", karpenter::about_allocatable, Amount(0.001, 1e6), "4").required(),
    typed("memory", karpenter::about_allocatable, Amount(1024.0 * 1024.0, 1e15), "16Gi").required(),
    typed("maxPods", cluster::about_max_pods, Integer(1, 10_000), "110"),
    typed("price", karpenter::about_price, Number(0.0, 1e9), "0.2"),
];
const NEIGHBOUR: &[Entry] = &[
    typed("name", about::name, Text, "logs").required(),
    map(
        "requests",
        cluster::about_neighbour_requests,
        &[
            typed("cpu", cluster::about_neighbour_requests, AMOUNT, "100m"),
            typed("memory", cluster::about_neighbour_requests, AMOUNT, "256Mi"),
        ],
    ),
    value_or_map("memory", cluster::about_neighbour_memory, AMOUNT, CURVE),
];

const TRIGGER: &[Entry] = &[
    typed("series", scaler_help::mapped_series_help, Text, ""),
    typed("target", scaler_help::threshold_help, Number(0.001, 1e12), ""),
    typed("activation", scaler_help::activation_help, Number(-1e12, 1e12), "0"),
    typed("partitions", scaler_help::partitions_help, Integer(1, 10_000), "6 12"),
];

/// The settings that stand directly under these keys of `spec`.
const fn under(keys: &'static str) -> Entry {
    settings(Parent::Scenario, keys)
}
