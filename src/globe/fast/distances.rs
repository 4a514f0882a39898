//! The exact distance from home of every placement of a pattern, for the pattern heuristics.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use hashbrown::HashMap;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::pattern::Pattern;
use super::sweep::{Plane, Sweep, plane_bytes};
use super::vector::indices;
use super::vector::packed::{Pairs, View};
use crate::globe::graph::TURNS;
use crate::search::support::parallel::run_in_parallel;
use crate::search::{Halt, Monitor};
use crate::system::files;
use crate::system::memory::{Zeroed, prefetch};
use crate::system::vectors::with_wide_vectors;

/// Distances run from 0 to 20, and four bits hold 16 values. So distances up to this value are all
/// stored as 0.
const NEAR: u8 = 5;
/// About how many turns a sweep takes, for its progress bar.
const TYPICAL_DEPTH: f32 = 19.0;
/// A sweep works on blocks of at least 16 bits, one for each way to flip the pairs.
const FEWEST_PAIRS_TO_SWEEP: usize = 4;

pub(crate) struct DistanceTable {
    /// Two placements to a byte: how much farther than [`NEAR`] each is.
    far: Zeroed<u8>,
    /// The few placements that are nearer, or all of a pattern that is too small to sweep.
    near: HashMap<usize, u8>,
}

impl DistanceTable {
    /// A cache that is missing, damaged or cannot be written costs only the time to build the
    /// table.
    pub(super) fn load_or_build(
        pattern: Pattern,
        cache: Option<&Path>,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let mut far = monitor.zeroed(pattern.entries() / 2)?;
        let is_loaded =
            cache.is_some_and(|path| read(path, &mut far).inspect_err(|_| far.fill(0)).is_ok());
        if !is_loaded && pattern.pairs() >= FEWEST_PAIRS_TO_SWEEP {
            sweep(pattern, &mut far, monitor)?;
            cache.and_then(|path| write(path, &far).ok());
        }
        Ok(Self {
            far,
            near: near_placements(pattern),
        })
    }

    /// A function that starts to fetch the entry of an index.
    #[inline]
    pub(crate) fn prefetcher(&self) -> impl Fn(usize) + use<'_> {
        let far: &[u8] = &self.far;
        move |index| prefetch(far, index / 2)
    }

    /// The greatest distance of the placements with these indices.
    #[inline(always)]
    pub(crate) fn farthest(&self, indices: &[usize]) -> u8 {
        let far: &[u8] = &self.far;
        let beyond = |&index: &usize| far[index / 2] >> (index % 2 * 4) & 15;
        match indices.iter().map(beyond).fold(0, u8::max) {
            0 => self.farthest_of_near(indices),
            beyond => NEAR + beyond,
        }
    }

    #[cold]
    fn farthest_of_near(&self, indices: &[usize]) -> u8 {
        let distance = |index| self.near.get(index).copied().unwrap_or(NEAR);
        indices.iter().map(distance).fold(0, u8::max)
    }
}

/// A plain breadth-first search from home.
fn near_placements(pattern: Pattern) -> HashMap<usize, u8> {
    let depths = if pattern.pairs() < FEWEST_PAIRS_TO_SWEEP {
        0..u8::MAX
    } else {
        0..NEAR
    };
    let as_it_is = View::new(Pairs::SOLVED, Pairs::SOLVED);
    let mut near = HashMap::new();
    let mut layer = vec![pattern.home()];
    for depth in depths {
        for placement in std::mem::take(&mut layer) {
            let mut index = [0];
            indices(
                pattern.pairs(),
                |_| (&placement, &as_it_is),
                &mut index,
                |_| (),
            );
            if near.try_insert(index[0], depth).is_ok() {
                layer.extend(TURNS.iter().map(|turn| placement.then(turn)));
            }
        }
    }
    near
}

/// Fills in the distance of each placement, as a sweep first reaches it.
fn sweep(pattern: Pattern, far: &mut [u8], monitor: &mut Monitor) -> Result<(), Halt> {
    const TASK: usize = 1 << 16;
    let mut sweep = Sweep::new(pattern, monitor)?;
    let mut earlier: Plane = monitor.zeroed(plane_bytes(pattern))?;
    while sweep.plane.iter().any(|&bits| bits != u8::MAX) {
        earlier = sweep.advance(earlier, monitor)?;
        monitor.setup_done(f32::from(sweep.depth) / TYPICAL_DEPTH);
        let beyond = u32::from(sweep.depth.saturating_sub(NEAR).min(15));
        // Maps each byte of a plane to eight four-bit entries: `beyond` for each bit that is set,
        // and 0 for the others.
        let spread: [u32; 256] = std::array::from_fn(|bits| {
            (0..8)
                .map(|bit| ((bits as u32 >> bit & 1) * beyond) << (4 * bit))
                .sum()
        });
        let planes = earlier.chunks(TASK).zip(sweep.plane.chunks(TASK));
        let tasks = far.chunks_mut(4 * TASK).zip(planes).filter(|_| beyond > 0);
        let mut scratches = vec![(); monitor.threads()];
        run_in_parallel(
            monitor,
            &mut scratches,
            tasks,
            |(), (entries, (old, new)), _| {
                for (entries, (old, new)) in entries
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(old.iter().zip(new))
                {
                    *entries = (u32::from_le_bytes(*entries) | spread[usize::from(new & !old)])
                        .to_le_bytes();
                }
                Ok::<_, Halt>(())
            },
        )?;
    }
    monitor.release_memory(2 * plane_bytes(pattern));
    Ok(())
}

