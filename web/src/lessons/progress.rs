//! What a learner has done, as this browser keeps it.

use std::collections::BTreeSet;

use hpalab_lab::messages::{Message, course as words};
use hpalab_lab::model::sorting::Sorting;
use hpalab_lab::share::link::{LessonSource, LessonStep};
use serde::{Deserialize, Serialize};

use crate::page::Mode;
use crate::saving::entry::{fingerprint, to_json};
use crate::state::{State, WorkshopState};
use crate::storage::{self, Key};

const PASSED: &str = "passed";
const AT_PAR: &str = "par";

#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct WorkshopProgress {
    /// The fragment of its link.
    pub link: String,
    pub title: String,
    pub steps: usize,
    /// The one that was last open. Here and below, steps count from 0.
    pub step: usize,
    pub done: BTreeSet<usize>,
}

pub fn of_lesson(id: &str) -> Option<Message> {
    storage::load(Key::Progress(id))
        .map(|done| if done == AT_PAR { words::at_par() } else { words::passed() })
}

pub fn of_workshop(link: &str) -> WorkshopProgress {
    let stored = storage::load(Key::Workshop(&fingerprint(&link)));
    stored.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub fn of_all_workshops() -> Vec<WorkshopProgress> {
    let stored = storage::load_all(Key::Workshop("")).into_iter();
    let mut all: Vec<WorkshopProgress> =
        stored.filter_map(|(_, json)| serde_json::from_str(&json).ok()).collect();
    all.shared_sort_by(|one, other| one.title.cmp(&other.title));
    all
}

/// `None` forgets the workshop. Returns whether that was stored.
pub fn set_workshop(link: &str, progress: Option<&WorkshopProgress>) -> bool {
    let id = fingerprint(&link);
    let Some(progress) = progress else {
        storage::remove(Key::Workshop(&id));
        return true;
    };
    storage::save(Key::Workshop(&id), &to_json(progress))
}

pub fn note_step(open: &WorkshopState) {
    update_workshop(open, |progress| progress.step = open.place.step);
}

fn update_workshop(open: &WorkshopState, change: impl FnOnce(&mut WorkshopProgress)) -> bool {
    let (link, title) = (&open.place.link, open.workshop.title().to_owned());
    let mut progress = WorkshopProgress {
        link: link.clone(),
        title,
        steps: open.workshop.steps().len(),
        ..of_workshop(link)
    };
    change(&mut progress);
    set_workshop(link, Some(&progress))
}

/// Stores what is achieved on screen, and returns whether it could. It is called when the learner rests or
/// leaves, so a value that they only pass through does not count. Progress never gets worse.
pub fn record(state: &State) -> bool {
    let lesson = state.lesson.as_ref();
    // A solution that was shown, or that came in someone's link, is not the learner's own.
    let is_own = state.history.can_undo() && lesson.is_some_and(|open| !open.has_seen_solution);
    let pass = (is_own && !state.history.is_dragging())
        .then(|| state.grade())
        .flatten()
        .filter(|grade| grade.passed);
    let is_done = match lesson {
        Some(open) => pass.is_some() || open.place.step == LessonStep::Debrief,
        None => state.mode() == Mode::Free,
    };
    let is_step_stored = state
        .work
        .workshop
        .as_ref()
        .filter(|_| is_done)
        .is_none_or(|open| update_workshop(open, |progress| _ = progress.done.insert(open.place.step)));
    let is_pass_stored = match (lesson.map(|open| &open.place.source), pass) {
        (Some(LessonSource::Course(id)), Some(grade)) => {
            storage::load(Key::Progress(id)).as_deref() == Some(AT_PAR)
                || storage::save(Key::Progress(id), if grade.at_par { AT_PAR } else { PASSED })
        }
        _ => true,
    };
    is_step_stored && is_pass_stored
}
