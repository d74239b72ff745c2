//! A document in the middle of an edit.

use hpalab_input::origin::Origin;
use hpalab_input::{Diagnostic, Document, Manifests, Object, Options, SeveralHpas, Severity, scalers};
use hpalab_messages::{Message, control as words, document, paste, problem};
use hpalab_yaml::{self as yaml, Change, Kind, Path, Tree};
use serde_json::Value;

use super::{Edited, Refusal};
use crate::controls::{Owner, Place};

/// A value to set at a place, or `None` to remove it.
pub(super) type Step = (Place, Option<Value>);

#[derive(Clone)]
pub(super) struct Draft {
    document: Document,
    pub manifests: Manifests,
    pub notice: Option<Message>,
    /// What had to be done before the edit itself.
    preparations: Vec<Message>,
    pub is_stopped_short: bool,
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

fn manifests_of(document: &Document) -> Result<Manifests, Refusal> {
    let first = || document.reading().diagnostics.first().map(|first| first.message.clone());
    document.manifests().cloned().ok_or_else(|| first().unwrap_or_else(problem::edit_failed))
}

impl Draft {
    /// A paste of another form becomes manifests, since only those can be edited.
    pub fn open(document: &Document) -> Result<Self, Refusal> {
        let (document, notice) = match document.paste() {
            Some(paste) => (document.with_text(paste.text.as_str()), crate::paste::notice(paste)),
            None => (document.clone(), None),
        };
        let (manifests, preparations) = (manifests_of(&document)?, Vec::from_iter(notice));
        Ok(Self { document, manifests, notice: None, preparations, is_stopped_short: false })
    }

    pub fn finish(self) -> Edited {
        let notice = self.notice.into_iter().chain(self.preparations).reduce(paste::then);
        Edited { document: self.document, notice, is_stopped_short: self.is_stopped_short }
    }

    fn tree(&self) -> Result<&Tree, Refusal> {
        self.document.tree().ok_or_else(problem::edit_failed)
    }

    fn become_document(&mut self, document: Document) -> Result<(), Refusal> {
        (self.manifests, self.document) = (manifests_of(&document)?, document);
        Ok(())
    }

    /// Stays with this workload, whatever becomes of its autoscalers, and runs the one that is named.
    pub fn choose_autoscaler(&mut self, hpa: Option<String>) -> Result<(), Refusal> {
        let workload = Some(self.manifests.workload().id.clone());
        let options =
            Options { workload, hpa, several_hpas: SeveralHpas::UseFirst, ..self.document.options().clone() };
        self.become_document(self.document.with_options(options))
    }

    pub fn choose_situation(&mut self, name: &str) -> Result<(), Refusal> {
        let options = Options { situation: Some(name.to_owned()), ..self.document.options().clone() };
        self.become_document(self.document.with_options(options))
    }

    /// Writes those of these objects that the lab supplied at the end of the text, with their guesses recorded.
    pub fn adopt(&mut self, owners: &[Owner]) -> Result<(), Refusal> {
        let objects =
            owners.iter().filter_map(|owner| owner.of(&self.manifests)).filter(|object| object.supplied);
        let values: Vec<Value> = objects.map(|object| object.node.to_value()).collect();
        if !values.is_empty() && !self.preparations.contains(&words::adopted()) {
            self.preparations.push(words::adopted());
        }
        self.append(&values)
    }

    /// Adds objects as the last documents.
    pub fn append(&mut self, objects: &[Value]) -> Result<(), Refusal> {
        if objects.is_empty() {
            return Ok(());
        }
        let documents: Vec<String> = objects.iter().map(yaml::emit::document).collect();
        let tree = self.tree()?.followed_by(&documents).map_err(|error| error.message)?;
        self.become_document(self.document.with_tree(tree))
    }

    /// Where the text has several workloads, gives the Scenarios that name none to the chosen one.
    pub fn bind_scenario(&mut self) -> Result<(), Refusal> {
        let Manifests { scenario, inventory, .. } = &self.manifests;
        if scenario.supplied || scenario.at("spec.workload").is_some() || inventory.workloads().len() == 1 {
            return Ok(());
        }
        let id = self.manifests.workload().id.clone();
        let bind =
            |situation: &Object| Change::Set(situation.place.keys("spec.workload"), id.as_str().into());
        self.commit(&self.manifests.situation_objects().map(bind).collect::<Vec<_>>(), is_error)?;
        self.preparations.push(document::scenario_bound(id));
        Ok(())
    }

