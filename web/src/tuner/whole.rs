//! The search for the cheapest settings of a whole System.

use hpalab_lab::messages::{page as labels, system, tuner as words};
use hpalab_lab::tune::{Plan, Question, Search, whole};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::{Subject, progress};
use crate::page::use_page;
use crate::runs::WorkerDocument;
use crate::state::Action;
use crate::task::{Translated, ask, use_task};
use crate::workers::Job;

#[derive(Deserialize, Serialize)]
pub struct TuneWhole(WorkerDocument, Question);

#[derive(Deserialize, Serialize)]
pub struct Found {
    headline: Translated,
    /// The effect, each workload's changes, and the cautions.
    changes: Vec<Translated>,
    remarks: Vec<Translated>,
    /// Where it differs from the present one.
    text: Option<String>,
}

impl Job for TuneWhole {
    type Progress = ();
    type Output = Result<Found, Translated>;

    /// Each workload starts from the last one's result, so one worker does them all.
    fn run(self, _: &dyn Fn(())) -> Self::Output {
        let tuned = whole::tune(&self.0.document(), &self.1, Search::USUAL_BUDGET, search)?;
        Ok(Found {
            headline: tuned.headline().into(),
            changes: [tuned.effect()]
                .into_iter()
                .chain(tuned.describe_changes())
                .chain(tuned.cautions.clone())
                .map(Translated::from)
                .collect(),
            text: (!tuned.changes.is_empty()).then(|| tuned.after.text().to_string()),
            remarks: tuned.remarks.into_iter().map(Translated::from).collect(),
        })
    }
}

fn search(plan: Plan, budget: usize) -> Search {
    let mut search = Search::new(plan, budget, 1);
    while let Some(round) = Some(search.next_round()).filter(|round| !round.is_empty()) {
        let scores = search.plan().judge(&round, &search.bar());
        search.record(round, scores);
    }
    search
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Subject,
    pub question: Question,
}

#[component]
pub fn Whole(Props { subject, question }: &Props) -> Html {
    // The number tells a search from the same one asked for again.
    let (page, asked) = (use_page(), use_state(|| None::<(Subject, Question, u32)>));
    let current = (*asked).clone().filter(|asked| (&asked.0, &asked.1) == (subject, question));
    let task = use_task(current.clone(), async |(subject, question, _), publish| {
        publish.emit(ask(&TuneWhole(subject.sent(), question)).await??);
        Ok(())
    });
    let (next, setter) =
        ((subject.clone(), question.clone(), asked.as_ref().map_or(0, |asked| asked.2 + 1)), asked.setter());
    let found = task.value.as_deref().map(|Found { headline, changes, remarks, text }| {
        let edit = text.as_deref().map(|text| {
            let apply = Action::Apply { document: subject.document.with_text(text), notice: None, compare: true };
            html! {
                <>
                    <div class="actions">{page.button("primary", labels::apply_and_compare(), page.on(apply))}</div>
                    {crate::why::diff(&subject.document.text(), text)}
                </>
            }
        });
        html! {
            <section class="candidate stack" aria-label={page.say(system::whole())}>
                <p class="sentence" role="status">{headline.show(&page)}</p>
                {for changes.iter().map(|line| html!(<p>{line.show(&page)}</p>))}
                {edit}
                {for remarks.iter().map(|remark| html!(<p class="hint">{remark.show(&page)}</p>))}
            </section>
        }
    });
    html! {
        <>
            <div class="actions">
                <button class="primary" disabled={question.vary.is_empty()} onclick={move |_| setter.set(Some(next.clone()))}>{page.say(system::tune_all())}</button>
            </div>
            if task.is_running {
                {progress(&page, None, &task.cancel)}
            } else if asked.is_some() && current.is_none() {
                <p class="hint">{page.say(words::out_of_date())}</p>
            }
            {task.show_fault(&page)}
            {found}
        </>
    }
}
