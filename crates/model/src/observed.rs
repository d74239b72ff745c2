//! What a real cluster was seen to do.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Observed {}
