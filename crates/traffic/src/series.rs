//! From a table's chosen columns to one series, with its gaps.

use std::collections::BTreeSet;

use hpalab_explain::format::brief;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::curve::Point;
use hpalab_model::observed::Stamp;
use hpalab_model::sorting::Sorting;

use crate::read::scaled;
use crate::table::{Clock, listed};
use crate::{Choice, Column, Format, Meaning, Table, Unit};

/// The most that a scenario takes.
const LARGEST_VALUE: f64 = 1e15;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// From the first sample, in requests a second, cores, bytes, percent or a plain count. A gap has none.
    pub points: Vec<Point>,
    pub gaps: Vec<Gap>,
    /// What was summed, assumed and skipped.
    pub notes: Vec<Message>,
    /// When the first sample was taken, if the file says.
    pub start: Option<Stamp>,
    /// How many columns went into each point.
    pub(crate) present: Vec<u32>,
}

/// The samples on either side of a stretch that has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub from: Time,
    pub to: Time,
}

impl Series {
    /// The usual time between two samples.
    pub fn step(&self) -> Time {
        usual_step(&self.points)
    }

    /// Its size and range, in a sentence.
    pub fn summary(&self) -> Message {
        let values = || self.points.iter().map(|point| point.value);
        let [low, high] = [f64::min, f64::max].map(|pick| brief(values().reduce(pick).unwrap_or(f64::NAN)));
        let length = self.points.last().map_or(Time::ZERO, |last| last.at);
        words::series_summary(self.points.len(), length, self.step(), low, high)
    }
}

impl Table {
    pub fn series(&self, choice: &Choice) -> Series {
        let places: BTreeSet<usize> = choice.columns.iter().copied().collect();
        let chosen: Vec<&Column> = places.iter().filter_map(|place| self.columns.get(*place)).collect();
        let mut notes = self.notes.clone();
        notes.extend(chosen.iter().flat_map(|column| column.notes.clone()).take(5));
        if chosen.len() > 1 && choice.meaning != Meaning::PodCount {
            notes.push(words::columns_summed(
                chosen.len(),
                listed(chosen.iter().map(|column| column.name.as_str())),
            ));
        }
        if self.is_assumed(choice) {
            notes.push(words::meaning_assumed());
        }
        if let Some(guess) =
            chosen.first().map(|column| column.guess).filter(|guess| guess.unit == choice.unit)
        {
            notes.extend(guess.window.map(words::counted_over));
            notes.extend(guess.factor.filter(|_| choice.unit == Unit::FromQuery).map(words::factor_undone));
        }
        let parts = usable(&chosen, choice, &mut notes);

        let (mut points, present) = sum(&parts);
        if choice.meaning == Meaning::PodCount {
            points.iter_mut().zip(&present).for_each(|(point, count)| point.value = f64::from(*count));
        }
        let mut gaps = if self.format == Format::K6Script { Vec::new() } else { self.gaps(&points, &chosen) };
        let origin = points.first().map_or(Time::ZERO, |first| first.at);
        let step = usual_step(&points).as_seconds();
        for point in &mut points {
            *point = Point { at: point.at - origin, value: choice.unit.normalize(point.value, step) };
        }
        gaps.iter_mut().for_each(|gap| *gap = Gap { from: gap.from - origin, to: gap.to - origin });
        if let Some(longest) = gaps.iter().rev().max_by_key(|gap| gap.to - gap.from) {
            notes.push(words::gaps_found(gaps.len(), longest.from.clock(), longest.to.clock()));
        }
        let length = points.last().map_or(Time::ZERO, |last| last.at);
        let outside = self.rows.iter().filter(|at| !(origin..=origin + length).contains(at)).count();
        notes.extend((outside > 0).then(|| words::ends_empty(outside)));
        let start = Some(Stamp { since_1970: origin, is_utc: self.clock == Clock::Utc });
        let start = start.filter(|_| self.clock != Clock::Elapsed);
        Series { points, gaps, notes, start, present }
    }

    /// A gap is a row or a sample without a value, or a hole in times that are otherwise even.
    fn gaps(&self, points: &[Point], chosen: &[&Column]) -> Vec<Gap> {
        let samples = chosen.iter().flat_map(|column| &column.samples);
        let mut expected: Vec<Time> =
            samples.map(|sample| sample.at).chain(self.rows.iter().copied()).collect();
        expected.shared_sort();
        let step = chosen.iter().map(|column| usual_step(&column.samples)).min().unwrap_or_default();
        let spans = || points.windows(2).map(|pair| Gap { from: pair[0].at, to: pair[1].at });
        let is_long = |span: &Gap| !is_one_step(span.to - span.from, step);
        // kubectl prints a row only when something changes.
        let is_even = self.format != Format::Kubectl && spans().filter(is_long).count() * 2 < points.len();
        let skips_one = |span: &Gap| {
            expected.get(expected.partition_point(|at| *at <= span.from)).is_some_and(|at| *at < span.to)
        };
        spans().filter(|span| (is_even && is_long(span)) || skips_one(span)).collect()
    }
}

