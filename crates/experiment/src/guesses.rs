//! The made-up value that a run's answer turns on, found by running with each one lower and higher.

use hpalab_controllers::hpa::{Limit, ScalingActive};
use hpalab_edit::controls::{Control, Input, Item, Slider, Unit, layout};
use hpalab_edit::edits::{Edited, apply_changes};
use hpalab_edit::settings::set_in_model;
use hpalab_explain::format::decimal;
use hpalab_input::origin::Origin;
use hpalab_input::{Document, Manifests, Object};
use hpalab_messages::{Language, Message, paste, pasted as words};
use hpalab_model::Setting;
use hpalab_model::curve::Shape;
use hpalab_model::pod::Resource;
use hpalab_yaml::emit::number;
use hpalab_yaml::{Change, Path};
use serde_json::{Value, json};

use crate::Run;

/// How far off a guess may well be.
const FACTORS: [f64; 2] = [2.0, 0.5];
/// A bound on the work: the syncs of all the runs together.
const MOST_SYNCS: usize = 500_000;
/// In percent. Less is the dust of rounding.
const LEAST_DROPPED: f64 = 0.005;

/// One value to ask for.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub control: Control,
    pub slider: Slider,
    /// Of the object that has the field.
    pub kind: String,
    /// The value that gave another answer, in the slider's unit, and that answer.
    pub tried: f64,
    pub outcome: Message,
    /// For a peak, the quiet load. That is no real rate, so the peak is asked for as a multiple of it.
    pub quiet_load: Option<f64>,
}

/// What a person takes from a run. Its exact figures move with every guess, and are no part of it.
#[derive(Clone, Copy, PartialEq)]
struct Answer {
    drops_requests: bool,
    is_held_by_memory: bool,
    scales_up: bool,
    is_held_at_maximum: bool,
}

/// `None` where no guess changes the answer. Of several, the one that changes the weightiest part of it.
pub fn deciding(manifests: &Manifests, run: &Run) -> Option<Question> {
    let (answer, most) = (Answer::of(run), MOST_SYNCS / FACTORS.len() / run.trace.syncs.len().max(1));
    let guesses = guesses(manifests).into_iter().take(most.max(1));
    let questions = guesses.flat_map(|guess| FACTORS.map(|factor| (guess.clone(), factor))).filter_map(
        |((control, slider, object), factor)| {
            let (mut setup, mut tried) = (run.setup.clone(), slider.value * factor);
            if matches!(slider.unit, Unit::Count | Unit::WholePercent | Unit::WholeSeconds | Unit::Millicores)
            {
                tried = tried.round().max(1.0);
            }
            set_in_model(&mut setup, control.setting, tried)?;
            hpalab_edit::settings::are_within_bounds(&setup).then_some(())?;
            let other = Run::of(setup).ok().filter(|other| agrees_with_paste(run, other))?;
            let (weight, outcome) = answer.difference(&other)?;
            let quiet_load = quiet_load(manifests, control.setting);
            Some((
                weight,
                Question { control, slider, kind: object.kind().to_owned(), tried, outcome, quiet_load },
            ))
        },
    );
    questions.min_by_key(|(weight, _)| *weight).map(|(_, question)| question)
}

impl Question {
    pub fn sentence(&self) -> Message {
        let shown = |value: f64| decimal(value / self.quiet_load.unwrap_or(1.0), 3) + self.unit();
        let label = self.quiet_load.map_or(self.control.label.clone(), words::peak_multiple);
        words::turns_on_guess(label, shown(self.slider.value), shown(self.tried), self.outcome.clone())
    }

    pub fn unit(&self) -> &'static str {
        if self.quiet_load.is_some() { Unit::Factor } else { self.slider.unit }.suffix()
    }

    /// With where to write the real value, for a reader who has no box to type it in.
    pub fn line(&self) -> Message {
        paste::then(self.sentence(), words::write_real_value(self.control.field(), &self.kind))
    }

    pub fn json(&self, language: Language) -> Value {
        json!({
            "kind": self.kind,
            "field": self.control.field(),
            "unit": self.slider.unit.suffix(),
            "value": number(self.slider.value),
            "tried": number(self.tried),
            "message": self.line().render(language),
        })
    }
}

/// Records that a made-up value is the real one, which typing it again would not.
pub fn confirm(document: &Document, setting: Setting) -> Option<Edited> {
    let guesses = guesses(document.manifests()?);
    let (control, _, object) = guesses.iter().find(|(control, ..)| control.setting == setting)?;
    let (marks, own) = (object.annotation_with(Origin::MadeUp, &[]), control.field() + ": ");
    let others: Vec<&str> = marks.lines().filter(|line| !line.starts_with(&own)).collect();
    let place = object.place.keys("metadata.annotations").key(Origin::MadeUp.annotation()?);
    apply_changes(document, &[Change::Set(place, others.join("\n").into())]).ok()
}

