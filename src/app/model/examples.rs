//! Bundled puzzles on which the algorithms visibly differ, each with the lanes that show it.

use super::{Action, Destination, Document, Method, Transition};
use crate::format::Source;
use crate::puzzle::Algorithm::{
    self, AStar, Bfs, BiBfs, Dfs, Greedy, IdaStar, Iddfs, Rbfs, Ucs, WeightedAStar,
};

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) puzzle: &'static str,
    /// The last is the one that Look inside opens.
    pub(crate) lanes: &'static [Algorithm],
}

/// The race opens on the first.
#[rustfmt::skip]
pub(crate) const EXAMPLES: [Example; 7] = [
    Example { title: "What an estimate saves", puzzle: "lesson-1-disc-and-wedge", lanes: &[Bfs, Rbfs, AStar] },
    Example { title: "How RBFS changes its mind", puzzle: "lesson-2-second-thoughts", lanes: &[AStar, IdaStar, Rbfs] },
    Example { title: "How IDA* raises its bound", puzzle: "lesson-2-second-thoughts", lanes: &[Iddfs, AStar, IdaStar] },
    Example { title: "Quick, but not shortest", puzzle: "lesson-3-more-haste", lanes: &[AStar, Greedy, Dfs, WeightedAStar] },
    Example { title: "Four ways to search blind", puzzle: "board-02-six-moves", lanes: &[Bfs, Ucs, Iddfs, Dfs] },
    Example { title: "Meeting in the middle", puzzle: "globe-06-turns", lanes: &[Bfs, AStar, BiBfs] },
    Example { title: "No solution", puzzle: "lesson-4-no-way-in", lanes: &[Dfs, AStar, Bfs] },
];

impl Example {
    pub(crate) fn open(&self) -> Action {
        let document =
            Document::open(Source::Bundled(self.puzzle.to_owned())).expect("it is built in");
        let lanes = self.lanes.iter().copied().map(Method::of).collect();
        Action::GoTo(Transition::to(Destination::Example(
            Box::new(document),
            lanes,
        )))
    }
}
