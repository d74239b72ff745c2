//! The HPA in a run: its controller, its spec and its schedule.

use std::borrow::Cow;

use hpalab_controllers::hpa::{Controller, Held, Observed};
use hpalab_model::Time;
use hpalab_model::hpa::HpaSpec;
use hpalab_model::scenario::Setup;
use hpalab_model::snapshot::Snapshot;
use serde::{Deserialize, Serialize};

use crate::record::Recorder;

/// All that one sync started from. Syncing a copy of the controller repeats its decision.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Moment {
    pub at: Time,
    pub spec: HpaSpec,
    pub snapshot: Snapshot,
    pub controller: Controller,
}

pub(crate) struct Autoscaler<'a> {
    pub spec: Cow<'a, HpaSpec>,
    pub next_sync: Time,
    /// `status.currentReplicas`: the count that the last sync found.
    pub current_replicas: Option<i32>,
    period: Time,
    controller: Controller,
}

impl<'a> Autoscaler<'a> {
    pub fn new(setup: &'a Setup, recorder: &mut Recorder) -> Option<Self> {
        let (spec, scenario) = (&setup.hpa.as_ref()?.spec, &setup.scenario);
        let period = scenario.cluster.flags.sync_period;
        recorder.hpa_spec(Time::ZERO, spec);
        Some(Self {
            spec: Cow::Borrowed(spec),
            next_sync: Time::ZERO,
            current_replicas: None,
            period,
            controller: Controller::of(setup),
        })
    }

    pub fn edit(&mut self, now: Time, spec: &'a HpaSpec, recorder: &mut Recorder) {
        self.spec = Cow::Borrowed(spec);
        recorder.hpa_spec(now, spec);
    }

    /// An edit that another controller works out during the run.
    pub fn replace(&mut self, now: Time, spec: HpaSpec, recorder: &mut Recorder) {
        recorder.hpa_spec(now, &spec);
        self.spec = Cow::Owned(spec);
    }

    pub fn hold(&mut self, held: Option<Held>) {
        self.controller.held = held;
    }

    pub fn moment(&self, setup: &Setup, snapshot: Snapshot) -> Moment {
        Moment {
            at: self.next_sync,
            spec: HpaSpec::clone(&self.spec),
            snapshot: Snapshot { shared_pods: setup.shared_pods(), ..snapshot },
            controller: self.controller.clone(),
        }
    }

    /// Runs the sync that is due, and returns `spec.replicas` after it.
    pub fn sync(&mut self, observed: &impl Observed, recorder: &mut Recorder) -> i32 {
        let at = self.next_sync;
        self.next_sync = (at + Time(1)).round_up_to(self.period);
        let decision = self.controller.sync(at, &self.spec, observed);
        self.current_replicas = Some(decision.scale.spec);
        recorder.sync(decision, &self.spec);
        decision.desired
    }
}
