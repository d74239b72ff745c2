use hpalab_lab::controls::{Control, Input, Item, control, layout};
use hpalab_lab::edits::table::{Column, TableEdit};
use hpalab_lab::edits::{Edit, events, load};
use hpalab_lab::{Manifests, Options, examples};
use hpalab_model::hpa::Direction;
use hpalab_model::pod::PodName;
use hpalab_model::{Setting, Time};

use crate::support::{analyzed, english, example, manifests, run};
use crate::text_edits::apply;

fn read(text: &str) -> Manifests {
    analyzed(text).reading.manifests.unwrap()
}

#[track_caller]
fn edited(text: &str, edit: Edit) -> String {
    apply(text, &Options::default(), &edit)
        .unwrap_or_else(|refusal| panic!("{edit:?}: {}", english(&refusal)))
        .text
}

fn items(text: &str) -> impl Iterator<Item = Item> + use<> {
    layout(&read(text)).into_iter().flat_map(|section| section.items)
}

fn sliders(text: &str) -> Vec<(Setting, f64)> {
    let value = |item| match item {
        Item::Control(Control { setting, input: Input::Slider(slider), .. }) => Some((setting, slider.value)),
        _ => None,
    };
    items(text).filter_map(value).collect()
}

const V1: &str = r#"apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata:
  name: web
  annotations:
    autoscaling.alpha.kubernetes.io/behavior: '{"ScaleDown":{"StabilizationWindowSeconds":60}}'
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 2 # kept
  maxReplicas: 9
  targetCPUUtilizationPercentage: 70
"#;

#[test]
fn each_slider_changes_its_own_value_alone_and_keeps_comments() {
    let ids = [
        "lunch-rush",
        "requests-per-second",
        "rollout-external-average",
        "sidecar-without-request",
        "four-pods",
        "daily",
    ];
    let as_json = hpalab_yaml::parse(example("startup-spike-up-window")).unwrap().to_value();
    let texts = ids
        .map(|id| example(id).replace("spec:\n", "spec: # kept\n"))
        .into_iter()
        .chain([V1.to_owned(), format!("# kept\n{as_json:#}")]);
    for text in texts.map(|text| text.replace("24h", "1h")) {
        let before = sliders(&text);
        for (place, &(setting, value)) in before.iter().enumerate() {
            let Input::Slider(slider) = control(&read(&text), setting).unwrap().input else { unreachable!() };
            let is_new_limit =
                value == 0.0 && matches!(setting, Setting::CpuLimit(_) | Setting::MemoryLimit(_));
            let wanted = if is_new_limit { slider.max } else { ((value + slider.step) * 1e6).round() / 1e6 };
            let after = edited(&text, Edit::Set(setting, wanted));
            let mut expected = before.clone();
            expected[place].1 = wanted;
            // These have the moved value as their default. A window may add `behavior`, and with it sliders. So does a warm-up.
            let followers = [
                (Setting::MinReplicas, Setting::InitialReplicas),
                (Setting::StartupWork(setting.index()), Setting::SpikeDuration(setting.index())),
                (Setting::DownscaleStabilization, Setting::Window(Direction::Down)),
            ];
            let mut now = sliders(&after);
            if matches!(setting, Setting::Window(_) | Setting::WarmUpDuration) {
                now.retain(|(other, _)| before.iter().any(|(known, _)| known == other));
            }
            for list in [&mut now, &mut expected] {
                list.retain(|(other, _)| !followers.contains(&(setting, *other)));
            }
            assert_eq!(now, expected, "{setting:?}\n{after}");
            assert_eq!(after.matches("# kept").count(), text.matches("# kept").count(), "{setting:?}");
        }
    }
}

#[test]
fn every_choice_and_action_leaves_a_text_that_runs() {
    for text in [
        example("lunch-rush"),
        example("sidecar-without-request"),
        example("flapping"),
        V1,
        &manifests("", "readinessProbe: ~", "load: 5"),
    ] {
        for item in items(text) {
            let edits = match item {
                Item::Action { edit, .. } => vec![edit],
                Item::Control(Control { setting, input: Input::Choice { options, selected }, .. }) => (0
                    ..options.len())
                    .filter(|choice| *choice != selected)
                    .map(|choice| Edit::Set(setting, choice as f64))
                    .collect(),
                _ => continue,
            };
            for edit in edits {
                assert_ne!(run(&edited(text, edit.clone())).setup, run(text).setup, "{edit:?}");
            }
        }
    }
}

#[test]
fn adding_behavior_keeps_the_window_of_the_flag() {
    let after = edited(example("traffic-surge"), Edit::Set(Setting::DownscaleStabilization, 60.0));
    assert!(
        after.contains("horizontal-pod-autoscaler-downscale-stabilization: 1m")
            && !after.contains("behavior")
    );
    let added = apply(&after, &Options::default(), &Edit::AddBehavior).unwrap();
    assert!(added.text.contains("scaleDown: {stabilizationWindowSeconds: 60}"));
    assert_eq!(added.notice.unwrap().key(), "behavior_added");
}

