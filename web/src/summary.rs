//! The verdict and the figures of a run, with their differences from the baseline.

use hpalab_lab::experiment::Figures;
use hpalab_lab::explain::cost::bill;
use hpalab_lab::explain::format::signed_percent;
use hpalab_lab::explain::pasted::Account;
use hpalab_lab::explain::verdict_of_run;
use hpalab_lab::messages::pasted::in_the_run;
use hpalab_lab::messages::why::verbatim;
use hpalab_lab::messages::{
    Message, advice, cluster, cluster_parts, control, document, frame, page as words, paste, problem, report,
    share, system,
};
use hpalab_lab::model::Time;
use hpalab_lab::model::cluster::WhatIf;
use hpalab_lab::share::compare::figures;
use hpalab_lab::{Document, Manifests, Run, examples};
use yew::prelude::*;

use crate::cause::{CauseDetails, CauseLine};
use crate::lessons::goal_list;
use crate::page::{Mode, Page, Shared, use_page};
use crate::pasted::use_account;
use crate::situations::Grid;
use crate::state::{Action, DialogKind};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub baseline: Option<Shared<Run>>,
    /// The one that was run.
    pub document: Document,
    pub original: Document,
}

/// What of the run's input the lab has guessed.
#[derive(Default)]
struct MadeUp {
    traffic: bool,
    workload: bool,
}

impl MadeUp {
    fn of(manifests: &Manifests) -> Self {
        // Pods that are written by hand get no traffic.
        let traffic = manifests.has_made_up_traffic() && manifests.setup.scenario.table.is_none();
        Self { traffic, workload: manifests.deployment.is_made_up() }
    }
}

#[component]
pub fn Summary(Props { run, baseline, document: text, original }: &Props) -> Html {
    let (page, scenario) = (use_page(), &run.setup.scenario);
    let made_up = text.manifests().map(MadeUp::of).unwrap_or_default();
    let account = use_account(Some(run.clone()), original, text);
    let dropped_help = match (run.dropped_percent(), &scenario.table) {
        (Some(_), _) => words::dropped_help(),
        (None, Some(_)) => problem::hand_written(),
        (None, None) => problem::capacity_unbounded(),
    };
    let helps = [
        words::peak_replicas_help(),
        words::peak_pods_help(),
        words::pod_hours_help(),
        dropped_help,
        words::scale_events_help(),
    ];
    // The counts are of one workload, and the cost is of all.
    let own = run
        .setup
        .system
        .as_ref()
        .filter(|system| system.members.len() > 1)
        .map(|system| system.short_name(system.own));
    let of = |label, whose: Option<Message>| whose.into_iter().fold(label, control::of);
    let before = baseline.as_deref().map(figures);
    let cells = figures(run).into_iter().zip(helps).enumerate().map(|(index, (figure, help))| {
        let is_harm = figure.key == "droppedPercent" && figure.value > Some(0.0);
        let change = before.as_ref().and_then(|before| {
            let class = classes!("change", (figure.value < before[index].value).then_some("less"));
            let title = page.say(share::baseline_was(before[index].text()));
            figure.change_from(&before[index]).map(|change| html!(<dd {class} {title} data-change={figure.key}>{change}</dd>))
        });
        html! {
            <div title={page.say(help)}>
                <dt>{page.say(of(figure.label.clone(), own.filter(|_| index == 0).map(verbatim)))}</dt>
                <dd data-figure={figure.key} class={classes!(figure.value.is_none().then_some("unknown"), is_harm.then_some("harm"))}>{page.say(figure.text())}</dd>
                {change}
            </div>
        }
    });
    let versions = baseline
        .as_ref()
        .map(|baseline| [baseline, run].map(|run| run.setup.scenario.cluster.release.version));
    let goals = if page.mode == Mode::Free { hpalab_lab::goals::evaluate(run) } else { Vec::new() };
    let has_situations =
        page.mode == Mode::Free && text.manifests().is_some_and(|own| own.situations.len() > 1);
    let pasted = account.as_ref().as_ref().and_then(|account| pasted_view(&page, account));
    let of_run = verdict_of_run(&run.setup, &run.trace);
    // An example is nobody's cluster.
    let is_example = *use_memo(original.text(), |first| examples::with_text(first).is_some());
    let offers_patch = page.mode == Mode::Free && !is_example;
    // Its room is kept, so that the charts do not jump at the first edit.
    let patch_class =
        if text.text() == original.text() { "link get-command unused" } else { "link get-command" };
    let of_run = if pasted.is_some() { in_the_run(of_run) } else { of_run };
    html! {
        <div class="summary">
            <p class={classes!("verdict", pasted.is_some().then_some("after-paste"))}>
                {pasted}
                if made_up.workload {
                    <span class="tag info" title={page.say(document::workload_made_up())}>{page.say(words::made_up_workload())}</span>
                }
                if made_up.traffic {
                    <span class="tag info">{page.say(cluster::made_up())}</span>
                }
                if scenario.what_if != WhatIf::default() {
                    <span class="tag warning">{page.say(report::what_if())}</span>
                }
                if let Some([before, now]) = versions.filter(|[before, now]| before != now) {
                    <span class="tag info">{page.say(share::versions_differ(now, before))}</span>
                }
                <span>{page.rich(&of_run)}</span>
                <CauseLine />
            </p>
            <CauseDetails />
            <dl class="figures">
                {for cells}
                {baseline.as_ref().and_then(|baseline| gap_change(&page, run, baseline))}
                if let Some(bill) = bill(&run.setup, &run.trace) {
                    <div title={page.say(cluster::cost_help())}>
                        <dt>{page.say(of(cluster_parts::cost(), own.map(|_| system::whole())))}</dt>
                        <dd data-figure="cost">{bill}</dd>
                        {baseline.as_ref().and_then(|baseline| cost_change(run, baseline))}
                    </div>
                }
            </dl>
            if offers_patch {
                {page.button(patch_class, frame::get_command(), page.on(Action::Open(Some(DialogKind::Patch))))}
            }
            if has_situations {
                <Grid run={run.clone()} document={text.clone()} />
            } else if !goals.is_empty() {
                {goal_list(&page, goals.iter())}
            }
            {crate::import::distance(&page, run)}
        </div>
    }
}

