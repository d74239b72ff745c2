//! Our answer to a recorded case against the real one, compared as tests/README.md says.

use hpalab_input::{Options, Source, read};
use hpalab_model::sorting::Sorting;
use hpalab_model::{Feature, Quantity, Version};
use serde_json::{Value, json};

use crate::convert;
use crate::json::Strictness;

/// Before this, the status was written differently.
const FIRST_WITH_COMPARABLE_STATUS: Version = Version(29);

/// Where an admission, decisions, behavior, rollouts or VPA case first differs, if it does.
pub fn compare(case: &Value) -> Result<(), String> {
    if case.get("manifest").is_some() {
        admission(case)
    } else if case.get("vpa").is_some() {
        vpa(case)
    } else {
        steps(case, None)
    }
}

/// Whether an HPA case would compare otherwise if its version did the opposite about `feature`.
pub fn depends_on(case: &Value, feature: Feature) -> bool {
    case["steps"][0].get("objects").is_some() && steps(case, Some(feature)).is_ok() != compare(case).is_ok()
}

fn version(case: &Value) -> Result<Version, String> {
    case["kubernetes"].as_str().and_then(|text| text.parse().ok()).ok_or_else(|| "no version".into())
}

fn same(ours: &Value, theirs: &Value) -> Result<(), String> {
    if ours == theirs { Ok(()) } else { Err(format!("\n  ours   {ours}\n  theirs {theirs}")) }
}

fn items(list: &Value) -> Result<&Vec<Value>, String> {
    list.as_array().ok_or_else(|| format!("{list} is not a list"))
}

/// Replays a case with its answers taken out, and compares each step.
fn steps(case: &Value, inverted: Option<Feature>) -> Result<(), String> {
    let mut question = case.clone();
    let steps = question.get_mut("steps").and_then(Value::as_array_mut).ok_or("no steps")?;
    let expected = steps.iter_mut().map(|step| step.as_object_mut()?.remove("expect"));
    let expected: Vec<Value> = expected.collect::<Option<_>>().ok_or("a step has no answer")?;
    let replayed = super::answer(&question.to_string(), None, inverted);
    let answer = replayed.answer.ok_or_else(|| format!("{:?}", replayed.diagnostics))?;
    let answered = items(&answer["steps"])?;
    same(&answered.len().into(), &expected.len().into())?;
    let version = version(case)?;
    answered.iter().zip(&expected).enumerate().try_for_each(|(index, (ours, theirs))| {
        let compared = if case.get("deployment").or(case.get("statefulSet")).is_some() {
            same(ours, theirs)
        } else {
            sync(ours, theirs, version)
        };
        compared.map_err(|fault| format!("step {index}: {fault}"))
    })
}

fn vpa(case: &Value) -> Result<(), String> {
    let mut question = case.clone();
    let mut expected =
        by_value(&question.as_object_mut().and_then(|keys| keys.remove("expect")).ok_or("no answer")?);
    let replayed = super::case(&question.to_string(), None);
    let answer = by_value(&replayed.answer.ok_or_else(|| format!("{:?}", replayed.diagnostics))?["answer"]);
    let Some(rounds) = expected.as_array_mut() else { return same(&answer, &expected) };
    same(&items(&answer)?.len().into(), &rounds.len().into())?;
    items(&answer)?.iter().zip(rounds).try_for_each(|(ours, theirs)| {
        let ties = theirs.as_object_mut().and_then(|keys| keys.remove("ties")).unwrap_or(json!([]));
        items(&ties)?.iter().filter_map(Value::as_str).for_each(|tie| _ = break_tie(tie, ours, theirs));
        same(ours, theirs)
    })
}

/// At a tie either of two buckets is right. Ours is always the lower, and the higher is not above the upper bound's.
fn break_tie(tie: &str, ours: &Value, theirs: &mut Value) -> Option<()> {
    let [container, bound, resource] = tie.split('/').collect::<Vec<_>>()[..] else { return None };
    const LIST: &str = "/recommendation/containerRecommendations";
    let (place, own) = ours
        .pointer(LIST)?
        .as_array()?
        .iter()
        .enumerate()
        .find(|(_, own)| own["containerName"] == container)?;
    let recorded = theirs.pointer_mut(&format!("{LIST}/{place}/{bound}/{resource}"))?;
    (own[bound][resource].as_i64()?..=own["upperBound"][resource].as_i64()?)
        .contains(&recorded.as_i64()?)
        .then(|| *recorded = own[bound][resource].clone())
}

