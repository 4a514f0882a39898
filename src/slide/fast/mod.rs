//! The tuned solvers. Each states which boards it takes, and [`solve`] picks the quickest that applies.

pub(super) mod backward;
pub(crate) mod decide;
mod hero;
mod pair;
mod parking;

use self::decide::{Proof, quick_proof};
use super::graph::{BoardGraph, Narrow, Packed, Wide, is_narrow};
use super::heuristics::relaxed::Relaxed;
use super::{Board, Slide};
use crate::search::{self, Halt, Monitor, Outcome};

/// A shortest solution, or a proof that there is none.
pub(crate) fn solve(
    board: &Board,
    monitor: &mut Monitor,
) -> Result<Result<Vec<Slide>, Proof>, Halt> {
    let relaxed = Relaxed::new(board, monitor)?;
    if let Some(proof) = quick_proof(board, &relaxed, monitor)? {
        return Ok(Err(proof));
    }
    let path = if hero::takes(board, monitor) {
        hero::solve(board, &relaxed, monitor)?
    } else if pair::takes(board, monitor) {
        pair::solve(board, &relaxed, monitor)?
    } else if is_narrow(board) {
        general::<Narrow>(board, &relaxed, monitor)?
    } else {
        general::<Wide>(board, &relaxed, monitor)?
    };
    Ok(path.ok_or(Proof::Exhausted))
}

/// For any board: A*, on the graph in which interchangeable tokens have no letters.
fn general<State: Packed>(
    board: &Board,
    relaxed: &Relaxed,
    monitor: &mut Monitor,
) -> Outcome<Slide> {
    let graph = BoardGraph::<State>::merging(board, board.interchangeable(), monitor)?;
    let estimate = |state: &State| relaxed.moves(&graph.tokens(state));
    let path = search::astar(&graph, &estimate, monitor)?;
    Ok(path.map(|path| graph.relabel(&path)).transpose()?)
}
