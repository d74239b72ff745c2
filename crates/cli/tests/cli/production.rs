//! The contracts of situations, `plan` and `diff`.

use serde_json::{Value, json};

use crate::support::run;

const SERVICE: &str = "../../tests/manual/java/with-hpa.yaml";

fn scenario(name: &str, load: u32) -> String {
    format!(
        "---\napiVersion: hpalab/v1\nkind: Scenario\nmetadata: {{name: {name}}}
spec: {{load: {load}, app: {{containers: {{app: {{cpu: {{perRequest: 5ms}}}}}}}}, goals: {{droppedPercent: 1}}}}\n"
    )
}

fn json_of(arguments: &[&str], input: &str) -> (i32, Value) {
    let (code, out, error) = run(&[arguments, &["--json"]].concat(), input);
    (code, serde_json::from_str(&out).unwrap_or_else(|_| panic!("{error}")))
}

#[test]
fn check_runs_every_situation_and_simulate_the_first_or_the_named_one() {
    let both = scenario("quiet", 100) + &scenario("sale", 20_000);
    let (code, checked) = json_of(&["check", SERVICE, "-"], &both);
    let goals: Vec<_> = checked["goals"]
        .as_array()
        .unwrap()
        .iter()
        .map(|goal| json!([goal["situation"], goal["met"]]))
        .collect();
    assert_eq!((code, json!(goals)), (1, json!([["quiet", true], ["sale", false]])));
    assert_eq!(json_of(&["check", SERVICE, "-", "--situation", "quiet"], &both).0, 0);
    let peak = |flags: &[&str]| {
        json_of(&[&["simulate", SERVICE, "-"], flags].concat(), &both).1["summary"]["peakReplicas"].take()
    };
    assert_eq!([peak(&[]), peak(&["--situation", "sale"])], [3, 20]);
}

#[test]
fn an_error_in_a_later_situation_fails_check_and_tune_at_its_line() {
    let both = scenario("quiet", 100) + &scenario("sale", 7).replace("load: 7", "load: lots");
    let (code, refusal) = json_of(&["check", SERVICE, "-"], &both);
    assert_eq!((code, &refusal["diagnostics"][0]["line"]), (1, &json!(10)));
    let (code, _, error) = run(&["tune", SERVICE, "-"], &both);
    assert!(code == 1 && error.contains("<stdin>:10:"), "{error}");
}

#[test]
fn diff_lists_what_differs_and_exits_1_on_a_regression() {
    let fixed = "../../tests/manual/java/today.yaml";
    let (code, found) = json_of(&["diff", fixed, SERVICE, "--scenario", "-"], &scenario("sale", 9000));
    let workload = &found["workloads"][0];
    let listed =
        [&workload["namespace"], &workload["name"], &workload["change"], &workload["regressions"][0]["code"]];
    assert_eq!((code, json!(listed)), (1, json!(["shop", "orders", "changed", "goal-missed"])));
    assert_eq!([&workload["before"]["peakReplicas"], &workload["after"]["peakReplicas"]], [24, 20]);
    assert_eq!(json_of(&["diff", SERVICE, SERVICE], ""), (0, json!({"workloads": []})));
    assert_eq!(json_of(&["diff", SERVICE, "-"], "kind: [").0, 1);
}

#[test]
fn a_planned_event_passes_check_as_a_situation() {
    let (code, planned, _) = run(
        &["plan", SERVICE, "-", "--times", "8", "--at", "20:00", "--for", "10m", "--yaml"],
        scenario("day", 1000).replace("load:", "initialReplicas: 10, load:"),
    );
    let (checked, goals) = json_of(&["check", "-"], &planned);
    assert_eq!((code, checked, &goals["goals"][1]["situation"]), (0, 0, &json!("event")));
}
