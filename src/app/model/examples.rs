//! Bundled puzzles on which the algorithms visibly differ, each with the lanes that show it.

use super::{Action, Destination, Document, Method, Transition};
use crate::format::Source;
use crate::puzzle::Algorithm::{
    self, AStar, Bfs, BiBfs, Dfs, Greedy, IdaStar, Iddfs, Rbfs, Ucs, WeightedAStar,
};

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) puzzle: &'static str,
    pub(crate) lanes: &'static [Algorithm],
    /// The lane that Look inside opens.
    opens: usize,
}

/// The race opens on the first.
#[rustfmt::skip]
pub(crate) const EXAMPLES: [Example; 7] = [
    Example { title: "What an estimate saves", puzzle: "lesson-1-disc-and-wedge", lanes: &[Bfs, AStar, Rbfs], opens: 1 },
    Example { title: "How RBFS changes its mind", puzzle: "lesson-2-second-thoughts", lanes: &[AStar, IdaStar, Rbfs], opens: 2 },
    Example { title: "How IDA* raises its bound", puzzle: "lesson-2-second-thoughts", lanes: &[Iddfs, AStar, IdaStar], opens: 2 },
    Example { title: "Quick, but not shortest", puzzle: "lesson-3-more-haste", lanes: &[AStar, Greedy, Dfs, WeightedAStar], opens: 3 },
    Example { title: "Four ways to search blind", puzzle: "board-02-six-moves", lanes: &[Bfs, Ucs, Iddfs, Dfs], opens: 0 },
    Example { title: "Meeting in the middle", puzzle: "globe-06-turns", lanes: &[Bfs, AStar, BiBfs], opens: 2 },
    Example { title: "No solution", puzzle: "lesson-4-no-way-in", lanes: &[Bfs, Dfs, AStar], opens: 0 },
];

impl Example {
    pub(crate) fn open(&self) -> Action {
        let document =
            Document::open(Source::Bundled(self.puzzle.to_owned())).expect("it is built in");
        let lanes = self.lanes.iter().copied().map(Method::of).collect();
        Action::GoTo(Transition::to(Destination::Example(
            Box::new(document),
            lanes,
            self.opens,
        )))
    }
}
