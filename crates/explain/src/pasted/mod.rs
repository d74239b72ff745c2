//! Why the real HPA was where it was when its status was copied.

mod changes;
mod count;
mod failure;
mod snapshot;

pub use changes::{Account, Hold, hold};
use hpalab_controllers::hpa::Controller;
use hpalab_messages::{Message, paste, pasted as words};
use hpalab_model::Time;
use hpalab_model::hpa::{Hpa, HpaSpec, Metric, Target};
use hpalab_model::scenario::Setup;
use hpalab_sim::{MAX_PODS, Moment};
use snapshot::Absent;

use crate::format::{self, brief, metric_name};
use crate::sync::Sync;

/// Before every window and every policy's period.
const EARLIER: Time = Time::hours(-2);

/// The first things to say about a paste, each a sentence. Empty where it holds no status.
pub fn lead(setup: &Setup) -> Vec<Message> {
    let Some(hpa) = setup.hpa.as_ref().filter(|_| !setup.pasted.is_empty()) else { return Vec::new() };
    let findings: [&dyn Fn() -> Vec<Message>; 5] = [
        &|| failure::failure(setup, hpa),
        &|| Vec::from_iter(failure::at_rest(setup, hpa)),
        &|| Question::of(setup, hpa).map(|question| count::explain(&question)).unwrap_or_default(),
        &|| Vec::from_iter(without_count(setup, hpa)),
        &|| Vec::from_iter(failure::from_conditions(&setup.pasted)),
    ];
    findings.iter().map(|finding| finding()).find(|sentences| !sentences.is_empty()).unwrap_or_default()
}

/// The [`lead`], and then what is said of the run, which must not be taken for the cluster.
pub fn before(setup: &Setup, of_run: Message) -> Message {
    match lead(setup).into_iter().reduce(paste::then) {
        Some(lead) => paste::then(lead, words::in_the_run(of_run)),
        None => of_run,
    }
}

/// The pasted moment as a sync, whose sentence is the [`lead`].
pub fn sync(setup: &Setup) -> Option<Sync> {
    let (sentence, hpa, pasted) =
        (lead(setup).into_iter().reduce(paste::then)?, setup.hpa.as_ref()?, &setup.pasted);
    let question = Question::of(setup, hpa).unwrap_or_else(|| {
        let replicas = pasted.replicas.unwrap_or(setup.initial_replicas()).min(MAX_PODS);
        Question { setup, spec: hpa.spec.clone(), replicas }
    });
    let has_moved = pasted.desired.is_some_and(|desired| desired != question.replicas);
    let is_free = has_moved || pasted.has_reason("ReadyForNewScale");
    let mut sync = question.ask(question.absent(), if is_free { Windows::Passed } else { Windows::Unknown });
    sync.headline = Some((sentence, sync.decision().desired));
    Some(sync)
}

/// Whether the stages of [`sync`] are calculated from pasted levels. If not, its sentence is all there is.
pub fn has_stages(setup: &Setup) -> bool {
    let question = setup.hpa.as_ref().and_then(|hpa| Question::of(setup, hpa));
    question.is_some() && !setup.pasted.levels.is_empty()
}

/// What is put to the controller.
struct Question<'a> {
    setup: &'a Setup,
    /// With only the metrics that the paste tells of.
    spec: HpaSpec,
    replicas: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Windows {
    /// The levels have lasted for longer than any stabilization window.
    Passed,
    Unknown,
}

impl<'a> Question<'a> {
    /// `None` without a count and a metric.
    fn of(setup: &'a Setup, hpa: &Hpa) -> Option<Self> {
        let (pasted, mut spec) = (&setup.pasted, hpa.spec.clone());
        spec.metrics
            .retain(|metric| level(setup, metric).is_some() || pasted.unreadable.contains(&metric.source));
        if pasted.lacks_maximum {
            spec.max_replicas = i32::MAX;
        }
        let replicas = pasted.replicas.filter(|count| (1..=MAX_PODS).contains(count))?;
        (!spec.metrics.is_empty()).then_some(Self { setup, spec, replicas })
    }

    fn absent(&self) -> Absent {
        Absent {
            pending: self.setup.pasted.pending_pods,
            unready: self.setup.pasted.unready_pods,
            unmeasured: 0,
        }
    }

    /// A row of KEDA's HPA does not show the ScaledObject's minimum.
    fn may_scale_to_zero(&self) -> bool {
        let is_of_keda = self.setup.hpa.as_ref().is_some_and(Hpa::is_named_by_keda);
        self.setup.scalers.keda.as_ref().map_or(is_of_keda, |keda| keda.resting_replicas().is_some())
    }

    fn hides_metrics(&self) -> bool {
        let all = self.setup.hpa.as_ref().map_or(0, |hpa| hpa.spec.metrics.len());
        self.setup.pasted.hidden_metrics > 0 || self.spec.metrics.len() < all
    }

    /// A real cluster has no what-ifs.
    fn ask(&self, absent: Absent, windows: Windows) -> Sync {
        let cluster = self.setup.scenario.cluster;
        let snapshot = snapshot::of(self.setup, &self.spec.metrics, self.replicas, absent);
        let mut controller = Controller::new(&cluster, Default::default()).with_status(&self.setup.pasted);
        if windows == Windows::Passed {
            controller.sync(EARLIER, &self.spec, &snapshot);
        }
        Sync::new(Moment { at: Time::ZERO, spec: self.spec.clone(), snapshot, controller }, cluster, false)
    }
}

fn level(setup: &Setup, metric: &Metric) -> Option<i64> {
    setup.pasted.level(&metric.source).filter(|_| !setup.pasted.lacks_targets)?.amount(metric.target)
}

/// For levels with no count, and for usage with no request.
fn without_count(setup: &Setup, hpa: &Hpa) -> Option<Message> {
    let ratios = hpa.spec.metrics.iter().filter_map(|metric| {
        let level = level(setup, metric)?;
        Some((level as f64 / metric.target.amount().max(1) as f64, level, metric))
    });
    let by_ratio = ratios.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(ratio, level, metric)| {
        let name = metric_name(&metric.source);
        words::ratio_alone(name, format::reading(metric, level), format::target(metric), brief(ratio))
    });
    by_ratio.or_else(|| {
        hpa.spec.metrics.iter().find_map(|metric @ Metric { source, target }| {
            let (Target::Utilization(percent), false) = (*target, setup.pasted.lacks_targets) else {
                return None;
            };
            let (usage, pods) = (setup.pasted.level(source)?.average?.as_f64(), setup.pasted.replicas?);
            let [usage, request] =
                [usage, usage * 100.0 / f64::from(percent)].map(|amount| format::amount(source, amount));
            Some(words::request_not_shown(pods, usage, metric_name(source), format::target(metric), request))
        })
    })
}
