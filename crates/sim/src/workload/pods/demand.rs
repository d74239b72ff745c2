//! What a pod uses and can serve, as a function of the requests a second that it is offered.

use hpalab_model::Time;
use hpalab_model::pod::{Resource, Size};

use super::lifecycle::Lifecycle;
use super::{PodSize, PodTemplate};
use crate::polyline::mean_excess;

#[derive(Clone, Debug, Default)]
pub(crate) struct PodDemand {
    pub containers: Vec<ContainerDemand>,
    /// Requests a second. Infinite where nothing bounds it.
    pub capacity: f64,
    pub spiking: bool,
    /// Its revision's cost of a request, over the usual.
    pub cpu_factor: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContainerDemand {
    pub cpu: Demand,
    pub memory: Demand,
}

/// `base + per_request × share`, capped at `limit`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    base: f64,
    per_request: f64,
    pub limit: f64,
}

impl Demand {
    #[inline]
    pub fn wanted(&self, share: f64) -> f64 {
        self.base + self.per_request * share
    }

    #[inline]
    pub fn at(&self, share: f64) -> f64 {
        let wanted = self.wanted(share);
        if wanted < self.limit { wanted } else { self.limit }
    }

    #[inline]
    pub fn exceeds_limit(&self, share: f64) -> bool {
        self.wanted(share) > self.limit
    }

    /// The mean while the share goes linearly from one value to another.
    #[inline]
    pub fn mean(&self, from: f64, to: f64) -> f64 {
        let (from, to) = (self.wanted(from), self.wanted(to));
        if from >= self.limit && to >= self.limit {
            self.limit
        } else {
            (from + to) / 2.0 - mean_excess(from, to, self.limit)
        }
    }

    fn pin(&mut self, usage: f64) {
        (self.base, self.per_request) = (usage, 0.0);
    }
}

impl PodDemand {
    pub fn update(&mut self, now: Time, lifecycle: &Lifecycle, size: &PodSize, template: &PodTemplate<'_>) {
        self.containers.clear();
        let never_boots = lifecycle.never_boots(template);
        self.capacity = if never_boots || lifecycle.unreachable.is_some() {
            0.0
        } else {
            template.max_requests / lifecycle.warm_up_factor
        };
        self.spiking = false;
        for (place, (profile, Size { cpu: cpu_limit, memory: memory_limit })) in
            template.profiles.iter().zip(size.limits.iter().copied()).enumerate()
        {
            let runs = lifecycle.running || lifecycle.stopped.is_some_and(|stopped| stopped != place);
            if !runs || lifecycle.unreachable.is_some() {
                self.containers.push(ContainerDemand::default());
                continue;
            }
            let spiking = lifecycle.running
                && profile.startup_cpu > 0.0
                && now < lifecycle.started + profile.startup_duration;
            let base = profile.cpu_idle + if spiking { profile.startup_cpu } else { 0.0 };
            self.spiking |= spiking;
            let per_request = if never_boots {
                0.0
            } else {
                profile.cpu_per_request * self.cpu_factor * lifecycle.warm_up_factor
            };
            if per_request > 0.0 {
                self.capacity = self.capacity.min((cpu_limit - base).max(0.0) / per_request);
            }
            // The initial pods have no age of their own, so they grow from time 0.
            let hours = (now - lifecycle.started.max(Time::ZERO)).0.max(0) as f64 / Time::hours(1).0 as f64;
            self.containers.push(ContainerDemand {
                cpu: Demand { base, per_request, limit: cpu_limit },
                memory: Demand {
                    base: profile.memory_idle + profile.memory_growth * hours,
                    per_request: if never_boots { 0.0 } else { profile.memory_per_request },
                    limit: memory_limit,
                },
            });
        }

        if let (Some(pinned), Some(first), Some(container)) =
            (lifecycle.pinned, self.containers.first_mut(), size.spec.containers.first())
        {
            let demands = [
                (&mut first.cpu, pinned.cpu, Resource::Cpu),
                (&mut first.memory, pinned.memory, Resource::Memory),
            ];
            for (demand, usage, resource) in demands {
                if let Some(usage) = usage {
                    demand.pin(usage.resolve(container.resources.request(&resource)));
                }
            }
        }
    }
}
