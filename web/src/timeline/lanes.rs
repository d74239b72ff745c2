//! One lane for each pod. Only the lanes in view exist in the page, so thousands scroll smoothly.

use hpalab_lab::Run;
use hpalab_lab::edits::Edit;
use hpalab_lab::edits::table::TableEdit;
use hpalab_lab::explain::sync::Sync;
use hpalab_lab::messages::{charts, page as words};
use hpalab_lab::model::context::OtherPods;
use hpalab_lab::model::event::Event;
use hpalab_lab::model::pod::PodName;
use hpalab_lab::model::sorting::Sorting;
use hpalab_lab::sim::lanes::Span;
use web_sys::Element;
use yew::prelude::*;

use super::axis::View;
use super::lane_canvas::LaneCanvas;
use super::rows::{Row, rows};
use super::{badge, events, lane};
use crate::deferred::{Behind, Deferred};
use crate::page::{Mode, Page, Shared, use_page};
use crate::state::{Action, Selection};
use crate::theme::Palette;
use crate::widgets::is_within;

/// In CSS pixels.
pub const ROW_HEIGHT: usize = 15;
const ROWS_IN_VIEW: usize = 22;
const ROWS_WHEN_TALL: usize = 48;
/// Rows kept beyond each edge, so that scrolling and tabbing find them there.
const SPARE_ROWS: usize = 2;
const LONGEST_PREFIX: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub sync: Option<Shared<Sync>>,
    pub view: View,
    pub selection: Option<Selection>,
    pub palette: Shared<Palette>,
}

#[component]
pub fn Lanes(props: &Props) -> Html {
    let Props { run, sync, view, .. } = props;
    let (page, scrolled, unfolded) = (use_page(), use_state_eq(|| 0_usize), use_state(Vec::<PodName>::new));
    let (only_present, is_tall) = (use_state(|| false), use_state(|| false));
    let lanes = Shared(use_memo(run.clone(), |run| run.trace.lanes(run.setup.scenario.duration)));
    let legend = use_memo((lanes.clone(), page.clone()), |(lanes, page)| lane::legend(page, lanes));
    let during =
        sync.as_ref().filter(|_| *only_present).map_or([view.from, view.until], |sync| [sync.at(); 2]);
    let rows = use_memo((run.clone(), during, (*unfolded).clone()), |(run, during, unfolded)| {
        rows(run, &lanes, *during, unfolded)
    });

    let in_view = rows.len().min(if *is_tall { ROWS_WHEN_TALL } else { ROWS_IN_VIEW });
    let first = (*scrolled).min(rows.len() - in_view).saturating_sub(SPARE_ROWS);
    let shown = rows.iter().enumerate().skip(first).take(in_view + 2 * SPARE_ROWS);
    let pods: Vec<_> =
        shown.clone().map(|(_, row)| if let Row::Pods { id, .. } = row { Some(*id) } else { None }).collect();
    // The spans follow a drag, and the labels catch up; unless what is dragged may be among them.
    let has_handles = run.setup.scenario.events.iter().any(|event| event.action.pod().is_some());
    let is_behind = use_context::<Behind>() == Some(Behind(true)) && !has_handles;
    let shown = shown.filter(|_| !is_behind).map(|(place, row)| {
        let style = format!("top:{}px", place * ROW_HEIGHT);
        match *row {
            Row::Revision { revision, pods } => {
                let heading = match run.setup.context.other_pods.as_ref().filter(|_| revision == OtherPods::REVISION) {
                    Some(owner) => charts::other_pods(&owner.kind, &owner.name, pods),
                    None => words::revision(revision, pods),
                };
                html!(<div key={place} class="revision" {style}>{page.say(heading)}</div>)
            }
            Row::Pods { id, count } => {
                let name = run.trace.pods[id as usize];
                let unfolded = unfolded.clone();
                let unfold = Callback::from(move |_| unfolded.set([&unfolded[..], &[name]].concat()));
                let open = if count > 1 { unfold } else { page.on(Action::Select(Some(Selection::Pod(name)))) };
                let class = classes!("lane", (props.selection == Some(Selection::Pod(name))).then_some("selected"));
                let pod = run.setup.pod_name(name);
                let label = page.say(if count > 1 { words::unfold(&pod, count) } else { words::select_pod(&pod) });
                let own = events_of(run, name, *view);
                html! {
                    <div key={place} {class} {style} data-pod={pod.clone()}>
                        <button class="name" title={label.clone()} aria-label={label} onclick={open.clone()}>
                            <bdi>{if count > 1 { page.say(hpalab_lab::messages::why::pods(count)) } else { short(&pod, name, run) }}</bdi>
                        </button>
                        <div class="plot" onclick={Some(open).filter(|_| count == 1).map(only_beside_buttons)} onpointermove={tooltip(&page, &lanes, id, *view)}>
                            {sync.as_ref().and_then(|sync| badge::of_pod(&page, sync, id, &own, *view))}
                            {own.iter().map(|event| events::handles(&page, run, event, *view, props.selection, None)).collect::<Html>()}
                        </div>
                    </div>
                }
            }
        }
    });

    let onscroll = {
        let scrolled = scrolled.setter();
        move |event: web_sys::Event| {
            scrolled.set(event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / ROW_HEIGHT)
        }
    };
    let toggle = |state: &UseStateHandle<bool>, label| {
        let flipped = state.clone();
        html!(<button class="link" aria-pressed={state.to_string()} onclick={move |_| flipped.set(!*flipped)}>{page.say(label)}</button>)
    };
    let is_free = page.mode == Mode::Free;
    let hint =
        (rows.len() > in_view).then(|| words::scroll_lanes(rows.len())).or(is_free.then(words::lanes_hint));
    let mode = match run.setup.scenario.table {
        Some(_) => {
            page.button("link", words::back_to_load_model(), page.edit(Edit::Table(TableEdit::Discard)))
        }
        None => page.button("link", words::write_by_hand(), page.on(Action::WritePodsByHand)),
    };
    html! {
        <figure class="lanes" style={format!("--row:{ROW_HEIGHT}px")}>
            <figcaption><h2>{page.say(words::pods())}</h2>{(*legend).clone()}</figcaption>
            <div class="scroller" style={format!("height:{}px", in_view * ROW_HEIGHT)} {onscroll}>
                <div style={format!("height:{}px", rows.len() * ROW_HEIGHT)}>
                    <LaneCanvas lanes={lanes.clone()} {pods} first_row={first} view={*view} palette={props.palette.clone()} />
                    <Deferred {is_behind}>{for shown}</Deferred>
                </div>
            </div>
            <div class="lane-tools">
                <span class="hint">{hint.map(|hint| page.say(hint))}</span>
                if rows.len() > ROWS_IN_VIEW || *only_present {
                    {toggle(&only_present, if *only_present { words::show_all_pods() } else { words::only_present() })}
                    {toggle(&is_tall, if *is_tall { words::fewer_rows() } else { words::more_rows() })}
                }
                {is_free.then_some(mode)}
            </div>
        </figure>
    }
}

