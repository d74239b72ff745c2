//! `audit` without Prometheus, and against servers that misbehave. tests/prometheus has the real one.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::run;

const EMPTY: &str = r#"{"status": "success", "data": {"resultType": "matrix", "result": []}}"#;
const SECRET: &str = "s3cret-Pass";

fn workload(name: &str) -> String {
    format!(
        "---\napiVersion: apps/v1\nkind: Deployment\nmetadata: {{name: {name}, namespace: shop}}\nspec:\n  replicas: 9\n  \
         selector: {{matchLabels: {{app: {name}}}}}\n  template:\n    metadata: {{labels: {{app: {name}}}}}\n    spec:\n      \
         containers:\n      - name: app\n        image: app\n        env: [{{name: PASSWORD, value: {SECRET}}}]\n        \
         resources: {{requests: {{cpu: 500m, memory: 500Mi}}}}\n"
    )
}

/// A request's line and headers.
struct Request(String);

impl Request {
    fn parameter(&self, name: &str) -> String {
        let query = self.0.split_whitespace().nth(1).unwrap().split_once('?').unwrap().1;
        url::form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).unwrap().1.into_owned()
    }

    fn range(&self) -> [i64; 3] {
        ["start", "end", "step"].map(|name| self.parameter(name).parse().unwrap())
    }

    /// Nine pods that use one core between them.
    fn steady(&self, extra: Value) -> String {
        let (query, [start, end, step]) = (self.parameter("query"), self.range());
        let value = [("container_cpu_usage", "1"), ("spec_replicas", "9")]
            .into_iter()
            .find(|(metric, _)| query.contains(metric));
        let series = value.map(|(_, value)| {
            let values: Vec<Value> =
                (start..=end).step_by(step as usize).map(|at| json!([at, value])).collect();
            json!({"metric": {"container": "app"}, "values": values})
        });
        let mut body =
            json!({"status": "success", "data": {"resultType": "matrix", "result": Vec::from_iter(series)}});
        body.as_object_mut().unwrap().extend(extra.as_object().cloned().unwrap_or_default());
        reply("200 OK", &body.to_string())
    }
}

