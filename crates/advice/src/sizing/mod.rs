//! Requests, limits, bounds and a target that fit what the pods use, and each other. docs/sizing.md has
//! the method.

mod estimate;
mod gate;
mod policy;
mod replicas;
mod resources;
mod search;
mod usage;
mod values;

use hpalab_experiment::effect::Effect;
use hpalab_experiment::elsewhere::Elsewhere;
pub use hpalab_experiment::limits::TARGETS;
use hpalab_experiment::{Run, pod_request};
use hpalab_input::Manifests;
use hpalab_messages::{Message, advice as words};
use hpalab_model::Setting;
use hpalab_model::pod::{PodSpec, Resource};
pub use hpalab_model::qos::Qos;
pub use policy::Policy;
use search::Search;
pub use usage::{ContainerUsage, Samples, Usage, UsageSource};
pub use values::{Value, fix, label};

use crate::amount::RESOURCES;
use crate::subject::Subject;

#[derive(Clone, Debug, PartialEq)]
pub struct Sizing {
    /// Where the usage came from, to be shown with the rows.
    pub basis: Message,
    pub rows: Vec<Row>,
    pub qos_before: Qos,
    pub qos_after: Qos,
    pub utilization: Vec<Utilization>,
    /// What all the changes together gain and cost. `None` where there are none.
    pub effect: Option<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub setting: Setting,
    /// As a manifest writes them, and a target with `%`.
    pub present: Option<String>,
    pub suggested: Option<String>,
    pub reason: Message,
    /// `None` where it stays as it is.
    pub change: Option<Value>,
    /// Whether the change passes without the others too.
    pub stands_alone: bool,
}

/// A pod's median usage over its request, in percent. `None` where it has no request.
#[derive(Clone, Debug, PartialEq)]
pub struct Utilization {
    pub resource: Resource,
    pub before: Option<f64>,
    /// At the same usage, which the HPA will go on to change.
    pub after: Option<f64>,
}

impl Sizing {
    /// For [`fix`].
    pub fn changes(&self) -> Vec<Value> {
        self.rows.iter().filter_map(|row| row.change).collect()
    }
}

/// It takes some tens of runs. `usage_of` is asked for each of the settings that are tried, and is usually
/// [`Usage::of`]. `None` where there is no usage.
pub fn suggest(
    manifests: &Manifests,
    run: &Run,
    usage_of: &dyn Fn(&Run) -> Option<Usage>,
    policy: &Policy,
) -> Option<Sizing> {
    let (subject, usage) = (Subject::of_run(manifests, run), usage_of(run)?);
    let situations = &manifests.in_all_situations();
    let search = Search { situations, usage_of, policy };
    let (after, estimates) = search.settle(run, &usage);
    let rows = estimates.into_iter().map(|estimate| {
        let setting = estimate.setting;
        let [present, suggested] = [&run.setup, &after].map(|setup| values::read(setup, setting));
        let change = suggested.filter(|_| suggested != present).map(|amount| Value { setting, amount });
        let stands_alone = change.is_some_and(|change| search.passes_alone(run, change));
        Row {
            setting,
            present: values::show(&run.setup, setting),
            suggested: values::show(&after, setting),
            reason: match change.is_some() && !stands_alone {
                true => words::only_with_others(estimate.reason),
                false => estimate.reason,
            },
            change,
            stands_alone,
        }
    });
    let rows: Vec<Row> = rows.collect();

    let (before, pod) = (&run.setup.deployment.pod, &after.deployment.pod);
    let utilization = RESOURCES.into_iter().filter_map(|resource| {
        let median: f64 =
            usage.containers.iter().map(|used| used.of(&resource).percentile(50.0)).sum::<Option<f64>>()?;
        let over = |pod: &PodSpec| {
            Some(100.0 * median / pod_request(pod, &resource)).filter(|percent| percent.is_finite())
        };
        Some(Utilization { before: over(before), after: over(pod), resource: resource.clone() })
    });
    let effect = || {
        let [today, sized] = [&run.setup, &after].map(|setup| values::carried(setup, situations));
        let elsewhere = subject.run.and_then(|_| Elsewhere::of(&today, &sized)).unwrap_or_default();
        Some(Effect::of(&run.setup, &after)?.and(elsewhere).describe())
    };
    let effect = (after != run.setup).then(effect).flatten();
    Some(Sizing {
        basis: basis(&subject, &usage),
        qos_before: Qos::of(before),
        qos_after: Qos::of(pod),
        utilization: utilization.collect(),
        effect: if subject.run.is_some() { effect } else { effect.map(words::on_supplied) },
        rows,
    })
}

fn basis(subject: &Subject<'_>, usage: &Usage) -> Message {
    let is_known = |keys| subject.scenario(keys).is_known();
    match (usage.source, &subject.setup.deployment.pod.containers[..]) {
        (UsageSource::Simulated, _) if subject.run.is_none() || !is_known("spec.app.containers") => {
            words::usage_made_up()
        }
        (UsageSource::Imported, _) if !is_known("spec.observed") => words::usage_made_up(),
        (UsageSource::Simulated, _) => words::usage_simulated(),
        (UsageSource::Imported, [first, ..]) if usage.is_of_whole_pods => {
            words::usage_imported_for(&first.name)
        }
        (UsageSource::Imported, _) => words::usage_imported(),
    }
}
