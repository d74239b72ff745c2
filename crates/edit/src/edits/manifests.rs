//! Edits of single settings, and of the structure of the HPA and the pod.

use hpalab_input::kube::{ANNOTATION_PREFIX, HpaApi, defaulted};
use hpalab_input::origin;
use hpalab_messages::{control as words, paste, problem};
use hpalab_model::hpa::{Direction, Policy, PolicyKind};
use hpalab_model::pod::Origin;
use hpalab_model::sorting::Sorting;
use hpalab_model::{Feature, Setting, Time, Version};
use hpalab_yaml::{Entry, Node, Path};
use serde_json::{Value, json};

use super::draft::{Draft, Step};
use super::{Refusal, load};
use crate::controls::{Input, Owner, Place, container, control};

pub(super) fn set(draft: &mut Draft, setting: Setting, value: f64) -> Result<(), Refusal> {
    let had_behavior = has_behavior(draft);
    // Start-up work takes the place of a spike's duration.
    let spike_duration = matches!(setting, Setting::StartupWork(_))
        .then(|| Some(control(&draft.manifests, Setting::SpikeDuration(setting.index()))?.place))
        .flatten();
    write_out(draft, setting)?;
    write_value(draft, setting, value)?;
    if let Some(duration) =
        spike_duration.filter(|place| value > 0.0 && place.node(&draft.manifests).is_some())
    {
        draft.write([(duration, None)])?;
    }
    if has_behavior(draft) && !had_behavior {
        announce_behavior(draft);
    }
    Ok(())
}

fn has_behavior(draft: &Draft) -> bool {
    draft.manifests.setup.hpa.as_ref().is_some_and(|hpa| hpa.spec.behavior.is_some())
}

/// Any field under `behavior` makes the controller use another rule for scaling up.
fn announce_behavior(draft: &mut Draft) {
    draft.notice = [words::behavior_added()].into_iter().chain(draft.notice.take()).reduce(paste::then);
}

fn write_value(draft: &mut Draft, setting: Setting, value: f64) -> Result<(), Refusal> {
    let control =
        control(&draft.manifests, setting).filter(|_| value.is_finite()).ok_or_else(problem::edit_failed)?;
    let slider = match control.input {
        Input::Slider(slider) => slider,
        Input::Choice { options, .. } => {
            let (choice, _) = options.get(value as usize).ok_or_else(problem::edit_failed)?;
            let forbidden =
                (*choice == "Recreate").then(|| (Owner::Deployment.spec("strategy.rollingUpdate"), None));
            return draft.write([(control.place, Some((*choice).into()))].into_iter().chain(forbidden));
        }
    };
    let step = |value: f64| {
        [(control.place.clone(), (value != 0.0 || !slider.is_optional).then(|| slider.unit.written(value)))]
    };
    draft.write(step(value)).or_else(|refusal| {
        // A quick drag past another value stops at that value, and says why.
        let nearest = value.max(slider.allowed[0]).min(slider.allowed[1]);
        draft.write(step(nearest)).map_err(|_| refusal.clone())?;
        (draft.notice, draft.is_stopped_short) = (Some(refusal), true);
        Ok(())
    })
}

/// Gives a setting a place of its own, where the text leaves it to a default or to an older form.
fn write_out(draft: &mut Draft, setting: Setting) -> Result<(), Refusal> {
    let Some((_, read)) = &draft.manifests.hpa else { return write_out_curve(draft, setting) };
    match setting {
        Setting::Target(index)
            if read.target_paths.get(index) == Some(&None)
                && draft.manifests.setup.scalers.keda.is_none() =>
        {
            upgrade(draft)?;
            let metrics = spec_of(draft)["metrics"].take();
            match &draft.manifests.hpa {
                Some((_, read)) if read.target_paths[index].is_none() => {
                    draft.write([(Owner::Hpa.spec("metrics"), Some(metrics))])
                }
                _ => Ok(()),
            }
        }
        Setting::Window(_) | Setting::SelectPolicy(_) | Setting::Tolerance(Some(_))
            if draft.manifests.setup.scenario.cluster.release.has(Feature::Behavior) =>
        {
            upgrade(draft)
        }
        Setting::PolicyKind(direction, _)
        | Setting::PolicyValue(direction, _)
        | Setting::PolicyPeriod(direction, _) => write_out_policies(draft, direction).map(drop),
        _ => write_out_curve(draft, setting),
    }
}

fn write_out_curve(draft: &mut Draft, setting: Setting) -> Result<(), Refusal> {
    let scenario = &draft.manifests.setup.scenario;
    match setting {
        Setting::LoadScale | Setting::LoadNoise => {
            load::write_out_constant(draft, Owner::Scenario.spec("load"))
        }
        Setting::SeriesScale(index) => {
            let name = scenario.series.keys().nth(index).ok_or_else(problem::edit_failed)?;
            load::write_out_constant(draft, Owner::Scenario.spec("series").key(name))
        }
        _ => Ok(()),
    }
}

fn spec_of(draft: &Draft) -> Value {
    draft.manifests.hpa.as_ref().map_or(Value::Null, |(_, read)| defaulted::hpa_spec(read))
}

