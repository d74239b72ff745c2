//! What the rules look at.

mod guesses;
mod parts;
mod selector;
mod usage;

use hpalab_controllers::hpa::{Limit, Tolerance};
use hpalab_experiment::{Run, limits};
use hpalab_input::Manifests;
use hpalab_model::deployment::Strategy;
use hpalab_model::hpa::{Direction, Metric, Source};
use hpalab_model::pod::{Origin, Resource};
use hpalab_model::scalers::keda::Feed;
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Time};
pub(crate) use parts::{AMOUNTS, Autoscaler, PodContainer, ResourceMetric, target_level};

use crate::location::Location;
use crate::{Basis, Code, Finding};

/// Rules that compare each with each stop at this many metrics or containers.
const MOST_COMPARED: usize = 50;

pub(crate) struct Subject<'a> {
    pub manifests: &'a Manifests,
    pub setup: &'a Setup,
    pub hpa: Option<Autoscaler<'a>>,
    /// `None` too where there are any `guesses`.
    pub run: Option<&'a Run>,
    /// The fields that steer a run and are not known.
    pub guesses: Vec<Location<'a>>,
    /// The run of the person's own Scenario, even with guesses in it. It is no ground for a finding, but no
    /// finding may contradict it.
    pub shown_run: Option<&'a Run>,
    /// Whether there is any run, even of what the lab supplied.
    pub is_run: bool,
    pub has_scenario_in_same_file: bool,
}

/// How long something held in the run.
pub(crate) struct TimeSpent {
    pub first: Time,
    pub time: Time,
}

impl<'a> Subject<'a> {
    pub fn new(manifests: &'a Manifests, run: Option<&'a Run>) -> Self {
        Self::with_setup(manifests, &manifests.setup, run)
    }

    /// For settings that are in the run's setup and not yet in the text.
    pub fn of_run(manifests: &'a Manifests, run: &'a Run) -> Self {
        Self::with_setup(manifests, &run.setup, Some(run))
    }

    fn with_setup(manifests: &'a Manifests, setup: &'a Setup, run: Option<&'a Run>) -> Self {
        let cluster = &setup.scenario.cluster;
        let hpa = manifests.hpa.as_ref().map(|(object, read)| {
            let spec = &setup.hpa.as_ref().unwrap_or(&read.hpa).spec;
            let tolerance = Tolerance::of(spec, &cluster.flags, cluster.release);
            Autoscaler { object, spec, tolerance, target_paths: &read.target_paths }
        });
        let mut subject = Self {
            manifests,
            setup,
            hpa,
            run,
            guesses: Vec::new(),
            shown_run: run.filter(|_| !manifests.scenario.supplied),
            is_run: run.is_some(),
            has_scenario_in_same_file: manifests.scenario.file == manifests.scaled().file,
        };
        subject.guesses = subject.find_guesses();
        subject.run = run.filter(|_| subject.guesses.is_empty());
        subject
    }

    /// The same workload in another text, such as an edited one. Its run is trusted if this one's is, so that
    /// no fix clears a finding by making the rule unable to look.
    pub fn moved_to<'b>(&self, manifests: &'b Manifests, run: Option<&'b Run>) -> Subject<'b> {
        Subject {
            run: run.filter(|_| self.run.is_some()),
            has_scenario_in_same_file: self.has_scenario_in_same_file,
            ..Subject::new(manifests, run)
        }
    }

    pub fn findings_of(&self, code: Code) -> Vec<Finding> {
        let rule = code.rule();
        let detections = if self.supports(rule.basis) { (rule.check)(self) } else { Vec::new() };
        detections.into_iter().filter_map(|detection| detection.into_finding(code)).collect()
    }

    pub fn supports(&self, basis: Basis) -> bool {
        match basis {
            Basis::Manifests => true,
            Basis::Scenario => !self.manifests.deployment.is_made_up() && self.setup.scenario.table.is_none(),
            Basis::Run => self.run.is_some(),
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.setup.scenario.cluster.release.has(feature)
    }

    pub fn workload(&self, keys: &'static str) -> Location<'a> {
        Location::of(&self.manifests.deployment, keys)
    }

    pub fn scenario(&self, keys: &'static str) -> Location<'a> {
        Location::of(self.manifests.holder_of(keys.trim_start_matches("spec.")), keys)
    }

    pub fn containers(&self) -> impl Iterator<Item = PodContainer<'a>> {
        let containers = self.setup.deployment.pod.containers.iter().zip(self.setup.profiles());
        containers.enumerate().take(MOST_COMPARED).map(|(index, (spec, profile))| {
            let location = match spec.origin {
                Origin::Containers(place) => self.workload("spec.template.spec.containers").index(place),
                Origin::NativeSidecar(place) => {
                    self.workload("spec.template.spec.initContainers").index(place)
                }
                Origin::Injected(place) => self.scenario("spec.app.sidecars").index(place),
            };
            PodContainer { index, spec, profile, location }
        })
    }

    /// Without those that are guesses.
    pub fn metrics(&self) -> impl Iterator<Item = (Autoscaler<'a>, usize, &'a Metric)> + use<'a> {
        let of = |hpa: Autoscaler<'a>| {
            hpa.spec.metrics.iter().enumerate().map(move |(i, metric)| (hpa, i, metric))
        };
        self.hpa
            .into_iter()
            .flat_map(of)
            .take(MOST_COMPARED)
            .filter(|(hpa, index, _)| hpa.has_known_metric(*index))
    }

