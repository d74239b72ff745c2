//! What happened in a run, with repeats folded as Kubernetes folds events.

use hpalab_controllers::admission;
use hpalab_controllers::hpa::wording::{Names, Wording};
use hpalab_messages::{Message, cluster_parts, context, report, system, vpa, why};
use hpalab_model::Time;
use hpalab_model::context::SharedPods;
use hpalab_model::event::{Action, Event, PodAction, Usage};
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;
use hpalab_sim::trace::{Entry, VpaAction};

use crate::canary::canary_step;
use crate::nodes::{node_event, pool_name};
use crate::scalers;

/// How many rows back a repeat is looked for. Failing metrics take turns, so one is not enough.
const FOLD_REACH: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub first: Time,
    pub last: Time,
    pub count: usize,
    pub origin: Origin,
    pub is_warning: bool,
    pub reason: &'static str,
    /// Kubernetes' own words are not translated.
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Hpa,
    Deployment,
    Scenario,
    /// The scheduler, a kubelet or the Cluster Autoscaler.
    Node,
    /// KEDA, CronHPA, a vendor's fix, the VPA or another HPA.
    Scaler,
}

/// The entries up to and including `until`, by their first time.
pub fn rows(setup: &Setup, trace: &Trace, until: Time) -> Vec<Row> {
    let mut rows: Vec<(Entry, Row)> = Vec::new();
    for &(at, entry) in trace.log.iter().take_while(|(at, _)| *at <= until) {
        let period = match entry {
            Entry::Scenario(_) | Entry::FailedCreate { .. } => Time::NEVER,
            _ => setup.scenario.cluster.flags.sync_period,
        };
        let mut recent = rows.iter_mut().rev().take(FOLD_REACH);
        match recent.find(|(earlier, row)| *earlier == entry && at - row.last <= period) {
            Some((_, row)) => (row.last, row.count) = (at, row.count + 1),
            None => rows.extend(row(at, entry, setup, trace).map(|row| (entry, row))),
        }
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

fn row(at: Time, entry: Entry, setup: &Setup, trace: &Trace) -> Option<Row> {
    let set = |revision| format!("{}-{revision}", setup.deployment.name);
    let (origin, is_warning, reason, text) = match entry {
        Entry::Scenario(place) => {
            let event = &setup.scenario.events[place];
            let (reason, message) = (event.action.type_name(), scenario_event(event, setup));
            return Some(Row {
                first: at,
                last: at,
                count: 1,
                origin: Origin::Scenario,
                is_warning: false,
                reason,
                message,
            });
        }
        Entry::Scaler(event) => {
            let ((reason, is_warning), message) =
                (scalers::reason(event), scalers::describe(at, event, setup)?);
            return Some(Row {
                first: at,
                last: at,
                count: 1,
                origin: Origin::Scaler,
                is_warning,
                reason,
                message,
            });
        }
        Entry::Hpa(event) => {
            let text = Wording { hpa: setup.hpa.as_ref()?, names: &RunNames { setup, trace } }.event(&event);
            (Origin::Hpa, text.is_warning, text.reason, text.message)
        }
        Entry::ReplicaSetScaled { revision, from, to } => {
            let text = format!(
                "Scaled {} replica set {} from {from} to {to}",
                if to > from { "up" } else { "down" },
                set(revision)
            );
            (Origin::Deployment, false, "ScalingReplicaSet", text)
        }
        Entry::FailedCreate { revision, existing } => {
            let text = admission::refusal(setup, existing)?.event(setup, &format!("{}-", set(revision)));
            (Origin::Deployment, true, "FailedCreate", text)
        }
        Entry::RolloutComplete { revision } => {
            let text = format!("ReplicaSet \"{}\" has successfully progressed.", set(revision));
            (Origin::Deployment, false, "NewReplicaSetAvailable", text)
        }
        Entry::RolloutStalled { revision } => {
            let text = format!("ReplicaSet \"{}\" has timed out progressing.", set(revision));
            (Origin::Deployment, true, "ProgressDeadlineExceeded", text)
        }
        _ => {
            let (origin, is_warning, reason, message) = translated_row(entry, setup, trace)?;
            return Some(Row { first: at, last: at, count: 1, origin, is_warning, reason, message });
        }
    };
    Some(Row { first: at, last: at, count: 1, origin, is_warning, reason, message: why::verbatim(text) })
}

/// A row about a canary, a container or a node: its origin, whether it warns, Kubernetes' reason, and what happened.
fn translated_row(
    entry: Entry,
    setup: &Setup,
    trace: &Trace,
) -> Option<(Origin, bool, &'static str, Message)> {
    Some(match entry {
        Entry::CanaryStep { step } => (Origin::Deployment, false, "RolloutStep", canary_step(setup, step)?),
        Entry::RolloutAborted { revision } => {
            (Origin::Deployment, true, "RolloutAborted", cluster_parts::rollout_aborted(revision))
        }
        Entry::OomKilled { container, pods, back_off } => {
            let name = &setup.deployment.pod.containers[container].name;
            match back_off {
                Time::ZERO => (Origin::Node, true, "OOMKilled", cluster_parts::oom_killed(name, pods)),
                _ => {
                    (Origin::Node, true, "CrashLoopBackOff", cluster_parts::crash_loop(name, pods, back_off))
                }
            }
        }
        Entry::ProbeKilled { pods, restarts, back_off } => {
            let kill = setup.probe_kill()?;
            let (name, probe) = (&setup.deployment.pod.containers[kill.container].name, kill.field);
            match back_off {
                Time::ZERO => {
                    (Origin::Node, true, "Killing", context::restarted(name, probe, pods, restarts))
                }
                _ => (
                    Origin::Node,
                    true,
                    "CrashLoopBackOff",
                    context::restarted_later(name, probe, pods, restarts, back_off),
                ),
            }
        }
        Entry::OtherHpaScaled { hpa, from, to } => {
            let name = &setup.context.other_hpas[hpa].name;
            (Origin::Scaler, true, "SuccessfulRescale", context::other_hpa_scaled(name, from, to))
        }
        Entry::Preempted { pods, by } => (
            Origin::Node,
            true,
            "Preempted",
            system::preempted(pods, &setup.system.as_ref()?.members[by].name),
        ),
        Entry::Vpa { pods, action } => match action {
            VpaAction::Evicted => (Origin::Scaler, false, "EvictedByVPA", vpa::evicted(pods)),
            VpaAction::Resized => (Origin::Scaler, false, "InPlaceResizedByVPA", vpa::resized(pods)),
            VpaAction::ResizeDeferred => (Origin::Node, true, "ResizeDeferred", vpa::deferred(pods)),
            VpaAction::EvictionRefused => (Origin::Scaler, true, "EvictionBlocked", vpa::refused(pods)),
        },
        Entry::Unschedulable { pods, nodes } => {
            (Origin::Node, true, "FailedScheduling", cluster_parts::unschedulable(pods, nodes))
        }
        Entry::PoolGrown { pool, by, to } => (
            Origin::Node,
            false,
            "TriggeredScaleUp",
            cluster_parts::pool_grown(pool_name(setup, pool), by, to),
        ),
        Entry::Node { node, event } => {
            let (is_warning, reason, message) = node_event(setup, trace, node, event)?;
            (Origin::Node, is_warning, reason, message)
        }
        _ => return None,
    })
}

struct RunNames<'a> {
    setup: &'a Setup,
    trace: &'a Trace,
}

impl Names for RunNames<'_> {
    fn shared_pods(&self) -> Option<SharedPods> {
        self.setup.shared_pods()
    }

    fn pod(&self, pod: u32) -> String {
        self.setup.pod_name(self.trace.pods[pod as usize])
    }

    fn container(&self, _: u32, container: usize) -> String {
        self.setup.deployment.pod.containers[container].name.clone()
    }
}

