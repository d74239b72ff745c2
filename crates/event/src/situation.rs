//! The event as a Scenario, with or without a plan.

use hpalab_calendar::write_date;
use hpalab_edit::edits::{self, Edited, situations};
use hpalab_experiment::stress::{SETTLING, highest, level_at, smooth};
use hpalab_experiment::{Change, Patch, Run, limits, runnable};
use hpalab_explain::format::brief;
use hpalab_input::origin::{self, Origin};
use hpalab_input::{Document, Manifests};
use hpalab_messages::{Message, problem};
use hpalab_model::Time;
use hpalab_model::curve::{Curve, Shape};
use hpalab_model::scenario::Setup;
use hpalab_sim::MAX_PODS;
use hpalab_yaml::{self as yaml, Path, emit};
use serde_json::{Value, json};

use crate::forecast::DAY;
use crate::{EARLY, Forecast, GRAIN, export, run, words};

const NAME: &str = "event";
/// Of the usual load, before the minimum is raised and after it is lowered.
const CALM: Time = Time::minutes(15);

/// The usual load and series at the time of the event.
pub(crate) struct Traffic {
    load: f64,
    series: Vec<(String, f64)>,
}

impl Traffic {
    /// With what was assumed.
    pub fn of(setup: &Setup, forecast: &Forecast) -> Result<(Self, Vec<Message>), Message> {
        if setup.system.is_some() {
            return Err(hpalab_messages::system::one_workload_only("plan"));
        }
        let scenario = &setup.scenario;
        let line = smooth(&scenario.load, scenario.duration);
        let first = Time((forecast.at - setup.scalers.calendar.wall_clock(Time::ZERO)).0.rem_euclid(DAY.0));
        let starts = (0..).map(|day| first + DAY * day).take_while(|start| *start < scenario.duration);
        let peaks =
            starts.map(|start| highest(&line, start, (start + forecast.duration).min(scenario.duration)));
        let usual = peaks.reduce(|most, peak| if peak.value > most.value { peak } else { most });
        let at = usual.map_or(Time::ZERO, |peak| peak.at);
        let written =
            usual.map_or_else(|| level_at(&scenario.load, scenario.duration, at), |peak| peak.value);
        let load = Some(forecast.from.unwrap_or(written))
            .filter(|load| *load > 0.0 && *load < 1e12 && scenario.table.is_none());
        let load = load.ok_or_else(words::needs_load)?;
        let own = scenario.series.iter().filter(|(_, curve)| curve.shape != Shape::FollowsLoad);
        let scale = if written > 0.0 { load / written } else { 1.0 };
        let series: Vec<_> =
            own.map(|(name, curve)| (name.clone(), level_at(curve, scenario.duration, at) * scale)).collect();
        let basis = match (forecast.from, usual) {
            (Some(_), _) => None,
            (None, Some(_)) => Some(words::usual_at_that_time(brief(load))),
            (None, None) => Some(words::usual_at_start(brief(load))),
        };
        let assumed =
            basis.into_iter().chain(series.iter().map(|(name, _)| words::series_follows(name))).collect();
        Ok((Self { load, series }, assumed))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub min: i32,
    pub max: i32,
    /// How long before the event they are set.
    pub lead: Time,
}

pub(crate) struct Stage<'a> {
    document: &'a Document,
    manifests: &'a Manifests,
    forecast: &'a Forecast,
    traffic: Traffic,
    /// The count under the usual load.
    usual_replicas: i32,
    /// The time of the run at which the event begins.
    begins: Time,
    /// A pool that is too small for the plan, and the size that it needs.
    grown_pool: Option<(usize, i32)>,
}

impl<'a> Stage<'a> {
    pub fn new(document: &'a Document, forecast: &'a Forecast, traffic: Traffic) -> Result<Self, Message> {
        let manifests = document.manifests().ok_or_else(problem::edit_failed)?;
        let mut stage = Self {
            document,
            manifests,
            forecast,
            traffic,
            usual_replicas: 0,
            begins: CALM,
            grown_pool: None,
        };
        let usual = stage.steady(manifests.setup.clone(), 1.0);
        stage.usual_replicas = run(&usual)?.trace.counts_at(SETTLING).desired;
        Ok(stage)
    }

