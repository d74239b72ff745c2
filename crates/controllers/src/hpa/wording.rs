//! Conditions and events as Kubernetes 1.34 words them. People search for these strings, so they are
//! not translated.

use hpalab_model::context::{SharedPods, TargetFault};
use hpalab_model::hpa::{Direction, Hpa, LabelSelector, Metric, ObjectReference, Source, Target};
use hpalab_model::scalers::keda::OWNER_LABEL;

use super::{AbleToScale, Conditions, Event, FailedMetric, Failure, Limit, RescaleReason, ScalingActive};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionText {
    pub kind: &'static str,
    pub status: &'static str,
    pub reason: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EventText {
    pub is_warning: bool,
    pub reason: &'static str,
    pub message: String,
}

/// The names behind the handles in a [`Failure`], and those of the condition AmbiguousSelector.
pub trait Names {
    fn pod(&self, pod: u32) -> String;
    fn container(&self, pod: u32, container: usize) -> String;
    fn shared_pods(&self) -> Option<SharedPods>;
}

pub struct Wording<'a> {
    pub hpa: &'a Hpa,
    pub names: &'a dyn Names,
}

impl Wording<'_> {
    pub fn conditions(&self, conditions: &Conditions) -> Vec<ConditionText> {
        let text = |kind, holds: bool, (reason, message)| ConditionText {
            kind,
            status: if holds { "True" } else { "False" },
            reason,
            message,
        };
        let is_able = !matches!(conditions.able_to_scale, AbleToScale::FailedGetScale(_));
        let mut texts =
            vec![text("AbleToScale", is_able, able_to_scale(conditions.able_to_scale, &self.hpa.target))];
        texts.extend(conditions.scaling_active.map(|active| {
            text(
                "ScalingActive",
                matches!(active, ScalingActive::ValidMetricFound { .. }),
                self.scaling_active(active),
            )
        }));
        texts.extend(
            (conditions.scaling_limited).map(|limit| {
                text("ScalingLimited", limit != Limit::DesiredWithinRange, scaling_limited(limit))
            }),
        );
        texts.extend(conditions.scaled_to_zero.map(|holds| {
            let (reason, message) = match holds {
                true => ("ScaledToZero", "the HPA controller scaled the workload to zero"),
                false => ("NotScaledToZero", "the HPA controller did not scale the workload to zero"),
            };
            text("ScaledToZero", holds, (reason, message.to_owned()))
        }));
        texts
    }

    pub fn event(&self, event: &Event) -> EventText {
        let (reason, message) = match *event {
            Event::SuccessfulRescale { replicas, reason } => (
                "SuccessfulRescale",
                format!("New size: {replicas}; reason: {}", self.rescale_reason(reason)),
            ),
            Event::FailedGetScale(fault) => ("FailedGetScale", scale_failure(fault, &self.hpa.target)),
            Event::AmbiguousSelector => ("AmbiguousSelector", self.ambiguity()),
            Event::FailedForSelector => ("FailedComputeMetricsReplicas", self.ambiguity()),
            Event::FailedGetMetric(failed) => (self.failure_reason(failed), self.failure(failed)),
            Event::FailedComputeMetricsReplicas { first, failed } => {
                let (total, error) = (self.hpa.spec.metrics.len(), self.wrapped_failure(first));
                let message =
                    format!("invalid metrics ({failed} invalid out of {total}), first error is: {error}");
                ("FailedComputeMetricsReplicas", message)
            }
        };
        EventText { is_warning: !matches!(event, Event::SuccessfulRescale { .. }), reason, message }
    }

    fn metric(&self, index: usize) -> &Metric {
        &self.hpa.spec.metrics[index]
    }

    fn scaling_active(&self, active: ScalingActive) -> (&'static str, String) {
        match active {
            ScalingActive::ValidMetricFound { metric } => {
                let name = self.metric_name(metric);
                (
                    "ValidMetricFound",
                    format!("the HPA was able to successfully calculate a replica count from {name}"),
                )
            }
            ScalingActive::ScalingDisabled => (
                "ScalingDisabled",
                "scaling is disabled since the replica count of the target is zero".into(),
            ),
            ScalingActive::AmbiguousSelector => ("AmbiguousSelector", self.ambiguity()),
            ScalingActive::Failed(failed) => {
                let message =
                    format!("the HPA was unable to compute the replica count: {}", self.failure(failed));
                (self.failure_reason(failed), message)
            }
        }
    }

    /// Upstream lists the HPAs in any order.
    fn ambiguity(&self) -> String {
        let SharedPods { selector, other_hpas } = self.names.shared_pods().unwrap_or_default();
        let namespace = self.hpa.namespace.as_deref().unwrap_or("default");
        let names = other_hpas.iter().chain([&self.hpa.name]);
        let mut keys: Vec<String> = names.map(|name| format!("{namespace}/{name}")).collect();
        keys.sort();
        format!("pods by selector {selector} are controlled by multiple HPAs: [{}]", keys.join(" "))
    }

    fn rescale_reason(&self, reason: RescaleReason) -> String {
        match reason {
            RescaleReason::AboveMax => "Current number of replicas above Spec.MaxReplicas".into(),
            RescaleReason::BelowMin => "Current number of replicas below Spec.MinReplicas".into(),
            RescaleReason::MetricAboveTarget(metric) => format!("{} above target", self.metric_name(metric)),
            RescaleReason::AllBelowTarget => "All metrics below target".into(),
            RescaleReason::Unstated => String::new(),
        }
    }

    fn metric_name(&self, index: usize) -> String {
        let Metric { source, target } = self.metric(index);
        let name = source.name();
        match (source, target) {
            (Source::Resource { container, .. }, Target::Utilization(_)) => {
                let scope = if container.is_some() { "container resource" } else { "resource" };
                format!("{name} {scope} utilization (percentage of request)")
            }
            (Source::Resource { .. }, _) => format!("{name} resource"),
            (Source::Pods(_), _) => format!("pods metric {name}"),
            (Source::Object { object, .. }, Target::Value(_)) => format!("{} metric {name}", object.kind),
            (Source::Object { metric, .. } | Source::External(metric), _) => {
                format!("external metric {name}({})", go_selector(metric.selector.as_ref()))
            }
        }
    }

    fn failure_reason(&self, failed: FailedMetric) -> &'static str {
        match self.metric(failed.index).source {
            Source::Resource { container: None, .. } => "FailedGetResourceMetric",
            Source::Resource { .. } => "FailedGetContainerResourceMetric",
            Source::Pods(_) => "FailedGetPodsMetric",
            Source::Object { .. } => "FailedGetObjectMetric",
            Source::External(_) => "FailedGetExternalMetric",
        }
    }

    /// The error of one metric, as its condition and its event give it.
    pub fn failure(&self, FailedMetric { index, failure }: FailedMetric) -> String {
        let Metric { source, target } = self.metric(index);
        let name = source.name();
        let cause = match failure {
            Failure::Unavailable | Failure::NoSamples | Failure::ContainerNotInSamples { .. } => {
                self.fetch_failure(source, failure)
            }
            Failure::NoPods => {
                let prefix = if source.is_per_pod() { "" } else { "unable to calculate ready pods: " };
                format!("{prefix}no pods returned by selector while calculating replica count")
            }
            Failure::NoReadySamples => {
                "did not receive metrics for targeted pods (pods might be unready)".into()
            }
            Failure::MissingRequest { pod, container } => {
                let (container, pod) = (self.names.container(pod, container), self.names.pod(pod));
                format!("missing request for {name} in container {container} of Pod {pod}")
            }
            Failure::ContainerNotInPod { pod } => {
                let container =
                    if let Source::Resource { container: Some(name), .. } = source { name } else { "" };
                format!("container {container} not found in Pod {}", self.names.pod(pod))
            }
            Failure::ZeroRequests => "no metrics returned matched known pods".into(),
            Failure::MismatchedTarget => {
                "invalid object metric source: neither a value target nor an average value target was set"
                    .into()
            }
        };
        match (source, target) {
            (Source::Resource { .. }, Target::Utilization(_)) => {
                format!("failed to get {name} utilization: {cause}")
            }
            (Source::Resource { .. }, _) => format!("failed to get {name} usage: {cause}"),
            _ => cause,
        }
    }

    fn fetch_failure(&self, source: &Source, failure: Failure) -> String {
        let (name, namespace) = (source.name(), self.hpa.namespace.as_deref().unwrap_or("default"));
        let client = |api: &str| match (failure, source) {
            (Failure::ContainerNotInSamples { pod }, Source::Resource { container: Some(container), .. }) => {
                format!(
                    "failed to get container metrics: container {container} not present in metrics for pod {namespace}/{}",
                    self.names.pod(pod)
                )
            }
            (Failure::NoSamples, _) => format!("no metrics returned from {api} metrics API"),
            _ => format!("unable to fetch metrics from {api} metrics API: {}", server_error(source)),
        };
        match source {
            Source::Resource { .. } => {
                format!("unable to get metrics for resource {name}: {}", client("resource"))
            }
            Source::Pods(_) => format!("unable to get metric {name}: {}", client("custom")),
            Source::Object { object, .. } => {
                format!(
                    "unable to get metric {name}: {} on {namespace} {}/{}",
                    object.kind,
                    object.name,
                    client("custom")
                )
            }
            Source::External(metric) => {
                let selector = go_selector(metric.selector.as_ref());
                format!("unable to get external metric {namespace}/{name}/{selector}: {}", client("external"))
            }
        }
    }

    /// The same error after the layers above it have each added their prefix.
    fn wrapped_failure(&self, failed: FailedMetric) -> String {
        let Metric { source, target } = self.metric(failed.index);
        let (name, error) = (source.name(), self.failure(failed));
        match (source, target) {
            (Source::Resource { container: None, .. }, _) => {
                format!("failed to get {name} resource metric value: {error}")
            }
            (Source::Resource { container: Some(container), .. }, _) => {
                format!("failed to get {container} container metric value: {error}")
            }
            (Source::Pods(_), _) => format!("failed to get pods metric value: {error}"),
            (Source::Object { .. }, Target::AverageValue(_)) => {
                format!("failed to get object metric value: failed to get {name} object metric: {error}")
            }
            (Source::Object { .. }, _) => format!("failed to get object metric value: {error}"),
            (Source::External(_), Target::AverageValue(_)) => {
                format!(
                    "failed to get {name} external metric value: failed to get {name} external metric: {error}"
                )
            }
            (Source::External(_), _) => {
                format!(
                    "failed to get {name} external metric value: failed to get external metric {name}: {error}"
                )
            }
        }
    }
}

