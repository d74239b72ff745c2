//! What a workload does at an instant. Where it changes the replicas or the pods, the world must settle.

use hpalab_controllers::admission;
use hpalab_controllers::deployment::Progress;
use hpalab_model::Feature;
use hpalab_model::Time;
use hpalab_model::event::Action;
use hpalab_model::snapshot::Snapshot;

use super::Workload;
use super::api_view::ApiView;
use super::hpa::Moment;
use super::rollout::Rollout;
use super::scalers::WorkloadState;
use crate::limits::STEPS_PER_SNAPSHOT_POD;
use crate::trace::Counts;
use crate::{MAX_PODS, MAX_PODS_CREATED, TooHeavy};

/// A sync never sees what happens at its own instant, so one that an edit sets off comes just after it.
pub(crate) const AFTER_EDIT: Time = Time(1);

impl<'a> Workload<'a> {
    /// Returns whether the HPA changed `spec.replicas`.
    #[inline(never)]
    pub fn sync(&mut self) -> bool {
        self.prepare_sync();
        let Self { now, pods, sources, events, recorder, autoscaler: Some(autoscaler), .. } = self else {
            return false;
        };
        pods.record_statuses(*now, *now, recorder);
        pods.steps += (pods.groups.len() * sources.len() * pods.template.schedule.depth) as u64;
        let replicas = self.deployment.replicas;
        self.deployment.replicas =
            autoscaler.sync(&ApiView { now: *now, replicas, pods, sources, events }, recorder);
        if self.scalers.is_some() {
            self.update_keda_sources();
        }
        self.deployment.replicas != replicas
    }

    /// All that the sync that is due would start from.
    pub fn inspect_sync(&mut self) -> Option<Moment> {
        self.prepare_sync();
        let Self { now, pods, sources, events, .. } = &*self;
        let autoscaler = self.autoscaler.as_ref()?;
        let view = ApiView { now: *now, replicas: self.deployment.replicas, pods, sources, events };
        let refusal = pods.is_refused().then(|| admission::refusal(self.setup, pods.totals.total)).flatten();
        let snapshot = Snapshot {
            replica_failure: refusal.map(|refusal| refusal.reason(self.setup)),
            ..view.snapshot(&autoscaler.spec.metrics, &self.setup.deployment.name)
        };
        Some(autoscaler.moment(self.setup, snapshot))
    }

    /// When KEDA, CronHPA or another HPA next acts.
    #[inline]
    pub fn next_scaler_time(&self) -> Time {
        let of_others = self.other_hpas.as_ref().map_or(Time::NEVER, |others| others.next_sync);
        self.scalers.as_ref().map_or(of_others, |scalers| scalers.next_time().min(of_others))
    }

    /// They read the pods' CPU and memory, and those other metrics that the simulated HPA has too.
    fn sync_other_hpas(&mut self) {
        let Self { now, pods, sources, events, recorder, other_hpas: Some(others), .. } = self else {
            return;
        };
        if others.next_sync != *now {
            return;
        }
        let (before, metrics) =
            (self.deployment.replicas, self.setup.hpa.as_ref().map(|hpa| &hpa.spec.metrics[..]));
        let view = |replicas| ApiView { now: *now, replicas, pods, sources, events };
        let mut steps = 1;
        self.deployment.replicas = if others.read_metrics {
            let snapshot = |replicas| {
                steps += STEPS_PER_SNAPSHOT_POD * pods.totals.total as u64;
                view(replicas).snapshot(metrics.unwrap_or_default(), "")
            };
            others.sync(before, snapshot, recorder)
        } else {
            others.sync(before, view, recorder)
        };
        pods.steps += steps;
    }

    /// Lets the scalers hold the HPA still, or serve its metrics.
    #[inline]
    fn prepare_sync(&mut self) {
        if let Some(state) = self.state_for_scalers()
            && let (Some(scalers), Some(autoscaler)) = (&mut self.scalers, &mut self.autoscaler)
        {
            scalers.prepare_sync(state, autoscaler, &mut self.sources, &mut self.recorder);
        }
    }

    /// Gives KEDA's metrics their true values, which are not always those that it serves.
    #[inline]
    pub(super) fn update_keda_sources(&mut self) {
        if let Some((state, scalers)) = self.state_for_scalers().zip(self.scalers.as_mut()) {
            scalers.update_sources(state, &mut self.sources);
        }
    }

    /// Returns whether KEDA, CronHPA or another HPA changed `spec.replicas`.
    #[inline(never)]
    pub fn run_scalers(&mut self) -> bool {
        let before = self.deployment.replicas;
        if let Some((state, scalers)) = self.state_for_scalers().zip(self.scalers.as_mut()) {
            self.deployment.replicas = scalers.act(state, self.autoscaler.as_mut(), &mut self.recorder);
        }
        self.sync_other_hpas();
        self.deployment.replicas != before
    }

    #[inline]
    fn state_for_scalers(&self) -> Option<WorkloadState> {
        self.scalers.as_ref().map(|_| WorkloadState {
            now: self.now,
            replicas: self.deployment.replicas,
            ready: self.pods.totals.ready,
            load: self.load_now,
            backlog: self.intake.backlog().unwrap_or(0.0).round(),
            in_flight: self.messages_in_flight(),
            is_rolling_out: self.rollout.in_progress,
        })
    }

    /// By Little's law.
    fn messages_in_flight(&self) -> f64 {
        let totals = &self.pods.totals;
        let one_at_a_time =
            if totals.capacity > 0.0 { f64::from(totals.ready) / totals.capacity } else { 0.0 };
        (self.pod_load() * self.setup.scenario.app.response_time.map_or(one_at_a_time, Time::as_seconds))
            .round()
    }

