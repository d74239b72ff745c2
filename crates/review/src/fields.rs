//! The fields that differ between two versions of a workload.

use hpalab_input::{Document, Manifests, Options};
use hpalab_share::link::Link;
use hpalab_share::redact::redact;
use hpalab_share::standalone;
use hpalab_yaml::emit;
use serde_json::Value;

/// A map that is longer is listed key by key.
const LONGEST_VALUE: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct FieldChange {
    pub kind: String,
    /// Under `spec`, or from the root for any other.
    pub path: String,
    /// Before and after, as YAML. `None` where it is not set.
    pub values: [Option<String>; 2],
}

pub fn changes(versions: [Option<&Manifests>; 2]) -> Vec<FieldChange> {
    let [before, after] = versions.map(|version| version.and_then(read_objects).unwrap_or_default());
    let mut changes = Vec::new();
    let mut earlier: Vec<&Value> = before.iter().collect();
    for object in &after {
        let place = earlier.iter().position(|old| old["kind"] == object["kind"]);
        compare_objects(place.map_or(&Value::Null, |place| earlier.remove(place)), object, &mut changes);
    }
    earlier.into_iter().for_each(|old| compare_objects(old, &Value::Null, &mut changes));
    changes
}

/// Only what a link would hold, so that no secret reaches a pull request.
fn read_objects(manifests: &Manifests) -> Option<Vec<Value>> {
    let link = redact(&Link { text: standalone::text(manifests, []), ..Link::default() }).ok()?.link;
    let document = Document::from_text(link.text, &Options::default());
    Some(document.inventory().objects().iter().map(|object| object.node.to_value()).collect())
}

fn compare_objects(before: &Value, after: &Value, changes: &mut Vec<FieldChange>) {
    let kind = after["kind"].as_str().or(before["kind"].as_str()).unwrap_or_default();
    let mut add = |path: String, values: [&Value; 2]| {
        let is_own_mark = path.contains("annotations.hpalab/");
        let path = path.trim_start_matches('.').replace("template.spec.", "");
        let values = values.map(|value| (!value.is_null()).then(|| emit::flow(value)));
        changes.extend((!is_own_mark).then(|| FieldChange { kind: kind.to_owned(), path, values }));
    };
    compare(String::new(), [&before["spec"], &after["spec"]], &mut add);
    let annotations = [before, after].map(|object| &object["metadata"]["annotations"]);
    compare("annotations".to_owned(), annotations, &mut add);
}

fn compare(path: String, [before, after]: [&Value; 2], add: &mut impl FnMut(String, [&Value; 2])) {
    let is_map = |value: &Value| value.is_object() || value.is_null();
    match (before, after) {
        _ if before == after => {}
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                let name = new["name"].as_str().map_or(index.to_string(), str::to_owned);
                compare(format!("{path}[{name}]"), [old, new], add);
            }
        }
        // A new object is listed by its own keys, and a new map as one value if that is short.
        _ if is_map(before)
            && is_map(after)
            && (before.is_object() == after.is_object()
                || !path.contains('.')
                || [before, after].iter().any(|value| emit::flow(value).len() > LONGEST_VALUE)) =>
        {
            let [old, new] =
                [before, after].map(|value| value.as_object().into_iter().flatten().map(|(key, _)| key));
            for key in new.chain(old.filter(|key| after.get(key).is_none())) {
                compare(format!("{path}.{key}"), [&before[key], &after[key]], add);
            }
        }
        _ => add(path, [before, after]),
    }
}
