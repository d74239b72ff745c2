use hpalab_model::Time;
use hpalab_model::hpa::{LabelSelector, MetricIdentifier, Source};
use hpalab_traffic::{compare, promql};

use crate::support::*;

/// With no HPA, the model has 2 replicas for a minute and then 4.
fn observing(values: &str) -> String {
    format!(
        "apiVersion: hpalab/v1\nkind: Scenario\nspec:\n  duration: 2m\n  initialReplicas: 2\n  \
         events: [{{at: 1m, type: Scale, replicas: 4}}]\n  observed: {{replicas: {{samples: {{step: 30s, values: {values}}}}}}}"
    )
}

#[test]
fn differences_are_weighed_by_time_and_gaps_are_left_out() {
    let comparison = compare(&run(&observing("2 - 7 4 4 9"))).unwrap();
    assert_eq!((comparison.mean_difference, comparison.agreement), (1.0, 2.0 / 3.0));
    assert_eq!((comparison.largest_difference, comparison.largest_at), (-3.0, Time::minutes(1)));
    assert_eq!(
        format!("{:?}", pairs(&comparison.points)),
        "[(0.0, 2.0), (30.0, NaN), (60.0, 7.0), (90.0, 4.0), (120.0, NaN)]"
    );
    assert!(english(&comparison.sentence).contains("at 1:00, with 4 against 7"));

    assert_eq!(compare(&run(&observing("2 2 4 4 4"))).unwrap().sentence.key(), "replay_matches");
    assert_eq!(compare(&run(MANIFESTS)), None);
}

#[test]
fn queries_quote_the_names_in_them() {
    let mut setup = run(MANIFESTS).setup.clone();
    setup.deployment.name = "web.v2".into();
    let selector = LabelSelector {
        match_labels: vec![("app.io/queue".into(), "a\"} or \\".into())],
        ..Default::default()
    };
    let metric = MetricIdentifier { name: "pubsub|jobs".into(), selector: Some(selector) };
    setup.hpa.as_mut().unwrap().spec.metrics[0].source = Source::External(metric);
    let queries = promql(&setup);
    assert!(queries[0].1.contains(r#"{namespace="default", pod=~"web\\.v2-("#), "{}", queries[0].1);
    assert_eq!(queries.last().unwrap().1, r#"sum({__name__="pubsub|jobs", app_io_queue="a\"} or \\"})"#);
}
