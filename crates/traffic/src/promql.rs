//! The query for each series that the lab can use.

use hpalab_messages::{Message, traffic as words};
use hpalab_model::hpa::{MetricIdentifier, Source};
use hpalab_model::scenario::Setup;

/// Each query, after what it gives and what it needs.
pub fn promql(setup: &Setup) -> Vec<(Message, String)> {
    let name = &setup.deployment.name;
    let namespace = setup.hpa.as_ref().and_then(|hpa| hpa.namespace.as_deref()).unwrap_or("default");
    let namespace = format!("namespace={}", quoted(namespace));
    // A ReplicaSet's hash and five characters, or a StatefulSet's ordinal. `web-.*` would match `web-admin` too.
    let pods = format!(
        "{namespace}, pod=~{}",
        quoted(&format!("{}-([a-z0-9]+-[a-z0-9]{{5}}|[0-9]+)", literal(name)))
    );
    // cAdvisor also reports each pod as a whole, and its pause container.
    let containers = format!(r#"{pods}, container!="", container!="POD""#);
    let replicas = match &setup.hpa {
        Some(hpa) => format!(
            "max(kube_horizontalpodautoscaler_status_desired_replicas{{{namespace}, horizontalpodautoscaler={}}})",
            quoted(&hpa.name)
        ),
        None => format!("max(kube_deployment_spec_replicas{{{namespace}, deployment={}}})", quoted(name)),
    };
    let mut queries = vec![
        (words::query_requests(), format!("sum(rate(http_requests_total{{{pods}}}[1m]))")),
        (words::query_replicas(), replicas),
        (words::query_cpu(), format!("sum(rate(container_cpu_usage_seconds_total{{{containers}}}[1m]))")),
        (
            words::query_pod_cpu(),
            format!("sum by (pod) (rate(container_cpu_usage_seconds_total{{{containers}}}[1m]))"),
        ),
        (words::query_memory(), format!("sum(container_memory_working_set_bytes{{{containers}}})")),
    ];
    for metric in setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics) {
        let (metric, own) = match &metric.source {
            Source::External(metric) => (metric, Vec::new()),
            Source::Object { object, metric } => (
                metric,
                vec![
                    namespace.clone(),
                    format!("{}={}", label(&object.kind.to_lowercase()), quoted(&object.name)),
                ],
            ),
            _ => continue,
        };
        queries.push((words::query_metric(&metric.name), outside_query(metric, own)));
    }
    queries
}

fn outside_query(metric: &MetricIdentifier, mut matchers: Vec<String>) -> String {
    if let Some(selector) = &metric.selector {
        matchers.extend(
            selector.match_labels.iter().map(|(key, value)| format!("{}={}", label(key), quoted(value))),
        );
        matchers.extend(selector.match_expressions.iter().map(|requirement| {
            let values: Vec<String> = requirement.values.iter().map(|value| literal(value)).collect();
            let operator = match requirement.operator.as_str() {
                "In" => "=~",
                "NotIn" => "!~",
                "Exists" => "!=",
                _ => "=",
            };
            format!("{}{operator}{}", label(&requirement.key), quoted(&values.join("|")))
        }));
    }
    let is_plain = label(&metric.name) == metric.name;
    if !is_plain {
        matchers.insert(0, format!("__name__={}", quoted(&metric.name)));
    }
    format!("sum({}{{{}}})", if is_plain { &metric.name } else { "" }, matchers.join(", "))
}

/// JSON's escapes are all PromQL's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A regular expression that matches this text alone.
fn literal(text: &str) -> String {
    text.chars().flat_map(|c| r"\.+*?()|[]{}^$".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// As Prometheus spells a Kubernetes label.
fn label(key: &str) -> String {
    let name = key.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| !c.is_ascii_digit()) { name } else { format!("_{name}") }
}
