//! The facts about nodes and memory that can stand for a whole run.

use hpalab_messages::scalers::why::then;
use hpalab_messages::{Message, cluster_parts as words, system};
use hpalab_model::Time;
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;
use hpalab_sim::trace::{Entry, NodeEvent};

use super::serving::backlog;
use crate::nodes::{node_name, pending_intervals};
use crate::search::first_logged;

pub(super) fn killed(_: &Setup, trace: &Trace) -> Option<Message> {
    match first_logged(trace, |entry| matches!(entry, Entry::OomKilled { .. })) {
        Some(at) => Some(words::verdict_oom(trace.oom_kills(), at.clock())),
        None => {
            trace.evictions().next().map(|at| words::verdict_evicted(trace.evictions().count(), at.clock()))
        }
    }
}

pub(super) fn blocked_drain(setup: &Setup, trace: &Trace) -> Option<Message> {
    let of_node = |wanted: NodeEvent| {
        trace.log.iter().filter_map(move |(at, entry)| match entry {
            Entry::Node { node, event } if *event == wanted => Some((*at, *node)),
            _ => None,
        })
    };
    let (at, node) =
        of_node(NodeEvent::Cordoned).find(|(_, node)| trace.nodes[*node as usize].until == Time::NEVER)?;
    let is_refused = of_node(NodeEvent::EvictionRefused).any(|(_, refused)| refused == node);
    is_refused.then(|| words::verdict_drain_blocked(node_name(setup, trace, node), at.clock()))
}

pub(super) fn pending(setup: &Setup, trace: &Trace) -> Option<Message> {
    let intervals = pending_intervals(setup, trace).into_iter().rev();
    let (from, until) = intervals.max_by_key(|(from, until)| *until - *from)?;
    let during = trace.node_counts.iter().filter(|counts| (from..until).contains(&counts.at));
    let most = during.map(|counts| counts.pending_pods).max()?;
    let wait = Time::from_seconds((until - from).as_seconds().round());
    let finding = words::verdict_pending(most, wait, from.clock());
    let finding = preempted(setup, trace, from).into_iter().fold(finding, then);
    Some(backlog(setup, trace).into_iter().fold(finding, then))
}

fn preempted(setup: &Setup, trace: &Trace, when: Time) -> Option<Message> {
    let each = trace.log.iter().filter_map(|(at, entry)| match entry {
        Entry::Preempted { pods, by } if *at == when => Some((*pods, *by)),
        _ => None,
    });
    let (_, by) = each.clone().next()?;
    let pods: i32 = each.filter(|(_, other)| *other == by).map(|(pods, _)| pods).sum();
    Some(system::preempted(pods, &setup.system.as_ref()?.members[by].name))
}

pub(super) fn kept_by_budget(setup: &Setup, trace: &Trace) -> Option<Message> {
    let (nodes, workload, last) = (setup.scenario.nodes.as_ref()?, &setup.deployment, trace.changes.last()?);
    let ([pool], None) = (&nodes.pools[..], &trace.system) else { return None };
    let slots = Some(pool.slots(workload.pod.requests(), workload.placement)).filter(|slots| *slots > 0)?;
    let (kept, enough) =
        (trace.node_counts.last()?.total, ((last.replicas + slots - 1) / slots).max(pool.min));
    let has_had_time = setup.scenario.duration - last.at
        > nodes.autoscaler.unneeded_time.max(nodes.autoscaler.delay_after_add);
    let is_strict = workload.placement.budget?.allows_no_eviction(last.replicas);
    (kept > enough && has_had_time && is_strict && crate::symptoms::dropped(trace).is_none())
        .then(|| words::verdict_budget_keeps(last.replicas, kept, enough))
}
