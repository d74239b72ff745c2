//! Other HPAs that select the same pods (`validateAndParseSelector` upstream).

use hpalab_messages::context as words;
use hpalab_model::context::OtherHpa;
use hpalab_model::hpa::{Hpa, LabelSelector, Metric};
use hpalab_model::sorting::Sorting;

use super::{resting_pods, target_fault};
use crate::scalers::{KEDA_KIND, is_made_by, preview_scaled_object};
use crate::{Manifests, NoteKind, Sink};

/// Only generated input has more.
const MOST_HPAS: usize = 20;

pub(super) struct Found {
    /// Among the inventory's objects.
    pub autoscaler: usize,
    hpa: Hpa,
    has_same_target: bool,
}

pub(super) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let (found, workload) = (find(manifests), manifests.workload());
    if found.is_empty() {
        return;
    }
    let selector = workload.selector(manifests.inventory.objects());
    let selector = selector.as_ref().map_or_else(|| format!("app={}", workload.name), selector_text);
    let setup = &mut manifests.setup;
    setup.context.selector = selector;
    setup.context.other_hpas = (found.into_iter())
        .map(|other| OtherHpa { name: other.hpa.name, spec: other.has_same_target.then_some(other.hpa.spec) })
        .collect();
    if setup.shared_pods().is_some() {
        return;
    }
    let (version, own) =
        (setup.scenario.cluster.release.version, setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics));
    for OtherHpa { name, spec } in &setup.context.other_hpas {
        let Some(spec) = spec.as_ref().filter(|_| setup.scenario.table.is_none()) else {
            sink.note(NoteKind::NotSimulated, words::other_hpa_not_simulated(name));
            continue;
        };
        sink.note(NoteKind::Assumed, words::other_hpa_takes_turns(name, version));
        let is_unread = |metric: &&Metric| {
            metric.source.resource().is_none()
                && own.clone().all(|own| own.source.name() != metric.source.name())
        };
        for metric in spec.metrics.iter().filter(is_unread) {
            sink.note(NoteKind::NotSimulated, words::other_metric_fails(name, metric.source.name()));
        }
    }
}

/// An HPA's selector counts once a sync has got its target's scale, and found replicas there.
pub(super) fn find(manifests: &Manifests) -> Vec<Found> {
    let Some((chosen, own)) = &manifests.hpa else { return Vec::new() };
    let (inventory, workload) = (&*manifests.inventory, manifests.workload());
    let (objects, release) = (inventory.objects(), manifests.setup.scenario.cluster.release);
    let overlapping =
        workload.selects.iter().chain(&workload.selected_by).map(|place| &inventory.workloads()[*place]);
    let overlapping =
        overlapping.filter(|other| resting_pods(inventory, other) > 0).map(|other| (other, false));
    let autoscalers = [(workload, true)].into_iter().chain(overlapping).flat_map(|(workload, is_same)| {
        workload.autoscalers.iter().map(move |place| (workload, is_same, *place))
    });
    // KEDA's webhook refuses a ScaledObject for a workload that is scaled already. So the two are alternatives,
    // unless the HPA that KEDA made shows that both got in.
    let is_generated =
        |place: &usize| objects[*place].kind() != KEDA_KIND && is_made_by(&objects[*place], chosen);
    let is_alternative = chosen.kind() == KEDA_KIND && !workload.autoscalers.iter().any(is_generated);
    let mut found: Vec<Found> = Vec::new();
    for (workload, has_same_target, autoscaler) in autoscalers.take(MOST_HPAS) {
        let object = &objects[autoscaler];
        let hpa = match object.kind() {
            KEDA_KIND if has_same_target => continue,
            _ if has_same_target && is_alternative => continue,
            KEDA_KIND => preview_scaled_object(object, None, release).hpa,
            _ if chosen.kind() == KEDA_KIND && is_made_by(object, chosen) => continue,
            _ => inventory.hpa(autoscaler, release, &Sink::default()).hpa,
        };
        // A second copy under one name replaces the first when it is applied.
        let is_copy = hpa.name == own.hpa.name || found.iter().any(|earlier| earlier.hpa.name == hpa.name);
        if !is_copy && target_fault::of(inventory, workload, object, &hpa.target, release).is_none() {
            found.push(Found { autoscaler, hpa, has_same_target });
        }
    }
    found
}

/// As `labels.Selector` prints itself.
fn selector_text(selector: &LabelSelector) -> String {
    let labels = selector.match_labels.iter().map(|(key, value)| (key, format!("{key}={value}")));
    let expressions = selector.match_expressions.iter().map(|requirement| {
        let (key, mut values) = (&requirement.key, requirement.values.clone());
        values.shared_sort();
        let text = match requirement.operator.as_str() {
            "Exists" => key.clone(),
            "DoesNotExist" => format!("!{key}"),
            operator => format!("{key} {} ({})", operator.to_ascii_lowercase(), values.join(",")),
        };
        (key, text)
    });
    let mut terms: Vec<_> = labels.chain(expressions).collect();
    terms.shared_sort();
    terms.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(",")
}
