//! The Tune pane: the cheapest settings, a heat map, the largest surge, the plan for an event, and the spread
//! over phases and seeds. Workers do the runs, and a result is shown only beside the text that it was found for.

mod cheapest;
pub mod curves;
mod event;
mod form;
mod heat_map;
pub mod jobs;
mod preview;
mod scatter;
mod spread;
mod surge;
mod whole;

use hpalab_lab::messages::{Message, tuner as words};
use hpalab_lab::tune::Trial;
use hpalab_lab::tune::spread::Spread;
use hpalab_lab::{Document, Manifests, Run};

use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::runs::WorkerDocument;
use crate::state::{Action, State, Tool};
use crate::task::SETTLE;

/// The text, where it has no errors and its run has arrived.
#[derive(Clone, PartialEq)]
pub struct Subject {
    document: Document,
    manifests: Shared<Manifests>,
    run: Shared<Run>,
}

impl Subject {
    pub fn of(state: &State) -> Option<Self> {
        state
            .results
            .latest
            .as_ref()
            .filter(|(_, document)| *document == state.document && !state.is_stale())?;
        let (manifests, run) = (state.manifests.clone()?, state.run()?.clone());
        Some(Self { document: state.document.clone(), manifests, run })
    }

    fn sent(&self) -> WorkerDocument {
        WorkerDocument::of(&self.document)
    }
}

/// Something that the tuner adds to the charts, after the run that it was made for.
pub type Overlay<T> = Option<(Shared<Run>, Shared<T>)>;

/// Those that were made for the run on the charts.
#[derive(Clone, Default, PartialEq)]
pub struct Overlays {
    pub candidate: Option<Shared<Run>>,
    pub spread: Option<Shared<Spread>>,
}

impl Overlays {
    pub fn of(state: &State) -> Self {
        fn current<T>(overlay: &Overlay<T>, state: &State) -> Option<Shared<T>> {
            overlay.as_ref().filter(|(run, _)| Some(run) == state.run()).map(|(_, overlay)| overlay.clone())
        }
        Self {
            candidate: current(&state.results.candidate, state),
            spread: current(&state.results.spread, state),
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Option<Subject>,
    pub tool: Tool,
    /// It stays mounted while it is not, to keep its results and the band on the charts.
    pub is_shown: bool,
    pub is_dragging: bool,
}

#[component]
pub fn Tuner(Props { subject, tool, is_shown, is_dragging }: &Props) -> Html {
    let (page, trial) = (use_page(), use_state(Trial::default));
    let shows = |wanted| *is_shown && *tool == wanted;
    // A drag must not pay for this pane, and whatever the pane held is out of date by then.
    let subject = subject.clone().filter(|_| !is_dragging);
    let tabs = [
        (Tool::Cheapest, "tool", words::cheapest()),
        (Tool::HeatMap, "tool", words::heat_map()),
        (Tool::Surge, "tool", words::surge()),
        (Tool::Event, "tool", words::event()),
        (Tool::Spread, "tool", words::luck()),
    ];
    // These two work on one workload alone.
    let is_system = subject.as_ref().is_some_and(|subject| subject.run.setup.system.is_some());
    let is_offered = |own: Tool| own == *tool || !is_system || !matches!(own, Tool::Surge | Tool::Event);
    let tabs: Vec<_> = tabs.into_iter().filter(|(own, ..)| is_offered(*own)).collect();
    html! {
        <div id="tune" class="tuner" role="tabpanel" hidden={!is_shown}>
            if *is_shown {
                <div class="tools">{page.tabs(&tabs, *tool, &page.with(Action::ShowTool))}</div>
            }
            <div id="tool" class="stack" role="tabpanel">
                if *is_shown && subject.is_none() {
                    <p class="hint">{page.say(words::needs_a_run())}</p>
                }
                <cheapest::Cheapest subject={subject.clone()} trial={trial.clone()} is_shown={shows(Tool::Cheapest)} />
                <heat_map::HeatMap subject={subject.clone().filter(|_| shows(Tool::HeatMap))} trial={trial.clone()} />
                <surge::Surge subject={subject.clone().filter(|_| shows(Tool::Surge))} />
                <event::EventPlan subject={subject.clone()} is_shown={shows(Tool::Event)} />
                <spread::Luck {subject} is_shown={shows(Tool::Spread)} />
            </div>
        </div>
    }
}

/// With no share done, it only shows that something is going on.
fn progress(page: &Page, done: Option<(usize, usize)>, cancel: &Callback<MouseEvent>) -> Html {
    html! {
        <div class="field working">
            <progress aria-label={page.say(words::progress())} value={done.map(|counts| counts.0.to_string())} max={done.map(|counts| counts.1.to_string())} />
            {done.map(|(done, all)| html!(<span class="hint">{format!("{done} / {all}")}</span>))}
            {page.button("small", words::cancel(), cancel.clone())}
        </div>
    }
}

/// Each row starts with its heading.
fn table(
    page: &Page,
    headings: impl IntoIterator<Item = Message>,
    rows: impl Iterator<Item = Vec<Html>>,
) -> Html {
    let rows = rows.map(|cells| {
        let cells = cells.into_iter().enumerate().map(|(column, cell)| match column {
            0 => html!(<th scope="row">{cell}</th>),
            _ => html!(<td>{cell}</td>),
        });
        html!(<tr>{for cells}</tr>)
    });
    let headings = headings.into_iter().map(|heading| html!(<th scope="col">{page.say(heading)}</th>));
    html!(<table class="data"><thead><tr>{for headings}</tr></thead><tbody>{for rows}</tbody></table>)
}

fn hints(page: &Page, messages: impl IntoIterator<Item = Message>) -> Html {
    messages.into_iter().map(|message| html!(<p class="hint">{page.rich(&message)}</p>)).collect()
}

/// Whether a `details` element is open, and its handler, so that a closed one need render nothing.
#[hook]
fn use_disclosure() -> (bool, Callback<Event>) {
    let is_open = use_state_eq(|| false);
    let setter = is_open.setter();
    let toggle = move |event: Event| {
        setter.set(event.target_unchecked_into::<web_sys::Element>().has_attribute("open"))
    };
    (*is_open, Callback::from(toggle))
}
