//! By default a link holds only what the simulation reads.

mod fields;
mod original;
mod public;
mod reduce;
mod released;
mod scenario;

use std::collections::BTreeSet;

pub use fields::shows_in_full;
use hpalab_input::Document;
use hpalab_messages::{Message, share as words};
use reduce::reduce;
pub(crate) use released::is_private_trigger_key;
pub use released::with_doubtful_objects_marked;

use crate::link::{LessonSource, Link};

/// The [`SOURCE`](hpalab_input::origin::SOURCE) of an object that lost something to a link, and so must not be
/// applied whole.
pub const SOURCE: &str = "link";
/// Of kinds, and of fields, that are named as left out.
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Redacted {
    pub link: Link,
    pub left_out: Vec<Message>,
}

/// Refuses a text that does not parse, in which what is read cannot be found.
pub fn redact(link: &Link) -> Result<Redacted, Message> {
    let (mut redacted, options) = (link.clone(), link.options());
    let reduced = |text: &str| reduce(&Document::from_text(text, &options));
    let lesson = redacted.lesson.as_mut().and_then(|place| match &mut place.source {
        LessonSource::Text(text) => Some(text),
        LessonSource::Course(_) => None,
    });
    let (mut kinds, mut fields, mut is_public) = (BTreeSet::new(), BTreeSet::new(), true);
    for text in [&mut redacted.text].into_iter().chain(&mut redacted.baseline).chain(lesson) {
        let kept = reduced(text).ok_or_else(words::cannot_redact)?;
        is_public &= public::adds_nothing_private(text, &kept.text);
        kinds.extend(kept.objects);
        fields.extend(kept.fields);
        *text = kept.text;
    }
    let first = link.original.as_ref().filter(|original| **original != link.text);
    let first = first.and_then(|original| Some((original, reduced(original)?.text)));
    // All the texts are treated alike, or they would differ in what was left out.
    if is_public && first.as_ref().is_none_or(|(original, kept)| public::adds_nothing_private(original, kept))
    {
        let original = first.and_then(|(original, _)| original::without_deleted(original, &link.text));
        return Ok(Redacted { link: Link { original, ..link.clone() }, left_out: Vec::new() });
    }
    redacted.original = first.and_then(|(_, kept)| original::without_deleted(&kept, &redacted.text));
    let left_out = [
        named(kinds).map(words::other_objects),
        named(fields).map(words::other_fields),
        Some(words::comments()),
    ];
    Ok(Redacted { link: redacted, left_out: left_out.into_iter().flatten().collect() })
}

/// What a redacted link still holds.
pub fn held(link: &Link) -> Vec<Message> {
    let lesson = link.lesson.as_ref().and_then(|place| match &place.source {
        LessonSource::Text(text) if link.text.is_empty() => Some(text),
        _ => None,
    });
    let document = Document::from_text(lesson.unwrap_or(&link.text).as_str(), &link.options());
    let (scenarios, objects): (Vec<_>, Vec<_>) =
        document.inventory().objects().iter().partition(|object| object.kind() == "Scenario");
    let objects =
        named(objects.iter().map(|object| object.kind().to_owned()).collect()).map(words::objects_held);
    [objects, (!scenarios.is_empty()).then(words::scenario_held), Some(words::view_held())]
        .into_iter()
        .flatten()
        .collect()
}

fn named(names: BTreeSet<String>) -> Option<String> {
    let more = (names.len() > MOST_NAMED).then(|| "…".to_owned());
    names.into_iter().take(MOST_NAMED).chain(more).reduce(|all, name| all + "`, `" + &name)
}
