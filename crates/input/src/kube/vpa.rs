//! A VerticalPodAutoscaler.

use hpalab_messages::{problem, vpa as words};
use hpalab_model::pod::Amounts;
use hpalab_model::vpa::{ContainerPolicy, EvictionRequirement, Recommendation, UpdateMode, Vpa};
use hpalab_yaml::Kind;

use super::meta::{read_envelope, read_reference};
use crate::{Field, NoteKind};

const RESOURCES: [&str; 2] = ["cpu", "memory"];
/// These need a feature gate, or a recommender of one's own.
const NOT_SIMULATED: &str = "recommenders startupBoost evictAfterOOMSeconds oomBumpUpRatio oomMinBumpUp memoryAggregationIntervalSeconds memoryAggregationIntervalCount";
const MOST_POLICIES: usize = 100;

pub fn read_vpa(root: &Field<'_>) -> Vpa {
    let (name, spec) = (read_envelope(root), root.get("spec"));
    let check = |field: &Field<'_>, known: &str| {
        field.object(&format!("{known} {NOT_SIMULATED}"));
        for key in NOT_SIMULATED.split(' ').filter(|key| field.get(key).exists()) {
            field.sink.note(NoteKind::NotSimulated, words::field_not_simulated(&name, key));
        }
    };
    let (update, policies) = (
        spec.get("updatePolicy"),
        spec.get("resourcePolicy")
            .object("containerPolicies")
            .get("containerPolicies")
            .items_up_to(MOST_POLICIES),
    );
    check(&spec, "targetRef updatePolicy resourcePolicy");
    check(&update, "updateMode minReplicas evictionRequirements");
    policies.iter().for_each(|policy| {
        check(policy, "containerName mode minAllowed maxAllowed controlledResources controlledValues")
    });
    read_reference(&spec.get("targetRef"), "Deployment");
    let mode = match read_choice(
        &update.get("updateMode"),
        &["Off", "Initial", "InPlaceOrRecreate", "InPlace", "Recreate", "Auto"],
    ) {
        Some(0) => UpdateMode::Off,
        Some(1) => UpdateMode::Initial,
        Some(2) => UpdateMode::InPlaceOrRecreate,
        // Without its feature gate, the updater does nothing in this mode.
        Some(3) => {
            root.sink.note(NoteKind::NotSimulated, words::in_place_not_simulated(&name));
            UpdateMode::Initial
        }
        None if update.get("updateMode").exists() => UpdateMode::Off,
        _ => UpdateMode::Recreate,
    };
    let recommendations =
        root.get("status").get("recommendation").get("containerRecommendations").items_up_to(MOST_POLICIES);
    let mut vpa = Vpa {
        mode,
        min_replicas: update.get("minReplicas").int_from(1).unwrap_or(Vpa::DEFAULT_MIN_REPLICAS),
        eviction_requirements: update
            .get("evictionRequirements")
            .items_up_to(MOST_POLICIES)
            .iter()
            .map(read_requirement)
            .collect(),
        policies: policies.iter().map(read_policy).collect(),
        recommendations: Vec::new(),
        name,
    };
    vpa.recommendations = recommendations.iter().filter_map(|own| read_recommendation(own, &vpa)).collect();
    vpa
}

/// The first of `names` must be `Off`. Without quotes YAML reads that as false, which is refused but plain in meaning.
fn read_choice(field: &Field<'_>, names: &[&str]) -> Option<usize> {
    field.one_of(names).or(matches!(field.node?.kind, Kind::Bool(false, _)).then_some(0))
}

fn read_requirement(field: &Field<'_>) -> EvictionRequirement {
    let change = field.object("resources changeRequirement").get("changeRequirement");
    EvictionRequirement {
        resources: read_resource_names(&field.get("resources")),
        is_growth: change
            .required("TargetHigherThanRequests")
            .one_of(&["TargetHigherThanRequests", "TargetLowerThanRequests"])
            == Some(0),
    }
}

fn read_policy(field: &Field<'_>) -> ContainerPolicy {
    let (min, max, controlled) = (
        read_amounts(&field.get("minAllowed")),
        read_amounts(&field.get("maxAllowed")),
        field.get("controlledResources"),
    );
    for (resource, name) in RESOURCES.into_iter().enumerate() {
        if min.both()[resource].zip(max.both()[resource]).is_some_and(|(least, most)| least > most) {
            field.get("minAllowed").get(name).error(words::min_above_max(name));
        }
    }
    ContainerPolicy {
        container: field.get("containerName").required("'*'").text().unwrap_or_default().to_owned(),
        is_off: read_choice(&field.get("mode"), &["Off", "Auto"]) == Some(0),
        min,
        max,
        controls: if controlled.exists() { read_resource_names(&controlled) } else { [true; 2] },
        keeps_limits: field.get("controlledValues").one_of(&["RequestsOnly", "RequestsAndLimits"]) == Some(0),
    }
}

/// A status may be older than the policy. The recommender's next round drops what the VPA no longer controls.
fn read_recommendation(field: &Field<'_>, vpa: &Vpa) -> Option<Recommendation> {
    let container = field.get("containerName").text().unwrap_or_default().to_owned();
    let policy = Some(vpa.policy_of(&container)).filter(|policy| !policy.is_off)?;
    let controlled = |amounts: Amounts| {
        Amounts::from_fn(|resource| amounts.both()[resource].filter(|_| policy.controls[resource]))
    };
    let [target, lower_bound, upper_bound, uncapped_target] =
        ["target", "lowerBound", "upperBound", "uncappedTarget"]
            .map(|key| controlled(read_amounts(&field.get(key))));
    Some(Recommendation { container, target, lower_bound, upper_bound, uncapped_target })
}

fn read_resource_names(field: &Field<'_>) -> [bool; 2] {
    let named: Vec<usize> = field.items().iter().filter_map(|item| item.one_of(&RESOURCES)).collect();
    [0, 1].map(|resource| named.contains(&resource))
}

pub fn read_amounts(field: &Field<'_>) -> Amounts {
    Amounts::from_fn(|resource| {
        let own = field.get(RESOURCES[resource]);
        let amount = own.quantity()?;
        if amount.milli() < 0 {
            own.error(problem::too_small(RESOURCES[resource], amount, 0));
        }
        Some(amount).filter(|amount| amount.milli() >= 0)
    })
}
