//! What stands between the load and the pods: nothing, a queue, clients that try again, or users who wait.

mod queue;
mod retries;
mod users;

use hpalab_model::Time;
use hpalab_model::demand::Clients;
use hpalab_model::scenario::Scenario;
use queue::Backlog;
pub(crate) use retries::Retries;

use crate::record::ExperiencePoint;
use crate::workload::load::Load;
use crate::workload::pods::Pods;
use users::Users;

// A tag of its own is quicker to read than a niche, and every stretch reads it several times.
#[repr(u8)]
pub(crate) enum Intake {
    Direct,
    Queue(Backlog),
    Retries(Retries),
    Users(Users),
}

/// Requests a second at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flow {
    /// What the pods are offered.
    pub attempts: f64,
    pub served: f64,
    /// Lost for good.
    pub dropped: f64,
    pub capacity: f64,
}

/// Requests over a stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub served: f64,
    pub dropped: f64,
}

impl Intake {
    pub fn new(scenario: &Scenario) -> Self {
        match (&scenario.queue, scenario.clients) {
            (Some(queue), _) => Self::Queue(Backlog::new(queue)),
            (None, Some(clients)) if clients.retries > 0 => Self::Retries(Retries::new(clients)),
            (None, Some(Clients { think_time: Some(think_time), timeout, .. })) => {
                Self::Users(Users::new(scenario, think_time, timeout))
            }
            (None, _) => Self::Direct,
        }
    }

    /// Settles how the stretch from `now` goes. Returns whether the pods' load jumps.
    #[inline]
    pub fn plan(&mut self, now: Time, load: &Load, pods: &Pods<'_>) -> bool {
        match self {
            Self::Direct => false,
            Self::Users(users) => users.plan(pods.totals.capacity),
            Self::Queue(backlog) => backlog.plan(now, load, pods),
            Self::Retries(retries) => retries.plan(now),
        }
    }

    /// When the plan stops holding, if that is before `until`.
    #[inline(always)]
    pub fn next_change(&self, now: Time, until: Time, load: &Load, pods: &Pods<'_>) -> Time {
        let ends = || (load.along_segment(now), load.along_segment(until));
        match self {
            Self::Direct | Self::Users(_) => until,
            Self::Queue(backlog) => until.min(backlog.next_change(now, until, ends())),
            Self::Retries(retries) => until.min(retries.next_change(now, ends(), pods)),
        }
    }

    /// The new requests a second under `load`.
    #[inline]
    pub fn arrivals(&self, load: f64) -> f64 {
        if let Self::Users(users) = self { users.rate(load) } else { load }
    }

    /// What the pods are offered under `load`.
    #[inline]
    pub fn attempts(&self, load: f64) -> f64 {
        match self {
            Self::Direct => load,
            Self::Users(users) => users.rate(load),
            Self::Queue(backlog) => backlog.taken(load),
            Self::Retries(retries) => load + retries.rate(),
        }
    }

    #[inline]
    pub fn flow(&self, load: f64, pods: &Pods<'_>) -> Flow {
        match self {
            Self::Direct | Self::Users(_) => {
                let load = self.arrivals(load);
                let served = pods.served(load);
                Flow { attempts: load, served, dropped: load - served, capacity: pods.totals.capacity }
            }
            Self::Queue(backlog) => backlog.flow(load),
            Self::Retries(retries) => retries.flow(load, pods),
        }
    }

    /// Works for `seconds` while the load goes linearly from one value to another.
    #[inline]
    pub fn serve(&mut self, from: f64, to: f64, seconds: f64, pods: &mut Pods<'_>) -> Outcome {
        let refused = pods.serve(self.attempts(from), self.attempts(to), seconds);
        let arrived = (self.arrivals(from) + self.arrivals(to)) / 2.0 * seconds;
        match self {
            Self::Direct | Self::Users(_) => Outcome { served: arrived - refused, dropped: refused },
            Self::Queue(backlog) => backlog.serve(arrived, seconds),
            Self::Retries(retries) => retries.serve(arrived, refused, seconds),
        }
    }

    pub fn experience(&self, flow: Flow, pods: &Pods<'_>) -> ExperiencePoint {
        let queued = if let Self::Queue(backlog) = self { Some(backlog.age()) } else { None };
        let (latencies, throttled) =
            pods.estimate_latency(flow.attempts, queued, pods.setup.scenario.timeout());
        ExperiencePoint {
            attempts: flow.attempts,
            dropped: flow.dropped,
            backlog: self.backlog(),
            latencies,
            throttled,
        }
    }

    /// The queue's length, where there is a queue.
    #[inline]
    pub fn backlog(&self) -> Option<f64> {
        if let Self::Queue(backlog) = self { Some(backlog.length) } else { None }
    }

    /// Requests that are neither served nor lost yet.
    pub fn waiting(&self) -> f64 {
        if let Self::Retries(retries) = self { retries.waiting() } else { self.backlog().unwrap_or(0.0) }
    }
}
