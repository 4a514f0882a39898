//! Proves a two-token board unsolvable by working back from its targets.
//!
//! A large board has too many positions to try them all, but a target that cannot be reached usually has few
//! that lead to it. This search lists those. Where a token reaches the target with no help, the other may be
//! *anywhere*: that ignores that it may be in the way, and so lists too much, which is safe. If the start is
//! not on the list, there is no solution. If it is, nothing has been proven.

use super::{Board, Direction, Goal, Square};
use crate::search::{self, Halt, Monitor, Problem};

const ANYWHERE: Square = Square::new(u16::MAX, u16::MAX);

/// Its first state, with both tokens anywhere, stands for having won.
struct Backward<'a>(&'a Board);

/// Whether it found a proof.
pub(super) fn refutes(board: &Board, monitor: &mut Monitor) -> Result<bool, Halt> {
    Ok(board.tokens.len() == 2 && search::bfs(&Backward(board), monitor)?.is_none())
}

impl Backward<'_> {
    fn winning(&self) -> Vec<[Square; 2]> {
        let board = self.0;
        let demands = board.demands().filter(|_| board.goal == Goal::All).unwrap_or_default();
        if let [first, second] = demands[..] {
            let orders = [[first, second], [second, first]].into_iter();
            return orders.filter(|[a, b]| a.accepts(0) && b.accepts(1)).map(|[a, b]| [a.at, b.at]).collect();
        }
        let by_first = board.goals_of(0).into_iter().map(|goal| [goal, ANYWHERE]);
        by_first.chain(board.goals_of(1).into_iter().map(|goal| [ANYWHERE, goal])).collect()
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
            && state.iter().zip(&self.0.tokens).all(|(at, start)| at == start || *at == ANYWHERE)
    }

    fn successors(&self, state: &[Square; 2], out: &mut Vec<((), [Square; 2])>) {
        if *state == self.start() {
            return out.extend(self.winning().into_iter().map(|state| ((), state)));
        }
        for mover in (0..2).filter(|&mover| state[mover] != ANYWHERE) {
            for way in Direction::ALL {
                // To have stopped here, the mover must have met a wall or the other token.
                let other = match self.0.passage(state[mover], way) {
                    None => state[1 - mover],
                    Some(ahead) if [ahead, ANYWHERE].contains(&state[1 - mover]) => ahead,
                    Some(_) => continue,
                };
                let origins = self.0.ray(state[mover], way.reversed()).take_while(|&origin| origin != other);
                out.extend(
                    origins.map(|origin| ((), if mover == 0 { [origin, other] } else { [other, origin] })),
                );
            }
        }
    }
}
