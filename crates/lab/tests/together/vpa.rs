//! The VPA's updater, and the pods of two sizes that it leaves.

use hpalab_lab::Run;
use hpalab_lab::model::Time;
use hpalab_lab::sim::trace::{Entry, VpaAction};

use crate::{example, faults, logged, run};

const POLICY: &str = "updatePolicy: {updateMode: Recreate}";
const BUDGET: &str = "---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec: {maxUnavailable: 0, selector: {matchLabels: {app: web}}}
";

fn for_an_hour(policy: &str) -> String {
    example("vpa-and-hpa", &[("  duration: 96h", "  duration: 1h"), (POLICY, policy)])
}

fn did(run: &Run, wanted: VpaAction) -> bool {
    !logged(run, |entry| matches!(entry, Entry::Vpa { action, .. } if action == wanted)).is_empty()
}

fn last_cpu_request(run: &Run) -> f64 {
    run.trace.sizes.last().unwrap().requested.cpu
}

#[test]
fn the_mode_decides_what_becomes_of_running_pods() {
    for (mode, expected) in [
        ("'Off'", [false, false]),
        ("Initial", [false, false]),
        ("Recreate", [true, false]),
        ("Auto", [true, false]),
        ("InPlaceOrRecreate", [false, true]),
    ] {
        let run = run(&for_an_hour(&format!("updatePolicy: {{updateMode: {mode}}}")));
        assert_eq!(
            [VpaAction::Evicted, VpaAction::Resized].map(|action| did(&run, action)),
            expected,
            "{mode}"
        );
        assert_eq!(last_cpu_request(&run) < 1.0, expected.contains(&true), "{mode}");
        assert!(run.trace.sizes.last().unwrap().target.unwrap().cpu < 1.0, "{mode}");
    }
}

#[test]
fn a_budget_stops_evictions_and_no_resize() {
    let guarded = run(&(for_an_hour(POLICY) + BUDGET));
    assert!(did(&guarded, VpaAction::EvictionRefused) && !did(&guarded, VpaAction::Evicted));
    assert_eq!(last_cpu_request(&guarded), 1.0);
    assert!(did(
        &run(&(for_an_hour("updatePolicy: {updateMode: InPlaceOrRecreate}") + BUDGET)),
        VpaAction::Resized
    ));
}

#[test]
fn the_loop_needs_both_on_one_resource() {
    let only_memory = format!(
        "{POLICY}\n  resourcePolicy: {{containerPolicies: [{{containerName: '*', controlledResources: [memory]}}]}}"
    );
    let peaks = [POLICY, &only_memory]
        .map(|policy| run(&example("vpa-and-hpa", &[(POLICY, policy)])).trace.summary.peak_replicas);
    assert_eq!(peaks, [12, 4]);
}

#[test]
fn utilization_and_cost_follow_each_pods_own_requests() {
    let bounds = "resourcePolicy: {containerPolicies: [{containerName: app, minAllowed: {cpu: 3}, controlledResources: [cpu]}]}";
    let text = for_an_hour(&format!("updatePolicy: {{updateMode: Initial}}\n  {bounds}"))
        .replace("minReplicas: 2", "minReplicas: 4")
        + "  prices: {cpu: 60, memory: 0}\n  events: [{at: 30m, type: LosePods, count: 2}]\n";
    let run = run(&text);
    // Four pods of one core, and then two of one and two of three.
    assert_eq!([run.trace.sizes[0].requested.cpu, last_cpu_request(&run)], [1.0, 2.0]);
    let seen = |minutes| run.trace.metrics[0].seen[run.trace.sync_at(Time::minutes(minutes)).unwrap()];
    assert_eq!([seen(29), seen(59)], [56.0, 28.0]);
    assert!((run.trace.cost.requested - (4.0 * 30.0 + 8.0 * 30.0)).abs() < 1.0, "{:?}", run.trace.cost);
}

#[test]
fn a_wrong_mode_is_named_at_its_line_and_the_rest_still_runs() {
    let text = for_an_hour("updatePolicy: {updateMode: Recreat}");
    let found = faults(&text);
    assert!(found.len() == 1 && found[0].starts_with("19: ") && found[0].contains("Recreate"), "{found:?}");
    assert_eq!(run(&text).trace.changes[0].replicas, 4);
}
