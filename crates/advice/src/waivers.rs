//! The annotation `waive.hpalab/RULE: REASON` switches one rule off for one object.
//!
//! Its prefix is not `hpalab/`, since exports remove those annotations and links keep them.

use hpalab_input::Object;

use crate::Code;

const PREFIX: &str = "waive.hpalab/";
/// Findings that only the audit has.
const OF_AUDIT: [&str; 4] = ["idle-minimum", "memory-request-too-large", "metric-failing", "no-autoscaler"];

pub(crate) struct Waiver<'a> {
    pub annotation: &'a str,
    /// `None` without a reason, or for a rule that does not exist.
    pub name: Option<&'a str>,
}

impl Waiver<'_> {
    pub fn code(&self) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| Some(code.rule().name) == self.name)
    }
}

pub(crate) fn of(object: &Object) -> impl Iterator<Item = Waiver<'_>> {
    let annotations = object.at("metadata.annotations").into_iter().flat_map(|node| node.entries());
    annotations.filter_map(|entry| {
        let name = entry.name().strip_prefix(PREFIX)?;
        let has_reason = entry.value.scalar_text().is_some_and(|reason| !reason.trim().is_empty());
        let exists = OF_AUDIT.contains(&name) || Code::ALL.iter().any(|code| code.rule().name == name);
        Some(Waiver { annotation: entry.name(), name: (has_reason && exists).then_some(name) })
    })
}

pub fn waives(object: &Object, name: &str) -> bool {
    of(object).any(|waiver| waiver.name == Some(name))
}
