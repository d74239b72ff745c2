//! How the service starts, stops and uses resources.

use std::collections::BTreeMap;

use crate::Time;
use crate::demand::Bursts;

#[derive(Clone, Debug, PartialEq)]
pub struct App {
    pub pull_time: Time,
    /// Start-up work may take longer: see [`Setup::boot_time`](crate::scenario::Setup::boot_time).
    pub boot_time: Time,
    pub warm_up: WarmUp,
    pub shutdown_time: Time,
    pub max_requests_per_pod: Option<f64>,
    /// One for each of the pod's containers, in their order.
    pub containers: Vec<ContainerProfile>,
    /// Pods metrics by name. One that is not listed has the default.
    pub pod_metrics: BTreeMap<String, PodMetric>,
    /// With sticky connections, the time in which a newly ready pod gains half of what it lacks of
    /// its share. Zero spreads load at once.
    pub rebalance_half_life: Time,
    /// Readiness probes fail while a pod is offered more than this multiple of its capacity.
    pub unready_above: Option<f64>,
    /// How long an idle pod takes to answer.
    pub response_time: Option<Time>,
    pub bursts: Option<Bursts>,
    /// The kernel's `cpu.max.burst`, as a multiple of one period's quota.
    pub cpu_burst: f64,
    /// Whether a container is killed at its memory limit, as opposed to staying there.
    pub oom_kill: bool,
}

impl App {
    /// In seconds. Without a figure, the CPU time of a request.
    pub fn unloaded_response_time(&self) -> f64 {
        let cpu_time = || self.containers.iter().map(|container| container.cpu_per_request).sum();
        self.response_time.map_or_else(cpu_time, Time::as_seconds)
    }
}

impl Default for App {
    fn default() -> Self {
        Self {
            pull_time: Time::seconds(5),
            boot_time: Time::seconds(20),
            warm_up: WarmUp::default(),
            shutdown_time: Time::ZERO,
            max_requests_per_pod: None,
            containers: Vec::new(),
            pod_metrics: BTreeMap::new(),
            rebalance_half_life: Time::ZERO,
            unready_above: None,
            response_time: None,
            bursts: None,
            cpu_burst: 0.0,
            oom_kill: false,
        }
    }
}

/// After a pod is Ready, its requests cost more until caches fill and code is compiled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarmUp {
    pub duration: Time,
    /// How many times the usual CPU a request costs at first.
    pub cpu_factor: f64,
}

impl WarmUp {
    /// The factor falls to 1 in this many equal steps.
    const STEPS: i64 = 4;

    /// The factor of a pod that has been Ready for `age`, and the age at which that next changes.
    #[inline]
    pub fn at(self, age: Time) -> (f64, Option<Time>) {
        if age >= self.duration || self.duration == Time::ZERO {
            return (1.0, None);
        }
        let step = age.0.max(0) * Self::STEPS / self.duration.0;
        let left = (Self::STEPS - step) as f64 / Self::STEPS as f64;
        let next = (self.duration.0 * (step + 1) + Self::STEPS - 1) / Self::STEPS;
        (1.0 + (self.cpu_factor - 1.0) * left, Some(Time(next)))
    }
}

impl Default for WarmUp {
    fn default() -> Self {
        Self { duration: Time::ZERO, cpu_factor: 2.0 }
    }
}

/// What one container uses, in cores and bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContainerProfile {
    pub cpu_idle: f64,
    /// Seconds of CPU for one request.
    pub cpu_per_request: f64,
    pub startup_cpu: f64,
    pub startup_duration: Time,
    /// CPU time. Where there is any, it sets the duration, and `startup_cpu` is the most that it can use at once.
    pub startup_work: Time,
    pub memory_idle: f64,
    /// For each request a second that the pod is offered.
    pub memory_per_request: f64,
    /// For each hour since the container started.
    pub memory_growth: f64,
}

impl ContainerProfile {
    /// The cores that start-up work uses, where the scenario does not say.
    pub const USUAL_STARTUP_CPU: f64 = 1.0;
    /// The kernel grants no less.
    const LEAST_CPU: f64 = 0.001;

    /// With its start-up work as the spike that it makes under this CPU limit.
    pub fn under_limit(self, limit: Option<f64>) -> Self {
        if self.startup_work == Time::ZERO {
            return self;
        }
        let wanted = if self.startup_cpu > 0.0 { self.startup_cpu } else { Self::USUAL_STARTUP_CPU };
        let spare = limit.filter(|limit| *limit > 0.0).map_or(f64::INFINITY, |limit| limit - self.cpu_idle);
        let startup_cpu = wanted.min(spare).max(Self::LEAST_CPU);
        let seconds = (self.startup_work.as_seconds() / startup_cpu - 1e-9).ceil();
        Self { startup_cpu, startup_duration: Time::from_seconds(seconds), ..self }
    }

    /// The first container is taken to do the work, and the others to cost nothing.
    pub fn default_for(index: usize) -> Self {
        let idle = Self { startup_duration: Time::seconds(30), ..Self::default() };
        match index {
            0 => Self { cpu_per_request: 0.001, memory_idle: 128.0 * 1024.0 * 1024.0, ..idle },
            _ => idle,
        }
    }
}

/// A Pods metric: `idle` plus `per_request` times the pod's request rate over `window`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PodMetric {
    pub idle: f64,
    pub per_request: f64,
    pub window: Time,
}

impl Default for PodMetric {
    fn default() -> Self {
        Self { idle: 0.0, per_request: 1.0, window: Time::minutes(1) }
    }
}
