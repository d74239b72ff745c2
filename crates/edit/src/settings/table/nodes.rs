//! Node pools, the scheduler, the Cluster Autoscaler, disruption budgets and prices.

use hpalab_messages::{cluster as cluster_words, cluster_parts, karpenter};
use hpalab_model::Time;
use hpalab_model::nodes::{AutoscalerFlags, Budget, Pool};

use super::prelude::*;
use super::rollout::count_or_percent_slider;
use crate::controls::Owner;

const POOL_MIN: Access = model!(scenario.nodes?.pools[index].min);
const POOL_MAX: Access = model!(scenario.nodes?.pools[index].max);
const CONSOLIDATE_AFTER: Access = model!(scenario.nodes?.karpenter?.node_pools[index].consolidate_after);
const NODE_COUNT: ValueType = ValueType::Integer(0, 1000);
const PRICE: ValueType = ValueType::Number(0.0, 1e9);

macro_rules! budget_row {
    ($variant:ident, $key:literal, $label:ident, $about:ident, $usual:literal) => {
        setting(Setting::DisruptionBudget, cluster_parts::$label, cluster_parts::budget_help)
            .field(Parent::DisruptionBudget, $key, ValueType::Any, $usual)
            .described(cluster_words::$about)
            .model(
                variant_field!(|setup, _| setup.deployment.placement.budget, Some(Budget::$variant(amount)) => amount)
                    .copied_by(copy_budget),
            )
            .input_by(budget_slider)
    };
}

pub const NODES: &[Row] = &[
    setting(Setting::PoolCount(0), cluster_parts::pool_count, cluster_parts::pool_count_help)
        .field(Parent::Pool, "count", NODE_COUNT, "3")
        .model(
            POOL_MIN
                .written_by(|setup, setting, unit, shown| {
                    POOL_MIN.write?(setup, setting, unit, shown)?;
                    POOL_MAX.write?(setup, setting, unit, shown)
                })
                .copied_by(|to, from, setting| {
                    (POOL_MIN.copy)(to, from, setting)?;
                    (POOL_MAX.copy)(to, from, setting)
                }),
        )
        .only_if(|setup, setting| !is_elastic(setup, setting))
        .slider(Unit::Count, [0.0, 30.0, 1.0]),
    setting(Setting::PoolMin(0), cluster_parts::pool_min, cluster_parts::pool_min_help)
        .field(Parent::Pool, "min", NODE_COUNT, "1")
        .model(POOL_MIN)
        .only_if(is_elastic)
        .slider(Unit::Count, [0.0, 30.0, 1.0])
        .at_most(POOL_MAX),
    setting(Setting::PoolMax(0), cluster_parts::pool_max, cluster_parts::pool_max_help)
        .field(Parent::Pool, "max", NODE_COUNT, "10")
        .model(POOL_MAX)
        .only_if(is_elastic)
        .slider(Unit::Count, [0.0, 50.0, 1.0])
        .at_least(POOL_MIN),
    setting(Setting::NodeCpu(0), cluster_parts::node_cpu, cluster_parts::allocatable_help)
        .field(Parent::Pool, "cpu", ValueType::Amount(0.001, 1e6), "4 8")
        .required()
        .model(model!(scenario.nodes?.pools[index].allocatable.cpu))
        .slider(Unit::Millicores, [500.0, 16_000.0, 100.0]),
    setting(Setting::NodeMemory(0), cluster_parts::node_memory, cluster_parts::allocatable_help)
        .field(Parent::Pool, "memory", ValueType::Amount(1024.0 * 1024.0, 1e15), "16Gi 32Gi")
        .required()
        .model(model!(scenario.nodes?.pools[index].allocatable.memory))
        .slider(Unit::Mebibytes, [512.0, 32_768.0, 512.0]),
    setting(Setting::ProvisionTime(0), cluster_parts::provision_time, cluster_parts::provision_time_help)
        .field(Parent::Pool, "provisionTime", ValueType::PositiveDuration, "3m")
        .model(model!(scenario.nodes?.pools[index].provision_time))
        .only_if(is_elastic)
        .slider(Unit::Seconds, [5.0, 900.0, 5.0]),
    setting(Setting::AntiAffinity, cluster_parts::anti_affinity, cluster_parts::anti_affinity_help)
        .found_by(|_, _| Some(Owner::Deployment.spec("template.spec.affinity.podAntiAffinity")))
        .model(model!(deployment.placement.anti_affinity))
        .only_if(has_nodes)
        .choice(&[("None", words::off), ("Soft", cluster_parts::soft), ("Hard", cluster_parts::hard)]),
    setting(Setting::Scoring, cluster_parts::scoring, cluster_parts::scoring_help)
        .field(Parent::Scenario, "nodes.scoring", ValueType::OneOfUsual, "LeastAllocated MostAllocated")
        .model(model!(scenario.nodes?.packs))
        .choice(&[("LeastAllocated", cluster_parts::spread), ("MostAllocated", cluster_parts::pack)]),
    budget_row!(MinAvailable, "minAvailable", min_available, about_min_available, "1 50%"),
    budget_row!(MaxUnavailable, "maxUnavailable", max_disrupted, about_max_disrupted, "1 25%"),
    setting(Setting::UnneededTime, cluster_parts::unneeded_time, cluster_parts::unneeded_time_help)
        .field(Parent::ClusterAutoscalerFlags, AutoscalerFlags::UNNEEDED_TIME, ValueType::Duration, "10m")
        .model(model!(scenario.nodes?.autoscaler.unneeded_time))
        .only_if(has_elastic_pool)
        .slider(Unit::Minutes, [0.0, 60.0, 1.0]),
    setting(Setting::UtilizationThreshold, cluster_parts::threshold, cluster_parts::threshold_help)
        .field(
            Parent::ClusterAutoscalerFlags,
            AutoscalerFlags::UTILIZATION_THRESHOLD,
            ValueType::Number(0.0, 1.0),
            "0.5",
        )
        .model(model!(scenario.nodes?.autoscaler.utilization_threshold))
        .only_if(has_elastic_pool)
        .slider(Unit::Fraction, [0.0, 100.0, 5.0]),
];

