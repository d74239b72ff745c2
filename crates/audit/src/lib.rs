//! A cluster's workloads, replayed on their own history: what is broken, and what to change. docs/audit.md has the
//! method.
//!
//! Nothing here does I/O. A front end takes the [`Subject`]s of a document, fetches each one's [`History`] from a
//! [`Source`], and has it audited on any thread.

mod findings;
pub mod formats;
mod history;
mod measures;
mod proposal;
mod replay;
mod report;
mod scenario;
mod subject;
mod words;

pub use history::{History, Period, Range, Reply, Source};
pub use report::{Backtest, Chart, Finding, Level, Proposal, Report, Row, Summary};
pub use subject::{Audited, Options, Subject, subjects};
