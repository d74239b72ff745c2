//! A pod's spec (`pkg/apis/core/validation` upstream), as far as the lab reads it.

use hpalab_messages::problem;
use hpalab_model::pod::{
    Amounts, Container, InitContainer, Origin, PodSpec, Probe, Resources, is_known_sidecar,
};
use hpalab_model::{Feature, Time};

use super::meta::read_dns_label;
use crate::field::hint;
use crate::{Field, NoteKind, Severity, Sink};

const POD_FIELDS: &str = "activeDeadlineSeconds affinity automountServiceAccountToken containers dnsConfig dnsPolicy \
    enableServiceLinks ephemeralContainers hostAliases hostIPC hostNetwork hostPID hostUsers hostname hostnameOverride \
    imagePullSecrets initContainers nodeName nodeSelector os overhead preemptionPolicy priority priorityClassName \
    readinessGates resourceClaims resources restartPolicy runtimeClassName schedulerName schedulingGates schedulingGroup \
    securityContext serviceAccount serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain \
    terminationGracePeriodSeconds tolerations topologySpreadConstraints volumes workloadRef";
const CONTAINER_FIELDS: &str = "args command env envFrom image imagePullPolicy lifecycle livenessProbe name ports \
    readinessProbe resizePolicy resources restartPolicy restartPolicyRules securityContext startupProbe stdin stdinOnce \
    terminationMessagePath terminationMessagePolicy tty volumeDevices volumeMounts workingDir";
const PROBE_FIELDS: &str = "exec httpGet tcpSocket grpc initialDelaySeconds timeoutSeconds periodSeconds \
    successThreshold failureThreshold terminationGracePeriodSeconds";
/// Fields that can change when a pod starts or stops, and that the lab leaves out.
const UNSIMULATED: [&str; 4] = ["nodeSelector", "readinessGates", "schedulingGates", "overhead"];
pub(super) const DEFAULT_GRACE_SECONDS: i32 = 30;

pub(super) fn read_pod_spec(spec: &Field<'_>) -> PodSpec {
    spec.object(POD_FIELDS);
    let list = spec.get("containers");
    let items = list.items();
    if items.is_empty() {
        list.error(problem::required("containers", "[{name: app, image: web:1}]"));
    }
    let mut containers: Vec<Container> = Vec::new();
    let mut add = |field: &Field<'_>, origin| {
        let container = read_container(field, origin);
        if containers.iter().any(|earlier| earlier.name == container.name) {
            field.get("name").error(problem::duplicate_name(&container.name));
        }
        containers.push(container);
    };
    items.iter().enumerate().for_each(|(index, item)| add(item, Origin::Containers(index)));
    let mut init_containers = Vec::new();
    for (index, item) in spec.get("initContainers").items().iter().enumerate() {
        let policy = item.get("restartPolicy");
        if policy.text() != Some("Always") {
            init_containers.push(read_init_container(item, index));
            spec.sink.note(NoteKind::NotSimulated, problem::init_containers_not_simulated());
            continue;
        }
        if !spec.release.has(Feature::NativeSidecars) {
            policy.warn(problem::native_sidecar_unavailable(spec.release.version));
        }
        add(item, Origin::NativeSidecar(index));
    }

    // The lab takes the first container for the app, and meshes put their proxy first to start it early.
    let main = containers.iter().take(items.len()).position(|container| !is_known_sidecar(&container.name));
    containers[..main.map_or(0, |place| place + 1)].rotate_right(usize::from(main.is_some()));

    for name in UNSIMULATED.into_iter().filter(|name| spec.get(name).exists()) {
        spec.sink.note(NoteKind::NotSimulated, problem::scheduling_not_simulated(name));
    }
    let grace = spec.get("terminationGracePeriodSeconds").int().unwrap_or(DEFAULT_GRACE_SECONDS);
    // The API server turns a negative grace period into one second.
    let termination_grace = Time::seconds(if grace < 0 { 1 } else { grace.into() });
    PodSpec {
        containers,
        resources: read_pod_resources(&spec.get("resources")),
        termination_grace,
        init_containers,
    }
}

