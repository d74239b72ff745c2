//! `hpalab link`.

use std::process::ExitCode;

use hpalab_lab::edits::{self, Edit};
use hpalab_lab::json::Strictness;
use hpalab_lab::messages::{problem, share as words};
use hpalab_lab::model::Time;
use hpalab_lab::share::link::{COMFORTABLE_LENGTH, Link};
use hpalab_lab::share::redact::{Redacted, redact};
use hpalab_lab::{Document, Options};
use serde_json::json;

use crate::commands::{Outcome, analyze, refusal};
use crate::console::Console;
use crate::files::{Input, read_all};
use crate::folders;

#[derive(clap::Args)]
pub struct Base {
    /// Where the page is served, for links to it
    #[arg(long = "base", value_name = "URL", env = "HPALAB_URL", default_value = "http://127.0.0.1:8080/")]
    pub url: String,
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    base: Base,
    /// The moment to select, such as 90s or 1:30
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// A scenario to pin as the baseline
    #[arg(long, value_name = "FILE")]
    baseline: Option<String>,
    /// Keep Secrets, ConfigMaps, env values, commands and the like in the link
    #[arg(long)]
    include_private: bool,
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let analysis = analyze(input, options);
    let Some(run) = &analysis.run else { return Err(analysis.reading.diagnostics) };
    let end = run.setup.scenario.duration;
    let within = |text: &String| hpalab_lab::parse_moment(text).filter(|at| (Time::ZERO..=end).contains(at));
    let at = flags
        .at
        .as_ref()
        .map(|text| within(text).ok_or_else(|| refusal(problem::bad_moment(text, end))))
        .transpose()?;

    let mut link = Link {
        text: input.joined(),
        workload: options.workload.clone(),
        hpa: options.hpa.clone(),
        situation: options.situation.clone(),
        ..input.link.clone().unwrap_or_default()
    };
    link.at = at.or(link.at);
    if let Some(version) = options.kubernetes {
        let edited = edits::apply(&Document::from_text(link.text, options), &Edit::Version(version));
        link.text = edited.map_err(refusal)?.document.text().to_string();
    }
    if let Some(path) = &flags.baseline {
        let paths = folders::expand(std::slice::from_ref(path), folders::MANIFESTS)
            .map_err(|faults| refusal(faults[0].message.clone()))?;
        let blame = |faults: Vec<hpalab_lab::Diagnostic>| {
            refusal(words::bad_baseline(&paths[faults[0].file], faults[0].line, faults[0].message.clone()))
        };
        let baseline = read_all(&paths).map_err(blame)?;
        let checked = analyze(&baseline, &link.options());
        checked.run.ok_or_else(|| blame(checked.reading.diagnostics))?;
        link.baseline = Some(baseline.joined());
    }
    let Redacted { link, left_out } = if flags.include_private {
        Redacted { link, left_out: Vec::new() }
    } else {
        redact(&link).map_err(refusal)?
    };

    let url = hpalab_lab::share::url::of(&flags.base.url, &link).map_err(refusal)?;
    console.report(&analysis.reading.diagnostics, Strictness::Forgiving);
    let remarks = [
        left_out.iter().cloned().reduce(words::listed).map(words::left_out),
        (url.len() > COMFORTABLE_LENGTH).then(words::link_long),
    ];
    remarks.iter().flatten().for_each(|remark| console.remark(remark));
    match console.json {
        true => console.print_json(&json!({"url": url, "leftOut": left_out.iter().map(|part| part.render(console.language)).collect::<Vec<_>>()})),
        false => console.print(&url),
    }
    Ok(ExitCode::SUCCESS)
}
