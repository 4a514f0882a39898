//! Documents made of pages: a puzzle's handout, and a set's sheet and key.

pub(crate) mod handout;
pub(crate) mod homework;