/// One of the scenario's events in a few words.
pub fn scenario_event(event: &Event, setup: &Setup) -> Message {
    match &event.action {
        Action::Rollout { never_ready: false } => report::event_rollout(),
        Action::Rollout { never_ready: true } => report::event_broken_rollout(),
        Action::Rollback => report::event_rollback(),
        Action::Scale { replicas } => report::event_scale(replicas),
        Action::Apply { replicas, every: None } => report::event_apply(replicas),
        Action::Apply { replicas, every: Some(every) } => report::event_apply_every(replicas, every),
        Action::EditHpa(_) => report::event_edit_hpa(),
        Action::LosePods { count } => report::event_lose(count),
        Action::LoseNodes { count, .. } => cluster_parts::event_lose_nodes(count),
        Action::DrainNodes { count, .. } => cluster_parts::event_drain_nodes(count),
        Action::Promote => cluster_parts::event_promote(),
        Action::Abort => cluster_parts::event_abort(),
        Action::MetricOutage { metric, duration } => {
            report::event_outage(metric.as_deref().unwrap_or("metrics-server"), duration)
        }
        Action::Pod { pod, action } => {
            let pod = pod.under(&setup.deployment.name);
            match action {
                PodAction::Unready { duration } => report::event_unready(pod, duration),
                PodAction::HideMetrics { duration } => report::event_hidden(pod, duration),
                PodAction::SetUsage { cpu, memory, duration } => {
                    let named = [("cpu", cpu), ("memory", memory)]
                        .map(|(name, usage)| usage.map(|usage: Usage| format!("{name} {usage}")));
                    report::event_usage(
                        pod,
                        named.into_iter().flatten().collect::<Vec<_>>().join(", "),
                        duration,
                    )
                }
                PodAction::Crash { .. } => report::event_crash(pod),
                PodAction::Delete => report::event_delete(pod),
            }
        }
    }
}
