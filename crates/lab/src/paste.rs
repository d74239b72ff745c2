//! A paste that is not a manifest, converted once so that sliders have YAML to edit.

use hpalab_input::{Options, SeveralHpas, Source};
use hpalab_messages::{Message, paste as words};

#[derive(Clone, Debug, PartialEq)]
pub struct Converted {
    pub text: String,
    /// What was understood, assumed and left out. The converted text no longer shows it.
    pub notice: Message,
}

/// `None` where the text is manifests already, or is refused as a whole. A wrong value in a field does
/// not stop the conversion: it is as easily corrected in the result.
pub fn as_manifests(text: &str) -> Option<Converted> {
    let mut paste = hpalab_input::paste::convert(text).ok()??;
    let options = Options { several_hpas: SeveralHpas::UseFirst, ..Options::default() };
    hpalab_input::read(&[Source { name: "", text: &paste.text }], &options).manifests?;
    paste.notes.sort_by_key(|note| note.kind);
    let left_out = paste.left_out.into_iter().take(5).map(|doubt| doubt.message);
    let details = paste.notes.into_iter().map(|note| note.message).chain(left_out).reduce(words::then)?;
    Some(Converted { text: paste.text, notice: words::converted(details) })
}
