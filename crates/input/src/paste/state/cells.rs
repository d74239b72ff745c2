//! Which metric each figure in a row of `kubectl get hpa` is of.

use hpalab_model::Quantity;
use hpalab_model::hpa::{HpaSpec, Metric, Source, Target};
use hpalab_model::pasted::{Level, Pasted};
use hpalab_model::sorting::Sorting;

use crate::paste::table::Cell;

pub(super) fn has_target(metric: &Metric, cell: &Cell<'_>) -> bool {
    match (metric.target, cell.target.strip_suffix('%')) {
        (Target::Utilization(percent), Some(shown)) => shown.parse() == Ok(percent),
        (Target::Utilization(_), None) => cell.target == "<auto>",
        (target, _) => cell.target.parse().is_ok_and(|shown: Quantity| shown.milli() == target.amount()),
    }
}

/// The metric behind each cell: one of its kind with the same target, or else the first of its kind.
pub(super) fn matching_metrics<'a>(cells: &[Cell<'_>], spec: &'a HpaSpec) -> Vec<Option<&'a Metric>> {
    // A cluster that does not name resources stores HPAs as `autoscaling/v1`, which puts CPU last.
    let mut free: Vec<&Metric> = spec.metrics.iter().collect();
    free.shared_sort_by_key(|metric| metric.source == Metric::cpu_utilization(1).source);
    let is_of_kind = |metric: &Metric, cell: &Cell<'_>| {
        let is_share = matches!(metric.target, Target::Utilization(_));
        is_share == (cell.target.ends_with('%') || cell.target == "<auto>")
            && cell.resource.is_none_or(|name| {
                matches!(metric.source, Source::Resource { .. }) && metric.source.name() == name
            })
            && !(cell.is_average && metric.source.is_per_pod())
    };
    let mut matched = vec![None; cells.len()];
    for needs_target in [true, false] {
        for (cell, slot) in cells.iter().zip(&mut matched).filter(|(_, slot)| slot.is_none()) {
            let place = free
                .iter()
                .position(|metric| is_of_kind(metric, cell) && (!needs_target || has_target(metric, cell)));
            *slot = place.map(|place| free.remove(place));
        }
    }
    matched
}

pub(super) fn levels(cells: &[Cell<'_>], metrics: &[Option<&Metric>]) -> Pasted {
    let mut pasted = Pasted::default();
    for (cell, metric) in cells.iter().zip(metrics).filter_map(|(cell, metric)| Some((cell, (*metric)?))) {
        let (amount, none) = (cell.current.parse().ok(), Level::default());
        let level = match metric.target {
            Target::Utilization(_) => {
                Level { utilization: cell.current.trim_end_matches('%').parse().ok(), ..none }
            }
            Target::AverageValue(_) => Level { average: amount, ..none },
            Target::Value(_) | Target::Mismatched => Level { value: amount, ..none },
        };
        pasted.levels.push((metric.source.clone(), level));
    }
    pasted
}
