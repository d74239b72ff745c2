//! Cost against dropped requests, one mark for each candidate. Kinds of mark differ in shape.

use hpalab_lab::Run;
use hpalab_lab::explain::format::{decimal, percent};
use hpalab_lab::lessons::Measure;
use hpalab_lab::messages::{Message, tune, tuner as words};
use hpalab_lab::tune::{Judged, Score, cost};
use web_sys::Element;
use yew::prelude::*;

use super::Subject;
use super::cheapest::Found;
use crate::page::{Shared, use_page};

const SIZE: [f64; 2] = [380.0, 200.0];
/// The plot's left, right, top and bottom.
const EDGES: [f64; 4] = [40.0, 372.0, 10.0, 176.0];
const PERCENT_TICKS: [f64; 9] = [0.0, 0.1, 0.5, 1.0, 2.0, 5.0, 10.0, 25.0, 50.0];
const LEAST_TICK_GAP: f64 = 16.0;
/// A click this near to a best trade-off means it, and not one of the many dots around it.
const PULL: f64 = 8.0;

/// Paths that start at a mark's middle.
const DOT: &str = "h0";
const PLUS: &str = "m-2.5 0h5m-2.5-2.5v5";
const DIAMOND: &str = "m0-4.5l4.5 4.5-4.5 4.5-4.5-4.5z";
const SQUARE: &str = "m-4-4h8v8h-8z";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub found: Shared<Found>,
    pub chosen: Option<Vec<f64>>,
    pub choose: Callback<Vec<f64>>,
}

/// It spans the best trade-offs, the answers and the present settings. What lies beyond is worse.
#[derive(Clone, Copy)]
struct Frame {
    costs: [f64; 2],
    most_dropped: f64,
}

impl Frame {
    fn around<'a>(scores: impl Iterator<Item = &'a Score>, limit: f64) -> Self {
        let start = (f64::MAX, 0.0_f64, (limit * 2.0).max(0.1));
        let (least, most, dropped) =
            scores.map(Score::trade_off).fold(start, |(least, most, top), [cost, dropped]| {
                (least.min(cost), most.max(cost), top.max(dropped))
            });
        let room = (most - least.min(most)).max(most * 0.1).max(1e-9);
        Self {
            costs: [(least.min(most) - room * 0.04).max(0.0), most + room * 0.15],
            most_dropped: dropped * 1.15,
        }
    }

    fn x(self, cost: f64) -> f64 {
        EDGES[0] + (cost - self.costs[0]) / (self.costs[1] - self.costs[0]) * (EDGES[1] - EDGES[0])
    }

    /// A square root keeps small shares apart, which is where goals lie.
    fn y(self, dropped: f64) -> f64 {
        EDGES[3] - (dropped / self.most_dropped).sqrt() * (EDGES[3] - EDGES[2])
    }

    fn place(self, score: &Score) -> Option<[f64; 2]> {
        let [cost, dropped] = score.trade_off();
        let is_inside = (self.costs[0]..=self.costs[1]).contains(&cost) && dropped <= self.most_dropped;
        is_inside.then(|| [self.x(cost), self.y(dropped)])
    }

    fn marks<'a>(self, scores: impl Iterator<Item = &'a Score>, shape: &str) -> String {
        scores
            .filter_map(|score| self.place(score))
            .map(|[x, y]| format!("M{} {}{shape}", x as i32, y as i32))
            .collect()
    }

    fn axes(self, run: &Run) -> Html {
        let [left, right, _, bottom] = EDGES;
        let mut last = f64::MAX;
        let levels = PERCENT_TICKS.into_iter().filter(|tick| *tick <= self.most_dropped).filter_map(|tick| {
            let y = Some(self.y(tick).round()).filter(|y| last - y >= LEAST_TICK_GAP)?;
            last = y;
            Some(html! {
                <>
                    <path class="grid" d={format!("M{left} {y}H{right}")} />
                    <text x={(left - 6.0).to_string()} y={(y + 4.0).to_string()} text-anchor="end">{percent(tick)}</text>
                </>
            })
        });
        let costs = [0.08, 0.36, 0.64, 0.92].map(|part| {
            let cost = self.costs[0] + (self.costs[1] - self.costs[0]) * part;
            let x = decimal(self.x(cost), 0);
            html! {
                <>
                    <path class="grid" d={format!("M{x} {bottom}v6")} />
                    <text {x} y={(bottom + 19.0).to_string()} text-anchor="middle">{cost::show(run, cost)}</text>
                </>
            }
        });
        html!(<>{for levels}{for costs}</>)
    }
}

