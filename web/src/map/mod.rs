//! A System's services and the calls between them, at the time under the cursor.

mod boxes;
mod editing;
mod layout;

use boxes::Facts;
pub use boxes::LEAST_FAILING;
use editing::Open;
use hpalab_lab::explain::format::decimal;
use hpalab_lab::messages::{page as labels, system as words};
use hpalab_lab::model::Time;
use hpalab_lab::{Manifests, Run};
use layout::{BOX, Layout};
use yew::prelude::*;

use crate::icons;
use crate::page::{Mode, Page, Shared, use_page};
use crate::state::Action;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub manifests: Shared<Manifests>,
    pub at: Time,
}

/// For each workload of the System, a handler that puts it on screen. A lesson is about one workload, and has none.
pub fn openers(page: &Page, manifests: &Manifests) -> Vec<Callback<MouseEvent>> {
    let workloads = manifests.member_workloads().filter(|_| page.mode == Mode::Free);
    workloads.map(|workload| page.on(Action::ChooseWorkload(workload.id.clone()))).collect()
}

#[component]
pub fn Map(Props { run, manifests, at }: &Props) -> Html {
    let (page, open) = (use_page(), use_state_eq(|| None::<Open>));
    let Some((system, whole)) = run.setup.system.as_ref().zip(run.trace.system.as_ref()) else {
        return Html::default();
    };
    let (layout, is_free, setter) = (Layout::of(system), page.mode == Mode::Free, open.setter());
    let (show, openers) = (Callback::from(move |which| setter.set(which)), openers(&page, manifests));
    let toggle = |which: Open| {
        let next = Some(which).filter(|which| *open != Some(*which));
        (next.is_none(), Some(show.reform(move |_| next)).filter(|_| is_free))
    };
    let button = |class: &'static str,
                  [x, y]: [i32; 2],
                  title,
                  (is_pressed, onclick): (bool, Option<Callback<MouseEvent>>),
                  face: Html| {
        html! {
            <button {class} style={format!("--x:{x};top:{y}px")} title={page.say(title)} aria-pressed={is_pressed.to_string()}
                disabled={onclick.is_none()} {onclick}>{face}</button>
        }
    };
    let (mut buttons, mut arrows) = (Vec::new(), Vec::new());
    for (place, member) in system.members.iter().enumerate() {
        let face = Facts::of_workload(whole, place, *at).show(&page, system.short_name(place));
        let state = (place == system.own, openers.get(place).cloned());
        buttons.push(button(
            "service",
            layout.corners[place],
            words::open_service(&member.name),
            state,
            face,
        ));
    }
    for (place, own) in system.dependencies.iter().enumerate() {
        let face = Facts::of_dependency(own, whole.connections[place].at(*at)).show(&page, &own.name);
        let (corner, state) = (layout.corners[system.members.len() + place], toggle(Open::Dependency(place)));
        buttons.push(button("service dependency", corner, words::edit_dependency(&own.name), state, face));
    }
    for (place, (call, points)) in system.calls.iter().zip(&layout.arrows).enumerate() {
        let is_failing = whole.calls[place].failing.at(*at) >= LEAST_FAILING;
        arrows.push(html!(<path class={is_failing.then_some("failing")} d={layout::path(points)} />));
        let retries = if call.retries > 0 { format!(" ↻{}", call.retries) } else { String::new() };
        let title = words::edit_call(&system.members[call.from].name, system.name_of(call.to));
        let face = format!("×{}{retries}", decimal(call.per_request, 2)).into();
        buttons.push(button("call", layout.labels[place], title, toggle(Open::Call(place)), face));
    }
    let ([width, height], [box_width, box_height]) = (layout.size, BOX);
    let style =
        format!("--width:{width};height:{height}px;--box-width:{box_width};--box-height:{box_height}px");
    html! {
        <figure class="map">
            <figcaption>
                <h2>{page.say(words::map_at(at.clock()))}</h2>
                {toggle(Open::NewCall).1.map(|onclick| page.button("link", words::add_call(), onclick))}
            </figcaption>
            <div class="map-view" tabindex="0" role="group" aria-label={page.say(words::whole())}>
                <div {style}><svg viewBox={format!("0 0 {width} {height}")} preserveAspectRatio="none" aria-hidden="true">{for arrows}</svg><>{for buttons}</></div>
            </div>
            if let Some(panel) = open.filter(|_| is_free).and_then(|open| editing::panel(&page, manifests, open, &show)) {
                <div class="map-panel">{panel}{page.icon_button(icons::CLOSE, labels::dismiss(), true, show.reform(|_| None))}</div>
            }
        </figure>
    }
}
