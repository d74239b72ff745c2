//! Each container's requests and limits, and how a pod starts and stops.

use hpalab_model::Time;

use hpalab_messages::vpa;

use super::prelude::*;

const CPU_REQUEST: Access = model!(deployment.pod.containers[index].resources.requests.cpu);
const CPU_LIMIT: Access = model!(deployment.pod.containers[index].resources.limits.cpu);
const MEMORY_REQUEST: Access = model!(deployment.pod.containers[index].resources.requests.memory);
const MEMORY_LIMIT: Access = model!(deployment.pod.containers[index].resources.limits.memory);
const CPU_RANGE: [f64; 3] = [0.0, 2000.0, 10.0];
const MEMORY_RANGE: [f64; 3] = [0.0, 2048.0, 8.0];

pub const RESOURCES: &[Row] = &[
    setting(Setting::CpuRequest(0), words::cpu_request, words::request_help)
        .field(Parent::Container, "resources.requests.cpu", QUANTITY, "100m 250m 500m 1")
        .model(CPU_REQUEST)
        .slider(Unit::Millicores, CPU_RANGE)
        .optional()
        .at_most(CPU_LIMIT)
        .tuned(Knob::Requests, TrialValues::MultiplesOfPresent(&[0.5, 0.65, 0.8, 0.9, 1.25, 1.5, 2.0])),
    setting(Setting::CpuLimit(0), words::cpu_limit, words::cpu_limit_help)
        .field(Parent::Container, "resources.limits.cpu", QUANTITY, "500m 1 2")
        .model(CPU_LIMIT)
        .slider(Unit::Millicores, CPU_RANGE)
        .optional()
        .at_least(CPU_REQUEST),
    // A smaller memory request would always win, so it is in no knob of the tuner.
    setting(Setting::MemoryRequest(0), words::memory_request, words::request_help)
        .field(Parent::Container, "resources.requests.memory", QUANTITY, "128Mi 256Mi 512Mi 1Gi")
        .model(MEMORY_REQUEST)
        .slider(Unit::Mebibytes, MEMORY_RANGE)
        .optional()
        .at_most(MEMORY_LIMIT),
    setting(Setting::MemoryLimit(0), words::memory_limit, words::memory_limit_help)
        .field(Parent::Container, "resources.limits.memory", QUANTITY, "512Mi 1Gi 2Gi")
        .model(MEMORY_LIMIT)
        .slider(Unit::Mebibytes, MEMORY_RANGE)
        .optional()
        .at_least(MEMORY_REQUEST),
];

pub const START_UP: &[Row] = &[
    setting(Setting::PullTime, words::pull_time, words::pull_time_help)
        .field(Parent::Scenario, "app.pullTime", ValueType::Duration, "5s 30s")
        .model(model!(scenario.app.pull_time))
        .slider(Unit::Seconds, [0.0, 180.0, 1.0]),
    setting(Setting::ProbeDelay(0), words::probe_delay, words::probe_delay_help)
        .field(Parent::Container, "readinessProbe.initialDelaySeconds", COUNT, "0 10 30")
        .described(about::initial_delay)
        .model(model!(deployment.pod.containers[index].readiness_probe?.initial_delay))
        .slider(Unit::WholeSeconds, [0.0, 300.0, 1.0])
        .tuned(Knob::Probe, TrialValues::MultiplesOfBootTime),
    setting(Setting::ProbePeriod(0), words::probe_period, words::probe_period_help)
        .field(Parent::Container, "readinessProbe.periodSeconds", COUNT, "5 10")
        .described(about::probe_period)
        .model(model!(deployment.pod.containers[index].readiness_probe?.period))
        .slider(Unit::WholeSeconds, [1.0, 60.0, 1.0]),
    setting(Setting::SpikeUsage(0), words::spike_usage, words::spike_help)
        .field(Parent::ContainerProfile, "cpu.startup.usage", AMOUNT, "1500m")
        .model(model!(scenario.app.containers[index].startup_cpu))
        .slider(Unit::Millicores, [0.0, 3000.0, 10.0]),
    setting(Setting::SpikeDuration(0), words::spike_duration, words::spike_help)
        .field(Parent::ContainerProfile, "cpu.startup.duration", ValueType::Duration, "90s")
        .described(about::spike_duration)
        .model(model!(scenario.app.containers[index].startup_duration))
        .only_if(|setup, setting| {
            setup
                .scenario
                .app
                .containers
                .get(setting.index())
                .is_some_and(|profile| profile.startup_work == Time::ZERO)
        })
        .slider(Unit::Seconds, [0.0, 300.0, 1.0]),
    setting(Setting::StartupWork(0), words::startup_work, words::startup_work_help)
        .field(Parent::ContainerProfile, "cpu.startup.work", ValueType::Duration, "60s")
        .model(model!(scenario.app.containers[index].startup_work))
        .slider(Unit::Seconds, [0.0, 300.0, 1.0])
        .optional(),
    setting(Setting::WarmUpDuration, words::warm_up, words::warm_up_help)
        .field(Parent::Scenario, "app.warmUp.duration", ValueType::Duration, "2m")
        .required()
        .model(model!(scenario.app.warm_up.duration))
        .slider(Unit::Seconds, [0.0, 600.0, 5.0]),
    setting(Setting::WarmUpFactor, words::warm_up_factor, words::warm_up_factor_help)
        .field(Parent::Scenario, "app.warmUp.cpuFactor", ValueType::Number(1.0, 100.0), "2 3")
        .model(model!(scenario.app.warm_up.cpu_factor))
        .only_if(|setup, _| setup.scenario.app.warm_up.duration > Time::ZERO)
        .slider(Unit::Factor, [1.0, 10.0, 0.5]),
    setting(Setting::ShutdownTime, words::shutdown_time, words::shutdown_time_help)
        .field(Parent::Scenario, "app.shutdownTime", ValueType::Duration, "0s 30s")
        .model(model!(scenario.app.shutdown_time))
        .slider(Unit::Seconds, [0.0, 120.0, 1.0]),
];

pub const VPA: &[Row] = &[setting(Setting::VpaMode, vpa::mode, vpa::mode_help)
    .field(
        Parent::Vpa,
        "updatePolicy.updateMode",
        ValueType::OneOfUsual,
        "\"Off\" Initial Recreate InPlaceOrRecreate",
    )
    .model(model!(vpa?.mode))
    .choice(&[
        ("Off", vpa::mode_off),
        ("Initial", vpa::mode_initial),
        ("Recreate", vpa::mode_recreate),
        ("InPlaceOrRecreate", vpa::mode_in_place),
    ])];
