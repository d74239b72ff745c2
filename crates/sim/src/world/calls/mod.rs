//! The calls of a System. Load goes from callers to callees, and failures come back.
//!
//! A workload forecasts what it will serve, as a parabola, and its callees are woken only when that changes. So a
//! caller's own events cost its callees nothing, and the calls are counted in closed form.

mod link;
mod service;

use hpalab_model::Time;
use hpalab_model::scenario::Setup;
use hpalab_model::system::{Call, Callee, System};
use link::Link;
use service::Service;

use super::timers::Timer;
use super::{Outcome, World};
use crate::polyline::Parabola;
use crate::system::{Steps, SystemTrace};
use crate::workload::Workload;

pub(super) struct Calls<'a> {
    system: &'a System,
    /// The workloads that call or are called, callers first.
    order: Vec<usize>,
    services: Vec<Service>,
    /// One for each of the System's calls, then those of users.
    links: Vec<Link>,
    /// For each dependency, the share of calls that get no connection.
    refused: Vec<f64>,
    connections: Vec<Steps<i32>>,
}

impl<'a> Calls<'a> {
    pub fn new(system: &'a System, setups: &[Setup]) -> Self {
        let mut services: Vec<Service> = setups.iter().map(|_| Service::default()).collect();
        let mut links: Vec<Link> = system.calls.iter().copied().map(Link::new).collect();
        for (place, call) in system.calls.iter().enumerate() {
            services[call.from].links_out.push(place);
            if let Callee::Workload(to) = call.to {
                services[to].links_in.push(place);
                // What happens at time 0 may change the rate that it was made with.
                services[to].has_other_calls = true;
                services[to].timeout = services[to].timeout.into_iter().chain(call.timeout).min();
            }
        }
        for (index, (service, setup)) in services.iter_mut().zip(setups).enumerate() {
            (service.is_queue, service.next_time) = (setup.scenario.queue.is_some(), Time::NEVER);
            if let Some(clients) =
                setup.scenario.clients.filter(|clients| clients.retries > 0 && !service.links_out.is_empty())
            {
                service.users = Some(links.len());
                service.links_in.push(links.len());
                links.push(Link::new(Call {
                    retries: clients.retries,
                    backoff: clients.backoff,
                    ..Call::new(index, Callee::Workload(index))
                }));
            }
        }
        let mut order = system.callers_first();
        order.retain(|index| services[*index].links_in.len() + services[*index].links_out.len() > 0);
        let dependencies = system.dependencies.len();
        Self {
            system,
            order,
            services,
            links,
            refused: vec![0.0; dependencies],
            connections: vec![Steps::default(); dependencies],
        }
    }

