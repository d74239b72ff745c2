//! What is wrong with the text, and what the result assumes.

use hpalab_lab::edits::Edit;
use hpalab_lab::json::Strictness;
use hpalab_lab::{Diagnostic, Reading};
use hpalab_messages::{page as words, report};
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Reveal};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub reading: Shared<Reading>,
    pub has_supplied: bool,
}

#[component]
pub fn Problems(Props { reading, has_supplied }: &Props) -> Html {
    let page = use_page();
    let Reading { diagnostics, notes, .. } = &**reading;
    let problems = diagnostics.iter().map(|diagnostic| {
        let is_error = Strictness::Forgiving.is_error(diagnostic);
        let (class, label) =
            if is_error { ("tag error", report::error()) } else { ("tag warning", report::warning()) };
        html!(<li><span {class}>{page.say(label)}</span>{describe(&page, diagnostic)}</li>)
    });
    let notes = notes.iter().map(|note| html!(<li><span class="tag">{page.say(note.kind.title())}</span>{page.rich(&note.message)}</li>));
    html! {
        <details class="problems" open=true>
            <summary>{page.say(words::problems(diagnostics.len(), notes.len()))}</summary>
            <ul>
                {for problems}
                {for notes}
                if *has_supplied {
                    <li>{page.button("link", words::adopt_supplied(), page.edit(Edit::AdoptSupplied))}</li>
                }
                <li class="hint">{page.say(words::what_is_exact())}</li>
            </ul>
        </details>
    }
}

fn describe(page: &Page, diagnostic: &Diagnostic) -> Html {
    html! {
        <>
            {page.button("link", words::line(diagnostic.line), page.on(Action::Reveal(Reveal::Line(diagnostic.line))))}
            if !diagnostic.path.is_empty() {
                {" "}<code class="path">{&diagnostic.path}</code>
            }
            {" "}{page.rich(&diagnostic.message)}
        </>
    }
}

/// Says over the results that they are not those of the text.
pub fn stale_banner(page: &Page, reading: &Reading, has_result: bool) -> Option<Html> {
    let first = reading.diagnostics.first().filter(|_| reading.has_errors())?;
    let heading = if has_result { words::stale() } else { words::no_result() };
    Some(
        html!(<p class="banner" role="alert"><strong>{page.say(heading)}</strong>{" "}{describe(page, first)}</p>),
    )
}
