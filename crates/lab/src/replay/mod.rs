//! Our controllers' answers to the cases of a recording. Only the comparison reads a case's `expect`.

mod compare;
mod hpa;
mod rollout;
mod vpa;

pub use compare::{compare, depends_on};
pub use hpa::syncs;
use hpalab_input::{Diagnostic, Field, Severity, Sink};
use hpalab_messages::problem;
use hpalab_model::{Feature, Release, Version};
use hpalab_yaml::{self as yaml, Node};
use serde_json::{Value, json};

pub struct Replayed {
    /// `{"id", "steps"}`, or for the VPA `{"id", "answer"}`. `None` where the case was refused.
    pub answer: Option<Value>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Replays one line. `version` stands in for the case's own.
pub fn case(line: &str, version: Option<Version>) -> Replayed {
    answer(line, version, None)
}

fn answer(line: &str, version: Option<Version>, inverted: Option<Feature>) -> Replayed {
    let sink = Sink::default();
    let parsed = yaml::parse(&yaml::tidy(line)).ok();
    let case = parsed
        .as_ref()
        .and_then(|documents| documents.items().first())
        .filter(|case| case.get("steps").or(case.get("vpa")).is_some());
    let answer = case.map(|case| {
        let root = Field::root(case, 0, Release::default(), &sink);
        if root.get("vpa").exists() {
            return json!({"id": case.get("id").map(Node::to_value), "answer": vpa::answer(&root)});
        }
        let steps = if root.get("deployment").exists() || root.get("statefulSet").exists() {
            rollout::steps(&root)
        } else {
            hpa::steps(&root, version, inverted)
        };
        json!({"id": case.get("id").map(Node::to_value), "steps": steps})
    });
    if answer.is_none() {
        sink.push(Diagnostic::general(problem::not_a_recording()));
    }
    let (diagnostics, _) = sink.finish();
    let is_refused = diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    Replayed { answer: answer.filter(|_| !is_refused), diagnostics }
}
