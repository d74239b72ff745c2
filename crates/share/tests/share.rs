use base64::Engine;
use hpalab_examples as examples;
use hpalab_experiment::analyze_text;
use hpalab_experiment::json;
use hpalab_input::Options;
use hpalab_messages::Language;
use hpalab_model::Time;
use hpalab_share::compare::{diff, figures};
use hpalab_share::export;
use hpalab_share::link::{LessonPlace, LessonSource, LessonStep, Link, find_all, is_link};
use hpalab_share::redact::redact;
use hpalab_share::report::Report;
use serde_json::Value;

fn run(text: &str) -> std::rc::Rc<hpalab_experiment::Run> {
    analyze_text(text, &Options::default()).run.unwrap_or_else(|| panic!("{text}"))
}

fn plain(text: &str) -> Link {
    Link { text: text.to_owned(), ..Link::default() }
}

fn packed(json: &str) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 1);
    format!("#v1.{}.z", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

#[test]
fn every_example_round_trips_in_under_1500_characters_with_a_baseline() {
    for example in examples::all() {
        let lesson = LessonPlace {
            source: LessonSource::Course("x".into()),
            answer: Some(2),
            step: LessonStep::Solve,
            hints: 1,
            learner: Some("学员".into()),
        };
        let link = Link {
            workload: Some("web".into()),
            original: Some(example.text.replace("minReplicas: ", "minReplicas: 1")),
            hpa: Some("web".into()),
            at: Some(Time(90_500)),
            zoom: Some([Time::ZERO, Time::minutes(3)]),
            baseline: Some(example.text.replace("maxReplicas: ", "maxReplicas: 1")),
            lesson: Some(lesson),
            ..plain(example.text)
        };
        let url = format!("https://example.com/hpa-lab/#{}", link.encode());
        assert!(url.len() < 1500, "{}: {}", example.id, url.len());
        assert_eq!(Link::decode(&url), Ok(link));
    }
}

#[test]
fn released_links_keep_their_meaning_and_their_results() {
    let cases: Vec<Value> = include_str!("../../../tests/links.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(cases.len() >= 30);
    let is_corrected =
        |case: &Value| cases.iter().any(|later| later["url"] == case["url"] && later["corrects"].is_string());
    for case in cases.iter().filter(|case| case["corrects"].is_string() || !is_corrected(case)) {
        let link = Link::decode(case["url"].as_str().unwrap()).unwrap();
        let mut result = json::simulation(&analyze_text(&link.text, &link.options()), Language::English);
        // Keys may be added to a summary.
        result["summary"].as_object_mut().unwrap().retain(|key, _| case["summary"].get(key).is_some());
        assert_eq!(
            (&result["changes"], &result["summary"]),
            (&case["changes"], &case["summary"]),
            "{}",
            case["id"]
        );
        assert_eq!(link.at.map(Time::as_seconds), case["at"].as_f64());
        assert_eq!(
            link.baseline.map(|text| run(&text).trace.summary.peak_replicas.into()),
            case["baselinePeak"].as_i64()
        );
    }
}

#[test]
fn a_link_opens_in_the_version_that_it_names() {
    let link = Link::decode(&packed(
        r#"{"text": "kind: Scenario\napiVersion: hpalab/v1", "kubernetes": "1.21", "later": 1}"#,
    ))
    .unwrap();
    assert_eq!(run(&link.text).setup.scenario.cluster.release.version.0, 21);
}

#[test]
fn what_programs_wrap_around_a_link_is_forgiven_and_damage_is_named() {
    let link = plain(examples::first().text);
    let url = format!("http://127.0.0.1:8080/#{}", link.encode());
    let (head, tail) = url.split_at(300);
    for wrapped in [
        format!("<{url}>."),
        format!("{head}\r\n  {tail}"),
        format!("{head}%20{tail}"),
        url.replace('_', "\\_"),
        url.replace('#', "%23"),
        url.replace(".z", ""),
    ] {
        assert!(is_link(&wrapped));
        assert_eq!(Link::decode(&wrapped).as_ref(), Ok(&link), "{wrapped}");
    }
    let fault = |url: &str| Link::decode(url).unwrap_err().key();
    for length in 26..url.len() - 2 {
        assert_eq!(fault(&url[..length]), "link_cut_short", "{length}");
        assert_eq!(fault(&format!("{}{}", &url[..length], &url[length + 1..])), "link_damaged", "{length}");
    }
    assert_eq!(
        [fault(&url.replace("#v1", "#v2")), fault("https://example.com/#top")],
        ["link_too_new", "not_a_link"]
    );
    assert_eq!(fault(&packed(&" ".repeat(21 << 20))), "link_too_large");
    assert!(!is_link(examples::first().text) && !is_link("v1.yaml: 1"));
    assert_eq!(
        find_all(&format!("Team A: {url}\nnothing\n{url}")).map(|(name, _)| name).collect::<Vec<_>>(),
        ["Team A", ""]
    );
}

const PRIVATE_OBJECTS: &str = "---\n# hunter2 is the password\napiVersion: v1\nkind: Secret\nstringData: {a: hunter2}\n---\nkind: List\nitems:\n- {kind: ConfigMap, data: {a: hunter2}}\n- kind: ScaledObject\n  spec:\n    triggers:\n    - metadata: {serverAddress: hunter2, query: hunter2, threshold: '5'}\n";

fn with_private_values() -> String {
    let container = "image: web:1 # kept\n          command: [hunter2]\n          args:\n          - hunter2\n          env: &env [{name: A, value: hunter2}]\n          livenessProbe: {exec: {command: [hunter2]}, initialDelaySeconds: 99}";
    let annotated = "metadata:\n  name: web\n  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: |\n      hunter2\n";
    examples::first().text.replace("image: web:1", container).replacen(
        "metadata: {name: web}\n",
        annotated,
        1,
    ) + PRIVATE_OBJECTS
}

#[test]
fn private_values_are_left_out_and_the_result_stays() {
    let text = with_private_values();
    let many = text
        .replace("[{name: A, value: hunter2}]", &format!("[{}]", "{name: A, value: hunter2},".repeat(300)))
        .replace("\"1.34\"", "1.30");
    let shared = text.replace("      containers:\n        - name", "      initContainers: [{name: i, env: [&one {name: B, value: hunter2}, *one]}]\n      containers:\n        - name");
    let as_json = hpalab_yaml::parse(&text).unwrap().to_value().to_string();
    for text in [&text, &many, &shared, &as_json] {
        let redacted = redact(&Link {
            baseline: Some(text.clone()),
            original: Some(text.replace("name: A", "name: C")),
            ..plain(text)
        })
        .unwrap();
        assert!(!format!("{:?}", redacted.link).contains("hunter2"), "{}", redacted.link.text);
        assert_eq!(run(&redacted.link.text).setup, run(text).setup);
        let left_out: Vec<String> =
            redacted.left_out.iter().map(|what| what.render(Default::default())).collect();
        assert!(["`Secret`", "`args`"].iter().all(|name| left_out.concat().contains(name)), "{left_out:?}");
    }
    let kept = redact(&plain(&text)).unwrap().link.text;
    assert!(!kept.contains("# kept") && kept.contains("threshold: \"5\""), "{kept}");
    assert_eq!(redact(&plain("a: [hunter2")).unwrap_err().key(), "cannot_redact");
}

#[test]
fn a_trigger_keeps_only_the_settings_that_bear_on_the_result() {
    let example = |id| examples::all().find(|example| example.id == id).unwrap().text;
    let secrets =
        "apiKey: hunter2\n        username: hunter2\n        awsAccessKeyID: hunter2\n        lagThreshold:";
    let kafka = example("keda-kafka").replace("lagThreshold:", secrets);
    let of_database = kafka.replace("type: kafka", "type: mysql").replace("lagThreshold", "targetQueryValue");
    for text in [&kafka, &of_database, example("keda-cron"), example("keda-formula"), example("cron-hpa")] {
        let redacted = redact(&plain(&format!("# hunter2\n{text}"))).unwrap().link.text;
        assert!(
            !["hunter2", ":9092", ":9090", "_total"].iter().any(|word| redacted.contains(word)),
            "{redacted}"
        );
        assert_eq!(run(&redacted).trace, run(text).trace);
    }
}

#[test]
fn csv_has_a_row_for_each_sync_and_no_formula() {
    let surge = examples::all().find(|example| example.id == "traffic-surge").unwrap().text;
    let csv = export::csv(&run(surge));
    assert_eq!(csv.lines().count(), 61);
    assert_eq!(csv.lines().nth(7), Some("90,10,4,10,2600,1600,12,220,202,161"));
    let named = export::csv(&run(&surge.replace("name: cpu", "name: '=1+1,\"x'")));
    assert!(named.lines().next().unwrap().ends_with(r#","filled_=1+1,""x_percent""#));
}

#[test]
fn no_name_starts_a_csv_cell_whatever_a_spreadsheet_splits_on() {
    let surge = examples::all().find(|example| example.id == "traffic-surge").unwrap().text;
    for name in ["=1+1", "-2+3", "@SUM(1)", "+1", "a;=1", "a\t=1", "a\n=1", "a\r=1", "a,=1", "a\",=1,\""] {
        let csv = export::csv(&run(&surge.replace("name: cpu", &format!("name: {name:?}"))));
        assert!(csv.contains("filled_"), "{name:?}");
        // Where the comma is the decimal mark, a spreadsheet splits elsewhere and sees no quotes.
        let mut is_quoted = false;
        let cells = csv.split(|c| {
            is_quoted ^= c == '"';
            ";\t\r\n".contains(c) || (c == ',' && !is_quoted)
        });
        for cell in cells {
            assert!(
                !cell.trim_start_matches(['"', ' ']).starts_with(['=', '+', '-', '@']),
                "{name:?}: {cell}"
            );
        }
    }
}

#[test]
fn a_report_compares_and_keeps_names_as_text() {
    let before = examples::first().text;
    let after = before.replace("averageUtilization: 60", "averageUtilization: 40").replacen(
        "{name: web}",
        "{name: '<img src=x>|[a](b)'} # ````",
        1,
    );
    let (baseline, run) = (run(before), run(&after));
    let report = Report {
        run: &run,
        text: &after,
        notes: &[],
        baseline: Some((&baseline, before)),
        url: Some("https://example.com/#v1.a.z"),
        language: Language::English,
    };
    let markdown = report.markdown();
    assert!(markdown.starts_with(r"## \<img src=x\>\|\[a\](b) on Kubernetes 1.34"), "{markdown}");
    assert!(
        markdown.contains("`````yaml\n")
            && markdown.contains("+        target: {type: Utilization, averageUtilization: 40}")
    );
    assert_eq!(figures(&run)[0].change_from(&figures(&baseline)[0]).as_deref(), Some("+4"));
    assert!(markdown.contains("| Difference | +4 |"));
    assert_eq!(diff(before, before), []);
}
