//! Results as programs get them, from `--json` and from `window.hpalab`. Keys are only ever added.

use hpalab_explain::delay::Delay;
use hpalab_explain::search::peak;
use hpalab_explain::sync::{Prospect, Stage, Sync};
use hpalab_input::{Diagnostic, Note, NoteKind, Severity};
use hpalab_messages::{Language, Message};
use hpalab_model::hpa::Direction;
use hpalab_model::pod::Size;
use hpalab_sim::Trace;
use hpalab_sim::trace::{Entry, Summary, VpaAction};
use hpalab_yaml::emit::number;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Analysis, Figures, system_json};

/// Whether what a cluster would refuse counts as an error, though its meaning is plain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Forgiving,
    Lint,
}

impl Strictness {
    pub fn is_error(self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity == Severity::Error
            || (self == Self::Lint && diagnostic.severity == Severity::Forgivable)
    }
}

pub fn diagnostics(diagnostics: &[Diagnostic], strictness: Strictness, language: Language) -> Value {
    let entries = diagnostics.iter().map(|diagnostic| {
        json!({
            "severity": if strictness.is_error(diagnostic) { "error" } else { "warning" },
            "code": diagnostic.code(),
            "path": diagnostic.path,
            "line": diagnostic.line,
            "fileIndex": diagnostic.file,
            "message": diagnostic.message.render(language),
        })
    });
    json!({"diagnostics": entries.collect::<Value>()})
}

pub fn notes(notes: &[Note], language: Language) -> Value {
    let entries = notes.iter().map(|note| {
        let kind = match note.kind {
            NoteKind::WhatIf => "whatIf",
            NoteKind::Understood => "understood",
            NoteKind::Assumed => "assumed",
            NoteKind::NotSimulated => "notSimulated",
        };
        json!({"kind": kind, "message": note.message.render(language)})
    });
    entries.collect()
}

/// The result of one run, or the diagnostics alone for a refusal. Its verdict names no cause.
pub fn simulation(analysis: &Analysis, language: Language) -> Value {
    json!(Simulation::of(analysis, language))
}

/// The same before it is JSON. The changes may be thousands, and a type is cheaper than a map for each.
#[derive(Serialize)]
pub struct Simulation {
    #[serde(skip_serializing_if = "Option::is_none")]
    changes: Option<Vec<Change>>,
    #[serde(flatten)]
    pub rest: Value,
}

#[derive(Serialize)]
pub(crate) struct Change {
    at: Value,
    replicas: i32,
}

impl Simulation {
    pub fn of(analysis: &Analysis, language: Language) -> Self {
        let changes = analysis.run.as_ref().map(|run| changes(&run.trace));
        Self { changes, rest: beside_changes(analysis, language) }
    }
}

fn beside_changes(Analysis { reading, run }: &Analysis, language: Language) -> Value {
    let mut problems = diagnostics(&reading.diagnostics, Strictness::Forgiving, language);
    let Some(run) = run else { return problems };
    let (trace, whole) = (&run.trace, run.trace.system.as_deref());
    let (summary, cost) = whole.map_or((trace.summary, trace.cost), |whole| (whole.summary, whole.cost));
    let peak_backlog = peak(trace, &trace.experience.backlog).map(|(_, most)| number(most));
    let mut result = json!({
        "summary": summary_of(summary),
        "requests": whole.map_or_else(|| requests(trace), system_json::users_requests),
        "cost": {
            "total": number(trace.bill()),
            "requested": number(cost.requested),
            "nodes": cost.nodes.map(number),
            "nodeHours": cost.nodes.map(|_| number(cost.node_hours)),
            "cpuUsageOverRequest": cost.usage_over_request.map(|share| number(share.cpu)),
            "memoryUsageOverRequest": cost.usage_over_request.map(|share| number(share.memory)),
        },
        "peakBacklog": peak_backlog,
        "peakLatency": peak(trace, &trace.experience.latency).map(|(_, most)| number(most)),
        "p95Latency": trace.experience.percentiles_of_run.map(|[p95, _]| number(p95)),
        "p99Latency": trace.experience.percentiles_of_run.map(|[_, p99]| number(p99)),
        "peakNodes": trace.node_counts.iter().map(|counts| counts.total).max(),
        "oomKills": run.setup.scenario.app.oom_kill.then(|| trace.oom_kills()),
        "capacityBounded": run.setup.can_drop_requests(),
        "kubernetes": run.setup.scenario.cluster.release.version.to_string(),
        "verdict": run.verdict().render(language),
        "notes": notes(&reading.notes, language),
        "diagnostics": problems["diagnostics"].take(),
    });
    if let Some(most) = peak_backlog {
        result["summary"]["peakBacklog"] = most;
    }
    if !trace.sizes.is_empty() {
        result["vpa"] = vpa(trace);
    }
    if let Some((system, whole)) = run.setup.system.as_ref().zip(whole) {
        system_json::add(&mut result, system, whole);
    }
    result
}

