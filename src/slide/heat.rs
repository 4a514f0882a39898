//! A heat map: for each square, the moves that the board would take if its only target were there.
//! The board's rules apply.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::graph::BoardGraph;
use super::packing::{Narrow, Packed, Wide, is_narrow};
use super::{Axes, Board, Direction, Goal, Layout, Rules, Square, Target, fast};
use crate::search::support::fifo_queue::visit_all;
use crate::search::{Bug, Halt, Monitor};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heat {
    /// The fewest moves that stop a token on each square, in reading order.
    pub(crate) moves: Vec<Option<u32>>,
    /// Set if the search ended early. Every square that takes fewer moves than this was still
    /// found.
    pub(crate) cut_at: Option<u32>,
}

/// The board with one target, or `None` if it has no token.
fn aimed(layout: &Layout, at: Square, token: Option<usize>) -> Option<Board> {
    let mut aimed = layout.clone();
    (aimed.targets, aimed.goal) = (vec![Target::new(at, token)], Goal::Any);
    Board::new(aimed).ok()
}

impl Heat {
    /// The heat map for any token, or only for `token`. The layout's own targets play no part.
    /// Running into a limit is no error: the map then holds what is known.
    pub(crate) fn of(
        layout: &Layout,
        token: Option<usize>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let mut heat = Self {
            moves: vec![None; layout.area()],
            cut_at: None,
        };
        // One search serves every square, so no square may stop its slides.
        let mut open = layout.clone();
        open.rules.targets_stop = false;
        let Some(board) = layout
            .tokens
            .first()
            .and_then(|&at| aimed(&open, at, token))
        else {
            return Ok(heat);
        };
        heat.cut_at = Some(0);
        let Rules {
            must_turn,
            targets_stop,
        } = layout.rules;
        let filled = if must_turn && targets_stop {
            heat.solve_each_square(layout, token, monitor)
        } else if is_narrow(&board) {
            heat.fill::<Narrow>(&board, targets_stop, monitor)
        } else {
            heat.fill::<Wide>(&board, targets_stop, monitor)
        };
        match filled {
            Ok(()) => heat.cut_at = None,
            Err(halt) if halt.is_limit() => {}
            Err(halt) => return Err(halt),
        }
        Ok(heat)
    }

    /// One breadth-first search. If `targets_stop`, a token wins a square as soon as it slides onto
    /// it.
    fn fill<State: Packed>(
        &mut self,
        board: &Board,
        targets_stop: bool,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        let graph = BoardGraph::<State>::merging(board, board.interchangeable(), monitor)?;
        let mut unknown = board
            .squares()
            .filter(|&square| !board.is_obstacle(square))
            .count();
        visit_all(&graph, monitor, |state, depth| {
            self.cut_at = Some(depth);
            let tokens = graph.tokens(state);
            let mut reach = |square, moves| {
                let known = &mut self.moves[board.index(square)];
                unknown -= usize::from(known.is_none());
                *known = Some(known.map_or(moves, |known| known.min(moves)));
            };
            for token in (0..tokens.len()).filter(|&token| board.targets[0].accepts(token)) {
                if !board.rules.must_turn || tokens.axes[token] == Axes::BOTH {
                    reach(tokens[token], depth);
                }
                for direction in Direction::ALL.into_iter().filter(|_| targets_stop) {
                    let passed = board
                        .ray(tokens[token], direction)
                        .take_while(|at| !tokens.contains(at));
                    for square in passed {
                        reach(square, depth + 1);
                    }
                }
            }
            match unknown {
                0 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        })?;
        Ok(())
    }

    /// A target that stops a token before it has turned changes the moves that follow, so each
    /// square needs its own search.
    fn solve_each_square(
        &mut self,
        layout: &Layout,
        token: Option<usize>,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        for square in layout
            .squares()
            .filter(|&square| !layout.is_obstacle(square))
        {
            let board = aimed(layout, square, token).ok_or(Bug::InvalidPuzzle)?;
            let solved =
                monitor.attempt(u64::MAX, |monitor| Ok(fast::shortest(&board, monitor)?))?;
            let slides = solved.ok_or(Halt::MemoryLimit)?.ok();
            self.moves[layout.index(square)] = slides.map(|slides| slides.len() as u32);
        }
        Ok(())
    }

    /// For each square, how many distinct solutions take its fewest moves. The nearest squares are
    /// counted first, and those that the limits leave no room for stay blank.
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
}
