//! The CPU request, the target and the bounds. A run of a week is too slow for the tuner's thousand candidates, so this
//! halves the tuner's range of targets, for a few requests.

use hpalab_advice::amount::rounded;
use hpalab_experiment::limits::{self, CPU_FLOOR, IDLE_SHARE, MAX_HEADROOM, TARGET_STEP, TARGETS};
use hpalab_experiment::stress::{self, SURGE};
use hpalab_experiment::{Change, Figures, Run, Trial, pod_request};
use hpalab_input::Manifests;
use hpalab_model::Setting;
use hpalab_model::hpa::{Metric, Source, Target};
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;

use super::Gate;
use crate::measures::{of, percentile};
use crate::replay::Replay;

/// Percent of the CPU demand: on the history with more load, and under stress.
pub(super) const MOST_OVER_REQUEST: f64 = 0.25;
const MOST_OVER_REQUEST_UNDER_STRESS: f64 = 3.0;
/// Today's settings are left alone up to this, so that a proposal still passes in a slightly worse week.
const MOST_OVER_REQUEST_TODAY: f64 = 0.5;
/// Percent of a CPU limit. Bursts are throttled well before the mean reaches it, and a history shows only means.
const MOST_OF_LIMIT: f64 = 70.0;
/// The target that another request is worked out for.
const USUAL_TARGET: f64 = 0.7;
/// Another request is tried only if it differs by this factor.
const LEAST_RESIZE: f64 = 1.5;
/// How many times its assumed demand a workload may turn out to want, once its CPU limit no longer hides it.
const HIDDEN_DEMAND: f64 = 2.0;

pub(super) struct Search<'a> {
    replay: &'a Replay,
    setup: &'a Setup,
    /// Whether the target measures the app alone.
    is_of_app: bool,
    request: f64,
    min: i32,
}

pub(super) fn is_safe_today(replay: &Replay) -> bool {
    let figures = Figures::of(&replay.run);
    figures.over_request_percent <= MOST_OVER_REQUEST_TODAY && !replay.is_demand_hidden
}

impl<'a> Search<'a> {
    /// `None` unless the autoscaler has one metric, which is the CPU utilization of the pod or of the app.
    pub fn new(replay: &'a Replay, manifests: &'a Manifests, least_replicas: i32) -> Option<Self> {
        let setup = &manifests.setup;
        let [
            Metric {
                source: Source::Resource { resource: Resource::Cpu, container },
                target: Target::Utilization(_),
            },
        ] = &setup.hpa.as_ref()?.spec.metrics[..]
        else {
            return None;
        };
        let app = &setup.deployment.pod.containers[0];
        let is_plain = setup.scalers.jobs.is_empty() && setup.deployment.pod.resources == Default::default();
        let request = app.resources.request(&Resource::Cpu).filter(|_| is_plain)?.as_f64();
        let min = limits::min_for(setup, least_replicas);
        container.as_ref().is_none_or(|name| *name == app.name).then_some(Self {
            replay,
            setup,
            is_of_app: container.is_some(),
            request,
            min,
        })
    }

    /// The cheapest that is safe.
    pub fn best(&self, gate: &Gate<'_>) -> Option<Vec<Change>> {
        let each = self.requests().into_iter().filter_map(|request| {
            // A higher minimum only helps where no target does, as with a load that jumps.
            let changes = [1, 2, 4]
                .into_iter()
                .find_map(|times| self.highest_target(gate, request, self.min * times))?;
            Some((Run::of(Change::apply_all(&changes, self.setup)?).ok()?.trace.cost.total(), changes))
        });
        // A new request restarts every pod, so it must be clearly cheaper.
        each.reduce(|best, other| if other.0 < best.0 * (1.0 - super::LEAST_SAVING) { other } else { best })
            .map(|(_, changes)| changes)
    }

