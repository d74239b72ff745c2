//! The result of an audit. It is what `audit --json` prints and the page reads, so keys are only ever added.

use std::cmp::Ordering;

use hpalab_explain::format::{money, signed_percent};
use hpalab_messages::{Message, paste};
use hpalab_model::prices::Prices;
use hpalab_share::link::Link;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::words;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    /// [`Report::FORMAT`].
    pub format: String,
    /// In RFC 3339. `None` without Prometheus.
    pub from: Option<String>,
    pub until: Option<String>,
    /// What matters most comes first.
    pub workloads: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Row {
    pub namespace: String,
    pub name: String,
    pub kind: String,
    /// As `--workload` takes it.
    pub workload: String,
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub backtest: Option<Backtest>,
    /// Of requests over the period, at the default prices.
    pub cost: Option<f64>,
    pub over_request_percent: Option<f64>,
    pub proposal: Option<Proposal>,
    /// Why there is no proposal, and what was assumed.
    pub notes: Vec<String>,
    pub chart: Chart,
    /// Its objects, with no more than a link holds, and its history as a Scenario.
    pub manifests: String,
    pub scenario: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Finding {
    pub code: String,
    pub message: String,
    pub level: Level,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// It harms the service, or the autoscaler does not work.
    Broken,
    /// It costs money.
    Waste,
    #[default]
    #[serde(other)]
    Advice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Backtest {
    pub mean_difference: f64,
    /// The share of the period for which there is data.
    pub coverage: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Proposal {
    /// The workload and its autoscaler, whole.
    pub objects: Vec<Value>,
    pub cost: f64,
    pub over_request_percent: f64,
    pub changes: Vec<String>,
    pub cautions: Vec<String>,
    /// As in [`Row::manifests`], with the change applied.
    pub manifests: String,
}

/// Replica counts.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Chart {
    pub min: Option<i32>,
    pub max: Option<i32>,
    /// In equal parts of the period, each at its highest. Without a history, the one count that the manifests show.
    pub observed: Vec<Option<i32>>,
    pub proposed: Vec<Option<i32>>,
}

pub struct Summary {
    pub broken: usize,
    pub proposals: usize,
    /// Before and after.
    pub costs: Option<[f64; 2]>,
}

impl Report {
    pub const FORMAT: &str = "hpalab/audit/v1";

    pub fn new(mut workloads: Vec<Row>, period: Option<[String; 2]>) -> Self {
        workloads.sort_by(Row::by_importance);
        let [from, until] = period.map_or([None, None], |ends| ends.map(Some));
        Self { format: Self::FORMAT.to_owned(), from, until, workloads }
    }

    /// Whether a text means to be one, whole or not.
    pub fn is_one(text: &str) -> bool {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        text.starts_with('{') && text.contains(&format!("\"{}\"", Self::FORMAT))
    }

    pub fn read(text: &str) -> Result<Self, Message> {
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| words::report_damaged(error.line()))
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only texts and numbers")
    }

    pub fn summary(&self) -> Summary {
        let rows = || self.workloads.iter();
        let before = rows().filter_map(|row| row.cost).reduce(|sum, cost| sum + cost);
        Summary {
            broken: rows().filter(|row| row.level() == Some(Level::Broken)).count(),
            proposals: rows().filter(|row| row.proposal.is_some()).count(),
            costs: before.map(|before| [before, before - rows().filter_map(Row::saving).sum::<f64>()]),
        }
    }

    pub fn headline(&self) -> Message {
        let Summary { broken, proposals, costs } = self.summary();
        let second = match costs {
            None if self.from.is_none() => words::no_history(),
            Some([before, after]) if proposals > 0 && before > 0.0 => words::proposals_save(
                proposals,
                show_cost(before),
                show_cost(after),
                signed_percent(after / before - 1.0),
            ),
            _ => words::no_proposals(),
        };
        paste::then(words::workloads_broken(self.workloads.len(), broken), second)
    }
}

pub fn show_cost(cost: f64) -> String {
    money(&Prices::default().currency, cost)
}

impl Row {
    pub fn id(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }

    pub fn level(&self) -> Option<Level> {
        self.findings.iter().map(|finding| finding.level).min()
    }

    pub fn saving(&self) -> Option<f64> {
        Some(self.cost? - self.proposal.as_ref()?.cost)
    }

    /// The broken first, then by what a change saves, then by the findings.
    pub fn by_importance(&self, other: &Self) -> Ordering {
        let key = |row: &Self| {
            let (is_broken, saving) = (row.level() == Some(Level::Broken), row.saving().unwrap_or(0.0));
            let harm = row.over_request_percent.filter(|_| is_broken).unwrap_or(0.0);
            (!is_broken, -harm, -saving, row.level().map_or(3, |level| level as u8), row.id())
        };
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }

    fn text(&self, manifests: &str) -> String {
        self.scenario
            .iter()
            .fold(manifests.to_owned(), |text, scenario| format!("{}\n---\n{scenario}", text.trim_end()))
    }

    /// To today's settings, on the workload's own history.
    pub fn link(&self) -> Link {
        Link { text: self.text(&self.manifests), ..Link::default() }
    }

    /// To the proposal, with today's settings as the baseline.
    pub fn proposal_link(&self) -> Option<Link> {
        let (text, today) = (self.text(&self.proposal.as_ref()?.manifests), Some(self.text(&self.manifests)));
        Some(Link { text, baseline: today.clone(), original: today, ..Link::default() })
    }
}
