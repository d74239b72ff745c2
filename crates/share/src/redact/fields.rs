//! The fields that the simulation reads. A link holds these and no others.

use hpalab_input::kube::ANNOTATION_PREFIX as OLD_HPA_PREFIX;
use hpalab_input::kube::placement::{BUDGET_KIND, DO_NOT_DISRUPT, HARD_RULES, SOFT_RULES};
use hpalab_input::kube::status::known_conditions;
use hpalab_input::scalers::{CRON_HPA_KIND, KEDA_KIND, is_common_trigger_setting, is_trigger_setting};
use hpalab_input::{HPA_KIND, NODE_POOL_KIND, PRIORITY_CLASS_KIND, VPA_KIND, origin};
use hpalab_model::context::is_quota_resource;
use hpalab_model::pasted::known_part;
use hpalab_model::scalers::Vendor;
use hpalab_yaml::{Path, Step};

/// What becomes of a value. A list is passed through: its rule is that of each item.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// A scalar that is kept.
    Value,
    /// Only these keys are kept. Each entry names several, separated by spaces.
    Map(&'static [(&'static str, Rule)]),
    /// The scalars under the keys that pass.
    Keys(fn(&str) -> bool),
    /// Only those that a selector in the text asks for.
    Labels,
    /// A text of which only the part that this returns is read.
    Reduced(fn(&str) -> String),
    /// Only its being there is read, so this YAML takes its place.
    Placeholder(&'static str),
}

use Rule::{Keys, Labels, Map, Placeholder, Reduced, Value};

/// `None` for a kind that plays no part. A Scenario is the lab's own, and is kept whole.
pub(super) fn of_kind(kind: &str) -> Option<&'static [(&'static str, Rule)]> {
    Some(match kind {
        HPA_KIND => &[ENVELOPE, METADATA, ("spec", HPA_SPEC), ("status", HPA_STATUS)],
        KEDA_KIND => &[ENVELOPE, METADATA, ("spec", SCALED_OBJECT), ("status", HPA_STATUS)],
        CRON_HPA_KIND => &[ENVELOPE, METADATA, ("spec", CRON_HPA)],
        "LimitRange" => &[ENVELOPE, METADATA, ("spec", LIMIT_RANGE)],
        "ResourceQuota" => {
            &[ENVELOPE, METADATA, ("spec", QUOTA), ("status", Map(&[("used", Keys(is_quota_entry))]))]
        }
        VPA_KIND => &[ENVELOPE, METADATA, ("spec", VPA), ("status", VPA_STATUS)],
        NODE_POOL_KIND => &[ENVELOPE, METADATA, ("spec", NODE_POOL)],
        PRIORITY_CLASS_KIND => &[ENVELOPE, METADATA, ("value globalDefault preemptionPolicy", Value)],
        "Deployment" | "StatefulSet" | "Rollout" | "CloneSet" | "DeploymentConfig" => {
            &[ENVELOPE, METADATA, ("spec", WORKLOAD), COUNT]
        }
        BUDGET_KIND => &[
            ENVELOPE,
            METADATA,
            (
                "spec",
                Map(&[
                    ("minAvailable maxUnavailable unhealthyPodEvictionPolicy", Value),
                    ("selector", SELECTOR),
                ]),
            ),
        ],
        "Scale" => &[ENVELOPE, METADATA, ("spec status", Map(&[("replicas selector", Value)]))],
        "Pod" => &[ENVELOPE, POD_METADATA, ("spec", LIVE_POD), ("status", POD_STATUS)],
        "PodMetrics" => &[ENVELOPE, METADATA, ("timestamp window", Value), ("containers", USAGE)],
        "MetricValueList" | "ExternalMetricValueList" => &[ENVELOPE, ("items", METRIC_VALUE)],
        _ => return None,
    })
}

