//! `hpalab check`.

use std::process::ExitCode;

use hpalab_lab::goals::check::{self, Worst};
use hpalab_lab::json::Strictness;
use hpalab_lab::lessons::Lesson;
use hpalab_lab::messages::{Message, lesson as words, problem, scalers};
use hpalab_lab::yaml::Path;
use hpalab_lab::{Analysis, Diagnostic, Manifests, Options, Reading, Severity, analyze_reading};
use serde_json::{Value, json};

use crate::commands::{Outcome, analyze, refusal};
use crate::console::Console;
use crate::files::Input;
use crate::prose::Prose;

#[derive(clap::Args)]
pub struct Flags {
    /// Judge only the run as written, and no other sync or scrape phase
    #[arg(long)]
    single_run: bool,
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let first = analyze(input, options);
    let others = first.reading.manifests.iter().filter(|_| options.situation.is_none());
    let mut others: Vec<Analysis> =
        others.flat_map(Manifests::other_situations).map(analyze_reading).collect();
    let is_of_whole = options.workload.is_none() && options.hpa.is_none();
    others.extend(
        first
            .reading
            .manifests
            .iter()
            .filter(|_| is_of_whole)
            .flat_map(|own| other_members(own, options))
            .map(analyze_reading),
    );
    let analyses = || [&first].into_iter().chain(&others);
    let mut diagnostics = Vec::new();
    for mut diagnostic in analyses().flat_map(|analysis| analysis.reading.diagnostics.clone()) {
        if makes_run_untrue(&diagnostic) {
            diagnostic.severity = Severity::Error;
        }
        diagnostics.extend(Some(diagnostic).filter(|diagnostic| !diagnostics.contains(diagnostic)));
    }
    let situations =
        analyses().map(|analysis| analysis.run.as_deref().zip(analysis.reading.manifests.as_ref()));
    let is_valid = diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
    let Some(situations) = situations.collect::<Option<Vec<_>>>().filter(|_| is_valid) else {
        return Err(diagnostics);
    };
    if situations.iter().all(|(run, _)| run.setup.scenario.training.goals.is_empty()) {
        diagnostics.push(about(situations[0].1, "spec.goals", Severity::Error, words::no_goals()));
        return Err(diagnostics);
    }
    if let [source] = input.sources()[..] {
        let flaws = Lesson::from_text(source.text).map(|lesson| lesson.flaws()).unwrap_or_default();
        diagnostics.extend(
            flaws.into_iter().map(|flaw| about(situations[0].1, "spec.lesson", Severity::Warning, flaw)),
        );
    }

    let mut results = Vec::new();
    for (run, manifests) in &situations {
        // A lesson is graded by the run on screen.
        let goals = if flags.single_run || manifests.scenario.at("spec.lesson").is_some() {
            check::of_one_run(run)
        } else {
            check::of_phases(&run.setup).ok_or_else(|| refusal(words::phases_too_heavy()))?
        };
        diagnostics.extend(objection(manifests, &goals));
        results.extend(goals);
    }
    let is_met = results.iter().all(|worst| worst.result.met);
    if console.json {
        console.print_json(&json!({"goals": results.iter().map(Worst::to_json).collect::<Value>()}));
    } else {
        let sentence = if situations
            .iter()
            .any(|(run, _)| run.setup.scenario.name != situations[0].0.setup.scenario.name)
        {
            Worst::sentence_with_situation
        } else {
            Worst::sentence
        };
        let lines = results.iter().map(sentence).chain(is_met.then(|| words::goals_met(results.len())));
        let lines: Vec<String> = lines.map(|line| line.render(console.language)).collect();
        let mut notes = Vec::new();
        for note in analyses().flat_map(|analysis| &analysis.reading.notes) {
            notes.extend(Some(note.clone()).filter(|note| !notes.contains(note)));
        }
        notes.sort_by_key(|note| note.kind);
        console.print(&format!(
            "{}\n\n{}",
            lines.join("\n"),
            Prose::new(console.language).notes(&notes).finish()
        ));
    }
    console.report(&diagnostics, Strictness::Forgiving);
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Those of its System that have goals, in each situation that has any.
fn other_members(manifests: &Manifests, options: &Options) -> Vec<Reading> {
    let others = manifests.members().into_iter().filter(|member| member.workload() != manifests.workload());
    let readings = others.flat_map(|member| {
        let further: Vec<Reading> =
            member.other_situations().filter(|_| options.situation.is_none()).collect();
        [Reading { diagnostics: Vec::new(), notes: Vec::new(), manifests: Some(member) }]
            .into_iter()
            .chain(further)
    });
    readings
        .filter(|reading| {
            reading.manifests.as_ref().is_none_or(|own| !own.setup.scenario.training.goals.is_empty())
        })
        .collect()
}

/// To one situation: it misses goals, or has none.
fn objection(manifests: &Manifests, goals: &[Worst]) -> Option<Diagnostic> {
    let missed: Vec<&str> =
        goals.iter().filter(|worst| !worst.result.met).map(|worst| worst.result.name).collect();
    let (severity, message) = match (goals.len(), missed.len()) {
        (0, _) if manifests.setup.system.is_some() => return None,
        (0, _) => (Severity::Warning, words::situation_without_goals()),
        (_, 0) => return None,
        (all, count) => (Severity::Error, words::goals_missed(count, all, missed.join("`, `"))),
    };
    Some(about(manifests, "spec.goals", severity, message))
}

/// A cluster would refuse the manifest, or the run lacks a metric that the cluster would have.
fn makes_run_untrue(Diagnostic { severity, message, .. }: &Diagnostic) -> bool {
    *severity == Severity::Forgivable
        || message.is(problem::Code::SeriesMissing)
        || message.is(scalers::problem::Code::TriggerReadsZero)
        || message.is(scalers::problem::Code::TriggerUnfed)
}

/// A goal that is misspelt, misplaced or cannot be judged would guard nothing, so it becomes an error.
/// Returns whether there is any error.
pub fn refuse_idle_goals(diagnostics: &mut [Diagnostic]) -> bool {
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.severity == Severity::Forgivable)
    {
        if diagnostic.message.is(problem::Code::UnknownScenarioField)
            || diagnostic.path.starts_with("spec.goals")
        {
            diagnostic.severity = Severity::Error;
        }
    }
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

fn about(manifests: &Manifests, field: &'static str, severity: Severity, message: Message) -> Diagnostic {
    let scenario = &manifests.scenario;
    let line = if scenario.supplied { 1 } else { scenario.node.line_of(&Path::default().keys(field).0) };
    Diagnostic { severity, file: scenario.file, line, path: field.to_owned(), message }
}
