//! The scenarios that a choice of one value on each axis leads to.

use hpalab_edit::edits::{self, Edit};
use hpalab_edit::settings::are_within_bounds;
use hpalab_experiment::{Change, Patch};
use hpalab_input::{Document, Manifests, Options, Reading, Severity, scalers};
use hpalab_messages::{Message, lesson, problem, tune as words};
use hpalab_model::Setting;
use hpalab_model::hpa::Direction;
use hpalab_model::scenario::Setup;
use hpalab_yaml::{self as yaml, Path};
use serde::{Deserialize, Serialize};

use crate::axis::slider;
use crate::{Axis, named};

/// It holds texts, since a document cannot go to another thread.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Space {
    text: String,
    /// The text with `behavior` added, which a candidate starts from if it changes a window or a policy.
    with_behavior: Option<String>,
    #[serde(with = "named::options")]
    options: Options,
    pub axes: Vec<Axis>,
    /// Whether changes may be made on the setup, which is many times quicker than editing the text.
    is_direct: bool,
    /// Whether it covers the workload's other situations too.
    has_all_situations: bool,
}

impl Space {
    pub fn new(document: &Document, with_behavior: Option<&Document>) -> Self {
        Self {
            text: document.text().to_string(),
            with_behavior: with_behavior.map(|document| document.text().to_string()),
            options: document.options().clone(),
            axes: Vec::new(),
            is_direct: true,
            has_all_situations: false,
        }
    }

    pub fn in_all_situations(self) -> Self {
        Self { has_all_situations: true, ..self }
    }

    /// The chosen one comes first.
    pub fn situations(&self, document: &Document) -> Result<Vec<Manifests>, Message> {
        let own = valid_manifests(document)?;
        let others = self.has_all_situations.then(|| own.other_situations()).into_iter().flatten();
        let others = others.map(|other| {
            let name = other.manifests.as_ref().map_or("", |manifests| &manifests.setup.scenario.name);
            valid(&other).cloned().map_err(|fault| lesson::in_situation(name, fault))
        });
        [Ok(own.clone())].into_iter().chain(others).collect()
    }

    fn setups_of(&self, document: &Document) -> Option<Vec<Setup>> {
        Some(self.situations(document).ok()?.into_iter().map(|manifests| manifests.setup).collect())
    }

    /// The document in which a setting has its slider.
    pub fn home_of(&self, setting: Setting) -> Document {
        let text = self.with_behavior.as_deref().filter(|_| is_of_behavior(setting)).unwrap_or(&self.text);
        Document::from_text(text, &self.options)
    }

    /// The document as it is, and with `behavior` if that can be added.
    pub fn starts(&self) -> Vec<Document> {
        let texts = [&self.text].into_iter().chain(&self.with_behavior);
        texts.map(|text| Document::from_text(text.as_str(), &self.options)).collect()
    }

    /// A value that the reader refuses is an error if a person gave it, and is left out if not.
    pub fn add(&mut self, home: &Document, mut axis: Axis, is_given: bool) -> Result<(), Message> {
        let before = &self.situations(home)?;
        self.is_direct &= loop {
            match self.probe(home, &axis, before) {
                Ok(agrees) => break agrees,
                Err((value, cause)) if is_given => {
                    return Err(words::value_refused(axis.setting, value, cause));
                }
                Err((value, _)) => axis.values.retain(|other| *other != value),
            }
        };
        self.axes.push(axis);
        Ok(())
    }

    /// Tries the doubtful values, the ends and a fraction, on the text itself. Returns whether
    /// the change of the setup gave the same.
    fn probe(&self, home: &Document, axis: &Axis, before: &[Manifests]) -> Result<bool, (f64, Message)> {
        let setting = axis.setting;
        let others = || axis.values.iter().copied().filter(|value| *value != axis.present);
        let mut doubtful: Vec<f64> = others().take(1).chain(others().next_back()).collect();
        doubtful.extend(others().find(|value| value.fract() != 0.0));
        let (mut has_moved, mut agrees) = (doubtful.is_empty(), true);
        for value in doubtful {
            let edited = edits::apply(home, &Edit::Set(setting, value)).map_err(|cause| (value, cause))?;
            let after = self.situations(&edited.document).map_err(|cause| (value, cause))?;
            let reached = if edited.is_stopped_short {
                slider(&after[0], setting).map_or(value, |slider| slider.value)
            } else {
                value
            };
            agrees &= before.iter().zip(&after).all(|(before, after)| {
                Change::apply_all(&[Change::Set(setting, reached)], &before.setup)
                    .is_some_and(|varied| varied == after.setup)
            });
            has_moved |= reached != axis.present;
        }
        Ok(agrees && has_moved)
    }

