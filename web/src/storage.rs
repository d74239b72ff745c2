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

const EARLIER_TEXTS: usize = 40;
/// Of all earlier texts but the newest, so that they leave room for the draft and saved scenarios.
const EARLIER_BYTES: usize = 1 << 20;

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
    let mut earlier = earlier_texts();
    earlier.retain(|other| other != text);
    earlier.truncate(EARLIER_TEXTS - 1);
    while earlier.iter().map(String::len).sum::<usize>() > EARLIER_BYTES {
        earlier.pop();
    }
    (0..EARLIER_TEXTS).for_each(|place| remove(Key::Earlier(place)));
    let is_kept = save(Key::Earlier(0), text);
    for (place, text) in (usize::from(is_kept)..).zip(&earlier) {
        save(Key::Earlier(place), text);
    }
    is_kept
}
