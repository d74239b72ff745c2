//! The fields of a VerticalPodAutoscaler.

use hpalab_messages::{field, vpa as about};

use super::kubernetes::{KIND, METADATA};
use super::{Entry, list, map, settings, value};
use crate::settings::Parent;

pub(super) const VPA: &[Entry] = &[
    value("apiVersion", field::api_version, "autoscaling.k8s.io/v1"),
    KIND,
    METADATA,
    map(
        "spec",
        about::about_update_policy,
        &[
            map(
                "targetRef",
                about::about_target,
                &[value("apiVersion", field::api_version, "apps/v1"), KIND, value("name", field::name, "")],
            ),
            map(
                "updatePolicy",
                about::about_update_policy,
                &[
                    settings(Parent::Vpa, "updatePolicy"),
                    value("minReplicas", about::about_min_replicas, "2"),
                ],
            ),
            map(
                "resourcePolicy",
                about::about_policies,
                &[list("containerPolicies", about::about_policies, POLICY)],
            ),
        ],
    ),
];

const POLICY: &[Entry] = &[
    value("containerName", about::about_policies, "\"*\""),
    value("mode", about::about_controlled, "Auto \"Off\""),
    map("minAllowed", about::about_bounds, BOUNDS),
    map("maxAllowed", about::about_bounds, BOUNDS),
    value("controlledResources", about::about_controlled, "[memory] [cpu]"),
    value("controlledValues", about::about_values, "RequestsAndLimits RequestsOnly"),
];
const BOUNDS: &[Entry] =
    &[value("cpu", about::about_bounds, "100m"), value("memory", about::about_bounds, "256Mi")];
