//! What holds of any workloads that run together, tried on seeded ones. Each property also counts how often
//! it was at stake.

use fastrand::Rng;
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Shape};
use hpalab_model::demand::{Clients, Queue};
use hpalab_model::event::Action;
use hpalab_model::nodes::AntiAffinity;
use hpalab_model::pod::Size;
use hpalab_model::scenario::Setup;
use hpalab_sim::{NodeSharing, NodeState, System};

use crate::support::{add_event, cpu_hpa, pool, quantity, scale, workload};

const DURATION: i64 = 480;

fn any_workload(rng: &mut Rng) -> Setup {
    let mut setup = workload(rng.i32(0..5), rng.choice(["100m", "700m", "1", "2500m"]).unwrap());
    setup.hpa = cpu_hpa(rng.i32(40..90)).filter(|_| rng.u8(..4) > 0);
    setup.deployment.progress_deadline = Time::seconds(20);
    setup.deployment.placement.tolerates_unreachable = Time::seconds(rng.i64(0..100));
    setup.deployment.placement.anti_affinity =
        rng.choice([AntiAffinity::None, AntiAffinity::None, AntiAffinity::Soft, AntiAffinity::Hard]).unwrap();
    let scenario = &mut setup.scenario;
    scenario.duration = Time::seconds(DURATION);
    scenario.cluster.flags.sync_period = Time::seconds(rng.i64(10..20));
    scenario.load = Curve {
        shape: Shape::Ramp {
            from: rng.f64() * 3000.0,
            to: rng.f64() * 3000.0,
            at: Time::ZERO,
            duration: Time::minutes(5),
        },
        noise: Noise { percent: 20.0, seed: rng.u64(..), interval: Time::seconds(rng.i64(7..40)) },
        scale: 1.0,
    };
    scenario.app.max_requests_per_pod = Some(600.0);
    scenario.app.pull_time = Time::seconds(rng.i64(0..3));
    scenario.app.shutdown_time = Time::seconds(rng.i64(0..3) * 9);
    match rng.u8(..4) {
        0 => scenario.queue = Some(Queue::default()),
        1 => scenario.clients = Some(Clients { retries: 2, backoff: Time::seconds(7), ..Clients::default() }),
        _ => {}
    }
    if rng.u8(..3) == 0 {
        scenario.app.oom_kill = true;
        scenario.app.containers[0].memory_per_request = 0.0003 * Size::GIB;
        scenario.app.containers[0].memory_growth = 2.0 * Size::GIB;
        setup.deployment.pod.containers[0].resources.limits.memory = quantity("512Mi");
    }
    scale(&mut setup, rng.i64(0..DURATION), rng.i32(0..9));
    add_event(&mut setup, rng.i64(0..DURATION), Action::Rollout { never_ready: rng.u8(..4) == 0 });
    setup
}

fn add_node_trouble(setup: &mut Setup, rng: &mut Rng) {
    let action = match rng.bool() {
        true => Action::LoseNodes { count: 1, pool: None },
        false => Action::DrainNodes { count: 1, pool: None },
    };
    add_event(setup, rng.i64(0..2 * DURATION), action);
}

#[test]
fn workloads_that_share_nothing_give_the_traces_that_they_give_alone() {
    let (mut with_nodes, mut killed) = (0, 0);
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut setups: Vec<Setup> = (0..rng.usize(2..6)).map(|_| any_workload(&mut rng)).collect();
        for setup in setups.iter_mut().step_by(2) {
            setup.scenario.nodes = pool(1, rng.i32(1..5));
            add_node_trouble(setup, &mut rng);
        }
        let system = System::new(&setups, NodeSharing::Separate).unwrap();
        for (index, (setup, trace)) in setups.iter().zip(system.run().unwrap().workloads).enumerate() {
            assert!(trace == hpalab_sim::run(setup).unwrap(), "seed {seed}, workload {index}");
            let at = Time::seconds(rng.i64(0..DURATION));
            assert_eq!(system.inspect_nodes(index, at), hpalab_sim::inspect_nodes(setup, at));
            let alone = hpalab_sim::inspect(setup, at);
            assert_eq!(format!("{:?}", system.inspect(index, at)), format!("{alone:?}"), "seed {seed}");
            with_nodes += usize::from(trace.nodes.len() > 1);
            killed += usize::from(trace.oom_kills() > 0);
        }
    }
    assert!(with_nodes > 20 && killed > 10, "{with_nodes}, {killed}");
}

