//! A Scenario or a System as a link holds it: its declared fields, its name, and the comments inside it, which are its notes.

use std::collections::BTreeSet;

use hpalab_edit::fields::{Fields, Shape, fields_of};
use hpalab_input::{Document, Object, origin};
use hpalab_yaml::{Entry, Kind, Node, Path, Tree, emit};

/// These take a program's whole command line, of which the lab reads figures and switches.
const FLAGS: [&str; 3] = ["flags", "featureGates", "autoscaler"];

/// Its text, and the paths of what was left out.
pub(super) fn reduce(document: &Document, scenario: &Object) -> Option<(String, Vec<Path>)> {
    let mut unread = Vec::new();
    collect_unread(&scenario.node, fields_of(scenario.kind(), ""), &Path::default(), &mut unread);
    let written = document.tree().filter(|_| scenario.place.0.len() == 1 && !repeats_a_key(&scenario.node));
    let written = written.and_then(|tree| {
        let own = Tree::parse(format!("{}\n", tree.tidy_text().get(scenario.node.span.clone())?)).ok()?;
        own.root().items().first()?.has_same_value(&scenario.node).then_some(own)
    });
    let tree = written.or_else(|| Tree::parse(emit::document(&scenario.to_value())).ok())?;
    let paths: Vec<Path> = unread.iter().map(|path| Path::default().index(0).join(&path.0)).collect();
    Some((tree.without(&paths).ok()?.text().to_string(), unread))
}

/// The first of two equal keys is hidden from every reader.
fn repeats_a_key(node: &Node) -> bool {
    let names: BTreeSet<&str> = node.entries().iter().map(Entry::name).collect();
    let mut children = node.entries().iter().map(|entry| &entry.value).chain(node.items());
    names.len() < node.entries().len() || children.any(repeats_a_key)
}

fn collect_unread(node: &Node, fields: Fields, path: &Path, unread: &mut Vec<Path>) {
    if fields.is_empty() {
        return;
    }
    for (index, item) in node.items().iter().enumerate().filter(|(_, item)| !item.entries().is_empty()) {
        collect_unread(item, fields, &path.index(index), unread);
    }
    let (declared, place) = (fields.all(), path.to_string());
    let names: BTreeSet<&str> = node.entries().iter().map(Entry::name).collect();
    for (name, value) in names.into_iter().filter_map(|name| Some((name, node.get(name)?))) {
        let own = path.key(name.to_owned());
        let field = declared.iter().find(|field| field.name == name);
        match field.map(|field| field.shape) {
            _ if place == "metadata" => collect_metadata(name, value, own, unread),
            Some(Shape::Value(_)) => {}
            Some(Shape::Named(inner)) => {
                // Where only a map is read, a text may be anything, such as a database's address with its password.
                let reads_text = inner.is_empty() || name == "series";
                for entry in value.entries() {
                    let named = own.key(entry.name().to_owned());
                    match entry.value.kind {
                        Kind::Text(_) if !reads_text => unread.push(named),
                        _ => collect_unread(&entry.value, inner, &named, unread),
                    }
                }
            }
            Some(
                Shape::Map(inner) | Shape::ValueOrMap(inner) | Shape::List(inner) | Shape::Events(inner),
            ) => {
                collect_unread(value, inner, &own, unread);
            }
            None if FLAGS.iter().any(|key| place.ends_with(key)) && is_flag(name, value) => {}
            None => unread.push(own),
        }
    }
}

fn collect_metadata(name: &str, value: &Node, path: Path, unread: &mut Vec<Path>) {
    let is_kept =
        |name: &str| name.starts_with(origin::ANNOTATION_PREFIX) || ["title", "notes"].contains(&name);
    let names: BTreeSet<&str> = value.entries().iter().map(Entry::name).collect();
    match name {
        "name" | "namespace" | "title" | "notes" => {}
        "annotations" if names.iter().any(|name| is_kept(name)) => {
            unread.extend(
                names.into_iter().filter(|name| !is_kept(name)).map(|name| path.key(name.to_owned())),
            );
        }
        _ => unread.push(path),
    }
}

fn is_flag(name: &str, value: &Node) -> bool {
    let is_figure = |text: &str| text.len() <= 10 && text.starts_with(|first: char| first.is_ascii_digit());
    match &value.kind {
        Kind::Text(text) => {
            name.ends_with("feature-gates") || is_figure(text) || text.parse::<bool>().is_ok()
        }
        Kind::Map(_) | Kind::List(_) => false,
        _ => true,
    }
}
