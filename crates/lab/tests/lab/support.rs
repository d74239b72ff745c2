use std::io::Read;
use std::path::PathBuf;
use std::rc::Rc;

use hpalab_lab::{Analysis, Options, Run, analyze_text, examples};
use hpalab_messages::{Language, Message};
use serde_json::Value;

pub fn fixtures(folder: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(folder)
}

/// Every case of every recording of one kind, each with a name that says where it is from.
pub fn cases(kind: &str) -> Vec<(String, Value)> {
    let mut cases = Vec::new();
    for entry in std::fs::read_dir(fixtures("recordings")).unwrap().map(Result::unwrap) {
        let file = entry.file_name().into_string().unwrap();
        if file.starts_with(&format!("{kind}-")) {
            let mut text = String::new();
            flate2::read::GzDecoder::new(std::fs::File::open(entry.path()).unwrap())
                .read_to_string(&mut text)
                .unwrap();
            let parsed = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
            cases.extend(parsed.map(|case| (format!("{file} {}", case["id"]), case)));
        }
    }
    assert!(!cases.is_empty(), "no {kind} recordings");
    cases
}

pub fn example(id: &str) -> &'static str {
    examples::all().find(|example| example.id == id).unwrap().text
}

/// One container that requests a core, under an HPA with a 50% CPU target, 1 to 20 replicas and
/// anything in `hpa`; `container` and `scenario` are more fields of each, in flow style.
pub fn manifests(hpa: &str, container: &str, scenario: &str) -> String {
    format!(
        "apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{name: web}}
spec: {{scaleTargetRef: {{apiVersion: apps/v1, kind: Deployment, name: web}}, maxReplicas: 20,
  metrics: [{{type: Resource, resource: {{name: cpu, target: {{type: Utilization, averageUtilization: 50}}}}}}], {hpa}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{name: web}}
spec:
  selector: {{matchLabels: {{app: web}}}}
  template:
    metadata: {{labels: {{app: web}}}}
    spec:
      containers:
        - {{name: app, image: web, resources: {{requests: {{cpu: 1, memory: 1Gi}}}}, readinessProbe: {{exec: {{}}, periodSeconds: 5}}, {container}}}
---
apiVersion: hpalab/v1
kind: Scenario
spec: {{{scenario}}}
"
    )
}

pub fn analyzed(text: &str) -> Analysis {
    analyze_text(text, &Options::default())
}

#[track_caller]
pub fn run(text: &str) -> Rc<Run> {
    let Analysis { reading, run } = analyzed(text);
    run.unwrap_or_else(|| panic!("refused: {:#?}\n{text}", reading.diagnostics))
}

/// As `seconds:replicas`, separated by spaces.
pub fn changes(run: &Run) -> String {
    let changes =
        run.trace.changes.iter().map(|change| format!("{}:{}", change.at.as_seconds(), change.replicas));
    changes.collect::<Vec<_>>().join(" ")
}

pub fn english(message: &Message) -> String {
    message.render(Language::English)
}
