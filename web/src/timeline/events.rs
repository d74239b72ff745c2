//! The scenario's events as things to add, drag, resize and remove.

use hpalab_lab::Run;
use hpalab_lab::edits::{Edit, events};
use hpalab_lab::explain::log::scenario_event;
use hpalab_lab::messages::page as words;
use hpalab_lab::model::Time;
use hpalab_lab::model::event::Event;
use hpalab_lab::model::sorting::Sorting;
use yew::prelude::*;

use super::axis::View;
use super::drag::Axis;
use super::handle::Handle;
use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Selection};
use crate::widgets::{Select, ungrouped};

const MOST_MARKERS: usize = 200;
/// A marker shows its name where the next one is at least this far away.
const LABEL_PIXELS: f64 = 48.0;
/// Markers nearer than this are set side by side.
const PIN_PIXELS: f64 = 6.0;

#[derive(PartialEq, Properties)]
pub struct AddProps {
    pub at: Time,
    pub is_table: bool,
    pub further: Vec<(&'static str, hpalab_lab::messages::Message)>,
}

#[component]
pub fn AddEvent(&AddProps { at, is_table, ref further }: &AddProps) -> Html {
    let (page, at) = (use_page(), Time::seconds(at.0 / 1000));
    // Hand-written pods do not roll out or get lost.
    let kinds = events::scenario_kinds()
        .into_iter()
        .filter(|(kind, _)| !is_table || !matches!(*kind, "Rollout" | "Rollback" | "LosePods"));
    let (kinds, names): (Vec<_>, Vec<_>) = kinds.chain(further.iter().cloned()).unzip();
    let options = ungrouped([words::add_event_short()].into_iter().chain(names).map(|name| page.say(name)));
    let choose = page.with(move |place: usize| {
        Action::Edit(Edit::AddEvent { kind: kinds[place.max(1) - 1], at, pod: None })
    });
    let label = page.say(words::add_event(at.clock()));
    html!(<span class="add-event" title={label.clone()}><Select {label} {options} selected={0} {choose} /></span>)
}

#[derive(PartialEq, Properties)]
pub struct MarkersProps {
    pub run: Shared<Run>,
    pub view: View,
    pub selection: Option<Selection>,
}

/// The events that no lane shows: those of the whole scenario, and those whose pod was not there.
#[component]
pub fn Markers(MarkersProps { run, view, selection }: &MarkersProps) -> Html {
    let page = use_page();
    let events = run
        .setup
        .scenario
        .events
        .iter()
        .filter(|event| event.action.pod().is_none() || run.trace.idle_events.contains(&event.index));
    let events: Vec<&Event> = events.filter(|event| is_in_view(event, *view)).take(MOST_MARKERS).collect();
    let mut markers: Vec<(usize, Html)> = (events.iter().enumerate())
        .map(|(place, event)| {
            let next = events.get(place + 1).map_or(view.until, |next| next.at);
            let room = (view.percent(next) - view.percent(event.at).max(0.0)) / 100.0 * f64::from(view.width);
            let is_crowding = |earlier: &&&Event| (view.percent(event.at) - view.percent(earlier.at)) * f64::from(view.width) < 100.0 * PIN_PIXELS;
            let crowd = events[..place].iter().filter(is_crowding).count();
            let room = Some(room).filter(|room| *room >= LABEL_PIXELS);
            let handles = handles(&page, run, event, *view, *selection, room);
            (event.index, html!(<span key={event.index} class="marker" style={format!("--crowd:{crowd}")}>{handles}</span>))
        })
        .collect();
    // In the text's order, since moving an element past another would end its drag.
    markers.shared_sort_by_key(|(index, _)| *index);
    markers.into_iter().map(|(_, marker)| marker).collect()
}

pub fn is_in_view(event: &Event, view: View) -> bool {
    event.at <= view.until && event.at + event.action.duration().unwrap_or_default() >= view.from
}

/// A pin, or a bar with a handle at its end. `room` is the pixels free for its name.
pub fn handles(
    page: &Page,
    run: &Run,
    event: &Event,
    view: View,
    selection: Option<Selection>,
    room: Option<f64>,
) -> Html {
    let (index, own, duration) = (event.index, Some(Selection::Event(event.index)), event.action.duration());
    let name = page.say(scenario_event(event, &run.setup));
    let set = |key: &'static str| {
        move |[seconds, _]: [f64; 2]| Edit::EventFields {
            index,
            fields: vec![(key, Time::from_seconds(seconds).to_string())],
        }
    };
    let (left, right) =
        (view.percent(event.at).max(0.0), view.percent(event.at + duration.unwrap_or_default()).min(100.0));
    let class = classes!(
        if duration.is_some() { "bar-event" } else { "pin" },
        run.trace.idle_events.contains(&index).then_some("idle"),
    );
    let limits = events::limits(&run.setup.scenario, event);
    let (select, remove) = (page.on(Action::Select(own)), page.edit(Edit::RemoveEvent(index)));
    html! {
        <key={index}>
            <Handle {class} style={format!("left:{left:.3}%;--length:{:.3}%", right - left)} x={Axis::of_time(view, event.at, limits.at)}
                edit={set("at")} is_selected={selection == own} label={page.say(words::event_handle(&name, event.at.clock()))} select={select.clone()} remove={remove.clone()}>
                {room.map(|room| html!(<span style={format!("max-width:{:.0}px", room - 16.0)}>{&name}</span>))}
            </Handle>
            if let Some(duration) = duration {
                <Handle class="edge" style={format!("left:{right:.3}%")} x={Axis::of_time(view, duration, limits.duration)} edit={set("duration")}
                    label={page.say(words::end_of(&name))} {select} {remove} />
            }
        </>
    }
}
