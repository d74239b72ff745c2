//! The fields of a System, and of the objects that decide who gets its nodes.

use hpalab_input::scenario::API_VERSION;
use hpalab_messages::{cluster, field, karpenter, system as about};

use super::ValueType::{OneOfUsual, PositiveDuration, Text, WorkloadName};
use super::kubernetes::{KIND, METADATA};
use super::scenario::{NODES, PRICES};
use super::{Entry, SWITCH, list, map, named, settings, typed, value};
use crate::settings::Parent;

pub(super) const SYSTEM: &[Entry] = &[
    typed("apiVersion", field::api_version, OneOfUsual, API_VERSION).required(),
    KIND.of(Text),
    METADATA,
    map(
        "spec",
        about::about_spec,
        &[
            typed("duration", about::about_duration, PositiveDuration, "30m"),
            list("calls", about::about_calls, CALL),
            named("dependencies", about::about_dependencies, &[settings(Parent::Dependency, "")]),
            map("nodes", cluster::about_nodes, NODES),
            map("prices", cluster::about_prices, PRICES),
        ],
    ),
];

const CALL: &[Entry] = &[
    typed("from", about::about_from, WorkloadName, "").required(),
    typed("to", about::about_to, WorkloadName, "").required(),
    settings(Parent::Call, ""),
    typed("backoff", about::backoff_help, PositiveDuration, "1s"),
];

pub(super) const PRIORITY_CLASS: &[Entry] = &[
    value("apiVersion", field::api_version, "scheduling.k8s.io/v1"),
    KIND,
    METADATA,
    settings(Parent::PriorityClass, ""),
    value("preemptionPolicy", about::about_preemption, "PreemptLowerPriority Never"),
    value("globalDefault", about::about_global_default, SWITCH),
];

pub(super) const NODE_POOL: &[Entry] = &[
    value("apiVersion", field::api_version, "karpenter.sh/v1"),
    KIND,
    METADATA,
    map(
        "spec",
        karpenter::about,
        &[
            map(
                "limits",
                karpenter::about_limits,
                &[
                    value("cpu", karpenter::about_limits, "100"),
                    value("memory", karpenter::about_limits, "400Gi"),
                ],
            ),
            map(
                "disruption",
                karpenter::about_disruption,
                &[
                    value(
                        "consolidationPolicy",
                        karpenter::about_policy,
                        "WhenEmptyOrUnderutilized WhenEmpty",
                    ),
                    settings(Parent::NodePool, "disruption"),
                ],
            ),
            value("weight", karpenter::about_weight, "10"),
            map("template", karpenter::about_template, &[map("spec", karpenter::about_template, NODE_CLAIM)]),
        ],
    ),
];

const NODE_CLAIM: &[Entry] = &[
    map("nodeClassRef", karpenter::about_node_class, &[]),
    list(
        "requirements",
        karpenter::about_requirements,
        &[
            value(
                "key",
                karpenter::about_requirements,
                "node.kubernetes.io/instance-type karpenter.k8s.aws/instance-category",
            ),
            value("operator", karpenter::about_requirements, "In NotIn Exists DoesNotExist Gt Lt"),
            value("values", karpenter::about_requirements, "[]"),
        ],
    ),
    list("taints", hpalab_messages::cluster_parts::about_taints, &[]),
];
