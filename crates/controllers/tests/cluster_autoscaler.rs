//! The Cluster Autoscaler, with pods of several sizes.

use hpalab_controllers::cluster_autoscaler::{Controller, Kept, Node, Observed, PendingPods, Pool};
use hpalab_controllers::scheduler::{NodeInfo, PodRequest};
use hpalab_model::Time;
use hpalab_model::nodes::{self, AntiAffinity, AutoscalerFlags};
use hpalab_model::pod::Size;

const NOW: Time = Time::minutes(1);

fn pod(cpu: f64) -> PodRequest {
    PodRequest {
        workload: 0,
        requests: Size { cpu, memory: 0.0 },
        anti_affinity: AntiAffinity::None,
        tolerated: 0,
    }
}

fn node(cores: f64, pods: &[f64]) -> NodeInfo {
    let mut node = NodeInfo::of_pool(&nodes::Pool {
        taints: 0,
        name: String::new(),
        allocatable: Size { cpu: cores, memory: Size::GIB },
        max_pods: nodes::Pool::DEFAULT_MAX_PODS,
        min: 0,
        max: 0,
        is_elastic: true,
        provision_time: Time::ZERO,
        price: None,
        neighbours: Vec::new(),
    });
    pods.iter().for_each(|cpu| node.add(&pod(*cpu), 1));
    node
}

fn observed<'a>(pools: &'a [Pool<'a>]) -> Observed<'a> {
    Observed { pools, nodes: &[], upcoming: &[], pending: &[], is_draining: false, eviction_blocks: &[None] }
}

/// The pool that grows, of one of 4 cores and one of 10, and by how much.
fn added(pending: &[(f64, i32)], upcoming: &[&NodeInfo]) -> Option<(usize, i32)> {
    let empty = [node(4.0, &[]), node(10.0, &[])];
    let pools = empty.each_ref().map(|empty_node| Pool { size: 0, min: 0, max: 9, empty_node });
    let pending: Vec<_> = pending
        .iter()
        .map(|&(cpu, count)| PendingPods { request: pod(cpu), count, created: Time::ZERO })
        .collect();
    Controller::new(AutoscalerFlags::default())
        .scan(NOW, &Observed { pending: &pending, upcoming, ..observed(&pools) })
        .add
}

/// For each node of 10 cores with these pods, whether it is unneeded.
fn unneeded(pods: &[&[f64]]) -> Vec<bool> {
    let (empty_node, infos) =
        (&node(10.0, &[]), pods.iter().map(|pods| node(10.0, pods)).collect::<Vec<_>>());
    let nodes: Vec<_> = (0..).zip(&infos).map(|(id, info)| Node { id, pool: 0, info }).collect();
    let pools = [Pool { size: nodes.len() as i32, min: 0, max: 9, empty_node }];
    let mut controller = Controller::new(AutoscalerFlags::default());
    controller.scan(NOW, &Observed { nodes: &nodes, ..observed(&pools) });
    nodes.iter().map(|node| matches!(controller.why_kept(node.id), Some(Kept::Unneeded { .. }))).collect()
}

#[test]
fn the_largest_pending_pods_are_packed_first() {
    assert_eq!(added(&[(1.0, 3), (3.0, 3)], &[]), Some((0, 3)));
}

#[test]
fn pods_that_fit_on_upcoming_nodes_need_no_more() {
    assert_eq!(added(&[(1.0, 1), (3.0, 1)], &[&node(4.0, &[])]), None);
    assert_eq!(added(&[(1.0, 1), (3.0, 1), (6.0, 1)], &[&node(4.0, &[])]), Some((1, 1)));
}

#[test]
fn a_node_stays_if_the_free_room_is_in_pieces_too_small_for_its_pod() {
    assert_eq!(unneeded(&[&[4.0], &[7.0], &[7.0]]), [false; 3]);
    assert_eq!(unneeded(&[&[1.0, 3.75], &[7.0], &[9.0]]), [false; 3]);
    assert_eq!(unneeded(&[&[3.0, 1.0], &[7.0], &[9.0]]), [true, false, false]);
}

#[test]
fn room_is_promised_to_one_node_only() {
    assert_eq!(unneeded(&[&[3.0], &[3.0], &[4.0, 3.0]]), [true, false, false]);
    assert_eq!(unneeded(&[&[0.5, 4.25], &[1.0, 0.5], &[9.0]]), [true, false, false]);
}
