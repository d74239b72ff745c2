use hpalab_lab::{Options, Severity, analyze_text, assist, convert};

use crate::cron_hpa::cron_hpa;
use crate::{analyzed, changes, english, example, keda, replaced, run, with_workload};

pub const EXAMPLES: [&str; 12] = [
    "keda-cold-start",
    "keda-kafka",
    "keda-cooldown",
    "keda-cron",
    "keda-fallback",
    "keda-formula",
    "scale-to-zero",
    "cron-hpa",
    "cron-hpa-with-hpa",
    "vendor-skip",
    "vendor-delay",
    "vendor-price",
];

#[test]
fn a_fault_is_reported_at_its_line_with_a_remedy() {
    for (id, from, to, said) in [
        ("keda-cron", "50 19 * * *", "0 50 19 * * *", "has 6 fields. KEDA takes five"),
        ("keda-cron", "50 19 * * *", "50 24 * * *", "`24` is not valid for the hour"),
        ("keda-cron", "50 19 * * *", "50 19 * * 7", "Sunday is 0"),
        ("keda-cron", "end: 30 20", "end: 50 19", "are the same"),
        ("keda-cron", "timezone: Asia/Shanghai", "timezone: Asia/Beijing", "not a time zone"),
        ("keda-cron", "\"60\"", "\"6.5\"", "whole number"),
        ("keda-cron", "type: cron", "type: crom", "`cron`"),
        ("keda-cron", "2026-11-10 19:45", "10/11/2026", "such as `2026-03-09 08:30`"),
        ("keda-cron", "name: sale", "useCachedMetrics: true", "cannot have"),
        ("keda-cron", "minReplicaCount: 1", "idleReplicaCount: 1", "must be below"),
        ("keda-cron", "\"60\"", "60", "put it in quotes"),
        ("keda-kafka", "\"500\"", "\"lots\"", "a whole number in quotes"),
        ("keda-kafka", "\"500\"", "\"0\"", "1"),
        ("keda-kafka", "name: orders\n", "metricType: Utilization\n", "AverageValue"),
        (
            "keda-kafka",
            "type: kafka",
            "type: external\n      name: x\n    - type: kafka",
            "triggers.x.target",
        ),
        ("keda-formula", "4 * writes", "4 * write", "`writes`"),
        ("keda-formula", "4 * writes", "4 * (writes", "ends too early"),
        ("keda-formula", "4 * writes", "log(writes)", "function `log`"),
        ("keda-fallback", "failureThreshold: 3, ", "failureThreshold: -1, ", "0"),
        ("cron-hpa", "0 0 6 * * *", "0 6 * * *", "write `0 0 6 * * *`"),
        ("cron-hpa", "0 0 6 * * *", "0 0 6 L * *", "day of the month"),
        ("cron-hpa", "0 0 6 * * *", "@noon", "`@daily`"),
        ("cron-hpa", "0 0 6 * * *", "@every 1s", "too often"),
        ("cron-hpa", "name: evening", "name: morning ", "used twice"),
        ("cron-hpa", "timeZone: Asia/Shanghai", "timeZone: CST", "not a time zone"),
        ("vendor-delay", "ACK", "EKS", "`VKE`"),
        ("vendor-delay", "Delay: 3m", "Delay: 1h", "seconds or minutes"),
    ] {
        let text = replaced(example(id), from, to);
        let line = text[..example(id).find(from).unwrap()].matches('\n').count() as u32 + 1;
        let diagnostics = analyzed(&text).reading.diagnostics;
        let first = diagnostics.first().unwrap_or_else(|| panic!("{to} passes"));
        assert!(
            first.line == line && english(&first.message).contains(said),
            "{to}: line {line}, {}: {}",
            first.line,
            english(&first.message)
        );
    }
}

#[test]
fn the_examples_are_clean_and_convert_keeps_their_results() {
    for id in EXAMPLES {
        let reading = analyzed(example(id)).reading;
        assert_eq!(reading.diagnostics, [], "{id}");
        assert_eq!(
            changes(&convert::list(&reading.manifests.unwrap()).to_string()),
            changes(example(id)),
            "{id}"
        );
    }
}

#[test]
fn a_scaler_that_is_pasted_alone_gets_a_run_in_which_it_acts() {
    for id in ["keda-cold-start", "keda-kafka", "keda-cron", "keda-formula", "cron-hpa"] {
        let alone = example(id).split("---").next().unwrap();
        assert_eq!(analyzed(alone).reading.diagnostics, [], "{id}");
        assert!(run(alone).trace.summary.scale_events > 1, "{id}");
    }
}

