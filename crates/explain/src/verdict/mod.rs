//! What happened in a run, in a line or two. It states facts of the trace, and never a cause: only a run
//! without a suspect can prove one.

mod nodes;
mod replicas;
mod scalers;
mod serving;

use hpalab_messages::{Message, paste, report, system};
use hpalab_model::scenario::Setup;
use hpalab_sim::Trace;

use crate::format::percent;
use crate::{context, pasted, symptoms};

type Fact = fn(&Setup, &Trace) -> Option<Message>;

/// The first that holds is said, whether or not requests were dropped.
const TROUBLE: &[Fact] = &[
    context::refused,
    context::probe_kills,
    context::fought,
    nodes::killed,
    nodes::blocked_drain,
    nodes::pending,
    serving::retry_storm,
    serving::backlog,
    serving::throttled,
    nodes::kept_by_budget,
    replicas::resized,
    replicas::no_autoscaler,
    scalers::paused,
    scalers::cold_start,
    scalers::used_fallback,
    replicas::metric_failing,
    replicas::stalled_rollout,
    replicas::flapping,
    replicas::no_scale_up,
];

/// Beside dropped requests, these would be read as their cause.
const WITHOUT_HARM: &[Fact] =
    &[scalers::held, replicas::at_max, replicas::no_scale_down, scalers::schedule_or_rest, replicas::history];

pub fn verdict(setup: &Setup, trace: &Trace) -> Message {
    pasted::before(setup, verdict_of_run(setup, trace))
}

/// Without what is said of a pasted status.
pub fn verdict_of_run(setup: &Setup, trace: &Trace) -> Message {
    let first_of = |facts: &[Fact]| facts.iter().find_map(|fact| fact(setup, trace));
    let own = Some(trace.summary.dropped_percent)
        .filter(|share| *share >= symptoms::LEAST_DROPPED)
        .map(percent)
        .map(|share| match (setup.member_name(), &setup.scenario.queue) {
            (Some(name), _) => system::callee_dropped(name, share),
            (_, Some(_)) => report::verdict_queue_full(share),
            (_, None) => report::verdict_dropped(share),
        });
    let is_own_loss = own.is_some();
    let dropped = crate::system::failures(setup, trace).or(own);
    let blocked = context::blocked(setup, trace);
    let fact = match (&blocked, &dropped) {
        (Some(_), _) => None,
        (None, Some(_)) => first_of(TROUBLE).or_else(|| replicas::unmoved(trace).filter(|_| is_own_loss)),
        (None, None) => first_of(TROUBLE).or_else(|| first_of(WITHOUT_HARM)),
    };
    // Beside a sentence about the whole System, this one must say which workload it is of.
    let fact = fact
        .map(|fact| setup.member_name().into_iter().fold(fact, |fact, name| system::of_workload(name, fact)));
    let of_run = blocked.into_iter().chain(dropped).chain(fact).reduce(paste::then);
    of_run.unwrap_or_else(|| report::verdict_steady(0))
}
