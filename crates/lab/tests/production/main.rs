//! What it takes to put a change into production: situations, runtimes, events and reviews.

mod events;
mod pace;
mod reviews;
mod runtimes;
mod situations;

use std::rc::Rc;

use hpalab_lab::messages::{Language, Message};
use hpalab_lab::{Document, Options, Run, analyze};

/// A Java service that serves 400 requests a second on each pod, and starts in 45 s.
const SERVICE: &str = include_str!("../../../../tests/manual/java/with-hpa.yaml");
const APP: &str = "app: {pullTime: 10s, bootTime: 10s, containers: {app: {
    cpu: {idle: 0, perRequest: 5ms, startup: {work: 90s, usage: 2}}, memory: {idle: 1200Mi}}}}";

fn scenario(name: &str, fields: &str) -> String {
    format!(
        "---\napiVersion: hpalab/v1\nkind: Scenario\nmetadata: {{name: {name}}}\nspec: {{{fields},\n  {APP}}}\n"
    )
}

fn service(situations: &[(&str, &str)]) -> String {
    situations.iter().fold(SERVICE.to_owned(), |text, (name, fields)| text + &scenario(name, fields))
}

fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replace(old, new)
}

fn document(text: &str) -> Document {
    Document::from_text(text, &Options::default())
}

fn run_of(document: &Document) -> Rc<Run> {
    let analysis = analyze(document);
    analysis.run.unwrap_or_else(|| panic!("{:?}", analysis.reading.diagnostics))
}

fn run(text: &str) -> Rc<Run> {
    run_of(&document(text))
}

fn english(message: &Message) -> String {
    message.render(Language::English)
}
