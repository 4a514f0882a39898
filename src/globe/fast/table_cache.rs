//! The owner of the globe's tables. One run builds a table, and later runs reuse it while there is room for it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use super::tables::{PruningTable, TableSpec};
use crate::search::{Halt, Monitor};
use crate::system::memory::Zeroed;

/// The tables of this process. `Puzzle::solve` takes no owner from its caller, so there is just this one.
pub(crate) static TABLES: TableCache = TableCache::new();

pub(crate) struct TableCache {
    /// The tables of the tuned solver, for four to seven pairs.
    pruning: [Slot<PruningTable>; 4],
    /// The tables of the pattern heuristics, for five and six pairs.
    pub(crate) distances: [Slot<Zeroed<u8>>; 2],
}

impl TableCache {
    pub(crate) const fn new() -> Self {
        Self {
            pruning: [const { Slot::new() }; 4],
            distances: [const { Slot::new() }; 2],
        }
    }

    pub(crate) fn pruning(&self, spec: &TableSpec) -> &Slot<PruningTable> {
        &self.pruning[spec.pattern.pairs() - 4]
    }

    /// Drops the tables that no run is using, unless all that are kept fit in `room`.
    /// A run's memory limit then holds for the tables that earlier runs left behind too.
    pub(crate) fn shrink_to(&self, room: usize) {
        let pruning = self.pruning.iter().map(|slot| slot.bytes.load(Relaxed));
        let distances = self.distances.iter().map(|slot| slot.bytes.load(Relaxed));
        if pruning.chain(distances).sum::<usize>() > room {
            self.pruning.iter().for_each(Slot::drop_if_idle);
            self.distances.iter().for_each(Slot::drop_if_idle);
        }
    }
}

/// The place for one table. One run builds it while the others wait.
pub(crate) struct Slot<T> {
    table: Mutex<Option<Arc<T>>>,
    /// The size of the table, or 0 while there is none.
    bytes: AtomicUsize,
}

impl<T> Slot<T> {
    const fn new() -> Self {
        Self {
            table: Mutex::new(None),
            bytes: AtomicUsize::new(0),
        }
    }

    pub(crate) fn is_filled(&self) -> bool {
        self.bytes.load(Relaxed) > 0
    }

    /// Drops the table, unless a run is using it.
    pub(crate) fn drop_if_idle(&self) {
        if let Ok(mut place) = self.table.try_lock()
            && place
                .take_if(|table| Arc::strong_count(table) == 1)
                .is_some()
        {
            self.bytes.store(0, Relaxed);
        }
    }

    /// The table, whose `bytes` count against this run whoever built it. `build` must book them itself.
    pub(crate) fn get<E: From<Halt>>(
        &self,
        bytes: usize,
        monitor: &mut Monitor,
        build: impl FnOnce(&mut Monitor) -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let mut place = loop {
            match self.table.try_lock() {
                Ok(place) => break place,
                Err(TryLockError::Poisoned(place)) => break place.into_inner(),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            monitor.check()?;
        };
        if let Some(table) = &*place {
            monitor.book_memory(bytes)?;
            return Ok(table.clone());
        }
        let table = place.insert(Arc::new(build(monitor)?));
        self.bytes.store(bytes, Relaxed);
        Ok(table.clone())
    }
}
