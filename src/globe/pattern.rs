//! A pattern: a few chosen pairs, with all the others ignored, and the numbering of their placements.

use super::Pairs;
use super::pairs::SYMMETRIES;

/// The most pairs in a pattern.
pub(super) const MOST_PAIRS: usize = 7;

/// The chosen pairs, by their home slots.
///
/// A placement's *index* is `rank << pairs | flips`. The rank numbers the slots that the pairs are in,
/// in dictionary order, and bit `n` of `flips` is set if pair `n` is flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern(pub(super) &'static [u8]);

/// A way to look at a position: as `before`, then the position, then `after`.
/// The pattern's pairs are the first bytes of the result.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) before: Pairs,
    pub(super) after: Pairs,
}

impl Pattern {
    pub(super) const fn pairs(self) -> usize {
        self.0.len()
    }

    /// The number of ways to put the pairs from `first` on into the slots that those before them leave.
    pub(super) const fn ranks_from(self, first: usize) -> usize {
        if first >= self.pairs() { 1 } else { (15 - first) * self.ranks_from(first + 1) }
    }

    pub(super) const fn entries(self) -> usize {
        self.ranks_from(0) << self.pairs()
    }

    /// The placement in which all its pairs are home.
    pub(super) fn home(self) -> Pairs {
        let mut home = Pairs::SOLVED;
        home.0[..self.pairs()].copy_from_slice(self.0);
        home
    }

    /// The placement with this rank and nothing flipped.
    pub(super) fn placement(self, rank: usize) -> Pairs {
        let mut placement = Pairs::SOLVED;
        for pair in 0..self.pairs() {
            // The slots that are still free stay in order behind those that are taken.
            let digit = rank / self.ranks_from(pair + 1) % (15 - pair);
            placement.0[pair..=pair + digit].rotate_right(1);
        }
        placement
    }

    /// One view for each symmetry. A symmetric image of a position is just as far from solved,
    /// but shows the pattern other pairs, so one table gives 24 estimates.
    pub(super) fn views(self) -> Vec<View> {
        let view =
            |symmetry: &Pairs| View { before: self.home().then(&symmetry.inverse()), after: *symmetry };
        SYMMETRIES.iter().map(view).collect()
    }
}
