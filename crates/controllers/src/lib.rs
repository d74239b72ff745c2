//! Kubernetes' controllers as pure decisions. Each is given the time and what the real one could see,
//! and answers with what it would do and why.

pub mod admission;
pub mod cluster_autoscaler;
pub mod cron_hpa;
pub mod deployment;
pub mod eviction;
pub mod hpa;
pub mod karpenter;
pub mod keda;
pub mod replica_set;
pub mod scheduler;
pub mod vpa;
