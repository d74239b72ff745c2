//! More Scenarios for one workload.

use hpalab_input::{Document, Manifests};
use serde_json::{Value, json};

use super::draft::Draft;
use super::{Edited, Refusal, SUPPLIED};

/// The chosen situation without what is only true of its own run, to make another from.
pub fn copy(manifests: &Manifests) -> Value {
    let copy = manifests.scenario.to_value();
    let mut spec = copy["spec"].as_object().cloned().unwrap_or_default();
    spec.retain(|key, _| !["lesson", "observed"].contains(&key.as_str()));
    let metadata = copy.get("metadata").filter(|metadata| metadata.is_object()).cloned().unwrap_or(json!({}));
    json!({"apiVersion": copy["apiVersion"], "kind": copy["kind"], "metadata": metadata, "spec": spec})
}

/// Adds a Scenario at the end of the text, and chooses it. Its name is numbered if another has it.
pub fn add(document: &Document, name: &str, mut scenario: Value) -> Result<Edited, Refusal> {
    let mut draft = Draft::open(document)?;
    draft.adopt(&SUPPLIED)?;
    draft.bind_scenario()?;
    let is_free =
        |name: &String| draft.manifests.situation_objects().all(|other| other.situation_name() != name);
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let name = [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
    scenario["metadata"]["name"] = name.as_str().into();
    if let Some(workload) = draft.manifests.scenario.text_at("spec.workload") {
        scenario["spec"]["workload"] = workload.into();
    }
    draft.append(&[scenario])?;
    draft.choose_situation(&name)?;
    let edited = draft.finish();
    match edited.document.reading() {
        reading if reading.has_errors() => Err(reading.diagnostics[0].message.clone()),
        _ => Ok(edited),
    }
}
