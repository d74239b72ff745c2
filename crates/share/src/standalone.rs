//! One workload of a large text, as a text of its own.

use hpalab_input::{Manifests, Object};
use hpalab_yaml::emit;

/// The objects that its run rests on, without its Scenarios and what the lab supplied.
pub fn objects(manifests: &Manifests) -> Vec<&Object> {
    let (workload, all) = (manifests.workload(), manifests.inventory.objects());
    let places = workload
        .autoscalers
        .iter()
        .chain(&workload.cron_hpas)
        .chain(&workload.rollout)
        .chain(&workload.template);
    let own = places.map(|place| &all[*place]).chain(&manifests.budget);
    own.chain(manifests.quota_objects()).chain(manifests.limit_range_objects()).collect()
}

/// Comments are not kept.
pub fn text<'a>(manifests: &Manifests, scenarios: impl IntoIterator<Item = &'a Object>) -> String {
    let objects = objects(manifests).into_iter().map(|object| emit::document(&object.to_value()));
    objects.chain(scenarios.into_iter().map(|own| scenario(manifests, own))).collect::<Vec<_>>().join("---\n")
}

/// It names the workload, so that a text opens on that.
pub fn scenario(manifests: &Manifests, scenario: &Object) -> String {
    let mut value = scenario.to_value();
    if let Some(spec) = value.get_mut("spec").and_then(|spec| spec.as_object_mut()) {
        spec.shift_insert(0, "workload".to_owned(), manifests.workload().name.as_str().into());
    }
    emit::document(&value)
}
