use hpalab_lab::advice::advise;
use hpalab_lab::advice::sizing::{self, Policy, Usage};
use hpalab_lab::edits::{self, Edit, ScalingMethod, situations};
use hpalab_lab::experiment::stress;
use hpalab_lab::goals::check;
use hpalab_lab::lint::lint;
use hpalab_lab::model::{Setting, Time};
use hpalab_lab::share::link::Link;
use hpalab_lab::share::redact::redact;
use hpalab_lab::tune::{Candidate, Plan, Question, Search, Trial, Vary};
use hpalab_lab::{Document, Options, SeveralHpas, strategies};

use crate::{SERVICE, document, english, replaced, run, run_of, scenario, service};

const QUIET: (&str, &str) = ("quiet", "load: 200, goals: {droppedPercent: 0.1}");
const SALE: (&str, &str) = (
    "sale",
    "load: {ramp: {from: 200, to: 5000, at: 1m, duration: 20m}}, duration: 30m, goals: {droppedPercent: 0.1}",
);

fn choosing(text: &str, name: &str) -> Document {
    Document::from_text(text, &Options { situation: Some(name.to_owned()), ..Options::default() })
}

fn faults(document: &Document) -> Vec<&'static str> {
    document.reading().diagnostics.iter().map(|fault| fault.message.key()).collect()
}

fn passes_check(document: &Document) -> bool {
    let all = document.manifests().unwrap().in_all_situations();
    all.iter().flat_map(|own| check::of_phases(&own.setup).unwrap()).all(|goal| goal.result.met)
}

#[test]
fn the_first_runs_unless_another_is_named() {
    let text = service(&[QUIET, SALE]);
    assert_eq!(run(&text).setup.scenario.name, "quiet");
    assert_eq!(run_of(&choosing(&text, "sale")).setup.scenario.duration, Time::minutes(30));
    let refusal = english(&choosing(&text, "sael").reading().diagnostics[0].message);
    assert_eq!(refusal, "No situation is named `sael`. Choose from `quiet`, `sale`.");
    assert_eq!(faults(&choosing(SERVICE, "sale")), ["no_situation_at_all"]);
}

#[test]
fn two_of_one_name_are_refused_and_one_without_the_app_is_warned_of() {
    assert_eq!(faults(&document(&service(&[QUIET, QUIET]))), ["second_scenario"]);
    let bare = service(&[QUIET]) + "---\napiVersion: hpalab/v1\nkind: Scenario\nspec: {load: 900}\n";
    assert_eq!(faults(&document(&bare)), ["situation_lacks_app"]);
    assert_eq!(run_of(&choosing(&bare, "default")).trace.levels.offered[0], 900.0);
}

#[test]
fn lint_covers_each_situation() {
    let codes = |text: &str| {
        lint(&document(text)).findings.iter().map(|finding| finding.code.to_string()).collect::<Vec<_>>()
    };
    assert!(!codes(&service(&[QUIET])).contains(&"at-max-replicas".to_owned()));
    assert!(codes(&service(&[QUIET, SALE])).contains(&"at-max-replicas".to_owned()));
    let broken = lint(&document(&service(&[QUIET, ("sale", "load: lots")])));
    assert_eq!(broken.diagnostics[0].path, "spec.load");
}

#[test]
fn a_slider_of_the_scenario_changes_only_the_chosen_one_and_a_link_keeps_the_choice() {
    let text = service(&[QUIET, SALE]);
    let edited =
        edits::apply(&choosing(&text, "sale"), &Edit::Set(Setting::PullTime, 33.0)).unwrap().document.text();
    assert!(edited.starts_with(&service(&[QUIET])) && edited.contains("pullTime: 33s"));
    let link = Link { text: edited.to_string(), situation: Some("sale".to_owned()), ..Link::default() };
    let opened = Link::decode(&redact(&link).unwrap().link.encode()).unwrap();
    assert_eq!(
        run_of(&Document::from_text(opened.text.as_str(), &opened.options())).setup,
        run_of(&choosing(&edited, "sale")).setup
    );
}

#[test]
fn all_the_situations_stay_with_their_workload_among_several() {
    let text = service(&[QUIET, SALE]) + "---\n" + &SERVICE.replace("orders", "cart");
    let first =
        Document::from_text(text, &Options { several_hpas: SeveralHpas::UseFirst, ..Options::default() });
    let other = edits::choose_workload(&first, "cart").document;
    assert!(other.manifests().unwrap().scenario.supplied);
    assert_eq!(edits::choose_workload(&other, "orders").document.manifests().unwrap().situations.len(), 2);
}