pub const KARPENTER: &[Row] = &[
    setting(Setting::LaunchTime, karpenter::launch_time, karpenter::launch_time_help)
        .field(Parent::Scenario, "nodes.karpenter.provisionTime", ValueType::PositiveDuration, "60s")
        .model(model!(scenario.nodes?.karpenter?.provision_time))
        .slider(Unit::Seconds, [5.0, 600.0, 5.0]),
    setting(Setting::ConsolidateAfter(0), karpenter::consolidate_after, karpenter::consolidate_after_help)
        .field(Parent::NodePool, "disruption.consolidateAfter", ValueType::Any, "0s 10m Never")
        .model(CONSOLIDATE_AFTER)
        .only_if(|setup, setting| (CONSOLIDATE_AFTER.read)(setup, setting) < Some(Time::NEVER.as_seconds()))
        .slider(Unit::Seconds, [0.0, 1800.0, 30.0]),
];

pub const PRICES: &[Row] = &[
    setting_labelled_by(
        Setting::CpuPrice,
        |setup, _| Some(cluster_parts::cpu_price(&setup.scenario.prices.as_ref()?.currency)),
        cluster_parts::price_help,
    )
    .field(Parent::Scenario, "prices.cpu", PRICE, "0.04")
    .model(model!(scenario.prices?.cpu))
    .input_by(price_slider),
    setting_labelled_by(
        Setting::MemoryPrice,
        |setup, _| Some(cluster_parts::memory_price(&setup.scenario.prices.as_ref()?.currency)),
        cluster_parts::price_help,
    )
    .field(Parent::Scenario, "prices.memory", PRICE, "0.005")
    .model(model!(scenario.prices?.memory))
    .input_by(price_slider),
    setting(Setting::NodePrice(0), cluster_parts::node_price, cluster_parts::node_price_help)
        .field(Parent::Pool, "price", PRICE, "0.2")
        .model(model!(scenario.nodes?.pools[index].price).read_by(|setup, setting| {
            Some(
                pools(setup)
                    .get(setting.index())?
                    .hourly_price(&setup.scenario.prices.clone().unwrap_or_default()),
            )
        }))
        .input_by(price_slider),
];

fn pools(setup: &Setup) -> &[Pool] {
    setup.scenario.nodes.as_ref().map_or(&[], |nodes| &nodes.pools)
}

fn has_nodes(setup: &Setup, _: Setting) -> bool {
    setup.scenario.nodes.is_some()
}

fn is_elastic(setup: &Setup, setting: Setting) -> bool {
    pools(setup).get(setting.index()).is_some_and(|pool| pool.is_elastic)
}

fn has_elastic_pool(setup: &Setup, _: Setting) -> bool {
    pools(setup).iter().any(|pool| pool.is_elastic)
}

fn price_slider(_: &Setup, _: Setting, price: f64) -> Option<Input> {
    Some(Slider::new(Unit::Count, price, range_around(price)).into())
}

fn budget_slider(setup: &Setup, _: Setting, _: f64) -> Option<Input> {
    let (Budget::MinAvailable(amount) | Budget::MaxUnavailable(amount)) = setup.deployment.placement.budget?;
    Some(count_or_percent_slider(amount, 20.0))
}

fn copy_budget(to: &mut Setup, from: &Setup, _: Setting) -> Option<()> {
    to.deployment.placement.budget = from.deployment.placement.budget;
    Some(())
}
