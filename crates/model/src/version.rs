//! Kubernetes versions, and the one table of how they differ.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A minor version of Kubernetes 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub struct Version(pub u16);

impl Version {
    pub const OLDEST: Self = Self(17);
    pub const DEFAULT: Self = Self(34);
    /// The last one that the table knows of. Later ones are taken to behave like it.
    pub const NEWEST: Self = Self(37);

    /// Whether the tests hold recordings of this version's real controllers.
    pub fn is_recorded(self) -> bool {
        [17, 18, 20, 21, 22, 23, 24, 25, 29, 30, 31, 32, 33, 34].contains(&self.0)
    }

    pub fn known() -> impl DoubleEndedIterator<Item = Self> {
        (Self::OLDEST.0..=Self::NEWEST.0).map(Self)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct UnsupportedVersion;

/// Reads `1.34`, and the longer forms that tools print, such as `v1.34.3-eks-4f2d`.
impl FromStr for Version {
    type Err = UnsupportedVersion;

    fn from_str(text: &str) -> Result<Self, UnsupportedVersion> {
        let rest = text.trim().trim_start_matches('v').strip_prefix("1.").ok_or(UnsupportedVersion)?;
        let minor = rest.split(['.', '-', '+']).next().and_then(|minor| minor.parse().ok());
        minor.map(Self).filter(|version| *version >= Self::OLDEST).ok_or(UnsupportedVersion)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

/// Something that newer versions do and older ones do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Behavior,
    UtilizationGuard,
    IgnoredSamplesDropped,
    PlainValueGuard,
    FailureBlocksScaleDown,
    WindowsAsEnvelope,
    MinPolicyHonoured,
    ServesV2,
    PolicyBaseCountsBothDirections,
    UnknownFieldsRefused,
    V2Beta1Removed,
    V2Beta2Removed,
    FillInFollowsHighTarget,
    NoFillInAtRatioOne,
    ContainerResource,
    StoredAsV2,
    NativeSidecars,
    ToleranceAsBand,
    ObjectStatusNamesObject,
    AbsentContainerIsMissing,
    TargetGroupRequired,
    MemoryStatusInBinary,
    PodLevelRequests,
    ConfigurableTolerance,
    ScaleToZero,
    ScaledToZeroCondition,
    AmbiguousSelector,
    AbsentContainerFails,
    EditSyncsAtOnce,
    StatefulSetMaxUnavailable,
}

/// How well the version of a change is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Recordings of the first version lack the feature, and those of the second have it.
    Recorded(Version, Version),
    ReleaseNotes,
}

/// A feature gate that switches a feature from one version up to, but not including, another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub name: &'static str,
    pub from: Version,
    pub until: Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    pub feature: Feature,
    /// The first version that has it by default.
    pub since: Version,
    pub evidence: Evidence,
    pub gate: Option<Gate>,
}

impl Difference {
    /// Whether `since` is a choice within a gap that recordings leave open.
    pub fn is_assumed(&self) -> bool {
        !matches!(self.evidence, Evidence::Recorded(before, after) if before.0 + 1 == after.0)
    }