fn quiet_load(manifests: &Manifests, setting: Setting) -> Option<f64> {
    let (quiet, keys) = match (setting, &manifests.setup.scenario.load.shape) {
        (Setting::LoadField("peak"), Shape::Spike { base, .. }) => (*base, "spec.load.spike.base"),
        (Setting::LoadField("high"), Shape::Daily { low, .. }) => (*low, "spec.load.daily.low"),
        _ => return None,
    };
    (quiet > 0.0 && manifests.scenario.holds_made_up(&Path::default().keys(keys))).then_some(quiet)
}

pub fn has_any(manifests: &Manifests) -> bool {
    !made_up_fields(manifests).is_empty()
}

fn made_up_fields(manifests: &Manifests) -> Vec<(&Object, Vec<String>)> {
    let objects =
        manifests.hpa.iter().map(|(object, _)| object).chain([&manifests.deployment, &manifests.scenario]);
    objects
        .map(|object| {
            (
                object,
                object
                    .values_of(Origin::MadeUp, &Path::default())
                    .iter()
                    .map(Path::to_string)
                    .collect::<Vec<_>>(),
            )
        })
        .filter(|(_, fields)| !fields.is_empty())
        .collect()
}

/// Each made-up value that has a slider. Those of manifests come first, since people can look them up.
fn guesses(manifests: &Manifests) -> Vec<(Control, Slider, &Object)> {
    let made_up = made_up_fields(manifests);
    if made_up.is_empty() || manifests.inventory.is_snapshot() {
        return Vec::new();
    }
    let items: Vec<Item> = layout(manifests).into_iter().flat_map(|section| section.items).collect();
    let of_object = |(object, fields): &(_, Vec<String>)| {
        let guesses = items.iter().filter_map(|item| {
            let Item::Control(control @ Control { input: Input::Slider(slider), .. }) = item else {
                return None;
            };
            // The quiet load is only a unit of measure, and when a rise comes is no fact about a service.
            let is_arbitrary =
                matches!(control.setting, Setting::LoadField(field) if !["peak", "high"].contains(&field));
            (slider.value > 0.0 && !is_arbitrary && fields.contains(&control.field()))
                .then(|| (control.clone(), *slider, *object))
        });
        guesses.collect::<Vec<_>>()
    };
    made_up.iter().flat_map(of_object).collect()
}

/// A value that would not give the pasted levels is known to be wrong.
fn agrees_with_paste(run: &Run, other: &Run) -> bool {
    let metrics = run.setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics);
    let columns = run.trace.metrics.iter().zip(&other.trace.metrics);
    metrics.zip(columns).filter(|(metric, _)| run.setup.pasted.level(&metric.source).is_some()).all(
        |(_, (own, others))| {
            own.seen.first().map(|level| level.to_bits()) == others.seen.first().map(|level| level.to_bits())
        },
    )
}

impl Answer {
    fn of(Run { setup, trace }: &Run) -> Self {
        let is_held_by_memory = trace.syncs.last().zip(setup.hpa.as_ref()).is_some_and(|(last, hpa)| {
            let Some(ScalingActive::ValidMetricFound { metric }) = last.conditions.scaling_active else {
                return false;
            };
            let has_risen = last.desired > setup.initial_replicas().max(hpa.spec.min_replicas);
            let is_asked_for = last.recommended.is_some_and(|(recommended, _)| recommended >= last.desired);
            hpa.spec.metrics[metric].source.resource() == Some(&Resource::Memory) && has_risen && is_asked_for
        });
        Self {
            drops_requests: trace.users_dropped_percent() >= LEAST_DROPPED,
            is_held_by_memory,
            scales_up: trace.summary.peak_replicas > setup.initial_replicas(),
            is_held_at_maximum: trace
                .syncs
                .iter()
                .any(|sync| sync.conditions.scaling_limited == Some(Limit::TooManyReplicas)),
        }
    }

    /// How another run's answer differs, with its rank. The weightiest is 0.
    fn difference(self, run: &Run) -> Option<(usize, Message)> {
        let (other, peak) = (Self::of(run), run.trace.summary.peak_replicas);
        let last = run.trace.changes.last()?.replicas;
        let parts = [
            (
                self.drops_requests,
                other.drops_requests,
                words::requests_are_dropped(),
                words::nothing_is_dropped(),
            ),
            (
                self.is_held_by_memory,
                other.is_held_by_memory,
                words::memory_holds(last),
                words::memory_lets_go(last),
            ),
            (
                self.is_held_at_maximum,
                other.is_held_at_maximum,
                words::reaches_maximum(peak),
                words::stays_within_maximum(peak),
            ),
            (self.scales_up, other.scales_up, words::scales_up_to(peak), words::never_scales_up()),
        ];
        let (rank, (_, holds, if_so, if_not)) =
            parts.into_iter().enumerate().find(|(_, (own, other, ..))| own != other)?;
        Some((rank, if holds { if_so } else { if_not }))
    }
}
