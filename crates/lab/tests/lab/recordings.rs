//! Our answers against those of real control planes, compared as tests/README.md says.

use std::collections::BTreeSet;

use hpalab_lab::examples;
use hpalab_lab::replay::{compare, depends_on};
use hpalab_model::version::{DIFFERENCES, Evidence};
use hpalab_model::{Feature, Time, Version};
use serde_json::{Value, json};

use crate::support::{cases, changes, run};

fn version(case: &Value) -> Version {
    case["kubernetes"].as_str().unwrap().parse().unwrap()
}

/// Runs every case, so that a failure shows how widespread it is.
fn check_all(kind: &str, check: impl Fn(&Value) -> Result<(), String>) {
    let cases = cases(kind);
    let failures: Vec<String> =
        cases.iter().filter_map(|(name, case)| Some(format!("{name}: {}", check(case).err()?))).collect();
    let files: BTreeSet<&str> = failures.iter().filter_map(|failure| failure.split(' ').next()).collect();
    let first = failures[..failures.len().min(8)].join("\n");
    assert!(failures.is_empty(), "{} of {} differ, in {files:?}:\n{first}", failures.len(), cases.len());
}

fn same(ours: &Value, theirs: &Value) -> Result<(), String> {
    if ours == theirs { Ok(()) } else { Err(format!("\n  ours   {ours}\n  theirs {theirs}")) }
}

#[test]
fn decisions() {
    check_all("decisions", compare);
}

#[test]
fn behavior() {
    check_all("behavior", compare);
}

#[test]
fn rollouts() {
    check_all("rollouts", compare);
}

#[test]
fn vpa_recommendations() {
    check_all("vpa-recommendations", compare);
}

#[test]
fn vpa_updates() {
    check_all("vpa-updates", compare);
}

#[test]
fn stateful_sets() {
    check_all("stateful-sets", compare);
}

#[test]
fn placements() {
    check_all("placements", |case| {
        let pool = |node: &Value| json!({"cpu": node["cpu"], "memory": node["memory"], "count": 1});
        let (pools, labels): (Value, _) =
            (case["nodes"].as_array().unwrap().iter().map(pool).collect(), json!({"app": "web"}));
        let template = json!({"metadata": {"labels": labels}, "spec": case["pod"]});
        let objects = json!([
            {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"},
                "spec": {"replicas": 0, "selector": {"matchLabels": labels}, "template": template}},
            {"apiVersion": "hpalab/v1", "kind": "Scenario", "spec": {"duration": "1m", "nodes": {"pools": pools},
                "events": [{"at": "1s", "type": "Scale", "replicas": case["replicas"]}]}},
        ]);
        let nodes = hpalab_sim::inspect_nodes(&run(&objects.to_string()).setup, Time::seconds(2));
        same(&nodes.iter().map(|node| node.pods).collect(), &case["expect"]["pods"])
    });
}

#[test]
fn admission() {
    check_all("admission", compare);
}

fn recorded_changes(case: &Value) -> String {
    let changes = case["expect"]["changes"].as_array().unwrap().iter();
    changes.map(|change| format!("{}:{}", change["at"], change["replicas"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn loops() {
    check_all("loops", |case| {
        same(&changes(&run(&case["objects"].to_string())).into(), &recorded_changes(case).into())
    });
}

#[test]
fn every_named_loop_is_an_example_that_gives_its_recorded_changes() {
    let cases = cases("loops");
    for (_, case) in cases.iter().filter(|(_, case)| !case["id"].as_str().unwrap().starts_with("loop-")) {
        let example = examples::all().find(|example| case["id"] == example.id).unwrap();
        let run = run(example.text);
        let of_version = |(_, other): &&(String, Value)| {
            other["id"] == case["id"] && version(other) == run.setup.scenario.cluster.release.version
        };
        assert_eq!(
            changes(&run),
            recorded_changes(&cases.iter().find(of_version).unwrap().1),
            "{}",
            example.id
        );
        assert!(run.setup.capacity_is_bounded(), "{}", example.id);
    }
}

#[test]
fn the_version_table_claims_only_recordings_that_exist() {
    let decided: Vec<Version> = cases("decisions").iter().map(|(_, case)| version(case)).collect();
    for known in Version::known() {
        assert_eq!(known.is_recorded(), decided.contains(&known), "{known}");
    }
    for difference in DIFFERENCES {
        if let Evidence::Recorded(before, after) = difference.evidence {
            assert!(before.is_recorded() && after.is_recorded(), "{difference:?}");
            assert!(before < difference.since && difference.since <= after, "{difference:?}");
        }
    }
}

/// What the API server accepts is left to the admission recordings, and quantities are compared by value.
#[test]
fn recordings_on_both_sides_of_each_boundary_would_fail_if_it_moved() {
    use Feature::*;
    const ELSEWHERE: [Feature; 8] = [
        MemoryStatusInBinary,
        ServesV2,
        UnknownFieldsRefused,
        V2Beta1Removed,
        V2Beta2Removed,
        TargetGroupRequired,
        ContainerResource,
        StoredAsV2,
    ];
    const OF_HISTORY: [Feature; 3] = [WindowsAsEnvelope, MinPolicyHonoured, PolicyBaseCountsBothDirections];
    // The live check saved its cases for this, so they come first.
    let [decisions, behavior] = ["decisions", "behavior"].map(|kind| {
        let mut cases = cases(kind);
        cases.sort_by_key(|(name, _)| !name.contains("-seed-"));
        cases
    });
    let mut unpinned = Vec::new();
    for row in DIFFERENCES.iter().filter(|row| !ELSEWHERE.contains(&row.feature)) {
        let Evidence::Recorded(before, after) = row.evidence else { continue };
        let cases = if OF_HISTORY.contains(&row.feature) { &behavior } else { &decisions };
        let pins = |side: &Version| {
            cases.iter().any(|(_, case)| version(case) == *side && depends_on(case, row.feature))
        };
        unpinned
            .extend([before, after].into_iter().filter(|side| !pins(side)).map(|side| (row.feature, side)));
    }
    assert_eq!(unpinned, []);
}
