//! Reading and running, and what can only be said of the input once it has run.

use std::rc::Rc;

use hpalab_explain::delay::{LoadStep, load_steps};
use hpalab_explain::log::scenario_event;
use hpalab_explain::scalers;
use hpalab_explain::search::first_trouble;
use hpalab_explain::sync::Sync;
use hpalab_input::{Diagnostic, Document, Manifests, Note, NoteKind, Options, Reading, Severity};
use hpalab_messages::{Message, problem, report};
use hpalab_model::Time;
use hpalab_model::curve::Curve;
use hpalab_model::scenario::Setup;
use hpalab_model::sorting::Sorting;
use hpalab_sim::scalers::ScalerEvent;
use hpalab_sim::{MAX_PODS, Moment, TooHeavy, Trace};
use hpalab_yaml::Path;

/// More than anyone reads.
const MOST_IDLE_EDITS: usize = 200;

#[derive(Clone, Debug)]
pub struct Analysis {
    pub reading: Reading,
    /// `None` where the input was refused.
    pub run: Option<Rc<Run>>,
}

#[derive(Debug)]
pub struct Run {
    pub setup: Setup,
    pub trace: Trace,
}

impl Run {
    pub fn of(setup: Setup) -> Result<Self, TooHeavy> {
        hpalab_sim::run(&setup).map(|trace| Self { setup, trace })
    }

    /// The run of another workload of its System, which has been made already.
    pub fn of_member(&self, place: usize) -> Option<Self> {
        Some(Self { setup: self.setup.as_member(place)?, trace: self.trace.system.as_ref()?.trace_of(place) })
    }

    /// The last sync at or before `at`, pod by pod. `None` where there is no HPA.
    pub fn sync_at(&self, at: Time) -> Option<Sync> {
        hpalab_sim::inspect(&self.setup, at).map(|moment| self.sync_from(moment))
    }

    /// The same, from what [`hpalab_sim::inspect`] found on another thread.
    pub fn sync_from(&self, moment: Moment) -> Sync {
        Sync::new(moment, self.setup.scenario.cluster, true).among_scalers(&self.setup, &self.trace)
    }

    /// When the HPA first changed the count, or else the start.
    pub fn first_change(&self) -> Time {
        self.trace.changes.iter().find(|change| change.by_autoscaler).map_or(Time::ZERO, |change| change.at)
    }

    /// Where in the run the status was pasted, if one was.
    pub fn pasted_at(&self) -> Option<Time> {
        let Setup { pasted, scenario, .. } = &self.setup;
        (!pasted.is_empty()).then(|| pasted.at.min(scenario.duration))
    }

    /// Where a newcomer should look first: the pasted moment, or the sync after what the run is about.
    pub fn first_notable_moment(&self) -> Time {
        self.pasted_at().unwrap_or_else(|| self.first_finding())
    }

    fn first_finding(&self) -> Time {
        let (setup, trace) = (&self.setup, &self.trace);
        let cut_short = scalers::events(trace)
            .find(|(_, event)| matches!(event, ScalerEvent::KedaScaled { from: 2.., to: 0 }));
        let unanswered_rollout = || {
            let is_special = setup.deployment.canary.is_some() || setup.scalers.vendor != Default::default();
            let event =
                setup.scenario.events.first().filter(|_| is_special && trace.summary.scale_events == 0)?;
            Some(event.at + setup.scenario.app.pull_time + setup.ready_after()? + Time::seconds(30))
        };
        // Users feel a callee's trouble as their own.
        let failing = setup
            .system
            .as_ref()
            .zip(trace.system.as_ref())
            .map(|(system, whole)| &whole.services[system.own].failing);
        let first_failure =
            failing.and_then(|failing| failing.0.iter().find(|(_, share)| *share > 0.01)).map(|(at, _)| *at);
        let found = (first_trouble(setup, trace)
            .or(first_failure)
            .or(scalers::cron_stall(setup, trace).map(|stall| stall.at)))
        .or(cut_short.map(|(at, _)| at))
        .or_else(unanswered_rollout);
        let synced = found.map(|at| at.round_up_to(setup.scenario.cluster.flags.sync_period));
        synced.filter(|at| *at < setup.scenario.duration).unwrap_or_else(|| self.first_change())
    }

    /// The last sharp rise of the load by `at`, or else the first after it.
    pub fn load_step_near(&self, at: Time) -> Option<LoadStep> {
        let steps = load_steps(&self.setup);
        steps.iter().rfind(|step| step.at <= at).or(steps.first()).copied()
    }

    /// The start, the HPA's first `most` changes and the scenario's events among them, each with the
    /// count after it and its cause; and how many changes are left out.
    pub fn timeline(&self, most: usize) -> (Vec<(Time, i32, Message)>, usize) {
        let changes: Vec<_> = self.trace.changes.iter().filter(|change| change.by_autoscaler).collect();
        let end = changes.get(most).map_or(self.setup.scenario.duration, |first_omitted| first_omitted.at);
        let explained = changes.iter().take(most).filter_map(|change| {
            let by_scaler = scalers::cause(&self.setup, &self.trace, change.at, change.replicas);
            Some((
                change.at,
                change.replicas,
                by_scaler.or_else(|| Some(self.sync_at(change.at)?.own_sentence()))?,
            ))
        });
        let events = self.setup.scenario.events.iter().filter(|event| event.at < end);
        let events = events.map(|event| {
            (event.at, self.trace.counts_at(event.at).desired, scenario_event(event, &self.setup))
        });
        let start = (Time::ZERO, self.setup.initial_replicas(), report::at_start());
        let mut rows: Vec<_> = [start].into_iter().chain(explained).chain(events).collect();
        rows.shared_sort_by_key(|(at, ..)| *at);
        (rows, changes.len().saturating_sub(most))
    }

