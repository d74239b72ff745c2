//! What `diagnose --json` prints.

use hpalab_messages::Language;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::{Diagnosis, Finding, Question};

pub fn diagnosis(diagnosis: &Diagnosis, language: Language) -> Value {
    let causes = diagnosis.causes.iter().flat_map(|cause| {
        entries(cause, language).map(|mut entry| {
            entry["madeUp"] = cause.rests_on_guess.into();
            entry["scenario"] = (*cause.document.text()).into();
            entry
        })
    });
    json!({
        "causes": causes.collect::<Value>(),
        "ruledOut": diagnosis.ruled_out.iter().flat_map(|suspect| entries(suspect, language)).collect::<Value>(),
        "untested": diagnosis.untested.iter().map(|name| name.render(language)).collect::<Value>(),
        "answer": diagnosis.answer.as_ref().map(|answer| answer.render(language)),
        "question": diagnosis.question.map(Question::name),
    })
}

/// Causes that matter only together have an entry each, with the same text and figures.
fn entries(finding: &Finding, language: Language) -> impl Iterator<Item = Value> {
    finding.codes.iter().map(move |code| {
        let mut entry = json!({
            "code": code,
            "text": finding.text.render(language),
            "figure": finding.figure.key(),
            "with": number(finding.with),
            "without": number(finding.without),
        });
        if let Some(workload) = &finding.workload {
            entry["workload"] = workload.as_str().into();
        }
        if finding.codes.len() > 1 {
            entry["together"] = finding.codes.clone().into();
        }
        entry
    })
}
