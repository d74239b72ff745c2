//! The VPA in a run: what its recommender reads of the pods, and what its updater does to them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use hpalab_controllers::vpa::admission::{admit, with_recommended};
use hpalab_controllers::vpa::updater::{self, QUICK_OOM, Resize};
use hpalab_controllers::vpa::{INTERVAL, MemoryPeak, Recommender};
use hpalab_model::pod::{Origin, PodSpec, Resource, Size};
use hpalab_model::qos::Qos;
use hpalab_model::scenario::Setup;
use hpalab_model::snapshot::Phase;
use hpalab_model::vpa::{Recommendation, UpdateMode, Vpa};
use hpalab_model::{Time, Version};

use super::Workload;
use super::pods::{PodGroup, PodSize, Pods};
use crate::trace::{Entry, Sizes, VpaAction};

/// The first with `InPlacePodVerticalScaling` on by default.
const RESIZES_SINCE: Version = Version(33);

pub(crate) struct VerticalAutoscaler<'a> {
    pub next_round: Time,
    spec: &'a Vpa,
    recommender: Recommender,
    recommendations: Vec<Recommendation>,
    /// For each of the pod's containers, the recommender's number for it. It does not see init containers.
    tracked: Vec<Option<usize>>,
    /// By the pod's id, and within that by container.
    peaks: Vec<MemoryPeak>,
    /// By the pod's id: whether its last run ended soon for lack of memory.
    has_quick_oom: BTreeMap<u32, bool>,
    /// By the pod's id: a resize that waits for room, and since when.
    deferred: BTreeMap<u32, (Time, PodSpec)>,
    target: Option<Size>,
    used: Option<Size>,
}

/// The API server and the kubelets, for one round of the updater.
struct Round<'a> {
    /// Those of the ReplicaSet in hand: each one's id and group.
    pods: Vec<(u32, &'a PodGroup)>,
    setup: &'a Setup,
    disruptions_allowed: i32,
    evicted: Vec<u32>,
    refused: i32,
    resized: Vec<(u32, PodSpec)>,
}

/// A VPA that has a recommendation has applied it to the pods that run.
pub(crate) fn initial_pod(setup: &Setup) -> Cow<'_, PodSpec> {
    let pod = &setup.deployment.pod;
    setup.vpa.as_ref().map_or(Cow::Borrowed(pod), |vpa| Cow::Owned(admit(vpa, &vpa.recommendations, pod)))
}

impl<'a> VerticalAutoscaler<'a> {
    pub fn new(setup: &'a Setup) -> Option<Self> {
        let (spec, mut recommender) = (setup.vpa.as_ref()?, Recommender::default());
        let containers = setup.deployment.pod.containers.iter();
        let tracked = containers.map(|container| {
            let known = spec.recommendations.iter().find(|own| own.container == container.name);
            known.inspect(|known| recommender.resume(known, setup.initial_replicas()));
            (!matches!(container.origin, Origin::NativeSidecar(_)))
                .then(|| recommender.track(&container.name))
        });
        Some(Self {
            next_round: INTERVAL,
            spec,
            tracked: tracked.collect(),
            recommender,
            recommendations: spec.recommendations.clone(),
            peaks: Vec::new(),
            has_quick_oom: BTreeMap::new(),
            deferred: BTreeMap::new(),
            target: None,
            used: None,
        })
    }

