//! A workload's situations against their goals, and the ways to add one.

mod rows;

use std::time::Duration;

use hpalab_lab::edits::situations;
use hpalab_lab::experiment::stress;
use hpalab_lab::goals::{self, Measure};
use hpalab_lab::messages::{Message, course as labels};
use hpalab_lab::{Document, Manifests, Run};
pub use rows::CheckSituations;
use rows::{Cell, Row};
use yew::platform::time::sleep;
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Tool};
use crate::task::{SETTLE, ask, use_task};
use crate::widgets::{Select, ungrouped};

mod words {
    hpalab_lab::messages::catalog! {
        situations = "Situations" | "情形";
        situation = "Situation" | "情形";
        add = "Add a situation…" | "添加情形…";
        rollout = "A rollout at the peak" | "高峰时发布";
        event = "A sale or another event" | "促销或其他活动";
        copy = "A copy of this one" | "当前情形的副本";
        as_written = "As written. Checking other timings…" | "按原样运行的结果。正在检查其他时机…";
        at_worst = "At the worst timing of syncs and scrapes" | "同步与采集时机最不利时的结果";
        no_goals = "Set goals under Tune to compare them." | "在“调优”中设定目标，即可对比各情形。";
    }
}

/// Longer than two frames, so that a moving slider has the cores to itself.
const PAUSE: Duration = Duration::from_millis(35);

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    /// The one that was run.
    pub document: Document,
}

#[component]
pub fn Grid(Props { run, document }: &Props) -> Html {
    let page = use_page();
    let quick = use_memo(run.clone(), |run| {
        document.manifests().map(|own| rows::at_once(own, run)).unwrap_or_default()
    });
    let (rows, measures) = &*quick;
    let lacks_rows = rows.iter().any(|row| row.cells.is_none() && row.fault.is_none());
    let task = use_task(Some(document.clone()), async move |document, publish| {
        if lacks_rows {
            sleep(PAUSE).await;
            publish.emit((false, ask(&CheckSituations::new(&document, false)).await?));
        }
        sleep(SETTLE).await;
        publish.emit((true, ask(&CheckSituations::new(&document, true)).await?));
        Ok(())
    });
    let (is_final, rows) = task.value.as_deref().map_or((false, rows), |(is_final, rows)| (*is_final, rows));

    // A row that is not there yet keeps its last figures, dimmed, so that nothing jumps in a drag.
    let last = use_mut_ref(Vec::<Row>::new);
    let with_cells = |row: &Row| {
        let earlier = || last.borrow().iter().find(|old| old.name == row.name)?.cells.clone();
        Row { cells: row.cells.clone().or_else(earlier), ..row.clone() }
    };
    let shown: Vec<Row> = rows.iter().map(with_cells).collect();
    let body: Html = (shown.iter().zip(rows))
        .map(|(row, fresh)| {
            row_view(&page, row, measures, row.name == run.setup.scenario.name, fresh.cells.is_none())
        })
        .collect();
    last.replace(shown);
    let status = match (measures.is_empty(), is_final) {
        (true, _) => words::no_goals(),
        (_, true) => words::at_worst(),
        (_, false) => words::as_written(),
    };
    html! {
        <section class="situations" aria-label={page.say(words::situations())} aria-busy={(!is_final).to_string()}>
            <table>
                <thead><tr>
                    <th scope="col">{page.say(words::situation())}</th>
                    {for measures.iter().map(|measure| html!(<th scope="col">{page.say(goals::label(*measure))}</th>))}
                </tr></thead>
                <tbody>{body}</tbody>
            </table>
            <div class="aside">
                {adder(&page, document)}
                <span class="hint">{page.say(status)}</span>
                {task.show_fault(&page)}
            </div>
        </section>
    }
}

fn row_view(page: &Page, row: &Row, measures: &[Measure], is_chosen: bool, is_behind: bool) -> Html {
    let cell = |measure: &Measure| {
        let found = row.cells.iter().flatten().find(|cell| cell.measure == *measure as usize);
        let Some(Cell { value, sentence, is_met, .. }) = found else {
            return html!(<td class="hint">{if row.cells.is_some() { "–" } else { "…" }}</td>);
        };
        let (class, mark, name) =
            if *is_met { ("met", "✓", labels::met()) } else { ("missed", "✕", labels::missed()) };
        html!(<td {class} title={sentence.say(page)}><span role="img" aria-label={page.say(name)}>{mark}</span>{" "}{value.show(page)}</td>)
    };
    html! {
        <tr key={row.name.clone()} class={classes!(is_behind.then_some("awaited"))}>
            <th scope="row">{button(page, &row.name, is_chosen)}</th>
            if let Some(fault) = &row.fault {
                <td class="fault" colspan={measures.len().max(1).to_string()}>{fault.show(page)}</td>
            } else {
                {for measures.iter().map(cell)}
            }
        </tr>
    }
}

/// In place of the grid, while the chosen situation has no run.
pub fn chooser(page: &Page, manifests: &Manifests) -> Html {
    let buttons = manifests
        .situation_objects()
        .map(|own| button(page, own.situation_name(), own.place == manifests.scenario.place));
    html!(<div class="actions situations" role="group" aria-label={page.say(words::situations())}>{for buttons}</div>)
}

fn button(page: &Page, name: &str, is_chosen: bool) -> Html {
    html!(<button class="chip" aria-pressed={is_chosen.to_string()} onclick={page.on(Action::ChooseSituation(name.to_owned()))}>{name}</button>)
}

/// A menu of situations to add.
pub fn adder(page: &Page, document: &Document) -> Html {
    type Choice = (Message, fn(&Document, &Manifests) -> Action);
    let choices: [Choice; 3] = [
        (words::rollout(), with_rollout),
        (words::event(), |_, _| Action::ShowTool(Tool::Event)),
        (words::copy(), |document, own| {
            Action::apply(situations::add(document, "copy", situations::copy(own)), false)
        }),
    ];
    let options = ungrouped(
        [words::add()]
            .into_iter()
            .chain(choices.iter().map(|(label, _)| label.clone()))
            .map(|label| page.say(label)),
    );
    let (document, sender) = (document.clone(), page.clone());
    let choose = Callback::from(move |place: usize| {
        if let Some(((_, action), manifests)) =
            place.checked_sub(1).and_then(|place| choices.get(place)).zip(document.manifests())
        {
            sender.send(action(&document, manifests));
        }
    });
    html!(<Select label={page.say(words::add())} {options} selected={0} {choose} />)
}

fn with_rollout(document: &Document, manifests: &Manifests) -> Action {
    Action::apply(stress::with_rollout_at_peak(document, manifests), false)
}
