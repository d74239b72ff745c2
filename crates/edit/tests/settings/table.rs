//! What holds for every row.

use hpalab_edit::assist::describe;
use hpalab_edit::controls::{Control, Input, Item, control, layout};
use hpalab_edit::edits::{Edit, Part, apply};
use hpalab_edit::settings::{Knob, add_default_behavior, are_within_bounds, copy_value, set_in_model};
use hpalab_input::Document;
use hpalab_model::Setting;
use hpalab_model::pod::PodName;
use hpalab_model::scenario::Setup;

use crate::{document, edited, example};

const POD: PodName = PodName { revision: 1, ordinal: 2 };

/// What no example has.
const SCALED_OBJECT: &str = "apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: web}
spec:
  scaleTargetRef: {name: web}
  maxReplicaCount: 20
  fallback: {failureThreshold: 3, replicas: 4}
  advanced: {scalingModifiers: {formula: a + b, target: '10'}}
  triggers:
    - {type: prometheus, name: a, metadata: {serverAddress: 'http://prometheus', query: a, threshold: '5'}}
    - {type: prometheus, name: b, metadata: {serverAddress: 'http://prometheus', query: b, threshold: '5'}}
";

fn documents() -> Vec<Document> {
    let after = |start: Document, edits: &[Edit]| {
        edits.iter().fold(start, |document, edit| edited(&document, edit.clone()).document)
    };
    let parts =
        [Part::Retries, Part::MemoryGrowth, Part::FixedPool, Part::ElasticPool, Part::Budget, Part::Prices];
    let shapes =
        (1..6).map(|shape| after(example("traffic-surge"), &[Edit::Set(Setting::LoadShape, shape.into())]));
    let others = [
        after(document(SCALED_OBJECT), &[Edit::AdoptSupplied]),
        after(example("traffic-surge"), &parts.map(Edit::AddPart)),
        after(example("traffic-surge"), &[Edit::Version("1.35".parse().unwrap()), Edit::AddBehavior]),
        after(example("traffic-surge"), &[Edit::AddSidecar, Edit::Set(Setting::WarmUpDuration, 60.0)]),
    ];
    let examples =
        hpalab_examples::all().map(|example| after(document(example.text), &[Edit::AdoptSupplied]));
    examples.chain(others).chain(shapes).collect()
}

/// Each distinct control of these documents, once.
fn controls() -> Vec<(Document, Control)> {
    let mut found: Vec<(Document, Control)> = Vec::new();
    for document in documents() {
        let manifests = document.manifests().unwrap();
        let items = layout(manifests).into_iter().flat_map(|section| section.items);
        let shown =
            items.filter_map(|item| if let Item::Control(control) = item { Some(control) } else { None });
        let of_pods =
            [Setting::PodShare(POD), Setting::PodStartDelay(POD)].map(|setting| control(manifests, setting));
        for control in shown.chain(of_pods.into_iter().flatten()) {
            let is_same =
                |known: &Control| (known.setting, known.field()) == (control.setting, control.field());
            if !found.iter().any(|(_, known)| is_same(known)) {
                found.push((document.clone(), control));
            }
        }
    }
    found
}

/// The document after each of a few moves of the control that the reader takes as they are.
fn moves(document: &Document, control: &Control) -> Vec<(f64, Document)> {
    let values = match &control.input {
        Input::Slider(slider) => {
            let steps = [slider.value + slider.step, slider.min + slider.step * 7.0, slider.min];
            steps.map(|value| (value * 1e6).round() / 1e6).to_vec()
        }
        Input::Choice { selected, options } => vec![((selected + 1) % options.len()) as f64],
    };
    let moved = values.into_iter().filter(|value| *value != control.input.value()).filter_map(|value| {
        let edited = apply(document, &Edit::Set(control.setting, value)).ok()?;
        (!edited.is_stopped_short).then_some((value, edited.document))
    });
    moved.collect()
}

fn setup(document: &Document) -> &Setup {
    &document.manifests().unwrap().setup
}

