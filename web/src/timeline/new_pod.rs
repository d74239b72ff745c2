//! The first moments of every new pod, on a scale of their own, with an end to drag for each phase.

use hpalab_lab::Run;
use hpalab_lab::edits::Edit;
use hpalab_lab::input::scenario::MAX_DURATION;
use hpalab_lab::messages::{Message, control as labels, page as words};
use hpalab_lab::model::{Setting, Time};
use yew::prelude::*;

use super::drag::Axis;
use super::handle::Handle;
use crate::page::{Shared, use_page};

/// The scale leaves this much room to drag into.
const ROOM: f64 = 1.6;
const LEAST_SECONDS: f64 = 75.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Shared<Run>,
    pub is_dragging: bool,
}

#[component]
pub fn NewPod(Props { run, is_dragging }: &Props) -> Html {
    let (page, setup) = (use_page(), &run.setup);
    let app = &setup.scenario.app;
    let profile = setup.profiles().next().unwrap_or_default();
    let probed =
        setup.deployment.pod.containers.iter().position(|container| container.readiness_probe.is_some());
    let (started, booted, spiked) =
        (app.pull_time, app.pull_time + setup.boot_time(), app.pull_time + profile.startup_duration);
    let ready = setup.ready_after().map(|after| started + after);

    let held = use_mut_ref(|| LEAST_SECONDS);
    let longest = booted.max(spiked).max(ready.unwrap_or_default()).as_seconds();
    let span = if *is_dragging { held.borrow().max(longest) } else { (longest * ROOM).max(LEAST_SECONDS) };
    held.replace(span);
    let percent = |time: Time| (100.0 * time.as_seconds() / span).min(100.0);

    let phase = |class: &'static str, from: Time, until: Time, name: Message| {
        let style = format!("left:{:.3}%;width:{:.3}%", percent(from), percent(until) - percent(from));
        let text = if until == Time::NEVER {
            page.say(name)
        } else {
            format!("{} {}", page.say(name), until - from)
        };
        (until > from).then(|| html!(<span class={classes!("span", class)} {style} title={text.clone()}><span>{&text}</span></span>))
    };
    let end = |class: &'static str, at: Time, setting: Setting, length: Time, label: Message, step: f64| {
        html! {
            <Handle class={classes!("edge", class)} style={format!("left:{:.3}%", percent(at))} label={page.say(words::drag_end(label, length))}
                x={Axis { value: length.as_seconds(), span, step, limits: [0.0, MAX_DURATION.as_seconds()] }}
                edit={move |[seconds, _]: [f64; 2]| Edit::Set(setting, seconds)} />
        }
    };
    // Readiness comes at a probe, so its end moves a probe period at a time.
    let ready_end = probed.zip(ready).and_then(|(index, ready)| {
        let period = setup.deployment.pod.containers[index].readiness_probe?.period;
        Some(end(
            "lower",
            ready,
            Setting::ProbeDelay(index),
            ready - started,
            words::until_ready(),
            period.as_seconds(),
        ))
    });
    let ready_at = ready.unwrap_or(Time::NEVER);
    html! {
        <figure class="new-pod">
            <figcaption><h2>{page.say(words::every_new_pod())}</h2><span class="hint">{page.say(words::new_pod_hint())}</span></figcaption>
            <div class="track">
                {phase("pending", Time::ZERO, started, words::pull())}
                {phase("starting", started, booted.min(ready_at), words::boot())}
                {phase("starting waiting", booted, ready_at, words::probe())}
                {ready.and_then(|ready| phase("ready", ready, Time::NEVER, words::ready_after(ready)))}
                {end("", started, Setting::PullTime, app.pull_time, labels::pull_time(), 1.0)}
                {end("upper", booted, Setting::BootTime, setup.boot_time(), labels::boot_time(), 1.0)}
                {ready_end}
            </div>
            if profile.startup_cpu > 0.0 {
                <div class="track">
                    {phase("spike", started, spiked, words::spike())}
                    if profile.startup_work == Time::ZERO {
                        {end("", spiked, Setting::SpikeDuration(0), profile.startup_duration, labels::spike_duration(), 1.0)}
                    }
                </div>
            } else {
                {page.button("link", words::add_spike(), page.edit(Edit::Set(Setting::SpikeUsage(0), 1000.0)))}
            }
        </figure>
    }
}
