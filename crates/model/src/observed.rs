//! What a real cluster was seen to do. None of it changes a run: it is there to be compared with one.

use crate::Time;
use crate::curve::Shape;

/// Each series is [`Shape::Points`] or [`Shape::Samples`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observed {
    /// What the clock showed at the run's time 0.
    pub start: Option<Stamp>,
    pub load_from: Option<LoadSource>,
    /// Each count holds until the next.
    pub replicas: Option<Shape>,
    /// Cores, over all pods.
    pub cpu: Option<Shape>,
    /// Bytes, over all pods.
    pub memory: Option<Shape>,
}

/// A date and a time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub since_1970: Time,
    /// If not, it is in a time zone that nobody named.
    pub is_utc: bool,
}

/// What was imported to make the load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadSource {
    Requests,
    Cpu,
}

impl LoadSource {
    pub const ALL: [Self; 2] = [Self::Requests, Self::Cpu];
    pub const NAMES: [&str; 2] = ["requests", "cpu"];
}
