//! Ways to scale that a scenario does not have, set up from what its own run needed.

use hpalab_calendar::write_date;
use hpalab_edit::edits::ScalingMethod;
use hpalab_edit::edits::scaling::Additions;
use hpalab_explain::search::peak;
use hpalab_input::kube::HpaApi;
use hpalab_input::origin::{self, Origin};
use hpalab_input::scalers::{CRON_HPA_API, CRON_HPA_KIND, KEDA_API, KEDA_KIND};
use hpalab_input::{HPA_KIND, Manifests, Object};
use hpalab_messages::{Message, cluster as words};
use hpalab_model::Quantity;
use hpalab_model::Time;
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;
use hpalab_yaml::{Node, Path, emit};
use serde_json::{Value, json};

use crate::{Run, limits, stress};

/// A schedule changes the count at most this often in a run.
const SLOTS: i64 = 24;
/// A queue's target is what a pod takes in this many seconds.
const SECONDS_OF_BACKLOG: f64 = 10.0;

struct Need<'a> {
    run: &'a Run,
    /// The object that holds the count.
    scaled: &'a Object,
    min: i32,
    /// Requests a second for each pod: at the CPU target, or else at the peak.
    rate: f64,
    /// The highest load of any situation.
    peak_load: f64,
}

/// With how it is set up.
pub(super) fn additions(
    method: ScalingMethod,
    run: &Run,
    manifests: &Manifests,
) -> Option<(Message, Additions)> {
    let (most, hpa) = (run.trace.summary.peak_replicas.max(1), run.setup.hpa.as_ref());
    let partitions = run.setup.scenario.queue.as_ref().and_then(|queue| queue.partitions);
    let working = partitions.map_or(most, |partitions| most.min(partitions));
    let (_, at_peak) = peak(&run.trace, &run.trace.levels.served).filter(|(_, rate)| *rate > 0.0)?;
    let rate = rounded(rate_at_target(run).unwrap_or(at_peak / f64::from(working)));
    let least = hpa.map_or(0, |hpa| hpa.spec.min_replicas).max(limits::LEAST_REPLICAS);
    let others =
        manifests.other_situations().filter_map(|other| stress::peak(&other.manifests?.setup.scenario));
    let (_, own_peak) = peak(&run.trace, &run.trace.levels.offered)?;
    let peak_load = others.map(|peak| peak.value).fold(own_peak, f64::max);
    let need =
        Need { run, scaled: manifests.scaled(), min: limits::min_for(&run.setup, least), rate, peak_load };
    match method {
        ScalingMethod::Fixed => {
            let start = run.setup.scenario.initial_replicas.map(|_| ("initialReplicas", most.into()));
            Some((
                words::fixed_at(most),
                Additions { autoscaler: None, replicas: Some(most), scenario: start.into_iter().collect() },
            ))
        }
        ScalingMethod::CronHpa => Some(need.schedule()),
        ScalingMethod::Hpa => need.hpa(),
        ScalingMethod::Keda => Some(need.scaled_object()),
    }
}

/// So that no way wins by aiming higher than the HPA does.
fn rate_at_target(run: &Run) -> Option<f64> {
    let (setup, profiles) = (&run.setup, &run.setup.scenario.app.containers);
    let [
        Metric {
            source: Source::Resource { resource: Resource::Cpu, container: None },
            target: Target::Utilization(percent),
        },
    ] = &setup.hpa.as_ref()?.spec.metrics[..]
    else {
        return None;
    };
    let spare = measured_cpu_request(setup) * f64::from(*percent) / 100.0
        - profiles.iter().map(|profile| profile.cpu_idle).sum::<f64>();
    Some(spare / profiles.iter().map(|profile| profile.cpu_per_request).sum::<f64>())
        .filter(|rate| (0.001..1e12).contains(rate))
}

