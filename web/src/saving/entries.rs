//! The entries that all tabs share. Each has a key of its own, and only the person ever removes one.

use super::entry::{Entry, to_json};
use super::migration;
use crate::storage::{self, Key};
use hpalab_lab::model::sorting::Sorting;

/// The last changed first.
pub fn all() -> Vec<Entry> {
    let mut all = parse_all(Key::Entry(""));
    let mut unmoved = migration::entries();
    unmoved.retain(|old| all.iter().all(|entry| entry.id != old.id));
    all.append(&mut unmoved);
    all.shared_sort_by(|one, other| {
        other.changed.total_cmp(&one.changed).then_with(|| one.name.cmp(&other.name))
    });
    all
}

fn parse_all(prefix: Key<'_>) -> Vec<Entry> {
    storage::load_all(prefix).iter().filter_map(|(_, json)| Entry::parse(json)).collect()
}

pub fn load(id: &str) -> Option<Entry> {
    let stored = storage::load(Key::Entry(id)).and_then(|json| Entry::parse(&json));
    stored.or_else(|| migration::entry(id))
}

/// Returns whether it was kept.
pub fn save(entry: &Entry) -> bool {
    storage::save(Key::Entry(&entry.id), &to_json(entry))
}

/// Returns the entry as it last was, since another tab may have changed it.
pub fn delete(id: &str) -> Option<Entry> {
    let entry = load(id)?;
    storage::save(Key::Deleted(id), &to_json(&entry));
    storage::remove(Key::Entry(id));
    migration::remove(id);
    Some(entry)
}

/// Those that this tab has deleted.
pub fn deleted() -> Vec<Entry> {
    parse_all(Key::Deleted(""))
}

/// Returns whether there was room for it.
pub fn bring_back(entry: &Entry) -> bool {
    let is_back = load(&entry.id).is_some() || save(entry);
    if is_back {
        storage::remove(Key::Deleted(&entry.id));
    }
    is_back
}

/// `stem`, with a number after it if an entry has that name.
pub fn free_name(stem: &str) -> String {
    let taken: Vec<String> = all().into_iter().filter_map(|entry| entry.name).collect();
    let mut names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}
