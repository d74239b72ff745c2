//! The Deployment controller (`pkg/controller/deployment` upstream): it sizes ReplicaSets.

mod canary;
mod proportional;
mod rolling;
mod stateful;
mod weights;

pub use canary::Progress;

use hpalab_model::deployment::Strategy;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplicaSet {
    /// Names the pod template. Unlike Kubernetes' revision number, it stays the same on a rollback.
    pub revision: u32,
    pub replicas: i32,
    pub status: ReplicaSetStatus,
    /// Of the pods that it has too many, those that must be available ones. A StatefulSet goes by ordinal, not by health.
    pub available_to_delete: i32,
    /// The `desired-replicas` annotation: the Deployment's size when this set was last scaled.
    desired: i32,
    /// The `max-replicas` annotation: that size plus its surge.
    max: i32,
    /// When it was last reconciled, it had no pods and wanted none.
    is_idle: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReplicaSetStatus {
    /// Pods that have been Ready for `minReadySeconds`.
    pub available: i32,
    /// Pods that exist, terminating ones included.
    pub pods: i32,
}

#[derive(Clone, Debug)]
pub struct Controller {
    /// `spec.replicas`.
    pub replicas: i32,
    /// The template in the spec.
    pub revision: u32,
    pub paused: bool,
    /// Where it is an Argo Rollout with steps.
    pub canary: Option<Progress>,
    /// Where it is a StatefulSet.
    ordinals: Option<stateful::Ordinals>,
    strategy: Strategy,
    /// Oldest first.
    sets: Vec<ReplicaSet>,
}

impl Controller {
    /// A Deployment whose revision 1 is fully rolled out.
    pub fn new(replicas: i32, strategy: Strategy) -> Self {
        let mut controller = Self {
            replicas,
            revision: 1,
            paused: false,
            canary: None,
            ordinals: None,
            strategy,
            sets: Vec::new(),
        };
        controller.create_new_set(replicas);
        controller.sets[0].status = ReplicaSetStatus { available: replicas, pods: replicas };
        controller
    }

    pub fn sets(&self) -> &[ReplicaSet] {
        &self.sets
    }

    /// Syncs until nothing changes. Before each sync, `reconcile` plays the ReplicaSet controller:
    /// it gives the set the pods that it asks for, and reports on them.
    pub fn settle(&mut self, mut reconcile: impl FnMut(&ReplicaSet) -> ReplicaSetStatus) {
        loop {
            for set in self.sets.iter_mut().filter(|set| set.replicas > 0 || !set.is_idle) {
                set.status = reconcile(set);
                set.is_idle = set.replicas == 0 && set.status.pods == 0;
            }
            if !self.sync() {
                return;
            }
        }
    }

    /// Whether the spec's revision has every replica, available, and no other revision has any.
    pub fn is_complete(&self) -> bool {
        self.total_replicas() == self.replicas
            && self.new_set().is_some_and(|new| self.sets[new].status.available == self.replicas)
    }

    /// One `syncDeployment`. Returns whether it changed anything.
    fn sync(&mut self) -> bool {
        if let Some(mut progress) = self.canary.take() {
            let changed = self.sync_canary(&mut progress);
            self.canary = Some(progress);
            return changed;
        }
        if let Some(mut ordinals) = self.ordinals.take() {
            let changed = self.sync_stateful(&mut ordinals);
            self.ordinals = Some(ordinals);
            return changed;
        }
        let is_scaling_event = self.sets.iter().any(|set| set.replicas > 0 && set.desired != self.replicas);
        match self.strategy {
            _ if self.paused || is_scaling_event => self.scale(),
            Strategy::RollingUpdate { .. } => self.roll(),
            Strategy::Recreate => self.recreate(),
        }
    }

    fn recreate(&mut self) -> bool {
        if self.empty_old_sets() {
            return true;
        }
        if self.sets.iter().any(|set| set.revision != self.revision && set.status.pods > 0) {
            return false;
        }
        match self.new_set() {
            Some(new) => self.resize(new, self.replicas),
            None => self.create_new_set(self.replicas),
        }
    }

    fn empty_old_sets(&mut self) -> bool {
        let new = self.new_set();
        (0..self.sets.len())
            .filter(|index| Some(*index) != new)
            .fold(false, |changed, old| self.resize(old, 0) | changed)
    }

    fn new_set(&self) -> Option<usize> {
        self.sets.iter().rposition(|set| set.revision == self.revision)
    }

    fn create_new_set(&mut self, replicas: i32) -> bool {
        let (revision, desired, max) = (self.revision, self.replicas, self.max_pods());
        self.sets.push(ReplicaSet {
            revision,
            replicas,
            status: ReplicaSetStatus::default(),
            available_to_delete: 0,
            desired,
            max,
            is_idle: replicas == 0,
        });
        true
    }

    /// `scaleReplicaSetAndRecordEvent`, which leaves the annotations alone if the size is right.
    fn resize(&mut self, index: usize, replicas: i32) -> bool {
        self.sets[index].replicas != replicas && self.resize_and_annotate(index, replicas)
    }

    fn resize_and_annotate(&mut self, index: usize, replicas: i32) -> bool {
        let after = (replicas, self.replicas, self.max_pods());
        let set = &mut self.sets[index];
        let before = (set.replicas, set.desired, set.max);
        (set.replicas, set.desired, set.max) = after;
        before != after
    }

    fn total_replicas(&self) -> i32 {
        self.sets.iter().fold(0, |sum, set| sum.saturating_add(set.replicas))
    }

    fn max_pods(&self) -> i32 {
        self.replicas.saturating_add(self.fenceposts().0)
    }

    /// `ResolveFenceposts`: surge and unavailability in pods.
    pub fn fenceposts(&self) -> (i32, i32) {
        let Strategy::RollingUpdate { max_surge, max_unavailable } = self.strategy else { return (0, 0) };
        let (surge, unavailable) =
            match (max_surge.of(self.replicas, f64::ceil), max_unavailable.of(self.replicas, f64::floor)) {
                (0, 0) => (0, 1),
                both => both,
            };
        (surge, unavailable.min(self.replicas))
    }
}
