//! Positions and moves of either kind, for replaying and playing. Searches use each kind's own, smaller types.

use std::fmt;

use super::{Body, Puzzle};
use crate::globe::{Arrangement, Globe, Turn};
use crate::slide::{Slide, Tokens, letter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Position {
    Slide(Tokens),
    Globe(Arrangement),
}

/// A move. It displays in the notation of files and of the command line: `A:down`, `lon0+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Step);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Slide(Slide),
    Turn(Turn),
}

impl Move {
    pub(crate) fn slide(slide: Slide) -> Self {
        Self(Step::Slide(slide))
    }

    pub(crate) fn turn(turn: Turn) -> Self {
        Self(Step::Turn(turn))
    }

    /// The move as a phrase, such as "Increment equator" or "Slide A down".
    pub fn in_words(self) -> String {
        match self.0 {
            Step::Slide(slide) => format!("Slide {} {}", letter(slide.token.into()), slide.way.name()),
            Step::Turn(turn) => turn.in_words(),
        }
    }

    /// The same token or ring, the other way.
    pub(crate) fn reversed(self) -> Self {
        match self.0 {
            Step::Slide(slide) => Self::slide(Slide { way: slide.way.reversed(), ..slide }),
            Step::Turn(turn) => Self::turn(turn.reversed()),
        }
    }

    /// A numbered list, a move to a line, in words and in notation.
    pub(crate) fn list(moves: &[Self]) -> String {
        (1..).zip(moves).map(|(number, step)| format!("{number:3}. {} ({step})\n", step.in_words())).collect()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Step::Slide(slide) => slide.fmt(out),
            Step::Turn(turn) => turn.fmt(out),
        }
    }
}

impl serde::Serialize for Move {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Puzzle {
    pub(crate) fn start(&self) -> Position {
        match &self.body {
            Body::Slide(board) => Position::Slide(board.start()),
            Body::Globe(globe) => Position::Globe(globe.tiles),
        }
    }

    /// `None` if the move cannot be made there.
    pub(crate) fn after(&self, position: &Position, step: Move) -> Option<Position> {
        match (&self.body, position, step.0) {
            (Body::Slide(board), Position::Slide(tokens), Step::Slide(slide)) => {
                board.after(tokens, slide).map(Position::Slide)
            }
            (Body::Globe(_), Position::Globe(tiles), Step::Turn(turn)) => {
                Some(Position::Globe(tiles.after(turn)))
            }
            _ => None,
        }
    }

    /// The legal moves, and where they lead.
    pub(crate) fn moves_from(&self, position: &Position) -> Vec<(Move, Position)> {
        let moves: Vec<Move> = match &self.body {
            Body::Slide(board) => Slide::all(board.tokens.len()).map(Move::slide).collect(),
            Body::Globe(_) => Turn::ALL.map(Move::turn).into(),
        };
        moves.into_iter().filter_map(|step| Some((step, self.after(position, step)?))).collect()
    }

    pub(crate) fn is_won(&self, position: &Position) -> bool {
        match (&self.body, position) {
            (Body::Slide(board), Position::Slide(tokens)) => board.is_won(tokens),
            (Body::Globe(_), Position::Globe(tiles)) => tiles.is_solved(),
            _ => false,
        }
    }

    /// The start and the position after each move, up to the first move that cannot be made.
    pub(crate) fn replay(&self, moves: &[Move]) -> Vec<Position> {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start()), |position| self.after(position, *moves.next()?)).collect()
    }

    /// Whether all the moves can be made, and the last leaves the puzzle won.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.replay(moves).get(moves.len()).is_some_and(|end| self.is_won(end))
    }

    /// The same puzzle, begun from one of its positions.
    pub(crate) fn starting_from(&self, position: &Position) -> Self {
        Self::unnamed(match (&self.body, position) {
            (Body::Slide(board), Position::Slide(tokens)) => Body::Slide(board.starting_from(tokens)),
            (Body::Globe(globe), &Position::Globe(tiles)) => Body::Globe(Globe { tiles, ..globe.clone() }),
            (body, _) => body.clone(),
        })
    }
}
