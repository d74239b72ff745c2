//! What lies between a pod's creation and its first request.

use hpalab_edit::controls::written_pod_name;
use hpalab_messages::diagnose as words;
use hpalab_model::Time;
use hpalab_yaml::Change;

use super::case::{set, some};
use super::{Breadth, Case, Suspect};

const QUICK_BOOT: Time = Time::seconds(10);
const QUICK_PULL: Time = Time::seconds(5);
/// A probe that passes within this time of the boot is not a delay.
const PROMPT: Time = Time::seconds(5);

pub fn boot_time(case: &Case<'_>) -> Option<Suspect> {
    let boot_time = case.setup.boot_time();
    let quick = if boot_time >= QUICK_BOOT * 2 { QUICK_BOOT } else { Time::seconds(1) };
    let mut changes = vec![set(case.scenario("app.bootTime"), quick.to_string())];
    let profiles = case.setup.profiles().enumerate();
    for (index, profile) in
        profiles.filter(|(_, own)| own.startup_work > Time::ZERO && own.startup_duration > quick)
    {
        let work = Time((quick.0 as f64 * profile.startup_cpu) as i64);
        changes.push(set(case.usage(index).keys("cpu.startup.work"), work.to_string()));
    }
    (boot_time > quick)
        .then(|| Suspect::changed("boot-time", words::slow_start_up(), words::with_boot_time(quick), changes))
}

pub fn pull_time(case: &Case<'_>) -> Option<Suspect> {
    let (time, changes) =
        (case.setup.scenario.app.pull_time, vec![set(case.scenario("app.pullTime"), QUICK_PULL.to_string())]);
    (time > QUICK_PULL).then(|| {
        Suspect::changed("pull-time", words::image_pull(time), words::with_pull_time(QUICK_PULL), changes)
    })
}

/// A long delay counts even where the boot is longer, since the two may matter together.
pub fn readiness_delay(case: &Case<'_>) -> Option<Suspect> {
    let (boot_time, mut changes) = (case.setup.boot_time(), Vec::new());
    for (index, container) in case.setup.deployment.pod.containers.iter().enumerate() {
        let is_late = container.ready_after(boot_time) > boot_time + PROMPT;
        for (key, probe) in
            [("readinessProbe", container.readiness_probe), ("startupProbe", container.startup_probe)]
        {
            let Some(probe) = probe.filter(|probe| is_late || probe.initial_delay > QUICK_BOOT) else {
                continue;
            };
            let place = case.container(index).key(key);
            // The probe gives up no sooner than it did.
            let failures = probe.gives_up_at(Time::ZERO).0 / 1000 + 1;
            let fields = [
                ("initialDelaySeconds", 0),
                ("periodSeconds", 1),
                ("successThreshold", 1),
                ("failureThreshold", failures),
            ];
            changes.extend(fields.map(|(field, value)| set(place.key(field), value)));
        }
    }
    Some(Suspect::changed(
        "readiness-delay",
        words::readiness_delay(),
        words::with_prompt_probe(),
        some(changes)?,
    ))
}

/// A startup or liveness probe that gives up before the app has booted.
pub fn liveness_probe(case: &Case<'_>) -> Option<Suspect> {
    let boot_time = case.setup.boot_time();
    let containers = case.setup.deployment.pod.containers.iter().enumerate();
    let killed = containers.filter(|(_, container)| container.killed_while_booting(boot_time).is_some());
    let key = if killed.clone().next()?.1.startup_probe.is_some() { "startupProbe" } else { "livenessProbe" };
    let patient = boot_time.round_up_to(Time::seconds(1));
    let changes = killed.map(|(index, container)| {
        let key = if container.startup_probe.is_some() { "startupProbe" } else { "livenessProbe" };
        set(case.container(index).key(key).key("initialDelaySeconds"), patient.0 / 1000)
    });
    let suspect = Suspect::changed(
        "liveness-probe",
        words::killing_probe(key),
        words::with_probe_delay(patient),
        changes.collect(),
    );
    Some(suspect.with_breadth(Breadth::Narrow))
}

pub fn spike(case: &Case<'_>) -> Option<Suspect> {
    let spiking = case.setup.profiles().enumerate().filter(|(_, profile)| profile.startup_cpu > 0.0);
    let mut changes = some(spiking.map(|(index, _)| Change::Remove(case.usage(index).keys("cpu.startup"))))?;
    // Without its work the boot would be shorter too, which is another suspect.
    let boot_time = Some(case.setup.boot_time()).filter(|time| *time > case.setup.scenario.app.boot_time);
    changes.extend(boot_time.map(|time| set(case.scenario("app.bootTime"), time.to_string())));
    Some(Suspect::removed("startup-spike", words::startup_spike(), changes).with_breadth(Breadth::Narrow))
}

pub fn warm_up(case: &Case<'_>) -> Option<Suspect> {
    let changes = vec![Change::Remove(case.scenario("app.warmUp"))];
    (case.setup.scenario.app.warm_up.duration > Time::ZERO)
        .then(|| Suspect::removed("warm-up", words::warm_up(), changes).with_breadth(Breadth::Narrow))
}

pub fn start_delay(case: &Case<'_>) -> Option<Suspect> {
    let delayed = case.setup.scenario.pods.iter().filter(|(_, settings)| settings.start_delay > Time::ZERO);
    let place = |pod| case.scenario("pods").key(written_pod_name(case.manifests, pod)).key("startDelay");
    Some(Suspect::removed(
        "start-delay",
        words::start_delay(),
        some(delayed.map(|(pod, _)| set(place(*pod), "0s")))?,
    ))
}
