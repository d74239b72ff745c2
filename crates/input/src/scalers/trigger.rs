//! A ScaledObject's triggers, and what in the scenario feeds each. Addresses, queries and credentials
//! are never required, since a link leaves them out.

mod keys;
mod outside;
mod scalers;

use std::ops::RangeInclusive;

use hpalab_calendar::{Dialect, windows};
use hpalab_messages::problem;
use hpalab_messages::scalers::problem as words;
use hpalab_model::demand::Queue;
use hpalab_model::hpa::{LabelSelector, Metric, MetricIdentifier, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::quantity::Format;
use hpalab_model::scalers::keda::{Feed, OWNER_LABEL, Trigger};
use hpalab_model::{Feature, Quantity};

pub use keys::{is_common_trigger_setting, is_trigger_setting, rabbit_protocol};

use super::calendar::{Clock, MAX_TIMES, read_schedule, read_zone};
use super::{parse_bool, string, text_at, whole_number};
use crate::field::{hint, nearest};
use crate::{Field, NoteKind, Severity};
use hpalab_yaml::{Node, Path};

const MAX_TRIGGERS: usize = 50;
const MAX_PARTITIONS: i32 = 10_000;
const TARGETS: RangeInclusive<f64> = 0.001..=1e12;
const ACTIVATIONS: RangeInclusive<f64> = -1e12..=1e12;
const USUAL_KINDS: &str = "cpu`, `cron`, `prometheus`, `kafka`, `rabbitmq`, `aws-sqs-queue";

/// The triggers, and the place of each one's target where that is in the ScaledObject.
pub(super) fn read_all(
    list: &Field<'_>,
    owner: &str,
    scenario: &Field<'_>,
    clock: Option<&Clock>,
    has_formula: bool,
) -> (Vec<Trigger>, Vec<Option<Path>>) {
    let mut items = list.items();
    if items.is_empty() {
        list.error(words::no_triggers());
    } else if items.len() > MAX_TRIGGERS {
        list.error(problem::too_many_items("triggers", MAX_TRIGGERS));
        items.clear();
    }
    let kinds: Vec<&str> = items.iter().map(read_kind).collect();
    let most_times = MAX_TIMES / kinds.iter().filter(|kind| **kind == "cron").count().max(1);
    let mappings = scenario.get("triggers").entries();
    let (mut triggers, mut paths): (Vec<Trigger>, _) = (Vec::new(), Vec::new());
    for (index, (item, &kind)) in items.iter().zip(&kinds).enumerate() {
        let label = match (
            item.get("name").text().filter(|name| !name.is_empty()),
            kinds[..index].iter().filter(|earlier| **earlier == kind).count(),
        ) {
            (Some(name), _) => name.to_owned(),
            (None, 0) => kind.to_owned(),
            (None, earlier) => format!("{kind}-{}", earlier + 1),
        };
        if item.get("name").exists() && triggers.iter().any(|earlier| earlier.label == label) {
            item.get("name").error(words::repeated_name(&label));
        }
        let mapping = mappings
            .iter()
            .rfind(|(name, _)| *name == label)
            .map_or(scenario.absent(), |(_, mapping)| mapping.clone());
        let reader =
            Reader { item, metadata: item.get("metadata"), index, kind, label, owner, scenario, mapping };
        let (trigger, target) = match kind {
            "cpu" | "memory" => reader.resource(),
            "cron" => reader.cron(clock, most_times),
            _ => reader.outside(has_formula),
        };
        reader.check(&trigger);
        paths.push(target.filter(|_| !reader.mapping.get("target").exists()));
        triggers.push(trigger);
    }
    (triggers, paths)
}

/// The Scenario's `triggers`, whether or not there is a ScaledObject.
pub(super) fn check_mappings(field: &Field<'_>, triggers: &[Trigger]) {
    let labels = triggers.iter().map(|trigger| trigger.label.as_str());
    for (name, mapping) in field.entries() {
        mapping.section("series target activation partitions").get("series").text();
        mapping.get("target").number_in(TARGETS);
        mapping.get("activation").number_in(ACTIVATIONS);
        mapping.get("partitions").int_in(1..=MAX_PARTITIONS);
        if triggers.is_empty() {
            mapping.warn(words::no_scaled_object(name));
        } else if !labels.clone().any(|label| label == name) {
            mapping.warn(words::no_such_trigger(name, hint(name, labels.clone())));
        }
    }
}

fn read_kind<'a>(item: &Field<'a>) -> &'a str {
    let field = item.object("type name metadata metricType useCachedMetrics authenticationRef").get("type");
    let kind = field.required("prometheus").text().unwrap_or_default();
    if let Some(meant) =
        nearest(kind, scalers::kinds()).filter(|_| scalers::kinds().all(|known| known != kind))
    {
        field.error(words::unknown_trigger_type(kind, problem::did_you_mean(meant)));
    } else if !kind.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-') {
        field.error(words::unknown_trigger_type(kind, problem::known_names(USUAL_KINDS)));
    }
    kind
}

