//! The memory of a graph search: every state seen, numbered in the order it was first seen.

use std::hash::{BuildHasher, Hash};
use std::ops::Index;

use hashbrown::DefaultHashBuilder;

use super::chunked_list::ChunkedList;
use super::trace::{Event, Id, Node};
use crate::search::{Halt, Monitor, Outcome, Problem};
use crate::system::memory::{Zeroed, prefetch};

/// The number of the state that a search starts from.
pub(crate) const START: Id = 0;

const FEW_SUCCESSORS: usize = 6;
/// Fewer states than this are in the processor's own cache already.
const MIN_STATES_TO_PREFETCH: Id = 1 << 17;

/// Whether [`Reached::add`] had seen the state before, and the state's number.
pub(crate) enum Added {
    New(Id),
    Known(Id),
}

/// A set of states that keeps their order.
///
/// A library's hash set would do, at twice the memory: it holds its old and its new table while it
/// grows. It also cannot prefetch, or be stopped in the middle of growing.
pub(crate) struct Reached<State> {
    states: ChunkedList<State>,
    /// A hash table with linear probing. An empty slot is 0. A full slot holds `id + 1` in the bits
    /// of `id_mask`, and part of the hash in the other bits, which settles most comparisons without
    /// reading the state.
    slots: Zeroed<u32>,
    id_mask: u32,
    /// How many states the table takes before it grows.
    room: Id,
    hasher: DefaultHashBuilder,
}

