//! What kubectl's output in a paste shows of each autoscaler, and which manifest that belongs to.

mod attach;
mod cells;
mod past;
mod pods;

use hpalab_messages::pasted;
use hpalab_model::Release;
use hpalab_model::sorting::Sorting;
use hpalab_yaml::{Node, Path, Tree};
use serde_json::{Value, json};

use super::MAX_MADE;
use super::blocks::{Block, Form};
use super::describe::{is_of_hpa, value_of};
use super::made::{DEFAULT_MAX, DEFAULT_NAME, Gauge, Made};
use super::output::{self, Event, PodRow};
use crate::history::{self, History, Row};
use crate::kube::{ReadHpa, read_hpa};
use crate::origin::Extent;
use crate::scalers::{self, KEDA_KIND};
use crate::{HPA_KIND, Object, Sink};

#[derive(Default)]
pub(super) struct State<'a> {
    hpas: Vec<Shown<'a>>,
    pods: Vec<PodRow<'a>>,
    /// Of the blocks that something was read from.
    lines: Vec<u32>,
}

/// What the output says of one HPA.
#[derive(Default)]
struct Shown<'a> {
    /// Empty where the output does not name it.
    name: String,
    namespace: Option<String>,
    line: u32,
    /// The last one.
    row: Option<Row<'a>>,
    /// The HPA as its description or its row gives it.
    manifest: Option<Value>,
    is_described: bool,
    conditions: Vec<Value>,
    warning: Option<Value>,
    history: Option<History>,
}

/// An HPA or a ScaledObject of the converted text.
pub(super) struct Autoscaler {
    object: Object,
    read: ReadHpa,
}

pub(super) fn autoscalers(text: &str) -> Vec<Autoscaler> {
    fn gather(node: &Node, place: Path, found: &mut Vec<Autoscaler>) {
        let object = || Object::new(node.clone(), 0, place.clone());
        match (node.get("kind").and_then(Node::scalar_text), node.get("items")) {
            (Some(HPA_KIND), _) => {
                let object = object();
                found.push(Autoscaler {
                    read: read_hpa(&object.field(Release::default(), &Sink::default())),
                    object,
                });
            }
            (Some(KEDA_KIND), _) => {
                found.push(Autoscaler {
                    read: scalers::read_alone(&object(), Release::default()).1,
                    object: object(),
                });
            }
            (_, Some(items)) => gather(items, place.key("items"), found),
            _ => {
                node.items().iter().zip(0..).for_each(|(item, index)| gather(item, place.index(index), found))
            }
        }
    }
    let mut found = Vec::new();
    Tree::parse(text).iter().for_each(|tree| gather(tree.root(), Path::default(), &mut found));
    // The HPA that KEDA made goes before its ScaledObject.
    found.shared_sort_by_key(|autoscaler| autoscaler.object.kind() == KEDA_KIND);
    found
}

/// An HPA's `status`, or its `conditions`, with nothing around them.
pub(super) fn lone_status(block: &Block<'_>) -> Option<Value> {
    let first = block.rows[0].text.trim();
    let node = ["status:", "conditions:", "currentMetrics:"].contains(&first).then(|| block.parsed())??;
    let status = if let [only] = node.entries()
        && only.name() == "status"
    {
        &only.value
    } else {
        &node
    };
    let is_of_hpa = ["currentReplicas", "AbleToScale", "ScalingActive", "ScalingLimited"]
        .iter()
        .any(|word| block.rows.iter().any(|row| row.text.contains(word)));
    (is_of_hpa && status.get("spec").is_none() && status.get("kind").is_none())
        .then(|| status.to_value())
        .filter(Value::is_object)
}

