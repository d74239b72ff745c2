//! Memory that grows, and containers that are killed at their limit.

use hpalab_model::Time;

use super::Pods;
use crate::lanes::Trouble;
use crate::record::Recorder;
use crate::trace::Entry;

pub(crate) struct OomKill {
    pub at: Time,
    pub pod: u32,
    pub container: usize,
    /// Since the container's start.
    pub after: Time,
}

impl Pods<'_> {
    pub fn grow_memory(&mut self, now: Time) {
        if self.template.memory_grows {
            for group in &mut self.groups {
                group.demand.update(now, &group.lifecycle, &group.size, &self.template);
            }
        }
    }

    pub fn is_any_over_limit(&self, load: f64) -> bool {
        let mut running = self.groups.iter().filter(|group| group.lifecycle.can_be_killed());
        running.any(|group| group.container_over_limit(load).is_some())
    }

    /// Returns whether any container was over its limit.
    pub fn kill_over_limit(&mut self, now: Time, load: f64, recorder: &mut Recorder) -> bool {
        let mut any = false;
        for group in self.groups.iter_mut().filter(|group| group.lifecycle.can_be_killed()) {
            if let Some(container) = group.container_over_limit(load) {
                let after = now - group.lifecycle.started;
                let watched = group.pods.iter().filter(|_| self.setup.vpa.is_some());
                self.oom_kills.extend(watched.map(|pod| OomKill { at: now, pod: pod.id, container, after }));
                let back_off = group.kill(now, Trouble::OomKilled, container);
                (group.is_steady, any) = (false, true);
                recorder.log(now, Entry::OomKilled { container, pods: group.count(), back_off });
            }
        }
        any
    }

    /// The fullest container's share of its memory limit.
    pub fn memory_fullness(&self, load: f64) -> f64 {
        let running = self.groups.iter().filter(|group| group.lifecycle.can_be_killed());
        let shares = running.flat_map(|group| {
            group
                .demand
                .containers
                .iter()
                .map(|container| container.memory.at(load * group.fraction) / container.memory.limit)
        });
        shares.fold(0.0, f64::max)
    }

    /// When growth alone takes the first container over its limit, at the present load.
    pub fn next_kill(&self, now: Time, load: f64) -> Time {
        let mut hours = f64::INFINITY;
        for group in self.groups.iter().filter(|group| group.lifecycle.can_be_killed()) {
            let containers = group.demand.containers.iter().zip(&self.template.profiles);
            for (container, profile) in containers.filter(|(_, profile)| profile.memory_growth > 0.0) {
                let free = container.memory.limit - container.memory.wanted(load * group.fraction);
                hours = hours.min(free / profile.memory_growth);
            }
        }
        let millis = hours * Time::hours(1).0 as f64;
        if millis < Time::NEVER.0 as f64 { now + Time((millis as i64).max(0) + 1) } else { Time::NEVER }
    }
}
