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

const STATUS: &str = "status:
  recommendation:
    containerRecommendations:
      - {containerName: app, target: {cpu: 271m, memory: 300Mi}, lowerBound: {cpu: 180m, memory: 260Mi}, upperBound: {cpu: 410m, memory: 400Mi}}";

/// The example's objects of these kinds, with this after its VPA's policy.
fn pasted(kinds: &[&str], more: &str) -> String {
    let text = for_an_hour(&format!("{POLICY}\n{more}"));
    let is_wanted = |object: &&str| kinds.iter().any(|kind| object.contains(&format!("\nkind: {kind}\n")));
    text.split("---\n").filter(is_wanted).collect::<Vec<_>>().join("---\n")
}

#[test]
fn made_up_usage_suits_the_requests_in_a_pasted_status() {
    for kinds in [&["VerticalPodAutoscaler"][..], &["VerticalPodAutoscaler", "Deployment"]] {
        let run = run(&pasted(kinds, STATUS).replace("limits: {cpu: 4}", "limits: {cpu: 1, memory: 512Mi}"));
        assert_eq!(run.trace.sizes[0].requested.cpu, 0.271, "{kinds:?}");
        assert_eq!((run.trace.summary.dropped_percent, run.trace.oom_kills()), (0.0, 0), "{kinds:?}");
    }
}

#[test]
fn a_status_counts_only_for_what_the_policy_controls() {
    for (policy, memory) in [("controlledResources: [memory]", 300.0), ("mode: 'Off'", 512.0)] {
        let policy = format!("  resourcePolicy: {{containerPolicies: [{{containerName: '*', {policy}}}]}}");
        let run = run(&for_an_hour(&format!("{POLICY}\n{policy}\n{STATUS}")));
        assert!(run.trace.sizes.iter().all(|sizes| sizes.requested.cpu == 1.0), "{policy}");
        assert_eq!(run.trace.sizes[0].requested.memory, memory * 1024.0 * 1024.0, "{policy}");
    }
}

#[test]
fn a_vpa_that_only_recommends_says_what() {
    let text = pasted(&["VerticalPodAutoscaler", "Deployment", "Scenario"], "").replace("Recreate", "'Off'");
    let verdict = run(&text).verdict().render(hpalab_lab::messages::Language::English);
    assert!(
        verdict.starts_with("The VPA recommends ") && verdict.ends_with("which requests 1000m and 512Mi."),
        "{verdict}"
    );
}

#[test]
fn a_slip_in_a_name_is_reported_at_its_line() {
    let target = for_an_hour(POLICY).replace(
        "  targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}",
        "  targetRef: {apiVersion: apps/v1, kind: Deployment, name: wab}",
    );
    let container = for_an_hour(&format!(
        "{POLICY}\n  resourcePolicy: {{containerPolicies: [{{containerName: ap}}, {{containerName: istio-proxy}}]}}"
    ));
    for (text, line, likely) in [(target, "18: ", "`web`?"), (container, "20: ", "`app`?")] {
        let found = faults(&text);
        assert!(found.len() == 1 && found[0].starts_with(line) && found[0].ends_with(likely), "{found:?}");
    }
}
