//! A cluster's workloads, sorted by any column.

use std::cmp::Ordering;

use hpalab_lab::audit::formats::{Column, Paths, labels as words, main_codes};
use hpalab_lab::audit::{Level, Report, Row};
use hpalab_lab::model::sorting::Sorting;
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Destination};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub report: Shared<Report>,
    /// Whether its workloads are those of the text on screen.
    pub is_of_text: bool,
    pub close: Callback<()>,
}

#[derive(Clone, Copy, PartialEq)]
struct Order {
    column: Column,
    is_reversed: bool,
}

impl Order {
    /// At first, names go up and figures go down. A row with no figure is last either way.
    fn compare(self, first: &Row, second: &Row) -> Ordering {
        let [own, other] = [first, second].map(|row| self.column.figure(row));
        let order = match self.column {
            Column::Workload => first.id().cmp(&second.id()),
            Column::Findings => first.by_importance(second),
            _ => other.partial_cmp(&own).unwrap_or(Ordering::Equal),
        };
        own.is_none().cmp(&other.is_none()).then(if self.is_reversed { order.reverse() } else { order })
    }

    fn direction(self) -> &'static str {
        if (self.column == Column::Workload) == self.is_reversed { "descending" } else { "ascending" }
    }
}

#[component]
pub fn Table(props: &Props) -> Html {
    let (page, columns) = (use_page(), Column::of(&props.report));
    let order = use_state(|| Order { column: Column::Findings, is_reversed: false });
    let unfolded = use_state(|| None::<usize>);
    let headings = columns.iter().map(|&column| {
        let (is_sorted, setter) = (order.column == column, order.setter());
        let next = Order { column, is_reversed: is_sorted && !order.is_reversed };
        html! {
            <th scope="col" aria-sort={is_sorted.then(|| order.direction())}>
                <button onclick={move |_| setter.set(next)}>{page.say(column.heading())}</button>
            </th>
        }
    });
    let mut rows: Vec<(usize, &Row)> = props.report.workloads.iter().enumerate().collect();
    rows.shared_sort_by(|(_, first), (_, second)| order.compare(first, second));
    let rows = rows.into_iter().map(|(place, row)| {
        let (is_unfolded, setter) = (*unfolded == Some(place), unfolded.setter());
        let toggle = Callback::from(move |_| setter.set((!is_unfolded).then_some(place)));
        let cell = |column: &Column| match column {
            Column::Workload => html! {
                <th scope="row"><button class="link" onclick={opener(&page, props, place, false)}>{row.id()}</button></th>
            },
            Column::Findings => html!(<td>{codes(&page, row, is_unfolded, toggle.clone())}</td>),
            _ => html!(<td class="figure">{column.text(row)}</td>),
        };
        html! {
            <tbody key={place}>
                <tr>{for columns.iter().map(cell)}<td class="figure">{chart(row)}</td></tr>
                if is_unfolded {
                    <tr class="details"><td colspan={(columns.len() + 1).to_string()}>{details(&page, props, place)}</td></tr>
                }
            </tbody>
        }
    });
    html! {
        <div class="scrolls">
            <table class="data">
                <thead><tr>{for headings}<th scope="col">{page.say(words::replicas())}</th></tr></thead>
                <>{for rows}</>
            </table>
        </div>
    }
}

/// A link holds a week of data, so it is only made on a click.
fn opener(page: &Page, props: &Props, place: usize, is_proposal: bool) -> Callback<MouseEvent> {
    let (report, is_of_text, close) = (props.report.clone(), props.is_of_text, props.close.clone());
    page.with(move |_| {
        let row = &report.workloads[place];
        close.emit(());
        if is_of_text {
            return Action::ChooseWorkload(row.workload.clone());
        }
        let link = row.proposal_link().filter(|_| is_proposal).unwrap_or_else(|| row.link());
        Action::Visit(Destination::Link(Box::new(link)))
    })
}

fn codes(page: &Page, row: &Row, is_unfolded: bool, onclick: Callback<MouseEvent>) -> Html {
    let (named, more) = main_codes(row);
    let tags = named.iter().map(|finding| tag(finding.level, &finding.code));
    html! {
        <button class="codes" aria-expanded={is_unfolded.to_string()} {onclick}>
            {for tags}
            if named.is_empty() {
                {page.say(words::no_findings())}
            } else if more > 0 {
                {format!("+{more}")}
            }
        </button>
    }
}

fn tag(level: Level, code: &str) -> Html {
    let class = match level {
        Level::Broken => Some("error"),
        Level::Waste => Some("warning"),
        Level::Advice => None,
    };
    html!(<span class={classes!("tag", class)}>{code}</span>)
}

fn details(page: &Page, props: &Props, place: usize) -> Html {
    let row = &props.report.workloads[place];
    let findings = row
        .findings
        .iter()
        .map(|own| html!(<li>{tag(own.level, &own.code)}{page.prose_line(&own.message)}</li>));
    html! {
        <div class="stack">
            <ul>{for findings}</ul>
            if let Some(proposal) = &row.proposal {
                <ul>{for proposal.changes.iter().map(|change| html!(<li><code>{change}</code></li>))}</ul>
                {for proposal.cautions.iter().map(|caution| html!(<p class="caution">{page.prose_line(caution)}</p>))}
            }
            {for row.notes.iter().map(|note| html!(<p class="hint">{page.prose_line(note)}</p>))}
            if row.proposal.is_some() {
                <div class="actions">{page.button("small", words::open_proposal(), opener(page, props, place, true))}</div>
            }
        </div>
    }
}

fn chart(row: &Row) -> Html {
    let Paths { observed, proposed, bounds } = Paths::of(&row.chart);
    html! {
        <>
            <svg viewBox={Paths::VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
                <path class="observed" d={observed} /><path class="bounds" d={bounds} /><path class="proposed" d={proposed} />
            </svg>
            {row.chart.range()}
        </>
    }
}
