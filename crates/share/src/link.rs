//! A whole scenario in a URL's fragment: `#v1.`, then JSON, compressed with zlib, in URL-safe base64.
//! Released links open for ever, so keys are only added. tests/links.jsonl holds them to that.

mod answers;
pub mod ranking;
mod workshop;

pub use answers::{Answers, Prediction};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hpalab_edit::edits::{self, Edit};
use hpalab_input::kube::defaulted::present;
use hpalab_input::{Document, Options, SeveralHpas};
use hpalab_lessons::Lesson;
use hpalab_messages::{Message, course, share as words};
use hpalab_model::{Time, Version};
use hpalab_yaml::emit::number;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde_json::Value;
pub use workshop::{Step, Workshop};

use crate::{lines, redact};

const FORMAT: u32 = 1;
/// Decompressed, with room for a text and its baseline at their own limit.
const MAX_BYTES: usize = 20 << 20;
/// Chat programs and some servers cut what is longer.
pub const COMFORTABLE_LENGTH: usize = 8000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub text: String,
    /// The text as it was pasted or opened, against which a patch is made. `None` is the text itself.
    pub original: Option<String>,
    /// The chosen workload, autoscaler and situation, where the text has several.
    pub workload: Option<String>,
    pub hpa: Option<String>,
    pub situation: Option<String>,
    pub at: Option<Time>,
    pub zoom: Option<[Time; 2]>,
    pub baseline: Option<String>,
    pub lesson: Option<LessonPlace>,
    /// The text's result is hidden until this is answered.
    pub prediction: Option<Prediction>,
    /// The other fields then hold its first step, for a reader that opens only one scenario.
    pub workshop: Option<Workshop>,
}

