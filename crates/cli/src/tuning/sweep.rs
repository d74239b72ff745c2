//! `hpalab sweep`.

use std::process::ExitCode;

use hpalab_lab::explain::format::{decimal, percent};
use hpalab_lab::messages::{Language, tune as words};
use hpalab_lab::tune::{Axis, Bar, Plan, Score, cost};
use hpalab_lab::{Options, Run};
use serde_json::{Value, json};

use super::{Judging, Varied, judge_on_all_cores, lines, parse_vary, print_paragraphs, progress_bar, table};
use crate::commands::{Outcome, refusal};
use crate::console::Console;
use crate::files::Input;

#[derive(clap::Args)]
pub struct Flags {
    /// A slider, with values if you like: min, bootTime=10,30,90 or target=40..80:10. Two make a grid
    #[arg(long, value_name = "SETTING", value_parser = parse_vary, default_value = "target,min")]
    vary: Vec<Varied>,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let (run, notes) = super::present(input, options, console)?;
    let (question, language) = (flags.judging.question(&flags.vary), console.language);
    let plan =
        Plan::sweep(&hpalab_lab::Document::from_text(input.joined(), options), &question).map_err(refusal)?;
    let (cells, progress) = (plan.cells(), progress_bar(plan.size()));
    let scores = judge_on_all_cores(&plan, &cells, &Bar::default(), &progress);
    progress.finish_and_clear();
    if scores.iter().all(Option::is_none) {
        return Err(refusal(words::no_candidate_runs()));
    }

    let remarks: Vec<_> =
        plan.describe_goals(&run).into_iter().chain(plan.remarks(&run, &question)).collect();
    if console.json {
        let cells = cells
            .iter()
            .zip(&scores)
            .map(|(cell, score)| hpalab_lab::tune::json::cell(&plan, cell, score.as_ref()));
        console.print_json(&json!({
            "axes": hpalab_lab::tune::json::axes(&plan),
            "cells": cells.collect::<Value>(),
            "remarks": hpalab_lab::tune::json::sentences(&remarks, language),
            "notes": hpalab_lab::json::notes(&notes, language),
        }));
    } else {
        let result = match plan.axes() {
            [down, across] if run.dropped_percent().is_some() => {
                grid(&plan, [down, across], &scores, &run, language)
            }
            _ => list(&plan, &scores, &run, language),
        };
        print_paragraphs(&[result, lines(remarks, language)], &notes, console);
    }
    Ok(ExitCode::SUCCESS)
}

fn grid(
    plan: &Plan,
    [down, across]: [&Axis; 2],
    scores: &[Option<Score>],
    run: &Run,
    language: Language,
) -> String {
    let [(down_label, down_unit), (across_label, across_unit)] = [down, across].map(|axis| plan.label(axis));
    let cell = |score: &Option<Score>| match score {
        None => "–".to_owned(),
        Some(score) => {
            let (mark, [cost, dropped]) = (if score.meets_goals() { '✓' } else { ' ' }, score.trade_off());
            format!("{mark}{} {}", cost::show(run, cost), percent(dropped))
        }
    };
    let heading = across.values.iter().map(|value| format!(" {}{across_unit}", decimal(*value, 6)));
    let mut rows = vec![[String::new()].into_iter().chain(heading).collect()];
    rows.extend(down.values.iter().zip(scores.chunks(across.values.len())).map(|(value, scores)| {
        [decimal(*value, 6) + down_unit].into_iter().chain(scores.iter().map(cell)).collect::<Vec<_>>()
    }));
    let title = format!("↓ {}   → {}", down_label.render(language), across_label.render(language));
    [title, crate::table::layout(&rows), words::cell_legend().render(language)].join("\n")
}

fn list(plan: &Plan, scores: &[Option<Score>], run: &Run, language: Language) -> String {
    let (labels, units): (Vec<_>, Vec<_>) = plan.axes().iter().map(|axis| plan.label(axis)).unzip();
    let mut rows =
        vec![labels.iter().map(|label| label.render(language)).chain(table::headings(language)).collect()];
    rows.extend(plan.cells().iter().zip(scores).map(|(cell, score)| {
        let values = cell.iter().zip(&units).map(|(value, unit)| decimal(*value, 6) + unit);
        let figures =
            score.as_ref().map_or(vec!["–".to_owned()], |score| table::figures(score, run, language));
        values.chain(figures).collect::<Vec<_>>()
    }));
    crate::table::layout(&rows)
}
