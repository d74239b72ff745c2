//! What changed in a Scenario. It changes the run, and no manifest can carry it.

use hpalab_input::Object;
use hpalab_input::origin::{self, Origin};
use hpalab_messages::{Message, export as words};
use hpalab_model::cluster::MetricsServer;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::{Entry, Node, Path};
use serde_json::json;

use super::texts::label;

/// Parts of `spec`, each with its reason and remedy.
pub(super) fn not_carried(before: Option<&Object>, after: &Object) -> Vec<(String, Message)> {
    let (mut found, spec) = (Vec::new(), Path::default().key("spec"));
    for key in keys(before, after, &spec) {
        match key {
            "workload" => {}
            "app" | "cluster" => {
                let part = spec.key(key.to_owned());
                found.extend(keys(before, after, &part).iter().map(|key| part.key((*key).to_owned())));
            }
            _ => found.push(spec.key(key.to_owned())),
        }
    }
    let guesses = [Origin::MadeUp, Origin::Measured].map(|origin| after.values_of(origin, &spec)).concat();
    let differs = |path: &Path| match (before, after.node.find(&path.0)) {
        (Some(before), now) => before.node.find(&path.0).map(Node::to_value) != now.map(Node::to_value),
        // The lab wrote its own Scenario down. What the person has set in it is no longer its guess.
        (None, now) => now.is_some_and(|now| {
            let scalars = origin::scalars(&now.to_value(), path);
            scalars.iter().any(|scalar| !guesses.iter().any(|guess| scalar.0.starts_with(&guess.0)))
        }),
    };
    let is_supplied_duration = before.is_none() && after.text_at("spec.duration") == Some("30m");
    let supplied = json!({"kubeletLag": MetricsServer::USUAL_KUBELET_LAG.to_string()});
    let is_supplied_lag =
        before.is_none() && after.at("spec.cluster.metrics").map(Node::to_value) == Some(supplied);
    let explained = found.iter().filter_map(|path| {
        let field = Path(path.0[1..].to_vec()).to_string();
        let reason = match field.as_str() {
            // The run rests on it, however long it has been there.
            "whatIf" if after.at("spec.whatIf").is_some_and(|what_if| !what_if.entries().is_empty()) => {
                words::what_if()
            }
            _ if !differs(path) => return None,
            "duration" if is_supplied_duration => return None,
            "cluster.metrics" if is_supplied_lag => return None,
            "app.sidecars" => words::injected_sidecar(),
            "cluster.flags" | "cluster.featureGates" | "cluster.provider" => words::cluster_setting(),
            _ => words::scenario_only(),
        };
        Some((format!("{} {field}", label(after)), reason))
    });
    explained.collect()
}

fn keys<'a>(before: Option<&'a Object>, after: &'a Object, path: &Path) -> Vec<&'a str> {
    let maps = [Some(after), before].into_iter().flatten().filter_map(|object| object.node.find(&path.0));
    let mut keys: Vec<&str> = maps.flat_map(Node::entries).map(Entry::name).collect();
    keys.shared_sort();
    keys.dedup();
    keys
}