#[component]
pub fn Scatter(Props { subject, found, chosen, choose }: &Props) -> Html {
    let (page, node, search) = (use_page(), use_node_ref(), &found.search);
    let (front, answers) = (search.front(), search.answers());
    let goal =
        search.plan().goals.iter().map(|own| own.goal).find(|goal| goal.measure == Measure::DroppedPercent);
    let notable = front.iter().chain(&answers).map(|judged| &judged.score).chain(&found.present);
    let frame = Frame::around(notable, goal.map_or(0.0, |goal| goal.limit));
    if subject.run.dropped_percent().is_none() {
        return html!(<p class="hint">{page.rich(&hpalab_lab::messages::problem::capacity_unbounded())}</p>);
    }

    let kind = |is_it: fn(&Score) -> bool, shape| {
        frame.marks(search.judged().iter().map(|judged| &judged.score).filter(|score| is_it(score)), shape)
    };
    let corners = front.iter().filter_map(|judged| frame.place(&judged.score)).enumerate();
    let staircase: String = corners
        .map(|(place, [x, y])| if place == 0 { format!("M{x:.0} {y:.0}") } else { format!("H{x:.0}V{y:.0}") })
        .collect();
    let ring = search
        .judged()
        .iter()
        .find(|judged| Some(&judged.values) == chosen.as_ref())
        .and_then(|judged| frame.place(&judged.score));
    let limit = goal.map(|goal| format!("M{} {:.0}H{}", EDGES[0], frame.y(goal.limit), EDGES[1]));

    let onclick = {
        let (found, node, choose) = (found.clone(), node.clone(), choose.clone());
        move |event: MouseEvent| {
            let Some(area) = node.cast::<Element>().map(|svg| svg.get_bounding_client_rect()) else { return };
            let offsets =
                [f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top()];
            nearest(&found, frame, offsets.map(|offset| offset * SIZE[0] / area.width()))
                .into_iter()
                .for_each(|values| choose.emit(values));
        }
    };
    let onkeydown = {
        let (stops, choose) =
            (front.iter().map(|judged| judged.values.clone()).collect::<Vec<_>>(), choose.clone());
        let here = stops.iter().position(|values| Some(values) == chosen.as_ref());
        move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" | "ArrowDown" => here.map_or(0, |here| here + 1),
                "ArrowLeft" | "ArrowUp" => here.unwrap_or(0).saturating_sub(1),
                _ => return,
            };
            event.prevent_default();
            stops.get(next).into_iter().for_each(|values| choose.emit(values.clone()));
        }
    };
    let key = |class: &'static str, shape: &str, label: Message| html!(<li><svg viewBox="0 0 12 12" aria-hidden="true"><path {class} d={format!("M6 6{shape}")} /></svg>{page.say(label)}</li>);
    html! {
        <figure class="scatter">
            <div class="axis-names"><span>{"↑ "}{page.say(tune::worst_dropped())}</span><span>{page.say(tune::cost())}{" →"}</span></div>
            <svg ref={node} viewBox={format!("0 0 {} {}", SIZE[0], SIZE[1])} role="application" tabindex="0"
                aria-label={page.say(words::scatter_help())} {onclick} {onkeydown}>
                {frame.axes(&subject.run)}
                <path class="cut" d={kind(|score| !score.is_complete, DOT)} />
                <path class="misses" d={kind(|score| score.is_complete && !score.meets_goals(), DOT)} />
                <path class="meets" d={kind(Score::meets_goals, PLUS)} />
                <path class="limit" d={limit} />
                <path class="staircase" d={staircase} />
                <path class="best" d={frame.marks(front.iter().map(|judged| &judged.score), DIAMOND)} />
                <path class="now" d={frame.marks(found.present.iter(), SQUARE)} />
                {ring.map(|[x, y]| html!(<circle class="ring" cx={(x as i32).to_string()} cy={(y as i32).to_string()} r="9" />))}
            </svg>
            <ul class="keys">
                {key("now", SQUARE, tune::now())}
                {key("best", DIAMOND, words::best_trade_off())}
                {key("meets", PLUS, words::meets_goals())}
                {key("misses", DOT, words::misses_goals())}
                {key("cut", DOT, words::cut_short())}
                {goal.map(|_| key("limit", "m-6 0h12", words::the_goal()))}
            </ul>
        </figure>
    }
}

fn nearest(found: &Found, frame: Frame, [x, y]: [f64; 2]) -> Option<Vec<f64>> {
    let distance = |judged: &Judged| {
        frame.place(&judged.score).map(|[a, b]| ((a - x) * (a - x) + (b - y) * (b - y)).sqrt())
    };
    let marked = found.search.answers().into_iter().chain(found.search.front()).map(|judged| (judged, PULL));
    let all = marked.chain(found.search.judged().iter().map(|judged| (judged, 0.0)));
    let distances = all.filter_map(|(judged, pull)| Some((distance(judged)? - pull, judged)));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, judged)| judged.values.clone())
}
