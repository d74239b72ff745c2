//! A scenario's `observed`.

use std::ops::RangeInclusive;

use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::curve::Shape;
use hpalab_model::observed::{LoadSource, Measured, Observed, Stamp};
use hpalab_model::pod::Resource;
use hpalab_model::sorting::Sorting;

use super::curve::read_recording;
use crate::Field;
use crate::kube::snapshot::parse_timestamp;
use hpalab_yaml::Kind;

const USAGE_KEYS: &str = "cpu memory cpuPerPod memoryPerPod";
/// A series stands where its timestamps put it, however far from the run that is.
const FURTHEST: Time = Time::hours(24 * 366 * 4000);
const ANY_PLACE: RangeInclusive<Time> = Time(-FURTHEST.0)..=FURTHEST;

pub(super) fn read_observed(field: &Field<'_>) -> Observed {
    field.section(&format!("start starts loadFrom replicas containers {USAGE_KEYS}"));
    let mut parts = read_parts(field, None);
    for (name, usage) in field.get("containers").entries() {
        parts.extend(read_parts(usage.section(USAGE_KEYS), Some(name)));
    }
    parts.shared_sort_by(|(a, _), (b, _)| a.container.cmp(&b.container));
    let own_start = |(path, start): &(&str, Field<'_>)| {
        let stamp = start.expect(problem::a_timestamp, |kind| match kind {
            Kind::Text(text) if **text == *Observed::NO_START => Some(None),
            _ => read_stamp(kind).map(Some),
        });
        Some(((*path).to_owned(), stamp?))
    };
    Observed {
        start: field.get("start").expect(problem::a_timestamp, read_stamp),
        load_from: field.get("loadFrom").one_of(&LoadSource::NAMES).map(|place| LoadSource::ALL[place]),
        replicas: read_recording(&field.get("replicas"), &ANY_PLACE),
        cpu: read_recording(&field.get("cpu"), &ANY_PLACE),
        memory: read_recording(&field.get("memory"), &ANY_PLACE),
        parts,
        starts: field.get("starts").entries().iter().filter_map(own_start).collect(),
    }
}

/// All the usage under a field, but for the totals of whole pods.
fn read_parts(field: &Field<'_>, container: Option<&str>) -> Vec<(Measured, Shape)> {
    let kinds = [Resource::Cpu, Resource::Memory].into_iter().flat_map(|resource| {
        [false, true].map(|is_per_pod| Measured {
            resource: resource.clone(),
            container: container.map(str::to_owned),
            is_per_pod,
        })
    });
    let parts = kinds.filter(|measured| measured.is_per_pod || container.is_some());
    parts
        .filter_map(|part| read_recording(&field.get(part.key()), &ANY_PLACE).map(|shape| (part, shape)))
        .collect()
}

fn read_stamp(kind: &Kind) -> Option<Stamp> {
    let Kind::Text(text) = kind else { return None };
    let zoned = parse_timestamp(text);
    // A time without a zone is counted as if in UTC, so that it lines up with others from the same clock.
    let since_1970 = zoned.or_else(|| parse_timestamp(&format!("{text}Z")))?;
    Some(Stamp { since_1970, is_utc: zoned.is_some() })
}
