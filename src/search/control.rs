//! The ways to stop a search: limits set before it starts, and a remote control for while it runs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::system::memory;

/// Why a search stopped without an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// [`Limits::time`] ran out.
    #[error("the time limit was reached")]
    TimeLimit,
    /// [`Limits::memory`] would have been passed.
    #[error("the memory limit was reached")]
    MemoryLimit,
    /// The search made all the expansions that it was allowed.
    #[error("the limit on expansions was reached")]
    ExpansionLimit,
    /// [`Control::cancel`] was called.
    #[error("it was stopped")]
    Cancelled,
    /// The search cannot go on, for the reason given.
    #[error("{0}")]
    Failed(String),
}

impl Halt {
    /// Whether it only ran out of something, so that what it found until then still stands.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::ExpansionLimit)
    }
}

/// What a search may use. Start from [`Limits::default`] and set the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Time for tables and search together, pauses apart. By default there is no limit.
    pub time: Option<Duration>,
    /// Bytes for tables and search together. By default half of the machine's memory, at most 4 GiB.
    pub memory: usize,
    /// Threads for building tables and for the tuned solvers. By default one for each core.
    pub threads: usize,
    pub(crate) expansions: u64,
    /// Count only the time that the search's own thread spends on a core, and use no other thread.
    /// Searches that run side by side then do not show in each other's time.
    pub(crate) own_time: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: None,
            memory: memory::default_budget(),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            expansions: u64::MAX,
            own_time: false,
        }
    }
}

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
    /// Ends the search with [`Halt::Cancelled`], also if it is paused.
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
        drop(self.0.changed.wait_while(self.pauses(), |pauses| pauses.since.is_some()));
    }

    pub(super) fn time_paused(&self) -> Duration {
        let pauses = self.pauses();
        pauses.finished + pauses.since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    fn pauses(&self) -> MutexGuard<'_, Pauses> {
        self.0.pauses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
