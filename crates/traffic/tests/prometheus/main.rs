//! Runs each query that the lab prints on a real Prometheus, imports the answer, and holds it against what
//! the cluster did. `cargo xtask queries` gets the server and runs this.

mod server;

use std::ops::RangeInclusive;

use hpalab_input::{Document, Options};
use hpalab_model::curve::Shape;
use hpalab_model::pod::Resource::{Cpu, Memory};
use hpalab_model::scenario::Scenario;
use hpalab_traffic::{Import, apply_all, promql, read_file};
use server::{Series, Server};

const START: i64 = 1_767_571_200;
const ALWAYS: RangeInclusive<i64> = 0..=20;
/// The minutes that are asked for. A pod is replaced at 5, and the five minutes of its last sample end at 10.
const ASKED: [i64; 2] = [8, 12];
const MEBIBYTE: f64 = 1_048_576.0;

/// Scraped once a minute, which is Prometheus' default, at 7 seconds past.
fn scraped(metric: &str, labels: &str, minutes: RangeInclusive<i64>, value: impl Fn(f64) -> f64) -> Series {
    Series::new(metric, labels, minutes.map(|minute| (START + minute * 60 + 7, value(minute as f64 * 60.0))))
}

/// It serves 10 requests a second. Its app uses 0.5 cores and 100Mi, and its proxy 0.1 and 20Mi.
fn pod(namespace: &str, name: &str, minutes: RangeInclusive<i64>) -> Vec<Series> {
    let own = format!("namespace={namespace} pod={name}");
    let mut series = vec![scraped("http_requests_total", &own, minutes.clone(), |seconds| 10.0 * seconds)];
    // With no container, the pod as a whole. The app is scraped by two jobs.
    for (labels, cores, mebibytes) in [
        ("container=app job=a", 0.5, 100.0),
        ("container=app job=b", 0.5, 100.0),
        ("container=istio-proxy", 0.1, 20.0),
        ("container=POD", 0.01, 1.0),
        ("", 0.61, 121.0),
    ] {
        let labels = format!("{own} {labels}");
        series.push(scraped("container_cpu_usage_seconds_total", &labels, minutes.clone(), |seconds| {
            cores * seconds
        }));
        series.push(scraped("container_memory_working_set_bytes", &labels, minutes.clone(), |_| {
            mebibytes * MEBIBYTE
        }));
    }
    series
}

/// Each workload has two pods at a time.
fn workloads() -> Vec<(&'static str, String, [String; 2])> {
    // As the API server generates a name.
    let generated = |stem: String| ["x7k2p", "q2w4z"].map(|end| format!("{stem:.58}{end}"));
    let deployments = [3, 46, 47, 50, 52, 57, 63].map(|length| {
        let name = format!("web{}", "a".repeat(length - 3));
        ("Deployment", name.clone(), generated(format!("{name}-6d4cf56db6-")))
    });
    let others = [
        ("Deployment", "web.v2", generated("web.v2-7f5b9c8d4-".into())),
        ("StatefulSet", "store", ["store-0".into(), "store-11".into()]),
        ("Rollout", "cart", generated("cart-5d8f7b9c64-".into())),
    ];
    deployments.into_iter().chain(others.map(|(kind, name, pods)| (kind, name.to_owned(), pods))).collect()
}

fn cluster() -> Vec<Series> {
    let level = |metric, labels: &str, value| scraped(metric, labels, ALWAYS, move |_| value);
    let mut series = Vec::new();
    for (kind, name, [first, second]) in workloads() {
        series.extend(pod("shop", &first, ALWAYS));
        series.extend(pod("shop", &second, 5..=20));
        let hpa = format!("namespace=shop horizontalpodautoscaler={name}-hpa");
        series.push(level("kube_horizontalpodautoscaler_status_current_replicas", &hpa, 2.0));
        // As for an HPA that cannot read its metrics.
        series.push(level("kube_horizontalpodautoscaler_status_desired_replicas", &hpa, 0.0));
        let own = format!("namespace=shop {}={name}", kind.to_lowercase());
        series.extend((kind == "Deployment").then(|| level("kube_deployment_spec_replicas", &own, 2.0)));
        series.extend((kind == "StatefulSet").then(|| level("kube_statefulset_replicas", &own, 2.0)));
    }
    series.extend(pod("shop", "web-7f5b9c8d44-b4n8q", 0..=4));
    series.extend(pod("blog", "web-6d4cf56db6-x7k2p", ALWAYS));
    // A Job, two runs of a CronJob, a DaemonSet, a StatefulSet and other Deployments.
    let strangers = "web-migrate-b4n8q web-29460960-c5m9r web-29468955-c5m9r web-agent-d6p2s web-db-d6p2s web-0 \
        web-admin-6d4cf56db6-x7k2p webxv2-7f5b9c8d4-x7k2p store-cache-0";
    series.extend(strangers.split_whitespace().flat_map(|name| pod("shop", name, ALWAYS)));
    series.extend([
        level("jobs_ready", "queue=orders shard=1", 30.0),
        level("jobs_ready", "queue=orders shard=2", 40.0),
        level("jobs_ready", "queue=mail shard=1", 900.0),
        level("open_connections", "namespace=shop ingress=main", 55.0),
        level("open_connections", "namespace=blog ingress=main", 900.0),
        level("keda_scaler_metrics_value", "namespace=shop scaledObject=web metric=s1-kafka-orders", 7.0),
        level(
            "keda_scaler_metrics_value",
            "namespace=keda exported_namespace=shop scaledObject=web metric=s2-prometheus",
            8.0,
        ),
        level("keda_scaler_metrics_value", "namespace=blog scaledObject=web metric=s1-kafka-orders", 900.0),
    ]);
    series
}

