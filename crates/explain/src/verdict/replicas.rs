//! The facts about the HPA and the replica count that can stand for a whole run.

use hpalab_messages::vpa;
use hpalab_messages::{Message, paste, report};
use hpalab_model::Time;
use hpalab_model::hpa::Source;
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;

use crate::format;
use crate::format::{decimal, metric_name};
use crate::symptoms::{self, Standstill};

pub(super) fn no_autoscaler(setup: &Setup, trace: &Trace) -> Option<Message> {
    let recommended = || {
        let (own, target) = trace
            .sizes
            .last()
            .and_then(|last| Some((last.requested, last.target?)))
            .filter(|(own, target)| own != target)?;
        let (cores, bytes) = (format::cores, format::bytes);
        Some(vpa::verdict_recommends(
            cores(target.cpu),
            bytes(target.memory),
            cores(own.cpu),
            bytes(own.memory),
        ))
    };
    (setup.hpa.is_none() && setup.scalers.jobs.is_empty())
        .then(|| recommended().unwrap_or_else(report::verdict_no_hpa))
}

pub(super) fn metric_failing(setup: &Setup, trace: &Trace) -> Option<Message> {
    let (source, count) = symptoms::failing_metric(setup, trace)?;
    Some(report::verdict_blind(metric_name(source), count, trace.syncs.len()))
}

pub(super) fn stalled_rollout(_: &Setup, trace: &Trace) -> Option<Message> {
    let at = symptoms::stalled_rollout(trace)?;
    Some(report::verdict_stalled(at.clock(), trace.summary.peak_pods))
}

pub(super) fn flapping(_: &Setup, trace: &Trace) -> Option<Message> {
    symptoms::flapping(trace).map(report::verdict_flapping)
}

pub(super) fn at_max(_: &Setup, trace: &Trace) -> Option<Message> {
    symptoms::at_max(trace).map(|(max, count)| report::verdict_at_max(max, count, trace.syncs.len()))
}

pub(super) fn no_scale_up(setup: &Setup, trace: &Trace) -> Option<Message> {
    let standstill = symptoms::no_scale_up(trace)?;
    let (during, name) = (standstill.during, name(setup, standstill)?);
    let times = range(standstill.ratios.map(|ratio| decimal(ratio, 1)));
    let fact = report::verdict_no_scale_up(during.from.clock(), during.until.clock(), name, times);
    let last = trace.counts_at(during.until - Time(1));
    let unready = (last.ready < last.desired).then(|| report::verdict_few_ready(last.ready, last.desired));
    Some(unready.into_iter().fold(fact, paste::then))
}

pub(super) fn no_scale_down(setup: &Setup, trace: &Trace) -> Option<Message> {
    let standstill =
        symptoms::no_scale_down(trace).filter(|_| symptoms::rollout_added_pods(setup, trace).is_none())?;
    let (during, name) = (standstill.during, name(setup, standstill)?);
    let share = range(standstill.ratios.map(|ratio| decimal(ratio * 100.0, 0)));
    let replicas = trace.counts_at(during.until).desired;
    Some(report::verdict_no_scale_down(during.from.clock(), during.until.clock(), name, share, replicas))
}

pub(super) fn unmoved(trace: &Trace) -> Option<Message> {
    if let [only] = trace.changes[..] { Some(report::verdict_steady(only.replicas)) } else { None }
}

pub(super) fn history(_: &Setup, trace: &Trace) -> Option<Message> {
    let (first, last) = (trace.changes.first()?.replicas, trace.changes.last()?);
    let peak = trace.changes.iter().rev().max_by_key(|change| change.replicas)?;
    let low = trace.changes.iter().min_by_key(|change| change.replicas)?;
    Some(if let Some(steady) = unmoved(trace) {
        steady
    } else if peak.replicas > first.max(last.replicas) {
        report::verdict_peaks(first, peak.replicas, peak.at.clock(), last.replicas)
    } else if low.replicas < first.min(last.replicas) {
        report::verdict_dips(first, low.replicas, low.at.clock(), last.replicas)
    } else {
        report::verdict_moves(first, last.replicas, last.at.clock())
    })
}

fn name(setup: &Setup, standstill: Standstill) -> Option<Message> {
    Some(metric_name(&setup.hpa.as_ref()?.spec.metrics.get(standstill.metric)?.source))
}

fn range([least, most]: [String; 2]) -> String {
    if least == most { least } else { format!("{least}–{most}") }
}

/// A request that the VPA has moved by more than a fifth.
pub(super) fn resized(setup: &Setup, trace: &Trace) -> Option<Message> {
    let ([first, .., last], [start, ..]) = (&trace.sizes[..], &trace.changes[..]) else { return None };
    let is_measured = |resource: &Resource| {
        setup
            .hpa
            .iter()
            .flat_map(|hpa| &hpa.spec.metrics)
            .any(|metric| metric.source.resource() == Some(resource))
    };
    let both = [
        (Resource::Cpu, first.requested.cpu, last.requested.cpu),
        (Resource::Memory, first.requested.memory, last.requested.memory),
    ];
    let moved = both.into_iter().filter(|(_, from, to)| (to - from).abs() > from * 0.2);
    let (resource, from, to) = moved.min_by_key(|(resource, ..)| !is_measured(resource))?;
    let source = Source::Resource { resource, container: None };
    let [from, to] = [from, to].map(|amount| format::amount(&source, amount));
    let counts = [trace.summary.peak_replicas, trace.changes.last()?.replicas];
    Some(match counts.into_iter().find(|count| *count != start.replicas) {
        Some(count) => vpa::verdict_with_count(metric_name(&source), from, to, start.replicas, count),
        None => vpa::verdict(metric_name(&source), from, to),
    })
}
