//! One candidate against the present settings, and the edit that applies it.

use hpalab_lab::explain::format::{brief, percent};
use hpalab_lab::goals;
use hpalab_lab::messages::{Message, page as labels, report, tune, tuner as words, why};
use hpalab_lab::tune::{Bar, Candidate, Figures, Plan, Score, cost};
use yew::prelude::*;

use super::jobs::{judge, rerun};
use super::{Subject, hints, table};
use crate::page::{Page, Shared, use_page};
use crate::state::Action;
use crate::task::use_task;

#[derive(Clone, PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub plan: Plan,
    pub values: Vec<f64>,
}

#[component]
pub fn Preview(props: &Props) -> Html {
    let (page, Props { subject, plan, .. }) = (use_page(), props);
    // The search may have stopped short of this candidate's worst run.
    let scored = use_task(Some(props.clone()), async |Props { plan, values, .. }, publish| {
        publish.emit(judge(&plan, &[values], &Bar::default()).await?.pop().flatten());
        Ok(())
    });
    let candidate = use_memo(props.clone(), |props| Candidate::new(&props.plan, &props.values));
    let edited = candidate.as_ref().as_ref().ok().map(|candidate| candidate.edited.document.clone());
    let running = use_task(edited, async |document, publish| {
        publish.emit(rerun(&document).await?);
        Ok(())
    });
    let run = running.value.clone().map(Shared);
    use_effect_with(
        (run.clone(), subject.run.clone(), page.dispatcher.clone()),
        |(run, present, dispatcher)| {
            dispatcher.emit(Action::ShowCandidate(run.clone().map(|run| (present.clone(), run))));
            let dispatcher = dispatcher.clone();
            move || dispatcher.emit(Action::ShowCandidate(None))
        },
    );
    let candidate = match &*candidate {
        Ok(candidate) => candidate,
        Err(refusal) => return html!(<p class="caution">{page.rich(refusal)}</p>),
    };

    let score = scored.value.as_deref().and_then(Option::as_ref);
    let columns =
        [Some(Figures::of(&subject.run)), run.as_deref().map(Figures::of), score.map(|score| score.worst)];
    let row = |label: Message, show: &dyn Fn(Figures) -> String| {
        let cells = columns.map(|figures| figures.map_or("…".to_owned(), show));
        [page.say(label)].into_iter().chain(cells).map(Html::from).collect::<Vec<_>>()
    };
    let rows = [
        row(tune::cost(), &|figures| cost::show(&subject.run, figures.cost)),
        row(report::pod_hours(), &|figures| brief(figures.pod_hours)),
        row(report::dropped(), &|figures| dropped(&page, subject, figures.dropped_percent)),
        row(report::peak_replicas(), &|figures| figures.peak_replicas.to_string()),
        row(report::scale_events(), &|figures| figures.scale_events.to_string()),
    ];
    let apply = Action::apply(Ok(candidate.edited.clone()), true);
    html! {
        <section class="candidate stack" aria-label={page.say(words::preview())}>
            <h3 aria-live="polite">{page.say(words::preview_of(candidate.describe()))}</h3>
            if !candidate.changes.is_empty() {
                <div class="actions">{page.button("primary", labels::apply_and_compare(), page.on(apply))}</div>
            }
            {table(&page, [why::verbatim(""), tune::now(), words::candidate(), words::its_worst()], rows.into_iter())}
            {score.map(|score| worst_goals(&page, subject, plan, score))}
            {running.show_fault(&page).or(scored.show_fault(&page))}
            {hints(&page, candidate.cautions(run.as_deref()))}
            if !candidate.changes.is_empty() {
                {crate::why::diff(&subject.document.text(), &candidate.edited.document.text())}
            }
        </section>
    }
}

fn worst_goals(page: &Page, subject: &Subject, plan: &Plan, score: &Score) -> Html {
    let rows = plan.goals.iter().zip(&score.goals).map(|(goal, worst)| {
        let result = words::goal_at_worst(
            plan.describe_goal(*goal, &subject.run),
            goals::show(goal.goal.measure, worst.value()),
        );
        html!(<li>{verdict(page, worst.is_met)}{" "}{page.say(result)}</li>)
    });
    html!(<ul>{for rows}</ul>)
}

pub fn verdict(page: &Page, is_met: bool) -> Html {
    let (class, word) = if is_met { ("tag good", tune::met()) } else { ("tag", tune::missed()) };
    html!(<span {class}>{page.say(word)}</span>)
}

pub fn dropped(page: &Page, subject: &Subject, share: f64) -> String {
    if subject.run.dropped_percent().is_some() { percent(share) } else { page.say(report::not_estimated()) }
}
