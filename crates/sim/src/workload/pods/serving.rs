//! How the pods share the load, and how much of it they serve.

use hpalab_model::pod::Size;

use super::{PodGroup, Pods};
use crate::polyline::mean_excess;

impl Pods<'_> {
    /// Consumers pull, so each takes what it can manage.
    pub(super) fn split_by_capacity(&mut self) {
        for group in &mut self.groups {
            let pulls = group.lifecycle.takes_traffic() && self.totals.capacity > 0.0;
            group.fraction = if pulls { group.demand.capacity / self.totals.capacity } else { 0.0 };
        }
    }

    /// A side with no Ready pod leaves its traffic to the other.
    pub(super) fn split_by_route(&mut self, revision: u32, share: f64) {
        let side = |is_canary: bool| {
            let groups = self.groups.iter().filter(|group| (group.revision == revision) == is_canary);
            groups.map(|group| group.fraction * f64::from(group.count())).sum::<f64>()
        };
        let (canary, stable) = (side(true), side(false));
        for group in self.groups.iter_mut().filter(|_| canary > 0.0 && stable > 0.0) {
            group.fraction *=
                if group.revision == revision { share / canary } else { (1.0 - share) / stable };
        }
    }

    /// What all the pods use under `load`.
    pub fn usage(&self, load: f64) -> Size {
        self.groups
            .iter()
            .fold(Size::default(), |sum, group| sum + group.usage(load) * f64::from(group.count()))
    }

    /// Works for `seconds` while the load goes linearly from one value to another, and returns the
    /// number of requests dropped.
    #[inline(always)]
    pub fn serve(&mut self, from: f64, to: f64, seconds: f64) -> f64 {
        let mut excess = if self.totals.serves { 0.0 } else { (from + to) / 2.0 };
        for group in &mut self.groups {
            let (from, to) = (from * group.fraction, to * group.fraction);
            group.meter.count(&group.demand, from, to, seconds);
            excess += mean_excess(from, to, group.demand.capacity) * f64::from(group.count());
        }
        self.steps += (1 + self.groups.len() * self.template.profiles.len()) as u64;
        excess * seconds
    }

    /// The requests a second that are served out of `load`.
    #[inline]
    pub fn served(&self, load: f64) -> f64 {
        let excess = |group: &PodGroup| {
            let over = load * group.fraction - group.demand.capacity;
            if over > 0.0 { over * f64::from(group.count()) } else { 0.0 }
        };
        if self.totals.serves { load - self.groups.iter().map(excess).sum::<f64>() } else { 0.0 }
    }
}
