//! A made-up service, and the series that its manifests lead to. Its HPA is a plain model that shares no code with ours.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use crate::server::Series;

const MI: f64 = 1024.0 * 1024.0;
const DAY: f64 = 86_400.0;

#[derive(Clone)]
pub struct Service {
    /// The workload, and its HPA if it has one.
    pub objects: Vec<Value>,
    /// The mean of a daily wave.
    pub cores: f64,
    /// An injected container with no request.
    pub has_sidecar: bool,
    pub is_killed: bool,
}

impl Service {
    /// It uses 400Mi a pod, and is well set up.
    pub fn new(namespace: &str, name: &str) -> Self {
        let (metadata, labels) = (json!({"name": name, "namespace": namespace}), json!({"app": name}));
        let resources = json!({"requests": {"cpu": "500m", "memory": "500Mi"}, "limits": {"memory": "1Gi"}});
        let probe = json!({"httpGet": {"path": "/ready", "port": 8080}, "periodSeconds": 5});
        let app = json!({"name": "app", "image": "example.com/app:1", "resources": resources, "readinessProbe": probe});
        let template = json!({"metadata": {"labels": labels}, "spec": {"containers": [app]}});
        let cpu = json!({"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 65}});
        let objects = vec![
            json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata,
                "spec": {"selector": {"matchLabels": labels}, "template": template}}),
            json!({"apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": metadata,
                "spec": {"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": name},
                    "minReplicas": 2, "maxReplicas": 20, "metrics": [{"type": "Resource", "resource": cpu}]}}),
        ];
        Self { objects, cores: 1.6, has_sidecar: false, is_killed: false }
    }

    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub fn hpa(&mut self) -> &mut Value {
        &mut self.objects[1]["spec"]
    }

    pub fn app(&mut self) -> &mut Value {
        &mut self.objects[0]["spec"]["template"]["spec"]["containers"][0]
    }

    fn cpu(&self, kind: &str) -> Option<f64> {
        let text = self.objects[0]["spec"]["template"]["spec"]["containers"][0]["resources"][kind]["cpu"]
            .as_str()?;
        text.strip_suffix('m').map_or(text.parse().ok(), |millis| Some(millis.parse::<f64>().ok()? / 1000.0))
    }

    fn is_failing(&self) -> bool {
        self.has_sidecar && self.objects[1]["spec"]["metrics"][0]["type"] == "Resource"
    }

    /// For each minute: its time, the count, and the cores that each pod wants.
    fn minutes(&self, from: i64, until: i64) -> Vec<(i64, usize, f64)> {
        let (request, limit) = (self.cpu("requests").unwrap(), self.cpu("limits").unwrap_or(f64::INFINITY));
        let hpa = self.objects.get(1).map(|hpa| &hpa["spec"]).filter(|_| !self.is_failing());
        let (mut count, mut wishes) =
            (self.objects[0]["spec"]["replicas"].as_f64().unwrap_or(5.0), Vec::new());
        let minute = |at: i64| {
            let demand = self.cores * (1.0 + 0.5 * libm::sin(TAU * (at - until) as f64 / DAY));
            if let Some(hpa) = hpa {
                let metric = &hpa["metrics"][0];
                let target = &metric.get("resource").unwrap_or(&metric["containerResource"])["target"];
                let ratio = (demand / count).min(limit) / request * 100.0
                    / target["averageUtilization"].as_f64().unwrap();
                wishes.push(if (ratio - 1.0).abs() <= 0.1 { count } else { (ratio * count).ceil() });
                let [min, max] = ["minReplicas", "maxReplicas"].map(|key| hpa[key].as_f64().unwrap());
                count = wishes.iter().rev().take(5).copied().fold(min, f64::max).min(max);
            }
            (at, count as usize, demand / count)
        };
        (from..=until).step_by(60).map(minute).collect()
    }

    /// Between two Unix times.
    pub fn series(&self, from: i64, until: i64) -> Vec<Series> {
        let [namespace, name] =
            ["namespace", "name"].map(|key| self.objects[0]["metadata"][key].as_str().unwrap());
        let (minutes, limit) = (self.minutes(from, until), self.cpu("limits").unwrap_or(f64::INFINITY));
        let counts = minutes.iter().map(|(at, count, _)| (*at, *count as f64));
        let own = format!("namespace={namespace} deployment={name}");
        let mut all = vec![Series::new("kube_deployment_spec_replicas", &own, counts)];
        if self.is_failing() {
            let labels = format!(
                "namespace={namespace} horizontalpodautoscaler={name} condition=ScalingActive status=false"
            );
            let samples = minutes.iter().map(|(at, ..)| (*at, 1.0));
            all.push(Series::new("kube_horizontalpodautoscaler_status_condition", &labels, samples));
        }
        for index in 0..minutes.iter().map(|(_, count, _)| *count).max().unwrap() {
            let letter = |place: usize| "bcdfghjklmnpqrstvwxz".as_bytes()[place % 20] as char;
            let pod = format!(
                "namespace={namespace} pod={name}-5d4f8b7c9d-bcd{}{}",
                letter(index / 20),
                letter(index)
            );
            let app = format!("{pod} container=app");
            let alive = || minutes.iter().filter(|(_, count, _)| index < *count);
            let level = |metric, labels: &str, value| {
                Series::new(metric, labels, alive().step_by(4).map(|(at, ..)| (*at, value)))
            };
            let counter = |metric, labels: &str, rate: &dyn Fn(f64) -> f64| {
                let sums = alive().scan(0.0, |sum, (at, _, wanted)| {
                    *sum += 60.0 * rate(*wanted);
                    Some((*at, *sum))
                });
                Series::new(metric, labels, sums)
            };
            all.extend([
                counter("container_cpu_usage_seconds_total", &app, &|wanted| wanted.min(limit)),
                level("container_memory_working_set_bytes", &app, 400.0 * MI),
                level(
                    "kube_pod_container_resource_requests",
                    &format!("{app} resource=cpu"),
                    self.cpu("requests").unwrap(),
                ),
                level("kube_pod_created", &pod, from as f64),
                level("kube_pod_status_ready_time", &pod, from as f64 + 30.0),
            ]);
            if limit.is_finite() {
                all.push(counter("container_cpu_cfs_periods_total", &app, &|_| 10.0));
                let throttled = |wanted: f64| if wanted > limit { 10.0 } else { 0.0 };
                all.push(counter("container_cpu_cfs_throttled_periods_total", &app, &throttled));
            }
            if self.has_sidecar {
                all.push(counter(
                    "container_cpu_usage_seconds_total",
                    &format!("{pod} container=proxy"),
                    &|_| 0.01,
                ));
            }
            if self.is_killed {
                let restarts = alive().map(|(at, ..)| (*at, ((at - from + 1830) / 36_000) as f64));
                all.push(Series::new("kube_pod_container_status_restarts_total", &app, restarts));
                all.push(level(
                    "kube_pod_container_status_last_terminated_reason",
                    &format!("{app} reason=OOMKilled"),
                    1.0,
                ));
            }
        }
        all
    }
}

