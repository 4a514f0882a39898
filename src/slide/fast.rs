//! Picks the quickest way to a shortest solution.

use super::decide::{Proof, quick_proof};
use super::space::{Narrow, Packed, SlideProblem, Wide, is_narrow};
use super::{Board, Relaxed, Slide, hero, pair};
use crate::search::{self, Halt, Monitor, Outcome};

/// A shortest solution, or a proof that there is none.
pub(crate) fn solve(board: &Board, monitor: &mut Monitor) -> Result<Result<Vec<Slide>, Proof>, Halt> {
    let relaxed = Relaxed::new(board, monitor)?;
    if let Some(proof) = quick_proof(board, &relaxed, monitor)? {
        return Ok(Err(proof));
    }
    let path = match hero::solve(board, &relaxed, monitor).or_else(|| pair::solve(board, &relaxed, monitor)) {
        Some(outcome) => outcome,
        None if is_narrow(board) => general::<Narrow>(board, &relaxed, monitor),
        None => general::<Wide>(board, &relaxed, monitor),
    };
    Ok(path?.ok_or(Proof::Exhausted))
}

/// For any board: A*, on the graph in which interchangeable tokens have no letters.
fn general<State: Packed>(board: &Board, relaxed: &Relaxed, monitor: &mut Monitor) -> Outcome<Slide> {
    let problem = SlideProblem::<State>::merging(board, board.interchangeable(), monitor)?;
    let path = search::astar(&problem, &|state: &State| relaxed.estimate(&problem.tokens(state)), monitor)?;
    path.map(|path| problem.relabel(&path).ok_or_else(lost_path)).transpose()
}

/// What to say if a solution does not replay, which would be a fault in the solver.
pub(super) fn lost_path() -> Halt {
    Halt::Failed("the solver found a solution that does not replay".to_owned())
}
