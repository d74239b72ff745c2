//! Whatever is proposed is valid, passes `check` in every situation, and draws no new warning in any.

use hpalab_advice::sizing::{self, Policy, Usage};
use hpalab_advice::{Level, detect};
use hpalab_experiment::analyze_reading;
use hpalab_goals::check;
use hpalab_input::Severity;
use hpalab_tune::{Candidate, Question, Trial};

use crate::settings::tuned;
use crate::{advised, document, run, scenarios};

/// With goals that today's settings only just meet, so that a careless change misses one.
fn service(seed: u64) -> String {
    let parts = scenarios::in_situations(seed);
    let situations = parts[1..].iter().map(|situation| {
        let loose = format!(
            "{}---\n{}",
            parts[0],
            situation.replace("GOALS", "{droppedPercent: 100, podHours: 1000}")
        );
        let worst = check::of_phases(&run(&loose).setup).unwrap();
        let [dropped, hours] = [0, 1].map(|goal| worst[goal].result.value.unwrap());
        situation.replace(
            "GOALS",
            &format!("{{droppedPercent: {}, podHours: {}}}", (dropped + 0.5).min(100.0), hours * 1.5 + 0.1),
        )
    });
    [parts[0].clone()].into_iter().chain(situations).collect::<Vec<_>>().join("---\n")
}

/// Of each situation, which must be valid.
fn warnings(text: &str) -> Vec<Vec<&'static str>> {
    let document = document(text);
    let readings =
        [document.reading().clone()].into_iter().chain(document.manifests().unwrap().other_situations());
    let each = readings.map(analyze_reading).map(|analysis| {
        assert!(
            analysis.reading.diagnostics.iter().all(|fault| fault.severity == Severity::Warning),
            "{text}"
        );
        let findings = detect(&analysis.reading.manifests.unwrap(), analysis.run.as_deref());
        findings
            .iter()
            .filter(|finding| finding.level == Level::Warning)
            .map(|finding| finding.code.rule().name)
            .collect()
    });
    each.collect()
}

fn assert_is_safe(before: &str, after: &str) {
    for (old, new) in warnings(before).iter().zip(warnings(after)) {
        assert!(new.iter().all(|code| old.contains(code)), "{new:?}: {after}");
    }
    let situations = document(after).manifests().unwrap().in_all_situations();
    assert_eq!(situations.len(), 3);
    for goal in situations.iter().flat_map(|situation| check::of_phases(&situation.setup).unwrap()) {
        assert!(goal.result.met, "{goal:?}: {after}");
    }
}

#[test]
fn every_fix_is_safe() {
    let mut count = 0;
    for text in (0..12).map(service) {
        for fix in advised(&text).into_iter().filter_map(|finding| finding.fix) {
            assert_is_safe(&text, &fix.apply(&document(&text)).unwrap().document.text());
            count += 1;
        }
    }
    assert!(count >= 8, "{count}");
}

#[test]
fn every_sizing_is_safe() {
    let mut count = 0;
    for text in (20..28).map(service) {
        let (document, run) = (document(&text), run(&text));
        let changes = sizing::suggest(document.manifests().unwrap(), &run, &Usage::of, &Policy::LEAN)
            .unwrap()
            .changes();
        assert_is_safe(&text, &sizing::fix(&run.setup, &changes).apply(&document).unwrap().document.text());
        count += usize::from(!changes.is_empty());
    }
    assert!(count >= 6, "{count}");
}

#[test]
fn every_answer_of_the_tuner_is_safe() {
    let (question, mut count) =
        (Question { trial: Trial { runs: 2, margin: 0.0, noise: 0.0 }, ..Question::default() }, 0);
    for text in (40..50).map(service) {
        let search = tuned(&text, &question, 40);
        for answer in search.answers() {
            let candidate = Candidate::new(search.plan(), &answer.values).unwrap();
            assert_is_safe(&text, &candidate.edited.document.text());
            count += usize::from(!candidate.changes.is_empty());
        }
    }
    assert!(count >= 6, "{count}");
}
