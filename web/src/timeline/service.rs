//! The charts of what a scenario may have around its HPA, and where on each chart a goal is missed.

use hpalab_lab::Run;
use hpalab_lab::explain::breaches::{breaches, success};
use hpalab_lab::explain::format;
use hpalab_lab::messages::{Message, cluster as words, cluster_parts, page, why};
use hpalab_lab::model::Time;
use hpalab_lab::model::training::Measure;
use hpalab_lab::sim::trace::NodeCounts;

use super::series::{Plot, REPLICAS, Role, Series, Style, TRAFFIC};

const SUCCESS: &str = "success";
const BACKLOG: &str = "backlog";
const LATENCY: &str = "latency";
const THROTTLING: &str = "throttling";

fn level(value: f64) -> impl Iterator<Item = (Time, f32)> {
    [(Time::ZERO, value as f32)].into_iter()
}

/// Each is there only where the scenario speaks of it.
pub fn plots(run: &Run) -> Vec<Plot> {
    let (trace, scenario) = (&run.trace, &run.setup.scenario);
    let has_goal = |measure| scenario.training.goals.iter().any(|goal| goal.measure == measure);
    let line = |name: &str, title, label: Message, colour, values: &[f32]| {
        Plot::new(name, title, vec![Series::sloped(label, colour, Style::Bold, &trace.levels.at, values)])
    };
    let percentages = |name, title, label, colour, shares: &[f32]| {
        let values: Vec<f32> = shares.iter().map(|share| share * 100.0).collect();
        Plot { written: format::percent, ..line(name, title, label, colour, &values) }
    };
    let (felt, has_queue) = (&trace.experience, scenario.queue.is_some());
    let shows_success = has_goal(Measure::SuccessPercent) || scenario.clients.is_some();
    let shows_throttling = scenario.app.bursts.is_some() || has_goal(Measure::ThrottledPercent);
    let plots = [
        has_queue.then(|| line(BACKLOG, words::backlog(), words::waiting(), "actual", &felt.backlog)),
        (shows_success && scenario.table.is_none()).then(|| Plot {
            written: format::percent,
            ..line(SUCCESS, cluster_parts::success(), words::succeeding(), "ready", &success(trace))
        }),
        (!felt.latency.is_empty()).then(|| {
            let label = if has_queue { words::oldest_message() } else { words::mean_latency() };
            let mut plot = line(LATENCY, words::latency(), label, "filled", &felt.latency);
            let tails = [("p95", "actual"), ("p99", "harm")]
                .into_iter()
                .zip(&felt.percentiles)
                .filter(|_| !has_queue);
            plot.series.extend(tails.map(|((name, colour), values)| {
                Series::sloped(why::verbatim(name), colour, Style::Line, &trace.levels.at, values)
            }));
            Plot { written: format::seconds, unit: 0.001, ..plot }
        }),
        (shows_throttling && scenario.table.is_none()).then(|| {
            percentages(THROTTLING, cluster_parts::throttled(), words::of_periods(), "harm", &felt.throttled)
        }),
        (!trace.memory_fullness.is_empty()).then(|| {
            let mut plot = percentages(
                "memory-limit",
                words::memory(),
                words::fullest(),
                "actual",
                &trace.memory_fullness,
            );
            plot.series.push(Series::stepped(words::limit(), "harm", Style::Dashed, level(100.0)));
            plot
        }),
        scenario.nodes.as_ref().map(|_| nodes(run)),
    ];
    plots.into_iter().flatten().collect()
}

fn nodes(run: &Run) -> Plot {
    let counts = |count: fn(&NodeCounts) -> i32| {
        run.trace.node_counts.iter().map(move |counts| (counts.at, count(counts) as f32))
    };
    let series = vec![
        Series::stepped(page::ready(), "ready", Style::Area("ready-tint"), counts(|counts| counts.ready)),
        Series::stepped(
            words::paid_for(),
            "neutral",
            Style::Area("neutral-tint"),
            counts(|counts| counts.total),
        ),
    ];
    let mut plot = Plot::new("nodes", cluster_parts::group_nodes(), series);
    plot.series.insert(
        1,
        Series::stepped(words::pending_pods(), "harm", Style::Bold, counts(|counts| counts.pending_pods)),
    );
    plot
}

/// Shades each goal's breaches on its chart, and draws its limit where the chart is in its unit.
pub fn mark_goals(run: &Run, plots: &mut [Plot]) {
    for goal in &run.setup.scenario.training.goals {
        let (name, is_in_unit) = match goal.measure {
            Measure::DroppedPercent => (TRAFFIC, false),
            Measure::PeakReplicas | Measure::PeakPods => (REPLICAS, false),
            Measure::SuccessPercent => (SUCCESS, true),
            Measure::PeakBacklog => (BACKLOG, true),
            measure if measure.is_latency() => (LATENCY, true),
            Measure::ThrottledPercent => (THROTTLING, true),
            _ => continue,
        };
        if let Some(plot) = plots.iter_mut().find(|plot| plot.name == name) {
            plot.breaches.extend(breaches(&run.setup, &run.trace, *goal));
            let limit =
                Series::stepped(words::goal(), "ink", Style::Dashed, level(goal.limit)).with(Role::Bound);
            plot.series.extend(is_in_unit.then_some(limit));
        }
    }
}
