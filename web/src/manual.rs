//! The manual in the page, and the buttons that lead into it. `script/manual.ts` shows its pages.

use std::rc::Rc;

use hpalab_lab::audit::formats::labels;
use hpalab_lab::examples;
use hpalab_lab::messages::{Message, frame as words};
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use crate::page::{Page, use_page};
use crate::state::{Action, DialogKind};
use crate::{host, icons};

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Start,
    Paste,
    Reading,
    Fixing,
    Traffic,
    Settings,
    Sharing,
    Audit,
    Workshop,
}

impl Topic {
    fn page(self) -> (&'static str, Message) {
        match self {
            Self::Start => ("guide/start", words::topic_start()),
            Self::Paste => ("guide/paste", words::topic_paste()),
            Self::Reading => ("guide/reading", words::topic_reading()),
            Self::Fixing => ("guide/fixing", words::topic_fixing()),
            Self::Traffic => ("guide/traffic", words::topic_traffic()),
            Self::Settings => ("guide/settings", words::topic_settings()),
            Self::Sharing => ("guide/sharing", words::topic_sharing()),
            Self::Audit => ("guide/audit", labels::topic()),
            Self::Workshop => ("workshop", words::topic_workshop()),
        }
    }

    pub fn open(self) -> Action {
        open(self.page().0)
    }
}

pub fn open(page: &str) -> Action {
    Action::Open(Some(DialogKind::Manual(page.into())))
}

impl Page {
    pub fn help(&self, topic: Topic) -> Html {
        html!(<span class="help">{self.icon_button(icons::HELP, words::read_about(topic.page().1), true, self.on(topic.open()))}</span>)
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Rc<str>,
    pub close: Callback<()>,
}

#[component]
pub fn Manual(Props { start, close }: &Props) -> Html {
    let (page, node, close) = (use_page(), use_node_ref(), close.clone());
    use_effect_with((node.clone(), start.clone()), move |(node, start)| {
        let (language, missing) = (page.language.tag(), page.say(words::manual_missing()));
        let open_example = move |id: String| {
            if let Some(example) = examples::all().find(|example| example.id == id) {
                page.then_close(Action::Replace(example.text.to_owned()), &close).emit(());
            }
        };
        let open_example = Closure::<dyn Fn(String)>::new(open_example).into_js_value();
        node.cast().inspect(|parent| host::show_manual(parent, start, language, &missing, open_example));
    });
    html!(<div ref={node} class="manual" />)
}
