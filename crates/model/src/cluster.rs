//! Settings of the cluster that no manifest shows.

use serde::{Deserialize, Serialize};

use crate::{Release, Time};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cluster {
    pub release: Release,
    pub flags: Flags,
    pub metrics: MetricsServer,
}

/// The controller manager's `--horizontal-pod-autoscaler-*` flags.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Flags {
    pub sync_period: Time,
    pub tolerance: f64,
    pub downscale_stabilization: Time,
    pub cpu_initialization_period: Time,
    pub initial_readiness_delay: Time,
}

impl Flags {
    pub const SYNC_PERIOD: &str = "horizontal-pod-autoscaler-sync-period";
    pub const TOLERANCE: &str = "horizontal-pod-autoscaler-tolerance";
    pub const DOWNSCALE_STABILIZATION: &str = "horizontal-pod-autoscaler-downscale-stabilization";
    pub const CPU_INITIALIZATION_PERIOD: &str = "horizontal-pod-autoscaler-cpu-initialization-period";
    pub const INITIAL_READINESS_DELAY: &str = "horizontal-pod-autoscaler-initial-readiness-delay";
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            sync_period: Time::seconds(15),
            tolerance: 0.1,
            downscale_stabilization: Time::minutes(5),
            cpu_initialization_period: Time::minutes(5),
            initial_readiness_delay: Time::seconds(30),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetricsServer {
    pub resolution: Time,
    /// Scrapes happen at `offset` plus multiples of `resolution`.
    pub offset: Time,
    /// How old the kubelet's figures are when they are scraped.
    pub kubelet_lag: Time,
}

impl MetricsServer {
    /// It refuses to start unless its kubelet timeout of 10 s is within nine tenths of the resolution.
    pub const LEAST_RESOLUTION: Time = Time::seconds(12);
    /// What the lab writes into a Scenario that it makes. docs/fidelity.md has the evidence.
    pub const USUAL_KUBELET_LAG: Time = Time::seconds(15);
}

impl Default for MetricsServer {
    fn default() -> Self {
        Self { resolution: Time::seconds(15), offset: Time::seconds(7), kubelet_lag: Time::ZERO }
    }
}

/// Departures from Kubernetes, for testing a belief about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct WhatIf {
    pub missing_pods: MissingPods,
    /// Pods younger than this are left out of every per-pod metric.
    pub ignore_first: Time,
}

/// What becomes of pods that have no sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum MissingPods {
    /// What Kubernetes does.
    #[default]
    FillIn,
    Zero,
    Skip,
}

impl MissingPods {
    pub const ALL: [Self; 3] = [Self::FillIn, Self::Zero, Self::Skip];
    pub const NAMES: [&str; 3] = ["FillIn", "Zero", "Skip"];
}
