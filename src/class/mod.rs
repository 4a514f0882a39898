//! Homework for a class: the roster, the set of puzzles, and the marks.

pub(crate) mod mark;
pub(crate) mod roster;
pub(crate) mod set;
