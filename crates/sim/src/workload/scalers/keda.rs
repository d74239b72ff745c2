//! KEDA's operator, fed from the scenario.

use std::mem::discriminant;

use hpalab_controllers::keda::{Level, Observed, Operator, State, Value, evaluate, level};
use hpalab_model::Time;

use hpalab_model::event::Action;
use hpalab_model::scalers::keda::{Feed, ScaledObject, Trigger};
use hpalab_model::scenario::Setup;

use super::{WorkloadState, log};
use crate::record::Recorder;
use crate::scalers::ScalerEvent;
use crate::workload::load::Series;
use crate::workload::metric_source::MetricSource;

pub(super) struct Keda<'a> {
    pub next_poll: Time,
    pub steps: u64,
    object: &'a ScaledObject,
    operator: Operator<'a>,
    triggers: Vec<TriggerSource<'a>>,
    /// What each trigger read last.
    levels: Vec<Option<Level>>,
    state: Option<State>,
    falling_back: Option<usize>,
}

struct TriggerSource<'a> {
    trigger: &'a Trigger,
    line: Option<Series>,
    /// The start and the end of each outage that is not over, the next last.
    outages: Vec<(Time, Time)>,
}

impl<'a> Keda<'a> {
    pub fn new(object: &'a ScaledObject, setup: &Setup) -> Self {
        let formula = object.modifiers.as_ref().map_or(0, |modifiers| modifiers.formula.cost());
        Self {
            next_poll: Time::ZERO,
            steps: 2 * (object.triggers.len() + formula) as u64,
            object,
            operator: Operator::new(object),
            triggers: object.triggers.iter().map(|trigger| TriggerSource::new(trigger, setup)).collect(),
            levels: Vec::new(),
            state: None,
            falling_back: None,
        }
    }

    fn read(&mut self, workload: WorkloadState, with_outages: bool) {
        self.levels.clear();
        for trigger in &mut self.triggers {
            let is_out = with_outages && trigger.is_out(workload.now);
            self.levels.push(trigger.level(workload).filter(|_| !is_out));
        }
    }

    pub fn update_sources(&mut self, workload: WorkloadState, sources: &mut [MetricSource]) {
        self.read(workload, false);
        let values = || self.levels.iter().map(|level| level.map(|level| level.value));
        for (metric_source, trigger) in sources.iter_mut().zip(&self.object.metric_triggers) {
            metric_source.set(match (trigger, &self.object.modifiers) {
                (None, Some(modifiers)) => {
                    match evaluate(&modifiers.formula, &values().collect::<Vec<_>>()) {
                        Some(Value::Number(value)) => Some(value).filter(|value| value.is_finite()),
                        _ => None,
                    }
                }
                _ => trigger.and_then(|index| values().nth(index)?),
            });
        }
    }

    pub fn serve(&mut self, workload: WorkloadState, sources: &mut [MetricSource], recorder: &mut Recorder) {
        self.read(workload, true);
        for (metric_source, trigger) in sources.iter_mut().zip(&self.object.metric_triggers) {
            metric_source.set(self.operator.serve(*trigger, &observed(workload, &self.levels)));
        }
        self.log_fallback(workload.now, recorder);
    }

    /// Returns `spec.replicas` after the poll.
    pub fn poll(&mut self, workload: WorkloadState, recorder: &mut Recorder) -> i32 {
        self.read(workload, true);
        let (now, from) = (workload.now, workload.replicas);
        let poll = self.operator.poll(&observed(workload, &self.levels));
        // Pausing sets the count once, and stops the loop.
        self.next_poll =
            if poll.state == State::Paused { Time::NEVER } else { now + self.object.polling_interval };
        self.log_fallback(now, recorder);
        if self.state.replace(poll.state).is_none_or(|before| !is_alike(before, poll.state))
            || poll.replicas > from
        {
            log(recorder, now, ScalerEvent::Keda(poll.state));
        }
        if poll.replicas != from {
            log(recorder, now, ScalerEvent::KedaScaled { from, to: poll.replicas });
        }
        poll.replicas
    }

    fn log_fallback(&mut self, now: Time, recorder: &mut Recorder) {
        let trigger = self.operator.falling_back();
        if std::mem::replace(&mut self.falling_back, trigger) != trigger {
            log(recorder, now, ScalerEvent::Fallback(trigger.map(|index| index as u16)));
        }
    }
}

fn observed(
    WorkloadState { now, replicas, ready, .. }: WorkloadState,
    levels: &[Option<Level>],
) -> Observed<'_> {
    Observed { now, replicas, ready, levels }
}

/// An active trigger's value changes all the time, and that is no news.
fn is_alike(before: State, after: State) -> bool {
    match (before, after) {
        (State::Active { trigger: one, .. }, State::Active { trigger: other, .. }) => one == other,
        _ => discriminant(&before) == discriminant(&after),
    }
}

impl<'a> TriggerSource<'a> {
    fn new(trigger: &'a Trigger, setup: &Setup) -> Self {
        let (name, scenario) = (trigger.source_name(), &setup.scenario);
        let curve = scenario.series.get(name).filter(|_| matches!(trigger.feed, Feed::Series(_)));
        let outages = scenario.events.iter().rev().filter_map(|event| match &event.action {
            Action::MetricOutage { metric: Some(metric), duration } if metric == name => {
                let start = if setup.pasted.began_earlier(event.at) { Time(-1) } else { event.at };
                Some((start, event.at + *duration))
            }
            _ => None,
        });
        Self {
            trigger,
            line: curve.map(|curve| Series::new(curve, scenario.duration, name)),
            outages: outages.collect(),
        }
    }

    /// Events come last at their instant, so a reader misses an outage's start and sees its end.
    fn is_out(&mut self, now: Time) -> bool {
        while self.outages.pop_if(|(_, end)| *end < now).is_some() {}
        self.outages.last().is_some_and(|(start, _)| *start < now)
    }

    fn level(&mut self, WorkloadState { now, load, backlog, in_flight, .. }: WorkloadState) -> Option<Level> {
        let backlog = if self.trigger.counts_in_flight { backlog + in_flight } else { backlog };
        // The model's pods take messages the moment that they come, where real ones hold a few in flight.
        let waiting = if load > 0.0 { backlog.max(1.0) } else { backlog };
        let figure = match &self.trigger.feed {
            Feed::Pods | Feed::Nothing { reads_zero: false } => return None,
            Feed::Nothing { reads_zero: true } => 0.0,
            feed @ Feed::Schedule { .. } => feed.scheduled(now).unwrap_or(0).into(),
            Feed::Series(_) => self.line.as_mut()?.seek(now, load),
            Feed::Backlog(_) => waiting,
            Feed::Arrivals(_) => {
                let rate = level(self.trigger, load);
                return Some(Level {
                    is_active: rate.is_active || waiting.floor() > self.trigger.activation,
                    ..rate
                });
            }
        };
        Some(level(self.trigger, figure))
    }
}