/// Rewrites an HPA of `v1` or `v2beta1`, whose `behavior` and extra metrics are JSON in annotations.
pub(super) fn upgrade(draft: &mut Draft) -> Result<(), Refusal> {
    if draft.manifests.hpa.as_ref().is_none_or(|(_, read)| read.api.has_v2_shape()) {
        return Ok(());
    }
    let (mut spec, api) = (spec_of(draft), HpaApi::newest_of(draft.manifests.setup.scenario.cluster.release));
    let root = Place { owner: Owner::Hpa, path: Path::default() };
    let annotations = root.keys("metadata.annotations");
    let names = annotations.node(&draft.manifests).map_or(&[][..], Node::entries).iter().map(Entry::name);
    let mut steps: Vec<Step> = names
        .filter(|name| name.starts_with(ANNOTATION_PREFIX))
        .map(|name| (annotations.key(name), None))
        .collect();
    steps.extend([
        (root.keys("apiVersion"), Some(api.name().into())),
        (Owner::Hpa.spec("metrics"), Some(spec["metrics"].take())),
        (Owner::Hpa.spec("behavior"), spec.get_mut("behavior").map(Value::take)),
        (Owner::Hpa.spec("targetCPUUtilizationPercentage"), None),
    ]);
    draft.write(steps)?;
    draft.notice = Some(words::upgraded(api.name()));
    Ok(())
}

/// Returns the place of the list.
fn write_out_policies(draft: &mut Draft, direction: Direction) -> Result<Place, Refusal> {
    upgrade(draft)?;
    let list = Owner::Hpa.spec("behavior").keys(direction.field()).keys("policies");
    if list.node(&draft.manifests).is_none() {
        let defaults = spec_of(draft)["behavior"][direction.field()]["policies"].take();
        draft.write([(list.clone(), Some(defaults))])?;
    }
    Ok(list)
}

/// Errors that the other version finds are shown, since they are part of how it differs.
pub(super) fn set_version(draft: &mut Draft, version: Version) -> Result<(), Refusal> {
    draft.write_unless(
        [(Owner::Scenario.spec("cluster.kubernetes"), Some(version.to_string().into()))],
        |_| false,
    )
}

pub(super) fn add_behavior(draft: &mut Draft) -> Result<(), Refusal> {
    upgrade(draft)?;
    let window = draft.manifests.setup.scenario.cluster.flags.downscale_stabilization.min(Time::hours(1));
    let behavior = json!({"scaleUp": {"stabilizationWindowSeconds": 0}, "scaleDown": {"stabilizationWindowSeconds": window.0 / 1000}});
    draft.write([(Owner::Hpa.spec("behavior"), Some(behavior))])?;
    announce_behavior(draft);
    Ok(())
}

pub(super) fn remove_behavior(draft: &mut Draft) -> Result<(), Refusal> {
    upgrade(draft)?;
    draft.write([(Owner::Hpa.spec("behavior"), None)])
}

pub(super) fn add_policy(draft: &mut Draft, direction: Direction) -> Result<(), Refusal> {
    let list = write_out_policies(draft, direction)?;
    let policy = Policy { kind: PolicyKind::Pods, value: 2, period: Time::minutes(1) };
    draft.write([(draft.end_of(&list), Some(defaulted::policy(&policy)))])
}

pub(super) fn remove_policy(draft: &mut Draft, direction: Direction, index: usize) -> Result<(), Refusal> {
    let list = write_out_policies(draft, direction)?;
    draft.write([(list.index(index), None)])
}

pub(super) fn remove_metric(draft: &mut Draft, index: usize) -> Result<(), Refusal> {
    upgrade(draft)?;
    draft.write([(Owner::Hpa.spec("metrics").index(index), None)])
}

pub(super) fn remove_replicas(draft: &mut Draft) -> Result<(), Refusal> {
    let setup = &draft.manifests.setup;
    let applies = setup.scenario.events.iter().filter(|event| event.action.type_name() == "Apply");
    let mut places: Vec<usize> = applies.map(|event| event.index).collect();
    places.shared_sort();
    // The run still starts with as many pods.
    let initial = (Owner::Scenario.spec("initialReplicas"), Some(setup.initial_replicas().into()));
    let events = places.into_iter().rev().map(|place| (Owner::Scenario.spec("events").index(place), None));
    draft.write([initial, (Owner::Deployment.spec("replicas"), None)].into_iter().chain(events))
}

pub(super) fn add_readiness_probe(draft: &mut Draft) -> Result<(), Refusal> {
    let place = container(&draft.manifests, 0).ok_or_else(problem::edit_failed)?.keys("readinessProbe");
    draft.write([(
        place.clone(),
        Some(json!({"httpGet": {"path": "/ready", "port": 8080}, "periodSeconds": 5})),
    )])?;
    // Only the person knows how the app can be asked.
    let check = ["httpGet.path", "httpGet.port"].map(|keys| place.keys(keys).path);
    draft.record(origin::Origin::MadeUp, place.owner, &check)
}

pub(super) fn add_sidecar(draft: &mut Draft) -> Result<(), Refusal> {
    let containers = &draft.manifests.setup.deployment.pod.containers;
    let name =
        if containers.iter().any(|container| container.name == "proxy") { "injected-proxy" } else { "proxy" };
    let sidecar = json!({"name": name, "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}}});
    let profile = json!({"cpu": {"idle": "10m", "perRequest": "0.1ms"}, "memory": {"idle": "60Mi"}});
    let end = draft.end_of(&Owner::Scenario.spec("app.sidecars"));
    draft.write([(end, Some(sidecar)), (Owner::Scenario.spec("app.containers").key(name), Some(profile))])
}

pub(super) fn remove_sidecar(draft: &mut Draft, place: usize) -> Result<(), Refusal> {
    let containers = &draft.manifests.setup.deployment.pod.containers;
    let sidecar = containers
        .iter()
        .find(|container| container.origin == Origin::Injected(place))
        .ok_or_else(problem::edit_failed)?;
    let profile = Owner::Scenario.spec("app.containers").key(&sidecar.name);
    draft.write([(Owner::Scenario.spec("app.sidecars").index(place), None), (profile, None)])
}
