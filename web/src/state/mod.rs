//! The page's state, and the one place where it changes.

mod action;
mod baseline;
mod document;
mod lesson;
mod results;
mod undo;
mod view;
mod work;
mod workload;

use std::rc::Rc;

pub use action::*;
pub use baseline::Baseline;
use hpalab_lab::messages::Message;
use hpalab_lab::{Document, Manifests, Reading};
pub use lesson::*;
pub use results::{Engine, Outcome, Results};
pub use view::View;
pub use work::Work;
pub use workload::with_bound_scenario;
use yew::Reducible;

use crate::history::{Direction, Gesture, History};
use crate::page::Shared;

#[derive(Clone)]
pub struct State {
    /// The text, with the chosen workload in its options.
    pub document: Document,
    /// The text as first pasted or opened, against which the export makes its patch.
    pub original: Document,
    /// What the editor shows: the document's text, or one that is held back unread.
    pub text: Rc<str>,
    /// The document's, with what its run has added.
    pub reading: Shared<Reading>,
    /// The latest manifests that could be read at all, for the controls.
    pub manifests: Option<Shared<Manifests>>,
    pub history: History<undo::Step>,
    pub work: Work,
    pub lesson: Option<LessonState>,
    pub results: Results,
    /// That of the chosen workload, once it has run.
    pub baseline: Option<Baseline>,
    pub view: View,
    /// What the address ended in when this was opened.
    pub opened_hash: Rc<str>,
    /// Why the address's link could not be opened.
    pub link_fault: Option<Message>,
}

/// Every action makes a new state.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Self::clone(&self);
        let is_running = state.results.engine == Engine::Running;
        match action {
            Action::Type { text, at } => state.type_text(text, Gesture::Typing { at }),
            Action::PasteInEditor { text, pasted } => state.paste_in_editor(text, &pasted),
            Action::Receive(text) => state.receive(text),
            Action::OfferTraffic(text) => state.view.traffic = Some(text.into()),
            Action::Replace(text) => state.replace(&text),
            Action::Rewrite { text, notice } => state.apply(state.document.with_text(text), notice, false),
            Action::Apply { document, notice, compare } => {
                state.apply(document, notice, compare);
                state.view.fixes_applied += 1;
            }
            Action::Edit(edit) => state.edit(&edit, Gesture::Single),
            Action::ScaleWith(method) => state.scale_with(method),
            Action::WritePodsByHand => state.write_pods_by_hand(),
            Action::Drag(edit) => state.edit(&edit, Gesture::Drag),
            Action::Drop => {
                state.history.end_gesture();
                state.catch_up();
            }
            Action::CatchUp => state.catch_up(),
            Action::Complete => state.advise(),
            Action::Undo => state.travel(Direction::Undo),
            Action::Redo => state.travel(Direction::Redo),
            Action::ChooseWorkload(id) => state.choose_workload(&id),
            Action::ChooseSituation(name) => state.choose_situation(name),
            Action::ChooseAutoscaler(name) => state.choose_autoscaler(name),

            Action::Ran(analysis) if is_running => state.finish_run(*analysis),
            Action::StopRun(how) if is_running => state.results.engine = how,
            Action::Ran(_) | Action::StopRun(_) => {}
            Action::BaselineRan(run) => state.finish_baseline(run),
            Action::RunAgain => state.run_again(),

            Action::Visit(destination) => state.visit(destination),
            Action::Arrive => state.arrive(),
            // Any new state is stored.
            Action::RetrySaving => {}
            Action::PinBaseline(is_pinned) => state.pin_baseline(is_pinned),
            Action::Lesson(step) => state.move_in_lesson(step),

            Action::Seek(at) => state.seek(at),
            Action::SeekSync(at) => state.seek_sync(at),
            Action::Advance(time) => state.seek(state.view.at + time),
            Action::Step { forwards, to_change } => {
                let at = state.view.at;
                state
                    .seek(state.run().and_then(|run| Self::step(run, at, forwards, to_change)).unwrap_or(at));
            }
            Action::Zoom(zoom) => state.view.zoom = zoom,
            Action::Select(selection) => state.view.selection = selection,
            Action::ShowPane(pane) => state.view.pane = pane,
            Action::ShowTool(tool) => (state.view.pane, state.view.tool) = (Pane::Tune, tool),
            Action::Open(dialog) => state.view.dialog = dialog,
            Action::CloseAudit => state.view.audit = None,
            Action::ShowCandidate(candidate) => state.results.candidate = candidate,
            Action::ShowSpread(spread) => state.results.spread = spread,
            Action::Present(presenting) => state.view.presenting = presenting,
            Action::ToggleVeil => {
                let is_veiled = state.view.presenting == Presenting::Veiled;
                state.view.presenting = if is_veiled { Presenting::Revealed } else { Presenting::Veiled };
            }
            Action::Reveal(reveal) => state.view.reveal(reveal),
            Action::Tell(message) => state.view.tell(Some(message)),
            Action::Warn(message) => state.view.warn(message),
            Action::Dismiss => state.view.notice = None,
        }
        Rc::new(state)
    }
}
