//! Argo Rollouts' canary strategy (`rollout/canary.go`, `rollout/trafficrouting.go` and `utils/replicaset/canary.go`
//! there).

use hpalab_model::Time;
use hpalab_model::canary::{Canary, CanaryScale, Routing, Step};

use super::Controller;
use super::weights::counts_by_weight;

#[derive(Clone, Debug)]
pub struct Progress {
    spec: Canary,
    now: Time,
    stable: u32,
    /// The revision whose steps are being taken, and the step that it has reached.
    revision: u32,
    step: usize,
    pause_ends: Option<Time>,
    abort: Option<Abort>,
    /// The revision that the router treats as the canary, and its percentage of the traffic. It may lag `revision`.
    routed: Option<(u32, i32)>,
    /// A revision that is no longer needed, and when its pods may go.
    lingering: Option<(u32, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Abort {
    /// The canary keeps its pods until the stable ones are all available.
    AwaitsStable,
    KeepsCanaryUntil(Time),
    ScalesDown,
}

/// Pods, as the controller finds them.
#[derive(Clone, Copy)]
struct Available {
    replicas: i32,
    canary: i32,
    stable: i32,
}

impl Available {
    fn pods_for(self, weight: i32) -> i32 {
        ((i64::from(weight) * i64::from(self.replicas) + 99) / 100) as i32
    }

    /// Whether the stable pods can take what a canary of this weight leaves to them.
    fn stable_bears(self, weight: i32) -> bool {
        i64::from(self.stable) >= i64::from(100 - weight) * i64::from(self.replicas) / 100
    }
}

impl Progress {
    /// The step in hand, while a canary is under way. One past the last is the full promotion.
    pub fn step(&self) -> Option<usize> {
        (self.revision != self.stable && self.abort.is_none()).then_some(self.step)
    }

    pub fn is_paused(&self) -> bool {
        self.pause_ends.is_some()
    }

    /// A revision and its share of the load, where a router decides that.
    pub fn route(&self) -> Option<(u32, f64)> {
        self.spec.routing?;
        match self.routed {
            Some((revision, weight)) => Some((revision, f64::from(weight) / 100.0)),
            None if self.lingering.is_some() => Some((self.stable, 1.0)),
            None => (self.revision != self.stable).then_some((self.revision, 0.0)),
        }
    }

    /// When it next moves by the clock alone.
    pub fn next_change(&self) -> Time {
        let of_abort = if let Some(Abort::KeepsCanaryUntil(until)) = self.abort { Some(until) } else { None };
        [self.pause_ends, self.lingering.map(|(_, until)| until), of_abort]
            .into_iter()
            .flatten()
            .fold(Time::NEVER, Time::min)
    }

    pub fn set_time(&mut self, now: Time) {
        self.now = now;
    }

    /// `kubectl argo rollouts promote`. Returns whether there was a pause to end.
    pub fn promote(&mut self) -> bool {
        self.pause_ends.as_mut().map(|ends| *ends = Time::ZERO).is_some()
    }

    /// `kubectl argo rollouts abort`. Returns whether there was an update to abort.
    pub fn abort(&mut self) -> bool {
        let is_updating = self.step().is_some();
        if is_updating {
            let waits = self.spec.routing.is_some_and(|routing| routing.abort_delay.is_some());
            (self.abort, self.pause_ends) =
                (Some(if waits { Abort::AwaitsStable } else { Abort::ScalesDown }), None);
        }
        is_updating
    }

    /// Returns whether that aborts the update.
    pub fn miss_deadline(&mut self) -> bool {
        self.spec.aborts_at_deadline && self.abort()
    }

    fn routed_weight(&self) -> i32 {
        self.routed.filter(|(revision, _)| *revision == self.revision).map_or(0, |(_, weight)| weight)
    }

    /// `GetDesiredCanaryWeight`. With dynamic stable scale, an abort goes back through the steps.
    fn weight(&self, available: Available) -> i32 {
        let set = |step: &Step| if let Step::SetWeight(weight) = step { Some(*weight) } else { None };
        if self.abort.is_some() {
            let pods = available.canary.max(available.replicas - available.stable);
            let earlier = self
                .spec
                .steps
                .iter()
                .rev()
                .filter_map(set)
                .find(|weight| available.pods_for(*weight) < pods);
            return earlier
                .filter(|_| self.spec.routing.is_some_and(|routing| routing.dynamic_stable_scale))
                .unwrap_or(0);
        }
        let taken = self.step().and_then(|step| self.spec.steps.get(..=step));
        taken.map_or(100, |steps| steps.iter().rev().find_map(set).unwrap_or(0))
    }

    /// The canary's and the stable set's sizes under a traffic router.
    fn routed_counts(&self, available: Available, routing: Routing) -> (i32, i32) {
        let at_least = |count: i32| if count > 0 { count.max(routing.min_pods) } else { 0 };
        let set = |step: &Step| if let Step::SetCanaryScale(scale) = step { Some(*scale) } else { None };
        let taken = self.step().and_then(|step| self.spec.steps.get(..=step)).unwrap_or_default();
        let (count, weight) = match taken.iter().rev().find_map(set) {
            Some(CanaryScale::Replicas(count)) => (Some(count), 0),
            Some(CanaryScale::Weight(weight)) => (None, weight),
            _ => (None, self.weight(available)),
        };
        let canary = count.unwrap_or(at_least(available.pods_for(weight)));
        if !routing.dynamic_stable_scale {
            return (canary, available.replicas);
        }
        let routed = self.routed.map_or(0, |(_, weight)| weight);
        let still_used = if self.abort.is_some() { available.pods_for(routed) } else { 0 };
        (at_least(canary.max(still_used)), at_least(available.pods_for(100 - weight.min(routed))))
    }

    /// Begins on a new template, or on the stable one again.
    fn restart(&mut self, revision: u32) {
        let interrupted = std::mem::replace(&mut self.revision, revision);
        (self.step, self.pause_ends, self.abort) = (0, None, None);
        if let Some(routing) =
            self.spec.routing.filter(|routing| revision == self.stable && !routing.dynamic_stable_scale)
        {
            self.lingering = Some((interrupted, self.now + routing.scale_down_delay));
        }
    }

    /// Gives traffic back to the stable pods as far as they can take it. Returns whether any moved.
    fn route_back(&mut self, available: Available) -> bool {
        let Some((revision, current)) = self.routed else { return false };
        let borne = (100 * i64::from(available.stable) / i64::from(available.replicas.max(1))) as i32;
        let weight = match (self.abort, self.weight(available)) {
            _ if revision != self.revision => 0,
            (None, _) => current,
            (Some(_), 0) if self.spec.routing.is_some_and(|routing| routing.dynamic_stable_scale) => {
                (100 - borne).clamp(0, current)
            }
            (Some(_), wanted) if borne < 100 - wanted => current,
            (Some(_), wanted) => wanted.min(current),
        };
        let moves = weight != current && available.stable_bears(weight);
        if moves {
            self.routed = (weight > 0).then_some((revision, weight));
        }
        moves
    }

    /// Returns whether a delay began or ended.
    fn run_delays(&mut self, available: Available) -> bool {
        let before = self.abort;
        self.abort = match (before, self.spec.routing.and_then(|routing| routing.abort_delay)) {
            (Some(Abort::AwaitsStable), Some(delay)) if available.stable >= available.replicas => {
                Some(Abort::KeepsCanaryUntil(self.now + delay))
            }
            (Some(Abort::KeepsCanaryUntil(until)), _) if until <= self.now => Some(Abort::ScalesDown),
            _ => before,
        };
        self.abort != before || self.lingering.take_if(|(_, until)| *until <= self.now).is_some()
    }

    /// Returns whether the step, the pause or the route changed.
    fn take_step(&mut self, has_arrived: bool, available: Available) -> bool {
        let Some(step) = self.step() else { return false };
        let weight = self.weight(available);
        match self.spec.steps.get(step) {
            Some(Step::Pause(duration)) => {
                let ends = duration.map_or(Time::NEVER, |duration| self.now + duration);
                if *self.pause_ends.get_or_insert(ends) > self.now {
                    return false;
                }
                self.pause_ends = None;
            }
            Some(Step::Other) => {}
            _ if !has_arrived => return false,
            // The router only moves once both sides can take the traffic.
            _ if self.spec.routing.is_some() && self.routed_weight() != weight => {
                let moves = available.stable_bears(weight);
                if moves {
                    self.routed = (weight > 0).then_some((self.revision, weight));
                }
                return moves;
            }
            Some(_) => {}
            None => {
                let old = std::mem::replace(&mut self.stable, self.revision);
                self.routed = None;
                self.lingering = self
                    .spec
                    .routing
                    .filter(|routing| !routing.dynamic_stable_scale)
                    .map(|routing| (old, self.now + routing.scale_down_delay));
            }
        }
        self.step += 1;
        true
    }
}

impl Controller {
    /// Makes this a Rollout that takes these steps for each new revision.
    pub fn follow_steps(&mut self, spec: Canary) {
        let (stable, revision) = (self.revision, self.revision);
        self.canary = Some(Progress {
            spec,
            now: Time::ZERO,
            stable,
            revision,
            step: 0,
            pause_ends: None,
            abort: None,
            routed: None,
            lingering: None,
        });
    }

    /// One reconciliation. Returns whether it changed anything.
    pub(super) fn sync_canary(&mut self, progress: &mut Progress) -> bool {
        // Unlike a paused Deployment, it does not even follow a new count.
        if self.paused {
            return false;
        }
        if progress.revision != self.revision {
            progress.restart(self.revision);
            return self.new_set().is_some() || self.create_new_set(0);
        }
        let [canary, stable] = [progress.revision, progress.stable].map(|revision| {
            self.sets.iter().find(|set| set.revision == revision).map_or(0, |set| set.status.available)
        });
        let available = Available { replicas: self.replicas, canary, stable };
        if progress.run_delays(available) || progress.route_back(available) {
            return true;
        }
        let (canary, stable) = match progress.spec.routing {
            Some(routing) => progress.routed_counts(available, routing),
            None => counts_by_weight(self.replicas, progress.weight(available), self.fenceposts().0),
        };
        let is_held = progress.abort.is_some_and(|abort| abort != Abort::ScalesDown);
        let is_in_use = |revision| {
            progress.lingering.is_some_and(|(old, _)| old == revision)
                || progress.routed.is_some_and(|(old, _)| old == revision)
        };
        let wanted = |revision: u32, replicas: i32| match revision {
            _ if revision == progress.revision && !is_held => canary,
            _ if revision == progress.stable => stable,
            _ if revision == progress.revision || is_in_use(revision) => replicas,
            _ => 0,
        };
        let sizes: Vec<i32> = self.sets.iter().map(|set| wanted(set.revision, set.replicas)).collect();
        let moved = match progress.spec.routing {
            Some(_) => (0..sizes.len()).fold(false, |moved, set| self.resize(set, sizes[set]) | moved),
            None => self.move_towards(&sizes),
        };
        let has_arrived = self.sets.iter().zip(sizes).all(|(set, size)| {
            set.replicas == size && (set.revision != progress.revision || set.status.available == size)
        });
        moved || progress.take_step(has_arrived, available)
    }

    /// Grows within the surge, then shrinks as far as availability allows.
    fn move_towards(&mut self, sizes: &[i32]) -> bool {
        let mut room = (self.max_pods() - self.total_replicas()).max(0);
        let serving: i32 = self.sets.iter().map(|set| set.status.available.min(set.replicas)).sum();
        let mut spare = (serving - (self.replicas - self.fenceposts().1)).max(0);
        let mut moved = false;
        for (index, size) in sizes.iter().enumerate() {
            let (replicas, available) = (self.sets[index].replicas, self.sets[index].status.available);
            let not_serving = (replicas - available).max(0);
            let gain = (size - replicas).clamp(-(not_serving + spare), room);
            room -= gain.max(0);
            spare -= (-gain - not_serving).max(0);
            moved |= self.resize(index, replicas + gain);
        }
        moved
    }
}
