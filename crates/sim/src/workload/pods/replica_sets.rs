//! The ReplicaSet controller's work: creating and deleting pods.

use hpalab_controllers::deployment::{ReplicaSet, ReplicaSetStatus};
use hpalab_controllers::replica_set::retry_delay;
use hpalab_model::Time;
use hpalab_model::context::OtherPods;
use hpalab_model::pod::PodName;

use super::Pods;
use super::group::{Pod, PodGroup};
use super::lifecycle::Lifecycle;
use crate::lanes::{PodState, PodStatus};
use crate::record::Recorder;
use crate::trace::Entry;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Revision {
    never_ready: bool,
    pods_made: u32,
    /// Its ReplicaSet's size, as last logged.
    replicas: i32,
    /// While the API server refuses its pods.
    retry: Option<Retry>,
}

/// A ReplicaSet tries again after a back-off, or as soon as it or its pods change. It does not watch quotas.
#[derive(Clone, Copy, Debug)]
struct Retry {
    failures: u32,
    /// `None` once the back-off has passed.
    at: Option<Time>,
    /// Its size and its status after the last try.
    seen: (i32, ReplicaSetStatus),
}

impl Pods<'_> {
    /// Of the initial pods, `ready` have found room.
    pub(super) fn populate(&mut self, ready: i32, recorder: &mut Recorder) {
        let others = self.setup.context.other_pods.as_ref().map_or(0, |others| others.count);
        let sizes = [others, self.setup.initial_replicas()];
        self.revisions.extend(sizes.map(|replicas| Revision { replicas, ..Revision::default() }));
        let (established, others) = (Lifecycle::established(self.template.ready_after), others.min(ready));
        self.create(1, ready - others, &established, recorder);
        if others > 0 {
            self.create(OtherPods::REVISION, others, &established, recorder);
        }
        // Just before 0, so that no probe runs and a transition at 0 is still to come.
        for group in &mut self.groups {
            group.refresh(Time(-1), 0.0, &self.template);
        }
        self.recount();
    }

    /// Returns the new revision's number.
    pub fn add_revision(&mut self, never_ready: bool) -> u32 {
        self.revisions.push(Revision { never_ready, ..Revision::default() });
        self.revisions.len() as u32 - 1
    }

    /// Gives a ReplicaSet the pods that it asks for.
    pub fn reconcile(&mut self, now: Time, set: &ReplicaSet, recorder: &mut Recorder) -> ReplicaSetStatus {
        let revision = &mut self.revisions[set.revision as usize];
        let from = std::mem::replace(&mut revision.replicas, set.replicas);
        if from != set.replicas {
            recorder.log(now, Entry::ReplicaSetScaled { revision: set.revision, from, to: set.replicas });
        }

        let active = self.create_missing(now, set.revision, recorder);
        if active > set.replicas && self.setup.scenario.nodes.is_some() && self.ordinals.is_none() {
            self.delete_most_crowded(now, set.revision, active - set.replicas, recorder);
        } else if active > set.replicas {
            self.delete_surplus(now, set, active - set.replicas, recorder);
        }
        self.steps += 1 + self.groups.len() as u64;
        self.status(set.revision)
    }

    /// Their own ReplicaSet keeps the count of the pods that come with a `workloadRef`.
    #[inline]
    pub fn replace_other_pods(&mut self, now: Time, recorder: &mut Recorder) {
        if self.setup.context.other_pods.is_some() {
            self.create_missing(now, OtherPods::REVISION, recorder);
        }
    }

    /// Whether a ReplicaSet lacks pods that the API server has refused.
    pub fn is_refused(&self) -> bool {
        self.revisions.iter().any(|revision| revision.retry.is_some())
    }

    #[inline]
    pub(super) fn next_retry(&self) -> Time {
        let revisions = if self.most_pods.is_some() { &self.revisions[..] } else { &[] };
        revisions.iter().filter_map(|revision| revision.retry?.at).min().unwrap_or(Time::NEVER)
    }

    /// Ends the back-offs that have passed, so that the next reconciliation tries again.
    #[inline]
    pub(super) fn release_retries(&mut self, now: Time) {
        if self.most_pods.is_some() {
            for retry in self.revisions.iter_mut().filter_map(|revision| revision.retry.as_mut()) {
                retry.at = retry.at.filter(|at| *at > now);
            }
        }
    }

    /// Returns how many of the revision's pods were active before.
    fn create_missing(&mut self, now: Time, revision: u32, recorder: &mut Recorder) -> i32 {
        let Revision { replicas, retry, never_ready, .. } = self.revisions[revision as usize];
        let active = self.count(revision, |lifecycle| lifecycle.gone_at.is_none());
        let existing = |pods: &Self| pods.groups.iter().map(PodGroup::count).sum::<i32>();
        let missing =
            self.ordinals.map_or(i32::MAX, |ordinals| ordinals - existing(self)).min(replicas - active);
        if retry.is_some_and(|retry| retry.at.is_some() && retry.seen == (replicas, self.status(revision))) {
            return active;
        }
        self.revisions[revision as usize].retry = None;
        if missing <= 0 {
            return active;
        }
        let admitted = self.most_pods.map_or(missing, |most| (most - existing(self)).clamp(0, missing));
        let ready_after = if never_ready { Time::NEVER } else { self.template.ready_after };
        let lifecycle = Lifecycle::new(now, now + self.setup.scenario.app.pull_time, ready_after);
        self.create(revision, admitted, &lifecycle, recorder);
        if admitted < missing {
            recorder.log(now, Entry::FailedCreate { revision, existing: existing(self) });
            let failures = retry.map_or(0, |retry| retry.failures);
            // The work queue keeps the earlier of two times for one key.
            let at = retry.and_then(|retry| retry.at).unwrap_or(Time::NEVER).min(now + retry_delay(failures));
            let seen = (replicas, self.status(revision));
            self.revisions[revision as usize].retry =
                Some(Retry { failures: failures + 1, at: Some(at), seen });
        }
        active
    }

    fn status(&self, revision: u32) -> ReplicaSetStatus {
        ReplicaSetStatus {
            available: self.count(revision, |lifecycle| lifecycle.available && lifecycle.gone_at.is_none()),
            pods: self.count(revision, |_| true),
        }
    }

    fn count(&self, revision: u32, counts: impl Fn(&Lifecycle) -> bool) -> i32 {
        self.groups
            .iter()
            .filter(|group| group.revision == revision && counts(&group.lifecycle))
            .map(PodGroup::count)
            .sum()
    }

    fn create(&mut self, revision: u32, count: i32, lifecycle: &Lifecycle, recorder: &mut Recorder) {
        let scenario = &self.setup.scenario;
        let share = scenario.revision_shares.get(&revision).copied().unwrap_or(1.0);
        let group_of = |mut lifecycle: Lifecycle, share: f64| {
            if scenario.nodes.is_some() && !lifecycle.running {
                lifecycle.await_node();
            }
            PodGroup::new(revision, self.template.size.clone(), lifecycle, share, &self.template)
        };
        let mut ordinary = group_of(lifecycle.clone(), share);
        for _ in 0..count {
            let made = &mut self.revisions[revision as usize].pods_made;
            *made += 1;
            let name = PodName { revision, ordinal: *made };
            let pod = Pod {
                id: self.created,
                ordinal: name.ordinal,
                created: lifecycle.created,
                ready_changed: lifecycle.created,
                node: None,
            };
            self.created += 1;
            recorder.pod_created(name);
            if !self.named.contains(&name) {
                ordinary.pods.push(pod);
                continue;
            }
            let settings = scenario.pods.get(&name).copied().unwrap_or_default();
            let mut lifecycle = lifecycle.clone();
            if !lifecycle.running {
                lifecycle.started += settings.start_delay;
            }
            let mut single = group_of(lifecycle, share * settings.share);
            (single.pods, single.is_named) = (vec![pod], true);
            self.groups.push(single);
        }
        if !ordinary.pods.is_empty() {
            self.groups.push(ordinary);
        }
    }

    fn delete_surplus(&mut self, now: Time, set: &ReplicaSet, surplus: i32, recorder: &mut Recorder) {
        let mut to_delete = vec![0; self.groups.len()];
        for turn in 0..surplus {
            let is_passed_over =
                |group: &PodGroup| turn < set.available_to_delete && !group.lifecycle.available;
            let candidates = (self.groups.iter().enumerate())
                .filter(|(_, group)| group.revision == set.revision && group.lifecycle.gone_at.is_none())
                .filter_map(|(index, group)| {
                    Some(((is_passed_over(group), group.deletion_rank(to_delete[index])?), index))
                });
            if let Some((_, index)) = candidates.min() {
                to_delete[index] += 1;
            }
        }
        self.steps += surplus as u64 * self.groups.len() as u64;
        for (index, count) in to_delete.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            self.terminate(now, index, count, recorder);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// Deletes the last `count` pods of a group, which may be left empty.
    pub(super) fn terminate(&mut self, now: Time, index: usize, count: usize, recorder: &mut Recorder) {
        let group = &mut self.groups[index];
        let first = group.pods.len() - count;
        if self.template.shutdown == Time::ZERO || !group.lifecycle.running {
            return record_gone(now, group.pods.drain(first..), recorder);
        }
        let pods = group.pods.split_off(first);
        let mut leaving = group.with_pods(pods);
        leaving.lifecycle.gone_at = Some(now + self.template.shutdown);
        leaving.refresh(now, 0.0, &self.template);
        self.groups.push(leaving);
    }
}

pub(super) fn record_gone(at: Time, pods: impl Iterator<Item = Pod>, recorder: &mut Recorder) {
    recorder.pod_status(at, pods.map(|pod| pod.id), PodStatus::plain(PodState::Gone));
}
