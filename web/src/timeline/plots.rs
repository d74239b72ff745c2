//! What each chart shows of a run.

use hpalab_lab::Run;
use hpalab_lab::controllers::hpa::Tolerance;
use hpalab_lab::explain::format::metric_title;
use hpalab_lab::messages::{charts, cluster, page as words, report, share};
use hpalab_lab::model::Time;
use hpalab_lab::model::hpa::{HpaSpec, Metric, Target};
use hpalab_lab::model::pod::Resource;
use hpalab_lab::sim::level_of;
use hpalab_lab::sim::trace::{Counts, SyncRecord};

use super::series::{Plot, REPLICAS, Role, Series, Style, TRAFFIC};
use super::{requests, scalers, service};

/// Each chart also gets the main line of the baseline's like chart, and what a real cluster was seen to do.
pub fn of(run: &Run, baseline: Option<&Run>) -> Vec<Plot> {
    let (mut plots, mut earlier) = (own_plots(run), baseline.map(own_plots).unwrap_or_default());
    for plot in &mut plots {
        if let Some(place) = earlier.iter().position(|other| other.title == plot.title) {
            let main = earlier.swap_remove(place).series.swap_remove(0);
            plot.series.insert(
                1,
                Series { label: share::baseline(), colour: "baseline", style: Style::Ghost, ..main }
                    .explained(charts::baseline_help()),
            );
        }
    }
    service::mark_goals(run, &mut plots);
    if let Some(comparison) = hpalab_lab::traffic::compare(run) {
        let points = comparison.points.into_iter().map(|point| (point.at, point.value as f32));
        let observed = Series::stepped(words::observed(), "harm", Style::Chain, points);
        plots[0].series.insert(1, observed.explained(charts::observed_help()));
    }
    plots
}

/// What a dashboard would show.
pub fn on_call(run: &Run) -> Plot {
    let mut plot = replicas(run);
    plot.series.retain(|series| series.role != Role::Extra);
    plot
}

fn own_plots(run: &Run) -> Vec<Plot> {
    let metrics = run.setup.hpa.iter().flat_map(|hpa| hpa.spec.metrics.iter().enumerate());
    let metrics = metrics.map(|(index, metric)| metric_plot(run, index, metric));
    let mut plots: Vec<Plot> = [replicas(run)]
        .into_iter()
        .chain(metrics)
        .chain(run.setup.scenario.table.is_none().then(|| traffic(run)))
        .chain(requests::plots(run))
        .chain(service::plots(run))
        .collect();
    scalers::decorate(run, &mut plots);
    plots
}

fn of_specs(run: &Run, value: impl Fn(&HpaSpec) -> f64) -> impl Iterator<Item = (Time, f32)> {
    run.trace.specs.iter().map(move |(at, spec)| (*at, value(spec) as f32))
}

fn replicas(run: &Run) -> Plot {
    let counts = |value: fn(&Counts) -> i32| {
        run.trace.counts.iter().map(move |counts| (counts.at, value(counts) as f32))
    };
    let extra = |label, colour, style, value: fn(&SyncRecord) -> Option<i32>| {
        let points =
            run.trace.syncs.iter().map(|sync| (sync.at, value(sync).map_or(f32::NAN, |count| count as f32)));
        Series::stepped(label, colour, style, points).with(Role::Extra)
    };
    let mut series = vec![
        Series::stepped(words::desired(), "desired", Style::Bold, counts(|counts| counts.desired))
            .explained(charts::desired_help()),
        Series::stepped(words::ready(), "ready", Style::Area("ready-tint"), counts(|counts| counts.ready))
            .explained(charts::ready_help()),
        Series::stepped(
            charts::all_pods(),
            "neutral",
            Style::Area("neutral-tint"),
            counts(|counts| counts.total),
        )
        .explained(charts::all_pods_help()),
    ];
    if run.setup.hpa.is_some() {
        series.extend([
            Series::stepped(
                words::max(),
                "neutral",
                Style::Dashed,
                of_specs(run, |spec| spec.max_replicas.into()),
            )
            .explained(charts::max_help())
            .with(Role::Bound),
            Series::stepped(
                words::min(),
                "neutral",
                Style::Dotted,
                of_specs(run, |spec| spec.min_replicas.into()),
            )
            .explained(charts::min_help())
            .with(Role::Bound),
            extra(charts::from_metrics(), "actual", Style::Line, |sync| sync.recommended.map(|(raw, _)| raw))
                .explained(charts::from_metrics_help()),
            extra(charts::after_window(), "filled", Style::Dashed, |sync| {
                sync.recommended.map(|(_, stabilized)| stabilized)
            })
            .explained(charts::after_window_help()),
            extra(charts::after_limits(), "ink", Style::Dotted, |sync| {
                sync.recommended.and(Some(sync.desired))
            })
            .explained(charts::after_limits_help()),
        ]);
    }
    Plot::new(REPLICAS, report::replicas(), series)
}

