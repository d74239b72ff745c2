//! The timers: for each, when it is next due and what it then does.

use hpalab_controllers::deployment::Progress;
use hpalab_model::Time;
use hpalab_model::event::Action;

use super::{Outcome, World};
use crate::trace::Entry;

/// Every workload has one of each. At one instant they act in the order given here, each for all the
/// workloads before the next. The order is part of the scenario format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timer {
    /// The HPA syncs. It comes first, so it never sees what happens at its own instant.
    Sync,
    /// KEDA polls, then CronHPA's jobs run, then other HPAs on the workload sync.
    Scalers,
    /// metrics-server samples the pods.
    Scrape,
    /// The VPA reads those samples, and its updater evicts or resizes pods.
    Vpa,
    /// The scenario's events happen.
    Events,
    /// Nodes arrive and leave, and kubelets and the Cluster Autoscaler act. Where workloads share the
    /// nodes, it is the first one's timer.
    Nodes,
    /// A canary's pause ends, or its old pods may go.
    Canary,
    /// Pods start, become Ready, are probed or are gone, and a ReplicaSet tries again for those that were refused.
    Pods,
    /// A forecast of what the workload serves runs out, or the calls to it are tried again. That only wakes it: the
    /// calls are brought up to date at the end of the pass.
    Calls,
    /// Containers are killed at their memory limit.
    MemoryLimit,
    /// A rollout has made no progress for too long. It comes last, so progress at that instant counts.
    ProgressDeadline,
}

impl Timer {
    /// As declared.
    pub const IN_ORDER: [Self; 11] = [
        Self::Sync,
        Self::Scalers,
        Self::Scrape,
        Self::Vpa,
        Self::Events,
        Self::Nodes,
        Self::Canary,
        Self::Pods,
        Self::Calls,
        Self::MemoryLimit,
        Self::ProgressDeadline,
    ];
}

