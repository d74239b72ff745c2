//! A trainer's challenges. Their links hold no answers, so this browser keeps the whole copies.

use hpalab_lab::lessons::Lesson;
use hpalab_lab::model::sorting::Sorting;

use crate::storage::{self, Key};

/// With their ids, the newest first.
pub fn all() -> Vec<(String, Lesson)> {
    let mut stored = storage::load_all(Key::Challenge(""));
    stored.shared_sort_by(|one, other| other.0.cmp(&one.0));
    stored.into_iter().filter_map(|(id, text)| Some((id, Lesson::from_text(&text)?))).collect()
}

/// The id and the copy of a challenge that may have lost its answers.
pub fn find(lesson: &Lesson) -> Option<(String, Lesson)> {
    all().into_iter().find(|(_, own)| own.is_same_exercise(lesson))
}

/// It takes the place of a copy that differs only in its texts and answers. Returns whether it was kept.
pub fn save(lesson: &Lesson) -> bool {
    let id = find(lesson).map_or_else(|| js_sys::Date::now().to_string(), |(id, _)| id);
    storage::save(Key::Challenge(&id), lesson.text())
}

pub fn delete(id: &str) {
    storage::remove(Key::Challenge(id));
}
