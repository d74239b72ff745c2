//! The fields of the HPA, and those of a workload that bear on scaling.

use hpalab_input::kube::placement::BUDGET_KIND;
use hpalab_input::origin::{SOURCE, SWITCHED_OFF};
use hpalab_input::scalers::{CRON_HPA_KIND, KEDA_KIND};
use hpalab_input::{NODE_POOL_KIND, PRIORITY_CLASS_KIND, SYSTEM_KIND, VPA_KIND};
use hpalab_messages::{cluster, cluster_parts, control as help, field as about};
use hpalab_model::hpa::Direction;

use super::placement::{AFFINITY, BUDGET};
use super::scalers::{CRON_HPA, SCALED_OBJECT};
use super::scenario::SCENARIO;
use super::system::{NODE_POOL, PRIORITY_CLASS, SYSTEM};
use super::vpa::VPA;
use super::{Entry, Fields, QUANTITY, ValueType, list, map, named, same_as, settings, typed, value};
use crate::settings::Parent;

/// By an object's `kind` and `apiVersion`, either of which may be missing or half typed.
pub fn fields_of(kind: &str, api_version: &str) -> Fields {
    Fields(match (kind, api_version) {
        ("HorizontalPodAutoscaler", "autoscaling/v1") => HPA_V1,
        ("HorizontalPodAutoscaler", _) => HPA,
        ("Deployment", _) => DEPLOYMENT,
        ("StatefulSet", _) => STATEFUL_SET,
        ("Rollout", _) => ROLLOUT,
        (BUDGET_KIND, _) => BUDGET,
        ("Scenario", _) => SCENARIO,
        (SYSTEM_KIND, _) => SYSTEM,
        (VPA_KIND, _) => VPA,
        (NODE_POOL_KIND, _) => NODE_POOL,
        (PRIORITY_CLASS_KIND, _) => PRIORITY_CLASS,
        (KEDA_KIND, _) => SCALED_OBJECT,
        (CRON_HPA_KIND, _) => CRON_HPA,
        _ => &[API_VERSION, KIND, METADATA],
    })
}

const API_VERSION: Entry = value("apiVersion", about::api_version, "autoscaling/v2 apps/v1 hpalab/v1");
pub(super) const KIND: Entry = value(
    "kind",
    about::kind,
    "HorizontalPodAutoscaler Deployment Scenario StatefulSet ScaledObject CronHorizontalPodAutoscaler Rollout PodDisruptionBudget System VerticalPodAutoscaler NodePool PriorityClass",
);
const LABELS: Entry = named("labels", about::labels, &[]).of(ValueType::Scalar);
pub(super) const METADATA: Entry = map(
    "metadata",
    about::metadata,
    &[
        same_as(IDENTITY),
        map("annotations", about::annotations, LAB_ANNOTATIONS).with_other_keys(ValueType::Scalar),
    ],
)
.with_other_keys(ValueType::Any);
pub(super) const IDENTITY: &[Entry] = &[
    typed("name", about::name, ValueType::Scalar, ""),
    typed("namespace", about::namespace, ValueType::Scalar, "default"),
    LABELS,
];
/// The lab's own. An export leaves them out.
pub(super) const LAB_ANNOTATIONS: &[Entry] = &[
    typed(MADE_UP, about::made_up_annotation, ValueType::Text, ""),
    typed(MEASURED, about::measured_annotation, ValueType::Text, ""),
    typed(SOURCE, about::source_annotation, ValueType::Text, ""),
    typed(SWITCHED_OFF, about::switched_off_annotation, ValueType::Scalar, "\"true\""),
];
const MADE_UP: &str = "hpalab/made-up";
const MEASURED: &str = "hpalab/measured";
const STATUS: Entry = map("status", about::status, &[]);
pub(super) const SELECTOR: &[Entry] = &[named("matchLabels", about::match_labels, &[])];

const HPA: &[Entry] = &[
    value("apiVersion", about::api_version, "autoscaling/v2"),
    KIND,
    METADATA,
    map(
        "spec",
        about::hpa_spec,
        &[TARGET_REFERENCE, REPLICA_BOUNDS, list("metrics", about::metrics, METRIC), BEHAVIOR],
    ),
    STATUS,
];
const HPA_V1: &[Entry] = &[
    API_VERSION,
    KIND,
    METADATA,
    map(
        "spec",
        about::hpa_spec,
        &[
            TARGET_REFERENCE,
            REPLICA_BOUNDS,
            value("targetCPUUtilizationPercentage", help::utilization_help, "50 60 70 80"),
        ],
    ),
    STATUS,
];
pub(super) const TARGET_REFERENCE: Entry = map(
    "scaleTargetRef",
    about::scale_target,
    &[
        value("apiVersion", about::api_version, "apps/v1 argoproj.io/v1alpha1"),
        value("kind", about::target_kind, "Deployment StatefulSet Rollout"),
        value("name", about::target_name, ""),
    ],
);
pub(super) const REPLICA_BOUNDS: Entry = settings(Parent::Hpa, "");

