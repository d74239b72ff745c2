//! The bar at the top: examples, the Kubernetes version, the language and the theme.

use std::rc::Rc;

use hpalab_lab::edits::Edit;
use hpalab_lab::{Manifests, examples};
use hpalab_messages::{Language, page as words, version};
use hpalab_model::Version;
use yew::prelude::*;

use crate::icons::{self, icon};
use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Reveal};
use crate::storage::{self, Key};
use crate::theme::Theme;
use crate::versions::Versions;
use crate::widgets::{Select, ungrouped};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub manifests: Option<Shared<Manifests>>,
    pub language: UseStateSetter<Language>,
    pub theme: UseStateHandle<Theme>,
}

#[component]
pub fn Header(Props { text, manifests, language, theme }: &Props) -> Html {
    let page = use_page();
    let release =
        manifests.as_ref().map(|manifests| manifests.setup.scenario.cluster.release).unwrap_or_default();
    let switch_language = {
        let (setter, other) = (
            language.clone(),
            if page.language == Language::English { Language::Chinese } else { Language::English },
        );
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
    html! {
        <header class="bar">
            <h1><span class="logo">{icon(icons::LOGO)}</span>{"HPA Lab"}</h1>
            <Examples current={examples::all().position(|example| *example.text == **text)} />
            {page.button("small", words::paste_yours(), page.on(Action::Reveal(Reveal::WholeText)))}
            {manifests.as_ref().and_then(|manifests| hpa_choice(&page, manifests))}
            <span class="spacer" />
            <VersionChoice current={release.version} />
            <Versions {release} />
            {page.button("quiet", words::other_language(), switch_language)}
            {page.icon_button(icons::THEME, words::switch_theme(), true, switch_theme)}
        </header>
    }
}

#[derive(PartialEq, Properties)]
struct ExamplesProps {
    /// The example that the text is, unchanged.
    current: Option<usize>,
}

#[component]
fn Examples(ExamplesProps { current }: &ExamplesProps) -> Html {
    let page = use_page();
    // Texts are set aside as an example is chosen or on a paste, so the list is read again as the menu opens.
    let refresh = use_force_update();
    let mut options = vec![(String::new(), page.say(words::examples()))];
    let mut texts = vec![None];
    for (heading, examples) in examples::groups() {
        options.extend(
            examples.iter().map(|example| (page.say(heading.clone()), page.say(example.title.clone()))),
        );
        texts.extend(examples.iter().map(|example| Some(example.text.to_owned())));
    }
    for (text, number) in storage::earlier_texts().into_iter().zip(1..) {
        options.push((
            page.say(words::earlier_texts()),
            page.say(words::earlier_text(number, text.lines().count())),
        ));
        texts.push(Some(text));
    }
    let sender = page.clone();
    let choose = move |place: usize| {
        texts.get(place).cloned().flatten().into_iter().for_each(|text| sender.send(Action::Replace(text)))
    };
    html! {
        <span class="examples" onfocusin={move |_| refresh.force_update()}>
            <Select label={page.say(words::examples())} {options} selected={current.map_or(0, |place| place + 1)} {choose} />
        </span>
    }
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
    listed.sort_by_key(|(_, known)| !known.is_recorded());
    let (options, versions): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
    let selected = versions.iter().position(|known| *known == current).unwrap_or(0);
    let choose = page.with(move |place: usize| Action::Edit(Edit::Version(versions[place])));
    html!(<label class="version"><span>{"Kubernetes"}</span><Select label={page.say(words::kubernetes_version())} {options} {selected} {choose} /></label>)
}

/// Only where the text has several HPAs.
fn hpa_choice(page: &Page, manifests: &Manifests) -> Option<Html> {
    let (names, selected) = manifests.hpa_names();
    let options = ungrouped(names.clone());
    (names.len() > 1).then(|| {
        let choose = page.with(move |place: usize| Action::ChooseHpa(names[place].clone()));
        html!(<label class="version"><span>{"HPA"}</span><Select label={page.say(words::which_hpa())} {options} {selected} {choose} /></label>)
    })
}
