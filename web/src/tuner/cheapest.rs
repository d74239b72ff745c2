//! The search for the cheapest settings that meet the goals.

use hpalab_lab::messages::{system, tune, tuner as words};
use hpalab_lab::tune::{Bar, Judged, Knob, Plan, Question, Score, Search, SettingChange, Trial, Vary, cost};
use yew::prelude::*;

use super::jobs::{Diagnose, Prepare, judge};
use super::preview::{Preview, dropped, verdict};
use super::scatter::Scatter;
use super::whole::Whole;
use super::{Subject, form, hints, progress, table, use_disclosure};
use crate::page::{Page, Shared, use_page};
use crate::task::{Translated, ask, use_task};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Option<Subject>,
    pub trial: UseStateHandle<Trial>,
    pub is_shown: bool,
}

#[derive(Clone, PartialEq)]
struct Asked {
    subject: Subject,
    question: Question,
    /// Tells a search from the same one asked for again.
    serial: u32,
}

/// A search, as far as it has come.
#[derive(Clone)]
pub struct Found {
    pub search: Search,
    pub present: Option<Score>,
    /// `None` until the search is over.
    obstacles: Option<Vec<Translated>>,
}

async fn search(Asked { subject, question, .. }: Asked, publish: Callback<Found>) -> Result<(), Translated> {
    let plan = ask(&Prepare { sent: subject.sent(), question, is_sweep: false }).await??;
    let present = judge(&plan, &[plan.present()], &Bar::default()).await?.pop().flatten();
    let mut search = Search::new(plan.clone(), Search::USUAL_BUDGET, Search::USUAL_ANSWERS);
    loop {
        let round = search.next_round();
        if round.is_empty() {
            break;
        }
        // The workers start on this round while the last one is drawn.
        let scores = judge(&plan, &round, &search.bar());
        publish.emit(Found { search: search.clone(), present: present.clone(), obstacles: None });
        search.record(round, scores.await?);
    }
    let obstacles = match search.closest().filter(|closest| !closest.score.meets_goals()) {
        Some(asked) => {
            ask(&Diagnose { plan, closest: asked.values.clone(), attainable: search.attainable() }).await?
        }
        None => Vec::new(),
    };
    publish.emit(Found { search, present, obstacles: Some(obstacles) });
    Ok(())
}

