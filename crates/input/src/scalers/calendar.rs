//! A scenario's `start` and `timeZone`, and the schedules that are read against them.

use hpalab_calendar::{BadSchedule, Dialect, Schedule, Written, Zone, parse_date, write_date};
use hpalab_messages::Message;
use hpalab_messages::problem;
use hpalab_messages::scalers::problem as words;
use hpalab_model::Time;
use hpalab_model::scalers::Calendar;

use crate::scenario::MAX_DURATION;
use crate::{Field, NoteKind};

/// The most times of all the schedules of one kind in a run.
pub(super) const MAX_TIMES: usize = 50_000;

pub(super) struct Clock {
    pub calendar: Calendar,
    pub duration: Time,
}

pub(super) fn read(spec: &Field<'_>, duration: Time) -> Clock {
    let (duration, field) = (duration.min(MAX_DURATION), spec.get("start"));
    let written = field.expect(words::a_date, |_| parse_date(field.node?.scalar_text()?));
    let Written { wall_clock, offset } =
        written.unwrap_or(Written { wall_clock: Calendar::DEFAULT_START, offset: None });
    let calendar = match read_zone(&spec.get("timeZone")) {
        Some(zone) => zone.calendar(
            offset.map_or_else(|| zone.instant(wall_clock), |offset| wall_clock - offset),
            duration,
        ),
        None => Calendar { start: wall_clock - offset.unwrap_or_default(), ..Calendar::default() },
    };
    Clock { calendar, duration }
}

impl Clock {
    /// Says what was assumed, for a run in which the date matters.
    pub fn note(&self, spec: &Field<'_>) {
        if !spec.get("start").exists() || !spec.get("timeZone").exists() {
            let start = write_date(self.calendar.wall_clock(Time::ZERO));
            spec.sink.note(NoteKind::Assumed, words::calendar_assumed(start, &self.calendar.zone));
        }
    }
}

pub(super) fn read_zone(field: &Field<'_>) -> Option<Zone> {
    let zone = Zone::named(field.text()?);
    if zone.is_none() {
        field.error(words::unknown_time_zone(field.written()));
    }
    zone
}

/// `report` is told why it does not parse.
pub(super) fn read_schedule(
    field: &Field<'_>,
    dialect: Dialect,
    calendar: &Calendar,
    report: impl FnOnce(Message),
) -> Option<Schedule> {
    let text = field
        .required(if dialect == Dialect::Keda { "\"0 9 * * 1-5\"" } else { "\"0 0 9 * * 1-5\"" })
        .text()?;
    if text.len() > 1000 {
        field.error(problem::too_many_items(field.name(), 1000));
        return None;
    }
    let fault = match Schedule::parse(text, dialect, calendar) {
        Ok(schedule) => return Some(schedule),
        Err(fault) => fault,
    };
    let names = [words::seconds, words::minutes, words::hours, words::days, words::months, words::weekdays];
    report(match fault {
        BadSchedule::FieldCount(count) if dialect == Dialect::Keda => {
            words::schedule_needs_five(field.written(), count)
        }
        BadSchedule::FieldCount(count) => words::schedule_needs_six(field.written(), count),
        BadSchedule::Field { place, text, range } => {
            words::bad_schedule_field(text, names[place](), range.0, range.1)
        }
        BadSchedule::Descriptor => words::bad_schedule_descriptor(field.written()),
    });
    None
}
