//! One piece of work as it is stored. Fields are only ever added; docs/saving.md lists them.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hpalab_lab::messages::{Message, saving as words, why};
use hpalab_lab::model::Time;
use hpalab_lab::share::link::{Link, Prediction};
use serde::{Deserialize, Serialize};

/// The quickest, since every keystroke is stored.
const COMPRESSION_LEVEL: u8 = 1;
/// Stands for the workload that a text opens on, until the text has been read.
pub const OPENING_WORKLOAD: &str = "";

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entry {
    pub id: String,
    /// Given by the person.
    pub name: Option<String>,
    /// Taken from the text, for an entry without a name.
    pub title: String,
    pub lines: usize,
    /// When the content last changed, in milliseconds since 1970. It also tells two tabs' versions apart.
    pub changed: f64,
    /// A saved copy is never written to. Edits to it go into a new entry.
    pub is_copy: bool,
    pub is_lesson: bool,
    pub source: Option<Source>,
    pub position: Position,
    /// A [`Content`], packed.
    pub content: String,
}

/// What a piece of work was opened from.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// By its [`fingerprint`].
    Link(String),
    /// By its id.
    Copy(String),
}

/// What the person was looking at.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Position {
    pub workload: Option<String>,
    pub hpa: Option<String>,
    pub situation: Option<String>,
    /// By workload.
    pub moments: BTreeMap<String, Moment>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Moment {
    /// `None` for the one that the run is about.
    pub at: Option<Time>,
    pub zoom: Option<[Time; 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Content {
    pub text: String,
    /// As first pasted or opened, where that differs.
    pub original: Option<String>,
    /// The last that gave a result, where `text` gives none.
    pub last_good: Option<String>,
    /// By workload.
    pub baselines: BTreeMap<String, String>,
    /// A link to the place in a lesson, with no text.
    pub lesson: Option<String>,
    // These two are not written when absent, so that the fingerprints of earlier links stay as they were.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prediction: Option<PredictionPlace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub workshop: Option<WorkshopPlace>,
}

/// A question about a scenario's result, and how far the person is with it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PredictionPlace {
    pub question: String,
    pub options: Vec<String>,
    /// An index of `options`.
    pub choice: Option<usize>,
    pub is_revealed: bool,
}

impl From<Prediction> for PredictionPlace {
    fn from(Prediction { question, options }: Prediction) -> Self {
        Self { question, options, choice: None, is_revealed: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct WorkshopPlace {
    /// The fragment of the workshop's link.
    pub link: String,
    /// Counted from 0.
    pub step: usize,
}

impl Content {
    /// A browser has room for about 5 MB, and manifests shrink to a tenth or less.
    pub fn pack(&self) -> String {
        STANDARD
            .encode(miniz_oxide::deflate::compress_to_vec_zlib(to_json(self).as_bytes(), COMPRESSION_LEVEL))
    }

    fn unpack(packed: &str) -> Option<Self> {
        let json = miniz_oxide::inflate::decompress_to_vec_zlib(&STANDARD.decode(packed).ok()?).ok()?;
        serde_json::from_slice(&json).ok()
    }
}

impl Entry {
    pub fn new(content: &Content) -> Self {
        Self {
            id: new_id(),
            title: first_name(&content.text).to_owned(),
            lines: content.text.lines().count(),
            is_lesson: content.lesson.is_some() || content.workshop.is_some(),
            content: content.pack(),
            ..Self::default()
        }
    }

    pub fn of_text(text: &str) -> Self {
        Self::new(&Content { text: text.to_owned(), ..Content::default() })
    }

    pub fn of_link(link: Link) -> Self {
        Self::of_step(link, None)
    }

    /// Of a link that may be a step of a workshop.
    pub fn of_step(link: Link, workshop: Option<WorkshopPlace>) -> Self {
        let Link { text, original, workload, hpa, situation, at, zoom, baseline, lesson, prediction, .. } =
            link;
        let content = Content {
            text,
            original,
            last_good: None,
            baselines: baseline.map(|text| (OPENING_WORKLOAD.to_owned(), text)).into_iter().collect(),
            lesson: lesson.map(|place| Link { lesson: Some(place), ..Link::default() }.encode()),
            prediction: prediction.map(PredictionPlace::from),
            workshop,
        };
        let moments = [(OPENING_WORKLOAD.to_owned(), Moment { at, zoom })].into();
        Self { position: Position { workload, hpa, situation, moments }, ..Self::new(&content) }
    }

    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok()
    }

    pub fn unpack(&self) -> Result<Content, Message> {
        Content::unpack(&self.content).ok_or_else(words::damaged)
    }

    pub fn label(&self) -> Message {
        match self.name.as_ref().unwrap_or(&self.title) {
            label if label.is_empty() => words::untitled(),
            label => why::verbatim(label),
        }
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("its maps have texts for keys")
}

pub fn new_id() -> String {
    format!("{:x}", js_sys::Math::random().to_bits())
}

pub fn fingerprint(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

/// Enough to tell texts apart, without parsing each.
pub fn first_name(text: &str) -> &str {
    let after = text.split_once("name:").or(text.split_once("\"name\":")).map_or("", |(_, after)| after);
    let name = after.trim_start_matches([' ', '"', '\'']);
    let name = name.split(|c: char| c.is_whitespace() || ",}\"'".contains(c)).next().unwrap_or_default();
    name.char_indices().nth(100).map_or(name, |(end, _)| &name[..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_every_byte() {
        let text = "\u{feff}a:\u{a0}1\r\nb: \"我\u{200b}\"\r".to_owned();
        let content = Content {
            baselines: [("shop/cart".to_owned(), text.clone())].into(),
            text,
            ..Content::default()
        };
        assert_eq!(Content::unpack(&content.pack()), Some(content));
        assert_eq!(Content::unpack("not packed"), None);
    }
}
