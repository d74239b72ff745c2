//! The single values that a person can adjust. An explanation points at one, and a slider edits it.

use crate::hpa::Direction;
use crate::pod::PodName;

/// Indexes are places among the HPA's metrics, a direction's policies, or the pod's containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Target(usize),
    MinReplicas,
    MaxReplicas,
    Window(Direction),
    /// Without a direction, the controller's flag.
    Tolerance(Option<Direction>),
    SelectPolicy(Direction),
    PolicyKind(Direction, usize),
    PolicyValue(Direction, usize),
    PolicyPeriod(Direction, usize),

    Strategy,
    MaxSurge,
    MaxUnavailable,
    MinReady,
    CpuRequest(usize),
    CpuLimit(usize),
    MemoryRequest(usize),
    MemoryLimit(usize),
    ProbeDelay(usize),
    ProbePeriod(usize),

    Duration,
    InitialReplicas,
    LoadShape,
    LoadScale,
    LoadNoise,
    /// A field of the load's shape, by its key.
    LoadField(&'static str),
    SeriesScale(usize),
    RateWindow(usize),
    PullTime,
    BootTime,
    ShutdownTime,
    MaxRequestsPerPod,
    CpuIdle(usize),
    CpuPerRequest(usize),
    SpikeUsage(usize),
    SpikeDuration(usize),
    MemoryIdle(usize),
    MemoryPerRequest(usize),
    RebalanceHalfLife,
    UnreadyAbove,
    RevisionShare(u32),
    PodShare(PodName),
    PodStartDelay(PodName),

    SyncPeriod,
    CpuInitializationPeriod,
    InitialReadinessDelay,
    MetricsResolution,
    KubeletLag,
    WhatIfMissingPods,
    WhatIfIgnoreFirst,
}
