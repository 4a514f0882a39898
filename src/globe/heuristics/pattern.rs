//! Pattern databases: estimates from the exact distances of a few pairs.

use std::sync::Arc;

use internment::Intern;
use itertools::Itertools;

use crate::globe::fast::distances::DistanceTable;
use crate::globe::fast::pattern::Pattern;
use crate::globe::fast::table_cache::TABLES;
use crate::globe::fast::tables::{FIVE_PAIRS, SIX_PAIRS};
use crate::globe::fast::vector::indices;
use crate::globe::fast::vector::packed::{Pairs, SLOT, View};
use crate::globe::geometry::Place;
use crate::globe::graph::{SYMMETRIES, TURNS};
use crate::search::{Halt, Heuristic, Monitor};

const VIEWS: usize = 24;
/// How many views are tried first. This many settle most children. Fewer would mean more waits for
/// memory, and more would mean needless look-ups.
const FIRST_VIEWS: usize = 8;
const MAX_CHILDREN: usize = 6;

/// The exact turns that a few pairs need, at the maximum over the symmetries, rounded up to the
/// right parity.
pub(crate) struct PatternHeuristic {
    pattern: Pattern,
    views: Vec<View>,
    table: Arc<DistanceTable>,
}

impl PatternHeuristic {
    /// The heuristic of five pairs, whose table takes 6 MiB.
    pub(crate) fn five_pairs(monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::new(FIVE_PAIRS, monitor)
    }

    /// The heuristic of six pairs, whose table takes 110 MiB.
    pub(crate) fn six_pairs(monitor: &mut Monitor) -> Result<Self, Halt> {
        Self::new(SIX_PAIRS, monitor)
    }

    fn new(pattern: Pattern, monitor: &mut Monitor) -> Result<Self, Halt> {
        Ok(Self {
            pattern,
            views: unlike_first(pattern),
            table: TABLES.distances(pattern, monitor)?,
        })
    }

    /// Keeps an `open` child only if each of the `COUNT` views from `first` on gives a distance
    /// below `parent`. The table entries are fetched together, so that the waits for memory
    /// overlap.
    #[inline]
    fn keep_nearer<const COUNT: usize>(
        &self,
        first: usize,
        parent: u8,
        children: &[Pairs],
        open: &mut tinyvec::ArrayVec<[u8; MAX_CHILDREN]>,
    ) {
        let mut entries = [[0; COUNT]; MAX_CHILDREN];
        let (numbers, views) = (&open[..], &self.views[first..first + COUNT]);
        let input = move |n: usize| {
            (
                &children[usize::from(numbers[n / COUNT])],
                &views[n % COUNT],
            )
        };
        indices(
            self.pattern.pairs(),
            input,
            entries[..open.len()].as_flattened_mut(),
            self.table.prefetcher(),
        );
        // This loop has no branch, because a branch would be mispredicted half of the time.
        let mut kept = 0;
        for (at, entries) in entries[..open.len()].iter().enumerate() {
            open[kept] = open[at];
            kept += usize::from(self.table.farthest(entries) < parent);
        }
        open.truncate(kept);
    }

    /// Starts to fetch the first entries of a position's children. A search soon expands a child
    /// that is nearer than its parent, and the large table's entries take that long to arrive.
    fn prefetch_children(&self, position: &Pairs) {
        let children = TURNS.map(|turn| position.then(&turn));
        let views = &self.views[..FIRST_VIEWS];
        indices(
            self.pattern.pairs(),
            |n| (&children[n / FIRST_VIEWS], &views[n % FIRST_VIEWS]),
            &mut [0; MAX_CHILDREN * FIRST_VIEWS],
            self.table.prefetcher(),
        );
    }
}

/// A pattern's views, each sharing as few pairs as it can with those before it.
/// Views of the same pairs tend to agree, so unlike ones settle a child sooner.
fn unlike_first(pattern: Pattern) -> Vec<View> {
    let slots = |view: &View| {
        let chosen = view.before.0[..pattern.pairs()].iter();
        chosen.fold(0_u16, |slots, byte| slots | 1 << (byte & SLOT))
    };
    let mut views = pattern.views();
    for next in 1..views.len() {
        let (earlier, rest) = views.split_at_mut(next);
        rest.sort_by_cached_key(|view| {
            let shared = earlier
                .iter()
                .map(|other| (slots(view) & slots(other)).count_ones());
            shared.map(|pairs| 3_u32.pow(pairs)).sum::<u32>()
        });
    }
    views
}

impl Heuristic<Pairs> for PatternHeuristic {
    fn estimate(&self, position: &Pairs) -> Result<f64, Halt> {
        let mut entries = [0; VIEWS];
        indices(
            self.pattern.pairs(),
            |view| (position, &self.views[view]),
            &mut entries,
            self.table.prefetcher(),
        );
        Ok(f64::from(
            position.possible_length(self.table.farthest(&entries)),
        ))
    }

    /// A turn changes the parity, and no distance by more than 1. So a child's estimate is one less
    /// than its parent's if every view is, and otherwise one more. Most children are settled by
    /// their first few views.
    fn estimate_children(&self, parent: f64, children: &[Pairs], estimates: &mut Vec<f64>) {
        if children.len() > MAX_CHILDREN {
            return;
        }
        let mut open = (0..children.len() as u8).collect();
        self.keep_nearer::<FIRST_VIEWS>(0, parent as u8, children, &mut open);
        self.keep_nearer::<{ VIEWS - FIRST_VIEWS }>(FIRST_VIEWS, parent as u8, children, &mut open);
        // The table of five pairs fits in the processor's cache.
        if self.pattern == SIX_PAIRS {
            for &nearer in &open {
                self.prefetch_children(&children[usize::from(nearer)]);
            }
        }
        estimates.extend((0..children.len() as u8).map(|child| {
            if open.contains(&child) {
                parent - 1.0
            } else {
                parent + 1.0
            }
        }));
    }
}

/// The exact turns that some pairs of the user's choice need, if no other tile matters.
pub(crate) struct ChosenPairs {
    pairs: usize,
    view: View,
    table: Arc<DistanceTable>,
}

impl ChosenPairs {
    pub(crate) const MAX: usize = 5;

    /// The pairs that the tiles with these `homes` belong to, each once.
    pub(crate) fn slots(homes: impl IntoIterator<Item = Place>) -> Vec<u8> {
        homes
            .into_iter()
            .map(Place::slot)
            .sorted()
            .dedup()
            .collect()
    }

    /// Choices of pairs that are rotations or reflections of each other share one table.
    pub(crate) fn new(slots: &[u8], monitor: &mut Monitor) -> Result<Self, Halt> {
        let image = |symmetry: &Pairs| -> Vec<u8> {
            slots
                .iter()
                .map(|&slot| symmetry.0[usize::from(slot)] & SLOT)
                .sorted()
                .collect()
        };
        let (symmetry, least) = SYMMETRIES
            .iter()
            .map(image)
            .enumerate()
            .min_by(|a, b| a.1.cmp(&b.1))
            .unwrap_or_default();
        let pattern = Pattern(Intern::<[u8]>::from(&least[..]).as_ref());
        Ok(Self {
            pairs: slots.len(),
            view: pattern.views()[symmetry],
            table: TABLES.distances(pattern, monitor)?,
        })
    }

    pub(crate) fn turns(&self, position: &Pairs) -> u8 {
        let mut entry = [0];
        indices(self.pairs, |_| (position, &self.view), &mut entry, |_| ());
        self.table.farthest(&entry)
    }
}
