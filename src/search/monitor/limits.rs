//! The limits that are set before a search starts.

use std::time::Duration;

use crate::system::memory;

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

impl Limits {
    pub(crate) fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        let time = time.into();
        Self { time, ..self }
    }

    pub(crate) fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    pub(crate) fn with_expansions(self, expansions: u64) -> Self {
        Self { expansions, ..self }
    }
}
