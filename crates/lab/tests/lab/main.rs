//! The lab's tests, as one program so that they link once.

mod recordings;
mod support;
