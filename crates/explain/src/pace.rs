//! A `behavior` in one line.

use hpalab_controllers::hpa::time_to_scale;
use hpalab_messages::Message;
use hpalab_model::Time;
use hpalab_model::hpa::{Direction, SelectPolicy};
use hpalab_model::scenario::Setup;

mod words {
    hpalab_messages::catalog! {
        both(up, down) = "{up}; {down}." | "{up}；{down}。";
        rises(from, to, time) = "{from} to {to} pods takes at least {time}" | "从 {from} 个 Pod 扩到 {to} 个至少需要 {time}";
        falls(from, to, time) = "{from} to {to} takes {time}" | "从 {from} 个缩到 {to} 个需要 {time}";
        never_rises = "It never scales up" | "从不扩容";
        never_falls = "it never scales down" | "从不缩容";
        a_day = "more than a day" | "1 天以上";
        seconds(n) = "{n} {n|second|seconds}" | "{n} 秒";
        minutes(n) = "{n} {n|minute|minutes}" | "{n} 分钟";
        hours(n) = "{n} {n|hour|hours}" | "{n} 小时";
    }
}

/// How long the HPA takes from its minimum to its maximum and back. `None` where it has no such range.
pub fn pace(setup: &Setup) -> Option<Message> {
    let spec = &setup.hpa.as_ref()?.spec;
    let (min, max) = Some((spec.min_replicas.max(1), spec.max_replicas)).filter(|(min, max)| min < max)?;
    let time = |direction, from, to| {
        let rules = spec.behavior.as_ref().map(|behavior| behavior.rules(direction));
        let is_enabled = rules.is_none_or(|rules| rules.select_policy != SelectPolicy::Disabled);
        is_enabled.then(|| {
            time_to_scale(spec, &setup.scenario.cluster, from, to).map_or_else(words::a_day, in_words)
        })
    };
    Some(words::both(
        time(Direction::Up, min, max).map_or_else(words::never_rises, |time| words::rises(min, max, time)),
        time(Direction::Down, max, min).map_or_else(words::never_falls, |time| words::falls(max, min, time)),
    ))
}

/// Rounded down, so that "at least" holds.
fn in_words(time: Time) -> Message {
    match time.0 / 1000 {
        60 => words::minutes(1),
        seconds @ ..180 if seconds != 120 => words::seconds(seconds),
        seconds @ ..10_800 => words::minutes(seconds / 60),
        seconds => words::hours(seconds / 3600),
    }
}