    pub fn base_load(&self) -> f64 {
        self.traffic.load
    }

    pub fn lower_at(&self) -> Time {
        (self.forecast.at + self.forecast.duration + EARLY).round_up_to(GRAIN)
    }

    pub fn without_nodes(&self) -> Setup {
        let mut setup = self.manifests.setup.clone();
        setup.scenario.nodes = None;
        setup
    }

    fn steady(&self, mut setup: Setup, factor: f64) -> Setup {
        let scenario = &mut setup.scenario;
        (scenario.load, scenario.duration) = (Curve::constant(self.traffic.load * factor), SETTLING);
        scenario.series.extend(
            self.traffic.series.iter().map(|(name, value)| (name.clone(), Curve::constant(value * factor))),
        );
        scenario.events.clear();
        scenario.pods.clear();
        setup
    }

    /// The count at which this many times the usual load is at the target, with nothing to hold it back.
    pub fn settled(&self, factor: f64) -> Result<i32, Message> {
        let mut setup = self.steady(self.without_nodes(), factor);
        setup.scenario.cluster.flags.tolerance = 0.0;
        setup.scenario.initial_replicas = Some(self.usual_replicas.max(1));
        if let Some(hpa) = &mut setup.hpa {
            (hpa.spec.max_replicas, hpa.spec.behavior) = (MAX_PODS / 2, None);
        }
        let count = run(&setup)?.trace.counts_at(SETTLING).desired;
        if count >= MAX_PODS / 2 { Err(words::never_settles()) } else { Ok(count) }
    }

    /// Lets the nodes hold this many pods, and says what that takes.
    pub fn make_room(&mut self, pods: i32) -> Vec<Message> {
        let setup = &self.manifests.setup;
        let Some(lacking) =
            limits::room_on_nodes(setup).map(|room| pods - room).filter(|lacking| *lacking > 0)
        else {
            return Vec::new();
        };
        let pools = setup.scenario.nodes.iter().flat_map(|nodes| nodes.pools.iter().enumerate());
        let slots = pools.map(|(place, pool)| {
            (place, pool, pool.slots(setup.deployment.pod.requests(), setup.deployment.placement))
        });
        let Some((place, pool, slots)) =
            slots.filter(|(.., slots)| *slots > 0).max_by_key(|(_, pool, _)| pool.is_elastic)
        else {
            return Vec::new();
        };
        let size = pool.max + (lacking + slots - 1) / slots;
        self.grown_pool = Some((place, size));
        vec![if pool.is_elastic {
            words::raise_pool(&pool.name, pool.max, size)
        } else {
            words::add_nodes(&pool.name, pool.max, size)
        }]
    }

    /// Early enough for every pod to be Ready and warm, even if the event is early.
    pub fn bounds(&mut self, min: i32, max: i32) -> Result<Bounds, Message> {
        self.begins = CALM + SETTLING;
        let trial = run(&self.setup(Some(Bounds { min, max, lead: SETTLING }), 1.0, Time::ZERO)?)?;
        let counts = || trial.trace.counts.iter().filter(|counts| counts.at < self.begins);
        let wanted = counts().map(|counts| counts.ready).max().unwrap_or(0).min(min);
        let ready_at =
            counts().find(|counts| counts.ready >= wanted).map_or(CALM, |counts| counts.at.max(CALM));
        let spike = trial
            .setup
            .profiles()
            .filter(|profile| profile.startup_cpu > 0.0)
            .map(|profile| profile.startup_duration);
        let spike = spike.max().unwrap_or_default() - trial.setup.probes_pass_after();
        let needed = ready_at - CALM + spike.max(trial.setup.scenario.app.warm_up.duration) + EARLY;
        let raised = Time((self.forecast.at - needed).0.div_euclid(GRAIN.0) * GRAIN.0);
        let lead = self.forecast.at - raised;
        self.begins = CALM + lead;
        Ok(Bounds { min, max, lead })
    }

