//! The settings that sizing suggests: reading, showing and changing them.

use hpalab_experiment::{Change, limits};
use hpalab_input::Manifests;
use hpalab_messages::{Message, advice as words};
use hpalab_model::pod::{Origin, Resource};
use hpalab_model::quantity::Format;
use hpalab_model::scenario::Setup;
use hpalab_model::{Quantity, Setting};

use crate::Fix;
use crate::amount::RESOURCES;
use crate::subject::target_level;

/// In cores, bytes, pods or percent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub setting: Setting,
    pub amount: f64,
}

/// Writes values of a [`Sizing`](super::Sizing) of this setup, and moves any other that is in their way.
pub fn fix(setup: &Setup, values: &[Value]) -> Fix {
    Fix::of(words::apply_all(), changes(setup, values))
}

/// `sized`, then each other situation with the same settings.
pub(super) fn carried(sized: &Setup, situations: &[Manifests]) -> Vec<Setup> {
    let containers = sized.deployment.pod.containers.iter().enumerate();
    // An injected sidecar is written in its own Scenario, and changes only there.
    let shared = containers.filter(|(_, container)| !matches!(container.origin, Origin::Injected(_)));
    let amounts =
        shared.flat_map(|(index, _)| RESOURCES.iter().flat_map(move |resource| pair(index, resource)));
    let targets = (0..sized.hpa.as_ref().map_or(0, |hpa| hpa.spec.metrics.len())).map(Setting::Target);
    let settings = amounts.chain(targets).chain([Setting::MinReplicas, Setting::MaxReplicas]);
    let changed = settings.filter(|setting| read(sized, *setting) != read(&situations[0].setup, *setting));
    let changes: Vec<Change> = changed
        .filter_map(|setting| Some(Value { setting, amount: read(sized, setting)? }.change()))
        .collect();
    let others = situations[1..]
        .iter()
        .map(|other| Change::apply_all(&changes, &other.setup).unwrap_or(other.setup.clone()));
    [sized.clone()].into_iter().chain(others).collect()
}

/// A container's request and limit.
pub(super) fn pair(container: usize, resource: &Resource) -> [Setting; 2] {
    match resource {
        Resource::Cpu => [Setting::CpuRequest(container), Setting::CpuLimit(container)],
        _ => [Setting::MemoryRequest(container), Setting::MemoryLimit(container)],
    }
}

/// Its container, its resource, and whether it is the request.
fn amount_of(setting: Setting) -> Option<(usize, Resource, bool)> {
    match setting {
        Setting::CpuRequest(container) => Some((container, Resource::Cpu, true)),
        Setting::CpuLimit(container) => Some((container, Resource::Cpu, false)),
        Setting::MemoryRequest(container) => Some((container, Resource::Memory, true)),
        Setting::MemoryLimit(container) => Some((container, Resource::Memory, false)),
        _ => None,
    }
}

fn written_amount(setup: &Setup, setting: Setting) -> Option<Quantity> {
    let (container, resource, is_request) = amount_of(setting)?;
    let resources = setup.deployment.pod.containers.get(container)?.resources;
    if is_request { resources.requests.get(&resource) } else { resources.limits.get(&resource) }
}

pub(super) fn read(setup: &Setup, setting: Setting) -> Option<f64> {
    match setting {
        Setting::MinReplicas => limits::written_min(setup).map(f64::from),
        Setting::MaxReplicas => Some(setup.hpa.as_ref()?.spec.max_replicas.into()),
        Setting::Target(metric) => setup.hpa.as_ref()?.spec.metrics.get(metric).map(target_level),
        _ => written_amount(setup, setting).map(Quantity::as_f64),
    }
}

pub(super) fn show(setup: &Setup, setting: Setting) -> Option<String> {
    match setting {
        Setting::MinReplicas | Setting::MaxReplicas => read(setup, setting).map(|count| count.to_string()),
        Setting::Target(_) => read(setup, setting).map(|percent| format!("{percent}%")),
        _ => written_amount(setup, setting).map(|amount| amount.to_string()),
    }
}

pub fn label(setup: &Setup, setting: Setting) -> Message {
    let label = match setting {
        Setting::CpuRequest(_) => words::cpu_request(),
        Setting::CpuLimit(_) => words::cpu_limit(),
        Setting::MemoryRequest(_) => words::memory_request(),
        Setting::MemoryLimit(_) => words::memory_limit(),
        Setting::MinReplicas => words::min_replicas(),
        Setting::MaxReplicas => words::max_replicas(),
        _ => words::cpu_target(),
    };
    let containers = &setup.deployment.pod.containers;
    match amount_of(setting).filter(|_| containers.len() > 1).and_then(|(place, ..)| containers.get(place)) {
        Some(container) => words::label_of(label, &container.name),
        None => label,
    }
}

pub(super) fn changes(setup: &Setup, values: &[Value]) -> Vec<Change> {
    let is_given = |setting| values.iter().any(|value| value.setting == setting);
    let mut all = values.to_vec();
    for &Value { setting, amount } in values {
        let (other, is_lower) = match (setting, amount_of(setting)) {
            (Setting::MinReplicas, _) => (Setting::MaxReplicas, true),
            (Setting::MaxReplicas, _) => (Setting::MinReplicas, false),
            (_, Some((container, resource, is_request))) => {
                (pair(container, &resource)[usize::from(is_request)], is_request)
            }
            _ => continue,
        };
        let moved = match read(setup, other).filter(|bound| *bound > 0.0) {
            Some(bound) => (if is_lower { bound < amount } else { bound > amount }).then_some(amount),
            // The old limit stood in for the request, which must not rise with the new one.
            None if !is_lower && amount_of(setting).is_some() => {
                read(setup, setting).filter(|old| *old < amount)
            }
            None => None,
        };
        all.extend(moved.filter(|_| !is_given(other)).map(|amount| Value { setting: other, amount }));
    }
    all.into_iter().map(Value::change).collect()
}

impl Value {
    fn change(self) -> Change {
        match (self.setting, amount_of(self.setting)) {
            (Setting::MinReplicas, _) => Change::MinReplicas(self.amount as i32),
            (Setting::MaxReplicas, _) => Change::MaxReplicas(self.amount as i32),
            (_, Some((container, resource, is_request))) => {
                let format = if resource == Resource::Cpu { Format::Decimal } else { Format::Binary };
                let amount = Quantity::from_milli((self.amount * 1000.0).round() as i64, format);
                let change = if is_request { Change::Request } else { Change::Limit };
                change(container, resource, amount)
            }
            (setting, None) => Change::Set(setting, self.amount),
        }
    }
}
