use super::*;

#[test]
fn a_pod_whose_app_is_crash_looping_is_reported_by_its_sidecar() {
    let own = case("metrics-oom-sidecar");
    says(&own.explained(&["--at", "10m"]), "memory: 9%/80%");
    assert_eq!(own.last(), 2);
}

#[test]
fn metrics_server_needs_a_longer_resolution_than_its_timeout() {
    says(&case("metrics-resolution").faults(), "does not start");
    assert_eq!(case("metrics-resolution").with("resolution: 5s", "resolution: 12s").faults(), "");
}

#[test]
fn events_are_folded_counted_and_rate_limited() {
    let combined = case("events-combined").explained(&["--at", "25m"]);
    assert_eq!(combined.matches("SuccessfulRescale").count(), 10, "{combined}");
    let last = combined.lines().find(|line| line.contains("(combined from similar events): New size: 35;"));
    says(last.unwrap_or(&combined), "(x5 over");

    let later = case("events-count-after-an-hour").explained(&["--at", "2h5m"]);
    assert_eq!(later.matches("(x2 over 123m)").count(), 2, "{later}");

    let limited = case("events-rate-limit").explained(&["--at", "14m"]);
    says(&limited, "FailedGetResourceMetric 2m45s (x41 over 12m)");
    says(&limited, "FailedComputeMetricsReplicas 10m (x12 over 12m)");
    says(&limited, "unable to handle the request (get pods.metrics.k8s.io)");
}

#[test]
fn kubectl_shows_what_a_real_one_does() {
    says(&case("describe-desired").explained(&["--at", "30s"]), "3 current / 0 desired");
    says(&case("top-no-pods").explained(&["--at", "30s"]), "No resources found in default namespace.");
    let hidden = case("top-no-pods")
        .with(
            "\"initialReplicas\": 0",
            "initialReplicas: 0, app: {pullTime: 1h}, events: [{at: 0s, type: Scale, replicas: 1}]",
        )
        .with("\"2m\"", "5m");
    says(&hidden.explained(&["--at", "1m"]), "error: metrics not available yet");
    says(
        &hidden.explained(&["--at", "3m"]),
        "error: Metrics not available for pod default/web-1-1, age: 3m0s",
    );
}

#[test]
fn pod_level_resources_stand_in_for_the_containers() {
    for (name, level) in [("pod-level-a", "cpu: 90%/50%"), ("pod-level-b", "cpu: 180%/50%")] {
        says(&case(name).explained(&["--at", "0s"]), level);
        assert_eq!(case(name).last(), 4);
    }
}

#[test]
fn a_pod_that_becomes_ready_is_progress() {
    let stalls = |own: &Case| format!("{:?}", own.run().trace.log).contains("RolloutStalled");
    assert!(!stalls(&case("progress-deadline")));
    assert_eq!([case("progress-deadline").at(89)[2], case("progress-deadline").at(90)[2]], [3, 2]);
    assert!(stalls(&case("progress-deadline").with("\"20s\"", "35s")));
}

#[test]
fn readiness_is_probed_as_soon_as_the_startup_probe_passes() {
    let own = case("startup-then-readiness");
    assert_eq!([own.at(34)[1], own.at(35)[1]], [0, 1]);
    let delayed = own.with("\"periodSeconds\": 30", "periodSeconds: 30, initialDelaySeconds: 40");
    assert_eq!([delayed.at(59)[1], delayed.at(60)[1]], [0, 1]);
}

#[test]
fn a_stateful_set_updates_one_pod_at_a_time() {
    let own = case("statefulset-update");
    let fewest = |own: &Case| own.run().trace.counts.iter().map(|counts| counts.ready).min().unwrap();
    let trace = &own.run().trace;
    assert_eq!((trace.summary.peak_pods, fewest(&own), trace.summary.dropped_percent), (4, 3, 0.0));
    // Each pod takes 8 s to stop and 5 s to start.
    assert_eq!(trace.counts.last().unwrap().at, Time::seconds(10 + 4 * 13));
    assert_eq!(fewest(&own.with("load: 300", "load: 300\n  cluster: {kubernetes: '1.37'}")), 2);

    let updated = |own: Case| own.run().trace.pods.iter().filter(|pod| pod.revision == 2).count();
    assert_eq!(updated(own.with("\"maxUnavailable\": 2", "partition: 3")), 1);
    assert_eq!(updated(own.with("\"rollingUpdate\": {\"maxUnavailable\": 2}", "type: OnDelete")), 0);
}

#[test]
fn ordered_ready_starts_and_stops_one_pod_at_a_time() {
    let parallel = case("statefulset-update")
        .with("\"Rollout\"}", "Scale, replicas: 7}, {at: 1m, type: Scale, replicas: 4}");
    let ordered = parallel.with("Parallel", "OrderedReady");
    assert_eq!([parallel.at(15), parallel.at(68)], [[7, 7, 7], [4, 4, 4]]);
    assert_eq!(
        [ordered.at(15), ordered.at(25), ordered.at(68), ordered.at(84)],
        [[7, 5, 6], [7, 7, 7], [4, 5, 6], [4, 4, 4]]
    );
}

#[test]
fn from_1_35_a_pod_without_the_container_fails_the_metric() {
    let own = case("v135-container-absent");
    says(&own.explained(&[]), "container app not found in Pod web-b");
    assert!(!own.with("1.37", "1.34").explained(&[]).contains("not found in Pod"));
}

#[test]
fn from_1_37_an_edit_is_acted_on_at_once() {
    let own = case("v137-edit");
    assert_eq!([own.at(17)[0], own.with("\"1.37\"", "'1.36'").at(29)[0]], [6, 2]);
    says(&own.explained(&["--at", "20s"]), "New size: 6");

    let faults = case("v137-gate-locked").faults();
    says(&faults, "`HPAConfigurableTolerance` cannot be switched");
    assert!(!faults.contains("HPAGeneration"), "{faults}");
}

#[test]
fn at_zero_the_condition_decides() {
    let paused = case("v137-snapshot-paused");
    says(&paused.explained(&[]), "ScalingDisabled");
    says(&paused.explained(&[]), "0 current / 0 desired");
    let own = case("v137-zero-min");
    assert_eq!([own.at(839)[0], own.at(855)[0]], [0, 2]);
}

#[test]
fn users_who_wait_slow_down_and_lose_nothing() {
    // 9 pods serve 900 requests a second, and 2,000 users each think for a second.
    let open = case("mixed-nodes")
        .with("load: 500", "load: 2000")
        .with("events:", "#")
        .with("100}", "100, responseTime: 100ms}");
    let waiting = open.with("load: 2000", "load: 2000\n  clients: {thinkTime: 1s}");
    near(open.run().trace.summary.dropped_percent, 55.0, 1e-6);
    let trace = &waiting.run().trace;
    let rate = trace.offered_requests / 300.0;
    near(rate * (1.0 + 0.1 / (1.0 - rate / 900.0)), 2000.0, 1e-6);
    assert_eq!(trace.summary.dropped_percent, 0.0);
    // With a timeout of 0.25 s, they give up and come back: 1,600 a second.
    near(
        waiting.with("1s}", "1s, timeout: 250ms}").run().trace.summary.dropped_percent,
        100.0 * 700.0 / 1600.0,
        1e-6,
    );
    waiting.with("1s}", "1s, retries: 1}").is_refused("thinkTime");
}
