//! The page's state, and the one place where it changes.

use std::rc::Rc;

use hpalab_explain::sync::Sync;
use hpalab_lab::edits::{self, Edit};
use hpalab_lab::{Analysis, Manifests, Options, Reading, Run, SeveralHpas, analyze_text, examples, live};
use hpalab_messages::{Message, page as words};
use hpalab_model::pod::PodName;
use hpalab_model::{Setting, Time};
use yew::Reducible;

use crate::history::{Gesture, History};
use crate::page::Shared;
use crate::storage::{self, Key};

#[derive(Clone)]
pub struct State {
    pub text: Rc<str>,
    pub options: Options,
    pub history: History,
    pub reading: Shared<Reading>,
    /// The latest manifests that could be read at all, for the controls.
    pub manifests: Option<Shared<Manifests>>,
    /// The latest result, and the text that gave it.
    pub result: Option<(Outcome, Rc<str>)>,
    pub notice: Option<Shared<Notice>>,
    /// Counts whole replacements of the text, after which sliders forget their ranges.
    pub generation: u32,
    pub at: Time,
    pub zoom: Option<[Time; 2]>,
    pub selection: Option<Selection>,
    pub pane: Pane,
    /// A new value is a new request, even for the same thing.
    pub reveal: Option<Shared<Reveal>>,
}

#[derive(Clone, PartialEq)]
pub enum Outcome {
    Run(Shared<Run>),
    Snapshot(Shared<Sync>),
}