    /// The present one comes first.
    fn requests(&self) -> Vec<f64> {
        let (history, app) = (&self.replay.history, self.replay.app());
        let per_pod = history.cpu_per_pod(app);
        // The quietest pod did at least its idle work.
        let least =
            (percentile(&per_pod, 1.0).unwrap_or(self.request) / (IDLE_SHARE * USUAL_TARGET)).max(CPU_FLOOR);
        let usual =
            percentile(of(&history.cpu, app), 60.0).unwrap_or(0.0) / f64::from(self.min) / USUAL_TARGET;
        let smaller = Some(usual.max(least)).filter(|request| request * LEAST_RESIZE <= self.request);
        let limit = self.setup.deployment.pod.containers[0]
            .resources
            .limits
            .cpu
            .map_or(f64::INFINITY, |limit| limit.as_f64());
        let larger = percentile(&per_pod, 50.0)
            .map(|cores| cores.min(limit))
            .filter(|cores| *cores >= self.request * LEAST_RESIZE);
        // Pods that always use more than they request are as large as they need to be.
        match larger.filter(|_| least > self.request) {
            Some(_) => vec![least.min(limit)],
            None => [Some(self.request), smaller].into_iter().flatten().collect(),
        }
    }

    fn highest_target(&self, gate: &Gate<'_>, request: f64, min: i32) -> Option<Vec<Change>> {
        let limit = self.setup.deployment.pod.containers[0].resources.limits.cpu;
        let leaves_room = |target: &i32| {
            limit.is_none_or(|limit| request * f64::from(*target) <= limit.as_f64() * MOST_OF_LIMIT)
        };
        let targets: Vec<i32> = TARGETS.step_by(TARGET_STEP as usize).filter(leaves_room).collect();
        let safe = targets.partition_point(|target| self.is_safe(gate, &self.changes(request, *target, min)));
        Some(self.changes(request, targets[safe.checked_sub(1)?], min))
    }

    fn changes(&self, request: f64, target: i32, min: i32) -> Vec<Change> {
        let (cpu, is_of_app) = (&Resource::Cpu, self.is_of_app);
        let resized =
            (request != self.request).then(|| Change::Request(0, cpu.clone(), rounded(cpu, request)));
        let sized = Change::apply_all(resized.as_slice(), self.setup).unwrap_or_else(|| self.setup.clone());
        let measured = sized.profiles().take(if is_of_app { 1 } else { usize::MAX });
        let (idle, per_request) =
            measured.fold((0.0, 0.0), |(idle, each), own| (idle + own.cpu_idle, each + own.cpu_per_request));
        let whole = if is_of_app { request } else { pod_request(&sized.deployment.pod, cpu) };
        let peak = stress::peak(&sized.scenario).map_or(0.0, |peak| peak.value)
            * if self.replay.is_demand_hidden { HIDDEN_DEMAND } else { 1.0 };
        let pods = peak * per_request / (whole * f64::from(target) / 100.0 - idle).max(CPU_FLOOR / 10.0);
        let needed = limits::max_for(&sized, pods.max(min.into()), MAX_HEADROOM.max(100.0 * (SURGE - 1.0)));
        // A higher maximum costs nothing, so the present one is never lowered.
        let max = needed.max(min).max(sized.hpa.as_ref().map_or(0, |hpa| hpa.spec.max_replicas));
        let settings = [
            Change::Set(Setting::Target(0), target.into()),
            Change::MinReplicas(min),
            Change::MaxReplicas(max),
        ];
        let is_change = |change: &Change| {
            Change::apply_all(std::slice::from_ref(change), self.setup).as_ref() != Some(self.setup)
        };
        resized.into_iter().chain(settings.into_iter().filter(is_change)).collect()
    }

    fn is_safe(&self, gate: &Gate<'_>, changes: &[Change]) -> bool {
        let Some(mut setup) = Change::apply_all(changes, self.setup) else { return false };
        let bears_stress = gate.stress(&setup).is_some_and(|stress| {
            let mut each = stress.each.iter().map(|(_, comparison)| comparison);
            let bears = |own: &hpalab_experiment::Comparison| {
                own.after.over_request_percent <= MOST_OVER_REQUEST_UNDER_STRESS
            };
            !stress.harms_service() && each.all(bears)
        });
        setup.scenario.load.scale *= 1.0 + Trial::default().margin / 100.0;
        bears_stress
            && Run::of(setup).is_ok_and(|run| Figures::of(&run).over_request_percent <= MOST_OVER_REQUEST)
    }
}
