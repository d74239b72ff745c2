//! The other workloads of a System, and what they all share.

use std::cell::RefCell;
use std::rc::Rc;

use hpalab_messages::{problem, system as words};
use hpalab_model::system::{Member, System};
use hpalab_model::{Release, Version};
use hpalab_yaml::Node;

use super::assemble::Assembly;
use super::{Choice, Manifests, situations};
use crate::scenario::Shared;
use crate::scenario::system::read_links;
use crate::{Diagnostic, Inventory, Note, NoteKind, Object, SCENARIO_KIND, Sink, Workload};

const MAX_WORKLOADS: usize = 200;
const MOST_NAMED: usize = 8;

/// Every workload's reading needs those of all the others, so they are read once for each version and situation.
#[derive(Debug, Default)]
pub(crate) struct ReadMembers(RefCell<Vec<Read>>);

#[derive(Debug)]
struct Read {
    under: (Option<Version>, Option<String>),
    system: System,
    found: (Vec<Diagnostic>, Vec<Note>),
}

impl Inventory {
    /// The places of the workloads that a System runs. A Deployment that lends its template is part of its Rollout's run.
    fn member_places(&self) -> impl Iterator<Item = usize> {
        (0..self.workloads().len())
            .filter(|place| self.workloads()[*place].borrower.is_none())
            .take(MAX_WORKLOADS)
    }

    /// In a System, the place of the object that has this key of a Scenario's `spec` for all the workloads, or that
    /// would have it. `None` where it is `own` that has it.
    fn shared_holder(&self, key: &str, own: &Object) -> Option<usize> {
        let (system, path) = (self.index.system()?, format!("spec.{key}"));
        let has_it = |place: &usize| self.objects()[*place].at(&path).is_some();
        match key {
            "duration" | "prices" => [system]
                .into_iter()
                .chain(self.index.of_kind(SCENARIO_KIND).iter().copied())
                .find(has_it)
                .or(Some(system)),
            "nodes" => (self.shares_nodes() || own.at(&path).is_none()).then_some(system),
            _ => None,
        }
    }

    pub(super) fn shares_nodes(&self) -> bool {
        self.system().is_some_and(|system| system.at("spec.nodes").is_some())
            || self.index.system_implies_karpenter()
    }

    /// `own_sink` is that of the Scenario's own fields.
    pub(super) fn shared_fields<'a>(
        &'a self,
        scenario: &'a Object,
        release: Release,
        sink: &'a Sink,
        own_sink: &'a Sink,
    ) -> Shared<'a> {
        let [duration, nodes, prices] = ["duration", "nodes", "prices"].map(|key| {
            let own = scenario.field(release, own_sink).get("spec").get(key);
            let Some(holder) = self.shared_holder(key, scenario).map(|place| &self.objects()[place]) else {
                return own;
            };
            let shared = holder.field(release, sink).get("spec").get(key);
            if own
                .node
                .is_some_and(|own| !shared.node.is_some_and(|shared| Node::has_same_value(own, shared)))
            {
                own.warn(words::shared_elsewhere(key, holder.kind(), shared.line));
            }
            shared
        });
        let node_pools =
            self.node_pools().into_iter().map(|place| self.objects()[place].field(release, sink)).collect();
        Shared {
            duration,
            nodes,
            prices,
            node_pools,
            implies_karpenter: self.index.system_implies_karpenter(),
        }
    }
}

impl Manifests {
    /// The place of the object that has this key of the Scenario's `spec`, where that is not the Scenario itself.
    pub fn shared_holder(&self, key: &str) -> Option<usize> {
        self.inventory.shared_holder(key, &self.scenario)
    }

    /// The Scenario, or what has these keys of its `spec` for the whole System.
    pub fn holder_of(&self, keys: &str) -> &Object {
        let holder = keys.split('.').next().and_then(|key| self.shared_holder(key));
        holder.map_or(&self.scenario, |place| &self.inventory.objects()[place])
    }

    /// Those of each workload of its System, in that order. Empty where there is none.
    pub fn members(&self) -> Vec<Self> {
        let places = self.inventory.member_places().filter(|_| self.setup.system.is_some());
        let each = places.enumerate().map(|(member, workload)| match self.setup.as_member(member) {
            Some(setup) if workload != self.choice.workload => {
                Self { setup, ..self.read_member(workload, &Sink::default()) }
            }
            _ => self.clone(),
        });
        each.collect()
    }

    /// The workloads of its System, in that order.
    pub fn member_workloads(&self) -> impl Iterator<Item = &Workload> {
        self.inventory.member_places().map(|place| &self.inventory.workloads()[place])
    }

    /// In the situation of the same name, or else in its first.
    fn read_member(&self, workload: usize, sink: &Sink) -> Self {
        let Self { inventory, version, situation, .. } = self;
        let situations = &situations::of(inventory, workload, inventory.workloads().len() == 1);
        let all = || situations.iter().map(|place| &inventory.objects()[*place]);
        let scenario = all().find(|own| Some(own.situation_name()) == situation.as_deref()).or(all().next());
        let choice = Choice {
            workload,
            autoscaler: inventory.workloads()[workload].autoscalers.first().copied(),
            is_named: false,
        };
        Assembly {
            inventory,
            choice,
            version: *version,
            scenario,
            situation: situation.as_deref(),
            situations,
            sink,
        }
        .alone()
    }

    fn read_system(&self, object: &Object) -> Read {
        let (sink, inventory) = (Sink::default(), &self.inventory);
        let root = object.field(Release::default(), &sink);
        if inventory.workloads().len() > MAX_WORKLOADS {
            root.error(problem::too_many_items("Deployment", MAX_WORKLOADS));
        }
        let (shares_nodes, mut undescribed) = (inventory.shares_nodes(), Vec::new());
        let members = inventory.member_places().map(|workload| {
            // A note does not say which workload it is about, so each is shown only with its own.
            let own = Sink::default();
            let Self { setup, scenario, .. } = self.read_member(workload, &own);
            sink.extend(&own.finish().0, &[]);
            let name =
                scenario.text_at("spec.workload").unwrap_or(&inventory.workloads()[workload].id).to_owned();
            undescribed.extend(scenario.supplied.then(|| name.clone()));
            Member::new(name, setup, shares_nodes)
        });
        let members = members.collect();
        if undescribed.len() > MOST_NAMED {
            undescribed.splice(MOST_NAMED.., ["…".to_owned()]);
        }
        if !undescribed.is_empty() {
            sink.note(NoteKind::Assumed, words::without_scenario(undescribed.join("`, `")));
        }
        let (calls, dependencies) = read_links(&root, &self.member_workloads().cloned().collect::<Vec<_>>());
        Read {
            under: (self.version, self.situation.clone()),
            system: System { members, own: 0, calls, dependencies, shares_nodes },
            found: sink.finish(),
        }
    }
}

pub(super) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let inventory = Rc::clone(&manifests.inventory);
    let own = inventory.member_places().position(|place| place == manifests.choice.workload);
    let Some(object) = inventory.system() else { return };
    let mut known = inventory.members.0.borrow_mut();
    let place = known.iter().position(|read| read.under == (manifests.version, manifests.situation.clone()));
    let place = place.unwrap_or_else(|| {
        known.push(manifests.read_system(object));
        known.len() - 1
    });
    let Read { system, found: (diagnostics, notes), .. } = &known[place];
    sink.extend(diagnostics, notes);
    manifests.setup.system = own.map(|own| System { own, ..system.clone() });
}
