//! A history as a Scenario. There is no request rate, so the load is the app's CPU: a request is 1 ms of it.

use hpalab_advice::amount::rounded;
use hpalab_explain::format::{brief, decimal, percent};
use hpalab_input::origin::{self, Origin};
use hpalab_input::scenario::API_VERSION;
use hpalab_input::{Manifests, SCENARIO_KIND};
use hpalab_messages::Message;
use hpalab_model::Time;
use hpalab_model::cluster::MetricsServer;
use hpalab_model::pod::{Container, PodSpec, Resource};
use hpalab_yaml::{Path, emit};
use serde_json::{Map, Value, json};

use crate::history::{HOUR, History, Values};
use crate::measures::{Line, known, last, mean, of, percentile, share};
use crate::words;

pub(crate) const NAME: &str = "history";
const ASSUMED_START_UP: Time = Time::minutes(1);
/// A pod that uses this share of its CPU limit is held back by it all the time, and not only in bursts.
const AT_LIMIT: f64 = 0.9;
/// Demand at the limit counts only if it lasts this share of the period.
const LASTING: f64 = 0.01;
/// Memory follows the load where that explains this much of its variance.
const LEAST_FIT: f64 = 0.5;
/// A container leaks where it grows by this share of its memory an hour, in three hours of four.
const LEAST_LEAK: f64 = 0.002;

pub(crate) struct Measured {
    pub scenario: Value,
    /// The app was at its CPU limit, so how much more it wanted is a guess.
    pub is_demand_hidden: bool,
    pub notes: Vec<Message>,
}

pub(crate) fn measure(manifests: &Manifests, history: &History) -> Measured {
    let (pod, period) = (&manifests.setup.deployment.pod, history.period);
    let (app, mut notes, mut made_up) = (&pod.containers[0], Vec::new(), Vec::new());
    let (cores, hidden_share) = demand(app, history);
    let is_demand_hidden = hidden_share >= LASTING;
    if is_demand_hidden {
        notes.push(words::demand_hidden(percent(100.0 * hidden_share)));
        made_up.push("spec.load");
    }
    let measured_start_up =
        percentile(&history.start_up, 50.0).map(|seconds| Time::from_seconds(seconds.ceil()));
    if measured_start_up.is_none() {
        notes.push(words::start_up_assumed(ASSUMED_START_UP));
        made_up.extend(["spec.app.pullTime", "spec.app.bootTime"]);
    }
    let [pull, boot] = start_up(pod, measured_start_up.unwrap_or(ASSUMED_START_UP));

    let injected = injected(pod, history);
    let names =
        pod.containers.iter().map(|container| container.name.as_str()).chain(injected.iter().copied());
    let profiles: Map<String, Value> =
        names.map(|name| (name.to_owned(), profile(name, &app.name, history))).collect();
    let mut described =
        json!({"pullTime": pull.to_string(), "bootTime": boot.to_string(), "containers": profiles});
    if !injected.is_empty() {
        described["sidecars"] = injected.iter().map(|name| sidecar(name, history)).collect();
    }
    // A rate is the mean of the window before it.
    let lag = Time(period.rate_window().0 / 2);
    let skipped = (lag.0 / period.step.0) as usize;
    let load: Values = cores.iter().skip(skipped).map(|cores| cores * 1000.0).collect();
    let load_at = period.step * (1 + skipped as i64) - lag;
    let mut spec = json!({
        "duration": period.length().to_string(),
        "start": period.ends()[0],
        "initialReplicas": known(&history.replicas).next().map(emit::number),
        "cluster": {
            "kubernetes": manifests.setup.scenario.cluster.release.version.to_string(),
            "metrics": {"kubeletLag": MetricsServer::USUAL_KUBELET_LAG.to_string()},
        },
        "app": described,
        "load": samples(&load, load_at, period.step),
    });
    for (name, values) in history.outside.iter().filter(|(_, values)| mean(values).is_some()) {
        spec["series"][name] = samples(values, period.step, period.step);
    }
    spec["observed"] =
        json!({"loadFrom": "cpu", "replicas": samples(&history.replicas, period.step, period.step)});

    let mut scenario =
        json!({"apiVersion": API_VERSION, "kind": SCENARIO_KIND, "metadata": {"name": NAME}, "spec": spec});
    let measured =
        ["spec.load", "spec.series", "spec.app.pullTime", "spec.app.bootTime", "spec.app.containers"];
    let measured: Vec<&str> = measured.into_iter().filter(|keys| !made_up.contains(keys)).collect();
    for (origin, all) in [(Origin::Measured, measured), (Origin::MadeUp, made_up)] {
        origin::mark(
            &mut scenario,
            origin,
            &all.into_iter().map(|keys| Path::default().keys(keys)).collect::<Vec<_>>(),
        );
    }
    Measured { scenario, is_demand_hidden, notes }
}

fn samples(values: &[f64], at: Time, step: Time) -> Value {
    let words =
        values.iter().map(|value| if value.is_finite() { brief(value.max(0.0)) } else { "-".to_owned() });
    json!({"samples": {"at": at.to_string(), "step": step.to_string(), "values": words.collect::<Vec<_>>().join(" ")}})
}

