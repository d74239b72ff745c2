//! The several Scenarios of one workload.

use hpalab_messages::{Message, problem};

use super::assemble::Assembly;
use super::{Manifests, Reading};
use crate::{Inventory, Object, Options, SCENARIO_KIND, SeveralHpas, Sink};

/// With `takes_unbound`, Scenarios that name no workload describe this one, if none names it.
pub(super) fn of(inventory: &Inventory, workload: usize, takes_unbound: bool) -> Vec<usize> {
    match inventory.workloads() {
        [only] if takes_unbound => inventory.scenarios.of_only(only),
        all if takes_unbound && all[workload].scenarios.is_empty() => inventory.scenarios.unbound.clone(),
        all => all[workload].scenarios.clone(),
    }
}

pub(super) fn choose<'a>(
    inventory: &'a Inventory,
    situations: &[usize],
    options: &Options,
) -> Result<Option<&'a Object>, Message> {
    let all = || situations.iter().map(|place| &inventory.objects()[*place]);
    let Some(wanted) = &options.situation else { return Ok(all().next()) };
    match all().find(|situation| situation.situation_name() == wanted) {
        // In a System, it may be a situation of another workload.
        None if inventory.system().is_some()
            && inventory.of_kind(SCENARIO_KIND).any(|other| other.situation_name() == wanted) =>
        {
            Ok(all().next())
        }
        None if options.several_hpas == SeveralHpas::Refuse => {
            let names: Vec<&str> = all().map(Object::situation_name).collect();
            Err(match names[..] {
                [] => problem::no_situation_at_all(wanted),
                _ => problem::no_such_situation(wanted, names.join("`, `")),
            })
        }
        found => Ok(found.or(all().next())),
    }
}

impl Manifests {
    /// In the order of the text. Empty where the lab supplied the Scenario.
    pub fn situation_objects(&self) -> impl Iterator<Item = &Object> + Clone {
        self.situations.iter().map(|place| &self.inventory.objects()[*place])
    }

    /// The same workload under each of its other Scenarios, without what concerns the whole text.
    pub fn other_situations(&self) -> impl Iterator<Item = Reading> {
        let is_own =
            |other: &&Object| (other.file, &other.place) == (self.scenario.file, &self.scenario.place);
        self.situation_objects()
            .filter(move |other| !is_own(other))
            .map(|other| self.read_under(other, &self.situations))
    }

    /// These, then those of each other situation that has no error.
    pub fn in_all_situations(&self) -> Vec<Self> {
        let others =
            self.other_situations().filter(|other| !other.has_errors()).filter_map(|other| other.manifests);
        [self.clone()].into_iter().chain(others).collect()
    }

    /// The same workload under a Scenario that need not be in its text, as its only situation.
    pub fn under(&self, scenario: &Object) -> Reading {
        self.read_under(scenario, &[])
    }

    fn read_under(&self, scenario: &Object, situations: &[usize]) -> Reading {
        let (Self { inventory, choice, version, .. }, sink) = (self, Sink::default());
        let assembly = Assembly {
            inventory,
            choice: *choice,
            version: *version,
            scenario: Some(scenario),
            situation: Some(scenario.situation_name()),
            situations,
            sink: &sink,
        };
        Reading::new(Some(assembly.finish()), sink)
    }
}
