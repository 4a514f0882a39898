//! The inner loops of the hero search: slides by table, and a bitmap of helper sets. A square is one byte.

use crate::search::{Halt, Monitor};
use crate::slide::Board;
use crate::slide::graph::Stops;
use crate::system::memory::{Zeroed, prefetch};

/// The squares of `N` helpers, in rising order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Helpers<const N: usize>([u8; N]);

impl<const N: usize> From<[u8; N]> for Helpers<N> {
    fn from(mut squares: [u8; N]) -> Self {
        squares.sort_unstable();
        Self(squares)
    }
}

/// `CHOOSE[k][n]` is n choose k + 1.
static CHOOSE: [[u32; 256]; 4] = {
    let mut table = [[0; 256]; 4];
    let mut entry = 0;
    while entry < 4 * 255 {
        let k = entry / 255;
        let n = entry % 255;
        table[k][n + 1] = table[k][n] + if k == 0 { 1 } else { table[k - 1][n] };
        entry += 1;
    }
    table
};

impl<const N: usize> Helpers<N> {
    /// The set's number among all sets of this size.
    #[inline]
    fn rank(self) -> usize {
        (0..N)
            .map(|helper| CHOOSE[helper][usize::from(self.0[helper])])
            .sum::<u32>() as usize
    }

    /// The set with one helper moved, and in order again. There are no branches to mispredict.
    #[inline]
    fn with(self, helper: usize, square: u8) -> Self {
        let mut carried = square;
        Self(std::array::from_fn(|place| {
            let Some(&other) = self.0.get(place + usize::from(place >= helper)) else {
                return carried;
            };
            let lower = other.min(carried);
            carried = other.max(carried);
            lower
        }))
    }

    pub(super) fn differs_in_one(self, other: Self) -> bool {
        self.0
            .iter()
            .filter(|square| other.0.contains(square))
            .count()
            == N - 1
    }
}

/// Up and left lead to lower squares. Stored with their bits inverted, the nearest stop is the least in every direction.
const INVERTED: [u8; 4] = [u8::MAX, 0, u8::MAX, 0];

pub(super) struct MoveTable {
    /// By a token's square and one other token's, where the first stops in each direction.
    table: Box<[[[u8; 4]; 256]; 256]>,
    width: usize,
}

impl MoveTable {
    pub(super) fn new(board: &Board, stops: &Stops) -> Self {
        let mut table: Box<[[[u8; 4]; 256]; 256]> = bytemuck::zeroed_box();
        for from in board.squares() {
            for other in board.squares() {
                let ends = stops.from(from, &[other]);
                table[board.index(from)][board.index(other)] = std::array::from_fn(|direction| {
                    board.index(ends[direction]) as u8 ^ INVERTED[direction]
                });
            }
        }
        Self {
            table,
            width: board.width().into(),
        }
    }

    /// Where the token on `from` stops among `others`. It does no harm if they include the token itself.
    #[inline]
    fn stops(&self, from: u8, others: impl Iterator<Item = u8>) -> [u8; 4] {
        let row = &self.table[usize::from(from)];
        let nearest = others.fold([u8::MAX; 4], |nearest, other| {
            let stops = row[usize::from(other)];
            std::array::from_fn(|direction| nearest[direction].min(stops[direction]))
        });
        std::array::from_fn(|direction| nearest[direction] ^ INVERTED[direction])
    }

    /// Where the hero stops in each direction: its own square if it cannot move.
    #[inline]
    pub(super) fn of_hero<const N: usize>(&self, hero: usize, helpers: Helpers<N>) -> [usize; 4] {
        self.stops(hero as u8, helpers.0.into_iter())
            .map(usize::from)
    }

    /// Replaces `out` with all that one helper's move makes of each of `list`.
    pub(super) fn of_helpers<const N: usize>(
        &self,
        hero: usize,
        list: &[Helpers<N>],
        out: &mut Vec<Helpers<N>>,
    ) {
        out.resize(list.len() * N * 4, Helpers([0; N]));
        let mut count = 0;
        for &helpers in list {
            for helper in 0..N {
                let from = helpers.0[helper];
                let mut others = helpers.0;
                others[helper] = hero as u8;
                let others = others.into_iter();
                for to in self.stops(from, others) {
                    out[count] = helpers.with(helper, to);
                    count += usize::from(to != from);
                }
            }
        }
        out.truncate(count);
    }

    /// The other squares that a slide from `from` can end on, and so also those it can be reached from.
    pub(super) fn in_line(&self, from: usize) -> impl Iterator<Item = usize> {
        let [up, down, left, right] = self.of_hero(from, Helpers([from as u8]));
        let lines = (up..=down).step_by(self.width).chain(left..=right);
        lines.filter(move |&square| square != from)
    }
}

/// The size of a bitmap with a bit for each way to put `helpers` helpers on `squares` squares.
pub(super) fn bitmap_bytes(squares: usize, helpers: usize) -> usize {
    let last_rank: u32 = (0..helpers)
        .map(|helper| CHOOSE[helper][squares - helpers + helper])
        .sum();
    (last_rank as usize / 64 + 1) * size_of::<u64>()
}

/// A bit for each set of helpers.
pub(super) struct HelperBitmap<const N: usize>(Zeroed<u64>);

impl<const N: usize> HelperBitmap<N> {
    /// Three helpers' bitmap stays in the cache. Four helpers' does not, so it is fetched this many sets ahead.
    const AHEAD: usize = 16;

    pub(super) fn new(squares: usize, monitor: &mut Monitor) -> Result<Self, Halt> {
        monitor
            .zeroed(bitmap_bytes(squares, N) / size_of::<u64>())
            .map(Self)
    }

    pub(super) fn set(&mut self, list: &[Helpers<N>]) {
        let words = &mut *self.0;
        list.iter()
            .map(|helpers| helpers.rank())
            .for_each(|rank| words[rank / 64] |= 1 << (rank % 64));
    }

    /// Marks the candidates, and appends to `list` those that were not marked yet.
    pub(super) fn keep_new(&mut self, candidates: &[Helpers<N>], list: &mut Vec<Helpers<N>>) {
        let words = &mut *self.0;
        let mut count = list.len();
        list.extend_from_slice(candidates);
        for (number, &helpers) in candidates.iter().enumerate() {
            if N > 3 {
                prefetch(
                    words,
                    candidates
                        .get(number + Self::AHEAD)
                        .map_or(0, |ahead| ahead.rank() / 64),
                );
            }
            let rank = helpers.rank();
            let word = words[rank / 64];
            words[rank / 64] = word | 1 << (rank % 64);
            list[count] = helpers;
            count += (!word >> (rank % 64) & 1) as usize;
        }
        list.truncate(count);
    }

    /// Clears the bitmap, given all that was marked.
    pub(super) fn wipe<'a>(&mut self, marked: impl Iterator<Item = &'a [Helpers<N>]> + Clone) {
        let words = &mut *self.0;
        if marked.clone().map(<[_]>::len).sum::<usize>() > words.len() / 16 {
            words.fill(0);
        } else {
            marked
                .flatten()
                .for_each(|helpers| words[helpers.rank() / 64] = 0);
        }
    }
}
