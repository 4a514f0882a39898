//! Homework for a class: the roster, the set of puzzles, the hand-ins and the marks.

mod directory;
mod hand_ins;
mod headings;
pub(crate) mod mark;
pub(crate) mod roster;
pub(crate) mod set;
