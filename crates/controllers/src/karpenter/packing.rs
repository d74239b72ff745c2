//! Karpenter's own scheduler, which packs pods as tightly as it can (`provisioning/scheduling` upstream).

use hpalab_model::pod::Size;

use super::{Node, NodeState, Observed};
use crate::scheduler::{NodeInfo, PodRequest};

/// A node to be launched. Its instance type stays open for as long as several would hold its pods.
pub(super) struct Claim {
    options: Vec<(usize, NodeInfo)>,
}

pub(super) struct Packed {
    pub claims: Vec<Claim>,
    pub is_complete: bool,
}

/// Places `pods`, and those of the leaving and the `removed` nodes, largest first. Each goes to the first node with
/// room among those that are `usable`, or else to the emptiest claim, or else to a new one.
pub(super) fn pack(
    observed: &Observed<'_>,
    mut pods: Vec<(PodRequest, i32)>,
    removed: &[u32],
    is_usable: impl Fn(&Node<'_>) -> bool,
) -> Packed {
    let (going, staying): (Vec<&Node<'_>>, Vec<_>) = observed
        .nodes
        .iter()
        .partition(|node| node.state == NodeState::Leaving || removed.contains(&node.id));
    pods.extend(going.iter().flat_map(|node| node.info.pods()));
    pods.sort_by(|(one, _), (other, _)| {
        other
            .requests
            .cpu
            .total_cmp(&one.requests.cpu)
            .then(other.requests.memory.total_cmp(&one.requests.memory))
    });
    let mut left: Vec<Size> = observed.spec.node_pools.iter().map(|pool| pool.limits).collect();
    for offering in
        staying.iter().filter_map(|node| node.offering).map(|place| &observed.spec.offerings[place])
    {
        left[offering.node_pool] = left[offering.node_pool] + offering.capacity * -1.0;
    }
    let usable = staying
        .into_iter()
        .filter(|node| is_usable(node) && pods.iter().any(|(pod, _)| node.info.room_for(pod) > 0));
    let mut nodes: Vec<NodeInfo> = usable.map(|node| node.info.clone()).collect();
    let mut packed = Packed { claims: Vec::new(), is_complete: true };
    for (pod, count) in pods {
        let unplaced = nodes.iter_mut().fold(count, |count, node| node.fill(&pod, count));
        let mut open: Vec<usize> = (0..packed.claims.len()).collect();
        for _ in 0..unplaced {
            let claims = &mut packed.claims;
            open.retain(|place| claims[*place].has_room(&pod));
            if open.is_empty() {
                let Some(claim) = Claim::new(observed, &pod, &mut left) else {
                    packed.is_complete = false;
                    break;
                };
                open.push(claims.len());
                claims.push(claim);
            }
            let emptiest = open.iter().copied().min_by_key(|place| claims[*place].options[0].1.pod_count());
            emptiest.into_iter().for_each(|place| claims[place].add(&pod));
        }
    }
    packed
}

impl Claim {
    /// Of the first NodePool that can hold the pod within what is `left` of its limits. Until it is launched, it
    /// counts against those as its largest option.
    fn new(observed: &Observed<'_>, pod: &PodRequest, left: &mut [Size]) -> Option<Self> {
        left.iter_mut().enumerate().find_map(|(node_pool, left)| {
            let offerings = observed.spec.offerings.iter().zip(&observed.offerings).enumerate();
            let (mut options, mut largest) = (Vec::new(), Size::default());
            for (place, (offering, (empty, _))) in
                offerings.filter(|(_, (offering, _))| offering.node_pool == node_pool)
            {
                let Size { cpu, memory } = offering.capacity;
                if cpu <= left.cpu && memory <= left.memory && empty.room_for(pod) > 0 {
                    options.push((place, (*empty).clone()));
                    largest = Size { cpu: largest.cpu.max(cpu), memory: largest.memory.max(memory) };
                }
            }
            *left = *left + largest * -1.0;
            (!options.is_empty()).then_some(Self { options })
        })
    }

    fn has_room(&self, pod: &PodRequest) -> bool {
        self.options.iter().rev().any(|(_, node)| node.room_for(pod) > 0)
    }

    fn add(&mut self, pod: &PodRequest) {
        self.options.retain_mut(|(_, node)| node.fill(pod, 1) == 0);
    }

    pub fn offerings(&self) -> impl Iterator<Item = usize> {
        self.options.iter().map(|(offering, _)| *offering)
    }

    pub fn cheapest(&self, observed: &Observed<'_>) -> Option<usize> {
        self.offerings().min_by(|one, other| observed.price(*one).total_cmp(&observed.price(*other)))
    }
}
