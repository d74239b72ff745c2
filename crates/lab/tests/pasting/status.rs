//! A run starts where the pasted cluster is, whatever kind its workload has.

use hpalab_lab::controls::control;
use hpalab_lab::edits::Edit;
use hpalab_lab::share::link::Link;
use hpalab_lab::share::redact::redact;
use hpalab_model::deployment::CountOrPercent::{Count, Percent};
use hpalab_model::deployment::Strategy;
use hpalab_model::{Setting, Time};

use super::*;
use crate::text_edits::apply;

/// The first sync, as `kubectl describe hpa` would show it.
fn described_at_start(text: &str) -> String {
    let run = hpalab_lab::analyze_text(text, &Options::default()).run.unwrap();
    let (hpa, sync) = (run.setup.hpa.as_ref().unwrap(), &run.sync_at(Time::ZERO).unwrap());
    let [_, (_, described), _] = hpalab_explain::kubectl::Kubectl { hpa, sync }.views(&[]);
    described
}

#[test]
fn the_first_sync_sees_what_the_cluster_saw() {
    for name in ["describe.txt", "list-v2.yaml", "list-v1-annotations.yaml"] {
        let described = described_at_start(&fixture(name));
        assert!(
            ["60% (120m) / 65%", " 52% (", "3 current / 3 desired"]
                .iter()
                .all(|part| described.contains(part)),
            "{described}"
        );
        let requests =
            read(&fixture(name)).manifests.unwrap().setup.deployment.pod.containers[0].resources.requests;
        assert_eq!(
            [requests.cpu, requests.memory].map(|amount| amount.unwrap().to_string()),
            ["200m", "512Mi"]
        );

        // With other requests, the utilization still has to be the cluster's.
        let described = described_at_start(&format!("{}---\n{DEPLOYMENT}", fixture(name)));
        assert!(described.contains("60% (150m)") && described.contains(" 52% ("), "{described}");
    }
}

#[test]
fn any_utilization_is_reproduced() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..40 {
        let (cores, bytes) = (random.i64(2..60) * 50, random.i64(2..64) << 26);
        let (cpu, memory) = (random.i64(cores / 50..cores * 2), random.i64(bytes / 20..bytes));
        let [cpu, memory_share] =
            [format!("{}% ({cpu}m)", cpu * 100 / cores), format!("{}% (", memory * 100 / bytes)];
        let text = fixture("describe.txt")
            .replace("52% (279172874240m", &format!("{memory_share}{memory}"))
            .replace("60% (120m)", &cpu);
        let described = described_at_start(&text);
        assert!(
            described.contains(&cpu) && described.contains(&format!(" {memory_share}")),
            "{text}\n{described}"
        );
    }
}

#[test]
fn every_type_of_metric_starts_at_its_level() {
    let lines = [
        "resource cpu on pods (as a percentage of request): 40% (240m) / 65%",
        "resource cpu of container \"app\" on pods (as a percentage of request): 44% (220m) / 50%",
        "\"rps\" on pods: 12500m / 20",
        "\"hits\" on Ingress/main (target value): 700 / 2k",
        "\"lag\" (target average value): 7 / 10",
    ];
    let text = format!(
        "Reference: Deployment/a\nMetrics: ( current / target )\n{}Max replicas: 9\nDeployment pods: 3 current / 3 desired",
        prefixed("  ", &lines.join("\n"))
    );
    let described = described_at_start(&text);
    assert!(lines.iter().all(|line| described.contains(line.rsplit(": ").next().unwrap())), "{described}");
}

#[test]
fn what_is_supplied_does_not_follow_the_targets_or_the_bounds() {
    let supplied = |text: &str| read(text).manifests.unwrap().supplied;
    let text = fixture("list-v2.yaml");
    let edited = text
        .replace(": 65", ": 30")
        .replace("minReplicas: 2", "minReplicas: 5")
        .replace("maxReplicas: 9", "maxReplicas: 50");
    assert_eq!(supplied(&edited), supplied(&text));
}

