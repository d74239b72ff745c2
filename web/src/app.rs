//! The page's layout, and what it does with the browser as a whole.

use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element, window};
use hpalab_messages::{Language, page as words};
use wasm_bindgen::JsCast;
use web_sys::ClipboardEvent;
use yew::prelude::*;

use crate::controls::Controls;
use crate::editor::YamlEditor;
use crate::header::Header;
use crate::icons;
use crate::inspector::Inspector;
use crate::page::{Page, Shared};
use crate::problems::{Problems, stale_banner};
use crate::state::{Action, Outcome, Pane, State};
use crate::storage::{self, Key};
use crate::summary::Summary;
use crate::theme::Theme;
use crate::timeline::Timeline;
use crate::why::Explanation;
use crate::widgets::is_within;

const NOTICE_MILLISECONDS: u32 = 12_000;

#[component]
pub fn App() -> Html {
    let state = use_reducer(State::restore);
    let language = use_state(|| {
        Language::from_tag(
            &storage::load(Key::Language).or(window().navigator().language()).unwrap_or_default(),
        )
    });
    let theme = use_state(Theme::preferred);
    let palette = Shared(use_memo(*theme, |theme| theme.apply()));
    let page = Page { language: *language, dispatcher: state.dispatcher() };
    use_effect_with(*language, |language| drop(document_element().set_attribute("lang", language.tag())));
    use_saved_text(&state, &page);
    use_shortcuts(&page);
    use_effect_with((state.notice.clone(), state.dispatcher()), |(notice, dispatcher)| {
        let dispatcher = dispatcher.clone();
        let timer = notice
            .as_ref()
            .map(|_| Timeout::new(NOTICE_MILLISECONDS, move || dispatcher.dispatch(Action::Dismiss)));
        move || drop(timer)
    });

    // The trace keeps no per-pod detail, so the selected sync is run again, once for each sync and run.
    let outcome = state.result.as_ref().map(|(outcome, _)| outcome.clone());
    let sync_index = state.run().and_then(|run| run.trace.sync_at(state.at));
    let sync = use_memo((outcome, sync_index), |(outcome, _)| match outcome.as_ref()? {
        Outcome::Run(run) => run.sync_at(state.at).map(Shared::new),
        Outcome::Snapshot(sync) => Some(sync.clone()),
    });

    let (run, manifests, sync) = (state.run().cloned(), state.manifests.clone(), (*sync).clone());
    let tabs = [(Pane::Controls, "controls", words::controls()), (Pane::Yaml, "yaml", words::yaml())];
    let is_snapshot = run.is_none() && sync.is_some();
    let classes = classes!(
        "workspace",
        (state.pane == Pane::Yaml).then_some("shows-yaml"),
        state.is_stale().then_some("stale"),
        run.is_none().then_some("no-run")
    );
    html! {
        <ContextProvider<Page> context={page.clone()}>
            <Header text={state.text.clone()} manifests={manifests.clone()} language={language.setter()} theme={theme.clone()} />
            <main class={classes}>
                <section class="inputs" aria-label={page.say(words::inputs())}>
                    <div class="panel-head">
                        {page.tabs(&tabs, state.pane, &page.with(Action::ShowPane))}
                        {page.icon_button(icons::UNDO, words::undo(), state.history.can_undo(), page.on(Action::Undo))}
                        {page.icon_button(icons::REDO, words::redo(), state.history.can_redo(), page.on(Action::Redo))}
                    </div>
                    <Controls manifests={manifests.clone()} generation={state.generation} reveal={state.reveal.clone()} />
                    <YamlEditor text={state.text.clone()} reading={state.reading.clone()} reveal={state.reveal.clone()} />
                    <Problems reading={state.reading.clone()} has_supplied={!is_snapshot && manifests.as_ref().is_some_and(|it| !it.supplied.is_empty())} />
                </section>
                <section class="results" aria-label={page.say(words::results())}>
                    {stale_banner(&page, &state.reading, state.result.is_some())}
                    if let Some(run) = &run {
                        <Summary run={run.clone()} />
                        <Timeline run={run.clone()} sync={sync.clone()} at={state.at} zoom={state.zoom} selection={state.selection}
                            is_dragging={state.history.is_dragging()} {palette} />
                    } else if is_snapshot {
                        <p class="verdict">{page.say(words::snapshot_heading())}</p>
                    }
                </section>
                <section class="reasons" aria-label={page.say(words::why())}>
                    if let Some(((selection, run), manifests)) = state.selection.zip(run.clone()).zip(manifests.clone()) {
                        <Inspector {selection} {run} {manifests} sync={sync.clone()} at={state.at} />
                    }
                    if let Some(manifests) = manifests.filter(|_| state.result.is_some()) {
                        <Explanation {run} {sync} {manifests} />
                    }
                </section>
            </main>
            <div class="notices" role="status">
                if let Some(notice) = &state.notice {
                    <p class={classes!("notice", notice.is_refusal.then_some("refusal"))}>
                        <span>{page.rich(&notice.message)}</span>
                        {page.icon_button(icons::CLOSE, words::dismiss(), true, page.on(Action::Dismiss))}
                    </p>
                }
            </div>
        </ContextProvider<Page>>
    }
}

#[hook]
fn use_saved_text(state: &State, page: &Page) {
    let good = state.result.as_ref().map(|(_, text)| text.clone()).filter(|_| state.is_stale());
    let (page, has_warned, is_untouched) =
        (page.clone(), use_mut_ref(|| false), !state.history.can_undo() && !state.history.can_redo());
    use_effect_with((state.text.clone(), good), move |(text, good): &(Rc<str>, Option<Rc<str>>)| {
        // Only opening the page must not overwrite what another tab has saved since.
        if is_untouched {
            return;
        }
        if !storage::save(Key::Text, text) && !has_warned.replace(true) {
            page.send(Action::Warn(words::not_saved()));
        }
        storage::save(Key::LastGoodText, good.as_deref().unwrap_or_default());
    });
}

/// Undo and redo wherever the browser has none of its own, and pasting anywhere.
#[hook]
fn use_shortcuts(page: &Page) {
    use_effect_with(page.dispatcher.clone(), |dispatcher| {
        let listen = |kind, action: Box<dyn Fn(&Event) -> Option<Action>>| {
            let dispatcher = dispatcher.clone();
            EventListener::new_with_options(
                &document(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    if let Some(action) = action(event) {
                        event.prevent_default();
                        dispatcher.dispatch(action);
                    }
                },
            )
        };
        let on_key = move |event: &Event| {
            let key = event.dyn_ref::<KeyboardEvent>().filter(|key| key.ctrl_key() || key.meta_key())?;
            match key.key().to_lowercase().as_str() {
                _ if is_within(event, "input[type=text], input[type=search]") => None,
                "z" if !key.shift_key() => Some(Action::Undo),
                "z" | "y" => Some(Action::Redo),
                _ => None,
            }
        };
        let on_paste = move |event: &Event| {
            let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()?;
            let has_own_place = event.default_prevented()
                || is_within(event, "input:not([type=range]), textarea, .cm-editor");
            (!has_own_place && !text.trim().is_empty()).then_some(Action::Replace(text))
        };
        let listeners = [listen("keydown", Box::new(on_key)), listen("paste", Box::new(on_paste))];
        move || drop(listeners)
    });
}
