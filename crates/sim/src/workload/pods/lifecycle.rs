//! A pod's timeline: what the kubelet does with it, and what the scenario does to it.

use hpalab_controllers::hpa::{Phase, ReadyCondition};
use hpalab_model::Time;
use hpalab_model::event::{PodAction, Usage};
use hpalab_model::pod::Probe;

use super::PodTemplate;
use crate::lanes::{PodState, Trouble};

/// When the initial pods were made: before any period or spike that a scenario can state.
pub(crate) const LONG_AGO: Time = Time::hours(-1000);

/// The kubelet restarts a container at once, then after this, doubling up to the most.
const FIRST_BACK_OFF: Time = Time::seconds(10);
const MOST_BACK_OFF: Time = Time::minutes(5);
/// A container that ran this long starts its back-off afresh.
pub(super) const BACK_OFF_FORGOTTEN: Time = Time::minutes(10);
/// About how long "at once" takes the kubelet.
pub(super) const PROMPT_RESTART: Time = Time::seconds(1);

#[derive(Clone, Debug)]
pub(crate) struct Lifecycle {
    /// With nodes, it becomes the time of binding, which is the pod's `startTime`.
    pub created: Time,
    /// When its containers last started, or will next. Never, while it has no node.
    pub started: Time,
    pub restarts: u32,
    pub gone_at: Option<Time>,
    pub pinned: Option<PinnedUsage>,
    /// From a start of its containers to the first passing probe.
    ready_after: Time,
    unready_until: Time,
    hidden_until: Time,
    probes: ProbeRun,
    /// From being given a node until its containers start.
    pull_time: Time,
    /// The wait after its next kill.
    back_off: Time,
    /// Until its containers start again.
    killed_for: Option<Trouble>,
    /// The one container that is down meanwhile, where others run on.
    pub stopped: Option<usize>,
    /// Its node is silent, and Kubernetes notices at this time.
    pub unreachable: Option<Time>,

    // What the fields above came to at the last `refresh`.
    pub running: bool,
    pub ready: bool,
    pub ready_changed: Time,
    pub available: bool,
    pub hidden: bool,
    /// How many times the usual CPU a request costs it.
    pub warm_up_factor: f64,
    pub next_change: Time,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PinnedUsage {
    pub cpu: Option<Usage>,
    pub memory: Option<Usage>,
    until: Time,
}

/// Readiness probes under overload.
#[derive(Clone, Copy, Debug, Default)]
struct ProbeRun {
    failing: bool,
    /// Results in a row that disagree with `failing`.
    streak: i32,
}

impl Lifecycle {
    pub fn new(created: Time, started: Time, ready_after: Time) -> Self {
        Self {
            created,
            started,
            restarts: 0,
            gone_at: None,
            pinned: None,
            ready_after,
            unready_until: LONG_AGO,
            hidden_until: LONG_AGO,
            probes: ProbeRun::default(),
            pull_time: Time::ZERO,
            back_off: Time::ZERO,
            killed_for: None,
            stopped: None,
            unreachable: None,
            running: false,
            ready: false,
            ready_changed: created,
            available: false,
            hidden: false,
            warm_up_factor: 1.0,
            next_change: started,
        }
    }

    /// A pod that has long been ready, whatever its probes would make of a restart.
    pub fn established(ready_after: Time) -> Self {
        Self { running: true, ready: true, available: true, ..Self::new(LONG_AGO, LONG_AGO, ready_after) }
    }

    /// Holds a new pod back until [`Lifecycle::bind`].
    pub fn await_node(&mut self) {
        self.pull_time = self.started - self.created;
        (self.started, self.next_change) = (Time::NEVER, Time::NEVER);
    }

    pub fn is_bound(&self) -> bool {
        self.started != Time::NEVER
    }

    pub fn bind(&mut self, now: Time) {
        (self.created, self.started) = (now, now + self.pull_time);
        self.next_change = self.started;
    }

    pub fn lose_node(&mut self, now: Time, noticed: Time) {
        (self.unreachable, self.next_change) = (Some(noticed), now);
    }

    pub fn can_be_killed(&self) -> bool {
        self.running && self.gone_at.is_none() && self.unreachable.is_none()
    }

    /// Whether its containers are restarted before they have booted. The initial pods booted long ago.
    #[inline]
    pub fn never_boots(&self, template: &PodTemplate<'_>) -> bool {
        template.restart_after.is_some() && self.started != LONG_AGO
    }

    /// When its containers will have exited for a failed probe. The kubelet stops probing a terminating pod.
    #[inline]
    pub fn probe_kill_at(&self, template: &PodTemplate<'_>) -> Time {
        match template.restart_after {
            Some(after) if self.never_boots(template) && self.can_be_killed() => self.started + after,
            _ => Time::NEVER,
        }
    }

