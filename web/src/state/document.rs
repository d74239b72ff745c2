//! Changes of the text.

use hpalab_lab::audit::Report;
use hpalab_lab::controls::{Item, layout};
use hpalab_lab::edits::{self, Edit, Edited, ScalingMethod};
use hpalab_lab::input::Object;
use hpalab_lab::messages::paste::then;
use hpalab_lab::messages::{Message, course, page as words};
use hpalab_lab::model::Setting;
use hpalab_lab::share::link;
use hpalab_lab::{Document, Options, paste, strategies};

use super::{DialogKind, Pane, Reveal, Selection, State, with_bound_scenario};
use crate::history::Gesture;
use crate::host;
use crate::import::files;
use crate::page::Shared;

/// In bytes. An input method may give a few characters at once.
const LONGEST_KEYSTROKE: usize = 16;

impl State {
    /// Should reading it crash the page, this is the text to offer.
    fn read(&self, text: &str) -> Document {
        host::keep(text);
        self.document.with_text(text)
    }

    fn change(&mut self, document: Document, gesture: Gesture, pins_baseline: bool) {
        if document.text() == self.text && document.options() == self.document.options() {
            return;
        }
        self.record(gesture, pins_baseline);
        self.release_held_text(&document);
        if pins_baseline {
            self.work.baselines.insert(self.workload_id(), self.text.clone());
            self.update_baseline();
        }
        // A paste that did not parse is first known as it is once it does.
        let has_objects = |document: &Document| !document.inventory().objects().is_empty();
        if !has_objects(&self.original) && !self.original.text().trim().is_empty() && has_objects(&document) {
            self.original = document.clone();
        }
        let is_other_situation = document.options().situation != self.document.options().situation;
        let document = self.follow_workload(document);
        self.show(document);
        if is_other_situation {
            self.reset_view();
        }
    }

    /// The edit, and with it the binding of a Scenario that names none of several workloads.
    fn bound(&self, edited: Edited) -> Edited {
        let is_change = self.lesson.is_none() && edited.document.text() != self.text;
        let Some(bound) = is_change.then(|| with_bound_scenario(&edited.document)).flatten() else {
            return edited;
        };
        let notice = edited.notice.into_iter().chain(bound.notice).reduce(then);
        Edited { document: bound.document, notice, ..edited }
    }

    pub(super) fn type_text(&mut self, text: String, gesture: Gesture) {
        // What is typed over a whole text is new work, and must not empty the old one's entry.
        if self.lesson.is_none() && text.len() <= LONGEST_KEYSTROKE && self.text.len() > 4 * LONGEST_KEYSTROKE
        {
            self.begin_work(gesture);
            return self.show(self.read(&text));
        }
        // Later on, the person may be in the middle of writing the Scenario.
        let binds = !self.history.can_undo() && with_bound_scenario(&self.document).is_some();
        let typed = Edited { document: self.read(&text), notice: None, is_stopped_short: false };
        let Edited { document, notice, .. } = if binds { self.bound(typed) } else { typed };
        if notice.is_some() {
            self.view.tell(notice);
        }
        self.change(document, gesture, false);
    }

    /// An example takes the place of the whole text.
    pub(super) fn replace(&mut self, text: &str) {
        self.begin_work(Gesture::Single);
        self.show_new(text);
        self.mark_unedited();
        self.reset_view();
    }

    fn show_new(&mut self, text: &str) {
        let read = self.read(text);
        let document =
            self.pin_opening(read.with_options(Options { situation: None, ..read.options().clone() }));
        self.original = document.clone();
        self.show(document);
    }

    /// Opens a link or an audit, offers traffic for import, or makes the text a new piece of work.
    fn take_paste(&mut self, text: &str) {
        if Report::is_one(text) {
            return self.open_audit(text);
        }
        if link::is_link(text) {
            return self.follow_link(text.split_once('#').map_or(text, |(_, fragment)| fragment).trim());
        }
        let is_scenario = || !self.read(text).inventory().workloads().is_empty();
        if self.lesson.is_none() && files::looks_like_traffic(text) && !is_scenario() {
            return self.offer_traffic(text);
        }
        self.view.audit.take_if(|_| self.view.dialog == Some(DialogKind::Cluster));
        self.begin_work(Gesture::Single);
        self.show_new(text);
        self.convert();
        self.original = self.document.clone();
        self.bind_scenario();
        self.reset_view();
    }

    fn open_audit(&mut self, text: &str) {
        self.view.notice = None;
        match Report::read(text) {
            Ok(report) => {
                (self.view.audit, self.view.dialog) = (Some(Shared::new(report)), Some(DialogKind::Cluster))
            }
            Err(fault) => self.view.warn(fault),
        }
    }

    fn offer_traffic(&mut self, text: &str) {
        host::keep(&self.text);
        (self.view.traffic, self.view.pane) = (Some(text.into()), Pane::Import);
    }

    /// This and the next are steps of their own, so that undo gives back what was pasted.
    fn convert(&mut self) {
        if let Some(converted) = self.document.paste().and_then(|_| paste::as_manifests(&self.text)) {
            self.change(self.read(&converted.text), Gesture::Single, false);
            self.view.tell(Some(converted.notice));
        }
    }

    fn bind_scenario(&mut self) {
        if let Some(Edited { document, notice, .. }) =
            with_bound_scenario(&self.document).filter(|_| self.lesson.is_none())
        {
            let earlier = self.view.notice.as_ref().map(|earlier| earlier.message.clone());
            self.change(document, Gesture::Single, false);
            self.view.tell(earlier.into_iter().chain(notice).reduce(then));
        }
    }

