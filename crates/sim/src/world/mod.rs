//! The main loop. At an instant the timers that are due act, and between instants each workload advances.

mod calls;
mod clock;
mod start;

mod timers;

use std::ops::Range;

use calls::Calls;
use clock::Clock;
use hpalab_model::Time;

use timers::Timer;

use crate::limits::GoOn;
use crate::nodes::{Cluster, NodeView, delete_victims};
use crate::system::SystemTrace;
use crate::workload::Workload;
use crate::{TooHeavy, Trace};

type Outcome = Result<(), TooHeavy>;

pub(crate) struct World<'a> {
    clock: Clock,
    pub workloads: Vec<Workload<'a>>,
    /// One that all workloads share, or one for each workload that has nodes.
    clusters: Vec<Cluster<'a>>,
    /// One for each workload.
    entries: Vec<WorkloadEntry>,
    /// The workloads that have been advanced to this instant. The others cost nothing, and are not cut into
    /// more stretches than they would be alone.
    awake: Vec<usize>,
    calls: Option<Calls<'a>>,
    pub go_on: GoOn<'a>,
}

/// What the world knows of a workload that the workload does not.
struct WorkloadEntry {
    cluster: Option<usize>,
    is_awake: bool,
}

impl<'a> World<'a> {
    /// Stops with every workload advanced to `stop`, before anything acts there.
    pub fn run_to(&mut self, stop: Time) -> Outcome {
        if self.clock.now >= stop {
            return Ok(());
        }
        for index in 0..self.workloads.len() {
            self.begin_instant(index);
            Timer::IN_ORDER.into_iter().for_each(|timer| self.set_timer(index, timer));
        }
        while self.clock.now < stop {
            while let Some((index, timer)) = self.clock.next_due() {
                self.wake(index)?;
                self.act(index, timer)?;
                self.set_timer(index, timer);
            }
            self.clock.end_pass();
            while let Some((index, timer)) = self.clock.pop_deferred() {
                self.set_timer(index, timer);
            }
            if self.calls.is_some() {
                self.update_calls()?;
            }
            while let Some(index) = self.awake.pop() {
                self.end_instant(index, stop)?;
            }
            self.clock.tick(stop);
        }
        for workload in &mut self.workloads {
            workload.advance(stop, &mut self.go_on)?;
        }
        Ok(())
    }

    /// Brings a workload up to now, so that something can act on it.
    #[inline(always)]
    fn wake(&mut self, index: usize) -> Outcome {
        if !self.entries[index].is_awake {
            self.workloads[index].advance(self.clock.now, &mut self.go_on)?;
            self.begin_instant(index);
        }
        Ok(())
    }

    /// A cluster and its workloads, all brought up to now.
    fn wake_cluster(&mut self, cluster: usize) -> Result<(&mut Cluster<'a>, &mut [Workload<'a>]), TooHeavy> {
        let range = self.clusters[cluster].workloads.clone();
        range.clone().try_for_each(|index| self.wake(index))?;
        Ok((&mut self.clusters[cluster], &mut self.workloads[range]))
    }

    #[inline(always)]
    fn begin_instant(&mut self, index: usize) {
        self.entries[index].is_awake = true;
        self.awake.push(index);
        self.workloads[index].begin_instant();
        self.check_memory(index);
    }

    #[inline(always)]
    fn end_instant(&mut self, index: usize, stop: Time) -> Outcome {
        self.entries[index].is_awake = false;
        let workload = &mut self.workloads[index];
        workload.end_instant(&mut self.go_on)?;
        if workload.pods.template.oom_kill {
            self.plan_memory_check(index, stop);
        }
        Ok(())
    }

    /// Each workload's trace, and in a System the records of its calls.
    pub fn finish(self) -> (Vec<Trace>, Option<SystemTrace>) {
        let calls = self.calls.map(|calls| calls.finish(self.clock.now, &self.workloads));
        let nodes =
            self.entries.iter().map(|row| row.cluster.map(|cluster| &self.clusters[cluster].recorder));
        (
            self.workloads.into_iter().zip(nodes).map(|(workload, nodes)| workload.finish(nodes)).collect(),
            calls,
        )
    }

    /// The nodes that a workload can run on, just before now.
    pub fn survey_nodes(&mut self, index: usize) -> Option<Vec<NodeView>> {
        let cluster = &mut self.clusters[self.entries.get(index)?.cluster?];
        let range = cluster.workloads.clone();
        Some(cluster.survey(self.clock.now, index - range.start, &self.workloads[range]))
    }

    /// Lets the controllers and the scheduler finish with a change to some workloads of one cluster. Room
    /// that the change has freed goes to the oldest Pending pods, whichever workload they are of.
    /// Pods that still have no node may then preempt others, which is a change again.
    #[inline(never)]
    fn settle(&mut self, changed: Range<usize>) -> Outcome {
        self.settle_once(changed.clone())?;
        let (now, Some(cluster)) = (self.clock.now, self.entries[changed.start].cluster) else {
            return Ok(());
        };
        let all = self.clusters[cluster].workloads.clone();
        while let Some(preempted) = self.clusters[cluster].nominate(now, &self.workloads[all.clone()]) {
            delete_victims(now, preempted, self.wake_cluster(cluster)?.1);
            self.settle_once(all.clone())?;
        }
        self.set_timer(all.start, Timer::Nodes);
        Ok(())
    }

    fn settle_once(&mut self, changed: Range<usize>) -> Outcome {
        for index in changed.clone() {
            self.workloads[index].reconcile()?;
        }
        let mut others = Vec::new();
        if let Some(cluster) = self.entries[changed.start].cluster {
            let (now, all) = (self.clock.now, self.clusters[cluster].workloads.clone());
            let within = changed.start - all.start..changed.end - all.start;
            self.clusters[cluster].recount(now, within.clone(), &mut self.workloads[all.clone()]);
            let queue = self.clusters[cluster].queue(now, &self.workloads[all.clone()]);
            for index in queue.iter().map(|(_, place)| all.start + place) {
                if !changed.contains(&index) && !others.contains(&index) {
                    self.wake(index)?;
                    others.push(index);
                }
            }
            self.clusters[cluster].schedule(now, &queue, within, &mut self.workloads[all.clone()]);
            self.clusters[cluster].record_counts(now, &mut self.workloads[all]);
        }
        for index in changed.chain(others) {
            let workload = &mut self.workloads[index];
            workload.pods_changed()?;
            workload.check_steps(&mut self.go_on)?;
            self.set_timer(index, Timer::Canary);
            self.set_timer(index, Timer::Pods);
            self.set_timer(index, Timer::ProgressDeadline);
            self.check_memory(index);
        }
        Ok(())
    }
}
