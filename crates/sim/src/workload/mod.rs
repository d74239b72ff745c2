//! One workload: its load, its autoscalers, its Deployment and its pods.

pub(crate) mod api_view;
mod continuous;
pub(crate) mod control;
pub(crate) mod events;
pub(crate) mod forecast;
pub(crate) mod hpa;
pub(crate) mod intake;
pub(crate) mod load;
pub(crate) mod metric_source;
mod other_hpas;
pub(crate) mod pods;
mod rollout;
mod scalers;
mod vpa;

use events::EventQueue;
use hpa::Autoscaler;
use hpalab_controllers::{admission, deployment};
use hpalab_model::Time;
use hpalab_model::scenario::Setup;
use intake::Intake;
use load::Load;
use metric_source::MetricSource;
use other_hpas::OtherHpas;
use pods::Pods;
use rollout::Rollout;
use scalers::Scalers;
use vpa::VerticalAutoscaler;

use crate::limits::{GoOn, MAX_STEPS_OF_SYSTEM, STEPS_PER_CHECK};

use crate::record::{NodeRecorder, Recorder, Requests};
use crate::trace::{Counts, Trace};
use crate::{MAX_STEPS, TooHeavy};

pub(crate) use vpa::initial_pod;

pub(crate) struct Workload<'a> {
    pub setup: &'a Setup,
    /// How far it has been advanced. It lags the world's clock while nothing happens to it.
    now: Time,
    load: Load,
    /// So far. Those that wait are counted only at the end.
    pub requests: Requests,
    /// Requests a second just before `now`, and from `now` on.
    load_before: f64,
    load_now: f64,
    intake: Intake,
    /// One for each of the HPA's metrics.
    pub sources: Vec<MetricSource>,
    pub events: EventQueue<'a>,
    pub autoscaler: Option<Autoscaler<'a>>,
    pub scalers: Option<Scalers<'a>>,
    other_hpas: Option<OtherHpas<'a>>,
    pub deployment: deployment::Controller,
    pub vpa: Option<VerticalAutoscaler<'a>>,
    pub rollout: Rollout,
    pub pods: Pods<'a>,
    /// When to look for containers over their memory limit, in a scenario that kills them for that.
    pub next_memory_check: Time,
    pub recorder: Recorder,
    estimates_experience: bool,
    /// Whether this instant changed how the load is served.
    levels_jump: bool,
    /// Whether anything but the load changes between instants.
    has_changing_values: bool,
    /// Where the next stretch ends, if that has been worked out already.
    stretch_end: Option<Time>,
    /// The count of steps after which the limit is next checked.
    next_step_check: u64,
    steps_per_check: u64,
    most_steps: u64,
}

impl<'a> Workload<'a> {
    /// Of the initial pods, `ready` have room on a node. `calls` is their rate at the start, if there are any to it.
    pub fn new(setup: &'a Setup, ready: i32, calls: Option<f64>) -> Self {
        let (scenario, replicas) = (&setup.scenario, setup.initial_replicas());
        let mut intake = Intake::new(scenario);
        let mut load = Load::new(scenario, matches!(intake, Intake::Direct), calls);
        let mut recorder = Recorder::new(setup, load.own.knots().len());
        recorder.replicas(Time::ZERO, replicas, false);
        recorder.counts(Counts {
            at: Time::ZERO,
            desired: replicas,
            ready,
            total: admission::initial_pods(setup),
        });

        let mut deployment = deployment::Controller::new(replicas, setup.deployment.strategy);
        deployment.paused = setup.deployment.paused;
        setup.deployment.stateful.into_iter().for_each(|spec| deployment.keep_ordinals(spec));
        if let Some(canary) = &setup.deployment.canary {
            deployment.follow_steps(canary.clone());
        }
        let sources = MetricSource::all(setup);
        let mut pods = Pods::new(setup, &sources, ready, &mut recorder);
        recorder.pod_requests(Time::ZERO, pods.requests());

        let load_now = load.seek(Time::ZERO);
        intake.plan(Time::ZERO, &load, &pods);
        pods.warm_up(intake.attempts(load_now), &mut recorder);

        let scalers = Scalers::new(setup);
        let has_series = sources.iter().any(|source| matches!(source, MetricSource::Series { .. }));
        let has_changing_values = has_series || scalers.is_some() || pods.template.memory_grows;
        let mut workload = Self {
            setup,
            now: Time::ZERO,
            events: EventQueue::new(&scenario.events).with_earlier_outages(&setup.pasted),
            autoscaler: Autoscaler::new(setup, &mut recorder),
            scalers,
            other_hpas: OtherHpas::new(setup),
            vpa: VerticalAutoscaler::new(setup),
            requests: Requests { offered: intake.waiting(), ..Requests::default() },
            load,
            load_before: load_now,
            load_now,
            intake,
            sources,
            deployment,
            rollout: Rollout::default(),
            pods,
            next_memory_check: Time::NEVER,
            recorder,
            estimates_experience: scenario.estimates_experience(),
            levels_jump: true,
            has_changing_values,
            stretch_end: None,
            next_step_check: STEPS_PER_CHECK,
            steps_per_check: STEPS_PER_CHECK,
            most_steps: MAX_STEPS,
        };
        workload.update_values();
        workload.admit_recommended();
        workload.record_sizes();
        workload
    }

    /// The requests a second that the pods are offered from now on.
    #[inline]
    pub fn pod_load(&self) -> f64 {
        self.intake.attempts(self.load_now)
    }

    /// The same, just before now.
    pub fn pod_load_before(&self) -> f64 {
        self.intake.attempts(self.load_before)
    }

    /// Gives it a share of a System's limit. The first workload asks whether to go on for them all.
    pub fn share_limits(&mut self, workloads: usize, is_first: bool) {
        self.most_steps = MAX_STEPS.min(MAX_STEPS_OF_SYSTEM / workloads as u64);
        if is_first {
            self.steps_per_check /= workloads as u64;
        }
        self.next_step_check = self.steps_per_check;
    }

    #[inline]
    pub fn check_steps(&mut self, go_on: &mut GoOn<'_>) -> Result<(), TooHeavy> {
        let steps = self.pods.steps;
        if steps <= self.next_step_check {
            return Ok(());
        }
        self.next_step_check = self.most_steps.min(steps + self.steps_per_check);
        let share = self.now.0 as f64 / self.setup.scenario.duration.0 as f64;
        let may_go_on = steps <= self.most_steps && go_on.as_mut().is_none_or(|go_on| go_on(share));
        if may_go_on { Ok(()) } else { Err(TooHeavy::Steps { at: self.now }) }
    }

    pub fn finish(mut self, nodes: Option<&NodeRecorder>) -> Trace {
        self.record_levels(self.load_before);
        self.recorder.finish(self.setup, Requests { waiting: self.intake.waiting(), ..self.requests }, nodes)
    }
}
