//! A trace made ready to read: every state is named by the moves that led to it.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::puzzle::trace::Trace;
use crate::puzzle::{Algorithm, Body, Move, Position, Puzzle, Request};
use crate::search::{Control, Halt};

/// How many expansions are recorded.
pub(crate) const EXPANSIONS: u64 = 20_000;

/// A node of the tree, and a move from it.
type Branch = Option<(usize, Move)>;

pub(crate) struct Recording {
    pub(crate) trace: Trace,
    /// By node, the move from its parent.
    moves: Vec<Option<Move>>,
    /// By step, where each state at the head of the frontier hangs.
    branches: Vec<Vec<Branch>>,
    /// On a board, by square, the first step whose state had a token there.
    pub(crate) visited: Option<Arc<[Option<u32>]>>,
    start: Position,
}

impl Recording {
    pub(crate) fn of(puzzle: &Puzzle, request: &Request, control: &Control) -> Result<Self, Halt> {
        let trace = puzzle.trace(request, EXPANSIONS, control.clone())?;
        // A graph search keeps the first way that it found to a state. A tree search is on its latest.
        let keeps_first = !matches!(request.algorithm, Algorithm::Rbfs | Algorithm::IdaStar);
        let mut generated: HashMap<(Position, u32), (usize, Move)> = HashMap::new();
        let (mut moves, mut branches) = (Vec::new(), Vec::new());
        for step in trace.steps.iter().take_while(|_| !control.is_cancelled()) {
            if step.node == moves.len() {
                let before = trace.tree[step.node]
                    .parent
                    .map(|parent| trace.steps[trace.tree[parent].steps[0]].expanded.state);
                let from_parent = before.into_iter().flat_map(|before| puzzle.moves_from(&before));
                moves.push(
                    from_parent
                        .into_iter()
                        .find(|(_, next)| *next == step.expanded.state)
                        .map(|(made, _)| made),
                );
            }
            for (made, next) in puzzle.moves_from(&step.expanded.state) {
                let branch = generated.entry((next, step.expanded.g + 1)).or_insert((step.node, made));
                *branch = if keeps_first { *branch } else { (step.node, made) };
            }
            branches.push(
                step.frontier
                    .iter()
                    .map(|waiting| generated.get(&(waiting.state, waiting.g)).copied())
                    .collect(),
            );
        }
        if control.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        Ok(Self { visited: visited(puzzle, &trace), trace, moves, branches, start: puzzle.start() })
    }

    /// The moves to a node. Those of the backward half of a bidirectional search lead from the goal.
    pub(crate) fn name(&self, node: usize) -> String {
        self.name_with(node, None)
    }

    /// The moves to a state at the head of the frontier after a step.
    pub(crate) fn name_waiting(&self, step: usize, rank: usize) -> String {
        self.branches[step][rank]
            .map_or_else(|| "start".to_owned(), |(node, made)| self.name_with(node, Some(made)))
    }

    fn name_with(&self, node: usize, last: Option<Move>) -> String {
        let line: Vec<usize> =
            std::iter::successors(Some(node), |&node| self.trace.tree[node].parent).collect();
        let root = self.trace.steps[self.trace.tree[line[line.len() - 1]].steps[0]].expanded.state;
        let made =
            line.iter().rev().filter_map(|&node| self.moves[node]).chain(last).map(|made| made.to_string());
        let words: Vec<String> =
            (root != self.start).then(|| "goal".to_owned()).into_iter().chain(made).collect();
        if words.is_empty() { "start".to_owned() } else { words.join(" ") }
    }
}

fn visited(puzzle: &Puzzle, trace: &Trace) -> Option<Arc<[Option<u32>]>> {
    let Body::Slide(board) = &puzzle.body else { return None };
    let mut first = vec![None; board.area()];
    for (number, step) in (0..).zip(&trace.steps) {
        if let Position::Slide(tokens) = step.expanded.state {
            for &square in tokens.iter() {
                first[board.index(square)].get_or_insert(number);
            }
        }
    }
    Some(first.into())
}
