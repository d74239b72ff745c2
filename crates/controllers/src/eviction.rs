//! The kubelet's choice of a pod to evict under memory pressure (`rankMemoryPressure` upstream).

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PodMemory {
    pub request: f64,
    pub usage: f64,
    pub priority: i32,
}

/// The place of the pod that goes first: of those above their request, the one with the lowest priority, and
/// then the one that is furthest above.
///
/// The kubelet never looks at the QoS class itself. A BestEffort pod requests nothing, so all its usage
/// counts against it, and a Guaranteed pod can never be above its request.
pub fn first_to_evict(pods: impl Iterator<Item = PodMemory>) -> Option<usize> {
    let rank = |pod: &PodMemory| (pod.usage > pod.request, std::cmp::Reverse(pod.priority));
    let order = |one: &PodMemory, other: &PodMemory| {
        rank(one).cmp(&rank(other)).then((one.usage - one.request).total_cmp(&(other.usage - other.request)))
    };
    pods.enumerate().max_by(|(_, one), (_, other)| order(one, other)).map(|(place, _)| place)
}
