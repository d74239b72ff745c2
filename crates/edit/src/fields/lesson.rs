//! The fields of the Scenario's `goals` and `lesson`.

use hpalab_messages::{Message, cluster, field as about};

use super::ValueType::{Any, Duration, Integer, Number, OneOfUsual, Percent, Scalar};
use super::{AMOUNT, COUNT, Entry, ValueType, list, map, typed, value_or_map};

const PERCENT: ValueType = Percent(0.0, 100.0);
const TOTAL: ValueType = Number(0.0, 1e9);

pub(super) const GOALS: &[Entry] = &[
    typed("droppedPercent", about::goal_dropped, PERCENT, "0 1"),
    typed("timeToRecover", about::goal_recovery, Duration, "90s"),
    typed("peakReplicas", about::goal_peak_replicas, COUNT, ""),
    typed("peakPods", about::goal_peak_pods, COUNT, ""),
    typed("finalReplicas", about::goal_final_replicas, COUNT, ""),
    typed("podHours", about::goal_pod_hours, TOTAL, ""),
    typed("scaleEvents", about::goal_scale_events, COUNT, ""),
    typed("successPercent", cluster::goal_success, PERCENT, "99 99.9"),
    typed("peakBacklog", cluster::goal_backlog, AMOUNT, "1000"),
    typed("peakLatency", cluster::goal_latency, Duration, "200ms"),
    typed("throttledPercent", cluster::goal_throttled, PERCENT, "5"),
    typed("oomKills", cluster::goal_oom_kills, COUNT, "0"),
    typed("cost", cluster::goal_cost, TOTAL, ""),
    typed("p95Latency", cluster::goal_p95, Duration, "300ms"),
    typed("p99Latency", cluster::goal_p99, Duration, "500ms"),
];

/// The figures of which less is better.
const SCORES: &str = "droppedPercent timeToRecover peakReplicas peakPods finalReplicas podHours scaleEvents \
    peakBacklog peakLatency throttledPercent oomKills cost p95Latency p99Latency";

pub(super) const LESSON: &[Entry] = &[
    typed("id", about::lesson_id, Scalar, ""),
    typed("kind", about::lesson_kind, OneOfUsual, "Lesson Incident"),
    text("title", about::lesson_title).required(),
    text("story", about::lesson_story),
    map(
        "prediction",
        about::lesson_prediction,
        &[
            text("question", about::lesson_question).required(),
            list("options", about::lesson_options, LANGUAGES).of(Scalar).required(),
            typed("answer", about::lesson_answer, Integer(1, 100), ""),
            text("explanation", about::lesson_explanation),
        ],
    ),
    list("controls", about::lesson_controls, &[]).of(Scalar).required(),
    list("hints", about::lesson_hints, LANGUAGES).of(Scalar),
    map("par", about::lesson_par, GOALS),
    typed("scoredBy", about::lesson_scored_by, OneOfUsual, SCORES),
    list("solution", about::lesson_solution, &[]).of(Any),
    text("debrief", about::lesson_debrief),
];

const LANGUAGES: &[Entry] =
    &[typed("en", about::in_english, Scalar, ""), typed("zh", about::in_chinese, Scalar, "")];

/// One text for every reader, or one in each language.
const fn text(name: &'static str, help: fn() -> Message) -> Entry {
    value_or_map(name, help, Scalar, LANGUAGES)
}