fn pasted_view(page: &Page, Account { lead, changed }: &Account) -> Option<Html> {
    let (first, rest) = lead.split_first()?;
    Some(html! {
        <span class="pasted">
            if let Some(sync) = changed {
                {page.rich(first)}<br /><b>{page.rich(&sync.sentence())}</b>
            } else {
                <b>{page.rich(first)}</b>{" "}{rest.iter().cloned().reduce(paste::then).map(|rest| page.rich(&rest))}
            }
        </span>
    })
}

/// With no load, no other figure shows that a change leaves the service without a Ready pod.
fn gap_change(page: &Page, run: &Run, baseline: &Run) -> Option<Html> {
    let [now, before] =
        [run, baseline].map(|run| Time::from_seconds(Figures::of(run).seconds_without_ready_pod));
    let (class, change) = if now > before {
        ("change", format!("+{}", now - before))
    } else {
        ("change less", format!("−{}", before - now))
    };
    (now != before).then(|| html! {
        <div>
            <dt>{page.say(advice::time_without_ready_pod())}</dt>
            <dd data-figure="secondsWithoutReadyPod" class={classes!((now > before).then_some("harm"))}>{now.to_string()}</dd>
            <dd {class} data-change="secondsWithoutReadyPod">{change}</dd>
        </div>
    })
}

fn cost_change(run: &Run, baseline: &Run) -> Option<Html> {
    let change = Some(run.trace.bill() / baseline.trace.bill() - 1.0).filter(|change| change.is_normal())?;
    let class = if change < 0.0 { "change less" } else { "change" };
    Some(html!(<dd {class} data-change="cost">{signed_percent(change)}</dd>))
}
