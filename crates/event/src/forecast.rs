//! What is expected: how much, when, and for how long.

use hpalab_calendar::{parse_date, write_date};
use hpalab_messages::Message;
use hpalab_model::Time;
use hpalab_model::scalers::Calendar;
use serde::{Deserialize, Serialize};

use crate::words;

pub(crate) const DAY: Time = Time::hours(24);
const LARGEST_FACTOR: f64 = 1000.0;
/// A plan that repeats each day must end before it begins again.
const LONGEST: Time = Time::hours(20);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Forecast {
    /// Times the usual load.
    pub factor: f64,
    /// On the wall clock of the Scenario's time zone, counted as if it were UTC. Without a date it is on
    /// the Scenario's default day.
    pub at: Time,
    pub has_date: bool,
    pub duration: Time,
    /// The usual requests a second, where the person gives them.
    pub from: Option<f64>,
}

impl Forecast {
    /// As people type them: `5×`, `20:00` or `2026-11-27 20:00`, and `90m` or `90 minutes`.
    pub fn parse(factor: &str, at: &str, duration: &str) -> Result<Self, Message> {
        let number = factor.trim().trim_end_matches(['x', 'X', '×', '倍']).trim().parse::<f64>().ok();
        let number = number.filter(|number| *number > 1.0 && *number <= LARGEST_FACTOR);
        let on_default_day =
            || parse_date(&format!("{} {}", &write_date(Calendar::DEFAULT_START)[..10], at.trim()));
        let dated = parse_date(at).filter(|_| at.contains([':', '：']));
        let moment = dated.or_else(on_default_day).filter(|moment| moment.offset.is_none());
        let units = [
            ("minutes", "m"),
            ("minute", "m"),
            ("min", "m"),
            ("hours", "h"),
            ("hour", "h"),
            ("分钟", "m"),
            ("小时", "h"),
            (" ", ""),
        ];
        let length = units
            .iter()
            .fold(duration.to_owned(), |text, (word, unit)| text.replace(word, unit))
            .parse::<Time>()
            .ok();
        let longest = if dated.is_some() { DAY * 7 } else { LONGEST };
        let minute = Time::minutes(1);
        Ok(Self {
            factor: number.ok_or_else(|| words::bad_factor(factor, LARGEST_FACTOR))?,
            at: Time(moment.ok_or_else(|| words::bad_time(at))?.wall_clock.0 / minute.0 * minute.0),
            has_date: dated.is_some(),
            duration: length
                .filter(|length| (minute..=longest).contains(length))
                .ok_or_else(|| words::bad_duration(duration, longest))?,
            from: None,
        })
    }

    /// A time on the wall clock, with its date if the forecast has one.
    pub fn show(&self, wall_clock: Time) -> String {
        write_date(wall_clock)[if self.has_date { 0 } else { 11 }..].to_owned()
    }
}
