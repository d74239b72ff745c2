//! Adding and removing the parts of a cluster that a scenario need not have.

use hpalab_input::kube::placement::{BUDGET_KIND, HARD_RULES, HOST_NAME, SOFT_RULES};
use hpalab_input::origin::{self, Origin};
use hpalab_messages::{Message, cluster_parts as words};
use hpalab_model::nodes::AntiAffinity;
use hpalab_model::pod::Size;
use hpalab_model::prices::Prices;
use hpalab_model::scenario::Setup;
use hpalab_yaml::{Node, Path};
use serde_json::{Value, json};

use super::Refusal;
use super::draft::{Draft, Step};
use crate::controls::Owner;

/// What a pod is taken to serve, where adding a part needs a bound and there is none.
const USUAL_CAPACITY: i32 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Latency, throttling and alerts.
    Experience,
    Queue,
    Retries,
    MemoryGrowth,
    FixedPool,
    ElasticPool,
    Budget,
    Prices,
}

impl Part {
    pub fn is_in(self, setup: &Setup) -> bool {
        let scenario = &setup.scenario;
        let mut pools = scenario.nodes.iter().flat_map(|nodes| &nodes.pools);
        match self {
            Self::Experience => scenario.estimates_experience(),
            Self::Queue => scenario.queue.is_some(),
            Self::Retries => scenario.clients.is_some(),
            Self::MemoryGrowth => scenario.app.oom_kill,
            Self::FixedPool => pools.any(|pool| !pool.is_elastic),
            Self::ElasticPool => pools.any(|pool| pool.is_elastic),
            Self::Budget => setup.deployment.placement.budget.is_some(),
            Self::Prices => scenario.prices.is_some(),
        }
    }

    pub fn can_join(self, setup: &Setup) -> bool {
        !self.is_in(setup)
            && match self {
                Self::Queue | Self::Retries => !Self::Queue.is_in(setup) && !Self::Retries.is_in(setup),
                Self::Budget => setup.scenario.nodes.is_some(),
                Self::ElasticPool => {
                    setup.scenario.nodes.as_ref().is_none_or(|nodes| nodes.karpenter.is_none())
                }
                _ => true,
            }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Experience => words::part_experience(),
            Self::Queue => words::part_queue(),
            Self::Retries => words::part_retries(),
            Self::MemoryGrowth => words::part_memory(),
            Self::FixedPool => words::part_fixed_pool(),
            Self::ElasticPool => words::part_elastic_pool(),
            Self::Budget => words::part_budget(),
            Self::Prices => words::part_prices(),
        }
    }
}

fn in_scenario(keys: &'static str, value: Option<Value>) -> Step {
    (Owner::Scenario.spec(keys), value)
}

pub(super) fn add(draft: &mut Draft, part: Part) -> Result<(), Refusal> {
    let setup = &draft.manifests.setup;
    let is_unbounded =
        !setup.capacity_is_bounded() && matches!(part, Part::Experience | Part::Queue | Part::Retries);
    let bound = is_unbounded.then(|| in_scenario("app.maxRequestsPerPod", Some(USUAL_CAPACITY.into())));
    let prices = Prices::default();
    let steps = match part {
        Part::Experience => vec![in_scenario("app.responseTime", Some("20ms".into()))],
        Part::Queue => vec![in_scenario("queue", Some(json!({"name": "backlog"})))],
        Part::Retries => vec![in_scenario("clients", Some(json!({"retries": 2, "backoff": "1s"})))],
        Part::MemoryGrowth => {
            let name = setup.deployment.pod.containers.first().map_or("", |container| &container.name);
            let growth = Owner::Scenario.spec("app.containers").key(name).keys("memory.growthPerHour");
            vec![in_scenario("app.oomKill", Some(true.into())), (growth, Some("1000Mi".into()))]
        }
        Part::FixedPool | Part::ElasticPool => {
            vec![(draft.end_of(&Owner::Scenario.spec("nodes.pools")), Some(pool(setup, part)))]
        }
        Part::Budget => return add_budget(draft),
        Part::Prices => {
            vec![in_scenario("prices", Some(json!({"cpu": prices.cpu, "memory": prices.memory})))]
        }
    };
    draft.write(bound.into_iter().chain(steps))?;
    if is_unbounded {
        draft.notice = Some(words::capacity_added(USUAL_CAPACITY));
    }
    Ok(())
}

/// Nodes of a usual shape that hold a few pods each, and enough of them for the start.
fn pool(setup: &Setup, part: Part) -> Value {
    let requests = setup.deployment.pod.requests();
    let needed = requests.cpu.max(requests.memory / Size::GIB / 4.0) * 3.0;
    let cores = (needed.ceil().min(1e5) as u32).next_power_of_two().max(2);
    let nodes = (setup.initial_replicas() / 3 + 1).min(1000);
    let mut pool = json!({"name": "cloud", "cpu": cores, "memory": format!("{}Gi", cores * 4)});
    match part {
        Part::FixedPool => (pool["name"], pool["count"]) = ("datacentre".into(), nodes.into()),
        _ => (pool["min"], pool["max"]) = (0.into(), (nodes * 5).clamp(10, 1000).into()),
    }
    pool
}