pub struct Notice {
    pub message: Message,
    pub is_refusal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Pod(PodName),
    /// By its place in the text's list.
    Event(usize),
    /// One of the load's handles.
    LoadPoint(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pane {
    Controls,
    Yaml,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reveal {
    Control(Setting),
    Line(u32),
    WholeText,
}

#[derive(Clone, Debug)]
pub enum Action {
    Type {
        text: String,
        at: f64,
    },
    /// An example, an earlier text or a paste takes the place of the whole text.
    Replace(String),
    Edit(Edit),
    /// An edit that is undone together with the others up to [`Action::Drop`].
    Drag(Edit),
    Drop,
    Undo,
    Redo,
    ChooseHpa(String),
    Seek(Time),
    /// Goes to the sync that is nearest to a time.
    SeekSync(Time),
    Advance(Time),
    Zoom(Option<[Time; 2]>),
    Select(Option<Selection>),
    ShowPane(Pane),
    Reveal(Reveal),
    Warn(Message),
    Dismiss,
}

impl State {
    pub fn restore() -> Self {
        let mut state = Self {
            text: "".into(),
            options: Options {
                hpa: storage::load(Key::Hpa),
                several_hpas: SeveralHpas::UseFirst,
                ..Options::default()
            },
            history: History::default(),
            reading: Shared::new(Reading { diagnostics: Vec::new(), notes: Vec::new(), manifests: None }),
            manifests: None,
            result: None,
            notice: None,
            generation: 0,
            at: Time::ZERO,
            zoom: None,
            selection: None,
            pane: Pane::Controls,
            reveal: None,
        };
        let text: Rc<str> = storage::load(Key::Text).map_or(examples::first().text.into(), Rc::from);
        state.read(text.clone());
        if state.result.is_none() {
            state.read(storage::load(Key::LastGoodText).unwrap_or_default().into());
            state.read(text);
            state.pane = Pane::Yaml;
        }
        state.start_afresh();
        state
    }

    pub fn is_stale(&self) -> bool {
        self.reading.has_errors()
    }

    pub fn run(&self) -> Option<&Shared<Run>> {
        if let Some((Outcome::Run(run), _)) = &self.result { Some(run) } else { None }
    }

    fn read(&mut self, text: Rc<str>) {
        let Analysis { mut reading, run } = analyze_text(&text, &self.options);
        let outcome = match reading.manifests.as_ref().is_some_and(live::is_snapshot) {
            true => live::next_decision(&mut reading, None).map(|sync| Outcome::Snapshot(Shared::new(sync))),
            false => run.map(|run| Outcome::Run(Shared(run))),
        };
        self.result = outcome.map(|outcome| (outcome, text.clone())).or(self.result.take());
        self.manifests = reading.manifests.take().map(Shared::new).or(self.manifests.take());
        (self.text, self.reading) = (text, Shared::new(reading));
        if let Some(end) = self.run().map(|run| run.setup.scenario.duration) {
            self.at = self.at.min(end);
            self.zoom = self.zoom.filter(|[_, until]| *until <= end);
        }
    }

    fn change(&mut self, text: String, gesture: Gesture) {
        if *self.text != text {
            self.history.record(self.text.clone(), gesture);
            self.read(text.into());
        }
    }

    fn start_afresh(&mut self) {
        self.generation += 1;
        self.at = self.run().map_or(Time::ZERO, |run| run.first_change());
        (self.zoom, self.selection) = (None, None);
    }

    /// A zoomed view follows the moment when it leaves.
    fn seek(&mut self, at: Time) {
        let end = self.run().map_or(Time::ZERO, |run| run.setup.scenario.duration);
        self.at = at.clamp(Time::ZERO, end);
        if let Some([from, until]) = self.zoom.filter(|[from, until]| !(*from..=*until).contains(&self.at)) {
            let length = until - from;
            let from = (self.at - Time(length.0 / 4)).clamp(Time::ZERO, end - length);
            self.zoom = Some([from, from + length]);
        }
    }

    fn notify(&mut self, message: Option<Message>, is_refusal: bool) {
        self.notice = message.map(|message| Shared::new(Notice { message, is_refusal }));
    }

    fn edit(&mut self, edit: &Edit, gesture: Gesture) {
        let edited = match edits::apply(&self.text, &self.options, edit) {
            Ok(edited) => edited,
            Err(refusal) => return self.notify(Some(refusal), true),
        };
        // An announcement outlasts the rest of its drag; a refusal ends with the first step that works.
        if edited.notice.is_some() || self.notice.as_ref().is_some_and(|notice| notice.is_refusal) {
            self.notify(edited.notice, edited.is_stopped_short);
        }
        self.change(edited.text, gesture);
        let scenario = self.manifests.as_ref().map(|manifests| &manifests.setup.scenario);
        self.selection = match (edit, scenario) {
            (Edit::AddEvent { .. }, Some(scenario)) => {
                scenario.events.iter().map(|event| event.index).max().map(Selection::Event)
            }
            (Edit::AddLoadPoint(at), Some(scenario)) => edits::load::handles(&scenario.load)
                .iter()
                .rposition(|point| point.at == *at)
                .map(Selection::LoadPoint),
            (Edit::RemoveEvent(_) | Edit::RemoveLoadPoint(_) | Edit::Table(_), _) => None,
            _ => self.selection,
        };
    }

    fn travel(&mut self, step: fn(&mut History, Rc<str>) -> Option<Rc<str>>) {
        if let Some(text) = step(&mut self.history, self.text.clone()) {
            self.read(text);
            self.notice = None;
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        match action {
            Action::Type { text, at } => {
                // Pasting over everything in the editor is a new scenario, and a step of its own.
                let is_new = text.len().abs_diff(state.text.len()) > state.text.len() / 4 + 40;
                state.change(text, if is_new { Gesture::Single } else { Gesture::Typing { at } });
                if is_new {
                    state.start_afresh();
                }
            }
            Action::Replace(text) => {
                let is_own = !state.text.trim().is_empty()
                    && examples::all().all(|example| *example.text != *state.text);
                if is_own {
                    storage::set_aside(&state.text);
                }
                state.notify(is_own.then(words::set_aside), false);
                state.change(text, Gesture::Single);
                state.start_afresh();
                if state.is_stale() {
                    state.pane = Pane::Yaml;
                }
            }
            Action::Edit(edit) => state.edit(&edit, Gesture::Single),
            Action::Drag(edit) => state.edit(&edit, Gesture::Drag),
            Action::Drop => state.history.end_gesture(),
            Action::Undo => state.travel(History::undo),
            Action::Redo => state.travel(History::redo),
            Action::ChooseHpa(name) => {
                storage::save(Key::Hpa, &name);
                state.options.hpa = Some(name);
                state.read(state.text.clone());
                state.start_afresh();
            }
            Action::Seek(at) => state.seek(at),
            Action::SeekSync(at) => {
                let syncs = state.run().map_or(&[][..], |run| &run.trace.syncs);
                let after = syncs.partition_point(|sync| sync.at < at);
                let around = syncs.iter().skip(after.saturating_sub(1)).take(2).map(|sync| sync.at);
                state.at = around.min_by_key(|sync| sync.0.abs_diff(at.0)).unwrap_or(at);
            }
            Action::Advance(time) => state.seek(state.at + time),
            Action::Zoom(zoom) => state.zoom = zoom,
            Action::Select(selection) => state.selection = selection,
            Action::ShowPane(pane) => state.pane = pane,
            Action::Reveal(reveal) => {
                state.pane = if matches!(reveal, Reveal::Control(_)) { Pane::Controls } else { Pane::Yaml };
                state.reveal = Some(Shared::new(reveal));
            }
            Action::Warn(message) => state.notify(Some(message), true),
            Action::Dismiss => state.notice = None,
        }
        Rc::new(state)
    }
}
