//! The memory of a graph search: every state seen, numbered in the order it was first seen.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, IndexMut};

use hashbrown::DefaultHashBuilder;

use super::{Halt, Monitor};
use crate::system::memory::{Zeroed, prefetch};

/// The number of a state in a [`Store`]. The first is 0.
pub(crate) type Id = u32;

/// A list that grows a chunk at a time, so it never holds two copies of itself or much spare room.
pub(crate) struct List<T> {
    chunks: Vec<Vec<T>>,
    length: Id,
}

impl<T> List<T> {
    const CHUNK: usize = 4096;

    pub(crate) fn new() -> Self {
        Self { chunks: Vec::new(), length: 0 }
    }

    pub(crate) fn len(&self) -> Id {
        self.length
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T, monitor: &mut Monitor) -> Result<(), Halt> {
        let chunk = self.length as usize / Self::CHUNK;
        if chunk == self.chunks.len() {
            monitor.claim(Self::CHUNK * size_of::<T>())?;
            self.chunks.push(Vec::with_capacity(Self::CHUNK));
        }
        self.length = self.length.checked_add(1).ok_or(Halt::MemoryLimit)?;
        self.chunks[chunk].push(item);
        Ok(())
    }
}

impl<T> Index<Id> for List<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<T> IndexMut<Id> for List<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

/// What [`Store::add`] found.
pub(crate) enum Added {
    New(Id),
    Known(Id),
}

/// A set of states that keeps their order.
///
/// A library's hash set would do, at twice the memory: it holds its old and its new table while it grows.
/// It also cannot prefetch, or be stopped in the middle of growing.
pub(crate) struct Store<State> {
    states: List<State>,
    /// A hash table with linear probing. An empty slot is 0. A full one holds `id + 1` in the bits of
    /// `id_mask`, and in the others some of the hash, which settles most comparisons without the state.
    slots: Zeroed<u32>,
    id_mask: u32,
    /// How many states the table takes before it grows.
    room: Id,
    hasher: DefaultHashBuilder,
}

impl<State: Eq + Hash> Store<State> {
    /// A store that holds `first`, as state 0.
    pub(crate) fn starting_with(first: State, monitor: &mut Monitor) -> Result<Self, Halt> {
        let hasher = DefaultHashBuilder::default();
        let mut store = Self { states: List::new(), slots: Zeroed::default(), id_mask: 0, room: 0, hasher };
        store.add(first, monitor)?;
        Ok(store)
    }

    pub(crate) fn len(&self) -> Id {
        self.states.len()
    }

    /// Starts to fetch the slots of states that are about to be added, so that the waits for memory overlap.
    #[inline]
    pub(crate) fn expect<Move>(&self, successors: &[(Move, State)]) {
        let slots = &*self.slots;
        for (_, state) in successors {
            prefetch(slots, home(self.hasher.hash_one(state), slots.len()));
        }
    }

    pub(crate) fn find(&self, state: &State) -> Option<Id> {
        self.probe(state, self.hasher.hash_one(state)).ok()
    }

    #[inline]
    pub(crate) fn add(&mut self, state: State, monitor: &mut Monitor) -> Result<Added, Halt> {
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

    /// The states from the first to `last`, following `parent` back from it.
    pub(crate) fn path_to(&self, last: Id, parent: impl Fn(Id) -> Id) -> Vec<&State> {
        let ids = std::iter::successors(Some(last), |&id| (id != 0).then(|| parent(id)));
        let mut path: Vec<_> = ids.map(|id| &self[id]).collect();
        path.reverse();
        path
    }

    /// The state's number, or the empty slot where it belongs.
    #[inline]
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
        monitor.release(old * size_of::<u32>());
        // Near the limit, take no more slots than there is memory left to fill with states.
        let fillable = (monitor.bytes_left() + self.len() as usize * size_of::<State>())
            / (size_of::<u32>() + size_of::<State>() * 3 / 4);
        let size = (old * 2).max(1024).min(fillable.max(old + old / 16 + 16));
        self.room = Id::try_from(size / 4 * 3).map_err(|_| Halt::MemoryLimit)?;
        self.id_mask = u32::MAX >> self.room.leading_zeros();
        self.slots = monitor.zeroed(size)?;
        let slots = &mut *self.slots;
        let mut hashes = Vec::new();
        for (first, states) in (0..).step_by(List::<State>::CHUNK).zip(&self.states.chunks) {
            monitor.check()?;
            hashes.clear();
            hashes.extend(states.iter().map(|state| self.hasher.hash_one(state)));
            for (index, &hash) in hashes.iter().enumerate() {
                prefetch(slots, hashes.get(index + 24).map_or(0, |&ahead| home(ahead, size)));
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

/// The first slot to try: the hash, scaled to the table.
#[inline]
fn home(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

impl<State> Index<Id> for Store<State> {
    type Output = State;

    #[inline]
    fn index(&self, id: Id) -> &State {
        &self.states[id]
    }
}
