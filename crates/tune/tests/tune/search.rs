//! The search, against trying everything the slow way.

use hpalab_examples as examples;
use hpalab_messages::Message;
use hpalab_tune::{Bar, Candidate, Figures, Knob, Plan, Question, Search, Trial, Vary, obstacles};

use crate::support::{LUNCH, SURGE, document, plan, question, run, search};

#[test]
fn on_a_small_grid_the_answers_and_the_trade_offs_are_those_of_brute_force() {
    let plan = plan(LUNCH, &["target=30..90:15", "min=2..7", "scaleDown.window=0,300"], 0.5);
    // Each text is typed out, read and run in full, with none of the tuner's edits or short cuts.
    let mut all: Vec<[f64; 2]> = Vec::new();
    for cell in plan.cells() {
        let text = LUNCH
            .replace("averageUtilization: 60", &format!("averageUtilization: {}", cell[0]))
            .replace("minReplicas: 2", &format!("minReplicas: {}", cell[1]))
            .replace("WindowSeconds: 300", &format!("WindowSeconds: {}", cell[2]));
        let run = run(&text);
        let dropped = plan
            .trial
            .variations()
            .map(|variation| variation.run(&run.setup).unwrap().trace.summary.dropped_percent);
        all.push([Figures::of(&run).cost, dropped.fold(0.0, f64::max)]);
    }
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all.dedup();
    let mut cheapest: Vec<f64> = all.iter().filter(|point| point[1] <= 0.5).map(|point| point[0]).collect();
    cheapest.dedup();
    let is_beaten = |point: &[f64; 2]| {
        all.iter().any(|other| other != point && other[0] <= point[0] && other[1] <= point[1])
    };
    let front: Vec<[f64; 2]> = all.iter().copied().filter(|point| !is_beaten(point)).collect();

    let search = search(plan, 1000);
    assert!(search.is_exhaustive() && search.progress() == (60, 60));
    assert!(search.judged().iter().any(|judged| !judged.score.is_complete), "nothing was pruned");
    assert_eq!(
        search.answers().iter().map(|answer| answer.score.figures.cost).collect::<Vec<_>>(),
        cheapest[..3]
    );
    assert_eq!(search.front().iter().map(|best| best.score.trade_off()).collect::<Vec<_>>(), front);
    assert!(front.len() > 2 && all[0][1] > 0.5, "the cheapest of all must miss the goal");
}

#[test]
fn a_sample_of_a_large_grid_finds_what_the_whole_grid_does() {
    let mut plan = plan(SURGE, &["target=40..90:10", "min=1..10", "max=6..14"], 1.0);
    plan.trial.runs = 2;
    let [sampled, whole] = [150, 1000].map(|budget| search(plan.clone(), budget));
    assert!(!sampled.is_exhaustive() && sampled.progress() == (150, 150));
    assert_eq!(sampled.answers()[0].score.figures.cost, whole.answers()[0].score.figures.cost);
}

