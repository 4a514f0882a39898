//! What a designer wants to know after each edit. Every part has a small budget, and tells what it found within it.

use std::time::Instant;

use crate::puzzle::space::{Space, Task};
use crate::puzzle::{Answer, Body, Draft, Heuristic, Move, Puzzle, Sketch};
use crate::search::optimal::Solutions;
use crate::search::{self, Control, Halt, Limits, Monitor};
use crate::slide::heat::Heat;
use crate::slide::{Board, Layout, Obstruction};

/// The usual time for each part.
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
        let monitor = &mut Monitor::new(limits, control.clone());
        if let Some(answer) = within_budget(puzzle.shortest(monitor))? {
            return Ok(Self::Known(answer));
        }
        Ok(match within_budget(puzzle.disprove(&mut Monitor::new(limits, control.clone())))? {
            Some(Some(proof)) => Self::Known(Err(proof)),
            decided => Self::AtLeast { moves: monitor.counters().lower_bound, solvable: decided.is_some() },
        })
    }
}

/// `None` if a limit was reached.
pub(crate) fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(halt) if halt.is_limit() => Ok(None),
        other => other.map(Some),
    }
}

/// The obstacles and walls whose removal, one at a time, would leave the optimum as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Idle {
    pub(crate) found: Vec<Obstruction>,
    pub(crate) tried: usize,
    pub(crate) all: usize,
}

pub(crate) enum Finding {
    Optimum(Optimum),
    Heat(Heat),
    /// `None` if there are too many positions to count the optimal solutions.
    Solutions(Option<Solutions<Move>>),
    Idle(Idle),
}

/// Tells each finding as it is made. Each part has `limits` to itself. `token` restricts the heat map to one token.
pub(crate) fn analyse(
    draft: &Draft,
    token: Option<usize>,
    limits: Limits,
    control: &Control,
    mut tell: impl FnMut(Finding),
) -> Result<(), Halt> {
    let fresh = || Monitor::new(limits, control.clone());
    let puzzle = draft.puzzle().ok();
    let optimum = puzzle.as_ref().map(|puzzle| Optimum::of(puzzle, limits, control)).transpose()?;
    optimum.clone().map(Finding::Optimum).into_iter().for_each(&mut tell);
    let solved = match (&puzzle, optimum) {
        (Some(puzzle), Some(Optimum::Known(Ok(moves)))) => Some((puzzle, moves.len())),
        _ => None,
    };
    if let Some((puzzle, length)) = solved {
        let all =
            puzzle.perform(AllShortest(length as u32), &Heuristic::default_for(puzzle.kind()), &mut fresh());
        tell(Finding::Solutions(within_budget(all)?));
    }
    if let Sketch::Slide(layout) = &draft.sketch {
        tell(Finding::Heat(Heat::of(layout, token, u32::MAX, &mut fresh())?));
        if let Some((_, length)) = solved {
            tell(Finding::Idle(idle(layout, length, limits, control)?));
        }
    }
    Ok(())
}

struct AllShortest(u32);

impl Task for AllShortest {
    type Output = Solutions<Move>;

    fn run<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        monitor: &mut Monitor,
    ) -> Result<Solutions<Move>, Halt> {
        Solutions::find(space, heuristic, self.0, S::step, monitor)
    }
}

fn idle(layout: &Layout, optimum: usize, limits: Limits, control: &Control) -> Result<Idle, Halt> {
    let mut idle = Idle { all: layout.obstructions().count(), ..Idle::default() };
    let started = Instant::now();
    for obstruction in layout.obstructions() {
        let mut without = layout.clone();
        without.set(obstruction, false);
        let puzzle =
            Puzzle::unnamed(Body::Slide(Board::new(without).map_err(|flaw| Halt::Failed(flaw.to_string()))?));
        let monitor = &mut Monitor::new(
            Limits { time: limits.time.map(|time| time.saturating_sub(started.elapsed())), ..limits },
            control.clone(),
        );
        let Some(answer) = within_budget(puzzle.shortest(monitor))? else { break };
        idle.tried += 1;
        if answer.is_ok_and(|moves| moves.len() == optimum) {
            idle.found.push(obstruction);
        }
    }
    Ok(idle)
}
