//! Numbers as people read them.

use hpalab_messages::{Message, why};
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::scalers::keda::OWNER_LABEL;

/// With at most `places` decimals, and no trailing zeros.
pub fn decimal(value: f64, places: usize) -> String {
    if !value.is_finite() {
        return if value.is_nan() { "–" } else { "∞" }.to_owned();
    }
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// With about three significant digits, and never fewer than the whole part has.
pub fn brief(value: f64) -> String {
    let places = [100.0, 10.0, 1.0].iter().position(|least| value.abs() >= *least);
    decimal(value, places.unwrap_or(3))
}

/// A share of requests, where a trace of loss must not read as none.
pub fn percent(value: f64) -> String {
    if value > 0.0 && value < 0.01 {
        "<0.01%".to_owned()
    } else {
        decimal(value, if value < 1.0 { 2 } else { 1 }) + "%"
    }
}

/// A relative change with its sign: -0.25 is "−25%".
pub fn signed_percent(change: f64) -> String {
    format!("{}{}", if change < 0.0 { '−' } else { '+' }, percent(change.abs() * 100.0))
}

/// A latency, in the unit that suits it.
pub fn seconds(value: f64) -> String {
    match value {
        ..1.0 => brief(value * 1000.0) + "ms",
        ..120.0 => brief(value) + "s",
        _ => hpalab_model::Time::from_seconds(value.round()).to_string(),
    }
}

/// With cents, and more digits where cents would say too little.
pub fn money(currency: &str, amount: f64) -> String {
    let places = if amount != 0.0 && amount.abs() < 1.0 { 3 } else { 2 };
    format!("{currency}{amount:.places$}")
}

/// A value that is about to be rounded up, with enough decimals to show that it is not whole.
pub(crate) fn before_ceiling(value: f64) -> String {
    let shows_fraction = |text: &String| text.contains('.') || value.fract() == 0.0;
    [2, 4]
        .map(|places| decimal(value, places))
        .into_iter()
        .find(shows_fraction)
        .unwrap_or_else(|| value.to_string())
}

/// An amount of what a metric measures: cores, bytes or a plain value.
pub fn amount(source: &Source, value: f64) -> String {
    match source.resource() {
        _ if value == 0.0 || !value.is_finite() => decimal(value, 0),
        Some(Resource::Cpu) => cores(value),
        Some(Resource::Memory) => bytes(value),
        _ => decimal(value, 3),
    }
}

pub fn cores(value: f64) -> String {
    with_unit(value * 1000.0, 0, "m")
}

pub fn bytes(value: f64) -> String {
    const MEBIBYTE: f64 = 1024.0 * 1024.0;
    if value < MEBIBYTE { with_unit(value / 1024.0, 1, "Ki") } else { with_unit(value / MEBIBYTE, 1, "Mi") }
}

fn with_unit(value: f64, places: usize, unit: &str) -> String {
    decimal(value, places) + if value == 0.0 || !value.is_finite() { "" } else { unit }
}

/// A metric's level, in the unit of a trace's columns.
pub fn level(metric: &Metric, value: f64) -> String {
    match metric.target {
        Target::Utilization(_) if value.is_finite() => decimal(value, 0) + "%",
        _ => amount(&metric.source, value),
    }
}

/// The same, from the controller's unit.
pub(crate) fn reading(metric: &Metric, value: i64) -> String {
    level(metric, hpalab_sim::level_of(value, metric.target))
}

pub fn target(metric: &Metric) -> String {
    reading(metric, metric.target.amount())
}

/// For the start of a heading. Only our own word is capitalised, never a metric's name.
pub fn resource_title(resource: Resource) -> Message {
    metric_title(&Source::Resource { resource, container: None })
}

pub fn metric_title(source: &Source) -> Message {
    match source {
        Source::Resource { resource: Resource::Memory, container: None } => {
            hpalab_messages::control::field_memory()
        }
        _ => metric_name(source),
    }
}

fn is_from_keda(source: &Source) -> bool {
    let selector = if let Source::External(metric) = source { metric.selector.as_ref() } else { None };
    selector.is_some_and(|selector| selector.match_labels.iter().any(|(key, _)| key == OWNER_LABEL))
}

pub fn metric_name(source: &Source) -> Message {
    let name = match source.resource() {
        Some(Resource::Cpu) => why::cpu(),
        Some(Resource::Memory) => why::memory(),
        // KEDA spells a cron trigger's zone and schedules out in its metric's name.
        _ if is_from_keda(source) => {
            why::verbatim(source.name().split_inclusive("-cron").next().unwrap_or_default())
        }
        _ => why::verbatim(source.name()),
    };
    match source {
        Source::Resource { container: Some(container), .. } => why::of_container(name, container),
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_hides_what_matters() {
        assert_eq!(
            [4.0, 1.0133, 3.0004, 3.000_000_1].map(before_ceiling),
            ["4", "1.01", "3.0004", "3.0000001"]
        );
        assert_eq!([0.0, 0.001, 0.254, 12.34].map(percent), ["0%", "<0.01%", "0.25%", "12.3%"]);
        assert_eq!([1200.4, 10.0, 0.4666].map(brief), ["1200", "10", "0.467"]);
    }
}
