//! Tables that one run builds and later runs reuse, for as long as there is room for them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, TryLockError};
use std::time::Duration;

use super::{Halt, Monitor};

/// Every place that has held a table, and the bytes that they hold now.
static PLACES: Mutex<Vec<&'static dyn Keeps>> = Mutex::new(Vec::new());
static KEPT_BYTES: AtomicUsize = AtomicUsize::new(0);

trait Keeps: Sync {
    fn forget_if_idle(&self);
}

/// Drops the tables that no run is using, unless all that are kept fit in `room`.
/// A run's memory limit then holds for the tables that earlier runs left behind too.
pub(super) fn fit_into(room: usize) {
    if KEPT_BYTES.load(Relaxed) > room {
        PLACES.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|place| place.forget_if_idle());
    }
}

/// A place for a table, with its size. One run builds it while the others wait.
pub(crate) struct Shared<T>(Mutex<Option<(Arc<T>, usize)>>);

impl<T: Send + Sync> Keeps for Shared<T> {
    fn forget_if_idle(&self) {
        let idle = self
            .0
            .try_lock()
            .ok()
            .and_then(|mut place| place.take_if(|(table, _)| Arc::strong_count(table) == 1));
        KEPT_BYTES.fetch_sub(idle.map_or(0, |(_, bytes)| bytes), Relaxed);
    }
}

impl<T: Send + Sync> Shared<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(None))
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.0.try_lock().is_ok_and(|place| place.is_some())
    }

    /// Drops the table, unless a run is using it.
    pub(crate) fn forget(&self) {
        self.forget_if_idle();
    }

    /// The table, whose `bytes` count against this run whoever built it. `make` must book them itself.
    pub(crate) fn get(
        &'static self,
        bytes: usize,
        monitor: &mut Monitor,
        make: impl FnOnce(&mut Monitor) -> Result<T, Halt>,
    ) -> Result<Arc<T>, Halt> {
        let mut place = loop {
            match self.0.try_lock() {
                Ok(place) => break place,
                Err(TryLockError::Poisoned(place)) => break place.into_inner(),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            }
            monitor.check()?;
        };
        if let Some((table, _)) = &*place {
            return monitor.claim(bytes).map(|()| table.clone());
        }
        let (table, _) = place.insert((Arc::new(make(monitor)?), bytes));
        KEPT_BYTES.fetch_add(bytes, Relaxed);
        let mut places = PLACES.lock().unwrap_or_else(PoisonError::into_inner);
        if !places.iter().any(|&known| std::ptr::addr_eq(known, self)) {
            places.push(self);
        }
        Ok(table.clone())
    }
}