    pub fn present(&self) -> Vec<f64> {
        self.axes.iter().map(|axis| axis.present).collect()
    }

    pub fn changed<'a>(&'a self, values: &'a [f64]) -> impl Iterator<Item = (&'a Axis, f64)> {
        self.axes.iter().zip(values.iter().copied()).filter(|(axis, value)| axis.present != *value)
    }

    fn changes(&self, values: &[f64]) -> Vec<Change> {
        self.changed(values).map(|(axis, value)| Change::Set(axis.setting, value)).collect()
    }

    pub fn adds_behavior(&self, values: &[f64]) -> bool {
        self.with_behavior.is_some() && self.changed(values).any(|(axis, _)| is_of_behavior(axis.setting))
    }

    pub fn edited(&self, starts: &[Document], values: &[f64]) -> Result<Document, Message> {
        let adds_behavior = self.adds_behavior(values);
        let edited = Patch::of(self.changes(values)).apply(&starts[usize::from(adds_behavior)])?.document;
        if adds_behavior { self.without_unnamed_windows(&edited, values) } else { Ok(edited) }
    }

    /// An added `behavior` comes with both windows at their defaults, and only what is changed may stay.
    fn without_unnamed_windows(&self, document: &Document, values: &[f64]) -> Result<Document, Message> {
        let (hpa, _) = valid_manifests(document)?.hpa.as_ref().ok_or_else(problem::edit_failed)?;
        let changed: Vec<Setting> = self.changed(values).map(|(axis, _)| axis.setting).collect();
        let unnamed =
            Direction::BOTH.into_iter().filter(|direction| !changed.contains(&Setting::Window(*direction)));
        let removals = unnamed.map(|direction| {
            let rules = scalers::locate(hpa, &Path::default().keys("spec.behavior").key(direction.field()));
            let has_more = hpa.node.find(&rules.0).is_some_and(|rules| rules.entries().len() > 1);
            let path = if has_more { rules.key("stabilizationWindowSeconds") } else { rules };
            yaml::Change::Remove(hpa.place.join(&path.0))
        });
        Ok(edits::apply_changes(document, &removals.collect::<Vec<_>>())?.document)
    }

    /// Reads the text once, for any number of candidates. Each gets a setup for each situation, or `None` if
    /// it would be refused.
    pub fn setups(&self) -> impl Fn(&[f64]) -> Option<Vec<Setup>> {
        self.setups_from(self.starts())
    }

    pub fn setups_from(&self, starts: Vec<Document>) -> impl Fn(&[f64]) -> Option<Vec<Setup>> {
        let read: Vec<_> = starts.iter().map(|start| self.setups_of(start)).collect();
        move |values| {
            if !self.is_direct {
                return self.setups_of(&self.edited(&starts, values).ok()?);
            }
            let (start, changes) =
                (read[usize::from(self.adds_behavior(values))].as_ref()?, self.changes(values));
            start.iter().map(|setup| Change::apply_all(&changes, setup).filter(are_within_bounds)).collect()
        }
    }
}

pub(crate) fn is_of_behavior(setting: Setting) -> bool {
    matches!(
        setting,
        Setting::Window(_)
            | Setting::PolicyValue(..)
            | Setting::PolicyPeriod(..)
            | Setting::Tolerance(Some(_))
    )
}

/// The manifests, or the first error.
pub(crate) fn valid_manifests(document: &Document) -> Result<&Manifests, Message> {
    valid(document.reading())
}

fn valid(reading: &Reading) -> Result<&Manifests, Message> {
    match reading.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(error.message.clone()),
        None => reading.manifests.as_ref().ok_or_else(problem::edit_failed),
    }
}

#[cfg(test)]
mod tests {
    use hpalab_examples as examples;
    use hpalab_input::Document;

    use crate::{Knob, Plan, Question, Vary};

    /// The other way gives the same results, so nothing else would notice the loss of speed.
    #[test]
    fn hpas_and_scaled_objects_are_varied_without_editing_their_text() {
        let question = Question { vary: Knob::ALL.map(Vary::Knob).into(), ..Question::default() };
        let plans = examples::all()
            .filter(|example| example.text.contains("ScaledObject") || example.text.contains("behavior"))
            .filter_map(|example| {
                Plan::tuning(&Document::from_text(example.text, &Default::default()), &question).ok()
            });
        let (direct, slow): (Vec<_>, Vec<_>) = plans.partition(|plan| plan.space.is_direct);
        assert!(direct.iter().any(|plan| plan.space.text.contains("ScaledObject")));
        assert_eq!(slow.iter().map(|plan| &plan.space.text).collect::<Vec<_>>(), [""; 0]);
    }
}
