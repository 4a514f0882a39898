//! What a kind of puzzle must provide. `domains/` has a file for each kind.

use std::fmt::Display;

use rhai::{Dynamic, Engine};

use super::kind::{Body, Kind, Position, Sketch, Step, dispatch};
use crate::puzzle::Cost;
use crate::search::support::all_shortest::Solutions;
use crate::search::{Halt, Heuristic, Monitor, Problem, Reversible, Stopped};

/// The facts about a kind of puzzle that need no puzzle to be known.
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
    /// What to expect of someone who types a move.
    pub(crate) move_examples: &'static str,
    /// Whether there is one goal, and every move can be undone. If so, implement [`Domain::goal`].
    pub(crate) reversible: bool,
    /// Whether it can be searched from its goals too. If so, implement [`Graph::reversible`].
    pub(crate) searches_backward: bool,
    /// Whether its moves may cost other than 1. Its positions are then few enough to draw a search on the puzzle itself.
    pub(crate) has_costs: bool,
    /// How its searches grow, if that is regular enough for a forecast.
    pub(crate) growth: Option<Growth>,
    /// Each thing that a script can read, and what it is.
    pub(crate) script_fields: &'static [(&'static str, &'static str)],
}

/// The numbers that a forecast rests on.
#[derive(Clone, Copy)]
pub(crate) struct Growth {
    /// How many times as many positions lie within one more move.
    pub(crate) positions_per_move: f64,
    /// The same for paths that visit no position twice, which are what a tree search follows.
    pub(crate) paths_per_move: f64,
    /// All the positions that can be reached.
    pub(crate) positions: f64,
}

/// A solution, or in words a proof that there is none.
pub(crate) type SolutionOrProof<Move> = Result<Vec<Move>, String>;

/// Makes the argument of a script's `estimate` from a position.
pub(crate) type ScriptState = Box<dyn Fn(Position) -> Dynamic>;

/// A well-formed puzzle of one kind, and its rules. The other traits here each serve one kind of caller.
pub(crate) trait Domain: Sized + Into<Body> + 'static {
    /// The puzzle as an editor holds it. It is `Self` if it cannot be unfinished.
    type Sketch: Clone + Into<Sketch>;
    type Position: Copy + Into<Position>;
    /// A move, which displays in notation.
    type Move: Copy + Display + Into<Step>;
    /// A position as this kind's heuristics read it. It may be [`Domain::Position`].
    type HeuristicInput: Copy + Into<Position>;
    const INFO: KindInfo;

    /// Where a solution starts.
    fn first_position(&self) -> Self::Position;
    /// The same puzzle, begun from another of its positions.
    fn starting_from(&self, position: &Self::Position) -> Self;
    /// Every move that might be made in some position.
    fn moves(&self) -> Vec<Self::Move>;
    /// The position after a move, or `None` if it cannot be made there.
    fn after(&self, position: &Self::Position, step: Self::Move) -> Option<Self::Position>;
    /// What a move that can be made costs.
    fn cost(&self, _position: &Self::Position, _step: Self::Move) -> Cost {
        Cost::ONE
    }

    fn is_won(&self, position: &Self::Position) -> bool;
    /// The only winning position, for a kind that is reversible.
    fn goal(&self) -> Option<Self::Position> {
        None
    }

    /// The puzzle of the next round, which starts from `end`, if this one can be played in rounds.
    /// `played` numbers the targets of the rounds so far.
    fn next_round(&self, _end: &Self::Position, _played: &[usize]) -> Option<Self::Sketch> {
        None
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

/// How moves are written. Called by [`Move`](super::Move).
pub(crate) trait Notation: Domain {
    /// A move as a phrase, such as "Slide A down".
    fn describe(step: Self::Move) -> String;

    /// A position's own name, if positions have names.
    fn name_of(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// Every move that any puzzle of the kind can have, if those are few.
    fn every_move() -> Vec<Self::Move> {
        Vec::new()
    }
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

    /// All the solutions of `length` moves, the optimum, if there is a quicker way than with the default heuristic.
    fn all_shortest(
        &self,
        _length: u32,
        _: &mut Monitor,
    ) -> Result<Option<Solutions<Self::Move>>, Halt> {
        Ok(None)
    }

    /// Whether all moves cost the same, so that the fewest moves are the cheapest.
    fn has_one_cost(&self) -> bool {
        true
    }

    /// A sentence on an estimate that the puzzle itself gives, and that is too high.
    fn given_overestimate(&self) -> Option<String> {
        None
    }

    /// In words a proof that there is no solution, if that is plain without a search.
    fn obvious_proof(&self) -> Option<String> {
        None
    }

    /// In words a proof that there is no solution, or `None` if there is one.
    fn disprove(&self, monitor: &mut Monitor) -> Result<Option<String>, Halt> {
        Ok(self.any_solution(monitor)?.err())
    }

    /// Drops tables that earlier runs left behind, unless they fit in `room` bytes.
    fn shrink_tables(_room: usize) {}
}

/// What a user's heuristic can read. Called by `script/`.
pub(crate) trait Scripting: Domain {
    /// Registers with `engine` what a script can read of a position. By default that is nothing.
    fn script_state(&self, _: &mut Engine, _: &mut Monitor) -> Result<ScriptState, Halt> {
        Ok(Box::new(|_| Dynamic::UNIT))
    }
}

/// What can be wrong with a path. Called when an answer is checked, and in Play.
pub(crate) trait Mistakes: Domain {
    /// The same move in the other direction, as someone who mixed up the directions would write it.
    fn reversed(step: Self::Move) -> Self::Move;

    /// The name of the ring that a move turns, whose two directions are easily mixed up.
    fn ring_of(_step: Self::Move) -> Option<&'static str> {
        None
    }

    /// A sentence on why a move cannot be made.
    fn why_illegal(_position: &Self::Position, _step: Self::Move) -> String {
        String::new()
    }

    /// A sentence on why a position that looks won is not, if it looks so.
    fn why_not_won(&self, _position: &Self::Position) -> Option<String> {
        None
    }
}

/// When two puzzles, or two solutions, count as the same.
pub(crate) trait Identity: Domain {
    /// All that decides how the puzzle plays, as numbers. Wins are recorded under their hash, so they must not change.
    fn numbers(&self) -> Vec<u32>;

    /// What is the same for just those puzzles that a rotation or a reflection makes of each other.
    /// By default none has it.
    fn shape(&self) -> Option<Vec<u32>> {
        None
    }

    /// Whether two moves could leave each other alone, so that their order makes no other solution.
    fn may_swap(_one: Self::Move, _other: Self::Move) -> bool {
        false
    }
}

impl Kind {
    pub(crate) fn info(self) -> &'static KindInfo {
        dispatch!(self, Kind as D => &D::INFO)
    }
}

/// A puzzle's graph, with the way back from its packed states to positions.
pub(crate) trait Graph: Problem<Move: Into<Step>> {
    /// What its costs and its estimates count for a cost of 1.
    const COST_UNIT: f64 = 1.0;

    fn position(&self, state: &Self::State) -> Position;

    /// The same graph, if it can be searched from its goal too.
    fn reversible(&self) -> Option<&dyn Reversible<State = Self::State, Move = Self::Move>> {
        None
    }
}

/// Work that can be done on any puzzle's graph. A closure cannot be generic, so this is a trait.
pub(crate) trait GraphTask {
    type Output;

    fn run<G: Graph>(
        self,
        graph: &G,
        heuristic: &dyn Heuristic<G::State>,
        monitor: &mut Monitor,
    ) -> Result<Self::Output, Halt>;
}
