//! `hpalab export`.

use std::process::ExitCode;
use std::slice::from_ref;

use hpalab_lab::messages::{Language, Message, export as words};
use hpalab_lab::share::export::{self, Action, Name, Omission, Patch, Step, Whole};
use hpalab_lab::share::redact::with_doubtful_objects_marked;
use hpalab_lab::{Document, Options, SeveralHpas, Severity};
use serde_json::{Value, json};

use crate::commands::{Outcome, refusal};
use crate::console::Console;
use crate::side::Side;

#[derive(clap::Args)]
pub struct Arguments {
    /// What the cluster has now: a file, a directory, a link, or `-`
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    before: String,
    /// The same with your changes [default: BEFORE, which for a link holds both]
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    after: Option<String>,
    /// Print whole manifests for `kubectl apply`, in place of a patch
    #[arg(long)]
    whole: bool,
}

pub fn run(arguments: &Arguments, options: &Options, console: &Console<'_>) -> ExitCode {
    let sides = Side::read(from_ref(&arguments.before), console).and_then(|before| {
        let other = arguments.after.as_ref().filter(|after| **after != arguments.before);
        Ok((before, other.map(|after| Side::read(from_ref(after), console)).transpose()?))
    });
    match sides {
        Ok((before, after)) => {
            let console = Console { paths: &after.as_ref().unwrap_or(&before).paths, ..*console };
            let outcome = export(&before, after.as_ref(), arguments.whole, options, &console);
            outcome.unwrap_or_else(|diagnostics| console.refuse(&diagnostics))
        }
        Err(code) => code,
    }
}

fn export(
    before: &Side,
    after: Option<&Side>,
    is_whole: bool,
    options: &Options,
    console: &Console<'_>,
) -> Outcome {
    let (last, link) = (after.unwrap_or(before), before.input.link.as_ref());
    let workload = options.workload.clone().or_else(|| last.input.link.as_ref()?.workload.clone());
    let options = Options { workload, several_hpas: SeveralHpas::UseFirst, ..options.clone() };
    let diagnostics: Vec<_> =
        last.document(&options).all_readings().flat_map(|reading| reading.diagnostics).collect();
    let errors: Vec<_> =
        diagnostics.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error).collect();
    if !errors.is_empty() {
        return Err(errors);
    }
    let original = link.and_then(|link| link.original.clone()).unwrap_or_else(|| before.text());
    // What a link left out must not look like something that was removed.
    let marked = after.and_then(|after| with_doubtful_objects_marked(&after.input.link.as_ref()?.text));
    let [original, current] =
        [original, marked.unwrap_or_else(|| last.text())].map(|text| Document::from_text(text, &options));
    if is_whole {
        print_whole(&export::whole(&original, &current).map_err(refusal)?, console)
    } else {
        print_patch(&export::patch(&original, &current).map_err(refusal)?, console);
        Ok(ExitCode::SUCCESS)
    }
}

fn remark(omissions: &[Omission], cautions: &[Message], console: &Console<'_>) {
    omissions.iter().for_each(|omission| console.remark(&words::not_carried_line(omission.message())));
    cautions.iter().for_each(|caution| console.remark(caution));
}

fn print_patch(patch: &Patch, console: &Console<'_>) {
    remark(&patch.not_carried, &patch.cautions, console);
    if console.json {
        let mut json = remarks_json(&patch.not_carried, &patch.cautions, console.language);
        json["script"] = patch.script().into();
        json["steps"] = patch.steps.iter().map(step_json).collect();
        console.print_json(&json);
    } else if patch.steps.is_empty() {
        console.remark(&words::nothing_carried());
    } else {
        console.print(&patch.script());
    }
}

fn print_whole(whole: &Whole, console: &Console<'_>) -> Outcome {
    remark(&whole.left_out, &whole.cautions, console);
    let text = whole.text.as_ref().ok_or_else(|| refusal(words::no_whole()))?;
    if console.json {
        let mut json = remarks_json(&whole.left_out, &whole.cautions, console.language);
        json["manifests"] = text.as_str().into();
        console.print_json(&json);
    } else {
        console.print_file(text);
    }
    Ok(ExitCode::SUCCESS)
}

fn remarks_json(omissions: &[Omission], cautions: &[Message], language: Language) -> Value {
    let omission = |Omission { subjects, reason }: &Omission| json!({"code": reason.key().replace('_', "-"), "subjects": subjects, "message": reason.render(language)});
    json!({
        "notCarried": omissions.iter().map(omission).collect::<Value>(),
        "cautions": cautions.iter().map(|caution| caution.render(language)).collect::<Value>(),
    })
}

fn step_json(step: &Step) -> Value {
    let (action, patch_type, body) = match &step.action {
        Action::Patch(kind, body) => ("patch", Some(kind.name()), Some(body)),
        Action::Check(manifest) => ("check", None, Some(manifest)),
        Action::Create(manifest) => ("create", None, Some(manifest)),
        Action::Delete => ("delete", None, None),
    };
    let changes = step.changes.iter();
    let target = &step.target;
    json!({
        "action": action,
        "apiVersion": target.api_version,
        "kind": target.kind,
        "namespace": target.namespace,
        "name": if let Name::Written(name) = &target.name { Some(name) } else { None },
        "nameVariable": target.variable(),
        "patchType": patch_type,
        "body": body,
        "changes": changes.map(|change| json!({"path": change.path, "before": change.before, "after": change.after})).collect::<Value>(),
        "command": step.command(),
    })
}
