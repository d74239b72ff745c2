//! k6: the arrival rates that a script plans, and the requests that a run made.

use hpalab_input::Diagnostic;
use hpalab_input::scenario::MAX_DURATION;
use hpalab_messages::{Message, traffic as words};
use hpalab_model::Time;
use hpalab_model::curve::Point;
use hpalab_model::sorting::Sorting;
use serde_json::Value;

use super::clock::{self, Moment};
use super::refusal;
use super::script::{COMPUTED, Script};
use crate::series::{between, value_at};
use crate::table::{Clock, excerpt};
use crate::{Column, Format, Table, Unit};

const MAX_SCENARIOS: usize = 200;

pub(super) fn is_script(text: &str) -> bool {
    const OPENINGS: [&str; 10] = [
        "export ",
        "module.exports",
        "import ",
        "const ",
        "let ",
        "executor:",
        "stages:",
        "scenarios:",
        "{ scenarios:",
        "{ executor:",
    ];
    let opens = |line: &str| OPENINGS.iter().any(|opening| line.trim_start().starts_with(opening));
    text.lines()
        .take(300)
        .any(|line| line.starts_with("from locust") || (opens(line) && line.contains(['{', '[', '=', '\''])))
}

pub(super) fn read_script(text: &str) -> Result<Table, Diagnostic> {
    if text.contains("from locust") {
        return Err(Diagnostic::general(words::locust_script()));
    }
    let mut script = Script::read(text);
    let options = script.constants.remove("options").unwrap_or_else(|| Script::read_members(text));
    let notes = script.used_fallback.then(words::k6_fallback).into_iter().collect();
    of_options(&options, notes).map_err(|refused| {
        let before = text.split("executor").next().filter(|before| before.len() < text.len());
        Diagnostic { line: before.map_or(1, |before| before.matches('\n').count() as u32 + 1), ..refused }
    })
}

pub(super) fn of_options(options: &Value, mut notes: Vec<Message>) -> Result<Table, Diagnostic> {
    if *options == COMPUTED || options["scenarios"] == COMPUTED {
        return Err(Diagnostic::general(words::k6_computed("options")));
    }
    let scenarios: Vec<(&str, &Value)> = match options["scenarios"].as_object() {
        Some(scenarios) => scenarios.iter().map(|(name, scenario)| (name.as_str(), scenario)).collect(),
        None => vec![("default", options)],
    };
    if scenarios.len() > MAX_SCENARIOS {
        return Err(Diagnostic::general(hpalab_messages::problem::too_many_items(
            "scenarios",
            MAX_SCENARIOS,
        )));
    }
    let (mut names, mut plans) = (Vec::new(), Vec::new());
    for (name, scenario) in scenarios {
        match plan(scenario).map_err(|field| Diagnostic::general(words::k6_computed(field)))? {
            Some(points) => {
                names.push(name);
                plans.push(points);
            }
            None => notes.push(words::k6_scenario_skipped(excerpt(name))),
        }
    }
    if plans.is_empty() {
        return Err(Diagnostic::general(words::k6_virtual_users()));
    }
    notes.push(words::k6_iterations());
    let column = Column::new(&names.join(" + "), &[], Some(Unit::PerSecond), together(&plans));
    Ok(Table { notes, ..Table::new(Format::K6Script, Clock::Elapsed, vec![column])? })
}

