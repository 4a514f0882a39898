//! The memory of one search, which it books before it takes it.

use super::halt::Halt;

pub(super) struct MemoryBudget {
    limit: usize,
    pub(super) booked: usize,
    /// Is told the bytes that are left after each booking, so that whoever keeps tables from earlier
    /// searches can drop those that no longer fit.
    pub(super) make_room: fn(usize),
}

impl MemoryBudget {
    pub(super) fn new(limit: usize) -> Self {
        Self {
            limit,
            booked: 0,
            make_room: |_| (),
        }
    }

    pub(super) fn left(&self) -> usize {
        self.limit.saturating_sub(self.booked)
    }

    pub(super) fn book(&mut self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.left() {
            return Err(Halt::MemoryLimit);
        }
        self.booked += bytes;
        (self.make_room)(self.left());
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.booked = self.booked.saturating_sub(bytes);
    }
}
