//! Workloads that compete for one pool.

use hpalab_controllers::cluster_autoscaler::Kept;
use hpalab_model::Time;
use hpalab_model::deployment::CountOrPercent;
use hpalab_model::event::Action;
use hpalab_model::nodes::{AntiAffinity, Budget, Nodes};
use hpalab_model::pod::Size;
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;
use hpalab_sim::trace::{Entry, NodeEvent};

use crate::support::{add_event, pool, run_whole, scale, together, workload};

fn on<const N: usize>(nodes: Option<Nodes>, setups: [Setup; N]) -> [Setup; N] {
    setups.map(|mut setup| {
        setup.scenario.nodes = nodes.clone();
        setup
    })
}

fn run<const N: usize>(setups: &[Setup; N]) -> [Trace; N] {
    run_whole(&together(setups, true)).workloads.try_into().unwrap()
}

fn ready(trace: &Trace, seconds: i64) -> i32 {
    trace.counts_at(Time::seconds(seconds)).ready
}

fn logged(trace: &Trace, is_wanted: impl Fn(Entry) -> bool) -> Vec<i64> {
    trace.log.iter().filter(|(_, entry)| is_wanted(*entry)).map(|(at, _)| at.0 / 1000).collect()
}

fn node_events(trace: &Trace, is_wanted: impl Fn(NodeEvent) -> bool) -> Vec<i64> {
    logged(trace, |entry| matches!(entry, Entry::Node { event, .. } if is_wanted(event)))
}

#[test]
fn a_batch_job_takes_the_room_that_the_api_needs_until_it_ends() {
    let mut setups = on(pool(2, 2), [workload(2, "1"), workload(0, "2")]);
    scale(&mut setups[1], 61, 2);
    scale(&mut setups[0], 122, 8);
    scale(&mut setups[1], 303, 0);
    let [api, batch] = run(&setups);

    assert_eq!(ready(&hpalab_sim::run(&setups[0]).unwrap(), 127), 8);
    assert_eq!([127, 307, 308].map(|at| ready(&api, at)), [4, 4, 8]);
    assert_eq!(logged(&api, |entry| entry == Entry::Unschedulable { pods: 4, nodes: 2 }), [122]);
    assert_eq!(
        (ready(&batch, 300), batch.node_counts.iter().map(|counts| counts.pending_pods).max()),
        (2, Some(0))
    );
}

#[test]
fn at_one_instant_the_earlier_workload_in_the_list_gets_the_room() {
    let mut setups = on(pool(1, 1), [workload(0, "1"), workload(0, "1")]);
    setups.iter_mut().for_each(|setup| scale(setup, 60, 3));
    assert_eq!(run(&setups).map(|trace| ready(&trace, 100)), [3, 1]);
}

#[test]
fn freed_room_goes_to_the_oldest_pending_pods() {
    let mut setups = on(pool(1, 1), [workload(0, "1"), workload(0, "1"), workload(4, "1")]);
    scale(&mut setups[0], 11, 1);
    scale(&mut setups[1], 22, 1);
    scale(&mut setups[0], 33, 3);
    // The pods that replace these are the newest of all.
    add_event(&mut setups[2], 104, Action::LosePods { count: 2 });
    assert_eq!(run(&setups).map(|trace| ready(&trace, 200)), [1, 1, 2]);
}

#[test]
fn initial_pods_of_both_get_nodes_and_the_nodes_are_billed_once() {
    let setups = on(pool(1, 9), [workload(3, "1"), workload(3, "3")]);
    let result = run_whole(&together(&setups, true));
    let [small, large] = &result.workloads[..] else { panic!() };
    assert_eq!((ready(small, 0), ready(large, 0)), (3, 3));
    assert_eq!((small.node_counts[0].total, &small.nodes), (4, &large.nodes));
    assert_eq!(result.bill, small.cost.total());
    assert_eq!(result.bill, small.cost.node_hours);

    let separate = run_whole(&together(&setups, false));
    assert_eq!(separate.bill, (1.0 + 3.0) / 4.0);
}

#[test]
fn one_scale_up_packs_the_pending_pods_of_both() {
    let mut setups = on(pool(0, 9), [workload(0, "1"), workload(0, "3")]);
    setups.iter_mut().for_each(|setup| scale(setup, 15, 2));
    for trace in run(&setups) {
        assert_eq!(logged(&trace, |entry| entry == Entry::PoolGrown { pool: 0, by: 2, to: 2 }), [20]);
        assert_eq!((ready(&trace, 84), ready(&trace, 85), trace.nodes.len()), (0, 2, 2));
    }
}

