//! The priority of a workload's pods, which counts where a System's workloads share nodes.

use hpalab_messages::{problem, system as words};
use hpalab_model::Release;
use hpalab_yaml::Kind;

use super::Manifests;
use crate::{NoteKind, Object, PRIORITY_CLASS_KIND, Sink};

/// Every cluster has these.
const BUILT_IN: [(&str, i32); 2] =
    [("system-node-critical", 2_000_001_000), ("system-cluster-critical", 2_000_000_000)];
const HIGHEST_OF_USERS: i32 = 1_000_000_000;
const CLASS_NAME: &str = "spec.template.spec.priorityClassName";

impl Manifests {
    /// The place of the PriorityClass that its pods name, or else of the default one.
    pub fn priority_class(&self) -> Option<usize> {
        let (objects, name) = (self.inventory.objects(), self.deployment.text_at(CLASS_NAME));
        let find = |is_meant: &dyn Fn(&Object) -> bool| {
            self.inventory
                .index
                .of_kind(PRIORITY_CLASS_KIND)
                .iter()
                .copied()
                .find(|place| is_meant(&objects[*place]))
        };
        let is_default = |class: &Object| {
            class.at("globalDefault").is_some_and(|flag| matches!(flag.kind, Kind::Bool(true, _)))
        };
        find(&|class| Some(class.name()) == name)
            .or_else(|| find(&is_default))
            .filter(|_| self.inventory.shares_nodes())
    }
}

pub(super) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let name = manifests.deployment.text_at(CLASS_NAME).filter(|name| !name.is_empty());
    if !manifests.inventory.shares_nodes() {
        name.inspect(|_| {
            sink.note(NoteKind::NotSimulated, problem::scheduling_not_simulated("priorityClassName"))
        });
        return;
    }
    let pod = manifests.deployment.field(Release::default(), sink).get("spec").get("template").get("spec");
    let built_in = BUILT_IN.into_iter().find(|(known, _)| Some(*known) == name).map(|(_, value)| value);
    let class = manifests
        .priority_class()
        .filter(|_| built_in.is_none())
        .map(|place| &manifests.inventory.objects()[place]);
    if let Some(name) = name.filter(|name| {
        built_in.is_none() && class.is_none_or(|class| class.name() != *name) && !pod.get("priority").exists()
    }) {
        pod.get("priorityClassName").warn(words::unknown_priority_class(name));
    }
    let class = class.map(|class| class.field(Release::default(), sink));
    let value = class
        .as_ref()
        .and_then(|class| class.get("value").required("1000").int_in(i32::MIN..=HIGHEST_OF_USERS));
    let policy = class
        .iter()
        .chain([&pod])
        .find_map(|holder| holder.get("preemptionPolicy").one_of(&["Never", "PreemptLowerPriority"]));
    let priority = built_in.or(pod.get("priority").int()).or(value).unwrap_or(0);
    let placement = &mut manifests.setup.deployment.placement;
    (placement.priority, placement.preempts) = (priority, policy != Some(0));
}
