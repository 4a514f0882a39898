//! The globe's tables. Each is built when it is first needed, and then shared by every run in the process.

use std::ops::RangeInclusive;

use super::pattern::Pattern;
use super::sweep::{Plane, Sweep, plane_bytes};
use crate::search::shared::Shared;
use crate::search::{Halt, Monitor, crew};
use crate::system::memory::Zeroed;

// `docs/heuristics.md` tells how the pairs were chosen.
pub(super) const FOUR_PAIRS: Pattern = Pattern(&[1, 2, 4, 7]);
pub(super) const FIVE_PAIRS: Pattern = Pattern(&[0, 1, 2, 5, 6]);
pub(super) const SIX_PAIRS: Pattern = Pattern(&[0, 1, 2, 5, 6, 7]);
const SEVEN_PAIRS: Pattern = Pattern(&[0, 1, 2, 5, 6, 7, 9]);

/// About how many turns a sweep takes, for its progress bar.
const USUAL_DEPTH: f32 = 19.0;

/// The exact distance from home of every placement of `pattern`, by index.
pub(super) fn distances(pattern: Pattern, monitor: &mut Monitor) -> Result<Zeroed<u8>, Halt> {
    const TASK: usize = 1 << 16;
    let mut table: Zeroed<u8> = monitor.zeroed(pattern.entries())?;
    let mut sweep = Sweep::new(pattern, monitor)?;
    let mut earlier: Plane = monitor.zeroed(plane_bytes(pattern))?;
    loop {
        earlier = sweep.advance(earlier, monitor)?;
        monitor.setup_done(f32::from(sweep.depth) / USUAL_DEPTH);
        let planes = earlier.chunks(TASK / 8).zip(sweep.plane.chunks(TASK / 8));
        let mut hands = vec![(); monitor.threads()];
        crew::share(
            monitor,
            &mut hands,
            table.chunks_mut(TASK).zip(planes),
            |(), (entries, (old, new)), _| {
                let words = old.as_chunks().0.iter().zip(new.as_chunks().0);
                for (entries, (old, new)) in entries.chunks_mut(64).zip(words) {
                    let mut fresh = u64::from_le_bytes(*new) & !u64::from_le_bytes(*old);
                    while fresh != 0 {
                        entries[fresh.trailing_zeros() as usize] = sweep.depth;
                        fresh &= fresh - 1;
                    }
                }
                Ok(())
            },
        )?;
        if sweep.plane.iter().all(|&bits| bits == u8::MAX) {
            monitor.release(2 * plane_bytes(pattern));
            return Ok(table);
        }
    }
}

/// A pattern, and the depths at which its planes are worth keeping.
pub(super) struct Recipe {
    pub(super) pattern: Pattern,
    pub(super) depths: RangeInclusive<u8>,
    pub(super) built: Shared<Sieve>,
}

pub(super) static SMALL: Recipe = Recipe { pattern: FOUR_PAIRS, depths: 0..=13, built: Shared::new() };
pub(super) static MEDIUM: Recipe = Recipe { pattern: FIVE_PAIRS, depths: 9..=15, built: Shared::new() };
pub(super) static LARGE: Recipe = Recipe { pattern: SIX_PAIRS, depths: 12..=16, built: Shared::new() };
pub(super) static CACHED: Recipe = Recipe { pattern: SEVEN_PAIRS, depths: 15..=17, built: Shared::new() };

/// A table for iterative deepening, which never asks how far a placement is from home, only whether it is
/// within the turns that are left. That takes one bit, so all the probes at one depth stay in one small plane.
pub(super) struct Sieve {
    pub(super) pattern: Pattern,
    /// In order of depth.
    pub(super) layers: Vec<Layer>,
}

/// The placements within `depth` turns of home.
pub(super) struct Layer {
    pub(super) depth: u8,
    pub(super) plane: Plane,
    /// About what part of the bits are set.
    pub(super) fullness: f32,
}

impl Layer {
    pub(super) fn new(depth: u8, plane: Plane) -> Self {
        let sample = plane.iter().step_by((plane.len() / 20_000) | 1);
        let bits = 8 * sample.len();
        let fullness = sample.map(|byte| byte.count_ones()).sum::<u32>() as f32 / bits as f32;
        Self { depth, plane, fullness }
    }
}

impl Recipe {
    pub(super) fn bytes(&self) -> usize {
        self.depths.len() * plane_bytes(self.pattern)
    }

    /// It never holds more planes than it keeps in the end.
    pub(super) fn build(&self, monitor: &mut Monitor) -> Result<Sieve, Halt> {
        let mut sweep = Sweep::new(self.pattern, monitor)?;
        let mut layers = Vec::new();
        let mut spare = None;
        while sweep.depth < *self.depths.end() {
            let depth = sweep.depth;
            let next = spare.take().map_or_else(|| monitor.zeroed(plane_bytes(self.pattern)), Ok)?;
            let plane = sweep.advance(next, monitor)?;
            if self.depths.contains(&depth) {
                layers.push(Layer::new(depth, plane))
            } else {
                spare = Some(plane)
            }
            // The early turns reach few placements and take no time.
            monitor.setup_done((f32::from(sweep.depth) / f32::from(*self.depths.end())).powi(3));
        }
        layers.push(Layer::new(sweep.depth, sweep.plane));
        Ok(Sieve { pattern: self.pattern, layers })
    }
}
