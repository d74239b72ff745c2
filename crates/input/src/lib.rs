//! From text to the model: pastes, the API server's defaults and validation, the scenario's own fields,
//! and the workloads that a text holds.

mod diagnostic;
mod document;
mod field;
mod file;
pub mod history;
mod inventory;
pub mod kube;
mod object;
pub mod origin;
pub mod paste;
mod resolve;
pub mod scalers;
pub mod scenario;

pub use diagnostic::{Diagnostic, Note, NoteKind, Severity};
pub use document::{Document, Options, SeveralHpas, read};
pub use field::{Field, Sink, nearest};
pub use file::Source;
pub use inventory::{Inventory, Workload};
pub use object::{
    HPA_KIND, NODE_POOL_KIND, Object, PRIORITY_CLASS_KIND, SCENARIO_KIND, SYSTEM_KIND, VPA_KIND,
};
pub use resolve::{Manifests, Reading};
