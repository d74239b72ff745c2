//! Pending pods that take the room of pods with a lower priority.

use std::cmp::Reverse;

use hpalab_controllers::scheduler::NodeInfo;
use hpalab_controllers::scheduler::preemption::{Victim, victims_on};
use hpalab_model::Time;

use super::Cluster;
use super::scheduling::pod_request;
use crate::trace::Entry;
use crate::workload::Workload;

/// A pod that must go, and the workload that gets its room.
pub(crate) type Preempted = (Victim, usize);

/// A node as it will be once its terminating pods are gone and its nominated pods have come.
struct Outlook {
    info: NodeInfo,
    pods: Vec<Victim>,
}

impl Cluster<'_> {
    /// Nominates a node for each Pending pod that can get one this way, and chooses the victims. `None` where that
    /// changes nothing for any other pod.
    pub fn nominate(&mut self, now: Time, workloads: &[Workload<'_>]) -> Option<Vec<Preempted>> {
        let priority = |index: usize| workloads[index].setup.deployment.placement.priority;
        let lowest = (0..workloads.len()).map(priority).min()?;
        let may_preempt = |index: &usize| {
            let Workload { setup, pods, .. } = &workloads[*index];
            let placement = &setup.deployment.placement;
            // Room would not be enough for a pod that must also keep a spread.
            placement.priority > lowest
                && placement.preempts
                && placement.spread.is_none_or(|spread| !spread.is_required)
                && pods.unscheduled().next().is_some()
        };
        let mut waiting: Vec<usize> = (0..workloads.len()).filter(may_preempt).collect();
        if waiting.is_empty() && self.nominated.iter().all(|pods| *pods == 0) {
            return None;
        }
        waiting.sort_by_key(|index| Reverse(priority(*index)));
        self.nominated.fill(0);
        let before: Vec<i32> =
            self.nodes.iter_mut().map(|node| std::mem::replace(&mut node.reserved_for, i32::MIN)).collect();
        let (mut outlooks, mut preempted) = (self.outlooks(workloads), Vec::new());
        let mut allowed: Vec<i32> = workloads.iter().map(Workload::disruptions_allowed).collect();
        for index in waiting {
            let Workload { setup, pods, .. } = &workloads[index];
            let open: Vec<usize> =
                (0..self.nodes.len()).filter(|place| self.nodes[*place].is_open(now, setup)).collect();
            for group in pods.unscheduled() {
                let pod = pod_request(index, setup, group.size.requests);
                for _ in &group.pods {
                    let freed = open
                        .iter()
                        .find(|place| outlooks[**place].info.room_for(&pod) > 0)
                        .map(|place| (*place, Vec::new()));
                    let cleared = || {
                        let options = open.iter().filter_map(|place| {
                            let Outlook { info, pods } = &outlooks[*place];
                            let lower: Vec<_> = pods
                                .iter()
                                .copied()
                                .filter(|other| other.priority < priority(index))
                                .collect();
                            Some((*place, victims_on(info, &pod, &lower, &allowed)?))
                        });
                        options
                            .min_by_key(|(_, eviction)| eviction.harm())
                            .map(|(place, eviction)| (place, eviction.victims))
                    };
                    let Some((place, victims)) = freed.or_else(cleared) else { break };
                    let Outlook { info, pods } = &mut outlooks[place];
                    pods.retain(|other| !victims.contains(other));
                    for victim in victims {
                        info.remove(&victim.request, 1);
                        allowed[victim.request.workload] = allowed[victim.request.workload].saturating_sub(1);
                        preempted.push((victim, index));
                    }
                    info.add(&pod, 1);
                    self.nodes[place].reserved_for = self.nodes[place].reserved_for.max(priority(index));
                    self.nominated[index] += 1;
                }
            }
        }
        let is_any_released = self.nodes.iter().zip(before).any(|(node, before)| node.reserved_for < before);
        (is_any_released || !preempted.is_empty()).then_some(preempted)
    }

    fn outlooks(&self, workloads: &[Workload<'_>]) -> Vec<Outlook> {
        let mut outlooks: Vec<_> =
            self.nodes.iter().map(|node| Outlook { info: node.info.clone(), pods: Vec::new() }).collect();
        for (index, Workload { setup, pods, .. }) in workloads.iter().enumerate() {
            for (node, pod, group) in pods.on_nodes() {
                let Some(outlook) = self.place_of(node).map(|place| &mut outlooks[place]) else { continue };
                let (request, priority) =
                    (pod_request(index, setup, group.size.requests), setup.deployment.placement.priority);
                match group.lifecycle.gone_at {
                    Some(_) => outlook.info.remove(&request, 1),
                    None => outlook.pods.push(Victim { id: pod.id, request, priority, started: pod.created }),
                }
            }
        }
        outlooks
    }
}

/// The victims shut down as usual. A PodDisruptionBudget does not stop this.
pub(crate) fn delete_victims(now: Time, mut preempted: Vec<Preempted>, workloads: &mut [Workload<'_>]) {
    preempted.sort_by_key(|(victim, by)| (victim.request.workload, *by));
    for alike in preempted.chunk_by(|(one, by), (other, other_by)| {
        (one.request.workload, by) == (other.request.workload, other_by)
    }) {
        let Workload { pods, recorder, .. } = &mut workloads[alike[0].0.request.workload];
        pods.delete(now, |pod| alike.iter().any(|(victim, _)| victim.id == pod.id), recorder);
        recorder.log(now, Entry::Preempted { pods: alike.len() as i32, by: alike[0].1 });
    }
}
