//! Units and names that the API takes, or nearly takes, in another sense than was meant.

use hpalab_explain::format::decimal;
use hpalab_messages::advice as words;
use hpalab_model::Quantity;
use hpalab_model::hpa::Target;
use hpalab_model::pod::Resource;

use crate::Fix;
use crate::amount::MEBIBYTE;
use crate::finding::{Found, Spot};
use crate::subject::{Member, Subject};

super::family! {
    "memory-without-unit": Warning, Manifests, when_memory_without_unit, memory_unit;
    "misnamed-resource": Warning, Manifests, when_misnamed_resource, resource_name;
}

const AMOUNTS: [&str; 2] = ["resources.requests", "resources.limits"];
/// No container runs in fewer mebibytes, so a smaller bare number meant gibibytes.
const LEAST_MEBIBYTES: f64 = 16.0;

fn memory_unit(subject: &Subject<'_>) -> Vec<Found> {
    let parents = subject.members().map(|member| member.spot).chain([subject.workload("spec.template.spec")]);
    let targets = subject.metrics().filter(|(.., metric)| {
        metric.source.resource() == Some(&Resource::Memory)
            && matches!(metric.target, Target::AverageValue(_))
    });
    let groups = (parents.map(|parent| AMOUNTS.map(|amounts| parent.keys(amounts).keys("memory")).to_vec()))
        .chain(targets.map(|(hpa, index, _)| vec![hpa.target(index)]));
    let mut found = Vec::new();
    for group in groups {
        let slips: Vec<_> = group.iter().filter_map(|spot| Some((spot, slip(spot)?))).collect();
        for (spot, (written, bytes, meant)) in &slips {
            // A request corrected alone would be over its limit.
            let changes = slips.iter().map(|(spot, (.., meant))| spot.set(meant.as_str()));
            let fix = Fix::new(words::replace_with(written, meant), changes);
            found.push(spot.blame(words::memory_without_unit(written, decimal(*bytes, 3), meant)).fix(fix));
        }
    }
    found
}

/// What is written, its bytes, and what was meant. kubectl prints 1.2Gi in thousandths, which is no slip.
fn slip<'a>(spot: &Spot<'a>) -> Option<(&'a str, f64, String)> {
    let written = spot.text()?;
    let bytes = written.parse::<Quantity>().ok()?.as_f64();
    let digits = written.strip_suffix('m').unwrap_or(written);
    let number = digits.parse::<f64>().ok().filter(|number| *number > 0.0 && bytes < MEBIBYTE)?;
    let unit = if digits == written && number < LEAST_MEBIBYTES { "Gi" } else { "Mi" };
    Some((written, bytes, format!("{}{unit}", decimal(number, 3))))
}

fn meant(name: &str) -> Option<&'static str> {
    let resource = match name.trim().to_ascii_lowercase().as_str() {
        "cpu" | "cpus" | "vcpu" | "cores" => "cpu",
        "memory" | "mem" | "ram" => "memory",
        _ => return None,
    };
    (resource != name).then_some(resource)
}

/// Whether the container has this resource under a wrong name.
pub(super) fn misnames(member: &Member<'_>, resource: &Resource) -> bool {
    let mut keys = AMOUNTS.iter().flat_map(|amounts| member.spot.keys(amounts).entries());
    keys.any(|(key, _)| meant(key) == Some(resource.name()))
}

fn resource_name(subject: &Subject<'_>) -> Vec<Found> {
    let in_metrics = subject.metrics().filter_map(|(hpa, index, metric)| {
        let Some(Resource::Other(name)) = metric.source.resource() else { return None };
        let spot = hpa.entry(index).map(|(_, body)| body.keys("name"));
        let remedy = meant(name)
            .map_or_else(words::only_cpu_and_memory, |it| words::write_instead(format!("name: {it}")));
        let fix = meant(name)
            .zip(spot.as_ref())
            .map(|(it, spot)| Fix::new(words::replace_with(name, it), [spot.set(it)]));
        Some(spot.unwrap_or_else(|| hpa.target(index)).blame(words::misnamed_resource(name, remedy)).fix(fix))
    });
    let maps = subject.members().flat_map(|member| AMOUNTS.map(|amounts| member.spot.keys(amounts)));
    let in_containers = maps.flat_map(|map| {
        map.entries().filter_map(move |(name, value)| {
            let resource = meant(name)?;
            let (spot, right) = (map.key(name), map.keys(resource));
            let renamed = (!right.exists()).then(|| right.set(value.to_value()));
            let fix = Fix::new(words::replace_with(name, resource), renamed).and([spot.remove()]);
            let remedy = words::write_instead(format!("{resource}: {}", value.scalar_text()?));
            Some(spot.blame(words::misnamed_resource(name, remedy)).fix(fix))
        })
    });
    in_metrics.chain(in_containers).collect()
}