/// Whether a link shows a change at this path of an object in full, so that its recipient can apply it.
/// `after` is `None` for a removal.
pub fn shows_in_full(kind: &str, path: &Path, after: Option<&serde_json::Value>) -> bool {
    // Under these, a link keeps every field that the API has or that a merge would replace.
    const WHOLE: &str = "behavior advanced metrics resources rollingUpdate annotations jobs fallback";
    let keys =
        || path.0.iter().filter_map(|step| if let Step::Key(key) = step { Some(key.as_ref()) } else { None });
    let rule = of_kind(kind).and_then(|entries| keys().try_fold(Map(entries), Rule::under));
    let is_whole = keys().any(|key| WHOLE.split(' ').any(|whole| whole == key));
    // A link keeps these only where they are read, so a difference in them may be the link's own.
    let may_be_the_links = match keys().collect::<Vec<_>>()[..] {
        [.., "triggers", "metadata", key] => after.is_none() && !is_common_trigger_setting(key),
        [.., "priorityClassName"] => true,
        _ => false,
    };
    match rule {
        None | Some(Placeholder(_) | Labels | Reduced(_)) => false,
        Some(Value) => !may_be_the_links,
        Some(Map(_) | Keys(_)) => after.is_none() || is_whole,
    }
}

impl Rule {
    pub fn under(self, key: &str) -> Option<Self> {
        match self {
            Map(entries) => entries
                .iter()
                .find(|(names, _)| names.split(' ').any(|name| name == key))
                .map(|(_, rule)| *rule),
            Keys(_) if key.strip_prefix(OLD_HPA_PREFIX) == Some("conditions") => {
                Some(Reduced(known_conditions))
            }
            Keys(is_read) => is_read(key).then_some(Value),
            Value | Labels | Placeholder(_) | Reduced(_) => None,
        }
    }
}

fn is_read_annotation(name: &str) -> bool {
    let of_old_hpa = name.strip_prefix(OLD_HPA_PREFIX);
    let of_keda = name.strip_prefix("autoscaling.keda.sh/");
    let of_lab = name.strip_prefix(origin::ANNOTATION_PREFIX);
    matches!(of_old_hpa, Some("metrics" | "behavior" | "current-metrics"))
        || matches!(
            of_keda,
            Some("paused" | "paused-replicas" | "paused-scale-in" | "paused-scale-out" | "force-activation")
        )
        || matches!(of_lab, Some("made-up" | "measured" | "source" | "switched-off"))
        || [Vendor::SKIP, Vendor::DELAY, DO_NOT_DISRUPT, "cluster-autoscaler.kubernetes.io/safe-to-evict"]
            .contains(&name)
}

fn is_quota_entry(name: &str) -> bool {
    match name.strip_prefix("requests.").or(name.strip_prefix("limits.")) {
        Some(resource) => is_quota_resource(resource),
        None => matches!(name, "pods" | "count/pods") || is_quota_resource(name) && !name.contains('/'),
    }
}