    pub fn resource_metrics(&self) -> impl Iterator<Item = ResourceMetric<'a>> {
        self.metrics().filter_map(|(hpa, index, metric)| {
            let Source::Resource { resource: resource @ (Resource::Cpu | Resource::Memory), container } =
                &metric.source
            else {
                return None;
            };
            let is_counted = |candidate: &PodContainer<'_>| {
                let is_overlooked = matches!(candidate.spec.origin, Origin::NativeSidecar(_))
                    && !self.has(Feature::NativeSidecars);
                !is_overlooked && container.as_ref().is_none_or(|name| *name == candidate.spec.name)
            };
            let containers: Vec<_> = self.containers().filter(is_counted).collect();
            let pod_level_request =
                self.setup.deployment.pod.pod_level_request(resource).filter(|_| container.is_none());
            (!containers.is_empty()).then_some(ResourceMetric {
                hpa,
                index,
                metric,
                resource,
                containers,
                pod_level_request,
            })
        })
    }

    pub fn window(&self, hpa: Autoscaler<'_>, direction: Direction) -> Time {
        hpalab_controllers::hpa::window(hpa.spec, &self.setup.scenario.cluster.flags, direction)
    }

    /// The extra pods that the HPA counts in a rollout at this count, as far as that is known.
    pub fn surge(&self, replicas: i32) -> i32 {
        match self.setup.deployment.strategy {
            _ if self.setup.scalers.vendor.skips_rollouts() => 0,
            Strategy::RollingUpdate { max_surge, .. }
                if self.workload("spec.strategy.rollingUpdate.maxSurge").is_known() =>
            {
                max_surge.of(replicas, f64::ceil).min(replicas)
            }
            _ => 0,
        }
    }

    /// Whether the metric is the backlog of the Scenario's queue.
    pub fn is_drained_by_pods(&self, metric: &Metric) -> bool {
        let index = self.hpa.and_then(|hpa| hpa.spec.metrics.iter().position(|own| own == metric));
        match &self.setup.scalers.keda {
            Some(keda) => index
                .and_then(|index| keda.trigger_of(index))
                .is_some_and(|trigger| matches!(trigger.feed, Feed::Backlog(_))),
            None => {
                self.setup.scenario.queue.as_ref().is_some_and(|queue| queue.name == metric.source.name())
            }
        }
    }

    /// The least minimum that may be proposed.
    pub fn least_replicas(&self) -> i32 {
        limits::min_for(self.setup, limits::LEAST_REPLICAS)
    }

    /// The syncs at these times, each standing for one sync period.
    pub fn time_spent(&self, mut syncs: impl Iterator<Item = Time>) -> Option<TimeSpent> {
        let first = syncs.next()?;
        Some(TimeSpent {
            first,
            time: self.setup.scenario.cluster.flags.sync_period * (1 + syncs.count() as i64),
        })
    }

    /// Its percentage of the run, if it is too long to be the passing cost of a change.
    pub fn lasting_share(&self, period: &TimeSpent) -> Option<f64> {
        let share = 100.0 * period.time.as_seconds() / self.setup.scenario.duration.as_seconds();
        (period.time >= Time::minutes(1) && share >= 10.0).then_some(share.min(100.0))
    }

    /// How long the maximum held the HPA back, and the most that the metrics asked for meanwhile.
    pub fn held_at_max(&self) -> Option<(TimeSpent, i32)> {
        let max = self.hpa?.spec.max_replicas;
        let held = self.run?.trace.syncs.iter().filter_map(|sync| {
            let is_held = sync.conditions.scaling_limited == Some(Limit::TooManyReplicas)
                // An event may have lowered the maximum meanwhile.
                && sync.desired >= max;
            sync.recommended.filter(|(asked, _)| is_held && *asked > max).map(|(asked, _)| (sync.at, asked))
        });
        Some((self.time_spent(held.clone().map(|(at, _)| at))?, held.map(|(_, asked)| asked).max()?))
    }
}
