//! A remote control for a search that is running.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Pauses or cancels a search from another thread. Clones control the same search.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Switches>);

#[derive(Debug, Default)]
struct Switches {
    cancelled: AtomicBool,
    pauses: Mutex<Pauses>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Pauses {
    since: Option<Instant>,
    finished: Duration,
}

impl Control {
    /// Ends the search with [`Halt::Cancelled`](crate::search::Halt::Cancelled), also if it is paused.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
        self.set_paused(false);
    }

    /// Whether [`Control::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// Holds the search, or lets it go on. Its clock stands still meanwhile.
    pub fn set_paused(&self, paused: bool) {
        let mut pauses = self.pauses();
        if paused && !self.is_cancelled() {
            pauses.since.get_or_insert_with(Instant::now);
        } else if let Some(since) = pauses.since.take() {
            pauses.finished += since.elapsed();
            self.0.changed.notify_all();
        }
    }

    /// Whether the search is being held.
    pub fn is_paused(&self) -> bool {
        self.pauses().since.is_some()
    }

    pub(super) fn wait_while_paused(&self) {
        let is_paused = |pauses: &mut Pauses| pauses.since.is_some();
        drop(self.0.changed.wait_while(self.pauses(), is_paused));
    }

    pub(super) fn time_paused(&self) -> Duration {
        let pauses = self.pauses();
        pauses.finished + pauses.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn pauses(&self) -> MutexGuard<'_, Pauses> {
        self.0.pauses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
