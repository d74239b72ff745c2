//! What a run costs, at the scenario's prices.

use hpalab_model::Time;
use hpalab_model::pod::Size;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Cost {
    /// Of what the pods request, from their creation until they are gone.
    pub requested: f64,
    /// Of the nodes, from when each was asked for, whoever else shares them. `None` where the scenario
    /// describes none.
    pub nodes: Option<f64>,
    pub node_hours: f64,
    /// Core-hours and byte-hours of requests.
    pub requested_hours: Size,
    /// What the pods used over what they requested. Only a scenario with `prices` measures it, and it is
    /// not finite for a resource with no request.
    pub usage_over_request: Option<Size>,
}

impl Cost {
    /// The bill: for the nodes where there are any, and else for the requests.
    pub fn total(&self) -> f64 {
        self.nodes.unwrap_or(self.requested)
    }
}

/// How long pods of each size have existed. Whole milliseconds keep the sum free of rounding.
#[derive(Default)]
pub(super) struct RequestedTime {
    sizes: Vec<SizeTotal>,
    since: Time,
}

struct SizeTotal {
    requests: Size,
    pods: i32,
    pod_time: Time,
}

impl RequestedTime {
    /// From `at` on, these pods exist: their requests, and how many have them.
    pub fn set(&mut self, at: Time, pods: impl Iterator<Item = (Size, i32)>) {
        let elapsed = at - std::mem::replace(&mut self.since, at);
        for size in &mut self.sizes {
            size.pod_time += elapsed * i64::from(std::mem::take(&mut size.pods));
        }
        for (requests, count) in pods {
            match self.sizes.iter_mut().find(|size| size.requests == requests) {
                Some(size) => size.pods += count,
                None => self.sizes.push(SizeTotal { requests, pods: count, pod_time: Time::ZERO }),
            }
        }
    }

    /// In core-hours and byte-hours.
    pub fn until(mut self, end: Time) -> Size {
        self.set(end, std::iter::empty());
        self.sizes.iter().fold(Size::default(), |sum, size| sum + size.requests * hours(size.pod_time))
    }
}

pub(super) fn hours(time: Time) -> f64 {
    time.0 as f64 / Time::hours(1).0 as f64
}