#[component]
pub fn Cheapest(Props { subject, trial, is_shown }: &Props) -> Html {
    let (page, knobs) = (use_page(), use_state(|| Knob::USUAL.to_vec()));
    let (asked, chosen) = (use_state(|| None::<Asked>), use_state(|| None::<Vec<f64>>));
    let vary = Knob::ALL.into_iter().filter(|knob| knobs.contains(knob)).map(Vary::Knob).collect();
    let question = Question { vary, max_dropped: None, trial: **trial };
    let current = (*asked)
        .clone()
        .filter(|asked| Some(&asked.subject) == subject.as_ref() && asked.question == question);
    let task = use_task(current.clone(), search);
    let Some(subject) = subject.as_ref().filter(|_| *is_shown) else { return Html::default() };

    let start = {
        let serial = asked.as_ref().map_or(0, |asked| asked.serial + 1);
        let (next, asked, chosen) = (
            Asked { subject: subject.clone(), question: question.clone(), serial },
            asked.clone(),
            chosen.clone(),
        );
        move |_| {
            chosen.set(None);
            asked.set(Some(next.clone()));
        }
    };
    let boxes = Knob::ALL.map(|knob| {
        let (knobs, checked) = (knobs.clone(), knobs.contains(&knob));
        let onchange = move |_| {
            let others = knobs.iter().copied().filter(|other| *other != knob);
            knobs.set(others.chain((!checked).then_some(knob)).collect());
        };
        html!(<label class="check"><input type="checkbox" {checked} {onchange} />{page.say(knob.label())}</label>)
    });
    let several = subject.run.setup.system.as_ref().filter(|system| system.members.len() > 1);
    let one_of_several = several.map(|system| system.short_name(system.own));
    let setter = chosen.setter();
    let choose = Callback::from(move |values| setter.set(Some(values)));
    html! {
        <>
            {form::goals(&page, subject, Some(trial))}
            <div class="actions">{crate::situations::adder(&page, &subject.document)}</div>
            <fieldset><legend>{page.say(words::what_may_vary())}</legend>{for boxes}</fieldset>
            if one_of_several.is_some() {
                <Whole subject={subject.clone()} question={question.clone()} />
            }
            <div class="actions">
                <button class={if one_of_several.is_some() { "small" } else { "primary" }} disabled={knobs.is_empty()} onclick={start}>
                    {page.say(one_of_several.map_or_else(words::find_cheapest, system::tune_only))}
                </button>
            </div>
            if task.is_running {
                {progress(&page, task.value.as_ref().map(|found| found.search.progress()), &task.cancel)}
            } else if asked.is_some() && current.is_none() {
                <p class="hint">{page.say(words::out_of_date())}</p>
            }
            {task.show_fault(&page)}
            if let Some(found) = task.value.clone().map(Shared) {
                <Results subject={subject.clone()} {question} {found} is_running={task.is_running} chosen={(*chosen).clone()} {choose} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ResultsProps {
    subject: Subject,
    question: Question,
    found: Shared<Found>,
    is_running: bool,
    chosen: Option<Vec<f64>>,
    choose: Callback<Vec<f64>>,
}

#[component]
fn Results(props: &ResultsProps) -> Html {
    let ResultsProps { subject, question, found, is_running, choose, .. } = props;
    let (page, search, (shows_front, ontoggle)) = (use_page(), &found.search, use_disclosure());
    let (plan, answers) = (search.plan(), search.answers());
    let best = search.closest().filter(|_| !is_running).map(|best| best.values.clone());
    let chosen = props.chosen.clone().or(best);
    let list = |rows| candidates(&page, subject, plan, rows, chosen.as_ref(), choose);
    let headline = match found.obstacles {
        Some(_) => search.headline(found.present.as_ref()),
        None => words::stopped(search.progress().0),
    };
    let obstacles = found.obstacles.iter().flatten().map(|cause| html!(<li>{cause.show(&page)}</li>));
    html! {
        <>
            <p class="sentence" role="status">{(!is_running).then(|| page.rich(&headline))}</p>
            <ul class="obstacles">{for obstacles}</ul>
            <Scatter subject={subject.clone()} found={found.clone()} chosen={chosen.clone()} choose={choose.clone()} />
            if let Some(values) = chosen.clone() {
                <Preview subject={subject.clone()} plan={plan.clone()} {values} />
            }
            if !is_running {
                if !answers.is_empty() {
                    <h3>{page.say(words::answers())}</h3>
                    {list(answers)}
                }
                <details {ontoggle}>
                    <summary>{page.say(words::trade_offs_table())}</summary>
                    {shows_front.then(|| list(search.front()))}
                </details>
                {hints(&page, [search.coverage()].into_iter().chain(plan.remarks(&subject.run, question)))}
            }
        </>
    }
}

fn candidates(
    page: &Page,
    subject: &Subject,
    plan: &Plan,
    rows: Vec<&Judged>,
    chosen: Option<&Vec<f64>>,
    choose: &Callback<Vec<f64>>,
) -> Html {
    let differences = plan.differences();
    let rows = (1..).zip(rows).map(|(place, Judged { values, score }): (u32, _)| {
        let changes = page.say(SettingChange::describe_all(&differences(values)));
 let (is_chosen, values) = (chosen == Some(values), values.clone());
        vec![
            html! {
                <button class="small" aria-pressed={is_chosen.to_string()} aria-label={page.say(words::preview_number(place))}
                    onclick={choose.reform(move |_| values.clone())}>{place}</button>
            },
            cost::show(&subject.run, score.cost).into(),

            dropped(page, subject, score.worst.dropped_percent).into(),
            html!(<>{verdict(page, score.meets_goals())}<span class="hint">{changes}</span></>),
        ]
    });
    table(page, [words::preview(), tune::cost(), tune::worst_dropped(), tune::changes()], rows)
}
