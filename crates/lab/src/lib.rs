//! The one crate that front ends depend on. It does no I/O.

pub mod json;
pub mod lint;
pub mod replay;
pub mod versions;

pub use hpalab_advice as advice;
pub use hpalab_audit as audit;
pub use hpalab_controllers as controllers;
pub use hpalab_diagnose as diagnose;
pub use hpalab_edit::{assist, controls, convert, edits, parse_moment, paste};
pub use hpalab_event as event;
pub use hpalab_examples as examples;
pub use hpalab_experiment as experiment;
pub use hpalab_experiment::{
    Analysis, Run, analyze, analyze_reading, analyze_text, conclude, live, rollout_fixes, runnable,
    strategies,
};
pub use hpalab_explain as explain;
pub use hpalab_goals as goals;
pub use hpalab_input as input;
pub use hpalab_input::{
    Diagnostic, Document, Manifests, Note, NoteKind, Options, Reading, SeveralHpas, Severity, Source,
    Workload, read,
};
pub use hpalab_lessons as lessons;
pub use hpalab_messages as messages;
pub use hpalab_model as model;
pub use hpalab_review as review;
pub use hpalab_share as share;
pub use hpalab_sim as sim;
pub use hpalab_traffic as traffic;
pub use hpalab_tune as tune;
pub use hpalab_yaml as yaml;