/// Each column's good samples, as rates if it is a counter.
fn usable(chosen: &[&Column], choice: &Choice, notes: &mut Vec<Message>) -> Vec<Vec<Point>> {
    let is_counter = choice.meaning == Meaning::Counter || choice.unit == Unit::CpuSeconds;
    let (mut not_numbers, mut out_of_range, mut resets) = (0, 0, 0);
    let mut parts = Vec::new();
    for column in chosen {
        let mut samples = column.samples.clone();
        if column.guess.scale(choice.unit) != 1.0 {
            let scale = column.guess.scale(choice.unit);
            samples.iter_mut().for_each(|sample| sample.value = scaled(sample.value, scale));
        }
        samples.retain(|sample| (0.0..=LARGEST_VALUE).contains(&sample.value));
        let numbers = column.values().count();
        not_numbers += column.samples.len() - numbers;
        out_of_range += numbers - samples.len();
        if is_counter {
            resets += samples.windows(2).filter(|pair| pair[1].value < pair[0].value).count();
            samples = rates(&samples);
        }
        parts.push(samples);
    }
    notes.extend((not_numbers > 0 && chosen.len() > 1).then(|| words::not_numbers_left_out(not_numbers)));
    notes.extend((out_of_range > 0).then(|| words::out_of_range_left_out(out_of_range)));
    notes.extend(is_counter.then(|| words::counter_differenced(resets)));
    parts
}

/// The rise in each second since the sample before. The first sample takes the rate of the second.
fn rates(counts: &[Point]) -> Vec<Point> {
    let rates = counts.windows(2).filter(|pair| pair[0].at < pair[1].at).map(|pair| {
        let rise = if pair[1].value < pair[0].value { pair[1].value } else { pair[1].value - pair[0].value };
        Point { at: pair[1].at, value: rise / (pair[1].at - pair[0].at).as_seconds() }
    });
    let first = rates.clone().next().map(|second| Point { at: counts[0].at, ..second });
    first.into_iter().chain(rates).collect()
}

/// The sum of the parts that are present at each moment, and how many they are. Pods are often scraped
/// at different instants, so a part also counts as present between two samples that are one step apart.
fn sum(parts: &[Vec<Point>]) -> (Vec<Point>, Vec<u32>) {
    if let [only] = parts {
        return (only.clone(), vec![1; only.len()]);
    }
    let mut moments: Vec<Time> = parts.iter().flatten().map(|point| point.at).collect();
    moments.shared_sort();
    moments.dedup();
    let (Some(&first), Some(&last)) = (moments.first(), moments.last()) else { return Default::default() };
    let mut totals = vec![(0.0, 0); moments.len()];
    // Within a step of either end, some parts have not had their turn, and a sum would be too low.
    let mut whole = (first, last);
    let step =
        parts.iter().filter(|part| part.len() > 1).map(|part| usual_step(part)).min().unwrap_or_default();
    let has = |part: &[Point], at: Time| part.binary_search_by_key(&at, |point| point.at).is_ok();
    let [earliest, latest] = [first, last].map(|end| parts.iter().find(|part| has(part, end)));
    for part in parts.iter().filter(|part| !part.is_empty()) {
        let (begins, ends) = (part[0].at, part[part.len() - 1].at);
        if begins - first < step && earliest.is_some_and(|earliest| !has(earliest, begins)) {
            whole.0 = whole.0.max(begins);
        }
        if last - ends < step && latest.is_some_and(|latest| !has(latest, ends)) {
            whole.1 = whole.1.min(ends);
        }
        let mut next = 0;
        let skipped = moments.partition_point(|at| *at < begins);
        for (at, total) in moments.iter().zip(&mut totals).skip(skipped).take_while(|(at, _)| **at <= ends) {
            while part[next].at < *at {
                next += 1;
            }
            let (from, to) = (part[next.saturating_sub(1)], part[next]);
            if to.at == *at || is_one_step(to.at - from.at, step) {
                *total = (total.0 + between(from, to, *at), total.1 + 1);
            }
        }
    }
    let kept = moments.into_iter().zip(totals).filter(|(at, _)| (whole.0..=whole.1).contains(at));
    kept.map(|(at, (value, present))| (Point { at, value }, present)).unzip()
}

/// On the line through two points.
pub(crate) fn between(from: Point, to: Point, at: Time) -> f64 {
    match at {
        _ if at >= to.at => to.value,
        _ if at <= from.at => from.value,
        _ => from.value + (to.value - from.value) * (at - from.at).0 as f64 / (to.at - from.at).0 as f64,
    }
}

/// On the line through all the points, and flat outside them. NaN where there are none, or at a gap.
pub(crate) fn value_at(points: &[Point], at: Time) -> f64 {
    let next = points.partition_point(|point| point.at <= at);
    match (points.get(next.saturating_sub(1)), points.get(next).or(points.last())) {
        (Some(from), Some(to)) => between(*from, *to, at),
        _ => f64::NAN,
    }
}

/// The last value at or before a moment, or else the first.
pub(crate) fn held_at(points: &[Point], at: Time) -> f64 {
    let next = points.partition_point(|point| point.at <= at);
    points.get(next.saturating_sub(1)).map_or(f64::NAN, |point| point.value)
}

fn is_one_step(length: Time, step: Time) -> bool {
    length * 2 <= step * 3
}

/// The median, or a second where there is nothing to go by.
pub(crate) fn usual_step(points: &[Point]) -> Time {
    median_step(points.iter().map(|point| point.at))
}

pub(crate) fn median_step(times: impl Iterator<Item = Time> + Clone) -> Time {
    let mut steps: Vec<Time> = times.clone().zip(times.skip(1)).map(|(at, next)| next - at).collect();
    steps.retain(|step| *step > Time::ZERO);
    steps.shared_sort();
    steps.get(steps.len().saturating_sub(1) / 2).copied().unwrap_or(Time::seconds(1))
}

/// The longest time that divides every step.
pub(crate) fn common_step(points: &[Point]) -> Time {
    fn greatest_divisor(a: i64, b: i64) -> i64 {
        if b == 0 { a } else { greatest_divisor(b, a % b) }
    }
    Time(points.iter().fold(0, |step, point| greatest_divisor(step, (point.at - points[0].at).0)).max(1))
}
