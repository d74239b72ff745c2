//! One workload of a text, and finding it by name.

use hpalab_messages::{Message, document as words, problem};
use hpalab_model::hpa::LabelSelector;
use hpalab_yaml::Path;

use crate::Object;
use crate::field::nearest;

/// Of names that a message lists, and of those that are searched for a likely slip.
const MOST_LISTED: usize = 20;
const MOST_SEARCHED: usize = 1000;

/// Objects are given by their place in [`Inventory::objects`](super::Inventory::objects).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workload {
    /// `NAME` or `NAMESPACE/NAME`: what a Scenario's `spec.workload` calls it. No two have the same.
    pub id: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
    /// What has the pod template. `None` where an autoscaler names it and the text does not have it.
    pub template: Option<usize>,
    /// An Argo Rollout that borrows the template.
    pub rollout: Option<usize>,
    /// The Rollout, which is a workload of its own, that borrows this one's template.
    pub borrower: Option<usize>,
    /// Among the workloads with an autoscaler, by their place: those whose pods its selector matches, and those
    /// whose selector matches its pods.
    pub selects: Vec<usize>,
    pub selected_by: Vec<usize>,
    /// The HPAs, then the ScaledObjects.
    pub autoscalers: Vec<usize>,
    pub cron_hpas: Vec<usize>,
    /// Autoscalers of any kind that are kept in the text, and play no part.
    pub switched_off: Vec<usize>,
    /// The Scenarios that name it.
    pub scenarios: Vec<usize>,
}

impl Workload {
    /// A Rollout without a selector takes that of the Deployment in its `workloadRef`. `None` for a made-up one.
    pub(crate) fn selector(&self, objects: &[Object]) -> Option<LabelSelector> {
        let holders = self.rollout.into_iter().chain(self.template).map(|place| &objects[place]);
        let is_real = |object: &&Object| !object.holds_made_up(&Path::default().keys("spec.selector"));
        holders.filter(is_real).find_map(Object::selector)
    }

    /// The place among `workloads` of the one that is called `NAME` or `NAMESPACE/NAME`.
    pub fn find(workloads: &[Self], wanted: &str) -> Result<usize, Message> {
        if let Some(place) = workloads.iter().position(|workload| workload.id == wanted) {
            return Ok(place);
        }
        let (namespace, name) =
            wanted.split_once('/').map_or((None, wanted), |(own, name)| (Some(own), name));
        let is_meant = |workload: &Self| {
            workload.name == name
                && workload.namespace.as_deref().zip(namespace).is_none_or(|(own, other)| own == other)
        };
        let listed = |workloads: &mut dyn Iterator<Item = &Self>| {
            workloads.take(MOST_LISTED).map(|workload| workload.id.as_str()).collect::<Vec<_>>().join("`, `")
        };
        let meant: Vec<usize> = (0..workloads.len()).filter(|place| is_meant(&workloads[*place])).collect();
        match meant[..] {
            [only] => Ok(only),
            [] => {
                let likely =
                    Self::nearest(workloads, wanted).map(|place| problem::did_you_mean(&workloads[place].id));
                let remedy = likely.unwrap_or_else(|| words::choose_from(listed(&mut workloads.iter())));
                Err(words::no_such_workload(wanted, remedy))
            }
            _ => Err(words::ambiguous_workload(
                wanted,
                listed(&mut meant.iter().map(|place| &workloads[*place])),
            )),
        }
    }

    pub(crate) fn nearest(workloads: &[Self], wanted: &str) -> Option<usize> {
        let names = workloads.iter().take(MOST_SEARCHED).map(|workload| workload.name.as_str());
        let name = nearest(wanted.rsplit('/').next()?, names.clone())?;
        names.clone().position(|other| other == name)
    }
}
