//! The one-page report on a person's changes, for whoever reviews them.

use hpalab_lab::Document;
use hpalab_lab::messages::{Message, share};
use hpalab_lab::review::{self, Report, Review};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::page::use_page;
use crate::runs::WorkerDocument;
use crate::task::{Translated, ask, use_task};
use crate::workers::Job;
use crate::{address, host};

mod words {
    hpalab_lab::messages::catalog! {
        write = "Write a report for a reviewer" | "生成给评审人的报告";
        working = "Running both versions…" | "正在运行两个版本…";
        download = "Download" | "下载";
        hint = "It is Markdown, for a pull request. It holds no more than a link does." | "报告是 Markdown 格式，可用于 pull request，包含的信息不多于链接。";
    }
}

/// The text before and after, and the page's address.
#[derive(Deserialize, Serialize)]
pub struct WriteReview(WorkerDocument, WorkerDocument, String);

impl Job for WriteReview {
    type Progress = ();
    type Output = Result<Translated, Translated>;

    fn run(self, _: &dyn Fn(())) -> Self::Output {
        let pair = review::of_chosen(&self.0.document(), &self.1.document());
        let reviews = Vec::from_iter(pair.as_ref().map(Review::of).transpose()?);
        Ok(Translated::of(|language| Report { base: &self.2, language }.markdown(&reviews)))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub original: Document,
    pub document: Document,
}

#[component]
pub fn ReviewReport(Props { original, document }: &Props) -> Html {
    let (page, is_asked, status) = (use_page(), use_state(|| false), use_state(|| None::<Message>));
    let task = use_task(is_asked.then(|| [original.clone(), document.clone()]), async |texts, publish| {
        let [before, after] = texts.each_ref().map(WorkerDocument::of);
        publish.emit(ask(&WriteReview(before, after, address::page_url())).await??);
        Ok(())
    });
    let report = task.value.as_ref().map(|report| {
        let text = report.text(&page).to_owned();
        let (copied, saved) = (text.clone(), text.clone());
        html! {
            <>
                <pre class="terminal review" tabindex="0">{text}</pre>
                <div class="actions">
                    {page.button("small", share::copy(), super::copier(status.setter()).reform(move |_| copied.clone()))}
                    {page.button("small", words::download(), Callback::from(move |_| host::download("review.md", &saved)))}
                    <span role="status">{status.as_ref().map(|status| page.rich(status))}</span>
                </div>
                <p class="hint">{page.say(words::hint())}</p>
            </>
        }
    });
    html! {
        <div class="stack">
            <div class="actions">
                {page.button("small", words::write(), Callback::from(move |_| is_asked.set(true)))}
                <span class="hint" role="status">{task.is_running.then(|| page.say(words::working()))}</span>
            </div>
            {task.show_fault(&page)}
            {report}
        </div>
    }
}
