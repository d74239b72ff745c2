//! Standard output and standard error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use hpalab_lab::Diagnostic;
use hpalab_lab::json::{self, Strictness};
use hpalab_lab::messages::{Language, Message, files, report};
use serde_json::Value;

pub struct Console<'a> {
    pub json: bool,
    pub language: Language,
    pub paths: &'a [String],
}

impl Console<'_> {
    pub fn print(&self, text: &str) {
        self.write(format!("{}\n", harmless(text.trim_end())).as_bytes());
    }

    /// A file gets its tabs and line endings as they were.
    pub fn print_file(&self, text: &str) {
        if std::io::stdout().is_terminal() {
            self.print(&text.replace('\r', ""))
        } else {
            self.write(text.as_bytes())
        }
    }

    /// Byte for byte. A failed write ends the program, since nothing after it could be trusted.
    pub fn write(&self, bytes: &[u8]) {
        let mut out = std::io::stdout();
        // A reader such as `head` may have gone, which is no failure of ours.
        let failure = out.write_all(bytes).and_then(|()| out.flush()).err();
        if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::BrokenPipe) {
            self.remark(&files::not_written(error.to_string()));
            std::process::exit(1);
        }
    }

    pub fn print_error(&self, text: &str) {
        let _ = writeln!(std::io::stderr(), "{}", harmless(text));
    }

    pub fn print_json(&self, value: &Value) {
        self.write(format!("{}\n", self.with_file_names(value.clone())).as_bytes());
    }

    /// A diagnostic's `fileIndex` alone does not say which file of a folder it is.
    fn with_file_names(&self, mut value: Value) -> Value {
        for diagnostic in value.get_mut("diagnostics").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(path) = diagnostic["fileIndex"].as_u64().and_then(|index| self.file(index as usize)) {
                diagnostic["file"] = path.into();
            }
        }
        value
    }

    /// `None` for standard input or a link.
    pub fn file(&self, index: usize) -> Option<&str> {
        self.paths.get(index).map(String::as_str).filter(|path| *path != "-" && Path::new(path).exists())
    }

    pub fn report(&self, diagnostics: &[Diagnostic], strictness: Strictness) {
        for diagnostic in diagnostics {
            self.print_error(&self.describe(diagnostic, strictness));
        }
    }

    /// Beside the output, and not part of it.
    pub fn remark(&self, message: &Message) {
        let _ = writeln!(std::io::stderr(), "{}", harmless(&message.render(self.language)));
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
        let severity = if strictness.is_error(diagnostic) { report::error() } else { report::warning() };
        self.describe_as(diagnostic, &severity)
    }

    pub fn describe_as(&self, diagnostic: &Diagnostic, severity: &Message) -> String {
        let file = match self.paths.get(diagnostic.file).map_or("-", String::as_str) {
            "-" => "<stdin>",
            path if hpalab_lab::share::link::is_link(path) && !std::path::Path::new(path).exists() => {
                "<link>"
            }
            path => path,
        };
        format!(
            "{file}:{}: {}: {}",
            diagnostic.line,
            severity.render(self.language),
            self.statement(diagnostic)
        )
    }

    /// `field: message`.
    pub fn statement(&self, diagnostic: &Diagnostic) -> String {
        let field = if diagnostic.path.is_empty() { String::new() } else { format!("{}: ", diagnostic.path) };
        field + &diagnostic.message.render(self.language)
    }
}

/// Names come from the input, and must not be able to steer a terminal.
fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