    fn read_samples(&mut self, now: Time, pods: &mut Pods<'_>) {
        let (tick, containers) = (pods.template.schedule.readable(now, pods.tick), self.tracked.len());
        self.peaks.resize(pods.created as usize * containers, MemoryPeak::default());
        let (mut used, mut sampled) = (Size::default(), 0);
        for group in pods.groups.iter().filter(|group| !group.lifecycle.hidden) {
            let Some((_, usage)) = group.meter.usage(tick) else { continue };
            sampled += group.count();
            for (place, (container, usage)) in self.tracked.iter().zip(usage).enumerate() {
                let (Some(cpu), Some(memory)) = (usage.cpu, usage.memory) else { continue };
                used = used
                    + Size { cpu: cpu as f64, memory: memory as f64 } * (f64::from(group.count()) / 1000.0);
                let Some(container) = *container else { continue };
                self.recommender.add_cpu(container, now, cpu, group.count());
                for pod in &group.pods {
                    self.recommender.add_memory(
                        container,
                        &mut self.peaks[pod.id as usize * containers + place],
                        now,
                        memory / 1000,
                    );
                }
            }
        }
        self.used = (sampled > 0).then(|| used * (1.0 / f64::from(sampled)));
        pods.steps += pods.totals.total as u64;
        for kill in std::mem::take(&mut pods.oom_kills) {
            let group = pods.groups.iter().find(|group| group.pods.iter().any(|pod| pod.id == kill.pod));
            let Some((group, tracked)) = group.zip(self.tracked[kill.container]) else { continue };
            let container = &group.size.spec.containers[kill.container];
            let request =
                container.resources.request(&Resource::Memory).map_or(0, |request| request.milli() / 1000);
            self.recommender.add_oom(
                tracked,
                &mut self.peaks[kill.pod as usize * containers + kill.container],
                kill.at,
                request,
            );
            self.has_quick_oom
                .insert(kill.pod, kill.after < QUICK_OOM && !self.spec.policy_of(&container.name).is_off);
            pods.steps += pods.groups.len() as u64;
        }
    }

    fn seen<'g>(&self, now: Time, pod: u32, created: Time, group: &'g PodGroup) -> updater::Pod<'g> {
        updater::Pod {
            spec: &group.size.spec,
            age: now - created,
            is_pending: group.lifecycle.phase() == Phase::Pending,
            has_quick_oom: self.has_quick_oom.get(&pod) == Some(&true),
            resize: self.deferred.get(&pod).map(|(since, _)| (Resize::Deferred, now - *since)),
        }
    }
}

impl updater::Api for Round<'_> {
    fn evict(&mut self, pod: usize) -> bool {
        let (id, group) = self.pods[pod];
        let is_allowed = group.try_eviction(&mut self.disruptions_allowed, &self.setup.deployment.placement);
        self.evicted.extend(is_allowed.then_some(id));
        self.refused += i32::from(!is_allowed);
        is_allowed
    }

    fn resize(&mut self, pod: usize, spec: PodSpec) -> bool {
        let (id, group) = self.pods[pod];
        let is_allowed = self.setup.scenario.cluster.release.version >= RESIZES_SINCE
            && Qos::of(&spec) == Qos::of(&group.size.spec);
        self.resized.extend(is_allowed.then_some((id, spec)));
        is_allowed
    }
}

