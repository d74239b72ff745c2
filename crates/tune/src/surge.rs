//! The largest sudden rise in load that stays within the goals.

use hpalab_edit::edits;
use hpalab_experiment::Run;
use hpalab_experiment::stress::{BEGINS_AT, DURATION, SETTLING, level_at};
use hpalab_explain::format::{brief, decimal};
use hpalab_goals::GoalResult;
use hpalab_goals::{Goal, Measure};
use hpalab_input::Document;
use hpalab_messages::{Message, tune as words};
use hpalab_model::Time;
use hpalab_model::curve::Shape;
use hpalab_yaml::{Change, emit};
use serde_json::{Value, json};

use crate::goals::{assumptions, cannot_judge, goals_of_all};
use crate::plan::Opened;
use crate::space::valid_manifests;
use crate::{Bar, Score, Trial};

/// Small strides, so that a step which fails is not leapt over for a larger one that passes by luck.
const STRIDE: f64 = 1.2;
const LARGEST_FACTOR: f64 = 10_000.0;

/// Loads are in requests a second.
#[derive(Clone, Debug)]
pub struct Surge {
    pub from: f64,
    /// The pods that `from` settles at.
    pub replicas: i32,
    /// `None` where even the steady load misses a goal.
    pub to: Option<f64>,
    /// The least load that was seen to miss a goal, if any was.
    pub fails_at: Option<f64>,
    /// The scenario of the step to `to`.
    pub document: Document,
    pub score: Score,
    /// The answer, what limits it, and how it was found.
    pub sentences: Vec<Message>,
}

/// Steps up from `from`, or else from the load that the scenario starts with. Only goals on how well
/// requests are served count, since the others are limits for the scenario's own load and length.
pub fn largest(document: &Document, from: Option<f64>, max_dropped: Option<f64>) -> Result<Surge, Message> {
    let opened = Opened::new(&edits::apply(document, &edits::Edit::BindScenario)?.document)?;
    if opened.run.setup.system.is_some() {
        return Err(hpalab_messages::system::one_workload_only("surge"));
    }
    let scenario = &opened.run.setup.scenario;
    let mut goals = goals_of_all(&[&opened.run], max_dropped)?;
    goals.retain(|own| own.goal.measure.is_of_service());
    if goals.is_empty() {
        return Err(cannot_judge(&opened.run, Measure::DroppedPercent));
    }
    let from = from.unwrap_or(rounded(level_at(&scenario.load, scenario.duration, Time::ZERO)));

    let steady = stepped(&opened, [from, from], SETTLING, None)?;
    let settled = hpalab_sim::run(&valid_manifests(&steady)?.setup).map_err(|_| words::too_heavy())?;
    let replicas = settled.counts_at(SETTLING).desired;
    let step_to = |to| stepped(&opened, [from, to], DURATION, Some(replicas));
    let judge = |to| {
        let setup = valid_manifests(&step_to(to).ok()?).ok()?.setup.clone();
        Some((Score::of(std::slice::from_ref(&setup), &goals, Trial::LUCK, &Bar::default())?, setup))
    };
    let (to, fails_at) = boundary(from, |to| judge(to).map(|(score, _)| score.meets_goals()));
    let (score, setup) = judge(to.unwrap_or(from)).ok_or_else(words::too_heavy)?;

    let mut sentences = vec![headline(from, to, replicas)];
    match fails_at.and_then(|load| Some((load, judge(load)?))) {
        Some((load, (score, setup))) => {
            let missed = goals.iter().zip(&score.goals).find(|(_, margin)| !margin.is_met);
            let worst = missed
                .and_then(|(own, margin)| Some((own.goal, Trial::LUCK.variation(margin.run).run(&setup)?)));
            sentences.extend(worst.into_iter().flat_map(|(goal, run)| why_it_fails(load, goal, &run)));
        }
        None => sentences.push(words::surge_unbounded()),
    }
    sentences.extend([words::surge_method(BEGINS_AT, DURATION), Trial::LUCK.describe(&setup)]);
    sentences.extend(assumptions(&opened.run, max_dropped));
    let fixed = scenario.series.iter().filter(|(_, series)| series.shape != Shape::FollowsLoad);
    sentences.extend(fixed.map(|(name, _)| words::surge_series_fixed(name)));
    Ok(Surge { from, replicas, to, fails_at, document: step_to(to.unwrap_or(from))?, score, sentences })
}

/// The last load that passes and the first that fails, which differ by one in the third digit.
/// `passes` gives `None` for a load that is too heavy to run.
fn boundary(from: f64, passes: impl Fn(f64) -> Option<bool>) -> (Option<f64>, Option<f64>) {
    if passes(from) != Some(true) {
        return (None, Some(from));
    }
    let mut good = from;
    let mut bad = loop {
        let next = rounded((good * STRIDE).max(1.0));
        match passes(next).filter(|_| next <= from.max(100.0) * LARGEST_FACTOR) {
            Some(true) => good = next,
            Some(false) => break next,
            None => return (Some(good), None),
        }
    };
    loop {
        let middle = rounded((good + bad) / 2.0);
        if middle <= good || middle >= bad {
            return (Some(good), Some(bad));
        }
        *(if passes(middle) == Some(true) { &mut good } else { &mut bad }) = middle;
    }
}

/// To three significant digits, and at most three decimals.
fn rounded(load: f64) -> f64 {
    let mut unit = 1.0;
    while load >= unit {
        unit *= 10.0;
    }
    (load * 1e3 / unit).round() * unit / 1e3
}

/// The scenario with a step for its load, and none of its events.
fn stepped(
    opened: &Opened,
    [from, to]: [f64; 2],
    duration: Time,
    pods: Option<i32>,
) -> Result<Document, Message> {
    let scenario = &opened.manifests.scenario;
    let (spec, noise) = (scenario.place.keys("spec"), opened.run.setup.scenario.load.noise);
    let mut load =
        json!({"step": {"from": emit::number(from), "to": emit::number(to), "at": BEGINS_AT.to_string()}});
    if noise.percent > 0.0 {
        load["noise"] = json!({
            "percent": emit::number(noise.percent),
            "interval": noise.interval.to_string(),
            "seed": noise.seed,
        });
    }
    let values = [("load", load), ("duration", duration.to_string().into())];
    let values = values.into_iter().chain(pods.map(|pods| ("initialReplicas", Value::from(pods))));
    let removed = ["events", "observed", "pods"].map(|key| Change::Remove(spec.keys(key)));
    let changes: Vec<Change> =
        values.map(|(key, value)| Change::Set(spec.keys(key), value)).chain(removed).collect();
    Ok(edits::apply_changes(&opened.document, &changes)?.document)
}

fn headline(from: f64, to: Option<f64>, replicas: i32) -> Message {
    match to {
        None => words::surge_none(brief(from), replicas),
        Some(to) if from == 0.0 => words::surge_from_nothing(brief(to), replicas),
        Some(to) => words::surge_found(brief(from), brief(to), decimal(to / from, 2), replicas),
    }
}

fn why_it_fails(load: f64, goal: Goal, run: &Run) -> [Message; 2] {
    [words::surge_fails_at(brief(load), GoalResult::of(goal, run).sentence()), run.verdict()]
}
