//! The nouns of HPA Lab: quantities, time, the parts of Kubernetes objects that bear on scaling, and
//! the scenario. Values here are already defaulted; `hpalab-input` makes them from text.

pub mod app;
pub mod canary;
pub mod cluster;
pub mod context;
pub mod curve;
pub mod demand;
pub mod deployment;
pub mod event;
pub mod hpa;
pub mod karpenter;
pub mod nodes;
pub mod observed;
pub mod pasted;
pub mod pod;
pub mod prices;
pub mod qos;
pub mod quantity;
pub mod scalers;
pub mod scenario;
pub mod setting;
pub mod snapshot;
pub mod sorting;
pub mod system;
pub mod time;
pub mod training;
pub mod version;
pub mod vpa;

pub use quantity::Quantity;
pub use setting::Setting;
pub use time::Time;
pub use version::{Feature, Release, Version};
