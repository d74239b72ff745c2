use super::*;

#[test]
fn a_missed_deadline_aborts_and_the_canary_goes_after_its_delay() {
    let own = case("argo-deadline-abort");
    assert_eq!([own.at(99)[2], own.at(100)[2]], [15, 10]);
    near(own.run().trace.summary.pod_hours, 10.1, 0.05);
    assert_eq!(own.with("Abort: true", "Abort: false").at(3000)[2], 15);
}

#[test]
fn routing_sizes_the_sets() {
    let peaks = ["argo-min-pods", "argo-paused", "argo-routed-no-steps"]
        .map(|name| case(name).run().trace.summary.peak_pods);
    assert_eq!(peaks, [13, 2, 20]);
    assert_eq!(case("argo-routed-no-steps").at(299), [10, 10, 10]);
    near(case("argo-scale-dynamic").run().trace.summary.pod_hours, 12.0, 0.05);
}

#[test]
fn with_dynamic_stable_scale_traffic_goes_back_only_as_the_stable_pods_return() {
    for event in ["Rollback", "Abort"] {
        let own = case("argo-rollback-dynamic").with("\"Rollback\"", event);
        assert_eq!(
            [own.at(179), own.at(200), own.at(299)],
            [[10, 10, 10], [10, 10, 18], [10, 10, 10]],
            "{event}"
        );
        assert_eq!(own.run().trace.summary.dropped_percent, 0.0, "{event}");
    }
}

#[test]
fn an_abort_without_a_router_goes_back_to_the_stable_pods() {
    let routed = case("argo-rollback-dynamic").with("\"Rollback\"", "Abort");
    let own =
        routed.with("trafficRouting:", "#").with("dynamicStableScale:", "#").with("\"5m\"", "10m").run();
    let last = own.trace.pods.iter().filter(|pod| pod.revision == 1).count();
    assert_eq!((last, own.trace.counts.last().unwrap().total), (18, 10));
}
