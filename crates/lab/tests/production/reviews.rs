use hpalab_lab::messages::Language;
use hpalab_lab::review::{self, Change, Report, Review, Side};
use hpalab_lab::share::link::Link;
use hpalab_lab::{Document, Options, SeveralHpas};

use crate::{SERVICE, document, replaced, run, run_of, scenario, service};

const BUSY: &str = "load: {ramp: {from: 300, to: 2000, at: 1m, duration: 10m}}";

fn reviews(before: &str, after: &str, scenarios: Option<&str>) -> Vec<Review> {
    let pairs = review::pairs(&document(before), &document(after), scenarios.map(document).as_ref()).unwrap();
    pairs.iter().map(|pair| Review::of(pair).unwrap()).collect()
}

fn regressions(before: &str, after: &str, scenarios: Option<&str>) -> Vec<&'static str> {
    let all = reviews(before, after, scenarios);
    assert_eq!(all.len(), 1);
    all[0].regressions.iter().map(|regression| regression.code).collect()
}

fn markdown(reviews: &[Review]) -> String {
    Report { base: "https://example.com/", language: Language::English }.markdown(reviews)
}

#[test]
fn only_workloads_whose_scaling_could_differ_are_listed() {
    let named = |name: &str| SERVICE.replace("orders", name) + "---\n";
    let before = ["same", "image", "target", "gone"].map(named).concat();
    let after = [
        named("new"),
        named("target").replace("Utilization: 50", "Utilization: 60"),
        named("image").replace(":1.8", ":1.9"),
        named("same"),
    ];
    let listed: Vec<_> = reviews(&before, &after.concat(), None)
        .into_iter()
        .map(|review| (review.workload.name, review.change))
        .collect();
    assert_eq!(
        listed,
        [("new".into(), Change::Added), ("target".into(), Change::Changed), ("gone".into(), Change::Removed)]
    );
}

#[test]
fn a_regression_is_a_missed_goal_harm_past_any_goal_or_a_new_warning() {
    let capped = replaced(SERVICE, "maxReplicas: 20", "maxReplicas: 4");
    let with = |goals: &str| scenario("busy", &format!("{BUSY}, goals: {{{goals}}}"));
    assert_eq!(regressions(SERVICE, &capped, Some(&with(""))), ["more-dropped"]);
    assert_eq!(
        regressions(SERVICE, &capped, Some(&with("droppedPercent: 1"))),
        ["goal-missed", "more-dropped"]
    );
    assert_eq!(regressions(SERVICE, &capped, Some(&with("droppedPercent: 50"))), [""; 0]);
    assert_eq!(regressions(&capped, SERVICE, Some(&with("droppedPercent: 1"))), [""; 0]);
    assert_eq!(
        regressions(SERVICE, &SERVICE.replace("memory: 4Gi", "memory: 2Gi"), None),
        ["heap-above-limit"]
    );
}

#[test]
fn made_up_traffic_is_held_against_nothing() {
    let all = reviews(SERVICE, &replaced(SERVICE, "maxReplicas: 20", "maxReplicas: 3"), None);
    assert!(all[0].regressions.is_empty() && markdown(&all).contains("The traffic is made up"));
}

#[test]
fn both_versions_run_on_the_later_traffic_and_a_fixed_count_is_its_own() {
    let fixed =
        include_str!("../../../../tests/manual/java/today.yaml").to_owned() + &scenario("day", "load: 9000");
    let all = reviews(&fixed, &service(&[("day", "load: 300, initialReplicas: 3")]), None);
    let [before, after] =
        all[0].situations[0].outcomes.each_ref().map(|outcome| outcome.as_ref().unwrap().as_written);
    assert_eq!((before.peak_replicas, before.dropped_percent, after.peak_replicas), (24, 0.0, 3));
}

#[test]
fn an_invalid_later_version_or_a_stray_scenario_is_refused_and_an_invalid_earlier_one_is_not() {
    let broken = replaced(SERVICE, "maxReplicas: 20", "maxReplicas: 1");
    let side = |before: &str, after: &str, scenarios: Option<&str>| {
        review::pairs(&document(before), &document(after), scenarios.map(document).as_ref())
            .err()
            .map(|fault| fault.side)
    };
    assert_eq!(side(SERVICE, &broken, None), Some(Side::After));
    assert_eq!(side(SERVICE, &SERVICE.replace("minReplicas", "minReplica"), None), Some(Side::After));
    assert_eq!(side(&broken, SERVICE, Some(&scenario("day", "workload: odrers"))), Some(Side::Scenarios));
    assert_eq!(side(SERVICE, SERVICE, Some(&scenario("day", "load: lots"))), Some(Side::Scenarios));
    assert_eq!(regressions(&broken, SERVICE, None), [""; 0]);
}

#[test]
fn the_report_has_the_change_cost_risk_stress_and_pace_and_no_secret() {
    let before = replaced(&service(&[("busy", BUSY)]), "value: -Xmx3g", "value: -Xmx3g -Dpassword=hunter2");
    let after = replaced(&before.replace("hunter2", "hunter3"), "Utilization: 50", "Utilization: 70");
    let all = reviews(&before, &after, None);
    let report = markdown(&all);
    for part in [
        "target.averageUtilization | 50 | 70 |",
        "The cost goes from",
        "| busy | ",
        "| a lost pod at the peak | ",
        "3 to 20 pods takes",
    ] {
        assert!(report.contains(part), "{part}: {report}");
    }
    let link = Link::decode(report.split_once("(<").unwrap().1).unwrap();
    assert!(!format!("{report}{link:?}").contains("hunter"));
    let options = Options { several_hpas: SeveralHpas::UseFirst, ..Options::default() };
    for (shared, own) in [(&link.text, &after), (link.baseline.as_ref().unwrap(), &before)] {
        assert_eq!(run_of(&Document::from_text(shared.as_str(), &options)).trace, run(own).trace);
    }
}

#[test]
fn a_name_stays_text_in_the_report() {
    let text = service(&[("'[x](javascript:1) | <b>'", BUSY)]);
    let report = markdown(&reviews(&text, &replaced(&text, "minReplicas: 3", "minReplicas: 4"), None));
    assert!(report.contains(r"| \[x\](javascript:1) \| \<b\> | "), "{report}");
}
