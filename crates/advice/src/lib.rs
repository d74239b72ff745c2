//! Advice rules and right-sizing.
