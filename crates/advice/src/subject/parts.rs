//! The HPA, its metrics and the containers, each with its place in the text.

use hpalab_controllers::hpa::Tolerance;
use hpalab_input::Object;
use hpalab_model::Quantity;
use hpalab_model::app::ContainerProfile;
use hpalab_model::hpa::{HpaSpec, Metric, Target};
use hpalab_model::pod::{Container, Resource};
use hpalab_yaml::{Path, Step};

use crate::location::Location;

/// The maps of a container, or of a pod, that hold CPU and memory.
pub(crate) const AMOUNTS: [&str; 2] = ["resources.requests", "resources.limits"];

#[derive(Clone, Copy)]
pub(crate) struct Autoscaler<'a> {
    pub object: &'a Object,
    pub spec: &'a HpaSpec,
    pub tolerance: Tolerance,
    pub target_paths: &'a [Option<Path>],
}

/// One of the pod's containers.
#[derive(Clone)]
pub(crate) struct PodContainer<'a> {
    pub index: usize,
    pub spec: &'a Container,
    pub profile: ContainerProfile,
    pub location: Location<'a>,
}

/// A CPU or memory metric, with the containers that it sums.
pub(crate) struct ResourceMetric<'a> {
    pub hpa: Autoscaler<'a>,
    pub index: usize,
    pub metric: &'a Metric,
    pub resource: &'a Resource,
    pub containers: Vec<PodContainer<'a>>,
    pub pod_level_request: Option<Quantity>,
}

impl<'a> Autoscaler<'a> {
    pub fn field(self, keys: &'static str) -> Location<'a> {
        Location {
            object: self.object,
            path: hpalab_input::scalers::locate(self.object, &Path::default().keys(keys)),
        }
    }

    pub fn has_known_bounds(self) -> bool {
        ["spec.minReplicas", "spec.maxReplicas"].into_iter().all(|keys| self.field(keys).is_known())
    }

    pub fn has_known_behavior(self) -> bool {
        self.field("spec.behavior").is_known()
    }

    pub fn has_known_metric(self, metric: usize) -> bool {
        self.entry(metric).map_or_else(|| self.target(metric), |(item, _)| item).is_known()
    }

    /// A field's name in an HPA, or in a ScaledObject.
    pub fn spelling(self, in_hpa: &'static str, in_keda: &'static str) -> &'static str {
        if self.object.kind() == hpalab_input::scalers::KEDA_KIND { in_keda } else { in_hpa }
    }

    /// `None` where the metric is a default, or is inside an annotation.
    pub fn written_target(self, metric: usize) -> Option<Location<'a>> {
        Some(Location { object: self.object, path: self.target_paths.get(metric)?.clone()? })
    }

    pub fn target(self, metric: usize) -> Location<'a> {
        self.written_target(metric).unwrap_or_else(|| self.field("spec.metrics"))
    }

    /// The metric's item in `metrics`, and the field in it that its `type` names.
    pub fn entry(self, metric: usize) -> Option<(Location<'a>, Location<'a>)> {
        let path = self.written_target(metric)?.path;
        let up_to = |steps: usize| Location { object: self.object, path: Path(path.0[..steps].to_vec()) };
        matches!(path.0[..], [_, _, Step::Index(_), _, ..]).then(|| (up_to(3), up_to(4)))
    }
}

impl<'a> PodContainer<'a> {
    pub fn name(&self) -> &'a str {
        &self.spec.name
    }

    pub fn request(&self, resource: &Resource) -> Option<Quantity> {
        self.spec.resources.request(resource)
    }

    /// A limit of 0 is none.
    pub fn limit(&self, resource: &Resource) -> Option<Quantity> {
        self.spec.resources.limits.get(resource).filter(|limit| limit.milli() > 0)
    }

    pub fn capped(&self, resource: &Resource, usage: f64) -> f64 {
        self.limit(resource).map_or(usage, |limit| usage.min(limit.as_f64()))
    }

    pub fn request_field(&self, resource: &Resource) -> Location<'a> {
        self.location.keys("resources.requests").key(resource.name())
    }

    pub fn limit_field(&self, resource: &Resource) -> Location<'a> {
        self.location.keys("resources.limits").key(resource.name())
    }
}

impl ResourceMetric<'_> {
    pub fn is_utilization(&self) -> bool {
        matches!(self.metric.target, Target::Utilization(_))
    }

    /// Whether the requests and limits that it is held against are no guesses.
    pub fn has_known_amounts(&self) -> bool {
        self.containers.iter().all(|container| {
            (!self.is_utilization() || container.request_field(self.resource).is_known())
                && (container.limit(self.resource).is_none()
                    || container.limit_field(self.resource).is_known())
        })
    }

    /// What a Utilization is a share of. `None` where the metric would fail.
    pub fn request(&self) -> Option<f64> {
        let sum = || {
            self.containers
                .iter()
                .map(|container| container.request(self.resource).map(Quantity::as_f64))
                .sum()
        };
        self.pod_level_request.map(Quantity::as_f64).or_else(sum).filter(|request| *request > 0.0)
    }

    /// A pod's usage in the target's unit, truncated as the controller does.
    pub fn level(&self, usage: f64) -> Option<f64> {
        if self.is_utilization() {
            Some((100.0 * usage / self.request()? + 1e-9).floor())
        } else {
            Some(usage)
        }
    }

    pub fn target(&self) -> f64 {
        target_level(self.metric)
    }
}

/// In the unit of a trace's columns.
pub(crate) fn target_level(metric: &Metric) -> f64 {
    hpalab_sim::level_of(metric.target.amount(), metric.target)
}
