//! The real autoscaler's state, from every status in the text. What other output of kubectl adds to a
//! status is under its key `kubectl`, where [`crate::paste`] puts it.

use hpalab_messages::pasted as words;
use hpalab_model::curve::{Point, Shape};
use hpalab_model::hpa::{Metric, MetricIdentifier, Source, Target};
use hpalab_model::pasted::{Condition, Level, Pasted};
use hpalab_model::pod::{PodSpec, Resource};
use hpalab_model::scalers::keda::{Feed, ScaledObject, Trigger};
use hpalab_model::scenario::Setup;
use hpalab_model::{Quantity, Release, Time};
use hpalab_yaml::{Node, Path};
use serde_json::Value;

use crate::kube::status::{amount, count, is_named, read_condition, read_conditions, read_status};
use crate::origin::Origin;
use crate::scalers::{KEDA_KIND, is_made_by};
use crate::{Inventory, Object, Sink, Workload, origin};

/// Reasons of a condition that is False though nothing is broken.
const HARMLESS: [&str; 4] = ["ScalingDisabled", "BackoffUpscale", "BackoffDownscale", "BackoffBoth"];

#[derive(Clone, Debug, Default)]
pub(super) struct Moment {
    pub pasted: Pasted,
    pub history: Option<History>,
    /// The mean CPU and memory of a pod, from `kubectl top pods`.
    usage: [Option<Quantity>; 2],
}

/// What came before the moment.
#[derive(Clone, Debug)]
pub(super) struct History {
    /// As a Scenario writes it.
    pub observed: Value,
    pub replicas: Vec<Point>,
    /// The name of one metric and its levels, in percent or in its own unit. Events show none.
    pub watched: Option<(String, Vec<Point>)>,
}

impl Moment {
    /// `metrics` are those of the HPA, which for a ScaledObject is the one that KEDA makes.
    pub fn read(autoscaler: &Object, metrics: &[Metric], workload: &Workload, inventory: &Inventory) -> Self {
        let is_keda = autoscaler.kind() == KEDA_KIND;
        let mut others = workload.autoscalers.iter().map(|place| &inventory.objects()[*place]);
        let generated =
            others.find(|other| is_keda && other.kind() != KEDA_KIND && is_made_by(other, autoscaler));
        let hpa = generated.filter(|hpa| hpa.at("status").is_some()).unwrap_or(autoscaler);
        let mut pasted = read_status(&hpa.node, metrics.iter().map(|metric| &metric.source));
        if hpa != autoscaler {
            pasted.conditions.extend(read_conditions(&autoscaler.node));
        }
        let extra = |key: &str| {
            [hpa, autoscaler].into_iter().find_map(|object| object.at("status.kubectl")?.get(key))
        };
        let pods = |key| extra("pods")?.get(key);

        // A zero is left out of a status, and a manifest that was never applied has zeros too.
        let is_at_zero = pasted.replicas.or(pasted.desired) == Some(0)
            && (is_keda || hpa.name().starts_with("keda-hpa-"))
            || pasted.has_reason("ScalingDisabled");
        pasted.replicas = pasted.replicas.filter(|count| *count > 0).or(count(pods("count")));
        pasted.desired = pasted.desired.filter(|count| *count > 0);
        pasted.failure = failure(&pasted, extra("warning"));
        if is_at_zero && pasted.failure.is_none() {
            (pasted.replicas, pasted.desired) = (Some(0), None);
            (pasted.levels, pasted.unreadable) = Default::default();
        }
        blame_metrics(&mut pasted, metrics);
        pasted.hidden_metrics = count(extra("hiddenMetrics")).unwrap_or(0) as usize;
        pasted.lacks_maximum = autoscaler.holds_made_up(&Path::default().keys("spec.maxReplicas"));
        pasted.lacks_targets = autoscaler.origin(&Path::default().keys("spec.metrics")) == Origin::MadeUp;
        pasted.pending_pods = count(pods("pending")).unwrap_or(0);
        pasted.unready_pods = count(pods("unready")).unwrap_or(0);

        let history = extra("observed").and_then(|observed| History::read(observed, extra("watched")));
        pasted.at = history
            .iter()
            .flat_map(|history| history.replicas.last())
            .map(|last| last.at)
            .next()
            .unwrap_or_default();
        let mut moment = Self { pasted, history, usage: [amount(pods("cpu")), amount(pods("memory"))] };
        moment.add_usage(metrics);
        moment
    }