fn sync(ours: &Value, theirs: &Value, version: Version) -> Result<(), String> {
    same(&ours["replicas"], &theirs["replicas"])?;
    if version < FIRST_WITH_COMPARABLE_STATUS {
        return Ok(());
    }
    same(&by_value(&ours["currentMetrics"]), &by_value(&theirs["currentMetrics"]))?;
    let conditions = |step: &Value| -> Result<Value, String> {
        let compared = items(&step["conditions"])?.iter().map(|condition| {
            let message =
                condition["message"].as_str().map(own_words).filter(|_| version == Version::DEFAULT);
            (condition["type"].to_string(), json!([condition["status"], condition["reason"], message]))
        });
        Ok(compared.collect())
    };
    same(&conditions(ours)?, &conditions(theirs)?)
}

fn by_value(value: &Value) -> Value {
    let entry = |(key, value): (&String, &Value)| match (key.as_str(), value.as_str().map(str::parse)) {
        ("value" | "averageValue" | "cpu" | "memory", Some(Ok(quantity))) => {
            (key.clone(), Quantity::milli(quantity).into())
        }
        _ => (key.clone(), by_value(value)),
    };
    match value {
        Value::Object(map) => map.iter().map(entry).collect(),
        Value::Array(items) => items.iter().map(by_value).collect(),
        other => other.clone(),
    }
}

/// A message without what a case does not determine: a client's own error, the recorder's namespace,
/// and which of several pods Go's map order came to first.
fn own_words(message: &str) -> String {
    let (message, _) = message.split_once("unable to fetch metrics").unwrap_or((message, ""));
    let word = |word| match word {
        "default" => "NAMESPACE",
        word if word.starts_with("case-") => "NAMESPACE",
        word if word.starts_with("web-") => "POD",
        word => word,
    };
    message.split([' ', '/']).map(word).collect::<Vec<_>>().join(" ")
}

fn admission(case: &Value) -> Result<(), String> {
    let expect = &case["expect"];
    let scenario =
        |flags| json!({"apiVersion": "hpalab/v1", "kind": "Scenario", "spec": {"cluster": {"flags": flags}}});
    let texts =
        [Some(case["manifest"].to_string()), case.get("flags").map(|flags| scenario(flags).to_string())];
    let sources: Vec<Source<'_>> = texts.iter().flatten().map(|text| Source { name: "", text }).collect();
    let reading = read(&sources, &Options { kubernetes: Some(version(case)?), ..Options::default() });
    let errors = reading.diagnostics.iter().filter(|diagnostic| Strictness::Lint.is_error(diagnostic));
    let mut refused: Vec<&str> = errors.map(|error| &*error.path).collect();
    same(&refused.is_empty().into(), &expect["accepted"])
        .map_err(|fault| format!("{fault} {refused:?} {}", expect["message"]))?;
    if !refused.is_empty() {
        let mut fields: Vec<&str> = items(&expect["fields"])?.iter().filter_map(Value::as_str).collect();
        for list in [&mut refused, &mut fields] {
            list.shared_sort();
            list.dedup();
        }
        // The server names no field where it cannot decode the manifest at all.
        return if fields.is_empty() { Ok(()) } else { same(&refused.into(), &fields.into()) };
    }
    let manifests = reading.manifests.ok_or("nothing was read")?;
    let mut spec = convert::objects(&manifests).first().ok_or("nothing was read")?["spec"].clone();
    if manifests.hpa.is_none() && spec.get("replicas").is_none() {
        // `convert` leaves this one default out, and the simulation applies it.
        spec["replicas"] = manifests.setup.initial_replicas().into();
    }
    same(&spec, &expect["spec"])
}