/// `status` may have lines of headers after it.
fn reply(status: &str, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

struct Mock {
    url: String,
    seen: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `answer` is given how many requests came before.
    fn new(answer: impl Fn(&Request, usize) -> String + Send + Sync + 'static) -> Self {
        Self::with_tls(None, answer)
    }

    fn with_tls(
        tls: Option<Arc<rustls::ServerConfig>>,
        answer: impl Fn(&Request, usize) -> String + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url =
            format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let respond = Arc::new(move |request: Request| {
            let earlier = {
                let mut log = log.lock().unwrap();
                log.push(request.0.clone());
                log.len() - 1
            };
            answer(&request, earlier)
        });
        thread::spawn(move || {
            for stream in listener.incoming().map(Result::unwrap) {
                let (respond, tls) = (respond.clone(), tls.clone());
                thread::spawn(move || match tls {
                    Some(tls) => serve(
                        rustls::StreamOwned::new(rustls::ServerConnection::new(tls).unwrap(), stream),
                        &*respond,
                    ),
                    None => serve(stream, &*respond),
                });
            }
        });
        Self { url, seen }
    }

    fn seen(&self) -> Vec<String> {
        self.seen.lock().unwrap().clone()
    }
}

fn serve(mut stream: impl Read + Write, respond: &dyn Fn(Request) -> String) {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n");
    if !head.is_empty() {
        let _ = stream.write_all(respond(Request(head)).as_bytes());
    }
}

/// Of `api` and `web`, over a day.
fn audit(url: &str, flags: &[&str]) -> (i32, String, String) {
    let own = ["audit", "-", "--until", "2026-01-12T00:00:00Z", "--prometheus", url];
    let since: &[&str] = if flags.contains(&"--since") { &[] } else { &["--since", "1d"] };
    run(&[&own, since, flags].concat(), workload("api") + &workload("web"))
}

fn rows(mock: &Mock, flags: &[&str]) -> [Value; 2] {
    let (code, out, error) = audit(&mock.url, &[flags, &["--json"]].concat());
    assert_eq!(code, 0, "{error}");
    let report: Value = serde_json::from_str(&out).unwrap();
    ["api", "web"].map(|name| {
        report["workloads"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap().clone()
    })
}

#[test]
fn without_prometheus_it_gives_what_manifests_and_statuses_show() {
    let hpa = "---\napiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: other, namespace: shop}\n\
        spec:\n  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}\n  maxReplicas: 9\n\
        status:\n  currentReplicas: 9\n  desiredReplicas: 0\n  conditions:\n  \
        - {type: ScalingActive, status: 'False', reason: FailedGetResourceMetric, message: no metrics}\n";
    let (code, out, _) = run(&["audit", "-", "--json"], workload("api") + &workload("web") + hpa);
    let rows = &serde_json::from_str::<Value>(&out).unwrap()["workloads"];
    assert_eq!(code, 0);
    assert_eq!([&rows[0]["name"], &rows[0]["findings"][0]["code"]], ["web", "metric-failing"]);
    assert_eq!([&rows[1]["name"], &rows[1]["findings"][0]["code"]], ["api", "no-autoscaler"]);
    assert!(rows[1]["proposal"].is_null() && rows[1]["backtest"].is_null() && !out.contains(SECRET));
}

#[test]
fn it_only_reads_under_the_prefix_and_within_the_limit_of_points() {
    let mock = Mock::new(|_, _| reply("200 OK", EMPTY));
    let flags = [
        "--since",
        "31d",
        "--token",
        SECRET,
        "--header",
        "X-Scope-OrgID: shop",
        "--label",
        "cluster=prod",
        "--json",
    ];
    let (_, out, _) = audit(&format!("{}/select/0/prometheus/", mock.url), &flags);
    assert_eq!(out.matches("\"no-data\"").count(), 2);
    for request in mock.seen().into_iter().skip(1).map(Request) {
        let (head, [start, end, step]) = (request.0.to_lowercase(), request.range());
        assert!(
            head.starts_with("get /select/0/prometheus/api/v1/query_range?") && (end - start) / step < 11_000
        );
        assert!(head.contains("authorization: bearer s3cret-pass") && head.contains("x-scope-orgid: shop"));
        assert!(request.parameter("query").contains("cluster=\"prod\""), "{head}");
    }
}

#[test]
fn a_mistake_in_the_command_is_said_once() {
    let (_, out, _) = audit(&Mock::new(|_, _| reply("200 OK", EMPTY)).url, &[]);
    assert_eq!(out.matches("`--label` and `--until`").count(), 1, "{out}");
    let (code, _, error) = audit("localhost:9090", &[]);
    assert!(code == 1 && error.contains("begins with `http://`") && !error.contains(":1:"), "{error}");
}

#[test]
fn a_busy_server_is_asked_again_and_a_query_that_is_too_much_is_halved() {
    let plain = rows(&Mock::new(|request, _| request.steady(Value::Null)), &[]);
    assert!(plain[0]["proposal"].is_object(), "{}", plain[0]["notes"]);
    let difficult = Mock::new(|request, earlier| match (earlier, request.range()) {
        (0 | 3, _) => reply("429 Too Many Requests\r\nRetry-After: 0", ""),
        (1 | 5, _) => reply("503 Service Unavailable", "<html>no healthy upstream</html>"),
        (_, [start, end, step]) if (end - start) / step > 500 => reply(
            "422 Unprocessable Entity",
            r#"{"status": "error", "errorType": "execution", "error": "too many samples"}"#,
        ),
        _ => request.steady(Value::Null),
    });
    assert_eq!(rows(&difficult, &[]), plain);
}

#[test]
fn a_query_that_times_out_is_halved() {
    let slow = Mock::new(|request, _| {
        let [start, end, step] = request.range();
        if (end - start) / step > 1000 && request.0.contains("spec_replicas") {
            thread::sleep(Duration::from_secs(60));
        }
        request.steady(Value::Null)
    });
    assert_eq!(rows(&slow, &["--timeout", "2"])[0]["backtest"]["coverage"], 1.0);
}

#[test]
fn a_partial_reply_gives_no_proposal() {
    for (extra, said) in [
        (json!({"warnings": ["store eu-1 is down"]}), "store eu-1 is down"),
        (json!({"isPartial": true}), "isPartial"),
    ] {
        let [row, _] = rows(&Mock::new(move |request, _| request.steady(extra.clone())), &[]);
        assert!(
            row["proposal"].is_null() && row["notes"][0].as_str().unwrap().ends_with(said),
            "{}",
            row["notes"]
        );
    }
}

#[test]
fn one_failed_workload_does_not_end_the_audit() {
    let [api, web] = rows(
        &Mock::new(|request, _| match request.parameter("query").contains("deployment=\"api\"") {
            true => reply(
                "400 Bad Request",
                r#"{"status": "error", "errorType": "bad_data", "error": "no such tenant"}"#,
            ),
            false => request.steady(Value::Null),
        }),
        &[],
    );
    assert!(api["findings"].to_string().contains("no such tenant") && api["proposal"].is_null());
    assert!(web["proposal"].is_object());
}

#[test]
fn no_credential_reaches_the_output_or_follows_a_redirect() {
    let elsewhere = Mock::new(|_, _| reply("200 OK", EMPTY));
    let moved = format!("302 Found\r\nLocation: {}/api/v1/query_range", elsewhere.url);
    let echo = |request: &Request| json!({"status": "error", "error": request.0.lines().rev().collect::<Vec<_>>().join(" ") + SECRET});
    let servers = [
        Mock::new(move |_, _| reply(&moved, "")),
        Mock::new(move |request, _| reply("401 Unauthorized", &echo(request).to_string())),
        Mock::new(move |request, earlier| match earlier {
            0 => reply("200 OK", EMPTY),
            _ => reply("400 Bad Request", &echo(request).to_string()),
        }),
    ];
    let (user, header) = (format!("me:{SECRET}"), format!("X-Key: {SECRET}"));
    for mock in &servers {
        let in_url = mock.url.replace("://", &format!("://{user}@"));
        let ways = [
            (&mock.url, vec!["--token", SECRET]),
            (&mock.url, vec!["--user", &user]),
            (&mock.url, vec!["--header", &header]),
            (&in_url, vec![]),
            (&format!("{}?key={SECRET}", mock.url), vec![]),
        ];
        for (url, flags) in ways {
            mock.seen.lock().unwrap().clear();
            let (code, out, error) = audit(url, &[&flags[..], &["--json"]].concat());
            let (sent, said) = (mock.seen().concat(), out + &error);
            // The second is `me:s3cret-Pass` in Base64.
            let forms = [SECRET, "bWU6czNjcmV0LVBhc3M="];
            assert!(forms.iter().any(|form| sent.contains(form)), "{sent}");
            assert!(code != 0 && forms.iter().all(|form| !said.contains(form)), "{said}");
        }
    }
    assert_eq!(elsewhere.seen(), Vec::<String>::new());
}

#[test]
fn a_private_certificate_needs_its_ca_file() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = rustls::pki_types::PrivateKeyDer::Pkcs8(made.key_pair.serialize_der().into());
    let tls =
        rustls::ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], key);
    let mock = Mock::with_tls(Some(Arc::new(tls.unwrap())), |_, _| reply("200 OK", EMPTY));
    let (code, _, error) = audit(&mock.url, &["--token", SECRET]);
    assert!(code != 0 && error.contains("--ca-file") && mock.seen().is_empty(), "{error}");

    let file = format!("{}/audit-ca.pem", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&file, made.cert.pem()).unwrap();
    assert_eq!(rows(&mock, &["--ca-file", &file])[0]["findings"].to_string().matches("no-data").count(), 1);
}

#[test]
fn a_servers_words_stay_text_and_reports_hold_no_variable() {
    let warning = json!({"warnings": ["<img src=x> | [a](b)"]});
    let mock = Mock::new(move |request, _| {
        request.steady(if request.0.contains("web") { warning.clone() } else { Value::Null })
    });
    let folder = format!("{}/audit-formats", env!("CARGO_TARGET_TMPDIR"));
    assert_eq!(audit(&mock.url, &["--out", &folder]).0, 0);
    let read = |name| fs::read_to_string(format!("{folder}/{name}")).unwrap();
    assert!(read("audit.html").contains("&lt;img src=x&gt;") && !read("audit.html").contains("<img"));
    assert!(read("audit.md").contains("img src") && !read("audit.md").contains("[a](b)"));
    assert!(read("apply.sh").contains("HorizontalPodAutoscaler"));
    assert!(
        ["audit.html", "audit.md", "audit.csv", "apply.sh"].iter().all(|name| !read(name).contains(SECRET))
    );
}
