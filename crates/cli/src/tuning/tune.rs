//! `hpalab tune`.

use std::process::ExitCode;

use hpalab_lab::json::{self, Strictness};
use hpalab_lab::messages::{Language, tune as words};
use hpalab_lab::tune::{Bar, Candidate, Judged, Plan, Score, Search, obstacles, whole};
use hpalab_lab::{Diagnostic, Document, Manifests, Options, Run, read};
use serde_json::{Value, json};

use super::{Judging, Varied, judge_on_all_cores, lines, parse_vary, print_paragraphs, progress_bar, table};
use crate::commands::{Outcome, refusal};
use crate::console::Console;
use crate::files::Input;

#[derive(clap::Args)]
pub struct Flags {
    /// What may change: target, min, max, windows, policies, requests, probe, or any slider, with
    /// values if you like (target=40..80:10) [default: target,min,max,windows]
    #[arg(long, value_name = "SETTING", value_parser = parse_vary)]
    vary: Vec<Varied>,
    #[command(flatten)]
    judging: Judging,
    /// The most candidates to try
    #[arg(long, value_name = "N", default_value_t = Search::USUAL_BUDGET as u32, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    candidates: u32,
    /// The most answers to list
    #[arg(long, value_name = "N", default_value_t = Search::USUAL_ANSWERS as u16, value_parser = clap::value_parser!(u16).range(1..=100))]
    top: u16,
    /// Print only the text with the cheapest answer applied
    #[arg(long)]
    yaml: bool,
}

pub fn run(input: &Input, options: &Options, flags: &Flags, console: &Console<'_>) -> Outcome {
    let (run, notes) = super::present(input, options, console)?;
    let others: Vec<_> =
        read(&input.sources(), options).manifests.iter().flat_map(Manifests::other_situations).collect();
    for mut other in others {
        if crate::check::refuse_idle_goals(&mut other.diagnostics) {
            return Err(other.diagnostics);
        }
    }
    let (text, question, language) = (input.joined(), flags.judging.question(&flags.vary), console.language);
    let document = Document::from_text(text.as_str(), options);
    if run.setup.system.is_some() && options.workload.is_none() && options.hpa.is_none() {
        let search = |plan, budget| search(plan, budget, 1);
        let tuned = whole::tune(&document, &question, flags.candidates as usize, search).map_err(refusal)?;
        return Ok(super::whole::print(&tuned, flags.yaml, &notes, console));
    }
    let plan = Plan::tuning(&document, &question).map_err(refusal)?;
    let present = plan.judge(&[plan.present()], &Bar::default()).pop().flatten();
    let search = search(plan, flags.candidates as usize, flags.top.into());
    let plan = search.plan();

    let answers =
        search.answers().into_iter().map(|judged| Ok((judged, Candidate::new(plan, &judged.values)?)));
    let answers: Vec<(&Judged, Candidate)> = answers.collect::<Result<_, _>>().map_err(refusal)?;
    let closest = search.closest().filter(|_| answers.is_empty());
    let in_the_way =
        closest.map(|judged| obstacles(plan, &judged.values, &search.attainable())).unwrap_or_default();
    let headline = search.headline(present.as_ref());
    let remarks = plan.describe_goals(&run).into_iter().chain([search.coverage()]);
    let remarks: Vec<_> = remarks.chain(plan.remarks(&run, &question)).collect();
    let failure: Vec<_> =
        answers.is_empty().then(|| Diagnostic::general(headline.clone())).into_iter().collect();

    if console.json {
        let cell = |judged: &Judged| hpalab_lab::tune::json::cell(plan, &judged.values, Some(&judged.score));
        let candidates = answers
            .iter()
            .map(|(judged, text)| hpalab_lab::tune::json::candidate(plan, judged, text, language));
        console.print_json(&json!({
            "candidates": candidates.collect::<Value>(),
            "present": hpalab_lab::tune::json::cell(plan, &plan.present(), present.as_ref()),
            "tradeOffs": search.front().into_iter().map(cell).collect::<Value>(),
            "closest": closest.map(cell),
            "obstacles": hpalab_lab::tune::json::sentences(&in_the_way, language),
            "axes": hpalab_lab::tune::json::axes(plan),
            "tried": search.progress().0,
            "exhaustive": search.is_exhaustive(),
            "remarks": hpalab_lab::tune::json::sentences(&remarks, language),
            "notes": json::notes(&notes, language),
            "diagnostics": json::diagnostics(&failure, Strictness::Forgiving, language)["diagnostics"],
        }));
    } else if flags.yaml {
        console.remark(&headline);
        for (_, best) in answers.iter().take(1) {
            best.cautions(best.analyze().run.as_deref()).iter().for_each(|caution| console.remark(caution));
            console.print_file(&best.edited.document.text());
        }
    } else {
        let paragraphs = [
            headline.render(language),
            listing(present.as_ref(), &answers, &run, language),
            answers.first().map(|(_, best)| as_diff(&text, best, language)).unwrap_or_default(),
            lines(in_the_way.clone(), language),
            lines(remarks, language),
        ];
        print_paragraphs(&paragraphs, &notes, console);
    }
    console.report(&failure, Strictness::Forgiving);
    in_the_way.iter().filter(|_| console.json || flags.yaml).for_each(|cause| console.remark(cause));
    Ok(if failure.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn search(plan: Plan, budget: usize, answers: usize) -> Search {
    let mut search = Search::new(plan, budget, answers);
    let progress = progress_bar(search.progress().1);
    loop {
        let round = search.next_round();
        if round.is_empty() {
            progress.finish_and_clear();
            return search;
        }
        let scores = judge_on_all_cores(search.plan(), &round, &search.bar(), &progress);
        search.record(round, scores);
    }
}

fn listing(
    present: Option<&Score>,
    answers: &[(&Judged, Candidate)],
    run: &Run,
    language: Language,
) -> String {
    let row =
        |name: String, middle: Vec<String>, changes: String| [vec![name], middle, vec![changes]].concat();
    let figures = |score| table::figures(score, run, language);
    let mut rows = vec![row(String::new(), table::headings(language), words::changes().render(language))];
    rows.extend(present.map(|score| row(words::now().render(language), figures(score), String::new())));
    rows.extend((1..).zip(answers).map(|(rank, (judged, candidate)): (u32, _)| {
        row(rank.to_string(), figures(&judged.score), candidate.describe().render(language))
    }));
    crate::table::layout(&rows)
}

fn as_diff(text: &str, best: &Candidate, language: Language) -> String {
    if best.changes.is_empty() {
        return String::new();
    }
    let edited = best.edited.document.text();
    let diff = hpalab_lab::share::compare::diff(text, &edited)
        .into_iter()
        .map(|line| format!("{}{}", line.sign, line.text));
    let cautions =
        best.cautions(best.analyze().run.as_deref()).into_iter().map(|caution| caution.render(language));
    [words::first_as_diff().render(language)]
        .into_iter()
        .chain(diff)
        .chain(cautions)
        .collect::<Vec<_>>()
        .join("\n")
}
