//! The few controls that come first: the main ones, then those of what the scenario turns on.

use hpalab_input::Manifests;
use hpalab_model::Setting;
use hpalab_model::event::Action;
use hpalab_model::hpa::Direction;
use hpalab_model::pod::Resource;
use hpalab_model::scalers::ScalerSetting;
use hpalab_model::system::Callee;

use super::layout::main_controls;
use super::{Control, control};

/// With the main ones, as many as fit on a small laptop's screen.
const MOST_ADDED: usize = 3;

pub fn featured(manifests: &Manifests) -> Vec<Setting> {
    let mut settings: Vec<_> = main_controls(manifests).iter().map(|control| control.setting).collect();
    let is_simulated = manifests.setup.scenario.table.is_none() && !manifests.inventory.is_snapshot();
    let added = turned_on(manifests).filter(|setting| is_simulated && control(manifests, *setting).is_some());
    settings.extend(added.take(MOST_ADDED));
    settings
}

/// The most particular come first.
fn turned_on(manifests: &Manifests) -> impl Iterator<Item = Setting> {
    use ScalerSetting::*;
    use Setting::*;
    let (setup, scenario) = (&manifests.setup, &manifests.setup.scenario);
    let is_set = |setting| {
        control(manifests, setting).is_some_and(|Control { place, input, .. }| {
            place.node(manifests).is_some() && input.value() > 0.0
        })
    };
    let when_set = |setting| (setting, is_set(setting));
    let measures = |resource| {
        let mut metrics = setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics);
        metrics.any(|metric| {
            metric.source.resource() == Some(&resource)
                && matches!(metric.target, hpalab_model::hpa::Target::Utilization(_))
        })
    };
    let rests = setup.scalers.keda.as_ref().is_some_and(|keda| keda.resting_replicas().is_some());
    let rolls_out = scenario.events.iter().any(|event| matches!(event.action, Action::Rollout { .. }));
    let of_calls = setup.system.iter().flat_map(|system| {
        let own = system
            .calls
            .iter()
            .enumerate()
            .filter(|(_, call)| call.from == system.own || call.to == Callee::Workload(system.own));
        own.filter_map(|(place, call)| match call.to {
            Callee::Dependency(to) => Some(ConnectionsPerPod(to)),
            Callee::Workload(_) => (call.retries > 0).then_some(CallRetries(place)),
        })
    });
    let candidates = [
        (VpaMode, true),
        (Priority, true),
        (ConsolidateAfter(0), true),
        (Scaler(WindowStart(0)), true),
        (Scaler(JobTime(0)), true),
        (Scaler(Cooldown), rests),
        (Scaler(PollingInterval), rests),
        when_set(Scaler(FallbackReplicas)),
        when_set(Scaler(ScaleUpDelay)),
        when_set(Partitions),
        when_set(Retries),
        when_set(MemoryGrowth(0)),
        (MemoryLimit(0), is_set(MemoryGrowth(0))),
        when_set(RebalanceHalfLife),
        when_set(UnreadyAbove),
        (ProvisionTime(0), true),
        (PoolMax(0), true),
        (PoolCount(0), !is_set(PoolMax(0))),
        when_set(DisruptionBudget),
        when_set(PolicyValue(Direction::Up, 0)),
        when_set(PolicyValue(Direction::Down, 0)),
        when_set(StartupWork(0)),
        (CpuLimit(0), is_set(StartupWork(0))),
        when_set(WarmUpDuration),
        when_set(SpikeUsage(0)),
        when_set(ProbeDelay(0)),
        (Window(Direction::Up), is_set(Window(Direction::Up)) || is_set(SpikeUsage(0))),
        (MemoryRequest(0), measures(Resource::Memory)),
        (MemoryIdle(0), measures(Resource::Memory)),
        (MaxSurge, rolls_out),
        (CpuRequest(0), measures(Resource::Cpu)),
        (CpuLimit(0), is_set(CpuLimit(0)) && !is_set(StartupWork(0))),
    ];
    of_calls.chain(candidates.into_iter().filter(|(_, is_on)| *is_on).map(|(setting, _)| setting))
}
