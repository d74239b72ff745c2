//! Which workload each Scenario describes.

use std::collections::BTreeMap;

use hpalab_messages::{Message, problem, system};
use hpalab_model::Release;
use hpalab_model::sorting::Sorting;

use super::{Index, Workload};
use crate::{Diagnostic, SCENARIO_KIND, Sink};

/// Of Scenarios that name a workload which is not there.
const MOST_UNMATCHED: usize = 200;
/// Of one workload. Each proposal is run in all of them.
const MOST_SITUATIONS: usize = 20;

/// The Scenarios that belong to no one workload.
#[derive(Debug, Default)]
pub(crate) struct Scenarios {
    /// They have no `spec.workload`, and describe whichever workload is chosen.
    pub unbound: Vec<usize>,
    pub unmatched: Vec<Unmatched>,
}

/// A Scenario whose `spec.workload` is not in the text.
#[derive(Debug)]
pub(crate) struct Unmatched {
    pub object: usize,
    pub fault: Message,
    /// The workload that it is likely meant for.
    pub nearest: Option<usize>,
}

pub(super) fn bind(index: &Index, workloads: &mut [Workload], sink: &Sink) -> Scenarios {
    let by_id: BTreeMap<String, usize> =
        workloads.iter().map(|workload| workload.id.clone()).zip(0..).collect();
    let mut scenarios = Scenarios::default();
    for &object in index.of_kind(SCENARIO_KIND) {
        // Each search for a slip is slow, and these are more than anyone reads.
        if scenarios.unmatched.len() > MOST_UNMATCHED {
            sink.push(Diagnostic::general(problem::too_many_items("Scenario", MOST_UNMATCHED)));
            break;
        }
        let wanted = index.objects()[object].text_at("spec.workload");
        let found =
            wanted.map(|id| by_id.get(id).map_or_else(|| Workload::find(workloads, id), |place| Ok(*place)));
        let slot = match found {
            None => &mut scenarios.unbound,
            Some(Ok(place)) => &mut workloads[place].scenarios,
            Some(Err(fault)) => {
                let nearest = wanted.and_then(|id| Workload::nearest(workloads, id));
                scenarios.unmatched.push(Unmatched { object, fault, nearest });
                continue;
            }
        };
        slot.push(object);
    }
    for second in index.systems().skip(1) {
        index.objects()[second].field(Release::default(), sink).get("kind").error(system::second_system());
    }
    for unbound in scenarios.unbound.iter().filter(|_| workloads.len() > 1 && index.system().is_some()) {
        let root = index.objects()[*unbound].field(Release::default(), sink);
        let likely = workloads.iter().find(|workload| workload.scenarios.is_empty()).unwrap_or(&workloads[0]);
        root.get("spec").get("workload").error(system::scenario_needs_workload(&likely.id));
    }
    match &*workloads {
        [only] => check_situations(index, &scenarios.of_only(only), sink),
        _ => {
            let lists = workloads.iter().map(|workload| &workload.scenarios).chain([&scenarios.unbound]);
            lists.for_each(|situations| check_situations(index, situations, sink));
        }
    }
    scenarios
}

impl Scenarios {
    /// Where the text has one workload, every Scenario is a situation of it.
    pub fn of_only(&self, workload: &Workload) -> Vec<usize> {
        let mut all = [&workload.scenarios[..], &self.unbound].concat();
        all.shared_sort();
        all
    }
}

fn check_situations(index: &Index, places: &[usize], sink: &Sink) {
    let situations = || places.iter().map(|place| &index.objects()[*place]);
    if let Some(excess) = situations().nth(MOST_SITUATIONS) {
        return excess
            .field(Release::default(), sink)
            .error(problem::too_many_items("Scenario", MOST_SITUATIONS));
    }
    let described = situations().find(|situation| situation.at("spec.app").is_some());
    for (count, situation) in situations().enumerate() {
        let root = situation.field(Release::default(), sink);
        if situations().take(count).any(|earlier| earlier.situation_name() == situation.situation_name()) {
            root.error(problem::second_scenario());
        } else if let Some(described) =
            described.filter(|_| situation.at("spec.app").or(situation.at("spec.table")).is_none())
        {
            root.get("spec").warn(problem::situation_lacks_app(described.situation_name()));
        }
    }
}
