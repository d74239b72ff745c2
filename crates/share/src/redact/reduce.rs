//! A text reduced to what the simulation reads.

use std::collections::BTreeSet;

use hpalab_input::kube::heap;
use hpalab_input::kube::placement::has_local_storage;
use hpalab_input::origin::{self, Origin};
use hpalab_input::scalers::rabbit_protocol;
use hpalab_input::scenario::is_instance_label;
use hpalab_input::{Document, NODE_POOL_KIND, Object, PRIORITY_CLASS_KIND};
use hpalab_yaml::{self as yaml, Kind, Node, Path, emit};
use serde_json::{Map, Value, json};

use super::fields::{self, Rule};
use super::{SOURCE, scenario};

pub(super) struct Reduced {
    pub text: String,
    /// The kind of each object that is left out.
    pub objects: Vec<String>,
    /// The key of each field that is.
    pub fields: Vec<String>,
}

/// It is written anew from the values that are kept, so that nothing else can come along: no comment, no
/// stray line and no key that a later one hides. `None` for a text that does not parse.
pub(super) fn reduce(document: &Document) -> Option<Reduced> {
    let (objects, text) = (document.inventory().objects(), document.text());
    if objects.is_empty() && !text.trim().is_empty() {
        return None;
    }
    let mut selected = BTreeSet::new();
    objects.iter().for_each(|object| collect_selected(&object.node, &mut selected));
    let mut reduced = Reduced { text: String::new(), objects: Vec::new(), fields: Vec::new() };
    let templates: BTreeSet<usize> =
        document.inventory().workloads().iter().filter_map(|workload| workload.template).collect();
    let has_system = document.inventory().system().is_some();
    let reads_priority = has_system || document.inventory().of_kind("ResourceQuota").next().is_some();
    let has_karpenter =
        has_system || objects.iter().any(|object| object.at("spec.nodes.karpenter").is_some());
    let mut documents = Vec::new();
    for (place, object) in objects.iter().enumerate() {
        // A ReplicaSet is read only where an HPA scales it.
        let is_template = templates.contains(&place) && fields::of_kind(object.kind()).is_none();
        let is_read = match object.kind() {
            PRIORITY_CLASS_KIND => has_system,
            NODE_POOL_KIND => has_karpenter,
            _ => true,
        };
        match fields::of_kind(if is_template { "Deployment" } else { object.kind() }).filter(|_| is_read) {
            _ if document.inventory().is_superseded(place) => {}
            _ if object.is_of_lab() => {
                let (text, left_out) = scenario::reduce(document, object)?;
                reduced.fields.extend(left_out.iter().map(last_key));
                documents.push(text);
            }
            Some(entries) => {
                let made_up = object.values_of(Origin::MadeUp, &Path::default());
                let mut filter =
                    Filter { selected: &selected, made_up, left_out: Vec::new(), reads_priority };
                let mut kept =
                    filter.keep(&object.node, Rule::Map(entries), &Path::default()).unwrap_or_default();
                reduce_triggers(object, &mut kept, &mut filter.left_out);
                // A NodePool's other requirements may name zones, teams or accounts.
                if let Some(requirements) =
                    kept.pointer_mut("/spec/template/spec/requirements").and_then(Value::as_array_mut)
                {
                    let key = |own: &Value| own["key"].as_str().unwrap_or("requirements").to_owned();
                    let others = requirements.extract_if(.., |own| !is_instance_label(&key(own)));
                    filter.left_out.extend(others.map(|own| Path::default().key(key(&own))));
                }
                // Of the volumes, only whether one keeps its node is read.
                let pod = kept.pointer_mut("/spec/template/spec").and_then(Value::as_object_mut);
                if let Some(pod) = pod.filter(|_| object.at("spec.template").is_some_and(has_local_storage)) {
                    pod.insert("volumes".to_owned(), json!([{"name": "left-out", "emptyDir": {}}]));
                }
                let is_gutted = filter.left_out.iter().any(|path| !is_of_the_server(path));
                if is_gutted && object.annotation(origin::SOURCE).is_none() && kept.get("metadata").is_some()
                {
                    origin::annotate(&mut kept, origin::SOURCE, SOURCE);
                }
                reduced
                    .fields
                    .extend(filter.left_out.iter().filter(|path| !is_of_the_server(path)).map(last_key));
                documents.push(emit::document(&kept));
            }
            None => reduced.objects.push(object.kind().to_owned()),
        }
    }
    reduced.text = documents.join("---\n");
    Some(reduced)
}

/// A key that one type of trigger reads may be a secret in another.
fn reduce_triggers(object: &Object, kept: &mut Value, left_out: &mut Vec<Path>) {
    let written = object.at("spec.triggers").map_or(&[][..], Node::items);
    let kept = kept.pointer_mut("/spec/triggers").and_then(Value::as_array_mut).into_iter().flatten();
    for (index, (written, kept)) in written.iter().zip(kept).enumerate() {
        let kind = written.get("type").and_then(Node::scalar_text).unwrap_or_default();
        let Some(settings) = kept.get_mut("metadata").and_then(Value::as_object_mut) else { continue };
        settings.retain(|key, _| {
            let is_read = object.reads_trigger_setting(index, key);
            left_out.extend((!is_read).then(|| Path::default().key(key.clone())));
            is_read
        });
        let protocol = written.get("metadata").and_then(rabbit_protocol).filter(|_| kind == "rabbitmq");
        settings.extend(protocol.map(|protocol| ("protocol".to_owned(), protocol.into())));
        // The end of its address names the metric.
        let address = written.get("metadata").and_then(|metadata| metadata.get("queueURL")?.scalar_text());
        if let Some(queue) =
            address.and_then(|address| address.rsplit('/').next()).filter(|_| kind == "aws-sqs-queue")
        {
            settings.insert("queueURL".to_owned(), queue.into());
        }
    }
}