    fn usage(&self, source: &Source) -> Option<Quantity> {
        match source {
            Source::Resource { resource: Resource::Cpu, container: None } => self.usage[0],
            Source::Resource { resource: Resource::Memory, container: None } => self.usage[1],
            _ => None,
        }
    }

    fn add_usage(&mut self, metrics: &[Metric]) {
        for Metric { source, .. } in metrics {
            let Some(usage) = self.usage(source).filter(|_| !self.pasted.unreadable.contains(source)) else {
                continue;
            };
            match self.pasted.levels.iter_mut().find(|(known, _)| known == source) {
                Some((_, level)) => level.average = level.average.or(Some(usage)),
                None => self
                    .pasted
                    .levels
                    .push((source.clone(), Level { average: Some(usage), ..Level::default() })),
            }
        }
    }

    /// Adds what the workload itself shows: its count, its unready pods, and the requests that turn a
    /// usage into a utilization. `replicas` is its `spec.replicas`.
    pub fn add_workload(
        &mut self,
        [template, scaled]: [&Object; 2],
        pod: &PodSpec,
        replicas: Option<i32>,
        metrics: &[Metric],
    ) {
        // A status counts surge pods too, so a live workload's spec is the better figure.
        let running = count(scaled.at("status.replicas")).filter(|count| *count > 0);
        let pasted = &mut self.pasted;
        let is_known = pasted.replicas.is_some_and(|count| count > 0) || pasted.has_reason("ScalingDisabled");
        if running.is_some() && !is_known {
            pasted.replicas = replicas.or(running);
        }
        let ready = count(scaled.at("status.readyReplicas")).zip(running);
        if let Some((ready, running)) =
            ready.filter(|_| !pasted.is_empty() && pasted.pending_pods + pasted.unready_pods == 0)
        {
            pasted.unready_pods = (running - ready).max(0);
        }

        let utilization = |source: &Source| {
            let resource = source.resource()?;
            let path =
                Path::default().keys("spec.template.spec.containers").index(0).keys("resources.requests");
            (!template.holds_made_up(&path.key(resource.name().to_owned()))).then_some(())?;
            let of_containers = || {
                pod.containers
                    .iter()
                    .map(|container| Some(container.resources.request(resource)?.as_f64()))
                    .sum()
            };
            let request: f64 =
                pod.pod_level_request(resource).map(Quantity::as_f64).or_else(of_containers)?;
            Some((self.usage(source)?.as_f64() * 100.0 / request + 1e-9) as i32).filter(|_| request > 0.0)
        };
        let is_share = |source: &Source| {
            metrics
                .iter()
                .any(|metric| metric.source == *source && matches!(metric.target, Target::Utilization(_)))
        };
        let worked_out: Vec<_> = self
            .pasted
            .levels
            .iter()
            .map(|(source, _)| utilization(source).filter(|_| is_share(source)))
            .collect();
        if let ([(_, first), (_, second)], [Some(one), Some(other)]) =
            (&mut self.pasted.levels[..], &worked_out[..])
        {
            // An old table names neither of two percentages, and `top pods` tells them apart.
            let distance = |level: &Level, percent: &i32| {
                level.utilization.map_or(0, |shown| u64::from(shown.abs_diff(*percent)))
            };
            if 4 * (distance(first, other) + distance(second, one))
                < distance(first, one) + distance(second, other)
            {
                std::mem::swap(&mut first.utilization, &mut second.utilization);
            }
        }
        for ((_, level), percent) in self.pasted.levels.iter_mut().zip(worked_out) {
            level.utilization = level.utilization.or(percent);
        }
    }

    /// The same for a Scenario, which knows an outside metric of KEDA's by its trigger.
    pub fn by_trigger(&self, keda: &ScaledObject, metrics: &[Metric]) -> Self {
        let of_trigger = |trigger: &Trigger| match trigger.feed {
            Feed::Pods => Some(trigger.metric.source.clone()),
            Feed::Schedule { .. } => None,
            _ => Some(Source::External(MetricIdentifier {
                name: trigger.source_name().to_owned(),
                selector: None,
            })),
        };
        let trigger = |is_meant: &dyn Fn(&Source) -> bool| {
            keda.trigger_of(metrics.iter().position(|metric| is_meant(&metric.source))?)
        };
        let mut moment = self.clone();
        let levels = self.pasted.levels.iter();
        moment.pasted.levels = levels
            .filter_map(|(source, level)| Some((of_trigger(trigger(&|other| other == source)?)?, *level)))
            .collect();
        // A formula fails with all of its triggers.
        let failing =
            self.pasted.unreadable.iter().flat_map(|source| match trigger(&|other| other == source) {
                Some(trigger) => vec![trigger],
                None => keda.triggers.iter().filter(|trigger| trigger.feed != Feed::Pods).collect(),
            });
        moment.pasted.unreadable = failing.filter_map(of_trigger).collect();
        if let Some((name, _)) = moment.history.as_mut().and_then(|history| history.watched.as_mut()) {
            let source = trigger(&|source| source.name() == name).and_then(of_trigger);
            source.inspect(|source| source.name().clone_into(name));
        }
        moment
    }

