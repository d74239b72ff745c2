//! Users who wait for each answer, as load generators such as Locust, k6 and JMeter make them.

use hpalab_model::Time;
use hpalab_model::scenario::Scenario;

/// Times are in seconds.
pub(crate) struct Users {
    think_time: f64,
    response_time: f64,
    timeout: f64,
    /// Of the Ready pods.
    capacity: f64,
}

impl Users {
    pub fn new(scenario: &Scenario, think_time: Time, timeout: Time) -> Self {
        let response_time = scenario.app.unloaded_response_time();
        Self {
            think_time: think_time.as_seconds(),
            response_time,
            timeout: timeout.as_seconds(),
            capacity: 0.0,
        }
    }

    /// Returns whether their rate jumps.
    pub fn plan(&mut self, capacity: f64) -> bool {
        std::mem::replace(&mut self.capacity, capacity) != capacity
    }

    /// Solves `rate = users / (think time + latency)`, with the latency estimate `response time / (1 - rate / capacity)`.
    /// With no pod, a request fails at once.
    pub fn rate(&self, load: f64) -> f64 {
        if self.capacity <= 0.0 {
            return load;
        }
        let (users, think) = (load * self.think_time, self.think_time);
        let sum = think + self.response_time + users / self.capacity;
        let patient = 2.0 * users / (sum + (sum * sum - 4.0 * think * users / self.capacity).max(0.0).sqrt());
        patient.max(users / (think + self.timeout))
    }
}
