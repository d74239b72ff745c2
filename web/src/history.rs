//! One undo history for typing, sliders and drags.

use std::rc::Rc;

const MOST_STEPS: usize = 200;
/// Keystrokes this close together, in milliseconds, are one step.
const TYPING_PAUSE: f64 = 700.0;

/// What made a change. A run of changes from one gesture is undone at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gesture {
    #[default]
    Single,
    Drag,
    Typing {
        at: f64,
    },
}

#[derive(Clone, Debug, Default)]
pub struct History {
    past: Vec<Rc<str>>,
    future: Vec<Rc<str>>,
    last: Gesture,
}

impl History {
    /// Notes that `before` is being replaced.
    pub fn record(&mut self, before: Rc<str>, gesture: Gesture) {
        let continues = match (std::mem::replace(&mut self.last, gesture), gesture) {
            (Gesture::Drag, Gesture::Drag) => true,
            (Gesture::Typing { at: earlier }, Gesture::Typing { at }) => at - earlier < TYPING_PAUSE,
            _ => false,
        };
        if !continues {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        }
        self.future.clear();
    }

    pub fn end_gesture(&mut self) {
        self.last = Gesture::Single;
    }

    pub fn is_dragging(&self) -> bool {
        self.last == Gesture::Drag
    }

    pub fn undo(&mut self, present: Rc<str>) -> Option<Rc<str>> {
        self.end_gesture();
        self.past.pop().inspect(|_| self.future.push(present))
    }

    pub fn redo(&mut self, present: Rc<str>) -> Option<Rc<str>> {
        self.end_gesture();
        self.future.pop().inspect(|_| self.past.push(present))
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gesture_is_one_step() {
        let mut history = History::default();
        let typing = |at| Gesture::Typing { at };
        for (before, gesture) in [
            ("a", typing(0.0)),
            ("b", typing(100.0)),
            ("c", typing(2000.0)),
            ("d", Gesture::Drag),
            ("e", Gesture::Drag),
        ] {
            history.record(before.into(), gesture);
        }
        history.end_gesture();
        history.record("f".into(), Gesture::Drag);
        let undone: Vec<Rc<str>> =
            std::iter::successors(Some("g".into()), |present: &Rc<str>| history.undo(present.clone()))
                .collect();
        assert_eq!(undone.concat(), "gfdca");
        assert_eq!(history.redo("a".into()).as_deref(), Some("c"));
    }
}
