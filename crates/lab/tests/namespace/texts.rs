//! Seeded texts of several workloads, as untidy as people's own.

use fastrand::Rng;
use hpalab_lab::{Document, examples};
use hpalab_yaml::{self as yaml, Change};

use crate::support::*;

const UNRELATED: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: notes}
data:\n  base: &shared \"a\u{a0}b\u{200b}\"\n  copy: *shared\n  text: |\n    kind: Secret\n    # not a comment\n";

/// An example in a namespace of its own.
fn moved(example: &str, namespace: &str) -> String {
    let document = open(example, "");
    let id = format!("{namespace}/{}", document.workload().unwrap().name);
    let changes = document.inventory().objects().iter().map(|object| match object.kind() {
        "Scenario" => Change::Set(object.place.keys("spec.workload"), id.as_str().into()),
        _ => Change::Set(object.place.keys("metadata.namespace"), namespace.into()),
    });
    yaml::edit(example, &changes.collect::<Vec<_>>()).unwrap()
}

fn without_scenario(rng: &mut Rng, id: &str) -> String {
    let old_api =
        hpa(id).replace("autoscaling/v2", "autoscaling/v1").split("  metrics:").next().unwrap().to_owned()
            + "  targetCPUUtilizationPercentage: 70\n";
    let counted = deployment(id, "250m").replace("spec:\n  selector", "spec:\n  replicas: 3\n  selector");
    match rng.usize(..5) {
        0 => hpa(id),
        1 => counted,
        2 => joined(&[deployment(id, "1"), scaled_object(id)]),
        3 => joined(&[old_api, counted]),
        _ => joined(&[hpa(id), deployment(id, "500m")]),
    }
}

/// The workloads of a System are meant to affect each other.
fn single_examples() -> impl Iterator<Item = examples::Example> {
    examples::all().filter(|example| !example.text.contains("kind: System"))
}

/// Every example takes its turn as the seed goes up.
fn namespace(seed: u64) -> String {
    let (mut rng, examples) = (Rng::with_seed(seed), single_examples().collect::<Vec<_>>());
    let example = examples[seed as usize % examples.len()].text;
    let mut parts =
        vec![moved(example, "first"), without_scenario(&mut rng, "second/web"), UNRELATED.to_owned()];
    parts.push(without_scenario(&mut rng, "second/cart"));
    rng.shuffle(&mut parts);
    untidy(&joined(&parts), &mut rng)
}

/// With comments, unseen characters, and CRLF on every line or on some.
pub fn untidy(text: &str, rng: &mut Rng) -> String {
    let is_mixed = rng.u8(..4) == 0;
    let mut untidy = String::from(if rng.bool() { "\u{feff}" } else { "" });
    let mut block_indent = None;
    for (number, line) in text.lines().enumerate() {
        let indent = line.len() - line.trim_start().len();
        block_indent = block_indent.filter(|block| indent > *block || line.is_empty());
        let has_room = block_indent.is_none() && line.contains(": ") && !line.ends_with(['|', '-', '>']);
        if line.ends_with(": |") || line.ends_with(": |-") {
            block_indent = Some(indent);
        }
        untidy += line;
        if has_room && rng.u8(..4) == 0 {
            untidy += &format!(" # note\u{a0}{number}\u{200b} 注释");
        }
        untidy += if is_mixed && rng.bool() { "\n" } else { "\r\n" };
    }
    untidy
}

/// One text for each example, and a real namespace as kubectl prints it.
pub fn texts() -> impl Iterator<Item = (Rng, String)> {
    let real = untidy(&fixture("namespace.yaml"), &mut Rng::with_seed(1));
    let seeded = (0..single_examples().count() as u64).map(namespace);
    seeded.chain([real]).zip(0..).map(|(text, seed)| (Rng::with_seed(seed), text))
}

/// The example's workload comes first, then one other.
pub fn some_ids(document: &Document, rng: &mut Rng) -> Vec<String> {
    let mut ids: Vec<String> =
        document.inventory().workloads().iter().map(|workload| workload.id.clone()).collect();
    rng.shuffle(&mut ids);
    ids.sort_by_key(|id| !id.starts_with("first/"));
    ids.truncate(2);
    ids
}