    /// Those that the planned run has as the event begins, and when the last is there.
    pub fn nodes(&self, run: &Run) -> Option<(i32, Time)> {
        let counts = || run.trace.node_counts.iter().filter(|counts| counts.at < self.begins);
        let needed = counts().next_back()?.ready;
        let there =
            counts().find(|counts| counts.ready >= needed)?.at.max(CALM).round_up_to(Time::minutes(1));
        Some((needed, self.forecast.at - self.begins + there))
    }

    pub fn setup(&self, bounds: Option<Bounds>, error: f64, early: Time) -> Result<Setup, Message> {
        runnable(self.planned(bounds, error, early)?.document.reading())
            .cloned()
            .ok_or_else(problem::edit_failed)
    }

    /// The event comes `early`, and at `error` times the forecast.
    pub fn planned(&self, bounds: Option<Bounds>, error: f64, early: Time) -> Result<Edited, Message> {
        let mut scenario = self.scenario(error, early);
        let (setup, spec) = (&self.manifests.setup, &mut scenario["spec"]);
        let mut document = self.document.clone();
        if let Some((Bounds { min, max, lead }, hpa)) = bounds.zip(setup.hpa.as_ref()) {
            if let Some((place, size)) = self.grown_pool {
                let pool = &mut spec["nodes"]["pools"][place];
                let key = if pool.get("count").is_some() { "count" } else { "max" };
                pool[key] = size.into();
            }
            if setup.scalers.keda.is_some() {
                let trigger = export::cron_trigger(
                    setup,
                    self.forecast,
                    [self.forecast.at - lead, self.lower_at()],
                    min,
                );
                document = with_trigger(&document, trigger, max)?;
            } else {
                let edit = |at: Time, min: i32, max: i32| json!({"at": at.to_string(), "type": "EditHpa", "minReplicas": min, "maxReplicas": max});
                let lowered = self.begins + self.lower_at() - self.forecast.at;
                spec["events"] =
                    json!([edit(self.begins - lead, min, max), edit(lowered, hpa.spec.min_replicas, max)]);
            }
        }
        situations::add(&document, NAME, scenario)
    }

    fn scenario(&self, error: f64, early: Time) -> Value {
        let (Forecast { factor, at, duration, .. }, mut scenario) =
            (*self.forecast, situations::copy(self.manifests));
        let spike = |base: f64| {
            let [base, peak] =
                [base, base * factor * error].map(|load| emit::number((load * 1e3).round() / 1e3));
            json!({"spike": {"base": base, "peak": peak, "at": (self.begins - early).to_string(), "duration": duration.to_string()}})
        };
        let spec = &mut scenario["spec"];
        if let Some(fields) = spec.as_object_mut() {
            fields.retain(|key, _| !["events", "pods", "revisions"].contains(&key.as_str()));
        }
        // The others are limits for the length and the load of their own Scenario.
        if let Some(goals) = spec.get_mut("goals").and_then(Value::as_object_mut) {
            let own = &self.manifests.setup.scenario.training.goals;
            goals.retain(|name, _| {
                own.iter().any(|goal| goal.measure.name() == name && goal.measure.is_of_service())
            });
        }
        spec["start"] = write_date(at - self.begins).into();
        spec["duration"] = (self.begins + self.lower_at() - at + CALM).to_string().into();
        spec["initialReplicas"] = self.usual_replicas.into();
        spec["load"] = spike(self.traffic.load);
        self.traffic.series.iter().for_each(|(name, value)| spec["series"][name] = spike(*value));
        if self.manifests.has_made_up_traffic() && self.forecast.from.is_none() {
            origin::mark(&mut scenario, Origin::MadeUp, &[Path::default().keys("spec.load")]);
        }
        scenario
    }
}

/// KEDA owns its HPA, so the minimum is raised by a trigger.
pub(crate) fn with_trigger(document: &Document, trigger: Value, max: i32) -> Result<Document, Message> {
    let raised = Patch::of([Change::MaxReplicas(max)]).apply(document)?.document;
    let (object, _) = raised.manifests().and_then(|own| own.hpa.as_ref()).ok_or_else(problem::edit_failed)?;
    let end = object
        .place
        .keys("spec.triggers")
        .index(object.at("spec.triggers").map_or(0, |list| list.items().len()));
    Ok(edits::apply_changes(&raised, &[yaml::Change::Set(end, trigger)])?.document)
}
