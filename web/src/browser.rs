//! What the page does with the browser as a whole: history, keys, pastes and dropped files.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::window;
use hpalab_lab::messages::{files, traffic};
use serde::Deserialize;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::ClipboardEvent;
use yew::prelude::*;

use crate::import::files::{self as traffic_files, NamedText};
use crate::page::{Mode, Page};
use crate::state::{Action, LessonMove, Pane, Presenting, State};
use crate::widgets::is_within;
use crate::{address, host};

/// The address may have moved on between the first render and the listener for that.
#[hook]
pub fn use_first_address(state: &UseReducerHandle<State>) {
    let first = state.clone();
    use_effect_with((), move |()| {
        if *first.opened_hash != address::hash() {
            first.dispatch(Action::Arrive);
        }
    });
}

/// Whether all of the program is here. On a slow network, the sliders and charts come before the rest.
#[hook]
pub fn use_whole(page: &Page) -> bool {
    let (page, is_whole) = (page.clone(), host::is_whole());
    use_effect_with((), move |()| {
        if !is_whole {
            host::when_whole(Closure::once_into_js(move || page.send(Action::Complete)));
        }
    });
    is_whole
}

#[hook]
pub fn use_shortcuts(page: &Page) {
    use_effect_with(page.clone(), |page| {
        let listen = |kind, action: fn(&Page, &Event) -> Option<Action>| {
            let page = page.clone();
            EventListener::new_with_options(
                &window(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    if let Some(action) = action(&page, event) {
                        event.prevent_default();
                        page.send(action);
                    }
                },
            )
        };
        let listeners = [
            listen("keydown", on_key),
            listen("paste", on_paste),
            listen("popstate", |_, _| Some(Action::Arrive)),
        ];
        move || drop(listeners)
    });
    let page = page.clone();
    use_effect_with((), move |()| {
        let receiver = page.clone();
        let receive = move |opened: JsValue| {
            on_files(&receiver, serde_wasm_bindgen::from_value(opened).expect("script/files.ts made it"))
        };
        host::on_files(Closure::<dyn Fn(JsValue)>::new(receive).into_js_value());
        let mut is_first = true;
        let open = move |text: String, has_paste: bool, is_typing: bool| {
            if has_paste {
                page.send(Action::Receive(text));
            } else {
                // It is a new piece of work, and no edit of the one that was opened.
                if std::mem::take(&mut is_first) {
                    page.send(Action::Replace(String::new()));
                }
                page.send(Action::Type { text, at: js_sys::Date::now() });
            }
            if is_typing {
                page.send(Action::ShowPane(Pane::Yaml));
            }
        };
        host::finish_loading(Closure::<dyn FnMut(String, bool, bool)>::new(open).into_js_value());
    });
}

/// What came of a drop or a choice of files; see `script/files.ts`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Opened {
    Files(Vec<NamedText>),
    NotText { name: String, line: u32, garbled: Option<Vec<NamedText>> },
    Unreadable { name: String },
    NoManifests { name: String },
    TooLarge { mebibytes: u32 },
}

fn on_files(page: &Page, opened: Opened) {
    let action = match opened {
        Opened::Files(files) => return receive_files(page, files),
        // Only the numbers of traffic are kept, and those are the same in every encoding that Excel saves CSV in.
        Opened::NotText { name, garbled: Some(files), .. } if files.iter().all(NamedText::is_traffic) => {
            receive_files(page, files);
            Action::Warn(files::garbled_headings(name))
        }
        Opened::NotText { name, line, .. } => Action::Warn(files::not_text_at(name, line)),
        Opened::Unreadable { name } => Action::Warn(files::not_readable(name)),
        Opened::NoManifests { name } => Action::Warn(files::no_files_in_folder(name, ".yaml, .yml, .json")),
        Opened::TooLarge { mebibytes } => Action::Warn(traffic::file_too_large(mebibytes)),
    };
    page.send(action);
}

/// Manifests become one text. Traffic goes to the import pane after them, each file under its name.
fn receive_files(page: &Page, files: Vec<NamedText>) {
    let (mut traffic, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(NamedText::is_traffic);
    // Alone, an HPA's history is a scenario. Beside other traffic, it is more of that.
    if !traffic.is_empty() {
        traffic.extend(others.extract_if(.., |file| traffic_files::is_history(&file.text)));
    }
    if !others.is_empty() {
        let texts: Vec<String> = others.into_iter().map(|file| file.text).collect();
        page.send(Action::Receive(texts.join("\n---\n")));
    }
    if !traffic.is_empty() {
        page.send(Action::Receive(traffic_files::joined(&traffic)));
    }
}

fn on_key(page: &Page, event: &Event) -> Option<Action> {
    let key = event.dyn_ref::<KeyboardEvent>().filter(|_| !is_within(event, "dialog"))?;
    if key.ctrl_key() || key.meta_key() {
        return match key.key().to_lowercase().as_str() {
            _ if is_within(event, "input[type=text], input[type=search], .import textarea") => None,
            "z" if !key.shift_key() => Some(Action::Undo),
            "z" | "y" => Some(Action::Redo),
            _ => None,
        };
    }
    if page.presenting == Presenting::Off
        || key.alt_key()
        || event.default_prevented()
        || is_within(event, "input, select, textarea, .cm-editor")
    {
        return None;
    }
    let step = |forwards, to_change| Some(Action::Step { forwards, to_change });
    match key.key().as_str() {
        "Escape" => Some(Action::Present(Presenting::Off)),
        "r" | "R" if matches!(page.mode, Mode::Predicting | Mode::OnCall) => {
            Some(Action::Lesson(LessonMove::Answer(None)))
        }
        "r" | "R" => Some(Action::ToggleVeil),
        "ArrowRight" => step(true, false),
        "ArrowLeft" => step(false, false),
        // What a presenter's remote sends.
        "PageDown" => step(true, true),
        "PageUp" => step(false, true),
        _ => None,
    }
}

/// A paste that no box takes is for the page as a whole.
fn on_paste(_: &Page, event: &Event) -> Option<Action> {
    let text = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?.get_data("text").ok()?;
    let has_own_place = event.default_prevented()
        || is_within(event, "input:not([type=range]), textarea, .cm-editor, dialog");
    (!has_own_place && !text.trim().is_empty()).then_some(Action::Receive(text))
}
