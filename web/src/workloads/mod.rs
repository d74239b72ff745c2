//! The bar that says which workload of the text is on screen, and leads to the others.

mod chooser;
mod errors;

use chooser::Chooser;
pub use errors::FindErrors;
use hpalab_lab::edits::Edit;
use hpalab_lab::input::Inventory;
use hpalab_lab::messages::{page as words, system};
use hpalab_lab::{Document, Manifests, Workload};
use yew::prelude::*;

use crate::deferred::use_held;
use crate::dialog::Dialog;
use crate::icons::{self, icon};
use crate::page::{Page, Shared, use_page};
use crate::state::Action;
use crate::widgets::{Select, ungrouped};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Document,
    pub manifests: Option<Shared<Manifests>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    Chooser,
    Errors,
}

/// It shows nothing unless there is a choice to make.
#[component]
pub fn WorkloadBar(Props { document, manifests }: &Props) -> Html {
    let (page, open) = (use_page(), use_state(|| None::<Open>));
    // The bar must not come and go while a syntax error is being typed.
    let is_unreadable = document.inventory().workloads().is_empty() && !document.text().trim().is_empty();
    let document = use_held(document.clone(), is_unreadable);
    let workloads = document.inventory().workloads();
    let errors = errors::use_errors_elsewhere(&document);
    let autoscalers = manifests.as_ref().and_then(|manifests| autoscaler_choice(&page, manifests));
    if workloads.len() < 2 && autoscalers.is_none() {
        return Html::default();
    }
    let show = |which: Option<Open>| {
        let open = open.setter();
        Callback::from(move |()| open.set(which))
    };
    let dialog = open.map(|which| {
        let (title, body) = match which {
            Open::Chooser => (
                words::choose_workload(),
                html!(<Chooser document={document.clone()} errors={errors.clone()} />),
            ),
            Open::Errors => {
                (words::errors_elsewhere(errors.len()), errors::list(&page, &errors, &show(None)))
            }
        };
        html!(<Dialog title={page.say(title)} close={show(None)}>{body}</Dialog>)
    });
    let id = document.options().workload.clone().unwrap_or_default();
    html! {
        <nav class="workloads" aria-label={page.say(words::workloads(workloads.len()))}>
            if workloads.len() > 1 {
                <button class="small workload" aria-haspopup="dialog" onclick={show(Some(Open::Chooser)).reform(|_| ())}>
                    <span class="hint">{page.say(words::workload())}</span>{" "}<b>{id}</b>{icon(icons::DOWN)}
                </button>
            }
            if let Some(autoscalers) = autoscalers {
                {autoscalers}
            }
            if workloads.len() > 1 {
                <span class="hint count">{page.say(words::workloads_here(workloads.len()))}</span>
            }
            if workloads.len() > 1 && document.inventory().system().is_none() {
                {page.button("link", system::run_together(), page.edit(Edit::AddSystem))}
            }
            if !errors.is_empty() {
                {page.button("tag warning", words::errors_elsewhere(errors.len()), show(Some(Open::Errors)).reform(|_| ()))}
            }
            // A bare `Option` changes the number of children, and Yew would make the button anew, without its focus.
            if let Some(dialog) = dialog {
                {dialog}
            }
        </nav>
    }
}

fn autoscaler_names(inventory: &Inventory, workload: &Workload) -> Vec<String> {
    workload.autoscalers.iter().map(|place| inventory.objects()[*place].choice_name()).collect()
}

/// Only where the workload has several.
fn autoscaler_choice(page: &Page, manifests: &Manifests) -> Option<Html> {
    let names =
        Some(autoscaler_names(&manifests.inventory, manifests.workload())).filter(|names| names.len() > 1)?;
    let running = manifests.hpa.as_ref().map(|(object, _)| object.choice_name());
    let selected = names.iter().position(|name| Some(name) == running.as_ref()).unwrap_or(0);
    let (label, options) = (page.say(words::autoscaler()), ungrouped(names.clone()));
    let choose = page.with(move |place: usize| Action::ChooseAutoscaler(names[place].clone()));
    Some(
        html!(<label class="field"><span class="hint">{&label}</span><Select label={label.clone()} {options} {selected} {choose} /></label>),
    )
}
