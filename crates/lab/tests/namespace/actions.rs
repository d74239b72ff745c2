//! Every action, on texts of several workloads, changes only what it names.

use std::collections::BTreeSet;
use std::mem::discriminant;

use fastrand::Rng;
use hpalab_lab::controls::{Input, Item, control, layout};
use hpalab_lab::edits::table::{Column, TableEdit};
use hpalab_lab::edits::{Edit, ScalingMethod, apply, choose_workload, events, load};
use hpalab_lab::strategies::scale_with;
use hpalab_lab::{Manifests, analyze, assist};
use hpalab_model::pod::PodName;
use hpalab_model::{Setting, Time, Version};

use crate::changes::assert_only_changed;
use crate::support::*;
use crate::texts::{some_ids, texts, untidy};

/// The variants of [`Edit`]. [`named_by`] does not compile without an arm for each.
const KINDS_OF_EDIT: usize = 23;
const EDITS_FOR_EACH_WORKLOAD: usize = 10;
const BEHAVIOR: &str = "spec.behavior spec.advanced.horizontalPodAutoscalerConfig.behavior";
/// An HPA of an old version has no field for `behavior` or for a second metric.
const UPGRADE: &str = "apiVersion spec.metrics spec.targetCPUUtilizationPercentage";

/// The fields that an edit may change.
fn named_by(edit: &Edit, manifests: &Manifests) -> Vec<String> {
    let is_old = manifests.hpa.as_ref().is_some_and(|(_, read)| !read.api.has_v2_shape());
    let upgrade = if is_old { UPGRADE } else { "" };
    let fields = match edit {
        Edit::Set(setting, _) => {
            let field = control(manifests, *setting).unwrap().field();
            match setting {
                // `Recreate` allows no `rollingUpdate`.
                Setting::Strategy => "spec.strategy".to_owned(),
                // It takes the place of a duration.
                Setting::StartupWork(_) => field.replace(".work", ""),
                // Default policies and the default metric are written out before one can change.
                _ if field.contains(".policies") => {
                    format!("{} {upgrade}", &field[..field.rfind('[').unwrap()])
                }
                _ if field.contains("behavior") => format!("{field} {upgrade}"),
                _ if field.contains("podAntiAffinity") => format!("{field} metadata.annotations"),
                _ => field,
            }
        }
        Edit::Version(_) => "spec.cluster.kubernetes".into(),
        Edit::AdoptSupplied | Edit::BindScenario => String::new(),
        Edit::AddSystem | Edit::AddCall { .. } | Edit::RemoveCall(_) => "spec.calls spec.dependencies".into(),
        Edit::UsePreset(_)
        | Edit::AddBehavior
        | Edit::RemoveBehavior
        | Edit::AddPolicy(_)
        | Edit::RemovePolicy(..) => {
            format!("{BEHAVIOR} {upgrade}")
        }
        Edit::AddReadinessProbe => {
            "spec.template.spec.containers[0].readinessProbe metadata.annotations".into()
        }
        Edit::AddSidecar | Edit::RemoveSidecar(_) => "spec.app.sidecars spec.app.containers".into(),
        Edit::RemoveMetric(_) => format!("spec.metrics {upgrade}"),
        Edit::RemoveReplicas => "spec.replicas spec.initialReplicas spec.events".into(),
        Edit::AddPart(_) | Edit::RemovePart(_) => {
            "spec.app spec.queue spec.clients spec.nodes spec.prices".into()
        }
        Edit::AddEvent { .. } | Edit::EventFields { .. } | Edit::RemoveEvent(_) => "spec.events".into(),
        Edit::MoveLoad { .. } | Edit::AddLoadPoint(_) | Edit::RemoveLoadPoint(_) => "spec.load".into(),
        Edit::Table(_) => "spec.table spec.initialReplicas".into(),
    };
    fields.split_whitespace().chain(["spec.workload"]).map(str::to_owned).collect()
}

/// All that the page offers for these manifests: the sliders, and the rest.
fn offered(manifests: &Manifests, rng: &mut Rng) -> (Vec<Edit>, Vec<Edit>) {
    let (mut sliders, mut others) = (Vec::new(), Vec::new());
    for item in layout(manifests).into_iter().flat_map(|section| section.items) {
        match item {
            Item::Control(control) => {
                let value = match control.input {
                    Input::Slider(slider) => {
                        slider.min
                            + (rng.f64() * (slider.max - slider.min) / slider.step).floor() * slider.step
                    }
                    Input::Choice { options, .. } => rng.usize(..options.len()) as f64,
                };
                sliders.push(Edit::Set(control.setting, value));
            }
            Item::Action { edit, .. } => others.push(edit),
            Item::ScaleWith { .. } | Item::Remark(_) => {}
        }
    }
    let (scenario, at) = (&manifests.setup.scenario, Time::seconds(rng.i64(1..60)));
    let (kind, _) = events::scenario_kinds()[rng.usize(..7)].clone();
    others.extend([
        Edit::Version(Version(rng.u16(28..35))),
        Edit::AdoptSupplied,
        Edit::BindScenario,
        Edit::RemoveReplicas,
        Edit::AddEvent { kind, at, pod: None },
        Edit::AddEvent { kind: "Crash", at, pod: PodName::parse("web-1-1") },
        Edit::AddLoadPoint(at),
        Edit::RemoveLoadPoint(0),
        Edit::Table(TableEdit::Write("75%, 20%, no data".into())),
    ]);
    others.extend(load::handles(&scenario.load).first().map(|point| Edit::MoveLoad {
        handle: 0,
        at: point.at,
        value: 333.0,
    }));
    others.extend(
        manifests
            .hpa
            .as_ref()
            .filter(|(object, _)| object.at("spec.metrics").is_some())
            .map(|_| Edit::RemoveMetric(0)),
    );
    for index in scenario.events.first().map(|event| event.index).into_iter() {
        others.extend([
            Edit::EventFields { index, fields: vec![("at", "45s".into())] },
            Edit::RemoveEvent(index),
        ]);
    }
    if scenario.table.is_some() {
        let cell = TableEdit::Cell { pod: 0, row: 0, column: Column::Cpu, text: "33".into() };
        let edits = [
            cell,
            TableEdit::AddPod,
            TableEdit::AddRow { pod: 0 },
            TableEdit::Remove { pod: 0, row: 0 },
            TableEdit::Discard,
        ];
        others.extend(edits.map(Edit::Table));
    }
    (sliders, others)
}

