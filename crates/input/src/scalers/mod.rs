//! KEDA, CronHPA and the vendors' annotations. docs/scalers.md is their reference.

mod calendar;
mod cron_hpa;
mod formula;
mod generated;
mod keda;
mod place;
mod trigger;
mod vendor;

pub use cron_hpa::JobPlace;
pub use generated::generated_hpa;
use hpalab_messages::problem;
use hpalab_messages::scalers::problem as words;
use hpalab_model::event::Action;
use hpalab_model::hpa::{Metric, MetricIdentifier, Source};
use hpalab_model::scalers::keda::{Feed, ScaledObject};
use hpalab_model::{Release, Time};
pub(crate) use keda::hpa_name;
pub use place::{locate, spell};
pub use trigger::{is_common_trigger_setting, is_trigger_setting, rabbit_protocol};

use crate::kube::ReadHpa;
use crate::{Field, Inventory, Manifests, NoteKind, Object, Severity, Sink, Workload, origin};
use hpalab_yaml::{Node, Path};

pub const KEDA_KIND: &str = "ScaledObject";
pub const KEDA_API: &str = "keda.sh/v1alpha1";
pub const CRON_HPA_KIND: &str = "CronHorizontalPodAutoscaler";
pub const CRON_HPA_API: &str = "autoscaling.alibabacloud.com/v1beta1";

/// A ScaledObject needs the Scenario, which may itself be made to suit the autoscaler, so until [`attach`]
/// it stands as an HPA with one metric for each thing that its triggers read.
pub(crate) fn preview_scaled_object(object: &Object, scenario: Option<&Object>, release: Release) -> ReadHpa {
    let unheard = Sink::default();
    let root = object.field(release, &unheard);
    let spec = scenario.map_or(root.absent(), |scenario| scenario.field(release, &unheard).get("spec"));
    let (keda, mut read) = keda::read(&root, &spec, None);
    let metrics = keda.triggers.iter().filter_map(|trigger| match trigger.feed {
        Feed::Pods => Some(trigger.metric.clone()),
        Feed::Schedule { .. } => None,
        Feed::Nothing { .. } if scenario.is_some() => None,
        _ => {
            let source =
                Source::External(MetricIdentifier { name: trigger.source_name().to_owned(), selector: None });
            Some(Metric { source, target: trigger.metric.target })
        }
    });
    read.hpa.spec.metrics = metrics.collect();
    read
}

/// A ScaledObject and the HPA that KEDA makes of it, as far as they need no Scenario.
pub(crate) fn read_alone(object: &Object, release: Release) -> (ScaledObject, ReadHpa) {
    let unheard = Sink::default();
    let root = object.field(release, &unheard);
    keda::read(&root, &root.absent(), None)
}

/// Reports what a cluster would refuse in a CronHPA, whether or not it is simulated.
pub(crate) fn check_cron_hpa(object: &Object, release: Release, sink: &Sink) {
    let root = object.field(release, sink);
    cron_hpa::check(&root, &calendar::read(&root.absent(), Time::ZERO));
}

/// Completes a setup with what stands around its HPA.
pub(crate) fn attach(manifests: &mut Manifests, sink: &Sink) {
    let (inventory, workload) = (manifests.inventory.clone(), manifests.workload().clone());
    let Manifests { setup, hpa, deployment, scenario, .. } = manifests;
    let release = setup.scenario.cluster.release;
    let spec = scenario.field(release, sink).get("spec");
    let clock = calendar::read(&spec, setup.scenario.duration);
    setup.scalers.vendor =
        vendor::read(&spec.get("cluster"), &deployment.field(release, sink), setup.scenario.table.is_none());

    match hpa {
        Some((object, read)) if object.kind() == KEDA_KIND => {
            let root = object.field(release, sink);
            let (keda, generated) = keda::read(&root, &spec, Some(&clock));
            if matches!(workload.kind.as_str(), "Deployment" | "StatefulSet") && !deployment.is_made_up() {
                keda::check_requests(&root, &keda, &setup.deployment.pod);
            }
            if setup.scenario.table.is_some() {
                spec.get("table").error(words::table_needs_plain_hpa());
            }
            for event in
                setup.scenario.events.extract_if(.., |event| matches!(event.action, Action::EditHpa(_)))
            {
                spec.get("events").items()[event.index].warn(words::keda_owns_its_hpa());
            }
            (setup.hpa, setup.scalers.keda, *read) = (Some(generated.hpa.clone()), Some(keda), generated);
        }
        Some((object, read)) => {
            let others = workload.autoscalers.iter().map(|place| &inventory.objects()[*place]);
            for rival in others.filter(|other| other.kind() == KEDA_KIND) {
                note_rival(rival, object, &read.hpa.target.name, sink);
            }
        }
        None => {}
    }
    let triggers = setup.scalers.keda.as_ref().map_or(&[][..], |keda| &keda.triggers);
    if !triggers.is_empty() || workload.switched_off.is_empty() {
        trigger::check_mappings(&spec.get("triggers"), triggers);
    }
    (setup.scalers.jobs, manifests.jobs) =
        cron_hpa::read_all(&inventory, &workload, setup, deployment.is_made_up(), &clock, sink);
    if setup.scalers.has_schedule() {
        clock.note(&spec);
    }
    setup.scalers.calendar = clock.calendar;
}

