//! The HPA's events as the API server holds them, after client-go's correlator (`tools/record/events_cache.go`) has
//! folded, counted and rate-limited them.

use std::collections::{BTreeMap, VecDeque};

use hpalab_messages::Language;
use hpalab_model::Time;
use hpalab_model::sorting::Sorting;

use crate::log::{Origin, Row};

/// The API server's default.
const LIFETIME: Time = Time::hours(1);
/// This many different messages of one reason are folded into one event, until the reason has rested.
const MOST_MESSAGES: usize = 10;
const REST: Time = Time::minutes(10);
/// For each type, this many events get through at once, and then one in each period.
const BURST: i64 = 25;
const REFILL_PERIOD: Time = Time::minutes(5);

pub(super) struct Event {
    pub is_warning: bool,
    pub reason: &'static str,
    pub message: String,
    pub count: usize,
    pub first: Time,
    pub last: Time,
}

/// Those that have not expired at `now`, by their last time.
pub(super) fn stored(log: &[Row], now: Time) -> Vec<Event> {
    let rows: Vec<(&Row, String)> = log
        .iter()
        .filter(|row| row.origin == Origin::Hpa)
        .map(|row| (row, row.message.render(Language::English)))
        .collect();
    // A row stands for one event at each sync.
    let each = rows.iter().enumerate().flat_map(|(place, (row, _))| {
        let gaps = (row.count as i64 - 1).max(1);
        (0..row.count as i64)
            .map(move |index| (row.first + Time((row.last - row.first).0 * index / gaps), place))
    });
    let mut each: Vec<(Time, usize)> = each.collect();
    each.shared_sort();

    let mut recent: BTreeMap<&str, (Time, VecDeque<&str>)> = BTreeMap::new();
    // By reason and message, or by reason alone where folded.
    let (mut counted, mut written) = (BTreeMap::new(), BTreeMap::new());
    // When each type's bucket would be full again.
    let mut full_at = [Time::ZERO; 2];
    for (at, place) in each {
        let (row, message) = (rows[place].0, rows[place].1.as_str());
        let (last, messages) = recent.entry(row.reason).or_default();
        if at - std::mem::replace(last, at) > REST {
            messages.clear();
        }
        messages.extend(Some(message).filter(|message| !messages.contains(message)));
        // Upstream forgets one at random.
        let is_folded = messages.len() >= MOST_MESSAGES && messages.pop_front().is_some();
        let key = (row.reason, (!is_folded).then_some(message));
        let (first, count) = counted.entry(key).or_insert((at, 0));
        *count += 1;
        let full_at = &mut full_at[usize::from(row.is_warning)];
        if *full_at - at <= REFILL_PERIOD * (BURST - 1) {
            *full_at = at.max(*full_at) + REFILL_PERIOD;
            written.insert(key, (at, place, *first, *count, is_folded));
        }
    }

    let mut kept: Vec<_> = written.into_values().filter(|(last, ..)| now - *last < LIFETIME).collect();
    kept.shared_sort();
    let event = |(last, place, first, count, is_folded): (Time, usize, Time, usize, bool)| {
        let (Row { is_warning, reason, .. }, message) = &rows[place];
        let prefix = if is_folded { "(combined from similar events): " } else { "" };
        Event { is_warning: *is_warning, reason, message: format!("{prefix}{message}"), count, first, last }
    };
    kept.into_iter().map(event).collect()
}
