//! What the lab itself ships is no secret, so an edited example is shared with its comments.

use std::collections::BTreeSet;

use hpalab_input::paste::comment_of;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether each line of `text` is one of an example or a lesson, or has only words that `reduced` has too.
pub(super) fn adds_nothing_private(text: &str, reduced: &str) -> bool {
    let shipped = hpalab_examples::all().map(|example| example.text).chain(hpalab_lessons::course_texts());
    let mut public = BTreeSet::new();
    for line in shipped.flat_map(str::lines) {
        let (code, comment) = parts(line);
        public.extend([code, comment]);
    }
    let kept: BTreeSet<&str> = words(reduced).collect();
    let kept_comments: BTreeSet<&str> = reduced.lines().map(|line| parts(line).1).collect();
    text.lines().map(parts).all(|(code, comment)| {
        (public.contains(code) || words(code).all(|word| kept.contains(word)))
            && (public.contains(comment) || kept_comments.contains(comment))
    })
}

/// The line up to its comment, and the comment.
fn parts(line: &str) -> (&str, &str) {
    let (code, comment) = line.split_at(line.len() - comment_of(line).map_or(0, str::len));
    (code.trim(), comment.trim())
}
