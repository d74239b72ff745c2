//! Small setups, built as model values.

use hpalab_model::app::{App, ContainerProfile};
use hpalab_model::curve::Curve;
use hpalab_model::deployment::Deployment;
use hpalab_model::event::{Action, Event};
use hpalab_model::hpa::{Hpa, HpaSpec, Metric};
use hpalab_model::nodes::{Nodes, Pool};
use hpalab_model::pod::{Amounts, Container, PodSpec, Resources, Size};
use hpalab_model::scenario::{Scenario, Setup};
use hpalab_model::system::{Member, System};
use hpalab_model::{Quantity, Time};
use hpalab_sim::system::SystemTrace;

pub fn quantity(text: &str) -> Option<Quantity> {
    text.parse().ok()
}

/// Pods of one container that are Ready 5 s after they get a node, and take 1 ms of CPU for a request.
pub fn workload(replicas: i32, cpu: &str) -> Setup {
    let requests = Amounts { cpu: quantity(cpu), memory: quantity("256Mi") };
    let resources = Resources { requests, ..Resources::default() };
    let container = Container { name: "app".to_owned(), resources, ..Container::default() };
    Setup {
        deployment: Deployment {
            name: "web".to_owned(),
            replicas: Some(replicas),
            progress_deadline: Time::minutes(10),
            pod: PodSpec {
                containers: vec![container],
                termination_grace: Time::seconds(30),
                ..PodSpec::default()
            },
            ..Deployment::default()
        },
        scenario: Scenario {
            load: Curve::constant(1000.0),
            app: App { containers: vec![ContainerProfile::default_for(0)], ..App::default() },
            ..Scenario::default()
        },
        ..Setup::default()
    }
}

pub fn cpu_hpa(percent: i32) -> Option<Hpa> {
    let metrics = vec![Metric::cpu_utilization(percent)];
    Some(Hpa {
        spec: HpaSpec { min_replicas: 1, max_replicas: 20, metrics, behavior: None },
        ..Hpa::default()
    })
}

/// Nodes of 4 cores and 4 GiB that take a minute to come, at 1 an hour.
pub fn pool(min: i32, max: i32) -> Option<Nodes> {
    let pool = Pool {
        taints: 0,
        name: "main".to_owned(),
        allocatable: Size { cpu: 4.0, memory: 4.0 * Size::GIB },
        max_pods: Pool::DEFAULT_MAX_PODS,
        min,
        max,
        is_elastic: min < max,
        provision_time: Time::minutes(1),
        price: Some(1.0),
        neighbours: Vec::new(),
    };
    Some(Nodes { pools: vec![pool], ..Nodes::default() })
}

pub fn add_event(setup: &mut Setup, seconds: i64, action: Action) {
    let events = &mut setup.scenario.events;
    events.push(Event { at: Time::seconds(seconds), index: events.len(), action });
    events.sort_by_key(|event| event.at);
}

pub fn scale(setup: &mut Setup, seconds: i64, replicas: i32) {
    add_event(setup, seconds, Action::Scale { replicas });
}

/// The first of them as a member of the System of all, which has no calls yet.
pub fn together(setups: &[Setup], shares_nodes: bool) -> Setup {
    let members = setups.iter().enumerate();
    let members = members.map(|(place, setup)| Member::new(format!("w{place}"), setup.clone(), shares_nodes));
    let system = System {
        members: members.collect(),
        own: 0,
        calls: Vec::new(),
        dependencies: Vec::new(),
        shares_nodes,
    };
    Setup { system: Some(system), ..setups[0].clone() }
}

pub fn run_whole(setup: &Setup) -> SystemTrace {
    std::rc::Rc::unwrap_or_clone(hpalab_sim::run(setup).unwrap().system.unwrap())
}
