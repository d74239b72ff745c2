//! How work reaches the pods, where it is more than a smooth stream of requests.

use crate::Time;

/// The load is messages a second, which wait here until a pod takes them.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    /// The External or Object metric that reads the backlog.
    pub name: String,
    /// At most this many pods consume at once.
    pub partitions: Option<i32>,
    pub initial: f64,
    /// Messages that find the queue this long are dropped.
    pub max_length: Option<f64>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { name: "backlog".to_owned(), partitions: None, initial: 0.0, max_length: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clients {
    /// Attempts after the first.
    pub retries: i32,
    pub backoff: Time,
    /// The share of a request's work that a failed attempt wastes.
    pub failure_cost: f64,
    /// The longest that a client waits, which caps the latency estimate.
    pub timeout: Time,
    /// Each user waits for an answer, and then this long. The load is what they would send if answers took no time.
    pub think_time: Option<Time>,
}

impl Default for Clients {
    fn default() -> Self {
        Self {
            retries: 0,
            backoff: Time::seconds(1),
            failure_cost: 0.25,
            timeout: Time::seconds(10),
            think_time: None,
        }
    }
}

/// A pod's requests come in clumps at `factor` times the mean rate, with silence between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bursts {
    pub factor: f64,
    pub length: Time,
}

impl Default for Bursts {
    fn default() -> Self {
        Self { factor: 1.0, length: Time(100) }
    }
}
