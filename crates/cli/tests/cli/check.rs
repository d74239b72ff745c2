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
    let (code, out, error) = hpalab(&["check", "--json", "--single-run"], &text);
    let goal = |name, limit, met| json!({"name": name, "limit": limit, "value": simulated["summary"][name], "met": met, "asWritten": simulated["summary"][name], "situation": "default"});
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

fn fault(name: &str) -> String {
    std::fs::read_to_string(format!(
        "{}/../../tests/faults/production/{name}.yaml",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[test]
fn a_run_that_no_cluster_would_make_is_refused() {
    for (name, expected) in [
        ("check-passes-refused-manifest", "unknown-field"),
        ("check-passes-unfed-trigger", "trigger-reads-zero"),
    ] {
        let (code, out, _) = hpalab(&["check", "--json"], &fault(name));
        let first = &serde_json::from_str::<Value>(&out).unwrap()["diagnostics"][0];
        assert_eq!((code, &first["code"], &first["severity"]), (1, &json!(expected), &json!("error")));
    }
}

#[test]
fn a_goal_that_is_met_by_luck_is_missed() {
    let text = fault("check-passes-by-luck");
    let (code, out, _) = hpalab(&["check"], &text);
    assert!(code == 1 && out.contains("but the limit is 1 (at the worst timing; 1 as written)"), "{out}");
    assert_eq!(hpalab(&["check", "--single-run"], &text).0, 0);
}

#[test]
fn the_tuners_cost_is_the_bill_for_nodes() {
    let json =
        |arguments: &[&str], text: &str| serde_json::from_str::<Value>(&hpalab(arguments, text).1).unwrap();
    let text = fault("tune-ignores-node-bill");
    let tuned = json(&["tune", "--json", "--candidates", "12", "--runs", "1"], &text);
    let best = &tuned["candidates"][0];
    for (score, text) in [(&tuned["present"], text.as_str()), (best, best["scenario"].as_str().unwrap())] {
        assert_eq!(score["cost"], json(&["simulate", "--json"], text)["cost"]["nodes"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/scenarios/traffic-surge.yaml");
    for arguments in [&["convert", file][..], &["simulate", file, "--json"], &["completions", "bash"]] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hpalab"));
        let output = command
            .args(arguments)
            .env("LC_ALL", "C")
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("could not be written"));
    }
}
