//! The verdict and the figures of a run.

use hpalab_explain::format;
use hpalab_lab::Run;
use hpalab_messages::{page as words, problem, report};
use hpalab_model::cluster::WhatIf;
use yew::prelude::*;

use crate::page::{Shared, use_page};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
}

#[component]
pub fn Summary(Props { run }: &Props) -> Html {
    let (page, summary) = (use_page(), run.trace.summary);
    let dropped = run.dropped_percent();
    let dropped_help = match (dropped, &run.setup.scenario.table) {
        (Some(_), _) => words::dropped_help(),
        (None, Some(_)) => problem::hand_written(),
        (None, None) => problem::capacity_unbounded(),
    };
    let figures = [
        (
            "peakReplicas",
            report::peak_replicas(),
            words::peak_replicas_help(),
            Some(summary.peak_replicas.to_string()),
        ),
        ("peakPods", report::peak_pods(), words::peak_pods_help(), Some(summary.peak_pods.to_string())),
        ("podHours", report::pod_hours(), words::pod_hours_help(), Some(format::brief(summary.pod_hours))),
        ("droppedPercent", report::dropped(), dropped_help, dropped.map(format::percent)),
        (
            "scaleEvents",
            report::scale_events(),
            words::scale_events_help(),
            Some(summary.scale_events.to_string()),
        ),
    ];
    let figures = figures.map(|(key, label, help, value)| {
        let is_harm = key == "droppedPercent" && summary.dropped_percent > 0.0;
        html! {
            <div title={page.say(help)}>
                <dt>{page.say(label)}</dt>
                <dd data-figure={key} class={classes!(value.is_none().then_some("unknown"), is_harm.then_some("harm"))}>
                    {value.unwrap_or_else(|| page.say(report::not_estimated()))}
                </dd>
            </div>
        }
    });
    html! {
        <div class="summary">
            <p class="verdict">
                if run.setup.scenario.what_if != WhatIf::default() {
                    <span class="tag warning">{page.say(report::what_if())}</span>
                }
                {page.rich(&run.verdict())}
            </p>
            <dl class="figures">{for figures}</dl>
        </div>
    }
}
