//! The scheduler's filters for one node, and in [`choose`] its scores.

pub mod preemption;
mod scores;

pub use scores::{Candidate, choose};

use hpalab_model::nodes::{AntiAffinity, Pool};
use hpalab_model::pod::Size;

/// What the scheduler reads of a pod.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PodRequest {
    /// The caller's number for its workload. Anti-affinity holds between pods with the same.
    pub workload: usize,
    pub requests: Size,
    pub anti_affinity: AntiAffinity,
    /// Of the pools' taints.
    pub tolerated: u32,
}

/// A node's capacity, and the pods that take it up.
#[derive(Debug)]
pub struct NodeInfo {
    allocatable: Size,
    /// What its neighbours request, and how many more pods it may run.
    reserved: Size,
    max_pods: i32,
    taints: u32,
    /// Each kind of pod, and how many there are of it.
    pods: Vec<(PodRequest, i32)>,
    pod_count: i32,
}

impl NodeInfo {
    /// A new node, which runs only the pool's neighbours.
    pub fn of_pool(pool: &Pool) -> Self {
        Self {
            allocatable: pool.allocatable,
            taints: pool.taints,
            reserved: pool.reserved(),
            max_pods: pool.max_pods - pool.neighbours.len() as i32,
            pods: Vec::new(),
            pod_count: 0,
        }
    }

    #[inline]
    pub fn allocatable(&self) -> Size {
        self.allocatable
    }

    /// Without its neighbours.
    #[inline]
    pub fn pods(&self) -> &[(PodRequest, i32)] {
        &self.pods
    }

    #[inline]
    pub fn pod_count(&self) -> i32 {
        self.pod_count
    }

    #[inline]
    pub fn pods_of(&self, workload: usize) -> i32 {
        self.pods.iter().filter(|(pod, _)| pod.workload == workload).map(|(_, count)| count).sum()
    }

    /// With its neighbours' requests.
    #[inline]
    pub fn requested(&self) -> Size {
        self.pods.iter().fold(self.reserved, |sum, (pod, count)| sum + pod.requests * f64::from(*count))
    }

    /// How many more such pods fit.
    #[inline]
    pub fn room_for(&self, pod: &PodRequest) -> i32 {
        let mut free = Size {
            cpu: self.allocatable.cpu - self.reserved.cpu,
            memory: self.allocatable.memory - self.reserved.memory,
        };
        let mut alike = 0;
        for (other, count) in &self.pods {
            if other == pod {
                alike = *count;
            } else {
                free = free + other.requests * -f64::from(*count);
            }
        }
        // The margin keeps three pods of 0.1 cores from missing a node of 0.3.
        let fit = |free: f64, each: f64| if each > 0.0 { (free / each + 1e-9) as i32 } else { i32::MAX };
        let by_resources = fit(free.cpu, pod.requests.cpu).min(fit(free.memory, pod.requests.memory));
        let room = by_resources.saturating_sub(alike).min(self.max_pods - self.pod_count);
        match pod.anti_affinity {
            _ if self.taints & !pod.tolerated != 0 => 0,
            AntiAffinity::Hard => room.min(1 - self.pods_of(pod.workload)).max(0),
            _ => room.max(0),
        }
    }

    #[inline]
    pub fn add(&mut self, pod: &PodRequest, count: i32) {
        self.pod_count += count;
        match self.pods.iter_mut().find(|(other, _)| other == pod) {
            Some((_, present)) => *present += count,
            None => self.pods.push((*pod, count)),
        }
    }

    pub fn remove(&mut self, pod: &PodRequest, count: i32) {
        self.add(pod, -count);
        self.pods.retain(|(_, count)| *count > 0);
    }

    /// Adds as many as fit of `count` pods, and returns how many do not.
    #[inline]
    pub fn fill(&mut self, pod: &PodRequest, count: i32) -> i32 {
        let placed = self.room_for(pod).min(count);
        if placed > 0 {
            self.add(pod, placed);
        }
        count - placed
    }

    /// Returns how many of its pods there were.
    #[inline]
    pub fn remove_workload(&mut self, workload: usize) -> i32 {
        let count = self.pods_of(workload);
        if count > 0 {
            self.pod_count -= count;
            self.pods.retain(|(pod, _)| pod.workload != workload);
        }
        count
    }
}

/// Written out so that `clone_from` reuses the list of pods.
impl Clone for NodeInfo {
    fn clone(&self) -> Self {
        Self { pods: self.pods.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let mut pods = std::mem::take(&mut self.pods);
        pods.clone_from(&source.pods);
        *self = Self { pods, ..*source };
    }
}