    pub fn verdict(&self) -> Message {
        hpalab_explain::verdict(&self.setup, &self.trace)
    }

    /// The share of dropped requests, unless it is 0 only because nothing bounds a pod. In a System, as its users see it.
    pub fn dropped_percent(&self) -> Option<f64> {
        let share = self.trace.users_dropped_percent();
        (self.setup.scenario.table.is_none() && (self.setup.can_drop_requests() || share > 0.0))
            .then_some(share)
    }
}

/// For a text that is run and not edited.
pub fn analyze_text(text: &str, options: &Options) -> Analysis {
    analyze(&Document::from_text(text, options))
}

/// Runs the chosen workload.
pub fn analyze(document: &Document) -> Analysis {
    analyze_reading(document.reading().clone())
}

pub fn analyze_reading(reading: Reading) -> Analysis {
    let result = runnable(&reading).map(hpalab_sim::run);
    conclude(reading, result)
}

/// What to run, unless the input is refused.
pub fn runnable(reading: &Reading) -> Option<&Setup> {
    reading.manifests.as_ref().filter(|_| !reading.has_errors()).map(|manifests| &manifests.setup)
}

/// The end of [`analyze`], for a front end that runs the setup in its own way or not at all.
pub fn conclude(mut reading: Reading, result: Option<Result<Trace, TooHeavy>>) -> Analysis {
    let Some((manifests, result)) = reading.manifests.as_ref().zip(result) else {
        return Analysis { reading, run: None };
    };
    let run = match result {
        Ok(trace) => {
            reading.diagnostics.extend(idle_edits(manifests, &trace));
            reading.notes.extend(notes(&manifests.setup, &trace));
            Some(Rc::new(Run { setup: manifests.setup.clone(), trace }))
        }
        Err(too_heavy) => {
            let message = match too_heavy {
                TooHeavy::Pods { at } => problem::too_many_pods(at.clock(), MAX_PODS),
                TooHeavy::Steps { at } => problem::too_much_work(at.clock()),
            };
            let duration = Path::default().keys("spec.duration");
            reading.diagnostics.insert(0, in_scenario(manifests, Severity::Error, &duration, message));
            None
        }
    };
    reading.notes.shared_sort_by_key(|note| note.kind);
    Analysis { reading, run }
}

fn in_scenario(manifests: &Manifests, severity: Severity, path: &Path, message: Message) -> Diagnostic {
    let scenario = manifests.holder_of(path.to_string().trim_start_matches("spec."));
    let line = if scenario.supplied { 1 } else { scenario.node.line_of(&path.0) };
    Diagnostic { severity, file: scenario.file, line, path: path.to_string(), message }
}

/// Events and settings whose pod was not there.
fn idle_edits(manifests: &Manifests, trace: &Trace) -> Vec<Diagnostic> {
    let (setup, spec) = (&manifests.setup, Path::default().key("spec"));
    let warn = |path: Path, message| in_scenario(manifests, Severity::Warning, &path, message);
    let mut is_idle =
        vec![false; setup.scenario.events.iter().map(|event| event.index + 1).max().unwrap_or(0)];
    trace.idle_events.iter().for_each(|index| is_idle[*index] = true);
    let events = setup.scenario.events.iter().filter(|event| is_idle[event.index]).map(|event| {
        let message = match event.action.pod() {
            Some(pod) => problem::pod_absent(pod.under(&setup.deployment.name), event.at.clock()),
            None => problem::event_idle(event.action.type_name(), event.at.clock()),
        };
        warn(spec.key("events").index(event.index), message)
    });
    let mut absent = setup.scenario.pods.clone();
    trace.pods.iter().for_each(|pod| _ = absent.remove(pod));
    let settings = absent.keys().map(|pod| {
        let name = hpalab_edit::controls::written_pod_name(manifests, *pod);
        warn(spec.key("pods").key(name.clone()), problem::pod_never_exists(name))
    });
    events.chain(settings).take(MOST_IDLE_EDITS).collect()
}

fn notes(setup: &Setup, trace: &Trace) -> Vec<Note> {
    let (scenario, version) = (&setup.scenario, setup.scenario.cluster.release.version);
    let is_modelled = scenario.table.is_none();
    let has_load = scenario.load.shape != Curve::default().shape
        || setup.system.as_ref().is_some_and(|system| system.is_called(system.own));
    let needs_load = scenario.series.is_empty() && setup.scalers.keda.is_none()
        || setup.hpa.iter().flat_map(|hpa| &hpa.spec.metrics).any(|metric| metric.source.is_per_pod());
    let has_probe = setup
        .deployment
        .pod
        .containers
        .iter()
        .any(|container| container.readiness_probe.or(container.startup_probe).is_some());
    let assumed = [
        (!version.is_recorded()).then(|| problem::version_not_recorded(version)),
        (!is_modelled).then(problem::hand_written),
        (is_modelled && !has_load && needs_load).then(problem::no_load),
        (is_modelled && has_load && !setup.capacity_is_bounded()).then(problem::capacity_unbounded),
        (is_modelled && !has_probe).then(problem::no_readiness_probe),
    ];
    let not_simulated = [trace.memory_limit_reached.map(|at| problem::memory_limit_reached(at.clock()))];
    let of_kind = |kind| move |message| Note { kind, message };
    (assumed.into_iter().flatten().map(of_kind(NoteKind::Assumed)))
        .chain(not_simulated.into_iter().flatten().map(of_kind(NoteKind::NotSimulated)))
        .collect()
}
