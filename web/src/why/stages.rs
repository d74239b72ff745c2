//! The pipeline of one sync.

use hpalab_lab::Manifests;
use hpalab_lab::explain::format::{amount, metric_title};
use hpalab_lab::explain::sync::{Stage, StageKind, Sync, class_name};
use hpalab_lab::messages::{control as labels, frame, page as words, report};
use hpalab_lab::model::sorting::Sorting;
use yew::prelude::*;

use crate::page::Page;
use crate::timeline::class_token;

/// The lanes show the class of every pod.
const MOST_PODS_LISTED: usize = 24;

/// The step that decided and those that changed the count on the way, with the rest folded.
pub fn pipeline(page: &Page, sync: &Sync, manifests: &Manifests) -> Html {
    let mut count = sync.decision().scale.spec;
    let (changing, others): (Vec<_>, Vec<_>) = sync
        .stages()
        .into_iter()
        .partition(|stage| changes_count(stage, sync, &mut count) || stage.is_decisive);
    html! {
        <>
            <ol class="stages">{for changing.iter().map(|step| stage(page, step, sync, manifests))}</ol>
            // A snapshot has no charts, so its pods are worth the room.
            <details class="fold" open={manifests.inventory.is_snapshot()}>
                <summary>{page.say(frame::other_steps(others.len()))}</summary>
                {by_metric(page, &others, sync, manifests)}
            </details>
        </>
    }
}

/// `count` is what the steps before it have made of the count.
fn changes_count(stage: &Stage, sync: &Sync, count: &mut i32) -> bool {
    let is_leading = stage.metric.is_none() || stage.metric == sync.leading_metric();
    match stage.kind {
        _ if !is_leading => false,
        StageKind::FillIn => stage
            .metric
            .and_then(|metric| sync.proposal(metric))
            .is_some_and(|proposal| proposal.second.is_some()),
        StageKind::Proposal | StageKind::Window | StageKind::Policies | StageKind::Bounds => {
            let replicas = stage
                .figures
                .iter()
                .find(|(name, _)| *name == "replicas")
                .map_or(*count, |(_, replicas)| *replicas as i32);
            std::mem::replace(count, replicas) != replicas
        }
        _ => false,
    }
}

fn by_metric(page: &Page, stages: &[Stage], sync: &Sync, manifests: &Manifests) -> Html {
    let groups = stages.chunk_by(|a, b| a.metric == b.metric).map(|group| {
        let list = html!(<ol class="stages">{for group.iter().map(|step| stage(page, step, sync, manifests))}</ol>);
        match group[0].metric.filter(|_| sync.spec.metrics.len() > 1) {
            None => list,
            Some(index) => {
                let name = metric_title(&sync.spec.metrics[index].source);
                let title = sync.proposal(index).map_or(words::metric_fails(name.clone()), |proposal| words::metric_proposes(name, proposal.replicas));
                html!(<details class="metric" open={sync.leading_metric() == Some(index)}><summary>{page.say(title)}</summary>{list}</details>)
            }
        }
    });
    groups.collect()
}

fn stage(page: &Page, stage: &Stage, sync: &Sync, manifests: &Manifests) -> Html {
    let (name, title) = stage.kind.names();
    let links = stage
        .setting
        .filter(|_| stage.is_decisive)
        .and_then(|setting| super::links(page, manifests, setting));
    html! {
        <li class={classes!(stage.is_decisive.then_some("decisive"))} data-stage={name}>
            <div class="stage-head">
                <span class="stage-title">{page.say(title)}</span>
                if stage.is_decisive {
                    <span class="tag accent">{page.say(report::decided_here())}</span>
                }
                <span class="outcome">{&stage.outcome}</span>
            </div>
            {for stage.lines.iter().map(|line| html!(<p>{page.rich(line)}</p>))}
            {stage.metric.filter(|_| stage.kind == StageKind::Classes).map(|metric| pods(page, sync, metric))}
            {links}
        </li>
    }
}

/// Each pod with its sample. Those that were not simply counted come first.
fn pods(page: &Page, sync: &Sync, metric: usize) -> Html {
    let source = &sync.spec.metrics[metric].source;
    let mut rows: Vec<_> = sync.decision().metrics()[metric].pods.iter().zip(&sync.snapshot.pods).collect();
    rows.shared_sort_by_key(|(row, _)| row.counted.is_some());
    let omitted = rows.len().saturating_sub(MOST_PODS_LISTED);
    let rows = rows.into_iter().take(MOST_PODS_LISTED).map(|(row, pod)| {
        let value = |milli: i64| amount(source, milli as f64 / 1000.0);
        html! {
            <tr>
                <th scope="row">{&pod.name}</th>
                <td><span class={classes!("class", class_token(row.class))}>{page.say(class_name(row.class))}</span></td>
                <td>{row.sample.map_or_else(|| page.say(labels::no_data()), |sample| value(sample.value))}</td>
                <td>{row.counted.or(row.filled).map_or("–".to_owned(), value)}</td>
            </tr>
        }
    });
    let headings = [labels::field_pod(), words::class(), words::sample(), words::counted_as()];
    html! {
        <details open={!sync.has_history}>
            <summary>{page.say(words::each_pod())}</summary>
            <table class="data">
                <thead><tr>{for headings.map(|heading| html!(<th>{page.say(heading)}</th>))}</tr></thead>
                <tbody>{for rows}</tbody>
            </table>
            if omitted > 0 {
                <p class="hint">{page.say(words::and_more(omitted))}</p>
            }
        </details>
    }
}
