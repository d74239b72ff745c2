//! What is wrong with a workload: by its manifests, their statuses, its measurements, and its replay.

use hpalab_advice::amount::shown;
use hpalab_advice::{self as advice, Code, detect};
use hpalab_experiment::limits;
use hpalab_explain::format::{decimal, percent};
use hpalab_explain::symptoms::{QUICK_REVERSAL, REVERSALS_OF_FLAPPING};
use hpalab_input::{Manifests, Reading, Severity};
use hpalab_messages::{Language, Message};
use hpalab_model::Time;
use hpalab_model::hpa::Direction;
use hpalab_model::pod::Resource;
use hpalab_model::scenario::Setup;

use crate::measures::{known, last, mean, of, percentile, share};
use crate::replay::Replay;
use crate::{Finding, Level, words};

pub(crate) const NO_AUTOSCALER: &str = "no-autoscaler";
pub(crate) const METRIC_FAILING: &str = "metric-failing";
/// Of the period. Anything rarer is a passing event.
const LASTING: f64 = 0.1;
/// A container is throttled where this share of its CFS periods is, for this share of the time.
const THROTTLED: f64 = 0.25;
const THROTTLED_FOR: f64 = 0.05;
/// A minimum is idle where the count is at it for this share of the time, and P95 of the load needs at most
/// this share of it.
const AT_MINIMUM: f64 = 0.8;
const IDLE: f64 = 0.7;
/// A memory request is too large at this many times the peak, and this many bytes above it.
const OVERSIZE: f64 = 2.0;
const LEAST_UNUSED: f64 = 256.0 * 1024.0 * 1024.0;
/// Rules of advice whose findings harm the service, and rules whose findings cost money.
const HARMFUL: [Code; 4] =
    [Code::AtMaxReplicas, Code::CpuThrottled, Code::KilledForMemory, Code::TargetUnreachable];
const WASTEFUL: [Code; 3] = [Code::MemoryNeverScalesDown, Code::RequestTooLarge, Code::Flapping];

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub code: String,
    level: Level,
    message: Message,
}

impl Found {
    fn new(code: impl ToString, level: Level, message: Message) -> Self {
        Self { code: code.to_string(), level, message }
    }

    pub fn no_data(reason: Message) -> Self {
        Self::new("no-data", Level::Advice, reason)
    }

    fn of_advice(finding: advice::Finding) -> Self {
        let level = match finding.code {
            code if finding.level == advice::Level::Warning || HARMFUL.contains(&code) => Level::Broken,
            code if WASTEFUL.contains(&code) => Level::Waste,
            _ => Level::Advice,
        };
        Self::new(finding.code, level, finding.reason)
    }
}

/// The first of each code, and the gravest first.
pub(crate) fn listed(found: Vec<Found>, language: Language) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    for Found { code, level, message } in found {
        if findings.iter().all(|earlier| earlier.code != code) {
            findings.push(Finding { code, level, message: message.render(language) });
        }
    }
    findings.sort_by_key(|finding| finding.level);
    findings
}

pub(crate) fn of_manifests(reading: &Reading, manifests: &Manifests) -> Vec<Found> {
    let (setup, pasted) = (&manifests.setup, &manifests.setup.pasted);
    let errors = reading.diagnostics.iter().filter(|fault| fault.severity != Severity::Warning);
    let errors = errors.map(|fault| {
        Found::new(fault.code(), Level::Broken, words::in_field(&fault.path, fault.message.clone()))
    });
    let reason = pasted.failure.as_ref().map_or("<unknown>", |failure| &failure.reason);
    let is_at_max = pasted.has_reason("TooManyReplicas") && pasted.holds("ScalingLimited") == Some(true);
    let is_fixed =
        setup.hpa.is_none() && setup.scalers.jobs.is_empty() && manifests.workload().kind == "Deployment";
    let count = setup
        .deployment
        .replicas
        .filter(|count| is_fixed && *count > 1 && manifests.workload().borrower.is_none());
    let shown = [
        pasted.is_failing().then(|| Found::new(METRIC_FAILING, Level::Broken, words::status_fails(reason))),
        (setup.hpa.as_ref().filter(|_| is_at_max)).map(|hpa| {
            Found::new(Code::AtMaxReplicas, Level::Broken, words::status_at_max(hpa.spec.max_replicas))
        }),
        count.map(|count| Found::new(NO_AUTOSCALER, Level::Waste, words::no_autoscaler(count))),
    ];
    let own = errors.chain(shown.into_iter().flatten());
    unwaived(manifests, own)
        .into_iter()
        .chain(detect(manifests, None).into_iter().map(Found::of_advice))
        .collect()
}

fn unwaived(manifests: &Manifests, found: impl Iterator<Item = Found>) -> Vec<Found> {
    let is_waived = |code: &str| {
        crate::subject::written_objects(manifests).any(|object| advice::waivers::waives(object, code))
    };
    found.filter(|found| !is_waived(&found.code)).collect()
}

pub(crate) fn of_history(replay: &Replay) -> Vec<Found> {
    let measured =
        [metric_failing, at_max, flapping, throttled, killed_for_memory, idle_minimum, memory_too_large];
    let measured = unwaived(&replay.manifests, measured.into_iter().filter_map(|find| find(replay)));
    let run = Some(&*replay.run).filter(|_| replay.is_close());
    // These were measured, so a run is not asked.
    let is_measured =
        |finding: &advice::Finding| [Code::CpuThrottled, Code::KilledForMemory].contains(&finding.code);
    let of_rules = detect(&replay.manifests, run).into_iter().filter(|finding| !is_measured(finding));
    // The Scenario is the audit's own, and in none of the person's files.
    let of_rules = of_rules.filter(|finding| finding.code != Code::RunRestsOnGuesses);
    of_rules.map(Found::of_advice).chain(measured).collect()
}

