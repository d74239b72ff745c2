//! The main loop: what happens at one instant, and in what order.

use hpalab_controllers::deployment;
use hpalab_model::Time;
use hpalab_model::event::{Action, Event};
use hpalab_model::scenario::Setup;

use crate::agenda::Agenda;
use crate::autoscaler::{Autoscaler, Moment};
use crate::fleet::Fleet;
use crate::gauge::Gauge;
use crate::polyline::Polyline;
use crate::trace::{Counts, Entry, Trace};
use crate::usage::Recorder;
use crate::view::View;
use crate::{MAX_PODS, MAX_PODS_CREATED, MAX_STEPS, TooHeavy};

pub(crate) struct World<'a> {
    setup: &'a Setup,
    now: Time,
    load: Polyline,
    gauges: Vec<Gauge>,
    agenda: Agenda<'a>,
    autoscaler: Option<Autoscaler<'a>>,
    deployment: deployment::Controller,
    rollout: Rollout,
    fleet: Fleet<'a>,
    trace: Trace,
    /// Whether this instant changed how the load is served, so that the levels jump.
    disturbed: bool,
    pub usage: Option<&'a mut Recorder>,
}

#[derive(Default)]
struct Rollout {
    previous_revision: Option<u32>,
    in_progress: bool,
    /// The new ReplicaSet's size and available pods, and the deadline for them to change.
    progress: Option<((i32, i32), Time)>,
}

impl<'a> World<'a> {
    pub fn new(setup: &'a Setup) -> Result<Self, TooHeavy> {
        let (scenario, replicas) = (&setup.scenario, setup.initial_replicas());
        if replicas > MAX_PODS {
            return Err(TooHeavy::Pods { at: Time::ZERO });
        }
        let mut trace = Trace::default();
        trace.record_replicas(Time::ZERO, replicas, false);
        trace.record_counts(Counts { at: Time::ZERO, desired: replicas, ready: replicas, total: replicas });
        let mut load = Polyline::new(&scenario.load, scenario.duration, "load", &[]);
        let gauges = Gauge::all(setup, load.knots());
        let mut deployment = deployment::Controller::new(replicas, setup.deployment.strategy);
        deployment.paused = setup.deployment.paused;
        Ok(Self {
            setup,
            now: Time::ZERO,
            agenda: Agenda::new(&scenario.events),
            autoscaler: Autoscaler::new(setup, &mut trace),
            deployment,
            rollout: Rollout::default(),
            fleet: Fleet::established(setup, &gauges, load.seek(Time::ZERO), &mut trace),
            load,
            gauges,
            trace,
            disturbed: true,
            usage: None,
        })
    }

    /// Runs to the end, or to just before the sync at `stop`.
    pub fn run(mut self, stop: Time) -> Result<(Trace, Option<Moment>), TooHeavy> {
        let end = self.setup.scenario.duration;
        let mut load_before = f64::NAN;
        while self.now < end {
            let (now, load) = (self.now, self.load.seek(self.now));
            self.gauges.iter_mut().for_each(|gauge| gauge.seek(now));
            if now == stop {
                let moment = self.moment();
                return Ok((self.trace, moment));
            }
            if now > Time::ZERO {
                self.record_levels(load_before);
            }
            self.instant(load)?;
            if std::mem::take(&mut self.disturbed) || load != load_before {
                self.record_levels(load);
            }
            load_before = self.advance(load, end);
        }
        self.gauges.iter_mut().for_each(|gauge| gauge.seek(end));
        self.record_levels(load_before);
        self.trace.finish(end);
        Ok((self.trace, None))
    }

    /// The order is part of the scenario format: sync, scrape, events, then pods' own transitions.
    fn instant(&mut self, load: f64) -> Result<(), TooHeavy> {
        let now = self.now;
        if let Some(autoscaler) = self.autoscaler.as_mut().filter(|autoscaler| autoscaler.next_sync == now) {
            self.fleet.log_looks(now, now, &mut self.trace);
            self.fleet.steps +=
                (self.fleet.groups.len() * self.gauges.len() * self.fleet.template.schedule.depth) as u64;
            let (fleet, gauges, agenda) = (&self.fleet, &self.gauges[..], &self.agenda);
            let view = View { now, replicas: self.deployment.replicas, fleet, gauges, agenda };
            let replicas = autoscaler.sync(&view, &mut self.trace);
            if replicas != self.deployment.replicas {
                self.deployment.replicas = replicas;
                self.settle()?;
            }
        }
        if self.fleet.next_sample() == now {
            self.disturbed |= self.fleet.sample(now, load, &mut self.trace);
            if let Some(recorder) = &mut self.usage {
                recorder.scrape(&self.fleet, load);
            }
        }
        while let Some((place, event)) = self.agenda.pop(now) {
            self.trace.log.push((now, Entry::Scenario(place)));
            if !self.apply(event) {
                self.trace.idle_events.push(event.index);
            }
            self.settle()?;
        }
        while self.fleet.tally.next_change <= now {
            self.fleet.refresh(now, load, &mut self.trace);
            self.settle()?;
        }
        if let Some((_, deadline)) = self.rollout.progress.as_mut().filter(|(_, deadline)| *deadline <= now) {
            self.trace.log.push((now, Entry::RolloutStalled { revision: self.deployment.revision }));
            *deadline = Time::NEVER;
        }
        self.check_steps()
    }

