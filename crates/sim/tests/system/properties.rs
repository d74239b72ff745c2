//! What holds of any workloads that run together, tried on seeded ones. Each property also counts how often
//! it was at stake.

use fastrand::Rng;
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Shape};
use hpalab_model::demand::{Clients, Queue};
use hpalab_model::event::Action;
use hpalab_model::karpenter::{Karpenter, NodePool, Offering};
use hpalab_model::nodes::{AntiAffinity, Nodes, Pool};
use hpalab_model::pod::Size;
use hpalab_model::scenario::Setup;
use hpalab_model::system::{Call, Callee};
use hpalab_model::vpa::{UpdateMode, Vpa};
use hpalab_sim::trace::{Entry, NodeEvent, VpaAction};
use hpalab_sim::{NodeState, inspect, inspect_nodes};

use crate::support::{add_event, cpu_hpa, pool, quantity, run_whole, scale, together, workload};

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
        let system = together(&setups, false);
        for (index, (setup, trace)) in setups.iter().zip(run_whole(&system).workloads).enumerate() {
            let member = system.as_member(index).unwrap();
            assert!(trace == hpalab_sim::run(setup).unwrap(), "seed {seed}, workload {index}");
            let at = Time::seconds(rng.i64(0..DURATION));
            assert_eq!(inspect_nodes(&member, at), inspect_nodes(setup, at));
            let alone = inspect(setup, at);
            assert_eq!(format!("{:?}", inspect(&member, at)), format!("{alone:?}"), "seed {seed}");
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
        let together = run_whole(&together(&setups, true)).workloads;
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
        let system = together(&setups, true);
        let traces = run_whole(&system).workloads;
        for (index, trace) in traces.iter().enumerate() {
            assert!(trace.log.is_sorted_by_key(|(at, _)| *at) && trace.levels.at.is_sorted(), "seed {seed}");
            let accounted = trace.served_requests + trace.dropped_requests + trace.waiting_requests;
            assert!((accounted / trace.offered_requests - 1.0).abs() < 1e-6, "seed {seed}");

            for at in [Time::ZERO, Time::seconds(rng.i64(0..DURATION)), Time::seconds(rng.i64(0..DURATION))] {
                let pending = |index: usize| traces[index].pending_at(at);
                let views = inspect_nodes(&system.as_member(index).unwrap(), at);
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

/// Machines of 2, 4 and 8 cores, of which the larger cost less for a core.
fn karpenter(most_cores: f64) -> Nodes {
    let like = pool(0, 100).unwrap().pools.remove(0);
    let offerings = [(2.0, 1.0), (4.0, 1.9), (8.0, 3.6)].map(|(cpu, price)| {
        let capacity = Size { cpu, memory: cpu * Size::GIB };
        let pool = Pool { allocatable: capacity, price: Some(price), is_elastic: false, ..like.clone() };
        Offering { node_pool: 0, capacity, pool }
    });
    let node_pools =
        vec![NodePool { limits: Size { cpu: most_cores, memory: f64::INFINITY }, ..NodePool::default() }];
    let karpenter = Karpenter { node_pools, offerings: offerings.into(), provision_time: Time::seconds(20) };
    Nodes { karpenter: Some(karpenter), pools: Vec::new(), ..Nodes::default() }
}

#[test]
fn no_node_is_overcommitted_by_preemption_karpenter_or_a_resize() {
    let mut seen = [0; 4];
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let most_cores = f64::from(rng.i32(8..40));
        let nodes = if seed % 2 == 0 { karpenter(most_cores) } else { pool(1, rng.i32(1..5)).unwrap() };
        let mut setups: Vec<Setup> = (0..rng.usize(2..5)).map(|_| any_workload(&mut rng)).collect();
        for setup in &mut setups {
            setup.scenario.nodes = Some(nodes.clone());
            setup.deployment.placement.priority = rng.i32(0..3);
            let mode =
                rng.choice([UpdateMode::Off, UpdateMode::Recreate, UpdateMode::InPlaceOrRecreate]).unwrap();
            setup.vpa = Some(Vpa { mode, ..Vpa::default() });
            add_node_trouble(setup, &mut rng);
        }
        let system = together(&setups, true);
        let traces = run_whole(&system).workloads;
        let mut times = Vec::new();
        for (at, entry) in traces.iter().flat_map(|trace| &trace.log) {
            let kind = match entry {
                Entry::Preempted { .. } => 0,
                Entry::Node { event: NodeEvent::Consolidated { .. }, .. } => 1,
                Entry::Vpa { action: VpaAction::Resized, .. } => 2,
                Entry::Vpa { action: VpaAction::ResizeDeferred, .. } => 3,
                _ => continue,
            };
            seen[kind] += 1;
            times.push(*at);
        }
        rng.shuffle(&mut times);
        for at in times.into_iter().take(6).chain([Time::ZERO, Time::seconds(DURATION)]) {
            let views = inspect_nodes(&system, at);
            for node in &views {
                let share = node.requested.share_of(node.allocatable);
                assert!(share.cpu.max(share.memory) <= 1.0 + 1e-9, "seed {seed} at {at}: {node:?}");
            }
            let kept = views.iter().filter(|node| node.state == NodeState::Ready);
            let cores: f64 = kept.map(|node| node.allocatable.cpu).sum();
            assert!(nodes.karpenter.is_none() || cores <= most_cores + 8.0, "seed {seed} at {at}: {cores}");
        }
    }
    assert!(seen.iter().all(|count| *count >= 5), "{seen:?}");
}

#[test]
fn requests_are_conserved_across_calls() {
    let (mut retried, mut timed_out) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut setups: Vec<Setup> = (0..rng.usize(2..6)).map(|_| any_workload(&mut rng)).collect();
        for setup in &mut setups {
            // Users who try again would add to what arrives.
            setup.scenario.clients = None;
            setup.scenario.app.response_time = Some(Time(20));
        }
        let mut whole = together(&setups, false);
        let calls = &mut whole.system.as_mut().unwrap().calls;
        for (from, to) in (1..setups.len()).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let (per_request, retries) = (rng.f64() * 2.0, rng.i32(0..3));
            let timeout = rng.bool().then(|| Time(rng.i64(30..500)));
            let call = Call { per_request, retries, timeout, ..Call::new(from, Callee::Workload(to)) };
            calls.extend(rng.bool().then_some(call));
        }
        let (calls, result) = (calls.clone(), run_whole(&whole));
        let is_near = |one: f64, other: f64| (one - other).abs() <= 1e-3 * one.max(other) + 1.0;
        for (call, record) in calls.iter().zip(&result.calls) {
            let served = result.workloads[call.from].served_requests;
            assert!(
                is_near(record.made, served * call.per_request),
                "seed {seed}: {} of {served}",
                record.made
            );
            assert!(record.failed <= record.made * (1.0 + 1e-9), "seed {seed}");
            assert!(record.retried <= record.made * f64::from(call.retries) * (1.0 + 1e-9), "seed {seed}");
            retried += usize::from(record.retried > 0.0);
            timed_out += usize::from(record.timed_out > 0.0);
        }
        for (place, (setup, trace)) in setups.iter().zip(&result.workloads).enumerate() {
            let own = hpalab_sim::run(setup).unwrap().offered_requests;
            let to_it =
                calls.iter().zip(&result.calls).filter(|(call, _)| call.to == Callee::Workload(place));
            let arrived = to_it.fold(own, |sum, (_, record)| sum + record.made + record.retried);
            assert!(
                (trace.offered_requests / arrived - 1.0).abs() < 1e-6,
                "seed {seed}: {} of {arrived}",
                trace.offered_requests
            );
            assert!(is_near(result.services[place].users_offered, own), "seed {seed}, workload {place}");
            let accounted = trace.served_requests + trace.dropped_requests + trace.waiting_requests;
            assert!((accounted / trace.offered_requests - 1.0).abs() < 1e-6, "seed {seed}, workload {place}");
        }
    }
    assert!(retried > 20 && timed_out > 20, "{retried}, {timed_out}");
}
