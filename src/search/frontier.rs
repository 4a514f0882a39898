//! What the best-first searches share: a priority queue, and what is known of each state.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;

use super::problem::checked;
use super::store::{Id, List, Store};
use super::trace::{Expansion, FRONTIER_SHOWN, Scored};
use super::{Halt, Monitor};

/// The best way to a state that has been found so far.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: Id,
    /// Twice the moves from the start, plus 1 while the state waits in the frontier.
    mark: u32,
}

impl Link {
    pub(super) fn g(self) -> u32 {
        self.mark / 2
    }

    fn is_waiting(self) -> bool {
        self.mark % 2 == 1
    }
}

/// The order of the queue: `f`, then `h`. Numbers from zero up sort as their bits do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority(u64, u64);

/// The states that wait for expansion: lowest `f` first, then lowest `h`, then first come, first served.
///
/// Few priorities are in use at a time, so each has a queue of its own, and an entry takes four bytes.
pub(super) struct Frontier {
    queues: BTreeMap<Priority, VecDeque<Id>>,
    pub(super) links: List<Link>,
    waiting: usize,
}

impl Frontier {
    /// An estimate of the map's cost for each queue, which counts when a heuristic has many values.
    const QUEUE_BYTES: usize = 96;

    pub(super) fn new() -> Self {
        Self { queues: BTreeMap::new(), links: List::new(), waiting: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting
    }

    /// Notes a first or a better way to state `node.state`, and has it wait unless it is a dead end.
    /// An earlier entry for it stays in its queue, and is skipped when its turn comes.
    #[inline]
    pub(super) fn push(&mut self, node: Scored<Id>, parent: Id, monitor: &mut Monitor) -> Result<(), Halt> {
        let alive = checked(node.h)?.is_finite();
        let link = Link { parent, mark: node.g * 2 + u32::from(alive) };
        if node.state == self.links.len() {
            self.links.push(link, monitor)?;
        } else {
            self.waiting -= usize::from(std::mem::replace(&mut self.links[node.state], link).is_waiting());
        }
        if alive {
            // `abs` turns -0 into 0.
            let queue =
                self.queues.entry(Priority(node.f.abs().to_bits(), node.h.abs().to_bits())).or_default();
            if queue.len() == queue.capacity() {
                let more = queue.len() / 4 + 4;
                monitor
                    .claim(more * size_of::<Id>() + if queue.is_empty() { Self::QUEUE_BYTES } else { 0 })?;
                queue.reserve_exact(more);
            }
            queue.push_back(node.state);
            self.waiting += 1;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn pop(&mut self, monitor: &mut Monitor) -> Option<Scored<Id>> {
        loop {
            let mut first = self.queues.first_entry()?;
            let priority = *first.key();
            let id = first.get_mut().pop_front()?;
            if first.get().is_empty() {
                monitor.release(first.remove().capacity() * size_of::<Id>() + Self::QUEUE_BYTES);
            }
            if self.links[id].is_waiting() {
                self.links[id].mark -= 1;
                self.waiting -= 1;
                return Some(self.scored(id, priority));
            }
        }
    }

    fn scored(&self, id: Id, Priority(f, h): Priority) -> Scored<Id> {
        Scored { state: id, g: self.links[id].g(), h: f64::from_bits(h), f: f64::from_bits(f) }
    }

    pub(super) fn describe<'a, State: Eq + Hash>(
        &self,
        seen: &'a Store<State>,
        node: Scored<Id>,
    ) -> Expansion<'a, State> {
        let mut head: Vec<Scored<Id>> = Vec::new();
        let entries =
            self.queues.iter().flat_map(|(&priority, ids)| ids.iter().map(move |&id| (id, priority)));
        for (id, priority) in entries {
            if head.len() == FRONTIER_SHOWN {
                break;
            }
            if self.links[id].is_waiting() && head.iter().all(|shown| shown.state != id) {
                head.push(self.scored(id, priority));
            }
        }
        let with_state = |Scored { state, g, h, f }| Scored { state: &seen[state], g, h, f };
        Expansion {
            node: with_state(node),
            parent: (node.state != 0).then(|| &seen[self.links[node.state].parent]),
            frontier: head.into_iter().map(with_state).collect(),
            queue: self.waiting,
        }
    }
}
