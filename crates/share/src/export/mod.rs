//! What leaves the lab for a cluster or another program. Nothing for a cluster holds a made-up value.

mod body;
mod changes;
mod command;
mod csv;
mod difference;
mod faults;
mod fitness;
mod omission;
mod patch;
mod scenario;
mod stored;
mod texts;
mod whole;

pub use changes::FieldChange;
pub use command::{Action, Name, PatchType, Target, comment};
pub use csv::csv;
pub use fitness::bare;
pub use omission::Omission;
pub use patch::{Patch, Step, patch};
pub use texts::guesses_caution;
pub use whole::{Whole, whole};
