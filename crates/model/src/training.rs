//! Goals and lessons.

use std::fmt;

use crate::Setting;
use crate::hpa::Direction;
use crate::setting::{indexed, split_index};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Training {
    /// In the order of [`Measure::ALL`].
    pub goals: Vec<Goal>,
    pub lesson: Option<Box<LessonSpec>>,
}

/// A figure of a run. Less is better in each but [`Measure::SuccessPercent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    DroppedPercent,
    /// The longest stretch in which requests are dropped, in seconds.
    TimeToRecover,
    PeakReplicas,
    PeakPods,
    FinalReplicas,
    PodHours,
    ScaleEvents,
    /// What is not dropped.
    SuccessPercent,
    PeakBacklog,
    /// The highest estimate of the mean time to answer, in seconds.
    PeakLatency,
    /// The share of CFS periods that are throttled, over the whole run.
    ThrottledPercent,
    OomKills,
    Cost,
    /// Estimates over all the requests of the run, in seconds.
    P95Latency,
    P99Latency,
}

impl Measure {
    pub const ALL: [Self; 15] = [
        Self::DroppedPercent,
        Self::TimeToRecover,
        Self::PeakReplicas,
        Self::PeakPods,
        Self::FinalReplicas,
        Self::PodHours,
        Self::ScaleEvents,
        Self::SuccessPercent,
        Self::PeakBacklog,
        Self::PeakLatency,
        Self::ThrottledPercent,
        Self::OomKills,
        Self::Cost,
        Self::P95Latency,
        Self::P99Latency,
    ];
    pub const NAMES: [&str; 15] = [
        "droppedPercent",
        "timeToRecover",
        "peakReplicas",
        "peakPods",
        "finalReplicas",
        "podHours",
        "scaleEvents",
        "successPercent",
        "peakBacklog",
        "peakLatency",
        "throttledPercent",
        "oomKills",
        "cost",
        "p95Latency",
        "p99Latency",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether it says nothing unless a pod's capacity is bounded.
    pub fn needs_capacity(self) -> bool {
        matches!(self, Self::DroppedPercent | Self::TimeToRecover | Self::SuccessPercent) || self.is_latency()
    }

    /// Whether it is about how well requests are served, and not about what that takes.
    pub fn is_of_service(self) -> bool {
        self.needs_capacity() || matches!(self, Self::PeakBacklog | Self::OomKills)
    }

    pub fn is_latency(self) -> bool {
        matches!(self, Self::PeakLatency | Self::P95Latency | Self::P99Latency)
    }

    pub fn is_percent(self) -> bool {
        matches!(self, Self::DroppedPercent | Self::SuccessPercent | Self::ThrottledPercent)
    }

    /// Whether it is in seconds.
    pub fn is_time(self) -> bool {
        self == Self::TimeToRecover || self.is_latency()
    }

    /// Whether it is one of the estimates that a run only makes when asked.
    pub fn needs_experience(self) -> bool {
        self == Self::ThrottledPercent || self.is_latency()
    }

    /// Whether a goal on it is the least that it may come to, and not the most.
    pub fn is_floor(self) -> bool {
        self == Self::SuccessPercent
    }

    /// Those that can rank attempts, lowest first.
    pub fn scores() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|measure| !measure.is_floor())
    }
}

/// The most that a measure may come to, or for a floor the least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    pub measure: Measure,
    pub limit: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonSpec {
    pub id: String,
    pub kind: LessonKind,
    pub title: Text,
    pub story: Text,
    pub prediction: Option<Prediction>,
    pub controls: Vec<Lever>,
    pub hints: Vec<Text>,
    /// The measure that ranks attempts, and a good result.
    pub par: Option<Goal>,
    /// That of the par, if there is one.
    pub scored_by: Option<Measure>,
    pub solution: Vec<Move>,
    pub debrief: Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LessonKind {
    #[default]
    Lesson,
    /// Its prediction asks for the cause, and until then only what is seen on call is shown.
    Incident,
}

impl LessonKind {
    pub const ALL: [Self; 2] = [Self::Lesson, Self::Incident];
    pub const NAMES: [&str; 2] = ["Lesson", "Incident"];
}

/// A text that was written once stands in both languages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    pub question: Text,
    pub options: Vec<Text>,
    /// An index of `options`, or `None` where the trainer keeps it.
    pub answer: Option<usize>,
    pub explanation: Text,
}

/// Something that a lesson lets the learner change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lever {
    Setting(Setting),
    /// Any change to a direction's list of policies.
    Policies(Direction),
    AddBehavior,
    RemoveBehavior,
    AddReadinessProbe,
    /// Takes `replicas` out of the Deployment, so that applying it no longer writes the count.
    RemoveReplicas,
    RemoveMetric(usize),
}

impl Lever {
    /// Every lever that a name could mean, with this index where it takes one.
    pub fn all(index: usize) -> impl Iterator<Item = Self> + Clone {
        let actions = [
            Self::AddBehavior,
            Self::RemoveBehavior,
            Self::AddReadinessProbe,
            Self::RemoveReplicas,
            Self::RemoveMetric(index),
        ];
        Setting::all(index).map(Self::Setting).chain(Direction::BOTH.map(Self::Policies)).chain(actions)
    }

    pub fn named(name: &str) -> Option<Self> {
        let (stem, index) = split_index(name);
        let action = || Self::all(index).find(|lever| lever.to_string() == indexed(stem, index));
        Setting::named(name).map(Self::Setting).or_else(action)
    }

    /// Whether it is pressed, and so takes no value.
    pub fn is_button(self) -> bool {
        !matches!(self, Self::Setting(_) | Self::Policies(_))
    }
}

/// Its name in a lesson.
impl fmt::Display for Lever {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Setting(setting) => setting.fmt(f),
            Self::Policies(direction) => write!(f, "{}.policies", direction.field()),
            Self::AddBehavior => f.write_str("addBehavior"),
            Self::RemoveBehavior => f.write_str("removeBehavior"),
            Self::AddReadinessProbe => f.write_str("addReadinessProbe"),
            Self::RemoveReplicas => f.write_str("removeReplicas"),
            Self::RemoveMetric(index) => f.write_str(&indexed("removeMetric", *index)),
        }
    }
}

/// One step of a solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Press(Lever),
    /// In the unit that the slider shows.
    Slide(Setting, f64),
    Choose(Setting, String),
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pod::PodName;

    #[test]
    fn every_name_reads_back_as_its_lever() {
        let pod = PodName { revision: 2, ordinal: 7 };
        let of_pods = [Setting::PodShare(pod), Setting::PodStartDelay(pod)].map(Lever::Setting);
        for lever in [0, 1, 12].into_iter().flat_map(Lever::all).chain(of_pods) {
            assert_eq!(Lever::named(&lever.to_string()), Some(lever));
        }
    }

    #[test]
    fn only_what_is_numbered_takes_a_number() {
        assert_eq!(Lever::named("target.0"), Some(Lever::Setting(Setting::Target(0))));
        assert_eq!(Lever::named("removeMetric.1"), Some(Lever::RemoveMetric(1)));
        for name in ["", ".", "minReplicas.1", "target.-1", "target.x", "load.nothing", "podShare.web"] {
            assert_eq!(Lever::named(name), None, "{name}");
        }
    }
}
