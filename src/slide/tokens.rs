//! A position on a board.

use std::ops::Deref;

use tinyvec::ArrayVec;

use super::{Direction, MAX_TOKENS, Square};

/// The axes along which a token has slid, a bit for each. Only the rule `must_turn` records any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Axes(pub(super) u8);

impl Axes {
    pub(super) const BITS: u32 = 2;
    pub(super) const BOTH: Self = Self(0b11);

    #[inline]
    pub(super) fn of(direction: Direction) -> Self {
        Self(1 << direction.axis())
    }

    /// The slides that the token must still make before it has turned.
    #[inline]
    pub(crate) fn missing(self) -> u32 {
        [2, 1, 1, 0][usize::from(self.0 & Self::BOTH.0)]
    }
}

/// Where each token is, from `A` on. It dereferences to their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tokens {
    pub(super) squares: ArrayVec<[Square; MAX_TOKENS]>,
    pub(crate) axes: [Axes; MAX_TOKENS],
}

impl Deref for Tokens {
    type Target = [Square];

    #[inline]
    fn deref(&self) -> &[Square] {
        &self.squares
    }
}

impl IntoIterator for Tokens {
    type Item = Square;
    type IntoIter = tinyvec::ArrayVecIterator<[Square; MAX_TOKENS]>;

    fn into_iter(self) -> Self::IntoIter {
        self.squares.into_iter()
    }
}

impl FromIterator<Square> for Tokens {
    /// Tokens that have not moved yet.
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self {
            squares: squares.into_iter().collect(),
            ..Self::default()
        }
    }
}
