//! Edits of one value. Each is checked by parsing the result, so it changes what it says or nothing.

use granit_parser::{Event, Parser};
use serde_json::Value;

use super::{Node, Path, Step, emit, parse, splice};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Makes any missing parents. The index just past a list's end appends.
    Set(Path, Value),
    /// Puts an item before the one at this place in a list.
    Insert(Path, Value),
    Remove(Path),
}

#[derive(Debug, PartialEq, Eq)]
pub struct EditError;

/// A path begins with the index of its document.
pub fn edit(text: &str, changes: &[Change]) -> Result<String, EditError> {
    let mut state = (text.to_owned(), parse(text).map_err(|_| EditError)?);
    for change in changes {
        let (text, root) = &state;
        // An anchor shares its value, so its aliases must become copies before one use can change.
        let without_aliases = || {
            let text = expand_aliases(text, root)?;
            apply(&text, &parse(&text).ok()?, change)
        };
        state = apply(text, root, change).or_else(without_aliases).ok_or(EditError)?;
    }
    Ok(state.0)
}

fn apply(text: &str, root: &Node, change: &Change) -> Option<(String, Node)> {
    let mut expected = root.to_value();
    let (range, replacement) = match change {
        Change::Set(path, value) => {
            *slot(&mut expected, &path.0)? = value.clone();
            splice::set(text, root, &path.0, value)?
        }
        Change::Insert(path, value) => {
            let (Step::Index(index), parents) = path.0.split_last()? else { return None };
            let splice = splice::insert(text, root.find(parents)?, *index, value)?;
            slot(&mut expected, parents)?.as_array_mut()?.insert(*index, value.clone());
            splice
        }
        Change::Remove(path) if root.find(&path.0).is_none() => (0..0, String::new()),
        Change::Remove(path) => {
            let (last, parents) = path.0.split_last()?;
            match (slot(&mut expected, parents)?, last) {
                (Value::Object(map), Step::Key(key)) => drop(map.shift_remove(key.as_ref())),
                (Value::Array(items), Step::Index(index)) => drop(items.remove(*index)),
                _ => return None,
            }
            splice::remove(text, root, parents, last)?
        }
    };
    let edited = [text.get(..range.start)?, &replacement, text.get(range.end..)?].concat();
    let root = parse(&edited).ok()?;
    (root.to_value() == expected).then_some((edited, root))
}

/// The place of a path in a value, made if need be.
pub(crate) fn slot<'a>(mut value: &'a mut Value, path: &[Step]) -> Option<&'a mut Value> {
    for step in path {
        if value.is_null() {
            *value = if matches!(step, Step::Key(_)) {
                Value::Object(Default::default())
            } else {
                Value::Array(Vec::new())
            };
        }
        value = match (value, step) {
            (Value::Object(map), Step::Key(key)) => map.entry(key.as_ref()).or_insert(Value::Null),
            (Value::Array(items), Step::Index(index)) => {
                if *index == items.len() {
                    items.push(Value::Null);
                }
                items.get_mut(*index)?
            }
            _ => return None,
        };
    }
    Some(value)
}

/// Writes each alias out. The tree has merged `<<` away, so this finds aliases in the parser's events.
fn expand_aliases(text: &str, root: &Node) -> Option<String> {
    let mut anchor_starts = std::collections::BTreeMap::new();
    let (mut expanded, mut copied) = (String::new(), 0);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.ok()?;
        let range = span.byte_range()?;
        if let Event::Alias { anchor_id, .. } = event {
            let &(start, is_scalar) = anchor_starts.get(&anchor_id)?;
            expanded += text.get(copied..range.start)?;
            expanded += &emit::flow(&starting_at(root, start, is_scalar)?.to_value());
            copied = range.end;
        } else if let Some(anchor) = event.anchor_id() {
            anchor_starts.insert(anchor, (range.start, event.scalar().is_some()));
        }
    }
    Some(expanded + text.get(copied..)?)
}

