//! Amounts of CPU and memory, in cores and bytes.

use hpalab_experiment::limits;
use hpalab_messages::{Message, why};
use hpalab_model::Quantity;
use hpalab_model::app::ContainerProfile;
use hpalab_model::hpa::Source;
use hpalab_model::pod::Resource;
use hpalab_model::quantity::Format;

pub(crate) const MEBIBYTE: f64 = 1024.0 * 1024.0;
pub(crate) const GIBIBYTE: f64 = 1024.0 * MEBIBYTE;
/// A fix that sizes a CPU request by usage multiplies the usage by this.
pub(crate) const REQUEST_HEADROOM: f64 = 1.5;
pub(crate) const RESOURCES: [Resource; 2] = [Resource::Cpu, Resource::Memory];

/// Rounded up to 10m or 1Mi, as a person would write it.
pub fn rounded(resource: &Resource, amount: f64) -> Quantity {
    let (step, format) =
        if *resource == Resource::Cpu { (0.01, Format::Decimal) } else { (MEBIBYTE, Format::Binary) };
    let steps = whole(amount.min(1e15) / step).max(1.0);
    Quantity::from_milli((steps * step * 1000.0).round() as i64, format)
}

/// Rounds up, but not for the error of a division.
pub(crate) fn whole(value: f64) -> f64 {
    (value - 1e-6).ceil()
}

/// The requests to try for a container that uses this much, the least first.
pub(crate) fn requests_for(resource: &Resource, usage: f64) -> [f64; 3] {
    let least = match resource {
        Resource::Cpu => (usage * REQUEST_HEADROOM).max(limits::CPU_FLOOR),
        _ => (usage * (1.0 + limits::MEMORY_HEADROOM / 100.0)).max(limits::MEMORY_FLOOR),
    };
    [1.0, 2.0, 4.0].map(|factor| least * factor)
}

pub(crate) fn named(resource: &Resource) -> Message {
    if *resource == Resource::Cpu { why::cpu() } else { why::memory() }
}

pub fn shown(resource: &Resource, amount: f64) -> String {
    hpalab_explain::format::amount(&Source::Resource { resource: resource.clone(), container: None }, amount)
}

/// What a container wants while it is offered `share` requests a second.
pub(crate) fn demand(profile: &ContainerProfile, resource: &Resource, share: f64) -> f64 {
    match resource {
        Resource::Cpu => profile.cpu_idle + profile.cpu_per_request * share,
        _ => profile.memory_idle + profile.memory_per_request * share,
    }
}
