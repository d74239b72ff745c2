//! `hpalab lint`.

use std::borrow::Cow;
use std::process::ExitCode;

use hpalab_advice::{Finding, advise};
use hpalab_input::yaml::{emit::number, tidy};
use hpalab_lab::json::{self, Strictness};
use hpalab_lab::{Analysis, Diagnostic, Options, SeveralHpas, Severity};
use hpalab_messages::{advice, report};
use hpalab_model::pod::Origin;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::commands::analyze;
use crate::console::Console;
use crate::files::Input;

/// Each costs one more reading of the files.
const MOST_HPAS_ADVISED: usize = 100;
/// In characters. JSON may be all on one line.
const LONGEST_EXCERPT: usize = 100;

pub fn run(input: &Input, options: Options, console: &Console<'_>) -> ExitCode {
    let options = Options { several_hpas: SeveralHpas::CheckAll, ..options };
    let analysis = analyze(input, &options);
    let findings = findings(input, &options, &analysis, console);
    let mut reading = analysis.reading;
    // A count that is too large to simulate is no fault of a manifest.
    if reading.manifests.as_ref().is_some_and(|manifests| manifests.scenario.supplied) {
        reading
            .diagnostics
            .retain(|diagnostic| !matches!(diagnostic.message.key(), "too_many_pods" | "too_much_work"));
    }
    let diagnostics = reading.diagnostics;
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.iter().partition(|it| Strictness::Lint.is_error(it));

    let texts: Vec<_> = input.sources().iter().map(|source| tidy(source.text)).collect();
    let listing = Listing { texts, console };
    errors.iter().for_each(|error| console.print_error(&listing.diagnostic(error)));
    if console.json {
        let mut result = json::diagnostics(&diagnostics, Strictness::Lint, console.language);
        if let Some(entries) = result["diagnostics"].as_array_mut() {
            entries.extend(findings.iter().map(|finding| entry(finding, console)));
        }
        console.print_json(&result);
    } else if diagnostics.is_empty() && findings.is_empty() {
        console.print(&report::no_problems().render(console.language));
    } else if !(warnings.is_empty() && findings.is_empty()) {
        let warnings = warnings.iter().map(|warning| listing.diagnostic(warning));
        let blocks: Vec<_> =
            warnings.chain(findings.iter().map(|finding| listing.finding(finding))).collect();
        console.print(&blocks.join("\n\n"));
    }
    if errors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// For every HPA, unless one was named.
fn findings(input: &Input, options: &Options, analysis: &Analysis, console: &Console<'_>) -> Vec<Finding> {
    let Some(manifests) = &analysis.reading.manifests else { return Vec::new() };
    let mut findings = advise(manifests, analysis.run.as_deref());
    let names = if options.hpa.is_none() { manifests.hpa_names().0 } else { Vec::new() };
    if names.len() > MOST_HPAS_ADVISED {
        console.print_error(&advice::only_first_hpas(MOST_HPAS_ADVISED).render(console.language));
    }
    for name in names.into_iter().take(MOST_HPAS_ADVISED).skip(1) {
        let options = Options { hpa: Some(name), ..options.clone() };
        let Some(mut other) = hpalab_lab::read(&input.sources(), &options).manifests else { continue };
        // The Scenario describes the first HPA's service, and says nothing of this one.
        other.scenario.supplied = true;
        other.setup.deployment.pod.containers.retain(|it| !matches!(it.origin, Origin::Injected(_)));
        let is_new =
            |new: &Finding| findings.iter().all(|old| (old.code, &old.place) != (new.code, &new.place));
        let new: Vec<_> = advise(&other, None).into_iter().filter(is_new).collect();
        findings.extend(new);
    }
    findings
}

fn as_diagnostic(Finding { place, reason, .. }: &Finding) -> Diagnostic {
    let (file, line, path) = (place.file, place.line, place.path.clone());
    Diagnostic { severity: Severity::Warning, file, line, path, message: reason.clone() }
}

fn entry(finding: &Finding, console: &Console<'_>) -> Value {
    let mut entry =
        json::diagnostics(&[as_diagnostic(finding)], Strictness::Lint, console.language)["diagnostics"][0]
            .take();
    entry["severity"] = finding.level.name().into();
    entry["at"] = finding.at.map(|at| number(at.as_seconds())).into();
    entry["fix"] = finding.fix.as_ref().map(|fix| fix.title.render(console.language)).into();
    entry
}

struct Listing<'a> {
    texts: Vec<Cow<'a, str>>,
    console: &'a Console<'a>,
}

impl Listing<'_> {
    fn diagnostic(&self, diagnostic: &Diagnostic) -> String {
        self.console.describe(diagnostic, Strictness::Lint) + &self.excerpt(diagnostic).unwrap_or_default()
    }

    fn finding(&self, finding: &Finding) -> String {
        let diagnostic = as_diagnostic(finding);
        let heading = self.console.describe_as(&diagnostic, &finding.level.title());
        let mut block =
            format!("{heading} [{}]{}", finding.code, self.excerpt(&diagnostic).unwrap_or_default());
        let moment = finding.at.map(|at| advice::moment_line(at.clock()));
        for note in
            moment.into_iter().chain(finding.fix.as_ref().map(|fix| advice::fix_line(fix.title.clone())))
        {
            block += &format!("\n      = {}", note.render(self.console.language));
        }
        block
    }

    /// The line, marked from the field's key if that is on it. `None` for a fault of the whole input.
    fn excerpt(&self, Diagnostic { file, line, path, .. }: &Diagnostic) -> Option<String> {
        let text = self.texts.get(*file).filter(|_| *line > 1 || !path.is_empty())?;
        let text = text.lines().nth(line.checked_sub(1)? as usize)?.trim_end().replace('\t', " ");
        let key = path
            .trim_end_matches(']')
            .rsplit(['.', '['])
            .next()
            .filter(|key| key.starts_with(char::is_alphabetic));
        let found = key.and_then(|key| {
            Some((text.find(&format!("{key}:")).or_else(|| text.find(&format!("{key}\"")))?, key.len()))
        });
        let indent = text.len() - text.trim_start().len();
        let (start, length) = found.unwrap_or((indent, text.len() - indent));

        let (before, rest) = text.split_at(start);
        let hidden = before.chars().count().saturating_sub(LONGEST_EXCERPT * 2 / 3);
        let before: String = "…".chars().filter(|_| hidden > 0).chain(before.chars().skip(hidden)).collect();
        let shown: String = rest.chars().take(LONGEST_EXCERPT - before.chars().count()).collect();
        let marks = "^".repeat(shown[..length.min(shown.len())].width());
        let more = if shown.len() < rest.len() { "…" } else { "" };
        Some(format!("\n{line:>5} | {before}{shown}{more}\n      | {}{marks}", " ".repeat(before.width())))
    }
}
