//! Workloads that run together: the calls between them, and what they depend on.

use std::rc::Rc;

use crate::Time;
use crate::demand::Clients;
use crate::scenario::Setup;

/// A System as one of its workloads has it. Running that workload's setup runs them all.
#[derive(Clone, Debug)]
pub struct System {
    /// In the order of the inventory. Use [`Setup::members`] for their setups as they run.
    pub members: Rc<[Member]>,
    /// The place among them of the setup that holds this, which takes the place of the copy there.
    pub own: usize,
    pub calls: Vec<Call>,
    pub dependencies: Vec<Dependency>,
    /// If not, a workload whose Scenario has nodes has them to itself.
    pub shares_nodes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// As its Scenario's `workload` is written.
    pub name: String,
    setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Call {
    pub from: usize,
    pub to: Callee,
    /// For each request that the caller serves.
    pub per_request: f64,
    pub retries: i32,
    pub backoff: Time,
    /// A slower answer fails the call, though the callee does the work.
    pub timeout: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    Workload(usize),
    Dependency(usize),
}

/// What has no autoscaler, such as a database.
#[derive(Clone, Debug, PartialEq)]
pub struct Dependency {
    pub name: String,
    pub max_connections: Option<i32>,
    /// Each running pod of a caller holds this many.
    pub connections_per_pod: i32,
}

impl Member {
    /// What all members share is dropped, so that a change of it in one setup is a change for all.
    pub fn new(name: String, mut setup: Setup, shares_nodes: bool) -> Self {
        (setup.system, setup.scenario.duration, setup.scenario.prices) = (None, Time::ZERO, None);
        setup.scenario.nodes.take_if(|_| shares_nodes);
        Self { name, setup }
    }
}

impl Call {
    pub fn new(from: usize, to: Callee) -> Self {
        Self { from, to, per_request: 1.0, retries: 0, backoff: Clients::default().backoff, timeout: None }
    }
}

impl Dependency {
    /// The share of calls that get no connection while the callers' pods want this many.
    pub fn refused_share(&self, wanted: i32) -> f64 {
        self.max_connections
            .filter(|most| wanted > *most)
            .map_or(0.0, |most| 1.0 - f64::from(most) / f64::from(wanted))
    }
}

impl System {
    pub fn name_of(&self, callee: Callee) -> &str {
        match callee {
            Callee::Workload(place) => &self.members[place].name,
            Callee::Dependency(place) => &self.dependencies[place].name,
        }
    }

    /// Without its namespace, unless another workload has that name too.
    pub fn short_name(&self, workload: usize) -> &str {
        let short = |place: usize| self.members[place].name.rsplit('/').next().unwrap_or_default();
        let is_shared =
            (0..self.members.len()).any(|other| other != workload && short(other) == short(workload));
        if is_shared { &self.members[workload].name } else { short(workload) }
    }

    pub fn is_called(&self, workload: usize) -> bool {
        self.calls.iter().any(|call| call.to == Callee::Workload(workload))
    }

    /// For each workload, the longest chain of calls that leads to it. The calls must have no cycle.
    pub fn depths(&self) -> Vec<usize> {
        let mut depths = vec![0; self.members.len()];
        for _ in 0..depths.len() {
            let mut has_moved = false;
            for call in &self.calls {
                if let Callee::Workload(to) = call.to
                    && depths[to] <= depths[call.from]
                {
                    (depths[to], has_moved) = (depths[call.from] + 1, true);
                }
            }
            if !has_moved {
                break;
            }
        }
        depths
    }

    /// Those that a workload does not call yet, and could without a cycle.
    pub fn possible_callees(&self, from: usize) -> Vec<Callee> {
        let mut leads_to_it = vec![false; self.members.len()];
        leads_to_it[from] = true;
        for callee in self.callers_first().into_iter().rev() {
            for call in self.calls.iter().filter(|call| call.to == Callee::Workload(callee)) {
                leads_to_it[call.from] |= leads_to_it[callee];
            }
        }
        let workloads = (0..self.members.len()).filter(|place| !leads_to_it[*place]).map(Callee::Workload);
        let all = workloads.chain((0..self.dependencies.len()).map(Callee::Dependency));
        all.filter(|to| self.calls.iter().all(|call| (call.from, call.to) != (from, *to))).collect()
    }

    /// Each workload comes before those that it calls.
    pub fn callers_first(&self) -> Vec<usize> {
        let (depths, mut order) = (self.depths(), Vec::from_iter(0..self.members.len()));
        order.sort_by_key(|place| depths[*place]);
        order
    }
}

impl PartialEq for System {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.members.iter().zip(other.members.iter()).enumerate();
        (self.own, self.members.len(), self.shares_nodes)
            == (other.own, other.members.len(), other.shares_nodes)
            && (&self.calls, &self.dependencies) == (&other.calls, &other.dependencies)
            && (Rc::ptr_eq(&self.members, &other.members)
                || pairs.all(|(place, (one, other))| place == self.own || one == other))
    }
}

impl Setup {
    /// Each workload of its System, as a setup without one. Empty where there is no System.
    pub fn members(&self) -> Vec<Self> {
        let Some(system) = &self.system else { return Vec::new() };
        (0..system.members.len()).map(|place| self.alone(system, place)).collect()
    }

    /// Whether anything, here or elsewhere in its System, can make a request fail.
    pub fn can_drop_requests(&self) -> bool {
        self.capacity_is_bounded()
            || self.system.as_ref().is_some_and(|system| {
                system.members.iter().any(|member| member.setup.capacity_is_bounded())
                    || system.calls.iter().any(|call| call.timeout.is_some())
                    || system.dependencies.iter().any(|dependency| dependency.max_connections.is_some())
            })
    }

    /// Its name among the workloads of its System.
    pub fn member_name(&self) -> Option<&str> {
        self.system.as_ref().map(|system| system.members[system.own].name.as_str())
    }

    /// The same System as another of its workloads has it.
    pub fn as_member(&self, place: usize) -> Option<Self> {
        let system = self.system.as_ref().filter(|system| place < system.members.len())?;
        let (mut members, own) = (system.members.clone(), &system.members[system.own]);
        let present = Member::new(own.name.clone(), self.clone(), system.shares_nodes);
        if present != *own {
            Rc::make_mut(&mut members)[system.own] = present;
        }
        Some(Self {
            system: Some(System { members, own: place, ..system.clone() }),
            ..self.alone(system, place)
        })
    }

    /// Changes this workload, and each other of its System. `change` is given the workload's place.
    pub fn change_all(&mut self, mut change: impl FnMut(usize, &mut Self)) {
        let Some(system) = self.system.clone() else { return change(0, self) };
        let mut setups = self.members();
        setups.iter_mut().enumerate().for_each(|(place, setup)| change(place, setup));
        *self = setups[system.own].clone();
        let named = system.members.iter().zip(setups);
        let members = named
            .map(|(member, setup)| Member::new(member.name.clone(), setup, system.shares_nodes))
            .collect();
        self.system = Some(System { members, ..system });
    }

    fn alone(&self, system: &System, place: usize) -> Self {
        if place == system.own {
            return Self { system: None, ..self.clone() };
        }
        let mut setup = system.members[place].setup.clone();
        setup.scenario.duration = self.scenario.duration;
        setup.scenario.prices.clone_from(&self.scenario.prices);
        if system.shares_nodes {
            setup.scenario.nodes.clone_from(&self.scenario.nodes);
        }
        setup
    }
}