#[test]
fn every_name_has_a_control_on_the_page() {
    let shown: Vec<Setting> = controls().iter().map(|(_, control)| control.setting.with_index(0)).collect();
    let missing: Vec<Setting> = Setting::all(0).filter(|setting| !shown.contains(setting)).collect();
    assert_eq!(missing, []);
}

#[test]
fn a_control_shows_what_it_wrote_and_the_editor_knows_its_field() {
    for (document, before) in controls() {
        for (value, after) in moves(&document, &before) {
            let (manifests, text) = (after.manifests().unwrap(), after.text());
            let now =
                control(manifests, before.setting).unwrap_or_else(|| panic!("{} is gone", before.setting));
            assert!((now.input.value() - value).abs() < 1e-6, "{}: {value} {now:?}", before.setting);

            let lines = text.split_inclusive('\n').map(|line| line.encode_utf16().count());
            let mut lines = lines.take(now.line(manifests).unwrap() as usize).collect::<Vec<_>>();
            let (length, start) = (lines.pop().unwrap(), lines.iter().sum::<usize>());
            let is_described = (start..start + length)
                .step_by(2)
                .any(|position| describe(&text, position).is_some_and(|(path, _)| path == now.field()));
            // Zero removes an optional field, and off removes a switch.
            assert!(is_described || value == 0.0, "{}: {}", before.setting, now.field());
        }
    }
}

#[test]
fn setting_or_copying_a_value_in_the_model_equals_editing_the_text() {
    let (mut through_text, mut mismatches) = (Vec::new(), Vec::new());
    for (document, control) in controls() {
        let setting = control.setting;
        for (value, after) in moves(&document, &control) {
            let mut varied = setup(&document).clone();
            match set_in_model(&mut varied, setting, value) {
                Some(()) if varied == *setup(&after) => assert!(are_within_bounds(&varied), "{setting}"),
                Some(()) => mismatches.push(format!("set {setting}={value}")),
                None if matches!(control.input, Input::Slider(_)) && value > 0.0 => {
                    through_text.push(setting.with_index(0).to_string())
                }
                None => {}
            }
            let mut copied = setup(&document).clone();
            // A lesson that allows a window lets it add `behavior`.
            if setting.direction().is_some() && control.field().contains("behavior") {
                add_default_behavior(&mut copied);
            }
            copy_value(setting, &mut copied, setup(&after));
            if copied != *setup(&after) && setting != Setting::Strategy {
                mismatches.push(format!("copy {setting}={value}"));
            }
        }
    }
    assert_eq!(mismatches, [""; 0]);
    through_text.sort();
    through_text.dedup();
    assert_eq!(
        through_text.join(" "),
        "cronEnd cronStart disruptionBudget duration jobTime maxSurge maxUnavailable memoryGrowth partitions startTime"
    );
}

#[test]
fn a_value_past_the_one_that_bounds_it_is_noticed_in_the_model() {
    let start = edited(&example("traffic-surge"), Edit::AddPart(Part::ElasticPool)).document;
    let start = edited(&start, Edit::Set(Setting::CpuLimit(0), 1500.0)).document;
    for (name, value) in
        [("minReplicas", 99.0), ("poolMin", 99.0), ("cpuRequest", 1600.0), ("cpuLimit", 10.0)]
    {
        let (setting, mut varied) = (Setting::named(name).unwrap(), setup(&start).clone());
        set_in_model(&mut varied, setting, value).unwrap();
        assert!(!are_within_bounds(&varied), "{name}");
        assert!(edited(&start, Edit::Set(setting, value)).is_stopped_short, "{name}");
    }
}

#[test]
fn a_knob_holds_its_settings_in_order() {
    let names = |knob: Knob| knob.settings().iter().map(Setting::to_string).collect::<Vec<_>>().join(" ");
    assert_eq!(names(Knob::Windows), "scaleUp.window scaleDown.window cooldownPeriod");
    assert_eq!(names(Knob::Target), "target target.1 target.2 target.3");
    assert_eq!(names(Knob::Min), "minReplicas");
}
