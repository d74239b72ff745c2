//! Workloads that run together.

mod calls;
mod properties;
mod shared_nodes;
mod support;
