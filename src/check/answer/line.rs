//! What is found in one line.

use std::ops::Range;

use super::phrase::{Mover, Phrase, Way};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Mover(Mover),
    Way(Way),
    /// A word of a move that is too vague to use, such as "longitude" alone.
    Vague,
}

/// Half a move, and the tokens that it is made of.
#[derive(Clone, Debug)]
pub(super) struct Half {
    pub(super) part: Part,
    pub(super) tokens: Range<usize>,
    /// Whether it could well be something else, as a bare number could.
    pub(super) is_weak: bool,
}

/// A move that was read, with the bytes of its line that say it.
#[derive(Clone, Debug)]
pub(super) struct Said {
    pub(super) phrase: Phrase,
    pub(super) bytes: Range<usize>,
    /// The square that it is said to lead to.
    pub(super) square: Option<[u64; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Label {
    #[default]
    None,
    Path,
    /// What follows is not the answer.
    Aside,
}

/// Words that were left over, by how much they matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Leftover {
    #[default]
    None,
    /// They may have been meant as a move, so a path that fails may have been misread.
    Doubtful,
    /// They are plainly a move, and it cannot be read.
    Unread,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) label: Label,
    pub(super) ordinal: Option<u64>,
    pub(super) moves: Vec<Said>,
    pub(super) leftover: Leftover,
    /// Whether it is half a move and nothing else, as a field of a structure that is printed over several lines is.
    pub(super) is_half: bool,
    /// Whether all its words, after any label, belong in moves.
    pub(super) is_clean: bool,
    /// Whether it says that its moves are listed from last to first.
    pub(super) is_backwards: bool,
}
