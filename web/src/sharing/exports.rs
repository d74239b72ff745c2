//! The patch that carries a person's changes to a cluster, and the files that a scenario can be saved as.

use hpalab_lab::messages::{Language, Message, export as words, share};
use hpalab_lab::share::export::{self, Action, FieldChange, Omission, Patch, Step, Whole};
use hpalab_lab::share::link::Link;
use hpalab_lab::share::{link_report, url};
use hpalab_lab::yaml::emit;
use yew::prelude::*;

use crate::page::{Page, use_page};
use crate::state::State;
use crate::{address, host};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<State>,
    /// As it is shared, without what was left out.
    pub shared: Link,
}

#[derive(Clone, Copy)]
enum File {
    Scenario,
    Csv,
    Png,
    Markdown,
}

#[component]
pub fn Exports(Props { state, shared }: &Props) -> Html {
    let page = use_page();
    let file_status = use_state(|| None::<Message>);
    let whole = use_memo((state.original.clone(), state.document.clone()), |(original, current)| {
        export::whole(original, current)
    });
    let embed_url = use_memo(shared.clone(), |link| {
        url::of(&format!("{}?embed", address::page_url()), link).ok().filter(|_| *link != Link::default())
    });
    let whole = &*whole;

    let files = [
        (File::Scenario, share::export_scenario()),
        (File::Csv, share::export_csv()),
        (File::Png, share::export_png()),
        (File::Markdown, share::export_markdown()),
    ];
    let buttons = files.map(|(file, label)| {
        let (state, shared, language) = (state.clone(), shared.clone(), page.language);
        // Figures of a stale run must not pass for those of the text.
        let is_possible = matches!(file, File::Scenario) || (state.run().is_some() && !state.is_stale());
        let onclick = move |_| save(file, &state, &shared, language);
        html!(<button class="small" disabled={!is_possible} {onclick}>{page.say(label)}</button>)
    });
    let manifests = whole.as_ref().ok().and_then(|whole| whole.text.clone());
    let (has_manifests, name) = (manifests.is_some(), file_name(state, "manifests.yaml"));
    let save_manifests = move |_| manifests.iter().for_each(|text| host::download(&name, text));
    let embed = embed_url.as_ref().clone().map(|url| {
        let url = url.replace('"', "%22");
        let frame = format!("<iframe src=\"{url}\" title=\"HPA Lab\" width=\"100%\" height=\"720\" style=\"border:0\" loading=\"lazy\"></iframe>");
        super::copier(file_status.setter()).reform(move |_| frame.clone())
    });
    html! {
        <>
            <Changes state={state.clone()} />
            <section class="files stack" aria-label={page.say(words::files())}>
                <h3>{page.say(words::files())}</h3>
                <div class="actions">
                    <button class="small" disabled={!has_manifests} onclick={save_manifests}>{page.say(words::whole_manifests())}</button>
                    {for buttons}
                    {embed.map(|embed| page.button("small", share::export_embed(), embed))}
                </div>
                <p class="status" role="status">{file_status.as_ref().map(|status| page.rich(status))}</p>
                {match whole {
                    Ok(whole) => whole_notes(&page, whole),
                    // The patch has said that already.
                    Err(_) if state.document.inventory().objects().is_empty() => Html::default(),
                    Err(refusal) => html!(<p class="caution">{page.rich(refusal)}</p>),
                }}
                <p class="hint">{page.say(words::files_hint())}</p>
            </section>
        </>
    }
}

#[component]
pub fn Changes(super::Props { state }: &super::Props) -> Html {
    let (page, status) = (use_page(), use_state(|| None::<Message>));
    let patch = use_memo((state.original.clone(), state.document.clone()), |(original, current)| {
        export::patch(original, current)
    });
    let script = patch.as_ref().as_ref().ok().map(Patch::script).filter(|script| !script.is_empty());
    let copy = script.map(|script| super::copier(status.setter()).reform(move |_| script.clone()));
    html! {
        <section class="patch stack" aria-label={page.say(words::patch_title())}>
            <div class="actions">
                <h3>{page.say(words::patch_title())}</h3>
                {copy.map(|copy| page.button("primary", words::copy_patch(), copy))}
                <span role="status">{status.as_ref().map(|status| page.rich(status))}</span>
            </div>
            {match &*patch {
                Ok(patch) => patch_view(&page, patch),
                Err(refusal) => html!(<p class="caution" role="alert">{page.rich(refusal)}</p>),
            }}
            if !state.is_stale() && patch.as_ref().as_ref().is_ok_and(|patch| !patch.steps.is_empty()) {
                <super::review::ReviewReport original={state.original.clone()} document={state.document.clone()} />
            }
        </section>
    }
}

