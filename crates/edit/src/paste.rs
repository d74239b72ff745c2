//! A paste that is not a manifest, converted once so that sliders have YAML to edit.

use hpalab_input::paste::Paste;
use hpalab_input::{Document, Options, SeveralHpas};
use hpalab_messages::{Message, paste as words};
use hpalab_model::sorting::Sorting;

#[derive(Clone, Debug, PartialEq)]
pub struct Converted {
    pub text: String,
    /// What was understood, assumed and left out. The converted text no longer shows it.
    pub notice: Message,
}

/// `None` where the text is manifests already, or is refused as a whole. A wrong value in a field does
/// not stop the conversion: it is as easily corrected in the result.
pub fn as_manifests(text: &str) -> Option<Converted> {
    let options = Options { several_hpas: SeveralHpas::UseFirst, ..Options::default() };
    let paste = hpalab_input::paste::convert(text).ok()??;
    Document::from_text(paste.text.as_str(), &options).manifests()?;
    Some(Converted { notice: notice(&paste)?, text: paste.text })
}

pub(crate) fn notice(paste: &Paste) -> Option<Message> {
    let mut notes = paste.notes.clone();
    notes.shared_sort_by_key(|note| note.kind);
    let left_out = paste.left_out.iter().take(5).map(|doubt| doubt.message.clone());
    notes.into_iter().map(|note| note.message).chain(left_out).reduce(words::then).map(words::converted)
}
