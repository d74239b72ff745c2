//! Charts, events and pod lanes on one time axis, with one crosshair and one zoom.

mod alerts;
mod axis;
mod badge;
mod chart;
mod drag;
mod events;
mod handle;
mod lane;
mod lane_canvas;
mod lanes;
mod legend;
mod load_handles;
mod new_pod;
mod nodes;
mod overlays;
mod paint;
mod plots;
mod pointer;
mod requests;
mod rows;
mod scalers;
mod series;
mod service;
mod services;
mod size;
mod tables;
mod thin;
mod transport;

use axis::View;
use chart::Chart;
use hpalab_lab::edits::Edit;
use hpalab_lab::explain::sync::Sync;
use hpalab_lab::messages::page as words;
use hpalab_lab::model::Time;
use hpalab_lab::{Manifests, Run};
pub use lane::class_token;
use yew::prelude::*;

use crate::cause::WithoutCause;
use crate::map::Map;
use crate::page::{Mode, Shared, use_page};
use crate::runs::WorkerDocument;
use crate::state::Selection;
use crate::table::PodTable;
use crate::theme::Palette;
use crate::tuner::Overlays;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub baseline: Option<Shared<Run>>,
    pub sync: Option<Shared<Sync>>,
    pub at: Time,
    pub zoom: Option<[Time; 2]>,
    pub selection: Option<Selection>,
    /// Axes hold still while something is being dragged.
    pub is_dragging: bool,
    pub palette: Shared<Palette>,
    /// The text of a run with nodes, if only a worker should run it again.
    pub heavy: Option<WorkerDocument>,
    /// Only in a System.
    pub system: Option<Shared<Manifests>>,
}

#[component]
pub fn Timeline(props: &Props) -> Html {
    let Props { run, baseline, sync, at, zoom, selection, is_dragging, palette, heavy, system } = props;
    let (page, ruler) = (use_page(), use_node_ref());
    let [from, until] = zoom.unwrap_or([Time::ZERO, run.setup.scenario.duration]);
    let view = View { from, until, width: size::use_size(&ruler)[0] };
    let pointer = pointer::use_pointer(&ruler, view);
    let added =
        (use_context::<Overlays>().unwrap_or_default(), use_context::<WithoutCause>().unwrap_or_default());
    let plots =
        use_memo((run.clone(), baseline.clone(), page.mode, added), |(run, baseline, mode, added)| {
            let mut plots = if *mode == Mode::OnCall {
                vec![plots::on_call(run)]
            } else {
                plots::of(run, baseline.as_deref())
            };
            overlays::add(&mut plots, &added.0, &added.1);
            plots.into_iter().map(Shared::new).collect::<Vec<_>>()
        });
    let (is_free, is_on_call) = (page.mode == Mode::Free, page.mode == Mode::OnCall);
    let marks: Vec<Time> =
        run.setup.scenario.events.iter().filter(|_| !is_on_call).map(|event| event.at).collect();
    let (at, selection, is_table) = (*at, *selection, run.setup.scenario.table.is_some());

    // The cause comes before its effects.
    let (traffic, others): (Vec<_>, Vec<_>) = plots.iter().partition(|plot| plot.name == series::TRAFFIC);
    let counts = format!("--strips:{};--charts:{}", traffic.len(), others.len());
    let charts = traffic.into_iter().chain(others).map(|plot| {
        let is_traffic = is_free && plot.name == series::TRAFFIC;
        let overlay = is_traffic.then(|| load_handles::Overlay { load: run.setup.scenario.load.clone(), end: run.setup.scenario.duration, selection });
        let add_point = Edit::AddLoadPoint(Time::seconds(at.0 / 1000));
        html! {
            <Chart key={plot.name.clone()} plot={plot.clone()} {view} marks={marks.clone()} palette={palette.clone()}
                cursor={pointer.hover.unwrap_or(at)} is_dragging={*is_dragging} {overlay}
                tool={is_traffic.then(|| page.button("link", words::add_load_point(), page.edit(add_point)))} />
        }
    });
    let [low, high] = pointer.range.unwrap_or([from, from]).map(|time| view.percent(time));
    let hover = pointer.hover.map_or(-100.0, |time| view.percent(time));
    let style = format!(
        "--plot:{}px;--now:{:.3}%;--hover:{hover:.3}%;--low:{low:.3}%;--high:{high:.3}%",
        view.width,
        view.percent(at)
    );
    html! {
        <>
            if let Some(manifests) = system {
                <Map run={run.clone()} manifests={manifests.clone()} at={pointer.hover.unwrap_or(at)} />
            }
            <div class="timeline" {style} onpointerdown={pointer.down} onpointermove={pointer.moved} onpointerup={pointer.up}
                onpointerleave={pointer.left.clone()} onpointercancel={pointer.left} ondblclick={pointer.reset}>
                <div class="axis">
                    if is_free {
                        <events::AddEvent {at} {is_table} further={hpalab_lab::edits::events::further_kinds(&run.setup)} />
                    }
                    <div class="plot ruler" ref={ruler}>
                        {axis::labels(view)}
                        if !is_on_call {
                            <events::Markers run={run.clone()} {view} {selection} />
                            {scalers::pins(&page, run, view)}
                        }
                        if let Some(time) = pointer.hover {
                            <span class="hover-time">{time.clock()}</span>
                        }
                    </div>
                </div>
                if let Some(manifests) = system {
                    <services::Services run={run.clone()} manifests={manifests.clone()} {view} />
                }
                <div class="charts" style={counts}>{for charts}</div>
                <alerts::Alerts run={run.clone()} {view} />
                if run.setup.scenario.nodes.is_some() && !is_on_call {
                    <nodes::Nodes run={run.clone()} {at} heavy={heavy.clone()} />
                }
                if !is_on_call {
                    <lanes::Lanes run={run.clone()} sync={sync.clone()} {view} {selection} palette={palette.clone()} />
                }
                if is_free && is_table {
                    <PodTable run={run.clone()} />
                } else if is_free {
                    <new_pod::NewPod run={run.clone()} is_dragging={*is_dragging} />
                }
            </div>
            <transport::Transport run={run.clone()} {at} {view}>
                <tables::Tables run={run.clone()} plots={(*plots).clone()} {view} />
            </transport::Transport>
        </>
    }
}
