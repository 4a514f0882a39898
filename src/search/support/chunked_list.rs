//! A list for millions of items, whose memory is booked as it grows.

use std::ops::{Index, IndexMut};

use super::trace::Id;
use crate::search::{Halt, Monitor};
use crate::system::memory::prefetch;

/// A list that grows a chunk at a time, so it never holds two copies of itself or much spare room.
pub(crate) struct ChunkedList<T> {
    pub(super) chunks: Vec<Vec<T>>,
    length: Id,
}

impl<T> ChunkedList<T> {
    pub(super) const CHUNK: usize = 4096;

    pub(crate) fn new() -> Self {
        Self {
            chunks: Vec::new(),
            length: 0,
        }
    }

    pub(crate) fn len(&self) -> Id {
        self.length
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, monitor: &mut Monitor) -> Result<(), Halt> {
        let chunk = self.length as usize / Self::CHUNK;
        if chunk == self.chunks.len() {
            self.add_chunk(monitor)?;
        }
        self.length += 1;
        self.chunks[chunk].push(item);
        Ok(())
    }

    #[cold]
    fn add_chunk(&mut self, monitor: &mut Monitor) -> Result<(), Halt> {
        if self.length.checked_add(Self::CHUNK as Id).is_none() {
            return Err(Halt::MemoryLimit);
        }
        monitor.book_memory(Self::CHUNK * size_of::<T>())?;
        self.chunks.push(Vec::with_capacity(Self::CHUNK));
        Ok(())
    }

    /// Starts to bring an item into the cache.
    #[inline]
    pub(crate) fn prefetch(&self, id: Id) {
        prefetch(
            &self.chunks[id as usize / Self::CHUNK],
            id as usize % Self::CHUNK,
        );
    }
}

impl<T> Index<Id> for ChunkedList<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id) -> &T {
        &self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}

impl<T> IndexMut<Id> for ChunkedList<T> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.chunks[id as usize / Self::CHUNK][id as usize % Self::CHUNK]
    }
}
