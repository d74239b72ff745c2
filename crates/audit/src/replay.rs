//! Today's settings, run on the workload's own history, and how far that can be trusted.

use std::rc::Rc;

use hpalab_experiment::{Figures, Run, analyze};
use hpalab_explain::format::{brief, percent};
use hpalab_input::{Document, Manifests};
use hpalab_messages::{Message, problem};
use hpalab_model::Time;
use hpalab_model::pod::Resource;
use hpalab_model::prices::Prices;
use hpalab_yaml::emit;

use crate::history::History;
use crate::measures::{known, mean, of, share};
use crate::{Backtest, Row, scenario, words};

/// A proposal needs data for this share of the period, and for this long.
const LEAST_COVERAGE: f64 = 0.7;
const LEAST_DATA: Time = Time::hours(23);
/// A replay is poor where its mean gap is over both this many pods, and this share of the mean count.
const POOR_GAP: f64 = 0.75;
const POOR_SHARE: f64 = 0.15;
/// The pods must have had today's CPU request for this share of the period.
const LEAST_UNCHANGED: f64 = 0.7;
const CHART_POINTS: usize = 84;

pub(crate) struct Replay {
    /// The history is its first situation, and the person's own follow.
    pub document: Document,
    pub manifests: Manifests,
    pub run: Rc<Run>,
    pub history: History,
    pub backtest: Backtest,
    pub is_demand_hidden: bool,
    pub notes: Vec<Message>,
    scenario: String,
}

impl Replay {
    /// `own` is the text of the person's Scenarios. The error says why the history is of no use.
    pub fn new(objects: &Document, own: &str, history: History) -> Result<Self, Message> {
        let written = objects.manifests().ok_or_else(problem::edit_failed)?;
        let app = &written.setup.deployment.pod.containers.first().ok_or_else(problem::edit_failed)?.name;
        match (mean(of(&history.cpu, app)), mean(&history.replicas)) {
            (None, None) => return Err(words::no_series()),
            (None, Some(0.0)) => return Err(words::no_pods()),
            (None, Some(_)) => return Err(words::no_cpu(app)),
            (Some(_), None) => return Err(words::no_replicas()),
            _ => {}
        }
        let (coverage, mut measured) = (history.coverage(app), scenario::measure(written, &history));
        if let Some(spec) = measured.scenario["spec"].as_object_mut() {
            spec.shift_insert(0, "workload".to_owned(), written.workload().name.as_str().into());
        }
        // The person's own Scenario may have the usual name.
        let name = (1..)
            .map(|count| scenario::NAME.to_owned() + &"-".repeat(count - 1))
            .find(|name| !own.contains(name.as_str()));
        measured.scenario["metadata"]["name"] = name.into();
        let scenario = emit::document(&measured.scenario);
        let document = objects.with_text(format!("{}---\n{scenario}{own}", objects.text()));
        let analysis = analyze(&document);
        let (Some(run), Some(manifests)) = (analysis.run, analysis.reading.manifests) else {
            let fault = analysis.reading.diagnostics.into_iter().next();
            return Err(words::cannot_replay(fault.map_or_else(problem::edit_failed, |fault| fault.message)));
        };
        let mean_difference = hpalab_traffic::compare(&run).ok_or_else(words::no_replicas)?.mean_difference;
        Ok(Self {
            backtest: Backtest { mean_difference, coverage },
            is_demand_hidden: measured.is_demand_hidden,
            notes: measured.notes,
            document,
            manifests,
            run,
            history,
            scenario,
        })
    }

    pub fn app(&self) -> &str {
        &self.run.setup.deployment.pod.containers[0].name
    }

    pub fn is_close(&self) -> bool {
        self.backtest.mean_difference
            <= POOR_GAP.max(POOR_SHARE * mean(&self.history.replicas).unwrap_or(0.0))
    }

    /// Whether the pods mostly ran with another CPU request than the manifest has.
    pub fn was_resized(&self) -> bool {
        let request = self.run.setup.deployment.pod.containers[0].resources.request(&Resource::Cpu);
        let earlier = of(&self.history.cpu_requests, self.app());
        let is_today = |cores: f64| request.is_some_and(|request| (cores - request.as_f64()).abs() < 1e-4);
        known(earlier).next().is_some() && share(earlier, is_today) < LEAST_UNCHANGED
    }

    /// Why nothing may be proposed from this history.
    pub fn doubt(&self) -> Option<Message> {
        let (history, Backtest { mean_difference, coverage }) = (&self.history, self.backtest);
        let missing = history.outside.iter().find(|(_, values)| mean(values).is_none());
        let covered = Time((history.period.length().0 as f64 * coverage) as i64);
        if let Some(warning) = history.warnings.first() {
            Some(words::partial_reply(warning))
        } else if coverage < LEAST_COVERAGE {
            Some(words::thin_data(percent(100.0 * coverage)))
        } else if covered < LEAST_DATA {
            Some(words::short_period())
        } else if let Some((name, _)) = missing {
            Some(words::metric_missing(name))
        } else if self.was_resized() {
            Some(words::resized())
        } else {
            (!self.is_close()).then(|| words::poor_replay(brief(mean_difference)))
        }
    }

    /// A poor replay says nothing of cost or risk, so the observed count does.
    pub fn row(&self, mut row: Row) -> Row {
        let (figures, history) = (Figures::of(&self.run), &self.history);
        let hours = history.period.length().as_seconds() / 3600.0;
        let observed = mean(&history.replicas).unwrap_or(0.0)
            * hours
            * Prices::default().hourly(self.run.setup.deployment.pod.requests());
        row.chart.observed = highest(history.replicas.iter().copied(), history.replicas.len());
        Row {
            backtest: Some(self.backtest),
            cost: Some(if self.is_close() { figures.cost } else { observed }),
            over_request_percent: self.is_close().then_some(figures.over_request_percent),
            scenario: Some(self.scenario.clone()),
            ..row
        }
    }

    /// The counts of another run on this history.
    pub fn chart(&self, run: &Run) -> Vec<Option<i32>> {
        let (count, step) = (self.history.replicas.len(), self.history.period.step);
        highest((1..=count as i64).map(|index| run.trace.counts_at(step * index).desired.into()), count)
    }
}

fn highest(counts: impl Iterator<Item = f64>, length: usize) -> Vec<Option<i32>> {
    let counts: Vec<f64> = counts.collect();
    let parts = counts.chunks(length.div_ceil(CHART_POINTS).max(1));
    parts.map(|part| known(part).reduce(f64::max).map(|count| count as i32)).collect()
}
