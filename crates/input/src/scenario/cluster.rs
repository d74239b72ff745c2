//! A scenario's `cluster`: the version, its gates, the controller's flags and metrics-server.

use hpalab_messages::problem;
use hpalab_model::cluster::{Cluster, Flags, MetricsServer};
use hpalab_model::scalers::Vendor;
use hpalab_model::version::IdleGate;
use hpalab_model::{Release, Time, Version};

use super::{ANY_TIME, SOME_TIME};
use crate::field::hint;
use crate::{Field, Severity};
use hpalab_yaml::Node;

const FLAG_NAMES: [&str; 5] = [
    Flags::SYNC_PERIOD,
    Flags::TOLERANCE,
    Flags::DOWNSCALE_STABILIZATION,
    Flags::CPU_INITIALIZATION_PERIOD,
    Flags::INITIAL_READINESS_DELAY,
];

/// `version`, where given, stands in for the one that is written.
pub fn read_cluster(field: &Field<'_>, version: Option<Version>) -> Cluster {
    let written = read_version(&field.get("kubernetes"));
    let mut release = Release::new(version.or(written).unwrap_or(Version::DEFAULT));
    if release.version > Version::NEWEST {
        field.get("kubernetes").warn(problem::version_too_new(release.version, Version::NEWEST));
    }
    let flags = read_flags(&field.get("flags"), &mut release);
    for (name, gate) in field.get("featureGates").entries() {
        if let Some(on) = gate.flag() {
            set_gate(&gate, &mut release, name, on);
        }
    }
    Cluster { release, flags, metrics: read_metrics_server(&field.get("metrics")) }
}

fn read_version(field: &Field<'_>) -> Option<Version> {
    let version = field.node?.scalar_text().and_then(|text| text.parse().ok());
    if version.is_none() {
        field.error(problem::unsupported_version(field.written(), Version::OLDEST, Version::DEFAULT));
    }
    version
}

fn read_flags(field: &Field<'_>, release: &mut Release) -> Flags {
    let mut flags = Flags::default();
    for (name, value) in field.entries() {
        let set = |time: &mut Time, range| *time = value.time_in(range).unwrap_or(*time);
        match name.trim_start_matches('-') {
            Flags::SYNC_PERIOD => set(&mut flags.sync_period, SOME_TIME),
            Flags::DOWNSCALE_STABILIZATION => set(&mut flags.downscale_stabilization, ANY_TIME),
            Flags::CPU_INITIALIZATION_PERIOD => set(&mut flags.cpu_initialization_period, ANY_TIME),
            Flags::INITIAL_READINESS_DELAY => set(&mut flags.initial_readiness_delay, ANY_TIME),
            Flags::TOLERANCE => flags.tolerance = value.number_in(0.0..=1000.0).unwrap_or(flags.tolerance),
            "feature-gates" => read_gate_list(&value, release),
            // It is read with the provider that has it.
            Vendor::SKIP_FLAG => {}
            name if name.starts_with("horizontal") => {
                value.report(
                    Severity::Forgivable,
                    problem::unknown_flag(name, hint(name, FLAG_NAMES.into_iter())),
                );
            }
            name => value.warn(problem::unknown_flag(name, hint(name, FLAG_NAMES.into_iter()))),
        }
    }
    flags
}

/// The command line's form: `A=true,B=false`.
fn read_gate_list(field: &Field<'_>, release: &mut Release) {
    let pairs = field.node.and_then(Node::scalar_text).unwrap_or_default().split(',').map(str::trim);
    for pair in pairs.filter(|pair| !pair.is_empty()) {
        match pair.split_once('=').and_then(|(name, on)| Some((name, on.parse().ok()?))) {
            Some((name, on)) => set_gate(field, release, name, on),
            None => field.error(problem::bad_gate_list(pair)),
        }
    }
}

fn set_gate(field: &Field<'_>, release: &mut Release, name: &str, on: bool) {
    match release.set_gate(name, on) {
        Ok(()) => {}
        Err(IdleGate::NotInThisVersion) => field.warn(problem::gate_not_in_version(name, release.version)),
        Err(IdleGate::Unknown) => {
            let gates = hpalab_model::version::DIFFERENCES
                .iter()
                .filter_map(|difference| Some(difference.gate?.name));
            field.warn(problem::unknown_gate(name, hint(name, gates)));
        }
    }
}

fn read_metrics_server(field: &Field<'_>) -> MetricsServer {
    field.section("resolution offset kubeletLag");
    let default = MetricsServer::default();
    let resolution =
        field.get("resolution").time_in(Time::seconds(1)..=Time::hours(1)).unwrap_or(default.resolution);
    if resolution < MetricsServer::LEAST_RESOLUTION {
        field
            .get("resolution")
            .warn(problem::resolution_too_short(resolution, MetricsServer::LEAST_RESOLUTION));
    }
    MetricsServer {
        resolution,
        offset: field.get("offset").time_in(ANY_TIME).unwrap_or(default.offset),
        kubelet_lag: field
            .get("kubeletLag")
            .time_in(Time::ZERO..=Time::minutes(5))
            .unwrap_or(default.kubelet_lag),
    }
}
