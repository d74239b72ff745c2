//! Words for what a run did and why. Every figure of a sync's explanation is read from the
//! controller's [`Decision`](hpalab_controllers::hpa::Decision), so the two cannot disagree.

pub mod breaches;
pub mod canary;
pub mod context;
pub mod cost;
pub mod delay;
pub mod format;
pub mod kubectl;
pub mod log;
pub mod nodes;
pub mod pace;
pub mod pasted;
pub mod retries;
pub mod scalers;
pub mod search;
pub mod symptoms;
pub mod sync;
pub mod system;
mod verdict;

pub use symptoms::rollout_added_pods;
pub use verdict::{verdict, verdict_of_run};
