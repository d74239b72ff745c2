//! Triggers that compare a figure from outside the pods with a target and an activation value.

use hpalab_messages::scalers::problem as words;
use hpalab_messages::{Message, problem};
use hpalab_model::hpa::Target;
use hpalab_model::scalers::keda::{Feed, Partitions, Trigger};

use super::scalers::{Scaler, is_target_key};
use super::{ACTIVATIONS, MAX_PARTITIONS, Read, Reader, TARGETS, rabbit_protocol};
use crate::scalers::number;
use crate::{Field, NoteKind, Severity};

const RABBIT_MODES: [&str; 5] = [
    "QueueLength",
    "MessageRate",
    "DeliverGetRate",
    "PublishedToDeliveredRatio",
    "ExpectedQueueConsumptionTime",
];

impl<'a> Reader<'a, '_> {
    pub(super) fn outside(&self, has_formula: bool) -> Read {
        let scaler = Scaler::of(self.kind);
        let has = |name| scaler.is_some_and(|scaler| scaler.has(name));
        let rabbit_mode = (self.kind == "rabbitmq").then(|| self.rabbit_mode());
        let feed = self.feed(match rabbit_mode {
            Some(mode) => [Feed::Backlog, Feed::Arrivals].get(mode).copied(),
            None => has("queue").then_some(Feed::Backlog),
        });
        let (target, place) = self.target(scaler, has_formula && has("source"));
        let target = self.mapping.get("target").number_in(TARGETS).or(target).unwrap_or(1.0);
        let mut metric = self.metric(&self.metric_name(), target);
        if let Target::AverageValue(amount) = metric.target
            && (has("value") || self.kind == "datadog" && self.is_global())
        {
            metric.target = Target::Value(amount);
        }
        let activation = self
            .setting(scaler.map(|scaler| &scaler.activation_keys[..]), |key| key.starts_with("activation"));
        let own =
            activation.as_ref().and_then(|(_, field)| json_number(field, has("whole"), *ACTIVATIONS.start()));
        let by_hand = self.mapping.get("activation").number_in(ACTIVATIONS);
        let trigger = Trigger {
            activation: by_hand.or(own).or(scaler.map(|scaler| scaler.default_activation)).unwrap_or(0.0),
            activation_key: activation.filter(|_| by_hand.is_none()).map(|(key, _)| key.to_owned()),
            is_whole: has("whole") || rabbit_mode == Some(0),
            partitions: has("partitions").then(|| self.partitions(&feed)).flatten(),
            counts_in_flight: self.counts_in_flight(),
            ..self.trigger(metric, feed)
        };
        if scaler.is_none_or(|scaler| scaler.target_keys.is_empty() && scaler.default_target.is_none()) {
            let note = words::trigger_by_hand(&self.label, self.kind, target, trigger.activation);
            self.item.sink.note(NoteKind::Assumed, note);
        }
        (trigger, place.map(|field| field.path))
    }

    /// The first of a scaler's keys that is written, or else its first. An external scaler's keys are its own
    /// affair, so there it is the first that looks right.
    fn setting(
        &self,
        keys: Option<&[&'static str]>,
        looks_right: fn(&str) -> bool,
    ) -> Option<(&'a str, Field<'a>)> {
        match keys.filter(|_| !self.kind.starts_with("external")) {
            Some(keys) => {
                let key = *keys.iter().find(|key| self.get(key).exists()).or(keys.first())?;
                Some((key, self.get(key)))
            }
            None => self.metadata.entries().into_iter().find(|(key, _)| looks_right(key)),
        }
    }

    /// With the place where it is, or would be, written.
    fn target(&self, scaler: Option<&Scaler>, is_optional: bool) -> (Option<f64>, Option<Field<'a>>) {
        let field =
            self.setting(scaler.map(|scaler| &scaler.target_keys[..]), is_target_key).map(|(_, field)| field);
        let (default, by_hand) =
            (scaler.and_then(|scaler| scaler.default_target), self.mapping.get("target").exists());
        let is_whole = scaler.is_some_and(|scaler| scaler.has("whole"));
        let least = if is_optional { 0.0 } else { *TARGETS.start() };
        let written =
            field.as_ref().filter(|_| !by_hand).and_then(|field| json_number(field, is_whole, least));
        match &field {
            _ if default.is_some() || by_hand || is_optional => {}
            Some(field) if field.exists() => {}
            Some(field) if self.kind == "prometheus" => _ = field.required("\"100\""),
            Some(field) => refuse(field, problem::required(field.name(), "\"100\"")),
            None => self.item.get("type").warn(words::trigger_needs_target(self.kind, &self.label)),
        }
        (written.filter(|target| *target > 0.0).or(default), field)
    }

    /// Other types name it after an address or a query, which a link leaves out.
    fn metric_name(&self) -> String {
        match (self.kind, self.text("topic")) {
            ("kafka" | "apache-kafka", "") => format!("kafka-{}-topics", self.text("consumerGroup")),
            ("kafka" | "apache-kafka", topic) => format!("kafka-{topic}"),
            ("rabbitmq", _) => format!("rabbitmq-{}", self.text("queueName")),
            ("aws-sqs-queue", _) => {
                let queue = self.text("queueURL").rsplit('/').next().filter(|name| !name.is_empty());
                format!("aws-sqs-{}", queue.unwrap_or("queue"))
            }
            (kind, _) => kind.to_owned(),
        }
    }

    fn counts_in_flight(&self) -> bool {
        match self.kind {
            "aws-sqs-queue" => self.switch("scaleOnInFlight") != Some(false),
            "azure-queue" => !self.text("queueLengthStrategy").eq_ignore_ascii_case("visibleonly"),
            "rabbitmq" => {
                self.metadata.node.and_then(rabbit_protocol) == Some("http")
                    && self.switch("excludeUnacknowledged") != Some(true)
            }
            _ => false,
        }
    }

    /// Datadog's older way to ask for a Value target.
    fn is_global(&self) -> bool {
        let field = self.get("type");
        if field.exists() && self.item.get("metricType").exists() {
            refuse(&field, words::settings_exclude("type", "metricType"));
        }
        self.text("type").eq_ignore_ascii_case("global")
    }

    /// Its place in [`RABBIT_MODES`].
    fn rabbit_mode(&self) -> usize {
        let [mode, value, old] = ["mode", "value", "queueLength"].map(|key| self.get(key));
        let is_modern = mode.exists() || value.exists();
        if is_modern && old.exists() {
            old.error(words::queue_length_or_mode());
        } else if is_modern {
            mode.required("QueueLength");
            value.required("\"20\"");
        }
        let place = mode.one_of(&RABBIT_MODES).unwrap_or(0);
        if place > 0 && self.metadata.node.and_then(rabbit_protocol) == Some("amqp") {
            refuse(&mode, words::mode_needs_http(RABBIT_MODES[place]));
        }
        place
    }

    fn partitions(&self, feed: &Feed) -> Option<Partitions> {
        const KEYS: [&str; 3] =
            ["allowIdleConsumers", "limitToPartitionsWithLag", "ensureEvenDistributionOfPartitions"];
        let is_on = KEYS.map(|key| self.kind.ends_with("kafka") && self.switch(key) == Some(true));
        let [allows_idle, only_lagging, are_shared_evenly] = is_on;
        // The two Kafka scalers check different ones.
        for place in (1..if self.kind == "kafka" { 3 } else { 2 }).filter(|place| is_on[*place]) {
            if is_on[place - 1] {
                refuse(&self.get(KEYS[place]), words::settings_exclude(KEYS[place - 1], KEYS[place]));
            } else if !self.get("topic").exists() {
                refuse(&self.get(KEYS[place]), words::setting_needs_topic(KEYS[place]));
            }
        }
        let of_queue =
            self.scenario.get("queue").get("partitions").int().filter(|_| matches!(feed, Feed::Backlog(_)));
        let count =
            self.mapping.get("partitions").int().or(of_queue).map(|count| count.clamp(1, MAX_PARTITIONS));
        let is_bounded = !allows_idle || only_lagging || are_shared_evenly;
        if is_bounded && count.is_none() {
            self.item.sink.note(NoteKind::Assumed, words::partitions_unknown(&self.label));
        }
        let is_set =
            |key: &&'static str| self.kind.ends_with("kafka") && !matches!(self.text(key), "" | "false");
        for key in ["partitionLimitation", "excludePersistentLag"].into_iter().filter(is_set) {
            self.item.sink.note(NoteKind::NotSimulated, words::setting_ignored(key, &self.label));
        }
        count.filter(|_| is_bounded).map(|count| Partitions { count, are_shared_evenly })
    }
}

/// KEDA cannot build the trigger, and so makes no HPA. The run goes by what is plainly meant.
fn refuse(field: &Field<'_>, reason: Message) {
    field.report(Severity::Forgivable, words::trigger_refused(reason));
}

/// KEDA reads a number as JSON, which has no `.5`, no `+5` and no whole `10.0`.
fn json_number(field: &Field<'_>, is_whole: bool, least: f64) -> Option<f64> {
    let text = field.node?.scalar_text();
    if is_whole {
        field.expect(words::a_quoted_whole_number, |_| text?.trim().parse::<f64>().ok())?;
    }
    let (value, text) = (number(field, least)?, text?);
    match serde_json::from_str::<serde_json::Number>(text) {
        Ok(read) if !is_whole || read.is_i64() => {}
        _ if is_whole => refuse(field, words::needs_plain_whole(field.name(), value.ceil())),
        _ => refuse(field, words::needs_plain_number(field.name(), value)),
    }
    Some(value)
}