const METRIC: &[Entry] = &[
    value("type", about::metric_type, "Resource ContainerResource Pods Object External"),
    map("resource", about::resource_metric, &[RESOURCE_NAME, RESOURCE_TARGET]),
    map(
        "containerResource",
        about::container_metric,
        &[RESOURCE_NAME, value("container", about::measured_container, ""), RESOURCE_TARGET],
    ),
    map(
        "pods",
        about::pods_metric,
        &[
            IDENTIFIER,
            map(
                "target",
                help::target_help,
                &[value("type", about::target_type, "AverageValue"), AVERAGE_VALUE],
            ),
        ],
    ),
    map(
        "object",
        about::object_metric,
        &[map("describedObject", about::described_object, DESCRIBED), IDENTIFIER, OUTSIDE_TARGET],
    ),
    map("external", about::external_metric, &[IDENTIFIER, OUTSIDE_TARGET]),
];
const DESCRIBED: &[Entry] = &[
    value("apiVersion", about::api_version, "networking.k8s.io/v1 v1"),
    value("kind", about::kind, "Ingress Service"),
    value("name", about::name, ""),
];
const RESOURCE_NAME: Entry = value("name", about::resource_name, "cpu memory");
const IDENTIFIER: Entry = map(
    "metric",
    about::metric,
    &[value("name", about::metric_name, ""), map("selector", about::metric_selector, SELECTOR)],
);
const AVERAGE_VALUE: Entry = value("averageValue", about::average_value, "");
const RESOURCE_TARGET: Entry = map(
    "target",
    help::target_help,
    &[
        value("type", about::target_type, "Utilization AverageValue"),
        value("averageUtilization", help::utilization_help, "50 60 70 80"),
        AVERAGE_VALUE,
    ],
);
const OUTSIDE_TARGET: Entry = map(
    "target",
    help::target_help,
    &[
        value("type", about::target_type, "AverageValue Value"),
        AVERAGE_VALUE,
        value("value", about::whole_value, ""),
    ],
);

pub(super) const BEHAVIOR: Entry = map(
    "behavior",
    about::behavior,
    &[
        map(
            "scaleUp",
            about::scale_up,
            &[
                settings(Parent::ScalingRules(Direction::Up), ""),
                list("policies", help::policy_help, &[settings(Parent::Policy(Direction::Up), "")]),
            ],
        ),
        map(
            "scaleDown",
            about::scale_down,
            &[
                settings(Parent::ScalingRules(Direction::Down), ""),
                list("policies", help::policy_help, &[settings(Parent::Policy(Direction::Down), "")]),
            ],
        ),
    ],
);

