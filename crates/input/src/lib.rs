//! From text to the model and back: YAML with spans, the API server's defaults and validation, the
//! scenario's own fields, and edits that leave the rest of the text alone.

mod diagnostic;
mod field;
pub mod kube;
mod objects;
mod reading;
pub mod scenario;
mod supplied;
pub mod yaml;

pub use diagnostic::{Diagnostic, Note, NoteKind, Severity};
pub use field::{Field, Sink};
pub use objects::{Object, Source};
pub use reading::{HPA_KIND, Manifests, Options, Reading, SeveralHpas, read};