#[test]
fn anti_affinity_keeps_apart_only_the_pods_of_one_workload() {
    let mut setups = on(pool(2, 2), [workload(3, "1"), workload(3, "1")]);
    setups.iter_mut().for_each(|setup| setup.deployment.placement.anti_affinity = AntiAffinity::Hard);
    assert_eq!(run(&setups).map(|trace| ready(&trace, 0)), [2, 2]);
}

#[test]
fn a_drain_follows_each_workloads_own_budget() {
    let mut setups = on(pool(2, 2), [workload(2, "1"), workload(2, "1")]);
    setups[1].deployment.placement.budget = Some(Budget::MinAvailable(CountOrPercent::Count(2)));
    add_event(&mut setups[0], 63, Action::DrainNodes { count: 1, pool: None });
    let [free, guarded] = run(&setups);
    assert_eq!(node_events(&free, |event| event == NodeEvent::Drained { pods: 1 }), [63]);
    assert_eq!(node_events(&free, |event| event == NodeEvent::EvictionRefused), []);
    assert_eq!(node_events(&guarded, |event| event == NodeEvent::EvictionRefused)[..2], [63, 70]);
    assert_eq!(node_events(&guarded, |event| event == NodeEvent::Removed), []);
}

#[test]
fn one_workloads_annotation_keeps_only_the_nodes_that_it_is_on() {
    let mut setups = on(pool(0, 3), [workload(1, "3"), workload(1, "1500m")]);
    setups[1].deployment.placement.safe_to_evict = false;
    let nodes = hpalab_sim::inspect_nodes(&together(&setups, true), Time::minutes(14));
    assert_eq!(
        nodes.iter().map(|node| node.kept).collect::<Vec<_>>(),
        [Some(Kept::Utilized), Some(Kept::NotSafeToEvict)]
    );
}

#[test]
fn a_lost_node_takes_each_workloads_pods_when_their_own_toleration_ends() {
    let mut setups = on(pool(2, 2), [workload(2, "1"), workload(2, "1")]);
    setups[1].deployment.placement.tolerates_unreachable = Time::seconds(31);
    add_event(&mut setups[0], 63, Action::LoseNodes { count: 1, pool: None });
    let [patient, quick] = run(&setups);
    // The control plane notices after 50 s.
    assert_eq!([112, 113, 148, 149].map(|at| ready(&quick, at)), [2, 1, 1, 2]);
    assert_eq!([112, 113, 417, 418].map(|at| ready(&patient, at)), [2, 1, 1, 2]);
    assert_eq!(node_events(&quick, |event| event == NodeEvent::Removed), [413]);
}

#[test]
fn memory_pressure_evicts_the_pod_that_is_furthest_over_its_request() {
    let mut setups = on(pool(1, 1), [workload(1, "1"), workload(1, "1")]);
    setups[0].scenario.app.containers[0].memory_idle = 1.5 * Size::GIB;
    setups[1].scenario.app.containers[0].memory_idle = 2.0 * Size::GIB;
    setups[1].scenario.app.containers[0].memory_growth = 3.1 * Size::GIB;
    assert_eq!(hpalab_sim::run(&setups[1]).unwrap().evictions().count(), 0);
    let evictions =
        run(&setups).map(|trace| node_events(&trace, |event| matches!(event, NodeEvent::Evicted { .. })));
    assert_eq!(evictions, [vec![], vec![590]]);
}

#[test]
fn a_pod_of_higher_priority_preempts_no_more_than_it_needs() {
    let mut setups = on(pool(2, 2), [workload(0, "1"), workload(4, "2")]);
    scale(&mut setups[0], 60, 2);
    assert_eq!(run(&setups).map(|trace| ready(&trace, 200)), [0, 4]);

    setups[0].deployment.placement.priority = 10;
    let [api, batch] = run(&setups);
    assert_eq!([ready(&api, 200), ready(&batch, 200)], [2, 3]);
    assert_eq!(logged(&batch, |entry| entry == Entry::Preempted { pods: 1, by: 0 }), [60]);

    setups[0].deployment.placement.preempts = false;
    assert_eq!(run(&setups).map(|trace| ready(&trace, 200)), [0, 4]);
}

#[test]
fn freed_room_goes_to_the_higher_priority_before_the_older_pod() {
    let mut setups = on(pool(1, 1), [workload(0, "2"), workload(0, "2"), workload(2, "2")]);
    (setups[1].deployment.placement.priority, setups[1].deployment.placement.preempts) = (10, false);
    scale(&mut setups[0], 10, 1);
    scale(&mut setups[1], 20, 1);
    scale(&mut setups[2], 30, 1);
    assert_eq!(run(&setups).map(|trace| ready(&trace, 200)), [0, 1, 1]);
}