    /// A Scenario that the lab made has the history already, unless a person has taken it out.
    pub fn attach(self, setup: &mut Setup, scenario: &Object) {
        let observed = &mut setup.scenario.observed.replicas;
        if observed.is_none() && scenario.annotation(origin::SOURCE).is_none() {
            *observed = self.history.map(|history| Shape::Points(history.replicas));
        }
        setup.pasted = if self.pasted.is_empty() { Pasted::default() } else { self.pasted };
    }

    /// So that `lint` does not pass an autoscaler that is seen not to work.
    pub fn warn(&self, autoscaler: &Object, release: Release, sink: &Sink) {
        let (pasted, root) = (&self.pasted, autoscaler.field(release, sink));
        match (&pasted.failure, pasted.unreadable.first()) {
            (Some(Condition { reason, message, .. }), _) if message.is_empty() => {
                root.warn(words::status_failing(format!("`{reason}`")));
            }
            (Some(Condition { reason, message, .. }), _) => {
                root.warn(words::status_failing(format!("`{reason}: {message}`")));
            }
            (None, Some(source)) => root.warn(words::status_unknown(source.name())),
            (None, None) => {}
        }
        if pasted.hidden_metrics > 0 {
            root.warn(words::metrics_hidden(
                pasted.hidden_metrics,
                crate::paste::name_for_command(autoscaler.name()),
            ));
        }
    }
}

/// A warning event may be an hour old, so it counts only while a metric is still unread.
fn failure(pasted: &Pasted, warning: Option<&Node>) -> Option<Condition> {
    let failing = ["AbleToScale", "ScalingActive", "Ready"].into_iter().find_map(|kind| {
        let is_failing = |condition: &&Condition| {
            condition.kind == kind && !condition.holds && !HARMLESS.contains(&condition.reason.as_str())
        };
        pasted.conditions.iter().find(is_failing)
    });
    let is_current =
        !pasted.unreadable.is_empty() || pasted.levels.is_empty() && pasted.conditions.is_empty();
    failing.cloned().or(warning.filter(|_| is_current).map(read_condition))
}

/// A status keeps the last readings of a metric that has failed since.
fn blame_metrics(pasted: &mut Pasted, metrics: &[Metric]) {
    let Some(failure) = &pasted.failure else { return };
    let sources = || metrics.iter().map(|metric| &metric.source);
    let is_blamed = |source: &Source| {
        let is_named = failure.metric().is_some_and(|name| is_named(source, name));
        !failure.is_about_metrics() || is_named || pasted.level(source).is_none()
    };
    let is_of_type = |source: &Source| failure.reason == format!("FailedGet{}Metric", source.type_name());
    let candidates: [Vec<&Source>; 3] = [
        sources().filter(|source| is_blamed(source)).collect(),
        sources().filter(|source| is_of_type(source)).collect(),
        sources().collect(),
    ];
    let blamed = candidates.into_iter().find(|sources| !sources.is_empty()).unwrap_or_default();
    pasted.levels.retain(|(source, _)| !blamed.contains(&source));
    pasted.unreadable = blamed.into_iter().cloned().collect();
}

impl History {
    fn read(observed: &Node, watched: Option<&Node>) -> Option<Self> {
        let replicas = points(observed.get("replicas")?).filter(|points| points.len() > 1)?;
        let watched = watched
            .and_then(|watched| Some((watched.get("metric")?.scalar_text()?.to_owned(), points(watched)?)));
        Some(Self { observed: observed.to_value(), replicas, watched })
    }
}

/// `None` unless they are in order, and within what a run can hold.
fn points(series: &Node) -> Option<Vec<Point>> {
    let point = |item: &Node| {
        let at = item
            .get("at")?
            .scalar_text()?
            .parse()
            .ok()
            .filter(|at| (Time::ZERO..=Time::hours(30 * 24)).contains(at))?;
        Some(Point { at, value: amount(item.get("value"))?.as_f64() })
    };
    let points: Vec<Point> = series.get("points")?.items().iter().map(point).collect::<Option<_>>()?;
    points.is_sorted_by_key(|point| point.at).then_some(points)
}
