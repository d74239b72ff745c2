//! A search box over the list of workloads. The focus stays in the box, and the arrow keys move in the list.

use std::collections::BTreeSet;

use gloo::utils::document as dom;
use hpalab_lab::Document;
use hpalab_lab::input::{HPA_KIND, Inventory, Workload};
use hpalab_lab::messages::page as words;
use hpalab_lab::model::sorting::Sorting;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::errors::ErrorElsewhere;
use crate::dialog;
use crate::page::{Shared, use_page};
use crate::state::Action;
use crate::widgets::input_value;

/// How many rows Page Up and Page Down move.
const PAGE: usize = 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Document,
    pub errors: Shared<Vec<ErrorElsewhere>>,
}

#[derive(PartialEq)]
struct Listed {
    id: String,
    name: String,
    /// The namespace and the kind.
    place: String,
    autoscalers: String,
    has_scenario: bool,
    /// All of its words, in lower case.
    searched: String,
}

impl Listed {
    fn of(inventory: &Inventory, workload: &Workload) -> Self {
        let objects =
            workload.autoscalers.iter().chain(&workload.cron_hpas).map(|place| &inventory.objects()[*place]);
        let autoscalers =
            objects.map(|object| format!("{} {}", object.kind().replace(HPA_KIND, "HPA"), object.name()));
        let autoscalers = autoscalers.collect::<Vec<_>>().join(", ");
        Self {
            id: workload.id.clone(),
            name: workload.name.clone(),
            place: workload.namespace.iter().chain([&workload.kind]).cloned().collect::<Vec<_>>().join(" · "),
            has_scenario: !workload.scenarios.is_empty(),
            searched: format!("{} {} {autoscalers}", workload.id, workload.kind).to_lowercase(),
            autoscalers,
        }
    }
}

/// Those that have every word, with an exact name ahead of the rest.
fn matching(all: &[Shared<Listed>], query: &str) -> Vec<Shared<Listed>> {
    let query = query.trim().to_lowercase();
    let has_every_word =
        |listed: &&Shared<Listed>| query.split_whitespace().all(|word| listed.searched.contains(word));
    let mut found: Vec<_> = all.iter().filter(has_every_word).cloned().collect();
    found.shared_sort_by_key(|listed| {
        (listed.name != query && listed.id != query, !listed.name.contains(&query))
    });
    found
}

fn row_id(row: usize) -> String {
    format!("workload-{row}")
}

#[component]
pub fn Chooser(Props { document, errors }: &Props) -> Html {
    let (page, query, input) = (use_page(), use_state(String::new), use_node_ref());
    let all = use_memo(document.clone(), |document| {
        let inventory = document.inventory();
        let mut workloads: Vec<&Workload> = inventory.workloads().iter().collect();
        workloads.shared_sort_by_key(|workload| (&workload.namespace, &workload.name));
        workloads.into_iter().map(|workload| Shared::new(Listed::of(inventory, workload))).collect::<Vec<_>>()
    });
    let (found, chosen) = (matching(&all, &query), document.options().workload.as_ref());
    let active = use_state(|| found.iter().position(|listed| Some(&listed.id) == chosen).unwrap_or(0));
    use_effect_with((*active, query.clone()), |(active, _)| scroll_to(*active));
    // The list has no size until its dialog is open.
    let first = *active;
    let onfocus = move |_| scroll_to(first);

    let choose = use_callback((page.clone(), input.clone()), |id: String, (page, input)| {
        dialog::close_around(input);
        page.send(Action::ChooseWorkload(id));
    });
    let onkeydown = {
        let (active, last, choose) = (active.clone(), found.len().saturating_sub(1), choose.clone());
        let id = found.get(*active).map(|listed| listed.id.clone());
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                // An input method uses these keys itself.
                _ if event.is_composing() => return,
                "ArrowDown" => active.set(if *active == last { 0 } else { *active + 1 }),
                "ArrowUp" => active.set(active.checked_sub(1).unwrap_or(last)),
                "PageDown" => active.set(last.min(*active + PAGE)),
                "PageUp" => active.set(active.saturating_sub(PAGE)),
                "Enter" => id.iter().for_each(|id| choose.emit(id.clone())),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let oninput = {
        let (query, active) = (query.setter(), active.setter());
        move |event: InputEvent| {
            query.set(input_value(&event));
            active.set(0);
        }
    };
    let mut faulty: BTreeSet<&String> = errors.iter().filter_map(|error| error.workload.as_ref()).collect();
    faulty.extend(chosen.filter(|_| document.reading().has_errors()));
    let rows = found.iter().enumerate().map(|(row, listed)| html! {
        <Row {row} listed={listed.clone()} is_active={row == *active} is_chosen={Some(&listed.id) == chosen}
            has_errors={faulty.contains(&listed.id)} choose={choose.clone()} />
    });
    let label = page.say(words::search_workloads());
    let count = if found.len() == all.len() {
        words::workloads(all.len())
    } else {
        words::some_workloads(found.len(), all.len())
    };
    html! {
        <>
            <input ref={input} type="text" role="combobox" autofocus=true autocomplete="off" spellcheck="false" placeholder={label.clone()} aria-label={label}
                aria-autocomplete="list" aria-controls="workload-list" aria-expanded={(!found.is_empty()).to_string()}
                aria-activedescendant={(!found.is_empty()).then(|| row_id(*active))} {oninput} {onkeydown} {onfocus} />
            <p class="hint" role="status">{page.say(count)}</p>
            <ul id="workload-list" class="workload-list" role="listbox" aria-label={page.say(words::choose_workload())} hidden={found.is_empty()}>{for rows}</ul>
        </>
    }
}

fn scroll_to(row: usize) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    if let Some(element) = dom().get_element_by_id(&row_id(row)) {
        element.scroll_into_view_with_scroll_into_view_options(&options);
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    row: usize,
    listed: Shared<Listed>,
    is_active: bool,
    is_chosen: bool,
    has_errors: bool,
    choose: Callback<String>,
}

#[component]
fn Row(RowProps { row, listed, is_active, is_chosen, has_errors, choose }: &RowProps) -> Html {
    let (page, id) = (use_page(), listed.id.clone());
    let tags = [
        (*has_errors, "tag error", words::has_errors()),
        (listed.has_scenario, "tag", words::own_scenario()),
        (*is_chosen, "tag info", words::on_screen()),
    ];
    let tags = tags
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, class, text)| html!(<>{" "}<span {class}>{page.say(text)}</span></>));
    let autoscalers = if listed.autoscalers.is_empty() {
        page.say(words::no_autoscaler())
    } else {
        listed.autoscalers.clone()
    };
    html! {
        <li id={row_id(*row)} role="option" aria-selected={is_active.to_string()} onclick={choose.reform(move |_| id.clone())}>
            <b>{&listed.name}</b>{" "}
            <span class="hint">{&listed.place}{" · "}{autoscalers}</span>
            <span class="tags">{for tags}</span>
        </li>
    }
}
