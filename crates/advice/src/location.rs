//! A field of an object, and whether the text really tells its value.

use hpalab_input::origin::{Extent, SOURCE};
use hpalab_input::{HPA_KIND, Object};
use hpalab_messages::Message;
use hpalab_yaml::{Change, Node, Path, Step};
use serde_json::Value;

use crate::Place;
use crate::finding::Detection;
use crate::waivers;

/// A field of an object, which need not exist.
#[derive(Clone)]
pub(crate) struct Location<'a> {
    pub object: &'a Object,
    pub path: Path,
}

impl<'a> Location<'a> {
    pub fn of(object: &'a Object, keys: &'static str) -> Self {
        Self { object, path: Path::default().keys(keys) }
    }

    pub fn keys(&self, keys: &'static str) -> Self {
        Self { path: self.path.keys(keys), ..*self }
    }

    pub fn key(&self, key: &str) -> Self {
        Self { path: self.path.key(key.to_owned()), ..*self }
    }

    pub fn index(&self, index: usize) -> Self {
        Self { path: self.path.index(index), ..*self }
    }

    pub fn node(&self) -> Option<&'a Node> {
        self.object.node.find(&self.path.0).filter(|_| self.exists())
    }

    pub fn exists(&self) -> bool {
        self.object.has(&self.path)
    }

    pub fn text(&self) -> Option<&'a str> {
        self.node()?.scalar_text()
    }

    /// The keys of a map, with their values.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
        self.node().map_or(&[][..], Node::entries).iter().map(|entry| (entry.name(), &entry.value))
    }

    pub fn set(&self, value: impl Into<Value>) -> Change {
        Change::Set(
            self.object.place.join(&self.path.0),
            hpalab_input::scalers::spell(self.object, &self.path, value.into()),
        )
    }

    pub fn remove(&self) -> Change {
        Change::Remove(self.object.place.join(&self.path.0))
    }

    /// Whether a finding may rest on this field: its value is no guess, or it is really absent.
    pub fn is_known(&self) -> bool {
        !self.object.holds_made_up(&self.path) && (self.exists() || self.would_be_shown())
    }

    /// Whether the form that the object came in prints this field wherever it is set.
    fn would_be_shown(&self) -> bool {
        if self.object.extent() == Extent::Whole || self.object.is_of_lab() {
            return true;
        }
        let shown: &[&str] = match (self.object.annotation(SOURCE), self.object.kind()) {
            (Some("kubectl autoscale" | "kubectl describe"), HPA_KIND) => &["spec"],
            (Some("kubectl get"), HPA_KIND) => &["spec.minReplicas", "spec.metrics"],
            (Some("kubectl describe"), _) => &["spec.strategy", "spec.template.spec.containers"],
            _ => &[],
        };
        shown.iter().any(|keys| self.path.0.starts_with(&Path::default().keys(keys).0))
    }

    /// It becomes a finding only if the field [is known](Self::is_known).
    pub fn report(&self, reason: Message) -> Detection {
        let place = (self.is_known() && !self.object.supplied).then(|| Place {
            file: self.object.file,
            line: self.object.node.line_of(&self.path.0),
            path: self.api_path(),
        });
        Detection::new(reason, place, waivers::of(self.object).filter_map(|waiver| waiver.code()).collect())
    }

    /// The API server writes a map's key in brackets.
    fn api_path(&self) -> String {
        match &self.path.0[..] {
            [parents @ .., Step::Key(map), Step::Key(key)]
                if matches!(&**map, "requests" | "limits" | "annotations") =>
            {
                format!("{}.{map}[{key}]", Path(parents.to_vec()))
            }
            _ => self.path.to_string(),
        }
    }
}
