//! The plan for a surge that is known beforehand.

use hpalab_lab::event::{Export, Forecast, Plan};
use hpalab_lab::messages::{Message, share, why};
use serde::{Deserialize, Serialize};
use yew::platform::time::sleep;
use yew::prelude::*;

use super::{SETTLE, Subject, progress};
use crate::page::{Page, use_page};
use crate::runs::WorkerDocument;
use crate::sharing::copier;
use crate::state::Action;
use crate::task::{Translated, ask, use_task};
use crate::widgets::TextBox;
use crate::workers::Job;

mod words {
    hpalab_lab::messages::catalog! {
        title = "Plan for a sale or another event" | "为促销或其他活动做计划";
        factor = "Times the usual load" | "日常负载的倍数";
        at = "Begins at" | "开始时间";
        duration = "Lasts for" | "持续时间";
        add = "Add it as a situation" | "添加为一个情形";
    }
}

#[derive(Deserialize, Serialize)]
pub struct MakePlan(WorkerDocument, Forecast);

#[derive(Deserialize, Serialize)]
pub struct Planned {
    headline: Translated,
    steps: Vec<Translated>,
    /// The first row has the headings.
    table: Vec<Vec<Translated>>,
    remarks: Vec<Translated>,
    /// For each of [`Export::ALL`], its text or why there is none.
    exports: Vec<Result<Translated, Translated>>,
    situation: WorkerDocument,
}

impl Job for MakePlan {
    type Progress = ();
    type Output = Result<Planned, Translated>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        let plan = Plan::new(&self.0.document(), self.1)?;
        let all = |messages: Vec<Message>| messages.into_iter().map(Translated::from).collect();
        let export = |export| {
            plan.export(export, Default::default())?;
            Ok(Translated::of(|language| plan.export(export, language).unwrap_or_default()))
        };
        Ok(Planned {
            headline: plan.headline().into(),
            steps: all(plan.steps()),
            table: plan.table().into_iter().map(all).collect(),
            remarks: all(plan.remarks.clone()),
            exports: Export::ALL.map(export).into(),
            situation: WorkerDocument::of(&plan.situation.document),
        })
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub subject: Option<Subject>,
    pub is_shown: bool,
}

#[component]
pub fn EventPlan(Props { subject, is_shown }: &Props) -> Html {
    let (page, typed) = (use_page(), use_state(|| ["5", "20:00", "90m"].map(str::to_owned)));
    let (export, status) = (use_state(|| Export::Kubectl), use_state(|| None::<Message>));
    let (subject, forecast) =
        (subject.clone().filter(|_| *is_shown), Forecast::parse(&typed[0], &typed[1], &typed[2]));
    let task = use_task(subject.clone().zip(forecast.clone().ok()), async |(subject, forecast), publish| {
        sleep(SETTLE).await;
        publish.emit(ask(&MakePlan(subject.sent(), forecast)).await??);
        Ok(())
    });
    if subject.is_none() {
        return Html::default();
    }
    let boxes = [words::factor(), words::at(), words::duration()].into_iter().enumerate().map(|(place, label)| {
        let (label, all) = (page.say(label), typed.clone());
        let commit = Callback::from(move |text| {
            let mut changed = (*all).clone();
            changed[place] = text;
            all.set(changed);
        });
        html!(<label><span>{&label}</span><TextBox label={label.clone()} value={typed[place].clone()} {commit} /></label>)
    });
    html! {
        <>
            <h3>{page.say(words::title())}</h3>
            <div class="form">{for boxes}</div>
            if let Err(refusal) = &forecast {
                <p class="caution" role="alert">{page.rich(refusal)}</p>
            }
            if task.is_running {
                {progress(&page, None, &task.cancel)}
            }
            {task.show_fault(&page)}
            if let Some(plan) = &task.value {
                {plan_view(&page, plan)}
                {export_view(&page, plan, &export, &status)}
                {for plan.remarks.iter().map(|remark| html!(<p class="hint">{remark.show(&page)}</p>))}
            }
        </>
    }
}

fn plan_view(page: &Page, plan: &Planned) -> Html {
    let situation = plan.situation.clone();
    let add =
        page.with(move |_| Action::Apply { document: situation.document(), notice: None, compare: false });
    let mut rows = plan.table.iter().map(|row| row.iter().map(|cell| cell.say(page)));
    let headings = rows.next().into_iter().flatten().map(why::verbatim);
    html! {
        <section class="event-plan stack" aria-label={page.say(words::title())}>
            <p role="status">{plan.headline.show(page)}</p>
            <ol>{for plan.steps.iter().map(|step| html!(<li>{step.show(page)}</li>))}</ol>
            {super::table(page, headings, rows.map(|row| row.map(Html::from).collect()))}
            <div class="actions">{page.button("small", words::add(), add)}</div>
        </section>
    }
}

fn export_view(
    page: &Page,
    plan: &Planned,
    export: &UseStateHandle<Export>,
    status: &UseStateHandle<Option<Message>>,
) -> Html {
    let tabs = Export::ALL.map(|export| (export, "event-export", why::verbatim(export.title())));
    let (chosen, cleared) = (export.setter(), status.setter());
    let choose = Callback::from(move |export| {
        chosen.set(export);
        cleared.set(None);
    });
    let body = match &plan.exports[**export as usize] {
        Err(reason) => html!(<p class="caution">{reason.show(page)}</p>),
        Ok(text) => {
            let copied = text.text(page).to_owned();
            html! {
                <>
                    <pre class="terminal command" tabindex="0">{text.text(page)}</pre>
                    <div class="actions">
                        {page.button("small", share::copy(), copier(status.setter()).reform(move |_| copied.clone()))}
                        <span role="status">{status.as_ref().map(|status| page.rich(status))}</span>
                    </div>
                </>
            }
        }
    };
    html!(<>{page.tabs(&tabs, **export, &choose)}<div id="event-export" class="stack" role="tabpanel">{body}</div></>)
}
