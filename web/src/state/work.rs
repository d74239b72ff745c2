//! Which piece of work is open, how it is opened, and what of it is stored and shared.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hpalab_lab::messages::{Language, Message, course, saving as words};
use hpalab_lab::share::link::{LessonSource, LessonStep, Link};
use hpalab_lab::{Document, Reading, examples};

use super::workload::opening_options;
use super::{Destination, Engine, LessonState, Pane, Results, State, View, WorkshopState};
use crate::history::{Gesture, History};
use crate::lessons::progress;
use crate::page::{Shared, preferred_language};
use crate::saving::entry::{
    Content, Entry, Moment, Position, PredictionPlace, Source, fingerprint, first_name,
};
use crate::saving::tab::{self, Version};
use crate::saving::{entries, migration};
use crate::{address, host};

const MOST_NAMES_IN_TITLE: usize = 3;

/// A paste, an example, a link or a saved copy, with all the edits to it.
#[derive(Clone, Default, PartialEq)]
pub struct Work {
    /// Of this tab's version of it.
    pub key: Rc<str>,
    /// What it was opened from, unless that was the person's own work.
    pub source: Option<Source>,
    /// The entry that holds the edits which were made to that source before.
    pub earlier_edits: Option<String>,
    /// That of a scenario. A lesson's is part of the lesson.
    pub prediction: Option<PredictionPlace>,
    pub workshop: Option<WorkshopState>,
    /// By workload, here and below.
    pub(super) baselines: BTreeMap<String, Rc<str>>,
    /// Of the workloads that are not on screen.
    pub(super) moments: BTreeMap<String, Moment>,
    /// What is stored of a text that is held back.
    pub(super) held: Option<Rc<Content>>,
}

/// A version that has been found fit to open.
struct Opening {
    version: Version,
    content: Content,
    lesson: Option<LessonState>,
    workshop: Option<WorkshopState>,
    notice: Option<Message>,
}

impl Opening {
    fn of(version: Version) -> Result<Self, Message> {
        let mut content = version.entry.unpack()?;
        let place = content.lesson.as_deref().map(Link::decode).transpose()?.and_then(|link| link.lesson);
        let lesson = place.map(LessonState::at).transpose()?;
        if let Some(state) = lesson.as_ref().filter(|_| content.text.is_empty()) {
            content.text = state.lesson.start_text();
        }
        let workshop = content.workshop.clone().map(WorkshopState::at).transpose()?;
        Ok(Self { version, content, lesson, workshop, notice: None })
    }

    fn of_link(link: Link) -> Result<Self, Message> {
        match &link.workshop {
            Some(workshop) => Self::of_step(&WorkshopState::resumed(workshop.clone())),
            None => {
                let is_start = link.lesson.is_some() && link.text.is_empty();
                Self::of_source(Entry::of_link(link), is_start)
            }
        }
    }

    fn of_step(open: &WorkshopState) -> Result<Self, Message> {
        Self::of_source(Entry::of_step(open.step().link.clone(), Some(open.place.clone())), true)
    }

    /// `resumes` goes on with what was last made of the entry, unless that is a lesson that has been finished.
    fn of_source(entry: Entry, resumes: bool) -> Result<Self, Message> {
        let source = Some(Source::Link(fingerprint(&entry.content)));
        let stored = if resumes && !address::is_embedded() { entries::all() } else { Vec::new() };
        let last = stored.into_iter().find(|stored| stored.source == source && !stored.is_copy);
        let is_unfinished = |open: &LessonState| open.place.step != LessonStep::Debrief;
        match last.and_then(|last| Self::of(Version::of_stored(last)).ok()) {
            Some(last) if last.workshop.is_some() => Ok(last),
            Some(last) if last.lesson.as_ref().is_some_and(is_unfinished) => {
                let has_begun = last.lesson.as_ref().is_some_and(|open| open.place.step == LessonStep::Solve);
                Ok(Self { notice: has_begun.then(course::resumed), ..last })
            }
            _ => Self::of(Version::of(entry, source)),
        }
    }

    /// The person's own work, or for a newcomer the first example.
    fn own(other_than: Option<&str>) -> Self {
        tab::latest(other_than).and_then(|version| Self::of(version).ok()).unwrap_or_else(|| {
            let content = Content { text: examples::first().text.to_owned(), ..Content::default() };
            let version = Version::of(Entry::new(&content), None);
            Self { version, content, lesson: None, workshop: None, notice: None }
        })
    }
}

impl State {
    pub fn start() -> Self {
        migration::move_all();
        Self::at_address(&View::default())
    }

