//! The same run under each fix for a rollout that adds pods: the vendors' and those that work anywhere.

use hpalab_edit::assist::adds_error;
use hpalab_edit::edits::Edited;
use hpalab_input::Document;
use hpalab_messages::Message;
use hpalab_messages::scalers::control as words;
use hpalab_model::deployment::Strategy;
use hpalab_model::event::Action;
use hpalab_model::hpa::Direction;
use hpalab_model::scalers::{Provider, ScalerSetting};
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Setting, Time};

use crate::Figure;
use crate::effect::{Effect, figures_at_phases};
use crate::{Change, Comparison, Figures, Patch, Run, runnable};

#[derive(Clone, Debug, PartialEq)]
pub struct RolloutFix {
    pub name: Message,
    /// It works on plain Kubernetes.
    pub is_portable: bool,
    pub edited: Edited,
    /// Against the run as it is written.
    pub comparison: Comparison,
    pub effect: Effect,
}

impl RolloutFix {
    /// Only one that helps may be offered. The others are there to be compared with.
    pub fn helps(&self) -> bool {
        let mut figures = [Figure::PeakReplicas].into_iter().chain(Figure::OF_SERVICE);
        figures.any(|figure| self.effect.improves(figure))
    }
}

/// Whether there is a rollout for an autoscaler to react to.
pub fn has_rollout(setup: &Setup) -> bool {
    let rolls_out = setup.scenario.events.iter().any(|event| matches!(event.action, Action::Rollout { .. }));
    rolls_out && setup.hpa.is_some() && setup.scenario.table.is_none()
}

/// Whether the run has a rollout that added pods or left none Ready, or one on a cluster with fixes of its own.
pub fn applies(run: &Run) -> bool {
    let setup = &run.setup;
    has_rollout(setup)
        && (setup.scalers.vendor.provider != Provider::Kubernetes
            || hpalab_explain::rollout_added_pods(setup, &run.trace).is_some()
            || (!surges(setup) && Figures::of(run).seconds_without_ready_pod > 0.0))
}

fn surges(setup: &Setup) -> bool {
    matches!(setup.deployment.strategy, Strategy::RollingUpdate { max_surge, .. } if max_surge.number() > 0)
}

/// The document as it is, then each fix that can be made, in place of any vendor's fix that it has.
/// `run` is the document's.
pub fn try_each(document: &Document, run: &Run) -> Vec<RolloutFix> {
    let setup = &run.setup;
    let vendor = setup.scalers.vendor;
    let in_force = [
        (ScalerSetting::RolloutSkip, vendor.skips_by_annotation),
        (ScalerSetting::RolloutSkipFlag, vendor.skips_by_flag),
        (ScalerSetting::ScaleUpDelay, vendor.scale_up_delay > Time::ZERO),
    ];
    let undo: Vec<Change> =
        in_force.into_iter().filter(|(_, is_on)| *is_on).map(|(setting, _)| set(setting, 0.0)).collect();
    let Some(before) = figures_at_phases(setup) else { return Vec::new() };
    let tried = |name, is_portable, changes: Vec<Change>| {
        let edited = Patch::of(changes).apply(document).ok()?;
        let reading =
            Some(edited.document.reading()).filter(|after| !adds_error(document.reading(), after))?;
        let effect = Effect::new(&before, &figures_at_phases(runnable(reading)?)?)?;
        Some(RolloutFix { name, is_portable, edited, comparison: effect.as_written(), effect })
    };
    let none = (!undo.is_empty()).then(|| (words::fix_none(), Vec::new()));
    let groups =
        [(true, none.into_iter().chain(portable(setup)).collect()), (false, of_vendors(setup).to_vec())];
    let mut fixes = Vec::from_iter(tried(words::as_written(), undo.is_empty(), Vec::new()));
    for (is_portable, group) in groups {
        for (name, changes) in group {
            // Taken out and put back, an annotation would lose its place and its comment.
            let is_set_again = |undone: &Change| {
                changes.iter().any(|change| matches!((undone, change), (Change::Set(one, _), Change::Set(other, _)) if one == other))
            };
            let undone = undo.iter().filter(|undone| !is_set_again(undone));
            fixes.extend(tried(name, is_portable, undone.chain(&changes).cloned().collect()));
        }
    }
    fixes
}

fn set(setting: ScalerSetting, value: f64) -> Change {
    Change::Set(Setting::Scaler(setting), value)
}

/// How long a container's start-up CPU lasts, where there is any.
fn spike(setup: &Setup) -> Option<Time> {
    let spiking = setup.profiles().filter(|profile| profile.startup_cpu > 0.0);
    spiking.map(|profile| profile.startup_duration).max()
}

/// From a pod's creation until a sample of it holds nothing of its start-up.
pub fn settling_time(setup: &Setup) -> Time {
    let start_up = spike(setup).unwrap_or_default().max(setup.ready_after().unwrap_or_default());
    (setup.scenario.app.pull_time + start_up + setup.scenario.cluster.metrics.resolution * 2)
        .round_up_to(Time::seconds(15))
}

fn portable(setup: &Setup) -> Vec<(Message, Vec<Change>)> {
    let window = setup.scenario.cluster.release.has(Feature::Behavior).then(|| settling_time(setup));
    let delay = spike(setup).map(|spike| spike.round_up_to(Time::seconds(1)));
    let fixes = [
        surges(setup).then(|| (words::fix_no_surge(), vec![Change::NoSurge])),
        window.map(|window| (words::fix_window(window), vec![Change::Window(Direction::Up, window)])),
        delay.map(|delay| (words::fix_probe(delay), vec![Change::ReadinessDelay(delay)])),
    ];
    fixes.into_iter().flatten().collect()
}

fn of_vendors(setup: &Setup) -> [(Message, Vec<Change>); 2] {
    let on = |provider: Provider| set(ScalerSetting::Provider, provider as usize as f64);
    let own = if setup.scalers.vendor.provider == Provider::Vke { Provider::Vke } else { Provider::Ack };
    let delay = settling_time(setup);
    [
        (words::skip(), vec![on(own), set(ScalerSetting::RolloutSkip, 1.0)]),
        (
            words::fix_delay(delay),
            vec![on(Provider::Ack), set(ScalerSetting::ScaleUpDelay, delay.as_seconds())],
        ),
    ]
}
