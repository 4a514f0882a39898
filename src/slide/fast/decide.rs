//! Whether a board can be won at all. That takes any path, or any proof that there is none.

use super::backward;
use super::parking::{self, ParkingEstimate};
use crate::search::{self, Halt, Monitor};
use crate::slide::graph::{BoardGraph, Narrow, Packed, Wide, is_narrow};
use crate::slide::heuristics::relaxed::Relaxed;
use crate::slide::{Board, Goal};

/// A proof that a board cannot be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Proof {
    #[error("The targets must all be covered at once, but there are too few tokens for them.")]
    TooFewTokens,
    #[error("The tokens could not get to the targets even if they could stop anywhere.")]
    CutOff,
    #[error(
        "Working back from the targets finds every position that could win, and the start is not among them."
    )]
    NothingLeadsThere,
    #[error("Every position that can be reached has been ruled out: none of them wins.")]
    Exhausted,
}

/// The proofs that take a few milliseconds at most.
pub(super) fn quick_proof(
    board: &Board,
    relaxed: &Relaxed,
    monitor: &mut Monitor,
) -> Result<Option<Proof>, Halt> {
    if board.goal == Goal::All && board.demands().is_none() {
        return Ok(Some(Proof::TooFewTokens));
    }
    if relaxed.moves(&board.start()).is_infinite() {
        return Ok(Some(Proof::CutOff));
    }
    // On a small board it is as quick to try every position.
    if board.area() < 1024 {
        Ok(None)
    } else {
        work_backward(board, 100_000, monitor)
    }
}

fn work_backward(
    board: &Board,
    expansions: u64,
    monitor: &mut Monitor,
) -> Result<Option<Proof>, Halt> {
    let refuted = monitor.attempt(expansions, |monitor| backward::refutes(board, monitor))?;
    Ok((refuted == Some(true)).then_some(Proof::NothingLeadsThere))
}

/// A proof that the board cannot be won, or `None` if it can.
pub(crate) fn disprove(board: &Board, monitor: &mut Monitor) -> Result<Option<Proof>, Halt> {
    if is_narrow(board) {
        disprove_as::<Narrow>(board, monitor)
    } else {
        disprove_as::<Wide>(board, monitor)
    }
}

fn disprove_as<State: Packed>(board: &Board, monitor: &mut Monitor) -> Result<Option<Proof>, Halt> {
    let relaxed = Relaxed::new(board, monitor)?;
    if let Some(proof) = quick_proof(board, &relaxed, monitor)? {
        return Ok(Some(proof));
    }
    let problem = BoardGraph::<State>::merging(board, board.interchangeable(), monitor)?;
    let verdict = |path: Option<_>| path.is_none().then_some(Proof::Exhausted);
    if !parking::takes(board) {
        return search::greedy(
            &problem,
            &|state: &State| relaxed.moves(&problem.tokens(state)),
            monitor,
        )
        .map(verdict);
    }
    let parking = ParkingEstimate::new(board, &problem.stops, monitor)?;
    let forward = |monitor: &mut Monitor| {
        let estimate = |state: &State| parking.estimate(&problem.tokens(state));
        search::greedy(&problem, &estimate, monitor).map(verdict)
    };
    // Either direction may be the short one, so each gets a fair try before the forward search gets the rest.
    if let Some(answer) = monitor.attempt(8_000_000, forward)? {
        return Ok(answer);
    }
    work_backward(board, 8_000_000, monitor)?
        .map_or_else(|| forward(monitor), |proof| Ok(Some(proof)))
}
