//! The dialogs for sharing and exporting.

mod exports;
mod review;

pub use exports::Changes;
pub use review::WriteReview;

use std::collections::BTreeSet;

use hpalab_lab::Document;
use hpalab_lab::input::origin::SOURCE;
use hpalab_lab::messages::{Message, course, page as labels, share as words};
use hpalab_lab::share::link::{COMFORTABLE_LENGTH, Link};
use hpalab_lab::share::redact::{Redacted, held, redact, with_doubtful_objects_marked};
use hpalab_lab::share::url;
use hpalab_lab::traffic::thin_curves;
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use crate::page::{Mode, Page, use_page};
use crate::state::{Action, LessonMove, Presenting, State};
use crate::widgets::TextBox;
use crate::{address, host};

const SIMPLIFIED_POINTS: usize = 200;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<State>,
}

#[component]
pub fn Share(Props { state }: &Props) -> Html {
    let page = use_page();
    // Playback may go on behind the dialog, and the link keeps the moment at which it opened.
    let link = use_memo((state.document.clone(), state.lesson.clone()), |_| state.link());
    let learner = state
        .lesson
        .as_ref()
        .filter(|_| page.mode == Mode::Lesson)
        .map(|open| open.place.learner.clone().unwrap_or_default());
    let exports = {
        let state = state.clone();
        Callback::from(move |shared: Link| html!(<exports::Exports state={state.clone()} {shared} />))
    };
    html! {
        <>
            if let Some(name) = learner {
                <label class="field">
                    <span>{page.say(course::your_name())}</span>
                    <TextBox label={page.say(course::your_name())} value={name} commit={page.with(|name| Action::Lesson(LessonMove::Name(name)))} />
                </label>
            }
            <LinkBox link={(*link).clone()} after={Some(exports).filter(|_| matches!(page.mode, Mode::Free | Mode::Lesson) && page.presenting != Presenting::Veiled)} />
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct LinkBoxProps {
    pub link: Link,
    /// Rendered below, from the link as it is shared. That is empty where none can be made.
    #[prop_or_default]
    pub after: Option<Callback<Link, Html>>,
}

/// Copies a link as soon as it is shown, and says what the link holds.
#[component]
pub fn LinkBox(LinkBoxProps { link, after }: &LinkBoxProps) -> Html {
    let (page, includes_private, status) = (use_page(), use_state(|| false), use_state(|| None::<Message>));
    let (simplifies, includes_original) = (use_state(|| false), use_state(|| true));
    let simpler = use_memo(link.clone(), simplified);
    let link = simpler.as_ref().as_ref().filter(|_| *simplifies).map_or(link, |(simpler, _)| simpler);
    let has_original = link.original.is_some();
    let link = match *includes_original {
        true => link.clone(),
        // A link of the first release has its marks of what it left out only in the original.
        false => {
            let is_marked =
                link.original.as_ref().is_some_and(|original| original.contains(&format!("{SOURCE}: link")));
            let text = is_marked
                .then(|| with_doubtful_objects_marked(&link.text))
                .flatten()
                .unwrap_or_else(|| link.text.clone());
            Link { text, original: None, ..link.clone() }
        }
    };
    let made = use_memo((link, *includes_private), |(link, includes_private)| {
        let redacted = if *includes_private {
            Redacted { link: link.clone(), left_out: Vec::new() }
        } else {
            redact(link)?
        };
        let held = if *includes_private {
            vec![words::whole_text_held(), words::view_held()]
        } else {
            held(&redacted.link)
        };
        Ok::<_, Message>((url::of(&address::page_url(), &redacted.link), held, redacted))
    });
    let copy = copier(status.setter());
    {
        let copy = copy.clone();
        use_effect_with(made.as_ref().as_ref().ok().and_then(|(url, ..)| url.clone().ok()), move |url| {
            url.iter().for_each(|url| copy.emit(url.clone()))
        });
    }
    let check = |state: &UseStateHandle<bool>, label| {
        let flipped = state.clone();
        html!(<label class="check"><input type="checkbox" checked={**state} onchange={move |_| flipped.set(!*flipped)} />{page.say(label)}</label>)
    };
    let choice = check(&includes_private, words::include_private());
    let below = |link: &Link| after.as_ref().map(|after| after.emit(link.clone()));
    let alert = |refusal| html!(<p class="banner" role="alert">{page.rich(refusal)}</p>);
    let (url, held, Redacted { link, left_out }) = match &*made {
        Ok(made) => made,
        Err(refusal) => return html!(<>{alert(refusal)}{choice}{below(&Link::default())}</>),
    };
    let is_long = url.as_ref().is_ok_and(|url| url.len() > COMFORTABLE_LENGTH);
    html! {
        <>
            {url.as_ref().map_or_else(alert, |url| link_field(&page, url, &copy, status.as_ref()))}
            if is_long {
                <p class="caution">{page.say(words::link_long())}</p>
            }
            if let Some((_, error)) = simpler.as_ref().as_ref().filter(|_| *simplifies || is_long || url.is_err()) {
                <div>{check(&simplifies, words::simplify())}<p class="hint">{page.rich(error)}</p></div>
            }
            {contents(&page, held, left_out)}
            {choice}
            if *includes_private {
                <p class="caution">{page.say(words::whole_text_caution())}</p>
            } else if page.mode != Mode::OnCall {
                <p class="hint">{page.say(words::read_it_over())}</p>
            }
            if page.mode != Mode::OnCall {
                <pre class="terminal preview" tabindex="0">{shown_text(link)}</pre>
            }
            if has_original {
                {check(&includes_original, labels::include_original())}
                if let Some(lines) = replaced_lines(link) {
                    <pre class="terminal first-pasted" tabindex="0">{lines}</pre>
                }
            }
            {below(link)}
        </>
    }
}

fn link_field(page: &Page, url: &str, copy: &Callback<String>, status: Option<&Message>) -> Html {
    let to_copy = url.to_owned();
    html! {
        <>
            <div class="field">
                <input type="text" readonly=true aria-label={page.say(words::link())} value={url.to_owned()}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlInputElement>().select()} />
                {page.button("primary", words::copy(), copy.reform(move |_| to_copy.clone()))}
            </div>
            <p class="status" role="status">{status.map(|status| page.say(status.clone()))}</p>
            <p class="hint">{page.say(words::link_length(url.len()))}</p>
        </>
    }
}

fn contents(page: &Page, held: &[Message], left_out: &[Message]) -> Html {
    let list = |title: Message, items: &[Message]| {
        html! {
            <section aria-label={page.say(title.clone())}>
                <h3>{page.say(title)}</h3>
                <ul class="omissions">{for items.iter().map(|item| html!(<li>{page.rich(item)}</li>))}</ul>
            </section>
        }
    };
    let nothing = [words::nothing_private()];
    html! {
        <div class="link-contents">
            {list(words::in_the_link(), held)}
            {list(words::not_in_the_link(), if left_out.is_empty() { &nothing } else { left_out })}
        </div>
    }
}

/// The link with its long curves thinned, and the error that this makes.
fn simplified(link: &Link) -> Option<(Link, Message)> {
    let thin = |text: &str| thin_curves(&Document::from_text(text, &link.options()), SIMPLIFIED_POINTS);
    let simpler = thin(&link.text)?;
    let [original, baseline] = [&link.original, &link.baseline].map(|text| {
        text.as_ref()
            .map(|text| thin(text).map_or(text.clone(), |simpler| simpler.document.text().to_string()))
    });
    Some((
        Link { text: simpler.document.text().to_string(), original, baseline, ..link.clone() },
        simpler.error,
    ))
}

/// The lines that the link holds only as first pasted. The person may have removed one on purpose.
fn replaced_lines(link: &Link) -> Option<String> {
    let kept: BTreeSet<&str> = link.text.lines().collect();
    let replaced: String =
        link.original.as_ref()?.lines().filter(|line| !kept.contains(line)).map(shown_line).collect();
    (!replaced.is_empty()).then_some(replaced)
}

/// A line of samples is cut, since nobody reads it.
fn shown_line(line: &str) -> String {
    match line.char_indices().nth(2000) {
        Some((end, _)) => format!("{}…\n", &line[..end]),
        None => format!("{line}\n"),
    }
}

/// Every other text in the link.
fn shown_text(link: &Link) -> String {
    let lesson = link.lesson.iter().filter_map(|place| match &place.source {
        hpalab_lab::share::link::LessonSource::Text(text) if link.text.is_empty() => Some(text),
        _ => None,
    });
    let texts: Vec<&String> = [&link.text]
        .into_iter()
        .chain(lesson)
        .chain(&link.baseline)
        .filter(|text| !text.is_empty())
        .collect();
    texts
        .iter()
        .map(|text| text.lines().map(shown_line).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n────────\n\n")
}

/// Copies a text, and reports whether that worked.
pub fn copier(report: UseStateSetter<Option<Message>>) -> Callback<String> {
    Callback::from(move |text: String| {
        let report = report.clone();
        host::copy(
            &text,
            Closure::once_into_js(move |is_copied: bool| {
                report.set(Some(if is_copied { words::copied() } else { words::not_copied() }))
            }),
        );
    })
}