    /// A callee's first pods have samples of the calls that its callers make at the start. So they are made in this
    /// order, each with the rate that this gives for the workloads made so far.
    pub fn initial_rate(&self, index: usize, made: &[Option<Workload<'_>>]) -> Option<f64> {
        let links = Some(&self.services[index].links_in).filter(|links| !links.is_empty())?;
        let calls = links.iter().map(|link| self.links[*link].call);
        Some(calls.filter_map(|call| Some(made[call.from].as_ref()?.served_now() * call.per_request)).sum())
    }

    #[inline]
    pub fn next_time(&self, index: usize) -> Time {
        self.services[index].next_time
    }

    /// The end of the pass sets it again.
    pub fn clear_timer(&mut self, index: usize) {
        self.services[index].next_time = Time::NEVER;
    }

    /// Returns whether the calls to the workload have changed.
    fn pass_on(&mut self, now: Time, index: usize, workload: &mut Workload<'_>) -> bool {
        let Self { services, links, .. } = self;
        let service = &mut services[index];
        let mut has_other_calls = std::mem::take(&mut service.has_other_calls);
        service.links_in.iter().for_each(|link| has_other_calls |= links[*link].begin_slot(now));
        if has_other_calls {
            let rates = service.links_in.iter().map(|link| match Some(*link) == service.users {
                // The users' first attempts are the workload's own load.
                true => Parabola::default().raised(links[*link].retrying()),
                false => links[*link].attempts(),
            });
            workload.set_calls(
                rates.fold(Parabola { at: now, ..Parabola::default() }, |sum, rate| sum.plus(&rate)),
            );
        }
        if workload.serves_otherwise() || has_other_calls || service.forecast.until <= now {
            self.renew_forecast(now, index, workload);
        }
        has_other_calls
    }

    fn renew_forecast(&mut self, now: Time, index: usize, workload: &mut Workload<'_>) {
        let Self { services, links, .. } = self;
        let callers =
            services[index].links_in.iter().map(|link| links[*link].call.from).filter(|from| *from != index);
        let limit = callers
            .map(|from| services[from].forecast.until)
            .fold(workload.setup.scenario.duration, Time::min);
        let service = &mut services[index];
        let mut forecast = workload.forecast(limit, service.timeout);
        service.settle(now, workload.requests);
        if !service.links_out.is_empty() {
            service.make_up(&mut forecast);
        }
        let before = std::mem::replace(&mut service.forecast, forecast);
        service.has_other_failures |= before.dropping != forecast.dropping;
        for &link in service.links_in.iter().filter(|_| service.timeout.is_some()) {
            let mean = forecast.load.integral(now, forecast.until) / (forecast.until - now).as_seconds();
            let late = links[link].call.timeout.map_or(0.0, |timeout| workload.late_share(timeout, mean));
            if late != links[link].late {
                links[link].count(now);
                (links[link].late, service.has_other_failures) = (late, true);
            }
        }
        if let Some(users) = service.users {
            links[users].count(now);
            links[users].rate = forecast.own_load.scaled(1.0 - forecast.dropping);
        }
        if forecast.served.is_same_as(&before.served) {
            return service.forecast.served = before.served;
        }
        for place in 0..services[index].links_out.len() {
            let link = &mut links[services[index].links_out[place]];
            link.count(now);
            link.rate = forecast.served.scaled(link.call.per_request);
            if let Callee::Workload(to) = link.call.to {
                services[to].has_other_calls = true;
            }
        }
    }

    fn count_connections(&mut self, now: Time, workloads: &[Workload<'_>]) {
        for (place, dependency) in self.system.dependencies.iter().enumerate() {
            let callers = || {
                self.system
                    .calls
                    .iter()
                    .filter(|call| call.to == Callee::Dependency(place))
                    .map(|call| call.from)
            };
            let wanted = callers()
                .map(|from| workloads[from].pods.totals.running)
                .sum::<i32>()
                .saturating_mul(dependency.connections_per_pod);
            self.connections[place].set(now, wanted);
            let refused = dependency.refused_share(wanted);
            if std::mem::replace(&mut self.refused[place], refused) != refused {
                callers().for_each(|from| self.services[from].has_other_failures = true);
            }
        }
    }

    /// Works out what fails of a workload's requests, given what fails at its callees.
    fn pass_back(&mut self, now: Time, index: usize) {
        let Self { services, links, refused, .. } = self;
        let mut success = 1.0;
        for link in &services[index].links_out {
            let link = &mut links[*link];
            link.count(now);
            link.failing = match link.call.to {
                Callee::Workload(to) => link.late + (1.0 - link.late) * services[to].failing(),
                Callee::Dependency(to) => refused[to],
            };
            link.record.failing.set(now, link.failing as f32);
            success *= link.success();
        }
        let service = &mut services[index];
        service.count(now);
        (service.failing_in_calls, service.failing_for_users) = (1.0 - success, 1.0 - success);
        if let Some(users) = service.users.map(|link| &mut links[link]) {
            users.count(now);
            users.failing = service.failing_in_calls;
            service.failing_for_users = users.lost();
        }
        service.record.failing.set(now, service.failing() as f32);
        for place in 0..services[index].links_in.len() {
            let from = links[services[index].links_in[place]].call.from;
            services[from].has_other_failures |= from != index;
        }
    }

    pub fn finish(mut self, now: Time, workloads: &[Workload<'_>]) -> SystemTrace {
        self.links.iter_mut().for_each(|link| link.count(now));
        self.services
            .iter_mut()
            .zip(workloads)
            .for_each(|(service, workload)| service.settle(now, workload.requests));
        SystemTrace {
            services: self.services.into_iter().map(|service| service.record).collect(),
            calls: self.links.into_iter().take(self.system.calls.len()).map(|link| link.record).collect(),
            connections: self.connections,
            ..SystemTrace::default()
        }
    }
}

impl World<'_> {
    /// Ends a pass: the workloads that it has changed tell their callees and their callers.
    #[inline(never)]
    pub(super) fn update_calls(&mut self) -> Outcome {
        let (now, Some(mut calls)) = (self.clock.now, self.calls.take()) else { return Ok(()) };
        let mut have_pods_changed = false;
        for place in 0..calls.order.len() {
            let index = calls.order[place];
            if self.entries[index].is_awake || calls.services[index].has_other_calls {
                self.wake(index)?;
                have_pods_changed |= self.workloads[index].serves_otherwise();
                if calls.pass_on(now, index, &mut self.workloads[index]) {
                    self.check_memory(index);
                }
            }
        }
        if have_pods_changed {
            calls.count_connections(now, &self.workloads);
        }
        let mut has_any_other_failures = false;
        for place in (0..calls.order.len()).rev() {
            let index = calls.order[place];
            if std::mem::take(&mut calls.services[index].has_other_failures) {
                calls.pass_back(now, index);
                has_any_other_failures = true;
            }
        }
        for &index in
            calls.order.iter().filter(|index| has_any_other_failures || self.entries[**index].is_awake)
        {
            let service = &mut calls.services[index];
            let slots = service.links_in.iter().map(|link| calls.links[*link].next_slot(now));
            service.next_time = slots.fold(service.forecast.until, Time::min);
            self.clock.set(index, Timer::Calls, service.next_time);
        }
        self.calls = Some(calls);
        Ok(())
    }
}