    /// Returns whether the event had anything to act on.
    fn apply(&mut self, event: &'a Event) -> bool {
        let (now, trace) = (self.now, &mut self.trace);
        match &event.action {
            Action::Rollout { never_ready } => {
                let revision = self.fleet.add_revision(*never_ready);
                self.roll_to(revision);
            }
            Action::Rollback => {
                return self.rollout.previous_revision.map(|revision| self.roll_to(revision)).is_some();
            }
            Action::Scale { replicas } | Action::Apply { replicas, .. } => {
                self.deployment.replicas = *replicas;
                trace.record_replicas(now, *replicas, false);
            }
            Action::EditHpa(spec) => {
                return self.autoscaler.as_mut().map(|it| it.edit(now, spec, trace)).is_some();
            }
            Action::LosePods { count } => return self.fleet.lose(now, *count, trace),
            Action::MetricOutage { .. } => {}
            Action::Pod { pod, action } => return self.fleet.act_on(now, *pod, *action, trace),
        }
        true
    }

    fn roll_to(&mut self, revision: u32) {
        let previous = std::mem::replace(&mut self.deployment.revision, revision);
        self.rollout = Rollout { previous_revision: Some(previous), in_progress: true, progress: None };
    }

    /// Lets the Deployment and ReplicaSet controllers finish with the last change.
    fn settle(&mut self) -> Result<(), TooHeavy> {
        let Self { now, deployment, fleet, trace, .. } = self;
        let now = *now;
        if deployment.replicas > MAX_PODS {
            return Err(TooHeavy::Pods { at: now });
        }
        deployment.settle(|set| fleet.reconcile(now, set, trace));
        fleet.steps += deployment.sets().len() as u64;
        fleet.recount();
        fleet.log_looks(now, now + Time(1), trace);
        let (ready, total) = (fleet.tally.ready, fleet.tally.total);
        trace.record_counts(Counts { at: now, desired: deployment.replicas, ready, total });
        if total > MAX_PODS || trace.pods.len() > MAX_PODS_CREATED {
            return Err(TooHeavy::Pods { at: now });
        }
        self.disturbed = true;
        self.follow_rollout();
        self.check_steps()
    }

    fn follow_rollout(&mut self) {
        let Self { deployment, rollout, .. } = self;
        if !rollout.in_progress || deployment.paused {
            return;
        }
        if deployment.is_complete() {
            (rollout.in_progress, rollout.progress) = (false, None);
            return self.trace.log.push((self.now, Entry::RolloutComplete { revision: deployment.revision }));
        }
        let new_set = deployment.sets().iter().find(|set| set.revision == deployment.revision);
        let progress = new_set.map_or((0, 0), |set| (set.replicas, set.status.available));
        if rollout.progress.is_none_or(|(before, _)| before != progress) {
            rollout.progress = Some((progress, self.now + self.setup.deployment.progress_deadline));
        }
    }

    fn check_steps(&self) -> Result<(), TooHeavy> {
        if self.fleet.steps > MAX_STEPS { Err(TooHeavy::Steps { at: self.now }) } else { Ok(()) }
    }

    /// Serves the load up to the next instant at which anything happens, and returns the load there.
    fn advance(&mut self, load: f64, end: Time) -> f64 {
        let next_sync = self.autoscaler.as_ref().map_or(Time::NEVER, |autoscaler| autoscaler.next_sync);
        let deadline = self.rollout.progress.map_or(Time::NEVER, |(_, deadline)| deadline);
        let next = (next_sync.min(self.fleet.next_sample()).min(self.agenda.next_time()))
            .min(self.fleet.tally.next_change.min(self.load.next_knot()))
            .min(deadline.min(end));
        let (load_after, seconds) = (self.load.along_segment(next), (next - self.now).as_seconds());
        self.trace.offered_requests += (load + load_after) / 2.0 * seconds;
        self.trace.dropped_requests += self.fleet.serve(load, load_after, seconds);
        self.now = next;
        load_after
    }

    fn record_levels(&mut self, load: f64) {
        let levels = &mut self.trace.levels;
        levels.at.push(self.now);
        levels.offered.push(load as f32);
        levels.served.push(self.fleet.served(load) as f32);
        levels.capacity.push(self.fleet.tally.capacity as f32);
        for (columns, gauge) in self.trace.metrics.iter_mut().zip(&self.gauges) {
            columns.actual.push(self.fleet.actual(gauge, load) as f32);
        }
    }

    fn moment(&self) -> Option<Moment> {
        let Self { now, fleet, gauges, agenda, .. } = self;
        let autoscaler = self.autoscaler.as_ref()?;
        let view = View { now: *now, replicas: self.deployment.replicas, fleet, gauges, agenda };
        let name_of = |id: u32| self.trace.pods[id as usize].under(&self.setup.deployment.name);
        Some(autoscaler.moment(view.snapshot(&autoscaler.spec.metrics, name_of)))
    }
}
