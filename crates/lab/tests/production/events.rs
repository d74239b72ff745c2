use hpalab_lab::event::{Export, Forecast, Plan};
use hpalab_lab::messages::Language;
use hpalab_lab::model::Time;
use hpalab_lab::{Document, Options, Run};
use serde_json::json;

use crate::{SERVICE, document, english, replaced, run_of, service};

const DAY: &str = "duration: 24h, timeZone: Asia/Shanghai, load: {daily: {low: 100, high: 1000, peakAt: 20h}}, goals: {droppedPercent: 0.1, podHours: 200}";

fn plan(text: &str, at: &str) -> Plan {
    Plan::new(&document(text), Forecast::parse("5×", at, "90 minutes").unwrap()).unwrap()
}

fn ready_at(run: &Run, minutes: i64) -> i32 {
    run.trace.counts_at(Time::minutes(minutes)).ready
}

#[test]
fn the_plan_raises_the_minimum_in_time_and_gives_its_margins() {
    let found = plan(&service(&[("day", DAY)]), "20:00").to_json(Language::English);
    // 5,000 requests a second of 5 ms, at half a core a pod.
    let steps =
        ["to", "raiseAt", "minReplicas", "maxReplicas", "lowerAt", "timeZone"].map(|key| found[key].clone());
    assert_eq!(json!(steps), json!([5000, "19:45", 50, 75, "21:40", "Asia/Shanghai"]));
    let margins: Vec<_> = found["margins"]
        .as_array()
        .unwrap()
        .iter()
        .map(|margin| json!([margin["name"], margin["met"]]))
        .collect();
    assert_eq!(
        json!(margins),
        json!([["no-plan", false], ["as-forecast", true], ["forecast-low", true], ["early", true]])
    );
}

#[test]
fn with_nodes_it_starts_earlier_and_asks_for_the_pool_that_it_needs() {
    let nodes = "nodes: {pools: [{name: main, cpu: 4, memory: 32Gi, min: 1, max: 5, provisionTime: 8m}]}";
    let plan = plan(&service(&[("day", &format!("{DAY}, {nodes}"))]), "20:00");
    let found = plan.to_json(Language::English);
    assert_eq!(json!([found["raiseAt"], found["nodes"]]), json!(["19:40", {"count": 13, "by": "19:49"}]));
    assert_eq!(
        english(&plan.remarks[0]),
        "The plan needs the maximum of the node pool `main` raised from 5 to 19."
    );
    assert!(plan.holds);
}

#[test]
fn each_export_runs_as_the_plan_does() {
    for at in ["20:00", "2026-11-27 00:05"] {
        let plan = plan(&service(&[("day", DAY)]), at);
        let planned = run_of(&plan.situation.document);
        let text = plan.situation.document.text();
        let without_edits = &text[..text.rfind("  events:").unwrap()];
        let export = |form| plan.export(form, Language::English).unwrap();
        let hpa = &SERVICE[SERVICE.find("apiVersion: autoscaling").unwrap()..];
        let by_keda = replaced(without_edits, hpa, &export(Export::Keda));
        let by_cron_hpa = format!("{without_edits}---\n{}", export(Export::CronHpa));
        for text in [by_keda, by_cron_hpa] {
            let document = Document::from_text(
                text,
                &Options { situation: Some("event".to_owned()), ..Options::default() },
            );
            assert_eq!(document.reading().diagnostics, []);
            let (run, minutes) = (run_of(&document), [10, 20, 60, 125, 144]);
            assert_eq!(
                minutes.map(|at| ready_at(&run, at)),
                minutes.map(|at| ready_at(&planned, at)),
                "{}",
                document.text()
            );
            assert_eq!(ready_at(&run, 20), plan.min_replicas);
        }
        let commands = export(Export::Kubectl);
        assert!(
            commands.contains(&format!(r#"{{"minReplicas":{}"#, plan.min_replicas))
                && commands.ends_with("{\"minReplicas\":3}}'\n"),
            "{commands}"
        );
    }
}

#[test]
fn a_scaled_object_gets_a_trigger_and_no_cron_hpa() {
    let scaled = "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {name: orders, namespace: shop}
spec:\n  scaleTargetRef: {name: orders}\n  minReplicaCount: 2\n  maxReplicaCount: 20
  triggers: [{type: cpu, metricType: Utilization, metadata: {value: '50'}}]\n";
    let hpa = &SERVICE[SERVICE.find("apiVersion: autoscaling").unwrap()..];
    let plan = plan(&replaced(&service(&[("day", DAY)]), hpa, scaled), "20:00");
    assert!(plan.holds && ready_at(&run_of(&plan.situation.document), 20) == 50);
    assert!(plan.export(Export::Keda, Language::English).unwrap().contains(r#""start":"45 19 * * *""#));
    assert_eq!(plan.export(Export::CronHpa, Language::English).unwrap_err().key(), "cron_hpa_needs_hpa");
}

#[test]
fn a_forecast_that_cannot_be_read_says_how_to_write_it() {
    for (typed, key) in [
        (["five", "20:00", "90m"], "bad_factor"),
        (["0.5", "20:00", "90m"], "bad_factor"),
        (["5", "8pm", "90m"], "bad_time"),
        (["5", "2026-11-27", "90m"], "bad_time"),
        (["5", "20:00", "90"], "bad_duration"),
        (["5", "20:00", "30h"], "bad_duration"),
    ] {
        assert_eq!(Forecast::parse(typed[0], typed[1], typed[2]).unwrap_err().key(), key);
    }
    assert_eq!(Forecast::parse("5倍", "20：00", "90分钟"), Forecast::parse("5x", "20:00", "1h30m"));
}
