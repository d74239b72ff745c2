//! The query for each series that the lab can use. tests/prometheus runs them on a real server.

use hpalab_input::Manifests;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::hpa::{MetricIdentifier, Source};
use hpalab_model::scalers::keda::Feed;

/// A rate needs two samples. Prometheus scrapes once a minute by default, and one scrape may be late or lost.
const RATE_WINDOW: &str = "3m";
/// cAdvisor stamps its own samples, so a gone container's last value would count for five more minutes.
const LEVEL_WINDOW: &str = "90s";
/// What Kubernetes makes hashes and random names of. It has no vowels, so no word fits.
const RANDOM: &str = "[bcdfghj-np-tv-xz24-9]";
/// A generated name is cut to this length before its five random characters.
const LONGEST_STEM: usize = 58;

#[derive(Clone, Debug, PartialEq)]
pub struct PromQuery {
    /// A name for its response, from which an import knows what it is.
    pub file: String,
    /// What it gives and what it needs.
    pub purpose: Message,
    pub text: String,
}

/// How Prometheus knows one workload. Each but `replicas` is a list of matchers, without its braces.
#[derive(Clone, Debug, PartialEq)]
pub struct Selectors {
    pub namespace: String,
    pub pods: String,
    /// cAdvisor also reports each pod as a whole, and its pause container.
    pub containers: String,
    pub hpa: Option<String>,
    /// The query for its count.
    pub replicas: String,
    labels: Vec<String>,
}

