//! A System's calls and dependencies, and the priority that counts on its shared nodes.

use hpalab_messages::system as system_words;
use hpalab_model::system::Callee;

use super::prelude::*;

const CONNECTIONS: ValueType = ValueType::Integer(1, 1_000_000);

pub const CALLS: &[Row] = &[
    setting(Setting::CallsPerRequest(0), system_words::per_request, system_words::per_request_help)
        .field(Parent::Call, "perRequest", ValueType::Number(0.0, 1000.0), "1 3 0.5")
        .model(model!(system?.calls[index].per_request))
        .slider(Unit::Count, [0.0, 10.0, 0.1]),
    setting(Setting::CallRetries(0), system_words::retries, system_words::retries_help)
        .field(Parent::Call, "retries", ValueType::Integer(0, 10), "0 2")
        .model(model!(system?.calls[index].retries))
        .slider(Unit::Count, [0.0, 10.0, 1.0]),
    setting(Setting::CallTimeout(0), system_words::timeout, system_words::timeout_help)
        .field(Parent::Call, "timeout", ValueType::PositiveDuration, "1s")
        .model(model!(system?.calls[index].timeout))
        .only_if(|setup, setting| {
            setup
                .system
                .as_ref()
                .is_some_and(|system| matches!(system.calls[setting.index()].to, Callee::Workload(_)))
        })
        .slider(Unit::Milliseconds, [0.0, 5000.0, 50.0])
        .optional(),
];

pub const DEPENDENCIES: &[Row] = &[
    setting(Setting::MaxConnections(0), system_words::max_connections, system_words::max_connections_help)
        .field(Parent::Dependency, "maxConnections", CONNECTIONS, "100")
        .model(model!(system?.dependencies[index].max_connections))
        .slider(Unit::Count, [0.0, 1000.0, 10.0])
        .optional(),
    setting(
        Setting::ConnectionsPerPod(0),
        system_words::connections_per_pod,
        system_words::connections_per_pod_help,
    )
    .field(Parent::Dependency, "connectionsPerPod", CONNECTIONS, "10")
    .model(model!(system?.dependencies[index].connections_per_pod))
    .slider(Unit::Count, [1.0, 50.0, 1.0]),
];

pub const PRIORITY: &[Row] =
    &[setting(Setting::Priority, system_words::priority, system_words::priority_help)
        .field(Parent::PriorityClass, "value", ValueType::Any, "1000")
        .model(model!(deployment.placement.priority))
        .slider(Unit::Count, [0.0, 2000.0, 100.0])];
