//! The YAML editor. CodeMirror is loaded after the first chart, and only ever mirrors the text.

use std::rc::Rc;

use hpalab_lab::Reading;
use hpalab_lab::json::Strictness;
use hpalab_messages::page as words;
use serde_json::json;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use crate::host::{self, Editor};
use crate::page::{Shared, use_page};
use crate::state::{Action, Reveal};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub reading: Shared<Reading>,
    pub reveal: Option<Shared<Reveal>>,
}

#[derive(Clone, PartialEq)]
enum Loading {
    Pending,
    Failed,
    Done(Editor),
}

#[component]
pub fn YamlEditor(Props { text, reading, reveal }: &Props) -> Html {
    let (page, node, loading) = (use_page(), use_node_ref(), use_state(|| Loading::Pending));
    let typed = page.with(|text| Action::Type { text, at: js_sys::Date::now() });
    {
        let (node, typed, setter) = (node.clone(), typed.clone(), loading.setter());
        use_effect_with((), move |()| {
            let on_change = Closure::<dyn Fn(String)>::new(move |text| typed.emit(text));
            let on_ready = Closure::once_into_js(move |editor: Option<Editor>| {
                setter.set(editor.map_or(Loading::Failed, Loading::Done))
            });
            if let Some(parent) = node.cast::<Element>() {
                host::mount_editor(&parent, on_change.into_js_value(), on_ready);
            }
        });
    }

    let editor = if let Loading::Done(editor) = &*loading { Some(editor.clone()) } else { None };
    let problems: serde_json::Value = (reading.diagnostics.iter())
        .map(|it| {
            let severity = if Strictness::Forgiving.is_error(it) { "error" } else { "warning" };
            json!({"line": it.line, "severity": severity, "message": page.say(it.message.clone())})
        })
        .collect();
    // Replacing text drops the marks on it, so they are set again unless there are none.
    let marked = Some(text.clone()).filter(|_| !reading.diagnostics.is_empty());
    use_effect_with((editor.clone(), text.clone()), |(editor, text)| {
        editor.iter().for_each(|it| it.set_text(text))
    });
    use_effect_with((editor.clone(), problems, marked), |(editor, problems, _)| {
        editor.iter().for_each(|it| it.set_problems(host::plain(problems)))
    });
    use_effect_with((editor.clone(), page.say(words::editor_label())), |(editor, label)| {
        editor.iter().for_each(|it| it.set_label(label))
    });
    use_effect_with((editor, reveal.clone()), |(editor, reveal)| match (editor, reveal.as_deref()) {
        (Some(editor), Some(Reveal::Line(line))) => editor.reveal(*line),
        (Some(editor), Some(Reveal::WholeText)) => editor.reveal(0),
        _ => {}
    });

    html! {
        <div id="yaml" class="yaml" role="tabpanel">
            <p class="hint">{page.rich(&words::editor_hint())}</p>
            <div class="editor" ref={node} hidden={*loading == Loading::Failed} />
            if *loading == Loading::Failed {
                <textarea class="editor" aria-label={page.say(words::editor_label())} spellcheck="false" value={text.to_string()}
                    oninput={typed.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value())} />
            }
        </div>
    }
}
