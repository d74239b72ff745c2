//! What nodes do to pods: taking them on, giving them up, and vanishing under them.

use std::rc::Rc;

use hpalab_model::Time;
use hpalab_model::pod::Size;

use super::group::{Pod, PodGroup};
use super::replica_sets::record_gone;
use super::{PodSize, Pods};
use crate::record::Recorder;

impl Pods<'_> {
    /// Each pod that is on a node, with that node's id.
    pub fn on_nodes(&self) -> impl Iterator<Item = (u32, &Pod, &PodGroup)> {
        let groups = self.groups.iter();
        groups.flat_map(|group| group.pods.iter().filter_map(move |pod| Some((pod.node?, pod, group))))
    }

    /// The pods that wait for a node.
    pub fn unscheduled(&self) -> impl Iterator<Item = &PodGroup> {
        self.groups.iter().filter(|group| !group.lifecycle.is_bound())
    }

    /// Offers each pod that has no node and was created by `created_by` to `place`, oldest first.
    /// `place` is given the pod's requests, its revision and whether it is running already. It answers with a node that
    /// has room.
    pub fn bind(
        &mut self,
        now: Time,
        created_by: Time,
        mut place: impl FnMut(Size, u32, bool) -> Option<u32>,
    ) {
        for index in 0..self.groups.len() {
            let group = &mut self.groups[index];
            let is_due = group.lifecycle.created <= created_by;
            let unplaced = group.pods.iter_mut().take_while(|pod| pod.node.is_none() && is_due);
            let placed = unplaced
                .map_while(|pod| {
                    place(group.size.requests, group.revision, group.lifecycle.is_bound())
                        .map(|node| pod.node = Some(node))
                })
                .count();
            // The initial pods are already running when they are given their nodes.
            if placed == 0 || group.lifecycle.is_bound() {
                continue;
            }
            let pods = group.pods.drain(..placed).map(|pod| Pod { created: now, ..pod }).collect();
            let mut bound = group.with_pods(pods);
            bound.lifecycle.bind(now);
            self.groups.push(bound);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// Deletes pods, which shut down as usual.
    pub fn delete(&mut self, now: Time, is_chosen: impl Fn(&Pod) -> bool, recorder: &mut Recorder) {
        for index in self.split_off(|pod, group| group.lifecycle.gone_at.is_none() && is_chosen(pod)) {
            self.terminate(now, index, self.groups[index].pods.len(), recorder);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// Gives running pods other requests and limits. They keep their age and their samples.
    pub fn resize(&mut self, now: Time, is_chosen: impl Fn(&Pod) -> bool, size: &Rc<PodSize>) {
        for index in self.split_off(|pod, _| is_chosen(pod)) {
            let group = &mut self.groups[index];
            (group.size, group.lifecycle.next_change) = (size.clone(), now);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// Removes pods at once.
    pub fn remove(&mut self, now: Time, is_chosen: impl Fn(&Pod) -> bool, recorder: &mut Recorder) {
        for group in &mut self.groups {
            record_gone(now, group.pods.extract_if(.., |pod| is_chosen(pod)), recorder);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// A node's pods stop answering, and Kubernetes takes them for Ready until `noticed`.
    pub fn lose_node(&mut self, now: Time, node: u32, noticed: Time) {
        for index in self.split_off(|pod, _| pod.node == Some(node)) {
            self.groups[index].lifecycle.lose_node(now, noticed);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// A StatefulSet's pods on a silent node stay Terminating, since no kubelet confirms that they have stopped.
    pub fn strand(&mut self, now: Time, node: u32) {
        for index in self.split_off(|pod, _| pod.node == Some(node)) {
            let lifecycle = &mut self.groups[index].lifecycle;
            (lifecycle.gone_at, lifecycle.next_change) = (Some(Time::NEVER), now);
        }
        self.groups.retain(|group| !group.pods.is_empty());
    }

    /// The ReplicaSet controller's choice where there are nodes: among equally ready pods, those that share
    /// their node with the most others go first.
    pub(super) fn delete_most_crowded(
        &mut self,
        now: Time,
        revision: u32,
        surplus: i32,
        recorder: &mut Recorder,
    ) {
        let mut crowds: Vec<i32> = Vec::new();
        for (node, ..) in self.on_nodes().filter(|(.., group)| group.lifecycle.gone_at.is_none()) {
            crowds.resize(crowds.len().max(node as usize + 1), 0);
            crowds[node as usize] += 1;
        }
        let mut ranks = Vec::new();
        for group in
            self.groups.iter().filter(|group| group.revision == revision && group.lifecycle.gone_at.is_none())
        {
            ranks.extend(group.pods.iter().map(|pod| {
                let crowd = pod.node.map(|node| crowds[node as usize]);
                (group.rank_of(pod).on_node(crowd), std::cmp::Reverse(pod.id))
            }));
        }
        self.steps += ranks.len() as u64;
        ranks.sort_unstable();
        let mut to_delete: Vec<u32> = ranks.iter().take(surplus as usize).map(|(_, id)| id.0).collect();
        to_delete.sort_unstable();
        self.delete(now, |pod| to_delete.binary_search(&pod.id).is_ok(), recorder);
    }

    /// Moves the chosen pods into groups of their own, whose places it returns. Others may be left empty.
    fn split_off(&mut self, is_chosen: impl Fn(&Pod, &PodGroup) -> bool) -> std::ops::Range<usize> {
        let first = self.groups.len();
        for index in 0..first {
            let group = &mut self.groups[index];
            let pods = std::mem::take(&mut group.pods);
            self.steps += pods.len() as u64;
            let (chosen, rest): (Vec<_>, _) = pods.into_iter().partition(|pod| is_chosen(pod, group));
            group.pods = rest;
            if !chosen.is_empty() {
                let apart = group.with_pods(chosen);
                self.groups.push(apart);
            }
        }
        first..self.groups.len()
    }
}
