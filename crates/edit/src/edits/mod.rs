//! Every slider, drag and form as an edit of a document. An edit that would make the text wrong is
//! refused with the reader's own message, and the text stays as it was.

mod behavior;
mod cluster_parts;
mod draft;
pub mod events;
pub mod load;
mod manifests;
mod scalers;
pub mod scaling;
pub mod situations;
mod system;
pub mod table;

pub use behavior::Preset;
pub use cluster_parts::Part;
use draft::Draft;
use hpalab_input::origin::Origin;
use hpalab_input::{Document, Options};
use hpalab_messages::Message;
use hpalab_model::hpa::Direction;
use hpalab_model::pod::PodName;
use hpalab_model::system::Callee;
use hpalab_model::{Setting, Time, Version};
use hpalab_yaml::{Change, Path};
pub use scaling::ScalingMethod;
use serde_json::Value;

use crate::controls::{Owner, Place};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// A slider's value as it is shown, or the index of a choice.
    Set(Setting, f64),
    Version(Version),
    /// Writes the supplied Deployment and Scenario into the text.
    AdoptSupplied,
    /// Gives a Scenario that names no workload to the chosen one, where the text has several.
    BindScenario,
    AddBehavior,
    RemoveBehavior,
    UsePreset(Preset),
    AddPolicy(Direction),
    RemovePolicy(Direction, usize),
    AddReadinessProbe,
    AddSidecar,
    RemoveSidecar(usize),
    RemoveMetric(usize),
    /// Takes `replicas` out of the Deployment, and with it the `Apply` events that would write it.
    RemoveReplicas,
    AddPart(Part),
    RemovePart(Part),
    /// Adds an event of this `type`, with plausible values, to the end of the list.
    AddEvent {
        kind: &'static str,
        at: Time,
        pod: Option<PodName>,
    },
    /// Fields of an event as a person typed them. An empty text removes the field.
    EventFields {
        index: usize,
        fields: Vec<(&'static str, String)>,
    },
    RemoveEvent(usize),

    /// Moves one of [`load::handles`].
    MoveLoad {
        handle: usize,
        at: Time,
        value: f64,
    },
    AddLoadPoint(Time),
    RemoveLoadPoint(usize),

    Table(table::TableEdit),
    /// Makes all the workloads run together.
    AddSystem,
    /// `from` is a place among the System's workloads. Without a callee, a new dependency is called.
    AddCall {
        from: usize,
        to: Option<Callee>,
    },
    RemoveCall(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edited {
    pub document: Document,
    /// What else the edit had to do, which the person is told.
    pub notice: Option<Message>,
    /// The value went only as far as another allows, and the notice says why.
    pub is_stopped_short: bool,
}

/// What is to blame where an edit is refused.
pub type Refusal = Message;

const SUPPLIED: [Owner; 2] = [Owner::Deployment, Owner::Scenario];

pub fn apply(document: &Document, edit: &Edit) -> Result<Edited, Refusal> {
    with_steady_stand_ins(document, |draft| make(draft, edit))
}

/// Makes changes whose paths begin with the index of a document, all together, unless they add an error.
/// A supplied object is written into the text only if one of them is to it.
pub fn apply_changes(document: &Document, changes: &[Change]) -> Result<Edited, Refusal> {
    let mut draft = Draft::open(document)?;
    let objects = SUPPLIED.map(|owner| owner.of(&draft.manifests).filter(|object| object.supplied));
    if objects
        .iter()
        .flatten()
        .any(|object| changes.iter().any(|change| change.path().0.starts_with(&object.place.0)))
    {
        draft.adopt(&SUPPLIED)?;
    }
    draft.commit(changes, |diagnostic| diagnostic.severity == hpalab_input::Severity::Error)?;
    Ok(draft.finish())
}

/// Sets values under the Scenario's `spec`, and removes those that are `None`, as one edit.
pub fn write_scenario(
    document: &Document,
    values: &[(Path, Option<Value>)],
    origin: Origin,
) -> Result<Edited, Refusal> {
    let place =
        |path: &Path| Place { owner: Owner::Scenario, path: Path::default().key("spec").join(&path.0) };
    let set: Vec<Path> =
        values.iter().filter(|(_, value)| value.is_some()).map(|(path, _)| place(path).path).collect();
    with_steady_stand_ins(document, |draft| {
        draft.write(values.iter().map(|(path, value)| (place(path), value.clone())))?;
        draft.record(origin, Owner::Scenario, &set)
    })
}

/// Goes to another workload. A Scenario that names none stays with the one that is left.
pub fn choose_workload(document: &Document, id: &str) -> Edited {
    let unchanged = || Edited { document: document.clone(), notice: None, is_stopped_short: false };
    let is_left = document.workload().is_some_and(|workload| workload.id != id);
    let bound =
        is_left.then(|| apply(document, &Edit::BindScenario).ok()).flatten().unwrap_or_else(unchanged);
    let options =
        Options { workload: Some(id.to_owned()), hpa: None, situation: None, ..document.options().clone() };
    Edited { document: bound.document.with_options(options), ..bound }
}

/// What the lab supplies is sized to the manifests. It must not shift under a slider, so where it would,
/// it is written down first.
fn with_steady_stand_ins(
    document: &Document,
    edit: impl Fn(&mut Draft) -> Result<(), Refusal>,
) -> Result<Edited, Refusal> {
    let mut before = Draft::open(document)?;
    loop {
        let mut after = before.clone();
        edit(&mut after)?;
        let shifted = SUPPLIED.into_iter().find(|owner| {
            let objects = owner.of(&before.manifests).zip(owner.of(&after.manifests));
            objects
                .is_some_and(|(old, new)| old.supplied && new.supplied && !old.node.has_same_value(&new.node))
        });
        let Some(owner) = shifted else { return Ok(after.finish()) };
        before.adopt(&[owner])?;
        if owner.of(&before.manifests).is_some_and(|object| object.supplied) {
            return Err(hpalab_messages::problem::edit_failed());
        }
    }
}

fn make(draft: &mut Draft, edit: &Edit) -> Result<(), Refusal> {
    match edit {
        Edit::Set(Setting::LoadShape, choice) => load::reshape(draft, *choice as usize),
        Edit::Set(Setting::AntiAffinity, choice) => cluster_parts::set_anti_affinity(draft, *choice as usize),
        Edit::Set(Setting::Scaler(setting), value) => scalers::set(draft, *setting, *value),
        Edit::Set(setting, value) => manifests::set(draft, *setting, *value),
        Edit::Version(version) => manifests::set_version(draft, *version),
        Edit::AdoptSupplied => draft.adopt(&SUPPLIED),
        Edit::BindScenario => draft.bind_scenario(),
        Edit::AddBehavior => manifests::add_behavior(draft),
        Edit::RemoveBehavior => manifests::remove_behavior(draft),
        Edit::UsePreset(preset) => behavior::use_preset(draft, *preset),
        Edit::AddPolicy(direction) => manifests::add_policy(draft, *direction),
        Edit::RemovePolicy(direction, index) => manifests::remove_policy(draft, *direction, *index),
        Edit::AddReadinessProbe => manifests::add_readiness_probe(draft),
        Edit::AddSidecar => manifests::add_sidecar(draft),
        Edit::RemoveSidecar(place) => manifests::remove_sidecar(draft, *place),
        Edit::RemoveMetric(index) => manifests::remove_metric(draft, *index),
        Edit::RemoveReplicas => manifests::remove_replicas(draft),
        Edit::AddPart(part) => cluster_parts::add(draft, *part),
        Edit::RemovePart(part) => cluster_parts::remove(draft, *part),

        Edit::AddEvent { kind, at, pod } => events::add(draft, kind, *at, *pod),
        Edit::EventFields { index, fields } => events::change(draft, *index, fields),
        Edit::RemoveEvent(index) => events::remove(draft, *index),
        Edit::MoveLoad { handle, at, value } => load::drag(draft, *handle, *at, *value),
        Edit::AddLoadPoint(at) => load::add_point(draft, *at),
        Edit::RemoveLoadPoint(index) => load::remove_point(draft, *index),
        Edit::Table(edit) => table::make(draft, edit),
        Edit::AddSystem => system::add(draft),
        Edit::AddCall { from, to } => system::add_call(draft, *from, *to),
        Edit::RemoveCall(index) => system::remove_call(draft, *index),
    }
}