impl Selectors {
    /// `namespace` is for a workload that names none, and every series must have the `labels`.
    pub fn of(manifests: &Manifests, namespace: &str, labels: &[(String, String)]) -> Self {
        let (setup, workload) = (&manifests.setup, manifests.workload());
        let labels: Vec<String> =
            labels.iter().map(|(key, value)| format!("{}={}", label(key), quoted(value))).collect();
        let own = format!("namespace={}", quoted(namespace_of(manifests).unwrap_or(namespace)));
        let namespace = [&[own][..], &labels].concat().join(", ");
        let pods = format!("{namespace}, {}", pod_matchers(&workload.kind, &workload.name));
        let hpa = setup
            .hpa
            .as_ref()
            .map(|hpa| format!("{namespace}, horizontalpodautoscaler={}", quoted(&hpa.name)));
        // An HPA's desired replicas are 0 while it cannot read its metrics.
        let replicas = match (workload.kind.as_str(), &hpa) {
            ("StatefulSet", _) => {
                format!("kube_statefulset_replicas{{{namespace}, statefulset={}}}", quoted(&workload.name))
            }
            ("Deployment", _) | (_, None) => {
                format!("kube_deployment_spec_replicas{{{namespace}, deployment={}}}", quoted(&workload.name))
            }
            (_, Some(hpa)) => format!("kube_horizontalpodautoscaler_status_current_replicas{{{hpa}}}"),
        };
        let containers = format!(r#"{pods}, container!="", container!="POD""#);
        Self { namespace, pods, containers, hpa, replicas: format!("max({replicas})"), labels }
    }

    /// Cores, by pod and container. A container that restarts, or is scraped by two jobs, has two series.
    pub fn cpu(&self, window: &str) -> String {
        format!(
            "(max by (pod, container) (rate(container_cpu_usage_seconds_total{{{}}}[{window}])))",
            self.containers
        )
    }
}

pub fn namespace_of(manifests: &Manifests) -> Option<&str> {
    let of_hpa = manifests.setup.hpa.as_ref().and_then(|hpa| hpa.namespace.as_deref());
    manifests.workload().namespace.as_deref().or(of_hpa)
}

pub fn promql(manifests: &Manifests) -> Vec<PromQuery> {
    let selectors = Selectors::of(manifests, "default", &[]);
    let (Selectors { pods, containers, replicas, .. }, cpu) = (&selectors, selectors.cpu(RATE_WINDOW));
    let assumed = namespace_of(manifests).is_none().then(words::namespace_assumed);
    let memory = format!(
        "(max by (pod, container) (last_over_time(container_memory_working_set_bytes{{{containers}}}[{LEVEL_WINDOW}])))"
    );
    let query = |name: &str, purpose: Message, text: String| {
        let file = format!("{name}.json");
        PromQuery { purpose: words::query_saved_as(purpose, &file), file, text }
    };
    let requests = assumed
        .into_iter()
        .fold(words::query_requests(), |purpose, assumed| words::sentences(assumed, purpose));
    let mut queries = vec![
        query("requests", requests, format!("sum(rate(http_requests_total{{{pods}}}[{RATE_WINDOW}]))")),
        query("replicas", words::query_replicas(), replicas.clone()),
        query("cpu", words::query_cpu(), format!("sum{cpu}")),
        query("cpu-by-container", words::query_container_cpu(), format!("sum by (container) {cpu}")),
        query("cpu-by-pod", words::query_pod_cpu(), format!("sum by (pod) {cpu}")),
        query("memory", words::query_memory(), format!("sum{memory}")),
        query("memory-by-container", words::query_container_memory(), format!("sum by (container) {memory}")),
    ];
    let metrics = outside_queries(manifests, &selectors).into_iter().enumerate();
    queries.extend(metrics.map(|(place, OutsideQuery { purpose, text, .. })| match place {
        0 => query("queue", purpose, text),
        _ => query(&format!("queue-{}", place + 1), purpose, text),
    }));
    queries
}

/// The names that a workload's controller gives its pods, and no other's. `web-.*` would match `web-admin` too.
fn pod_matchers(kind: &str, name: &str) -> String {
    let stem = format!("{name}-");
    let start = literal(stem.get(..LONGEST_STEM).unwrap_or(&stem));
    let (room, end) = (LONGEST_STEM.saturating_sub(stem.len()), format!("{RANDOM}{{5}}"));
    // A ReplicaSet's hash has up to 10 characters, and a hyphen after them if there is room.
    let pattern = match (kind, room) {
        ("StatefulSet", _) => format!("{}[0-9]+", literal(&stem)),
        ("DeploymentConfig", _) => format!("{start}[0-9]+-{end}"),
        ("CloneSet" | "ReplicaSet" | "ReplicationController", _) => format!("{start}{end}"),
        (_, 11..) => format!("{start}{RANDOM}{{6,10}}-{end}"),
        (_, 7..) => format!("{start}{RANDOM}{{6,10}}-?{end}"),
        _ => format!("{start}{RANDOM}{{{}}}", room + 5),
    };
    // A CronJob of the same name numbers its Jobs by the minutes since 1970, which may look like a hash.
    let jobs =
        pattern.contains("{6,10}").then(|| format!(", pod!~{}", quoted(&format!("{start}2[0-9]{{7}}-.*"))));
    format!("pod=~{}{}", quoted(&pattern), jobs.unwrap_or_default())
}

/// For a trigger, or an Object or External metric.
pub struct OutsideQuery {
    /// The name under a Scenario's `series` that feeds it.
    pub series: String,
    purpose: Message,
    pub text: String,
}

pub fn outside_queries(manifests: &Manifests, selectors: &Selectors) -> Vec<OutsideQuery> {
    let namespace = &selectors.namespace;
    if let Some(keda) = &manifests.setup.scalers.keda {
        let triggers = keda.triggers.iter().enumerate();
        let outside =
            triggers.filter(|(_, trigger)| !matches!(trigger.feed, Feed::Pods | Feed::Schedule { .. }));
        // Prometheus renames the label where it has put the operator's own namespace in its place.
        let series = |index: usize, prefix: &str| {
            format!(
                r#"keda_scaler_metrics_value{{{prefix}{namespace}, scaledObject={}, metric=~"s{index}-.*"}}"#,
                quoted(&keda.name)
            )
        };
        let query = |index| format!("max({} or {})", series(index, ""), series(index, "exported_"));
        return outside
            .map(|(index, trigger)| OutsideQuery {
                series: trigger.label.clone(),
                purpose: words::query_trigger(&trigger.label),
                text: query(index),
            })
            .collect();
    }
    let sources = manifests.setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics).map(|metric| &metric.source);
    let query = |source: &Source| {
        let (metric, own) = match source {
            Source::External(metric) => (metric, selectors.labels.clone()),
            Source::Object { object, metric } => {
                let own = format!("{}={}", label(&object.kind.to_lowercase()), quoted(&object.name));
                (
                    metric,
                    [namespace.to_owned()]
                        .into_iter()
                        .filter(|_| object.kind != "Namespace")
                        .chain([own])
                        .collect(),
                )
            }
            _ => return None,
        };
        Some(OutsideQuery {
            series: metric.name.clone(),
            purpose: words::query_metric(&metric.name),
            text: outside_query(metric, own),
        })
    };
    sources.filter_map(query).collect()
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
