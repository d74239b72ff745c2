//! KEDA's answers about its triggers, with failures, fallback and the formula (`pkg/scaling/scale_handler.go`
//! and `pkg/fallback` upstream).

use hpalab_model::hpa::Target;
use hpalab_model::scalers::keda::{Fallback, FallbackBehavior, Feed, Modifiers, ScaledObject};

use super::{Level, Observed, Value, evaluate};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Read(Level),
    Failed,
    /// A value made up so that the HPA arrives at the fallback's count.
    MadeUp(f64),
    /// It is `nil` in the formula.
    Nil,
}

impl Answer {
    fn value(self) -> Option<f64> {
        match self {
            Self::Read(Level { value, .. }) | Self::MadeUp(value) => Some(value),
            Self::Failed | Self::Nil => None,
        }
    }
}

/// What a poll found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Activity {
    pub is_active: bool,
    /// The first active trigger, or `None` for the formula, and its value.
    pub cause: Option<(Option<usize>, f64)>,
    pub is_made_up: bool,
    /// The first trigger that failed.
    pub failed: Option<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Metrics<'a> {
    object: &'a ScaledObject,
    /// For each trigger, its failures in a row. Polls and the HPA's requests both count.
    failures: Vec<i32>,
    /// For each trigger, the last poll's answer.
    polled: Vec<Option<Answer>>,
    /// For each trigger, the latest answer.
    answers: Vec<Answer>,
}

impl<'a> Metrics<'a> {
    pub fn new(object: &'a ScaledObject) -> Self {
        let count = object.triggers.len();
        Self {
            object,
            failures: vec![0; count],
            polled: vec![None; count],
            answers: vec![Answer::Nil; count],
        }
    }

    fn outside_triggers(&self) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let triggers = self.object.triggers.iter().enumerate();
        triggers.filter(|(_, trigger)| trigger.feed != Feed::Pods).map(|(index, _)| index)
    }

    /// The first trigger whose fallback is in force.
    pub fn falling_back(&self) -> Option<usize> {
        let threshold = self.object.fallback?.failure_threshold;
        self.failures.iter().position(|failures| *failures > threshold)
    }

    pub fn poll(&mut self, observed: &Observed<'_>) -> Activity {
        for index in self.outside_triggers() {
            self.polled[index] = Some(self.answer(index, observed.levels[index], observed));
        }
        let failed = self.answers.iter().position(|answer| *answer == Answer::Failed);
        let cause = match &self.object.modifiers {
            Some(modifiers) => (self.composite(modifiers))
                .filter(|value| failed.is_none() && *value > modifiers.activation)
                .map(|value| (None, value)),
            None => self.answers.iter().enumerate().find_map(|(index, answer)| match *answer {
                Answer::Read(Level { value, is_active: true }) | Answer::MadeUp(value) => {
                    Some((Some(index), value))
                }
                _ => None,
            }),
        };
        let is_made_up = self.answers.iter().any(|answer| matches!(answer, Answer::MadeUp(_)));
        // With CPU and memory alone, nothing could wake the workload, so it never sleeps.
        Activity {
            is_active: cause.is_some() || self.outside_triggers().next().is_none(),
            cause,
            is_made_up,
            failed,
        }
    }

    /// The value that the HPA is given for a trigger, or for the formula.
    pub fn serve(&mut self, trigger: Option<usize>, observed: &Observed<'_>) -> Option<f64> {
        for index in self.outside_triggers().filter(|index| trigger.is_none_or(|only| only == *index)) {
            let level = match self.polled[index].filter(|_| self.object.triggers[index].is_cached) {
                Some(Answer::Nil) | None => observed.levels[index],
                Some(cached) => cached.value().map(|value| Level { value, is_active: false }),
            };
            self.answer(index, level, observed);
        }
        match trigger {
            Some(index) => self.answers[index].value(),
            None => self.composite(self.object.modifiers.as_ref()?),
        }
    }

    fn answer(&mut self, index: usize, level: Option<Level>, observed: &Observed<'_>) -> Answer {
        self.failures[index] = if level.is_some() { 0 } else { self.failures[index].saturating_add(1) };
        let fallback =
            self.object.fallback.filter(|fallback| self.failures[index] > fallback.failure_threshold);
        self.answers[index] = match (level, fallback) {
            (Some(level), _) => Answer::Read(level),
            (None, Some(fallback)) => self.fall_back(index, fallback, observed),
            (None, None) => Answer::Failed,
        };
        self.answers[index]
    }

    fn fall_back(&self, index: usize, fallback: Fallback, observed: &Observed<'_>) -> Answer {
        let replicas = f64::from(match fallback.behavior {
            FallbackBehavior::Static => fallback.replicas,
            FallbackBehavior::Current => observed.replicas,
            FallbackBehavior::CurrentIfHigher => observed.replicas.max(fallback.replicas),
            FallbackBehavior::CurrentIfLower => observed.replicas.min(fallback.replicas),
            FallbackBehavior::Formula => return Answer::Nil,
        });
        let metric = self
            .object
            .modifiers
            .as_ref()
            .map_or(&self.object.triggers[index].metric, |modifiers| &modifiers.metric);
        let share = match metric.target {
            Target::Value(_) if observed.ready == 0 => return Answer::Failed,
            Target::Value(_) => replicas / f64::from(observed.ready),
            _ => replicas,
        };
        Answer::MadeUp((metric.target.amount() as f64 * share).trunc() / 1000.0)
    }

    fn composite(&self, modifiers: &Modifiers) -> Option<f64> {
        if let Some(made_up) = self.answers.iter().find(|answer| matches!(answer, Answer::MadeUp(_))) {
            return made_up.value();
        }
        if self.answers.contains(&Answer::Failed) {
            return None;
        }
        let values: Vec<Option<f64>> = self.answers.iter().map(|answer| answer.value()).collect();
        let target = modifiers.metric.target.amount() as f64 / 1000.0;
        match evaluate(&modifiers.formula, &values)? {
            Value::Number(value) if value.is_finite() => Some((value * 1000.0).trunc() / 1000.0),
            // KEDA casts NaN and infinity to an integer, which on amd64 gives the lowest.
            Value::Number(_) => Some(0.0),
            Value::Nil => Some(f64::from(self.object.fallback?.replicas) * target),
            _ => None,
        }
    }
}
