//! What each container uses: the pasted amount, or else one that suits its request and the targets.

use hpalab_model::hpa::{Source, Target};
use hpalab_model::pasted::Pasted;
use hpalab_model::pod::{Container, Resource};
use hpalab_model::quantity::Format;
use hpalab_model::{Quantity, Time};
use serde_json::{Value, json};

use super::{Facts, QUIET_LEVEL, QUIET_RATE, is_memory};
use crate::resolve::inferred::{self, MEBIBYTE};

/// Of a pasted amount of memory, where any of it follows the load.
pub(super) const MEMORY_FOLLOWING_LOAD: f64 = 0.4;
/// From here on, 150% of the request is within the default tolerance of a target, or below it.
const HIGH_TARGET: f64 = 1.37;
/// Sharing a pod's usage out looks at every container, so it is not done for an absurd number.
const MOST_CONTAINERS: usize = 100;

pub(super) struct Usage<'a> {
    pub facts: &'a Facts<'a>,
    /// The levels that a pod has at [`QUIET_RATE`].
    pub levels: &'a Pasted,
    /// The share of each resource's pasted amount that follows the load.
    pub cpu_following: f64,
    pub memory_following: f64,
    /// The most that a pod is offered, as a multiple of [`QUIET_RATE`].
    pub most_per_pod: f64,
}

impl Usage<'_> {
    pub fn profile(&self, container: &Container) -> Value {
        json!({"cpu": self.cpu(container), "memory": self.memory(container)})
    }

    fn cpu(&self, container: &Container) -> Value {
        let microseconds = |cores: f64| (cores / QUIET_RATE).min(Time::hours(1).as_seconds()) * 1e6;
        let per_request = |microseconds: f64| format!("{}ms", microseconds.abs() / 1e3);
        if let Some(cores) = self.pasted(container, &Resource::Cpu) {
            let millicores = (cores * 1e3).round().min(1e12);
            return match self.cpu_following > 0.0 {
                true => json!({"perRequest": per_request((microseconds(millicores / 1e3) - 1e-6).ceil())}),
                false => json!({"idle": format!("{millicores}m"), "perRequest": "0ms"}),
            };
        }
        let request = self.request(container, &Resource::Cpu);
        let share = match self.target(container, &Resource::Cpu) {
            Some((cores, false)) => QUIET_LEVEL * cores / request,
            Some((cores, true)) if cores / request >= HIGH_TARGET => cores / request / 2.0,
            Some((cores, true)) => step_below(cores / request, 0.5, 2.0),
            None => 0.5,
        };
        let servable =
            container.resources.limits.cpu.map_or(f64::MAX, |limit| limit.as_f64() / self.most_per_pod);
        let wanted = (microseconds(share * request) - 1e-6).ceil();
        json!({"perRequest": per_request(wanted.min(microseconds(servable).floor()))})
    }

    fn memory(&self, container: &Container) -> Value {
        let request = self.request(container, &Resource::Memory);
        let (idle, following) =
            match (self.pasted(container, &Resource::Memory), self.target(container, &Resource::Memory)) {
                (Some(bytes), _) => (bytes * (1.0 - self.memory_following), bytes * self.memory_following),
                // One pod too many still asks for one fewer, as long as two idle pods and the load fit the target.
                (None, Some((bytes, _))) => {
                    let target = request * step_below(bytes / request, 1024.0, std::f64::consts::SQRT_2);
                    let leads = self.facts.leading_metrics().any(|metric| is_memory(&metric.source));
                    (0.2 * target, if leads { 0.5 } else { 0.5 / self.most_per_pod.max(1.0) } * target)
                }
                (None, None) => (0.3 * request, 0.6 * request / self.most_per_pod.max(3.0)),
            };
        // Rounded up, so that the sum is not below what was seen.
        let unit = if self.pasted(container, &Resource::Memory).is_some() || idle < 32.0 * MEBIBYTE {
            1024.0
        } else {
            MEBIBYTE
        };
        let bytes = |bytes: f64, unit: f64| {
            Quantity::from_milli(((bytes.min(1e14) / unit - 1e-6).ceil() * unit * 1e3) as i64, Format::Binary)
                .to_string()
        };
        json!({"idle": bytes(idle, unit), "perRequest": bytes(following / QUIET_RATE, if following < 50.0 * MEBIBYTE { 1.0 } else { 1024.0 })})
    }

    fn pasted(&self, container: &Container, resource: &Resource) -> Option<f64> {
        let pod = Some(&self.facts.deployment.pod).filter(|pod| pod.containers.len() <= MOST_CONTAINERS)?;
        inferred::usage(self.levels, resource, pod, container)
    }

    /// Its own, or else its part of the pod's, or else a usual one.
    fn request(&self, container: &Container, resource: &Resource) -> f64 {
        let pod = &self.facts.deployment.pod;
        let of_pod = pod.pod_level_request(resource).map(|all| all.as_f64() / pod.containers.len() as f64);
        let usual = if *resource == Resource::Cpu { 0.5 } else { 512.0 * MEBIBYTE };
        let is_first = pod.containers.first().is_some_and(|first| first.name == container.name);
        (container
            .resources
            .request(resource)
            .map(Quantity::as_f64)
            .or(of_pod)
            .filter(|request| *request > 0.0))
        .unwrap_or(if is_first { usual } else { usual / 10.0 })
    }

    /// The lowest amount at which the container is at a target, and whether that is a utilization.
    fn target(&self, container: &Container, resource: &Resource) -> Option<(f64, bool)> {
        let request = self.request(container, resource);
        let of_pod = || {
            let containers = self.facts.deployment.pod.containers.iter().take(MOST_CONTAINERS);
            containers.map(|container| self.request(container, resource)).sum::<f64>()
        };
        let amounts = self.facts.metrics().iter().filter_map(|metric| {
            let Source::Resource { resource: measured, container: only } = &metric.source else {
                return None;
            };
            (measured == resource && only.as_ref().is_none_or(|only| *only == container.name))
                .then_some(())?;
            match metric.target {
                Target::Utilization(percent) => Some((request * f64::from(percent) / 100.0, true)),
                Target::AverageValue(amount) if only.is_some() => Some((amount.as_f64(), false)),
                Target::AverageValue(amount) => Some((amount.as_f64() * request / of_pod(), false)),
                _ => None,
            }
        });
        amounts.min_by(|one, other| one.0.total_cmp(&other.0))
    }
}

/// The first of `start`, `start / ratio` and so on that is not above `share`.
fn step_below(share: f64, start: f64, ratio: f64) -> f64 {
    let mut steps = std::iter::successors(Some(start), |step| Some(step / ratio)).take(64);
    steps.find(|step| *step <= share * (1.0 + 1e-9)).unwrap_or(share)
}
