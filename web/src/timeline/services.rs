//! A small chart for each workload of a System, on the timeline's own axis.

use hpalab_lab::messages::system as words;
use hpalab_lab::model::Time;
use hpalab_lab::{Manifests, Run};
use yew::prelude::*;

use super::axis::View;
use crate::map::{LEAST_FAILING, openers};
use crate::page::{Shared, use_page};

const SHOWN_AT_FIRST: usize = 6;
/// Each column is drawn from the value in its middle.
const COLUMNS: u32 = 240;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub manifests: Shared<Manifests>,
    pub view: View,
}

#[component]
pub fn Services(Props { run, manifests, view }: &Props) -> Html {
    let (page, shows_all) = (use_page(), use_state(|| false));
    let Some((system, whole)) = run.setup.system.as_ref().zip(run.trace.system.as_ref()) else {
        return Html::default();
    };
    let (openers, count) = (openers(&page, manifests), system.members.len());
    let rows = system.callers_first().into_iter().take(if *shows_all { count } else { SHOWN_AT_FIRST }).map(|place| {
        let (trace, name, onclick) = (&whole.workloads[place], &system.members[place].name, openers.get(place).cloned());
        let peak = trace.summary.peak_pods.max(1) as f32;
        // A few failures must still show.
        let failing = |at| Some(whole.failing_at(place, at)).filter(|share| *share >= LEAST_FAILING).map_or(0.0, |share| share.max(0.12));
        html! {
            <>
                <button class="name" title={name.clone()} disabled={onclick.is_none()} {onclick}>{system.short_name(place)}</button>
                <div class="plot">
                    <svg viewBox={format!("0 0 {COLUMNS} 100")} preserveAspectRatio="none" aria-hidden="true">
                        <path class="pods" d={area(*view, &|at| trace.counts_at(at).ready as f32 / peak)} />
                        <path class="failing" d={area(*view, &failing)} />
                    </svg>
                </div>
            </>
        }
    });
    let rows: Html = rows.collect();
    let more = (count > SHOWN_AT_FIRST && !*shows_all).then(|| {
        page.button("link", words::more_services(count), Callback::from(move |_| shows_all.set(true)))
    });
    html! {
        <figure class="chart services">
            <figcaption><span class="hint">{page.say(words::small_charts())}</span>{more}</figcaption>
            {rows}
        </figure>
    }
}

/// An SVG path under a share from 0 to 1.
fn area(view: View, share: &dyn Fn(Time) -> f32) -> String {
    let (mut path, mut last) = ("M0 100".to_owned(), 100);
    for column in 0..COLUMNS {
        let y = 100 - (100.0 * share(view.time_at((f64::from(column) + 0.5) / f64::from(COLUMNS)))) as i32;
        if std::mem::replace(&mut last, y) != y {
            path += &format!("H{column}V{y}");
        }
    }
    path + &format!("H{COLUMNS}V100z")
}
