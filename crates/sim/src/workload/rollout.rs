//! Follows a rollout for the log: its steps, its deadline and its end.

use hpalab_controllers::deployment::{Controller, Progress};
use hpalab_model::Time;

use crate::record::Recorder;
use crate::trace::Entry;

#[derive(Default)]
pub(crate) struct Rollout {
    pub previous_revision: Option<u32>,
    pub in_progress: bool,
    /// The counts whose rise is progress, and the deadline for one to rise.
    progress: Option<([i32; 5], Time)>,
    canary_step: Option<usize>,
}

impl Rollout {
    pub fn begin(deployment: &mut Controller, revision: u32) -> Self {
        let previous = std::mem::replace(&mut deployment.revision, revision);
        Self { previous_revision: Some(previous), in_progress: true, ..Self::default() }
    }

    pub fn deadline(&self) -> Time {
        self.progress.map_or(Time::NEVER, |(_, deadline)| deadline)
    }

    pub fn miss_deadline(&mut self, now: Time, revision: u32, recorder: &mut Recorder) {
        recorder.log(now, Entry::RolloutStalled { revision });
        if let Some((_, deadline)) = &mut self.progress {
            *deadline = Time::NEVER;
        }
    }

    pub fn abort(&mut self, now: Time, revision: u32, recorder: &mut Recorder) {
        recorder.log(now, Entry::RolloutAborted { revision });
        (self.in_progress, self.progress) = (false, None);
    }

    /// `allowed` is `progressDeadlineSeconds`, which does not run while a canary is paused.
    pub fn follow(
        &mut self,
        now: Time,
        deployment: &Controller,
        ready: i32,
        allowed: Option<Time>,
        recorder: &mut Recorder,
    ) {
        if !self.in_progress || deployment.paused {
            return;
        }
        let step = deployment.canary.as_ref().and_then(Progress::step);
        if let Some(reached) = step.filter(|_| step != self.canary_step) {
            let passed = self.canary_step.map_or(0, |last| last + 1)..=reached;
            passed.for_each(|step| recorder.log(now, Entry::CanaryStep { step }));
            self.canary_step = step;
        }
        if step.is_none() && deployment.is_complete() {
            (self.in_progress, self.progress) = (false, None);
            return recorder.log(now, Entry::RolloutComplete { revision: deployment.revision });
        }
        let Some(allowed) = allowed.filter(|_| !deployment.canary.as_ref().is_some_and(Progress::is_paused))
        else {
            return self.progress = None;
        };
        // `DeploymentProgressing`: more new pods, fewer old ones, or more that are Ready or available.
        let mut counts = [0, 0, ready, 0, step.unwrap_or(0) as i32];
        for set in deployment.sets() {
            if set.revision == deployment.revision {
                counts[0] += set.replicas
            } else {
                counts[1] -= set.replicas
            }
            counts[3] += set.status.available;
        }
        let stalled =
            self.progress.filter(|(before, _)| counts.iter().zip(before).all(|(now, before)| now <= before));
        self.progress = Some((counts, stalled.map_or(now + allowed, |(_, deadline)| deadline)));
    }
}
