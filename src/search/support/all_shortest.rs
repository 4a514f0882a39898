//! All the shortest solutions of a problem: how many there are, and each by its number.

use derive_more::Constructor;

use super::chunked_list::ChunkedList;
use super::reached::{Added, Reached};
use super::trace::Id;
use crate::search::{Halt, Heuristic, Monitor, Problem};

/// The moves that lie on shortest solutions, as a graph without cycles. The last node is the start.
#[derive(Debug)]
pub(crate) struct Solutions<Move> {
    pub(super) nodes: Vec<Fork<Move>>,
}

#[derive(Debug, Constructor)]
pub(super) struct Fork<Move> {
    /// How many ways lead on from here. It stops at `u128::MAX`.
    ways: u128,
    pub(super) moves: Vec<(Move, usize)>,
}

impl<Move: Clone> Solutions<Move> {
    /// Finds all the shortest solutions, given their `length`. The heuristic must never overestimate.
    pub(crate) fn find<P: Problem<Move = Move>>(
        problem: &P,
        heuristic: &dyn Heuristic<P::State>,
        length: u32,

        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        // Forward, breadth first, through the states that might still finish in time.
        let mut seen = Reached::new(problem.start(), monitor)?;
        let mut depths = ChunkedList::new();
        depths.push(0, monitor)?;
        let mut successors = Vec::new();
        let mut head: Id = 0;
        while head < seen.len() && depths[head] < length {
            let depth = depths[head] + 1;
            monitor.expand(problem, &seen[head], depth - 1, &mut successors)?;
            for (_, next) in successors.drain(..) {
                if f64::from(depth) + heuristic.estimate(&next)? <= f64::from(length)
                    && let Added::New(_) = seen.add(next, monitor)?
                {
                    depths.push(depth, monitor)?;
                }
            }
            head += 1;
        }

        // Backward, keeping those that do finish, and adding up their ways.
        let mut kept = hashbrown::HashMap::new();
        let mut nodes: Vec<Fork<Move>> = Vec::new();
        for id in (0..seen.len()).rev() {
            let mut fork = Fork::new(problem.is_goal(&seen[id]).into(), Vec::new());
            if depths[id] < length {
                monitor.expand(problem, &seen[id], depths[id], &mut successors)?;
                for (step, next) in successors.drain(..) {
                    if let Some(&(depth, node)) = kept.get(&next)
                        && depth == depths[id] + 1
                    {
                        let onward: &Fork<Move> = &nodes[node];
                        fork.ways = fork.ways.saturating_add(onward.ways);
                        fork.moves.push((step, node));
                    }
                }
            }
            if fork.ways > 0 {
                monitor.book_memory(4 * size_of::<Fork<Move>>() + size_of::<P::State>())?;
                kept.insert(seen[id].clone(), (depths[id], nodes.len()));
                nodes.push(fork);
            }
        }
        Ok(Self { nodes })
    }

    /// Finds all the cheapest solutions, given what `remains` to pay from each state that can reach a goal.
    pub(crate) fn of_exact_costs<P: Problem<Move = Move>>(
        problem: &P,
        mut states: Vec<P::State>,
        remains: impl Fn(&P::State) -> Option<u64>,
    ) -> Self {
        // The start comes last, after every state that is nearer to a goal.
        let start = problem.start();
        states.retain(|state| remains(state).is_some() && remains(state) < remains(&start));
        states.sort_by_key(&remains);
        states.push(start);
        let numbers: hashbrown::HashMap<&P::State, usize> = states.iter().zip(0..).collect();
        let mut nodes: Vec<Fork<Move>> = Vec::new();
        let mut successors = Vec::new();
        for state in &states {
            let mut fork = Fork::new(problem.is_goal(state).into(), Vec::new());
            problem.successors(state, &mut successors);
            for (step, next) in successors.drain(..) {
                if let Some(&node) = numbers.get(&next)
                    && remains(&next).map(|rest| rest + problem.cost(state, &step))
                        == remains(state)
                {
                    fork.ways = fork.ways.saturating_add(nodes[node].ways);
                    fork.moves.push((step, node));
                }
            }
            nodes.push(fork);
        }
        Self { nodes }
    }

    pub(crate) fn map<Other>(self, convert: impl Fn(Move) -> Other) -> Solutions<Other> {
        let fork = |Fork { ways, moves }: Fork<Move>| {
            Fork::new(
                ways,
                moves
                    .into_iter()
                    .map(|(step, node)| (convert(step), node))
                    .collect(),
            )
        };
        Solutions {
            nodes: self.nodes.into_iter().map(fork).collect(),
        }
    }

    /// The number of shortest solutions; `u128::MAX` stands for at least that many.
    pub(crate) fn count(&self) -> u128 {
        self.nodes.last().map_or(0, |start| start.ways)
    }

    /// Solution `number`, counted from 0 in the order of the problem's moves.
    pub(crate) fn nth(&self, mut number: u128) -> Vec<Move> {
        let mut path = Vec::new();
        let mut at = self.nodes.last();
        while let Some(fork) = at.take() {
            for (step, node) in &fork.moves {
                let onward = &self.nodes[*node];
                if number < onward.ways {
                    path.push(step.clone());
                    at = Some(onward);
                    break;
                }
                number -= onward.ways;
            }
        }
        path
    }
}
