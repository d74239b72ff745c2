//! Many runs of one scenario: the cheapest settings that meet its goals, sweeps of a few settings,
//! the largest surge, and the spread over phases and seeds. docs/tuning.md describes them.
//!
//! Nothing here starts a thread. A [`Search`] hands out rounds of candidates, and the front end has
//! [`Plan::judge`] score them wherever it can. The result does not depend on how a round is divided.

mod axis;
mod candidate;
pub mod cost;
pub mod curves;
mod findings;
mod goals;
pub mod json;
mod named;
mod objections;
mod obstacles;
mod plan;
mod question;
mod score;
mod search;
mod space;
pub mod spread;
pub mod surge;
pub mod whole;

pub use axis::Axis;
pub use candidate::{Candidate, SettingChange};
pub use goals::{ASSUMED_MAX_DROPPED, SituationGoal, assumed_goals};
pub use hpalab_experiment::{Figures, Trial, Variation};
pub use obstacles::obstacles;
pub use plan::Plan;
pub use question::{Knob, Question, Vary};
pub use score::{Bar, Margin, Score};
pub use search::{Judged, Search};
