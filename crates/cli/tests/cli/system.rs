//! A System and a VPA, in each command.

use serde_json::Value;

use crate::support::run;

fn example(id: &str) -> String {
    std::fs::read_to_string(format!("{}/../examples/scenarios/{id}.yaml", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn json(command: &str, text: &str) -> Value {
    let (_, out, error) = run(&[command, "-", "--json"], text);
    serde_json::from_str(&out).unwrap_or_else(|_| panic!("{out}{error}"))
}

#[test]
fn simulate_gives_each_workload_and_each_call() {
    let result = json("simulate", &example("callee-at-max"));
    let (workloads, call) = (&result["workloads"], &result["calls"][0]);
    assert_eq!(
        workloads.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["checkout", "catalog", "payments"]
    );
    assert_eq!(workloads["catalog"]["summary"]["peakReplicas"], 4);
    let [served, made, offered] = [
        &workloads["checkout"]["requests"]["served"],
        &call["made"],
        &workloads["catalog"]["requests"]["offered"],
    ]
    .map(|count| count.as_f64().unwrap().round());
    assert_eq!([made, offered], [2.0 * served; 2]);
    assert_eq!(result["dependencies"]["database"]["peakConnections"], 40);
}

#[test]
fn diagnose_follows_each_incident_to_its_cause() {
    for (id, code) in [
        ("callee-at-max", "max-replicas"),
        ("database-flood", "connection-limit"),
        ("batch-takes-nodes", "node-contention"),
        ("retries-keep-callee-down", "retries"),
        ("vpa-and-hpa", "vpa"),
    ] {
        let cause = json("diagnose", &example(id))["causes"][0].take();
        let figure = cause["figure"].as_str().unwrap();
        assert_eq!(cause["code"], code, "{id}");
        assert_eq!(
            cause["without"],
            json("simulate", cause["scenario"].as_str().unwrap())["summary"][figure],
            "{id}"
        );
        assert!(id != "callee-at-max" || cause["workload"] == "catalog");
    }
}

#[test]
fn a_link_runs_as_its_text_does() {
    for id in ["callee-at-max", "batch-takes-nodes", "vpa-and-hpa", "karpenter"] {
        let text = example(id).replace("96h", "2h");
        let link = run(&["link", "-"], &text).1;
        let [from_link, from_text] = [link.trim(), &text].map(|input| json("simulate", input));
        assert!(from_text["summary"]["podHours"].as_f64() > Some(0.0), "{id}");
        assert_eq!(
            [&from_link["summary"], &from_link["workloads"]],
            [&from_text["summary"], &from_text["workloads"]],
            "{id}"
        );
    }
}

#[test]
fn a_callees_fault_fails_the_goals_of_its_caller() {
    let text = example("callee-at-max").replacen(
        "  initialReplicas: 4\n",
        "  initialReplicas: 4\n  goals: {droppedPercent: 1}\n",
        1,
    );
    let roomy = text.replace("maxReplicas: 4\n", "maxReplicas: 12\n");
    assert_eq!([&text, &roomy].map(|text| run(&["check", "-"], text).0), [1, 0]);
}

#[test]
fn tune_mends_the_callee_and_judges_by_the_whole() {
    let text = example("callee-at-max");
    let (code, out, error) =
        run(&["tune", "-", "--json", "--vary", "max=4,8,20", "--vary", "target=60,90"], &text);
    let result: Value = serde_json::from_str(&out).unwrap_or_else(|_| panic!("{out}{error}"));
    let best = &result["candidates"][0];
    assert_eq!((code, &result["present"]["met"], &best["met"]), (0, &false.into(), &true.into()));
    assert_eq!(best["summary"], json("simulate", best["scenario"].as_str().unwrap())["summary"]);
    assert!(best["summary"]["droppedPercent"].as_f64() < Some(1.0));
    let mut changed: Vec<_> =
        best["changes"].as_array().unwrap().iter().map(|change| &change["workload"]).collect();
    changed.dedup();
    assert_eq!(changed, ["checkout", "catalog", "payments"]);
    let is_caution =
        |own: &Value| own.as_str().unwrap().starts_with("`checkout`: It does worse than today in a rollout");
    assert!(best["cautions"].as_array().unwrap().iter().any(is_caution), "{}", best["cautions"]);
}