    /// What this history entry last showed, or else its link, or else the person's own work.
    fn at_address(view: &View) -> Self {
        let resumed = address::bookmark().and_then(|bookmark| tab::resume(&bookmark)).map(Opening::of);
        let edited = || {
            let entry = Entry::of_link(Link::decode(&address::edited_fragment()?).ok()?);
            Some(Opening::of(Version::of(entry, None).unsaved()))
        };
        let linked = || {
            address::fragment().map(|fragment| {
                Link::decode(&fragment).inspect(address::reduce_to_default).and_then(Opening::of_link)
            })
        };
        match resumed.or_else(edited).or_else(linked) {
            Some(Ok(opening)) => Self::open(opening, view),
            Some(Err(fault)) => Self { link_fault: Some(fault), ..Self::open(Opening::own(None), view) },
            None => Self::open(Opening::own(None), view),
        }
    }

    fn open(Opening { version, content, lesson, workshop, notice }: Opening, view: &View) -> Self {
        let Position { workload, hpa, situation, moments } = version.entry.position.clone();
        let is_edit_of_source =
            |entry: &Entry| entry.source == version.source && entry.id != version.entry.id;
        // A workshop has its own bar, which says where the step came from.
        let source = version.source.clone().filter(|_| workshop.is_none());
        let earlier_edits = source.as_ref().and_then(|_| entries::all().into_iter().find(is_edit_of_source));
        workshop.iter().for_each(progress::note_step);
        let empty = Document::from_text("", &opening_options(workload, hpa, situation));
        let mut state = Self {
            document: empty.clone(),
            original: empty,
            text: content.text.as_str().into(),
            reading: Shared::new(Reading { diagnostics: Vec::new(), notes: Vec::new(), manifests: None }),
            manifests: None,
            history: History::default(),
            work: Work {
                key: version.key.as_str().into(),
                source,
                prediction: content.prediction.clone(),
                workshop,
                earlier_edits: earlier_edits.map(|entry| entry.id),
                baselines: content
                    .baselines
                    .iter()
                    .map(|(id, text)| (id.clone(), text.as_str().into()))
                    .collect(),
                moments,
                held: None,
            },
            lesson,
            results: Results::default(),
            baseline: None,
            view: View {
                generation: view.generation + 1,
                presenting: view.presenting,
                audit: view.audit.clone(),
                ..View::default()
            },
            opened_hash: address::hash().into(),
            link_fault: None,
        };
        state.view.tell(notice);
        if host::attempt(&content.text) {
            state.read_stored(&content);
            tab::open(version, Some(state.content()));
        } else {
            (state.results.engine, state.view.pane) = (Engine::HeldBack, Pane::Yaml);
            state.work.held = Some(Rc::new(content.clone()));
            tab::open(version, Some(content));
        }
        state
    }

    fn read_stored(&mut self, content: &Content) {
        let mut document = self.document.with_text(self.text.clone());
        self.original =
            content.original.as_deref().map_or_else(|| document.clone(), |text| document.with_text(text));
        if let Some(last_good) = content.last_good.as_deref().filter(|_| document.reading().has_errors()) {
            let last_good = self.pin_opening(document.with_text(last_good));
            self.show(last_good);
            document = self.follow_workload(document.with_options(self.document.options().clone()));
        } else {
            document = self.pin_opening(document);
        }
        self.show(document);
        self.reset_view();
    }

    /// The person has changed a text that was held back, which itself is never read.
    pub(super) fn release_held_text(&mut self, changed: &Document) {
        if let Some(held) = self.work.held.take() {
            host::clear_suspicion();
            self.original =
                held.original.as_deref().map_or_else(|| changed.clone(), |text| changed.with_text(text));
        }
    }

    pub(super) fn run_again(&mut self) {
        match self.work.held.take() {
            Some(held) => {
                host::clear_suspicion();
                self.read_stored(&held);
                self.mark_unedited();
            }
            None => self.show(self.document.clone()),
        }
    }

    /// Stores the work. That follows each render, and also comes before leaving, since a render may be skipped.
    pub fn keep(&self) {
        // A text that is held back has not been read, so the page knows less of it than is stored.
        if self.work.held.is_none() {
            tab::keep(&self.work.key, self.content(), self.position(), self.title(preferred_language()));
        }
    }

    fn leave(&self) {
        self.keep();
        progress::record(self);
    }

    pub(super) fn arrive(&mut self) {
        self.leave();
        *self = Self::at_address(&self.view);
    }

    pub(super) fn follow_link(&mut self, fragment: &str) {
        address::push(Some(fragment));
        self.arrive();
    }

    pub(super) fn visit(&mut self, destination: Destination) {
        self.leave();
        let mut fragment = None;
        let opening = match destination {
            Destination::OwnWork => {
                Ok(Opening::own(Some(&*self.work.key).filter(|_| self.link_fault.is_none())))
            }
            Destination::Entry(id) => {
                entries::load(&id).map(Version::of_stored).ok_or_else(words::gone).and_then(Opening::of)
            }
            Destination::Link(link) => {
                // Only a lesson of the course and a workshop have nothing private to give away.
                let is_course =
                    link.lesson.as_ref().is_some_and(|place| matches!(place.source, LessonSource::Course(_)));
                fragment =
                    (is_course && link.text.is_empty() || link.workshop.is_some()).then(|| link.encode());
                Opening::of_link(*link)
            }
        };
        self.go_to(opening, fragment.as_deref());
    }

