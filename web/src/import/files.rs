//! Which texts are traffic, and several files of it as one text.

use hpalab_lab::audit::Report;
use hpalab_lab::share::link::is_link;
use hpalab_lab::traffic::{self, Format, Table};
use hpalab_lab::{Diagnostic, paste};
use serde::Deserialize;

use crate::page::Shared;

/// Around a file's name on the line above it, as `head` prints several files.
const NAME_MARKS: [&str; 2] = ["==> ", " <=="];

#[derive(Deserialize)]
pub struct NamedText {
    pub name: String,
    pub text: String,
}

impl NamedText {
    /// Whether it belongs in the import pane, whichever pane is open.
    pub fn is_traffic(&self) -> bool {
        let ends_in =
            |endings: [&str; 2]| endings.iter().any(|ending| self.name.to_lowercase().ends_with(ending));
        let may_be = !ends_in([".yaml", ".yml"]) && !Report::is_one(&self.text) && !has_manifests(&self.text);
        ends_in([".csv", ".tsv"]) || (may_be && looks_like_traffic(&self.text))
    }
}

pub struct File {
    /// Empty for a paste.
    pub name: String,
    pub table: Result<Shared<Table>, Diagnostic>,
}

/// Whether a paste that is no scenario belongs here, if only to be told what is wrong with it.
pub fn looks_like_traffic(text: &str) -> bool {
    let signs = ["\"resultType\"", "\"errorType\"", "\"MetricDataResults\"", "\"Datapoints\"", "k6/"];
    let is_script = text.contains("export const options") || text.contains("export let options");
    is_script || signs.iter().any(|sign| text.contains(sign)) || traffic::read(text).is_ok()
}

/// Whether a text is to be opened, even though it was given to the import pane.
pub fn is_scenario(text: &str) -> bool {
    !has_names(text) && (is_link(text) || (has_manifests(text) && !is_history(text)))
}

/// Whether it is a log of `kubectl get hpa` or its events, with no manifest or description around it.
pub fn is_history(text: &str) -> bool {
    let is_described = text.lines().any(|line| line.trim_start().starts_with("Name:"));
    !names_a_kind(text)
        && !is_described
        && traffic::read(text).is_ok_and(|table| table.format == Format::Kubectl)
}

fn has_manifests(text: &str) -> bool {
    names_a_kind(text) || paste::as_manifests(text).is_some()
}

fn names_a_kind(text: &str) -> bool {
    text.contains("kind:") || (text.contains("\"kind\"") && text.contains("\"apiVersion\""))
}

pub fn joined(files: &[NamedText]) -> String {
    let [before, after] = NAME_MARKS;
    files
        .iter()
        .map(|NamedText { name, text }| format!("{before}{name}{after}\n{}\n", text.trim_end()))
        .collect()
}

pub fn has_names(text: &str) -> bool {
    text.lines().next().and_then(name_in).is_some() && !names_a_kind(text)
}

fn name_in(line: &str) -> Option<&str> {
    line.trim_end().strip_prefix(NAME_MARKS[0])?.strip_suffix(NAME_MARKS[1])
}

/// Each file of a [`joined`] text, or else the text as one file.
pub fn read(text: &str) -> Vec<File> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let file = |lines: &[&str]| {
        let name = name_in(lines[0]);
        let table =
            traffic::read_file(name.unwrap_or_default(), &lines[usize::from(name.is_some())..].concat());
        File { name: name.unwrap_or_default().to_owned(), table: table.map(Shared::new) }
    };
    lines.chunk_by(|_, next| name_in(next).is_none()).map(file).collect()
}