    /// Returns the back-off before it starts again.
    pub fn kill(&mut self, now: Time, cause: Trouble, stopped: Option<usize>) -> Time {
        let back_off = if now - self.started > BACK_OFF_FORGOTTEN { Time::ZERO } else { self.back_off };
        self.back_off = (back_off * 2).clamp(FIRST_BACK_OFF, MOST_BACK_OFF);
        self.apply(now, PodAction::Crash { duration: back_off.max(PROMPT_RESTART) });
        (self.killed_for, self.stopped) = (Some(cause), stopped);
        back_off
    }

    pub fn apply(&mut self, now: Time, action: PodAction) {
        match action {
            PodAction::Unready { duration } => self.unready_until = now + duration,
            PodAction::HideMetrics { duration } => self.hidden_until = now + duration,
            PodAction::SetUsage { cpu, memory, duration } => {
                self.pinned = Some(PinnedUsage { cpu, memory, until: now + duration })
            }
            PodAction::Crash { duration } => {
                (self.started, self.probes) = (now + duration, ProbeRun::default());
                self.restarts += 1;
            }
            PodAction::Delete => {}
        }
        self.next_change = now;
    }

    fn ready_at(&self) -> Time {
        if self.started == LONG_AGO { LONG_AGO } else { self.started + self.ready_after }
    }

    /// Applies the transitions that are due, and finds the next.
    pub fn refresh(&mut self, now: Time, template: &PodTemplate<'_>, overloaded: bool) {
        let ready_at = self.ready_at();
        let (warm_up_factor, warmer_at) = template.warm_up.at(now - ready_at);
        self.warm_up_factor = warm_up_factor;
        let next_probe = match template.overload_probe {
            Some(probe) if now >= ready_at && self.gone_at.is_none() => self.probe(now, &probe, overloaded),
            _ => Time::NEVER,
        };
        self.running = now >= self.started;
        self.killed_for = self.killed_for.filter(|_| !self.running);
        self.stopped = self.stopped.filter(|_| !self.running);
        self.hidden = now < self.hidden_until || self.unreachable.is_some();
        self.pinned = self.pinned.filter(|pinned| now < pinned.until);

        // A terminating pod keeps its Ready condition, though the Service no longer sends it traffic.
        let ready = match self.unreachable {
            Some(noticed) => self.ready && now < noticed,
            None => now >= ready_at.max(self.unready_until) && !self.probes.failing,
        };
        if ready != self.ready && self.gone_at.is_none() {
            (self.ready, self.ready_changed) = (ready, now);
        }
        let available_at = if self.ready { self.ready_changed + template.min_ready } else { Time::NEVER };
        self.available = now >= available_at;

        let pinned_until = self.pinned.map_or(Time::NEVER, |pinned| pinned.until);
        let gone_at = self.gone_at.unwrap_or(Time::NEVER);
        let spike_ends = template
            .profiles
            .iter()
            .filter(|profile| profile.startup_cpu > 0.0)
            .map(|profile| self.started + profile.startup_duration);
        let times = [
            self.started,
            ready_at,
            available_at,
            warmer_at.map_or(Time::NEVER, |age| ready_at + age),
            self.unready_until,
            self.hidden_until,
            pinned_until,
            gone_at,
            next_probe,
            self.probe_kill_at(template),
            self.unreachable.unwrap_or(Time::NEVER),
        ];
        self.next_change =
            times.into_iter().chain(spike_ends).filter(|time| *time > now).fold(Time::NEVER, Time::min);
    }

    /// Runs the readiness probe if it ticks now, and returns its next tick.
    fn probe(&mut self, now: Time, probe: &Probe, overloaded: bool) -> Time {
        let age = now - self.started;
        if age.0 % probe.period.0 == 0 && self.ready_changed != now {
            let run = &mut self.probes;
            run.streak = if overloaded == run.failing { 0 } else { run.streak + 1 };
            if run.streak >= if run.failing { probe.success_threshold } else { probe.failure_threshold } {
                *run = ProbeRun { failing: overloaded, streak: 0 };
            }
        }
        self.started + (age + Time(1)).round_up_to(probe.period)
    }

    #[inline]
    pub fn takes_traffic(&self) -> bool {
        self.ready && self.gone_at.is_none()
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        if self.running || self.restarts > 0 { Phase::Running } else { Phase::Pending }
    }

    #[inline]
    pub fn ready_condition(&self) -> ReadyCondition {
        ReadyCondition { status: Some(self.ready), last_transition: self.ready_changed }
    }

    pub fn trouble(&self) -> Option<Trouble> {
        match self {
            Self { unreachable: Some(_), .. } => Some(Trouble::NodeLost),
            Self { killed_for: Some(cause), .. } => Some(*cause),
            _ => (!self.is_bound()).then_some(Trouble::Unschedulable),
        }
    }

    pub fn state(&self) -> PodState {
        match self {
            Self { gone_at: Some(_), .. } => PodState::Terminating,
            Self { running: false, restarts: 0, .. } => PodState::Pending,
            Self { running: false, .. } => PodState::Restarting,
            Self { ready: true, .. } => PodState::Ready,
            _ if self.ready_changed > self.started => PodState::Unready,
            _ => PodState::Starting,
        }
    }
}
