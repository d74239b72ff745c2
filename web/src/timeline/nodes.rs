//! Each node at the selected moment: what is requested of it against what is used.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{brief, decimal};
use hpalab_lab::explain::nodes::{node_name, node_status};
use hpalab_lab::messages::{Message, cluster as words, control, why};
use hpalab_lab::model::Time;
use hpalab_lab::model::pod::Size;
use hpalab_lab::sim::{NodeState, NodeView, inspect_nodes};
use yew::prelude::*;

use crate::deferred::{Behind, use_held};
use crate::page::{Page, Shared, use_page};
use crate::runs::{InspectNodes, WorkerDocument};
use crate::task::{ask, use_task};

const MOST_NODES: usize = 48;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub at: Time,
    /// Its text, if running it again would hold the page up.
    pub heavy: Option<WorkerDocument>,
}

#[component]
pub fn Nodes(Props { run, at, heavy }: &Props) -> Html {
    let page = use_page();
    let is_behind = use_context::<Behind>().is_some_and(|behind| behind.0);
    let (run, at, heavy) = &use_held((run.clone(), *at, heavy.clone()), is_behind);
    let quick = use_memo((run.clone(), *at, heavy.is_none()), |(run, at, is_quick)| {
        is_quick.then(|| inspect_nodes(&run.setup, *at))
    });
    let slow = use_task(heavy.clone().zip(Some(*at)), async |(scenario, at), publish| {
        ask(&InspectNodes(scenario, at)).await.map(|nodes| publish.emit(nodes))
    });
    let nodes = Option::as_ref(&quick).or(slow.value.as_deref()).map_or(&[][..], Vec::as_slice);
    let pending = run.trace.pending_at(*at);
    html! {
        <figure class="nodes">
            <figcaption>
                <h2>{page.say(words::nodes_at(at.clock()))}</h2>
                <div class="legend">
                    <span><span class="key requested" />{page.say(words::requested())}</span>
                    <span><span class="key used" />{page.say(words::used())}</span>
                </div>
                if pending > 0 {
                    <span class="tag warning">{page.say(words::without_a_node(pending))}</span>
                }
                {slow.show_fault(&page)}
                if slow.is_running {
                    <span class="hint">{page.say(words::comparing())}</span>
                } else if nodes.len() > MOST_NODES {
                    <span class="hint">{page.say(words::some_nodes(MOST_NODES, nodes.len()))}</span>
                } else if nodes.is_empty() {
                    <span class="hint">{page.say(words::no_nodes())}</span>
                }
            </figcaption>
            <ul>{for nodes.iter().take(MOST_NODES).map(|node| card(&page, run, node))}</ul>
        </figure>
    }
}

fn card(page: &Page, run: &Run, node: &NodeView) -> Html {
    let gauge = |name: Message, of: fn(Size) -> f64, unit: &str| {
        let [requested, used, whole] = [node.requested, node.used, node.allocatable].map(of);
        let percent = |part: f64| decimal(100.0 * part / whole, 0) + "%";
        let [requested_text, used_text, whole_text] =
            [requested, used, whole].map(|amount| brief(amount) + unit);
        let label = page.say(words::node_gauge(name.clone(), requested_text, used_text, whole_text));
        html! {
            <div class="gauge" role="img" title={label.clone()} aria-label={label}>
                <span>{page.say(name)}</span>
                <span class="track" style={format!("--requested:{};--used:{}", percent(requested), percent(used.min(whole)))} />
                <span>{percent(requested)}{" / "}<b>{percent(used)}</b></span>
            </div>
        }
    };
    let state = match node.state {
        NodeState::Provisioning { .. } | NodeState::Draining => Some("passing"),
        NodeState::Lost { .. } => Some("troubled"),
        NodeState::Ready => node.has_memory_pressure.then_some("troubled"),
    };
    html! {
        <li class={classes!(state)}>
            <p><b>{node_name(&run.setup, &run.trace, node.id)}</b><span>{page.say(words::pods_of(node.pods, node.slots))}</span></p>
            {gauge(why::cpu(), |size| size.cpu, "")}
            {gauge(control::field_memory(), |size| size.memory / Size::GIB, "Gi")}
            <p class="hint">{page.say(node_status(&run.setup, node))}</p>
        </li>
    }
}