#[test]
fn a_plain_hpa_goes_first_and_the_scaled_object_can_be_chosen() {
    let hpa = example("cron-hpa-with-hpa").split("---").next().unwrap();
    let text = format!("{}---\n{hpa}", example("keda-cold-start"));
    let reading = analyzed(&text).reading;
    assert!(
        reading
            .diagnostics
            .iter()
            .any(|diagnostic| diagnostic.code() == "already-managed"
                && diagnostic.severity == Severity::Warning)
    );
    let manifests = reading.manifests.unwrap();
    let names = manifests
        .workload()
        .autoscalers
        .iter()
        .map(|place| manifests.inventory.objects()[*place].choice_name());
    assert_eq!(names.collect::<Vec<_>>(), ["web", "scaledobject/web"]);
    assert_eq!(manifests.hpa.unwrap().0.choice_name(), "web");
    let chosen = analyze_text(&text, &Options { hpa: Some("scaledobject/web".into()), ..Options::default() });
    assert_eq!(chosen.run.unwrap().trace, run(example("keda-cold-start")).trace);
}

#[test]
fn a_cron_hpa_for_another_workload_plays_no_part() {
    let other = replaced(
        &cron_hpa("Deployment", &[("0 1 * * * *", "9")], ""),
        "Deployment, name: web",
        "Deployment, name: shop",
    );
    let text = with_workload(&other, "");
    assert_eq!(
        (changes(&text).as_str(), analyzed(&text).reading.diagnostics[0].code().as_str()),
        ("0:1", "cron-hpa-aimed-elsewhere")
    );
}

#[test]
fn a_trigger_with_nothing_to_read_says_so() {
    let unfed = |more: &str| {
        let text = keda(
            "",
            &format!("{{type: prometheus, metadata: {{threshold: '1', {more}}}}}"),
            "duration: 1m, initialReplicas: 2",
        );
        (analyzed(&text).reading.diagnostics[0].code(), changes(&text))
    };
    assert_eq!(unfed(""), ("trigger-reads-zero".into(), "0:2 0:0".into()));
    assert_eq!(unfed("ignoreNullValues: 'false'"), ("trigger-unfed".into(), "0:2".into()));
}

#[test]
fn damaged_values_end_in_a_result_or_a_diagnostic() {
    const VALUES: [&str; 8] = ["0", "-1", "'2147483647'", "1e18", "[]", "''", "'((((('", "'五 * * * *'"];
    let (mut turn, mut refused) = (0, 0);
    for text in EXAMPLES.map(example).map(|text| text.replace("duration: 48h", "duration: 7h")) {
        let scaler_end = text.find("kind: Deployment\nmetadata").unwrap();
        for (start, _) in text[..scaler_end].match_indices(": ") {
            let end = start + text[start..].find(['\n', ',', '}']).unwrap();
            turn += 1;
            let analysis =
                analyzed(&[&text[..start + 2], VALUES[turn % VALUES.len()], &text[end..]].concat());
            assert_eq!(analysis.run.is_none(), analysis.reading.has_errors());
            refused += usize::from(analysis.run.is_none());
            analysis.run.inspect(|run| drop(run.verdict()));
        }
    }
    assert!(refused > turn / 2 && refused < turn);
}

#[test]
fn the_editor_offers_the_keys_of_the_triggers_own_type() {
    let offered = |text: &str| -> Vec<String> {
        assist::complete(text, text.len()).unwrap().options.into_iter().map(|option| option.label).collect()
    };
    let trigger = "kind: ScaledObject\nspec:\n  triggers:\n    - type: cron\n      metadata:\n        start: x\n        ";
    assert_eq!(offered(trigger), ["timezone", "end", "desiredReplicas"]);
    assert_eq!(
        offered("kind: CronHorizontalPodAutoscaler\nspec:\n  jobs:\n    - name: a\n      "),
        ["schedule", "targetSize", "runOnce"]
    );
    assert_eq!(offered("kind: Scenario\nspec:\n  cluster:\n    provider: "), ["Kubernetes", "ACK", "VKE"]);
}

#[test]
fn beside_the_hpa_that_it_made_a_scaled_object_is_run_unless_the_scenario_feeds_that_hpa() {
    let own = example("keda-kafka");
    let manifests = analyze_text(own, &Options::default()).reading.manifests.unwrap();
    let both = format!("{}---\n{own}", hpalab_lab::convert::generated_text(&manifests).unwrap());
    assert_eq!(run(&both).trace, run(own).trace);
    let fed = analyze_text(&format!("{both}  series: {{s0-kafka-orders: 900}}\n"), &Options::default());
    assert!(fed.run.unwrap().setup.scalers.keda.is_none());
}

#[test]
fn a_slip_in_a_key_that_has_a_default_is_pointed_out() {
    let text = replaced(example("keda-kafka"), "lagThreshold", "lagTreshold");
    let found = analyze_text(&text, &Options::default()).reading.diagnostics;
    assert_eq!(
        found.iter().map(|diagnostic| (diagnostic.code(), diagnostic.line)).collect::<Vec<_>>(),
        [("misspelt-trigger-key".to_owned(), 15)]
    );
}
