//! Kubernetes objects, read with the API server's defaults and validation. A reader reports every
//! fault and still returns its best reading, so that the sliders outlive a wrong value.

mod behavior;
mod canary;
pub mod defaulted;
mod deployment;
pub mod heap;
mod hpa;
mod legacy;
mod meta;
mod metric;
pub(crate) mod node_pool;
pub mod placement;
mod pod;
pub mod snapshot;
pub mod status;
pub mod vpa;
mod workload;

pub(crate) use behavior::read_behavior;
pub(crate) use canary::read_canary;
pub use deployment::{read_deployment, read_strategy, workload_api_version};
pub use hpa::{HpaApi, ReadHpa, read_hpa};
pub use legacy::ANNOTATION_PREFIX;
pub(crate) use meta::{read_envelope, read_reference};
pub(crate) use pod::read_resources;
pub(crate) use status::count;
pub use workload::read_stateful_set;