#[test]
fn sharing_a_node_with_room_for_all_changes_no_trace() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut setups: Vec<Setup> = (0..3).map(|_| any_workload(&mut rng)).collect();
        for setup in &mut setups {
            let mut nodes = pool(1, 1).unwrap();
            (nodes.pools[0].allocatable, nodes.pools[0].max_pods) =
                (Size { cpu: 1e3, memory: 1e3 * Size::GIB }, 1000);
            setup.scenario.nodes = Some(nodes);
        }
        let together = System::new(&setups, NodeSharing::Shared).unwrap().run().unwrap().workloads;
        for (setup, trace) in setups.iter().zip(together) {
            assert!(trace == hpalab_sim::run(setup).unwrap(), "seed {seed}");
        }
    }
}

#[test]
fn shared_nodes_are_never_overcommitted_and_no_pod_waits_beside_room() {
    let (mut waiting, mut removed) = (0, 0);
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut nodes = pool(1, rng.i32(1..7)).unwrap();
        (nodes.autoscaler.unneeded_time, nodes.autoscaler.delay_after_add) =
            (Time::seconds(30), Time::seconds(30));
        (nodes.packs, nodes.pools[0].provision_time) = (rng.bool(), Time::seconds(rng.i64(0..3) * 25));
        let mut setups: Vec<Setup> = (0..rng.usize(2..5)).map(|_| any_workload(&mut rng)).collect();
        for setup in &mut setups {
            setup.scenario.nodes = Some(nodes.clone());
            add_node_trouble(setup, &mut rng);
        }
        let system = System::new(&setups, NodeSharing::Shared).unwrap();
        let traces = system.run().unwrap().workloads;
        for (index, trace) in traces.iter().enumerate() {
            assert!(trace.log.is_sorted_by_key(|(at, _)| *at) && trace.levels.at.is_sorted(), "seed {seed}");
            let accounted = trace.served_requests + trace.dropped_requests + trace.waiting_requests;
            assert!((accounted / trace.offered_requests - 1.0).abs() < 1e-6, "seed {seed}");

            for at in [Time::ZERO, Time::seconds(rng.i64(0..DURATION)), Time::seconds(rng.i64(0..DURATION))] {
                let pending = |index: usize| {
                    traces[index].node_counts.iter().rfind(|counts| counts.at <= at).unwrap().pending_pods
                };
                let views = system.inspect_nodes(index, at);
                let placed =
                    (0..traces.len()).map(|index| traces[index].counts_at(at).total - pending(index));
                assert_eq!(
                    views.iter().map(|node| node.pods).sum::<i32>(),
                    placed.sum(),
                    "seed {seed} at {at}"
                );
                for node in views {
                    let share = node.requested.share_of(node.allocatable);
                    assert!(share.cpu.max(share.memory) <= 1.0 + 1e-9, "seed {seed} at {at}: {node:?}");
                    let has_room =
                        node.state == NodeState::Ready && !node.has_memory_pressure && node.slots > node.pods;
                    assert!(!(has_room && pending(index) > 0), "seed {seed} at {at}: {node:?}");
                }
                waiting += usize::from(pending(index) > 0);
            }
        }
        removed += usize::from(traces[0].nodes.iter().any(|node| node.until < Time::NEVER));
    }
    assert!(waiting > 50 && removed > 15, "{waiting}, {removed}");
}
