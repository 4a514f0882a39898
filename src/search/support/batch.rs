//! Makes the successors of a breadth-first search's next few nodes together, so that their waits
//! for memory overlap. The search still sees one expansion after another, but
//! [`Problem::successors`] may be called for up to seven nodes that are never expanded.

use super::reached::Reached;
use super::trace::{Id, Node};
use crate::search::{Halt, Monitor, Problem};

const NODES: Id = 8;
/// A smaller set of states is in the processor's cache, where there is no wait to save.
const MIN_STATES_TO_BATCH: Id = 1 << 16;

/// The successors of the nodes that are next in the queue.
pub(crate) struct Batch<P: Problem> {
    lists: [Vec<(P::Move, P::State)>; NODES as usize],
    /// The numbers of the nodes whose successors are in `lists`.
    nodes: std::ops::Range<Id>,
}

impl<P: Problem> Batch<P> {
    pub(crate) fn new() -> Self {
        Self {
            lists: Default::default(),
            nodes: 0..0,
        }
    }

    /// [`Reached::expand`], for a search that expands the states in the order of their numbers.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        problem: &P,
        reached: &Reached<P::State>,
        node: Node,
        children: &mut Vec<(P::Move, P::State)>,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        if reached.len() < MIN_STATES_TO_BATCH {
            return monitor.expand_node(problem, &reached[node.id], node, None, children);
        }
        if !self.nodes.contains(&node.id) {
            self.nodes = node.id..reached.len().min(node.id.saturating_add(NODES));
            for (id, list) in self.nodes.clone().zip(&mut self.lists) {
                list.clear();
                problem.successors(&reached[id], list);
                reached.prefetch_slots(list);
            }
        }
        let list = &mut self.lists[(node.id - self.nodes.start) as usize];
        reached.prefetch_known_states(list);
        monitor.expand_by(node, None, children, |out| std::mem::swap(out, list))
    }
}
