//! Results as programs get them, from `--json` and from `window.hpalab`. Keys are only ever added.

use hpalab_explain::delay::Delay;
use hpalab_explain::search::peak;
use hpalab_explain::sync::{Prospect, Stage, Sync};
use hpalab_input::{Diagnostic, Note, NoteKind, Severity};
use hpalab_messages::{Language, Message};
use hpalab_model::hpa::Direction;
use hpalab_yaml::emit::number;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{Analysis, Figures};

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
struct Change {
    at: Value,
    replicas: i32,
}

impl Simulation {
    pub fn of(analysis: &Analysis, language: Language) -> Self {
        let changes = analysis.run.as_ref().map(|run| {
            let changes = run.trace.changes.iter();
            changes
                .map(|change| Change { at: number(change.at.as_seconds()), replicas: change.replicas })
                .collect()
        });
        Self { changes, rest: beside_changes(analysis, language) }
    }
}

fn beside_changes(Analysis { reading, run }: &Analysis, language: Language) -> Value {
    let mut problems = diagnostics(&reading.diagnostics, Strictness::Forgiving, language);
    let Some(run) = run else { return problems };
    let (trace, summary, cost) = (&run.trace, run.trace.summary, run.trace.cost);
    let peak_backlog = peak(trace, &trace.experience.backlog).map(|(_, most)| number(most));
    let mut result = json!({
        "summary": {
            "peakReplicas": summary.peak_replicas,
            "peakPods": summary.peak_pods,
            "podHours": number(summary.pod_hours),
            "droppedPercent": number(summary.dropped_percent),
            "scaleEvents": summary.scale_events,
        },
        "requests": {
            "offered": number(trace.offered_requests),
            "served": number(trace.served_requests),
            "dropped": number(trace.dropped_requests),
            "waiting": number(trace.waiting_requests),
        },
        "cost": {
            "total": number(cost.total()),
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
        "capacityBounded": run.setup.capacity_is_bounded(),
        "kubernetes": run.setup.scenario.cluster.release.version.to_string(),
        "verdict": run.verdict().render(language),
        "notes": notes(&reading.notes, language),
        "diagnostics": problems["diagnostics"].take(),
    });
    if let Some(most) = peak_backlog {
        result["summary"]["peakBacklog"] = most;
    }
    result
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
