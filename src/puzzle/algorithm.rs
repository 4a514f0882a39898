//! The table of algorithms. The command line, the window, their help and their errors all read it.

use std::fmt;

use derive_more::Constructor;

use super::Kind;
use super::domain::Graph;
use crate::search::{self, Bug, Heuristic, Monitor, Outcome};

/// All that the programs know of an algorithm.
pub(crate) struct Row {
    /// The name on the command line and in JSON.
    pub(crate) name: &'static str,
    /// The name in the window and in reports.
    pub(crate) title: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) takes_heuristic: bool,
    pub(crate) optimality: Optimality,
    pub(crate) family: Family,
    pub(crate) suits: fn(Kind) -> bool,
}

/// When an algorithm's solution may be called optimal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Optimality {
    /// It is a shortest one, provided that any heuristic never overestimates. The built-in ones never do.
    Proven,
    /// Only if it is no longer than the run's lower bound. The text is what to say otherwise.
    NotProven(&'static str),
}

/// How an algorithm keeps track of where it has been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    /// It is the puzzle's own tuned solver, which works in bulk.
    Tuned,
    /// It remembers every state, so it ends on any finite puzzle.
    GraphSearch,
    /// It remembers only its path, so the puzzle is first checked to have a solution.
    TreeSearch,
}

/// What a row's function is given.
#[derive(Constructor)]
pub(super) struct Inputs<'a, G: Graph> {
    pub(super) graph: &'a G,
    pub(super) heuristic: &'a dyn Heuristic<G::State>,
    pub(super) monitor: &'a mut Monitor,
}

/// Makes the public enum, the list of its variants and the two look-ups from one list of rows.
macro_rules! algorithms {
    ($($(#[$attribute:meta])* $variant:ident => $row:expr, $search:expr;)+) => {
        /// A way to search. It displays as, and parses from, its name on the command line.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[$attribute])* $variant,)+
        }

        impl Algorithm {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),+];

            pub(crate) fn row(self) -> &'static Row {
                match self { $(Self::$variant => &$row,)+ }
            }

            pub(super) fn search<G: Graph>(self, inputs: Inputs<G>) -> Outcome<G::Move> {
                let search: fn(Inputs<G>) -> Outcome<G::Move> = match self { $(Self::$variant => $search,)+ };
                search(inputs)
            }
        }
    };
}

// New rows go at the end: a variant's position is part of the public interface.
algorithms! {
    /// Whatever proves the optimum soonest. It brings its own estimates.
    #[default]
    Fast => Row {
        name: "fast", title: "Fast", summary: "Whatever proves the optimum soonest",
        takes_heuristic: false, optimality: Optimality::Proven, family: Family::Tuned, suits: |_| true,
    }, |_| Err(Bug::UnsuitableMethod.into());

    /// [`search::bfs()`].
    Bfs => Row {
        name: "bfs", title: "BFS", summary: "Breadth-first search: every position in order of distance",
        takes_heuristic: false, optimality: Optimality::Proven, family: Family::GraphSearch, suits: |_| true,
    }, |run| search::bfs(run.graph, run.monitor);

    /// [`search::astar()`].
    AStar => Row {
        name: "astar", title: "A*", summary: "Expands the position with the lowest moves so far plus estimate",
        takes_heuristic: true, optimality: Optimality::Proven, family: Family::GraphSearch, suits: |_| true,
    }, |run| search::astar(run.graph, run.heuristic, run.monitor);

    /// [`search::rbfs()`].
    Rbfs => Row {
        name: "rbfs", title: "RBFS", summary: "Recursive best-first search: the order of A* in very little memory",
        takes_heuristic: true, optimality: Optimality::Proven, family: Family::TreeSearch, suits: |_| true,
    }, |run| search::rbfs(run.graph, run.heuristic, run.monitor);

    /// [`search::idastar()`].
    IdaStar => Row {
        name: "idastar", title: "IDA*", summary: "Depth-first searches under a rising bound",
        takes_heuristic: true, optimality: Optimality::Proven, family: Family::TreeSearch, suits: |_| true,
    }, |run| search::idastar(run.graph, run.heuristic, run.monitor);

    /// [`search::bibfs()`], for the globe only.
    BiBfs => Row {
        name: "bibfs", title: "BiBFS", summary: "Breadth-first from the start and from the goal, until they meet",
        takes_heuristic: false, optimality: Optimality::Proven, family: Family::GraphSearch,
        suits: |kind| kind.info().reversible,
    }, |run| search::bibfs(run.graph.reversible().ok_or(Bug::UnsuitableMethod)?, run.monitor);

    /// [`search::greedy()`].
    Greedy => Row {
        name: "greedy", title: "Greedy", summary: "Follows the estimate alone: its solution may not be optimal",
        takes_heuristic: true, family: Family::GraphSearch, suits: |_| true,
        optimality: Optimality::NotProven("Greedy search does not look for the shortest solution, so this may not be optimal."),
    }, |run| search::greedy(run.graph, run.heuristic, run.monitor);
}

impl Algorithm {
    pub(crate) fn title(self) -> &'static str {
        self.row().title
    }

    pub(crate) fn uses_heuristic(self) -> bool {
        self.row().takes_heuristic
    }

    pub(crate) fn suits(self, kind: Kind) -> bool {
        (self.row().suits)(kind)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.row().name)
    }
}