/// Whether KEDA made this HPA of this ScaledObject.
pub fn is_made_by(hpa: &Object, scaled_object: &Object) -> bool {
    let owners =
        hpa.node.find(&Path::default().keys("metadata.ownerReferences").0).map_or(&[][..], Node::items);
    let is_wanted = |owner: &Node| {
        [text_at(owner, "kind"), text_at(owner, "name")] == [Some(KEDA_KIND), Some(scaled_object.name())]
    };
    owners.iter().any(is_wanted) || keda::hpa_name(&scaled_object.node) == hpa.name()
}

/// The ScaledObject that made this HPA, unless the Scenario speaks to the HPA's own metrics.
pub(crate) fn owner_to_run(
    hpa: &Object,
    workload: &Workload,
    scenario: Option<&Object>,
    inventory: &Inventory,
) -> Option<usize> {
    let metrics = hpa.at("spec.metrics").map_or(&[][..], Node::items);
    let mut names = metrics.iter().filter_map(|metric| text_at(metric, "external.metric.name")).peekable();
    if scenario.is_some_and(|scenario| scenario.annotation(origin::SOURCE).is_none()) {
        names.peek()?;
    }
    let series = scenario.and_then(|scenario| scenario.at("spec.series"));
    let is_fed = names.any(|name| series.is_some_and(|series| series.get(name).is_some()));
    let is_snapshot = inventory.of_kind("Pod").next().is_some();
    let is_owner = |object: &Object| object.kind() == KEDA_KIND && is_made_by(hpa, object);
    let mut others = workload.autoscalers.iter().copied();
    others.find(|place| is_owner(&inventory.objects()[*place])).filter(|_| !is_fed && !is_snapshot)
}

/// A ScaledObject beside the HPA that is simulated.
fn note_rival(rival: &Object, hpa: &Object, target: &str, sink: &Sink) {
    sink.note(NoteKind::NotSimulated, words::scaled_object_not_chosen(rival.name(), hpa.name()));
    let is_beside = rival.metadata("namespace") == hpa.metadata("namespace");
    if is_beside
        && !is_made_by(hpa, rival)
        && text_at(&rival.node, "spec.scaleTargetRef.name") == Some(target)
    {
        rival
            .field(Release::default(), sink)
            .get("spec")
            .get("scaleTargetRef")
            .warn(words::already_managed(target, hpa.name()));
    }
}

fn cron_trigger(autoscaler: Option<&Object>) -> Option<&Node> {
    autoscaler?.at("spec.triggers")?.items().iter().find(|trigger| text_at(trigger, "type") == Some("cron"))
}

pub(crate) fn has_schedule(has_jobs: bool, autoscaler: Option<&Object>) -> bool {
    has_jobs || cron_trigger(autoscaler).is_some()
}

/// That of the first cron trigger.
pub(crate) fn time_zone(autoscaler: Option<&Object>) -> Option<&str> {
    text_at(cron_trigger(autoscaler)?, "metadata.timezone")
        .filter(|zone| hpalab_calendar::Zone::named(zone).is_some())
}

fn text_at<'a>(node: &'a Node, keys: &'static str) -> Option<&'a str> {
    node.find(&Path::default().keys(keys).0)?.scalar_text()
}

fn check_api(root: &Field<'_>, served: &str) {
    let field = root.get("apiVersion");
    match field.node.and_then(Node::scalar_text) {
        Some(written) if written == served => {}
        None => field.report(Severity::Forgivable, problem::missing_api_version(served)),
        Some(written) => field.report(Severity::Forgivable, words::wrong_api_version(written, served)),
    }
}

/// A value of a map of strings. One without its quotes is refused by a cluster, but its meaning is plain.
fn string<'a>(field: &Field<'a>) -> Option<&'a str> {
    match field.node? {
        node @ Node { kind: hpalab_yaml::Kind::Number(..) | hpalab_yaml::Kind::Bool(..), .. } => {
            field.report(
                Severity::Forgivable,
                problem::wrong_type(field.name(), field.written(), problem::a_string()),
            );
            node.scalar_text()
        }
        _ => field.text(),
    }
}

/// Go's `strconv.ParseBool`.
fn parse_bool(text: &str) -> Option<bool> {
    match text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Some(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" => Some(false),
        _ => None,
    }
}

/// A number in a string, from `least` up.
fn number(field: &Field<'_>, least: f64) -> Option<f64> {
    string(field)?;
    field.number_in(least..=1e12).map(|number| number.clamp(least, 1e12))
}

fn whole_number(field: &Field<'_>, least: i32) -> Option<i32> {
    let text = string(field)?;
    field.expect(words::a_quoted_whole_number, |_| {
        text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0)
    })?;
    let number = field.number_in(least.into()..=i32::MAX.into())?;
    Some((number as i32).max(least))
}
