//! A workload or a dependency on the map, as it stands at one time.

use hpalab_lab::explain::format::{brief, percent};
use hpalab_lab::messages::{Message, system as words};
use hpalab_lab::model::Time;
use hpalab_lab::model::system::Dependency;
use hpalab_lab::sim::system::SystemTrace;
use yew::prelude::*;

use crate::page::Page;

/// A smaller share of failures is rounding.
pub const LEAST_FAILING: f32 = 5e-5;

pub struct Facts {
    lines: Vec<Message>,
    trouble: Option<Message>,
    is_failing: bool,
}

impl Facts {
    pub fn of_workload(whole: &SystemTrace, place: usize, at: Time) -> Self {
        let (trace, failing) = (&whole.workloads[place], whole.failing_at(place, at));
        let (counts, pending) = (trace.counts_at(at), trace.pending_at(at));
        let spec = trace.specs.iter().rfind(|(from, _)| *from <= at);
        let is_at_max = spec.is_some_and(|(_, spec)| counts.desired >= spec.max_replicas);
        let troubles = [
            (failing >= LEAST_FAILING).then(|| words::failing(percent(100.0 * f64::from(failing)))),
            (pending > 0).then(|| words::pending(pending)),
            is_at_max.then(words::at_max),
        ];
        let rate = trace.levels.value_at(&trace.levels.offered, at);
        Self {
            lines: vec![
                words::ready_of(counts.ready, counts.desired),
                words::rate(brief(rate.round().into())),
            ],
            trouble: troubles.into_iter().flatten().reduce(words::beside),
            is_failing: failing >= LEAST_FAILING,
        }
    }

    pub fn of_dependency(dependency: &Dependency, wanted: i32) -> Self {
        let (refused, most) = (dependency.refused_share(wanted), dependency.max_connections);
        Self {
            lines: vec![
                most.map_or_else(|| words::connections(wanted), |most| words::connections_of(wanted, most)),
            ],
            trouble: (refused > 0.0).then(|| words::failing(percent(100.0 * refused))),
            is_failing: refused > 0.0,
        }
    }

    pub fn show(self, page: &Page, name: &str) -> Html {
        html! {
            <>
                <b>{name}</b>
                <span>{self.lines.into_iter().reduce(words::beside).map(|line| page.say(line))}</span>
                <span class={if self.is_failing { "failing" } else { "trouble" }}>{self.trouble.map(|line| page.say(line))}</span>
            </>
        }
    }
}
