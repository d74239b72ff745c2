//! Which pods make way for one of a higher priority (the `DefaultPreemption` plugin).

use std::cmp::Reverse;

use hpalab_model::Time;

use super::{NodeInfo, PodRequest};

/// A pod with a lower priority than the one that needs room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Victim {
    pub id: u32,
    pub request: PodRequest,
    pub priority: i32,
    pub started: Time,
}

/// The pods that must leave one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Eviction {
    /// The most important first.
    pub victims: Vec<Victim>,
    /// How many of them a PodDisruptionBudget would keep. The scheduler avoids that, but goes ahead if it must.
    violations: usize,
}

/// The fewest and least important of `lower` without which the pod fits. `allowed` has what each workload's budget has left.
pub fn victims_on(node: &NodeInfo, pod: &PodRequest, lower: &[Victim], allowed: &[i32]) -> Option<Eviction> {
    let mut node = node.clone();
    lower.iter().for_each(|victim| node.remove(&victim.request, 1));
    if lower.is_empty() || node.room_for(pod) == 0 {
        return None;
    }
    let importance = |victim: &Victim| (Reverse(victim.priority), victim.started, victim.id);
    let (mut lower, mut allowed) = (lower.to_vec(), allowed.to_vec());
    lower.sort_by_key(importance);
    let (guarded, free): (Vec<_>, Vec<_>) = lower.into_iter().partition(|victim| {
        let left = &mut allowed[victim.request.workload];
        *left = left.saturating_sub(1);
        *left < 0
    });
    // Each is put back, and stays if the pod still fits.
    let mut must_go = |victim: &Victim| {
        node.add(&victim.request, 1);
        let is_in_the_way = node.room_for(pod) == 0;
        if is_in_the_way {
            node.remove(&victim.request, 1);
        }
        is_in_the_way
    };
    let mut victims: Vec<_> = guarded.into_iter().filter(&mut must_go).collect();
    let violations = victims.len();
    victims.extend(free.into_iter().filter(must_go));
    victims.sort_by_key(importance);
    Some(Eviction { victims, violations })
}

impl Eviction {
    /// The node with the least wins.
    pub fn harm(&self) -> impl Ord + use<> {
        let first = self.victims.first();
        // Each counts from the lowest priority that there is, so that more victims never add up to less.
        let sum: i64 =
            self.victims.iter().map(|victim| i64::from(victim.priority) - i64::from(i32::MIN)).sum();
        (
            self.violations,
            first.map(|victim| victim.priority),
            sum,
            self.victims.len(),
            Reverse(first.map(|victim| victim.started)),
        )
    }
}
