//! What kubectl would print just after a sync.

mod events;
mod layout;

use hpalab_controllers::hpa::wording::Wording;
use hpalab_controllers::hpa::{Held, MetricStatus, Outcome};
use hpalab_model::sorting::Sorting;

use hpalab_model::hpa::{Behavior, Direction, Hpa, Metric, Source, Target};
use hpalab_model::pasted::{Condition, Pasted};
use hpalab_model::pod::Resource;
use hpalab_model::{Time, Version};
use layout::{age, align};

use crate::log::Row;
use crate::sync::Sync;

const UNKNOWN: &str = "<unknown>";
/// From this version, `get hpa` names the resource before its figures.
const NAMES_RESOURCES_SINCE: Version = Version(30);
/// `top` blames a pod that is older than this for having no metrics.
const METRICS_DELAY: Time = Time::minutes(2);

pub struct Kubectl<'a> {
    pub hpa: &'a Hpa,
    pub sync: &'a Sync,
}

impl Kubectl<'_> {
    /// Each command with its output. `log` is the run's log up to this sync.
    pub fn views(&self, log: &[Row]) -> [(String, String); 3] {
        self.all_views(&Pasted::default(), log)
    }

    /// The same where the real HPA's conditions are known. They stand for the pasted moment, and for any
    /// sync that fails as it did: a run has the effect of a fault, and not always its reason.
    pub fn views_given(&self, pasted: &Pasted, log: &[Row]) -> Vec<(String, String)> {
        let mut views = Vec::from(self.all_views(pasted, log));
        // A status does not show single pods.
        views.pop_if(|_| !self.sync.has_history && !pasted.is_empty());
        views
    }

    fn all_views(&self, pasted: &Pasted, log: &[Row]) -> [(String, String); 3] {
        let namespace = self.hpa.namespace.as_deref().unwrap_or("default");
        let gone = (self.sync.decision().outcome == Outcome::Held(Held::Paused))
            .then(|| format!("No resources found in {namespace} namespace.\n"));
        [
            ("kubectl get hpa".to_owned(), gone.clone().unwrap_or_else(|| self.get_hpa())),
            ("kubectl describe hpa".to_owned(), gone.unwrap_or_else(|| self.describe_hpa(pasted, log))),
            ("kubectl top pods".to_owned(), self.top_pods()),
        ]
    }

    fn get_hpa(&self) -> String {
        let Self { hpa, sync } = self;
        let targets = sync.spec.metrics.iter().enumerate().take(2).map(|(index, metric)| {
            let (current, target) = self.levels(index, metric);
            match (&metric.source, metric.target) {
                (Source::Resource { resource, .. }, _)
                    if sync.cluster.release.version >= NAMES_RESOURCES_SINCE =>
                {
                    format!("{}: {current}/{target}", resource.name())
                }
                (Source::Object { .. } | Source::External(_), Target::AverageValue(_)) => {
                    format!("{current}/{target} (avg)")
                }
                _ => format!("{current}/{target}"),
            }
        });
        let mut targets = targets.collect::<Vec<_>>().join(", ");
        if let Some(more @ 1..) = sync.spec.metrics.len().checked_sub(2) {
            targets += &format!(" + {more} more...");
        }
        let (min, max, current) =
            (sync.spec.min_replicas, sync.spec.max_replicas, sync.decision().status_replicas().0);
        let age = if sync.has_history { age(sync.at()) } else { UNKNOWN.to_owned() };
        let row = format!(
            "{}\t{}/{}\t{targets}\t{min}\t{max}\t{current}\t{age}",
            hpa.name, hpa.target.kind, hpa.target.name
        );
        align(&format!("NAME\tREFERENCE\tTARGETS\tMINPODS\tMAXPODS\tREPLICAS\tAGE\n{row}"), 3, 6)
    }

    /// Labels and annotations are not read, so they show as none.
    fn describe_hpa(&self, pasted: &Pasted, log: &[Row]) -> String {
        let Self { hpa, sync } = self;
        let (decision, target) = (sync.decision(), &hpa.target);
        let mut lines = vec![
            format!("Name:\t{}", hpa.name),
            format!("Namespace:\t{}", hpa.namespace.as_deref().unwrap_or("default")),
            format!("Labels:\t<none>\nAnnotations:\t<none>\nCreationTimestamp:\t{UNKNOWN}"),
            format!("Reference:\t{}/{}", target.kind, target.name),
            "Metrics:\t( current / target )".to_owned(),
        ];
        lines.extend(
            sync.spec.metrics.iter().enumerate().map(|(index, metric)| self.describe_metric(index, metric)),
        );
        lines.push(format!(
            "Min replicas:\t{}\nMax replicas:\t{}",
            sync.spec.min_replicas, sync.spec.max_replicas
        ));
        lines.extend(sync.spec.behavior.iter().flat_map(describe_behavior));
        lines.push(format!(
            "{} pods:\t{} current / {} desired",
            target.kind,
            decision.status_replicas().0,
            decision.status_replicas().1
        ));

        lines
            .push("Conditions:\n  Type\tStatus\tReason\tMessage\n  ----\t------\t------\t-------".to_owned());
        lines.extend(self.describe_conditions(pasted));
        lines.extend(self.describe_events(log));
        align(&lines.join("\n"), 2, 0)
    }

    fn describe_conditions(&self, pasted: &Pasted) -> Vec<String> {
        let Self { hpa, sync } = self;
        let hpa = &Hpa { spec: sync.spec.clone(), ..(*hpa).clone() };
        let own = Wording { hpa, names: &sync.snapshot }.conditions(&sync.decision().conditions);
        let line = |kind: &str, status: &str, reason: &str, message: &str| {
            format!("  {kind}\t{status}\t{reason}\t{message}")
        };
        let mut real: Vec<&Condition> =
            pasted.conditions.iter().filter(|real| real.kind.contains("Scal")).collect();
        real.extend(
            pasted
                .failure
                .iter()
                .filter(|failure| real.is_empty() && failure.kind.contains("Scal"))
                .collect::<Vec<_>>(),
        );
        let fails_alike =
            pasted.failure.is_some() && matches!(sync.decision().outcome, Outcome::MetricsFailed { .. });
        if real.is_empty() || sync.has_history && !fails_alike {
            return own.iter().map(|own| line(own.kind, own.status, own.reason, &own.message)).collect();
        }
        let real = real.into_iter().map(|Condition { kind, holds, reason, message }| {
            let same = own.iter().find(|own| own.reason == reason && *holds == (own.status == "True"));
            let message = same.filter(|_| message.is_empty()).map_or(message, |own| &own.message);
            line(kind, if *holds { "True" } else { "False" }, reason, message)
        });
        real.collect()
    }

    fn top_pods(&self) -> String {
        let snapshot = &self.sync.snapshot;
        if snapshot.unavailable.iter().any(|name| name == "cpu" || name == "memory") {
            return "error: Metrics API not available\n".to_owned();
        }
        let mut rows: Vec<String> = (snapshot.pods.iter())
            .filter_map(|pod| {
                let containers = &pod.metrics.as_ref()?.containers;
                let sum = |resource| {
                    containers
                        .iter()
                        .filter_map(|(_, usage)| usage.get(&resource))
                        .fold(0, i64::saturating_add)
                };
                Some(format!(
                    "{}\t{}m\t{}Mi\t",
                    pod.name,
                    sum(Resource::Cpu),
                    (sum(Resource::Memory) / 1000) >> 20
                ))
            })
            .collect();
        if rows.is_empty() {
            return self.no_metrics();
        }
        rows.shared_sort();
        align(&format!("NAME\tCPU(cores)\tMEMORY(bytes)\t\n{}", rows.join("\n")), 3, 6)
    }

    fn no_metrics(&self) -> String {
        let (pods, namespace) =
            (&self.sync.snapshot.pods, self.hpa.namespace.as_deref().unwrap_or("default"));
        let mut ages = pods.iter().filter_map(|pod| Some((&pod.name, self.sync.at() - pod.start_time?)));
        match ages.find(|(_, age)| *age > METRICS_DELAY) {
            _ if pods.is_empty() => format!("No resources found in {namespace} namespace.\n"),
            Some((name, age)) => {
                // The pods that a run starts with have no age of their own.
                let age = if age > self.sync.at() { UNKNOWN.to_owned() } else { layout::go_duration(age) };
                format!("error: Metrics not available for pod {namespace}/{name}, age: {age}\n")
            }
            None => "error: metrics not available yet\n".to_owned(),
        }
    }

    fn status(&self, index: usize, metric: &Metric) -> MetricStatus {
        self.sync
            .proposal(index)
            .map(|proposal| proposal.status(metric, self.sync.cluster.release))
            .unwrap_or_default()
    }

    /// The current level and the target.
    fn levels(&self, index: usize, metric: &Metric) -> (String, String) {
        let status = self.status(index, metric);
        let (current, target) = match metric.target {
            Target::Utilization(percent) => {
                (status.average_utilization.map(|current| format!("{current}%")), format!("{percent}%"))
            }
            Target::AverageValue(target) => {
                (status.average_value.map(|current| current.to_string()), target.to_string())
            }
            Target::Value(target) => (status.value.map(|current| current.to_string()), target.to_string()),
            Target::Mismatched => (None, UNKNOWN.to_owned()),
        };
        (current.unwrap_or_else(|| UNKNOWN.to_owned()), target)
    }

    fn describe_metric(&self, index: usize, metric: &Metric) -> String {
        let (mut current, target) = self.levels(index, metric);
        let name = metric.source.name();
        let kind = if matches!(metric.target, Target::AverageValue(_)) {
            "target average value"
        } else {
            "target value"
        };
        let mut subject = match &metric.source {
            Source::Resource { container: None, .. } => format!("resource {name} on pods"),
            Source::Resource { container: Some(container), .. } => {
                format!("resource {name} of container \"{container}\" on pods")
            }
            Source::Pods(_) => format!("\"{name}\" on pods"),
            Source::Object { object, .. } => {
                format!("\"{name}\" on {}/{} ({kind})", object.kind, object.name)
            }
            Source::External(_) => format!("\"{name}\" ({kind})"),
        };
        if let Target::Utilization(_) = metric.target {
            subject += "  (as a percentage of request)";
            current.extend(self.status(index, metric).average_value.map(|average| format!(" ({average})")));
        }
        format!("  {subject}:\t{current} / {target}")
    }

    fn describe_events(&self, log: &[Row]) -> Vec<String> {
        let now = self.sync.at();
        let events = events::stored(log, now);
        if events.is_empty() {
            return vec!["Events:\t<none>".to_owned()];
        }
        let lines = events.iter().map(|event| {
            let repeats = if event.count > 1 {
                format!(" (x{} over {})", event.count, age(now - event.first))
            } else {
                String::new()
            };
            let (kind, message) = (if event.is_warning { "Warning" } else { "Normal" }, &event.message);
            format!(
                "  {kind}\t{}\t{}{repeats}\thorizontal-pod-autoscaler\t{message}",
                event.reason,
                age(now - event.last)
            )
        });
        ["Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------".to_owned()]
            .into_iter()
            .chain(lines)
            .collect()
    }
}

fn describe_behavior(behavior: &Behavior) -> Vec<String> {
    let mut lines = vec!["Behavior:".to_owned()];
    for (direction, title) in [(Direction::Up, "Scale Up"), (Direction::Down, "Scale Down")] {
        let rules = behavior.rules(direction);
        lines.push(format!("  {title}:"));
        lines.extend(
            rules
                .stabilization_window
                .map(|window| format!("    Stabilization Window: {} seconds", window.0 / 1000)),
        );
        lines.push(format!("    Select Policy: {}\n    Policies:", rules.select_policy.name()));
        lines.extend(rules.policies.iter().map(|policy| {
            format!(
                "      - Type: {}\tValue: {}\tPeriod: {} seconds",
                policy.kind.name(),
                policy.value,
                policy.period.0 / 1000
            )
        }));
    }
    lines
}
