//! Standard output and standard error.

use std::io::Write;
use std::process::ExitCode;

use hpalab_lab::Diagnostic;
use hpalab_lab::json::{self, Strictness};
use hpalab_messages::{Language, report};
use serde_json::Value;

pub struct Console<'a> {
    pub json: bool,
    pub language: Language,
    pub paths: &'a [String],
}

impl Console<'_> {
    pub fn print(&self, text: &str) {
        // A reader such as `head` may have gone, which is no failure of ours.
        let _ = writeln!(std::io::stdout(), "{}", harmless(text.trim_end()));
    }

    /// Words beside an output that must stay clean.
    pub fn remark(&self, message: &hpalab_messages::Message) {
        let _ = writeln!(std::io::stderr(), "{}", harmless(&message.render(self.language)));
    }

    pub fn print_json(&self, value: &Value) {
        let _ = writeln!(std::io::stdout(), "{value}");
    }

    pub fn report(&self, diagnostics: &[Diagnostic], strictness: Strictness) {
        for diagnostic in diagnostics {
            let _ = writeln!(std::io::stderr(), "{}", harmless(&self.describe(diagnostic, strictness)));
        }
    }

    pub fn refuse(&self, diagnostics: &[Diagnostic]) -> ExitCode {
        self.report(diagnostics, Strictness::Forgiving);
        if self.json {
            self.print_json(&json::diagnostics(diagnostics, Strictness::Forgiving, self.language));
        }
        ExitCode::FAILURE
    }

    /// `file:line: severity: field: message`, which editors can jump to.
    pub fn describe(&self, diagnostic: &Diagnostic, strictness: Strictness) -> String {
        let file =
            self.paths.get(diagnostic.file).filter(|path| *path != "-").map_or("<stdin>", String::as_str);
        let severity = if strictness.is_error(diagnostic) { report::error() } else { report::warning() };
        let field = if diagnostic.path.is_empty() { String::new() } else { format!("{}: ", diagnostic.path) };
        format!(
            "{file}:{}: {}: {field}{}",
            diagnostic.line,
            severity.render(self.language),
            diagnostic.message.render(self.language)
        )
    }
}

/// Names come from the input, and must not be able to steer a terminal.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