#[test]
fn every_edit_changes_only_what_it_names() {
    let (mut kinds, mut made, mut refused) = (Vec::new(), 0, 0);
    for (mut rng, text) in texts() {
        let mut document = open(&text, "");
        for id in some_ids(&document, &mut rng) {
            document = choose_workload(&document, &id).document;
            for _ in 0..EDITS_FOR_EACH_WORKLOAD {
                let manifests = document.manifests().unwrap();
                let (sliders, others) = offered(manifests, &mut rng);
                let untried =
                    others.iter().find(|edit| !kinds.contains(&discriminant(*edit))).filter(|_| rng.bool());
                let choices = if rng.bool() { &sliders } else { &others };
                let edit = untried.unwrap_or(&choices[rng.usize(..choices.len())]);
                match apply(&document, edit) {
                    Ok(edited) => {
                        let is_changed = assert_only_changed(
                            &document,
                            &edited.document,
                            &named_by(edit, manifests),
                            &format!("{edit:?}"),
                        );
                        if (is_changed || *edit == Edit::BindScenario) && !kinds.contains(&discriminant(edit))
                        {
                            kinds.push(discriminant(edit));
                        }
                        // Another version may find errors, which are shown and not refused.
                        if !edited.document.reading().has_errors() {
                            (document, made) = (edited.document, made + 1);
                        }
                    }
                    Err(refusal) => {
                        assert!(
                            !refusal.is(hpalab_messages::problem::Code::EditFailed),
                            "{edit:?}\n{}",
                            document.text()
                        );
                        refused += 1;
                    }
                }
            }
        }
    }
    assert_eq!(kinds.len(), KINDS_OF_EDIT);
    assert!(refused * 10 < made, "{refused} refused, {made} made");
}

#[test]
fn an_edit_leaves_the_run_of_every_other_workload_as_it_was() {
    for (mut rng, text) in texts() {
        let [edited_id, other_id] = &some_ids(&open(&text, ""), &mut rng)[..] else { panic!("{text}") };
        let before = open(&text, other_id);
        let after = edited(&open(&text, edited_id), Edit::Set(Setting::Duration, 77.0));
        let after = choose_workload(&after, other_id).document;
        assert_eq!(after.manifests().unwrap().setup, before.manifests().unwrap().setup);
    }
}

#[test]
fn scaling_with_another_method_changes_only_the_workloads_own_objects() {
    let fields =
        "metadata.annotations spec.replicas spec.initialReplicas spec.series spec.workload spec.events";
    let (fields, mut methods) = (fields.split(' ').map(str::to_owned).collect::<Vec<_>>(), BTreeSet::new());
    for (mut rng, text) in texts() {
        let mut document = open(&text, &some_ids(&open(&text, ""), &mut rng)[rng.usize(..2)]);
        for method in [(); 2].map(|()| ScalingMethod::ALL[rng.usize(..4)]) {
            let scenario = &document.manifests().unwrap().setup.scenario;
            match scale_with(&document, method) {
                Ok(edited) => {
                    if assert_only_changed(&document, &edited.document, &fields, &format!("{method:?}")) {
                        methods.insert(method as usize);
                    }
                    document = edited.document;
                }
                Err(refusal) => {
                    let has_no_request = method == ScalingMethod::Hpa
                        && document.manifests().unwrap().setup.deployment.pod.requests().cpu == 0.0;
                    let has_no_load = analyze(&document).run.unwrap().trace.offered_requests == 0.0;
                    assert!(
                        scenario.table.is_some() || has_no_request || has_no_load,
                        "{method:?}: {refusal:?}\n{text}"
                    );
                }
            }
        }
    }
    assert_eq!(methods.len(), ScalingMethod::ALL.len());
}

#[test]
fn a_fix_in_the_editor_changes_only_its_fault() {
    for seed in 0..8 {
        let right = untidy(
            &joined(&[hpa("a/web"), deployment("a/web", "1"), hpa("b/web")]),
            &mut Rng::with_seed(seed),
        );
        for (word, slip) in [
            ("maxReplicas", "maxReplica"),
            ("Utilization,", "Utilisation,"),
            ("minReplicas: ", "minReplicas："),
        ] {
            let wrong = open(&right.replacen(word, slip, 1), "");
            let fixes = wrong.reading().diagnostics.iter().flat_map(|fault| assist::fixes(&wrong, fault));
            assert!(fixes.map(|fix| fix.text).any(|text| text == right), "{slip}\n{right}");
        }
    }
}
