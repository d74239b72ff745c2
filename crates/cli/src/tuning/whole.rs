//! What `hpalab tune` prints for a whole System.

use std::process::ExitCode;

use hpalab_lab::json::{self, Strictness};
use hpalab_lab::tune::whole::Tuned;
use hpalab_lab::{Diagnostic, Note};

use super::{lines, print_paragraphs};
use crate::console::Console;

pub fn print(tuned: &Tuned, as_yaml: bool, notes: &[Note], console: &Console<'_>) -> ExitCode {
    let (language, headline) = (console.language, tuned.headline());
    let failure = Vec::from_iter((!tuned.is_met).then(|| Diagnostic::general(headline.clone())));
    if console.json {
        let mut result = tuned.to_json(language);
        result["notes"] = json::notes(notes, language);
        result["diagnostics"] =
            json::diagnostics(&failure, Strictness::Forgiving, language)["diagnostics"].take();
        console.print_json(&result);
    } else if as_yaml {
        console.remark(&headline);
        tuned.cautions.iter().for_each(|caution| console.remark(caution));
        if tuned.is_met {
            console.print_file(&tuned.after.text());
        }
    } else {
        let paragraphs = [
            lines([headline, tuned.effect()], language),
            lines(tuned.describe_changes(), language),
            lines(tuned.cautions.clone(), language),
            lines(tuned.remarks.clone(), language),
        ];
        print_paragraphs(&paragraphs, notes, console);
    }
    console.report(&failure, Strictness::Forgiving);
    if tuned.is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
