//! A System's workloads as a table.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{brief, percent};
use hpalab_lab::messages::{Language, page, report, system as words};
use hpalab_lab::sim::trace::Summary;

/// A workload's dropped requests are those of its own pods. The whole's are all that failed for the users.
pub fn table(run: &Run, language: Language) -> String {
    let Some((system, whole)) = run.setup.system.as_ref().zip(run.trace.system.as_deref()) else {
        return String::new();
    };
    let row = |name: String, summary: Summary| {
        vec![name, summary.peak_pods.to_string(), brief(summary.pod_hours), percent(summary.dropped_percent)]
    };
    let headings = [
        page::workload(),
        report::peak_pods(),
        report::pod_hours(),
        report::dropped(),
        words::failed_in_calls(),
    ]
    .map(|heading| heading.render(language));
    let each = system.callers_first().into_iter().map(|place| {
        let trace = &whole.workloads[place];
        let failed =
            100.0 * whole.services[place].failed_in_calls / trace.offered_requests.max(f64::MIN_POSITIVE);
        [row(system.members[place].name.clone(), trace.summary), vec![percent(failed)]].concat()
    });
    let rows: Vec<_> = [headings.to_vec()]
        .into_iter()
        .chain(each)
        .chain([row(words::whole().render(language), whole.summary)])
        .collect();
    crate::table::layout(&rows).trim_end().to_owned()
}
