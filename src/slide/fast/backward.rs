//! Proves a two-token board unsolvable by working back from its targets.
//!
//! A large board has too many positions to try them all, but a target that cannot be reached usually has few
//! that lead to it. This search lists those. Where a token reaches the target with no help, the other may be
//! *anywhere*: that ignores that it may be in the way, and so lists too much, which is safe. If the start is
//! not on the list, there is no solution. If it is, nothing has been proven.

use crate::search::{self, Halt, Monitor, Problem};
use crate::slide::graph::Stops;
use crate::slide::{Board, Direction, Goal, Square};

const ANYWHERE: Square = Square::new(u16::MAX, u16::MAX);

/// The graph with its moves reversed. Its first state, with both tokens anywhere, stands for having won.
struct Backward<'a> {
    board: &'a Board,
    stops: Stops,
}

/// Whether this search finds a proof that the board cannot be won. It takes only boards with two tokens.
pub(in crate::slide) fn refutes(board: &Board, monitor: &mut Monitor) -> Result<bool, Halt> {
    if board.tokens.len() != 2 {
        return Ok(false);
    }
    let stops = Stops::new(board, monitor)?;
    Ok(search::bfs(&Backward { board, stops }, monitor)?.is_none())
}

impl Backward<'_> {
    fn winning(&self) -> Vec<[Square; 2]> {
        let board = self.board;
        let demands = board.demands().filter(|_| board.goal == Goal::All);
        let demands = demands.unwrap_or_default();
        if let [first, second] = demands[..] {
            let orders = [[first, second], [second, first]].into_iter();
            return orders
                .filter(|[a, b]| a.accepts(0) && b.accepts(1))
                .map(|[a, b]| [a.at, b.at])
                .collect();
        }
        let by_first = board.goals_of(0).into_iter().map(|goal| [goal, ANYWHERE]);
        by_first
            .chain(board.goals_of(1).into_iter().map(|goal| [ANYWHERE, goal]))
            .collect()
    }
}

impl Problem for Backward<'_> {
    type State = [Square; 2];
    type Move = ();

    fn start(&self) -> [Square; 2] {
        [ANYWHERE; 2]
    }

    fn is_goal(&self, state: &[Square; 2]) -> bool {
        *state != self.start()
            && state
                .iter()
                .zip(&self.board.tokens)
                .all(|(at, start)| at == start || *at == ANYWHERE)
    }

    fn successors(&self, state: &[Square; 2], out: &mut Vec<((), [Square; 2])>) {
        if *state == self.start() {
            return out.extend(self.winning().into_iter().map(|state| ((), state)));
        }
        for mover in (0..2).filter(|&mover| state[mover] != ANYWHERE) {
            for direction in Direction::ALL {
                let end = state[mover];
                let ends_here = |from: Square, other: Square| {
                    self.stops.from(from, &[other])[direction as usize] == end
                };
                // The other token, if it could be anywhere, may have to be just ahead for the slide to end here.
                let other = match state[1 - mover] {
                    ANYWHERE if !ends_here(end, ANYWHERE) => end.step(direction),
                    other => other,
                };
                let behind = self.board.ray(end, direction.reversed());
                let origins =
                    behind.take_while(|&origin| origin != other && ends_here(origin, other));
                out.extend(origins.map(|origin| {
                    (
                        (),
                        if mover == 0 {
                            [origin, other]
                        } else {
                            [other, origin]
                        },
                    )
                }));
            }
        }
    }
}