    /// Makes the changes, unless they add an error.
    pub fn write(&mut self, steps: impl IntoIterator<Item = Step>) -> Result<(), Refusal> {
        self.write_unless(steps, is_error)
    }

    pub fn write_unless(
        &mut self,
        steps: impl IntoIterator<Item = Step>,
        is_fault: impl Fn(&Diagnostic) -> bool,
    ) -> Result<(), Refusal> {
        let mut changes = Vec::new();
        for (place, value) in steps {
            let path = self.path_of(&place)?;
            let value = value
                .zip(place.owner.of(&self.manifests))
                .map(|(value, object)| scalers::spell(object, &place.path, value));
            changes.push(value.map_or(Change::Remove(path.clone()), |value| Change::Set(path, value)));
        }
        self.commit(&changes, is_fault)
    }

    /// Puts an item at a place in a list, ahead of any that is there.
    pub fn insert(&mut self, place: Place, value: Value) -> Result<(), Refusal> {
        if place.node(&self.manifests).is_none() {
            return self.write([(place, Some(value))]);
        }
        let change = Change::Insert(self.path_of(&place)?, value);
        self.commit(&[change], is_error)
    }

    /// Records where values that have just been written came from.
    pub fn record(&mut self, origin: Origin, owner: Owner, paths: &[Path]) -> Result<(), Refusal> {
        let Some((name, object)) = origin.annotation().zip(owner.of(&self.manifests)) else { return Ok(()) };
        let text = object.annotation_with(origin, paths);
        self.write(
            (!text.is_empty())
                .then(|| (owner.root().keys("metadata.annotations").key(name), Some(text.into()))),
        )
    }

    /// An object has to be in the text, and a Scenario has to be this workload's, before it is changed.
    fn path_of(&mut self, place: &Place) -> Result<Path, Refusal> {
        let owner = place.as_written(&self.manifests).owner;
        self.adopt(&[owner])?;
        if owner == Owner::Scenario {
            self.bind_scenario()?;
        }
        let object = owner.of(&self.manifests).ok_or_else(problem::edit_failed)?;
        Ok(object.place.join(&place.as_written(&self.manifests).path.0))
    }

    pub fn commit(
        &mut self,
        changes: &[Change],
        is_fault: impl Fn(&Diagnostic) -> bool,
    ) -> Result<(), Refusal> {
        let tree = self.tree()?.edited(changes).map_err(|_| problem::edit_failed())?;
        if *tree.text() == self.document.text() {
            return Ok(());
        }
        let edited = self.document.with_tree(tree);
        let [before, after] = [&self.document, &edited].map(|document| {
            document
                .reading()
                .diagnostics
                .iter()
                .filter(|diagnostic| is_fault(diagnostic))
                .collect::<Vec<_>>()
        });
        if after.len() > before.len() {
            let is_new = |fault: &&&Diagnostic| before.iter().all(|old| old.message != fault.message);
            return Err(after.iter().find(is_new).unwrap_or(&after[0]).message.clone());
        }
        self.become_document(edited)
    }

    /// The place just past the end of a list.
    pub fn end_of(&self, list: &Place) -> Place {
        list.index(list.node(&self.manifests).map_or(0, |node| node.items().len()))
    }

    /// What to remove for a value to go: its whole map, if that holds nothing else.
    pub fn emptied(&self, place: Place) -> Place {
        let mut map = place.clone();
        map.path.0.pop();
        let is_alone = place.node(&self.manifests).is_some()
            && map.node(&self.manifests).is_some_and(|node| node.entries().len() == 1);
        if is_alone && map.path.0.len() > 1 { map } else { place }
    }
}

/// What a person typed in a form, read as YAML would read it. Nothing at all is `None`.
pub(super) fn typed(text: &str) -> Option<Value> {
    let text = text.trim();
    let parsed = yaml::parse(text).ok().and_then(|documents| documents.items().first().cloned());
    let plain = parsed.filter(|node| {
        matches!(node.kind, Kind::Number(..) | Kind::Bool(..)) && node.scalar_text() == Some(text)
    });
    (!text.is_empty()).then(|| plain.map_or_else(|| text.into(), |node| node.to_value()))
}
