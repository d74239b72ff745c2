//! One workload among the calls: what it has promised the others, and what has become of its requests.

use hpalab_model::Time;

use crate::record::Requests;
use crate::system::ServiceRecord;
use crate::workload::forecast::Forecast;

/// Requests. Less is rounding.
const LEAST_OWED: f64 = 1e-6;

#[derive(Default)]
pub(super) struct Service {
    /// Places among the links. The users' own retries are among those to it.
    pub links_in: Vec<usize>,
    pub links_out: Vec<usize>,
    pub users: Option<usize>,
    /// The shortest of the calls to it.
    pub timeout: Option<Time>,
    /// A caller only adds to its queue, and never hears of the calls that follow.
    pub is_queue: bool,
    pub forecast: Forecast,
    /// When it must next be looked at.
    pub next_time: Time,
    pub has_other_calls: bool,
    /// Whether its own failures, or those of a callee, have changed.
    pub has_other_failures: bool,
    /// The share of what it serves that fails in its calls.
    pub failing_in_calls: f64,
    /// The same after its users' retries.
    pub failing_for_users: f64,
    /// What its forecasts have said that it would serve, and up to when.
    promised: f64,
    promised_to: Time,
    /// Of the load since the last [`Service::settle`]: its Scenario's, and all.
    loads: [f64; 2],
    settled: Requests,
    pub record: ServiceRecord,
}

impl Service {
    /// Counts by its forecast. It must be called before that or a share changes.
    #[inline]
    pub fn count(&mut self, now: Time) {
        let (since, forecast) = (std::mem::replace(&mut self.promised_to, now), &self.forecast);
        let [served, own, all] =
            [&forecast.served, &forecast.own_load, &forecast.load].map(|rate| rate.integral(since, now));
        self.promised += served;
        self.loads = [self.loads[0] + own, self.loads[1] + all];
        if self.failing_in_calls > 0.0 {
            let own_share = if all > 0.0 { own / all } else { f64::from(self.links_in.is_empty()) };
            self.record.failed_in_calls += served * self.failing_in_calls;
            self.record.users_failed += served * own_share * self.failing_for_users;
        }
    }

    /// Gives the users their part of what the workload has really been offered and has dropped.
    #[inline]
    pub fn settle(&mut self, now: Time, requests: Requests) {
        self.count(now);
        let ([own, all], before) =
            (std::mem::take(&mut self.loads), std::mem::replace(&mut self.settled, requests));
        let own_share = if all > 0.0 { (own / all).min(1.0) } else { f64::from(self.links_in.is_empty()) };
        self.record.users_offered += (requests.offered - before.offered) * own_share;
        self.record.users_failed += (requests.dropped - before.dropped) * own_share;
    }

    /// A forecast is off where what is served is no straight function of the load. The next makes up for that, so
    /// that the calls are those of the requests that were really served.
    #[inline]
    pub fn make_up(&self, forecast: &mut Forecast) {
        let owed = self.settled.served - self.promised;
        if owed.abs() > LEAST_OWED + 1e-12 * self.promised {
            forecast.until = forecast.until.min(forecast.served.at + Time::seconds(1));
            let rate = owed / (forecast.until - forecast.served.at).as_seconds();
            forecast.served = forecast.served.raised(rate.max(-forecast.served.range(forecast.until)[0]));
        }
    }

    /// The share of requests that fail, as a caller sees it.
    pub fn failing(&self) -> f64 {
        let dropping = self.forecast.dropping;
        if self.is_queue { dropping } else { dropping + (1.0 - dropping) * self.failing_in_calls }
    }
}
