//! Services with settings that are drawn at random, so that many are wrong for their load.

use fastrand::Rng;

pub fn any(seed: u64) -> String {
    let rng = &mut Rng::with_seed(seed);
    [autoscaler(rng), workload(rng), scenario(rng)].join("---\n")
}

/// The same service in two more situations, with the same app and other traffic. Each has the place `GOALS`.
pub fn in_situations(seed: u64) -> Vec<String> {
    let (text, rng) = (any(seed), &mut Rng::with_seed(seed));
    let (manifests, first) = text.rsplit_once("---\n").unwrap();
    let first = first.replace("duration: 12m", "duration: 8m\n  goals: GOALS");
    let other = |name: &str, load: String, events: &str| {
        let lines =
            first.lines().filter(|line| !line.starts_with("  load:") && !line.starts_with("  events:"));
        let rest = lines.map(|line| format!("{line}\n")).collect::<String>();
        format!(
            "{}  load: {load}\n  events: [{events}]\n",
            rest.replace("spec:", &format!("metadata: {{name: {name}}}\nspec:"))
        )
    };
    let sale = format!("{{ramp: {{from: 100, to: {}, duration: 5m}}}}", pick(rng, &[500, 1500]));
    let others = [
        other("sale", sale, ""),
        other("rollout", pick(rng, &[100, 400]).to_string(), "{at: 3m, type: Rollout}"),
    ];
    [manifests.to_owned(), first.clone()].into_iter().chain(others).collect()
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

fn autoscaler(rng: &mut Rng) -> String {
    let min = pick(rng, &[1, 1, 2, 3, 5]);
    let (max, target) = (min + pick(rng, &[1, 3, 10, 25]), pick(rng, &[40, 60, 75, 95]));
    let behavior = pick(
        rng,
        &[
            "{}",
            "{}",
            "{scaleDown: {stabilizationWindowSeconds: 0}}",
            "{scaleUp: {stabilizationWindowSeconds: 120, policies: [{type: Pods, value: 1, periodSeconds: 60}]}}",
            "{scaleDown: {policies: [{type: Pods, value: 1, periodSeconds: 120}]}}",
        ],
    );
    if rng.u8(..5) == 0 {
        return format!(
            "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {{name: web}}\nspec:
  scaleTargetRef: {{name: web}}\n  minReplicaCount: {}\n  maxReplicaCount: {max}
  advanced: {{horizontalPodAutoscalerConfig: {{behavior: {behavior}}}}}
  triggers: [{{type: prometheus, name: rate, metadata: {{threshold: '{}'}}}}]\n",
            pick(rng, &[0, 0, min]),
            pick(rng, &[50, 150]),
        );
    }
    let metric = |name, percent| {
        format!(
            "{{type: Resource, resource: {{name: {name}, target: {{type: Utilization, averageUtilization: {percent}}}}}}}"
        )
    };
    let memory = if rng.u8(..4) == 0 { format!(", {}", metric("memory", 75)) } else { String::new() };
    let behavior = if behavior == "{}" { String::new() } else { format!("  behavior: {behavior}\n") };
    format!(
        "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {{name: web}}\nspec:
  scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: web}}
  minReplicas: {min}\n  maxReplicas: {max}\n  metrics: [{}{memory}]\n{behavior}",
        metric("cpu", target)
    )
}

fn workload(rng: &mut Rng) -> String {
    let (cpu, memory) = (pick(rng, &[100, 250, 500, 1000]), pick(rng, &[256, 512, 1024, 4096]));
    let limits = match pick(rng, &[0, 1, 2]) {
        0 => String::new(),
        factor => format!(", limits: {{cpu: {}m, memory: {}Mi}}", cpu * factor, memory * factor),
    };
    format!(
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: web}}\nspec:
  selector: {{matchLabels: {{app: web}}}}\n  template:\n    metadata: {{labels: {{app: web}}}}\n    spec:
      containers:\n      - name: app\n        image: web:1
        resources: {{requests: {{cpu: {cpu}m, memory: {memory}Mi}}{limits}}}
        readinessProbe: {{tcpSocket: {{port: 80}}, periodSeconds: 5, initialDelaySeconds: {}}}\n",
        pick(rng, &[0, 0, 0, 90]),
    )
}

fn scenario(rng: &mut Rng) -> String {
    let (low, high) = (pick(rng, &[10, 100, 300]), pick(rng, &[400, 900]));
    let load = match rng.u8(..5) {
        0 => low.to_string(),
        1 => format!("{{wave: {{base: {high}, amplitude: {}, period: 3m}}}}", high * 2 / 3),
        2 => format!("{{step: {{from: {high}, to: 0, at: 2m}}}}"),
        3 => format!("{{spike: {{base: 0, peak: {high}, at: 7m, duration: 3m}}}}"),
        _ => format!("{{ramp: {{from: {low}, to: {high}, at: 1m, duration: 5m}}}}"),
    };
    let startup = pick(rng, &["", "", "", ", startup: {usage: 1500m, duration: 80s}"]);
    let quirk = pick(rng, &["", "", "", "\n    bursts: {factor: 4, length: 200ms}", "\n    oomKill: true"]);
    let surroundings = pick(
        rng,
        &[
            "",
            "",
            "",
            "  clients: {retries: 3}\n",
            "  nodes: {pools: [{name: fixed, cpu: 2, memory: 16Gi, count: 3}]}\n",
            "  nodes: {pools: [{name: cloud, cpu: 2, memory: 16Gi, min: 1, max: 12, provisionTime: 2m}]}\n",
        ],
    );
    let events = if rng.bool() {
        format!("  events: [{{at: {}s, type: Rollout}}]\n", rng.u32(30..300))
    } else {
        String::new()
    };
    format!(
        "apiVersion: hpalab/v1\nkind: Scenario\nspec:\n  duration: 12m\n  cluster: {{kubernetes: '1.34'}}
  load: {load}\n  series: {{rate: {{followsLoad: true}}}}
  app:\n    bootTime: {}s\n    maxRequestsPerPod: {}{quirk}
    containers: {{app: {{cpu: {{idle: 10m, perRequest: {}ms{startup}}}, memory: {{idle: {}Mi, perRequest: {}}}}}}}\n{surroundings}{events}",
        pick(rng, &[10, 45]),
        pick(rng, &[200, 800]),
        pick(rng, &[1, 2]),
        pick(rng, &[60, 200, 400]),
        pick(rng, &["0", "1Mi"]),
    )
}
