//! `hpalab check`, as CI runs it.

use serde_json::{Value, json};

use crate::support::{SURGE, run};

fn hpalab(arguments: &[&str], text: &str) -> (i32, String, String) {
    run(&[arguments, &["-"]].concat(), text)
}

fn with_goals(goals: &str) -> String {
    format!("{SURGE}  goals: {{{goals}}}\n")
}

#[test]
fn met_goals_exit_0() {
    let (code, out, error) = hpalab(&["check"], &with_goals("peakReplicas: 30, timeToRecover: 5m"));
    assert_eq!((code, error.as_str()), (0, ""));
    assert!(out.contains("✓ Peak replicas") && out.contains("2 of 2 goals met."), "{out}");
}

#[test]
fn a_missed_goal_exits_1_with_the_figures_of_simulate() {
    let text = with_goals("droppedPercent: 0.1, peakReplicas: 30");
    let simulated: Value = serde_json::from_str(&hpalab(&["simulate", "--json"], &text).1).unwrap();
    let (code, out, error) = hpalab(&["check", "--json"], &text);
    let goal = |name, limit, met| json!({"name": name, "limit": limit, "value": simulated["summary"][name], "met": met});
    let expected =
        json!({"goals": [goal("droppedPercent", json!(0.1), false), goal("peakReplicas", json!(30), true)]});
    assert_eq!((code, serde_json::from_str::<Value>(&out).unwrap()), (1, expected));
    assert!(error.contains("spec.goals: 1 of 2 goals missed: `droppedPercent`"), "{error}");
    assert!(hpalab(&["check", "--lang", "zh"], &text).1.contains("✗ 丢弃请求"));
}

#[test]
fn a_goal_that_would_guard_nothing_is_refused() {
    let unbounded = with_goals("droppedPercent: 1").replace("    maxRequestsPerPod: 400\n", "");
    for (text, expected) in [
        (SURGE, "no-goals"),
        (&with_goals("podHours: 99, peakReplica: 1"), "unknown-scenario-field"),
        (&(with_goals("podHours: 99") + "  peakReplicas: 1\n"), "unknown-scenario-field"),
        (&unbounded, "goal-needs-capacity"),
    ] {
        let (code, out, _) = hpalab(&["check", "--json"], text);
        let first = &serde_json::from_str::<Value>(&out).unwrap()["diagnostics"][0];
        assert_eq!((code, &first["code"], &first["severity"]), (1, &json!(expected), &json!("error")));
    }
    assert_eq!(["simulate", "lint"].map(|command| hpalab(&[command], &unbounded).0), [0, 1]);
}

#[test]
fn a_lessons_flaws_are_warnings() {
    let text = with_goals("podHours: 99") + "  lesson: {title: Easy, controls: [target]}\n";
    let (code, _, error) = hpalab(&["check"], &text);
    assert!(code == 0 && error.contains("warning: spec.lesson: The scenario meets every goal"), "{error}");
}