#[test]
fn an_added_situation_is_chosen_and_gets_a_free_name() {
    let mut document = document(&service(&[SALE]));
    for expected in ["rollout", "rollout-2"] {
        document = stress::with_rollout_at_peak(&document, document.manifests().unwrap()).unwrap().document;
        let scenario = &run_of(&document).setup.scenario;
        assert_eq!((scenario.name.as_str(), scenario.events[0].at), (expected, Time::minutes(21)));
    }
    let alone = crate::document(SERVICE);
    let copied =
        situations::add(&alone, "copy", situations::copy(alone.manifests().unwrap())).unwrap().document;
    assert!(
        copied.manifests().unwrap().has_made_up_traffic()
            && copied.manifests().unwrap().situations.len() == 2
    );
}

#[test]
fn a_new_hpa_has_room_for_the_busiest_situation() {
    let fixed = include_str!("../../../../tests/manual/java/today.yaml").to_owned();
    let text = replaced(&fixed, "replicas: 24", "replicas: 4")
        + &scenario(QUIET.0, QUIET.1)
        + &scenario(SALE.0, SALE.1);
    assert!(passes_check(&strategies::scale_with(&document(&text), ScalingMethod::Hpa).unwrap().document));
}

fn tuned(text: &str, vary: &[&str]) -> (Search, Candidate) {
    let vary = vary.iter().flat_map(|vary| Vary::parse(vary).unwrap()).collect();
    let question = Question { vary, trial: Trial { runs: 2, ..Trial::default() }, ..Question::default() };
    let mut search = Search::new(Plan::tuning(&document(text), &question).unwrap(), 100, 1);
    while let Some(round) = Some(search.next_round()).filter(|round| !round.is_empty()) {
        let scores = search.plan().judge(&round, &search.bar());
        search.record(round, scores);
    }
    let best = Candidate::new(search.plan(), &search.answers()[0].values).unwrap();
    (search, best)
}

#[test]
fn the_tuner_meets_the_goals_of_every_situation_and_counts_the_cost_of_all() {
    let vary = ["target=50,70,90", "max=5,10,60"];
    let for_quiet = tuned(&service(&[QUIET]), &vary).1.edited.document.text().to_string();
    assert!(!passes_check(&document(&(for_quiet + &scenario(SALE.0, SALE.1)))));
    let (search, best) = tuned(&service(&[QUIET, SALE]), &vary);
    assert!(passes_check(&best.edited.document));
    let costs = ["quiet", "sale"]
        .map(|name| run_of(&choosing(&best.edited.document.text(), name)).trace.cost.total());
    assert_eq!(search.answers()[0].score.cost, costs[0] + costs[1]);
}

#[test]
fn with_one_situation_the_tuner_avoids_what_fails_under_stress_and_says_what_does_worse() {
    let text = replaced(
        &service(&[("steady", "load: 1000, initialReplicas: 10")]),
        r#"limits: {cpu: "2""#,
        r#"limits: {cpu: "1""#,
    );
    let (_, best) = tuned(&text, &["target=50,60,90"]);
    assert_eq!(best.changes[0].to, 60.0);
    let (_, forced) = tuned(&text, &["target=90"]);
    let cautions: Vec<String> = forced.cautions(None).iter().map(english).collect();
    assert!(
        cautions.iter().any(|caution| caution
            .contains("worse than today in a surge to 150% of the peak: dropped requests 0% →")),
        "{cautions:?}"
    );
}

#[test]
fn sizing_for_a_quiet_day_keeps_what_the_sale_needs() {
    let text = replaced(&service(&[QUIET, SALE]), "maxReplicas: 20", "maxReplicas: 90");
    let (document, run) = (document(&text), run(&text));
    assert!(passes_check(&document));
    let changes =
        sizing::suggest(document.manifests().unwrap(), &run, &Usage::of, &Policy::LEAN).unwrap().changes();
    assert!(!changes.is_empty());
    assert!(passes_check(&sizing::fix(&run.setup, &changes).apply(&document).unwrap().document));
}

#[test]
fn a_fix_that_would_miss_a_goal_elsewhere_is_withheld() {
    let has_fix = |situations: &[(&str, &str)]| {
        let text = replaced(&service(situations), "minReplicas: 3", "minReplicas: 1");
        let findings = advise(document(&text).manifests().unwrap(), Some(&run(&text)));
        findings.iter().find(|finding| finding.code.to_string() == "single-replica").unwrap().fix.is_some()
    };
    let night = ("night", "load: 10");
    assert!(has_fix(&[night]));
    assert!(!has_fix(&[night, ("holiday", "load: 10, goals: {podHours: 0.3}")]));
}
