//! The plan for a surge that is known beforehand: raise the minimum early enough, and lower it afterwards.
//! docs/events.md has the method.

mod export;
mod forecast;
mod margins;
mod situation;
mod steps;
mod words;

pub use export::Export;
pub use forecast::Forecast;
use hpalab_edit::edits::Edited;
use hpalab_experiment::effect::worst_figures;
use hpalab_experiment::elsewhere::BEARABLE_OVERLOAD;
use hpalab_experiment::{Figure, Run, limits, runnable};
use hpalab_goals::check;
use hpalab_input::Document;
use hpalab_messages::{Message, problem};
use hpalab_model::Time;
use hpalab_model::scenario::Setup;
pub use margins::Margin;
use situation::{Stage, Traffic};

/// How much too early, and how much too low, a forecast may be.
const EARLY: Time = Time::minutes(10);
const LOW: f64 = 0.3;
/// The minimum changes on a round time.
const GRAIN: Time = Time::minutes(5);
/// The minimum grows by a tenth at each try.
const MOST_TRIES: usize = 12;

#[derive(Clone, Debug)]
pub struct Plan {
    pub forecast: Forecast,
    /// Requests a second, before and during the event.
    pub loads: [f64; 2],
    /// On the wall clock, as in [`Forecast::at`].
    pub raise_at: Time,
    pub lower_at: Time,
    pub min_replicas: i32,
    pub max_replicas: i32,
    /// How many nodes there must be, and by when. `None` where the Scenario has none.
    pub nodes: Option<(i32, Time)>,
    /// Whether the event as forecast meets the goals.
    pub holds: bool,
    pub margins: Vec<Margin>,
    /// What the plan needs besides, and what was assumed.
    pub remarks: Vec<Message>,
    /// The text with the planned event as another situation, which is chosen.
    pub situation: Edited,
    present: Document,
    setup: Setup,
}

impl Plan {
    pub fn new(document: &Document, forecast: Forecast) -> Result<Self, Message> {
        let first_fault = || {
            document
                .reading()
                .diagnostics
                .first()
                .map_or_else(problem::edit_failed, |fault| fault.message.clone())
        };
        let setup = runnable(document.reading()).ok_or_else(first_fault)?;
        let spec = &setup.hpa.as_ref().ok_or_else(words::needs_autoscaler)?.spec;
        let (traffic, assumed) = Traffic::of(setup, &forecast)?;
        let mut stage = Stage::new(document, &forecast, traffic)?;

        let mut min = stage.settled(forecast.factor)?.max(spec.min_replicas);
        let most = stage.settled(forecast.factor / (1.0 - LOW))?;
        let mut tries = 0;
        let (bounds, run, holds, mut remarks) = loop {
            let max = spec
                .max_replicas
                .max(limits::max_for(&stage.without_nodes(), most.max(min).into(), 0.0))
                .max(min);
            let remarks = stage.make_room(max);
            let bounds = stage.bounds(min, max)?;
            let run = run(&stage.setup(Some(bounds), 1.0, Time::ZERO)?)?;
            tries += 1;
            let is_capped = limits::most_useful_replicas(&run.setup).is_some_and(|most| most <= min);
            let holds = holds(&run.setup);
            if holds || tries == MOST_TRIES || is_capped {
                break (bounds, run, holds, remarks);
            }
            min += (min / 10).max(1);
        };
        let quota = limits::most_useful_replicas(&run.setup).filter(|most| *most < min);
        remarks.extend(quota.map(words::pods_capped));
        remarks.extend((!holds).then(words::not_enough));
        Ok(Self {
            loads: [1.0, forecast.factor].map(|factor| stage.base_load() * factor),
            raise_at: forecast.at - bounds.lead,
            lower_at: stage.lower_at(),
            min_replicas: bounds.min,
            max_replicas: bounds.max,
            nodes: stage.nodes(&run),
            holds,
            margins: margins::of(&stage, bounds)?,
            remarks: remarks.into_iter().chain(assumed).collect(),
            situation: stage.planned(Some(bounds), 1.0, Time::ZERO)?,
            present: document.clone(),
            setup: setup.clone(),
            forecast,
        })
    }
}

fn run(setup: &Setup) -> Result<Run, Message> {
    Run::of(setup.clone()).map_err(|_| words::too_heavy())
}

/// Within its goals at every phase, or with no goals, within the usual limit on overload.
fn holds(setup: &Setup) -> bool {
    match check::of_phases(setup).as_deref() {
        Some([]) => worst_figures(setup)
            .is_some_and(|worst| Figure::of_overload(&worst).of(&worst) <= BEARABLE_OVERLOAD),
        goals => goals.is_some_and(|goals| goals.iter().all(|goal| goal.result.met)),
    }
}
