//! What one run says that each setting should be.

use hpalab_experiment::Run;
use hpalab_messages::{Message, advice as words};
use hpalab_model::Setting;
use hpalab_model::pod::Resource;

use super::{Policy, Usage, UsageSource, Value, replicas, resources, values};
use crate::subject::{PodContainer, ResourceMetric, Subject};

#[derive(Clone, Debug)]
pub(super) struct Estimate {
    pub setting: Setting,
    /// `None` where the setting is to stay as it is.
    pub amount: Option<f64>,
    pub reason: Message,
}

impl Estimate {
    pub fn kept(setting: Setting, reason: Message) -> Self {
        Self { setting, amount: None, reason }
    }
}

/// Settings that are taken or left together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Group {
    Min,
    Max,
    CpuLimit,
    Target,
    CpuRequest,
    Memory,
}

impl Group {
    /// In the order in which they are given up.
    pub const ALL: [Self; 6] =
        [Self::Min, Self::CpuLimit, Self::Max, Self::Target, Self::CpuRequest, Self::Memory];

    pub fn of(setting: Setting) -> Self {
        match setting {
            Setting::MinReplicas => Self::Min,
            Setting::MaxReplicas => Self::Max,
            Setting::CpuLimit(_) => Self::CpuLimit,
            Setting::CpuRequest(_) => Self::CpuRequest,
            Setting::Target(_) => Self::Target,
            _ => Self::Memory,
        }
    }
}

/// All that an estimate is made from.
pub(super) struct Facts<'a> {
    pub subject: Subject<'a>,
    pub run: &'a Run,
    pub usage: &'a Usage,
    pub policy: &'a Policy,
    /// The highest load of the other situations.
    pub peak_elsewhere: f64,
}

/// Estimates so far. Later ones build on earlier ones.
pub(super) struct Draft<'a> {
    run: &'a Run,
    frozen: &'a [Group],
    pub estimates: Vec<Estimate>,
}

impl Draft<'_> {
    pub fn add(&mut self, estimate: Estimate) {
        let is_frozen = self.frozen.contains(&Group::of(estimate.setting));
        let present = values::read(&self.run.setup, estimate.setting);
        let amount = estimate.amount.filter(|amount| !is_frozen && Some(*amount) != present);
        self.estimates.push(Estimate { amount, ..estimate });
    }

    /// With the estimates so far applied.
    pub fn value(&self, setting: Setting) -> Option<f64> {
        let own = self.estimates.iter().find(|estimate| estimate.setting == setting);
        own.and_then(|estimate| estimate.amount).or_else(|| values::read(&self.run.setup, setting))
    }
}

pub(super) fn changed_values(estimates: &[Estimate]) -> Vec<Value> {
    let changed = estimates
        .iter()
        .filter_map(|estimate| Some(Value { setting: estimate.setting, amount: estimate.amount? }));
    changed.collect()
}

impl<'a> Facts<'a> {
    /// In the order of the rows. The settings of the `frozen` groups stay, and the others allow for that.
    pub fn estimates(&self, frozen: &[Group]) -> Vec<Estimate> {
        let mut draft = Draft { run: self.run, frozen, estimates: Vec::new() };
        replicas::add_min(self, &mut draft);
        let of_hpa = draft.estimates.len();
        resources::add_all(self, &mut draft);
        let of_containers = draft.estimates.len();
        replicas::add_target_and_max(self, &mut draft);
        draft.estimates[..of_containers].rotate_left(of_hpa);
        draft.estimates
    }

    pub fn cpu_target(&self) -> Option<ResourceMetric<'a>> {
        self.subject
            .resource_metrics()
            .find(|metric| *metric.resource == Resource::Cpu && metric.is_utilization())
    }

    pub fn knows_traffic(&self) -> bool {
        let scenario = &self.run.setup.scenario;
        !self.subject.manifests.has_made_up_traffic()
            && (self.run.trace.offered_requests > 0.0 || !scenario.series.is_empty())
    }

    /// Why the container's usage is no ground for a size, if it is not. What the lab makes up is itself sized
    /// to the requests.
    pub fn doubt(&self, container: &PodContainer<'_>, resource: &Resource) -> Option<Message> {
        let used = self.usage.containers.get(container.index);
        let is_known = match self.usage.source {
            UsageSource::Simulated
                if *resource == Resource::Memory && container.profile.memory_growth > 0.0 =>
            {
                return Some(own_words::leaks());
            }
            UsageSource::Imported if used.is_none_or(|used| used.of(resource).mean().is_none()) => false,
            UsageSource::Imported
                if *resource == Resource::Memory
                    && used.is_some_and(|used| !used.measured_per_pod.contains(resource)) =>
            {
                return Some(own_words::needs_replicas());
            }
            UsageSource::Imported => self.subject.scenario("spec.observed").is_known(),
            UsageSource::Simulated => {
                let has_load = self.knows_traffic() && self.run.trace.offered_requests > 0.0;
                let needs_load = *resource == Resource::Cpu || container.profile.memory_per_request > 0.0;
                self.subject.describes(container, resource) && (has_load || !needs_load)
            }
        };
        (!is_known).then(words::kept_made_up)
    }
}

mod own_words {
    hpalab_messages::catalog! {
        leaks = "It stays as it is. The memory grows without limit, so no size is enough." | "保持不变。内存会不断增长，多大的规格都不够。";
        needs_replicas = "It stays as it is. Import the replica count too, so that each pod's share is known."
            | "保持不变。请再导入副本数，才能知道每个 Pod 的用量。";
    }
}
