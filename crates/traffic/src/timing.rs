//! Where in the run an import belongs, given those that came before it.

use chrono::{DateTime, SecondsFormat};
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::observed::Stamp;

/// No time zone is further from UTC.
const WIDEST_ZONE: Time = Time::hours(14);

pub(crate) struct Placement {
    /// Of the import's first sample. It is negative if that came before the run.
    pub at: Time,
    /// Whether it shares its clock with what is there.
    pub is_lined_up: bool,
    pub note: Option<Message>,
}

/// Each is a start and a length: the run's, where earlier imports have fixed it, and the new import's.
pub(crate) fn place(run: Option<(Stamp, Time)>, import: Option<(Stamp, Time)>) -> Placement {
    let at_start = |note| Placement { at: Time::ZERO, is_lined_up: false, note };
    let ((start, duration), (first, length)) = match (run, import) {
        (None, _) => return at_start(None),
        (_, None) => return at_start(Some(words::no_dates_to_line_up())),
        (Some(run), Some(import)) => (run, import),
    };
    let apart = first.since_1970 - start.since_1970;
    let zone = if start.is_utc == first.is_utc { Time::ZERO } else { likely_zone(apart) };
    let at = apart - zone;
    if at >= duration || at + length <= Time::ZERO {
        return at_start(Some(words::no_overlap(written(first), written(start))));
    }
    let note = match start.is_utc == first.is_utc {
        true => (at > Time::ZERO).then(|| words::lined_up(at.clock())),
        false => {
            let hours = (if start.is_utc { zone.0 } else { -zone.0 }) as f64 / Time::hours(1).0 as f64;
            Some(words::zone_assumed(format!("{hours:+}")))
        }
    };
    Placement { at, is_lined_up: true, note }
}

/// Two exports of one incident begin at much the same moment, so whole hours between them are the zone's.
fn likely_zone(apart: Time) -> Time {
    let nearest = |unit: Time| Time((apart.0 + unit.0 / 2).div_euclid(unit.0) * unit.0);
    let half_hours = nearest(Time::minutes(30));
    let zone =
        if (apart - half_hours).0.abs() <= Time::minutes(1).0 { half_hours } else { nearest(Time::hours(1)) };
    if zone.0.abs() <= WIDEST_ZONE.0 { zone } else { Time::ZERO }
}

pub(crate) fn written(stamp: Stamp) -> String {
    let time = DateTime::from_timestamp_millis(stamp.since_1970.0).unwrap_or_default();
    let text = time.to_rfc3339_opts(SecondsFormat::AutoSi, true);
    if stamp.is_utc { text } else { text.replace('Z', "") }
}
