//! What the person is looking at. None of it changes a result.

use std::collections::BTreeMap;
use std::rc::Rc;

use hpalab_lab::Run;
use hpalab_lab::audit::Report;
use hpalab_lab::messages::Message;
use hpalab_lab::model::Time;

use super::{DialogKind, Engine, Pane, Presenting, Reveal, Selection, State, Tool};
use crate::page::{Mode, Shared};
use crate::saving::entry::Moment;

#[derive(Clone, Default)]
pub struct View {
    pub at: Time,
    pub zoom: Option<[Time; 2]>,
    /// Where to go when a new text or workload has its result.
    pub(super) landing: Option<Moment>,
    pub selection: Option<Selection>,
    pub pane: Pane,
    pub tool: Tool,
    pub dialog: Option<DialogKind>,
    /// What the Cluster view shows in place of the text's workloads. It outlasts visits to its rows.
    pub audit: Option<Shared<Report>>,
    /// Each brings the charts into view, where they are out of it.
    pub fixes_applied: u32,
    pub presenting: Presenting,
    /// A new value is a new request, even for the same thing.
    pub reveal: Option<Shared<Reveal>>,
    pub notice: Option<Shared<Notice>>,
    /// Counts changes of the whole text or of the workload, after which sliders forget their ranges.
    pub generation: u32,
    /// Traffic that waits in the import pane.
    pub traffic: Option<Rc<str>>,
    /// The same, for the workloads that are not on screen.
    pub(super) other_traffic: BTreeMap<String, Rc<str>>,
}

pub struct Notice {
    pub message: Message,
    pub is_refusal: bool,
}

impl View {
    /// `None` takes the last notice away.
    pub(super) fn tell(&mut self, message: Option<Message>) {
        self.notice = message.map(|message| Shared::new(Notice { message, is_refusal: false }));
    }

    pub(super) fn warn(&mut self, message: Message) {
        self.notice = Some(Shared::new(Notice { message, is_refusal: true }));
    }

    pub(super) fn reveal(&mut self, reveal: Reveal) {
        if self.pane != Pane::Both {
            self.pane = if matches!(reveal, Reveal::Control(_)) { Pane::Controls } else { Pane::Yaml };
        }
        self.reveal = Some(Shared::new(reveal));
    }

    pub(super) fn moment(&self) -> Moment {
        self.landing.unwrap_or(Moment { at: Some(self.at), zoom: self.zoom })
    }
}

impl State {
    /// Where a step from the selected moment leads, if anywhere.
    pub fn step(run: &Run, at: Time, forwards: bool, to_change: bool) -> Option<Time> {
        let (period, mut changes) =
            (run.setup.scenario.cluster.flags.sync_period, run.trace.changes.iter().map(|change| change.at));
        let time = match (forwards, to_change) {
            (true, true) => changes.find(|change| *change > at)?,
            (false, true) => changes.rfind(|change| *change < at)?,
            (true, false) => (at + Time(1)).round_up_to(period),
            (false, false) => at.round_up_to(period) - period,
        };
        (Time::ZERO..run.setup.scenario.duration).contains(&time).then_some(time)
    }

    /// A zoomed view follows the moment when it leaves.
    pub(super) fn seek(&mut self, at: Time) {
        let end = self.run().map_or(Time::ZERO, |run| run.setup.scenario.duration);
        let at = at.clamp(Time::ZERO, end);
        if let Some([from, until]) = self.view.zoom.filter(|[from, until]| !(*from..=*until).contains(&at)) {
            let length = until - from;
            let from = (at - Time(length.0 / 4)).min(end - length).max(Time::ZERO);
            self.view.zoom = Some([from, from + length]);
        }
        self.view.at = at;
    }

    pub(super) fn seek_sync(&mut self, at: Time) {
        let syncs = self.run().map_or(&[][..], |run| &run.trace.syncs);
        let after = syncs.partition_point(|sync| sync.at < at);
        let around = syncs.iter().skip(after.saturating_sub(1)).take(2).map(|sync| sync.at);
        self.view.at = around.min_by_key(|sync| sync.0.abs_diff(at.0)).unwrap_or(at);
    }

    /// For another text or workload: goes to where it was left, or else to what its run is about.
    pub(super) fn reset_view(&mut self) {
        self.view.generation += 1;
        self.view.selection = None;
        self.view.landing = Some(self.work.moments.remove(&self.workload_id()).unwrap_or_default());
        self.land();
        if self.reading.has_errors() && self.view.pane != Pane::Both {
            self.view.pane = Pane::Yaml;
        }
    }

    /// Goes where a new text should open, once it has run, and keeps the view within the run.
    pub(super) fn land(&mut self) {
        let (run, is_on_call) = (self.run().cloned(), self.mode() == Mode::OnCall);
        let (view, end) = (&mut self.view, run.as_ref().map(|run| run.setup.scenario.duration));
        if let Some(Moment { at, zoom }) = view.landing.take_if(|_| self.results.engine == Engine::Finished) {
            // An incident is first seen at its end, as by someone who has just been paged.
            let usual = if is_on_call { end } else { run.map(|run| run.first_notable_moment()) };
            (view.at, view.zoom) = (at.or(usual).unwrap_or_default(), zoom);
        }
        if let Some(end) = end {
            view.at = view.at.min(end);
            view.zoom = view.zoom.filter(|[_, until]| *until <= end);
        }
    }
}
