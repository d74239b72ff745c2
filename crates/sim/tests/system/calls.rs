//! Calls between workloads, against figures that can be worked out by hand.

use hpalab_model::Time;
use hpalab_model::curve::Curve;
use hpalab_model::scenario::Setup;
use hpalab_model::system::{Call, Callee, Dependency};
use hpalab_sim::system::SystemTrace;
use hpalab_sim::{MAX_PODS, TooHeavy};

use crate::support::{run_whole, scale, together, workload};

/// A caller with 1000 requests a second, and a callee with none of its own. Each has one pod of this capacity.
fn pair(capacities: [f64; 2], call: Call) -> Setup {
    let mut setups = capacities.map(|capacity| {
        let mut setup = workload(1, "1");
        setup.scenario.app.max_requests_per_pod = Some(capacity);
        setup.scenario.app.response_time = Some(Time(20));
        setup
    });
    setups[1].scenario.load = Curve::constant(0.0);
    let mut whole = together(&setups, false);
    whole.system.as_mut().unwrap().calls.push(call);
    whole
}

fn call() -> Call {
    Call::new(0, Callee::Workload(1))
}

/// The requests a second that reach the callee at the end, and the percent of the users' requests that fail.
fn outcome(result: &SystemTrace) -> [f64; 2] {
    let rate = f64::from(*result.workloads[1].levels.offered.last().unwrap());
    [rate, result.summary.dropped_percent].map(f64::round)
}

#[test]
fn a_capped_caller_shields_its_callee() {
    let twice = Call { per_request: 2.0, ..call() };
    assert_eq!(outcome(&run_whole(&pair([5000.0, 5000.0], twice))), [2000.0, 0.0]);
    assert_eq!(outcome(&run_whole(&pair([400.0, 5000.0], twice))), [800.0, 60.0]);
}

#[test]
fn a_request_fails_if_any_of_its_calls_does() {
    assert_eq!(outcome(&run_whole(&pair([5000.0, 500.0], call()))), [1000.0, 50.0]);
    assert_eq!(
        outcome(&run_whole(&pair([5000.0, 1000.0], Call { per_request: 2.0, ..call() }))),
        [2000.0, 75.0]
    );
}

#[test]
fn retries_add_load_and_no_capacity() {
    // The rate r = 1000 (1 + f), of which the share f = 1 - 500 / r fails: r = 1000 + 500 √2.
    let result = run_whole(&pair([5000.0, 500.0], Call { retries: 1, ..call() }));
    assert_eq!(outcome(&result), [1707.0, 50.0]);
}

#[test]
fn a_call_that_times_out_fails_though_the_callee_does_the_work() {
    let hasty = run_whole(&pair([5000.0, 1000.0], Call { timeout: Some(Time(100)), ..call() }));
    assert_eq!((outcome(&hasty), hasty.workloads[1].dropped_requests), ([1000.0, 100.0], 0.0));
    let patient = run_whole(&pair([5000.0, 5000.0], Call { timeout: Some(Time(1000)), ..call() }));
    assert_eq!(outcome(&patient), [1000.0, 0.0]);
}

#[test]
fn more_pods_can_exhaust_a_dependency() {
    let mut setup = workload(5, "1");
    scale(&mut setup, 300, 20);
    let mut whole = together(&[setup], false);
    let system = whole.system.as_mut().unwrap();
    system.dependencies.push(Dependency {
        name: "db".to_owned(),
        max_connections: Some(100),
        connections_per_pod: 10,
    });
    system.calls.push(Call::new(0, Callee::Dependency(0)));
    let result = run_whole(&whole);
    assert_eq!(result.connections[0].0, [(Time::ZERO, 50), (Time::seconds(305), 200)]);
    assert_eq!([300, 305].map(|at| result.calls[0].failing.at(Time::seconds(at))), [0.0, 0.5]);
}

#[test]
fn one_workload_that_is_too_heavy_ends_the_run() {
    let mut setups = [workload(1, "1"), workload(1, "1")];
    scale(&mut setups[1], 60, MAX_PODS + 1);
    assert_eq!(
        hpalab_sim::run(&together(&setups, false)).err(),
        Some(TooHeavy::Pods { at: Time::minutes(1) })
    );
}