impl World<'_> {
    #[inline(always)]
    fn next_time(&self, index: usize, timer: Timer) -> Time {
        let workload = &self.workloads[index];
        match timer {
            Timer::Sync => workload.autoscaler.as_ref().map_or(Time::NEVER, |hpa| hpa.next_sync),
            Timer::Scalers => workload.next_scaler_time(),
            Timer::Scrape => workload.pods.next_scrape(),
            Timer::Vpa => workload.vpa.as_ref().map_or(Time::NEVER, |vpa| vpa.next_round),
            Timer::Calls => self.calls.as_ref().map_or(Time::NEVER, |calls| calls.next_time(index)),
            Timer::Events => workload.events.next_time(),
            Timer::Nodes => {
                let cluster = self.entries[index].cluster.map(|cluster| &self.clusters[cluster]);
                cluster
                    .filter(|cluster| cluster.workloads.start == index)
                    .map_or(Time::NEVER, |cluster| cluster.next_time)
            }
            Timer::Canary => workload.deployment.canary.as_ref().map_or(Time::NEVER, Progress::next_change),
            Timer::Pods => workload.pods.totals.next_change,
            Timer::MemoryLimit => workload.next_memory_check,
            Timer::ProgressDeadline => workload.rollout.deadline(),
        }
    }

    // The work itself stays out of line: a browser optimizes one huge function badly.
    #[inline(always)]
    pub(super) fn act(&mut self, index: usize, timer: Timer) -> Outcome {
        let workload = &mut self.workloads[index];
        let needs_settling = match timer {
            Timer::Sync => workload.sync(),
            Timer::Scalers => workload.run_scalers(),
            Timer::Scrape => {
                workload.scrape();
                self.check_memory(index);
                false
            }
            Timer::Vpa => self.run_vpa(index),
            Timer::Calls => {
                self.calls.iter_mut().for_each(|calls| calls.clear_timer(index));
                false
            }
            Timer::Events => return self.apply_events(index),
            Timer::Nodes => return self.run_nodes(index),
            Timer::Canary => true,
            Timer::Pods => return self.refresh_pods(index),
            Timer::MemoryLimit => return self.kill_over_memory_limit(index),
            Timer::ProgressDeadline => workload.miss_progress_deadline(),
        };
        if needs_settling { self.settle(index..index + 1) } else { Ok(()) }
    }

    /// Asks a part when it next acts, and enters the answer in the table.
    #[inline(always)]
    pub(super) fn set_timer(&mut self, index: usize, timer: Timer) {
        self.clock.set(index, timer, self.next_time(index, timer));
    }

    /// Makes [`Timer::MemoryLimit`] due if it has anything to do, after the load or its split has changed.
    #[inline(always)]
    pub(super) fn check_memory(&mut self, index: usize) {
        if self.workloads[index].is_over_memory_limit() {
            self.workloads[index].next_memory_check = self.clock.now;
            self.set_timer(index, Timer::MemoryLimit);
        }
    }

    /// Waking a workload checks its memory, so the timer is only needed where no earlier one would wake it.
    #[inline(never)]
    pub(super) fn plan_memory_check(&mut self, index: usize, stop: Time) {
        let mut woken_at = stop;
        for place in 0..Timer::MemoryLimit as usize {
            woken_at = woken_at.min(self.next_time(index, Timer::IN_ORDER[place]));
        }
        let limit = woken_at.min(self.next_time(index, Timer::ProgressDeadline));
        let workload = &mut self.workloads[index];
        // A check that fell due after its turn is still to come.
        let limit = if workload.next_memory_check == self.clock.now { self.clock.now } else { limit };
        let at = workload.plan_memory_check(limit);
        workload.next_memory_check = if at < woken_at { at } else { Time::NEVER };
        self.set_timer(index, Timer::MemoryLimit);
    }

    #[inline(never)]
    fn apply_events(&mut self, index: usize) -> Outcome {
        let now = self.clock.now;
        while let Some((place, event)) = self.workloads[index].events.pop(now) {
            self.workloads[index].recorder.log(now, Entry::Scenario(place));
            let (affected, has_acted) = match (&event.action, self.entries[index].cluster) {
                (Action::LoseNodes { count, pool }, Some(cluster)) => {
                    let (cluster, workloads) = self.wake_cluster(cluster)?;
                    (cluster.workloads.clone(), cluster.lose(now, pool.as_deref(), *count, workloads))
                }
                (Action::DrainNodes { count, pool }, Some(cluster)) => {
                    let (cluster, workloads) = self.wake_cluster(cluster)?;
                    (cluster.workloads.clone(), cluster.drain(now, pool.as_deref(), *count, workloads))
                }
                (action, _) => (index..index + 1, self.workloads[index].apply(action)),
            };
            self.set_timer(index, Timer::Sync);
            if !has_acted {
                self.workloads[index].recorder.idle_event(event.index);
            }

            self.settle(affected)?;
        }
        Ok(())
    }

    fn run_vpa(&mut self, index: usize) -> bool {
        let (workload, mut cluster) = (
            &mut self.workloads[index],
            self.entries[index].cluster.map(|cluster| &mut self.clusters[cluster]),
        );
        let setup = workload.setup;
        workload.run_vpa(|node, from, to| {
            cluster.as_mut().is_some_and(|cluster| {
                cluster.resize(node, index - cluster.workloads.start, setup, [from, to])
            })
        })
    }

    #[inline(never)]
    fn run_nodes(&mut self, index: usize) -> Outcome {
        let (now, Some(cluster)) = (self.clock.now, self.entries[index].cluster) else { return Ok(()) };
        let (cluster, workloads) = self.wake_cluster(cluster)?;
        let affected = cluster.workloads.clone();
        let needs_settling = cluster.act(now, workloads);

        if needs_settling { self.settle(affected) } else { Ok(()) }
    }

    #[inline(never)]
    fn refresh_pods(&mut self, index: usize) -> Outcome {
        loop {
            self.workloads[index].refresh_pods();
            self.settle(index..index + 1)?;
            if self.next_time(index, Timer::Pods) > self.clock.now {
                return Ok(());
            }
        }
    }

    /// One pod's death sends its load to the others, which may kill them too.
    #[inline(never)]
    fn kill_over_memory_limit(&mut self, index: usize) -> Outcome {
        while self.workloads[index].kill_over_memory_limit() {
            self.refresh_pods(index)?;
        }
        self.workloads[index].next_memory_check = Time::NEVER;
        Ok(())
    }
}
