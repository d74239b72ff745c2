//! What survives a reload. The keys and their values are a stored format: later releases must read them.

use web_sys::Storage;

#[derive(Clone, Copy)]
pub enum Key<'a> {
    /// The person's own draft.
    Text,
    /// The last text that gave a result, for the stale charts beside a text that gives none.
    LastGoodText,
    Baseline,
    Hpa,
    Language,
    Theme,
    /// A text that something else replaced, newest first.
    Earlier(usize),
    /// A named scenario, as a link's fragment.
    Saved(&'a str),
    /// How well a lesson has been done, by its id.
    Progress(&'a str),
}

const EARLIER_TEXTS: usize = 5;

impl Key<'_> {
    fn name(self) -> String {
        match self {
            Self::Text => "hpalab.text".to_owned(),
            Self::LastGoodText => "hpalab.lastGoodText".to_owned(),
            Self::Baseline => "hpalab.baseline".to_owned(),
            Self::Hpa => "hpalab.hpa".to_owned(),
            Self::Language => "hpalab.language".to_owned(),
            Self::Theme => "hpalab.theme".to_owned(),
            Self::Earlier(place) => format!("hpalab.earlier.{place}"),
            Self::Saved(name) => format!("hpalab.saved.{name}"),
            Self::Progress(lesson) => format!("hpalab.progress.{lesson}"),
        }
    }
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

pub fn load(key: Key<'_>) -> Option<String> {
    storage()?.get_item(&key.name()).ok().flatten()
}

/// Returns whether it was kept. Storage may be full or blocked.
pub fn save(key: Key<'_>, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&key.name(), value).is_ok())
}

pub fn remove(key: Key<'_>) {
    let _ = storage().map(|storage| storage.remove_item(&key.name()));
}

pub fn saved_names() -> Vec<String> {
    let (Some(storage), prefix) = (storage(), Key::Saved("").name()) else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut names: Vec<String> =
        keys.filter_map(|key| key.strip_prefix(&prefix).map(str::to_owned)).collect();
    names.sort();
    names
}

pub fn earlier_texts() -> Vec<String> {
    (0..EARLIER_TEXTS).map_while(|place| load(Key::Earlier(place))).collect()
}

/// Returns whether it was kept.
pub fn set_aside(text: &str) -> bool {
    let earlier = earlier_texts();
    let texts = [text].into_iter().chain(earlier.iter().map(String::as_str).filter(|other| *other != text));
    texts.take(EARLIER_TEXTS).enumerate().all(|(place, text)| save(Key::Earlier(place), text))
}
