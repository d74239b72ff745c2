//! docs/advice.md is written from the rules and their first cases.

use hpalab_advice::{Basis, rules};
use hpalab_messages::Language::English;

use crate::cases::CASES;
use crate::{findings, variant};

const INTRODUCTION: &str = "# Advice

<!-- Generated: UPDATE_DOCS=1 cargo test -p hpalab-advice manual -->

The page and `hpalab lint` check manifests against these rules. A finding has a code that never changes,
a field and its line, and where it can a moment in the run and a fix. The page simulates a fix before it
changes the text.

A **warning** means that the manifest does not do what it says; **advice** is a risk or a cost. Neither
makes `lint` exit with 1. With `--json`, findings follow the diagnostics and have two more keys: `at`
(seconds into the run) and `fix` (what to change), each `null` where there is none.

Rules that need a Scenario or a run stay quiet unless both the workload and the Scenario are yours. With
several HPAs, `lint` checks each, and takes the Scenario to describe the first. The first container is
taken to be the app.

| Code | Level | Needs |
|---|---|---|
";

fn manual() -> String {
    let (mut table, mut sections) = (String::new(), String::new());
    for rule in rules() {
        let (code, when) = (rule.code, (rule.when)().render(English));
        let needs = match rule.basis {
            Basis::Manifests => "manifests",
            Basis::Scenario => "a Scenario",
            Basis::Run => "a run",
        };
        table += &format!("| [`{code}`](#{code}) | {} | {needs} |\n", rule.level.name());
        let case = CASES.iter().find(|case| case.code == code).unwrap();
        let example =
            findings(&variant(case.fires)).into_iter().find(|finding| finding.code == code).unwrap();
        sections += &format!("\n## {code}\n\n{when}\n\n> {}\n", example.reason.render(English));
        sections.extend(example.fix.map(|fix| format!(">\n> Fix: {}.\n", fix.title.render(English))));
    }
    [INTRODUCTION, &table, &sections].concat()
}

#[test]
fn the_manual_lists_the_rules() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/advice.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, manual()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).is_ok_and(|text| text.replace("\r\n", "\n") == manual());
    assert!(
        is_current,
        "docs/advice.md is out of date. Run: UPDATE_DOCS=1 cargo test -p hpalab-advice manual"
    );
}
