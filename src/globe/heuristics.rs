//! The globe's estimates. `docs/heuristics.md` proves that they are consistent.

use std::sync::{Arc, LazyLock};

use super::pattern::{Pattern, View};
use super::tables::{self, FIVE_PAIRS, SIX_PAIRS};
use super::vector::indices;
use super::{PLACES, Pairs, Place, Turn};
use crate::search::shared::Shared;
use crate::search::{Halt, Heuristic, Monitor};
use crate::system::memory::{Zeroed, prefetch};

/// The turns that one tile needs to get from `from` to `to`, if no other tile matters.
pub(crate) fn tile_distance(from: Place, to: Place) -> u8 {
    static DISTANCES: LazyLock<Vec<[u8; PLACES]>> =
        LazyLock::new(|| Place::all().map(distances_from).collect());
    DISTANCES[to.index()][from.index()]
}

fn distances_from(start: Place) -> [u8; PLACES] {
    let mut distances = [u8::MAX; PLACES];
    distances[start.index()] = 0;
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(place) = queue.pop_front() {
        for next in Turn::ALL.map(|turn| place.after(turn)) {
            if distances[next.index()] == u8::MAX {
                distances[next.index()] = distances[place.index()] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
}

/// The tiles' own distances, summed and divided by 12, because a turn moves 12 tiles one step each.
pub(crate) fn tiles(position: &Pairs) -> f64 {
    let sum: u32 = Place::all().map(|home| u32::from(tile_distance(position.place_of(home), home))).sum();
    f64::from(sum.div_ceil(12))
}

/// The exact turns that a few pairs need, at the maximum over the symmetries, rounded up to the right parity.
pub(crate) struct PatternHeuristic {
    pattern: Pattern,
    views: Vec<View>,
    distances: Arc<Zeroed<u8>>,
}

impl PatternHeuristic {
    /// Five pairs: 11 MiB.
    pub(crate) fn usual(monitor: &mut Monitor) -> Result<Self, Halt> {
        static TABLE: Shared<Zeroed<u8>> = Shared::new();
        Self::new(FIVE_PAIRS, &TABLE, monitor)
    }

    /// Six pairs: 220 MiB.
    pub(crate) fn large(monitor: &mut Monitor) -> Result<Self, Halt> {
        static TABLE: Shared<Zeroed<u8>> = Shared::new();
        Self::new(SIX_PAIRS, &TABLE, monitor)
    }

    fn new(
        pattern: Pattern,
        table: &'static Shared<Zeroed<u8>>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let distances = monitor.setup("Building the pattern table", |monitor| {
            table.get(pattern.entries(), monitor, |monitor| tables::distances(pattern, monitor))
        })?;
        Ok(Self { pattern, views: pattern.views(), distances })
    }
}

impl Heuristic<Pairs> for PatternHeuristic {
    fn estimate(&self, position: &Pairs) -> Result<f64, Halt> {
        let distances: &[u8] = &self.distances;
        let mut entries = [0; 24];
        indices(
            self.pattern,
            |view| (position, &self.views[view]),
            &mut entries,
            |at| prefetch(distances, at),
        );
        let farthest = entries.iter().fold(0, |farthest, &at| distances[at].max(farthest));
        Ok(f64::from(position.possible_length(farthest)))
    }
}