/// The cores that the app wanted, and the share of the time in which its limit hid them. An hour that is all
/// throttled is taken to want twice what it got.
fn demand(app: &Container, history: &History) -> (Values, f64) {
    let steps = of(&history.cpu, &app.name).iter().zip(&history.replicas);
    let used: Values =
        steps.map(|(cores, pods)| if cores.is_nan() && *pods == 0.0 { 0.0 } else { *cores }).collect();
    let Some(limit) = app.resources.limits.cpu.map(|limit| limit.as_f64()) else { return (used, 0.0) };
    let throttled = of(&history.throttled, &app.name);
    let hidden: Values = (history.cpu_per_pod(&app.name).iter().enumerate())
        .map(|(step, cores)| match throttled.get(step).filter(|share| share.is_finite()) {
            _ if cores.is_nan() || *cores < limit * AT_LIMIT => 0.0,
            share => share.copied().unwrap_or(1.0),
        })
        .collect();
    let reach = (HOUR.0 / 2 / history.period.step.0) as usize;
    let wanted = used.iter().enumerate().map(|(step, cores)| {
        let around = &hidden[step.saturating_sub(reach)..(step + reach + 1).min(hidden.len())];
        cores * (1.0 + mean(around).unwrap_or(0.0) * hidden[step].ceil())
    });
    (wanted.collect(), share(&hidden, |share| share > 0.5))
}

/// The pull and the boot. Only their sum is measured, so the boot is as long as a probe can have seen it be.
fn start_up(pod: &PodSpec, until_ready: Time) -> [Time; 2] {
    let fits = |boot: &Time| {
        let mut containers = pod.containers.iter();
        containers.all(|container| {
            container.killed_while_booting(*boot).is_none() && container.ready_after(*boot) <= until_ready
        })
    };
    let boot = (0..=until_ready.0 / 1000).rev().map(Time::seconds).find(fits).unwrap_or_default();
    let ready = pod.containers.iter().map(|container| container.ready_after(boot)).max().unwrap_or_default();
    [(until_ready - ready).max(Time::ZERO), boot]
}

/// Containers that run in the pods and are in no manifest. One that seldom runs is someone's debugging.
fn injected<'a>(pod: &PodSpec, history: &'a History) -> Vec<&'a str> {
    let app = known(of(&history.cpu, &pod.containers[0].name)).count();
    let is_written = |name: &str| pod.all_containers().any(|(own, ..)| own == name);
    let others = history
        .cpu
        .iter()
        .filter(|(name, cores)| !name.is_empty() && !is_written(name) && known(cores).count() * 2 > app);
    others.map(|(name, _)| name.as_str()).collect()
}

fn sidecar(name: &str, history: &History) -> Value {
    let requests = [(Resource::Cpu, &history.cpu_requests), (Resource::Memory, &history.memory_requests)];
    let requests = requests.into_iter().filter_map(|(resource, series)| {
        let amount = last(of(series, name))?;
        let written = if resource == Resource::Cpu {
            millicores(amount)
        } else {
            rounded(&resource, amount).to_string()
        };
        Some((resource.name().to_owned(), written.into()))
    });
    json!({"name": name, "resources": {"requests": requests.collect::<Map<_, _>>()}})
}

fn millicores(cores: f64) -> String {
    decimal(cores * 1000.0, 0) + "m"
}

/// All of the app's CPU counts as load, so that fewer pods are not credited with less idle CPU.
fn profile(name: &str, app: &str, history: &History) -> Value {
    let load = history.cpu_per_pod(app);
    let cpu = match Line::through(&load, &history.cpu_per_pod(name)).filter(|_| name != app) {
        Some(Line { base, slope, .. }) => {
            json!({"idle": millicores(base), "perRequest": decimal(slope, 4) + "ms"})
        }
        None => json!({"perRequest": if name == app { "1ms" } else { "0s" }}),
    };
    let (means, mut profile) = (of(&history.mean_memory, name), json!({"cpu": cpu}));
    let Some(usual) = mean(means) else { return profile };
    let bytes = |amount: f64| rounded(&Resource::Memory, amount).to_string();
    let growth = history.memory_growth.get(name).and_then(|growth| {
        let hourly: Values =
            growth.iter().map(|bytes| (bytes * HOUR.as_seconds()).clamp(0.0, f64::MAX)).collect();
        percentile(&hourly, 25.0).filter(|least| *least > usual * LEAST_LEAK).and(percentile(&hourly, 50.0))
    });
    profile["memory"] =
        match (growth, Line::through(&history.by_hour(&load), means).filter(|line| line.fit >= LEAST_FIT)) {
            (Some(growth), _) => {
                let fresh = percentile(means, 0.0).unwrap_or(usual) - growth / 2.0;
                json!({"idle": bytes(fresh), "growthPerHour": bytes(growth)})
            }
            (None, Some(Line { base, slope, .. })) => {
                json!({"idle": bytes(base), "perRequest": (slope / 1000.0).round() as i64})
            }
            (None, None) => json!({"idle": bytes(usual)}),
        };
    profile
}
