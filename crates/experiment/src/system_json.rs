//! What `simulate --json` adds for a System. Keys are only ever added.

use hpalab_model::system::System;
use hpalab_sim::system::SystemTrace;
use hpalab_yaml::emit::number;
use serde_json::{Value, json};

use crate::json::{changes, requests, summary_of, vpa};

pub(crate) fn add(result: &mut Value, system: &System, whole: &SystemTrace) {
    let workloads =
        system.members.iter().zip(&whole.workloads).zip(&whole.services).map(|((member, trace), service)| {
            let mut entry = json!({
                "changes": changes(trace),
                "summary": summary_of(trace.summary),
                "requests": requests(trace),
                "failedInCalls": number(service.failed_in_calls),
                "users": {"offered": number(service.users_offered), "failed": number(service.users_failed)},
                "cost": {"requested": number(trace.cost.requested)},
            });
            if !trace.sizes.is_empty() {
                entry["vpa"] = vpa(trace);
            }
            (member.name.clone(), entry)
        });
    let calls = system.calls.iter().zip(&whole.calls).map(|(call, record)| {
        json!({
            "from": system.members[call.from].name,
            "to": system.name_of(call.to),
            "made": number(record.made),
            "retried": number(record.retried),
            "timedOut": number(record.timed_out),
            "failed": number(record.failed),
        })
    });
    let dependencies = system.dependencies.iter().zip(&whole.connections).map(|(dependency, wanted)| {
        let peak = wanted.0.iter().map(|(_, wanted)| *wanted).max().unwrap_or(0);
        (
            dependency.name.clone(),
            json!({"peakConnections": peak, "maxConnections": dependency.max_connections}),
        )
    });
    result["workload"] = system.members[system.own].name.as_str().into();
    result["workloads"] = workloads.collect();
    result["calls"] = calls.collect();
    result["dependencies"] = dependencies.collect();
}

/// Of what still waits at a workload, its users have their share.
pub(crate) fn users_requests(whole: &SystemTrace) -> Value {
    let (offered, failed) = whole.users_requests();
    let own = whole.workloads.iter().zip(&whole.services).filter(|(trace, _)| trace.offered_requests > 0.0);
    let waiting = own.fold(0.0, |sum, (trace, service)| {
        sum + trace.waiting_requests * service.users_offered / trace.offered_requests
    });
    json!({
        "offered": number(offered),
        "served": number((offered - failed - waiting).max(0.0)),
        "dropped": number(failed),
        "waiting": number(waiting),
    })
}
