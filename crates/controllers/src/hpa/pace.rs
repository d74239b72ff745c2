//! How soon the windows and policies let the count get from one value to another.

use hpalab_model::Time;
use hpalab_model::cluster::{Cluster, WhatIf};
use hpalab_model::hpa::HpaSpec;

use super::{Controller, Scale, Sync, Tolerance};

/// Any slower is as good as never.
const LONGEST_PACE: Time = Time::hours(24);
/// Bounds the work under a very short sync period.
const MOST_SYNCS: i64 = 100_000;

/// From the last sync at which the metrics asked for `from`, if they ask for `to` ever after. `None` where
/// that takes more than a day.
pub fn time_to_scale(spec: &HpaSpec, cluster: &Cluster, from: i32, to: i32) -> Option<Time> {
    let Controller { settings, mut stabilizer, mut limiter, .. } =
        Controller::new(cluster, WhatIf::default());
    let tolerance = Tolerance::of(spec, &settings.flags, settings.release);
    let mut count = from;
    stabilizer.record_initial(Time::ZERO, from);
    let mut syncs = (1..=MOST_SYNCS)
        .map(|index| settings.flags.sync_period * index)
        .take_while(|now| *now <= LONGEST_PACE);
    syncs.find(|&now| {
        let sync =
            Sync { now, scale: Scale { spec: count, status: count }, tolerance, spec, settings: &settings };
        let desired =
            limiter.limit(&sync, stabilizer.stabilize(&sync, to).replicas, &mut Vec::new()).replicas;
        if desired != count {
            limiter.record(&sync, desired);
        }
        count = desired;
        count == to
    })
}