/// `None` where the scenario sets no rate. An error is the field that could not be read.
fn plan(scenario: &Value) -> Result<Option<Vec<Point>>, &'static str> {
    let time = |holder: &Value, key: &'static str, default: Option<Time>| {
        let time = match &holder[key] {
            Value::Null => default,
            Value::String(text) => text.parse().ok(),
            millis => millis.as_f64().map(|millis| Time::from_seconds(millis / 1e3)),
        };
        time.filter(|time| (Time::ZERO..=MAX_DURATION).contains(time)).ok_or(key)
    };
    if *scenario == COMPUTED || scenario["executor"] == COMPUTED {
        return Err("executor");
    }
    let is_constant = match scenario["executor"].as_str() {
        Some("constant-arrival-rate") => true,
        Some("ramping-arrival-rate") => false,
        Some(other) if !["-vus", "-iterations", "-controlled"].iter().any(|end| other.ends_with(end)) => {
            return Err("executor");
        }
        _ => return Ok(None),
    };
    let per = time(scenario, "timeUnit", Some(Time::seconds(1)))?.as_seconds();
    let rate = |holder: &Value, key: &'static str| {
        let count = holder[key].as_f64().or_else(|| holder[key].as_str()?.parse().ok());
        count.map(|count| count / per).filter(|rate| rate.is_finite() && *rate >= 0.0).ok_or(key)
    };
    let mut at = time(scenario, "startTime", Some(Time::ZERO))?;
    if is_constant {
        let value = rate(scenario, "rate")?;
        return Ok(Some(vec![
            Point { at, value },
            Point { at: at + time(scenario, "duration", None)?, value },
        ]));
    }
    let value = if scenario["startRate"].is_null() { 0.0 } else { rate(scenario, "startRate")? };
    let mut points = vec![Point { at, value }];
    for stage in
        scenario["stages"].as_array().filter(|stages| stages.iter().all(Value::is_object)).ok_or("stages")?
    {
        at += time(stage, "duration", None)?;
        points.push(Point { at, value: rate(stage, "target")? });
    }
    Ok(Some(points))
}

/// The sum of plans that each count from their first point to their last, with a jump where one starts or ends.
fn together(plans: &[Vec<Point>]) -> Vec<Point> {
    let mut moments: Vec<Time> = plans.iter().flatten().map(|point| point.at).chain([Time::ZERO]).collect();
    moments.shared_sort();
    moments.dedup();
    let mut points = Vec::new();
    for (place, &at) in moments.iter().enumerate() {
        let (mut before, mut after) = (0.0, 0.0);
        for plan in plans {
            let next = plan.partition_point(|point| point.at < at);
            if (1..plan.len()).contains(&next) {
                before += between(plan[next - 1], plan[next], at);
            }
            if (plan[0].at..plan[plan.len() - 1].at).contains(&at) {
                after += value_at(plan, at);
            }
        }
        points.extend((place > 0).then_some(Point { at, value: before }));
        points.extend((place + 1 < moments.len()).then_some(Point { at, value: after }));
    }
    points.dedup();
    points
}

/// What `--out json` writes: an object on each line.
pub(super) fn read_results(text: &str) -> Result<Table, Diagnostic> {
    let mut requests = Vec::new();
    for (text, line) in text.lines().zip(1..).filter(|(text, _)| text.contains("\"http_reqs\"")) {
        let sample: Value = serde_json::from_str(text).map_err(|_| refusal(line, words::bad_json()))?;
        let Some(time) = sample["data"]["time"].as_str() else { continue };
        let Some(Moment::Date { at, .. }) = clock::moment(time, false) else {
            return Err(refusal(line, words::bad_time(excerpt(time))));
        };
        requests.push(("http_reqs", at));
    }
    count_requests(requests.into_iter())
}

/// From each sample's metric and time. k6 logs every request, so here a second with none is truly zero.
pub(super) fn count_requests<'a>(
    samples: impl Iterator<Item = (&'a str, Time)>,
) -> Result<Table, Diagnostic> {
    let seconds: Vec<i64> =
        samples.filter(|(name, _)| *name == "http_reqs").map(|(_, at)| at.0 / 1000).collect();
    let (Some(&first), Some(&last)) = (seconds.iter().min(), seconds.iter().max()) else {
        return Err(Diagnostic::general(words::k6_no_requests()));
    };
    if last - first > MAX_DURATION.0 / 1000 {
        return Err(Diagnostic::general(words::k6_too_long(MAX_DURATION)));
    }
    let mut counts: Vec<Point> =
        (first..=last).map(|at| Point { at: Time::seconds(at), value: 0.0 }).collect();
    seconds.iter().for_each(|second| counts[(second - first) as usize].value += 1.0);
    Table::new(
        Format::K6Results,
        Clock::Utc,
        vec![Column::new("http_reqs", &[], Some(Unit::PerSecond), counts)],
    )
}
