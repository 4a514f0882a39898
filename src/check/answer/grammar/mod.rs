//! The second step of reading an answer: the moves of one part, by the grammar of its puzzle.
//!
//! `board`, `globe` and `map` are the grammars, and `dialect` is the one for a program's own words.
//! `pairs` and `list` hold the rules that several of them use.

mod board;
mod dialect;
mod globe;
mod list;
mod lookalikes;
mod map;
mod moves;
mod pairs;

pub(super) use self::board::INITIALS;
pub(in crate::check) use self::dialect::{Dialect, Piece, pieces};
pub(in crate::check) use self::moves::RouteEnds;
pub(super) use self::moves::{Grammar, MoveList, Phrase, WrittenMove};
use crate::puzzle::{Body, Puzzle};

pub(super) fn grammar_for(puzzle: &Puzzle) -> Box<dyn Grammar> {
    match &puzzle.body {
        Body::Slide(board) => Box::new(board::BoardGrammar::new(board.tokens.len())),
        Body::Globe(_) => Box::new(globe::GlobeGrammar),
        Body::Map(_) => Box::new(map::MapGrammar::new(puzzle)),
    }
}
