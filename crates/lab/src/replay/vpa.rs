//! The cases of `vpa-recommendations-*` and `vpa-updates-*`. tests/README.md describes them.

use std::collections::BTreeMap;

use hpalab_controllers::vpa::admission::admit;
use hpalab_controllers::vpa::updater::{self, QUICK_OOM, Resize};
use hpalab_controllers::vpa::{MemoryPeak, Recommender};
use hpalab_input::Field;
use hpalab_input::kube::vpa::{read_amounts, read_vpa};
use hpalab_messages::problem;
use hpalab_model::Time;
use hpalab_model::pod::{Amounts, Container, Origin, PodSpec, Resources};
use hpalab_model::vpa::{Recommendation, Vpa};
use hpalab_yaml::{Kind, Node};
use serde_json::{Map, Value, json};

/// A year of them.
const MOST_ROUNDS: i64 = 525_600;

pub(super) fn answer(case: &Field<'_>) -> Value {
    let vpa = read_vpa(&case.get("vpa"));
    if case.get("samples").exists() { recommendations(case, &vpa) } else { updates(case, &vpa) }
}

fn whole(node: Option<&Node>) -> i64 {
    if let Some(Kind::Number(value, _)) = node.map(|node| &node.kind) { *value as i64 } else { 0 }
}

fn seconds(field: &Field<'_>) -> Time {
    Time::seconds(whole(field.node).clamp(0, i32::MAX.into()))
}

/// One container of one pod.
struct Sampled<'a> {
    pod: &'a str,
    name: &'a str,
    lives: std::ops::Range<Time>,
    memory_request: i64,
    /// Each is from, to, millicores and bytes.
    usage: Vec<[i64; 4]>,
    peak: MemoryPeak,
}

fn recommendations(case: &Field<'_>, vpa: &Vpa) -> Value {
    let mut containers = Vec::new();
    for pod in case.get("pods").items() {
        containers.extend(pod.get("containers").items().iter().map(|container| {
            Sampled {
                pod: pod.get("name").text().unwrap_or_default(),
                name: container.get("name").text().unwrap_or_default(),
                lives: seconds(&pod.get("start"))..seconds(&pod.get("end")),
                memory_request: read_amounts(&container.get("requests"))
                    .memory
                    .map_or(0, |request| request.milli() / 1000),
                usage: (container.get("usage").node.map_or(&[][..], Node::items).iter())
                    .map(|row| [0, 1, 2, 3].map(|place| whole(row.items().get(place))))
                    .collect(),
                peak: MemoryPeak::default(),
            }
        }));
    }
    let [first, every, last] = ["first", "every", "last"].map(|key| seconds(&case.get("samples").get(key)));
    let rounds = (last - first).0.checked_div(every.0).unwrap_or(i64::MAX);
    if rounds > MOST_ROUNDS {
        case.get("samples").error(problem::too_many_items("samples", MOST_ROUNDS));
        return Value::Null;
    }
    let asked: Vec<Time> = case.get("at").items().iter().map(seconds).collect();
    let mut ooms: BTreeMap<Time, Vec<Field<'_>>> = BTreeMap::new();
    case.get("ooms")
        .items()
        .into_iter()
        .for_each(|oom| ooms.entry(seconds(&oom.get("at"))).or_default().push(oom));
    let (mut recommender, mut answers) = (Recommender::default(), Vec::new());
    for now in (0..=rounds).map(|round| first + every * round) {
        for container in containers.iter_mut().filter(|container| container.lives.contains(&now)) {
            let tracked = recommender.track(container.name);
            if let Some([.., cpu, memory]) =
                container.usage.iter().find(|[from, to, ..]| (*from..*to).contains(&(now.0 / 1000)))
            {
                recommender.add_cpu(tracked, now, *cpu, 1);
                recommender.add_memory(tracked, &mut container.peak, now, *memory);
            }
        }
        while let Some((at, due)) =
            ooms.first_entry().filter(|first| *first.key() <= now).map(|first| first.remove_entry())
        {
            for oom in due {
                let is_killed = |own: &&mut Sampled<'_>| {
                    (oom.get("pod").text(), oom.get("container").text()) == (Some(own.pod), Some(own.name))
                };
                if let Some(container) =
                    containers.iter_mut().filter(|own| own.lives.contains(&now)).find(is_killed)
                {
                    let tracked = recommender.track(container.name);
                    recommender.add_oom(tracked, &mut container.peak, at, container.memory_request);
                }
            }
        }
        if asked.contains(&now) {
            answers.push(json!({"at": now.0 / 1000, "recommendation": status(&recommender.recommend(vpa))}));
        }
    }
    answers.into()
}