fn metric_failing(replay: &Replay) -> Option<Found> {
    // The condition is false at 0 replicas too.
    let counts = replay.history.by_hour(&replay.history.replicas);
    let hours: Vec<f64> = replay
        .history
        .failing
        .iter()
        .zip(counts)
        .filter(|(_, pods)| *pods >= 1.0)
        .map(|(share, _)| *share)
        .collect();
    let failing = mean(&hours).filter(|share| *share >= LASTING || last(&hours) == Some(1.0))?;
    Some(Found::new(METRIC_FAILING, Level::Broken, words::metric_failing(percent(100.0 * failing))))
}

/// A close replay says more: how many pods the metrics asked for.
fn at_max(replay: &Replay) -> Option<Found> {
    let spec = &replay.run.setup.hpa.as_ref().filter(|_| !replay.is_close())?.spec;
    let held = share(&replay.history.replicas, |pods| pods == f64::from(spec.max_replicas));
    (held >= LASTING && spec.min_replicas < spec.max_replicas).then(|| {
        Found::new(
            Code::AtMaxReplicas,
            Level::Broken,
            words::at_max(spec.max_replicas, percent(100.0 * held)),
        )
    })
}

/// A rate smooths the load, so a replay undoes fewer of its changes than the real HPA did.
fn flapping(replay: &Replay) -> Option<Found> {
    let (history, window) = (&replay.history, scale_down_window(&replay.run.setup)?);
    let (counts, reach) = (&history.replicas, (QUICK_REVERSAL.0 / history.period.step.0) as usize);
    let is_undone = |step: &usize| {
        let mut next = counts[*step..].iter().take(1 + reach);
        counts[*step] > counts[step - 1]
            && next.find(|count| **count != counts[*step]).is_some_and(|count| *count < counts[*step])
    };
    let undone = (1..counts.len()).filter(is_undone).count();
    let days = (history.period.length().0 / Time::hours(24).0) as usize;
    (window <= QUICK_REVERSAL && undone >= days.max(REVERSALS_OF_FLAPPING))
        .then(|| Found::new(Code::Flapping, Level::Waste, words::flapping(undone, window)))
}

pub(crate) fn scale_down_window(setup: &Setup) -> Option<Time> {
    Some(hpalab_controllers::hpa::window(
        &setup.hpa.as_ref()?.spec,
        &setup.scenario.cluster.flags,
        Direction::Down,
    ))
}

fn throttled(replay: &Replay) -> Option<Found> {
    replay.run.setup.deployment.pod.containers.iter().find_map(|container| {
        let time = share(of(&replay.history.throttled, &container.name), |periods| periods >= THROTTLED);
        let limit = container.resources.limits.cpu.filter(|_| time >= THROTTLED_FOR)?;
        let message =
            words::throttled(&container.name, limit, percent(100.0 * THROTTLED), percent(100.0 * time));
        Some(Found::new(Code::CpuThrottled, Level::Broken, message))
    })
}

pub(crate) fn oom_kills(replay: &Replay, container: &str) -> f64 {
    known(of(&replay.history.oom_kills, container)).sum::<f64>().round()
}

fn killed_for_memory(replay: &Replay) -> Option<Found> {
    let setup = &replay.run.setup;
    setup.deployment.pod.containers.iter().zip(setup.profiles()).find_map(|(container, profile)| {
        let kills = Some(oom_kills(replay, &container.name)).filter(|kills| *kills >= 1.0)?;
        let message = match profile.memory_growth > 0.0 {
            true => words::leaks(&container.name, kills, shown(&Resource::Memory, profile.memory_growth)),
            false => words::killed(&container.name, kills),
        };
        Some(Found::new(Code::KilledForMemory, Level::Broken, message))
    })
}

fn idle_minimum(replay: &Replay) -> Option<Found> {
    let (setup, history) = (&replay.run.setup, &replay.history);
    let min = limits::written_min(setup)
        .filter(|min| *min > limits::min_for(setup, limits::LEAST_CRITICAL_REPLICAS))?;
    let at_minimum = share(&history.replicas, |pods| pods == f64::from(min));
    let wanted: Vec<f64> =
        replay.run.trace.syncs.iter().filter_map(|sync| Some(sync.recommended?.0.into())).collect();
    let needed = percentile(&wanted, 95.0)
        .filter(|pods| at_minimum >= AT_MINIMUM && *pods <= f64::from(min) * IDLE)?;
    Some(Found::new(
        "idle-minimum",
        Level::Waste,
        words::idle_minimum(min, percent(100.0 * at_minimum), needed),
    ))
}

fn memory_too_large(replay: &Replay) -> Option<Found> {
    let memory = &Resource::Memory;
    replay.run.setup.deployment.pod.containers.iter().find_map(|container| {
        let peak = percentile(of(&replay.history.peak_memory, &container.name), 100.0)?;
        let limit = container.resources.limits.memory.map(|limit| limit.as_f64());
        let needed = container.heap.and_then(|heap| heap.size(limit)).map_or(peak, |heap| heap.max(peak));
        let request = container.resources.request(memory)?;
        let message = words::memory_too_large(
            &container.name,
            request,
            shown(memory, peak),
            decimal(request.as_f64() / peak, 1),
        );
        (request.as_f64() >= (needed * OVERSIZE).max(needed + LEAST_UNUSED))
            .then(|| Found::new("memory-request-too-large", Level::Waste, message))
    })
}
