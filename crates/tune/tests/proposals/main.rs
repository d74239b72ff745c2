//! What advice, sizing, the tuner and a change of autoscaler propose, checked on the edited text itself.

mod fixes;
mod scenarios;
mod settings;
mod situations;

use std::rc::Rc;

use hpalab_advice::{Finding, advise, detect};
use hpalab_experiment::{Run, analyze};
use hpalab_input::{Document, Options, Severity};

fn document(text: &str) -> Document {
    Document::from_text(text, &Options::default())
}

/// Of a text that a cluster would take.
fn run(text: &str) -> Rc<Run> {
    let analysis = analyze(&document(text));
    let errors = analysis.reading.diagnostics.iter().filter(|fault| fault.severity != Severity::Warning);
    assert_eq!(errors.collect::<Vec<_>>(), [] as [&hpalab_input::Diagnostic; 0], "{text}");
    analysis.run.unwrap()
}

fn advised(text: &str) -> Vec<Finding> {
    advise(document(text).manifests().unwrap(), Some(&run(text)))
}

fn codes(text: &str) -> Vec<&'static str> {
    let findings = detect(document(text).manifests().unwrap(), Some(&run(text)));
    findings.iter().map(|finding| finding.code.rule().name).collect()
}
