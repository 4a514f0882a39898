//! Pattern databases: estimates from the exact distances of a few pairs.

use std::sync::Arc;

use crate::globe::Pairs;
use crate::globe::fast::pattern::Pattern;
use crate::globe::fast::table_cache::{Slot, TABLES};
use crate::globe::fast::tables::{self, FIVE_PAIRS, SIX_PAIRS};
use crate::globe::fast::vector::indices;
use crate::globe::fast::vector::packed::View;
use crate::search::{Halt, Heuristic, Monitor};
use crate::system::memory::{Zeroed, prefetch};

/// The exact turns that a few pairs need, at the maximum over the symmetries, rounded up to the right parity.
pub(crate) struct PatternHeuristic {
    pattern: Pattern,
    views: Vec<View>,
    distances: Arc<Zeroed<u8>>,
}

impl PatternHeuristic {
    /// The heuristic of five pairs, whose table takes 11 MiB.
    pub(crate) fn five_pairs(monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::new(FIVE_PAIRS, &TABLES.distances[0], monitor)
    }

    /// The heuristic of six pairs, whose table takes 220 MiB.
    pub(crate) fn six_pairs(monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::new(SIX_PAIRS, &TABLES.distances[1], monitor)
    }

    fn new(
        pattern: Pattern,
        table: &Slot<Zeroed<u8>>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let distances = monitor.setup("Building the pattern table", |monitor| {
            table.get(pattern.entries(), monitor, |monitor| {
                tables::distances(pattern, monitor)
            })
        })?;
        Ok(Self {
            pattern,
            views: pattern.views(),
            distances,
        })
    }
}

impl Heuristic<Pairs> for PatternHeuristic {
    fn estimate(&self, position: &Pairs) -> Result<f64, Halt> {
        let distances: &[u8] = &self.distances;
        let mut entries = [0; 24];
        indices(
            self.pattern.pairs(),
            |view| (position, &self.views[view]),
            &mut entries,
            |at| prefetch(distances, at),
        );
        let farthest = entries
            .iter()
            .fold(0, |farthest, &at| distances[at].max(farthest));
        Ok(f64::from(position.possible_length(farthest)))
    }
}
