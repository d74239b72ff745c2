//! `hpalab lint`.

use std::process::ExitCode;

use hpalab_lab::json::{self, Strictness};
use hpalab_lab::{Options, SeveralHpas};
use hpalab_messages::report;

use crate::commands::analyze;
use crate::console::Console;
use crate::files::Input;

pub fn run(input: &Input, options: Options, console: &Console<'_>) -> ExitCode {
    let mut reading = analyze(input, &Options { several_hpas: SeveralHpas::CheckAll, ..options }).reading;
    // A count that is too large to simulate is no fault of a manifest.
    if reading.manifests.as_ref().is_some_and(|manifests| manifests.scenario.supplied) {
        reading
            .diagnostics
            .retain(|diagnostic| !matches!(diagnostic.message.key(), "too_many_pods" | "too_much_work"));
    }
    let diagnostics = reading.diagnostics;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.iter().cloned().partition(|it| Strictness::Lint.is_error(it));
    console.report(&errors, Strictness::Lint);
    if console.json {
        console.print_json(&json::diagnostics(&diagnostics, Strictness::Lint, console.language));
    } else if diagnostics.is_empty() {
        console.print(&report::no_problems().render(console.language));
    } else {
        warnings.iter().for_each(|warning| console.print(&console.describe(warning, Strictness::Lint)));
    }
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