fn status(recommendations: &[Recommendation]) -> Value {
    let each = recommendations.iter().map(|own| {
        let amounts = [
            ("target", own.target),
            ("lowerBound", own.lower_bound),
            ("upperBound", own.upper_bound),
            ("uncappedTarget", own.uncapped_target),
        ];
        with_amounts("containerName", &own.container, amounts)
    });
    if recommendations.is_empty() {
        json!({})
    } else {
        json!({"containerRecommendations": each.collect::<Value>()})
    }
}

/// Empty amounts are left out.
fn with_amounts<const N: usize>(key: &str, name: &str, amounts: [(&str, Amounts); N]) -> Value {
    let written =
        amounts.into_iter().filter(|(_, amounts)| *amounts != Amounts::NONE).map(|(key, amounts)| {
            let each = ["cpu", "memory"]
                .into_iter()
                .zip(amounts.both())
                .filter_map(|(resource, amount)| Some((resource.to_owned(), amount?.to_string().into())));
            (key.to_owned(), each.collect::<Map<_, _>>().into())
        });
    [(key.to_owned(), name.into())].into_iter().chain(written).collect::<Map<_, _>>().into()
}

/// The mocked API server.
struct Actions<'a> {
    pods: Vec<Field<'a>>,
    done: Vec<Value>,
    /// What the replacement of an evicted pod gets.
    new_pod: Value,
}

impl updater::Api for Actions<'_> {
    fn evict(&mut self, pod: usize) -> bool {
        self.take(pod, "evictionRefused", json!({"action": "evict", "containers": self.new_pod}))
    }

    fn resize(&mut self, pod: usize, spec: PodSpec) -> bool {
        self.take(pod, "resizeRefused", json!({"action": "resize", "containers": containers_of(&spec)}))
    }
}

impl Actions<'_> {
    fn take(&mut self, pod: usize, refusal: &'static str, mut action: Value) -> bool {
        let is_allowed = self.pods[pod].get(refusal).flag() != Some(true);
        action["pod"] = self.pods[pod].get("name").text().into();
        self.done.extend(is_allowed.then_some(action));
        is_allowed
    }
}

fn updates(case: &Field<'_>, vpa: &Vpa) -> Value {
    let mut pods = case.get("pods").items();
    pods.retain(|pod| {
        matches!(pod.get("phase").text(), Some("Running" | "Pending"))
            && ["terminating", "unscheduled"].iter().all(|key| pod.get(key).flag() != Some(true))
    });
    let specs: Vec<PodSpec> = pods.iter().map(|pod| read_containers(&pod.get("containers"))).collect();
    let is_quick_oom = |container: &Field<'_>| {
        let last = container.get("lastTermination");
        last.get("reason").text() == Some("OOMKilled")
            && seconds(&last.get("ranSeconds")) < QUICK_OOM
            && !vpa.policy_of(container.get("name").text().unwrap_or_default()).is_off
    };
    let seen = pods.iter().zip(&specs).map(|(pod, spec)| updater::Pod {
        spec,
        age: seconds(&pod.get("ageSeconds")),
        is_pending: pod.get("phase").text() == Some("Pending"),
        has_quick_oom: pod.get("containers").items().iter().any(is_quick_oom),
        resize: pod.get("resize").get("state").text().map(|state| {
            let resize = match state {
                "Deferred" => Resize::Deferred,
                "InProgress" => Resize::InProgress,
                _ => Resize::Failed,
            };
            (resize, seconds(&pod.get("resize").get("seenSeconds")))
        }),
    });
    let new_pod = containers_of(&admit(vpa, &vpa.recommendations, &read_containers(&case.get("template"))));
    let (seen, mut actions): (Vec<_>, _) = (seen.collect(), Actions { pods, done: Vec::new(), new_pod });
    updater::update(
        vpa,
        &vpa.recommendations,
        case.get("replicas").int_from(0).unwrap_or(0),
        &seen,
        &mut actions,
    );
    json!({"actions": actions.done, "newPod": actions.new_pod})
}

fn read_containers(list: &Field<'_>) -> PodSpec {
    let containers = list.items().into_iter().enumerate().map(|(index, container)| Container {
        name: container.get("name").text().unwrap_or_default().to_owned(),
        origin: Origin::Containers(index),
        resources: Resources {
            requests: read_amounts(&container.get("requests")),
            limits: read_amounts(&container.get("limits")),
        },
        ..Container::default()
    });
    PodSpec { containers: containers.collect(), ..PodSpec::default() }
}

fn containers_of(pod: &PodSpec) -> Value {
    let each = pod.containers.iter();
    each.map(|Container { name, resources, .. }| {
        with_amounts("name", name, [("requests", resources.requests), ("limits", resources.limits)])
    })
    .collect()
}