/// As `kubectl get -o json` prints them.
pub fn list<'a>(services: impl IntoIterator<Item = &'a Service>) -> String {
    let items: Vec<&Value> = services.into_iter().flat_map(|service| &service.objects).collect();
    format!("{:#}\n", json!({"apiVersion": "v1", "kind": "List", "items": items}))
}

/// One that is well set up, and some with a fault whose code is given. Names are prefixes of each other.
pub fn company(namespace: &str) -> Vec<(Service, Option<&'static str>)> {
    let new = |name| Service::new(namespace, name);
    let heap = json!([{"name": "JAVA_TOOL_OPTIONS", "value": "-Xmx1g"}]);
    vec![
        (new("api"), None),
        (new("api-v2").with(|own| own.hpa()["maxReplicas"] = 3.into()), Some("at-max-replicas")),
        (new("api-gateway").with(|own| own.hpa()["minReplicas"] = 16.into()), Some("idle-minimum")),
        (new("web").with(|own| own.has_sidecar = true), Some("metric-failing")),
        (
            new("worker").with(|own| {
                own.objects.pop();
                own.objects[0]["spec"]["replicas"] = 14.into();
            }),
            Some("no-autoscaler"),
        ),
        (
            new("ledger").with(|own| {
                own.app()["env"] = heap;
                own.app()["resources"] =
                    json!({"requests": {"cpu": "500m", "memory": "6Gi"}, "limits": {"memory": "6Gi"}});
            }),
            Some("memory-request-too-large"),
        ),
        (
            new("ranker").with(|own| {
                own.app()["resources"]["limits"]["cpu"] = "500m".into();
                own.hpa()["metrics"][0]["resource"]["target"]["averageUtilization"] = 120.into();
            }),
            Some("cpu-throttled"),
        ),
        (
            new("indexer").with(|own| {
                own.is_killed = true;
                own.app()["resources"] =
                    json!({"requests": {"cpu": "500m", "memory": "420Mi"}, "limits": {"memory": "420Mi"}});
            }),
            Some("killed-for-memory"),
        ),
    ]
}
