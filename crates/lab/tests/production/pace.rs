use hpalab_lab::edits::{self, Edit, Preset};
use hpalab_lab::explain::pace::pace;
use hpalab_lab::model::Time;

use crate::{document, english, replaced, run, service};

fn with_behavior(behavior: &str) -> String {
    let text = service(&[(
        "day",
        "duration: 3h, load: {spike: {base: 10, peak: 90000, at: 10m, rise: 0s, duration: 1h, fall: 0s}}",
    )]);
    replaced(&text, "  maxReplicas: 20\n", &format!("  maxReplicas: 30\n{behavior}"))
}

fn line(text: &str) -> String {
    english(&pace(&run(text).setup).unwrap())
}

#[test]
fn a_behavior_reads_as_one_line() {
    for (behavior, expected) in [
        ("", "3 to 30 pods takes at least 1 minute; 30 to 3 takes 5 minutes."),
        (
            "  behavior: {scaleDown: {stabilizationWindowSeconds: 0, policies: [{type: Pods, value: 1, periodSeconds: 120}]}}\n",
            "3 to 30 pods takes at least 1 minute; 30 to 3 takes 52 minutes.",
        ),
        (
            "  behavior: {scaleUp: {selectPolicy: Disabled}, scaleDown: {selectPolicy: Disabled}}\n",
            "It never scales up; it never scales down.",
        ),
    ] {
        assert_eq!(line(&with_behavior(behavior)), expected);
    }
}

#[test]
fn a_run_falls_as_slowly_as_the_line_says() {
    let text = with_behavior(
        "  behavior: {scaleDown: {stabilizationWindowSeconds: 600, policies: [{type: Percent, value: 10, periodSeconds: 60}]}}\n",
    );
    let run = run(&text);
    let last_high =
        run.trace.syncs.iter().rfind(|sync| sync.recommended.is_some_and(|(asked, _)| asked >= 30)).unwrap();
    let minutes = (run.trace.changes.last().unwrap().at - last_high.at).0 / Time::minutes(1).0;
    assert!(
        line(&text).ends_with(&format!("30 to 3 takes {minutes} minutes.")),
        "{minutes}: {}",
        line(&text)
    );
}

#[test]
fn each_preset_replaces_the_last_and_keeps_a_tolerance() {
    let start = with_behavior("  behavior: {scaleUp: {tolerance: 0.05}}\n");
    let apply =
        |text: &str, preset| edits::apply(&document(text), &Edit::UsePreset(preset)).unwrap().document.text();
    let mut lines = Vec::new();
    for preset in Preset::ALL {
        let direct = apply(&start, preset);
        assert!(direct.contains("tolerance: 0.05"));
        for other in Preset::ALL {
            assert_eq!(run(&apply(&apply(&start, other), preset)).setup, run(&direct).setup);
        }
        assert!(!lines.contains(&line(&direct)));
        lines.push(line(&direct));
    }
}