/// A long name gives way to its revision and number, which are what tell pods apart.
fn short(written: &str, name: PodName, run: &Run) -> String {
    let is_long = run.setup.deployment.name.len() > LONGEST_PREFIX && run.setup.scenario.table.is_none();
    if is_long { name.under("…") } else { written.to_owned() }
}

/// Names the span under the pointer.
fn tooltip(page: &Page, lanes: &Shared<Vec<Vec<Span>>>, id: u32, view: View) -> Callback<PointerEvent> {
    let (page, lanes) = (page.clone(), lanes.clone());
    Callback::from(move |event: PointerEvent| {
        let plot = event.target_unchecked_into::<Element>();
        let at = view.time_at(f64::from(event.offset_x()) / f64::from(view.width));
        let span = lanes[id as usize].iter().find(|span| (span.from..span.until).contains(&at));
        if !is_within(&event, "button") {
            let _ =
                plot.set_attribute("title", &span.map(|span| lane::title(&page, span)).unwrap_or_default());
        }
    })
}

/// A click on an event's handle selects the event, and not its lane.
fn only_beside_buttons(handler: Callback<MouseEvent>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if !is_within(&event, "button") {
            handler.emit(event);
        }
    })
}

/// Those that took effect and are in view, in the text's order.
fn events_of(run: &Run, pod: PodName, view: View) -> Vec<&Event> {
    let is_own =
        |event: &&Event| event.action.pod() == Some(pod) && !run.trace.idle_events.contains(&event.index);
    let mut own: Vec<_> = run
        .setup
        .scenario
        .events
        .iter()
        .filter(is_own)
        .filter(|event| events::is_in_view(event, view))
        .collect();
    own.shared_sort_by_key(|event| event.index);
    own
}
