//! Puzzles for tests to work on.

use super::generate::PuzzleSpec;
use super::{Move, Puzzle};
use crate::globe::{Arrangement, Globe};
use crate::slide::generate::{BoardSpec, BoardStyle};

/// The moves of a text in notation, separated by spaces.
pub(crate) fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace()
        .map(|step| step.parse().unwrap())
        .collect()
}

pub(crate) fn board(width: u16, height: u16, tokens: usize, moves: u32) -> PuzzleSpec {
    PuzzleSpec::Board {
        width,
        height,
        board_spec: BoardSpec {
            style: BoardStyle::Obstacles,
            tokens,
            moves,
            unique: false,
            must_turn: false,
            shared_target: false,
        },
    }
}

/// The globe that these turns make of a solved one.
pub(crate) fn scrambled(turns: &str) -> Puzzle {
    let solved = Puzzle::unnamed(Globe::new(Arrangement::solved()));
    solved.starting_from(&solved.replay(&moves(turns)).last().unwrap())
}