fn patch_view(page: &Page, patch: &Patch) -> Html {
    html! {
        <>
            if patch.steps.is_empty() {
                <p>{page.say(if patch.not_carried.is_empty() { words::nothing_changed() } else { words::nothing_carried() })}</p>
            } else {
                <dl class="changes">{for patch.steps.iter().map(|step| step_view(page, step))}</dl>
                {for patch.cautions.iter().map(|caution| html!(<p class="caution">{page.rich(caution)}</p>))}
                <pre class="terminal command" tabindex="0">{patch.script()}</pre>
                <p class="hint">{page.say(words::patch_hint())}</p>
            }
            if !patch.not_carried.is_empty() {
                <div class="caution not-carried">
                    <strong>{page.say(words::not_carried())}</strong>
                    {omissions(page, &patch.not_carried)}
                </div>
            }
        </>
    }
}

fn step_view(page: &Page, step: &Step) -> Html {
    let change = |FieldChange { path, before, after }: &FieldChange| {
        let [before, after] = [before, after].map(|value| value.as_ref().map(emit::flow));
        html! {
            <dd>
                <code>{path.strip_prefix("spec.").unwrap_or(path).to_owned()}</code>
                <span>
                    {before.map(|before| format!("{before} → "))}
                    <strong>{after.unwrap_or_else(|| page.say(words::removed()))}</strong>
                </span>
            </dd>
        }
    };
    let lines = match step.action {
        Action::Create(_) => html!(<dd><strong>{page.say(words::creates())}</strong></dd>),
        Action::Delete => html!(<dd><strong>{page.say(words::deletes())}</strong></dd>),
        _ if step.changes.is_empty() => return Html::default(),
        _ => step.changes.iter().map(change).collect(),
    };
    html!(<div><dt>{step.target.label()}</dt>{lines}</div>)
}

fn omissions(page: &Page, omissions: &[Omission]) -> Html {
    html!(<ul class="omissions">{for omissions.iter().map(|omission| html!(<li>{page.rich(&omission.message())}</li>))}</ul>)
}

fn whole_notes(page: &Page, whole: &Whole) -> Html {
    let count: usize = whole.left_out.iter().map(|omission| omission.subjects.len()).sum();
    // These must be seen before the file is applied.
    let is_urgent = |omission: &Omission| {
        matches!(omission.reason.code(), Some(words::Code::Invalid | words::Code::SwitchedOff))
    };
    let open = whole.left_out.iter().any(is_urgent);
    let summary = if whole.text.is_some() { words::not_in_whole(count) } else { words::no_whole() };
    html! {
        <>
            if count > 0 {
                <details class="left-out" {open}><summary>{page.say(summary)}</summary>{omissions(page, &whole.left_out)}</details>
            } else if whole.text.is_none() {
                <p class="hint">{page.say(summary)}</p>
            }
            {for whole.cautions.iter().map(|caution| html!(<p class="hint">{page.rich(caution)}</p>))}
        </>
    }
}

fn file_name(state: &State, ending: &str) -> String {
    let name = state.document.manifests().map_or("", |manifests| manifests.setup.name());
    let stem: String = name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(60).collect();
    format!("{}-{ending}", if stem.is_empty() { "hpalab" } else { &stem })
}

fn save(file: File, state: &State, shared: &Link, language: Language) {
    let name = |ending| file_name(state, ending);
    match (file, state.run()) {
        (File::Scenario, _) => host::download(&name("scenario.yaml"), &state.document.text()),
        (File::Csv, Some(run)) => host::download(&name("figures.csv"), &export::csv(run)),
        (File::Png, _) => host::download_charts(&name("charts.png")),
        (File::Markdown, Some(run)) => {
            let known: Vec<_> = [run]
                .into_iter()
                .chain(state.baseline.as_ref().map(|baseline| &baseline.run))
                .map(|run| run.0.clone())
                .collect();
            if let Some(report) = link_report::markdown(shared, &address::page_url(), &known, language) {
                host::download(&name("report.md"), &report);
            }
        }
        (File::Csv | File::Markdown, None) => {}
    }
}