/// Where someone is in a lesson. The link's `text` is their attempt, or empty for the start.
#[derive(Clone, Debug, PartialEq)]
pub struct LessonPlace {
    pub source: LessonSource,
    /// The option that they predicted, once they have.
    pub answer: Option<usize>,
    pub step: LessonStep,
    pub hints: usize,
    pub learner: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LessonSource {
    /// A lesson of the course, by its id.
    Course(String),
    /// A trainer's own, whole.
    Text(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LessonStep {
    #[default]
    Predict,
    Solve,
    Debrief,
}

const STEPS: [(LessonStep, &str); 3] =
    [(LessonStep::Predict, "predict"), (LessonStep::Solve, "solve"), (LessonStep::Debrief, "debrief")];

impl LessonSource {
    pub fn lesson(&self) -> Result<Lesson, Message> {
        match self {
            Self::Course(id) => hpalab_lessons::course_lesson(id).ok_or_else(|| words::lesson_unknown(id)),
            Self::Text(text) => Lesson::from_text(text).ok_or_else(course::lesson_unreadable),
        }
    }
}

impl LessonPlace {
    pub fn start(source: LessonSource) -> Self {
        Self { source, answer: None, step: LessonStep::Predict, hints: 0, learner: None }
    }

    fn to_json(&self) -> Value {
        let source = match &self.source {
            LessonSource::Course(id) => ("id", Some(id.as_str().into())),
            LessonSource::Text(text) => ("text", Some(text.as_str().into())),
        };
        present([
            source,
            ("step", Some(STEPS[self.step as usize].1.into())),
            ("answer", self.answer.map(Value::from)),
            ("hints", (self.hints > 0).then(|| self.hints.into())),
            ("learner", self.learner.as_deref().map(Value::from)),
        ])
    }

    fn from_json(json: &Value) -> Option<Self> {
        let count = |key: &str| json[key].as_u64().map(|count| count.min(1000) as usize);
        Some(Self {
            source: text(&json["id"])
                .map(LessonSource::Course)
                .or(text(&json["text"]).map(LessonSource::Text))?,
            answer: count("answer"),
            step: STEPS
                .iter()
                .find(|(_, name)| json["step"] == *name)
                .map_or(LessonStep::Predict, |(step, _)| *step),
            hints: count("hints").unwrap_or(0),
            learner: text(&json["learner"]),
        })
    }
}

fn text(json: &Value) -> Option<String> {
    json.as_str().map(str::to_owned)
}

impl Link {
    pub fn options(&self) -> Options {
        let (workload, hpa, situation) = (self.workload.clone(), self.hpa.clone(), self.situation.clone());
        Options { workload, hpa, situation, several_hpas: SeveralHpas::UseFirst, ..Options::default() }
    }

    fn document(&self) -> Document {
        Document::from_text(self.text.as_str(), &self.options())
    }

    pub fn start_of(source: LessonSource) -> Self {
        Self { lesson: Some(LessonPlace::start(source)), ..Self::default() }
    }

    fn to_json(&self) -> Value {
        let seconds = |time: Time| number(time.as_seconds());
        let original = self.original.as_ref().map(|original| lines::replacements(&self.text, original));
        present([
            ("text", Some(self.text.as_str().into())),
            ("original", Some(original.into())),
            ("baseline", self.baseline.as_deref().map(Value::from)),
            ("kubernetes", version_of(&self.document()).map(|version| version.to_string().into())),
            ("workload", self.workload.as_deref().map(Value::from)),
            ("hpa", self.hpa.as_deref().map(Value::from)),
            ("situation", self.situation.as_deref().map(Value::from)),
            ("at", self.at.map(seconds)),
            ("zoom", self.zoom.map(|zoom| zoom.into_iter().map(seconds).collect())),
            ("lesson", self.lesson.as_ref().map(LessonPlace::to_json)),
            ("prediction", self.prediction.as_ref().map(Prediction::to_json)),
            ("workshop", self.workshop.as_ref().map(Workshop::to_json)),
        ])
    }

    /// The fragment, without its `#`.
    pub fn encode(&self) -> String {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(self.to_json().to_string().as_bytes(), 9);
        // Programs that find links in text stop short of a last `-` or `_`.
        format!("v{FORMAT}.{}.z", URL_SAFE_NO_PAD.encode(packed))
    }

    /// Reads a URL or its fragment, and forgives what mail and chat programs wrap around one.
    pub fn decode(url: &str) -> Result<Self, Message> {
        let (format, payload) = split(url).ok_or_else(words::not_a_link)?;
        if format != FORMAT {
            return Err(words::link_too_new());
        }
        let mut payload = payload.to_owned();
        for (escape, meaning) in
            [("%5F", "_"), ("%2D", "-"), ("%2E", "."), ("%20", ""), ("%0A", ""), ("%0D", ""), ("%5C", "")]
        {
            payload = payload.replace(escape, meaning).replace(&escape.to_lowercase(), meaning);
        }
        payload.retain(|c| !c.is_whitespace() && !matches!(c, '\\' | '\u{200b}' | '\u{ad}'));
        let end = payload
            .find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
            .unwrap_or(payload.len());
        let fault = || if payload.contains(".z") { words::link_damaged() } else { words::link_cut_short() };

        let packed = URL_SAFE_NO_PAD.decode(&payload[..end]).map_err(|_| fault())?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, MAX_BYTES).map_err(|error| {
            if error.status == TINFLStatus::HasMoreOutput {
                words::link_too_large(MAX_BYTES >> 20)
            } else {
                fault()
            }
        })?;
        let json: Value = serde_json::from_slice(&bytes).map_err(|_| fault())?;
        let workshop = json.get("workshop").map(Workshop::from_json).transpose()?;
        Ok(Self { workshop, ..Self::from_json(&json)? })
    }

    /// All but the workshop, since a step cannot hold one.
    fn from_json(json: &Value) -> Result<Self, Message> {
        let time = |json: &Value| json.as_f64().filter(|seconds| *seconds >= 0.0).map(Time::from_seconds);
        let shared = text(&json["text"]).ok_or_else(words::link_damaged)?;
        let original = match json.get("original") {
            // Before this key, a link did not mark what it left out. The marks leave its text as it was.
            None => redact::with_doubtful_objects_marked(&shared),
            Some(Value::Null) => None,
            Some(replacements) => {
                Some(lines::replaced(&shared, replacements).ok_or_else(words::link_damaged)?)
            }
        };
        let mut link = Self {
            original,
            text: shared,
            workload: text(&json["workload"]),
            hpa: text(&json["hpa"]),
            situation: text(&json["situation"]),
            at: time(&json["at"]),
            zoom: time(&json["zoom"][0])
                .zip(time(&json["zoom"][1]))
                .filter(|(from, until)| from < until)
                .map(<[Time; 2]>::from),
            baseline: text(&json["baseline"]),
            lesson: LessonPlace::from_json(&json["lesson"]),
            prediction: json.get("prediction").map(Prediction::from_json),
            workshop: None,
        };
        let named: Option<Version> = json["kubernetes"].as_str().and_then(|version| version.parse().ok());
        let document = link.document();
        if let Some(version) = named.filter(|named| version_of(&document).is_some_and(|read| read != *named))
        {
            link.text = edits::apply(&document, &Edit::Version(version))?.document.text().to_string();
        }
        Ok(link)
    }
}

fn version_of(document: &Document) -> Option<Version> {
    Some(document.manifests()?.setup.scenario.cluster.release.version)
}

/// Whether a text is one link and nothing else, whole or not.
pub fn is_link(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    split(first_word).is_some() && !text.contains(": ")
}

/// Each link's fragment in a text that may hold several, with the words before it on its line.
/// Links need no space between them.
pub fn find_all(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_separator = |c: char| c.is_whitespace() || ":：,，;；、-<>()[]（）\"'".contains(c);
    text.lines().flat_map(move |line| {
        let mut end = 0;
        line.match_indices("#v").filter_map(move |(start, _)| {
            let rest = line.get(start..).filter(|_| start >= end)?;
            let is_in_fragment = |c: char| c.is_ascii_alphanumeric() || "-_.%\\\u{200b}\u{ad}".contains(c);
            let fragment =
                &rest[..rest[1..].find(|c| !is_in_fragment(c)).map_or(rest.len(), |length| length + 1)];
            split(fragment)?;
            let before = &line[std::mem::replace(&mut end, start + fragment.len())..start];
            let address =
                ["https://", "http://", "file://"].iter().filter_map(|scheme| before.rfind(scheme)).max();
            let words =
                address.map_or_else(|| before.trim_end_matches(|c| !is_separator(c)), |at| &before[..at]);
            Some((words.trim_matches(is_separator), fragment))
        })
    })
}

/// The format's number and what follows it.
fn split(url: &str) -> Option<(u32, &str)> {
    let fragment = url.split_once('#').or(url.split_once("%23")).map_or(url, |(_, fragment)| fragment);
    let (format, payload) = fragment.trim().strip_prefix('v')?.split_once('.')?;
    Some((format.parse().ok()?, payload))
}
