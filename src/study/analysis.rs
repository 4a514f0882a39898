//! What a designer wants to know after each edit. Each part of the analysis has a small budget, and
//! reports what it found within that budget.

use std::time::Instant;

use derive_more::Constructor;

use crate::puzzle::{
    Draft, Move, OptimalSolutions, Puzzle, RunError, SolutionOrProof, new_monitor,
};

use crate::search::{Bug, Control, Halt, Limits, Monitor, Stopped};
use crate::slide::{Board, Layout, Obstruction};

/// The seconds that each part of the analysis gets.
pub(crate) const SECONDS: u64 = 4;

/// What is known of a puzzle's optimum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Optimum {
    Known(SolutionOrProof<Move>),
    /// The budget ran out. There may still be a solution, which is not proven to be a shortest one.
    AtLeast {
        moves: u64,
        best: Option<Vec<Move>>,
    },
}

impl Optimum {
    pub(crate) fn of(puzzle: &Puzzle, limits: Limits, control: &Control) -> Result<Self, Halt> {
        let monitor = &mut new_monitor(limits, control);
        match puzzle.shortest(monitor) {
            Ok(answer) => Ok(Self::Known(answer)),
            Err(Stopped { halt, best }) if halt.is_limit() => Ok(Self::AtLeast {
                moves: monitor.counters().lower_bound,
                best,
            }),
            Err(stopped) => Err(stopped.halt),
        }
    }

    /// The shortest solution that is known.
    pub(crate) fn solution(&self) -> Option<&[Move]> {
        match self {
            Self::Known(answer) => answer.as_deref().ok(),
            Self::AtLeast { best, .. } => best.as_deref(),
        }
    }
}

/// The result, or `None` if a limit was reached.
pub(crate) fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(halt) if halt.is_limit() => Ok(None),
        other => other.map(Some),
    }
}

/// The obstacles and walls whose removal, one at a time, would leave the optimum as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Constructor)]
pub(crate) struct Idle {
    pub(crate) found: Vec<Obstruction>,
    pub(crate) tried: usize,
    pub(crate) all: usize,
}

pub(crate) enum Finding {
    Optimum(Optimum),
    /// The optimal solutions, or `None` if there are too many positions to count them.
    Solutions(Option<OptimalSolutions>),
}

/// Analyses a draft, and calls `send` with each finding as it is made. Each part of the analysis
/// gets the whole of `limits`.
pub(crate) fn analyse(
    draft: &Draft,
    limits: Limits,
    control: &Control,
    mut send: impl FnMut(Finding),
) -> Result<(), RunError> {
    let Ok(puzzle) = draft.puzzle() else {
        return Ok(());
    };
    let optimum = Optimum::of(&puzzle, limits, control)?;
    send(Finding::Optimum(optimum.clone()));
    if let Optimum::Known(Ok(moves)) = optimum {
        let all = match puzzle.optimal_solutions(moves.len(), &mut new_monitor(limits, control)) {
            Err(RunError::Halted(halt)) if halt.is_limit() => None,
            all => Some(all?),
        };
        send(Finding::Solutions(all));
    }
    Ok(())
}

/// Tries a board of this `optimum` without each of its obstacles and walls, until the time is up.
pub(crate) fn idle(
    layout: &Layout,
    optimum: usize,
    limits: Limits,
    control: &Control,
) -> Result<Idle, Halt> {
    let mut idle = Idle::new(Vec::new(), 0, layout.obstructions().count());
    let started = Instant::now();
    for obstruction in layout.obstructions() {
        let mut without = layout.clone();
        without.set(obstruction, false);
        let puzzle = Puzzle::unnamed(Board::new(without).map_err(|_| Bug::InvalidPuzzle)?);
        let monitor = &mut Monitor::new(
            limits.with_time(
                limits
                    .time
                    .map(|time| time.saturating_sub(started.elapsed())),
            ),
            control.clone(),
        );
        let Some(answer) = within_budget(puzzle.shortest(monitor).map_err(Halt::from))? else {
            break;
        };
        idle.tried += 1;
        if answer.is_ok_and(|moves| moves.len() == optimum) {
            idle.found.push(obstruction);
        }
    }
    Ok(idle)
}
