//! Work in the background whose result belongs to what was asked, and to nothing asked since.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::channel::oneshot;
use futures::future::{AbortHandle, Abortable};
use hpalab_lab::messages::{Language, Message, tuner as words};
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use crate::page::Page;
use crate::workers::{self, Job, Update};

/// How long the text must rest before work that nobody has asked for by name starts on it.
pub const SETTLE: std::time::Duration = std::time::Duration::from_millis(300);

/// A message in both languages, as it comes from a worker.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Translated([String; 2]);

impl From<Message> for Translated {
    fn from(message: Message) -> Self {
        Self::of(|language| message.render(language))
    }
}

impl Translated {
    /// A text that is made in each language, and is no message.
    pub fn of(make: impl Fn(Language) -> String) -> Self {
        Self([Language::English, Language::Chinese].map(make))
    }

    pub fn text(&self, page: &Page) -> &str {
        &self.0[usize::from(page.language == Language::Chinese)]
    }

    pub fn show(&self, page: &Page) -> Html {
        page.prose_line(self.text(page))
    }

    /// For an attribute, which cannot mark code.
    pub fn say(&self, page: &Page) -> String {
        self.text(page).replace('`', "")
    }
}

/// Starts a job at once. Dropping the future cancels it.
pub fn ask<J: Job>(job: &J) -> impl Future<Output = Result<J::Output, Translated>> + use<J> {
    let (sender, receiver) = oneshot::channel();
    let sender = Cell::new(Some(sender));
    let ticket = workers::start(job, move |update| match update {
        Update::Progress(_) => {}
        Update::Done(output) => drop(sender.take().map(|sender| sender.send(output))),
        Update::Failed => drop(sender.take()),
    });
    async move {
        let _ticket = ticket;
        receiver.await.map_err(|_| words::worker_failed().into())
    }
}

pub struct Task<T> {
    /// The last that the work has published.
    pub value: Option<Rc<T>>,
    pub fault: Option<Translated>,
    pub is_running: bool,
    /// Keeps what has been published.
    pub cancel: Callback<MouseEvent>,
}

impl<T> Task<T> {
    pub fn show_fault(&self, page: &Page) -> Option<Html> {
        self.fault.as_ref().map(|fault| html!(<p class="caution" role="alert">{fault.show(page)}</p>))
    }
}

/// What is known of the work for one key.
struct Record<K, T> {
    key: K,
    value: Option<Rc<T>>,
    /// `None` while it runs.
    result: Option<Result<(), Translated>>,
    handle: AbortHandle,
}

/// Runs `work` for each new key, and cancels it when the key changes.
#[hook]
pub fn use_task<K, T, W, F>(key: Option<K>, work: W) -> Task<T>
where
    K: Clone + PartialEq + 'static,
    T: 'static,
    W: FnOnce(K, Callback<T>) -> F + 'static,
    F: Future<Output = Result<(), Translated>> + 'static,
{
    let (record, redraw) = (use_mut_ref(|| None::<Record<K, T>>), use_force_update());
    let publish = updater(&record, &redraw, |record, value| record.value = Some(Rc::new(value)));
    let finish = updater(&record, &redraw, |record, result| record.result = Some(result));
    let cancel = updater(&record, &redraw, |record, _| {
        record.handle.abort();
        record.result = Some(Ok(()));
    });
    let started = record.clone();
    use_effect_with(key.clone(), move |key| {
        let (handle, registration) = AbortHandle::new_pair();
        started.replace(key.clone().map(|key| Record {
            key,
            value: None,
            result: None,
            handle: handle.clone(),
        }));
        if let Some(key) = key.clone() {
            let working = Abortable::new(work(key, publish), registration);
            yew::platform::spawn_local(async move {
                working.await.into_iter().for_each(|result| finish.emit(result))
            });
        }
        move || handle.abort()
    });
    let record = record.borrow();
    let current = record.as_ref().filter(|record| Some(&record.key) == key.as_ref());
    Task {
        value: current.and_then(|record| record.value.clone()),
        fault: current.and_then(|record| record.result.clone()?.err()),
        is_running: key.is_some() && current.is_none_or(|record| record.result.is_none()),
        cancel,
    }
}

fn updater<R: 'static, E: 'static>(
    record: &Rc<RefCell<Option<R>>>,
    redraw: &UseForceUpdateHandle,
    change: fn(&mut R, E),
) -> Callback<E> {
    let (record, redraw) = (record.clone(), redraw.clone());
    Callback::from(move |event| {
        if let Some(record) = record.borrow_mut().as_mut() {
            change(record, event);
        }
        redraw.force_update();
    })
}