const DEPLOYMENT: &[Entry] = &[
    APPS_VERSION,
    KIND,
    WORKLOAD_METADATA,
    map(
        "spec",
        about::workload_spec,
        &[
            REPLICAS,
            POD_SELECTOR,
            TEMPLATE,
            map("strategy", help::strategy_help, STRATEGY),
            WORKLOAD_SETTINGS,
            value("progressDeadlineSeconds", about::progress_deadline, "600"),
            value("paused", about::paused, "true false"),
        ],
    ),
    STATUS,
];
const ROLLOUT: &[Entry] = &[
    value("apiVersion", about::api_version, "argoproj.io/v1alpha1"),
    KIND,
    WORKLOAD_METADATA,
    map(
        "spec",
        about::workload_spec,
        &[REPLICAS, POD_SELECTOR, TEMPLATE, CANARY_STRATEGY, WORKLOAD_SETTINGS],
    ),
    STATUS,
];
const STATEFUL_SET: &[Entry] = &[
    APPS_VERSION,
    KIND,
    WORKLOAD_METADATA,
    map("spec", about::workload_spec, &[REPLICAS, POD_SELECTOR, TEMPLATE, WORKLOAD_SETTINGS]),
    STATUS,
];
const APPS_VERSION: Entry = value("apiVersion", about::api_version, "apps/v1");
const REPLICAS: Entry = value("replicas", about::replicas, "");
const POD_SELECTOR: Entry = map("selector", about::pod_selector, SELECTOR);
const WORKLOAD_SETTINGS: Entry = settings(Parent::Workload, "");
const STRATEGY: &[Entry] = &[
    settings(Parent::DeploymentStrategy, ""),
    map("rollingUpdate", about::rolling_update, &[ROLLING_UPDATE]),
];
const ROLLING_UPDATE: Entry = settings(Parent::DeploymentStrategy, "rollingUpdate");
const CANARY_STRATEGY: Entry = map(
    "strategy",
    cluster::about_canary,
    &[map(
        "canary",
        cluster::about_canary,
        &[
            list("steps", cluster_parts::step_help, CANARY_STEP),
            map("trafficRouting", cluster::about_routing, &[]),
            value("dynamicStableScale", cluster::about_dynamic_stable, "true false"),
            value("scaleDownDelaySeconds", cluster::about_stable_delay, "30"),
            value("abortScaleDownDelaySeconds", cluster_parts::about_abort_delay, "30"),
            value("minPodsPerReplicaSet", cluster_parts::about_min_pods, "2"),
            ROLLING_UPDATE,
        ],
    )],
);
const CANARY_STEP: &[Entry] = &[
    settings(Parent::CanaryStep, ""),
    map("pause", cluster::about_pause, &[settings(Parent::CanaryStep, "pause")]),
    map(
        "setCanaryScale",
        cluster::about_canary_scale,
        &[
            settings(Parent::CanaryStep, "setCanaryScale"),
            value("matchTrafficWeight", cluster::about_canary_scale, "true"),
        ],
    ),
];
const PROVIDER_ANNOTATIONS: Entry = settings(Parent::ProviderAnnotations, "");
const WORKLOAD_METADATA: Entry = map(
    "metadata",
    about::metadata,
    &[
        same_as(IDENTITY),
        map("annotations", about::annotations, &[PROVIDER_ANNOTATIONS, same_as(LAB_ANNOTATIONS)])
            .with_other_keys(ValueType::Text),
    ],
);
const TEMPLATE: Entry = map(
    "template",
    about::template,
    &[
        map(
            "metadata",
            about::metadata,
            &[
                LABELS,
                map("annotations", about::annotations, &[PROVIDER_ANNOTATIONS])
                    .with_other_keys(ValueType::Text),
            ],
        ),
        map(
            "spec",
            about::pod_spec,
            &[
                list("containers", about::containers, CONTAINER),
                list("initContainers", about::init_containers, CONTAINER),
                AFFINITY,
                value("priorityClassName", hpalab_messages::system::about_priority_class, ""),
                value("terminationGracePeriodSeconds", about::grace_period, "30 60"),
            ],
        ),
    ],
);
const CONTAINER: &[Entry] = &[
    CONTAINER_NAME,
    value("image", about::image, ""),
    RESOURCES,
    map("readinessProbe", about::readiness_probe, PROBE),
    map("startupProbe", about::startup_probe, PROBE),
    map("livenessProbe", about::liveness_probe, PROBE),
    value("restartPolicy", about::restart_policy, "Always"),
];
pub(super) const CONTAINER_NAME: Entry = typed("name", about::container_name, ValueType::Text, "").required();
pub(super) const RESOURCES: Entry = map(
    "resources",
    about::resources,
    &[
        map("requests", help::request_help, &[settings(Parent::Container, "resources.requests")])
            .with_other_keys(QUANTITY),
        map("limits", about::limits, &[settings(Parent::Container, "resources.limits")])
            .with_other_keys(QUANTITY),
        typed("claims", about::claims, ValueType::Any, ""),
    ],
);
const PORT: Entry = value("port", about::probe_check, "8080");
const PROBE: &[Entry] = &[
    map("httpGet", about::probe_check, &[value("path", about::probe_check, "/ready"), PORT]),
    map("tcpSocket", about::probe_check, &[PORT]),
    map("grpc", about::probe_check, &[PORT]),
    map("exec", about::probe_check, &[value("command", about::probe_check, "")]),
    settings(Parent::Container, "readinessProbe"),
    value("timeoutSeconds", about::probe_timeout, "1 5"),
    value("successThreshold", about::success_threshold, "1"),
    value("failureThreshold", about::failure_threshold, "3 30"),
];
