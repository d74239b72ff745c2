//! The trace, and the recorders that write it.
//!
//! A recorder's fields are private and its methods return nothing until it is finished, so no result can
//! depend on what was recorded.

pub mod alerts;
pub mod cost;
pub mod lanes;
mod latency;
mod node_recorder;
mod queries;
mod recorder;
pub mod scalers;
pub mod system;
pub mod trace;
pub mod usage;

pub(crate) use latency::Latency;
pub(crate) use node_recorder::NodeRecorder;
pub(crate) use recorder::{ExperiencePoint, LevelsPoint, Recorder, Requests};
