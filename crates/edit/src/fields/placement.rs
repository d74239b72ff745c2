//! The fields of anti-affinity rules and of a PodDisruptionBudget.

use hpalab_input::kube::placement::{HARD_RULES, HOST_NAME, SOFT_RULES};
use hpalab_messages::{cluster as about, cluster_parts as help, field};

use super::kubernetes::{KIND, METADATA, SELECTOR};
use super::{Entry, list, map, settings, value};
use crate::settings::Parent;

pub(super) const AFFINITY: Entry = map(
    "affinity",
    help::anti_affinity_of_others,
    &[map(
        "podAntiAffinity",
        help::anti_affinity_help,
        &[
            list(HARD_RULES, help::anti_affinity_help, TERM),
            list(
                SOFT_RULES,
                help::anti_affinity_help,
                &[
                    value("weight", help::anti_affinity_help, "100"),
                    map("podAffinityTerm", about::about_term, TERM),
                ],
            ),
        ],
    )],
);
const TERM: &[Entry] = &[
    value("topologyKey", help::anti_affinity_of_others, HOST_NAME),
    map("labelSelector", about::about_term, SELECTOR),
];

pub(super) const BUDGET: &[Entry] = &[
    value("apiVersion", field::api_version, "policy/v1"),
    KIND,
    METADATA,
    map(
        "spec",
        help::budget_help,
        &[
            settings(Parent::DisruptionBudget, ""),
            map("selector", about::about_covered, SELECTOR),
            value(
                "unhealthyPodEvictionPolicy",
                hpalab_messages::cluster_parts::about_unhealthy_policy,
                "IfHealthyBudget AlwaysAllow",
            ),
        ],
    ),
];
