//! Runs of a document, changes to their setup, and comparisons of them.

mod analysis;
mod change;
mod comparison;
pub mod effect;
pub mod elsewhere;
mod figure;
mod figures;
pub mod guesses;
pub mod json;
pub mod limits;
pub mod live;
mod patch;
pub mod rollout_fixes;
pub mod strategies;
pub mod stress;
mod system_json;
mod trial;

pub use analysis::{Analysis, Run, analyze, analyze_reading, analyze_text, conclude, runnable};
pub use change::Change;
pub use comparison::Comparison;
pub use figure::Figure;
pub use figures::{Figures, pod_request};
pub use patch::Patch;
pub use trial::{Trial, Variation};
