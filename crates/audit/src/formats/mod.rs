//! An audit for people and for other programs.

mod chart;
mod html;
mod patch;

pub use chart::Paths;
use hpalab_explain::format::{decimal, percent};
use hpalab_messages::{Language, Message};
use hpalab_share::markdown::{escaped, table};
pub use html::html;
pub use patch::{Patched, patched};

use crate::report::show_cost;
use crate::{Level, Report, Row, words};

/// Of the findings that a cell names.
const MOST_CODES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Workload,
    Findings,
    ReplayGap,
    OverRequest,
    Cost,
    Saving,
}

impl Column {
    const ALL: [Self; 6] =
        [Self::Workload, Self::Findings, Self::ReplayGap, Self::OverRequest, Self::Cost, Self::Saving];

    /// Those that the report has figures for.
    pub fn of(report: &Report) -> &'static [Self] {
        if report.from.is_some() { &Self::ALL } else { &Self::ALL[..2] }
    }

    pub fn heading(self) -> Message {
        [words::workload, words::findings, words::replay_gap, words::over_request, words::cost, words::saving]
            [self as usize]()
    }

    /// `None` for a column of words, and where the row has no figure.
    pub fn figure(self, row: &Row) -> Option<f64> {
        match self {
            Self::Workload | Self::Findings => None,
            Self::ReplayGap => Some(row.backtest?.mean_difference),
            Self::OverRequest => row.over_request_percent,
            Self::Cost => row.cost,
            Self::Saving => row.saving(),
        }
    }

    pub fn text(self, row: &Row) -> String {
        let proposal = row.proposal.as_ref();
        let moved = |show: fn(f64) -> String, after: Option<f64>| {
            let shown = self.figure(row).into_iter().chain(after).map(show);
            shown.reduce(|before, after| format!("{before} → {after}"))
        };
        let text = match self {
            Self::Workload => Some(row.id()),
            Self::Findings => {
                let (codes, more) = main_codes(row);
                codes
                    .iter()
                    .map(|finding| finding.code.clone())
                    .chain((more > 0).then(|| format!("+{more}")))
                    .reduce(|all, code| all + ", " + &code)
            }
            Self::ReplayGap => moved(|gap| decimal(gap, 2), None),
            Self::OverRequest => moved(percent, proposal.map(|proposal| proposal.over_request_percent)),
            Self::Cost => moved(show_cost, proposal.map(|proposal| proposal.cost)),
            Self::Saving => moved(
                |saving| format!("{}{}", if saving < 0.0 { "−" } else { "" }, show_cost(saving.abs())),
                None,
            ),
        };
        text.unwrap_or_else(|| "–".to_owned())
    }
}

/// The findings that a table names, and how many it only counts. Advice is named only where there is nothing graver.
pub fn main_codes(row: &Row) -> (&[crate::Finding], usize) {
    let grave = row.findings.iter().filter(|finding| finding.level < Level::Advice).count();
    let named = &row.findings[..grave.clamp(1, MOST_CODES).min(row.findings.len())];
    (named, row.findings.len() - named.len())
}

/// With a row of headings.
pub fn rows(report: &Report, language: Language) -> Vec<Vec<String>> {
    let columns = Column::of(report);
    let rows = report.workloads.iter().map(|row| columns.iter().map(|column| column.text(row)).collect());
    [columns.iter().map(|column| column.heading().render(language)).collect()]
        .into_iter()
        .chain(rows)
        .collect()
}

/// What to know in order to read the table.
pub fn remarks(report: &Report) -> Vec<Message> {
    let period = report.from.as_ref().zip(report.until.as_ref());
    period.into_iter().flat_map(|(from, until)| [words::period(from, until), words::legend()]).collect()
}

/// All that is said of one workload, in the order in which it is read.
pub fn details(row: &Row) -> impl Iterator<Item = String> {
    let findings = row.findings.iter().map(|finding| format!("{}: {}", finding.code, finding.message));
    let proposal = row.proposal.iter().flat_map(|proposal| proposal.changes.iter().chain(&proposal.cautions));
    findings.chain(proposal.chain(&row.notes).cloned())
}

pub fn markdown(report: &Report, language: Language) -> String {
    let say = |message: Message| escaped(&message.render(language));
    let cells =
        rows(report, language).iter().map(|row| row.iter().map(|cell| escaped(cell)).collect()).collect();
    let mut blocks = vec![format!("# {}", say(words::title())), say(report.headline()), table(cells)];
    blocks.extend(remarks(report).into_iter().map(say));
    for row in &report.workloads {
        let items =
            details(row).map(|line| format!("- {}", escaped(&line))).reduce(|list, item| list + "\n" + &item);
        blocks.extend(items.map(|items| format!("## {}\n\n{items}", escaped(&row.id()))));
    }
    blocks.join("\n\n") + "\n"
}

pub fn csv(report: &Report) -> String {
    // A spreadsheet would take these as the start of a formula.
    let text = |text: &str| {
        if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}") } else { text.to_owned() }
    };
    let number = |value: Option<f64>| value.map(|value| decimal(value, 4)).unwrap_or_default();
    let headings = "namespace name kind findings meanDifference cost overRequestPercent proposedCost proposedOverRequestPercent changes notes";
    let rows = report.workloads.iter().map(|row| {
        let (proposal, codes) =
            (row.proposal.as_ref(), row.findings.iter().map(|finding| finding.code.as_str()));
        let names = [&row.namespace, &row.name, &row.kind, &codes.collect::<Vec<_>>().join(" ")]
            .map(|name| text(name));
        let figures = [Column::ReplayGap, Column::Cost, Column::OverRequest].map(|column| column.figure(row));
        let proposed = [proposal.map(|own| own.cost), proposal.map(|own| own.over_request_percent)];
        let sentences = [proposal.map_or(String::new(), |own| own.changes.join("; ")), row.notes.join(" ")]
            .map(|all| text(&all));
        names
            .into_iter()
            .chain(figures.into_iter().chain(proposed).map(number))
            .chain(sentences)
            .collect::<Vec<_>>()
    });
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    for row in [headings.split(' ').map(str::to_owned).collect()].into_iter().chain(rows) {
        writer.write_record(row).expect("it writes to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("it writes to memory")).into_owned()
}

/// The words of a front end's own table.
pub mod labels {
    pub use crate::words::{
        chart_legend, close_audit, cluster, how_to_fill, no_findings, open_audit, open_proposal,
        paste_cluster, reading_workloads, replicas, topic,
    };
}
