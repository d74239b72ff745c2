//! Which objects of a text a cluster would refuse.

use std::collections::BTreeMap;

use hpalab_input::{Diagnostic, Document, Manifests, Object, Severity};
use hpalab_messages::{Message, export as words};
use hpalab_model::sorting::Sorting;

/// By the object's place in the inventory, the gravest first.
pub(super) type Faults = BTreeMap<usize, Vec<Diagnostic>>;

pub(super) fn find(document: &Document) -> Faults {
    let objects = document.inventory().objects();
    let all = document.with_options(document.options().without_choices());
    let mut faults = Faults::new();
    for reading in [document.reading().clone()].into_iter().chain(all.all_readings()) {
        let own = reading.manifests.as_ref().map_or(Vec::new(), places_of);
        for fault in reading.diagnostics.into_iter().filter(|fault| fault.severity != Severity::Warning) {
            for place in to_blame(objects, &own, fault.line) {
                faults.entry(place).or_default().push(fault.clone());
            }
        }
    }
    faults.values_mut().for_each(|own| own.shared_sort_by_key(|fault| fault.severity));
    faults
}

pub(super) fn explain(fault: &Diagnostic) -> Message {
    let cause = fault.message.clone();
    words::invalid(if fault.path.is_empty() { cause } else { words::in_field(&fault.path, cause) })
}

fn places_of(manifests: &Manifests) -> Vec<usize> {
    let workload = manifests.workload();
    let single =
        [workload.template, workload.rollout, workload.scenarios.first().copied()].into_iter().flatten();
    single.chain(workload.autoscalers.iter().chain(&workload.cron_hpas).copied()).collect()
}

/// A fault has only a line. JSON may have many objects on one, and an alias has its anchor's.
fn to_blame(objects: &[Object], own: &[usize], line: u32) -> Vec<usize> {
    let end = objects.partition_point(|object| object.node.line <= line);
    let Some(last) = objects[..end].last() else { return Vec::new() };
    let there = objects[..end].partition_point(|object| object.node.line < last.node.line)..end;
    let own_there: Vec<usize> = own.iter().copied().filter(|place| there.contains(place)).collect();
    if !own_there.is_empty() {
        return own_there;
    }
    let may_be_alias = |place: &usize| objects[*place].kind() == last.kind() && !last.is_of_lab();
    there.chain(own.iter().copied().filter(may_be_alias)).collect()
}
