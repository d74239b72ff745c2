//! Clients that try again. Time is cut into slots of one back-off, and what fails in a slot is tried
//! again evenly over the next.

use hpalab_model::Time;
use hpalab_model::demand::Clients;

use super::{Flow, Outcome};
use crate::workload::pods::Pods;

pub(crate) struct Retries {
    clients: Clients,
    /// For the first retry, the second and so on.
    rounds: Vec<Round>,
    slot_start: Time,
}

#[derive(Clone, Copy, Debug, Default)]
struct Round {
    /// Attempts a second in this slot, and how many are still to come.
    rate: f64,
    left: f64,
    /// Requests that will make this attempt in the next slot.
    next: f64,
}

impl Retries {
    pub fn new(clients: Clients) -> Self {
        Self { clients, rounds: vec![Round::default(); clients.retries as usize], slot_start: Time::ZERO }
    }

    pub fn rate(&self) -> f64 {
        self.rounds.iter().map(|round| round.rate).sum()
    }

    pub fn waiting(&self) -> f64 {
        self.rounds.iter().map(|round| round.left + round.next).sum()
    }

    pub fn is_idle(&self) -> bool {
        self.rounds.iter().all(|round| round.rate == 0.0 && round.next == 0.0)
    }

    pub fn plan(&mut self, now: Time) -> bool {
        if now.0 % self.clients.backoff.0 != 0
            || self.is_idle()
            || std::mem::replace(&mut self.slot_start, now) == now
        {
            return false;
        }
        for round in &mut self.rounds {
            *round =
                Round { rate: round.next / self.clients.backoff.as_seconds(), left: round.next, next: 0.0 };
        }
        true
    }

    /// Slots only matter while something fails.
    pub fn next_change(&self, now: Time, (from, to): (f64, f64), pods: &Pods<'_>) -> Time {
        let highest = from.max(to);
        match self.is_idle() && pods.served(highest) >= highest {
            true => Time::NEVER,
            false => self.next_slot(now),
        }
    }

    pub fn next_slot(&self, now: Time) -> Time {
        (now + Time(1)).round_up_to(self.clients.backoff)
    }

    /// The share of `attempts` that fail, where the pods have no room for `refused` of them. The work
    /// wasted on each failure crowds out still more.
    fn failing_share(&self, attempts: f64, refused: f64) -> f64 {
        if refused > 0.0 { (refused / (1.0 - self.clients.failure_cost) / attempts).min(1.0) } else { 0.0 }
    }

    pub fn flow(&self, load: f64, pods: &Pods<'_>) -> Flow {
        let attempts = load + self.rate();
        let failing = self.failing_share(attempts, attempts - pods.served(attempts));
        let dropped = self.rounds.last().map_or(0.0, |last| last.rate * failing);
        Flow { attempts, served: attempts * (1.0 - failing), dropped, capacity: pods.totals.capacity }
    }

    pub fn serve(&mut self, arrived: f64, refused: f64, seconds: f64) -> Outcome {
        let attempts = arrived + self.rate() * seconds;
        let failing = self.failing_share(attempts, refused);
        let mut failed = arrived * failing;
        for round in &mut self.rounds {
            let tried = round.rate * seconds;
            round.left -= tried;
            round.next += std::mem::replace(&mut failed, tried * failing);
        }
        Outcome { served: attempts * (1.0 - failing), dropped: failed }
    }
}
