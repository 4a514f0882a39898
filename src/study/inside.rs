//! A trace, taken one expansion at a time.

use std::sync::Arc;

use super::replay::Replay;
use crate::puzzle::trace::{Happening, Trace, TraceStep};
use crate::puzzle::{Puzzle, Request, RunError};
use crate::search::Control;
use crate::slide::{Board, Tokens};

/// How many expansions are recorded.
pub(crate) const EXPANSIONS: u64 = 20_000;

pub(crate) struct Recording {
    pub(crate) trace: Trace,
    replay: Replay,
    /// The number of each step that is an expansion.
    pub(crate) expansions: Vec<usize>,
    /// For each node, the expansions of it.
    pub(crate) expansions_of: Vec<Vec<usize>>,
    /// On a board, for each square, the first expansion whose state had a token there.
    pub(crate) visited: Option<Arc<[Option<u32>]>>,
}

impl Recording {
    pub(crate) fn of(
        puzzle: &Puzzle,
        request: &Request,
        control: &Control,
    ) -> Result<Self, RunError> {
        let trace = puzzle.trace(request, EXPANSIONS, control)?;
        let is_expansion =
            |&step: &usize| matches!(trace.steps[step].happening, Happening::Expand { .. });
        let expansions: Vec<_> = (0..trace.steps.len()).filter(is_expansion).collect();
        let mut expansions_of = vec![Vec::new(); trace.nodes.len()];
        let node_of = |&step: &usize| trace.steps[step].node;
        let expanded = || expansions.iter().map(node_of).enumerate();
        expanded().for_each(|(number, node)| expansions_of[node].push(number));
        let visited = <&Board>::try_from(&puzzle.body).ok().map(|board| {
            let mut first = vec![None; board.area()];
            for (number, node) in expanded() {
                for square in Tokens::try_from(trace.nodes[node].position).unwrap_or_default() {
                    first[board.index(square)].get_or_insert(number as u32);
                }
            }
            first.into()
        });
        Ok(Self {
            replay: Replay::new(&trace),
            trace,
            expansions,
            expansions_of,
            visited,
        })
    }

    pub(crate) fn expanded(&self, expansion: usize) -> TraceStep {
        self.trace.steps[self.expansions[expansion]]
    }

    /// The nodes that wait once an expansion's successors have joined them, each with its `f`.
    pub(crate) fn frontier_after(&mut self, expansion: usize) -> Vec<(usize, f64)> {
        let node = &self.trace.nodes[self.expanded(expansion).node];
        let steps = self.expansions[expansion] + 1 + node.children.len();
        self.replay.seek(&self.trace, steps);
        let waiting = self.replay.frontier(&self.trace).into_iter();
        waiting.map(|node| (node, self.replay.f[node])).collect()
    }
}
