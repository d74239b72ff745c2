//! The controller's flags, the metrics pipeline, and the what-ifs.

use hpalab_messages::scalers::control as scaler_words;
use hpalab_model::cluster::Flags;
use hpalab_model::scalers::ScalerSetting;
use hpalab_model::{Feature, Time};

use super::autoscaler::has_outside_metric;
use super::prelude::*;
use crate::settings::parent::pod_metric_name;

pub(super) const DOWNSCALE_STABILIZATION: Access = model!(scenario.cluster.flags.downscale_stabilization);

pub const CONTROLLER: &[Row] = &[
    setting(Setting::SyncPeriod, words::sync_period, words::sync_period_help)
        .field(Parent::ControllerFlags, Flags::SYNC_PERIOD, ValueType::PositiveDuration, "15s")
        .model(model!(scenario.cluster.flags.sync_period))
        .slider(Unit::Seconds, [1.0, 120.0, 1.0]),
    setting(Setting::DownscaleStabilization, words::default_down_window, || {
        words::by_flag(words::default_down_window_help())
    })
    .field(Parent::ControllerFlags, Flags::DOWNSCALE_STABILIZATION, ValueType::Duration, "5m")
    .described(words::default_down_window_help)
    .model(DOWNSCALE_STABILIZATION)
    .slider(Unit::Seconds, [0.0, 900.0, 15.0]),
    setting(Setting::CpuInitializationPeriod, words::cpu_initialization, words::cpu_initialization_help)
        .field(Parent::ControllerFlags, Flags::CPU_INITIALIZATION_PERIOD, ValueType::Duration, "5m")
        .model(model!(scenario.cluster.flags.cpu_initialization_period))
        .slider(Unit::Seconds, [0.0, 900.0, 1.0]),
    setting(Setting::InitialReadinessDelay, words::readiness_delay, words::readiness_delay_help)
        .field(Parent::ControllerFlags, Flags::INITIAL_READINESS_DELAY, ValueType::Duration, "30s")
        .model(model!(scenario.cluster.flags.initial_readiness_delay))
        .slider(Unit::Seconds, [0.0, 300.0, 1.0]),
    setting(
        Setting::Scaler(ScalerSetting::ScaleToZero),
        scaler_words::zero_gate,
        scaler_words::zero_gate_help,
    )
    .field(Parent::Scenario, "cluster.featureGates.HPAScaleToZero", ValueType::Boolean, SWITCH)
    .described(about::zero_gate)
    .model(Access::new(
        |setup, _| Some(scales_to_zero(setup).to_number()),
        |to, from, _| to.scenario.cluster.release.set_gate("HPAScaleToZero", scales_to_zero(from)).ok(),
    ))
    .only_if(|setup, _| setup.scalers.keda.is_none() && has_outside_metric(setup))
    .choice(OFF_OR_ON),
];

pub const METRICS: &[Row] = &[
    setting(Setting::MetricsResolution, words::resolution, words::resolution_help)
        .field(Parent::Scenario, "cluster.metrics.resolution", ValueType::PositiveDuration, "15s 60s")
        .model(model!(scenario.cluster.metrics.resolution))
        .slider(Unit::Seconds, [12.0, 120.0, 1.0]),
    setting(Setting::KubeletLag, words::kubelet_lag, words::kubelet_lag_help)
        .field(Parent::Scenario, "cluster.metrics.kubeletLag", ValueType::Duration, "0s 10s")
        .model(model!(scenario.cluster.metrics.kubelet_lag))
        .slider(Unit::Seconds, [0.0, 60.0, 1.0]),
    setting_labelled_by(
        Setting::RateWindow(0),
        |setup, setting| Some(words::rate_window(pod_metric_name(setup, setting)?)),
        words::rate_window_help,
    )
    .field(Parent::PodMetric, "window", ValueType::PositiveDuration, "1m")
    .model(
        Access::new(
            |setup, setting| {
                let metric = setup.scenario.app.pod_metrics.get(pod_metric_name(setup, setting)?);
                Some(metric.copied().unwrap_or_default().window.as_seconds())
            },
            |to, from, setting| {
                let window = from.scenario.app.pod_metrics.get(pod_metric_name(to, setting)?)?.window;
                put_rate_window(to, setting, window)
            },
        )
        .written_by(|setup, setting, unit, shown| {
            put_rate_window(setup, setting, Numeric::from_shown(unit, shown)?)
        }),
    )
    .slider(Unit::Seconds, [15.0, 300.0, 1.0]),
];

pub const WHAT_IFS: &[Row] = &[
    setting(Setting::WhatIfMissingPods, words::missing_pods, words::missing_pods_help)
        .field(Parent::Scenario, "whatIf.missingPods", ValueType::OneOfUsual, "FillIn Zero Skip")
        .model(model!(scenario.what_if.missing_pods))
        .choice(&[("FillIn", words::fill_in), ("Zero", words::as_zero), ("Skip", words::skipped)]),
    setting(Setting::WhatIfIgnoreFirst, words::ignore_first, words::ignore_first_help)
        .field(Parent::Scenario, "whatIf.ignoreFirst", ValueType::Duration, "1m")
        .model(model!(scenario.what_if.ignore_first))
        .slider(Unit::Seconds, [0.0, 600.0, 1.0]),
];

fn scales_to_zero(setup: &Setup) -> bool {
    setup.scenario.cluster.release.has(Feature::ScaleToZero)
}

fn put_rate_window(setup: &mut Setup, setting: Setting, window: Time) -> Option<()> {
    let name = pod_metric_name(setup, setting)?.to_owned();
    setup.scenario.app.pod_metrics.entry(name).or_default().window = window;
    Some(())
}
