use super::*;

fn node_hours(own: &Case) -> f64 {
    let run = own.run();
    let end = run.setup.scenario.duration;
    run.trace.nodes.iter().map(|node| (node.until.min(end) - node.from).as_seconds() / 3600.0).sum()
}

#[test]
fn local_storage_keeps_a_node() {
    let own = case("ca-emptydir");
    near(node_hours(&own), 9.0, 1e-9);
    near(own.run().trace.cost.total(), 1.44, 1e-9);
    near(node_hours(&own.with("\"emptyDir\": {}", "hostPath: {path: /tmp}")), 9.0, 1e-9);
    let annotated = |annotation: &str| {
        own.with(
            "{\"labels\"",
            &format!("{{annotations: {{cluster-autoscaler.kubernetes.io/{annotation}}}, labels"),
        )
    };
    let free = [
        own.with("\"emptyDir\": {}", "emptyDir: {medium: Memory}"),
        annotated("safe-to-evict: 'true'"),
        annotated("safe-to-evict-local-volumes: 'logs,tmp'"),
        own.with("{\"pools\"", "{autoscaler: {skip-nodes-with-local-storage: false}, pools"),
    ];
    assert!(free.iter().all(|own| node_hours(own) < 5.0));
}

#[test]
fn new_pods_avoid_an_unneeded_node() {
    near(node_hours(&case("ca-soft-taint")), 1.2, 0.03);
}

#[test]
fn a_draining_node_counts_against_its_pools_maximum() {
    let own = case("drain-exceeds-pool-max");
    assert_eq!(own.run().trace.node_counts.iter().map(|counts| counts.total).max(), Some(2));
    assert_eq!(own.at(600)[1], 4);
}

#[test]
fn pods_spread_over_nodes_of_mixed_sizes() {
    let own = case("mixed-nodes");
    assert_eq!(own.at(70)[1], 6);
    near(own.run().trace.summary.dropped_percent, 5.6, 0.05);

    let tainted = own.with("\"count\": 1}", "count: 1, taints: ['spot=true:NoSchedule']}");
    assert_eq!(tainted.at(70)[1], 9);
    let in_pod =
        |own: &Case, field: &str| own.with("      containers:", &format!("      {field}\n      containers:"));
    assert_eq!(in_pod(&tainted, "tolerations: [{key: spot, value: 'true'}]").at(70)[1], 6);
    assert_eq!(in_pod(&tainted, "tolerations: [{key: spot, value: 'no'}]").at(70)[1], 9);

    // The small nodes hold 8 each, so a skew of 1 allows 9 on the big one.
    let skew = "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, \
                whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]";
    let grown = own.with("\"LoseNodes\", \"pool\": \"big\"", "Scale, replicas: 30");
    assert_eq!([grown.at(200)[1], in_pod(&grown, skew).at(200)[1]], [30, 25]);
}

#[test]
fn lost_nodes_are_tainted_in_turn_and_not_while_most_are_lost() {
    let own = case("lose-most-nodes");
    assert_eq!([own.at(180)[1], own.at(599)[1]], [3, 3]);
    let half = own.with("\"count\": 5", "count: 6").with("replicas: 5", "replicas: 6").run();
    let removed = half.trace.nodes.iter().take(3).map(|node| node.until.as_seconds());
    assert_eq!(removed.collect::<Vec<_>>(), [70.0, 80.0, 90.0]);
}

#[test]
fn a_stateful_sets_pods_on_a_lost_node_are_never_replaced() {
    assert_eq!(case("lose-node-statefulset").at(3599), [6, 3, 6]);
}

#[test]
fn memory_pressure_keeps_every_pod_off() {
    let own = case("memory-pressure-taint");
    assert_eq!([own.at(359)[1], own.at(400)[1]], [0, 1]);
    near(own.run().trace.summary.dropped_percent, 52.0, 3.0);
}

#[test]
fn always_allow_evicts_an_unready_pod_past_the_budget() {
    let own = case("pdb-always-allow");
    assert_eq!([own.at(120)[1], own.with("AlwaysAllow\"", "IfHealthyBudget\"").at(120)[1]], [3, 2]);
}
