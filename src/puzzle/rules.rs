//! The rules of a puzzle of any kind. A position or a move of another kind is never legal.

use super::domain::{Identity, Mistakes, Notation, Solving};
use super::moves::{count_moves, measure};
use super::{Body, Domain, Draft, Move, Position, Puzzle, dispatch};
use crate::puzzle::Cost;
use crate::system::names;

impl Puzzle {
    pub(crate) fn start(&self) -> Position {
        dispatch!(&self.body, Body(body) => body.first_position().into())
    }

    /// The only winning position, if the puzzle is of a reversible kind.
    pub(crate) fn goal(&self) -> Option<Position> {
        dispatch!(&self.body, Body(body) => body.goal().map(Into::into))
    }

    /// Every move that might be made in some position.
    pub(crate) fn moves(&self) -> Vec<Move> {
        dispatch!(&self.body, Body(body) => body.moves().into_iter().map(Move::new).collect())
    }

    /// The position after a move, or `None` if it cannot be made there.
    pub(crate) fn after(&self, &position: &Position, step: Move) -> Option<Position> {
        dispatch!(&self.body, Body(body) => {
            body.after(&position.try_into().ok()?, step.0.try_into().ok()?).map(Into::into)
        })
    }

    /// A sentence on why a move cannot be made.
    pub(crate) fn why_illegal(&self, &position: &Position, step: Move) -> Option<String> {
        dispatch!(self.body, Body(_) as D => {
            Some(D::why_illegal(&position.try_into().ok()?, step.0.try_into().ok()?))
        })
    }

    /// A sentence on why a position that looks won is not, if it looks so.
    pub(crate) fn why_not_won(&self, &position: &Position) -> Option<String> {
        dispatch!(&self.body, Body(body) => body.why_not_won(&position.try_into().ok()?))
    }

    /// The next round, which starts from `end`, if the puzzle can be played in rounds.
    pub(crate) fn next_round(&self, &end: &Position, played: &[usize]) -> Option<Draft> {
        let sketch = dispatch!(&self.body, Body(body) => Domain::next_round(body, &end.try_into().ok()?, played)?.into());
        Some(Draft::new(self.name.clone(), self.notes.clone(), sketch))
    }

    /// What is the same for just those puzzles that a rotation or a reflection makes of each other.
    pub(crate) fn shape(&self) -> Option<Vec<u32>> {
        dispatch!(&self.body, Body(body) => body.shape())
    }

    /// A hash of all that decides how it plays. Its name, its notes and its file's format do not count.
    pub(crate) fn fingerprint(&self) -> u64 {
        let numbers = dispatch!(&self.body, Body(body) => body.numbers());
        let bytes: Vec<u8> = numbers.into_iter().flat_map(u32::to_le_bytes).collect();
        xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, self.kind() as u64)
    }

    /// The legal moves, and where they lead.
    pub(crate) fn moves_from(&self, position: &Position) -> Vec<(Move, Position)> {
        let made = |step| Some((step, self.after(position, step)?));
        self.moves().into_iter().filter_map(made).collect()
    }

    pub(crate) fn is_won(&self, &position: &Position) -> bool {
        dispatch!(&self.body, Body(body) => position.try_into().is_ok_and(|own| body.is_won(&own)))
    }

    /// A proof that there is no solution, if that is plain without a search.
    pub(crate) fn obvious_proof(&self) -> Option<String> {
        dispatch!(&self.body, Body(body) => body.obvious_proof())
    }

    /// The start and the position after each move, up to the first move that cannot be made.
    pub(crate) fn replay(&self, moves: &[Move]) -> impl Iterator<Item = Position> {
        let mut moves = moves.iter();
        let next = move |position: &Position| self.after(position, *moves.next()?);
        std::iter::successors(Some(self.start()), next)
    }

    /// Whether all the moves can be made, and the last leaves the puzzle won.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.replay(moves)
            .nth(moves.len())
            .is_some_and(|end| self.is_won(&end))
    }

    /// What the moves cost, up to the first that cannot be made. On a board or a globe each costs 1.
    pub(crate) fn cost(&self, moves: &[Move]) -> Cost {
        let cost = |(position, step): (Position, &Move)| dispatch!(&self.body, Body(body) => Some(Domain::cost(body, &position.try_into().ok()?, step.0.try_into().ok()?)));
        self.replay(moves)
            .zip(moves)
            .filter_map(cost)
            .fold(Cost::ZERO, |sum, cost| sum + cost)
    }

    /// "6 moves", or where moves have costs, "3 moves costing 418".
    pub(crate) fn measure(&self, moves: &[Move]) -> String {
        measure(self.kind(), moves.len(), self.cost(moves))
    }

    /// By how much `moves` are worse than the `best`, such as "2 moves longer" or "32 dearer".
    pub(crate) fn excess(&self, moves: &[Move], best: &[Move]) -> String {
        match self.kind().info().has_costs {
            true => format!(
                "{} dearer",
                Cost(self.cost(moves).0.saturating_sub(self.cost(best).0))
            ),
            false => format!(
                "{} longer",
                count_moves(moves.len().saturating_sub(best.len()))
            ),
        }
    }

    /// A position's own name, if positions have names.
    pub(crate) fn name_of(&self, &position: &Position) -> Option<String> {
        dispatch!(&self.body, Body(body) => body.name_of(&position.try_into().ok()?))
    }

    /// The move of this puzzle that is written so, in any letter case.
    pub fn parse_move(&self, text: &str) -> Option<Move> {
        let wanted = names::key(text);
        self.moves()
            .into_iter()
            .find(|step| names::key(&step.to_string()) == wanted)
    }

    /// The same puzzle, begun from one of its positions.
    pub(crate) fn starting_from(&self, &position: &Position) -> Self {
        dispatch!(&self.body, Body(body) => match position.try_into() {
            Ok(own) => Self::unnamed(body.starting_from(&own)),
            Err(_) => self.clone(),
        })
    }
}