fn workload(kind: &str, name: &str) -> String {
    let api = if kind == "Rollout" { "argoproj.io/v1alpha1" } else { "apps/v1" };
    let container = |name| format!("{{name: {name}, image: x, resources: {{requests: {{cpu: 1}}}}}}");
    format!(
        "apiVersion: {api}\nkind: {kind}\nmetadata: {{name: {name}, namespace: shop}}\nspec:\n  selector: {{matchLabels: {{a: b}}}}\n  \
         template: {{metadata: {{labels: {{a: b}}}}, spec: {{containers: [{}, {}]}}}}\n",
        container("app"),
        container("istio-proxy"),
    )
}

fn with_hpa(kind: &str, name: &str, metrics: &str) -> String {
    let workload = workload(kind, name);
    format!(
        "{workload}---\napiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {{name: {name}-hpa, namespace: shop}}\n\
         spec:\n  scaleTargetRef: {{{}, kind: {kind}, name: {name}}}\n  maxReplicas: 9\n  metrics: [{metrics}]\n",
        workload.lines().next().unwrap()
    )
}

/// The scenario with the answers of some queries, saved under the names that the lab gives and imported with no flags.
fn imported(server: &Server, text: &str, files: &[&str], metric: Option<&str>) -> Scenario {
    let document = Document::from_text(text, &Options::default());
    let queries =
        promql(document.manifests().unwrap_or_else(|| panic!("{:?}", document.reading().diagnostics)));
    let [from, to] = ASKED.map(|minute| START + minute * 60);
    let read = |name: &&str| {
        let query = queries.iter().find(|query| query.file == format!("{name}.json")).unwrap();
        let table = read_file(&query.file, &server.answer(&query.text, from, to)).expect(&query.text);
        let mut choice = table.default_choices(document.manifests(), None).expect(&query.text).remove(0);
        choice.metric = metric.map(str::to_owned);
        (table, choice)
    };
    let tables: Vec<_> = files.iter().map(read).collect();
    let imports: Vec<_> =
        tables.iter().map(|(table, choice)| Import { file: "", table, choice, is_extra: false }).collect();
    apply_all(&document, &imports).unwrap().document.manifests().unwrap().setup.scenario.clone()
}

#[track_caller]
fn assert_level(shape: Option<&Shape>, expected: f64, text: &str) {
    let values: Vec<f64> = shape.expect(text).readings().iter().map(|point| point.value).collect();
    let is_right = values.len() == 5 && values.iter().all(|value| (value / expected - 1.0).abs() < 0.03);
    assert!(is_right, "{values:?} is not {expected}, for\n{text}");
}

#[test]
#[ignore = "needs Prometheus: cargo xtask queries"]
fn every_printed_query_gives_what_the_cluster_did() {
    let server = Server::holding([cluster()]);
    for (kind, name, _) in workloads() {
        let (text, pods) = (with_hpa(kind, &name, ""), 2.0);
        let files = ["requests", "replicas", "cpu", "memory", "cpu-by-container", "memory-by-container"];
        let Scenario { load, observed, .. } = imported(&server, &text, &files, None);
        assert_level(Some(&load.shape), 10.0 * pods, &text);
        assert_level(observed.replicas.as_ref(), 2.0, &text);
        for (container, cores, mebibytes) in
            [(None, 0.6, 120.0), (Some("app"), 0.5, 100.0), (Some("istio-proxy"), 0.1, 20.0)]
        {
            assert_level(observed.total(&Cpu, container), cores * pods, &text);
            assert_level(observed.total(&Memory, container), mebibytes * MEBIBYTE * pods, &text);
        }
        assert_level(
            imported(&server, &text, &["cpu-by-pod"], None).observed.cpu.as_ref(),
            0.6 * pods,
            &text,
        );
    }

    let target = "target: {type: Value, value: 9}";
    let metrics = format!(
        "{{type: External, external: {{metric: {{name: jobs_ready, selector: {{matchLabels: {{queue: orders}}}}}}, {target}}}}}, \
         {{type: Object, object: {{describedObject: {{apiVersion: networking.k8s.io/v1, kind: Ingress, name: main}}, \
         metric: {{name: open_connections}}, {target}}}}}"
    );
    let hpa = with_hpa("Deployment", "web", &metrics);
    let keda = workload("Deployment", "web")
        + "---\napiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {name: web, namespace: shop}\nspec:\n  \
           scaleTargetRef: {name: web}\n  triggers:\n    - {type: cpu, metricType: Utilization, metadata: {value: '60'}}\n    \
           - {type: kafka, metadata: {topic: orders, lagThreshold: '5'}}\n    - {type: prometheus, metadata: {threshold: '5'}}\n";
    for (text, file, metric, value) in [
        (&hpa, "queue", "jobs_ready", 70.0),
        (&hpa, "queue-2", "open_connections", 55.0),
        (&keda, "queue", "kafka", 7.0),
        (&keda, "queue-2", "prometheus", 8.0),
    ] {
        let scenario = imported(&server, text, &[file], Some(metric));
        assert_level(scenario.series.get(metric).map(|curve| &curve.shape), value, text);
    }
}

impl Server {
    /// The response of `query_range`, with a value each minute.
    fn answer(&self, query: &str, from: i64, to: i64) -> String {
        let form = [("query", query), ("start", &from.to_string()), ("end", &to.to_string()), ("step", "60")];
        let response = server::agent().post(format!("{}/api/v1/query_range", self.url)).send_form(form);
        response.expect(query).body_mut().read_to_string().unwrap()
    }
}
