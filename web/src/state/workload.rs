//! Which workload is on screen. The choice is pinned in the document's options, and only the person
//! changes it.

use hpalab_lab::edits::{self, Edit, Edited};
use hpalab_lab::input::Inventory;
use hpalab_lab::{Document, Manifests, Options, SeveralHpas, Workload};

use super::State;
use crate::history::Gesture;
use crate::saving::entry::OPENING_WORKLOAD;

impl State {
    pub fn workload_id(&self) -> String {
        self.document.options().workload.clone().unwrap_or_else(|| OPENING_WORKLOAD.to_owned())
    }

    pub(super) fn choose_workload(&mut self, id: &str) {
        let left = self.workload_id();
        if left == id {
            return;
        }
        let Edited { document, notice, .. } = edits::choose_workload(&self.document, id);
        self.history.end_gesture();
        if document.text() != self.text {
            self.record(Gesture::Single, false);
        }
        self.view.tell(notice);
        self.work.moments.insert(left.clone(), self.view.moment());
        self.view.other_traffic.extend(self.view.traffic.take().map(|traffic| (left, traffic)));
        self.view.traffic = self.view.other_traffic.remove(id);
        // Where this one has an error, another's charts must not pass for its earlier ones.
        (self.results.latest, self.manifests) = (None, None);
        self.show(pinned_to(&document, id, None));
        self.reset_view();
    }

    pub(super) fn choose_autoscaler(&mut self, name: String) {
        self.show(pinned_to(&self.document, &self.workload_id(), Some(name)));
        self.view.generation += 1;
    }

    pub(super) fn choose_situation(&mut self, name: String) {
        self.history.end_gesture();
        // Where this one has an error, another's charts must not pass for its earlier ones.
        self.results.latest = None;
        self.show(
            self.document.with_options(Options { situation: Some(name), ..self.document.options().clone() }),
        );
        self.reset_view();
    }

    /// Pins a document that has just been opened to the workload that it opens on.
    pub(super) fn pin_opening(&mut self, document: Document) -> Document {
        let Some(id) = document.workload().map(|workload| workload.id.clone()) else { return document };
        self.rename_workload(OPENING_WORKLOAD, &id);
        pinned_to(&document, &id, document.options().hpa.clone())
    }

    /// Keeps a changed text on the chosen workload, even under a new name.
    pub(super) fn follow_workload(&mut self, document: Document) -> Document {
        let (id, hpa) =
            (self.workload_id(), document.options().hpa.clone().or(self.document.options().hpa.clone()));
        let workloads = document.inventory().workloads();
        if id == OPENING_WORKLOAD {
            return self.pin_opening(document);
        }
        if workloads.is_empty() || workloads.iter().any(|workload| workload.id == id) {
            return pinned_to(&document, &id, hpa);
        }
        let before = self.manifests.clone();
        let renamed = before.as_ref().and_then(|before| renamed(before, document.inventory()));
        match (renamed, workloads) {
            (Some((workload, autoscaler)), _) => {
                // The baseline has the old name, and can only be matched as the one workload or by its autoscaler.
                if autoscaler.is_some()
                    || before.is_some_and(|before| before.inventory.workloads().len() == 1)
                {
                    self.rename_workload(&id, &workload.id);
                }
                pinned_to(&document, &workload.id, autoscaler)
            }
            (None, [only]) => pinned_to(&document, &only.id, None),
            // The reading then says that it is gone.
            (None, _) => {
                let options = Options {
                    workload: Some(id),
                    hpa,
                    several_hpas: SeveralHpas::Refuse,
                    ..Options::default()
                };
                document.with_options(options)
            }
        }
    }

    fn rename_workload(&mut self, old: &str, new: &str) {
        if let Some(baseline) = self.work.baselines.remove(old) {
            self.work.baselines.insert(new.to_owned(), baseline);
        }
        if let Some(moment) = self.work.moments.remove(old) {
            self.work.moments.insert(new.to_owned(), moment);
        }
    }
}

/// The chosen workload under a new id, with its autoscaler's name if that is how it was known.
fn renamed<'a>(before: &Manifests, now: &'a Inventory) -> Option<(&'a Workload, Option<String>)> {
    let is_new = |workload: &&Workload| before.inventory.workloads().iter().all(|old| old.id != workload.id);
    let by_autoscaler = before.hpa.as_ref().map(|(object, _)| object.choice_name()).and_then(|name| {
        let has_it = |workload: &&Workload| {
            workload.autoscalers.iter().any(|place| now.objects()[*place].choice_name() == name)
        };
        Some((now.workloads().iter().find(has_it)?, Some(name)))
    });
    by_autoscaler.or_else(|| Some((now.workloads().iter().find(is_new)?, None)))
}

fn pinned_to(document: &Document, id: &str, hpa: Option<String>) -> Document {
    let options = Options {
        workload: Some(id.to_owned()),
        ..opening_options(None, hpa, document.options().situation.clone())
    };
    // New options would have it read again.
    if *document.options() == options { document.clone() } else { document.with_options(options) }
}

/// What the text lacks of these is passed over.
pub(super) fn opening_options(
    workload: Option<String>,
    hpa: Option<String>,
    situation: Option<String>,
) -> Options {
    Options { workload, hpa, situation, several_hpas: SeveralHpas::UseFirst, ..Options::default() }
}

/// The document with its Scenario given to the chosen workload, where it has several and the Scenario names none.
pub fn with_bound_scenario(document: &Document) -> Option<Edited> {
    let Manifests { scenario, inventory, .. } = document.manifests()?;
    let is_unbound =
        inventory.workloads().len() > 1 && !scenario.supplied && scenario.at("spec.workload").is_none();
    is_unbound.then(|| edits::apply(document, &Edit::BindScenario).ok())?
}
