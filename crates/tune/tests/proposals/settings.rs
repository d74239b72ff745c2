use hpalab_advice::sizing::{self, Policy, Sizing, Usage};
use hpalab_experiment::{Variation, limits};
use hpalab_goals::GoalResult;
use hpalab_tune::{Candidate, Plan, Question, Search, Trial, Vary};

use crate::{codes, document, run, scenarios};

const AGAINST_BOUNDS: [&str; 4] =
    ["single-replica", "at-max-replicas", "max-beyond-nodes", "target-unreachable"];

fn assert_no_new_advice(text: &str, edited: &str) {
    let old = codes(text);
    let new: Vec<_> = codes(edited).into_iter().filter(|code| !old.contains(code)).collect();
    assert_eq!(new, [""; 0], "{edited}");
}

fn sized(text: &str, policy: &Policy) -> Option<Sizing> {
    sizing::suggest(document(text).manifests().unwrap(), &run(text), &Usage::of, policy)
}

#[test]
fn sizing_twice_changes_nothing_more_and_draws_no_new_advice() {
    let mut changed = 0;
    for seed in 0..40 {
        let (text, policy) = (scenarios::any(seed), if seed % 3 == 0 { Policy::SAFE } else { Policy::LEAN });
        let Some(sizing) = sized(&text, &policy) else { continue };
        let edited = sizing::fix(&run(&text).setup, &sizing.changes())
            .apply(&document(&text))
            .unwrap()
            .document
            .text();
        assert_eq!(sized(&edited, &policy).unwrap().changes(), [], "{edited}");
        assert_no_new_advice(&text, &edited);
        assert_eq!(text.contains("minReplicaCount: 0"), edited.contains("minReplicaCount: 0"));
        changed += usize::from(*edited != text);
    }
    assert!(changed >= 35, "{changed}");
}

pub fn tuned(text: &str, question: &Question, budget: usize) -> Search {
    let mut search = Search::new(Plan::tuning(&document(text), question).unwrap(), budget, 1);
    loop {
        let round = search.next_round();
        if round.is_empty() {
            return search;
        }
        let scores = search.plan().judge(&round, &search.bar());
        search.record(round, scores);
    }
}

fn assert_holds_at_every_phase(search: &Search, edited: &str) {
    let setup = &run(edited).setup;
    for run in Variation::every_phase().map(|phase| phase.run(setup).unwrap()) {
        assert!(search.plan().goals.iter().all(|own| GoalResult::of(own.goal, &run).met), "{edited}");
    }
}

#[test]
fn a_tuned_setting_draws_no_advice_against_it_or_says_that_it_does() {
    let question = Question {
        max_dropped: Some(5.0),
        trial: Trial { runs: 2, ..Trial::default() },
        ..Question::default()
    };
    let mut accepted = 0;
    for text in (0..12).map(scenarios::any) {
        let search = tuned(&text, &question, 40);
        let Some(best) = search.answers().first().copied() else { continue };
        let candidate = Candidate::new(search.plan(), &best.values).unwrap();
        let edited = candidate.edited.document.text();
        if best.score.is_objected_to {
            assert!(
                search
                    .judged()
                    .iter()
                    .all(|judged| judged.score.is_objected_to || !judged.score.meets_goals())
            );
            continue;
        }
        let cautions = candidate.cautions(None);
        assert!(cautions.iter().all(|caution| caution.key() != "advice_says"), "{cautions:?}");
        assert_no_new_advice(&text, &edited);
        assert!(codes(&edited).iter().all(|code| !AGAINST_BOUNDS.contains(code)), "{edited}");
        accepted += 1;
    }
    assert!(accepted >= 6, "{accepted}");
}

#[test]
fn the_tuner_proposes_no_single_replica_and_leaves_room_under_the_maximum() {
    let text = include_str!("../../../../tests/faults/verdicts/tuner-against-advice.yaml");
    let search = tuned(text, &Question::default(), 200);
    let edited = Candidate::new(search.plan(), &search.answers()[0].values).unwrap().edited.document.text();
    let after = run(&edited);
    assert!(
        limits::written_min(&after.setup) >= Some(2)
            && limits::has_room(&after.setup, after.trace.summary.peak_replicas)
    );
    assert_no_new_advice(text, &edited);
    assert_holds_at_every_phase(&search, &edited);
}

#[test]
fn a_setting_that_passes_its_trial_and_fails_at_some_phase_is_no_answer() {
    let text = include_str!("../../../examples/scenarios/traffic-surge.yaml");
    let trial = Trial { runs: 2, margin: 0.0, noise: 0.0 };
    let dropped = |phase: Variation| phase.run(&run(text).setup).unwrap().trace.summary.dropped_percent;
    let in_trial = trial.variations().map(dropped).fold(0.0, f64::max);
    let question =
        Question { vary: Vary::parse("min=4,5,6").unwrap(), max_dropped: Some(in_trial + 1e-6), trial };
    let search = tuned(text, &question, 10);
    let best = &search.answers()[0].values;
    assert!(best[0] > 4.0);
    assert_holds_at_every_phase(
        &search,
        &Candidate::new(search.plan(), best).unwrap().edited.document.text(),
    );
}

#[test]
fn only_the_named_fields_of_behavior_are_written() {
    let text = include_str!("../../../examples/scenarios/traffic-surge.yaml");
    let edited = |vary: &str, value: f64| {
        let question =
            Question { vary: Vary::parse(&format!("{vary}={value}")).unwrap(), ..Question::default() };
        let plan = Plan::tuning(&document(text), &question).unwrap();
        Candidate::new(&plan, &[value]).unwrap().edited.document.text()
    };
    let window = edited("scaleDown.window", 60.0);
    assert!(
        window.contains("  behavior:\n    scaleDown: {stabilizationWindowSeconds: 60}\n---")
            && !window.contains("scaleUp"),
        "{window}"
    );
    let policy = edited("scaleUp.policyValue", 8.0);
    assert!(
        policy.contains("policies") && !policy.contains("scaleDown") && !policy.contains("stabilization"),
        "{policy}"
    );
}
