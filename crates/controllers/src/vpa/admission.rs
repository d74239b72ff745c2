//! What a recommendation makes of a pod's requests and limits (`pkg/admission-controller` upstream).

use hpalab_model::Quantity;
use hpalab_model::pod::{Amounts, Container, Origin, PodSpec, Resource, Resources};
use hpalab_model::vpa::{ContainerPolicy, Recommendation, UpdateMode, Vpa};

use super::{quantity, whole};

/// A recommendation as it applies to one container.
pub(super) struct Applicable {
    /// The container's own. A limit stands in for a missing one.
    pub requests: Amounts,
    pub target: Amounts,
    pub lower_bound: Amounts,
    pub upper_bound: Amounts,
}

/// `None` for a container without a recommendation, and for a sidecar that is not among the template's `containers`.
pub(super) fn applicable(
    vpa: &Vpa,
    recommendations: &[Recommendation],
    container: &Container,
) -> Option<Applicable> {
    let own = recommendations
        .iter()
        .find(|own| own.container == container.name)
        .filter(|_| matches!(container.origin, Origin::Containers(_)))?;
    let (policy, resources) = (vpa.policy_of(&container.name), container.resources);
    let capped = |amounts: Amounts| {
        let amounts = within_policy(amounts, policy);
        if policy.keeps_limits { at_most(amounts, resources.limits) } else { amounts }
    };
    Some(Applicable {
        requests: Amounts {
            cpu: resources.request(&Resource::Cpu),
            memory: resources.request(&Resource::Memory),
        },
        target: capped(own.target),
        lower_bound: capped(own.lower_bound),
        upper_bound: capped(own.upper_bound),
    })
}

/// A new pod, as the admission controller lets it in.
pub fn admit(vpa: &Vpa, recommendations: &[Recommendation], pod: &PodSpec) -> PodSpec {
    if vpa.mode == UpdateMode::Off { pod.clone() } else { with_recommended(vpa, recommendations, pod) }
}

/// The pod with the recommended requests. Limits keep their ratio to the requests, unless the policy leaves them.
pub fn with_recommended(vpa: &Vpa, recommendations: &[Recommendation], pod: &PodSpec) -> PodSpec {
    let mut pod = pod.clone();
    for container in &mut pod.containers {
        let Some(Applicable { requests, target, .. }) = applicable(vpa, recommendations, container) else {
            continue;
        };
        let (before, keeps_limits) = (container.resources, vpa.policy_of(&container.name).keeps_limits);
        let limit = |resource: usize| -> Option<Quantity> {
            let [limit, request, target] = [before.limits, requests, target]
                .map(|amounts| amounts.both()[resource].filter(|amount| amount.milli() > 0));
            proportional_limit(resource, limit?, request, target.filter(|_| !keeps_limits)?).into()
        };
        container.resources = Resources {
            requests: Amounts::from_fn(|resource| {
                target.both()[resource].or(before.requests.both()[resource])
            }),
            limits: Amounts::from_fn(|resource| limit(resource).or(before.limits.both()[resource])),
        };
    }
    pod
}

fn proportional_limit(
    resource: usize,
    limit: Quantity,
    request: Option<Quantity>,
    target: Quantity,
) -> Quantity {
    let [limit, request, target] =
        [limit, request.unwrap_or(limit), target].map(|amount| i128::from(whole(resource, amount)));
    quantity(resource, (limit * target / request).try_into().unwrap_or(i64::MAX))
}

pub(super) fn within_policy(amounts: Amounts, policy: &ContainerPolicy) -> Amounts {
    let raised = Amounts::from_fn(|resource| {
        let amount = amounts.both()[resource]?;
        policy.min.both()[resource].filter(|least| *least > amount).or(Some(amount))
    });
    at_most(raised, policy.max)
}

/// A bound of 0 is none.
fn at_most(amounts: Amounts, bounds: Amounts) -> Amounts {
    Amounts::from_fn(|resource| {
        let amount = amounts.both()[resource]?;
        bounds.both()[resource].filter(|most| most.milli() > 0 && *most < amount).or(Some(amount))
    })
}