#[test]
fn a_slider_stops_at_the_value_that_bounds_it_and_says_why() {
    let stopped =
        apply(example("traffic-surge"), &Options::default(), &Edit::Set(Setting::MinReplicas, 99.0)).unwrap();
    assert!(stopped.text.contains("minReplicas: 30") && stopped.is_stopped_short);
    assert_eq!(stopped.notice.unwrap().key(), "max_below_min");
}

#[test]
fn every_type_of_event_can_be_added_changed_and_removed() {
    let text = example("rollout-at-target");
    let pod = Some(PodName { revision: 2, ordinal: 1 });
    for (kind, pod) in events::scenario_kinds()
        .map(|(kind, _)| (kind, None))
        .into_iter()
        .chain(events::pod_kinds().map(|(kind, _)| (kind, pod)))
    {
        let added = edited(text, Edit::AddEvent { kind, at: Time::minutes(5), pod });
        let moved = edited(&added, Edit::EventFields { index: 1, fields: vec![("at", "6:30".into())] });
        assert_eq!(analyzed(&moved).reading.diagnostics, [], "{kind}");
        assert_eq!(events::form(&read(&moved), 1)[0].text, "6m30s");
        assert_eq!(edited(&moved, Edit::RemoveEvent(1)), text);
    }
}

#[test]
fn invalid_edits_are_refused_with_their_cause() {
    let unready =
        |at| Edit::AddEvent { kind: "Unready", at: Time::seconds(at), pod: PodName::parse("web-1-1") };
    let text = edited(example("traffic-surge"), unready(100));
    let field = |key, text: &str| Edit::EventFields { index: 0, fields: vec![(key, text.to_owned())] };
    for (edit, key) in [
        (unready(130), "events_overlap"),
        (unready(900), "event_after_end"),
        (field("duration", "-5s"), "too_small"),
        (field("at", "soon"), "wrong_type"),
        (field("pod", "a: {b"), "bad_pod_name"),
        (Edit::Set(Setting::BootTime, -1.0), "too_small"),
        (Edit::Set(Setting::MinReplicas, 4.5), "wrong_type"),
        (Edit::MoveLoad { handle: 1, at: Time::seconds(80), value: 800.0 }, "out_of_order"),
        (Edit::MoveLoad { handle: 2, at: Time::hours(1), value: 800.0 }, "event_after_end"),
    ] {
        assert_eq!(apply(&text, &Options::default(), &edit).unwrap_err().key(), key, "{edit:?}");
    }
}

#[test]
fn a_handle_of_any_shape_goes_where_it_is_dragged() {
    for shape in 0..6 {
        let text = edited(
            &manifests("", "", "duration: 30h, load: {step: {from: 100, to: 400, at: 1h}, scale: 2}"),
            Edit::Set(Setting::LoadShape, shape.into()),
        );
        let handles = |text: &str| load::handles(&read(text).setup.scenario.load);
        for (handle, point) in handles(&text).into_iter().enumerate() {
            let moved =
                handles(&edited(&text, Edit::MoveLoad { handle, at: point.at, value: point.value + 20.0 }));
            assert_eq!(
                (moved[handle].at, moved[handle].value),
                (point.at, point.value + 20.0),
                "{shape} {handle}"
            );
        }
        let (last, point) = handles(&text).into_iter().enumerate().next_back().unwrap();
        let later = point.at + Time::minutes(1);
        assert_eq!(
            handles(&edited(&text, Edit::MoveLoad { handle: last, at: later, value: point.value }))[last].at,
            later
        );
    }
}

#[test]
fn a_new_load_point_lies_on_the_curve() {
    let text = example("traffic-surge");
    let added = edited(text, Edit::AddLoadPoint(Time::seconds(68)));
    assert_eq!(added, text.replace("      - {at: 73s", "      - {at: 68s, value: 1700}\n      - {at: 73s"));
    assert_eq!(edited(&added, Edit::RemoveLoadPoint(2)), text);
}

#[test]
fn the_table_is_written_in_a_line_and_edited_by_cell() {
    let cell = |row, column, text: &str| TableEdit::Cell { pod: 1, row, column, text: text.to_owned() };
    let steps = [
        TableEdit::Write("75 75 %，无数据".to_owned()),
        TableEdit::AddPod,
        TableEdit::AddRow { pod: 1 },
        cell(1, Column::Cpu, "300m"),
        cell(1, Column::At, "2:00"),
        cell(0, Column::Name, "a: b"),
        TableEdit::Remove { pod: 0, row: 0 },
    ];
    let text = steps
        .into_iter()
        .fold(examples::first().text.to_owned(), |text, edit| edited(&text, Edit::Table(edit)));
    let table = read(&text).setup.scenario.table.unwrap();
    let rows = |pod: usize| {
        table[pod]
            .rows
            .iter()
            .map(|row| (row.at.0 / 1000, row.cpu.map(|usage| usage.to_string())))
            .collect::<Vec<_>>()
    };
    assert_eq!((table.len(), table[0].name.as_str()), (3, "a: b"));
    assert_eq!(rows(0), [(0, Some("75%".into())), (120, Some("300m".into()))]);
    assert_eq!(rows(2), [(0, None)]);
    assert_eq!(edited(&text, Edit::Table(TableEdit::Discard)), examples::first().text);
}