/// What the HPA divides by. The scheduler's figure differs, since it counts init containers too.
fn measured_cpu_request(setup: &Setup) -> f64 {
    let pod = &setup.deployment.pod;
    let of_containers =
        || pod.containers.iter().filter_map(|container| container.resources.request(&Resource::Cpu));
    pod.pod_level_request(&Resource::Cpu)
        .map_or_else(|| of_containers().map(Quantity::as_f64).sum(), Quantity::as_f64)
}

/// To three significant digits.
fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

impl Need<'_> {
    /// `made_up` are the fields that only hold in the lab, and that a cluster needs from the person.
    fn manifest(&self, (api_version, kind): (&str, &str), fields: Value, made_up: &[Path]) -> Option<Value> {
        let (name, api) =
            (self.scaled.name(), self.scaled.node.get("apiVersion").and_then(Node::scalar_text));
        let target =
            json!({"apiVersion": api.unwrap_or("apps/v1"), "kind": self.scaled.kind(), "name": name});
        let (mut metadata, mut spec) = (json!({"name": name}), json!({"scaleTargetRef": target}));
        if let Some(namespace) = self.scaled.metadata("namespace") {
            metadata["namespace"] = namespace.into();
        }
        spec.as_object_mut()?.extend(fields.as_object()?.clone());
        let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec});
        let is_target_guessed =
            self.scaled.is_made_up() || self.scaled.holds_made_up(&Path::default().keys("metadata.name"));
        let target = ["metadata.name", "spec.scaleTargetRef"].map(|keys| Path::default().keys(keys));
        origin::mark(
            &mut object,
            Origin::MadeUp,
            &[made_up, if is_target_guessed { &target } else { &[] }].concat(),
        );
        Some(object)
    }

    /// The present maximum, or more where the peak needs it at `rate` requests a second for each pod.
    fn max(&self, rate: f64) -> i32 {
        let (setup, pods) = (&self.run.setup, (self.peak_load / rate).ceil());
        let needed = limits::max_for(setup, pods.max(self.min.into()), limits::MAX_HEADROOM);
        let present = setup.hpa.as_ref().map_or(0, |hpa| hpa.spec.max_replicas);
        needed.max(present.min(limits::most_useful_replicas(setup).unwrap_or(present))).max(self.min)
    }

    fn backlog_target(&self) -> f64 {
        (self.rate * SECONDS_OF_BACKLOG).ceil()
    }

    /// Each slot gets the most that the run had in it, early enough for a pod and its node to start.
    fn schedule(&self) -> (Message, Additions) {
        let (setup, trace) = (&self.run.setup, &self.run.trace);
        let (scenario, minute) = (&setup.scenario, Time::minutes(1));
        let pools = scenario.nodes.iter().flat_map(|nodes| &nodes.pools).filter(|pool| pool.is_elastic);
        let for_a_node = pools.map(|pool| pool.provision_time).max().unwrap_or_default();
        let lead = (for_a_node + scenario.app.pull_time + setup.ready_after().unwrap_or_default())
            .round_up_to(minute);
        let slot = Time(scenario.duration.0 / SLOTS).max(lead + minute).round_up_to(minute);
        let size = |from: Time| {
            let within = trace.changes.iter().filter(|change| (from..from + slot).contains(&change.at));
            within.fold(trace.counts_at(from).desired, |most, change| most.max(change.replicas))
        };
        let starts = (1..).map(|index| slot * index).take_while(|from| *from < scenario.duration);
        let changes = starts.filter(|from| size(*from) != size(*from - slot));
        let jobs: Vec<Value> = (changes.zip(1..))
            .map(|(from, number)| {
                let at = if size(from) > size(from - slot) { from - lead } else { from };
                let date = write_date(setup.scalers.calendar.wall_clock(at));
                let seconds = if date.matches(':').count() == 1 { ":00" } else { "" };
                json!({"name": format!("step-{number}"), "schedule": format!("@date {date}{seconds}"), "targetSize": size(from)})
            })
            .collect();
        let description =
            if jobs.is_empty() { words::nothing_to_schedule() } else { words::schedule_of(jobs.len(), lead) };
        // The dates are those of the run.
        let list = Path::default().keys("spec.jobs");
        let dates: Vec<Path> = (0..jobs.len()).map(|index| list.index(index).key("schedule")).collect();
        let autoscaler = self
            .manifest((CRON_HPA_API, CRON_HPA_KIND), json!({"jobs": jobs}), &dates)
            .filter(|_| !jobs.is_empty());
        (
            description,
            Additions {
                autoscaler,
                replicas: jobs.is_empty().then(|| size(Time::ZERO)),
                scenario: vec![("initialReplicas", size(Time::ZERO).into())],
            },
        )
    }

    /// `None` for requests where the pods request no CPU.
    fn hpa(&self) -> Option<(Message, Additions)> {
        let (setup, min) = (&self.run.setup, self.min);
        let (description, metric, max) = match &setup.scenario.queue {
            Some(queue) => {
                let max = self.max(self.rate);
                let target =
                    json!({"type": "AverageValue", "averageValue": emit::number(self.backlog_target())});
                let metric = json!({"type": "External", "external": {"metric": {"name": queue.name}, "target": target}});
                (words::hpa_on_queue(self.backlog_target(), min, max), metric, max)
            }
            None => {
                let request = Some(measured_cpu_request(setup)).filter(|request| *request > 0.0)?;
                let profiles = setup.scenario.app.containers.iter();
                let idle: f64 = profiles.clone().map(|profile| profile.cpu_idle).sum();
                let per_request: f64 = profiles.map(|profile| profile.cpu_per_request).sum();
                let percent = ((100.0 * (idle + per_request * self.rate) / request).round() as i32)
                    .clamp(*limits::TARGETS.start(), *limits::TARGETS.end());
                let rate = (request * f64::from(percent) / 100.0 - idle) / per_request;
                let max = self.max(if rate > 0.0 { rate.min(self.rate) } else { self.rate });
                let target = json!({"type": "Utilization", "averageUtilization": percent});
                (
                    words::hpa_on_cpu(percent, min, max),
                    json!({"type": "Resource", "resource": {"name": "cpu", "target": target}}),
                    max,
                )
            }
        };
        let api = HpaApi::newest_of(setup.scenario.cluster.release).name();
        let metric_name = Path::default().keys("spec.metrics").index(0).keys("external.metric.name");
        let fields = json!({"minReplicas": min, "maxReplicas": max, "metrics": [metric]});
        let autoscaler = self.manifest((api, HPA_KIND), fields, &[metric_name]);
        let scenario = vec![("initialReplicas", setup.initial_replicas().max(min).into())];
        Some((description, Additions { autoscaler, replicas: None, scenario }))
    }

    /// Only a queue goes to zero, since a request cannot wait for a cold start.
    fn scaled_object(&self) -> (Message, Additions) {
        let setup = &self.run.setup;
        let mut settings = vec![("initialReplicas", setup.initial_replicas().max(self.min).into())];
        let (description, min, trigger) = match &setup.scenario.queue {
            Some(queue) => {
                let length = self.backlog_target().to_string();
                let trigger = match queue.partitions {
                    Some(_) => json!({"type": "kafka", "metadata": {"lagThreshold": length}}),
                    None => json!({"type": "rabbitmq", "metadata": {"mode": "QueueLength", "value": length}}),
                };
                (words::keda_on_queue(length), 0, trigger)
            }
            None => {
                settings.push(("series.request-rate", json!({"followsLoad": true})));
                let metadata = json!({"threshold": self.rate.to_string()});
                let trigger = json!({"type": "prometheus", "name": "request-rate", "metadata": metadata});
                (words::keda_on_rate(self.rate, self.min), self.min, trigger)
            }
        };
        let fields =
            json!({"minReplicaCount": min, "maxReplicaCount": self.max(self.rate), "triggers": [trigger]});
        // The lab knows no address, query or queue for it.
        let trigger = Path::default().keys("spec.triggers").index(0).key("metadata");
        let autoscaler = self.manifest((KEDA_API, KEDA_KIND), fields, &[trigger]);
        (description, Additions { autoscaler, replicas: None, scenario: settings })
    }
}