    pub(super) fn receive(&mut self, text: String) {
        let is_for_import = self.view.pane == Pane::Import && !files::is_scenario(&text);
        if !Report::is_one(&text) && (is_for_import || (self.lesson.is_none() && files::has_names(&text))) {
            self.offer_traffic(&text);
        } else {
            self.take_paste(&text);
        }
    }

    pub(super) fn paste_in_editor(&mut self, text: String, pasted: &str) {
        if text.trim() == pasted.trim() {
            // The editor shows the paste, so it must be given the text again even where that stays the same.
            self.view.generation += 1;
            return self.take_paste(&text);
        }
        self.view.notice = None;
        self.change(self.read(&text), Gesture::Single, false);
        self.add_to_original(pasted);
        self.convert();
        self.bind_scenario();
    }

    /// Objects that are pasted later are as first pasted too.
    fn add_to_original(&mut self, pasted: &str) {
        let added = self.original.with_text(pasted);
        let is_in = |document: &Document, object: &Object| {
            let mut named = document.inventory().named(object.name());
            named.any(|other| (other.kind(), other.namespace()) == (object.kind(), object.namespace()))
        };
        let objects = added.inventory().objects();
        if !objects.is_empty()
            && objects.iter().all(|object| is_in(&self.document, object) && !is_in(&self.original, object))
        {
            let manifests = added.paste().map_or(pasted, |paste| &paste.text);
            self.original = self.original.with_text(format!("{}\n---\n{manifests}", self.original.text()));
        }
    }

    /// `compare` pins what was there as the baseline, unless there is one.
    pub(super) fn apply(&mut self, document: Document, notice: Option<Message>, compare: bool) {
        let Edited { document, notice, .. } =
            self.bound(Edited { document, notice, is_stopped_short: false });
        let keeps_baseline = compare && self.pinned_text().is_some_and(|pinned| *pinned != self.text);
        let pins =
            compare && self.pinned_text().is_none() && self.run().is_some() && !self.reading.has_errors();
        self.view.tell(notice.into_iter().chain(keeps_baseline.then(words::baseline_kept)).reduce(then));
        self.change(document, Gesture::Single, pins);
    }

    fn is_allowed(&self, edit: &Edit) -> bool {
        let (Some(state), Some(manifests)) = (&self.lesson, &self.manifests) else { return true };
        state.lesson.items(manifests).iter().any(|item| match (item, edit) {
            (Item::Control(control), Edit::Set(setting, _)) => control.setting == *setting,
            (Item::Action { edit: offered, .. }, _) => offered == edit,
            _ => false,
        })
    }

    pub(super) fn edit(&mut self, edit: &Edit, gesture: Gesture) {
        if !self.is_allowed(edit) {
            return self.view.warn(course::not_in_this_lesson());
        }
        let edited = match edits::apply(&self.document, edit) {
            Ok(edited) => self.bound(edited),
            Err(refusal) => return self.view.warn(refusal),
        };
        // An announcement outlasts the rest of its drag; a refusal ends with the first step that works.
        match edited.notice {
            Some(notice) if edited.is_stopped_short => self.view.warn(notice),
            Some(notice) => self.view.tell(Some(notice)),
            None => _ = self.view.notice.take_if(|notice| notice.is_refusal),
        }
        let before = matches!(edit, Edit::AddPart(_)).then(|| self.settings());
        self.change(edited.document, gesture, false);
        if let Some(before) = before {
            self.reveal_added(&before);
        }
        let scenario = self.manifests.as_ref().map(|manifests| &manifests.setup.scenario);
        self.view.selection = match (edit, scenario) {
            (Edit::AddEvent { .. }, Some(scenario)) => {
                scenario.events.iter().map(|event| event.index).max().map(Selection::Event)
            }
            (Edit::AddLoadPoint(at), Some(scenario)) => edits::load::handles(&scenario.load)
                .iter()
                .rposition(|point| point.at == *at)
                .map(Selection::LoadPoint),
            (Edit::RemoveEvent(_) | Edit::RemoveLoadPoint(_) | Edit::Table(_), _) => None,
            _ => self.view.selection,
        };
    }

    pub(super) fn scale_with(&mut self, method: ScalingMethod) {
        match strategies::scale_with(&self.document, method) {
            Ok(Edited { document, notice, .. }) => {
                let before = self.settings();
                self.apply(document, notice, false);
                self.reveal_added(&before);
            }
            Err(refusal) => self.view.warn(refusal),
        }
    }

    pub(super) fn write_pods_by_hand(&mut self) {
        match crate::table::with_first_table(&self.document) {
            Ok(Edited { document, notice, .. }) => {
                self.apply(document, notice, false);
                self.view.selection = None;
            }
            Err(refusal) => self.view.warn(refusal),
        }
    }

    /// The button is gone, and what it added is in another group.
    fn reveal_added(&mut self, before: &[Setting]) {
        if let Some(added) = self.settings().into_iter().find(|setting| !before.contains(setting)) {
            self.view.reveal = Some(Shared::new(Reveal::Control(added)));
        }
    }

    /// Those that have a control.
    fn settings(&self) -> Vec<Setting> {
        let items =
            self.manifests.iter().flat_map(|manifests| layout(manifests)).flat_map(|section| section.items);
        items
            .filter_map(|item| if let Item::Control(control) = item { Some(control.setting) } else { None })
            .collect()
    }
}
