//! The run that the chosen workload is compared with.
//!
//! Only its text is pinned. It is run under the document's options, as it is for a link's recipient, so both
//! see the same differences.

use std::rc::Rc;

use hpalab_lab::messages::share as words;
use hpalab_lab::{Document, Run};

use super::State;
use crate::page::Shared;
use crate::runs;

#[derive(Clone, PartialEq)]
pub struct Baseline {
    pub document: Document,
    pub run: Shared<Run>,
}

impl State {
    /// The workloads of a System run together, so what is pinned for one holds for all.
    pub fn pinned_text(&self) -> Option<&Rc<str>> {
        let of_system = || self.work.baselines.values().next().filter(|_| self.is_system());
        self.work.baselines.get(&self.workload_id()).or_else(of_system)
    }

    fn is_system(&self) -> bool {
        self.document.inventory().system().is_some()
    }

    fn unpin(&mut self) {
        let (id, is_system) = (self.workload_id(), self.is_system());
        self.work.baselines.retain(|other, _| !is_system && *other != id);
    }

    pub(super) fn pin_baseline(&mut self, is_pinned: bool) {
        let (id, shown) =
            (self.workload_id(), self.results.latest.as_ref().map(|(_, document)| document.text()));
        self.unpin();
        self.work.baselines.extend(shown.filter(|_| is_pinned).map(|text| (id, text)));
        self.view.tell(is_pinned.then(words::pinned));
        self.update_baseline();
    }

    /// Brings the baseline's run in line with what is pinned for the chosen workload.
    pub(super) fn update_baseline(&mut self) {
        let (text, options) = (self.pinned_text().cloned(), self.document.options().clone());
        let is_wanted = |document: &Document| Some(document.text()) == text && *document.options() == options;
        self.baseline.take_if(|baseline| !is_wanted(&baseline.document));
        self.results.awaited_baseline.take_if(|awaited| !is_wanted(awaited));
        let is_under_way = self.baseline.is_some() || self.results.awaited_baseline.is_some();
        let Some(text) = text.clone().filter(|_| !is_under_way) else { return };
        if let Some((run, (_, document))) = self.run().zip(self.results.latest.as_ref())
            && is_wanted(document)
        {
            self.baseline = Some(Baseline { document: document.clone(), run: run.clone() });
            return;
        }
        let document = self.document.with_text(text);
        let (analysis, is_long) = runs::analyze_briefly(document.reading().clone());
        self.results.awaited_baseline = Some(document);
        if !is_long {
            self.finish_baseline(analysis.run);
        }
    }

    pub(super) fn finish_baseline(&mut self, run: Option<Rc<Run>>) {
        let Some(document) = self.results.awaited_baseline.take() else { return };
        // One that is only short of a worker stays pinned, for the next try.
        if document.reading().has_errors() {
            self.unpin();
        }
        // One that lacks this situation ran its first, which is other traffic.
        let situation = self.manifests.as_ref().filter(|manifests| manifests.situations.len() > 1);
        let is_other =
            |run: &Run| situation.is_some_and(|own| own.setup.scenario.name != run.setup.scenario.name);
        match run {
            Some(run) if is_other(&run) => {}
            Some(run) => self.baseline = Some(Baseline { document, run: Shared(run) }),
            None => self.view.warn(words::baseline_refused()),
        }
    }
}
