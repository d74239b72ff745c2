//! One Kubernetes object, or one Scenario, and where it stands.

use std::rc::Rc;

use hpalab_model::Release;
use hpalab_yaml::{Kind, Node, Path, emit, parse};
use serde_json::Value;

use crate::{Field, Sink};

pub const HPA_KIND: &str = "HorizontalPodAutoscaler";
pub const SCENARIO_KIND: &str = "Scenario";
pub const SYSTEM_KIND: &str = "System";
pub const VPA_KIND: &str = "VerticalPodAutoscaler";
pub const NODE_POOL_KIND: &str = "NodePool";
pub const PRIORITY_CLASS_KIND: &str = "PriorityClass";

/// Those whose pods the lab can run.
pub(crate) const WORKLOAD_KINDS: [&str; 5] =
    ["Deployment", "StatefulSet", "Rollout", "CloneSet", "DeploymentConfig"];

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub node: Node,
    pub file: usize,
    /// Where it is in its file, starting with the document's index. For a paste that had to be converted,
    /// this and the nodes' spans are of the converted text, and the nodes' lines are the paste's.
    pub place: Path,
    /// It is in no file: the lab stands it in for one that is missing. To ask whether a value is a
    /// guess, use [`Object::origin`], which holds after the object is written into the text too.
    pub supplied: bool,
    kind: Rc<str>,
    name: Rc<str>,
    namespace: Option<Rc<str>>,
}

impl Object {
    pub(crate) fn new(node: Node, file: usize, place: Path) -> Self {
        let metadata = |key| node.get("metadata")?.get(key)?.scalar_text();
        Self {
            kind: node.get("kind").and_then(Node::scalar_text).unwrap_or_default().into(),
            name: metadata("name").unwrap_or_default().into(),
            namespace: metadata("namespace").filter(|name| !name.is_empty()).map(Rc::from),
            supplied: false,
            node,
            file,
            place,
        }
    }

    /// An object that is in no file, at this place.
    pub fn of_value(value: &Value, file: usize, place: Path) -> Self {
        let parsed =
            parse(&emit::document(value)).ok().and_then(|documents| documents.items().first().cloned());
        Self::new(parsed.unwrap_or(Node::synthetic(Kind::Null, 1)), file, place)
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn to_value(&self) -> Value {
        let mut value = self.node.to_value();
        // Unquoted, 1.30 would come out as the number 1.3.
        if let Some(version) =
            value.pointer_mut("/spec/cluster/kubernetes").filter(|_| self.kind() == SCENARIO_KIND)
        {
            *version = self.text_at("spec.cluster.kubernetes").into();
        }
        value
    }

    /// A Scenario or a System, which no cluster knows.
    pub fn is_of_lab(&self) -> bool {
        self.kind() == SCENARIO_KIND || self.is(SYSTEM_KIND, "hpalab/")
    }

    /// For a kind whose name other projects use too. An object with no `apiVersion` is taken to be the one that is meant.
    pub fn is(&self, kind: &str, group: &str) -> bool {
        self.kind() == kind && self.text_at("apiVersion").is_none_or(|version| version.starts_with(group))
    }

    /// Of a Scenario.
    pub fn situation_name(&self) -> &str {
        crate::scenario::situation_name(Some(self.name()))
    }

    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    /// Whether both can be in one namespace. An object that names none goes wherever it is applied.
    pub fn may_be_in(&self, namespace: Option<&str>) -> bool {
        self.namespace().zip(namespace).is_none_or(|(own, other)| own == other)
    }

    pub fn metadata(&self, key: &str) -> Option<&str> {
        self.node.get("metadata")?.get(key)?.scalar_text()
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.node.get("metadata")?.get("annotations")?.get(name)?.scalar_text()
    }

    /// The value under keys written as `a.b.c`.
    pub fn at(&self, keys: &str) -> Option<&Node> {
        keys.split('.').try_fold(&self.node, Node::get).filter(|node| node.kind != Kind::Null)
    }

    pub fn text_at(&self, keys: &str) -> Option<&str> {
        self.at(keys)?.scalar_text()
    }

    pub fn field<'a>(&'a self, release: Release, sink: &'a Sink) -> Field<'a> {
        Field::root(&self.node, self.file, release, sink)
    }

    pub fn has(&self, path: &Path) -> bool {
        self.node.find(&path.0).is_some_and(|node| node.kind != Kind::Null)
    }

    /// Whether the lab can run this object's pods.
    pub(crate) fn has_pod_template(&self) -> bool {
        self.kind() == "Deployment"
            || WORKLOAD_KINDS.contains(&self.kind()) && self.at("spec.template").is_some()
    }
}
