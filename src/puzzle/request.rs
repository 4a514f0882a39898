//! What to run: an algorithm, a heuristic and limits.

use std::fmt;
use std::str::FromStr;

use super::{Kind, Script};
use crate::search::Limits;

/// A way to search. It displays as, and parses from, its name on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Whatever proves the optimum soonest. It brings its own estimates.
    #[default]
    Fast,
    /// [`search::bfs`](crate::search::bfs()).
    Bfs,
    /// [`search::astar`](crate::search::astar()).
    AStar,
    /// [`search::rbfs`](crate::search::rbfs()).
    Rbfs,
    /// [`search::idastar`](crate::search::idastar()).
    IdaStar,
    /// [`search::bibfs`](crate::search::bibfs()), for the globe only.
    BiBfs,
    /// [`search::greedy`](crate::search::greedy()).
    Greedy,
}

impl Algorithm {
    pub(crate) const ALL: [Self; 7] =
        [Self::Fast, Self::Bfs, Self::AStar, Self::Rbfs, Self::IdaStar, Self::BiBfs, Self::Greedy];

    /// Its name on the command line, its name in print, and a line about it.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Fast => ["fast", "Fast", "Whatever proves the optimum soonest"],
            Self::Bfs => ["bfs", "BFS", "Breadth-first search: every position in order of distance"],
            Self::AStar => ["astar", "A*", "Expands the position with the lowest moves so far plus estimate"],
            Self::Rbfs => {
                ["rbfs", "RBFS", "Recursive best-first search: the order of A* in very little memory"]
            }
            Self::IdaStar => ["idastar", "IDA*", "Depth-first searches under a rising bound"],
            Self::BiBfs => {
                ["bibfs", "BiBFS", "Breadth-first from the start and from the goal, until they meet"]
            }
            Self::Greedy => {
                ["greedy", "Greedy", "Follows the estimate alone: its solution may not be optimal"]
            }
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.words()[1]
    }

    pub(crate) fn summary(self) -> &'static str {
        self.words()[2]
    }

    pub(crate) fn uses_heuristic(self) -> bool {
        matches!(self, Self::AStar | Self::Rbfs | Self::IdaStar | Self::Greedy)
    }

    pub(crate) fn suits(self, kind: Kind) -> bool {
        self != Self::BiBfs || kind == Kind::Globe
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.words()[0])
    }
}

impl FromStr for Algorithm {
    type Err = RequestError;

    /// Letter case does not matter, and `A*` and `IDA*` are read too.
    fn from_str(name: &str) -> Result<Self, RequestError> {
        let named = |algorithm: &Self| {
            algorithm.words()[..2].iter().any(|word| word.eq_ignore_ascii_case(name.trim()))
        };
        Self::ALL.into_iter().find(named).ok_or_else(|| RequestError::UnknownAlgorithm(name.to_owned()))
    }
}

/// An estimate of the moves that remain. It displays as its name on the command line, and the built-in ones parse from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0.
    Zero,
    /// For the globe: the tiles' own distances, summed, divided by 12 and rounded up.
    Tiles,
    /// For the globe: the exact turns that five pairs need, at the maximum over the symmetries.
    Pattern,
    /// For the globe: the same with six pairs.
    PatternLarge,
    /// For sliding puzzles: the moves needed if a token could stop anywhere.
    Relaxed,
    /// The user's own.
    Script(Script),
}

impl Heuristic {
    pub(crate) const BUILT_IN: [Self; 5] =
        [Self::Zero, Self::Tiles, Self::Pattern, Self::PatternLarge, Self::Relaxed];

    pub(crate) fn default_for(kind: Kind) -> Self {
        match kind {
            Kind::Slide => Self::Relaxed,
            Kind::Globe => Self::Pattern,
        }
    }

    /// Its name, and a line about it.
    fn words(&self) -> [&str; 2] {
        match self {
            Self::Zero => ["zero", "Always 0: no guidance at all"],
            Self::Tiles => ["tiles", "The tiles' own distances, summed, divided by 12 and rounded up"],
            Self::Pattern => ["pattern", "The exact turns that five pairs need, from 24 points of view"],
            Self::PatternLarge => ["pattern-large", "The same with six pairs: 220 MiB, and seconds to build"],
            Self::Relaxed => ["relaxed", "The moves needed if a token could stop anywhere"],
            Self::Script(script) => [script.name(), "Your own script"],
        }
    }

    pub(crate) fn summary(&self) -> &str {
        self.words()[1]
    }

    pub(crate) fn suits(&self, kind: Kind) -> bool {
        match self {
            Self::Zero | Self::Script(_) => true,
            Self::Tiles | Self::Pattern | Self::PatternLarge => kind == Kind::Globe,
            Self::Relaxed => kind == Kind::Slide,
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.words()[0])
    }
}

impl FromStr for Heuristic {
    type Err = RequestError;

    fn from_str(name: &str) -> Result<Self, RequestError> {
        let named = |heuristic: &Self| heuristic.words()[0].eq_ignore_ascii_case(name.trim());
        Self::BUILT_IN.into_iter().find(named).ok_or_else(|| RequestError::UnknownHeuristic(name.to_owned()))
    }
}

/// A search to run. Start from [`Request::default`] and set the fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// How to search.
    pub algorithm: Algorithm,
    /// `None` for the puzzle's default. An algorithm that uses no heuristic ignores it.
    pub heuristic: Option<Heuristic>,
    /// When to give up.
    pub limits: Limits,
}

impl Request {
    /// The heuristic that a run on this kind of puzzle would use, if any.
    pub(crate) fn heuristic_for(&self, kind: Kind) -> Option<Heuristic> {
        self.algorithm
            .uses_heuristic()
            .then(|| self.heuristic.clone().unwrap_or_else(|| Heuristic::default_for(kind)))
    }

    pub(crate) fn check(&self, kind: Kind) -> Result<(), RequestError> {
        let unsuitable = |name: String| Err(RequestError::Unsuitable { name, kind });
        match self.heuristic_for(kind) {
            _ if !self.algorithm.suits(kind) => unsuitable(self.algorithm.to_string()),
            Some(heuristic) if !heuristic.suits(kind) => unsuitable(heuristic.to_string()),
            _ => Ok(()),
        }
    }
}

/// Why a request gave no [`Report`](super::Report).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// No algorithm has this name.
    #[error("there is no algorithm {0:?}: use fast, bfs, astar, rbfs, idastar, bibfs or greedy")]
    UnknownAlgorithm(String),
    /// No built-in heuristic has this name.
    #[error(
        "there is no heuristic {0:?}: use zero, tiles, pattern, pattern-large, relaxed or a file ending in .rhai"
    )]
    UnknownHeuristic(String),
    /// The algorithm or the heuristic is for another kind of puzzle.
    #[error("{name} does not work on {}: choose another", kind.in_words())]
    #[non_exhaustive]
    Unsuitable {
        /// The algorithm or the heuristic.
        name: String,
        /// The puzzle's kind.
        kind: Kind,
    },
    /// The run broke off, as when a script fails.
    #[error("{0}")]
    Failed(String),
}
