//! Where a value stands: its object, and its path in that object.

use hpalab_input::{Manifests, Object};
use hpalab_model::pod::{Origin, PodName};
use hpalab_yaml::{Entry, Node, Path, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Hpa,
    Deployment,
    Scenario,
    /// The Argo Rollout that has the steps.
    Canary,
    Budget,
    System,
    /// By its place among all the objects.
    Other(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub owner: Owner,
    /// Within the owner.
    pub path: Path,
}

impl Owner {
    pub fn of(self, manifests: &Manifests) -> Option<&Object> {
        match self {
            Self::Hpa => manifests.hpa.as_ref().map(|(object, _)| object),
            Self::Deployment => Some(&manifests.deployment),
            Self::Scenario => Some(&manifests.scenario),
            Self::Canary => manifests.canary.as_ref(),
            Self::Budget => manifests.budget.as_ref(),
            Self::System => manifests.inventory.system(),
            Self::Other(place) => manifests.inventory.objects().get(place),
        }
    }

    pub fn root(self) -> Place {
        Place { owner: self, path: Path::default() }
    }

    /// A place under the owner's `spec`.
    pub fn spec(self, keys: &'static str) -> Place {
        Place { owner: self, path: Path::default().key("spec").keys(keys) }
    }
}

impl Place {
    pub fn keys(&self, keys: &'static str) -> Self {
        Self { owner: self.owner, path: self.path.keys(keys) }
    }

    pub fn key(&self, key: impl Into<String>) -> Self {
        Self { owner: self.owner, path: self.path.key(key.into()) }
    }

    pub fn index(&self, index: usize) -> Self {
        Self { owner: self.owner, path: self.path.join(&[Step::Index(index)]) }
    }

    pub fn node<'a>(&self, manifests: &'a Manifests) -> Option<&'a Node> {
        let Self { owner, path } = self.as_written(manifests);
        owner.of(manifests).filter(|object| object.has(&path))?.node.find(&path.0)
    }

    /// The same place, where the owner is a ScaledObject that has its own names for the HPA's fields, or where a
    /// System has the Scenario's field for all its workloads.
    pub fn as_written(&self, manifests: &Manifests) -> Self {
        let path = self
            .owner
            .of(manifests)
            .map_or_else(|| self.path.clone(), |object| hpalab_input::scalers::locate(object, &self.path));
        let holder = match (self.owner, &path.0[..]) {
            (Owner::Scenario, [Step::Key(spec), Step::Key(key), ..]) if spec == "spec" => {
                manifests.shared_holder(key)
            }
            _ => None,
        };
        Self { owner: holder.map_or(self.owner, Owner::Other), path }
    }
}

pub(crate) fn container(manifests: &Manifests, index: usize) -> Option<Place> {
    Some(match manifests.setup.deployment.pod.containers.get(index)?.origin {
        Origin::Containers(place) => Owner::Deployment.spec("template.spec.containers").index(place),
        Origin::NativeSidecar(place) => Owner::Deployment.spec("template.spec.initContainers").index(place),
        Origin::Injected(place) => Owner::Scenario.spec("app.sidecars").index(place),
    })
}

/// The key of a map in the scenario as it is written, where several spellings mean the same.
pub(crate) fn written_key(
    manifests: &Manifests,
    map: &Place,
    is_wanted: impl Fn(&str) -> bool,
) -> Option<String> {
    map.node(manifests)
        .map_or(&[][..], Node::entries)
        .iter()
        .map(Entry::name)
        .rfind(|key| is_wanted(key))
        .map(str::to_owned)
}

/// The key under which the Scenario's `pods` has this pod, or would have it.
pub fn written_pod_name(manifests: &Manifests, pod: PodName) -> String {
    let written =
        written_key(manifests, &Owner::Scenario.spec("pods"), |key| PodName::parse(key) == Some(pod));
    written.unwrap_or_else(|| pod.under(&manifests.setup.deployment.name))
}
