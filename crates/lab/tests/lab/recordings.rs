//! Our answers against those of real control planes, compared as tests/README.md says.

use std::collections::BTreeSet;

use hpalab_lab::json::Strictness;
use hpalab_lab::{Options, Source, convert, examples, read, replay};
use hpalab_model::version::{DIFFERENCES, Evidence};
use hpalab_model::{Quantity, Version};
use serde_json::{Value, json};

use crate::support::{cases, changes, run};

/// Before this, the status was written differently.
const FIRST_WITH_COMPARABLE_STATUS: Version = Version(29);

fn version(case: &Value) -> Version {
    case["kubernetes"].as_str().unwrap().parse().unwrap()
}

/// Runs every case, so that a failure shows how widespread it is.
fn check_all(kind: &str, check: impl Fn(&Value) -> Result<(), String>) {
    let cases = cases(kind);
    let failures: Vec<String> =
        cases.iter().filter_map(|(name, case)| Some(format!("{name}: {}", check(case).err()?))).collect();
    let files: BTreeSet<&str> = failures.iter().filter_map(|failure| failure.split(' ').next()).collect();
    let first = failures[..failures.len().min(8)].join("\n");
    assert!(failures.is_empty(), "{} of {} differ, in {files:?}:\n{first}", failures.len(), cases.len());
}

fn same(ours: &Value, theirs: &Value) -> Result<(), String> {
    if ours == theirs { Ok(()) } else { Err(format!("\n  ours   {ours}\n  theirs {theirs}")) }
}

/// Replays a case with its answers taken out, and compares each step.
fn replay(case: &Value, compare: impl Fn(&Value, &Value) -> Result<(), String>) -> Result<(), String> {
    let mut question = case.clone();
    let steps = question["steps"].as_array_mut().unwrap();
    let expected: Vec<Value> =
        steps.iter_mut().map(|step| step.as_object_mut().unwrap().remove("expect").unwrap()).collect();
    let replayed = replay::case(&question.to_string(), None);
    let answer = replayed.answer.ok_or_else(|| format!("{:?}", replayed.diagnostics))?;
    same(&answer["steps"].as_array().unwrap().len().into(), &expected.len().into())?;
    let mut steps = expected.iter().enumerate();
    steps.try_for_each(|(index, theirs)| {
        compare(&answer["steps"][index], theirs).map_err(|it| format!("step {index}: {it}"))
    })
}

fn by_value(value: &Value) -> Value {
    let entry = |(key, value): (&String, &Value)| match (key.as_str(), value.as_str()) {
        ("value" | "averageValue", Some(text)) => {
            (key.clone(), text.parse::<Quantity>().unwrap().milli().into())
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

fn check_hpa(case: &Value) -> Result<(), String> {
    replay(case, |ours, theirs| {
        same(&ours["replicas"], &theirs["replicas"])?;
        if version(case) < FIRST_WITH_COMPARABLE_STATUS {
            return Ok(());
        }
        same(&by_value(&ours["currentMetrics"]), &by_value(&theirs["currentMetrics"]))?;
        let conditions = |step: &Value| -> Value {
            let conditions = step["conditions"].as_array().unwrap().iter();
            let compared = conditions.map(|it| {
                let message = Some(own_words(it["message"].as_str().unwrap()))
                    .filter(|_| version(case) == Version::DEFAULT);
                (it["type"].as_str().unwrap().to_owned(), json!([it["status"], it["reason"], message]))
            });
            compared.collect()
        };
        same(&conditions(ours), &conditions(theirs))
    })
}

#[test]
fn decisions() {
    check_all("decisions", check_hpa);
}

#[test]
fn behavior() {
    check_all("behavior", check_hpa);
}

#[test]
fn rollouts() {
    check_all("rollouts", |case| replay(case, same));
}

#[test]
fn admission() {
    check_all("admission", |case| {
        let (text, expect) = (case["manifest"].to_string(), &case["expect"]);
        let reading = read(
            &[Source { name: "", text: &text }],
            &Options { kubernetes: Some(version(case)), ..Options::default() },
        );
        let mut refused: Vec<&str> = reading
            .diagnostics
            .iter()
            .filter(|it| Strictness::Lint.is_error(it))
            .map(|it| &*it.path)
            .collect();
        same(&refused.is_empty().into(), &expect["accepted"])
            .map_err(|it| format!("{it} {refused:?} {}", expect["message"]))?;
        if !refused.is_empty() {
            let mut fields: Vec<&str> =
                expect["fields"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
            for list in [&mut refused, &mut fields] {
                list.sort_unstable();
                list.dedup();
            }
            // The server names no field where it cannot decode the manifest at all.
            return if fields.is_empty() { Ok(()) } else { same(&refused.into(), &fields.into()) };
        }
        let manifests = reading.manifests.unwrap();
        let mut spec = convert::objects(&manifests).swap_remove(0)["spec"].take();
        if manifests.hpa.is_none() && spec.get("replicas").is_none() {
            // `convert` leaves this one default out, and the simulation applies it.
            spec["replicas"] = manifests.setup.initial_replicas().into();
        }
        same(&spec, &expect["spec"])
    });
}

fn recorded_changes(case: &Value) -> String {
    let changes = case["expect"]["changes"].as_array().unwrap().iter();
    changes.map(|change| format!("{}:{}", change["at"], change["replicas"])).collect::<Vec<_>>().join(" ")
}

#[test]
fn loops() {
    check_all("loops", |case| {
        same(&changes(&run(&case["objects"].to_string())).into(), &recorded_changes(case).into())
    });
}

#[test]
fn every_named_loop_is_an_example_that_gives_its_recorded_changes() {
    let cases = cases("loops");
    for (_, case) in cases.iter().filter(|(_, case)| !case["id"].as_str().unwrap().starts_with("loop-")) {
        let example = examples::all().find(|example| case["id"] == example.id).unwrap();
        let run = run(example.text);
        let of_version = |(_, other): &&(String, Value)| {
            other["id"] == case["id"] && version(other) == run.setup.scenario.cluster.release.version
        };
        assert_eq!(
            changes(&run),
            recorded_changes(&cases.iter().find(of_version).unwrap().1),
            "{}",
            example.id
        );
        assert!(run.setup.capacity_is_bounded(), "{}", example.id);
    }
}

#[test]
fn the_version_table_claims_only_recordings_that_exist() {
    let decided: Vec<Version> = cases("decisions").iter().map(|(_, case)| version(case)).collect();
    for known in Version::known() {
        assert_eq!(known.is_recorded(), decided.contains(&known), "{known}");
    }
    for difference in DIFFERENCES {
        if let Evidence::Recorded(before, after) = difference.evidence {
            assert!(before.is_recorded() && after.is_recorded(), "{difference:?}");
            assert!(before < difference.since && difference.since <= after, "{difference:?}");
        }
    }
}
