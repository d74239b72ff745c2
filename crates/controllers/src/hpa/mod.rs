//! The HorizontalPodAutoscaler controller (`pkg/controller/podautoscaler` upstream).

mod decision;
mod limits;
mod observed;
mod pace;
mod per_pod;
mod snapshot;
mod stabilizer;
mod status;
mod tolerance;
mod whole;
pub mod wording;

pub use decision::*;
use hpalab_model::cluster::{Cluster, Flags, WhatIf};
use hpalab_model::hpa::HpaSpec;
use hpalab_model::pasted::Pasted;
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Release, Time};
use limits::Limiter;
pub use observed::*;
pub use pace::time_to_scale;
use serde::{Deserialize, Serialize};
use stabilizer::Stabilizer;
pub use stabilizer::window;
pub use status::*;
pub use tolerance::Tolerance;

/// The controller's memory of one HPA.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Controller {
    settings: Settings,
    stabilizer: Stabilizer,
    limiter: Limiter,
    pub held: Option<Held>,
    blocked: Option<Blocked>,
    /// Written over by each sync, so that a sync allocates nothing.
    decision: Decision,
    samples: Vec<Option<Sample>>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
struct Settings {
    release: Release,
    flags: Flags,
    what_if: WhatIf,
}

impl Settings {
    fn records_zero(&self) -> bool {
        self.release.has(Feature::ScaledToZeroCondition) && self.release.has(Feature::ScaleToZero)
    }
}

/// What every stage of one sync needs.
struct Sync<'a> {
    now: Time,
    scale: Scale,
    tolerance: Tolerance,
    spec: &'a HpaSpec,
    settings: &'a Settings,
}

impl Sync<'_> {
    fn has(&self, feature: Feature) -> bool {
        self.settings.release.has(feature)
    }
}

impl Controller {
    pub fn new(cluster: &Cluster, what_if: WhatIf) -> Self {
        Self {
            settings: Settings { release: cluster.release, flags: cluster.flags, what_if },
            stabilizer: Stabilizer::default(),
            limiter: Limiter::default(),
            held: None,
            blocked: None,
            decision: Decision::default(),
            samples: Vec::new(),
        }
    }

    /// With what the objects around the HPA do to it.
    pub fn of(setup: &Setup) -> Self {
        let ambiguous = setup.shared_pods().map(|_| Blocked::AmbiguousSelector);
        let blocked = setup.context.target_fault.map(Blocked::FailedGetScale).or(ambiguous);
        Self { blocked, ..Self::new(&setup.scenario.cluster, setup.scenario.what_if) }
            .with_status(&setup.pasted)
    }

    /// The one thing that the controller reads back from a status is whether it scaled to zero itself.
    pub fn with_status(mut self, pasted: &Pasted) -> Self {
        let is_disabled = pasted.has_reason("ScalingDisabled").then_some(false);
        self.decision.conditions.scaled_to_zero =
            pasted.holds("ScaledToZero").or(is_disabled).filter(|_| self.settings.records_zero());
        self
    }

    /// The latest sync.
    pub fn decision(&self) -> &Decision {
        &self.decision
    }

