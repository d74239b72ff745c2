//! Kubernetes objects, read with the API server's defaults and validation. A reader reports every
//! fault and still returns its best reading, so that the sliders outlive a wrong value.

mod behavior;
pub mod defaulted;
mod deployment;
mod hpa;
mod legacy;
mod meta;
mod metric;
mod pod;
pub mod snapshot;
mod status;
mod workload;

pub(crate) use behavior::read_behavior;
pub use deployment::{read_deployment, read_strategy};
pub use hpa::{HpaApi, ReadHpa, read_hpa};
pub use legacy::ANNOTATION_PREFIX;
pub(crate) use pod::read_resources;
pub(crate) use status::count;
pub use status::{Level, Status};