pub(crate) fn summary_of(summary: Summary) -> Value {
    json!({
        "peakReplicas": summary.peak_replicas,
        "peakPods": summary.peak_pods,
        "podHours": number(summary.pod_hours),
        "droppedPercent": number(summary.dropped_percent),
        "scaleEvents": summary.scale_events,
    })
}

pub(crate) fn requests(trace: &Trace) -> Value {
    json!({
        "offered": number(trace.offered_requests),
        "served": number(trace.served_requests),
        "dropped": number(trace.dropped_requests),
        "waiting": number(trace.waiting_requests),
    })
}

pub(crate) fn changes(trace: &Trace) -> Vec<Change> {
    trace
        .changes
        .iter()
        .map(|change| Change { at: number(change.at.as_seconds()), replicas: change.replicas })
        .collect()
}

/// Amounts are of one pod, in cores and bytes.
pub(crate) fn vpa(trace: &Trace) -> Value {
    let size = |size: Size| json!({"cpu": number(size.cpu), "memory": number(size.memory)});
    let requests = trace.sizes.chunk_by(|one, next| one.requested == next.requested).map(|alike| {
  json!({"at": number(alike[0].at.as_seconds()), "cpu": number(alike[0].requested.cpu), "memory": number(alike[0].requested.memory)})
 });
    let count = |wanted: VpaAction| -> i32 {
        trace
            .log
            .iter()
            .map(|(_, entry)| match entry {
                Entry::Vpa { pods, action } if *action == wanted => *pods,
                _ => 0,
            })
            .sum()
    };
    json!({
           "requests": requests.collect::<Value>(),
           "target": trace.sizes.last().and_then(|last| last.target).map(size),
           "evictions": count(VpaAction::Evicted),
           "resizes": count(VpaAction::Resized),
    })
}

/// What `explain --json` prints of the sync itself.
pub fn explanation(sync: &Sync, language: Language) -> Value {
    let stages = sync.stages().into_iter().map(|step| stage(&step, sync, language));
    let prospects = sync.prospects().into_iter().map(|next| prospect(&next, sync, language));
    json!({
        "sentence": sync.sentence().render(language),
        "replicas": sync.replicas(),
        "currentReplicas": sync.decision().scale.spec,
        "at": number(sync.at().as_seconds()),
        "historyKnown": sync.has_history,
        "stages": stages.collect::<Value>(),
        "prospects": prospects.collect::<Value>(),
    })
}

fn stage(stage: &Stage, sync: &Sync, language: Language) -> Value {
    let (name, title) = stage.kind.names();
    let lines: Vec<String> = stage.lines.iter().map(|line| line.render(language)).collect();
    let figures: Map<String, Value> =
        stage.figures.iter().map(|(name, value)| ((*name).to_owned(), number(*value))).collect();
    json!({
        "stage": name,
        "title": title.render(language),
        "metric": stage.metric.map(|index| sync.spec.metrics[index].source.name()),
        "metricIndex": stage.metric,
        "text": lines.join("\n"),
        "decisive": stage.is_decisive,
        "figures": figures,
    })
}

fn prospect(prospect: &Prospect, sync: &Sync, language: Language) -> Value {
    let thresholds = prospect.thresholds.iter().map(|&(index, level)| {
        let metric = &sync.spec.metrics[index];
        json!({"metric": metric.source.name(), "level": number(hpalab_sim::level_of(level, metric.target))})
    });
    json!({
        "direction": if prospect.direction == Direction::Up { "up" } else { "down" },
        "thresholds": thresholds.collect::<Value>(),
        "earliest": prospect.earliest.map(|at| number(at.as_seconds())),
        "text": prospect.text.render(language),
    })
}

pub fn delay(delay: &Delay, language: Language) -> Value {
    let parts = delay.waits().into_iter().map(|wait| (wait.name, number(wait.time.as_seconds())));
    json!({
        "at": number(delay.step.at.as_seconds()),
        "seconds": number(delay.total().as_seconds()),
        "parts": parts.collect::<Value>(),
        "text": Message::render(&delay.sentence(), language),
    })
}

/// What every comparison of runs reports.
pub fn figures(figures: &Figures) -> Value {
    json!({
        "peakReplicas": figures.peak_replicas,
        "peakPods": figures.peak_pods,
        "podHours": number(figures.pod_hours),
        "droppedPercent": number(figures.dropped_percent),
        "scaleEvents": figures.scale_events,
    })
}
