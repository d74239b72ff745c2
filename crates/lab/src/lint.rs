//! Every fault and finding of a text, in time that grows with the text.

use std::collections::BTreeSet;
use std::rc::Rc;

use hpalab_advice::{Finding, advise};
use hpalab_experiment::{Analysis, Run, conclude, runnable};
use hpalab_input::{Diagnostic, Document, Manifests, Reading};
use hpalab_messages::Language;
use hpalab_model::sorting::Sorting;

#[derive(Debug, Default)]
pub struct Lint {
    pub diagnostics: Vec<Diagnostic>,
    pub findings: Vec<Finding>,
}

/// Of every object in every situation, or only of those that the document's options name.
pub fn lint(document: &Document) -> Lint {
    let (mut lint, mut reported, mut advised) = (Lint::default(), BTreeSet::new(), BTreeSet::new());
    // Workloads may share an object, and an autoscaler its workload, so a fault can come twice.
    let readings = document.all_readings().flat_map(|reading| {
        let manifests = reading.manifests.iter().filter(|_| document.options().situation.is_none());
        let others: Vec<Reading> = manifests.flat_map(Manifests::other_situations).collect();
        [reading].into_iter().chain(others)
    });
    let mut last = None;
    for Analysis { reading, run } in readings.map(|reading| run_if_described(reading, &mut last)) {
        let findings = reading.manifests.iter().flat_map(|manifests| advise(manifests, run.as_deref()));
        lint.findings.extend(findings.filter(|finding| {
            advised.insert((
                finding.code.to_string(),
                finding.place.file,
                finding.place.line,
                finding.place.path.clone(),
            ))
        }));
        lint.diagnostics.extend(reading.diagnostics.into_iter().filter(
            |Diagnostic { file, line, path, message, .. }| {
                reported.insert((*file, *line, path.clone(), message.render(Language::English)))
            },
        ));
    }
    lint.diagnostics.shared_sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.file, diagnostic.line));
    lint
}

/// A run on traffic that the lab supplied says nothing of the manifests. One run of a System serves all its workloads.
fn run_if_described(reading: Reading, last: &mut Option<Rc<Run>>) -> Analysis {
    let is_described = reading
        .manifests
        .as_ref()
        .is_some_and(|manifests| !manifests.scenario.supplied || manifests.setup.system.is_some());
    let result = runnable(&reading).filter(|_| is_described).map(|setup| {
        let known =
            last.as_ref().zip(setup.system.as_ref()).and_then(|(last, system)| last.of_member(system.own));
        known
            .filter(|known| known.setup == *setup)
            .map_or_else(|| hpalab_sim::run(setup), |known| Ok(known.trace))
    });
    let analysis = conclude(reading, result);
    last.clone_from(&analysis.run);
    analysis
}
