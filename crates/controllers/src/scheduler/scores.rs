//! The default scheduler's choice among the nodes that a pod fits on, with its plugins' default weights.

use hpalab_model::nodes::{AntiAffinity, Spread};

use super::{NodeInfo, PodRequest};

/// A plugin's score is a whole number up to this.
const BEST: i32 = 100;
const TAINT_WEIGHT: i32 = 3;
const SPREAD_WEIGHT: i32 = 2;
const AFFINITY_WEIGHT: i32 = 2;

/// A node that the pod fits on.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The pods on it that the spread constraint counts.
    alike: i32,
    /// Those that a preferred anti-affinity counts.
    avoided: i32,
    /// Of the plugins that look at one node alone.
    own_score: i32,
    pods: i32,
}

impl Candidate {
    /// `packs` is `MostAllocated`, as opposed to `LeastAllocated`. The Cluster Autoscaler puts `PreferNoSchedule` on a
    /// node that `is_unneeded`.
    pub fn new(
        node: &NodeInfo,
        pod: &PodRequest,
        alike: i32,
        packs: bool,
        is_unneeded: bool,
    ) -> Option<Self> {
        (node.room_for(pod) > 0).then(|| {
            let share = (node.requested() + pod.requests).share_of(node.allocatable);
            let points = |share: f64| (share * f64::from(BEST) + 1e-9) as i32;
            let fit = |share: f64| points(if packs { share } else { 1.0 - share });
            let balance = points(1.0 - (share.cpu - share.memory).abs() / 2.0);
            let resources = (fit(share.cpu) + fit(share.memory)) / 2 + if packs { 0 } else { balance };
            Self {
                alike,
                avoided: if pod.anti_affinity == AntiAffinity::Soft { node.pods_of(pod.workload) } else { 0 },
                own_score: resources - if is_unneeded { TAINT_WEIGHT * BEST } else { 0 },
                pods: node.pod_count,
            }
        })
    }
}

/// The place of the best. Upstream breaks ties at random, and here the first node with the fewest pods wins.
/// `fewest` is the least that the spread constraint counts on any node, with or without room.
pub fn choose(candidates: &[Option<Candidate>], spread: Option<Spread>, fewest: i32) -> Option<usize> {
    let is_allowed = |node: &Candidate| {
        spread.is_none_or(|spread| !spread.is_required || node.alike - fewest < spread.max_skew)
    };
    let feasible =
        || candidates.iter().enumerate().filter_map(|(place, node)| Some((place, node.filter(is_allowed)?)));
    let (mut count, mut alike, mut avoided) = (0, [i32::MAX, 0], [i32::MAX, 0]);
    for (_, node) in feasible() {
        count += 1;
        alike = [alike[0].min(node.alike), alike[1].max(node.alike)];
        avoided = [avoided[0].min(node.avoided), avoided[1].max(node.avoided)];
    }
    let (preferred, per_pod) = (spread.filter(|spread| !spread.is_required), libm::log(f64::from(count + 2)));
    let crowding = |pods: i32| {
        preferred
            .map_or(0, |spread| (f64::from(pods) * per_pod + f64::from(spread.max_skew - 1)).round() as i64)
    };
    let ([least, most], best) = (alike.map(crowding), i64::from(BEST));
    let chosen = feasible().min_by_key(|(_, node)| {
        let spread = (best * (most + least - crowding(node.alike))).checked_div(most).unwrap_or(best) as i32;
        let affinity = (BEST * (avoided[1] - node.avoided)).checked_div(avoided[1] - avoided[0]).unwrap_or(0);
        (-(node.own_score + SPREAD_WEIGHT * spread + AFFINITY_WEIGHT * affinity), node.pods)
    });
    chosen.map(|(place, _)| place)
}