/// No manifest that a person applies has these.
fn is_of_the_server(path: &Path) -> bool {
    let path = path.to_string();
    let metadata = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];
    path.starts_with("status")
        || path.ends_with("/last-applied-configuration")
        || path.strip_prefix("metadata.").is_some_and(|key| metadata.contains(&key))
}

fn last_key(path: &Path) -> String {
    let keys =
        path.0.iter().filter_map(|step| if let yaml::Step::Key(key) = step { Some(key) } else { None });
    let keys: Vec<_> = keys.collect();
    // A label's or an annotation's own name is the person's.
    let map = keys.iter().find(|key| ["labels", "annotations"].contains(&key.as_ref()));
    map.or(keys.last()).map(ToString::to_string).unwrap_or_default()
}

/// The keys of the labels that a selector asks for.
fn collect_selected<'a>(node: &'a Node, keys: &mut BTreeSet<&'a str>) {
    for entry in node.entries() {
        let value = &entry.value;
        match entry.name() {
            "matchLabels" => keys.extend(value.entries().iter().map(|label| label.name())),
            "matchExpressions" => {
                keys.extend(value.items().iter().filter_map(|item| item.get("key")?.scalar_text()))
            }
            "selector" if value.scalar_text().is_some() => {
                keys.extend(
                    value
                        .scalar_text()
                        .into_iter()
                        .flat_map(|text| text.split(','))
                        .filter_map(|term| term.split('=').next()),
                );
            }
            _ => collect_selected(value, keys),
        }
    }
    node.items().iter().for_each(|item| collect_selected(item, keys));
}

struct Filter<'a> {
    selected: &'a BTreeSet<&'a str>,
    /// These are the lab's own, and must keep their values to stay known as guesses.
    made_up: Vec<Path>,
    left_out: Vec<Path>,
    /// Only a quota and a System read the name of a priority class.
    reads_priority: bool,
}

impl Filter<'_> {
    fn keep(&mut self, node: &Node, rule: Rule, path: &Path) -> Option<Value> {
        match (&node.kind, rule) {
            _ if self.made_up.contains(path) || node.scalar_text() == Some(origin::STAND_IN_IMAGE) => {
                Some(node.to_value())
            }
            (Kind::Null, _) => Some(Value::Null),
            (_, Rule::Placeholder(text)) => {
                let placeholder = yaml::parse(text).ok()?.items().first()?.to_value();
                self.left_out.extend((node.to_value() != placeholder).then(|| path.clone()));
                Some(placeholder)
            }
            (Kind::Text(text), Rule::Reduced(reduce)) => {
                let known = reduce(text);
                self.left_out.extend((*known != **text).then(|| path.clone()));
                Some(known.into())
            }
            (Kind::List(items), _) => Some(
                items
                    .iter()
                    .enumerate()
                    .filter_map(|(index, item)| self.keep(item, rule, &path.index(index)))
                    .collect(),
            ),
            (Kind::Map(_), Rule::Map(_) | Rule::Keys(_) | Rule::Labels) => {
                Some(self.keep_entries(node, rule, path))
            }
            (Kind::Bool(..) | Kind::Number(..) | Kind::Text(_), Rule::Value) => Some(node.to_value()),
            _ => self.leave_out(path),
        }
    }

    fn keep_entries(&mut self, map: &Node, rule: Rule, path: &Path) -> Value {
        let mut kept = Map::new();
        // Of two equal keys the last counts, here as for kubectl.
        for entry in map.entries() {
            let (name, place) = (entry.name(), path.key(entry.name().to_owned()));
            let own = match rule {
                _ if name == "priorityClassName" && !self.reads_priority => {
                    rule.under(name).map(|_| Rule::Placeholder("left-out"))
                }
                Rule::Labels => self.selected.contains(name).then_some(Rule::Value),
                _ => rule.under(name),
            };
            let own = own.or(self
                .made_up
                .iter()
                .any(|guess| guess.0.starts_with(&place.0))
                .then_some(Rule::Map(&[])));
            let value = match own {
                Some(own) => self.keep(&entry.value, own, &place),
                None => self.leave_out(&place),
            };
            match value.filter(|value| name != "annotations" || *value != json!({})) {
                Some(value) => drop(kept.insert(name.to_owned(), value)),
                None => drop(kept.shift_remove(name)),
            }
        }
        if let Some(heap) = heap::read(map).filter(|_| rule.under("livenessProbe").is_some()) {
            kept.insert("env".to_owned(), json!([heap::as_variable(heap)]));
        }
        // A pod with no labels at all would be taken to match any selector.
        if matches!(rule, Rule::Labels) && kept.is_empty() && !map.entries().is_empty() {
            kept.insert("left-out".to_owned(), "".into());
        }
        kept.into()
    }

    fn leave_out(&mut self, path: &Path) -> Option<Value> {
        self.left_out.push(path.clone());
        None
    }
}