/// It does not run here, so what is wrong with it goes unreported.
fn read_init_container(field: &Field<'_>, index: usize) -> InitContainer {
    let unheard = Sink::default();
    let field = field.reporting_to(&unheard);
    let name = field.get("name").text().unwrap_or_default().to_owned();
    InitContainer { name, index, resources: read_resources(&field.get("resources")) }
}

fn read_pod_resources(field: &Field<'_>) -> Resources {
    if field.exists() && !field.release.has(Feature::PodLevelRequests) {
        field.warn(problem::pod_resources_unavailable(field.release.version));
        return Resources::default();
    }
    if field.get("limits").exists() {
        field.sink.note(NoteKind::NotSimulated, problem::pod_limits_not_simulated());
    }
    read_resources(field)
}

fn read_container(field: &Field<'_>, origin: Origin) -> Container {
    field.object(CONTAINER_FIELDS);
    if !field.get("image").exists() {
        field.get("image").report(Severity::Forgivable, problem::required("image", "web:1"));
    }
    if field.get("lifecycle").exists() {
        field.sink.note(NoteKind::NotSimulated, problem::lifecycle_not_simulated());
    }
    Container {
        name: read_dns_label(&field.get("name")),
        origin,
        resources: read_resources(&field.get("resources")),
        readiness_probe: read_probe(&field.get("readinessProbe"), i32::MAX),
        startup_probe: read_probe(&field.get("startupProbe"), 1),
        liveness_probe: read_probe(&field.get("livenessProbe"), 1),
        heap: field.node.and_then(super::heap::read),
    }
}

pub(crate) fn read_resources(field: &Field<'_>) -> Resources {
    let requests = field.object("requests limits claims").get("requests");
    let resources =
        Resources { requests: read_amounts(&requests), limits: read_amounts(&field.get("limits")) };
    let (asked, allowed) = (resources.requests, resources.limits);
    for (name, request, limit) in [("cpu", asked.cpu, allowed.cpu), ("memory", asked.memory, allowed.memory)]
    {
        if let Some((request, limit)) = request.zip(limit).filter(|(request, limit)| request > limit) {
            requests.error(problem::request_over_limit(name, request, limit));
        }
    }
    resources
}

fn read_amounts(field: &Field<'_>) -> Amounts {
    let mut amounts = Amounts::default();
    for (name, mut value) in field.entries() {
        // The API server writes a map's key in brackets.
        value.path.0.truncate(field.path.0.len().saturating_sub(1));
        value.path = value.path.key(format!("{}[{name}]", field.name()));
        let quantity = value.quantity();
        if let Some(negative) = quantity.filter(|quantity| quantity.milli() < 0) {
            value.error(problem::too_small(name, negative, 0));
        }
        match name {
            "cpu" => amounts.cpu = quantity,
            "memory" => amounts.memory = quantity,
            _ if name == "ephemeral-storage" || name.starts_with("hugepages-") || name.contains('/') => {}
            _ => value.error(problem::unknown_resource(
                name,
                hint(name, ["cpu", "memory", "ephemeral-storage"].into_iter()),
            )),
        }
    }
    amounts
}

fn read_probe(field: &Field<'_>, most_successes: i32) -> Option<Probe> {
    field.object(PROBE_FIELDS).node?;
    if !["exec", "httpGet", "tcpSocket", "grpc"].iter().any(|handler| field.get(handler).exists()) {
        field.report(Severity::Forgivable, problem::probe_needs_handler());
    }
    field.get("timeoutSeconds").int_from(0);
    // Go cannot tell a zero from an omitted number, so zero takes the default too.
    let positive = |key, most| field.get(key).int_in(0..=most).filter(|value| *value > 0);
    let default = Probe::default();
    Some(Probe {
        initial_delay: Time::seconds(positive("initialDelaySeconds", i32::MAX).unwrap_or(0).into()),
        period: positive("periodSeconds", i32::MAX)
            .map_or(default.period, |seconds| Time::seconds(seconds.into())),
        success_threshold: positive("successThreshold", most_successes).unwrap_or(default.success_threshold),
        failure_threshold: positive("failureThreshold", i32::MAX).unwrap_or(default.failure_threshold),
    })
}
