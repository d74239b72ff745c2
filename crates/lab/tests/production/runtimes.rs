use hpalab_lab::advice::sizing::{Policy, Usage, suggest};
use hpalab_lab::diagnose::Diagnosis;
use hpalab_lab::goals::{self, Measure};
use hpalab_lab::model::{Setting, Time};

use crate::{document, replaced, run, service};

fn with_limit(text: &str, limit: &str) -> String {
    let text = replaced(text, r#"requests: {cpu: "1""#, "requests: {cpu: 250m");
    replaced(&text, r#"limits: {cpu: "2""#, &format!("limits: {{cpu: {limit}"))
}

#[test]
fn a_tighter_limit_makes_start_up_slower_until_the_probe_gives_up() {
    let text = service(&[("day", "load: 100, events: [{at: 1m, type: Rollout}]")]);
    for (limit, boot, is_killed) in
        [("4", 45, false), ("2", 45, false), ("1", 90, false), ("500m", 180, true)]
    {
        let run = run(&with_limit(&text, limit));
        assert_eq!(
            (run.setup.boot_time(), run.trace.probe_kills() > 0),
            (Time::seconds(boot), is_killed),
            "{limit}"
        );
    }
}

#[test]
fn sizing_lowers_no_cpu_limit_into_start_up() {
    let work = service(&[("day", "load: 30")]);
    let spike = replaced(&work, "work: 90s, usage: 2", "usage: 1500m, duration: 45s");
    let unknown = replaced(&work, ", startup: {work: 90s, usage: 2}", "");
    for (text, least) in [(work, 90.0 / 115.0), (spike, 1.5), (unknown, 1.0)] {
        let sizing =
            suggest(document(&text).manifests().unwrap(), &run(&text), &Usage::of, &Policy::LEAN).unwrap();
        let limit = sizing.rows.iter().find(|row| row.setting == Setting::CpuLimit(0)).unwrap();
        assert!(limit.change.is_none_or(|change| change.amount >= least), "{limit:?}");
        assert!(!sizing.changes().is_empty());
    }
}

#[test]
fn a_cold_pod_serves_less_until_it_is_warm() {
    let text =
        service(&[("day", "initialReplicas: 3, load: 100, events: [{at: 1m, type: LosePods, count: 3}]")]);
    let text = replaced(&text, "maxReplicas: 20", "maxReplicas: 3");
    let run = run(&replaced(&text, "bootTime: 10s", "bootTime: 10s, warmUp: {duration: 2m, cpuFactor: 5}"));
    let levels = &run.trace.levels;
    let capacity =
        |seconds| levels.capacity[levels.at.partition_point(|at| *at <= Time::seconds(seconds)) - 1];
    // They are Ready at 115 s.
    assert_eq!([0, 116, 146, 176, 206, 236].map(capacity), [1200.0, 240.0, 300.0, 400.0, 600.0, 1200.0]);
}

#[test]
fn warm_up_is_named_as_the_cause_of_what_it_drops() {
    let text = service(&[("day", "initialReplicas: 10, load: 1000, events: [{at: 1m, type: Rollout}]")]);
    let text = replaced(&text, "bootTime: 10s", "bootTime: 10s, warmUp: {duration: 3m, cpuFactor: 8}");
    let diagnosis = Diagnosis::of(document(&text).manifests().unwrap(), &run(&text));
    assert_eq!(diagnosis.causes[0].codes, ["warm-up"]);
}

#[test]
fn percentiles_are_those_of_an_exponential_time_over_all_requests() {
    let percentiles = |fields: &str| {
        let text =
            replaced(&service(&[("day", fields)]), "bootTime: 10s", "bootTime: 10s, responseTime: 30ms");
        let run = run(&replaced(&text, "maxReplicas: 20", "maxReplicas: 3"));
        [Measure::PeakLatency, Measure::P95Latency, Measure::P99Latency]
            .map(|measure| goals::measure(measure, &run).unwrap())
    };
    // Each pod is a quarter busy, so the mean is 40 ms.
    for (found, expected) in percentiles("load: 300").into_iter().zip([0.04, 0.119_829, 0.184_207]) {
        assert!((found - expected).abs() < 1e-5, "{found}");
    }
    // One request in forty meets an overloaded pod.
    let [peak, p95, p99] =
        percentiles("load: {spike: {base: 300, peak: 1400, at: 1m, rise: 0s, duration: 5s, fall: 0s}}");
    assert!(peak == 10.0 && p99 == 10.0 && (0.14..0.15).contains(&p95), "{p95} {p99}");
}
