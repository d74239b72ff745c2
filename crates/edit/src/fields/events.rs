//! The fields of the Scenario's `events`, and of its `table` of hand-written pods.

use hpalab_messages::{cluster, control as help, field as about};

use super::ValueType::{Boolean, Integer, OneOfUsual, PositiveDuration, Text, Usage};
use super::curve::AT;
use super::kubernetes::{BEHAVIOR, REPLICA_BOUNDS};
use super::{AMOUNT, COUNT, Entry, Field, Fields, SWITCH, Shape, list, named, same_as, typed};

const CPU: Entry = typed("cpu", about::pod_usage, Usage, "90% 250m");
const MEMORY: Entry = typed("memory", about::pod_usage, Usage, "90% 256Mi");

pub(super) const EVENTS: Entry =
    Entry::Field(Field::new("events", about::events, Shape::Events(Fields(EVENT))));
const EVENT: &[Entry] = &[
    AT.required(),
    typed(
        "type",
        about::event_type,
        OneOfUsual,
        "Rollout Rollback Scale Apply EditHpa LosePods LoseNodes DrainNodes Promote Abort MetricOutage Unready HideMetrics SetUsage Crash DeletePod",
    )
    .required(),
    typed("neverReady", about::never_ready, Boolean, SWITCH),
    typed("replicas", about::event_replicas, COUNT, "").required(),
    typed("every", about::every, PositiveDuration, "3m"),
    REPLICA_BOUNDS,
    typed("metric", about::event_metric, Text, "cpu memory"),
    typed("target", help::target_help, Usage, ""),
    BEHAVIOR,
    typed("count", about::lost_pods, Integer(1, i32::MAX), "1").required_in_events("LosePods"),
    typed("pool", cluster::about_event_pool, Text, ""),
    typed("pod", about::event_pod, Text, "").required(),
    CPU,
    MEMORY,
    typed("duration", about::event_duration, PositiveDuration, "1m 5m")
        .required_in_events("MetricOutage Unready HideMetrics SetUsage"),
];

pub(super) const TABLE: Entry = list(
    "table",
    about::table,
    &[
        typed("name", about::name, Text, ""),
        AT,
        same_as(POD_STATE),
        list("then", about::later_rows, &[AT.required(), same_as(POD_STATE)]),
    ],
)
.of(Usage);
const POD_STATE: &[Entry] = &[
    typed("state", about::pod_state, OneOfUsual, "Ready Starting Unready Pending Terminating Gone"),
    CPU,
    MEMORY,
    named("metrics", about::row_metrics, &[]).of(AMOUNT),
];
