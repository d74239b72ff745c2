//! The world around the controllers: a clock, workloads, and the nodes that they run on.
//! It goes from timer to timer, and the same setup always gives the same [`Trace`].
//!
//! | Module | Job |
//! |---|---|
//! | `world` | The main loop, the table of timers, and the calls between workloads |
//! | `workload` | One workload: its load, controllers, pods and metrics |
//! | `nodes` | Nodes, scheduling, preemption, eviction, the Cluster Autoscaler and Karpenter |
//! | `record` | The trace, which the other three can only write to |

mod hand_written;
mod limits;
mod nodes;
pub mod polyline;
mod record;
mod run;
mod workload;
mod world;

pub use limits::{MAX_PODS, MAX_PODS_CREATED, MAX_STEPS, TooHeavy};
pub use nodes::{NodeState, NodeView};
pub use record::trace::{Trace, level_of};
pub use record::{alerts, cost, lanes, scalers, system, trace, usage};
pub use run::{inspect, inspect_nodes, run, run_while};

pub use workload::hpa::Moment;
