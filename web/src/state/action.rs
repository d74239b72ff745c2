//! Everything that a person can do.

use std::rc::Rc;

use hpalab_lab::edits::{Edit, Edited, ScalingMethod};
use hpalab_lab::messages::Message;
use hpalab_lab::model::pod::PodName;
use hpalab_lab::model::{Setting, Time};
use hpalab_lab::share::link::Link;
use hpalab_lab::tune::spread::Spread;
use hpalab_lab::{Analysis, Document, Run};

use super::{Engine, LessonMove};
use crate::tuner::Overlay;

#[derive(Clone)]
pub enum Action {
    Type {
        text: String,
        at: f64,
    },
    /// The editor's text after a paste into it, and what was pasted.
    PasteInEditor {
        text: String,
        pasted: String,
    },
    /// A paste or a file that may be a link, a scenario or traffic.
    Receive(String),
    OfferTraffic(String),
    /// An example takes the place of the whole text.
    Replace(String),
    /// The document with a fix made. `compare` pins what was there as the baseline, unless there is one.
    Apply {
        document: Document,
        notice: Option<Message>,
        compare: bool,
    },
    /// Another text for the same piece of work.
    Rewrite {
        text: String,
        notice: Option<Message>,
    },
    Edit(Edit),
    ScaleWith(ScalingMethod),
    WritePodsByHand,
    /// An edit that is undone together with the others up to [`Action::Drop`].
    Drag(Edit),
    Drop,
    /// A drag has paused.
    CatchUp,
    /// The program's second part has come.
    Complete,
    Undo,
    Redo,
    ChooseWorkload(String),
    ChooseAutoscaler(String),
    ChooseSituation(String),

    /// A worker has run the present text.
    Ran(Box<Analysis>),
    BaselineRan(Option<Rc<Run>>),
    StopRun(Engine),
    RunAgain,

    /// Goes to other work, as a new entry of the browser's history.
    Visit(Destination),
    /// The browser went to another entry.
    Arrive,
    /// Room may have been made in the storage.
    RetrySaving,
    PinBaseline(bool),
    Lesson(LessonMove),

    Seek(Time),
    /// Goes to the sync that is nearest to a time.
    SeekSync(Time),
    Advance(Time),
    /// One sync, or one change of the count, forwards or back.
    Step {
        forwards: bool,
        to_change: bool,
    },
    Zoom(Option<[Time; 2]>),
    Select(Option<Selection>),
    ShowPane(Pane),
    ShowTool(Tool),
    /// `None` closes the dialog.
    Open(Option<DialogKind>),
    CloseAudit,
    ShowCandidate(Overlay<Run>),
    ShowSpread(Overlay<Spread>),
    Present(Presenting),
    /// The reducer decides which way, since a key may come before its listener has seen the last change.
    ToggleVeil,
    Reveal(Reveal),
    Tell(Message),
    Warn(Message),
    Dismiss,
}

impl Action {
    /// Applies an edit, or says why it was refused.
    pub fn apply(edited: Result<Edited, Message>, compare: bool) -> Self {
        edited.map_or_else(Self::Warn, |Edited { document, notice, .. }| Self::Apply {
            document,
            notice,
            compare,
        })
    }
}

#[derive(Clone)]
pub enum Destination {
    OwnWork,
    /// A stored one, by its id.
    Entry(String),
    Link(Box<Link>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    Pod(PodName),
    /// By its place in the text's list.
    Event(usize),
    /// One of the load's handles.
    LoadPoint(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    Controls,
    Yaml,
    /// The sliders and the YAML.
    Both,
    Import,
    Tune,
}

/// Of the Tune pane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Cheapest,
    HeatMap,
    Surge,
    Event,
    Spread,
}

#[derive(Clone, Debug, PartialEq)]
pub enum DialogKind {
    Examples,
    Lessons,
    Cluster,
    /// At a page of docs/, such as `guide/start` or `advice#flapping`.
    Manual(Rc<str>),
    Saved,
    Versions,
    Share,
    Patch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presenting {
    #[default]
    Off,
    /// Charts end at the selected moment.
    Veiled,
    Revealed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reveal {
    Control(Setting),
    Line(u32),
    WholeText,
}
