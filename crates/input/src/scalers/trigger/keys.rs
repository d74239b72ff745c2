//! The keys of a KEDA trigger's `metadata` that are read.

use hpalab_yaml::Node;

use super::scalers::is_target_key;
use crate::Object;

/// What some types read besides their target and their activation.
const OWN_KEYS: [(&str, &str); 8] = [
    ("cpu memory", "type containerName"),
    ("cron", "timezone start end desiredReplicas"),
    ("prometheus", "ignoreNullValues"),
    (
        "kafka apache-kafka",
        "topic consumerGroup allowIdleConsumers limitToPartitionsWithLag ensureEvenDistributionOfPartitions \
        partitionLimitation excludePersistentLag",
    ),
    ("rabbitmq", "queueName mode protocol excludeUnacknowledged"),
    ("aws-sqs-queue", "scaleOnInFlight"),
    ("azure-queue", "queueLengthStrategy"),
    ("datadog", "type"),
];

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Of a `rabbitmq` trigger's `metadata`: `amqp` or `http`, where it or its host tells.
pub fn rabbit_protocol(metadata: &Node) -> Option<&'static str> {
    let text = |key| metadata.get(key).and_then(Node::scalar_text).map(str::trim);
    let told = text("protocol").filter(|protocol| !matches!(*protocol, "" | "auto")).or(text("host"))?;
    ["amqp", "http"].into_iter().find(|protocol| told.starts_with(protocol))
}

/// Whether this key can bear on the result of a trigger of any type.
pub fn is_trigger_setting(key: &str) -> bool {
    is_common_trigger_setting(key) || OWN_KEYS.iter().any(|(_, keys)| has(keys, key))
}

/// Whether it can whatever the type.
pub fn is_common_trigger_setting(key: &str) -> bool {
    is_setting_of("", key)
}

/// Whether it can for this type.
fn is_setting_of(kind: &str, key: &str) -> bool {
    key.starts_with("activation")
        || is_target_key(key)
        || OWN_KEYS.iter().any(|(kinds, keys)| has(kinds, kind) && has(keys, key))
}

impl Object {
    /// For a ScaledObject, whether this key of its trigger at `index` can bear on the result.
    pub fn reads_trigger_setting(&self, index: usize, key: &str) -> bool {
        let trigger = self.at("spec.triggers").and_then(|list| list.items().get(index));
        let topic = trigger.and_then(|trigger| trigger.get("metadata")?.get("topic")?.scalar_text());
        let kind = trigger.and_then(|trigger| trigger.get("type")).and_then(Node::scalar_text);
        // The group names the metric only where no topic does.
        is_setting_of(kind.unwrap_or_default(), key)
            && (key != "consumerGroup" || topic.is_none_or(str::is_empty))
    }
}
