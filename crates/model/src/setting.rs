//! The names of the values that a person can adjust. Lessons and explanations refer to them. All else
//! about a setting is its row in `hpalab_edit::settings`.

use std::fmt;

use crate::hpa::Direction;
use crate::pod::PodName;
use crate::scalers::ScalerSetting;

/// Declares an enum of settings, each as `Variant = "name"` or `Variant(index: usize) = "name"`. Links hold
/// the names, so they never change. The variants after `unnamed` get theirs elsewhere.
macro_rules! named_settings {
    (
        $(#[$doc:meta])*
        pub enum $enum:ident {
            $($(#[$variant_doc:meta])* $variant:ident $(($index:ident: $type:ty))? = $name:literal,)*
        }
        $(unnamed { $($unnamed:tt)* })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $enum {
            $($(#[$variant_doc])* $variant $(($type))?,)*
            $($($unnamed)*)?
        }

        #[allow(unreachable_patterns, reason = "only some of these enums have unnamed variants")]
        impl $enum {
            /// Each named variant, with this index where it takes one.
            pub fn listed(index: usize) -> impl Iterator<Item = Self> + Clone {
                [$(Self::$variant $((index as $type))?),*].into_iter()
            }

            pub(crate) fn name_and_index(self) -> Option<(&'static str, usize)> {
                match self {
                    $(Self::$variant $(($index))? => Some(($name, 0 $(+ $index as usize)?)),)*
                    _ => None,
                }
            }

            pub(crate) fn listed_with_index(self, index: usize) -> Self {
                match self {
                    $(Self::$variant { .. } => Self::$variant $((index as $type))?,)*
                    _ => self,
                }
            }
        }
    };
}
pub(crate) use named_settings;

named_settings! {
    pub enum Setting {
        Target(metric: usize) = "target",
        MinReplicas = "minReplicas",
        MaxReplicas = "maxReplicas",

        Strategy = "strategy",
        MaxSurge = "maxSurge",
        MaxUnavailable = "maxUnavailable",
        MinReady = "minReady",
        CpuRequest(container: usize) = "cpuRequest",
        CpuLimit(container: usize) = "cpuLimit",
        MemoryRequest(container: usize) = "memoryRequest",
        MemoryLimit(container: usize) = "memoryLimit",
        ProbeDelay(container: usize) = "probeDelay",
        ProbePeriod(container: usize) = "probePeriod",

        Duration = "duration",
        InitialReplicas = "initialReplicas",
        LoadShape = "loadShape",
        LoadScale = "loadScale",
        LoadNoise = "loadNoise",
        SeriesScale(series: usize) = "seriesScale",
        RateWindow(metric: usize) = "rateWindow",
        PullTime = "pullTime",
        BootTime = "bootTime",
        ShutdownTime = "shutdownTime",
        MaxRequestsPerPod = "maxRequestsPerPod",
        CpuIdle(container: usize) = "cpuIdle",
        CpuPerRequest(container: usize) = "cpuPerRequest",
        SpikeUsage(container: usize) = "spikeUsage",
        SpikeDuration(container: usize) = "spikeDuration",
        StartupWork(container: usize) = "startupWork",
        WarmUpDuration = "warmUpDuration",
        WarmUpFactor = "warmUpFactor",
        MemoryIdle(container: usize) = "memoryIdle",
        MemoryPerRequest(container: usize) = "memoryPerRequest",
        RebalanceHalfLife = "rebalanceHalfLife",
        UnreadyAbove = "unreadyAbove",
        RevisionShare(revision: u32) = "revisionShare",

        SyncPeriod = "syncPeriod",
        DownscaleStabilization = "downscaleStabilization",
        CpuInitializationPeriod = "cpuInitializationPeriod",
        InitialReadinessDelay = "initialReadinessDelay",
        MetricsResolution = "metricsResolution",
        KubeletLag = "kubeletLag",
        WhatIfMissingPods = "whatIfMissingPods",
        WhatIfIgnoreFirst = "whatIfIgnoreFirst",

        Partitions = "partitions",
        InitialBacklog = "initialBacklog",
        Retries = "retries",
        Backoff = "backoff",
        FailureCost = "failureCost",
        ResponseTime = "responseTime",
        BurstFactor = "burstFactor",
        BurstLength = "burstLength",
        CpuBurst = "cpuBurst",
        MemoryGrowth(container: usize) = "memoryGrowth",

        PoolCount(pool: usize) = "poolCount",
        PoolMin(pool: usize) = "poolMin",
        PoolMax(pool: usize) = "poolMax",
        NodeCpu(pool: usize) = "nodeCpu",
        NodeMemory(pool: usize) = "nodeMemory",
        ProvisionTime(pool: usize) = "provisionTime",
        NodePrice(pool: usize) = "nodePrice",
        Scoring = "scoring",
        UnneededTime = "unneededTime",
        UtilizationThreshold = "utilizationThreshold",
        AntiAffinity = "antiAffinity",
        DisruptionBudget = "disruptionBudget",

        CpuPrice = "cpuPrice",
        MemoryPrice = "memoryPrice",

        /// A step's weight, scale or pause.
        CanaryStep(step: usize) = "canaryStep",
        RevisionCpu(revision: usize) = "revisionCpu",
        CallsPerRequest(call: usize) = "callsPerRequest",
        CallRetries(call: usize) = "callRetries",
        CallTimeout(call: usize) = "callTimeout",
        MaxConnections(dependency: usize) = "maxConnections",
        ConnectionsPerPod(dependency: usize) = "connectionsPerPod",
        Priority = "priority",
        VpaMode = "vpaMode",
        LaunchTime = "launchTime",
        ConsolidateAfter(node_pool: usize) = "consolidateAfter",
    }
    unnamed {
        Window(Direction),
        /// Without a direction, the controller's flag.
        Tolerance(Option<Direction>),
        SelectPolicy(Direction),
        /// With the policy's place in its direction's list.
        PolicyKind(Direction, usize),
        PolicyValue(Direction, usize),
        PolicyPeriod(Direction, usize),
        /// A field of the load's shape, by its key.
        LoadField(&'static str),
        PodShare(PodName),
        PodStartDelay(PodName),
        Scaler(ScalerSetting),
    }
}

/// The keys of every shape of load.
const LOAD_FIELDS: &str = "from to at duration base peak rise fall amplitude period low high peakAt";

impl Setting {
    /// Every setting but those of single pods, with this index where it takes one.
    pub fn all(index: usize) -> impl Iterator<Item = Self> + Clone {
        use Setting::*;
        let of_behavior = Direction::BOTH.into_iter().flat_map(move |direction| {
            let of_policy = [PolicyKind, PolicyValue, PolicyPeriod].map(|setting| setting(direction, index));
            [Window(direction), Tolerance(Some(direction)), SelectPolicy(direction)]
                .into_iter()
                .chain(of_policy)
        });
        Self::listed(index)
            .chain([Tolerance(None)])
            .chain(of_behavior)
            .chain(LOAD_FIELDS.split(' ').map(LoadField))
            .chain(ScalerSetting::listed(index).map(Scaler))
    }

    pub fn named(name: &str) -> Option<Self> {
        let (stem, index) = split_index(name);
        let name = indexed(stem, index);
        match stem.split_once('.') {
            Some(("podShare", pod)) => PodName::parse(pod).map(Self::PodShare),
            Some(("podStartDelay", pod)) => PodName::parse(pod).map(Self::PodStartDelay),
            _ => Self::all(index).find(|setting| setting.to_string() == name),
        }
    }

    /// Which metric, policy, container, pool, trigger, job, step or revision it is of, or else 0.
    pub fn index(self) -> usize {
        self.stem_and_index().map_or(0, |(_, index)| index)
    }

    /// The same setting of another metric, container and so on. One that takes no index stays as it is.
    pub fn with_index(self, index: usize) -> Self {
        match self {
            Self::PolicyKind(direction, _) => Self::PolicyKind(direction, index),
            Self::PolicyValue(direction, _) => Self::PolicyValue(direction, index),
            Self::PolicyPeriod(direction, _) => Self::PolicyPeriod(direction, index),
            Self::Scaler(setting) => Self::Scaler(setting.listed_with_index(index)),
            _ => self.listed_with_index(index),
        }
    }

    /// Of a setting under `behavior`.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Tolerance(direction) => direction,
            Self::Window(direction)
            | Self::SelectPolicy(direction)
            | Self::PolicyKind(direction, _)
            | Self::PolicyValue(direction, _)
            | Self::PolicyPeriod(direction, _) => Some(direction),
            _ => None,
        }
    }

    pub fn pod(self) -> Option<PodName> {
        match self {
            Self::PodShare(pod) | Self::PodStartDelay(pod) => Some(pod),
            _ => None,
        }
    }

    fn stem_and_index(self) -> Option<(&'static str, usize)> {
        match self {
            Self::Window(_) => Some(("window", 0)),
            Self::Tolerance(_) => Some(("tolerance", 0)),
            Self::SelectPolicy(_) => Some(("selectPolicy", 0)),
            Self::PolicyKind(_, policy) => Some(("policyType", policy)),
            Self::PolicyValue(_, policy) => Some(("policyValue", policy)),
            Self::PolicyPeriod(_, policy) => Some(("policyPeriod", policy)),
            Self::LoadField(_) => Some(("load", 0)),
            Self::PodShare(_) => Some(("podShare", 0)),
            Self::PodStartDelay(_) => Some(("podStartDelay", 0)),
            Self::Scaler(setting) => setting.name_and_index(),
            _ => self.name_and_index(),
        }
    }
}

/// Its name in a lesson and in `--vary`.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stem, index) = self.stem_and_index().ok_or(fmt::Error)?;
        if let Some(direction) = self.direction() {
            write!(f, "{}.", direction.field())?;
        }
        match self {
            Self::LoadField(key) => write!(f, "{stem}.{key}"),
            Self::PodShare(pod) | Self::PodStartDelay(pod) => write!(f, "{stem}.{}", pod.under("pod")),
            _ => f.write_str(&indexed(stem, index)),
        }
    }
}

/// The first of a kind goes by the bare name.
pub(crate) fn indexed(stem: &str, index: usize) -> String {
    if index == 0 { stem.to_owned() } else { format!("{stem}.{index}") }
}

pub(crate) fn split_index(name: &str) -> (&str, usize) {
    let split =
        name.rsplit_once('.').and_then(|(stem, index)| Some((stem, index.parse::<u16>().ok()?.into())));
    split.unwrap_or((name, 0))
}
