//! A number for each square: what it would take if the only target were there. The optional rules are left out.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::graph::BoardGraph;
use super::packing::{Narrow, Packed, Wide, is_narrow};
use super::{Board, Goal, Layout, Rules, Square, Target, fast};
use crate::search::support::fifo_queue::visit_all;
use crate::search::{Halt, Monitor};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heat {
    /// The fewest moves that stop a token on each square, in reading order.
    pub(crate) moves: Vec<Option<u32>>,
    /// Set if the search ended early: it found every square that takes fewer moves than this.
    pub(crate) cut_at: Option<u32>,
    /// The limit that ended it, if one did.
    pub(super) limit: Option<Halt>,
}

/// The board with one target, or `None` if it has no token.
fn aimed(layout: &Layout, at: Square, token: Option<usize>) -> Option<Board> {
    let mut aimed = layout.clone();
    (aimed.targets, aimed.goal, aimed.rules) =
        (vec![Target::new(at, token)], Goal::Any, Rules::default());
    Board::new(aimed).ok()
}

impl Heat {
    /// Counts any token, or only `token`. Targets play no part. Running into a limit is no error:
    /// the map then holds what is known. So it does after `most` moves.
    pub(crate) fn of(
        layout: &Layout,
        token: Option<usize>,
        most: u32,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let mut heat = Self {
            moves: vec![None; layout.area()],
            cut_at: None,
            limit: None,
        };
        let Some(board) = layout
            .tokens
            .first()
            .and_then(|&at| aimed(layout, at, token))
        else {
            return Ok(heat);
        };
        let fill = match is_narrow(&board) {
            true => Self::fill::<Narrow>,
            false => Self::fill::<Wide>,
        };
        match fill(&mut heat, &board, most, monitor) {
            Ok(true) => heat.cut_at = None,
            Err(halt) if !halt.is_limit() => return Err(halt),
            ended => heat.limit = ended.err(),
        }
        Ok(heat)
    }

    /// Fills in the map, and says whether it is complete.
    fn fill<State: Packed>(
        &mut self,
        board: &Board,
        most: u32,
        monitor: &mut Monitor,
    ) -> Result<bool, Halt> {
        self.cut_at = Some(0);
        let problem = BoardGraph::<State>::merging(board, board.interchangeable(), monitor)?;
        let is_open = |&square: &Square| !board.is_obstacle(square);
        let mut unknown = board.squares().filter(is_open).count();
        let exhausted = visit_all(&problem, monitor, |state, depth| {
            self.cut_at = Some(depth);
            if depth > most {
                return ControlFlow::Break(());
            }
            for (token, &at) in problem.tokens(state).iter().enumerate() {
                let moves = &mut self.moves[board.index(at)];
                if moves.is_none() && board.targets[0].accepts(token) {
                    *moves = Some(depth);
                    unknown -= 1;
                }
            }
            if unknown == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        Ok(exhausted || unknown == 0)
    }

    /// For each square, how many distinct solutions take its fewest moves. The nearest squares are counted first,
    /// and those that the limits leave no room for stay blank.
    pub(crate) fn distinct_counts(
        &self,
        layout: &Layout,
        token: Option<usize>,
        monitor: &mut Monitor,
    ) -> Result<Vec<Option<u32>>, Halt> {
        let mut counts = vec![None; layout.area()];
        let known = self
            .moves
            .iter()
            .zip(0..)
            .filter_map(|(moves, index)| Some(((*moves)?, index)));
        for (moves, index) in known.sorted() {
            let Some(board) = aimed(layout, layout.square(index), token) else {
                break;
            };
            match monitor.attempt(u64::MAX, |monitor| {
                fast::distinct_count(&board, moves, monitor)
            }) {
                Ok(count) => {
                    counts[index] = count.flatten().and_then(|count| count.try_into().ok())
                }
                Err(halt) if halt.is_limit() => break,
                Err(halt) => return Err(halt),
            }
        }
        Ok(counts)
    }

    /// The most moves that a square is known to take.
    pub(crate) fn hardest(&self) -> Option<u32> {
        self.moves.iter().flatten().copied().max()
    }

    pub(crate) fn squares_at(&self, layout: &Layout, moves: u32) -> Vec<Square> {
        let takes_that = |&square: &Square| self.moves[layout.index(square)] == Some(moves);
        layout.squares().filter(takes_that).collect()
    }
}
