//! The fewest moves that stop a token on each square.

use std::ops::ControlFlow;

use derive_more::Constructor;

use super::graph::{BoardGraph, Narrow, Packed, Wide, is_narrow};
use super::{Board, Layout, Square, Target};
use crate::search::support::fifo_queue::visit_all;
use crate::search::{Halt, Monitor};

#[derive(Clone, Debug, PartialEq, Eq, Constructor)]
pub(crate) struct Heat {
    /// The fewest moves for each square, in reading order.
    pub(crate) moves: Vec<Option<u32>>,
    /// Set if the search ended early: it found every square that takes fewer moves than this.
    pub(crate) cut_at: Option<u32>,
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
        let mut heat = Self::new(vec![None; layout.area()], None);
        let mut aimless = layout.clone();
        let first = layout.tokens.first();
        aimless.targets = Vec::from_iter(first.map(|&at| Target::new(at, token)));
        let Ok(board) = Board::new(aimless) else {
            return Ok(heat);
        };
        let fill = match is_narrow(&board) {
            true => Self::fill::<Narrow>,
            false => Self::fill::<Wide>,
        };
        match fill(&mut heat, &board, most, monitor) {
            Ok(true) => heat.cut_at = None,
            Err(halt) if !halt.is_limit() => return Err(halt),
            _ => {}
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

    /// The most moves that a square is known to take.
    pub(crate) fn hardest(&self) -> Option<u32> {
        self.moves.iter().flatten().copied().max()
    }

    pub(crate) fn squares_at(&self, layout: &Layout, moves: u32) -> Vec<Square> {
        let takes_that = |&square: &Square| self.moves[layout.index(square)] == Some(moves);
        layout.squares().filter(takes_that).collect()
    }
}
