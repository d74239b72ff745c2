//! KEDA and CronHPA in a run: when each acts, and what it adds to the log. At one instant the HPA syncs
//! first, then KEDA polls, then CronHPA's jobs run.

mod keda;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hpalab_controllers::cron_hpa::{Bounds, adjust};
use hpalab_controllers::hpa::Held;

use hpalab_model::hpa::HpaSpec;
use hpalab_model::scenario::Setup;
use hpalab_model::{Feature, Time};
use keda::Keda;

use crate::record::Recorder;
use crate::scalers::{JobOutcome, ScalerEvent};
use crate::trace::Entry;
use crate::workload::hpa::Autoscaler;
use crate::workload::metric_source::MetricSource;

/// The workload at one instant, as far as the scalers look at it.
#[derive(Clone, Copy)]
pub(crate) struct WorkloadState {
    pub now: Time,
    pub replicas: i32,
    pub ready: i32,
    /// Requests or messages a second.
    pub load: f64,
    pub backlog: f64,
    /// The messages that pods are working on.
    pub in_flight: f64,
    pub is_rolling_out: bool,
}

pub(crate) struct Scalers<'a> {
    setup: &'a Setup,
    keda: Option<Keda<'a>>,
    /// Each job's next run.
    due: BinaryHeap<Reverse<(Time, usize)>>,
    is_holding: bool,
}

impl<'a> Scalers<'a> {
    /// `None` where there are none, so that a plain run pays nothing for them.
    pub fn new(setup: &'a Setup) -> Option<Self> {
        let jobs = setup.scalers.jobs.iter().zip(0..);
        let due: BinaryHeap<_> =
            jobs.filter_map(|(job, index)| Some(Reverse((job.firings.first()?.at, index)))).collect();
        let mut keda = setup.scalers.keda.as_ref().map(|object| Keda::new(object, setup));
        // KEDA needs the target's scale as much as an HPA does.
        if let Some(keda) = keda.as_mut().filter(|_| setup.context.target_fault.is_some()) {
            keda.next_poll = Time::NEVER;
        }
        (keda.is_some() || !due.is_empty() || setup.scalers.vendor.skips_rollouts()).then_some(Self {
            setup,
            keda,
            due,
            is_holding: false,
        })
    }

    pub fn next_time(&self) -> Time {
        let poll = self.keda.as_ref().map_or(Time::NEVER, |keda| keda.next_poll);
        self.due.peek().map_or(poll, |Reverse((at, _))| poll.min(*at))
    }

    /// What one instant costs, in the steps of [`crate::MAX_STEPS`].
    pub fn steps(&self) -> u64 {
        self.keda.as_ref().map_or(0, |keda| keda.steps)
    }

    /// Gives the sources of KEDA's metrics their true values.
    pub fn update_sources(&mut self, workload: WorkloadState, sources: &mut [MetricSource]) {
        if let Some(keda) = &mut self.keda {
            keda.update_sources(workload, sources);
        }
    }

    /// Readies the sync that is due: gives the sources what KEDA would serve, and holds the HPA if need be.
    pub fn prepare_sync(
        &mut self,
        workload: WorkloadState,
        autoscaler: &mut Autoscaler<'_>,
        sources: &mut [MetricSource],
        recorder: &mut Recorder,
    ) {
        let scalers = &self.setup.scalers;
        let holds = workload.is_rolling_out && scalers.vendor.skips_rollouts();
        if std::mem::replace(&mut self.is_holding, holds) != holds {
            log(recorder, workload.now, ScalerEvent::RolloutHold(holds));
        }
        let is_paused = scalers.keda.as_ref().is_some_and(|keda| keda.annotations.is_paused);
        let held = if is_paused { Some(Held::Paused) } else { holds.then_some(Held::Rollout) };
        autoscaler.hold(held);
        let reads_metrics = held.is_none()
            && (autoscaler.spec.min_replicas..=autoscaler.spec.max_replicas).contains(&workload.replicas);
        if let Some(keda) = self.keda.as_mut().filter(|_| reads_metrics) {
            keda.serve(workload, sources, recorder);
        }
    }

    /// Lets whatever is due act, and returns `spec.replicas` after it.
    pub fn act(
        &mut self,
        workload: WorkloadState,
        mut autoscaler: Option<&mut Autoscaler<'_>>,
        recorder: &mut Recorder,
    ) -> i32 {
        let (now, mut replicas) = (workload.now, workload.replicas);
        if let Some(keda) = self.keda.as_mut().filter(|keda| keda.next_poll == now) {
            replicas = keda.poll(workload, recorder);
            recorder.replicas(now, replicas, true);
        }
        while let Some(&Reverse((_, index))) = self.due.peek().filter(|Reverse((at, _))| *at <= now) {
            let job = &self.setup.scalers.jobs[index];
            let place = job.firings.partition_point(|firing| firing.at < now);
            self.due.pop();
            self.due.extend(job.firings.get(place + 1).map(|next| Reverse((next.at, index))));
            let outcome = match autoscaler.as_deref_mut().filter(|_| job.through_hpa) {
                _ if job.firings[place].is_excluded => JobOutcome::Excluded,
                Some(autoscaler) => self.run_through_hpa(
                    job.target_size,
                    WorkloadState { replicas, ..workload },
                    autoscaler,
                    recorder,
                ),
                None => JobOutcome::Ran { from: replicas, to: job.target_size, bounds: None },
            };
            if let JobOutcome::Ran { to, .. } = outcome {
                replicas = to;
                recorder.replicas(now, replicas, true);
            }
            log(recorder, now, ScalerEvent::Job { job: index as u16, outcome });
        }
        replicas
    }

    fn run_through_hpa(
        &self,
        size: i32,
        workload: WorkloadState,
        autoscaler: &mut Autoscaler<'_>,
        recorder: &mut Recorder,
    ) -> JobOutcome {
        let (spec, from) = (&*autoscaler.spec, workload.replicas);
        let before = Bounds { min: spec.min_replicas, max: spec.max_replicas };
        // The HPA's status holds the count that its last sync found, not the one that it wrote.
        let adjustment = adjust(size, before, autoscaler.current_replicas.unwrap_or(from));
        let Bounds { min, max } = adjustment.bounds;
        let may_be_zero = self.setup.scenario.cluster.release.has(Feature::ScaleToZero)
            && spec.metrics.iter().any(|metric| !metric.source.is_per_pod());
        if min == 0 && !may_be_zero {
            return JobOutcome::Refused;
        }
        if adjustment.bounds != before {
            autoscaler.replace(
                workload.now,
                HpaSpec { min_replicas: min, max_replicas: max, ..spec.clone() },
                recorder,
            );
        }
        JobOutcome::Ran {
            from,
            to: if adjustment.scales { size } else { from },
            bounds: Some(adjustment.bounds),
        }
    }
}

fn log(recorder: &mut Recorder, at: Time, event: ScalerEvent) {
    recorder.log(at, Entry::Scaler(event));
}