fn own_pods(draft: &Draft) -> Value {
    let labels = Owner::Deployment.spec("template.metadata.labels").node(&draft.manifests);
    json!({"matchLabels": labels.map_or(json!({}), Node::to_value)})
}

fn add_budget(draft: &mut Draft) -> Result<(), Refusal> {
    draft.adopt(&[Owner::Deployment])?;
    let workload = draft.manifests.workload();
    let mut budget = json!({
        "apiVersion": "policy/v1",
        "kind": BUDGET_KIND,
        "metadata": {"name": workload.name},
        "spec": {"maxUnavailable": 1, "selector": own_pods(draft)},
    });
    if let Some(namespace) = &workload.namespace {
        budget["metadata"]["namespace"] = namespace.as_str().into();
    }
    if has_made_up_labels(draft) {
        origin::mark(&mut budget, Origin::MadeUp, &[Path::default().keys("spec.selector")]);
    }
    draft.append(&[budget])
}

fn has_made_up_labels(draft: &Draft) -> bool {
    draft.manifests.deployment.holds_made_up(&Path::default().keys("spec.template.metadata.labels"))
}

pub(super) fn remove(draft: &mut Draft, part: Part) -> Result<(), Refusal> {
    let setup = &draft.manifests.setup;
    let without = |keys: &[&'static str]| keys.iter().map(|keys| in_scenario(keys, None)).collect::<Vec<_>>();
    let steps = match part {
        Part::Experience => without(&["app.responseTime", "app.bursts", "app.cpuBurst"]),
        Part::Queue => without(&["queue"]),
        Part::Retries => without(&["clients"]),
        Part::Prices => without(&["prices"]),
        Part::MemoryGrowth => {
            let growth =
                |name: &str| Owner::Scenario.spec("app.containers").key(name).keys("memory.growthPerHour");
            let each =
                setup.deployment.pod.containers.iter().map(|container| (growth(&container.name), None));
            each.chain(without(&["app.oomKill"])).collect()
        }
        Part::FixedPool | Part::ElasticPool => {
            let pools = setup.scenario.nodes.as_ref().map_or(&[][..], |nodes| &nodes.pools);
            let place = pools.iter().rposition(|pool| pool.is_elastic == (part == Part::ElasticPool));
            match place
                .filter(|_| setup.scenario.nodes.iter().flat_map(|nodes| nodes.all_pools()).count() > 1)
            {
                Some(place) => vec![(Owner::Scenario.spec("nodes.pools").index(place), None)],
                None => without(&["nodes"]),
            }
        }
        Part::Budget => ["minAvailable", "maxUnavailable"].map(|key| (Owner::Budget.spec(key), None)).into(),
    };
    draft.write(steps)
}

/// Only the rules that part the workload's own pods by host are replaced.
pub(super) fn set_anti_affinity(draft: &mut Draft, choice: usize) -> Result<(), Refusal> {
    let (place, selector) =
        (Owner::Deployment.spec("template.spec.affinity.podAntiAffinity"), own_pods(draft));
    let mut rules = place.node(&draft.manifests).map_or(json!({}), Node::to_value);
    let term = json!({"labelSelector": selector, "topologyKey": HOST_NAME});
    let kinds = [
        (AntiAffinity::Soft, SOFT_RULES, "/podAffinityTerm", json!({"weight": 100, "podAffinityTerm": term})),
        (AntiAffinity::Hard, HARD_RULES, "", term),
    ];
    let is_own = |term: &Value| {
        let keeps = |(key, value): (&String, &Value)| selector["matchLabels"].get(key) == Some(value);
        let labels = term["labelSelector"]["matchLabels"].as_object();
        term["topologyKey"] == HOST_NAME && labels.is_none_or(|labels| labels.iter().all(keeps))
    };
    let mut kept = serde_json::Map::new();
    for (kind, key, pointer, rule) in kinds {
        let mut list =
            rules.get_mut(key).and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
        list.retain(|written| !written.pointer(pointer).is_some_and(is_own));
        list.extend((kind as usize == choice).then_some(rule));
        kept.extend((!list.is_empty()).then(|| (key.to_owned(), list.into())));
    }
    draft.write([(place.clone(), (!kept.is_empty()).then(|| kept.into()))])?;
    if has_made_up_labels(draft) {
        draft.record(Origin::MadeUp, Owner::Deployment, &[place.path])
    } else {
        Ok(())
    }
}
