//! Prometheus, Grafana and k6.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn series_are_found_in_any_envelope() {
    let values: Value =
        RUSH.iter().map(|(at, value)| json!([EPOCH as f64 + at, value.to_string()])).collect();
    let result = |values: &[Value]| json!([{"metric": {}, "values": values}]);
    let values = values.as_array().unwrap();
    let response = json!({"status": "success", "data": {"resultType": "matrix", "result": result(values)}});
    let frame = json!({
        "schema": {"fields": [{"name": "Time", "type": "time"}, {"name": "Value", "type": "number"}]},
        "data": {"values": [RUSH.map(|(at, _)| (EPOCH + at as i64) * 1000), RUSH.map(|(_, value)| value)]},
    });
    for file in [
        format!("$ curl -s prometheus/api/v1/query_range\n{response:#}\n$ "),
        result(values).to_string(),
        format!("{}\n{}", result(&values[..2]), result(&values[1..])),
        json!({"request": {}, "response": response}).to_string(),
        json!({"results": {"A": {"status": 200, "frames": [frame]}}}).to_string(),
        json!([{"target": "web", "datapoints": RUSH.map(|(at, value)| (value, EPOCH + at as i64))}])
            .to_string(),
        json!({"points": RUSH.map(|(at, value)| json!({"at": at, "value": value}))}).to_string(),
        json!(RUSH).to_string(),
        "{job=\"web\"} =>\n".to_owned()
            + &RUSH.map(|(at, value)| format!("{value} @[{}]\n", EPOCH + at as i64)).concat(),
    ] {
        assert_gives(&file, &RUSH);
    }
}

#[test]
fn nan_and_infinity_are_gaps() {
    let series =
        series(r#"[{"metric": {}, "values": [[0, "1"], [15, "NaN"], [30, "2"], [45, "+Inf"], [60, "3"]]}]"#);
    assert_eq!(pairs(&series.points), [(0.0, 1.0), (30.0, 2.0), (60.0, 3.0)]);
    assert_eq!(series.gaps.len(), 2);
}

#[test]
fn a_response_without_a_range_names_its_cause() {
    assert_refused(r#"{"data": {"result": [{"metric": {}, "value": [1, "2"]}]}}"#, "instant-query", 1);
    assert_refused(r#"{"results": {"A": {"error": "timeout", "frames": []}}}"#, "query-failed", 1);
    assert_refused("$ curl\n{\"data\":\n {\"result\": [", "bad-json", 3);
    assert_refused(r#"[{"metric": {}, "values": [[0, "NaN"], [15, "NaN"]]}]"#, "no-samples", 1);
    assert_refused(r#"{"metrics": {"http_reqs": {"count": 9}}}"#, "k6-summary", 1);
}

#[test]
fn a_k6_script_is_read_without_running_it() {
    let script = r#"
        import http from 'k6/http'; // stages: [{ target: 1 }]
        const URL = "https://example.com/*", PEAK = 1;
        const BASE = Number(__ENV.BASE) || 940;
        const SECONDS = 30;
        const HALF = `${SECONDS}s`;
        const later = [{ target: 2_600 * 60, duration: `0.5m` }, { "target": 48000, "duration": 30000 }];
        export let options: Options = {
          thresholds: { http_req_duration: ['p(95)<500'] },
          scenarios: { rush: {
            executor: "ramping-arrival-rate", timeUnit: '1m', startRate: BASE * 60, exec: pick(() => { go(); }),
            stages: [/* { target: 9, duration: '1s' }, */ { target: (1000 + 50) * 60, duration: HALF }, ...later],
          } },
        };
        export default function () { http.get(URL); }"#;
    assert_gives(script, &RUSH);
    assert_gives(
        r#"{"scenarios": {"a": {"executor": "constant-arrival-rate", "rate": 5, "duration": "1m0s", "startTime": null}}}"#,
        &[(0.0, 5.0), (60.0, 5.0)],
    );
}

#[test]
fn k6_scenarios_add_up_with_their_jumps() {
    let script = "export const options = { scenarios: {
        a: { executor: 'constant-arrival-rate', rate: 10, duration: '1m' },
        b: { executor: 'ramping-arrival-rate', startTime: '30s',
             stages: [{ target: 100, duration: '0s' }, { target: 40, duration: '1m' }] },
        c: { executor: 'constant-vus', vus: 5, duration: '1m' },
    } };";
    assert_gives(
        script,
        &[(0.0, 10.0), (30.0, 10.0), (30.0, 110.0), (60.0, 80.0), (60.0, 70.0), (90.0, 40.0)],
    );
    assert!(series(script).notes.iter().any(|note| note.key() == "k6_scenario_skipped"));
}

#[test]
fn a_k6_script_without_a_known_rate_is_refused() {
    let with = |fields: &str| format!("export const options = {{\n scenarios: {{ a: {{ {fields} }} }} }};");
    assert_refused(&with("executor: 'ramping-vus', stages: []"), "k6-virtual-users", 2);
    for rate in ["__ENV.RATE", "fast ? 1 : 2", "5 ? 1 : 2", "rate()", "2 ** 3"] {
        assert_refused(
            &with(&format!("executor: 'constant-arrival-rate', duration: '1m', rate: {rate}")),
            "k6-computed",
            2,
        );
    }
    assert_refused("from locust import HttpUser\n", "locust-script", 1);
}

#[test]
fn k6_results_are_counted_by_the_second() {
    let samples = [("http_reqs", 0), ("vus", 0), ("http_reqs", 0), ("http_reqs", 2)];
    let rows = samples.map(|(name, at)| format!("{name},{},1.000000,,200\n", EPOCH + at));
    let lines = samples.map(|(name, at)| {
        format!("{}\n", json!({"metric": name, "type": "Point", "data": {"time": format!("2030-01-07T09:00:0{at}.5Z"), "value": 1}}))
    });
    for file in
        ["metric_name,timestamp,metric_value,check,status\n".to_owned() + &rows.concat(), lines.concat()]
    {
        assert_gives(&file, &[(0.0, 2.0), (1.0, 0.0), (2.0, 1.0)]);
    }
}
