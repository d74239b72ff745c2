//! Changes written into a document, as one edit of the chosen workload.

use hpalab_edit::edits::{self, Edit, Edited};
use hpalab_input::{Document, Manifests, Object, scalers};
use hpalab_messages::{Message, problem};
use hpalab_model::deployment::Strategy;
use hpalab_model::pod::Origin;
use hpalab_model::{Feature, Setting, Time};
use hpalab_yaml::{self as yaml, Path};
use serde_json::Value;

use crate::Change;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Patch {
    pub changes: Vec<Change>,
    /// Made first, since they may rewrite an HPA of an old API version.
    pub edits: Vec<Edit>,
    /// For what a setup does not hold, such as a misspelt field. Paths begin with the index of a document.
    pub fields: Vec<yaml::Change>,
}

impl Patch {
    pub fn of(changes: impl IntoIterator<Item = Change>) -> Self {
        Self { changes: changes.into_iter().collect(), ..Self::default() }
    }

    /// A patch that would add an error is refused with that error.
    pub fn apply(&self, document: &Document) -> Result<Edited, Message> {
        let manifests = manifests_of(document)?;
        let of_changes = self.changes.iter().flat_map(|change| change.edits(manifests));
        let mut edited = make_edits(document, self.edits.iter().cloned().chain(of_changes).collect())?;

        // Fields are written together, so that a request and its limit can pass each other.
        let manifests = manifests_of(&edited.document)?;
        let of_changes =
            self.changes.iter().map(|change| change.fields(manifests)).collect::<Option<Vec<_>>>();
        let fields = [of_changes.ok_or_else(problem::edit_failed)?.concat(), self.fields.clone()].concat();
        if fields.iter().any(|field| field.path().0.starts_with(&manifests.scenario.place.0)) {
            // A Scenario that names no workload would carry the change to the others.
            edited = followed_by(edits::apply(&edited.document, &Edit::BindScenario)?, edited.notice);
        }
        if !fields.is_empty() {
            edited = followed_by(edits::apply_changes(&edited.document, &fields)?, edited.notice);
        }
        Ok(edited)
    }
}

fn manifests_of(document: &Document) -> Result<&Manifests, Message> {
    let first_fault = || document.reading().diagnostics.first().map(|fault| fault.message.clone());
    document.manifests().ok_or_else(|| first_fault().unwrap_or_else(problem::edit_failed))
}

fn followed_by(later: Edited, earlier_notice: Option<Message>) -> Edited {
    Edited { notice: earlier_notice.or(later.notice), ..later }
}

/// A value that another is in the way of, as the maximum is of the minimum, goes after it.
fn make_edits(document: &Document, mut waiting: Vec<Edit>) -> Result<Edited, Message> {
    let mut edited = Edited { document: document.clone(), notice: None, is_stopped_short: false };
    for is_last_pass in [false, true] {
        for edit in std::mem::take(&mut waiting) {
            let next = edits::apply(&edited.document, &edit)?;
            match (next.is_stopped_short, is_last_pass) {
                (false, _) => edited = followed_by(next, edited.notice),
                (true, false) => waiting.push(edit),
                (true, true) => return Err(next.notice.unwrap_or_else(problem::edit_failed)),
            }
        }
    }
    Ok(edited)
}

impl Change {
    /// The part that a control does.
    fn edits(&self, manifests: &Manifests) -> Vec<Edit> {
        let setup = &manifests.setup;
        let (preparation, setting, value) = match *self {
            Self::Set(setting, value) => (None, setting, value),
            Self::Window(direction, window) => (None, Setting::Window(direction), window.as_seconds()),
            Self::ReadinessDelay(delay) => {
                let lacks_probe =
                    setup.deployment.pod.containers.first().is_some_and(|app| app.readiness_probe.is_none());
                (lacks_probe.then_some(Edit::AddReadinessProbe), Setting::ProbeDelay(0), delay.as_seconds())
            }
            _ => return Vec::new(),
        };
        preparation.into_iter().chain([Edit::Set(setting, value)]).collect()
    }

