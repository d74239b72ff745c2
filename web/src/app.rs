//! The page's layout.

use gloo::timers::callback::Timeout;
use gloo::utils::document_element;
use hpalab_lab::explain::sync::Sync;
use hpalab_lab::messages::{course, frame, page as words, saving, tuner};
use yew::prelude::*;

use crate::browser::{use_first_address, use_shortcuts, use_whole};
use crate::cause::CauseSearch;
use crate::controls::Controls;
use crate::deferred::{Behind, Deferred, use_catching_up};
use crate::dialogs::open_dialog;
use crate::dock::{self, use_dock};
use crate::editor::YamlEditor;
use crate::guesses::DecidingGuess;
use crate::header::Header;
use crate::import::Import;
use crate::inspector::Inspector;
use crate::lessons::{LessonPanel, hidden_result, lesson_bar};
use crate::manual::Topic;
use crate::page::{Mode, Page, Shared, preferred_language};
use crate::problems::{Problems, stale_banner};
use crate::runs::{LongRuns, WorkerDocument, use_sync};
use crate::saving::Autosave;
use crate::saving::entry::Source;
use crate::state::{Action, Destination, Outcome, Pane, Presenting, State};
use crate::summary::Summary;
use crate::theme::{Palette, Theme};
use crate::timeline::Timeline;
use crate::tuner::{Overlays, Subject, Tuner};
use crate::welcome::Welcome;
use crate::why::Explanation;
use crate::workloads::WorkloadBar;
use crate::{address, failure, icons};

const NOTICE_MILLISECONDS: u32 = 15_000;

