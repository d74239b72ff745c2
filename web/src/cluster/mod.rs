//! The Cluster view: the audit that was opened, or else what the text's own workloads show.

mod table;

use hpalab_lab::audit::formats::{self, labels as words};
use hpalab_lab::audit::{self, Report, Subject};
use hpalab_lab::messages::Language;
use serde::{Deserialize, Serialize};
use table::Table;
use web_sys::ClipboardEvent;
use yew::prelude::*;

use crate::host;
use crate::page::{Shared, use_page};
use crate::runs::WorkerDocument;
use crate::state::{Action, State};
use crate::task::{ask, use_task};
use crate::workers::Job;

const LIST_COMMAND: &str = "kubectl get deploy,sts,hpa -A -o json";
const AUDIT_COMMAND: &str = "hpalab audit cluster.json --prometheus URL --json > audit.json";

/// With the language's tag.
#[derive(Deserialize, Serialize)]
pub struct ListWorkloads(WorkerDocument, String);

impl Job for ListWorkloads {
    type Progress = ();
    /// A report's JSON, since postcard cannot carry its objects.
    type Output = String;

    fn run(self, _: &dyn Fn(())) -> String {
        let document = self.0.document();
        let whole = document.options().without_choices();
        let options = audit::Options { language: Language::from_tag(&self.1), ..Default::default() };
        let subjects = audit::subjects(&document.with_options(whole), &options);
        Report::new(subjects.iter().map(Subject::without_history).map(|own| own.row).collect(), None)
            .to_json()
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: UseReducerHandle<State>,
    pub close: Callback<()>,
}

#[component]
pub fn Cluster(Props { state, close }: &Props) -> Html {
    let (page, opened) = (use_page(), state.view.audit.clone());
    let key = opened.is_none().then(|| (state.document.clone(), page.language));
    let listed = use_task(key, async |(document, language), publish| {
        let json = ask(&ListWorkloads(WorkerDocument::of(&document), language.tag().to_owned())).await?;
        publish.emit(Report::read(&json)?);
        Ok(())
    });
    let report = opened.clone().or(listed.value.clone().map(Shared));
    let receiver = page.clone();
    let onpaste = move |event: Event| {
        let data =
            wasm_bindgen::JsCast::dyn_ref::<ClipboardEvent>(&event).and_then(ClipboardEvent::clipboard_data);
        event.prevent_default();
        if let Some(text) =
            data.and_then(|data| data.get_data("text").ok()).filter(|text| !text.trim().is_empty())
        {
            receiver.send(Action::Receive(text));
        }
    };
    let refusal = state.view.notice.as_ref().filter(|notice| notice.is_refusal);
    let has_little = report.as_ref().is_some_and(|report| report.from.is_none());
    html! {
        <div class="audit" aria-busy={listed.is_running.to_string()}>
            <div class="actions">
                <input type="text" aria-label={page.say(words::paste_cluster())} placeholder={page.say(words::paste_cluster())} {onpaste} />
                {page.button("small", words::open_audit(), Callback::from(|_| host::choose_file()))}
                if opened.is_some() {
                    {page.button("small", words::close_audit(), page.on(Action::CloseAudit))}
                }
            </div>
            {refusal.map(|notice| html!(<p class="caution" role="alert">{page.rich(&notice.message)}</p>))}
            {listed.show_fault(&page)}
            if has_little {
                <p class="hint">{page.rich(&words::how_to_fill(LIST_COMMAND, AUDIT_COMMAND))}</p>
            }
            if let Some(report) = report {
                <p class="headline">{page.rich(&report.headline())}</p>
                <Table report={report.clone()} is_of_text={opened.is_none()} {close} />
                <p class="hint">{formats::remarks(&report).into_iter().chain((!has_little).then(words::chart_legend)).map(|remark| page.say(remark)).collect::<Vec<_>>().join(" ")}</p>
            } else if listed.is_running {
                <p class="hint">{page.say(words::reading_workloads())}</p>
            }
        </div>
    }
}
