//! Karpenter's NodePools, and the machines that they may launch.

use crate::Time;
use crate::deployment::CountOrPercent;
use crate::nodes::Pool;
use crate::pod::Size;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Karpenter {
    /// In the order in which they are tried: by falling weight, then by name.
    pub node_pools: Vec<NodePool>,
    pub offerings: Vec<Offering>,
    /// From a launch until the node is Ready.
    pub provision_time: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodePool {
    pub name: String,
    /// On the capacity of all its nodes. Infinite where there is none.
    pub limits: Size,
    /// `WhenEmpty`, as opposed to `WhenEmptyOrUnderutilized`.
    pub removes_only_empty: bool,
    /// Since a pod last came or went. [`Time::NEVER`] switches consolidation off.
    pub consolidate_after: Time,
    pub budgets: Vec<DisruptionBudget>,
}

/// How many of a NodePool's nodes may be on their way out at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisruptionBudget {
    pub nodes: CountOrPercent,
    pub covers_empty: bool,
    pub covers_underutilized: bool,
}

/// One instance type of one NodePool.
#[derive(Clone, Debug, PartialEq)]
pub struct Offering {
    pub node_pool: usize,
    pub capacity: Size,
    /// Its nodes, under the instance type's name.
    pub pool: Pool,
}

impl Karpenter {
    pub const DEFAULT_PROVISION_TIME: Time = Time::seconds(60);
}

impl Default for NodePool {
    fn default() -> Self {
        Self {
            name: "default".to_owned(),
            limits: Size { cpu: f64::INFINITY, memory: f64::INFINITY },
            removes_only_empty: false,
            consolidate_after: Time::ZERO,
            budgets: vec![DisruptionBudget {
                nodes: CountOrPercent::Percent(10),
                covers_empty: true,
                covers_underutilized: true,
            }],
        }
    }
}
