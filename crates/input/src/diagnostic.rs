//! What the lab has to say about its input.

use hpalab_messages::{Message, paste, report};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    /// A cluster would refuse it, but its meaning is plain: an error to `lint`, a warning elsewhere.
    Forgivable,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Which of the sources it is in.
    pub file: usize,
    /// From 1.
    pub line: u32,
    /// The API's field path, or empty where no field is to blame.
    pub path: String,
    pub message: Message,
}

impl Diagnostic {
    /// An error about the input as a whole.
    pub fn general(message: Message) -> Self {
        Self { severity: Severity::Error, file: 0, line: 1, path: String::new(), message }
    }

    /// A stable name for programs: the message's name in the catalog.
    pub fn code(&self) -> String {
        self.message.key().replace('_', "-")
    }
}

/// Not a fault, but something that the result rests on.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub kind: NoteKind,
    pub message: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoteKind {
    WhatIf,
    /// How a paste was read.
    Understood,
    Assumed,
    NotSimulated,
}

impl NoteKind {
    pub fn title(self) -> Message {
        match self {
            Self::WhatIf => report::what_if(),
            Self::Understood => paste::understood(),
            Self::Assumed => report::assumed(),
            Self::NotSimulated => report::not_simulated(),
        }
    }
}