impl<'a> State<'a> {
    /// `made` are the objects that the same blocks gave.
    pub fn read(blocks: &[Block<'a>], made: &[Made]) -> Self {
        let (mut state, mut text) = (Self::default(), String::new());
        let mut current = (String::new(), None);
        for block in blocks.iter().filter(|block| block.form != Form::Comment) {
            if block.form == Form::Yaml {
                if let Some(status) = lone_status(block) {
                    let shown = state.shown("", None, block.line());
                    (shown.manifest, shown.is_described) = (Some(json!({"status": status})), true);
                }
                continue;
            }
            if block.form == Form::Description {
                if !is_of_hpa(block) {
                    continue;
                }
                if let Some(hpa) = made.iter().find(|made| made.line == block.line() && made.is_hpa()) {
                    current = (hpa.name().to_owned(), value_of(block, "Namespace").map(str::to_owned));
                    let shown = state.shown(&current.0, current.1.as_deref(), block.line());
                    (shown.manifest, shown.is_described, shown.conditions) =
                        (Some(hpa.value.clone()), true, Vec::new());
                    text += &format!("Name: {}\n", current.0);
                }
            }
            for row in &block.rows {
                text.extend([row.text, "\n"]);
                let is_heading = output::is_heading(row.text.trim());
                if is_heading
                    || state.hpas.len() <= MAX_MADE && state.take_line(row.text, row.number, &mut current)
                {
                    state.lines.push(block.line());
                }
            }
        }
        for shown in state.hpas.iter_mut().filter(|shown| shown.manifest.is_none()) {
            shown.manifest = made.iter().rfind(|made| made.line == shown.line).map(|made| made.value.clone());
        }
        for history in history::read(&text).into_iter().filter_map(past::recent) {
            let (name, namespace) = (history.name.clone(), history.namespace.clone());
            state.shown(&name, namespace.as_deref(), 1).history = Some(history);
        }
        state
    }

    /// `current` is the HPA that was last named, which conditions and events after it are of.
    fn take_line(&mut self, text: &'a str, line: u32, current: &mut (String, Option<String>)) -> bool {
        if let Some(row) = Row::of(text) {
            *current = (row.name.to_owned(), row.namespace.map(str::to_owned));
            let shown = self.shown(row.name, row.namespace, line);
            (shown.row, shown.line) = (Some(row), if shown.is_described { shown.line } else { line });
        } else if let Some(condition) = output::condition(text) {
            let conditions = &mut self.shown(&current.0, current.1.as_deref(), line).conditions;
            conditions.retain(|earlier| earlier["type"] != condition["type"]);
            conditions.push(condition);
        } else if let Some(event) = Event::of(text) {
            let shown = self.shown(
                event.hpa.unwrap_or(&current.0),
                current.1.as_deref().filter(|_| event.hpa.is_none()),
                line,
            );
            shown.warning = event.warning.or(shown.warning.take().filter(|_| !event.is_rescale));
        } else if let Some(pod) = PodRow::of(text) {
            self.pods.push(pod);
        } else {
            return false;
        }
        true
    }

    fn shown(&mut self, name: &str, namespace: Option<&str>, line: u32) -> &mut Shown<'a> {
        let is_same = |shown: &Shown<'_>| {
            shown.name == name
                && shown.namespace.as_deref().zip(namespace).is_none_or(|(own, other)| own == other)
        };
        let place = self.hpas.iter().rposition(is_same).unwrap_or_else(|| {
            let (name, namespace) = (name.to_owned(), namespace.map(str::to_owned));
            self.hpas.push(Shown { name, namespace, line, ..Shown::default() });
            self.hpas.len() - 1
        });
        &mut self.hpas[place]
    }

    /// Of the block that begins at this line.
    pub fn has_read(&self, line: u32) -> bool {
        self.lines.binary_search(&line).is_ok()
    }

    pub fn is_empty(&self) -> bool {
        self.hpas.is_empty() && self.pods.is_empty()
    }

    pub fn has_pods(&self) -> bool {
        !self.pods.is_empty()
    }

    /// Whether this object came from a row or a description.
    pub fn tells_of(&self, made: &Made) -> bool {
        self.hpas.iter().any(|shown| shown.line == made.line && shown.manifest.is_some())
    }

    /// Whether one of these is the same HPA as an object that [`Self::tells_of`].
    pub fn has_owner(&self, made: &Made, autoscalers: &[Autoscaler]) -> bool {
        self.hpas.iter().any(|shown| shown.line == made.line && self.owner(shown, autoscalers).is_some())
    }

    /// For conditions or events that came with no HPA.
    pub fn stand_in(&self) -> Option<Made> {
        let shown = self.hpas.iter().find(|shown| {
            shown.is_described
                || !shown.conditions.is_empty()
                || shown.warning.is_some()
                || shown.history.is_some()
        })?;
        let name = if shown.name.is_empty() { DEFAULT_NAME } else { &shown.name };
        let mut hpa = Made::hpa(
            name,
            ("Deployment", name),
            shown.line,
            ("kubectl describe", pasted::read_state_alone()),
        );
        let counts =
            shown.history.iter().flat_map(|history| &history.replicas).map(|point| point.value as i64);
        hpa.set("spec.maxReplicas", counts.fold(DEFAULT_MAX, i64::max), shown.line);
        let is_of_memory =
            |entry: &Value| entry["message"].as_str().is_some_and(|text| text.contains(" memory"));
        let resource =
            if shown.conditions.iter().chain(&shown.warning).any(is_of_memory) { "memory" } else { "cpu" };
        hpa.add_metric(&Gauge::resource(resource, "80%", ""), shown.line);
        hpa.guess_each(&["metadata.name", "spec.scaleTargetRef", "spec.maxReplicas", "spec.metrics"]);
        Some(hpa)
    }

    fn owner<'b>(&self, shown: &Shown<'_>, autoscalers: &'b [Autoscaler]) -> Option<&'b Autoscaler> {
        let mut beside =
            autoscalers.iter().filter(|known| known.object.may_be_in(shown.namespace.as_deref()));
        let named = beside.clone().find(|known| known.read.hpa.name == shown.name);
        let spec = shown.manifest.as_ref().and_then(|manifest| manifest.get("spec"));
        let has_rivals = self.hpas.iter().filter(|other| other.manifest.is_some()).nth(1).is_some();
        // Helm values and a part of a spec do not give the real name, nor does a description that is cut short.
        let is_alike = |Autoscaler { object, read }: &&Autoscaler| {
            let Some(spec) = spec else { return shown.name.is_empty() && autoscalers.len() == 1 };
            let has_real_name = object.extent() == Extent::Whole && !object.name().is_empty();
            let has_same_target = spec["scaleTargetRef"]["name"] == read.hpa.target.name.as_str();
            let has_same_maximum = spec["maxReplicas"] == read.hpa.spec.max_replicas;
            let lacks_maximum = object.holds_made_up(&Path::default().keys("spec.maxReplicas"));
            let is_free = self.hpas.iter().all(|other| other.name != read.hpa.name);
            is_free
                && match has_real_name {
                    true => has_same_target && shown.row.is_none() && shown.name == read.hpa.target.name,
                    false => has_same_target || !has_rivals && (has_same_maximum || lacks_maximum),
                }
        };
        named.or_else(|| beside.find(is_alike))
    }
}