pub(super) fn external_metric(name: String, owner: &str, target: f64, metric_type: &Field<'_>) -> Metric {
    let match_labels = vec![(OWNER_LABEL.to_owned(), owner.to_owned())];
    let selector = Some(LabelSelector { match_labels, ..LabelSelector::default() });
    let target = Quantity::from_milli(((target * 1000.0).round() as i64).max(1), Format::Decimal);
    let is_value = metric_type.one_of(&["AverageValue", "Value"]) == Some(1);
    Metric {
        source: Source::External(MetricIdentifier { name, selector }),
        target: if is_value { Target::Value(target) } else { Target::AverageValue(target) },
    }
}

struct Reader<'a, 'b> {
    item: &'b Field<'a>,
    metadata: Field<'a>,
    index: usize,
    kind: &'a str,
    label: String,
    owner: &'b str,
    scenario: &'b Field<'b>,
    /// The Scenario's own entry for this trigger.
    mapping: Field<'b>,
}

/// A trigger, and the place of its target.
type Read = (Trigger, Option<Path>);

impl<'a> Reader<'a, '_> {
    /// KEDA takes an empty setting, as Helm charts often render one, for an absent one.
    fn get(&self, key: &'static str) -> Field<'a> {
        let field = self.metadata.get(key);
        let is_empty = field.node.and_then(Node::scalar_text).is_some_and(|text| text.trim().is_empty());
        if is_empty { field.absent() } else { field }
    }

    fn text(&self, key: &'static str) -> &str {
        self.get(key).node.and_then(Node::scalar_text).unwrap_or_default()
    }

    fn switch(&self, key: &'static str) -> Option<bool> {
        let field = self.get(key);
        let text = string(&field)?;
        field.expect(problem::a_boolean, |_| parse_bool(text.trim()))
    }

    fn trigger(&self, metric: Metric, feed: Feed) -> Trigger {
        Trigger {
            label: self.label.clone(),
            kind: self.kind.to_owned(),
            metric,
            activation: 0.0,
            activation_key: None,
            is_cached: self.item.get("useCachedMetrics").flag().unwrap_or(false),
            is_whole: false,
            partitions: None,
            counts_in_flight: false,
            feed,
        }
    }

    fn metric(&self, name: &str, target: f64) -> Metric {
        let name = format!("s{}-{}", self.index, name.replace(['/', '.', ':', '%', '(', ')'], "-"));
        external_metric(name, self.owner, target, &self.item.get("metricType"))
    }

    /// The series that the Scenario maps it to or names after it; or else, by `of_queue`, the queue.
    fn feed(&self, of_queue: Option<fn(String) -> Feed>) -> Feed {
        let (mapped, queue) = (self.mapping.get("series"), self.scenario.get("queue").node);
        let name = mapped.text().unwrap_or(&self.label);
        let queue = queue.map(|queue| text_at(queue, "name").map_or(Queue::default().name, str::to_owned));
        let series = self.scenario.get("series").node.map_or(&[][..], Node::entries);
        match (queue, of_queue) {
            _ if series.iter().any(|entry| entry.name() == name) => Feed::Series(name.to_owned()),
            (Some(queue), None) if queue == name => Feed::Backlog(queue),
            (Some(queue), Some(feed)) if queue == name || !mapped.exists() => feed(queue),
            _ => {
                mapped.node.inspect(|_| mapped.error(words::no_such_series(name)));
                Feed::Nothing {
                    reads_zero: self.kind == "prometheus" && self.switch("ignoreNullValues") != Some(false),
                }
            }
        }
    }

    /// A slip in one of these keys would silently give its default.
    fn check_spelling(&self) {
        let scaler = scalers::Scaler::of(self.kind);
        let of_scaler = scaler
            .iter()
            .flat_map(|scaler| scaler.target_keys.iter().chain(&scaler.activation_keys))
            .copied();
        let switches = [
            ("kafka", "allowIdleConsumers"),
            ("cpu", "containerName"),
            ("memory", "containerName"),
            ("prometheus", "ignoreNullValues"),
        ];
        let own: Vec<&str> = of_scaler
            .chain(switches.into_iter().filter(|(kind, _)| *kind == self.kind).map(|(_, key)| key))
            .collect();
        let untargeted = scaler.filter(|scaler| scaler.target_keys.iter().all(|key| !self.get(key).exists()));
        for (key, field) in self.metadata.entries().iter().filter(|(key, _)| !own.contains(key)) {
            let of_another_type =
                || untargeted?.target_keys.first().copied().filter(|_| scalers::is_target_key(key));
            let meant = nearest(key, own.iter().copied()).or_else(of_another_type);
            if let Some(meant) = meant.filter(|meant| !self.get(meant).exists()) {
                field.warn(words::misspelt_trigger_key(key, meant));
            }
        }
    }

    fn check(&self, trigger: &Trigger) {
        self.check_spelling();
        match trigger.feed {
            Feed::Pods | Feed::Schedule { .. } if trigger.is_cached => {
                self.item.get("useCachedMetrics").error(words::cannot_be_cached(self.kind));
            }
            Feed::Nothing { reads_zero: true } => self.item.warn(words::trigger_reads_zero(&self.label)),
            Feed::Nothing { .. } => self.item.warn(words::trigger_unfed(&self.label)),
            Feed::Backlog(_) if trigger.counts_in_flight => {
                self.item.sink.note(NoteKind::Assumed, words::in_flight_counted(&self.label))
            }
            Feed::Backlog(_) => self.item.sink.note(NoteKind::Assumed, words::one_in_flight()),
            _ => {}
        }
    }

    fn resource(&self) -> Read {
        let (old, field, value) = (self.get("type"), self.item.get("metricType"), self.get("value"));
        if old.exists() {
            old.report(Severity::Forgivable, words::type_moved(self.text("type")));
        }
        let kind = if old.exists() && !field.exists() { &old } else { field.required("Utilization") };
        value.required("\"60\"");
        let target = match kind.one_of(&["Utilization", "AverageValue"]) {
            Some(1) => Target::AverageValue(
                string(&value).and_then(|_| value.positive_quantity()).unwrap_or_default(),
            ),
            _ => Target::Utilization(whole_number(&value, 1).unwrap_or(1)),
        };
        let container = self.get("containerName");
        if container.exists() && !container.release.has(Feature::ContainerResource) {
            container.error(problem::container_resource_unavailable(container.release.version));
        }
        let container = string(&container).filter(|name| !name.is_empty()).map(str::to_owned);
        let source = Source::Resource { resource: Resource::named(self.kind), container };
        (self.trigger(Metric { source, target }, Feed::Pods), Some(value.path))
    }

    /// Its target is 1 and its value the count, so the slider of its target moves `desiredReplicas`.
    fn cron(&self, clock: Option<&Clock>, most_times: usize) -> Read {
        let count = self.get("desiredReplicas");
        let is_zero = self.text("desiredReplicas").trim() == "0";
        if is_zero {
            count.error(words::cron_only_raises());
        }
        let replicas = whole_number(count.required("\"10\""), i32::from(!is_zero)).unwrap_or(1).max(1);
        let windows = clock.and_then(|clock| {
            let zone = read_zone(self.get("timezone").required("Asia/Shanghai"));
            let calendar = zone
                .map_or(clock.calendar.clone(), |zone| zone.calendar(clock.calendar.start, clock.duration));
            let [start, end] = ["start", "end"].map(|key| {
                read_schedule(&self.get(key), Dialect::Keda, &calendar, |fault| self.get(key).error(fault))
            });
            if self.text("start").trim() == self.text("end").trim() {
                self.get("end").error(words::start_equals_end());
            }
            let found = windows(&start?, &end?, &calendar, clock.duration, most_times);
            found.ok_or_else(|| self.get("start").error(words::schedule_too_busy(most_times))).ok()
        });
        let spelt = |key| {
            let spellings = [(" ", ""), ("*", "x"), ("/", "Sl"), ("?", "Qm"), (",", "Cm")];
            spellings.iter().fold(self.text(key).to_owned(), |text, (from, to)| text.replace(from, to))
        };
        let metric =
            self.metric(&format!("cron-{}-{}-{}", self.text("timezone"), spelt("start"), spelt("end")), 1.0);
        (
            self.trigger(metric, Feed::Schedule { replicas, windows: windows.unwrap_or_default() }),
            Some(count.path),
        )
    }
}
