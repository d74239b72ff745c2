//! What an HPA did over time, from the lines of `kubectl get hpa --watch` and from its rescale events.

mod age;
mod events;
mod row;
mod stamp;

use hpalab_model::curve::Point;
use hpalab_model::observed::Stamp;
use hpalab_model::sorting::Sorting;
use hpalab_model::{Quantity, Time};
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use age::Age;
pub use row::Row;
use stamp::Printed;
pub use stamp::write_stamp;

/// A bound on what one text costs.
const MAX_HPAS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub namespace: Option<String>,
    /// Empty where the lines do not name the HPA.
    pub name: String,
    /// The date of time 0, where the lines have dates.
    pub start: Option<Stamp>,
    /// From time 0. Each count holds until the next.
    pub replicas: Vec<Point>,
    /// Those of TARGETS, in its order.
    pub metrics: Vec<MetricHistory>,
    /// How long before the printing the newest event was. That stretch ends `replicas`.
    pub since_last: Time,
    /// Some lines share one AGE, so their times are estimates.
    pub is_coarse: bool,
    /// An event happened over twice, and only its first and last times are printed.
    pub has_merged_events: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MetricHistory {
    /// Only a resource is named, and only since kubectl 1.30.
    pub name: Option<String>,
    pub kind: TargetKind,
    /// As it was first printed.
    pub target: String,
    /// In percent, or in the metric's own unit. NaN is `<unknown>`.
    pub points: Vec<Point>,
}

/// As far as TARGETS shows it. An unnamed average of pods is printed like a value, and counts as one here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    Utilization,
    AverageValue,
    Value,
}

impl History {
    pub fn length(&self) -> Time {
        self.replicas.last().map_or(Time::ZERO, |last| last.at)
    }

    /// As a Scenario's `observed`.
    pub fn observed(&self) -> Value {
        let point = |point: &Point| json!({"at": point.at.to_string(), "value": number(point.value)});
        let replicas = json!({"points": self.replicas.iter().map(point).collect::<Value>()});
        match self.start {
            Some(start) => json!({"start": write_stamp(start), "replicas": replicas}),
            None => json!({"replicas": replicas}),
        }
    }
}

/// One for each HPA that is seen at two moments or more, in the order of the text. Other lines are skipped.
pub fn read(text: &str) -> Vec<History> {
    let mut histories: Vec<History> = watched(text).iter().filter_map(|lines| of_rows(lines)).collect();
    // Rows show all that events do, and on a clock that the events do not share.
    let mut others = events::read(text);
    others.retain(|events| !histories.iter().any(|rows| events.name.is_empty() || rows.name == events.name));
    histories.extend(others);
    histories
}

/// A row, and the time that was printed before it or on a line above it.
type Line<'a> = (Row<'a>, Option<Printed>);

fn watched(text: &str) -> Vec<Vec<Line<'_>>> {
    let (mut hpas, mut above): (Vec<Vec<Line<'_>>>, _) = (Vec::new(), None);
    for line in text.lines() {
        let Some(row) = Row::of(line) else {
            above = stamp::whole(line).or(above);
            continue;
        };
        let printed = stamp::whole(row.prefix).or(above);
        let is_same = |first: &Row<'_>| (first.namespace, first.name) == (row.namespace, row.name);
        match hpas.iter().position(|lines| is_same(&lines[0].0)) {
            Some(place) => hpas[place].push((row, printed)),
            None if hpas.len() < MAX_HPAS => hpas.push(vec![(row, printed)]),
            None => break,
        }
    }
    hpas
}

fn of_rows(lines: &[Line<'_>]) -> Option<History> {
    let first = &lines.get(..2)?[0].0;
    let printed: Option<Vec<Printed>> = lines.iter().map(|(_, printed)| *printed).collect();
    // One date above a whole log tells nothing of its rows.
    let printed = printed.filter(|printed| printed.iter().any(|other| *other != printed[0]));
    let (times, is_coarse) = match &printed {
        Some(printed) => (stamp::times(printed), false),
        None => {
            let ages: Option<Vec<Age>> = lines.iter().map(|(row, _)| Age::of(row.age?)).collect();
            age::times(&ages?)
        }
    };
    let origin = *times.iter().min()?;
    let mut history = History {
        namespace: first.namespace.map(str::to_owned),
        name: first.name.to_owned(),
        start: printed.and_then(|printed| printed[0].dated(origin)),
        is_coarse,
        ..History::default()
    };
    let mut rows: Vec<(Time, &Row<'_>)> =
        times.into_iter().zip(lines).map(|(at, (row, _))| (at - origin, row)).collect();
    rows.shared_sort_by_key(|(at, _)| *at);
    // Of two rows within a second, the later one stands.
    for (at, row) in rows.chunk_by(|a, b| a.0 == b.0).filter_map(<[_]>::last) {
        history.add(*at, row);
    }
    (history.replicas.len() > 1).then_some(history)
}

impl History {
    fn add(&mut self, at: Time, row: &Row<'_>) {
        let [minimum, _, count] = row.counts;
        // A new HPA has no status until its first sync, and kubectl prints that as 0.
        let is_unwritten = count == "0" && minimum != "0" && self.replicas.is_empty();
        let count = count.parse().ok().filter(|_| !is_unwritten);
        self.replicas.extend(count.map(|value| Point { at, value }));

        let shown = row.levels.split(" + ").next().unwrap_or_default().split(',');
        let mut taken = Vec::new();
        for (metric, value) in shown.filter_map(read_level) {
            let is_same = |place: &usize| {
                let known = &self.metrics[*place];
                (&known.name, known.kind) == (&metric.name, metric.kind) && !taken.contains(place)
            };
            let place = (0..self.metrics.len()).find(is_same).unwrap_or(self.metrics.len());
            if place == self.metrics.len() {
                self.metrics.push(metric);
            }
            self.metrics[place].points.push(Point { at, value });
            taken.push(place);
        }
    }
}

/// Such as `cpu: 58%/75%` or `1500m/10 (avg)`: the metric, and its value.
fn read_level(level: &str) -> Option<(MetricHistory, f64)> {
    let (name, figures) = level.split_once(':').map_or((None, level), |(name, rest)| (Some(name), rest));
    let (current, target) = figures.split_once('/')?;
    let kind = match target.trim() {
        target if target.ends_with('%') || target == "<auto>" => TargetKind::Utilization,
        target if target.ends_with("(avg)") || name.is_some() => TargetKind::AverageValue,
        _ => TargetKind::Value,
    };
    let metric = MetricHistory {
        name: name.map(|name| name.trim().to_owned()),
        kind,
        target: target.trim().trim_end_matches("(avg)").trim().to_owned(),
        points: Vec::new(),
    };
    Some((metric, current.trim().trim_end_matches('%').parse().map_or(f64::NAN, Quantity::as_f64)))
}
