//! `hpalab tune`, `sweep` and `surge`.

pub mod surge;
pub mod sweep;
mod table;
pub mod tune;
mod whole;

use std::rc::Rc;

use hpalab_lab::json::Strictness;
use hpalab_lab::messages::{Language, Message};
use hpalab_lab::tune::{Bar, Plan, Question, Score, Trial, Vary};
use hpalab_lab::{Diagnostic, Note, Options, Run};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::console::Console;
use crate::files::Input;

/// Each share of the work reads the text again, so it should hold several candidates.
const CANDIDATES_IN_A_SHARE: usize = 4;

#[derive(clap::Args)]
struct Judging {
    #[command(flatten)]
    goal: DroppedGoal,
    /// Runs of each candidate, at different sync and scrape phases and noise seeds
    #[arg(long, value_name = "N", default_value_t = Trial::default().runs as u16, value_parser = clap::value_parser!(u16).range(1..=256))]
    runs: u16,
    /// More load, in three runs of four
    #[arg(long, value_name = "PERCENT", default_value_t = Trial::default().margin, value_parser = parse_percent)]
    margin: f64,
    /// Noise for a load that has none
    #[arg(long, value_name = "PERCENT", default_value_t = Trial::default().noise, value_parser = parse_percent)]
    noise: f64,
}

#[derive(clap::Args)]
struct DroppedGoal {
    /// The most requests that may be dropped [default: the scenario's goal, or else 1]
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    max_dropped: Option<f64>,
}

/// What one `--vary` names.
#[derive(Clone)]
struct Varied(Vec<Vary>);

impl Judging {
    fn question(&self, varied: &[Varied]) -> Question {
        let vary: Vec<Vary> = varied.iter().flat_map(|flag| flag.0.clone()).collect();
        Question {
            vary: if vary.is_empty() { Question::default().vary } else { vary },
            max_dropped: self.goal.max_dropped,
            trial: Trial { runs: self.runs.into(), margin: self.margin, noise: self.noise },
        }
    }
}

fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim().trim_end_matches(['%', '％']).parse().ok();
    percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("give a percentage from 0 to 100, such as 0.5")
}

fn parse_vary(text: &str) -> Result<Varied, String> {
    Vary::parse(text).map(Varied).map_err(|refusal| refusal.render(Language::English))
}

/// The run of the present settings, and what was assumed for it.
fn present(
    input: &Input,
    options: &Options,
    console: &Console<'_>,
) -> Result<(Rc<Run>, Vec<Note>), Vec<Diagnostic>> {
    let analysis = crate::commands::analyze(input, options);
    let mut diagnostics = analysis.reading.diagnostics;
    let is_refused = crate::check::refuse_idle_goals(&mut diagnostics);
    let Some(run) = analysis.run.filter(|_| !is_refused) else { return Err(diagnostics) };
    console.report(&diagnostics, Strictness::Forgiving);
    Ok((run, analysis.reading.notes))
}

/// It is drawn on standard error, and only where that is a terminal.
pub fn progress_bar(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {eta}");
    ProgressBar::new(length as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn judge_on_all_cores(
    plan: &Plan,
    candidates: &[Vec<f64>],
    bar: &Bar,
    progress: &ProgressBar,
) -> Vec<Option<Score>> {
    let shares = candidates.par_chunks(CANDIDATES_IN_A_SHARE).flat_map_iter(|share| {
        let scores = plan.judge(share, bar);
        progress.inc(share.len() as u64);
        scores
    });
    shares.collect()
}

fn lines(messages: impl IntoIterator<Item = Message>, language: Language) -> String {
    messages.into_iter().map(|message| message.render(language)).collect::<Vec<_>>().join("\n")
}

/// Those that are not empty, with the notes last.
fn print_paragraphs(paragraphs: &[String], notes: &[Note], console: &Console<'_>) {
    let notes = crate::prose::Prose::new(console.language).notes(notes).finish();
    let written = paragraphs.iter().chain([&notes]).map(String::as_str).filter(|text| !text.is_empty());
    console.print(&written.collect::<Vec<_>>().join("\n\n"));
}