    #[inline(never)]
    pub fn scrape(&mut self) {
        let load = self.pod_load();
        self.levels_jump |= self.pods.scrape(self.now, load, &mut self.recorder);
        self.recorder.container_usage(self.pods.container_usage(load));
    }

    /// Applies one of the scenario's events. Returns whether it had anything to act on.
    pub fn apply(&mut self, action: &'a Action) -> bool {
        let (now, recorder) = (self.now, &mut self.recorder);
        match action {
            Action::Rollout { never_ready } => {
                let revision = self.pods.add_revision(*never_ready);
                self.rollout = Rollout::begin(&mut self.deployment, revision);
            }
            Action::Rollback => {
                let Some(revision) = self.rollout.previous_revision else { return false };
                self.rollout = Rollout::begin(&mut self.deployment, revision);
            }
            Action::Scale { replicas } | Action::Apply { replicas, .. } => {
                self.deployment.replicas = *replicas;
                recorder.replicas(now, *replicas, false);
            }
            Action::EditHpa(spec) => {
                let Some(autoscaler) = &mut self.autoscaler else { return false };
                autoscaler.edit(now, spec, recorder);
                if self.setup.scenario.cluster.release.has(Feature::EditSyncsAtOnce) {
                    autoscaler.next_sync = now + AFTER_EDIT;
                }
            }
            Action::LosePods { count } => return self.pods.lose(now, *count, recorder),
            // Where there are nodes, the world gives these to them.
            Action::LoseNodes { .. } | Action::DrainNodes { .. } => return false,
            Action::Promote => return self.deployment.canary.as_mut().is_some_and(Progress::promote),
            Action::Abort => return self.abort_if(Progress::abort),
            Action::MetricOutage { .. } => {}
            Action::Pod { pod, action } => return self.pods.apply(now, *pod, *action, recorder),
        }
        true
    }

    /// By its PodDisruptionBudget. Negative where that is already broken.
    pub fn disruptions_allowed(&self) -> i32 {
        let budget = self.setup.deployment.placement.budget;
        budget.map_or(i32::MAX, |budget| {
            self.pods.totals.ready - budget.desired_healthy(self.deployment.replicas)
        })
    }

    /// Applies the pods' own transitions that are due.
    pub fn refresh_pods(&mut self) {
        self.pods.refresh(self.now, self.pod_load(), &mut self.recorder);
    }

    /// Whether a container is to be killed for its memory.
    #[inline]
    pub fn is_over_memory_limit(&self) -> bool {
        self.pods.template.oom_kill && self.pods.is_any_over_limit(self.pod_load())
    }

    /// Returns whether any container was over its memory limit.
    pub fn kill_over_memory_limit(&mut self) -> bool {
        self.pods.kill_over_limit(self.now, self.pod_load(), &mut self.recorder)
    }

    /// Returns whether that aborts the update.
    pub fn miss_progress_deadline(&mut self) -> bool {
        self.rollout.miss_deadline(self.now, self.deployment.revision, &mut self.recorder);
        self.abort_if(Progress::miss_deadline)
    }

    fn abort_if(&mut self, aborts: fn(&mut Progress) -> bool) -> bool {
        let is_aborted = self.deployment.canary.as_mut().is_some_and(aborts);
        if is_aborted {
            self.rollout.abort(self.now, self.deployment.revision, &mut self.recorder);
        }
        is_aborted
    }

    /// Runs the Deployment and ReplicaSet controllers until they have nothing left to do.
    pub fn reconcile(&mut self) -> Result<(), TooHeavy> {
        let Self { now, deployment, pods, recorder, .. } = self;
        if deployment.replicas > MAX_PODS {
            return Err(TooHeavy::Pods { at: *now });
        }
        deployment.canary.iter_mut().for_each(|canary| canary.set_time(*now));
        pods.ordinals = self.setup.deployment.stateful.map(|_| deployment.replicas);
        pods.replace_other_pods(*now, recorder);
        deployment.settle(|set| {
            // A StatefulSet's sync looks at every ordinal.
            pods.steps += pods.ordinals.unwrap_or(0) as u64;
            pods.reconcile(*now, set, recorder)
        });
        Ok(())
    }

    /// Splits the load again and records the pods, once controllers and the scheduler are done with them.
    pub fn pods_changed(&mut self) -> Result<(), TooHeavy> {
        let Self { now, deployment, pods, recorder, .. } = self;
        let now = *now;
        pods.route = deployment.canary.as_ref().and_then(Progress::route);
        pods.steps += deployment.sets().len() as u64;
        pods.recount();
        for (metric, source) in self.sources.iter_mut().enumerate() {
            source.set_mean_request(pods.mean_request(metric));
        }
        pods.record_statuses(now, now + Time(1), recorder);
        let (ready, total) = (pods.totals.ready, pods.totals.total);
        recorder.counts(Counts { at: now, desired: deployment.replicas, ready, total });
        recorder.pod_requests(now, pods.requests());
        if total > MAX_PODS || pods.created as usize > MAX_PODS_CREATED {
            return Err(TooHeavy::Pods { at: now });
        }
        self.levels_jump = true;
        let spec = &self.setup.deployment;
        self.rollout.follow(
            now,
            deployment,
            ready,
            spec.stateful.is_none().then_some(spec.progress_deadline),
            recorder,
        );
        self.record_sizes();
        Ok(())
    }
}
