//! Which running pods get the recommended requests now, and how (`pkg/updater` upstream).

use hpalab_model::Time;
use hpalab_model::pod::PodSpec;
use hpalab_model::vpa::{EvictionRequirement, Recommendation, UpdateMode, Vpa};

use super::admission::{Applicable, admit, applicable};

/// A pod within its bounds is left alone until it is this old, and then while it is this near its target.
const LEAST_AGE: Time = Time::hours(12);
const LEAST_DIFFERENCE: f64 = 0.1;
/// A container that ran out of memory sooner than this after its start gets any new target at once.
pub const QUICK_OOM: Time = Time::minutes(10);
const DEFERRED_TIMEOUT: Time = Time::minutes(5);
const IN_PROGRESS_TIMEOUT: Time = Time::hours(1);

/// One that has a node, and is neither terminating nor finished.
#[derive(Clone, Copy, Debug)]
pub struct Pod<'a> {
    pub spec: &'a PodSpec,
    pub age: Time,
    pub is_pending: bool,
    /// The last run of a container that the VPA controls ended within [`QUICK_OOM`], for lack of memory.
    pub has_quick_oom: bool,
    /// An unfinished one, and how long the updater has watched it.
    pub resize: Option<(Resize, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resize {
    /// The node has no room now.
    Deferred,
    InProgress,
    /// `Infeasible` or `Error`.
    Failed,
}

/// The API server. A pod is given by its place, and each call returns whether it was allowed.
pub trait Api {
    fn evict(&mut self, pod: usize) -> bool;
    fn resize(&mut self, pod: usize, spec: PodSpec) -> bool;
}

#[derive(Clone, Copy, Default)]
struct Need {
    is_out_of_bounds: bool,
    grows: bool,
    /// Of each resource, as a share of the pod's request, and summed.
    difference: f64,
    meets_requirements: bool,
}

/// How many pods may be disturbed: half of the replicas, or the only one.
struct Budget {
    replicas: i32,
    running: i32,
    spent: i32,
}

/// One round over the pods of one ReplicaSet, which asks for `replicas`.
pub fn update(
    vpa: &Vpa,
    recommendations: &[Recommendation],
    replicas: i32,
    pods: &[Pod<'_>],
    api: &mut impl Api,
) {
    if matches!(vpa.mode, UpdateMode::Off | UpdateMode::Initial)
        || (pods.len() as i32) < vpa.min_replicas
        || replicas == 0
    {
        return;
    }
    let mut budget =
        Budget { replicas, running: pods.iter().filter(|pod| !pod.is_pending).count() as i32, spent: 0 };
    let mut to_evict = due_in_order(vpa, recommendations, pods);
    if vpa.mode == UpdateMode::InPlaceOrRecreate {
        to_evict.retain(|place| match pods[*place] {
            pod if pod.is_pending || !budget.has_room() => false,
            Pod { resize: Some(resize), .. } => is_given_up(resize),
            pod => {
                let is_resized = api.resize(*place, admit(vpa, recommendations, pod.spec));
                budget.spent += i32::from(is_resized);
                !is_resized
            }
        });
    }
    for place in to_evict {
        let pod = pods[place];
        if (pod.is_pending || budget.has_room() && pod.resize.is_none_or(is_given_up)) && api.evict(place) {
            budget.spent += i32::from(!pod.is_pending);
        }
    }
}

impl Budget {
    fn has_room(&self) -> bool {
        let Self { replicas, running, spent } = *self;
        running - spent > replicas - replicas / 2 || (replicas, running, spent) == (1, 1, 0)
    }
}

fn is_given_up((resize, watched): (Resize, Time)) -> bool {
    match resize {
        Resize::Deferred => watched > DEFERRED_TIMEOUT,
        Resize::InProgress => watched > IN_PROGRESS_TIMEOUT,
        Resize::Failed => true,
    }
}

/// Pods that are to grow go first, and then those that are furthest off.
fn due_in_order(vpa: &Vpa, recommendations: &[Recommendation], pods: &[Pod<'_>]) -> Vec<usize> {
    let (mut due, mut last) = (Vec::new(), None::<(&PodSpec, Need)>);
    for (place, pod) in pods.iter().enumerate() {
        let known = last.filter(|(spec, _)| std::ptr::eq(*spec, pod.spec));
        let (_, need) =
            *last.insert(known.unwrap_or_else(|| (pod.spec, Need::of(vpa, recommendations, pod.spec))));
        let is_due = match pod.has_quick_oom {
            true => need.difference > 0.0,
            false => need.is_out_of_bounds || pod.age >= LEAST_AGE && need.difference >= LEAST_DIFFERENCE,
        };
        due.extend((is_due && need.meets_requirements).then_some((place, need)));
    }
    due.sort_by(|(_, one), (_, other)| {
        other.grows.cmp(&one.grows).then(other.difference.total_cmp(&one.difference))
    });
    due.into_iter().map(|(place, _)| place).collect()
}

impl Need {
    fn of(vpa: &Vpa, recommendations: &[Recommendation], pod: &PodSpec) -> Self {
        let (mut need, mut totals) = (Self::default(), [None::<(f64, f64)>; 2]);
        for own in pod.containers.iter().filter_map(|container| applicable(vpa, recommendations, container)) {
            need.meets_requirements |= own.requests.both().contains(&None)
                || vpa.eviction_requirements.iter().all(|rule| meets(&own, rule));
            for (resource, total) in totals.iter_mut().enumerate() {
                let [request, target, least, most] =
                    [own.requests, own.target, own.lower_bound, own.upper_bound]
                        .map(|amounts| amounts.both()[resource]);
                let Some(target) = target else { continue };
                let (requested, recommended) = total.get_or_insert_default();
                *requested += request.map_or(0.0, |request| request.milli() as f64);
                *recommended += target.milli() as f64;
                need.grows |= request.is_none_or(|request| target > request);
                need.is_out_of_bounds |= request.is_none_or(|request| {
                    least.is_some_and(|least| request < least) || most.is_some_and(|most| request > most)
                });
            }
        }
        let differences = totals
            .into_iter()
            .flatten()
            .map(|(requested, recommended)| (requested.max(1.0) - recommended).abs() / requested.max(1.0));
        Self { difference: differences.sum(), ..need }
    }
}

fn meets(container: &Applicable, requirement: &EvictionRequirement) -> bool {
    (0..2).filter(|resource| requirement.resources[*resource]).any(|resource| {
        let [request, target] = [container.requests, container.target]
            .map(|amounts| amounts.both()[resource].unwrap_or_default());
        if requirement.is_growth { target > request } else { target < request }
    })
}