#[test]
fn every_candidates_text_gives_the_figures_that_it_was_ranked_by() {
    let edited = format!("{LUNCH}    - {{at: 5m, type: EditHpa, maxReplicas: 12}}\n");
    let texts = examples::all().map(|example| example.text.to_string()).chain([edited]);
    let vary = Knob::ALL.map(Vary::Knob).into();
    let question = Question { vary, max_dropped: None, trial: Trial::AS_WRITTEN };
    let mut checked = 0;
    for text in texts {
        // Those with no goal and no bound on a pod are refused.
        let Ok(plan) = Plan::tuning(&document(&text), &question) else { continue };
        for judged in search(plan.clone(), 5).judged() {
            let candidate = Candidate::new(&plan, &judged.values).unwrap();
            assert_eq!(
                Figures::of(&run(&candidate.edited.document.text())),
                judged.score.figures,
                "{}",
                candidate.edited.document.text()
            );
            checked += 1;
        }
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn by_default_only_the_hpa_changes() {
    let plan = Plan::tuning(&document(SURGE), &Question::default()).unwrap();
    let values = plan.axes().iter().map(|axis| axis.values[1]).collect::<Vec<_>>();
    let candidate = Candidate::new(&plan, &values).unwrap();
    let others = |text: &str| text.split_once("---").unwrap().1.to_owned();
    assert_eq!(others(&candidate.edited.document.text()), others(SURGE));
    assert!(candidate.edited.document.text().contains("behavior:") && candidate.edited.notice.is_some());
    assert_eq!(&*Candidate::new(&plan, &plan.present()).unwrap().edited.document.text(), SURGE);
}

#[test]
fn a_minimum_and_a_maximum_can_pass_each_other_but_not_cross() {
    let plan = plan(SURGE, &["min=2,40", "max=3,50"], 1.0);
    let usable: Vec<bool> = plan.judge(&plan.cells(), &Bar::default()).iter().map(Option::is_some).collect();
    assert_eq!(usable, [true, true, false, true]);
    assert!(
        Candidate::new(&plan, &[40.0, 50.0])
            .unwrap()
            .edited
            .document
            .text()
            .contains("minReplicas: 40\n  maxReplicas: 50")
    );
    assert!(Candidate::new(&plan, &[40.0, 3.0]).is_err());
}

#[test]
fn settings_that_pass_only_on_the_written_curve_are_not_answers() {
    // Seven pods serve 2,800 a second: enough for the load of 2,600, and not for a tenth more.
    let mut plan = plan(SURGE, &["min=7,8", "max=7,8"], 0.01);
    let cheapest = |plan: &Plan| search(plan.clone(), 10).answers()[0].values[0];
    assert_eq!(cheapest(&plan), 8.0);
    plan.trial = Trial::AS_WRITTEN;
    assert_eq!(cheapest(&plan), 7.0);
}

#[test]
fn a_scaled_object_is_tuned_in_its_own_fields_and_its_queue_is_kept_short() {
    let text = include_str!("../../../examples/scenarios/keda-kafka.yaml")
        .replace("partitions: 6", "partitions: 30");
    let search = search(plan(&text, &["target=100,500,50000", "min=0,3", "cooldownPeriod=30"], 1.0), 10);
    let (plan, best) = (search.plan(), search.answers()[0]);
    let candidate = Candidate::new(plan, &best.values).unwrap();
    assert!(
        candidate.edited.document.text().contains("cooldownPeriod: 30")
            && !candidate.edited.document.text().contains("minReplicas")
    );
    // Letting the queue grow would be cheaper, and drops nothing.
    assert!(search.judged().iter().any(|judged| judged.score.figures.cost < best.score.figures.cost));
    assert!(best.values[0] < 50_000.0 && plan.goals[1].goal.measure.name() == "peakBacklog");
}

#[test]
fn the_worst_case_of_a_goal_that_is_a_floor_is_its_lowest() {
    let plan = plan(&format!("{SURGE}  goals: {{successPercent: 90}}\n"), &["min=4"], 50.0);
    let score = plan.judge(&plan.cells(), &Bar::default()).remove(0).unwrap();
    assert!(score.meets_goals() && score.worst.dropped_percent > score.figures.dropped_percent);
    assert_eq!(score.goals[1].value(), Some(100.0 - score.worst.dropped_percent));
}

fn causes(search: &Search) -> Vec<&'static str> {
    assert_eq!(search.headline(None).key(), "nothing_meets_goals");
    let closest = &search.closest().unwrap().values;
    obstacles(search.plan(), closest, &search.attainable()).iter().map(Message::key).collect()
}

#[test]
fn what_stands_in_the_way_is_named() {
    let capped = SURGE.replace("maxReplicas: 30", "maxReplicas: 5");
    let cold = SURGE.replace("value: 800", "value: 2600");
    let thrifty = format!("{SURGE}  goals: {{podHours: 1.2}}\n");
    let slow = SURGE.replace("bootTime: 20s", "bootTime: 200s");
    for (text, vary, limit, cause) in [
        (&capped[..], "target=50,70", 10.0, "max_in_the_way"),
        (SURGE, "target=60,70", 0.1, "min_in_the_way"),
        (&slow, "target=60,70", 5.0, "start_up_in_the_way"),
        (&cold, "min=10,12", 0.1, "start_in_the_way"),
        (&thrifty, "max=4,30", 10.0, "goals_conflict"),
        (SURGE, "min=7", 0.0, "margin_in_the_way"),
    ] {
        let causes = causes(&search(plan(text, &[vary], limit), 10));
        assert!(causes.contains(&cause) && causes.contains(&"in_its_worst_run"), "{cause}: {causes:?}");
        assert_eq!(causes.contains(&"max_in_the_way"), cause == "max_in_the_way");
    }
}

#[test]
fn a_question_that_cannot_be_answered_says_why() {
    let refusal =
        |text: &str, vary: &str| Plan::tuning(&document(text), &question(&[vary], 1.0)).unwrap_err().key();
    assert_eq!(refusal(&SURGE.replace("maxRequestsPerPod: 400", ""), "min"), "goal_needs_capacity");
    assert_eq!(refusal(SURGE.split_once("---\n").unwrap().1, "min"), "no_autoscaler");
    assert_eq!(refusal(SURGE, "target.1"), "no_such_slider");
    assert_eq!(refusal(SURGE, "target=0,50"), "value_refused");
    assert_eq!(refusal(SURGE, "min=2,2.5,3"), "value_refused");
    for (text, key) in [
        ("tagret", "unknown_setting"),
        ("windows=1", "knob_takes_no_values"),
        ("min=", "bad_values"),
        ("min=5..1", "bad_values"),
        ("min=1..5:0", "bad_values"),
        ("min=1..1e9", "bad_values"),
        ("bootTime=5m", "bad_values"),
    ] {
        assert_eq!(Vary::parse(text).unwrap_err().key(), key, "{text}");
    }
}

#[test]
fn a_plan_and_its_scores_survive_the_trip_to_a_worker() {
    let never =
        format!("{}  goals: {{timeToRecover: 1m}}\n", SURGE.replace("maxReplicas: 30", "maxReplicas: 4"));
    let plan = plan(&never, &["target=50", "windows"], 1.0);
    let sent: Plan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
    let scores = plan.judge(&plan.cells()[..2], &Bar::default());
    let returned = serde_json::to_string(&sent.judge(&plan.cells()[..2], &Bar::default())).unwrap();
    assert_eq!(serde_json::from_str::<Vec<Option<hpalab_tune::Score>>>(&returned).unwrap(), scores);
    assert_eq!(scores[0].as_ref().unwrap().goals[1].value(), Some(f64::INFINITY));
}
