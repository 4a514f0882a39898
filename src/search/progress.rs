//! What a search has done so far.

use std::time::Duration;

/// The counters that every algorithm keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Times a state's successors were generated. Expanding it again counts again.
    pub expanded: u64,
    /// Successors produced.
    pub generated: u64,
    /// The most states that waited in the frontier at once. For RBFS and IDA*, the most nodes held
    /// over all levels of the recursion.
    pub max_queue: u64,
    /// No solution is shorter than this, provided that the heuristic never overestimates.
    pub lower_bound: u64,
}

/// A snapshot of a search.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The counters so far.
    pub counters: Counters,
    /// Time spent searching.
    pub search_time: Duration,
    /// Time spent building or loading tables, and on checks outside the search.
    pub setup_time: Duration,
    /// The most memory that the tables and the search have held at once.
    pub peak_bytes: usize,
    /// The size of the frontier now.
    pub(crate) queue: u64,
    /// What is being prepared, while the search waits for it.
    pub(crate) setup: Option<Setup>,
    /// The run so far, sampled ever more thinly.
    pub(crate) history: Vec<Sample>,
    /// Expansions by their distance from the start.
    pub(crate) expanded_at: Vec<u64>,
}

/// Work that comes before or after a search, and is timed apart from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(crate) task: &'static str,
    /// From 0 to 1.
    pub(crate) done: f32,
}

/// One point of a run's history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) expanded: u64,
    pub(crate) queue: u64,
    pub(crate) lower_bound: u64,
    pub(crate) seconds: f64,
}
