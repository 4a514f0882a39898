//! What a designer wants to know after each edit. Every part has a small budget, and tells what it found within it.

use std::time::Instant;

use derive_more::Constructor;

use crate::puzzle::domain::{Graph, GraphTask};
use crate::puzzle::{Answer, Draft, Heuristic, Move, Puzzle, RunError, new_monitor};
use crate::search::support::all_shortest::Solutions;
use crate::search::{self, Bug, Control, Halt, Limits, Monitor};
use crate::slide::heat::Heat;
use crate::slide::{Board, Layout, Obstruction};

/// The seconds that each part of the analysis gets.
pub(crate) const SECONDS: u64 = 4;

/// What is known of a puzzle's optimum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Optimum {
    Known(Answer),
    /// The budget ran out. It may still be known that there is some solution.
    AtLeast {
        moves: u64,
        solvable: bool,
    },
}

impl Optimum {
    pub(crate) fn of(puzzle: &Puzzle, limits: Limits, control: &Control) -> Result<Self, Halt> {
        let monitor = &mut new_monitor(limits, control);
        if let Some(answer) = within_budget(puzzle.shortest(monitor))? {
            return Ok(Self::Known(answer));
        }
        let decided = within_budget(puzzle.disprove(&mut new_monitor(limits, control)))?;
        Ok(match decided {
            Some(Some(proof)) => Self::Known(Err(proof)),
            _ => Self::AtLeast {
                moves: monitor.counters().lower_bound,
                solvable: decided.is_some(),
            },
        })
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
    Heat(Heat),
    /// The optimal solutions, or `None` if there are too many positions to count them.
    Solutions(Option<Solutions<Move>>),
    Idle(Idle),
}

/// Tells each finding as it is made. Each part has `limits` to itself. `token` restricts the heat map to one token.
pub(crate) fn analyse(
    draft: &Draft,
    token: Option<usize>,
    limits: Limits,
    control: &Control,
    mut send: impl FnMut(Finding),
) -> Result<(), RunError> {
    let fresh = || new_monitor(limits, control);
    let puzzle = draft.puzzle().ok();
    let optimum_of = |puzzle| Optimum::of(puzzle, limits, control);
    let optimum = puzzle.as_ref().map(optimum_of).transpose()?;
    if let Some(optimum) = &optimum {
        send(Finding::Optimum(optimum.clone()));
    }
    let solved = match (&puzzle, optimum) {
        (Some(puzzle), Some(Optimum::Known(Ok(moves)))) => Some((puzzle, moves.len())),
        _ => None,
    };
    if let Some((puzzle, length)) = solved {
        let heuristic = Heuristic::default_for(puzzle.kind());
        let all = match puzzle.with_graph(AllShortest(length as u32), &heuristic, &mut fresh()) {
            Err(RunError::Halted(halt)) if halt.is_limit() => None,
            all => Some(all?),
        };
        send(Finding::Solutions(all));
    }
    if let Ok(layout) = <&Layout>::try_from(&draft.sketch) {
        let heat = Heat::of(layout, token, u32::MAX, &mut fresh())?;
        send(Finding::Heat(heat));
        if let Some((_, length)) = solved {
            send(Finding::Idle(idle(layout, length, limits, control)?));
        }
    }
    Ok(())
}

struct AllShortest(u32);

impl GraphTask for AllShortest {
    type Output = Solutions<Move>;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn search::Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<Self::Output, Halt> {
        Solutions::find(graph, heuristic, self.0, Move::new, monitor)
    }
}

fn idle(layout: &Layout, optimum: usize, limits: Limits, control: &Control) -> Result<Idle, Halt> {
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
        let Some(answer) = within_budget(puzzle.shortest(monitor))? else {
            break;
        };
        idle.tried += 1;
        if answer.is_ok_and(|moves| moves.len() == optimum) {
            idle.found.push(obstruction);
        }
    }
    Ok(idle)
}