    const fn gated(mut self, name: &'static str, from: u16, until: u16) -> Self {
        self.gate = Some(Gate { name, from: Version(from), until: Version(until) });
        self
    }
}

const fn recorded(feature: Feature, before: u16, since: u16, after: u16) -> Difference {
    let evidence = Evidence::Recorded(Version(before), Version(after));
    Difference { feature, since: Version(since), evidence, gate: None }
}

const fn announced(feature: Feature, since: u16) -> Difference {
    Difference { feature, since: Version(since), evidence: Evidence::ReleaseNotes, gate: None }
}

const STILL_GATED: u16 = u16::MAX;

pub const DIFFERENCES: &[Difference] = &[
    recorded(Feature::Behavior, 17, 18, 18),
    recorded(Feature::UtilizationGuard, 17, 18, 18),
    recorded(Feature::IgnoredSamplesDropped, 18, 19, 20),
    recorded(Feature::PlainValueGuard, 20, 21, 21),
    recorded(Feature::FailureBlocksScaleDown, 20, 21, 21),
    recorded(Feature::WindowsAsEnvelope, 20, 21, 21),
    recorded(Feature::MinPolicyHonoured, 18, 19, 20),
    recorded(Feature::ServesV2, 22, 23, 23),
    recorded(Feature::PolicyBaseCountsBothDirections, 25, 26, 29),
    recorded(Feature::UnknownFieldsRefused, 24, 25, 25),
    recorded(Feature::V2Beta1Removed, 24, 25, 25),
    recorded(Feature::V2Beta2Removed, 25, 26, 29),
    recorded(Feature::FillInFollowsHighTarget, 25, 26, 29),
    recorded(Feature::NoFillInAtRatioOne, 25, 26, 29),
    announced(Feature::AmbiguousSelector, 26),
    recorded(Feature::ContainerResource, 25, 27, 29).gated("HPAContainerMetrics", 20, 30),
    recorded(Feature::StoredAsV2, 25, 27, 29),
    recorded(Feature::NativeSidecars, 25, 29, 29).gated("SidecarContainers", 28, 33),
    recorded(Feature::ToleranceAsBand, 32, 33, 33),
    recorded(Feature::ObjectStatusNamesObject, 32, 33, 33),
    recorded(Feature::AbsentContainerIsMissing, 32, 33, 33),
    recorded(Feature::TargetGroupRequired, 33, 34, 34),
    recorded(Feature::MemoryStatusInBinary, 33, 34, 34),
    recorded(Feature::PodLevelRequests, 33, 34, 34).gated("PodLevelResources", 34, STILL_GATED),
    announced(Feature::ConfigurableTolerance, 35).gated("HPAConfigurableTolerance", 33, 37),
    announced(Feature::AbsentContainerFails, 35),
    announced(Feature::ScaledToZeroCondition, 36),
    announced(Feature::ScaleToZero, 37).gated("HPAScaleToZero", 17, STILL_GATED),
    announced(Feature::EditSyncsAtOnce, 37).gated("HPAGeneration", 37, STILL_GATED),
    announced(Feature::StatefulSetMaxUnavailable, 37).gated("MaxUnavailableStatefulSet", 24, STILL_GATED),
];

/// A version with its feature gates applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Release {
    pub version: Version,
    features: u64,
}

/// Why a feature gate had no effect.
#[derive(Debug, PartialEq, Eq)]
pub enum IdleGate {
    Unknown,
    NotInThisVersion,
}

impl Release {
    pub fn new(version: Version) -> Self {
        let present = DIFFERENCES.iter().filter(|difference| difference.since <= version);
        Self { version, features: present.fold(0, |bits, difference| bits | 1 << difference.feature as u8) }
    }

    #[inline]
    pub fn has(self, feature: Feature) -> bool {
        self.features & 1 << feature as u8 != 0
    }

    /// With the feature if it lacked it, and without it otherwise.
    pub fn inverted(self, feature: Feature) -> Self {
        Self { features: self.features ^ 1 << feature as u8, ..self }
    }

    pub fn set_gate(&mut self, name: &str, on: bool) -> Result<(), IdleGate> {
        let (feature, gate) = DIFFERENCES
            .iter()
            .find_map(|difference| {
                Some((difference.feature, difference.gate.filter(|gate| gate.name == name)?))
            })
            .ok_or(IdleGate::Unknown)?;
        if self.has(feature) == on {
            return Ok(());
        }
        if !(gate.from..gate.until).contains(&self.version) {
            return Err(IdleGate::NotInThisVersion);
        }
        *self = self.inverted(feature);
        Ok(())
    }
}

impl Default for Release {
    fn default() -> Self {
        Self::new(Version::DEFAULT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions_as_tools_print_them() {
        for text in ["1.30", "v1.30.2", "1.30+", "v1.30.4-eks-a737599"] {
            assert_eq!(text.parse(), Ok(Version(30)), "{text}");
        }
        for text in ["1.16", "1.3", "2.0", "latest"] {
            assert_eq!(text.parse::<Version>(), Err(UnsupportedVersion), "{text}");
        }
    }

    #[test]
    fn a_gate_works_only_in_versions_that_have_it() {
        let mut release = Release::new(Version(34));
        assert_eq!(release.set_gate("HPAConfigurableTolerance", true), Ok(()));
        assert!(release.has(Feature::ConfigurableTolerance));
        assert_eq!(release.set_gate("HPAContainerMetrics", false), Err(IdleGate::NotInThisVersion));
        let mut older = Release::new(Version(32));
        assert_eq!(older.set_gate("HPAConfigurableTolerance", true), Err(IdleGate::NotInThisVersion));
    }
}
