//! Goals and lessons.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Training {}
