//! What the run costs, and the same load under each way to scale.

use hpalab_lab::explain::format::{brief, money, percent, signed_percent};
use hpalab_lab::goals;
use hpalab_lab::messages::scalers::why::then;
use hpalab_lab::messages::{Message, cluster as words, system};
use hpalab_lab::model::Time;
use hpalab_lab::strategies::{self, Strategy};
use hpalab_lab::tune::ASSUMED_MAX_DROPPED;
use hpalab_lab::{Document, Run};
use serde::{Deserialize, Serialize};
use yew::platform::time::sleep;
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::runs::WorkerDocument;
use crate::state::Action;
use crate::task::{SETTLE, Translated, ask, use_task};
use crate::workers::Job;

const MONTH: Time = Time::hours(30 * 24);
/// With no goals, a way may drop this many points of a percent more than the one that drops least.
const AS_GOOD: f64 = 0.01;

#[derive(Deserialize, Serialize)]
pub struct Compare(WorkerDocument);

#[derive(Deserialize, Serialize)]
pub struct Row {
    method: usize,
    description: Translated,
    document: WorkerDocument,
    cost: f64,
    dropped_percent: f64,
    /// Each with whether it is met.
    goals: Vec<(Translated, bool)>,
}

impl Job for Compare {
    type Progress = ();
    type Output = Vec<Row>;

    fn run(self, _: &dyn Fn(())) -> Vec<Row> {
        let row = |Strategy { method, description, document, run }| Row {
            method: method as usize,
            description: description.into(),
            document: WorkerDocument::of(&document),
            cost: run.trace.bill(),
            dropped_percent: run.trace.users_dropped_percent(),
            goals: goals::evaluate(&run).iter().map(|goal| (goal.sentence().into(), goal.met)).collect(),
        };
        strategies::compare(&self.0.document()).into_iter().map(row).collect()
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub document: Document,
}

#[component]
pub fn Costs(Props { run, document }: &Props) -> Html {
    let (page, currency) = (use_page(), run.setup.scenario.prices.clone().unwrap_or_default().currency);
    let task = use_task(Some(document.clone()), async |document, publish| {
        sleep(SETTLE).await;
        let rows =
            ask(&Compare(WorkerDocument::of(&document))).await.map_err(|_| words::comparison_failed())?;
        publish.emit(rows);
        Ok(())
    });
    let has_goals = !run.setup.scenario.training.goals.is_empty();
    html! {
        <div class="stack">
            <p>{page.rich(&bill(run, &currency))}</p>
            <h3>{page.say(words::four_ways())}</h3>
            <p class="hint">{page.say(words::four_ways_hint())}{" "}{(!has_goals).then(|| page.rich(&words::no_goals_hint()))}</p>
            {task.show_fault(&page)}
            {match task.value.as_deref().map(Vec::as_slice) {
                Some([]) => html!(<p class="hint">{page.say(words::cannot_compare())}</p>),
                Some(rows) => comparison(&page, run, rows, &currency),
                None => html!(<p class="hint" role="status">{task.is_running.then(|| page.say(words::comparing()))}</p>),
            }}
        </div>
    }
}

fn bill(run: &Run, currency: &str) -> Message {
    let own = (run.trace.cost, run.trace.summary);
    let (cost, summary) = run.trace.system.as_ref().map_or(own, |whole| (whole.cost, whole.summary));
    let show = |amount| money(currency, amount);
    let total = match cost.nodes {
        Some(nodes) => words::cost_of_nodes(show(nodes), brief(cost.node_hours), show(cost.requested)),
        None if cost.requested == 0.0 => return words::nothing_requested(),
        None => words::cost_of_requests(show(cost.requested), brief(summary.pod_hours)),
    };
    let total = if run.trace.system.is_some() { system::of_whole(total) } else { total };
    let monthly = run.trace.bill() * MONTH.as_seconds() / run.setup.scenario.duration.as_seconds();
    let share = |share: f64| if share.is_finite() { percent(share * 100.0) } else { "–".to_owned() };
    let usage =
        cost.usage_over_request.map(|usage| words::usage_over_request(share(usage.cpu), share(usage.memory)));
    [words::monthly(show(monthly))].into_iter().chain(usage).fold(total, then)
}

fn comparison(page: &Page, run: &Run, rows: &[Row], currency: &str) -> Html {
    let least_dropped = rows.iter().map(|row| row.dropped_percent).fold(f64::MAX, f64::min);
    let is_good = |row: &&Row| match row.goals.is_empty() {
        true => row.dropped_percent <= (least_dropped + AS_GOOD).min(ASSUMED_MAX_DROPPED),
        false => row.goals.iter().all(|(_, is_met)| *is_met),
    };
    let best = rows
        .iter()
        .filter(is_good)
        .min_by(|one, other| one.cost.total_cmp(&other.cost))
        .map(|row| row.method);
    let (dearest, fixed) = (rows.iter().map(|row| row.cost).fold(f64::MIN_POSITIVE, f64::max), &rows[0]);
    let items = rows.iter().map(|row| {
        let name = page.say(hpalab_lab::edits::ScalingMethod::ALL[row.method].name());
        let change = Some(row.cost / fixed.cost - 1.0).filter(|change| change.is_finite() && row.method != fixed.method);
        let opened = row.document.clone();
        let onclick = page.with(move |_| Action::Apply { document: opened.document(), notice: None, compare: true });
        let goals = row.goals.iter().map(|(goal, is_met)| html!(<p class={if *is_met { "met" } else { "missed" }}>{goal.show(page)}</p>));
        html! {
            <li class={classes!((best == Some(row.method)).then_some("best"))}>
                <div class="stage-head">
                    <h4>{&name}</h4>
                    if best == Some(row.method) {
                        <span class="tag good">{page.say(words::cheapest())}</span>
                    }
                    <button class="link" aria-label={page.say(words::open_named(&name))} {onclick}>{page.say(words::open_strategy())}</button>
                </div>
                <div class="cost-bar">
                    <span style={format!("--share:{:.1}%", 100.0 * row.cost / dearest)} />
                    <span><b>{money(currency, row.cost)}</b>{" "}{change.map(|change| page.say(words::against_fixed(signed_percent(change))))}</span>
                </div>
                {for goals}
                if row.goals.is_empty() && run.dropped_percent().is_some() {
                    <p>{page.say(words::dropped_is(percent(row.dropped_percent)))}</p>
                }
                <p class="hint">{row.description.show(page)}</p>
            </li>
        }
    });
    html!(<ul class="strategies">{for items}</ul>)
}
