//! The sliders: first those that the scenario turns on, and the rest by search.

mod range;
mod row;
mod search;

use std::rc::Rc;

use gloo::utils::document;
use hpalab_lab::Manifests;
use hpalab_lab::controls::{Item, control, featured, layout};
use hpalab_lab::explain::pace::pace;
use hpalab_lab::messages::frame as words;
use hpalab_lab::model::Setting;
use hpalab_lab::model::hpa::Direction;
pub use row::ControlRow;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Reveal};
use crate::tuner::Subject;
use crate::tuner::curves::{CurveKey, Drawn, use_curves};
use crate::widgets::input_value;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manifests: Option<Shared<Manifests>>,
    pub generation: u32,
    pub reveal: Option<Shared<Reveal>>,
    pub subject: Option<Subject>,
    pub is_dragging: bool,
}

#[component]
pub fn Controls(Props { manifests, generation, reveal, subject, is_dragging }: &Props) -> Html {
    let (page, query, shows_all) = (use_page(), use_state_eq(String::new), use_state_eq(|| false));
    let settings = use_featured(manifests.as_deref(), *generation, *is_dragging);
    let first: Vec<_> = settings
        .iter()
        .filter_map(|setting| control(manifests.as_deref()?, *setting))
        .map(Item::Control)
        .collect();
    let curves = use_curves(subject.as_ref(), &first, *is_dragging);

    let marked = use_state_eq(|| None);
    let setters = (query.setter(), shows_all.clone(), marked.setter());
    use_effect_with(reveal.clone(), move |reveal| {
        if let (Some(&Reveal::Control(setting)), (query, shows_all, marked)) = (reveal.as_deref(), setters) {
            query.set(String::new());
            shows_all.set(*shows_all || !settings.contains(&setting));
            marked.set(reveal.clone());
        }
    });
    // One render later, when the control is there.
    use_effect_with((*marked).clone(), |marked: &Option<Shared<Reveal>>| {
        if let Some(Reveal::Control(setting)) = marked.as_deref() {
            focus(*setting);
        }
    });

    let group = |items: Vec<Item>| -> Html {
        let items = items.into_iter().enumerate();
        items.map(|(place, item)| item_with_curve(&page, item, place, *generation, &curves)).collect()
    };
    let body = if query.trim().is_empty() && !*shows_all {
        let key = html!(<CurveKey curves={curves.clone()} subject={subject.clone().filter(|_| !curves.is_empty())} />);
        let mut first = first;
        let is_window = |item: &Item| matches!(item, Item::Control(own) if own.setting == Setting::Window(Direction::Down));
        let pace = manifests.as_ref().and_then(|manifests| pace(&manifests.setup));
        if let Some((place, pace)) = first.iter().position(is_window).zip(pace) {
            first.insert(place + 1, Item::Remark(pace));
        }
        html!(<div class="group featured"><>{group(first)}</>{key}</div>)
    } else {
        let sections =
            search::matching(manifests.as_deref().map(layout).unwrap_or_default(), &query, page.language);
        let none = sections
            .is_empty()
            .then(|| html!(<p class="group hint">{page.say(words::no_setting(query.trim()))}</p>));
        let sections = sections.into_iter().map(|section| {
            html!(<div key={section.group as usize} class="group"><h2>{page.say(section.group.title())}</h2><>{group(section.items)}</></div>)
        });
        html!(<><>{for sections}</>{none}</>)
    };
    let (label, typed, all) = (page.say(words::find_setting()), query.setter(), shows_all.clone());
    let cleared = query.setter();
    let toggle = move |_| {
        cleared.set(String::new());
        all.set(!*all);
    };
    html! {
        <div id="controls" class="controls" role="tabpanel">
            <div class="finder">
                <input type="search" aria-label={label.clone()} placeholder={label} value={(*query).clone()}
                    oninput={move |event: InputEvent| typed.set(input_value(&event))} />
                <button class="chip" aria-pressed={shows_all.to_string()} onclick={toggle}>{page.say(words::all_settings())}</button>
            </div>
            {body}
        </div>
    }
}

/// Within one text the list only grows, and not in a drag, so that no slider moves under the pointer.
#[hook]
fn use_featured(manifests: Option<&Manifests>, generation: u32, is_dragging: bool) -> Rc<[Setting]> {
    let known = use_memo(generation, |_| std::cell::RefCell::new(Vec::new()));
    let mut known = known.borrow_mut();
    let mut added = manifests.filter(|_| !is_dragging).map(featured).unwrap_or_default();
    added.retain(|setting| !known.contains(setting));
    known.extend(added);
    known[..].into()
}

pub fn item(page: &Page, item: Item, place: usize, generation: u32) -> Html {
    item_with_curve(page, item, place, generation, &[])
}

fn item_with_curve(page: &Page, item: Item, place: usize, generation: u32, curves: &[Drawn]) -> Html {
    match item {
        Item::Control(control) => {
            let key = format!("{generation}{}", element_id(control.setting));
            let curve = curves
                .iter()
                .find(|drawn| drawn.control.setting == control.setting)
                .map(|drawn| drawn.curve.clone());
            html!(<ControlRow {key} {control} {curve} />)
        }
        Item::Action { label, edit } => {
            html!(<button key={place} class="small" onclick={page.edit(edit)}>{page.say(label)}</button>)
        }
        Item::ScaleWith { label, method } => {
            html!(<button key={place} class="small" onclick={page.with(move |_| Action::ScaleWith(method))}>{page.say(label)}</button>)
        }
        Item::Remark(remark) => html!(<p key={place} class="hint">{page.rich(&remark)}</p>),
    }
}

fn element_id(setting: Setting) -> String {
    format!("set-{setting:?}").replace(|c: char| !c.is_ascii_alphanumeric(), "-")
}

fn focus(setting: Setting) -> Option<()> {
    let input = document().get_element_by_id(&element_id(setting))?.dyn_into::<HtmlElement>().ok()?;
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Center);
    input.scroll_into_view_with_scroll_into_view_options(&options);
    input.focus().ok()
}