    /// One `reconcileAutoscaler`. The caller is taken to write `desired` to the scale.
    pub fn sync(&mut self, now: Time, spec: &HpaSpec, observed: &impl Observed) -> &Decision {
        let settings = self.settings;
        let scale = observed.scale();
        let tolerance = Tolerance::of(spec, &settings.flags, settings.release);
        let sync = Sync { now, scale, tolerance, spec, settings: &settings };
        let records_zero = settings.records_zero();
        // What came before the first sync is unknown, so a zero that the HPA may choose is taken for its own.
        if self.stabilizer.record_initial(now, scale.spec)
            && records_zero
            && scale.spec == 0
            && spec.min_replicas == 0
        {
            self.decision.conditions.scaled_to_zero.get_or_insert(true);
        }
        let may_leave_zero = if records_zero {
            self.decision.conditions.scaled_to_zero == Some(true)
        } else {
            spec.min_replicas == 0
        };

        let (desired, outcome) = if self.held == Some(Held::Paused) {
            (scale.spec, Outcome::Held(Held::Paused))
        } else if let Some(blocked @ Blocked::FailedGetScale(_)) = self.blocked {
            (scale.spec, Outcome::Blocked(blocked))
        } else if scale.spec == 0 && !may_leave_zero {
            (0, Outcome::Disabled)
        } else if scale.spec > spec.max_replicas {
            (spec.max_replicas, Outcome::AboveMax)
        } else if scale.spec > 0 && scale.spec < spec.min_replicas {
            (spec.min_replicas, Outcome::BelowMin)
        } else if let Some(blocked) = self.blocked {
            (scale.spec, Outcome::Blocked(blocked))
        } else if let Some(held) = self.held {
            (scale.spec, Outcome::Held(held))
        } else {
            self.follow_metrics(&sync, observed)
        };
        if desired != scale.spec {
            self.limiter.record(&sync, desired);
            self.decision.conditions.scaled_to_zero = records_zero.then_some(desired == 0);
        }

        let decision = &mut self.decision;
        (decision.at, decision.scale, decision.tolerance) = (now, scale, tolerance);
        (decision.desired, decision.outcome) = (desired, outcome);
        if !matches!(outcome, Outcome::Blocked(_) | Outcome::MetricsFailed { .. }) {
            decision.last_desired = desired;
        }
        decision.conditions = decision.conditions.after(decision);
        decision
    }

    fn follow_metrics(&mut self, sync: &Sync<'_>, observed: &impl Observed) -> (i32, Outcome) {
        let metrics = &mut self.decision.metrics;
        metrics.resize_with(sync.spec.metrics.len(), MetricDecision::default);
        let mut winner: Option<(usize, i32)> = None;
        let mut first_failure = None;
        for (index, (metric, decision)) in sync.spec.metrics.iter().zip(metrics).enumerate() {
            decision.pods.clear();
            decision.result = if metric.source.is_per_pod() {
                self.samples.clear();
                let read = match observed.pod_samples(index, &metric.source, &mut self.samples) {
                    Err(Failure::ContainerNotInSamples { .. })
                        if sync.has(Feature::AbsentContainerIsMissing) =>
                    {
                        Ok(())
                    }
                    read => read,
                };
                read.and_then(|()| {
                    per_pod::propose(sync, metric, observed, &self.samples, &mut decision.pods)
                })
            } else {
                whole::propose(sync, metric.target, observed.total(index, &metric.source), observed)
            };
            match &decision.result {
                Ok(proposal) if winner.is_none_or(|(_, best)| best == 0 || proposal.replicas > best) => {
                    winner = Some((index, proposal.replicas));
                }
                Ok(_) => {}
                Err(failure) => {
                    first_failure = first_failure.or(Some(FailedMetric { index, failure: *failure }))
                }
            }
        }

        let current = sync.scale.spec;
        let blocked = |proposed: i32| proposed < current && sync.has(Feature::FailureBlocksScaleDown);
        match (winner, first_failure) {
            (None, Some(failed)) => (current, Outcome::MetricsFailed { failed, blocked: None }),
            (Some((_, proposed)), Some(failed)) if blocked(proposed) => {
                (current, Outcome::MetricsFailed { failed, blocked: Some(proposed) })
            }
            _ => {
                let (winner, recommendation) = winner.unwrap_or((0, current));
                let stabilized = self.stabilizer.stabilize(sync, recommendation.max(0));
                let limited = self.limiter.limit(sync, stabilized.replicas, &mut self.decision.policies);
                (
                    limited.replicas,
                    Outcome::Computed(Computed { winner, recommendation, stabilized, limited }),
                )
            }
        }
    }
}

/// `int32(math.Ceil(value))`, saturating where Go's conversion is undefined.
fn ceil(value: f64) -> i32 {
    value.ceil() as i32
}
