//! Faults of the objects that no workload's reading reaches.

use std::collections::BTreeSet;

use hpalab_model::Release;

use super::{Reading, budgets};
use crate::kube::placement::{BUDGET_KIND, read_budget};
use crate::scalers::{self, CRON_HPA_KIND};
use crate::{Inventory, Severity, Sink};

/// One reading for each such object that has a fault.
pub(super) fn check(inventory: &Inventory, release: Release) -> impl Iterator<Item = Reading> {
    let templates: BTreeSet<usize> =
        inventory.workloads().iter().filter_map(|workload| workload.template).collect();
    let objects = inventory.objects().iter().enumerate().filter(|(_, object)| !object.is_switched_off());
    let readings = objects.map(move |(place, object)| {
        let sink = Sink::default();
        match object.kind() {
            BUDGET_KIND => {
                read_budget(&object.field(release, &sink));
                budgets::warn_if_idle(inventory, object, &sink);
            }
            CRON_HPA_KIND => scalers::check_cron_hpa(object, release, &sink),
            // A second copy of a workload.
            _ if object.has_pod_template() && !templates.contains(&place) => {
                inventory.deployment(place, release, &sink);
            }
            _ => {}
        }
        Reading::new(None, sink)
    });
    readings.filter(|reading| !reading.diagnostics.is_empty())
}

/// A slip in `spec.workload` must not leave the workload that was meant on made-up traffic.
pub(super) fn report_unmatched_scenarios(inventory: &Inventory, chosen: usize, sink: &Sink) {
    let workloads = inventory.workloads();
    for unmatched in &inventory.scenarios.unmatched {
        let is_meant = workloads.len() == 1 || unmatched.nearest == Some(chosen);
        let severity = if is_meant && workloads[chosen].scenarios.is_empty() {
            Severity::Error
        } else {
            Severity::Forgivable
        };
        let root = inventory.objects()[unmatched.object].field(Release::default(), sink);
        root.get("spec").get("workload").report(severity, unmatched.fault.clone());
    }
}
