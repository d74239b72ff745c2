//! A System's workloads as a table.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{brief, percent};
use hpalab_lab::messages::{Language, page, report, system as words};
use hpalab_lab::sim::trace::Summary;

/// A workload's dropped requests are those of its own pods, and the whole's are those of the users.
pub fn table(run: &Run, language: Language) -> String {
    let Some((system, whole)) = run.setup.system.as_ref().zip(run.trace.system.as_deref()) else {
        return String::new();
    };
    let row = |name: String, summary: Summary| {
        vec![name, summary.peak_pods.to_string(), brief(summary.pod_hours), percent(summary.dropped_percent)]
    };
    let headings = [page::workload(), report::peak_pods(), report::pod_hours(), report::dropped()]
        .map(|heading| heading.render(language));
    let each = system
        .callers_first()
        .into_iter()
        .map(|place| row(system.members[place].name.clone(), whole.workloads[place].summary));
    let rows: Vec<_> = [headings.to_vec()]
        .into_iter()
        .chain(each)
        .chain([row(words::whole().render(language), whole.summary)])
        .collect();
    crate::table::layout(&rows).trim_end().to_owned()
}
