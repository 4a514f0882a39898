//! The words for moves, whatever the kind of puzzle.

use super::phrases::Phrases;
use super::{slides, turns};
use crate::format::Naming;
use crate::puzzle::{Move, Puzzle};
use crate::slide::Board;

pub(super) trait Wording {
    fn phrases(&self, line: &str, naming: Naming) -> Phrases<Move>;
    fn mentions_a_move(&self, line: &str) -> bool;
}

impl Wording for Puzzle {
    fn phrases(&self, line: &str, naming: Naming) -> Phrases<Move> {
        Ok(match <&Board>::try_from(&self.body) {
            Ok(board) => slides::phrases(line, board.tokens.len(), naming)?
                .into_iter()
                .map(|phrase| phrase.map(Move::new))
                .collect(),
            Err(_) => turns::phrases(line)?
                .into_iter()
                .map(|phrase| phrase.map(Move::new))
                .collect(),
        })
    }

    fn mentions_a_move(&self, line: &str) -> bool {
        match <&Board>::try_from(&self.body) {
            Ok(_) => slides::is_mentioned(line),
            Err(_) => turns::is_mentioned(line),
        }
    }
}
