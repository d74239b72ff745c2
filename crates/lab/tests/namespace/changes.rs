//! Holds an edited document against the one before it.

use std::collections::BTreeSet;

use hpalab_lab::Document;
use hpalab_yaml::{Node, Path, Step};

/// The outermost places at which two trees differ.
fn differences(old: Option<&Node>, new: Option<&Node>, path: Path, found: &mut Vec<Path>) {
    match (old, new) {
        (Some(old), Some(new)) if old.has_same_value(new) => {}
        (Some(old), Some(new)) if old.entries().iter().any(|entry| new.get(entry.name()).is_some()) => {
            let keys: BTreeSet<&str> =
                old.entries().iter().chain(new.entries()).map(|entry| entry.name()).collect();
            keys.iter()
                .for_each(|key| differences(old.get(key), new.get(key), path.key((*key).to_owned()), found));
        }
        (Some(old), Some(new)) if !old.items().is_empty() && new.items().len() >= old.items().len() => {
            for (index, item) in new.items().iter().enumerate() {
                differences(old.items().get(index), Some(item), path.index(index), found);
            }
        }
        _ => found.push(path),
    }
}

/// The lines, from 1, that a change at this path may rewrite: its own, and those of brackets around it.
fn lines_of(root: &Node, text: &str, path: &[Step]) -> std::ops::Range<usize> {
    let is_flow = |depth: &usize| {
        root.find(&path[..*depth]).is_some_and(|node| text[node.span.start..].starts_with(['{', '[']))
    };
    let path = &path[..(1..path.len()).find(is_flow).unwrap_or(path.len())];
    let Some(node) = root.find(path) else { return 0..0 };
    root.line_of(path) as usize..text[..node.span.end].matches('\n').count() + 2
}

/// Asserts that only `fields` of the chosen workload's own objects changed, and no other byte of the text.
/// Returns whether anything did.
#[track_caller]
pub fn assert_only_changed(before: &Document, after: &Document, fields: &[String], what: &str) -> bool {
    let (old_text, new_text) = (before.text(), after.text());
    let what = format!("{what}\n{}", new_text.replace('\r', ""));
    let (tree, manifests) = (before.tree().unwrap(), before.manifests().unwrap());
    let (workload, objects) = (manifests.workload(), before.inventory().objects());
    let places = [&workload.autoscalers, &workload.cron_hpas, &workload.switched_off].into_iter().flatten();
    let own = places.chain(&workload.template).chain(&workload.rollout).map(|place| &objects[*place]);
    let own =
        own.chain(manifests.vpa().map(|place| &objects[place])).chain(before.inventory().of_kind("NodePool"));
    let own: Vec<&Path> =
        own.chain([&manifests.scenario]).chain(&manifests.budget).map(|object| &object.place).collect();

    let mut rewritten = BTreeSet::new();
    assert!(after.inventory().objects().len() >= objects.len(), "an object is gone after {what}");
    for (old, new) in objects.iter().zip(after.inventory().objects()) {
        let mut found = Vec::new();
        differences(Some(&old.node), Some(&new.node), Path::default(), &mut found);
        for path in found {
            let name = path.to_string();
            let is_named = fields.iter().any(|field| {
                name.starts_with(field)
                    || field.starts_with(&name)
                        && old.node.find(&path.0).is_none_or(|node| node.entries().len() <= 1)
            });
            assert!(
                own.contains(&&old.place) && is_named,
                "{} {}: {name} changed with {what}",
                old.kind(),
                old.name()
            );
            rewritten.extend(lines_of(tree.root(), tree.tidy_text(), &old.place.join(&path.0).0));
        }
    }
    let mut new_lines = new_text.split_inclusive('\n');
    for (line, _) in old_text.split_inclusive('\n').zip(1..).filter(|(_, number)| !rewritten.contains(number))
    {
        assert!(new_lines.any(|new| new == line), "{line:?} was rewritten by {what}");
    }
    let has_bare_newline = |text: &str| text.matches('\n').count() > text.matches("\r\n").count();
    assert!(has_bare_newline(&old_text) || !has_bare_newline(&new_text), "a line lacks its CR after {what}");
    let ids = |document: &Document| {
        document.inventory().workloads().iter().map(|each| each.id.clone()).collect::<BTreeSet<_>>()
    };
    assert_eq!((ids(before), &workload.id), (ids(after), &after.workload().unwrap().id), "{what}");
    old_text != new_text
}
