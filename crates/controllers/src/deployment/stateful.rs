//! The StatefulSet controller (`stateful_set_control.go` upstream). Each revision's pods are kept as a ReplicaSet's
//! are, and this decides how many there are.

use std::cmp::Reverse;

use hpalab_model::deployment::Stateful;

use super::Controller;

#[derive(Clone, Debug)]
pub(super) struct Ordinals {
    spec: Stateful,
    /// `status.currentRevision`, which the pods below the partition get.
    current: u32,
    /// `None` where there is no pod, or one that is terminating.
    pods: Vec<Option<Pod>>,
    /// How many pods there have ever been.
    created: u32,
}

#[derive(Clone, Copy, Debug)]
struct Pod {
    revision: u32,
    /// Its place in the order of creation.
    number: u32,
    is_available: bool,
}

impl Controller {
    /// Makes this a StatefulSet.
    pub fn keep_ordinals(&mut self, spec: Stateful) {
        let (current, created) = (self.revision, self.replicas as u32);
        let pods =
            (0..created).map(|number| Some(Pod { revision: current, number, is_available: true })).collect();
        self.ordinals = Some(Ordinals { spec, current, pods, created });
    }

    /// One `updateStatefulSet`. Returns whether it changed anything.
    pub(super) fn sync_stateful(&mut self, ordinals: &mut Ordinals) -> bool {
        self.sets.iter_mut().for_each(|set| set.available_to_delete = 0);
        if self.new_set().is_none() {
            return self.create_new_set(0);
        }
        let (count, spec) = (self.replicas as usize, ordinals.spec);
        while ordinals.pods.pop_if(|pod| pod.is_none()).is_some() {}
        ordinals.pods.resize(ordinals.pods.len().max(count), None);
        self.mark_available(ordinals);
        let pods = &ordinals.pods;
        let is_available = |ordinal: &usize| pods[*ordinal].is_some_and(|pod| pod.is_available);
        let is_outdated = |ordinal: &usize| pods[*ordinal].is_some_and(|pod| pod.revision != self.revision);
        if (0..count).all(|ordinal| is_available(&ordinal) && !is_outdated(&ordinal)) {
            ordinals.current = self.revision;
        }
        let existing: i32 = self.sets.iter().map(|set| set.status.pods).sum();
        let (is_terminating, first_unavailable) =
            (existing > self.total_replicas(), (0..pods.len()).find(|ordinal| !is_available(ordinal)));
        let missing = (0..count).filter(|ordinal| pods[*ordinal].is_none());
        let condemned = (count..pods.len()).rev().filter(|ordinal| pods[*ordinal].is_some());

        if spec.is_ordered {
            match first_unavailable.filter(|ordinal| *ordinal < count) {
                _ if is_terminating => return false,
                Some(ordinal) => {
                    return self
                        .create_pods(missing.take(1).filter(|first| *first == ordinal).collect(), ordinals);
                }
                None if pods.len() > count => {
                    let may_go = |last: &usize| is_available(last) || first_unavailable == Some(*last);
                    return self.delete_pods(condemned.take(1).filter(may_go).collect(), ordinals);
                }
                None => {}
            }
        } else if pods.len() > count {
            return self.delete_pods(condemned.collect(), ordinals);
        } else if existing < self.replicas && missing.clone().next().is_some() {
            // An ordinal is free only once its old pod is gone.
            return self.create_pods(missing.take((self.replicas - existing) as usize).collect(), ordinals);
        }

        let mut from_last = (spec.partition.unwrap_or(i32::MAX) as usize..count).rev();
        let replaced = if spec.honours_max_unavailable {
            let unavailable = (0..count).filter(|ordinal| !is_available(ordinal)).count();
            from_last
                .filter(is_outdated)
                .take((self.fenceposts().1 as usize).saturating_sub(unavailable))
                .collect()
        } else {
            Vec::from_iter(
                from_last.find(|ordinal| is_outdated(ordinal) || !is_available(ordinal)).filter(is_outdated),
            )
        };
        self.delete_pods(replaced, ordinals)
    }

    /// A status only counts the pods of a revision that are unavailable. They are taken to be its newest.
    fn mark_available(&self, ordinals: &mut Ordinals) {
        let mut pods: Vec<&mut Pod> = ordinals.pods.iter_mut().flatten().collect();
        pods.sort_unstable_by_key(|pod| (pod.revision, Reverse(pod.number)));
        for alike in pods.chunk_by_mut(|one, other| one.revision == other.revision) {
            let set = &self.sets[self.set_of(alike[0].revision)];
            alike
                .iter_mut()
                .zip(0..)
                .for_each(|(pod, place)| pod.is_available = place >= set.replicas - set.status.available);
        }
    }

    fn set_of(&self, revision: u32) -> usize {
        self.sets.iter().rposition(|set| set.revision == revision).expect("a pod's revision has a set")
    }

    fn create_pods(&mut self, places: Vec<usize>, ordinals: &mut Ordinals) -> bool {
        for &ordinal in &places {
            let is_held = ordinals.spec.partition.is_some_and(|partition| ordinal < partition as usize);
            let revision = if is_held { ordinals.current } else { self.revision };
            ordinals.pods[ordinal] = Some(Pod { revision, number: ordinals.created, is_available: false });
            ordinals.created += 1;
            let set = self.set_of(revision);
            self.sets[set].replicas += 1;
        }
        !places.is_empty()
    }

    fn delete_pods(&mut self, places: Vec<usize>, ordinals: &mut Ordinals) -> bool {
        for pod in places.iter().filter_map(|ordinal| ordinals.pods[*ordinal].take()) {
            let set = self.set_of(pod.revision);
            self.sets[set].replicas -= 1;
            self.sets[set].available_to_delete += i32::from(pod.is_available);
        }
        !places.is_empty()
    }
}
