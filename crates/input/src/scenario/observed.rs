//! A scenario's `observed`.

use std::time::UNIX_EPOCH;

use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::observed::{LoadSource, Observed, Stamp};

use super::curve::read_one_shape;
use crate::Field;
use crate::yaml::Kind;

pub(super) fn read_observed(field: &Field<'_>) -> Observed {
    field.section("start loadFrom replicas cpu memory");
    let series = |key| read_one_shape(field.get(key).section("points samples"), &["points", "samples"]);
    Observed {
        start: field.get("start").expect(problem::a_timestamp, read_stamp),
        load_from: field.get("loadFrom").one_of(&LoadSource::NAMES).map(|place| LoadSource::ALL[place]),
        replicas: series("replicas"),
        cpu: series("cpu"),
        memory: series("memory"),
    }
}

fn read_stamp(kind: &Kind) -> Option<Stamp> {
    let Kind::Text(text) = kind else { return None };
    let since = humantime::parse_rfc3339_weak(text).ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some(Stamp {
        since_1970: Time(since.as_millis() as i64),
        is_utc: text.ends_with('Z') || text.contains('+'),
    })
}
