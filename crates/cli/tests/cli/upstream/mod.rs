//! What the parts around the HPA do upstream. Each file in tests/faults/upstream names its source.

mod argo;
mod keda;
mod kubernetes;
mod nodes;

use std::rc::Rc;

use hpalab_lab::messages::Language;
use hpalab_lab::model::Time;
use hpalab_lab::share::link::Link;
use hpalab_lab::share::redact::redact;
use hpalab_lab::{Options, Run, analyze_text};

use crate::support;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/faults/upstream");

#[derive(Clone)]
struct Case(String);

fn case(name: &str) -> Case {
    Case(std::fs::read_to_string(format!("{FOLDER}/{name}.yaml")).unwrap())
}

impl Case {
    fn with(&self, old: &str, new: &str) -> Self {
        assert!(self.0.contains(old), "{old}");
        Self(self.0.replacen(old, new, 1))
    }

    fn run(&self) -> Rc<Run> {
        let analysis = analyze_text(&self.0, &Options::default());
        analysis.run.unwrap_or_else(|| panic!("{:?}", analysis.reading.diagnostics))
    }

    /// The count, the Ready pods and all pods.
    fn at(&self, seconds: i64) -> [i32; 3] {
        let counts = self.run().trace.counts_at(Time::seconds(seconds));
        [counts.desired, counts.ready, counts.total]
    }

    fn last(&self) -> i32 {
        self.run().trace.changes.last().unwrap().replicas
    }

    /// Every error and warning, with its path.
    fn faults(&self) -> String {
        let diagnostics = analyze_text(&self.0, &Options::default()).reading.diagnostics;
        diagnostics
            .iter()
            .map(|own| format!("{}: {}\n", own.path, own.message.render(Language::English)))
            .collect()
    }

    #[track_caller]
    fn is_refused(&self, words: &str) {
        assert!(self.faults().contains(words), "{}", self.faults());
        assert_eq!(support::run(&["lint", "-"], &self.0).0, 1);
    }

    /// With single spaces.
    fn explained(&self, flags: &[&str]) -> String {
        let (_, out, error) = support::run(&[&["explain", "-", "--kubectl"], flags].concat(), &self.0);
        (out + &error).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

#[track_caller]
fn near(value: f64, expected: f64, within: f64) {
    assert!((value - expected).abs() <= within, "{value} is not {expected}");
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "no {words:?} in\n{text}");
}

#[test]
fn a_default_link_to_each_case_gives_the_same_run() {
    for entry in std::fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        let own = Case(std::fs::read_to_string(entry.path()).unwrap());
        let linked = Case(redact(&Link { text: own.0.clone(), ..Link::default() }).unwrap().link.text);
        assert!(own.run().trace.counts == linked.run().trace.counts, "{:?}", entry.file_name());
        assert_eq!(own.run().trace.node_counts, linked.run().trace.node_counts, "{:?}", entry.file_name());
        assert_eq!(own.faults(), linked.faults());
    }
}
