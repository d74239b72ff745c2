//! The lessons that come with the lab.

use crate::Lesson;

macro_rules! files {
    ($($id:literal)+) => { [$(hpalab_messages::shipped_file!("course", $id)),+].into_iter() };
}

pub fn course_texts() -> impl Iterator<Item = &'static str> {
    files! {
        "formula"
        "average-value"
        "requests"
        "limit"
        "metric-lag"
        "one-pod-a-minute"
        "readiness-delay"
        "rollout"
        "startup-spike"
        "flapping"
        "failing-metric"
        "sidecar"
        "requests-per-second"
        "memory-and-git"
        "hidden-pods"
        "cooldown"
        "on-schedule"
        "partitions"
        "retry-storm"
        "waiting-for-nodes"
        "paying-for-requests"
        "canary"
        "connections"
        "priorities"
        "call-retries"
        "vpa-loop"
        "frozen"
        "sawtooth"
        "ceiling"
        "cascade"
    }
}

/// The lessons in teaching order, then the incidents. It reads them and simulates nothing.
pub fn course() -> Vec<Lesson> {
    course_texts().filter_map(Lesson::from_text).collect()
}

pub fn course_lesson(id: &str) -> Option<Lesson> {
    // Reading all of them would take many times as long.
    let likely = course_texts().filter(|text| text.contains(&format!(" id: {id}")));
    likely.filter_map(Lesson::from_text).find(|lesson| lesson.id() == id)
}

/// The lessons of the one-hour workshop in docs/workshop.md.
pub const HOUR_PLAN: [&str; 5] = ["formula", "requests", "metric-lag", "flapping", "sawtooth"];
