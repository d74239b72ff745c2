//! The rows under the map in which a call is added or changed.

use hpalab_lab::Manifests;
use hpalab_lab::controls::control;
use hpalab_lab::edits::Edit;
use hpalab_lab::messages::system as words;
use hpalab_lab::model::Setting;
use hpalab_lab::model::system::{Callee, System};
use yew::prelude::*;

use crate::controls::ControlRow;
use crate::page::{Page, use_page};
use crate::state::Action;
use crate::widgets::{Select, ungrouped};

#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    NewCall,
    Call(usize),
    Dependency(usize),
}

pub fn panel(page: &Page, manifests: &Manifests, open: Open, show: &Callback<Option<Open>>) -> Option<Html> {
    let system = manifests.setup.system.as_ref()?;
    let sliders = |settings: &[Setting]| -> Html {
        let controls = settings.iter().filter_map(|setting| control(manifests, *setting));
        controls.map(|control| html!(<ControlRow {control} />)).collect()
    };
    Some(match open {
        Open::NewCall => html!(<NewCall system={system.clone()} {show} />),
        Open::Call(place) => {
            system.calls.get(place)?;
            let remove = page.then_close(Action::Edit(Edit::RemoveCall(place)), &show.reform(|()| None));
            let settings =
                [Setting::CallsPerRequest, Setting::CallRetries, Setting::CallTimeout].map(|of| of(place));
            html!(<>{sliders(&settings)}{page.button("small", words::remove_call(), remove)}</>)
        }
        Open::Dependency(place) => {
            sliders(&[Setting::MaxConnections(place), Setting::ConnectionsPerPod(place)])
        }
    })
}

#[derive(PartialEq, Properties)]
struct Props {
    system: System,
    show: Callback<Option<Open>>,
}

#[component]
fn NewCall(Props { system, show }: &Props) -> Html {
    let (page, chosen) = (use_page(), use_state(|| [system.own, 0]));
    let from = chosen[0].min(system.members.len() - 1);
    let callees: Vec<_> = system.possible_callees(from).into_iter().map(Some).chain([None]).collect();
    let to = chosen[1].min(callees.len() - 1);
    let name = |callee: &Option<Callee>| {
        callee.map_or_else(|| page.say(words::new_dependency()), |callee| system.name_of(callee).to_owned())
    };
    let menu = |label, names: Vec<String>, selected, chosen_with: Box<dyn Fn(usize) -> [usize; 2]>| {
        let (label, chosen) = (page.say(label), chosen.setter());
        let choose = Callback::from(move |place| chosen.set(chosen_with(place)));
        html!(<label class="field"><span class="hint">{&label}</span><Select {label} options={ungrouped(names)} {selected} {choose} /></label>)
    };
    let (added, callers) =
        (Open::Call(system.calls.len()), system.members.iter().map(|member| member.name.clone()));
    let add = page.then_close(
        Action::Edit(Edit::AddCall { from, to: callees[to] }),
        &show.reform(move |()| Some(added)),
    );
    html! {
        <div class="actions">
            {menu(words::caller(), callers.collect(), from, Box::new(|from| [from, 0]))}
            {menu(words::callee(), callees.iter().map(name).collect(), to, Box::new(move |to| [from, to]))}
            {page.button("small primary", words::add(), add)}
        </div>
    }
}
