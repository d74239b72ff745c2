//! The text as it was pasted and as it is now, object by object.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use hpalab_edit::convert::{made_up_paths, upgrade_hpas};
use hpalab_input::origin::SOURCE;
use hpalab_input::{Diagnostic, Document, Object, Options, SCENARIO_KIND, SeveralHpas, Severity};
use hpalab_messages::{Message, export as words};
use hpalab_model::Release;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::Path;

use super::faults::{self, Faults};

/// Objects are given by their place among the current text's.
pub(super) struct Texts {
    pub original: Document,
    /// With its HPAs as `autoscaling/v2`.
    pub current: Document,
    pub release: Release,
    /// For each current object, its place in the original.
    earlier: Vec<Option<usize>>,
    faults: Faults,
    earlier_faults: OnceCell<Faults>,
}

/// A paste of another form becomes the manifests that were made of it.
fn as_manifests(document: &Document) -> Document {
    let document =
        document.with_options(Options { several_hpas: SeveralHpas::UseFirst, ..document.options().clone() });
    document.paste().map_or_else(|| document.clone(), |paste| document.with_text(paste.text.as_str()))
}

pub(super) fn has_guessed_name(object: &Object) -> bool {
    object.holds_made_up(&Path::default().keys("metadata.name"))
}

/// Such as `Deployment shop/web`. A name that is a guess is left out.
pub(super) fn label(object: &Object) -> String {
    let name = object.text_at("spec.workload").filter(|_| object.kind() == SCENARIO_KIND);
    match (object.namespace(), name.unwrap_or(object.name())) {
        (_, name) if name.is_empty() || has_guessed_name(object) => object.kind().to_owned(),
        (Some(namespace), name) => format!("{} {namespace}/{name}", object.kind()),
        (None, name) => format!("{} {name}", object.kind()),
    }
}

/// For whoever is shown these objects as they are. `None` where no manifest holds a made-up value.
pub fn guesses_caution<'a>(objects: impl Iterator<Item = &'a Object>) -> Option<Message> {
    let guessed = objects.filter(|object| !object.is_of_lab() && !made_up_paths(object).is_empty());
    let labels: Vec<String> = guessed.map(label).collect();
    (!labels.is_empty()).then(|| words::holds_guesses(labels.join("`, `")))
}

impl Texts {
    /// Refuses a current text that has no objects to export.
    pub fn new(original: &Document, current: &Document) -> Result<Self, Message> {
        let readable = as_manifests(current);
        let Some(manifests) = readable.manifests() else {
            let first = current.reading().diagnostics.first();
            return Err(first.map_or_else(words::cannot_rewrite, |first| {
                words::text_unreadable(first.line, first.message.clone())
            }));
        };
        let release = manifests.setup.scenario.cluster.release;
        let (original, current) =
            (as_manifests(original), upgrade_hpas(&readable, |_| true).unwrap_or(readable));
        Ok(Self {
            earlier: pairs(original.inventory().objects(), current.inventory().objects()),
            faults: faults::find(&current),
            earlier_faults: OnceCell::new(),
            original,
            current,
            release,
        })
    }

    pub fn objects(&self) -> &[Object] {
        self.current.inventory().objects()
    }

    /// The same object in the original text.
    pub fn earlier(&self, place: usize) -> Option<&Object> {
        self.earlier[place].map(|place| &self.original.inventory().objects()[place])
    }

    /// The same, if it stands for something in a cluster.
    pub fn deployed(&self, place: usize) -> Option<&Object> {
        self.earlier(place).filter(|object| !object.is_switched_off() && !object.is_made_up())
    }

    /// Those of the original that the current text lacks.
    pub fn gone(&self) -> impl Iterator<Item = &Object> {
        let paired: BTreeSet<usize> = self.earlier.iter().flatten().copied().collect();
        let objects = self.original.inventory().objects().iter().enumerate();
        objects.filter(move |(place, _)| !paired.contains(place)).map(|(_, object)| object)
    }

    /// The form that it came in, where that shows only a part of it. A link of the first release has its
    /// marks in the original alone.
    pub fn source(&self, place: usize) -> Option<&str> {
        let earlier = self.earlier(place).filter(|object| !object.is_made_up());
        self.objects()[place].annotation(SOURCE).or(earlier.and_then(|object| object.annotation(SOURCE)))
    }

    /// Anything that a cluster would refuse.
    pub fn fault(&self, place: usize) -> Option<Message> {
        self.faults.get(&place)?.first().map(faults::explain)
    }

    /// An error, or a lesser fault that is new. One that was pasted, such as a missing `apiVersion`, is in
    /// no patch.
    pub fn new_fault(&self, place: usize) -> Option<Message> {
        let was_pasted = |fault: &Diagnostic| {
            let all = self.earlier_faults.get_or_init(|| faults::find(&self.original));
            let earlier = self.earlier[place].and_then(|place| all.get(&place));
            earlier.is_some_and(|earlier| earlier.iter().any(|earlier| earlier.path == fault.path))
        };
        let mut faults = self.faults.get(&place)?.iter();
        faults.find(|fault| fault.severity == Severity::Error || !was_pasted(fault)).map(faults::explain)
    }

    /// The figures on screen are then not those of this text.
    pub fn scenario_caution(&self) -> Option<Message> {
        let scenario = &self.current.manifests()?.scenario;
        let place = self.objects().iter().position(|object| object.place == scenario.place)?;
        let error = self.current.reading().diagnostics.iter().find(|fault| {
            fault.severity == Severity::Error
                && self.faults.get(&place).is_some_and(|own| own.contains(fault))
        });
        error.map(|error| words::scenario_invalid(error.message.clone()))
    }
}

/// By kind, namespace and name; or else where the person has since filled in what the paste did not say.
fn pairs(original: &[Object], current: &[Object]) -> Vec<Option<usize>> {
    fn key(object: &Object) -> (&str, Option<&str>, &str, Option<&str>) {
        let workload = object.text_at("spec.workload").filter(|_| object.kind() == SCENARIO_KIND);
        (object.kind(), object.namespace(), object.name(), workload)
    }
    let mut waiting: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (place, object) in original.iter().enumerate().rev() {
        waiting.entry(key(object)).or_default().push(place);
    }
    let mut pairs: Vec<Option<usize>> =
        current.iter().map(|object| waiting.get_mut(&key(object)).and_then(Vec::pop)).collect();

    let mut left: Vec<(usize, bool)> =
        waiting.into_values().flatten().map(|place| (place, has_guessed_name(&original[place]))).collect();
    left.shared_sort();
    for (object, pair) in current.iter().zip(&mut pairs).filter(|(_, pair)| pair.is_none()) {
        let found = left.iter().position(|&(place, is_name_guessed)| {
            let earlier = &original[place];
            earlier.kind() == object.kind()
                && (is_name_guessed || earlier.name() == object.name())
                && earlier.namespace().is_none_or(|namespace| object.namespace() == Some(namespace))
                && key(earlier).3.is_none()
        });
        *pair = found.map(|found| left.remove(found).0);
    }
    pairs
}