fn scale_failure(fault: TargetFault, target: &ObjectReference) -> String {
    let ObjectReference { api_version, kind, name } = target;
    let group = api_version.split_once('/').map_or("", |(group, _)| group);
    match fault {
        TargetFault::NoScale => "the server could not find the requested resource".into(),
        TargetFault::UnknownKind => format!("no matches for kind \"{kind}\" in group \"{group}\""),
        TargetFault::BadApiVersion => format!("unexpected GroupVersion string: {api_version}"),
        TargetFault::NotFound => {
            let resource = format!("{}s.{group}", kind.to_ascii_lowercase());
            format!("{} \"{name}\" not found", resource.trim_end_matches('.'))
        }
    }
}

fn able_to_scale(able: AbleToScale, target: &ObjectReference) -> (&'static str, String) {
    let stabilized = |than: &str, extreme: &str| {
        format!(
            "recent recommendations were {than} than current one, applying the {extreme} recent recommendation"
        )
    };
    match able {
        AbleToScale::SucceededGetScale => {
            ("SucceededGetScale", "the HPA controller was able to get the target's current scale".into())
        }
        AbleToScale::FailedGetScale(fault) => (
            "FailedGetScale",
            format!(
                "the HPA controller was unable to get the target's current scale: {}",
                scale_failure(fault, target)
            ),
        ),
        AbleToScale::ReadyForNewScale => ("ReadyForNewScale", "recommended size matches current size".into()),
        AbleToScale::Stabilized(Direction::Up) => ("ScaleUpStabilized", stabilized("lower", "lowest")),
        AbleToScale::Stabilized(Direction::Down) => ("ScaleDownStabilized", stabilized("higher", "highest")),
        AbleToScale::SucceededRescale(replicas) => (
            "SucceededRescale",
            format!("the HPA controller was able to update the target scale to {replicas}"),
        ),
    }
}

