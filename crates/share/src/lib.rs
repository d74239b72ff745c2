//! What leaves the page: links, files and reports, and the comparison of two runs.

pub mod compare;
pub mod export;
mod lines;
pub mod link;
pub mod link_report;
pub mod markdown;
mod prune;
pub mod redact;
pub mod report;
pub mod standalone;
pub mod url;
