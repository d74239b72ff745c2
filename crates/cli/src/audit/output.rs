//! An audit in each of its formats.

use std::fs;
use std::path::{Component, Path};

use hpalab_lab::audit::formats::{self, Patched};
use hpalab_lab::audit::{Audited, Report};
use hpalab_lab::messages::{Message, export};
use hpalab_lab::share::export::{comment, patch};
use hpalab_lab::{Document, Options, Source};

use super::words;
use crate::console::Console;
use crate::files::Input;
use crate::table;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Html,
    /// A diff of your files, for `git apply`
    Patch,
    /// Commands that change the cluster
    Kubectl,
}

const FILES: [(Format, &str); 6] = [
    (Format::Json, "audit.json"),
    (Format::Csv, "audit.csv"),
    (Format::Markdown, "audit.md"),
    (Format::Html, "audit.html"),
    (Format::Patch, "changes.patch"),
    (Format::Kubectl, "apply.sh"),
];

pub struct Output<'a> {
    pub report: Report,
    pub audited: &'a [Audited],
    pub input: &'a Input,
    pub options: &'a Options,
    pub base: &'a str,
    pub console: &'a Console<'a>,
}

impl Output<'_> {
    pub fn text(&self, format: Format) -> String {
        let (report, language) = (&self.report, self.console.language);
        match format {
            Format::Table => self.table(),
            Format::Json => report.to_json() + "\n",
            Format::Csv => formats::csv(report),
            Format::Markdown => formats::markdown(report, language),
            Format::Html => formats::html(report, self.base, language),
            Format::Patch => {
                let (sources, patched) = self.patched();
                patched.left_out.iter().for_each(|reason| self.console.remark(reason));
                let names: Vec<String> = sources.iter().map(|source| name_for_git(source.name)).collect();
                let texts = sources.iter().map(|source| source.text);
                patched.unified(&names.iter().map(String::as_str).zip(texts).collect::<Vec<_>>())
            }
            Format::Kubectl => self.commands(),
        }
    }

    pub fn write_all(&self, folder: &str) -> Result<(), Message> {
        let refusal = |path: &Path, error: std::io::Error| words::not_written(path.display(), error.kind());
        fs::create_dir_all(folder).map_err(|error| refusal(folder.as_ref(), error))?;
        FILES.into_iter().try_for_each(|(format, name)| {
            let path = Path::new(folder).join(name);
            fs::write(&path, self.text(format)).map_err(|error| refusal(&path, error))
        })
    }

    fn table(&self) -> String {
        let (report, language) = (&self.report, self.console.language);
        let mut paragraphs =
            vec![report.headline().render(language), table::layout(&formats::rows(report, language))];
        if let [only] = &report.workloads[..] {
            paragraphs
                .push(formats::details(only).map(|line| format!("- {line}")).collect::<Vec<_>>().join("\n"));
        }
        // Where no workload has data, one mistake in the command is the likely cause.
        let mut findings = report.workloads.iter().flat_map(|row| &row.findings);
        if report.workloads.len() > 1 && report.workloads.iter().all(|row| row.backtest.is_none()) {
            paragraphs.extend(
                findings.find(|finding| finding.code == "no-data").map(|finding| finding.message.clone()),
            );
        }
        let remarks =
            formats::remarks(report).into_iter().chain((report.workloads.len() > 1).then(words::see_more));
        paragraphs.push(remarks.map(|remark| remark.render(language)).collect::<Vec<_>>().join("\n"));
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n") + "\n"
    }

    fn patched(&self) -> (Vec<Source<'_>>, Patched) {
        let sources = self.input.sources();
        let patched =
            formats::patched(&sources.iter().map(|source| source.text).collect::<Vec<_>>(), self.audited);
        (sources, patched)
    }

    /// One group for each workload, so that any can be left out.
    fn commands(&self) -> String {
        let mut script = String::from("#!/bin/sh\nset -e\n");
        for row in &self.report.workloads {
            let own = self.audited.iter().find(|own| (own.row.id(), &own.row.kind) == (row.id(), &row.kind));
            let Some((texts, proposal)) = own.and_then(|own| own.texts.as_ref()).zip(row.proposal.as_ref())
            else {
                continue;
            };
            let options = self.options.without_choices();
            let [before, after] = texts.each_ref().map(|text| Document::from_text(text.as_str(), &options));
            let say = |message: &Message| comment(&message.render(self.console.language));
            script += &format!("\n{}", comment(&row.id()));
            script.extend(proposal.cautions.iter().map(|caution| comment(caution)));
            match patch(&before, &after) {
                Ok(patch) => {
                    script.extend(
                        patch
                            .not_carried
                            .iter()
                            .map(|omission| say(&export::not_carried_line(omission.message()))),
                    );
                    script.extend(patch.cautions.iter().map(say));
                    script.extend(patch.steps.iter().map(|step| step.command() + "\n"));
                }
                Err(reason) => script += &say(&reason),
            }
        }
        script
    }
}

/// `git apply` takes neither `./` nor a path from the root.
fn name_for_git(name: &str) -> String {
    let (path, here) = (Path::new(name), std::env::current_dir().unwrap_or_default());
    let parts = path.strip_prefix(here).unwrap_or(path).components();
    let parts = parts.filter(|part| matches!(part, Component::Normal(_) | Component::ParentDir));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}