fn starting_at(parent: &Node, start: usize, is_scalar: bool) -> Option<&Node> {
    let mut children = parent.items().iter().chain(parent.entries().iter().map(|entry| &entry.value));
    children.find_map(|node| {
        let is_it = node.span.start == start && node.scalar_text().is_some() == is_scalar;
        if is_it {
            Some(node)
        } else {
            node.span.contains(&start).then(|| starting_at(node, start, is_scalar))?
        }
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn path(dotted: &str) -> Path {
        let step = |part: &str| part.parse().map_or_else(|_| Step::Key(part.to_owned().into()), Step::Index);
        Path::default().index(0).join(&dotted.split('.').map(step).collect::<Vec<_>>())
    }

    #[test]
    fn setting_keeps_comments_and_style() {
        for (before, at, value, after) in [
            ("a: 1 # 保留\nb: 2\n", "a", json!(50), "a: 50 # 保留\nb: 2\n"),
            ("a: \"1\"\n", "a", json!("500m"), "a: \"500m\"\n"),
            ("a: {b: 1}\n", "a.c", json!("1.30"), "a: {b: 1, c: \"1.30\"}\n"),
            ("a: {}\n", "a.b.c", json!(1), "a: {b: {c: 1}}\n"),
            ("a:\n  b: 1 # x\n\n# y\nc: 2", "a.d.e", json!(1), "a:\n  b: 1 # x\n  d: {e: 1}\n\n# y\nc: 2"),
            ("a: # x\nb: 1\n", "a.c", json!(1), "a: {c: 1} # x\nb: 1\n"),
            ("a:\n  b:\nc: 1\n", "a.d", json!(1), "a:\n  b:\n  d: 1\nc: 1\n"),
            ("a:\n- b: 1\n", "a.0.c", json!(2), "a:\n- b: 1\n  c: 2\n"),
            ("a:\n- 1\nb: 2\n", "a.1", json!({"k": 1}), "a:\n- 1\n- {k: 1}\nb: 2\n"),
            ("a: []\n", "a.0", json!({"k": 1}), "a:\n  - {k: 1}\n"),
            ("a:\n  b: |\n    text\n\nc: 1\n", "a.d", json!(1), "a:\n  b: |\n    text\n  d: 1\n\nc: 1\n"),
            ("a:\n- 1\n- 2\nb: 1\n", "a", json!([3]), "a: [3]\nb: 1\n"),
            ("{\n  \"a\": 1\n}", "b.c", json!("5s"), "{\n  \"a\": 1,\n  \"b\": {\"c\":\"5s\"}\n}"),
            ("a: 1\na: 2\n", "a", json!(3), "a: 1\na: 3\n"),
        ] {
            assert_eq!(edit(before, &[Change::Set(path(at), value)]).as_deref(), Ok(after));
        }
    }

    #[test]
    fn a_shared_value_changes_in_one_place_only() {
        let text = "a: &r {cpu: 1}\nb: *r\nc:\n  <<: *r\n  d: 1\n";
        for (at, changed) in [("a.cpu", "a"), ("b.cpu", "b"), ("c.cpu", "c")] {
            let mut expected = parse(text).unwrap().to_value();
            expected[0][changed]["cpu"] = json!(2);
            let edited = edit(text, &[Change::Set(path(at), json!(2))]).unwrap();
            assert_eq!(parse(&edited).unwrap().to_value(), expected, "{edited}");
        }
    }

    #[test]
    fn removing_takes_the_value_and_its_line() {
        for (before, at, after) in [
            ("a: 1\nb: 2 # x\nc: 3\n", "b", "a: 1\nc: 3\n"),
            ("a:\n  - {k: 1}\n  # keep\n  - k: 2\nb: 1", "a.0", "a:\n  # keep\n  - k: 2\nb: 1"),
            ("a:\n  - 1\nb: 1", "a.0", "a: []\nb: 1"),
            ("a: {b: 1, c: 2}", "a.b", "a: {c: 2}"),
            ("a: [1, 2]", "a.1", "a: [1]"),
            ("a:\n- b: 1\n  c: 2\n", "a.0.b", "a:\n- c: 2\n"),
            ("a: 1\n", "b", "a: 1\n"),
        ] {
            assert_eq!(edit(before, &[Change::Remove(path(at))]).as_deref(), Ok(after));
        }
    }
}
