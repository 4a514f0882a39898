//! What a search has done so far, and the counting of it.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::observation::Observation;

/// The most samples that the history takes for rises of the bound. Until then, each rise adds a
/// sample.
const MAX_SAMPLES_OF_BOUNDS: usize = 500;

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
    /// No solution costs less than this, provided that the heuristic never overestimates.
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
    /// The length of the shortest solution so far, if the search has found one and goes on for a
    /// shorter.
    pub best_length: Option<usize>,
    /// The size of the frontier now.
    pub(crate) queue: u64,
    /// What is being prepared, while the search waits for it.
    pub(crate) setup: Option<Setup>,
    /// The run so far, sampled ever more thinly.
    pub(crate) history: Vec<Sample>,
    /// Expansions by their distance from the start.
    pub(crate) expanded_at: Vec<u64>,
    /// What each [`Observer`](super::Observer) of the search has found.
    pub(crate) observations: Vec<Observation>,
}

impl Progress {
    /// The `T` that an observer of the search has found, if any has.
    pub(crate) fn observed<T: 'static>(&self) -> Option<&T> {
        self.observations.iter().find_map(Observation::get)
    }

    #[inline]
    pub(super) fn count(&mut self, depth: usize, expanded: u64, generated: u64) {
        if self.expanded_at.len() <= depth {
            self.expanded_at.resize(depth + 1, 0);
        }
        self.expanded_at[depth] += expanded;
        self.counters.expanded += expanded;
        self.counters.generated += generated;
    }

    #[inline]
    pub(super) fn raise_bound(&mut self, length: f64) {
        if length > self.counters.lower_bound as f64 && length.is_finite() {
            self.counters.lower_bound = length.ceil() as u64;
            if self.history.len() < MAX_SAMPLES_OF_BOUNDS {
                self.sample();
            }
        }
    }

    /// Adds the present moment to the history.
    #[cold]
    pub(super) fn sample(&mut self) {
        self.history.push(Sample {
            expanded: self.counters.expanded,
            queue: self.queue,
            lower_bound: self.counters.lower_bound,
            seconds: self.search_time.as_secs_f64(),
        });
    }
}

/// Work that comes before or after a search, and is timed apart from it.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{task}: {:.0}%", 100.0 * done.min(1.0))]
pub(crate) struct Setup {
    pub(crate) task: &'static str,
    /// The part of the task that is done, from 0 to 1.
    pub(crate) done: f32,
}

/// The part of a run's setup that is done, from 0 to 1, for other threads to read.
#[derive(Clone, Default)]
pub(crate) struct SetupGauge(Arc<AtomicU32>);

impl SetupGauge {
    pub(crate) fn done(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    pub(super) fn set(&self, done: f32) {
        self.0.store(done.to_bits(), Relaxed);
    }
}

/// One point of a run's history.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) expanded: u64,
    pub(crate) queue: u64,
    pub(crate) lower_bound: u64,
    pub(crate) seconds: f64,
}
