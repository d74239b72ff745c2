//! The lessons that come with the lab.

use crate::Lesson;

macro_rules! files {
    ($($id:literal)+) => { [$(include_str!(concat!("../course/", $id, ".yaml"))),+] };
}

pub const COURSE_TEXTS: &[&str] = &files! {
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
};

/// The lessons in teaching order, then the incidents. It reads them and simulates nothing.
pub fn course() -> Vec<Lesson> {
    COURSE_TEXTS.iter().copied().filter_map(Lesson::from_text).collect()
}

pub fn course_lesson(id: &str) -> Option<Lesson> {
    // Reading all of them would take many times as long.
    let likely = COURSE_TEXTS.iter().copied().filter(|text| text.contains(&format!(" id: {id}")));
    likely.filter_map(Lesson::from_text).find(|lesson| lesson.id() == id)
}

/// The lessons of the one-hour workshop in docs/workshop.md.
pub const HOUR_PLAN: [&str; 5] = ["formula", "requests", "metric-lag", "flapping", "sawtooth"];
