//! What a workload's pods share, and the size that each has for itself.

use std::collections::BTreeMap;
use std::rc::Rc;

use hpalab_model::app::{ContainerProfile, WarmUp};
use hpalab_model::pod::{Amounts, PodSpec, Probe, Size};
use hpalab_model::scenario::Setup;
use hpalab_model::{Quantity, Time};

use super::lifecycle::PROMPT_RESTART;
use super::meter::ScrapeSchedule;
use crate::workload::initial_pod;
use crate::workload::metric_source::MetricSource;

/// A pod's requests and limits, in each form that is read often.
#[derive(Debug)]
pub(crate) struct PodSize {
    pub spec: Rc<PodSpec>,
    /// What the scheduler sets aside, and what the pod is charged for.
    pub requests: Size,
    /// For each container. Infinite where there is none.
    pub(super) limits: Vec<Size>,
    /// For each of the HPA's metrics, the request that a utilization is a share of.
    pub(super) metric_requests: Vec<f64>,
}

impl PodSize {
    pub fn new(spec: PodSpec, sources: &[MetricSource]) -> Self {
        let limit = |limit: Option<Quantity>| {
            limit.map(Quantity::as_f64).filter(|limit| *limit > 0.0).unwrap_or(f64::INFINITY)
        };
        let limits = |limits: Amounts| Size { cpu: limit(limits.cpu), memory: limit(limits.memory) };
        Self {
            requests: spec.requests(),
            limits: spec.containers.iter().map(|container| limits(container.resources.limits)).collect(),
            metric_requests: sources.iter().map(|source| source.request_of(&spec)).collect(),
            spec: Rc::new(spec),
        }
    }
}

/// What all pods share, worked out once.
pub(crate) struct PodTemplate<'a> {
    /// Of the pods that are created from now on.
    pub size: Rc<PodSize>,
    pub schedule: ScrapeSchedule,
    pub(super) profiles: Vec<ContainerProfile>,
    pub(super) warm_up: WarmUp,
    pub(super) max_requests: f64,
    pub(super) min_ready: Time,
    pub(super) ready_after: Time,
    pub(super) shutdown: Time,
    /// From a container's start until it has exited, where a probe gives up before the boot ends.
    pub(super) restart_after: Option<Time>,
    pub(super) rebalance_half_life: Time,
    pub(super) unready_above: Option<f64>,
    /// The probe that fails under overload, where the scenario asks for that.
    pub(super) overload_probe: Option<Probe>,
    pub(super) ignored_while_younger: Time,
    pub(super) hidden_while_younger: Time,
    pub(super) cpu_factors: &'a BTreeMap<u32, f64>,
    pub memory_grows: bool,
    pub oom_kill: bool,
}

impl<'a> PodTemplate<'a> {
    pub fn new(setup: &'a Setup, sources: &[MetricSource]) -> Self {
        let (spec, app) = (&setup.deployment.pod, &setup.scenario.app);
        let rate_window = |metric_source: &MetricSource| {
            if let MetricSource::Pods { scrapes, .. } = metric_source { *scrapes } else { 0 }
        };
        let (shutdown, kill) = (app.shutdown_time.min(spec.termination_grace), setup.probe_kill());
        // With no probe for readiness, a pod that never boots is Ready all the same.
        let ready_after =
            Some(setup.probes_pass_after()).filter(|after| kill.is_none_or(|kill| *after <= kill.after));
        Self {
            size: Rc::new(PodSize::new(initial_pod(setup).into_owned(), sources)),
            schedule: ScrapeSchedule::new(
                setup.scenario.cluster.metrics,
                sources.iter().map(rate_window).max().unwrap_or(0),
            ),
            profiles: setup.profiles().collect(),
            warm_up: app.warm_up,
            max_requests: app.max_requests_per_pod.unwrap_or(f64::INFINITY),
            min_ready: setup.deployment.min_ready,
            ready_after: ready_after.unwrap_or(Time::NEVER),
            shutdown,
            restart_after: kill.map(|kill| (kill.after + shutdown).max(PROMPT_RESTART)),
            rebalance_half_life: app.rebalance_half_life,
            unready_above: app.unready_above,
            overload_probe: app
                .unready_above
                .and(spec.containers.iter().find_map(|container| container.readiness_probe)),
            ignored_while_younger: setup.scenario.what_if.ignore_first,
            hidden_while_younger: setup.scalers.vendor.scale_up_delay,
            cpu_factors: &setup.scenario.revision_cpu_factors,
            memory_grows: app.containers.iter().any(|profile| profile.memory_growth > 0.0),
            oom_kill: app.oom_kill,
        }
    }
}
