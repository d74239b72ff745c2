//! What survives a reload. The keys and their values are a stored format: later releases must read them.

use web_sys::Storage;

#[derive(Clone, Copy)]
pub enum Key {
    Text,
    /// The last text that gave a result, for the stale charts beside a text that gives none.
    LastGoodText,
    Hpa,
    Language,
    Theme,
    /// A text that an example or a paste replaced, newest first.
    Earlier(usize),
}

const EARLIER_TEXTS: usize = 5;

impl Key {
    fn name(self) -> String {
        match self {
            Self::Text => "hpalab.text".to_owned(),
            Self::LastGoodText => "hpalab.lastGoodText".to_owned(),
            Self::Hpa => "hpalab.hpa".to_owned(),
            Self::Language => "hpalab.language".to_owned(),
            Self::Theme => "hpalab.theme".to_owned(),
            Self::Earlier(place) => format!("hpalab.earlier.{place}"),
        }
    }
}

fn storage() -> Option<Storage> {
    gloo::utils::window().local_storage().ok().flatten()
}

pub fn load(key: Key) -> Option<String> {
    storage()?.get_item(&key.name()).ok().flatten()
}

/// Returns whether it was kept. Storage may be full or blocked.
pub fn save(key: Key, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&key.name(), value).is_ok())
}

pub fn earlier_texts() -> Vec<String> {
    (0..EARLIER_TEXTS).map_while(|place| load(Key::Earlier(place))).collect()
}

pub fn set_aside(text: &str) {
    let earlier = earlier_texts();
    let texts = [text].into_iter().chain(earlier.iter().map(String::as_str).filter(|other| *other != text));
    for (place, text) in texts.take(EARLIER_TEXTS).enumerate() {
        save(Key::Earlier(place), text);
    }
}