fn scaling_limited(limit: Limit) -> (&'static str, String) {
    let (reason, predicate) = match limit {
        Limit::DesiredWithinRange => ("DesiredWithinRange", "count is within the acceptable range"),
        Limit::ScaleUpLimit => {
            ("ScaleUpLimit", "replica count is increasing faster than the maximum scale rate")
        }
        Limit::ScaleDownLimit => {
            ("ScaleDownLimit", "replica count is decreasing faster than the maximum scale rate")
        }
        Limit::TooManyReplicas => ("TooManyReplicas", "replica count is more than the maximum replica count"),
        Limit::TooFewReplicas => ("TooFewReplicas", "replica count is less than the minimum replica count"),
    };
    (reason, format!("the desired {predicate}"))
}

/// A selector as Go's `%+v` prints it.
fn go_selector(selector: Option<&LabelSelector>) -> String {
    let Some(selector) = selector else { return "nil".into() };
    let mut labels = selector.match_labels.clone();
    labels.sort();
    let labels: String = labels.iter().map(|(key, value)| format!("{key}: {value},")).collect();
    let expressions: String = (selector.match_expressions.iter())
        .map(|requirement| {
            format!(
                "LabelSelectorRequirement{{Key:{},Operator:{},Values:[{}],}},",
                requirement.key,
                requirement.operator,
                requirement.values.join(" ")
            )
        })
        .collect();
    format!(
        "&LabelSelector{{MatchLabels:map[string]string{{{labels}}},MatchExpressions:[]LabelSelectorRequirement{{{expressions}}},}}"
    )
}

/// KEDA answers for a trigger that fails. Any other API is taken to be down.
fn server_error(source: &Source) -> String {
    let name = source.name();
    let request = match source {
        Source::External(metric)
            if metric
                .selector
                .iter()
                .flat_map(|own| &own.match_labels)
                .any(|(key, _)| key == OWNER_LABEL) =>
        {
            return format!(
                "rpc error: code = Unknown desc = error when getting metric values metric:{name} encountered error"
            );
        }
        Source::External(_) => format!("{name}.external.metrics.k8s.io"),
        Source::Resource { .. } => "pods.metrics.k8s.io".to_owned(),
        Source::Pods(_) => "pods.custom.metrics.k8s.io *".to_owned(),
        Source::Object { object, .. } => {
            let (kind, group) = (object.kind.to_lowercase(), object.api_version.split_once('/'));
            let (plural, group) =
                (if kind.ends_with('s') { "es" } else { "s" }, group.map(|(group, _)| format!(".{group}")));
            format!("{kind}{plural}{}.custom.metrics.k8s.io {}", group.unwrap_or_default(), object.name)
        }
    };
    format!("the server is currently unable to handle the request (get {request})")
}
