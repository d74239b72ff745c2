//! The RollingUpdate strategy (`rolling.go`).

use super::Controller;

impl Controller {
    pub(super) fn roll(&mut self) -> bool {
        let room = (self.max_pods() - self.total_replicas()).max(0);
        match self.new_set() {
            None => self.create_new_set(room.min(self.replicas)),
            Some(new) => {
                self.resize(new, (self.sets[new].replicas + room).min(self.replicas))
                    || self.shrink_old_sets(new)
            }
        }
    }

    /// Unavailable pods go first, since they cost no availability; then available ones, down to the
    /// minimum. Both passes take the oldest set first.
    fn shrink_old_sets(&mut self, new: usize) -> bool {
        let min_available = self.replicas - self.fenceposts().1;
        let new_unavailable = self.sets[new].replicas - self.sets[new].status.available;
        let mut unhealthy_budget = self.total_replicas() - min_available - new_unavailable;
        if unhealthy_budget <= 0 {
            return false;
        }
        let mut healthy_budget =
            self.sets.iter().map(|set| set.status.available).sum::<i32>() - min_available;

        let mut changed = false;
        for old in (0..self.sets.len()).filter(|index| *index != new) {
            let set = &self.sets[old];
            let unhealthy = (set.replicas - set.status.available).min(unhealthy_budget).max(0);
            let healthy = (set.replicas - unhealthy).min(healthy_budget).max(0);
            unhealthy_budget -= unhealthy;
            healthy_budget -= healthy;
            changed |= self.resize(old, set.replicas - unhealthy - healthy);
        }
        changed
    }
}
