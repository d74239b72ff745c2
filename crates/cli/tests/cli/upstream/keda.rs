use super::*;

#[test]
fn each_scaler_has_its_own_keys_defaults_and_metric_type() {
    let redis = case("keda-default-target");
    assert_eq!((redis.last(), redis.faults()), (10, String::new()));
    assert_eq!(case("keda-datadog-global").last(), 20);
    assert_eq!(case("keda-datadog-global").with("global", "average").last(), 2);
    assert_eq!(case("keda-empty-setting").faults(), "");
    assert_eq!(case("keda-empty-setting").last(), 3);

    let other = |kind: &str, settings: &str| {
        redis.with("type: redis", &format!("name: redis, type: {kind}")).with("listName: jobs", settings)
    };
    assert_eq!(other("ibmmq", "").last(), 3);
    assert_eq!(other("influxdb", "thresholdValue: '12.5'").last(), 4);
    assert_eq!(other("artemis-queue", "").with("redis: 50", "redis: 10").last(), 0, "it is active above 10");
    other("mysql", "").is_refused("queryValue");
    says(&other("redis", "queueLength: '25'").faults(), "listLength");
    other("redis-stream", "").is_refused("redis-streams");
}

#[test]
fn partitions_cap_the_lag() {
    let kafka = case("keda-apache-kafka-cap");
    assert_eq!(kafka.run().trace.summary.peak_replicas, 6);
    let event_hub =
        kafka.with("apache-kafka", "azure-eventhub").with("lagThreshold", "unprocessedEventThreshold");
    assert_eq!(event_hub.last(), 6);
    assert_eq!(kafka.with("topic: orders", "topic: orders, allowIdleConsumers: 'true'").last(), 100);
}

#[test]
fn messages_in_flight_count_where_the_broker_counts_them() {
    let (sqs, is_steady) = (case("keda-sqs-in-flight"), |own: &Case| own.run().trace.changes.len() == 1);
    assert!(is_steady(&sqs) && sqs.last() == 20);
    assert!(!is_steady(&sqs.with("awsRegion: eu-west-1", "scaleOnInFlight: 'false'")));
    let rabbit = sqs.with("aws-sqs-queue", "rabbitmq");
    assert!(is_steady(&rabbit.with("queueURL: jobs", "host: 'https://rabbit'")));
    assert!(!is_steady(&rabbit.with("queueURL: jobs", "host: 'amqp://rabbit'")));
    assert_eq!(sqs.with("maxRequestsPerPod: 0.1", "maxRequestsPerPod: 0.1, responseTime: 20s").last(), 40);
}

#[test]
fn what_keda_refuses_fails_lint() {
    case("keda-number-forms").is_refused("`lagThreshold` as a whole number");
    case("keda-number-forms").is_refused("`activationLagThreshold` as a whole number");
    case("keda-empty-setting").with("threshold: \"1\"", "threshold: '.5'").is_refused("`\"0.5\"`");
    case("keda-trigger-conflicts").is_refused("Remove `allowIdleConsumers` or `limitToPartitionsWithLag`");
    case("keda-trigger-conflicts").is_refused("`MessageRate` needs `protocol: http`");
    case("keda-webhook-long-name").is_refused("more than 63 characters");
    assert_eq!(case("keda-webhook-long-name").with("checkout-payments-", "checkoutpaym").faults(), "");
    case("keda-webhook-no-request").is_refused("`app` has no cpu request");
    assert_eq!(
        case("keda-webhook-no-request").with("{requests:", "{limits: {cpu: 1}, requests:").faults(),
        ""
    );
}

#[test]
fn formulas_are_read_as_expr_reads_them() {
    assert_eq!(case("keda-formula-chain").last(), 8);
    assert_eq!(case("keda-formula-chain").with("a: 20", "a: 60").last(), 1);
    assert_eq!(
        (case("keda-formula-no-target").faults(), case("keda-formula-no-target").last()),
        (String::new(), 5)
    );
    let zero = case("keda-formula-zero-division");
    assert_eq!((zero.at(400)[0], zero.last()), (8, 1));

    let formula = |text: &str| case("keda-formula-refused").with("a ?? 0 + b", text);
    case("keda-formula-refused").is_refused("Add brackets");
    formula("a > b").is_refused("true or false");
    formula("a % 2").is_refused("integers");
    for text in ["(a ?? 0) + b", "b + a ?? 0", "a ?? b ?? 0", "int(a) % 2"] {
        assert_eq!(formula(text).faults(), "", "{text}");
    }
}

#[test]
fn a_failing_trigger_gives_kedas_own_error() {
    let described = case("keda-failure-wording").explained(&["--at", "2m"]);
    says(
        &described,
        "rpc error: code = Unknown desc = error when getting metric values metric:s0-prometheus encountered error",
    );
    assert!(!described.contains("unable to handle"));
}

#[test]
fn a_cron_hpa_keeps_to_its_namespace_and_kind() {
    let elsewhere = case("cronhpa-other-namespace");
    let beside = elsewhere.with("namespace: staging", "namespace: shop");
    let of_other_kind = beside.with("kind: Deployment, name", "kind: StatefulSet, name");
    assert_eq!([&elsewhere, &of_other_kind, &beside].map(Case::last), [2, 2, 10]);
    says(&elsewhere.faults(), "staging/web");
    says(&of_other_kind.faults(), "StatefulSet");
}

#[test]
fn a_cron_hpa_reads_dates_as_upstream_does_and_passes_over_the_rest() {
    assert_eq!(case("cronhpa-bad-exclude").at(300)[0], 10);
    says(&case("cronhpa-bad-exclude").faults(), "excludes nothing");
    let schedule = |text| case("cronhpa-date-forms").with("@date 2026-01-05T00:05:00", text);
    for text in ["@date 2026-01-05T00:05:00", "@date 2026/01/05 00:05:00", "@every 1m 30s"] {
        assert_eq!(schedule(text).last(), 2, "{text}");
        schedule(text).is_refused("never runs");
    }
    for text in ["0 5,8, 0 * * *", "@date 2026-01-05 0:05:00", "@every 1m30s"] {
        assert_eq!((schedule(text).last(), schedule(text).faults()), (10, String::new()), "{text}");
    }
}