    pub(super) fn visit_step(&mut self, step: &WorkshopState) {
        self.leave();
        self.go_to(Opening::of_step(step), Some(&step.place.link));
    }

    fn go_to(&mut self, opening: Result<Opening, Message>, fragment: Option<&str>) {
        match opening {
            Ok(opening) => {
                address::push(fragment);
                *self = Self::open(opening, &self.view);
            }
            Err(refusal) => self.view.warn(refusal),
        }
    }

    /// Leaves the present work in its entry. The caller shows the new text, which is stored at once.
    pub(super) fn begin_work(&mut self, gesture: Gesture) {
        self.leave();
        self.history.end_gesture();
        self.record(gesture, false);
        if self.work.held.is_some() {
            host::clear_suspicion();
        }
        let is_stored = tab::entry_id(&self.work.key).is_some_and(|id| entries::load(&id).is_some());
        self.view.tell(is_stored.then(words::replaced));
        self.view.other_traffic.clear();
        if address::fragment().is_some() {
            address::push(None);
            self.opened_hash = Rc::default();
        }
        let version = Version::of(Entry::of_text(""), None);
        self.work = Work { key: version.key.as_str().into(), ..Work::default() };
        tab::open(version, None);
        self.document = Document::from_text("", &opening_options(None, None, None));
        (self.original, self.lesson, self.link_fault) = (self.document.clone(), None, None);
    }

    /// What is on screen needs no entry until it is edited.
    pub(super) fn mark_unedited(&self) {
        tab::mark_unedited(&self.work.key, self.content());
    }

    pub fn content(&self) -> Content {
        if let Some(held) = &self.work.held {
            return Content::clone(held);
        }
        let other_text = |document: &Document| {
            Some(document.text()).filter(|text| *text != self.text).map(|text| text.to_string())
        };
        let last_good = self.results.latest.as_ref().filter(|_| self.reading.has_errors());
        let place = self.lesson.as_ref().map(|state| state.place.clone());
        Content {
            text: self.text.to_string(),
            original: other_text(&self.original),
            last_good: last_good.and_then(|(_, document)| other_text(document)),
            baselines: self.work.baselines.iter().map(|(id, text)| (id.clone(), text.to_string())).collect(),
            lesson: place.map(|place| Link { lesson: Some(place), ..Link::default() }.encode()),
            prediction: self.work.prediction.clone(),
            workshop: self.work.workshop.as_ref().map(|open| open.place.clone()),
        }
    }

    pub fn position(&self) -> Position {
        let (options, mut moments) = (self.document.options(), self.work.moments.clone());
        moments.insert(self.workload_id(), self.view.moment());
        Position {
            workload: options.workload.clone(),
            hpa: options.hpa.clone(),
            situation: options.situation.clone(),
            moments,
        }
    }

    /// The title of the lesson or the step, or the namespaces of several workloads, or else their names.
    pub fn title(&self, language: Language) -> String {
        let workloads = self.document.inventory().workloads();
        let mut names: BTreeSet<&str> =
            workloads.iter().filter_map(|workload| workload.namespace.as_deref()).collect();
        if workloads.len() == 1 || names.is_empty() {
            names = workloads.iter().map(|workload| workload.name.as_str()).collect();
        }
        let step = self.work.workshop.as_ref().map(|open| open.step().title.clone());
        match self.lesson.as_ref().map(|state| state.lesson.title(language)).or(step) {
            Some(title) => title.replace('`', ""),
            None if names.is_empty() => first_name(&self.text).to_owned(),
            None => {
                let more = (names.len() > MOST_NAMES_IN_TITLE).then_some("…");
                names.into_iter().take(MOST_NAMES_IN_TITLE).chain(more).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// Everything that is on screen, but no answer to a question.
    pub fn link(&self) -> Link {
        let link = Link { prediction: self.hidden_prediction(), ..self.whole_link() };
        // A lesson that cannot lose its answers is left out altogether.
        link.without_answers().unwrap_or(Link { lesson: None, ..link })
    }

    fn whole_link(&self) -> Link {
        let (options, baseline) = (self.document.options(), self.pinned_text().map(|text| text.to_string()));
        // A baseline may have workloads that the text no longer has.
        let has_choice = self.document.inventory().workloads().len() > 1 || baseline.is_some();
        let Moment { at, zoom } = self.view.moment();
        Link {
            text: self.text.to_string(),
            original: self.content().original.filter(|_| self.lesson.is_none()),
            workload: options.workload.clone().filter(|_| has_choice),
            hpa: options.hpa.clone(),
            situation: options.situation.clone(),
            at,
            zoom,
            baseline,
            lesson: self.lesson.as_ref().map(|state| state.place.clone()),
            ..Link::default()
        }
    }
}
