//! Makes boards of a chosen difficulty. What a seed generates depends on no limit, and on no solver's tuning.

mod by_heat;
mod by_solving;
mod scatter;
#[cfg(test)]
mod tests;
pub(crate) mod walls;

use rand::{Rng, RngExt};

use self::scatter::Scatter;
use self::walls::Walls;
use super::{Board, Layout, Square};
use crate::search::{Halt, Monitor};

/// What a generated board looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum BoardStyle {
    /// Obstacles scattered over the board.
    #[default]
    Obstacles,
    /// A blocked centre and L-shaped corners, in the manner of Ricochet Robots.
    Walls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Wish {
    pub(crate) style: BoardStyle,
    pub(crate) tokens: usize,
    /// The optimum.
    pub(crate) moves: u32,
    /// Whether there must be only one distinct optimal solution.
    pub(crate) unique: bool,
}

/// Fills `empty` as wished, and shows `found` each board on the way with its optimum. If it ends well, the last
/// is the one that was wished for. The board must have room for the tokens, and for the style.
pub(crate) fn exactly(
    empty: &Layout,
    wish: Wish,
    random: &mut impl Rng,
    monitor: &mut Monitor,
    mut found: impl FnMut(Board, u32),
) -> Result<(), Halt> {
    match wish.style {
        BoardStyle::Obstacles
            if !wish.unique && by_heat::climb(empty, wish, random, monitor, &mut found)? =>
        {
            Ok(())
        }
        BoardStyle::Obstacles => {
            by_solving::climb::<Scatter>(empty, wish, random, monitor, &mut found)
        }
        BoardStyle::Walls => by_solving::climb::<Walls>(empty, wish, random, monitor, &mut found),
    }
}

/// A random number below `count`. It is drawn as a `u32`, so that 32-bit and 64-bit machines agree.
fn below(count: usize, random: &mut impl Rng) -> usize {
    random.random_range(0..count as u32) as usize
}

fn any_square(layout: &Layout, random: &mut impl Rng) -> Square {
    layout.square(below(layout.area(), random))
}
