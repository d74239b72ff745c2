//! The proposals, written into the files that the manifests came from. Comments and layout stay.

use hpalab_messages::Message;
use hpalab_yaml::{Change, Path, Step, Tree, emit};
use serde_json::Value;
use similar::TextDiff;

use crate::subject::Edit;
use crate::{Audited, words};

pub struct Patched {
    /// One for each file.
    pub texts: Vec<String>,
    /// The proposals that are not in them.
    pub left_out: Vec<Message>,
}

/// `texts` are the files that the subjects were read from.
pub fn patched(texts: &[&str], audited: &[Audited]) -> Patched {
    let mut trees: Vec<Option<Tree>> = texts.iter().map(|text| Tree::parse(*text).ok()).collect();
    let plan = |edit: &Edit| {
        let root = trees[edit.file].as_ref()?.root();
        let Some(place) = &edit.place else { return Some(Vec::new()) };
        // A file of another form, such as Helm's values, has something else at that place.
        let before =
            Some(root.find(&place.0)?.to_value()).filter(|before| before["kind"] == edit.object["kind"])?;
        let mut changes = Vec::new();
        differences(place, &before, &edit.object, &mut changes);
        Some(changes)
    };
    let (mut planned, mut left_out) = (vec![(Vec::new(), Vec::new(), Vec::new()); texts.len()], Vec::new());
    for Audited { row, edits, .. } in audited {
        let Some(all) = edits.iter().map(plan).collect::<Option<Vec<_>>>() else {
            left_out.push(words::not_patched(row.id()));
            continue;
        };
        for (edit, own) in edits.iter().zip(all) {
            let (changes, added, names) = &mut planned[edit.file];
            changes.extend(own);
            added.extend(edit.place.is_none().then_some(&edit.object));
            names.push(row.id());
        }
    }
    for (tree, (changes, added, mut names)) in
        trees.iter_mut().zip(planned).filter(|(_, (.., names))| !names.is_empty())
    {
        *tree = tree.as_ref().and_then(|tree| edited(tree, changes, &added));
        names.dedup();
        left_out.extend(names.into_iter().filter(|_| tree.is_none()).map(words::not_patched));
    }
    let texts = trees
        .iter()
        .zip(texts)
        .map(|(tree, text)| tree.as_ref().map_or(*text, |tree| tree.text()).to_owned());
    Patched { texts: texts.collect(), left_out }
}

/// A file that is one `List` gets new objects as items, so that JSON stays JSON.
fn edited(tree: &Tree, mut changes: Vec<Change>, added: &[&Value]) -> Option<Tree> {
    let items = if let [only] = tree.root().items() { only.get("items") } else { None };
    let Some(count) = items.map(|items| items.items().len()) else {
        let documents: Vec<String> = added.iter().map(|object| emit::document(object)).collect();
        let tree = tree.edited(&changes).ok()?;
        return if added.is_empty() { Some(tree) } else { tree.followed_by(&documents).ok() };
    };
    let list = Path::default().index(0).key("items");
    changes.extend(
        added.iter().zip(count..).map(|(object, place)| Change::Set(list.index(place), (*object).clone())),
    );
    tree.edited(&changes).ok()
}

fn differences(path: &Path, before: &Value, after: &Value, changes: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                differences(&path.key(key.clone()), old.get(key).unwrap_or(&Value::Null), value, changes);
            }
            changes.extend(
                old.keys()
                    .filter(|key| !new.contains_key(*key))
                    .map(|key| Change::Remove(path.key(key.clone()))),
            );
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() || old.len() == new.len() + 1 => {
            // The item that is gone is the one without which the rest is most alike.
            let unlike = |gone: &usize| {
                let kept = old.iter().enumerate().filter(|(place, _)| place != gone).zip(new);
                kept.map(|((_, old), new)| {
                    let mut own = Vec::new();
                    differences(path, old, new, &mut own);
                    own.len()
                })
                .sum::<usize>()
            };
            let gone = (0..old.len()).filter(|_| old.len() > new.len()).min_by_key(unlike);
            for ((place, old), new) in
                old.iter().enumerate().filter(|(place, _)| Some(*place) != gone).zip(new)
            {
                differences(&path.join(&[Step::Index(place)]), old, new, changes);
            }
            changes.extend(gone.map(|place| Change::Remove(path.index(place))));
        }
        _ => changes.push(Change::Set(path.clone(), after.clone())),
    }
}

impl Patched {
    /// For `git apply` or `patch -p1`. `files` has each one's name, and its text as it was.
    pub fn unified(&self, files: &[(&str, &str)]) -> String {
        let changed = files.iter().zip(&self.texts).filter(|((_, before), after)| before != after);
        let diffs = changed.map(|((name, before), after)| {
            let name = name.trim_start_matches("./").replace(char::is_control, "?");
            TextDiff::from_lines(*before, after)
                .unified_diff()
                .header(&format!("a/{name}"), &format!("b/{name}"))
                .to_string()
        });
        diffs.collect()
    }
}
