use hpalab_explain::delay::{Delay, load_steps};
use hpalab_explain::kubectl::Kubectl;
use hpalab_explain::sync::{Stage, StageKind, Sync};
use hpalab_input::{Field, Sink};
use hpalab_lab::{examples, live, replay};
use hpalab_messages::Language;
use hpalab_model::hpa::Target;
use hpalab_model::{Release, Time};
use hpalab_yaml as yaml;

use crate::support::{analyzed, cases, changes, english, example, fixtures, manifests, run};

fn figure(stage: &Stage, name: &str) -> Option<f64> {
    stage.figures.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

/// Follows the stages as a reader with a calculator would, and returns where that ends.
fn work_through(sync: &Sync) -> f64 {
    let (stages, scale) = (sync.stages(), sync.decision().scale);
    let (mut reading, mut ratio, mut proposals, mut replicas) =
        (None, f64::NAN, Vec::new(), f64::from(scale.spec));
    for stage in &stages {
        let get = |name| figure(stage, name).unwrap();
        let target = stage.metric.map(|index| sync.spec.metrics[index].target);
        let is_per_pod = stage.metric.is_some_and(|index| sync.spec.metrics[index].source.is_per_pod());
        match stage.kind {
            StageKind::Average | StageKind::FillIn if !stage.figures.is_empty() => {
                let value = match target.unwrap() {
                    Target::Utilization(_) => (get("sum") * 100.0 / get("requests")).floor(),
                    _ if is_per_pod => (get("sum") / get("pods")).floor(),
                    _ => (get("sum") / get("pods").max(1.0)).ceil(),
                };
                assert_eq!(value, get("value"));
                reading = Some(stage);
            }
            StageKind::Ratio => {
                let of = |name| figure(reading.unwrap(), name).unwrap();
                ratio = if is_per_pod {
                    of("value") / get("target")
                } else {
                    of("sum") / (get("target") * of("pods"))
                };
                assert!(ratio == get("ratio") || ratio.is_nan());
            }
            StageKind::Proposal if !stage.figures.is_empty() => {
                let proposal = match stage.lines[0].key() {
                    "proposal_by_ratio" => (ratio * get("pods")).ceil(),
                    "proposal_by_total" => {
                        (figure(reading.unwrap(), "sum").unwrap() / target.unwrap().amount() as f64).ceil()
                    }
                    "proposal_takes_status" => scale.status.into(),
                    _ => scale.spec.into(),
                };
                assert_eq!(proposal, get("replicas"));
                proposals.push(proposal);
            }
            StageKind::Winner if sync.decision().computed().is_some() => {
                replicas = proposals.iter().copied().fold(0.0, f64::max)
            }
            StageKind::Window => {
                let (held, current) = (figure(stage, "heldBy").unwrap_or(replicas), f64::from(scale.spec));
                let within_envelope = held.clamp(replicas.min(current), replicas.max(current));
                assert!([held, within_envelope].contains(&get("replicas")));
                replicas = get("replicas");
            }
            StageKind::Policies => {
                let limit = figure(stage, "limit").unwrap_or(replicas);
                replicas =
                    if replicas > scale.spec.into() { replicas.min(limit) } else { replicas.max(limit) };
            }
            StageKind::Bounds
                if replicas == 0.0 && scale.spec == 0 && sync.decision().computed().is_none() => {}
            StageKind::Bounds => {
                replicas = replicas.clamp(sync.spec.min_replicas.into(), sync.spec.max_replicas.into())
            }
            StageKind::Result => assert_eq!(replicas, get("replicas")),
            _ => {}
        }
    }
    assert_eq!(stages.iter().filter(|stage| stage.is_decisive).count(), 1);
    replicas
}

#[test]
fn the_arithmetic_of_every_recorded_decision_arrives_at_its_answer() {
    for (name, case) in cases("decisions").into_iter().chain(cases("behavior")) {
        let (parsed, sink) = (yaml::parse(&case.to_string()).unwrap(), Sink::default());
        let syncs = replay::syncs(&Field::root(&parsed.items()[0], 0, Release::default(), &sink), None);
        assert_eq!(syncs.len(), case["steps"].as_array().unwrap().len(), "{name}");
        for (index, (_, sync)) in syncs.iter().enumerate() {
            assert_eq!(
                work_through(sync),
                case["steps"][index]["expect"]["replicas"].as_f64().unwrap(),
                "{name} step {index}"
            );
        }
    }
}

fn sync_of(id: &str, seconds: i64) -> Sync {
    run(example(id)).sync_at(Time::seconds(seconds)).unwrap()
}

#[test]
fn the_surge_pod_is_blamed_and_then_the_rounding() {
    let sentence = |seconds| english(&sync_of("rollout-memory-38", seconds).sentence());
    assert_eq!(
        sentence(90),
        "Scales up from 1 to 2: the rollout's surge pod was counted. With memory at 38% on 2 pods and a target of 75%, the HPA wants 2."
    );
    for seconds in (105..900).step_by(15) {
        assert!(sentence(seconds).ends_with("so the count cannot return to 1."), "{}", sentence(seconds));
    }
}

#[test]
fn each_cause_is_found_at_its_stage() {
    for (id, seconds, kind, words) in [
        ("traffic-surge", 0, StageKind::Ratio, "within tolerance of the 70% target"),
        ("traffic-surge", 90, StageKind::Policies, "no further than 10"),
        ("one-pod-a-minute", 90, StageKind::Policies, "the scale-up policy allows only 5"),
        ("ten-percent-down", 120, StageKind::Window, "keeps the 20 recommended at 1:15 until 6:15"),
        (
            "apply-resets-replicas",
            75,
            StageKind::Policies,
            "keeps the 13 recommended at 1:00 until 6:00, and without",
        ),
        ("request-too-small", 120, StageKind::Bounds, "the maximum is 30"),
        ("sidecar-without-request", 0, StageKind::Proposal, "the container `proxy` has no cpu request"),
        ("rollout-external-average", 75, StageKind::Proposal, "the 21 pods that exist"),
    ] {
        let sync = sync_of(id, seconds);
        assert!(english(&sync.sentence()).contains(words), "{}", english(&sync.sentence()));
        assert_eq!(sync.stages().iter().find(|stage| stage.is_decisive).unwrap().kind, kind, "{id}");
    }
}

#[test]
fn a_threshold_is_the_first_level_at_which_a_run_really_scales() {
    let four_pods = |percent| {
        run(&manifests("", "", &format!("table: [{percent}%, {percent}%, {percent}%, {percent}%]")))
    };
    let prospects = four_pods(50).sync_at(Time::ZERO).unwrap().prospects();
    assert_eq!((prospects[0].thresholds[0].1, prospects[0].earliest), (56, Some(Time::seconds(15))));
    assert_eq!((prospects[1].thresholds[0].1, prospects[1].earliest), (37, Some(Time::minutes(5))));
    assert_eq!(
        [55, 56, 38, 37].map(|percent| changes(&four_pods(percent))),
        ["0:4", "0:4 0:5", "0:4", "0:4 300:3"]
    );
}

#[test]
fn no_pod_is_removed_while_the_window_still_pushes_the_count_up() {
    assert_eq!(sync_of("apply-resets-replicas", 75).prospects()[1].earliest, Some(Time::minutes(6)));
}

#[test]
fn the_delay_is_split_into_parts_that_add_up() {
    for (id, seconds) in
        [("slow-readiness", [19, 8, 0, 0, 5, 20, 100]), ("one-pod-a-minute", [19, 8, 0, 105, 5, 20, 0])]
    {
        let run = run(example(id));
        let delay = Delay::of(load_steps(&run.setup)[0], &run.setup, &run.trace).unwrap();
        assert_eq!(delay.parts, seconds.map(Time::seconds), "{id}");
        let enough = run.trace.counts.iter().find(|counts| counts.ready >= delay.pods).unwrap().at;
        assert_eq!(delay.step.at + delay.total(), enough);
    }
}

#[test]
fn verdicts_follow_the_trace() {
    for (id, key) in [
        ("traffic-surge", "verdict_dropped"),
        ("rollout-memory-38", "verdict_moves"),
        ("startup-spike", "verdict_at_max"),
        ("startup-spike-up-window", "verdict_steady"),
        ("broken-rollout", "verdict_stalled"),
        ("flapping", "verdict_flapping"),
        ("request-too-small", "verdict_at_max"),
        ("ten-percent-down", "verdict_no_scale_down"),
    ] {
        assert_eq!(run(example(id)).verdict().key(), key, "{id}");
    }
}

#[test]
fn every_example_is_clean_and_explained_in_both_languages() {
    for example in examples::all() {
        assert_eq!(analyzed(example.text).reading.diagnostics, [], "{}", example.id);
        let run = run(example.text);
        let reasons: Vec<_> = match run.setup.hpa {
            Some(_) => {
                let sync = run.sync_at(run.first_change()).unwrap();
                sync.stages().into_iter().flat_map(|stage| stage.lines).chain([sync.sentence()]).collect()
            }
            None => run.timeline(1).0.into_iter().map(|(.., cause)| cause).collect(),
        };
        for message in reasons.into_iter().chain([run.verdict()]) {
            assert!(!message.render(Language::Chinese).is_ascii(), "{}", message.key());
            assert!(!english(&message).contains("NaN"), "{}", english(&message));
        }
    }
}

/// The expected lines are those of a real `kubectl describe hpa`.
#[test]
fn kubectl_aligns_as_the_real_one() {
    let behavior = "behavior: {scaleDown: {stabilizationWindowSeconds: 120, policies: [{type: Pods, value: 1, periodSeconds: 30}]}}";
    let run = run(&manifests(behavior, "", "table: [50%, 50%, 50%]"));
    let sync = run.sync_at(Time::seconds(200)).unwrap();
    let [(_, get), (_, describe), (_, top)] =
        Kubectl { hpa: run.setup.hpa.as_ref().unwrap(), sync: &sync }.views(&[]);
    assert_eq!(
        get.lines().nth(1),
        Some("web    Deployment/web   cpu: 50%/50%   1         20        3          3m15s")
    );
    for line in [
        "      - Type: Pods     Value: 4    Period: 15 seconds",
        "      - Type: Pods  Value: 1  Period: 30 seconds",
        "Deployment pods:    3 current / 3 desired",
        "  AbleToScale     True    ReadyForNewScale    recommended size matches current size",
        "Events:           <none>",
    ] {
        assert!(describe.lines().any(|ours| ours == line), "{line}\n{describe}");
    }
    assert_eq!(top.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(), ["pod-1", "500m", "0Mi"]);
}

#[test]
fn a_snapshot_is_explained_without_foreign_pods_or_a_history() {
    let mut reading = analyzed(&std::fs::read_to_string(fixtures("snapshot.yaml")).unwrap()).reading;
    let sync = live::next_decision(&mut reading, None).unwrap();
    assert_eq!((sync.snapshot.pods.len(), sync.decision().desired), (3, 4));
    for time in ["2026-01-01T11:59:58Z", "2026-01-01T17:29:58+05:30", "2026-01-01 06:59:58.000-0500"] {
        assert_eq!(Some(sync.at()), live::parse_timestamp(time), "{time}");
    }
    assert_eq!(reading.notes[0].message.key(), "history_unknown");
}

#[test]
fn a_manifest_without_a_count_takes_that_of_its_pods() {
    let snapshot = std::fs::read_to_string(fixtures("snapshot.yaml")).unwrap();
    let (start, end) = (
        snapshot.find("  - apiVersion: autoscaling/v1").unwrap(),
        snapshot.find("  - apiVersion: v1").unwrap(),
    );
    let deployment = "  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: shop, namespace: shop},
     spec: {selector: {matchLabels: {app: shop}}, template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: shop}]}}}}\n";
    let mut reading = analyzed(&[&snapshot[..start], deployment, &snapshot[end..]].concat()).reading;
    let sync = live::next_decision(&mut reading, None).unwrap();
    assert_eq!((sync.snapshot.scale.spec, sync.decision().desired), (3, 4));
}
