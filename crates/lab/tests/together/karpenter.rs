//! Nodes from a NodePool.

use hpalab_lab::Run;
use hpalab_lab::model::Time;
use hpalab_lab::sim::inspect_nodes;
use hpalab_lab::sim::trace::{Entry, NodeEvent};

use crate::{example, faults, logged, run};

const TYPES: &str = "karpenter: {provisionTime: 60s, instanceTypes: [
      {name: small, cpu: 2, memory: 8Gi, price: 1}, {name: large, cpu: 8, memory: 32Gi, price: 3}]}";

/// Pods of one core with no HPA: 2, from 2:00 on 10, and from 10:00 on 3.
fn scaled(changes: &[(&str, &str)]) -> std::rc::Rc<Run> {
    let own = [("karpenter: {provisionTime: 60s}", TYPES), ("initialReplicas: 3", "initialReplicas: 2")];
    let text = example("karpenter", &[&own[..], changes].concat());
    let objects: Vec<_> =
        text.split("---\n").filter(|object| !object.contains("HorizontalPodAutoscaler")).collect();
    run(&(objects.join("---\n")
        + "  events: [{at: 2m, type: Scale, replicas: 10}, {at: 10m, type: Scale, replicas: 3}]\n"))
}

fn cores_at(run: &Run, minutes: i64) -> Vec<f64> {
    inspect_nodes(&run.setup, Time::minutes(minutes)).iter().map(|node| node.allocatable.cpu).collect()
}

fn consolidations(run: &Run) -> Vec<i64> {
    logged(run, |entry| matches!(entry, Entry::Node { event: NodeEvent::Consolidated { .. }, .. }))
}

#[test]
fn the_cheapest_type_that_holds_the_pending_pods_is_launched() {
    let run = scaled(&[]);
    assert_eq!((cores_at(&run, 0), cores_at(&run, 9)), (vec![2.0], vec![2.0, 8.0]));
    assert_eq!([170, 190].map(|at| run.trace.pending_at(Time::seconds(at))), [8, 0]);
}

#[test]
fn consolidation_lowers_the_bill_unless_it_is_held_back() {
    let free = scaled(&[]);
    // `consolidateAfter` counts for each node, so the small one goes as soon as its pods fit on the large one.
    assert!(matches!(consolidations(&free)[..], [615..=630]), "{:?}", consolidations(&free));
    assert_eq!(cores_at(&free, 39), [8.0]);
    for change in [
        ("consolidateAfter: 1m", "consolidateAfter: Never"),
        ("consolidateAfter: 1m", "consolidateAfter: 1m, budgets: [{nodes: '0'}]"),
        ("WhenEmptyOrUnderutilized", "WhenEmpty"),
        (
            "metadata: {labels: {app: web}}",
            "metadata: {labels: {app: web}, annotations: {karpenter.sh/do-not-disrupt: 'true'}}",
        ),
    ] {
        let held = scaled(&[change]);
        assert_eq!((consolidations(&held), cores_at(&held, 39)), (vec![], vec![2.0, 8.0]), "{change:?}");
        assert!(held.trace.bill() > free.trace.bill());
    }
}

#[test]
fn pods_stay_pending_at_the_node_pools_limit() {
    let run = scaled(&[("limits: {cpu: 100}", "limits: {cpu: 6}")]);
    assert_eq!((cores_at(&run, 9), run.trace.pending_at(Time::minutes(9))), (vec![2.0; 3], 4));
}

#[test]
fn burstable_types_are_launched_when_they_are_asked_for() {
    for asked in ["category, operator: In, values: [t]", "type, operator: In, values: [t3.medium, t3.large]"]
    {
        let run = run(&example("karpenter", &[("category, operator: In, values: [c, m]", asked)]));
        let offerings = &run.setup.scenario.nodes.as_ref().unwrap().karpenter.as_ref().unwrap().offerings;
        assert!(offerings.iter().all(|offering| offering.pool.name.starts_with("t3.")), "{asked}");
        assert_eq!(run.trace.counts_at(Time::ZERO).ready, 3, "{asked}");
    }
}

#[test]
fn a_slip_or_a_taint_is_named_with_its_remedy() {
    for (old, new, remedy) in [
        ("instance-category", "instance-catgory", "`instance-category`?"),
        ("WhenEmptyOrUnderutilized", "WhenUnderutilized", "`WhenEmptyOrUnderutilized`"),
        (
            "      requirements:",
            "      taints: [{key: gpu, effect: NoSchedule}]\n      requirements:",
            "Add the toleration",
        ),
    ] {
        let found = faults(&example("karpenter", &[(old, new)]));
        assert!(found.len() == 1 && found[0].contains(remedy), "{found:?}");
    }
}
