//! Two runs side by side.

use hpalab_experiment::Run;
use hpalab_explain::format;
use hpalab_messages::{Message, report, system};
use similar::{DiffTag, group_diff_ops};

use crate::lines;

const CONTEXT_LINES: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// As in `simulate --json`.
    pub key: &'static str,
    pub label: Message,
    /// `None` where it is not estimated.
    pub value: Option<f64>,
}

pub fn figures(run: &Run) -> [Figure; 5] {
    let (summary, figure) = (run.trace.summary, |key, label, value| Figure { key, label, value });
    [
        figure("peakReplicas", report::peak_replicas(), Some(summary.peak_replicas.into())),
        figure("peakPods", report::peak_pods(), Some(summary.peak_pods.into())),
        figure("podHours", report::pod_hours(), Some(summary.pod_hours)),
        figure(
            "droppedPercent",
            if run.setup.system.is_some() { system::failed_for_users() } else { report::dropped() },
            run.dropped_percent(),
        ),
        figure("scaleEvents", report::scale_events(), Some(summary.scale_events as f64)),
    ]
}

impl Figure {
    fn format(&self, value: f64) -> String {
        if self.key == "droppedPercent" { format::percent(value) } else { format::brief(value) }
    }

    pub fn text(&self) -> Message {
        self.value
            .map_or_else(report::not_estimated, |value| hpalab_messages::why::verbatim(self.format(value)))
    }

    /// Such as `+3` or `−0.4%`. `None` where they are equal, or one is not estimated.
    pub fn change_from(&self, baseline: &Self) -> Option<String> {
        let change = Some(self.value? - baseline.value?).filter(|change| change.abs() > 1e-9)?;
        Some(format!("{}{}", if change > 0.0 { '+' } else { '−' }, self.format(change.abs())))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiffLine<'a> {
    /// `+`, `-`, a space for context, or `@` where unchanged lines are left out.
    pub sign: char,
    pub text: &'a str,
}

pub fn diff<'a>(baseline: &'a str, text: &'a str) -> Vec<DiffLine<'a>> {
    let [old, new] = [baseline, text].map(|text| text.lines().collect::<Vec<_>>());
    let signed =
        |sign, lines: &[&'a str]| lines.iter().map(|text| DiffLine { sign, text }).collect::<Vec<_>>();
    let hunks = group_diff_ops(lines::operations(&old, &new), CONTEXT_LINES).into_iter().map(|hunk| {
        let parts = hunk.iter().map(|operation| match operation.as_tag_tuple() {
            (DiffTag::Equal, same, _) => signed(' ', &old[same]),
            (_, removed, added) => [signed('-', &old[removed]), signed('+', &new[added])].concat(),
        });
        parts.flatten().collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&DiffLine { sign: '@', text: "@" })
}