impl<State: Eq + Hash> Reached<State> {
    pub(crate) fn empty() -> Self {
        Self {
            states: ChunkedList::new(),
            slots: Zeroed::default(),
            id_mask: 0,
            room: 0,
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// A set that holds only `start`, as state [`START`].
    pub(crate) fn new(start: State, monitor: &mut Monitor) -> Result<Self, Halt> {
        let mut reached = Self::empty();
        reached.insert(start, monitor)?;
        Ok(reached)
    }

    pub(crate) fn len(&self) -> Id {
        self.states.len()
    }

    /// Expands a node: replaces `children` with its moves and where they lead.
    #[inline]
    pub(crate) fn expand<P: Problem<State = State> + ?Sized>(
        &self,
        problem: &P,
        node: Node,
        children: &mut Vec<(P::Move, State)>,
        monitor: &mut Monitor,
    ) -> Result<(), Halt> {
        monitor.expand_node(problem, &self[node.id], node, None, children)?;
        self.prefetch_slots(children);
        self.prefetch_known_states(children);
        Ok(())
    }

    /// Starts to fetch the slots of states that are about to be added, so that the waits for memory
    /// overlap.
    #[inline]
    pub(super) fn prefetch_slots<Move>(&self, successors: &[(Move, State)]) {
        let slots = &*self.slots;
        for (_, state) in successors {
            let home = home(self.hasher.hash_one(state), slots.len());
            prefetch(slots, home);
            // A run of full slots often reaches into the next cache line.
            prefetch(slots, home + 7);
        }
    }

    /// Starts to fetch the known states that some successors will be compared with. That pays where
    /// a state has many successors, since most of them are then repeats.
    #[inline]
    pub(super) fn prefetch_known_states<Move>(&self, successors: &[(Move, State)]) {
        let slots = &*self.slots;
        if successors.len() > FEW_SUCCESSORS && self.len() > MIN_STATES_TO_PREFETCH {
            for (_, state) in successors {
                let hash = self.hasher.hash_one(state);
                let slot = slots[home(hash, slots.len())];
                self.states
                    .prefetch((slot & self.id_mask).saturating_sub(1));
            }
        }
    }

    pub(crate) fn find(&self, state: &State) -> Option<Id> {
        self.probe(state, self.hasher.hash_one(state)).ok()
    }

    /// Adds the next child of the node that is being expanded, unless its state has been reached
    /// before.
    #[inline(always)]
    pub(crate) fn add(&mut self, state: State, monitor: &mut Monitor) -> Result<Added, Halt> {
        monitor.trace(|| Event::NextSuccessor);
        self.insert(state, monitor)
    }

    /// Adds a state that is not the child of another, such as a root.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: State, monitor: &mut Monitor) -> Result<Added, Halt> {
        if self.len() == self.room {
            self.grow(monitor)?;
        }
        let hash = self.hasher.hash_one(&state);
        match self.probe(&state, hash) {
            Ok(id) => Ok(Added::Known(id)),
            Err(empty) => {
                let id = self.len();
                self.states.push(state, monitor)?;
                self.slots[empty] = hash as u32 & !self.id_mask | (id + 1);
                Ok(Added::New(id))
            }
        }
    }

    /// The states from a root to `last`, following `parent` back from it. A root is its own parent.
    pub(crate) fn path_to(&self, last: Id, parent: impl Fn(Id) -> Id) -> Vec<&State> {
        let ids = std::iter::successors(Some(last), |&id| {
            Some(parent(id)).filter(|&parent| parent != id)
        });
        let mut path: Vec<_> = ids.map(|id| &self[id]).collect();
        path.reverse();
        path
    }

    /// The state's number, or the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, state: &State, hash: u64) -> Result<Id, usize> {
        let slots = &*self.slots;
        let mut at = home(hash, slots.len());
        while slots[at] != 0 {
            let id = (slots[at] & self.id_mask) - 1;
            if (slots[at] ^ hash as u32) <= self.id_mask && self.states[id] == *state {
                return Ok(id);
            }
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Frees the table and builds a larger one from the list of states.
    #[cold]
    fn grow(&mut self, monitor: &mut Monitor) -> Result<(), Halt> {
        let old = std::mem::take(&mut self.slots).len();
        monitor.release_memory(old * size_of::<u32>());
        // Near the limit, take no more slots than there is memory left to fill with states.
        let fillable = (monitor.bytes_left() + self.len() as usize * size_of::<State>())
            / (size_of::<u32>() + size_of::<State>() * 3 / 4);
        // A small table grows faster, since its spare room costs less than filling it again would.
        let factor = if old < 1 << 22 && monitor.bytes_left() > 1 << 28 {
            4
        } else {
            2
        };
        let size = (old * factor)
            .max(1024)
            .min(fillable.max(old + old / 16 + 16));
        // In a table that is half empty, most states lie in their home slots. That saves the most
        // time in a small table, where it costs little memory.
        let quarters = if factor == 4 && size < 1 << 22 { 2 } else { 3 };
        self.room = Id::try_from(size / 4 * quarters).map_err(|_| Halt::MemoryLimit)?;
        self.id_mask = u32::MAX >> self.room.leading_zeros();
        self.slots = monitor.zeroed(size)?;
        let slots = &mut *self.slots;
        let mut hashes = Vec::new();
        let firsts = (0..).step_by(ChunkedList::<State>::CHUNK);
        for (first, states) in firsts.zip(&self.states.chunks) {
            monitor.check_time()?;
            hashes.clear();
            hashes.extend(states.iter().map(|state| self.hasher.hash_one(state)));
            for (index, &hash) in hashes.iter().enumerate() {
                let ahead = hashes.get(index + 24).copied().unwrap_or(0);
                prefetch(slots, home(ahead, size));
                let mut at = home(hash, size);
                while slots[at] != 0 {
                    at = if at + 1 == size { 0 } else { at + 1 };
                }
                slots[at] = hash as u32 & !self.id_mask | (first + index as Id + 1);
            }
        }
        Ok(())
    }
}

/// The moves that lead through `states` in order. Graph searches find the moves again at the end,
/// which is cheaper than storing a move with every state.
pub(crate) fn moves_through<P: Problem + ?Sized>(
    problem: &P,
    states: &[&P::State],
) -> Outcome<P::Move> {
    let mut successors = Vec::new();
    let moves = states.windows(2).map(|pair| {
        successors.clear();
        problem.successors(pair[0], &mut successors);
        let leading_there = successors.iter().filter(|(_, next)| next == pair[1]);
        let found = leading_there.min_by_key(|(step, _)| problem.cost(pair[0], step));
        found.map(|(step, _)| step.clone()).ok_or_else(|| {
            Halt::Failed("a move on the path is missing from the problem's successors".to_owned())
        })
    });
    moves.collect::<Result<_, _>>().map(Some)
}

/// The first slot to try: the hash, scaled to the table.
#[inline]
fn home(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

impl<State> Index<Id> for Reached<State> {
    type Output = State;

    #[inline]
    fn index(&self, id: Id) -> &State {
        &self.states[id]
    }
}
