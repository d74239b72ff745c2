//! The errors that are outside the chosen workload. A worker finds them, since that reads every object.

use std::collections::BTreeSet;
use std::rc::Rc;

use hpalab_lab::json::Strictness;
use hpalab_lab::messages::page as words;
use hpalab_lab::{Document, Options};
use serde::{Deserialize, Serialize};
use yew::platform::time::sleep;
use yew::prelude::*;

use crate::deferred::use_held;
use crate::page::{Page, Shared};
use crate::runs::WorkerDocument;
use crate::state::{Action, Reveal, with_bound_scenario};
use crate::task::{SETTLE, Translated, ask, use_task};
use crate::workers::Job;

const MOST_LISTED: usize = 200;

#[derive(Deserialize, Serialize)]
pub struct ErrorElsewhere {
    /// `None` for an object that belongs to no workload.
    pub workload: Option<String>,
    line: u32,
    path: String,
    message: Translated,
}

#[derive(Deserialize, Serialize)]
pub struct FindErrors(WorkerDocument);

impl Job for FindErrors {
    type Progress = ();
    type Output = Vec<ErrorElsewhere>;

    fn run(self, _: &dyn Fn(())) -> Vec<ErrorElsewhere> {
        errors_elsewhere(&self.0.document())
    }
}

fn errors_elsewhere(document: &Document) -> Vec<ErrorElsewhere> {
    let chosen = document.workload().map(|workload| workload.id.clone());
    let own = document.reading().diagnostics.iter();
    let mut known: BTreeSet<(u32, String)> =
        own.map(|diagnostic| (diagnostic.line, diagnostic.path.clone())).collect();
    // A Scenario that names no workload would be held against the first, though it is the chosen one's.
    let bound = with_bound_scenario(document).map(|edited| edited.document);
    let mut errors = Vec::new();
    let whole = document.options().without_choices();
    for reading in document.with_options(whole).all_readings() {
        let workload = reading.manifests.as_ref().map(|manifests| manifests.workload().id.clone());
        if workload.is_some() && workload == chosen {
            continue;
        }
        let scenario = reading.manifests.as_ref().map(|manifests| &manifests.scenario);
        let has_unbound =
            scenario.is_some_and(|scenario| !scenario.supplied && scenario.at("spec.workload").is_none());
        let reading = match bound.as_ref().filter(|_| has_unbound) {
            Some(bound) => bound
                .with_options(Options { workload: workload.clone(), hpa: None, ..bound.options().clone() })
                .reading()
                .clone(),
            None => reading,
        };
        for error in
            reading.diagnostics.into_iter().filter(|diagnostic| Strictness::Forgiving.is_error(diagnostic))
        {
            if known.insert((error.line, error.path.clone())) {
                errors.push(ErrorElsewhere {
                    workload: workload.clone(),
                    line: error.line,
                    path: error.path,
                    message: error.message.into(),
                });
            }
        }
    }
    errors
}

/// The last answer stands until the next has come.
#[hook]
pub fn use_errors_elsewhere(document: &Document) -> Shared<Vec<ErrorElsewhere>> {
    let has_others = document.inventory().workloads().len() > 1;
    let task = use_task(has_others.then(|| document.clone()), async |document, publish| {
        sleep(SETTLE).await;
        publish.emit(ask(&FindErrors(WorkerDocument::of(&document))).await?);
        Ok(())
    });
    let errors: Option<Rc<Vec<ErrorElsewhere>>> = use_held(task.value, task.is_running);
    Shared(errors.unwrap_or_default())
}

pub fn list(page: &Page, errors: &[ErrorElsewhere], close: &Callback<()>) -> Html {
    let rows = errors.iter().take(MOST_LISTED).map(|ErrorElsewhere { workload, line, path, message }| {
        let workload = workload.as_ref().map(|id| {
            html!(<button class="link" onclick={page.then_close(Action::ChooseWorkload(id.clone()), close)}>{id}</button>)
        });
        let line = page.button("link", words::line(line), page.then_close(Action::Reveal(Reveal::Line(*line)), close));
        html!(<li><div class="links">{workload}{line}<code class="path" hidden={path.is_empty()}>{path}</code></div>{message.show(page)}</li>)
    });
    html! {
        <>
            <p class="hint">{page.say(words::errors_elsewhere_hint())}</p>
            <ul class="stack">{for rows}</ul>
            if errors.len() > MOST_LISTED {
                <p class="hint">{page.say(words::and_more(errors.len() - MOST_LISTED))}</p>
            }
        </>
    }
}
