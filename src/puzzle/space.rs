//! Hands generic code the graph of a puzzle, whichever kind it is, together with a heuristic for it.

use super::script::Evaluator;
use super::{Body, Heuristic, Move, Position, Puzzle, RequestError};
use crate::globe::heuristics::{self, PatternHeuristic};
use crate::globe::{GlobeProblem, Pairs, Turn};
use crate::search::trace::Tracer;
use crate::search::{self, Halt, Monitor, Outcome, Problem};
use crate::slide::space::{Narrow, Packed, SlideProblem, Wide, is_narrow};
use crate::slide::{Board, Relaxed, Slide};

/// A puzzle's graph, with the way back from its own types to those that all puzzles share.
pub(crate) trait Space: Problem {
    fn position(&self, state: &Self::State) -> Position;

    fn step(step: Self::Move) -> Move;

    /// The graph from the goal outwards, if there is one goal and all moves can be undone.
    fn seen_from_goal(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// Bidirectional search, on the same condition.
    fn bibfs(&self, _: &mut Monitor, _: &mut impl Tracer<Self::State>) -> Outcome<Self::Move> {
        Err(Halt::Failed("this puzzle cannot be searched from its goal".to_owned()))
    }
}

impl Space for GlobeProblem {
    fn position(&self, state: &Pairs) -> Position {
        Position::Globe(state.arrangement())
    }

    fn step(turn: Turn) -> Move {
        Move::turn(turn)
    }

    fn seen_from_goal(&self) -> Option<Self> {
        Some(Self(Pairs::SOLVED))
    }

    fn bibfs(&self, monitor: &mut Monitor, tracer: &mut impl Tracer<Pairs>) -> Outcome<Turn> {
        search::bibfs::traced(self, monitor, tracer)
    }
}

impl<State: Packed> Space for SlideProblem<State> {
    fn position(&self, state: &State) -> Position {
        Position::Slide(self.tokens(state))
    }

    fn step(slide: Slide) -> Move {
        Move::slide(slide)
    }
}

/// Work that can be done on any puzzle's graph. A closure cannot be generic, so this is a trait.
pub(crate) trait Task {
    type Output;

    fn run<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        monitor: &mut Monitor,
    ) -> Result<Self::Output, Halt>;
}

/// Code of your own that works on any [`Problem`], such as another algorithm. See [`Puzzle::explore`].
pub trait Explorer {
    /// What it finds.
    type Output;

    /// Called once, with the very graph and heuristic that the built-in algorithms use.
    fn explore<P: Problem>(self, problem: &P, heuristic: &dyn search::Heuristic<P::State>) -> Self::Output;
}

struct Exploring<E>(E);

impl<E: Explorer> Task for Exploring<E> {
    type Output = E::Output;

    fn run<S: Space>(
        self,
        space: &S,
        heuristic: &dyn search::Heuristic<S::State>,
        _: &mut Monitor,
    ) -> Result<E::Output, Halt> {
        Ok(self.0.explore(space, heuristic))
    }
}

struct Scripted<'a, S>(&'a S, Evaluator);

impl<S: Space> search::Heuristic<S::State> for Scripted<'_, S> {
    fn estimate(&self, state: &S::State) -> Result<f64, Halt> {
        self.1.estimate(&self.0.position(state))
    }
}

impl Puzzle {
    /// Gives `explorer` this puzzle as a [`Problem`].
    ///
    /// # Errors
    /// If the heuristic does not suit the puzzle or cannot be prepared, or the puzzle is a globe that cannot be solved.
    pub fn explore<E: Explorer>(
        &self,
        heuristic: &Heuristic,
        explorer: E,
    ) -> Result<E::Output, RequestError> {
        let explored = self.perform(Exploring(explorer), heuristic, &mut Monitor::default());
        explored.map_err(|halt| RequestError::Failed(halt.to_string()))
    }

    /// Prepares the graph and the heuristic, and runs `task` on them.
    pub(crate) fn perform<T: Task>(
        &self,
        task: T,
        heuristic: &Heuristic,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        match &self.body {
            Body::Slide(board) if is_narrow(board) => {
                self.on_board::<Narrow, T>(board, task, heuristic, monitor)
            }
            Body::Slide(board) => self.on_board::<Wide, T>(board, task, heuristic, monitor),
            Body::Globe(globe) => {
                let space =
                    GlobeProblem(Pairs::of(&globe.tiles).map_err(|why| Halt::Failed(why.to_string()))?);
                match heuristic {
                    Heuristic::Tiles => task.run(&space, &heuristics::tiles, monitor),
                    Heuristic::Pattern => task.run(&space, &PatternHeuristic::usual(monitor)?, monitor),
                    Heuristic::PatternLarge => task.run(&space, &PatternHeuristic::large(monitor)?, monitor),
                    _ => self.on_any(&space, task, heuristic, monitor),
                }
            }
        }
    }

    fn on_board<State: Packed, T: Task>(
        &self,
        board: &Board,
        task: T,
        heuristic: &Heuristic,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        let space = SlideProblem::<State>::new(board, monitor)?;
        if *heuristic != Heuristic::Relaxed {
            return self.on_any(&space, task, heuristic, monitor);
        }
        let relaxed = Relaxed::new(board, monitor)?;
        task.run(&space, &|state: &State| relaxed.estimate(&space.tokens(state)), monitor)
    }

    fn on_any<S: Space, T: Task>(
        &self,
        space: &S,
        task: T,
        heuristic: &Heuristic,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt> {
        match heuristic {
            Heuristic::Zero => task.run(space, &|_: &S::State| 0.0, monitor),
            Heuristic::Script(script) => {
                task.run(space, &Scripted(space, Evaluator::new(script, self, monitor)?), monitor)
            }
            other => Err(Halt::Failed(
                RequestError::Unsuitable { name: other.to_string(), kind: self.kind() }.to_string(),
            )),
        }
    }
}
