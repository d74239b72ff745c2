//! `hpalab diff`.

use std::process::ExitCode;
use std::slice::from_ref;

use hpalab_lab::json::Strictness;
use hpalab_lab::review::{self, Fault, Report, Review};
use hpalab_lab::{Diagnostic, Options, SeveralHpas, Severity};

use crate::console::Console;
use crate::link::Base;
use crate::side::Side;

#[derive(clap::Args)]
pub struct Arguments {
    /// The version that is deployed: a file, a folder, or `-`
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    before: String,
    /// The version under review
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    after: String,
    /// The traffic for both, in place of the Scenarios that they have
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    scenario: Vec<String>,
    #[command(flatten)]
    base: Base,
}

pub fn run(arguments: &Arguments, options: &Options, console: &Console<'_>) -> ExitCode {
    diff(arguments, options, console).unwrap_or_else(|code| code)
}

fn diff(arguments: &Arguments, options: &Options, console: &Console<'_>) -> Result<ExitCode, ExitCode> {
    let before = Side::read(from_ref(&arguments.before), console)?;
    let after = Side::read(from_ref(&arguments.after), console)?;
    let scenarios =
        (!arguments.scenario.is_empty()).then(|| Side::read(&arguments.scenario, console)).transpose()?;
    let options = Options { several_hpas: SeveralHpas::UseFirst, ..options.clone() };
    let (earlier, given) =
        (before.document(&options), scenarios.as_ref().map(|side| side.document(&options)));
    if earlier.inventory().objects().is_empty() {
        // Every workload then counts as added, and the reader should know why.
        let as_warning = |fault: &Diagnostic| Diagnostic { severity: Severity::Warning, ..fault.clone() };
        let faults: Vec<_> = earlier.reading().diagnostics.iter().map(as_warning).collect();
        Console { paths: &before.paths, ..*console }.report(&faults, Strictness::Forgiving);
    }
    let refuse =
        |side: &Side, faults: &[Diagnostic]| Console { paths: &side.paths, ..*console }.refuse(faults);
    let pairs = review::pairs(&earlier, &after.document(&options), given.as_ref()).map_err(
        |Fault { side, diagnostics }| {
            refuse(
                scenarios.as_ref().filter(|_| side == review::Side::Scenarios).unwrap_or(&after),
                &diagnostics,
            )
        },
    )?;
    let reviews = pairs.iter().map(Review::of).collect::<Result<Vec<_>, _>>();
    let reviews = reviews.map_err(|refusal| refuse(&after, &[Diagnostic::general(refusal)]))?;

    let (base, language) = (arguments.base.url.as_str(), console.language);
    if console.json {
        console.print_json(&review::json(&reviews, base, language));
    } else {
        console.print(&Report { base, language }.markdown(&reviews));
    }
    let has_regression = reviews.iter().any(|review| !review.regressions.is_empty());
    Ok(if has_regression { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
