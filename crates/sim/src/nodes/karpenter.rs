//! Launching and removing nodes at Karpenter's word.

use hpalab_controllers::karpenter::{
    self, BATCH_IDLE, BATCH_MAX, Command, NodeState, Observed, VALIDATION_DELAY,
};
use hpalab_controllers::scheduler::PodRequest;
use hpalab_model::Time;
use hpalab_model::scenario::Setup;

use super::scheduling::pod_request;
use super::{Cluster, Node, State};
use crate::trace::NodeEvent;
use crate::workload::{Workload, initial_pod};

#[derive(Default)]
pub(super) struct KarpenterState {
    /// When the first of the Pending pods came, and when they are dealt with.
    batch: Option<(Time, Time)>,
    /// With the time at which it is checked again and carried out.
    command: Option<(Time, Command)>,
}

impl KarpenterState {
    pub fn next_time(&self) -> Time {
        let validation = self.command.as_ref().map_or(Time::NEVER, |(at, _)| *at);
        self.batch.map_or(validation, |(_, at)| at.min(validation))
    }

    pub fn notice_pending(&mut self, now: Time) {
        let first = self.batch.map_or(now, |(first, _)| first);
        self.batch = Some((first, (now + BATCH_IDLE).min(first + BATCH_MAX)));
    }
}

impl Cluster<'_> {
    /// The run starts with the nodes that Karpenter would launch for all the initial pods at once.
    pub fn launch_for<'s>(&mut self, setups: impl Iterator<Item = (&'s Setup, i32)>) {
        let pods = setups
            .enumerate()
            .map(|(index, (setup, count))| (pod_request(index, setup, initial_pod(setup).requests()), count));
        self.launch_initial(pods.collect());
    }

    /// Under a NodePool's limits, one round may launch less than it is allowed to.
    pub(super) fn launch_initial(&mut self, pods: Vec<(PodRequest, i32)>) {
        while let Some(offerings) = self
            .observed(pods.clone(), &[])
            .map(|observed| karpenter::provision(&observed))
            .filter(|all| !all.is_empty())
        {
            offerings.into_iter().for_each(|offering| {
                self.add_node(Time::ZERO, self.spec.pools.len() + offering, State::Ready)
            });
        }
    }

    pub(super) fn run_karpenter(&mut self, now: Time, is_scan: bool, workloads: &mut [Workload<'_>]) {
        let is_batch_over = self.karpenter.batch.take_if(|(_, at)| *at <= now).is_some();
        let pending =
            workloads.iter().enumerate().flat_map(|(index, workload)| self.without_a_node(index, workload));
        let pending: Vec<_> = pending.map(|pods| (pods.request, pods.count)).collect();
        let needs_room = !pending.is_empty() || self.nodes.iter().any(Node::is_draining);
        if needs_room && (is_batch_over || is_scan && self.karpenter.batch.is_none()) {
            let offerings = self.observed(pending, workloads).map(|observed| karpenter::provision(&observed));
            offerings.into_iter().flatten().for_each(|offering| _ = self.launch(now, offering, workloads));
        }
        if let Some((_, command)) = self.karpenter.command.take_if(|(at, _)| *at <= now) {
            if self
                .observed(Vec::new(), workloads)
                .is_some_and(|observed| karpenter::is_still_valid(&command, now, &observed))
            {
                self.carry_out(now, &command, workloads);
            }
        } else if is_scan && self.karpenter.command.is_none() {
            workloads[0].pods.steps += (self.nodes.len() * self.nodes.len()) as u64 / super::NODES_PER_STEP;
            match self.observed(Vec::new(), workloads).map(|observed| karpenter::consolidate(now, &observed))
            {
                Some(Ok(command)) => self.karpenter.command = Some((now + VALIDATION_DELAY, command)),
                Some(Err(later)) => self.idle_until = later,
                None => {}
            }
        }
    }

    fn carry_out(&mut self, now: Time, command: &Command, workloads: &mut [Workload<'_>]) {
        let replacement = command.replacement.map(|offering| self.launch(now, offering, workloads));
        for &id in &command.nodes {
            let Some(place) = self.place_of(id) else { continue };
            self.cordon(place, Time::NEVER);
            self.nodes[place].replacement = replacement;
            self.log(
                now,
                id,
                NodeEvent::Consolidated { is_empty: command.is_for_empty, replacement },
                workloads,
            );
        }
    }

    /// Returns the new node's id.
    fn launch(&mut self, now: Time, offering: usize, workloads: &mut [Workload<'_>]) -> u32 {
        let (id, wait) = (
            self.places.len() as u32,
            self.spec.karpenter.as_ref().map_or(Time::ZERO, |spec| spec.provision_time),
        );
        self.add_node(now, self.spec.pools.len() + offering, State::Provisioning { ready_at: now + wait });
        self.log(now, id, NodeEvent::Launched, workloads);
        id
    }

    pub(super) fn replacement_of(&self, place: usize) -> Option<&Node> {
        Some(&self.nodes[self.place_of(self.nodes[place].replacement?)?])
    }

    fn observed(&self, pending: Vec<(PodRequest, i32)>, workloads: &[Workload<'_>]) -> Option<Observed<'_>> {
        let (spec, written) = (self.spec.karpenter.as_ref()?, self.spec.pools.len());
        let nominated: Vec<u32> = self.nodes.iter().filter_map(|node| node.replacement).collect();
        let nodes = self.nodes.iter().map(|node| karpenter::Node {
            id: node.id,
            offering: node.pool.checked_sub(written),
            info: &node.info,
            state: match node.state {
                State::Provisioning { .. } => NodeState::Upcoming,
                State::Ready => NodeState::Ready,
                State::Draining { .. } => NodeState::Leaving,
                State::Lost { .. } => NodeState::Lost,
            },
            last_pod_event: node.last_pod_event,
            is_nominated: nominated.contains(&node.id),
        });
        let is_guarded = |workload: &Workload<'_>| {
            workload.setup.deployment.placement.forbids_disruption || workload.disruptions_allowed() < 1
        };
        Some(Observed {
            spec,
            offerings: self.pools[written..]
                .iter()
                .map(|pool| (&pool.empty_node, pool.hourly_price))
                .collect(),
            nodes: nodes.collect(),
            pending,
            is_guarded: workloads.iter().map(is_guarded).collect(),
        })
    }
}
