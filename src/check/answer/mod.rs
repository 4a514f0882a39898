//! Finds the paths in an answer, which may be a program's whole output. That takes three steps.
//!
//! 1. `parts` splits the text into labelled parts: a path, an expansion order, a counter, and
//!    others. It works on the words that `scanner` cuts a line into.
//! 2. `grammar` reads the moves of a part, with a file for each kind of puzzle. `rows` records how
//!    those parts follow each other, and `paths` decides which of them form one list.
//! 3. `check::verdict` judges the paths.
//!
//! `reading` runs the first two steps. Beside them, `legend` spells out a text's own words,
//! `meanings` settles words such as "clockwise", and `claims` reads the counters.
//!
//! Two kinds of trouble are told apart. Text that is *unread* belongs to a path and is no move, so
//! that path can never pass. A *doubt* is a sign that a move may have been missed: it makes a path
//! that fails unreadable instead of wrong.

mod claims;
mod convention;
mod grammar;
mod legend;
mod meanings;
mod parts;
mod paths;
mod reading;
mod rows;
mod scanner;
mod shapes;
mod statement;
#[cfg(test)]
mod tests;
mod vocabulary;
mod word;

pub(super) use self::claims::Claims;
pub(crate) use self::convention::Convention;
pub(super) use self::grammar::{Dialect, Piece, RouteEnds, pieces};
pub(super) use self::meanings::Reading;
pub(crate) use self::meanings::best_convention;
pub(super) use self::paths::Path;
pub(crate) use self::reading::Answer;
