//! The reasons for the selected sync, the event log, and what kubectl would show.

mod delay;
mod log;
mod stages;

use hpalab_explain::kubectl::Kubectl;
use hpalab_explain::sync::Sync;
use hpalab_lab::controls::control;
use hpalab_lab::{Manifests, Run};
use hpalab_messages::{page as words, problem, report, why};
use hpalab_model::Setting;
use yew::prelude::*;

use crate::page::{Page, Shared, use_page};
use crate::state::{Action, Reveal};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// `None` for a snapshot.
    pub run: Option<Shared<Run>>,
    /// `None` where there is no HPA.
    pub sync: Option<Shared<Sync>>,
    pub manifests: Shared<Manifests>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Why,
    Events,
    Kubectl,
}

#[component]
pub fn Explanation(props: &Props) -> Html {
    let (page, tab) = (use_page(), use_state(|| Tab::Why));
    let mut tabs = vec![
        (Tab::Why, "reasons", words::why()),
        (Tab::Events, "reasons", words::events()),
        (Tab::Kubectl, "reasons", words::kubectl()),
    ];
    tabs.retain(|(tab, ..)| *tab != Tab::Events || props.run.is_some());
    let current = if tabs.iter().any(|(known, ..)| *known == *tab) { *tab } else { Tab::Why };
    let body = match (current, &props.run, &props.sync) {
        (Tab::Events, Some(run), sync) => {
            html!(<log::EventLog run={run.clone()} at={sync.as_ref().map(|sync| sync.at())} />)
        }
        (_, _, None) => html!(<p class="hint">{page.rich(&problem::nothing_to_explain())}</p>),
        (Tab::Kubectl, _, Some(sync)) => kubectl(props, sync),
        (_, _, Some(sync)) => reasons(&page, props, sync),
    };
    let heading = props.sync.as_ref().map(|sync| {
        if sync.has_history { report::sync_at(sync.at().clock()) } else { report::next_decision() }
    });
    let setter = tab.setter();
    html! {
        <>
            <div class="panel-head">
                {page.tabs(&tabs, current, &Callback::from(move |tab| setter.set(tab)))}
                <h2>{heading.map(|heading| page.say(heading))}</h2>
            </div>
            <div id="reasons" class="reasons-body" role="tabpanel" tabindex="0">{body}</div>
        </>
    }
}

fn reasons(page: &Page, Props { run, manifests, .. }: &Props, sync: &Sync) -> Html {
    let prospects = sync.prospects();
    html! {
        <>
            <p class="sentence">{page.rich(&sync.sentence())}</p>
            if !sync.has_history {
                <p class="hint">{page.rich(&problem::history_unknown())}</p>
            }
            {stages::pipeline(page, sync, manifests)}
            if !prospects.is_empty() {
                <h3>{page.say(why::prospects())}</h3>
                <ul class="prospects">{for prospects.iter().map(|prospect| html!(<li>{page.rich(&prospect.text)}</li>))}</ul>
            }
            {run.as_ref().and_then(|run| delay::breakdown(page, run, sync.at(), manifests))}
        </>
    }
}

fn kubectl(Props { run, manifests, .. }: &Props, sync: &Sync) -> Html {
    let log = run
        .as_ref()
        .map(|run| hpalab_explain::log::rows(&run.setup, &run.trace, sync.at()))
        .unwrap_or_default();
    let Some(hpa) = run.as_ref().map_or(&manifests.setup, |run| &run.setup).hpa.as_ref() else {
        return Html::default();
    };
    // While the text is wrong, the manifests may have other metrics than the sync had.
    let hpa = &hpalab_model::hpa::Hpa { spec: sync.spec.clone(), ..hpa.clone() };
    let views = Kubectl { hpa, sync }.views(&log);
    views.into_iter().map(|(command, output)| html!(<pre class="terminal" tabindex="0"><b>{"$ "}{command}</b>{"\n"}{output}</pre>)).collect()
}

/// Leads to a setting's slider and to its line.
fn links(page: &Page, manifests: &Manifests, setting: Setting) -> Option<Html> {
    let control = control(manifests, setting)?;
    let line = control
        .line(manifests)
        .map(|line| page.button("link", words::yaml_line(line), page.on(Action::Reveal(Reveal::Line(line)))));
    let slider =
        page.button("link", words::adjust(control.label), page.on(Action::Reveal(Reveal::Control(setting))));
    Some(html!(<p class="links">{slider}{line}</p>))
}
