//! Breadth-first order: the queue and the parents that every breadth-first walk shares.

use std::hash::Hash;
use std::ops::{ControlFlow, Range};

use super::store::{Added, Id, List, Store};
use super::{Halt, Monitor, Problem};

/// The states that a breadth-first search has reached.
///
/// States leave the queue in the order they were first seen, so the queue is just the tail of the store.
/// Children are numbered in the order of their parents, so one number for each *expanded* state,
/// that of its first child, is enough to find any parent.
pub(crate) struct Flood<State> {
    pub(crate) seen: Store<State>,
    first_child: List<Id>,
    /// The depth of the head of the queue, and the first state that lies deeper.
    depth: u32,
    deeper: Id,
}

impl<State: Eq + Hash> Flood<State> {
    pub(crate) fn from(start: State, monitor: &mut Monitor) -> Result<Self, Halt> {
        Ok(Self {
            seen: Store::starting_with(start, monitor)?,
            first_child: List::new(),
            depth: 0,
            deeper: 1,
        })
    }

    pub(crate) fn queue(&self) -> Range<Id> {
        self.first_child.len()..self.seen.len()
    }

    /// Takes the head of the queue, with its depth. What is pushed next are its children.
    #[inline]
    pub(crate) fn pop(&mut self, monitor: &mut Monitor) -> Result<Option<(Id, u32)>, Halt> {
        let Some(head) = self.queue().next() else { return Ok(None) };
        if head == self.deeper {
            self.depth += 1;
            self.deeper = self.seen.len();
        }
        self.first_child.push(self.seen.len(), monitor)?;
        Ok(Some((head, self.depth)))
    }

    /// Puts a state at the back of the queue, unless it has been seen.
    #[inline]
    pub(crate) fn push(&mut self, state: State, monitor: &mut Monitor) -> Result<Option<Id>, Halt> {
        Ok(match self.seen.add(state, monitor)? {
            Added::New(id) => Some(id),
            Added::Known(_) => None,
        })
    }

    /// The depth of a state in the queue.
    pub(crate) fn depth_of_waiting(&self, id: Id) -> u32 {
        self.depth + u32::from(id >= self.deeper)
    }

    /// The last expanded state whose first child does not come after `id`.
    pub(crate) fn parent(&self, id: Id) -> Option<Id> {
        let (mut low, mut high) = (0, self.first_child.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.first_child[middle] <= id { low = middle + 1 } else { high = middle }
        }
        low.checked_sub(1)
    }

    pub(crate) fn path_to(&self, id: Id) -> Vec<&State> {
        self.seen.path_to(id, |id| self.parent(id).unwrap_or(0))
    }
}

/// Shows `visit` every state that can be reached, goals or not, with its distance from the start,
/// nearest first. Returns whether it saw them all, which it does unless it breaks.
pub(crate) fn visit_all<P: Problem>(
    problem: &P,
    monitor: &mut Monitor,
    mut visit: impl FnMut(&P::State, u32) -> ControlFlow<()>,
) -> Result<bool, Halt> {
    let mut flood = Flood::from(problem.start(), monitor)?;
    let mut successors = Vec::new();
    while let Some((id, depth)) = flood.pop(monitor)? {
        if visit(&flood.seen[id], depth).is_break() {
            return Ok(false);
        }
        monitor.expand(problem, &flood.seen[id], depth, &mut successors)?;
        flood.seen.expect(&successors);
        for (_, next) in successors.drain(..) {
            flood.push(next, monitor)?;
        }
    }
    Ok(true)
}
