//! What every kind of puzzle must provide: [`Domain`], [`Sketching`] and [`Solving`].
//! `abilities.rs` has what only some kinds can do, and `domains/` has a file for each kind.

use std::fmt::Display;

use super::abilities::Abilities;
use super::kind::{Body, Kind, Position, Sketch, Step, dispatch};
use crate::search::support::all_shortest::Solutions;
use crate::search::{Cost, Counters, Halt, Heuristic, Monitor, Problem, Reversible, Stopped};

/// The facts about a kind of puzzle that do not depend on any one puzzle.
pub(crate) struct KindInfo {
    pub(crate) kind: Kind,
    /// The word for the kind in lists, such as "sliding".
    pub(crate) name: &'static str,
    /// One puzzle of the kind in a sentence, such as "a sliding puzzle".
    pub(crate) in_words: &'static str,
    /// The short word for one puzzle, such as "board".
    pub(crate) noun: &'static str,
    /// What [`Sketching::blank`] is, for the menu.
    pub(crate) blank_in_words: &'static str,
    /// The rule that a newcomer needs first, in a line.
    pub(crate) rule: &'static str,
    /// The rules for the help: a heading, and then paragraphs.
    pub(crate) rules: &'static [&'static str],
    /// The rules and the notation in one paragraph, for a sheet of paper.
    pub(crate) printed_rules: &'static str,
    /// Examples of moves, to show to someone who types a move.
    pub(crate) move_examples: &'static str,
    /// Each thing that a script can read, and what it is.
    pub(crate) script_fields: &'static [(&'static str, &'static str)],
}

/// A solution, or in words a proof that there is none.
pub(crate) type SolutionOrProof<Move> = Result<Vec<Move>, String>;

/// A well-formed puzzle of one kind, and its rules.
pub(crate) trait Domain: Sized + Into<Body> + 'static {
    /// The puzzle as an editor holds it. This type is `Self` for a kind whose puzzles cannot be
    /// unfinished.
    type Sketch: Clone + Into<Sketch>;
    type Position: Copy + Into<Position>;
    type Move: Notation;
    /// A position as this kind's heuristics read it. It may be [`Domain::Position`].
    type HeuristicInput: Copy + Into<Position>;
    const INFO: KindInfo;
    const ABILITIES: Abilities<Self>;

    /// Where a solution starts.
    fn first_position(&self) -> Self::Position;
    /// The same puzzle, begun from another of its positions.
    fn starting_from(&self, position: &Self::Position) -> Self;
    /// Every move that might be made in some position.
    fn moves(&self) -> Vec<Self::Move>;
    /// The position after a move, or `None` if it cannot be made there.
    fn after(&self, position: &Self::Position, step: Self::Move) -> Option<Self::Position>;
    /// A sentence on why a move cannot be made.
    fn why_illegal(_position: &Self::Position, _step: Self::Move) -> String {
        String::new()
    }

    fn is_won(&self, position: &Self::Position) -> bool;

    /// All that decides how the puzzle plays, as numbers. Wins are recorded under their hash, so
    /// the numbers must not change.
    fn numbers(&self) -> Vec<u32>;
}

/// How a kind's moves are written. The type of its moves implements this.
pub(crate) trait Notation: Copy + Display + Into<Step> {
    /// The move as a phrase, such as "Slide A down".
    fn describe(self) -> String;

    /// The move as someone who mixed up the directions would write it.
    fn mistaken_direction(self) -> Self {
        self
    }

    /// Every move that any puzzle of the kind can have, if those are few.
    fn every_move() -> Vec<Self> {
        Vec::new()
    }
}

/// How an editor holds a puzzle. Called by [`Draft`](super::Draft).
pub(crate) trait Sketching: Domain {
    /// What a new document starts from.
    fn blank() -> Self::Sketch;

    /// The puzzle, or in words what the sketch lacks.
    fn from_sketch(sketch: &Self::Sketch) -> Result<Self, String>;

    fn sketch(&self) -> &Self::Sketch;

    fn start(sketch: &Self::Sketch) -> Self::Position;
}

/// How a puzzle is searched. Called by `run.rs`, `explore.rs` and `solutions.rs`.
pub(crate) trait Solving: Domain {
    /// Builds the graph that the textbook algorithms search, and runs `task` on it.
    fn with_graph<T: GraphTask>(
        &self,
        task: T,
        heuristic: &dyn Heuristic<Self::HeuristicInput>,
        monitor: &mut Monitor,
    ) -> Result<T::Output, Halt>;

    /// A shortest solution by the quickest means, or in words a proof that there is none.
    fn shortest(
        &self,
        monitor: &mut Monitor,
    ) -> Result<SolutionOrProof<Self::Move>, Stopped<Self::Move>>;

    /// The first solution that turns up, or in words a proof that there is none.
    fn any_solution(&self, monitor: &mut Monitor) -> Result<SolutionOrProof<Self::Move>, Halt> {
        let answer = self.shortest(monitor)?;
        monitor.rule_out_below(answer.as_ref().map_or(0, Vec::len) as f64);
        Ok(answer)
    }

    /// All the solutions of `length` moves, the optimum, if there is a quicker way than with the
    /// default heuristic.
    fn all_shortest(
        &self,
        _length: u32,
        _: &mut Monitor,
    ) -> Result<Option<Solutions<Self::Move>>, Halt> {
        Ok(None)
    }

    /// The states expanded and the largest queue of breadth-first search, if one search serves for
    /// all puzzles of this kind. The first call makes that search, so it repays only a caller with
    /// many puzzles.
    fn shared_bfs_counters(&self, _: &mut Monitor) -> Result<Option<Counters>, Halt> {
        Ok(None)
    }

    /// Drops tables that earlier runs left behind, unless they fit in `room` bytes.
    fn shrink_tables(_room: usize) {}
}

impl Kind {
    pub(crate) fn info(self) -> &'static KindInfo {
        dispatch!(self, Kind as D => &D::INFO)
    }

    /// Whether puzzles of this kind have [`KnownGoals`](super::abilities::KnownGoals).
    pub(crate) fn has_known_goals(self) -> bool {
        dispatch!(self, Kind as D => D::ABILITIES.known_goals.is_some())
    }
}

/// A puzzle's graph, with the way back from its packed states to positions.
pub(crate) trait Graph: Problem<Move: Into<Step>> {
    /// How many of the graph's units make a cost of 1. The graph counts costs and estimates in
    /// whole units.
    fn cost_unit(&self) -> f64 {
        1.0
    }

    /// How far rounding alone can put an estimate above the cost of a path. Twelve twelfths, for
    /// example, may add up to slightly more than one.
    fn rounding_error(&self) -> f64 {
        1e-9
    }

    /// What a move costs, before it is rounded to the graph's unit.
    fn exact_cost(&self, _state: &Self::State, _step: &Self::Move) -> Cost {
        Cost::ONE
    }

    fn position(&self, state: &Self::State) -> Position;

    /// About how many positions there could be, whether or not the start leads to them.
    fn most_positions(&self) -> f64;

    /// A state's number in the order of the names, if positions have names.
    fn name_rank(&self, _state: &Self::State) -> u32 {
        0
    }

    /// The same graph, if it can be searched from its goal too.
    fn reversible(&self) -> Option<&dyn Reversible<State = Self::State, Move = Self::Move>> {
        None
    }
}

/// A task that can be run on any puzzle's graph. A closure cannot be generic, so this is a trait.
pub(crate) trait GraphTask {
    type Output;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<Self::Output, Halt>;
}
