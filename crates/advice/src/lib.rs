//! Advice rules and right-sizing. [`detect`] only reads. [`prove`] edits the text and simulates, and no fix
//! is offered without it.

#[cfg(test)]
#[macro_use]
mod tests;

pub mod amount;
mod excerpt;
mod finding;
mod fix;
mod intervals;
mod location;
mod metric_meaning;
mod outside_target;
mod proof;
mod remedies;
mod review;
mod rules;
mod schedules;
pub mod sizing;
mod subject;
pub mod waivers;

pub use finding::{Basis, Finding, Level, Place, Rule};
pub use fix::Fix;
pub use hpalab_experiment::Figure;
use hpalab_experiment::Run;
pub use hpalab_experiment::effect::Effect;
use hpalab_input::Manifests;
use hpalab_model::sorting::Sorting;
pub use proof::{Proof, prove};
pub use review::Review;
pub use rules::Code;
use subject::Subject;

/// More than anyone reads of one rule.
const MAX_FINDINGS_OF_A_RULE: usize = 10;

/// What [`detect`] finds, each with its proven fix where it has one.
pub fn advise(manifests: &Manifests, run: Option<&Run>) -> Vec<Finding> {
    let findings = detect(manifests, run);
    let proofs = prove(manifests, run, &findings);
    findings.into_iter().zip(proofs).map(|(finding, proof)| finding.with_proof(proof)).collect()
}

/// What the rules find in one workload, warnings first and then in the order of the text. `run` is that
/// of `manifests`. No finding rests on a guess, and none has a fix yet.
pub fn detect(manifests: &Manifests, run: Option<&Run>) -> Vec<Finding> {
    let subject = Subject::new(manifests, run);
    let of_rule = |code: &Code| subject.findings_of(*code).into_iter().take(MAX_FINDINGS_OF_A_RULE);
    let mut findings: Vec<Finding> = Code::ALL.iter().flat_map(of_rule).collect();
    findings.shared_sort_by_key(|finding| (finding.level, finding.place.file, finding.place.line));
    findings
}