#[test]
fn a_link_keeps_the_moment_and_no_more_of_a_message() {
    let message = "unable to get metrics for resource cpu: https://admin:hunter2@metrics is forbidden";
    let condition = format!(
        r#"{{"type": "ScalingActive", "status": "False", "reason": "FailedGetResourceMetric", "message": "{message}"}}"#
    );
    let hpa = fixture("hpa-alone.yaml");
    let rows = "shop Deployment/shop 9%/65% 2 9 2 1m\nshop Deployment/shop 99%/65% + 1 more... 2 9 4 2m\n";
    let pods = "shop-1 90m 50Mi\nshop-1 0/1 Running 0 1m\n";
    for text in [
        format!("{hpa}status: {{currentReplicas: 3, desiredReplicas: 3, conditions: [{condition}]}}\n"),
        hpa.replace(
            "metadata:\n",
            &format!(
                "metadata:\n  annotations:\n    autoscaling.alpha.kubernetes.io/conditions: '[{condition}]'\n"
            ),
        ),
        format!("{hpa}\n{rows}{pods}\nWarning FailedGetResourceMetric 1m {message}\n"),
    ] {
        let setup = read(&text).manifests.unwrap().setup;
        let shared = redact(&Link { text, ..Link::default() }).unwrap().link.text;
        assert!(!setup.pasted.is_empty() && !shared.contains("hunter2"), "{shared}");
        assert_eq!(read(&shared).manifests.unwrap().setup, setup, "{shared}");
    }
}

#[test]
fn a_live_deployment_gives_the_count() {
    let text = format!("{}---\n{DEPLOYMENT}status: {{replicas: 6}}\n", fixture("hpa-alone.yaml"));
    assert_eq!(read(&text).manifests.unwrap().setup.initial_replicas(), 6);
    assert_eq!(read(&format!("{text}---\nkind: Scenario")).manifests.unwrap().setup.initial_replicas(), 2);
}

#[test]
fn other_workloads_are_run_with_a_note() {
    for (api, kind, fields, pace, note) in [
        ("apps/v1", "StatefulSet", "serviceName: shop", (Count(0), Count(1)), "not by ordinal"),
        (
            "argoproj.io/v1alpha1",
            "Rollout",
            "strategy: {canary: {maxSurge: 2, steps: []}}",
            (Count(2), Percent(25)),
            "no canary steps",
        ),
        (
            "argoproj.io/v1alpha1",
            "Rollout",
            "strategy: {blueGreen: {activeService: a}}",
            (Percent(100), Count(0)),
            "blue-green",
        ),
    ] {
        let both = format!("{}---\n{DEPLOYMENT}  {fields}\n", fixture("hpa-alone.yaml"));
        let text = both.replace("Deployment", kind).replace("apps/v1", api);
        assert_eq!(problems(&text), [""; 0]);
        assert!(notes(&text).contains(note), "{}", notes(&text));
        let manifests = read(&text).manifests.unwrap();
        assert_eq!(
            manifests.setup.deployment.strategy,
            Strategy::RollingUpdate { max_surge: pace.0, max_unavailable: pace.1 }
        );
        assert!(control(&manifests, Setting::MaxSurge).is_none());
        assert_eq!(
            read(&hpalab_lab::convert::list(&manifests).to_string()).manifests.unwrap().setup,
            manifests.setup
        );
        let edited = apply(&text, &Options::default(), &Edit::Set(Setting::CpuRequest(0), 300.0)).unwrap();
        assert!(edited.text.contains("cpu: 300m"), "{}", edited.text);
    }
}

#[test]
fn a_rollout_may_take_its_pods_from_a_deployment() {
    let rollout = "kind: Rollout\nmetadata: {name: shop}\nspec: {replicas: 5, workloadRef: {kind: Deployment, name: shop}}";
    let text = format!(
        "{}---\n{DEPLOYMENT}  replicas: 0\n---\n{rollout}",
        fixture("hpa-alone.yaml").replace("Deployment", "Rollout")
    );
    let setup = read(&text).manifests.unwrap().setup;
    assert_eq!((setup.initial_replicas(), setup.deployment.pod.containers[0].name.as_str()), (5, "server"));
}