/// The file holds the entries, and then their checksum. Another layout needs another name.
pub(crate) fn cache_file() -> Option<PathBuf> {
    files::cache_folder().map(|folder| folder.join("globe-six-pairs-1.table"))
}

fn read(path: &Path, far: &mut [u8]) -> io::Result<()> {
    let mut file = File::open(path)?;
    let mut checksum = [0; 8];
    file.read_exact(far)?;
    file.read_exact(&mut checksum)?;
    if checksum == xxh3_64(far).to_le_bytes() {
        Ok(())
    } else {
        Err(io::ErrorKind::InvalidData.into())
    }
}

/// For each of `depths`, the plane of the placements that are at most so far from home, as a sweep
/// would find it. `None` if the cache at `path` is missing or damaged. The depths must be from 5 to
/// 19.
pub(super) fn planes_from_cache(
    path: &Path,
    pattern: Pattern,
    depths: RangeInclusive<u8>,
    monitor: &mut Monitor,
) -> Result<Option<Vec<Plane>>, Halt> {
    /// The file is read in pieces that stay in the processor's cache. Each makes so many bytes of a
    /// plane.
    const PIECE: usize = 1 << 15;
    let Ok(mut file) = File::open(path) else {
        return Ok(None);
    };
    let bytes = plane_bytes(pattern);
    let planes = depths.clone().map(|_| monitor.zeroed(bytes));
    let mut planes = planes.collect::<Result<Vec<Plane>, _>>()?;
    let mut piece = vec![[0; 4]; PIECE];
    let mut hasher = Xxh3::new();
    for first in (0..bytes).step_by(PIECE) {
        monitor.setup_done(first as f32 / bytes as f32);
        monitor.check_time()?;
        let piece = &mut piece[..PIECE.min(bytes - first)];
        if file.read_exact(piece.as_flattened_mut()).is_err() {
            break;
        }
        hasher.update(piece.as_flattened());
        for (depth, plane) in depths.clone().zip(&mut planes) {
            with_wide_vectors(
                #[inline(always)]
                || {
                    for (bits, &entries) in plane[first..].iter_mut().zip(&*piece) {
                        *bits = at_most(u32::from_le_bytes(entries), depth - NEAR);
                    }
                },
            );
        }
    }
    let mut checksum = [0; 8];
    if file.read_exact(&mut checksum).is_ok() && checksum == hasher.digest().to_le_bytes() {
        return Ok(Some(planes));
    }
    monitor.release_memory(planes.len() * bytes);
    Ok(None)
}

/// A bit for each of eight `entries` of four bits, which is set if the entry is at most `most`.
#[inline(always)]
fn at_most(entries: u32, most: u8) -> u8 {
    const EACH_BYTE: u32 = 0x0101_0101;
    // With a byte to itself, an entry that is too high carries into the fifth bit.
    let too_high = |entries: u32| {
        let sums = (entries & (15 * EACH_BYTE)) + u32::from(15 - most) * EACH_BYTE;
        (sums >> 4) & EACH_BYTE
    };
    let two_in_each_byte = too_high(entries) | too_high(entries >> 4) << 1;
    // The multiplication gathers those bits in the top byte.
    !(two_in_each_byte.wrapping_mul(0x0104_1040) >> 24) as u8
}

/// Writes the cache file in place. That is safe, because the checksum reveals a half-written file.
fn write(path: &Path, far: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::create(path)?;
    file.write_all(far)?;
    file.write_all(&xxh3_64(far).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::globe::fast::tables::{FOUR_PAIRS, SMALL};

    #[test]
    fn planes_from_a_whole_cache_are_those_of_a_sweep_and_a_damaged_one_gives_none() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let monitor = &mut Monitor::default();
        DistanceTable::load_or_build(FOUR_PAIRS, Some(&path), monitor).unwrap();
        let swept = SMALL.build(monitor).unwrap();
        let mut cached = || planes_from_cache(&path, FOUR_PAIRS, 5..=13, monitor).unwrap();
        let planes = cached().unwrap();
        let expected = swept.layers[5..].iter().map(|layer| &layer.plane[..]);
        assert!(planes.iter().map(|plane| &plane[..]).eq(expected));

        let whole = fs::read(&path).unwrap();
        for damaged in [whole[..1000].to_vec(), [&[0xff], &whole[1..]].concat()] {
            fs::write(&path, damaged).unwrap();
            assert!(cached().is_none());
        }
    }

    #[test]
    fn a_cache_that_is_damaged_or_cannot_be_written_changes_no_distance() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let table = |path: &Path| {
            DistanceTable::load_or_build(FOUR_PAIRS, Some(path), &mut Monitor::default())
                .unwrap()
                .far
                .to_vec()
        };
        let built = table(&path);
        let whole = fs::read(&path).unwrap();
        assert_eq!(table(&path), built);
        for damaged in [whole[..1000].to_vec(), [&[0xff], &whole[1..]].concat()] {
            fs::write(&path, damaged).unwrap();
            assert_eq!(table(&path), built);
            assert_eq!(fs::read(&path).unwrap(), whole);
        }
        assert_eq!(table(&path.join("below a file")), built);
    }
}
