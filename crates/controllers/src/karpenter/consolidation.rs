//! Which nodes are empty, or would cost less another way (`controllers/disruption` upstream).

use hpalab_model::Time;

use super::packing::pack;
use super::{Node, NodeState, Observed};

/// A command is carried out only if it still holds this much later.
pub const VALIDATION_DELAY: Time = Time::seconds(15);
const MOST_AT_ONCE: usize = 100;
/// Prices that differ by less are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub nodes: Vec<u32>,
    /// The offering that must be Ready before they are drained.
    pub replacement: Option<usize>,
    pub is_for_empty: bool,
}

/// Empty nodes go first, then as many together as can, then a single one. Without a command, the error is the time
/// at which there may be one though nothing has changed.
pub fn consolidate(now: Time, observed: &Observed<'_>) -> Result<Command, Time> {
    let empty = within_budgets(observed, candidates(now, observed, true), true);
    if !empty.is_empty() {
        return Ok(Command { nodes: ids(&empty), replacement: None, is_for_empty: true });
    }
    let mut others = candidates(now, observed, false);
    // What saves most for each pod that it moves comes first.
    let saving = |node: &Node<'_>| price_of(observed, node) / f64::from(1 + node.info.pod_count());
    others.sort_by(|one, other| saving(other).total_cmp(&saving(one)));
    let alone = || {
        others
            .iter()
            .filter(|node| !within_budgets(observed, vec![**node], false).is_empty())
            .find_map(|node| cheaper_way(observed, &[*node]))
    };
    let later = || {
        observed
            .nodes
            .iter()
            .map(|node| due_at(observed, node))
            .filter(|at| *at > now)
            .fold(Time::NEVER, Time::min)
    };
    several(observed, &within_budgets(observed, others.clone(), false)).or_else(alone).ok_or_else(later)
}

pub fn is_still_valid(command: &Command, now: Time, observed: &Observed<'_>) -> bool {
    let mut nodes = candidates(now, observed, command.is_for_empty);
    nodes.retain(|node| command.nodes.contains(&node.id));
    let nodes = within_budgets(observed, nodes, command.is_for_empty);
    nodes.len() == command.nodes.len()
        && (command.is_for_empty
            || cheaper_way(observed, &nodes).is_some_and(|again| again.replacement == command.replacement))
}

fn candidates<'a>(now: Time, observed: &Observed<'a>, is_for_empty: bool) -> Vec<Node<'a>> {
    let is_candidate = |node: &&Node<'_>| {
        let may_move_pods = observed
            .node_pool_of(node)
            .is_some_and(|pool| !observed.spec.node_pools[pool].removes_only_empty);
        node.state == NodeState::Ready
            && !node.is_nominated
            && due_at(observed, node) <= now
            && (node.info.pod_count() == 0) == is_for_empty
            && (is_for_empty || may_move_pods)
            && node.info.pods().iter().all(|(pod, _)| !observed.is_guarded[pod.workload])
    };
    observed.nodes.iter().filter(is_candidate).copied().collect()
}

fn due_at(observed: &Observed<'_>, node: &Node<'_>) -> Time {
    observed
        .node_pool_of(node)
        .map_or(Time::NEVER, |pool| node.last_pod_event + observed.spec.node_pools[pool].consolidate_after)
}

/// The first of the nodes that their NodePools' budgets allow. A node that is leaving or lost has used its share.
fn within_budgets<'a>(
    observed: &Observed<'_>,
    mut nodes: Vec<Node<'a>>,
    is_for_empty: bool,
) -> Vec<Node<'a>> {
    let allowed = observed.spec.node_pools.iter().enumerate().map(|(place, pool)| {
        let own = || {
            observed.nodes.iter().filter(|node| {
                observed.node_pool_of(node) == Some(place) && node.state != NodeState::Upcoming
            })
        };
        let budgets = pool
            .budgets
            .iter()
            .filter(|budget| if is_for_empty { budget.covers_empty } else { budget.covers_underutilized });
        let most =
            budgets.map(|budget| budget.nodes.of(own().count() as i32, f64::ceil)).min().unwrap_or(i32::MAX);
        most - own().filter(|node| node.state != NodeState::Ready).count() as i32
    });
    let mut allowed: Vec<i32> = allowed.collect();
    nodes.retain(|node| {
        observed.node_pool_of(node).is_some_and(|pool| {
            allowed[pool] -= 1;
            allowed[pool] >= 0
        })
    });
    nodes
}

/// A binary search for the most of the first nodes that can go together.
fn several(observed: &Observed<'_>, nodes: &[Node<'_>]) -> Option<Command> {
    let (mut fewest, mut most, mut best) = (2, nodes.len().min(MOST_AT_ONCE), None);
    while fewest <= most {
        let count = (fewest + most) / 2;
        match cheaper_way(observed, &nodes[..count]) {
            Some(command) => (best, fewest) = (Some(command), count + 1),
            None => most = count - 1,
        }
    }
    best
}

/// Their pods must fit on the other nodes, with at most one new node that costs less than they do.
fn cheaper_way(observed: &Observed<'_>, nodes: &[Node<'_>]) -> Option<Command> {
    let packed = pack(observed, Vec::new(), &ids(nodes), |node| node.state == NodeState::Ready);
    let replacement = match &packed.claims[..] {
        _ if !packed.is_complete => return None,
        [] => None,
        [claim] => {
            // To launch a type that is being removed would only be a longer way to keep that node.
            let kept = claim
                .offerings()
                .filter(|offering| nodes.iter().any(|node| node.offering == Some(*offering)));
            let present: f64 = nodes.iter().map(|node| price_of(observed, node)).sum();
            let most = kept.map(|offering| observed.price(offering)).fold(present, f64::min);
            Some(claim.cheapest(observed).filter(|offering| observed.price(*offering) < most - ROUNDING)?)
        }
        _ => return None,
    };
    Some(Command { nodes: ids(nodes), replacement, is_for_empty: false })
}

fn price_of(observed: &Observed<'_>, node: &Node<'_>) -> f64 {
    node.offering.map_or(0.0, |offering| observed.price(offering))
}

fn ids(nodes: &[Node<'_>]) -> Vec<u32> {
    nodes.iter().map(|node| node.id).collect()
}
