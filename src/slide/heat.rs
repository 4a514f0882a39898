//! The fewest moves that stop a token on each square.

use std::ops::ControlFlow;

use super::graph::{BoardGraph, Narrow, Packed, Wide, is_narrow};
use super::{Board, Layout, Square, Target};
use crate::search::support::fifo_queue::visit_all;
use crate::search::{Halt, Monitor};

#[derive(Clone, Debug, PartialEq, Eq)]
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
        let mut heat = Self {
            moves: vec![None; layout.area()],
            cut_at: None,
        };
        let mut aimless = layout.clone();
        aimless.targets = layout
            .tokens
            .iter()
            .take(1)
            .map(|&at| Target { at, owner: token })
            .collect();
        let Ok(board) = Board::new(aimless) else {
            return Ok(heat);
        };
        let fill = if is_narrow(&board) {
            Self::fill::<Narrow>
        } else {
            Self::fill::<Wide>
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
        let mut unknown = board
            .squares()
            .filter(|&square| !board.is_obstacle(square))
            .count();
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
        layout
            .squares()
            .filter(|&square| self.moves[layout.index(square)] == Some(moves))
            .collect()
    }
}