#[component]
pub fn App() -> Html {
    let state = use_reducer(State::start);
    let language = use_state(preferred_language);
    let theme = use_state(Theme::preferred);
    let palette = Shared(use_memo(*theme, |theme| theme.apply()));
    let dispatcher = use_callback(state.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    let page =
        Page { language: *language, dispatcher, mode: state.mode(), presenting: state.view.presenting };
    use_effect_with(*language, |language| {
        let _ = document_element().set_attribute("lang", language.tag());
        failure::prepare(*language);
    });
    use_shortcuts(&page);
    use_first_address(&state);
    use_catching_up(&state, &page);
    use_effect_with((state.view.notice.clone(), state.dispatcher()), |(notice, dispatcher)| {
        let dispatcher = dispatcher.clone();
        let timer = notice
            .as_ref()
            .map(|_| Timeout::new(NOTICE_MILLISECONDS, move || dispatcher.dispatch(Action::Dismiss)));
        move || drop(timer)
    });

    let (sync, is_sync_behind) = use_sync(&state);
    let is_whole = use_whole(&page);
    let is_docked = use_dock(&state);
    let can_dock = page.mode == Mode::Free && state.run().is_some();

    let app = classes!(
        "app",
        address::is_embedded().then_some("embedded"),
        (state.view.presenting != Presenting::Off).then_some("presenting"),
        (state.view.presenting == Presenting::Veiled).then_some("veiled"),
    );
    let workspace = classes!(
        "workspace",
        ["shows-controls", "shows-yaml", "shows-both", "shows-import", "shows-tune"]
            [state.view.pane as usize],
        (can_dock && *is_docked).then_some("docked"),
        state.is_stale().then_some("stale"),
        (state.results.is_behind || is_sync_behind).then_some("behind"),
        state.run().is_none().then_some("no-run"),
        state.lesson.is_some().then_some("in-lesson"),
        (page.mode == Mode::Predicting).then_some("predicting"),
    );
    html! {
        <ContextProvider<Page> context={page.clone()}>
            <div class={app}>
                <Header state={state.clone()} language={language.setter()} theme={theme.clone()} />
                <Autosave state={state.clone()} />
                <Welcome state={state.clone()} />
                {banners(&page, &state)}
                {lesson_bar(&state)}
                if page.mode == Mode::Free {
                    <WorkloadBar key={state.work.key.clone()} document={state.document.clone()} manifests={state.manifests.clone()} />
                }
                <main class={workspace}>
                    <section class="inputs" aria-label={page.say(words::inputs())}>{inputs(&page, &state, is_whole)}</section>
                    <section class="results" aria-label={page.say(words::results())}>{results(&page, &state, &sync, palette)}</section>
                    if can_dock {
                        {dock::button(&page, is_docked)}
                    }
                    if page.mode != Mode::Predicting {
                        <section class="reasons" aria-label={page.say(words::why())}>
                            if is_whole {
                                {reasons(&state, &sync, is_sync_behind)}
                            }
                        </section>
                    }
                </main>
                // A bare `Option` changes the number of children, and Yew would make the others anew, without their focus.
                if let Some(dialog) = is_whole.then(|| open_dialog(&page, &state)).flatten() {
                    {dialog}
                }
                <div class="notices" role="status">
                    <LongRuns state={state.clone()} />
                    if !is_whole {
                        <p class="notice arriving">{page.say(frame::still_loading())}</p>
                    }
                    if let Some(notice) = &state.view.notice {
                        <p class={classes!("notice", notice.is_refusal.then_some("refusal"))}>
                            <span>{page.rich(&notice.message)}</span>
                            {page.icon_button(icons::CLOSE, words::dismiss(), true, page.on(Action::Dismiss))}
                        </p>
                    }
                </div>
            </div>
        </ContextProvider<Page>>
    }
}

fn banners(page: &Page, state: &State) -> Html {
    let back = page.button("link", saving::back_to_work(), page.on(Action::Visit(Destination::OwnWork)));
    let source = state.work.source.as_ref().filter(|_| state.lesson.is_none()).map(|source| match source {
        Source::Link(_) => saving::from_link(),
        Source::Copy(_) => saving::from_copy(),
    });
    let earlier = state.work.earlier_edits.clone().filter(|_| !state.history.can_undo()).map(|id| {
        let open = page.button("link", saving::open_edits(), page.on(Action::Visit(Destination::Entry(id))));
        html!(<span><b>{page.say(saving::edited_before())}</b>{" "}{open}</span>)
    });
    html! {
        <>
            if let Some(fault) = &state.link_fault {
                <p class="banner" role="alert">{page.rich(fault)}{" "}{back}</p>
            } else if source.is_some() || earlier.is_some() {
                <p class="strip">{source.map(|source| html!(<>{page.say(source)}{back}</>))}{earlier}</p>
            }
            if state.view.presenting != Presenting::Off {
                <p class="strip keys">{page.rich(&course::presenter_keys())}</p>
            }
        </>
    }
}

fn inputs(page: &Page, state: &UseReducerHandle<State>, is_whole: bool) -> Html {
    let (controls, yaml) =
        ((Pane::Controls, "controls", words::controls()), (Pane::Yaml, "yaml", words::yaml()));
    let lesson = (Pane::Controls, "controls", course::lesson());
    let tabs = match page.mode {
        Mode::Free => vec![
            controls,
            yaml,
            (Pane::Both, "controls", frame::both()),
            (Pane::Import, "import", words::import()),
            (Pane::Tune, "tune", tuner::tune()),
        ],
        Mode::Lesson => vec![lesson, yaml],
        Mode::Predicting | Mode::OnCall => return html!(<LessonPanel key="lesson" state={state.clone()} />),
    };
    let topic = match state.view.pane {
        Pane::Controls | Pane::Both => Topic::Start,
        Pane::Yaml => Topic::Paste,
        Pane::Import => Topic::Traffic,
        Pane::Tune => Topic::Settings,
    };
    let (subject, is_dragging) = (Subject::of(state), state.history.is_dragging());
    html! {
        <>
            <div class="panel-head">
                {page.tabs(&tabs, state.view.pane, &page.with(Action::ShowPane))}
                {page.help(topic)}
            </div>
            if state.lesson.is_some() {
                <LessonPanel state={state.clone()} />
            } else {
                <Controls manifests={state.manifests.clone()} generation={state.view.generation} reveal={state.view.reveal.clone()}
                    subject={subject.clone()} {is_dragging} />
                if is_whole {
                    <Tuner {subject} tool={state.view.tool} is_shown={state.view.pane == Pane::Tune} {is_dragging} />
                }
            }
            <YamlEditor text={state.text.clone()} reading={state.reading.clone()} findings={state.results.findings.clone()}
                generation={state.view.generation} reveal={state.view.reveal.clone()} />
            if is_whole && state.view.pane == Pane::Import {
                <Import state={state.clone()} />
            }
        </>
    }
}

fn results(page: &Page, state: &State, sync: &Option<Shared<Sync>>, palette: Shared<Palette>) -> Html {
    if page.mode == Mode::Predicting {
        return hidden_result(page, state);
    }
    let baseline = state.baseline.as_ref().map(|baseline| baseline.run.clone());
    let has_nodes = state.run().is_some_and(|run| run.setup.scenario.nodes.is_some());
    let heavy = state.results.latest.as_ref().filter(|_| state.results.is_heavy && has_nodes);
    let heavy = heavy.map(|(_, document)| WorkerDocument::of(document));
    html! {
        <>
            {stale_banner(page, &state.reading, state.results.latest.is_some())}
            {failure::banner(page, state)}
            if let Some((Outcome::Run(run), document)) = &state.results.latest {
                <CauseSearch run={run.clone()} document={document.clone()} is_dragging={state.history.is_dragging()}>
                    if page.mode == Mode::OnCall {
                        <p class="verdict">{page.say(course::on_call())}</p>
                    } else {
                        <Summary run={run.clone()} baseline={baseline.clone()} document={document.clone()} original={state.original.clone()} />
                        <DecidingGuess document={document.clone()} generation={state.view.generation} is_dragging={state.history.is_dragging()} />
                    }
                    <ContextProvider<Overlays> context={Overlays::of(state)}>
                        <ContextProvider<Behind> context={Behind(state.results.is_behind)}>
                            <Timeline run={run.clone()} {baseline} sync={sync.clone()} at={state.view.at} zoom={state.view.zoom} selection={state.view.selection}
                                is_dragging={state.history.is_dragging()} {palette} {heavy} system={state.manifests.clone().filter(|_| run.setup.system.is_some())} />
                        </ContextProvider<Behind>>
                    </ContextProvider<Overlays>>
                </CauseSearch>
            } else if let Some(manifests) = state.manifests.as_ref().filter(|own| own.situations.len() > 1) {
                {crate::situations::chooser(page, manifests)}
            } else if sync.is_some() {
                <p class="verdict">{page.say(words::snapshot_heading())}</p>
            }
        </>
    }
}

fn reasons(state: &UseReducerHandle<State>, sync: &Option<Shared<Sync>>, is_sync_behind: bool) -> Html {
    let selection = state.view.selection.filter(|_| state.lesson.is_none());
    html! {
        <>
            if let Some(((selection, run), manifests)) = selection.zip(state.run().cloned()).zip(state.manifests.clone()) {
                <Inspector {selection} {run} {manifests} sync={sync.clone()} at={state.view.at} />
            }
            if let Some(manifests) = state.manifests.clone().filter(|_| state.results.latest.is_some()) {
                <Deferred is_behind={state.results.is_behind || is_sync_behind}>
                    <Explanation run={state.run().cloned()} sync={sync.clone()} {manifests} document={state.document.clone()} original={state.original.clone()}
                        baseline={state.baseline.as_ref().map(|baseline| baseline.document.text())} />
                </Deferred>
            }
            if state.mode() != Mode::OnCall {
                <Deferred is_behind={state.results.is_behind}><Problems state={state.clone()} /></Deferred>
            }
        </>
    }
}
