//! The memory of one search, which it books before it takes it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::halt::Halt;

/// Clones draw on the same memory.
#[derive(Clone)]
pub(super) struct MemoryBudget {
    limit: usize,
    booked: Arc<AtomicUsize>,
    /// Is told the bytes that are left after each booking, so that whoever keeps tables from earlier
    /// searches can drop those that no longer fit.
    pub(super) make_room: fn(usize),
}

impl MemoryBudget {
    pub(super) fn new(limit: usize) -> Self {
        Self {
            limit,
            booked: Arc::default(),
            make_room: |_| (),
        }
    }

    pub(super) fn booked(&self) -> usize {
        self.booked.load(Relaxed)
    }

    pub(super) fn left(&self) -> usize {
        self.limit.saturating_sub(self.booked())
    }

    pub(super) fn book(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.left() {
            return Err(Halt::MemoryLimit);
        }
        self.booked.store(self.booked() + bytes, Relaxed);
        (self.make_room)(self.left());
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.booked
            .store(self.booked().saturating_sub(bytes), Relaxed);
    }
}
