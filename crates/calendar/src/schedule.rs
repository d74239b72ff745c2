//! Cron schedules, held to what the Go libraries of KEDA and CronHPA accept.

use std::cell::Cell;

use chrono::{Datelike, Timelike};
use croner::Cron;
use croner::parser::CronParser;
use hpalab_model::Time;
use hpalab_model::scalers::Calendar;

use crate::{civil, from_civil, parse_date};

/// Go's search for the next time gives up after this many years.
const YEARS_SEARCHED: i32 = 5;
const DESCRIPTORS: [(&str, &str); 7] = [
    ("@yearly", "0 0 0 1 1 *"),
    ("@annually", "0 0 0 1 1 *"),
    ("@monthly", "0 0 0 1 * *"),
    ("@weekly", "0 0 0 * * 0"),
    ("@daily", "0 0 0 * * *"),
    ("@midnight", "0 0 0 * * *"),
    ("@hourly", "0 0 * * * *"),
];
/// For each of the six fields, its range and the names that stand for its numbers.
const FIELDS: [(u32, u32, &str); 6] = [
    (0, 59, ""),
    (0, 59, ""),
    (0, 23, ""),
    (1, 31, ""),
    (1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    (0, 6, "sun mon tue wed thu fri sat"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Five fields, from minutes to the day of the week.
    Keda,
    /// Seconds first, and the day of the week may be left out. Also `@daily`, `@every` and `@date`.
    CronHpa,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadSchedule {
    /// It has this many.
    FieldCount(usize),
    /// `place` counts from the seconds, and `range` is what that field takes.
    Field {
        place: usize,
        text: String,
        range: (u32, u32),
    },
    Descriptor,
}

pub struct Schedule {
    rule: Rule,
    /// The last question to [`Self::next`] and its answer, which holds until that time comes.
    last: Cell<(Time, Option<Time>)>,
}

enum Rule {
    Pattern(Box<Cron>),
    /// Counted from the start of the run.
    Every(Time),
}

impl Schedule {
    fn of(rule: Rule) -> Self {
        Self { rule, last: Cell::new((Time::NEVER, None)) }
    }

    /// It is for use with this calendar alone.
    pub fn parse(text: &str, dialect: Dialect, calendar: &Calendar) -> Result<Self, BadSchedule> {
        let text = text.trim();
        if text.starts_with('@') && dialect == Dialect::CronHpa {
            return Self::descriptor(text, calendar).ok_or(BadSchedule::Descriptor);
        }
        let mut fields: Vec<&str> = text.split_whitespace().collect();
        match (dialect, fields.len()) {
            (Dialect::Keda, 5) => fields.insert(0, "0"),
            (Dialect::CronHpa, 5) => fields.push("*"),
            (Dialect::CronHpa, 6) => {}
            (_, count) => return Err(BadSchedule::FieldCount(count)),
        }
        let plain = fields.iter().enumerate().map(|(place, text)| {
            let (least, most, _) = FIELDS[place];
            plain_field(text, place).ok_or_else(|| BadSchedule::Field {
                place,
                text: (*text).to_owned(),
                range: (least, most),
            })
        });
        let plain = plain.collect::<Result<Vec<_>, _>>()?.join(" ");
        // Either day field may match, unless one is a star. Only CronHPA's library counts `*/2` as one.
        let is_star = |part: &str| {
            part.starts_with(['*', '?']) && (dialect == Dialect::CronHpa || matches!(&part[1..], "" | "/1"))
        };
        let both_days = [fields[3], fields[5]].iter().any(|field| field.split(',').any(is_star));
        let year = civil(calendar.wall_clock(Time::ZERO)).year();
        let parser = CronParser::builder().sloppy_ranges(true).dom_and_dow(both_days).build();
        let cron = parser.parse(&format!("{plain} {}-{}", year - 1, year + YEARS_SEARCHED));
        cron.map(|cron| Self::of(Rule::Pattern(Box::new(cron))))
            .map_err(|_| BadSchedule::FieldCount(fields.len()))
    }

    fn descriptor(text: &str, calendar: &Calendar) -> Option<Self> {
        let pattern = match text.split_once(' ') {
            Some(("@every", period))
                if period.chars().all(|c| "0123456789.hms".contains(c))
                    && period.ends_with(['h', 'm', 's']) =>
            {
                return Some(Self::of(Rule::Every(Time::seconds(
                    (period.parse::<Time>().ok()?.0 / 1000).max(1),
                ))));
            }
            // Upstream reads the year, and then drops it.
            Some(("@date", date)) if is_go_date(date) => {
                let time = civil(parse_date(date)?.wall_clock);
                format!(
                    "{} {} {} {} {} *",
                    time.second(),
                    time.minute(),
                    time.hour(),
                    time.day(),
                    time.month()
                )
            }
            _ => DESCRIPTORS.iter().find(|(name, _)| *name == text)?.1.to_owned(),
        };
        Self::parse(&pattern, Dialect::CronHpa, calendar).ok()
    }

    /// The first time after `after`. As in Go, a time that the clock jumps over is missed, and one that
    /// it repeats comes twice.
    pub fn next(&self, after: Time, calendar: &Calendar) -> Option<Time> {
        let (asked, found) = self.last.get();
        if after < asked || found.is_some_and(|found| found <= after) {
            self.last.set((after, self.search(after, calendar)));
        }
        self.last.get().1
    }

    fn search(&self, after: Time, calendar: &Calendar) -> Option<Time> {
        let cron = match &self.rule {
            Rule::Every(period) => return Some(*period * (after.0.max(0) / period.0 + 1)),
            Rule::Pattern(cron) => cron,
        };
        let earliest = Time::seconds(after.0.div_euclid(1000) + 1);
        let ends = calendar.offsets.iter().skip(1).map(|(from, _)| *from).chain([Time::NEVER]);
        calendar.offsets.iter().zip(ends).filter(|(_, end)| earliest < *end).find_map(
            |(&(from, offset), end)| {
                let zero = calendar.start + offset;
                let found = cron.find_next_occurrence(&civil(zero + earliest.max(from)), true).ok()?;
                Some(from_civil(found) - zero).filter(|at| *at < end)
            },
        )
    }

    /// From time 0 on.
    pub fn times<'a>(&'a self, calendar: &'a Calendar) -> impl Iterator<Item = Time> + 'a {
        std::iter::successors(self.next(Time(-1), calendar), |at| self.next(*at, calendar))
    }

    /// Whether, as one of `excludeDates`, it stops a job at this time. Upstream means to ask whether its
    /// next time is today, but its date layout holds only the month and the hour.
    pub fn excludes(&self, at: Time, calendar: &Calendar) -> bool {
        let compared =
            |at: Time| Some(civil(calendar.wall_clock(at))).map(|date| (date.month(), date.hour()));
        self.next(at, calendar).and_then(compared) == compared(at)
    }

    /// What [`Self::excludes`] is meant to be.
    pub fn is_due_today(&self, at: Time, calendar: &Calendar) -> bool {
        let day = |at: Time| civil(calendar.wall_clock(at)).date();
        self.next(at - Time(1), calendar).map(day) == Some(day(at))
    }
}

/// Go's layout `2006-01-02 15:04:05`, in which only the hour may have one digit.
fn is_go_date(text: &str) -> bool {
    let shape = text.replace(|c: char| c.is_ascii_digit(), "0");
    matches!(shape.as_str(), "0000-00-00 00:00:00" | "0000-00-00 0:00:00")
}

/// The field with numbers for names, or `None` where Go would refuse it. That rules out `L`, `W`, `#`
/// and 7 for Sunday, which other crons take.
fn plain_field(text: &str, place: usize) -> Option<String> {
    let (least, most, names) = FIELDS[place];
    let number = |text: &str| {
        let named = names.split_whitespace().position(|name| name.eq_ignore_ascii_case(text));
        named
            .map(|place| least + place as u32)
            .or(text.parse().ok())
            .filter(|value| (least..=most).contains(value))
    };
    let part = |part: &str| {
        let (range, step) = part.split_once('/').map_or((part, None), |(range, step)| (range, Some(step)));
        let (from, to) = match range.split_once('-') {
            _ if matches!(range, "*" | "?") => (least, most),
            Some((from, to)) => (number(from)?, number(to)?),
            None => (number(range)?, if step.is_some() { most } else { number(range)? }),
        };
        let step: u32 = step.map_or(Some(1), |step| step.parse().ok())?;
        (from <= to && step > 0).then(|| format!("{from}-{to}/{}", step.min(60)))
    };
    let parts = text.split(',').filter(|part| !part.is_empty()).map(part).collect::<Option<Vec<_>>>()?;
    (!parts.is_empty()).then(|| parts.join(","))
}

/// When a KEDA cron trigger is active: whenever its next end comes no later than its next start. `None`
/// where that takes more than `most` times of the two schedules.
pub fn windows(
    start: &Schedule,
    end: &Schedule,
    calendar: &Calendar,
    duration: Time,
    most: usize,
) -> Option<Vec<(Time, Time)>> {
    let (mut windows, mut now): (Vec<(Time, Time)>, _) = (Vec::new(), Time::ZERO);
    let mut next = [start, end].map(|schedule| schedule.next(now, calendar));
    for _ in 0..most {
        if now >= duration {
            return Some(windows);
        }
        let until = next.into_iter().flatten().min().unwrap_or(Time::NEVER);
        // Go gives the year 1 for a schedule with no next time, and `None` sorts first too.
        if next[1] <= next[0] {
            match windows.last_mut() {
                Some((_, last)) if *last == now => *last = until,
                _ => windows.push((now, until)),
            }
        }
        now = until;
        for (next, schedule) in next.iter_mut().zip([start, end]).filter(|(next, _)| **next == Some(now)) {
            *next = schedule.next(now, calendar);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Zone;

    fn calendar(zone: &str, start: &str) -> Calendar {
        let zone = Zone::named(zone).unwrap();
        zone.calendar(zone.instant(parse_date(start).unwrap().wall_clock), Time::hours(24 * 31))
    }

    fn hours(text: &str, dialect: Dialect, calendar: &Calendar, count: usize) -> Vec<f64> {
        let schedule = Schedule::parse(text, dialect, calendar).unwrap();
        schedule.times(calendar).take(count).map(|at| at.as_seconds() / 3600.0).collect()
    }

    #[test]
    fn a_skipped_time_is_missed_and_a_repeated_one_comes_twice() {
        let spring = calendar("America/New_York", "2026-03-07");
        assert_eq!(spring.offsets, [(Time::ZERO, Time::hours(-5)), (Time::hours(26), Time::hours(-4))]);
        assert_eq!(hours("30 2 * * *", Dialect::Keda, &spring, 2), [2.5, 49.5]);
        let autumn = calendar("America/New_York", "2026-11-01");
        assert_eq!(hours("30 1 * * *", Dialect::Keda, &autumn, 3), [1.5, 2.5, 26.5]);
    }

    #[test]
    fn five_fields_mean_minutes_first_to_keda_and_seconds_first_to_cron_hpa() {
        let monday = Calendar::default();
        assert_eq!(hours("0 9 * * *", Dialect::Keda, &monday, 2), [9.0, 33.0]);
        assert_eq!(hours("0 9 * * *", Dialect::CronHpa, &monday, 2), [0.15, 1.15]);
        assert_eq!(hours("@every 90m", Dialect::CronHpa, &monday, 2), [1.5, 3.0]);
        assert_eq!(hours("@date 1999-01-06 06:00:00", Dialect::CronHpa, &monday, 1), [30.0]);
        assert_eq!(hours("0 0 0 30 2 *", Dialect::CronHpa, &monday, 1), []);
    }

    #[test]
    fn either_day_field_matches_unless_one_is_a_star() {
        // The 5th is a Monday. Odd days are the 5th, 7th, 9th; Tuesdays are the 6th and the 13th.
        let monday = Calendar::default();
        assert_eq!(hours("0 0 */2 * TUE", Dialect::Keda, &monday, 3), [0.0, 24.0, 48.0]);
        assert_eq!(hours("0 0 0 */2 * TUE", Dialect::CronHpa, &monday, 1), [192.0]);
        assert_eq!(hours("0 0 ? * 2", Dialect::Keda, &monday, 2), [24.0, 192.0]);
    }

    #[test]
    fn refuses_what_go_refuses() {
        for text in [
            "0 9 * * 7",
            "0 9 L * *",
            "0 9 * * 1#2",
            "0 22-2 * * *",
            "*/0 * * * *",
            "0 0 9 * * *",
            "@daily",
            "",
        ] {
            assert!(Schedule::parse(text, Dialect::Keda, &Calendar::default()).is_err(), "{text}");
        }
        for name in ["Beijing", "Asia/Beijing", "asia/shanghai", "CST", "+08:00", ""] {
            assert!(Zone::named(name).is_none(), "{name}");
        }
    }

    #[test]
    fn a_window_can_span_midnight_and_be_open_at_the_start() {
        let monday = Calendar::default();
        let [start, end] =
            ["0 22 * * *", "0 6 * * *"].map(|text| Schedule::parse(text, Dialect::Keda, &monday).unwrap());
        let found = windows(&start, &end, &monday, Time::hours(24), 100).unwrap();
        assert_eq!(found, [(Time::ZERO, Time::hours(6)), (Time::hours(22), Time::hours(30))]);
    }
}
