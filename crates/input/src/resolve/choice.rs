//! Which workload, and which of its autoscalers, is run.

use hpalab_messages::{Message, problem};
use hpalab_model::sorting::Sorting;

use crate::scalers::KEDA_KIND;
use crate::{Inventory, Object, Options, SeveralHpas, Workload};

const MOST_LISTED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    /// Among the inventory's workloads.
    pub workload: usize,
    /// Among its objects.
    pub autoscaler: Option<usize>,
    /// The autoscaler was asked for, so its owner is not run in its place.
    pub is_named: bool,
}

impl Object {
    /// What `--hpa` calls this autoscaler.
    pub fn choice_name(&self) -> String {
        let name = self.namespace().map_or(self.name().to_owned(), |_| qualified_name(self));
        if self.kind() == KEDA_KIND { format!("scaledobject/{name}") } else { name }
    }
}

fn qualified_name(hpa: &Object) -> String {
    format!("{}/{}", hpa.namespace().unwrap_or("default"), hpa.name())
}

fn answers_to(hpa: &Object, wanted: &str) -> bool {
    let name = wanted.strip_prefix("scaledobject/").filter(|_| hpa.kind() == KEDA_KIND).unwrap_or(wanted);
    hpa.name() == name || qualified_name(hpa) == name
}

/// The inventory must have a workload.
pub(super) fn choose(inventory: &Inventory, options: &Options) -> Result<Choice, Message> {
    let (workloads, objects) = (inventory.workloads(), inventory.objects());
    let is_strict = options.several_hpas == SeveralHpas::Refuse;
    let named = match options.workload.as_ref().map(|id| Workload::find(workloads, id)) {
        Some(Err(fault)) if is_strict => return Err(fault),
        found => found.and_then(Result::ok),
    };
    // The HPAs, then the ScaledObjects, each with its workload.
    let autoscalers_of = |only: Option<usize>| {
        let places = only.map_or(0..workloads.len(), |place| place..place + 1);
        let each =
            places.flat_map(|place| workloads[place].autoscalers.iter().map(move |object| (*object, place)));
        let mut autoscalers: Vec<_> = each.collect();
        autoscalers.shared_sort_by_key(|(object, _)| (objects[*object].kind() == KEDA_KIND, *object));
        autoscalers
    };
    let listed = |autoscalers: &[(usize, usize)]| {
        let names = autoscalers.iter().take(MOST_LISTED).map(|(object, _)| objects[*object].choice_name());
        names
            .chain((autoscalers.len() > MOST_LISTED).then(|| "…".to_owned()))
            .collect::<Vec<_>>()
            .join("`, `")
    };
    if let Some(wanted) = &options.hpa {
        let autoscalers = autoscalers_of(named);
        let exact = autoscalers.iter().find(|(object, _)| objects[*object].choice_name() == *wanted);
        match exact.or_else(|| autoscalers.iter().find(|(object, _)| answers_to(&objects[*object], wanted))) {
            Some(&(object, workload)) => {
                return Ok(Choice { workload, autoscaler: Some(object), is_named: true });
            }
            None if !is_strict => {}
            None if autoscalers.is_empty() => return Err(problem::no_hpa_at_all(wanted)),
            None => return Err(problem::no_such_hpa(wanted, listed(&autoscalers))),
        }
    }
    // A Scenario that names its workload says which one is of interest.
    let mut described = (0..workloads.len()).filter(|place| !workloads[*place].scenarios.is_empty());
    let described = described
        .next()
        .filter(|_| inventory.scenarios.unbound.is_empty() && (!is_strict || described.next().is_none()));
    // Any workload of a System runs them all, so there is nothing to refuse.
    let first_described = || {
        (0..workloads.len()).min_by_key(|place| workloads[*place].scenarios.first().unwrap_or(&usize::MAX))
    };
    let workload = named.or(inventory.system().and_then(|_| first_described())).or(described);
    let autoscalers = autoscalers_of(workload);
    match autoscalers[..] {
        // A plain HPA goes before any ScaledObject.
        [(first, _), (second, _), ..] if is_strict && objects[first].kind() == objects[second].kind() => {
            Err(problem::several_hpas(listed(&autoscalers)))
        }
        [(object, workload), ..] => Ok(Choice { workload, autoscaler: Some(object), is_named: false }),
        [] => Ok(Choice { workload: workload.unwrap_or(0), autoscaler: None, is_named: false }),
    }
}
