//! The maps of the text that hold settings.

use hpalab_input::Manifests;
use hpalab_messages::scalers::control as scaler_words;
use hpalab_messages::{Message, control as words};
use hpalab_model::Setting;
use hpalab_model::hpa::{Direction, Source};
use hpalab_model::scenario::Setup;

use crate::controls::{Owner, Place, container, direction_name, written_key, written_pod_name};

/// Where there are several of a kind, the setting's index says which.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parent {
    /// The `spec` of an HPA. A ScaledObject has the same fields under other names.
    Hpa,
    ScalingRules(Direction),
    Policy(Direction),
    ScaledObject,
    ScaledObjectAnnotations,
    Trigger,
    CronJob,

    /// The `spec` of what has the pod template.
    Workload,
    /// Other workloads keep their strategy elsewhere, or have none.
    DeploymentStrategy,
    /// Those of the workload's annotations that the cluster's provider reads.
    ProviderAnnotations,
    Container,
    CanaryStep,
    DisruptionBudget,

    /// The Scenario's `spec`.
    Scenario,
    ContainerProfile,
    PodMetric,
    Series,
    Pod,
    Revision,
    Pool,
    ControllerFlags,
    ClusterAutoscalerFlags,
    Call,
    Dependency,
    PriorityClass,
    /// The `spec` of each.
    Vpa,
    NodePool,
    /// The row finds the setting's place itself, and `fields` declares what may stand there.
    Varies,
}

impl Parent {
    /// The place of what is under `keys`, which are written as `a.b.c`.
    pub fn place(self, manifests: &Manifests, setting: Setting, keys: &'static str) -> Option<Place> {
        let (setup, index) = (&manifests.setup, setting.index());
        let in_scenario = |keys| Owner::Scenario.spec(keys);
        let rules = |direction: Direction| Owner::Hpa.spec("behavior").keys(direction.field());
        // A flag may be written with its dashes.
        let flag = |flags: Place| {
            let written = written_key(manifests, &flags, |key| key.trim_start_matches('-') == keys);
            Some(flags.key(written.unwrap_or_else(|| keys.to_owned())))
        };
        let map = match self {
            Self::Hpa | Self::ScaledObject => Owner::Hpa.root().keys("spec"),
            Self::ScalingRules(direction) => rules(direction),
            Self::Policy(direction) => rules(direction).keys("policies").index(index),
            Self::ScaledObjectAnnotations => {
                return Some(Owner::Hpa.root().keys("metadata.annotations").key(keys));
            }
            Self::Trigger => Owner::Hpa.spec("triggers").index(index),
            Self::CronJob => {
                let job = manifests.jobs.get(index)?;
                Owner::Other(job.object).spec("jobs").index(job.index)
            }
            Self::Workload => Owner::Deployment.root().keys("spec"),
            Self::DeploymentStrategy => {
                (manifests.deployment.kind() == "Deployment").then(|| Owner::Deployment.spec("strategy"))?
            }
            Self::ProviderAnnotations => {
                let provider = setup.scalers.vendor.provider;
                Owner::Deployment.root().keys(provider.annotations_path().filter(|_| provider.reads(keys))?)
            }
            Self::Container => container(manifests, index)?,
            Self::CanaryStep => Owner::Canary.spec("strategy.canary.steps").index(index),
            Self::DisruptionBudget => Owner::Budget.root().keys("spec"),
            Self::Scenario => Owner::Scenario.root().keys("spec"),
            Self::ContainerProfile => {
                in_scenario("app.containers").key(&setup.deployment.pod.containers.get(index)?.name)
            }
            Self::PodMetric => in_scenario("app.podMetrics").key(pod_metric_name(setup, setting)?),
            Self::Series => in_scenario("series").key(setup.scenario.series.keys().nth(index)?),
            Self::Pod => in_scenario("pods").key(written_pod_name(manifests, setting.pod()?)),
            Self::Revision => in_scenario("revisions").key(index.to_string()),
            Self::Pool => in_scenario("nodes.pools").index(index),
            Self::ControllerFlags => return flag(in_scenario("cluster.flags")),
            Self::ClusterAutoscalerFlags => return flag(in_scenario("nodes.autoscaler")),
            Self::Call => Owner::System.spec("calls").index(index),
            Self::Dependency => {
                Owner::System.spec("dependencies").key(&setup.system.as_ref()?.dependencies.get(index)?.name)
            }
            Self::PriorityClass => Owner::Other(manifests.priority_class()?).root(),
            Self::Vpa => Owner::Other(manifests.vpa()?).root().keys("spec"),
            Self::NodePool => Owner::Other(*manifests.inventory.node_pools().get(index)?).root().keys("spec"),
            Self::Varies => return None,
        };
        Some(map.keys(keys))
    }

    /// A label that says which container, pool, policy, trigger or job is meant.
    pub fn qualify(self, label: Message, setup: &Setup, index: usize) -> Option<Message> {
        let containers = &setup.deployment.pod.containers;
        let pools = setup.scenario.nodes.as_ref().map_or(&[][..], |nodes| &nodes.pools);
        Some(match self {
            Self::Container | Self::ContainerProfile if containers.len() > 1 => {
                words::of(label, &containers.get(index)?.name)
            }
            Self::Pool if pools.len() > 1 => words::of(label, &pools.get(index)?.name),
            Self::Policy(direction) => words::of_policy(direction_name(direction), index + 1, label),
            Self::Trigger => {
                scaler_words::of(&setup.scalers.keda.as_ref()?.triggers.get(index)?.label, label)
            }
            Self::CronJob => scaler_words::of(&setup.scalers.jobs.get(index)?.name, label),
            Self::Call => {
                let system = setup.system.as_ref()?;
                let call = system.calls.get(index)?;
                hpalab_messages::system::of_call(
                    label,
                    &system.members[call.from].name,
                    system.name_of(call.to),
                )
            }
            Self::PriorityClass => words::of(label, &setup.deployment.name),
            Self::Dependency => words::of(label, &setup.system.as_ref()?.dependencies.get(index)?.name),
            Self::NodePool => words::of(
                label,
                &setup.scenario.nodes.as_ref()?.karpenter.as_ref()?.node_pools.get(index)?.name,
            ),
            _ => label,
        })
    }
}

/// `None` unless the setting's metric is a Pods metric.
pub(super) fn pod_metric_name(setup: &Setup, setting: Setting) -> Option<&str> {
    match &setup.hpa.as_ref()?.spec.metrics.get(setting.index())?.source {
        Source::Pods(metric) => Some(&metric.name),
        _ => None,
    }
}
