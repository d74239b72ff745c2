//! Daylight saving in a file whose times name no zone. Times are kept on the clock of the file's start.

use chrono::{DateTime, Datelike, NaiveDateTime, Timelike, Weekday};
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::sorting::Sorting;

const HOUR: Time = Time::hours(1);

/// Makes the times run on through a change of the clocks. Each of `series` is the places of one series'
/// rows, in the file's order. `are_same` tells whether two rows hold the same values.
pub(super) fn undo(
    times: &mut [Time],
    series: &[&[usize]],
    are_same: impl Fn(usize, usize) -> bool,
) -> Option<Message> {
    let oldest_first = |rows: &&[usize]| {
        let mut rows = rows.to_vec();
        if times[rows[0]] > times[rows[rows.len() - 1]] {
            rows.reverse();
        }
        rows
    };
    let series: Vec<Vec<usize>> = series.iter().map(oldest_first).collect();
    if let Some(hour) = series.iter().find_map(|rows| repeated_hour(times, rows, &are_same)) {
        let later: Vec<usize> = series.iter().flat_map(|rows| after_going_back(times, rows, hour)).collect();
        later.into_iter().for_each(|row| times[row] += HOUR);
        return Some(words::clocks_went_back(date(hour + HOUR - Time::seconds(1))));
    }
    let hour = skipped_hour(times)?;
    times.iter_mut().filter(|at| **at >= hour).for_each(|at| *at = *at - HOUR);
    Some(words::clocks_went_forward(date(hour - Time::seconds(1))))
}

/// The rows whose time the file has passed before, each with the one that first went that far.
fn repeats(times: &[Time], rows: &[usize]) -> Vec<(usize, usize)> {
    let mut latest = rows[0];
    let is_repeat = |row: &usize| {
        latest = if times[*row] > times[latest] { *row } else { latest };
        (latest != *row).then_some((*row, latest))
    };
    rows[1..].iter().filter_map(is_repeat).collect()
}

/// Its start, if the rows go through one whole hour twice, and through no other.
fn repeated_hour(times: &[Time], rows: &[usize], are_same: impl Fn(usize, usize) -> bool) -> Option<Time> {
    let repeats = repeats(times, rows);
    let (first, last) = (repeats.first()?, repeats.last()?);
    let (hour, step) = (hour_of(times[first.0]), usual_step(rows.iter().map(|row| times[*row]).collect()));
    let ends_within = rows.last() == Some(&last.0) && is_night_of_change(hour);
    let is_whole = times[first.0] - hour < step && (hour + HOUR - times[last.1] <= step || ends_within);
    if !is_whole
        || repeats.iter().any(|(row, latest)| hour_of(times[*row]) != hour || hour_of(times[*latest]) != hour)
    {
        return None;
    }
    // Two exports that overlap repeat their values too, and a row or two may repeat by accident.
    let within: Vec<usize> = rows.iter().copied().filter(|row| hour_of(times[*row]) == hour).collect();
    let is_copy = |(row, _): &(usize, usize)| {
        within
            .iter()
            .find(|earlier| times[**earlier] == times[*row])
            .is_some_and(|earlier| are_same(*earlier, *row))
    };
    let is_new = repeats.len() > 1 && times[first.0] < times[first.1] && !repeats.iter().all(is_copy);
    let is_doubled = repeats.len() * 3 > within.len() || ends_within;
    (is_doubled && (is_new || is_night_of_change(hour))).then_some(hour)
}

fn after_going_back(times: &[Time], rows: &[usize], hour: Time) -> Vec<usize> {
    let mut later: Vec<usize> = repeats(times, rows).into_iter().map(|(row, _)| row).collect();
    later.retain(|row| hour_of(times[*row]) == hour);
    // A pod that began within the hour, and did not go through it twice, began after the change.
    let began_after =
        later.is_empty() && times[rows[0]] >= hour && times[rows[rows.len() - 1]] >= hour + HOUR;
    let from = if began_after { hour } else { hour + HOUR };
    later.extend(rows.iter().filter(|row| times[**row] >= from));
    later
}

/// Its start, if exactly one hour is missing on a night on which clocks change.
fn skipped_hour(times: &[Time]) -> Option<Time> {
    let mut times = times.to_vec();
    times.shared_sort();
    times.dedup();
    let step = usual_step(times.clone());
    let hole = times.windows(2).filter(|pair| pair[1] - pair[0] == step + HOUR && step <= HOUR);
    let starts = hole.map(|pair| (pair[0], hour_of(pair[1]) - HOUR));
    starts.filter(|(before, hour)| before < hour && is_night_of_change(*hour)).map(|(_, hour)| hour).next()
}

fn usual_step(mut times: Vec<Time>) -> Time {
    times.shared_sort();
    crate::series::median_step(times.into_iter())
}

fn hour_of(at: Time) -> Time {
    at - Time(at.0.rem_euclid(HOUR.0))
}

/// Nearly everywhere, that is early on a Sunday in spring or autumn.
fn is_night_of_change(hour: Time) -> bool {
    let date = date(hour);
    date.weekday() == Weekday::Sun && date.hour() <= 3 && [3, 4, 9, 10, 11].contains(&date.month())
}

fn date(at: Time) -> NaiveDateTime {
    DateTime::from_timestamp_millis(at.0).unwrap_or_default().naive_utc()
}
