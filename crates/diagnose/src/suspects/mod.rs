//! What may be to blame for each question, and the edit that takes it out.

mod behavior;
mod bounds;
mod case;
mod demand;
pub mod events;
mod metrics;
mod nodes;
mod resources;
mod rollout;
mod scalers;
mod start_up;
mod surroundings;
mod system;
mod targets;

pub use case::Case;
use hpalab_explain::symptoms;
use hpalab_messages::{Message, diagnose as words};
use hpalab_yaml::Change;

use crate::Question;

#[derive(Clone, Debug, PartialEq)]
pub struct Suspect {
    pub code: &'static str,
    pub breadth: Breadth,
    /// "slow start-up"
    pub name: Message,
    /// "with a boot time of 10s", or "without it"
    pub removal: Message,
    /// The same with no pronoun, for a sentence about several suspects.
    pub named_removal: Message,
    pub changes: Vec<Change>,
    /// In a System, the workload or the dependency that it is in.
    pub workload: Option<String>,
}

/// How many different problems a removal would cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breadth {
    /// One fault, which other suspects hold within them.
    Narrow,
    Usual,
    /// It holds others, as a rollout holds its surge.
    Wide,
    /// A CPU limit that is close above the target. Raising it adds capacity, which hides any other fault.
    Ceiling,
    /// More pods or more room cure nearly anything, so these are tried only if the others explain little.
    Broad,
}

impl Breadth {
    /// The share of its gain with which a narrower cause goes ahead of it.
    pub fn yields_at(self) -> f64 {
        match self {
            Self::Narrow | Self::Usual | Self::Wide => 0.75,
            Self::Ceiling => 0.5,
            Self::Broad => 1.0 / 3.0,
        }
    }
}

impl Suspect {
    /// One that gets another value.
    fn changed(code: &'static str, name: Message, removal: Message, changes: Vec<Change>) -> Self {
        Self {
            code,
            breadth: Breadth::Usual,
            name,
            named_removal: removal.clone(),
            removal,
            changes,
            workload: None,
        }
    }

    /// One that goes altogether.
    fn removed(code: &'static str, name: Message, changes: Vec<Change>) -> Self {
        Self {
            removal: words::without_it(),
            ..Self::changed(code, name.clone(), words::without(name), changes)
        }
    }

    fn with_breadth(self, breadth: Breadth) -> Self {
        Self { breadth, ..self }
    }
}

type Finder = fn(&Case<'_>) -> Option<Suspect>;

/// What keeps the count from rising. In a search for causes that matter together, the last are given up first.
const HOLDS_BACK: &[Finder] = &[
    bounds::max_replicas,
    surroundings::quota,
    surroundings::limit_range,
    surroundings::wrong_target,
    surroundings::zero_replicas,
    metrics::missing_request,
    metrics::unreadable,
    resources::sidecar_dilution,
    scalers::paused,
    scalers::vendor_hold,
    surroundings::second_autoscaler,
    scalers::activation,
    start_up::liveness_probe,
    rollout::never_ready,
    nodes::full_pools,
    nodes::anti_affinity,
    nodes::provision_time,
    nodes::launch_time,
    nodes::node_pool_limits,
    behavior::scale_up_window,
    behavior::wide_tolerance,
    behavior::scale_up_policy,
];

/// What else leaves the load without capacity.
const COSTS_CAPACITY: &[Finder] = &[
    resources::memory_leak,
    resources::memory_limit,
    nodes::memory_pressure,
    nodes::consolidation,
    resources::vpa,
    rollout::unavailable_pods,
    rollout::costly_revision,
    rollout::canary_steps,
    demand::partitions,
    demand::initial_backlog,
    demand::retries,
    demand::unready_under_load,
    demand::uneven_shares,
    demand::sticky_connections,
    scalers::scale_to_zero,
    scalers::short_cooldown,
    scalers::polling_interval,
    scalers::cron_jobs,
    behavior::short_scale_down_window,
    start_up::spike,
    start_up::warm_up,
    start_up::start_delay,
    start_up::pull_time,
    start_up::readiness_delay,
    start_up::boot_time,
    metrics::sync_period,
    metrics::lag,
    bounds::initial_replicas,
    targets::too_high,
    resources::cpu_limit,
    bounds::low_minimum,
];

const HIDES_LOAD: &[Finder] = &[
    resources::vpa,
    resources::cpu_limit,
    start_up::readiness_delay,
    start_up::boot_time,
    targets::not_reached,
];

const ADDS_PODS: &[Finder] = &[
    resources::vpa,
    start_up::spike,
    start_up::warm_up,
    start_up::liveness_probe,
    rollout::never_ready,
    rollout::costly_revision,
    rollout::surge,
    rollout::canary_steps,
    resources::memory_leak,
    demand::retries,
    demand::partitions,
    demand::unready_under_load,
    targets::value_target,
    scalers::fallback,
    surroundings::lender_pods,
    surroundings::second_autoscaler,
];

/// What keeps the count high, beside [`ADDS_PODS`].
const HOLDS_UP: &[Finder] = &[
    resources::idle_usage,
    resources::small_request,
    surroundings::wrong_target,
    metrics::missing_request,
    metrics::unreadable,
    scalers::paused,
    scalers::cron_jobs,
    targets::too_low,
];

/// These keep pods, but never make the HPA want more.
const KEEPS_PODS: &[Finder] = &[
    scalers::long_cooldown,
    behavior::scale_down_policy,
    behavior::long_scale_down_window,
    bounds::high_minimum,
];

const SWINGS: &[Finder] = &[
    behavior::short_scale_down_window,
    behavior::narrow_tolerance,
    demand::noise,
    scalers::short_cooldown,
    scalers::cron_jobs,
    start_up::boot_time,
    metrics::lag,
];

pub fn of(question: Question, case: &Case<'_>) -> Vec<Suspect> {
    match case
        .setup
        .system
        .as_ref()
        .zip(case.trace.system.as_deref())
        .filter(|_| question == Question::Dropped)
    {
        Some((system, whole)) => system::suspects(case, system, whole),
        None => of_workload(question, case),
    }
}

fn of_workload(question: Question, case: &Case<'_>) -> Vec<Suspect> {
    let lists: &[&[Finder]] = match question {
        Question::Dropped | Question::Backlog => &[HOLDS_BACK, COSTS_CAPACITY],
        Question::NoScaleUp => &[HOLDS_BACK, HIDES_LOAD],
        Question::ExtraPods => &[ADDS_PODS],
        Question::AtMax if symptoms::at_max(case.trace).is_some() => &[ADDS_PODS, HOLDS_UP, &[demand::load]],
        Question::AtMax => &[ADDS_PODS, KEEPS_PODS, HOLDS_UP, &[demand::load]],
        Question::NoScaleDown => &[ADDS_PODS, KEEPS_PODS, HOLDS_UP],
        Question::Flapping => &[ADDS_PODS, SWINGS],
    };
    let mut suspects = events::suspects(case);
    suspects.extend(lists.iter().copied().flatten().filter_map(|find| find(case)));
    if matches!(question, Question::AtMax | Question::NoScaleDown | Question::Flapping) {
        suspects.extend(metrics::each_of_several(case));
    }
    suspects
}
