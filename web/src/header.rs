//! The bar at the top. On a phone, all but Examples and Share is behind a menu.

use hpalab_lab::audit::formats::labels;
use hpalab_lab::edits::Edit;
use hpalab_lab::examples;
use hpalab_lab::messages::{Language, course, frame, page as words, share, version};
use hpalab_lab::model::Version;
use hpalab_lab::model::sorting::Sorting;
use yew::prelude::*;

use crate::address;
use crate::icons::{self, icon};
use crate::manual::Topic;
use crate::page::{Mode, Page, use_page};
use crate::state::{Action, DialogKind, Presenting, Reveal, State};
use crate::storage::{self, Key};
use crate::theme::Theme;
use crate::widgets::{Select, is_within};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<State>,
    pub language: UseStateSetter<Language>,
    pub theme: UseStateHandle<Theme>,
}

#[component]
pub fn Header(Props { state, language, theme }: &Props) -> Html {
    let (page, is_unfolded) = (use_page(), use_state_eq(|| false));
    if address::is_embedded() {
        return embedded(&page, state.clone());
    }
    let opens = |dialog| page.on(Action::Open(Some(dialog)));
    let switch_language = {
        let setter = language.clone();
        let other = if page.language == Language::English { Language::Chinese } else { Language::English };
        Callback::from(move |_| {
            storage::save(Key::Language, other.tag());
            setter.set(other);
        })
    };
    let switch_theme = {
        let (setter, other) = (theme.setter(), theme.other());
        Callback::from(move |_| {
            storage::save(Key::Theme, other.name());
            setter.set(other);
        })
    };
    let (toggle, fold) = (is_unfolded.clone(), is_unfolded.setter());
    let fold_after_choice = move |event: MouseEvent| {
        if is_within(&event, "button") {
            fold.set(false);
        }
    };
    let release = state.manifests.as_ref().map(|manifests| manifests.setup.scenario.cluster.release);
    let example = examples::with_text(&state.original.text());
    let is_pinned = state.pinned_text().is_some();
    let can_edit = matches!(page.mode, Mode::Free | Mode::Lesson);
    let present = if page.presenting == Presenting::Off { Presenting::Revealed } else { Presenting::Off };
    html! {
        <header class="bar">
            {logo()}
            {page.button("quiet", words::examples(), opens(DialogKind::Examples))}
            <div class={classes!("folding", is_unfolded.then_some("unfolded"))} onclick={fold_after_choice}>
                if page.mode == Mode::Free {
                    {page.button("quiet", words::paste_yours(), page.on(Action::Reveal(Reveal::WholeText)))}
                }
                {page.button("quiet", course::lessons(), opens(DialogKind::Lessons))}
                {page.button("quiet", labels::cluster(), opens(DialogKind::Cluster))}
                {page.button("quiet", frame::manual(), page.on(Topic::Start.open()))}
                {page.button("quiet", share::saved(), opens(DialogKind::Saved))}
                <span class="spacer title">{example.filter(|_| page.mode == Mode::Free).map(|example| page.say(example.title))}</span>
                <span class="actions">
                    {page.icon_button(icons::UNDO, words::undo(), can_edit && state.history.can_undo(), page.on(Action::Undo))}
                    {page.icon_button(icons::REDO, words::redo(), can_edit && state.history.can_redo(), page.on(Action::Redo))}
                    <VersionChoice current={release.unwrap_or_default().version} />
                    {page.icon_button(icons::INFO, version::title(), true, opens(DialogKind::Versions))}
                </span>
                <span class="actions">
                    {page.button("quiet", words::other_language(), switch_language)}
                    {page.icon_button(icons::THEME, words::switch_theme(), true, switch_theme)}
                    {page.icon_button(icons::PRESENT, course::presenter_mode(), true, page.on(Action::Present(present)))}
                </span>
                if is_pinned || can_edit && state.run().is_some() {
                    <button class="small" title={page.say(frame::pin_help())} onclick={page.on(Action::PinBaseline(!is_pinned))}>
                        {page.say(if is_pinned { share::unpin() } else { share::pin() })}
                    </button>
                }
            </div>
            {page.button("primary", share::share(), opens(DialogKind::Share))}
            <button class="icon-button menu" aria-label={page.say(frame::menu())} aria-expanded={is_unfolded.to_string()}
                onclick={move |_| toggle.set(!*toggle)}>{icon(icons::MENU)}</button>
        </header>
    }
}

fn embedded(page: &Page, state: UseReducerHandle<State>) -> Html {
    let visit = move |_| {
        let url = address::url_of(&state.link());
        drop(gloo::utils::window().open_with_url_and_target_and_features(&url, "_blank", "noopener"))
    };
    html!(<header class="bar">{logo()}<span class="spacer" />{page.button("link", share::open_in_lab(), visit.into())}</header>)
}

fn logo() -> Html {
    html!(<h1><span class="logo">{icon(icons::LOGO)}</span>{"HPA Lab"}</h1>)
}

#[derive(PartialEq, Properties)]
struct VersionProps {
    current: Version,
}

#[component]
fn VersionChoice(&VersionProps { current }: &VersionProps) -> Html {
    let page = use_page();
    let versions: Vec<Version> =
        (current > Version::NEWEST).then_some(current).into_iter().chain(Version::known().rev()).collect();
    let options = versions.iter().map(|known| {
        (
            page.say(if known.is_recorded() { version::group_recorded() } else { version::group_inferred() }),
            known.to_string(),
        )
    });
    let mut listed: Vec<_> = options.zip(versions.iter().copied()).collect();
    listed.shared_sort_by_key(|(_, known)| !known.is_recorded());
    let (options, versions): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
    let selected = versions.iter().position(|known| *known == current).unwrap_or(0);
    let choose = page.with(move |place: usize| Action::Edit(Edit::Version(versions[place])));
    html!(<label class="version"><span>{"Kubernetes"}</span><Select label={page.say(words::kubernetes_version())} {options} {selected} {choose} /></label>)
}