impl Workload<'_> {
    /// One round of the recommender, and then of the updater. `grow` is asked whether a node has room for one of its
    /// pods to go from some requests to others, and takes that room. Returns whether any pod changed.
    #[inline(never)]
    pub fn run_vpa(&mut self, mut grow: impl FnMut(u32, Size, Size) -> bool) -> bool {
        let (now, Some(vpa)) = (self.now, &mut self.vpa) else { return false };
        vpa.next_round += INTERVAL;
        vpa.read_samples(now, &mut self.pods);
        vpa.recommendations = vpa.recommender.recommend(vpa.spec);
        self.admit_recommended();
        self.record_sizes();

        let disruptions_allowed = self.disruptions_allowed();
        let Self { vpa: Some(vpa), pods, recorder, .. } = self else { return false };
        let mut round = Round {
            pods: Vec::new(),
            setup: self.setup,
            disruptions_allowed,
            evicted: Vec::new(),
            refused: 0,
            resized: Vec::new(),
        };
        let live = || {
            pods.groups.iter().filter(|group| group.lifecycle.is_bound() && group.lifecycle.gone_at.is_none())
        };
        for set in self.deployment.sets() {
            let own = live()
                .filter(|group| group.revision == set.revision)
                .flat_map(|group| group.pods.iter().map(move |pod| (pod, group)));
            let seen: Vec<_> =
                own.clone().map(|(pod, group)| vpa.seen(now, pod.id, pod.created, group)).collect();
            round.pods = own.map(|(pod, group)| (pod.id, group)).collect();
            updater::update(vpa.spec, &vpa.recommendations, set.replicas, &seen, &mut round);
        }
        let Round { mut evicted, refused, resized, .. } = round;
        evicted.sort_unstable();
        vpa.deferred.extend(resized.into_iter().map(|(pod, spec)| (pod, (now, spec))));

        // The kubelet does a resize once its node has room.
        let mut asked = std::mem::take(&mut vpa.deferred);
        let (mut done, mut waiting): (Vec<(PodSpec, Vec<u32>)>, _) = (Vec::new(), 0);
        for (pod, group) in live().flat_map(|group| group.pods.iter().map(move |pod| (pod, group))) {
            let Some((since, spec)) =
                asked.remove(&pod.id).filter(|_| evicted.binary_search(&pod.id).is_err())
            else {
                continue;
            };
            if pod.node.is_some_and(|node| !grow(node, group.size.requests, spec.requests())) {
                waiting += i32::from(since == now);
                vpa.deferred.insert(pod.id, (since, spec));
            } else if let Some((_, alike)) = done.iter_mut().find(|(other, _)| *other == spec) {
                alike.push(pod.id);
            } else {
                done.push((spec, vec![pod.id]));
            }
        }
        let resized = done.iter().map(|(_, alike)| alike.len() as i32).sum();
        for (spec, mut alike) in done {
            alike.sort_unstable();
            let size = if *pods.template.size.spec == spec {
                pods.template.size.clone()
            } else {
                Rc::new(PodSize::new(spec, &self.sources))
            };
            pods.resize(now, |pod| alike.binary_search(&pod.id).is_ok(), &size);
        }
        if !evicted.is_empty() {
            pods.delete(now, |pod| evicted.binary_search(&pod.id).is_ok(), recorder);
        }
        let counts = [
            (resized, VpaAction::Resized),
            (waiting, VpaAction::ResizeDeferred),
            (evicted.len() as i32, VpaAction::Evicted),
            (refused, VpaAction::EvictionRefused),
        ];
        for (pods, action) in counts.into_iter().filter(|(pods, _)| *pods > 0) {
            recorder.log(now, Entry::Vpa { pods, action });
        }
        resized > 0 || !evicted.is_empty()
    }

    /// Pods that are created from now on get the present recommendation.
    pub(super) fn admit_recommended(&mut self) {
        let Some(vpa) = self.vpa.as_mut().filter(|vpa| !vpa.recommendations.is_empty()) else { return };
        let recommended = with_recommended(vpa.spec, &vpa.recommendations, &self.setup.deployment.pod);
        vpa.target = Some(recommended.requests());
        if vpa.spec.mode != UpdateMode::Off && *self.pods.template.size.spec != recommended {
            self.pods.template.size = Rc::new(PodSize::new(recommended, &self.sources));
        }
    }

    pub(super) fn record_sizes(&mut self) {
        let Some(vpa) = &self.vpa else { return };
        let (mut requested, mut count) = (self.pods.template.size.requests, 0);
        for group in self.pods.groups.iter().filter(|group| group.lifecycle.gone_at.is_none()) {
            // A running mean is exact for pods of one size.
            count += group.count();
            let share = f64::from(group.count()) / f64::from(count);
            requested = if share == 1.0 {
                group.size.requests
            } else {
                requested + (group.size.requests + requested * -1.0) * share
            };
        }
        self.recorder.sizes(Sizes { at: self.now, requested, target: vpa.target, used: vpa.used });
    }
}
