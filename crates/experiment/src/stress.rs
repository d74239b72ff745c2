//! What happens to any service sooner or later, tried at the highest load that its Scenario has.

use hpalab_edit::edits::{Edited, situations};
use hpalab_input::{Document, Manifests};
use hpalab_messages::Message;
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Noise, Point, Shape};
use hpalab_model::event::{Action, Event};
use hpalab_model::scalers::keda::Feed;
use hpalab_model::scenario::{Scenario, Setup};
use hpalab_sim::polyline::Polyline;
use serde::{Deserialize, Serialize};
use serde_json::json;

mod words {
    hpalab_messages::catalog! {
        rollout = "a rollout at the peak" | "高峰时发布";
        lost_pod = "a lost pod at the peak" | "高峰时丢失一个 Pod";
        surge(percent) = "a surge to {percent}% of the peak" | "流量突增到峰值的 {percent}%";
    }
}

/// A share of dropped requests depends on the run's length, so every trial has the same.
pub const DURATION: Time = Time::minutes(15);
pub const BEGINS_AT: Time = Time::minutes(1);
/// Longer than the longest stabilization window.
pub const SETTLING: Time = Time::hours(2);
pub const SURGE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stress {
    Rollout,
    LostPod,
    Surge,
}

impl Stress {
    pub const ALL: [Self; 3] = [Self::Rollout, Self::LostPod, Self::Surge];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["rollout-at-peak", "lost-pod", "surge"][self as usize]
    }

    pub fn label(self) -> Message {
        match self {
            Self::Rollout => words::rollout(),
            Self::LostPod => words::lost_pod(),
            Self::Surge => words::surge(SURGE * 100.0),
        }
    }

    fn added_to(self, mut setup: Setup) -> Setup {
        let events = &mut setup.scenario.events;
        let event = |action| Event { at: BEGINS_AT, index: 0, action };
        match self {
            Self::Rollout => events.push(event(Action::Rollout { never_ready: false })),
            Self::LostPod => events.push(event(Action::LosePods { count: 1 })),
            Self::Surge => setup.change_all(|_, setup| {
                let Scenario { load, series, .. } = &mut setup.scenario;
                for curve in
                    series.values_mut().chain([load]).filter(|curve| curve.shape != Shape::FollowsLoad)
                {
                    let from = level_at(curve, DURATION, Time::ZERO);
                    curve.shape = Shape::Step { from, to: from * SURGE, at: BEGINS_AT };
                }
            }),
        }
        setup
    }
}

/// Without its noise.
pub fn smooth(curve: &Curve, duration: Time) -> Polyline {
    Polyline::new(&Curve { noise: Noise::default(), ..curve.clone() }, duration, "")
}

pub fn level_at(curve: &Curve, duration: Time, at: Time) -> f64 {
    smooth(curve, duration).seek(at)
}

/// The first moment of the highest load between two times.
pub fn highest(line: &Polyline, from: Time, until: Time) -> Point {
    let mut reader = line.clone();
    let [first, last] = [from, until].map(|at| Point { at, value: reader.seek(at) });
    let between = line.knots().iter().copied().filter(|knot| (from..until).contains(&knot.at));
    between.chain([last]).fold(first, |most, knot| if knot.value > most.value { knot } else { most })
}

/// `None` where there is no load.
pub fn peak(scenario: &Scenario) -> Option<Point> {
    let peak = highest(&smooth(&scenario.load, scenario.duration), Time::ZERO, scenario.duration);
    (peak.value > 0.0 && scenario.table.is_none()).then_some(peak)
}

/// Each begins with the pods that the peak settles at. Empty without a load, and `None` where a run is too heavy.
pub fn setups(setup: &Setup) -> Option<Vec<(Stress, Setup)>> {
    // In a System, a workload's load may all come from its callers.
    let of_others = || {
        setup
            .members()
            .iter()
            .filter_map(|member| peak(&member.scenario))
            .max_by(|one, other| one.value.total_cmp(&other.value))
    };
    let Some(peak) = peak(&setup.scenario).or_else(of_others) else { return Some(Vec::new()) };
    let mut steady = setup.clone();
    steady.change_all(|_, own| *own = held_at(own, peak.at));
    let settled = hpalab_sim::run(&steady).ok()?;
    steady.change_all(|place, own| {
        let trace = settled.system.as_ref().map_or(&settled, |system| &system.workloads[place]);
        (own.scenario.initial_replicas, own.scenario.duration) =
            (Some(trace.counts_at(SETTLING).desired), DURATION);
    });
    Some(Stress::ALL.map(|stress| (stress, stress.added_to(steady.clone()))).into())
}

/// The document with another situation: the chosen one, with a rollout at its highest load.
pub fn with_rollout_at_peak(document: &Document, manifests: &Manifests) -> Result<Edited, Message> {
    let (scenario, mut copy) = (&manifests.setup.scenario, situations::copy(manifests));
    let latest = Time::seconds(scenario.duration.0 * 9 / 10_000);
    let at = peak(scenario).map_or(BEGINS_AT, |peak| peak.at.max(BEGINS_AT)).min(latest);
    let mut events = copy["spec"]["events"].as_array().cloned().unwrap_or_default();
    events.push(json!({"at": at.to_string(), "type": "Rollout"}));
    copy["spec"]["events"] = events.into();
    situations::add(document, "rollout", copy)
}

/// The load, the series and the schedules stay as they are at the peak, and nothing else happens.
fn held_at(setup: &Setup, at: Time) -> Setup {
    let (mut steady, duration) = (setup.clone(), setup.scenario.duration);
    let scenario = &mut steady.scenario;
    // At a jump down, the peak is the value before it.
    scenario.load = Curve::constant(highest(&smooth(&scenario.load, duration), at, at + Time(1)).value);
    for curve in scenario.series.values_mut().filter(|curve| curve.shape != Shape::FollowsLoad) {
        *curve = Curve::constant(level_at(curve, duration, at));
    }
    scenario.duration = SETTLING;
    scenario.events.clear();
    scenario.pods.clear();
    scenario.revision_shares.clear();
    scenario.revision_cpu_factors.clear();
    scenario.queue.iter_mut().for_each(|queue| queue.initial = 0.0);

    for trigger in steady.scalers.keda.iter_mut().flat_map(|keda| &mut keda.triggers) {
        let is_open = trigger.feed.scheduled(at).is_some();
        if let Feed::Schedule { windows, .. } = &mut trigger.feed {
            *windows = Vec::from_iter(is_open.then_some((Time::ZERO, Time::NEVER)));
        }
    }
    let firings = setup.scalers.jobs.iter().flat_map(|job| &job.firings);
    let last = firings.filter(|firing| firing.at <= at && !firing.is_excluded).map(|firing| firing.at).max();
    for job in &mut steady.scalers.jobs {
        job.firings.retain(|firing| Some(firing.at) == last);
        job.firings.iter_mut().for_each(|firing| firing.at = Time::ZERO);
    }
    steady
}
