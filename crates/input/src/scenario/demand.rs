//! A scenario's `queue`, `clients` and `prices`, and the app's `bursts`.

use hpalab_messages::cluster_parts as words;
use hpalab_model::Time;
use hpalab_model::demand::{Bursts, Clients, Queue};
use hpalab_model::prices::Prices;
use hpalab_model::scenario::Setup;

use crate::{Field, NoteKind};
use hpalab_yaml::Kind;

pub(super) const MAX_RETRIES: i32 = 10;
const MAX_CURRENCY_LENGTH: usize = 8;
pub(super) const PRICES: std::ops::RangeInclusive<f64> = 0.0..=1e9;

pub(super) fn read_queue(field: &Field<'_>) -> Option<Queue> {
    field.section("name partitions initial maxLength").node?;
    let default = Queue::default();
    Some(Queue {
        name: field.get("name").text().map_or(default.name, str::to_owned),
        partitions: field.get("partitions").int_from(1),
        initial: field.get("initial").amount().unwrap_or(default.initial),
        max_length: field.get("maxLength").amount_in(1.0..=1e15),
    })
}

pub(super) fn read_clients(field: &Field<'_>) -> Option<Clients> {
    field.section("retries backoff failureCost timeout thinkTime").node?;
    let (default, cost) = (Clients::default(), field.get("failureCost"));
    let clients = Clients {
        retries: field.get("retries").int_in(0..=MAX_RETRIES).unwrap_or(default.retries),
        backoff: field.get("backoff").time_in(Time(100)..=Time::hours(1)).unwrap_or(default.backoff),
        failure_cost: read_share(&cost, 95.0).unwrap_or(default.failure_cost),
        timeout: field.get("timeout").time_in(Time(1)..=Time::hours(1)).unwrap_or(default.timeout),
        think_time: field.get("thinkTime").time_in(Time(1)..=Time::hours(1)),
    };
    if clients.retries > 0 {
        field.sink.note(NoteKind::Assumed, words::retries_modelled((clients.failure_cost * 100.0).round()));
    }
    Some(clients)
}

/// A percentage, as a fraction. A bare `0.25` could be meant either way.
pub(super) fn read_share(field: &Field<'_>, most_percent: f64) -> Option<f64> {
    let percent = field.percent_in(0.0..=most_percent)?;
    if percent > 0.0 && percent < 1.0 && matches!(field.node?.kind, Kind::Number(..)) {
        field.error(words::share_or_percent(field.name(), percent, (percent * 1000.0).round() / 10.0));
    }
    Some(percent / 100.0)
}

pub(super) fn read_bursts(field: &Field<'_>) -> Option<Bursts> {
    field.section("factor length").node?;
    let default = Bursts::default();
    Some(Bursts {
        factor: field.get("factor").number_in(1.0..=1000.0).unwrap_or(default.factor),
        length: field.get("length").time_in(Time(1)..=Time::seconds(10)).unwrap_or(default.length),
    })
}

pub(super) fn read_prices(field: &Field<'_>) -> Option<Prices> {
    field.section("cpu memory currency").node?;
    let (default, currency) = (Prices::default(), field.get("currency"));
    if currency.text().is_some_and(|text| text.chars().count() > MAX_CURRENCY_LENGTH) {
        currency.error(words::long_currency(MAX_CURRENCY_LENGTH));
    }
    Some(Prices {
        cpu: field.get("cpu").number_in(PRICES).unwrap_or(default.cpu),
        memory: field.get("memory").number_in(PRICES).unwrap_or(default.memory),
        currency: currency.text().map_or(default.currency, str::to_owned),
    })
}

/// What only the whole setup can tell.
pub(super) fn check(spec: &Field<'_>, setup: &Setup) {
    let scenario = &setup.scenario;
    for key in ["queue", "clients", "nodes"].into_iter().filter(|key| spec.get(key).exists()) {
        if scenario.table.is_some() {
            spec.get(key).error(words::not_with_table(key));
        }
    }
    if scenario.estimates_experience() {
        spec.sink.note(NoteKind::Assumed, words::experience_estimated());
    }
    match scenario.clients.filter(|clients| clients.think_time.is_some()) {
        Some(clients) if clients.retries > 0 || scenario.queue.is_some() => {
            spec.get("clients").get("thinkTime").error(words::users_wait_alone())
        }
        Some(_) => spec.sink.note(NoteKind::Assumed, words::users_wait()),
        None => {}
    }
    let Some(queue) = &scenario.queue else { return };
    if !setup.capacity_is_bounded() {
        spec.get("queue").error(words::queue_needs_capacity());
    }
    if scenario.clients.is_some_and(|clients| clients.retries > 0) {
        spec.get("clients").get("retries").error(words::retries_with_queue());
    }
    for (name, series) in spec.get("series").entries().iter().filter(|(name, _)| *name == queue.name) {
        series.error(words::series_is_queue(name));
    }
    if queue.partitions.is_some() {
        spec.sink.note(NoteKind::Assumed, words::partitions_even());
    }
}
