//! What the lab itself ships is no secret, so an edited example is shared with its comments.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use hpalab_input::paste::comment_of;

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether each line of `text` is one of an example or a lesson, or has only words that `reduced` has too.
pub(super) fn adds_nothing_private(text: &str, reduced: &str) -> bool {
    // The page fetches these when they are first asked for, and most links need neither.
    let examples = LazyCell::new(|| all_parts(hpalab_examples::all().map(|example| example.text)));
    let lessons = LazyCell::new(|| all_parts(hpalab_lessons::course_texts()));
    let is_public = |part: &str| examples.contains(part) || lessons.contains(part);
    let kept: BTreeSet<&str> = words(reduced).collect();
    let kept_comments: BTreeSet<&str> = reduced.lines().map(|line| parts(line).1).collect();
    text.lines().map(parts).all(|(code, comment)| {
        (words(code).all(|word| kept.contains(word)) || is_public(code))
            && (kept_comments.contains(comment) || is_public(comment))
    })
}

fn all_parts(texts: impl Iterator<Item = &'static str>) -> BTreeSet<&'static str> {
    texts.flat_map(str::lines).flat_map(|line| <[&str; 2]>::from(parts(line))).collect()
}

/// The line up to its comment, and the comment.
fn parts(line: &str) -> (&str, &str) {
    let (code, comment) = line.split_at(line.len() - comment_of(line).map_or(0, str::len));
    (code.trim(), comment.trim())
}
