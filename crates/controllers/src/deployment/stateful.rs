//! The StatefulSet controller (`stateful_set_control.go` upstream), in counts of pods by revision. The newest revision
//! has the highest ordinals.

use hpalab_model::deployment::Stateful;

use super::Controller;

impl Controller {
    /// One step. Returns whether it changed anything.
    pub(super) fn sync_stateful(&mut self, spec: Stateful) -> bool {
        let Some(new) = self.new_set() else { return self.create_new_set(0) };
        let wanted = self.total_replicas();
        let (existing, available) = (self.sets.iter()).fold((0, 0), |(pods, available), set| {
            (pods + set.status.pods, available + set.status.available)
        });
        // Under `OrderedReady`, nothing moves while a pod is starting or terminating.
        let step =
            |count: i32, is_settled: bool| if spec.is_ordered { count.min(is_settled.into()) } else { count };

        if wanted < self.replicas {
            // An ordinal is free only once its old pod is gone.
            let count =
                step(self.replicas - existing.max(wanted), existing == wanted && available == wanted).max(0);
            let held = if spec.partition == i32::MAX { 0 } else { (spec.partition - wanted).clamp(0, count) };
            let old = self.sets.iter().position(|set| set.replicas > 0).unwrap_or(new);
            let (set, count) = if held > 0 { (old, held) } else { (new, count) };
            return self.resize(set, self.sets[set].replicas + count);
        }
        let others = || (0..self.sets.len()).rev().filter(|set| *set != new && self.sets[*set].replicas > 0);
        if wanted > self.replicas {
            let count = step(wanted - self.replicas, existing == wanted && available >= self.replicas);
            let set = others().next().filter(|_| self.sets[new].replicas == 0).unwrap_or(new);
            return self.resize(set, (self.sets[set].replicas - count).max(0));
        }

        let Some(old) = others().next() else { return false };
        let most = if spec.honours_max_unavailable { self.fenceposts().1 } else { 1 };
        let (set, outdated) = (&self.sets[old], wanted - self.sets[new].replicas - spec.partition);
        // `Parallel` replaces a broken pod. `OrderedReady` waits for it, even after a rollback.
        let broken = (set.replicas - set.status.available).min(most - (existing - wanted));
        let count = match most - (self.replicas - available) {
            _ if spec.is_ordered && available < self.replicas => 0,
            spare
                if spare <= 0
                    && !spec.is_ordered
                    && self.sets[new].status.available == self.sets[new].replicas =>
            {
                broken
            }
            spare => spare,
        };
        self.resize(old, set.replicas - count.min(outdated).clamp(0, set.replicas))
    }
}