type Entry = (&'static str, Rule);

const ENVELOPE: Entry = ("apiVersion kind", Value);
const ANNOTATIONS: Entry = ("annotations", Keys(is_read_annotation));
const METADATA: Entry =
    ("metadata", Map(&[("name namespace generateName", Value), ANNOTATIONS, ("ownerReferences", REFERENCE)]));
const COUNT: Entry = ("status", Map(&[("replicas readyReplicas", Value)]));
const REFERENCE: Rule = Map(&[("apiVersion kind name", Value)]);
const SELECTOR: Rule =
    Map(&[("matchLabels", Keys(|_| true)), ("matchExpressions", Map(&[("key operator values", Value)]))]);

const HPA_SPEC: Rule = Map(&[
    ("minReplicas maxReplicas targetCPUUtilizationPercentage", Value),
    ("scaleTargetRef", REFERENCE),
    ("metrics", METRIC),
    ("behavior", BEHAVIOR),
]);
const HPA_STATUS: Rule = Map(&[
    ("currentReplicas desiredReplicas currentCPUUtilizationPercentage", Value),
    ("currentMetrics", METRIC),
    ("conditions", CONDITION),
    (
        "kubectl",
        Map(&[
            ("hiddenMetrics", Value),
            ("warning", CONDITION),
            ("pods", Map(&[("count cpu memory pending unready", Value)])),
            ("observed", Map(&[("start", Value), ("replicas", Map(&[POINTS]))])),
            ("watched", Map(&[("metric", Value), POINTS])),
        ]),
    ),
]);
const CONDITION: Rule = Map(&[("type status reason", Value), ("message", Reduced(known_part))]);
const POINTS: Entry = ("points", Map(&[("at value", Value)]));
const METRIC: Rule =
    Map(&[("type", Value), ("resource containerResource pods object external", METRIC_SOURCE)]);
const METRIC_SOURCE: Rule = Map(&[
    ("name container metricName targetAverageUtilization targetAverageValue targetValue averageValue", Value),
    ("currentAverageUtilization currentAverageValue currentValue", Value),
    ("metric", Map(&[("name", Value), ("selector", SELECTOR)])),
    ("selector metricSelector", SELECTOR),
    ("describedObject", REFERENCE),
    // In `v2beta1`, `target` is the described object.
    ("target current", Map(&[("type value averageValue averageUtilization apiVersion kind name", Value)])),
]);
const BEHAVIOR: Rule = Map(&[(
    "scaleUp scaleDown",
    Map(&[
        ("stabilizationWindowSeconds selectPolicy tolerance", Value),
        ("policies", Map(&[("type value periodSeconds", Value)])),
    ]),
)]);

const SCALED_OBJECT: Rule = Map(&[
    (
        "pollingInterval initialCooldownPeriod cooldownPeriod idleReplicaCount minReplicaCount maxReplicaCount",
        Value,
    ),
    ("scaleTargetRef", REFERENCE),
    ("fallback", Map(&[("failureThreshold replicas behavior", Value)])),
    (
        "triggers",
        Map(&[
            ("type name metricType useCachedMetrics", Value),
            ("metadata", Keys(is_trigger_setting)),
            ("authenticationRef", REFERENCE),
        ]),
    ),
    ("advanced", ADVANCED),
]);
const ADVANCED: Rule = Map(&[
    ("horizontalPodAutoscalerConfig", Map(&[("name", Value), ("behavior", BEHAVIOR)])),
    ("scalingModifiers", Map(&[("formula target activationTarget metricType", Value)])),
]);
const CRON_HPA: Rule = Map(&[
    ("scaleTargetRef", REFERENCE),
    ("excludeDates", Value),
    ("jobs", Map(&[("name schedule targetSize runOnce", Value)])),
]);

const WORKLOAD: Rule = Map(&[
    (
        "replicas minReadySeconds progressDeadlineSeconds progressDeadlineAbort paused podManagementPolicy",
        Value,
    ),
    ("selector", SELECTOR),
    ("workloadRef", Map(&[("apiVersion kind name scaleDown", Value)])),
    ("strategy updateStrategy", STRATEGY),
    ("template", Map(&[("metadata", Map(&[("labels", Labels), ANNOTATIONS])), ("spec", POD)])),
]);
const STRATEGY: Rule = Map(&[
    ("type", Value),
    ("rollingUpdate", Map(&[("maxSurge maxUnavailable partition", Value)])),
    ("blueGreen", Map(&[])),
    ("canary", CANARY),
]);
const CANARY: Rule = Map(&[
    (
        "maxSurge maxUnavailable dynamicStableScale scaleDownDelaySeconds abortScaleDownDelaySeconds minPodsPerReplicaSet",
        Value,
    ),
    ("trafficRouting", Map(&[("maxTrafficWeight", Value)])),
    ("steps", STEP),
]);
const STEP: Rule = Map(&[
    ("setWeight", Value),
    ("pause", Map(&[("duration", Value)])),
    ("setCanaryScale", Map(&[("replicas weight matchTrafficWeight", Value)])),
    ("analysis experiment setHeaderRoute setMirrorRoute plugin", Map(&[])),
]);
/// The fields with a placeholder give a note that they are not simulated.
const POD: Rule = Map(&[
    ("terminationGracePeriodSeconds priorityClassName priority preemptionPolicy", Value),
    ("containers initContainers", CONTAINER),
    ("resources", RESOURCES),
    ("tolerations", Map(&[("key operator value effect tolerationSeconds", Value)])),
    ("affinity", Map(&[("nodeAffinity podAffinity", Map(&[])), ("podAntiAffinity", ANTI_AFFINITY)])),
    ("nodeSelector overhead", Map(&[])),
    ("topologySpreadConstraints", SPREAD),
    ("readinessGates schedulingGates", Placeholder("[]")),
]);
const SPREAD: Rule =
    Map(&[("maxSkew topologyKey whenUnsatisfiable matchLabelKeys", Value), ("labelSelector", SELECTOR)]);
const ANTI_AFFINITY: Rule =
    Map(&[(HARD_RULES, TERM), (SOFT_RULES, Map(&[("weight", Value), ("podAffinityTerm", TERM)]))]);
const TERM: Rule =
    Map(&[("topologyKey", Value), ("labelSelector", SELECTOR), ("matchLabelKeys", Placeholder("[]"))]);
const CONTAINER: Rule = Map(&[
    ("name restartPolicy", Value),
    ("image", Placeholder("left-out")),
    ("resources", RESOURCES),
    ("lifecycle", Map(&[])),
    ("readinessProbe startupProbe livenessProbe", PROBE),
]);
const RESOURCES: Rule = Map(&[("requests limits", Keys(is_quota_resource))]);
const LIMIT_RANGE: Rule = Map(&[(
    "limits",
    Map(&[("type", Value), ("default defaultRequest min max maxLimitRequestRatio", AMOUNTS)]),
)]);
const QUOTA: Rule = Map(&[
    ("hard", Keys(is_quota_entry)),
    ("scopes", Value),
    ("scopeSelector", Map(&[("matchExpressions", Map(&[("scopeName operator values", Value)]))])),
]);
const AMOUNTS: Rule = Map(&[("cpu memory", Value)]);
const VPA: Rule = Map(&[
    ("targetRef", REFERENCE),
    (
        "updatePolicy",
        Map(&[
            ("updateMode minReplicas", Value),
            ("evictionRequirements", Map(&[("resources changeRequirement", Value)])),
        ]),
    ),
    ("resourcePolicy", Map(&[("containerPolicies", CONTAINER_POLICY)])),
    ("recommenders", Placeholder("[]")),
]);
const CONTAINER_POLICY: Rule = Map(&[
    ("containerName mode controlledResources controlledValues", Value),
    ("minAllowed maxAllowed", AMOUNTS),
]);
const VPA_STATUS: Rule = Map(&[("recommendation", Map(&[("containerRecommendations", RECOMMENDATION)]))]);
const RECOMMENDATION: Rule =
    Map(&[("containerName", Value), ("target lowerBound upperBound uncappedTarget", AMOUNTS)]);
const NODE_POOL: Rule = Map(&[
    ("weight replicas", Value),
    ("limits", AMOUNTS),
    (
        "disruption",
        Map(&[
            ("consolidationPolicy consolidateAfter", Value),
            ("budgets", Map(&[("nodes reasons schedule duration", Value)])),
        ]),
    ),
    (
        "template",
        Map(&[(
            "spec",
            Map(&[
                ("taints", Map(&[("key value effect", Value)])),
                ("requirements", Map(&[("key operator values", Value)])),
            ]),
        )]),
    ),
]);
const PROBE: Rule = Map(&[
    ("initialDelaySeconds periodSeconds successThreshold failureThreshold", Value),
    ("exec httpGet tcpSocket grpc", Map(&[])),
]);

const POD_METADATA: Entry =
    ("metadata", Map(&[("name namespace deletionTimestamp", Value), ("labels", Labels)]));
const LIVE_POD: Rule = Map(&[
    ("resources", RESOURCES),
    ("containers initContainers", Map(&[("name restartPolicy", Value), ("resources", RESOURCES)])),
]);
const POD_STATUS: Rule =
    Map(&[("phase startTime", Value), ("conditions", Map(&[("type status lastTransitionTime", Value)]))]);
const USAGE: Rule = Map(&[("name", Value), ("usage", AMOUNTS)]);
const METRIC_VALUE: Rule = Map(&[
    ("metricName value timestamp windowSeconds", Value),
    ("metric", Map(&[("name", Value)])),
    ("describedObject", REFERENCE),
]);