fn metric_plot(run: &Run, index: usize, metric: &Metric) -> Plot {
    let (trace, scenario) = (&run.trace, &run.setup.scenario);
    let columns = &trace.metrics[index];
    let target = |spec: &HpaSpec| level_of(spec.metrics[index].target.amount(), metric.target);
    let synced = |label, colour, style, values: &[f32]| {
        Series::stepped(
            label,
            colour,
            style,
            trace.syncs.iter().map(|sync| sync.at).zip(values.iter().copied()),
        )
    };
    let mut series = vec![
        synced(words::seen(), "desired", Style::Bold, &columns.seen).explained(charts::seen_help()),
        Series::stepped(charts::target(), "ink", Style::Dashed, of_specs(run, target))
            .explained(charts::target_help()),
        Series::sloped(charts::actual(), "actual", Style::Line, &trace.levels.at, &columns.actual)
            .explained(charts::actual_help()),
    ];
    if metric.source.is_per_pod() && columns.filled.iter().any(|value| value.is_finite()) {
        series.push(
            synced(charts::assumed(), "filled", Style::Chain, &columns.filled)
                .explained(charts::assumed_help()),
        );
    }
    let ends = trace.specs.iter().skip(1).map(|(at, _)| *at).chain([scenario.duration]);
    let bands = trace.specs.iter().zip(ends).map(|((from, spec), until)| {
        let tolerance = Tolerance::of(spec, &scenario.cluster.flags, scenario.cluster.release);
        (*from, until, target(spec) * (1.0 - tolerance.down).max(0.0), target(spec) * (1.0 + tolerance.up))
    });
    let name = metric_title(&metric.source);
    let (title, unit) = match (metric.target, metric.source.resource()) {
        (Target::Utilization(_), _) => (words::utilization(name), 1.0),
        (Target::AverageValue(_), Some(Resource::Memory)) => (words::per_pod(name), 1024.0 * 1024.0),
        (Target::AverageValue(_), _) => (words::per_pod(name), 0.001),
        _ => (name, 0.001),
    };
    Plot {
        bands: bands.collect(),
        metric: Some(metric.clone()),
        unit,
        ..Plot::new(&format!("metric-{index}"), title, series)
    }
}

fn traffic(run: &Run) -> Plot {
    let levels = &run.trace.levels;
    let line = |label, colour, style, values| Series::sloped(label, colour, style, &levels.at, values);
    let has_queue = run.setup.scenario.queue.is_some();
    // What is offered and not served shows through in the colour of harm, unless it only waits.
    let mut series = match has_queue {
        false => vec![
            line(words::served(), "ready", Style::Area("ready-tint"), &levels.served)
                .explained(charts::served_help()),
            line(charts::incoming(), "harm", Style::Area("harm-tint"), &levels.offered)
                .explained(charts::incoming_help()),
        ],
        true => vec![
            line(cluster::consumed(), "ready", Style::Area("ready-tint"), &levels.served),
            line(cluster::arriving(), "actual", Style::Area("warning-tint"), &levels.offered),
        ],
    };
    if run.setup.scenario.clients.is_some_and(|clients| clients.retries > 0) {
        series.push(line(cluster::with_retries(), "filled", Style::Line, &run.trace.experience.attempts));
    }
    if run.setup.capacity_is_bounded() {
        let capacity = line(words::capacity(), "neutral", Style::Dashed, &levels.capacity).with(Role::Bound);
        series.push(if has_queue { capacity } else { capacity.explained(charts::capacity_help()) });
    }
    Plot::new(TRAFFIC, if has_queue { cluster::messages() } else { words::traffic() }, series)
}