    /// The part that is written directly. A slider would also write the lab's Scenario into the text,
    /// since that is sized to these fields. `None` where the workload has no such field.
    fn fields(&self, manifests: &Manifests) -> Option<Vec<yaml::Change>> {
        let in_hpa = |keys, count: i32| {
            let (hpa, _) = manifests.hpa.as_ref()?;
            Some(yaml::Change::Set(
                hpa.place.join(&scalers::locate(hpa, &Path::default().keys(keys)).0),
                count.into(),
            ))
        };
        let set = |object: &Object, keys, value: Value| yaml::Change::Set(object.place.keys(keys), value);
        Some(match self {
            Self::Window(..) if !manifests.setup.scenario.cluster.release.has(Feature::Behavior) => {
                return None;
            }
            Self::Set(..) | Self::Window(..) | Self::ReadinessDelay(_) => Vec::new(),
            Self::MinReplicas(count) => vec![in_hpa("spec.minReplicas", *count)?],
            Self::MaxReplicas(count) => vec![in_hpa("spec.maxReplicas", *count)?],
            Self::Request(container, resource, amount) | Self::Limit(container, resource, amount) => {
                let amounts =
                    if matches!(self, Self::Request(..)) { "resources.requests" } else { "resources.limits" };
                let path =
                    container_path(manifests, *container)?.keys(amounts).key(resource.name().to_owned());
                vec![yaml::Change::Set(path, amount.to_string().into())]
            }
            Self::NoSurge => {
                let scaled = Some(manifests.scaled()).filter(|scaled| scaled.kind() == "Deployment")?;
                let Strategy::RollingUpdate { max_unavailable, .. } = manifests.setup.deployment.strategy
                else {
                    return None;
                };
                let room = (max_unavailable.number() == 0)
                    .then(|| set(scaled, "spec.strategy.rollingUpdate.maxUnavailable", 1.into()));
                [set(scaled, "spec.strategy.rollingUpdate.maxSurge", 0.into())]
                    .into_iter()
                    .chain(room)
                    .collect()
            }
            Self::InstantStartUp => {
                let mut fields = ["spec.app.pullTime", "spec.app.bootTime"]
                    .map(|keys| set(&manifests.scenario, keys, "0s".into()))
                    .to_vec();
                for (index, container) in manifests.setup.deployment.pod.containers.iter().enumerate() {
                    let profile =
                        manifests.scenario.place.keys("spec.app.containers").key(container.name.clone());
                    if manifests.setup.scenario.app.containers[index].startup_work > Time::ZERO {
                        fields.push(yaml::Change::Remove(profile.keys("cpu.startup.work")));
                    }
                    let probes = [
                        ("readinessProbe", container.readiness_probe),
                        ("startupProbe", container.startup_probe),
                    ];
                    for (key, _) in probes
                        .iter()
                        .filter(|(_, probe)| probe.is_some_and(|probe| probe.initial_delay > Time::ZERO))
                    {
                        fields.push(yaml::Change::Remove(
                            container_path(manifests, index)?.key(*key).key("initialDelaySeconds"),
                        ));
                    }
                }
                fields
            }
            Self::InitialReplicas(count) => {
                vec![set(&manifests.scenario, "spec.initialReplicas", (*count).into())]
            }
        })
    }
}

fn container_path(manifests: &Manifests, index: usize) -> Option<Path> {
    let (workload, scenario) = (&manifests.deployment.place, &manifests.scenario.place);
    Some(match manifests.setup.deployment.pod.containers.get(index)?.origin {
        Origin::Containers(place) => workload.keys("spec.template.spec.containers").index(place),
        Origin::NativeSidecar(place) => workload.keys("spec.template.spec.initContainers").index(place),
        Origin::Injected(place) => scenario.keys("spec.app.sidecars").index(place),
    })
}
