//! Systems, the VPA and Karpenter, from a text to its run.

mod karpenter;
mod system;
mod vpa;

use std::rc::Rc;

use hpalab_lab::messages::Language;
use hpalab_lab::sim::trace::Entry;
use hpalab_lab::{Document, Options, Run, analyze, examples};

/// An example, in which the first of each old text is replaced by the new.
fn example(id: &str, changes: &[(&str, &str)]) -> String {
    let text = examples::all().find(|example| example.id == id).unwrap().text.to_owned();
    changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn document(text: &str) -> Document {
    Document::from_text(text, &Options::default())
}

fn run(text: &str) -> Rc<Run> {
    let analysis = analyze(&document(text));
    analysis.run.unwrap_or_else(|| panic!("{:?}", analysis.reading.diagnostics))
}

/// Each as `line: message`.
fn faults(text: &str) -> Vec<String> {
    let found = document(text).reading().diagnostics.clone();
    found.iter().map(|fault| format!("{}: {}", fault.line, fault.message.render(Language::English))).collect()
}

/// The second of each such entry.
fn logged(run: &Run, is_wanted: impl Fn(Entry) -> bool) -> Vec<i64> {
    run.trace.log.iter().filter(|(_, entry)| is_wanted(*entry)).map(|(at, _)| at.0 / 1000).collect()
}
