//! `hpalab plan`.

use std::process::ExitCode;

use hpalab_lab::event::{Export, Forecast, Plan};
use hpalab_lab::json::Strictness;
use hpalab_lab::messages::Message;
use hpalab_lab::{Document, Options};

use crate::commands::{Outcome, analyze, refusal};
use crate::console::Console;
use crate::files::Input;
use crate::prose::Prose;
use crate::table;

#[derive(clap::Args)]
pub struct Flags {
    /// How many times the usual load, such as 5
    #[arg(long, value_name = "N")]
    times: String,
    /// When it begins, in the Scenario's time zone: 20:00, or "2026-11-27 20:00"
    #[arg(long, value_name = "TIME")]
    at: String,
    /// How long it lasts, such as 90m
    #[arg(long = "for", value_name = "DURATION")]
    duration: String,
    /// The usual requests a second [default: the Scenario's highest at that time of day]
    #[arg(long, value_name = "RATE")]
    from: Option<f64>,
    /// Print only the plan in this form: kubectl, keda or cronhpa
    #[arg(long, value_name = "FORM", value_parser = parse_export)]
    export: Option<Export>,
    /// Print only the text, with the planned event as another situation
    #[arg(long, conflicts_with = "export")]
    yaml: bool,
}

fn parse_export(text: &str) -> Result<Export, &'static str> {
    Export::ALL
        .into_iter()
        .find(|export| export.name().eq_ignore_ascii_case(text))
        .ok_or("give kubectl, keda or cronhpa")
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let forecast = Forecast::parse(&flags.times, &flags.at, &flags.duration).map_err(refusal)?;
    let mut reading = analyze(input, options).reading;
    if crate::check::refuse_idle_goals(&mut reading.diagnostics) {
        return Err(reading.diagnostics);
    }
    console.report(&reading.diagnostics, Strictness::Forgiving);
    let document = Document::from_text(input.joined(), options);
    let plan = Plan::new(&document, Forecast { from: flags.from, ..forecast }).map_err(refusal)?;
    let say = |message: &Message| message.render(console.language);
    if console.json {
        console.print_json(&plan.to_json(console.language));
    } else if flags.yaml {
        console.print_file(&plan.situation.document.text());
    } else if let Some(export) = flags.export {
        console.print(&plan.export(export, console.language).map_err(refusal)?);
        plan.remarks.iter().for_each(|remark| console.remark(remark));
    } else {
        let steps: Vec<String> =
            (1..).zip(plan.steps()).map(|(number, step)| format!("{number}. {}", say(&step))).collect();
        let rows: Vec<Vec<String>> = plan.table().iter().map(|row| row.iter().map(say).collect()).collect();
        let remarks: Vec<String> = plan.remarks.iter().map(say).collect();
        let notes = Prose::new(console.language).notes(&reading.notes).finish();
        let mut paragraphs =
            vec![say(&plan.headline()), steps.join("\n"), table::layout(&rows), remarks.join("\n"), notes];
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        console.print(&paragraphs.join("\n\n"));
    }
    Ok(if plan.holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
